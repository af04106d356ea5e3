//! A semester's choices in words: the student, the ambition, the perks and the answers to dilemmas.

use super::content::Need;
use super::deck::{Card, Source};
use super::people::StoryPath;
use super::{Answer, Dilemma, HEARTS, Semester};
use crate::games::genz::{GenZ, Move, Phase, Stat};
use crate::text;

/// A student, a perk or an answer that the player can choose, in words.
pub(crate) struct Choice {
    pub name: String,
    pub about: String,
    /// What it costs and does, a fact a line.
    pub terms: Vec<String>,
    /// The name of its sprite, where it is not a student's or a speaker's.
    pub picture: String,
}

/// Each card with the stat that it does most for, such as "Rehearsal (+Happiness)".
fn card_purposes<'a>(cards: impl Iterator<Item = &'a Card>) -> Option<String> {
    let purpose = |card: &Card| {
        let (stat, _) = card.rules.effect.changes().max_by_key(|&(_, by)| by)?;
        Some(format!("{} (+{})", card.name, stat.name()))
    };
    let purposes: Vec<String> = cards.filter_map(purpose).collect();
    (!purposes.is_empty()).then(|| text::list(purposes))
}

impl GenZ {
    /// What is being asked, when it is not for a day's plan.
    pub(crate) fn question(&self) -> String {
        let year = self.semester().map_or(0, |semester| semester.content.year);
        match (self.phase, self.dilemma()) {
            (_, Some(dilemma)) => dilemma.text.clone(),
            (Phase::ChoosingAmbition, _) if year > 0 => "What is this year for?".into(),
            (Phase::ChoosingAmbition, _) => "What is this semester for?".into(),
            (Phase::ChoosingStudent, _) if self.options().len() == 1 => {
                format!("Welcome back, for year {}.", year + 1)
            }
            (Phase::ChoosingStudent, _) => "Who are you this semester?".into(),
            _ if self.days_lived.is_empty() => {
                "The welcome fair. Take one, for the whole semester.".into()
            }
            _ if self.has_hands() => "The weekend. Nights will cost more now, so take one.".into(),
            _ => "The weekend. Take one, for the rest of the semester.".into(),
        }
    }

    /// One of the answers to [`GenZ::question`], in words.
    pub(crate) fn choice(&self, mv: &Move) -> Option<Choice> {
        let semester = self.semester()?;
        Some(match *mv {
            Move::Become(place) => semester.student_choice(self, place),
            Move::Pursue(place) => semester.ambition_choice(self, place),
            Move::Take(place) => semester.perk_choice(self, place),
            Move::Answer(place) => {
                let scene = self.dilemma()?;
                let answer = scene.answers.get(place)?;
                let mut terms = vec![answer.change.in_words()];
                terms.extend(semester.answer_extras(scene, answer));
                Choice {
                    name: answer.label.clone(),
                    about: String::new(),
                    terms,
                    picture: String::new(),
                }
            }
            _ => return None,
        })
    }
}

impl Semester {
    fn student_choice(&self, game: &GenZ, place: usize) -> Choice {
        let persona = &self.content.students[place];
        let (about, terms) = if self.returning_student().is_some() {
            (self.last_year_in_words(), self.year_changes())
        } else {
            let start = Stat::ALL.map(|stat| format!("{} {}", stat.name(), persona.start[stat]));
            let mut terms = vec![start.join(", ")];
            let cards = self
                .content
                .cards_from(Source::Student(persona.name.clone()));
            terms.extend(card_purposes(cards).map(|cards| format!("Own cards: {cards}")));
            terms.extend(game.modifier_facts(&persona.modifier));
            (persona.about.clone(), terms)
        };
        Choice {
            name: persona.name.clone(),
            about,
            terms,
            picture: String::new(),
        }
    }

    /// How last year's ambition ended.
    fn last_year_in_words(&self) -> String {
        let last = self
            .content
            .past
            .as_ref()
            .and_then(|past| past.ambitions.last());
        let words = last.and_then(|last| {
            let ambition = self
                .content
                .ambitions
                .iter()
                .find(|ambition| ambition.id == last.id)?;
            Some(&ambition.endings[last.achieved as usize])
        });
        words
            .map(|words| format!("Last year: {words}"))
            .unwrap_or_default()
    }

