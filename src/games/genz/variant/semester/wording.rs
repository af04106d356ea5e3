//! A semester's choices and its epilogue, in words.

use super::content::{Cue, Need, Speaker};
use super::people::FRIEND_HEARTS;
use super::{Answer, Dilemma, Semester};
use crate::engine::{NextStep, Remark, Tone};
use crate::games::genz::variant::VariantWording;
use crate::games::genz::{DAYS, Event, GenZ, Mode, Move, Phase, Stat, WEEKDAYS};
use crate::text;

/// How many choices the epilogue recalls.
const RECALLED: usize = 3;

/// A student, a perk or an answer that the player can choose, in words.
pub(crate) struct Choice {
    pub name: String,
    pub about: String,
    /// What it costs and does, a fact a line.
    pub terms: Vec<String>,
}

impl GenZ {
    /// What is being asked, when it is not for a day's plan.
    pub(crate) fn question(&self) -> String {
        match (self.phase, self.dilemma()) {
            (_, Some(dilemma)) => dilemma.text.clone(),
            (Phase::ChoosingAmbition, _) => "What is this semester for?".into(),
            (Phase::ChoosingStudent, _) => "Who are you this semester?".into(),
            _ if self.days_lived.is_empty() => {
                "Freshers' fair. Take one, for the whole semester.".into()
            }
            _ => "The weekend. Take one, for the rest of the semester.".into(),
        }
    }

    /// One of the answers to [`GenZ::question`], in words.
    pub(crate) fn choice(&self, mv: &Move) -> Option<Choice> {
        let semester = self.semester()?;
        Some(match *mv {
            Move::Become(place) => {
                let persona = &semester.content.students[place];
                let start = Stat::ALL
                    .map(|stat| format!("{} {}", stat.name(), persona.start[stat]))
                    .join(", ");
                let terms = [start]
                    .into_iter()
                    .chain(self.modifier_facts(&persona.modifier))
                    .collect();
                Choice {
                    name: persona.name.clone(),
                    about: persona.about.clone(),
                    terms,
                }
            }
            Move::Answer(place) => {
                let answer = self.dilemma()?.answers.get(place)?;
                let about = if answer.sets.is_some() {
                    "This will come back."
                } else {
                    ""
                };
                Choice {
                    name: answer.label.clone(),
                    about: about.into(),
                    terms: [answer.change.in_words()]
                        .into_iter()
                        .chain(semester.answer_extras(answer))
                        .collect(),
                }
            }
            Move::Pursue(place) => {
                let ambition = &semester.content.ambitions[place];
                let activities: Vec<&str> = ambition
                    .steps
                    .keys()
                    .map(|&activity| self.short_card_name(activity))
                    .collect();
                let terms = [format!("It grows with {}", text::list(activities))]
                    .into_iter()
                    .chain(self.modifier_facts(&ambition.modifier))
                    .collect();
                Choice {
                    name: ambition.name.clone(),
                    about: ambition.about.clone(),
                    terms,
                }
            }
            Move::Take(place) => {
                let perk = &semester.content.perks[place];
                let mut terms = Vec::new();
                if let Some(card) = &perk.card {
                    terms.push(format!("In place of {}", card.replaces.name()));
                    terms.push(card.rules.effect.in_words());
                    terms.push(format!("{}% {}", card.rules.risk, card.mishap));
                }
                terms.extend(self.modifier_facts(&perk.modifier));
                if semester.combo_with(self, place).is_some() {
                    terms.push("★ Goes with something you have".into());
                }
                Choice {
                    name: perk.name.clone(),
                    about: perk.about.clone(),
                    terms,
                }
            }
            _ => return None,
        })
    }
}

impl Semester {
    fn person_name(&self, id: &str) -> &str {
        self.content
            .people
            .iter()
            .find(|person| person.id == id)
            .map_or("?", |person| &person.name)
    }

    /// The heading of a scene.
    pub(crate) fn scene_heading(&self, scene: &Dilemma) -> String {
        let who: &str = scene.who.into();
        match (&scene.cue, scene.who) {
            (Some(Cue::Milestone { met: true, .. }), _) => {
                format!("Milestone met: {}", scene.title)
            }
            (Some(Cue::Milestone { .. }), _) => format!("Milestone missed: {}", scene.title),
            (Some(Cue::Day(_)), _) => format!("Finals: {}", scene.title),
            (_, Speaker::Mina | Speaker::Theo | Speaker::Priya | Speaker::Kofi | Speaker::Wren) => {
                format!("{}: {}", self.person_name(who), scene.title)
            }
            _ if scene.after.is_some() => format!("Your {who} again"),
            _ => format!("Your {who}"),
        }
    }

    /// What a scene has told or changed of a person: what they want, or how they now help.
    pub(crate) fn news_of_person(&self, scene: &Dilemma) -> Option<String> {
        let Some(Cue::Hearts { person, count }) = &scene.cue else {
            return None;
        };
        let person = self
            .content
            .people
            .iter()
            .find(|other| other.id == *person)?;
        let days: Vec<&str> = person
            .days
            .iter()
            .filter_map(|day| WEEKDAYS.get(day.checked_sub(1)?).copied())
            .collect();
        match *count {
            1 => Some(format!(
                "{} Find {} on {}.",
                person.wants,
                person.name,
                text::list(days)
            )),
            FRIEND_HEARTS => Some(format!(
                "{} is now a friend. {} At night, {}.",
                person.name,
                person.helps,
                person.help.night.in_words()
            )),
            _ => None,
        }
    }

