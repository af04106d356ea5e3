//! A semester's choices and its epilogue, in words.

use super::Semester;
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
                    terms: vec![answer.change.in_words()],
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

impl VariantWording for Semester {
    fn title(&self) -> String {
        format!("Gen-Z Life · Semester, year {}", self.content.year + 1)
    }

    fn contest_id(&self) -> String {
        format!("{}/{}", <&str>::from(Mode::Semester), self.content.year + 1)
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
            self.week_number(game) + 1,
            WEEKDAYS[game.day]
        )
    }

    fn short_date(&self, game: &GenZ) -> String {
        format!(
            "{} {}",
            &WEEKDAYS[game.day][..3],
            self.week_number(game) + 1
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
            } => Tone::Plain.say(format!(
                "{} ({})",
                content.dilemmas[dilemma].answers[answer].says,
                change.in_words()
            )),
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
        memories.into_iter().map(|(_, memory)| memory).collect()
    }
}