    /// What a returning student keeps, and what is harder.
    fn year_changes(&self) -> Vec<String> {
        let content = &self.content;
        let mut changes = Vec::new();
        if let Some(past) = &content.past {
            for ambition in past
                .ambitions
                .iter()
                .filter(|ambition| past.did_well_at(&ambition.id))
            {
                for card in content.cards_from(Source::PastAmbition(ambition.id.clone())) {
                    changes.push(if past.ambitions.last() == Some(ambition) {
                        format!(
                            "You have earned the card \"{}\": {}",
                            card.name,
                            card.rules.effect.in_words()
                        )
                    } else {
                        format!("You still have the card \"{}\"", card.name)
                    });
                }
            }
        }
        changes.extend(self.old_friend().and_then(|friend| {
            let story = if friend.bond.hearts < HEARTS {
                ", and that story goes on"
            } else {
                ""
            };
            Some(format!(
                "Of your old friends, {} is still close by{story}",
                content.person(&friend.id)?.name
            ))
        }));
        changes.push("You choose a new ambition and new perks, and meet new people".into());
        if let Some(before) = content.year.checked_sub(1) {
            let harder = content.years[content.year] - content.years[before];
            changes.push(format!(
                "Each night costs more than last year: {}",
                harder.in_words()
            ));
        }
        changes
    }

    fn ambition_choice(&self, game: &GenZ, place: usize) -> Choice {
        let ambition = &self.content.ambitions[place];
        let cards = self
            .content
            .cards_from(Source::Ambition(ambition.id.clone()));
        let mut terms = Vec::from_iter(
            card_purposes(cards).map(|cards| format!("Take steps by playing {cards}")),
        );
        if !ambition.steps.is_empty() {
            let activities = ambition.steps.keys().map(|activity| activity.name());
            terms.push(format!("It grows with {}", text::list(activities)));
        }
        terms.extend(game.modifier_facts(&ambition.modifier));
        Choice {
            name: ambition.name.clone(),
            about: ambition.about.clone(),
            terms,
            picture: ambition.id.clone(),
        }
    }

    fn perk_choice(&self, game: &GenZ, place: usize) -> Choice {
        let perk = &self.content.perks[place];
        let mut terms = Vec::new();
        let mut picture = perk.picture.as_deref().unwrap_or("habit");
        for card in self.content.cards_from(Source::Perk(perk.id.clone())) {
            let kind = card.activity.kind().map_or("", |kind| kind.name());
            terms.extend([format!("A new {kind} card"), card.rules.effect.in_words()]);
            picture = card.activity.id();
        }
        if let Some(card) = &perk.card {
            terms.extend([
                format!("In place of {}", card.replaces.name()),
                card.rules.effect.in_words(),
            ]);
            picture = card.replaces.id();
        }
        terms.extend(game.modifier_facts(&perk.modifier));
        if self.combo_with(game, place).is_some() {
            terms.push("★ Goes with something you have".into());
        }
        Choice {
            name: perk.name.clone(),
            about: perk.about.clone(),
            terms,
            picture: picture.into(),
        }
    }

    /// What an answer does besides changing stats.
    pub(crate) fn answer_extras(&self, scene: &Dilemma, answer: &Answer) -> Vec<String> {
        let bonds = answer.bond.iter().filter_map(|(id, &by)| {
            let way = if by > 0 { "Closer to" } else { "Further from" };
            Some(format!("{way} {}", self.content.person(id)?.name))
        });
        let steps = answer.progress.filter(|&steps| steps != 0).map(|steps| {
            let way = if steps > 0 { "to" } else { "back from" };
            format!(
                "{} {way} your ambition",
                text::count(steps.unsigned_abs().into(), "step")
            )
        });
        let fork = self
            .content
            .speaker(scene)
            .zip(answer.path)
            .and_then(|(person, path)| {
                let has_seen = |path: StoryPath| self.has_seen_path(person, path);
                match path {
                    StoryPath::Apart => Some(format!("Your story with {} ends", person.name)),
                    _ if !has_seen(path) && (has_seen(StoryPath::A) || has_seen(StoryPath::B)) => {
                        Some("A story that you have not seen".into())
                    }
                    _ => None,
                }
            });
        let follow_up = answer.sets.as_ref().map(|_| "This will come back".into());
        bonds.chain(steps).chain(fork).chain(follow_up).collect()
    }

    /// Why an answer cannot be given. `None` if it can, or if it needs somebody who is not about.
    pub(crate) fn missing_need(&self, game: &GenZ, answer: &Answer) -> Option<String> {
        Some(
            match answer
                .needs
                .as_ref()
                .filter(|_| !self.may_answer(game, answer))?
            {
                Need::Friend(id) => {
                    let person = self
                        .content
                        .person(id)
                        .filter(|_| game.progress.bond(id).is_in_touch())?;
                    format!("needs {} for a friend", person.name)
                }
                Need::Studied(least) => format!(
                    "needs {least} Study cards played, not {}",
                    game.times_studied()
                ),
                Need::Energy(least) => format!("needs Energy {least}"),
            },
        )
    }
}