    /// What an answer does besides changing stats.
    pub(crate) fn answer_extras(&self, answer: &Answer) -> Vec<String> {
        let bonds = answer
            .bond
            .iter()
            .map(|(id, &by)| format!("{} {}", self.person_name(id), text::signed(by)));
        let steps = answer
            .progress
            .filter(|&steps| steps != 0)
            .map(|steps| format!("Ambition {}", text::signed(steps)));
        bonds.chain(steps).collect()
    }

    /// Why an answer cannot be given.
    pub(crate) fn missing_need(&self, game: &GenZ, answer: &Answer) -> Option<String> {
        Some(
            match answer
                .needs
                .as_ref()
                .filter(|_| !self.may_answer(game, answer))?
            {
                Need::Friend(id) => format!("needs {} for a friend", self.person_name(id)),
                Need::Studied(least) => format!("needs {least} classes or all-nighters"),
                Need::Energy(least) => format!("needs Energy {least}"),
            },
        )
    }

    /// The answer that mattered most: to a missed milestone, to a friend, or to something that came back.
    pub(crate) fn turning_point(&self, game: &GenZ) -> Option<&str> {
        let weight = |scene: &Dilemma| match scene.cue {
            Some(Cue::Hearts { count, .. }) => 2 * count,
            Some(Cue::Milestone {
                met, number: ..4, ..
            }) => 3 + 2 * usize::from(!met),
            _ => usize::from(scene.after.is_some()),
        };
        let memories = self.answers(game).filter_map(|(given, answer)| {
            Some((
                weight(&self.content.dilemmas[given.dilemma]),
                answer.remembered.as_deref()?,
            ))
        });
        memories
            .max_by_key(|&(weight, _)| weight)
            .map(|(_, memory)| memory)
    }
}

impl VariantWording for Semester {
    fn title(&self) -> String {
        format!("Gen-Z Life · Semester, year {}", self.content.year + 1)
    }

    fn contest_id(&self) -> String {
        // Friends and ambitions change what a score takes.
        let rules = if self.content.ambitions.is_empty() {
            ""
        } else {
            "/ambitions"
        };
        format!(
            "{}/{}{rules}",
            <&str>::from(Mode::Semester),
            self.content.year + 1
        )
    }

    fn next_step(&self, game: &GenZ) -> Option<NextStep> {
        if !game.thrived() || self.is_last_year() {
            return None;
        }
        let pitch = format!("Year {} is unlocked.", self.content.year + 2);
        Some(NextStep {
            mode: Mode::Semester.into(),
            pitch,
        })
    }

    fn date(&self, game: &GenZ) -> String {
        format!(
            "Week {}, {}",
            self.week_on_show(game) + 1,
            WEEKDAYS[game.day]
        )
    }

    fn short_date(&self, game: &GenZ) -> String {
        format!(
            "{} {}",
            &WEEKDAYS[game.day][..3],
            self.week_on_show(game) + 1
        )
    }

    fn day_name(&self, day: usize) -> String {
        format!("{} of week {}", WEEKDAYS[day % DAYS], day / DAYS + 1)
    }

    fn narrate(&self, game: &GenZ, event: &Event) -> Option<Remark> {
        let content = &self.content;
        Some(match *event {
            Event::Became => Tone::Heading.say(format!("You are the {}.", game.persona()?.name)),
            Event::Answered {
                dilemma,
                answer,
                change,
            } => {
                let scene = &content.dilemmas[dilemma];
                let news = self
                    .news_of_person(scene)
                    .map(|news| format!(" {news}"))
                    .unwrap_or_default();
                Tone::Plain.say(format!(
                    "{} ({}){news}",
                    scene.answers[answer].says,
                    change.in_words()
                ))
            }
            Event::SetOut => {
                Tone::Heading.say(format!("Your ambition: {}.", game.ambition()?.name))
            }
            Event::Took(perk) => Tone::Good.say(format!("You take {}.", content.perks[perk].name)),
            Event::Discovered(place) => {
                let combo = &content.combos[place];
                Tone::Good.say(format!(
                    "Combo: {}! {} ({})",
                    combo.name,
                    combo.about,
                    game.modifier_facts(&combo.modifier).join("; ")
                ))
            }
            Event::Marked { week, mark } => {
                Tone::Heading.say(format!("Week {} scores {}.", week + 1, text::score(mark)))
            }
            _ => return None,
        })
    }

    /// Recalls a few answers: first those to dilemmas that came back, and then the latest.
    fn epilogue(&self, game: &GenZ) -> Vec<String> {
        let mut memories: Vec<_> = self
            .answers(game)
            .filter_map(|(given, answer)| Some((given, answer.remembered.clone()?)))
            .collect();
        memories.sort_by_key(|(given, _)| {
            std::cmp::Reverse((
                self.content.dilemmas[given.dilemma].after.is_some(),
                given.day,
            ))
        });
        memories.truncate(RECALLED);
        memories.sort_by_key(|(given, _)| given.day);
        let ambition = game.ambition_words().map(|words| {
            format!(
                "{words} Milestones met: {} of {}.",
                game.milestones_met(),
                game.progress.milestones.len()
            )
        });
        let people = self
            .farewells(game)
            .into_iter()
            .map(|(.., line)| line.to_owned());
        ambition
            .into_iter()
            .chain(people)
            .chain(memories.into_iter().map(|(_, memory)| memory))
            .collect()
    }
}
