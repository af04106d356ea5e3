//! A semester's choices and its epilogue, in words.

use crate::engine::{Remark, Tone};
use crate::games::genz::{Event, GenZ, Move, Phase, Stat};
use crate::text;

/// How many choices the epilogue recalls.
const RECALLED: usize = 3;

/// One of the answers to a question.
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

    pub(crate) fn choice(&self, mv: &Move) -> Option<Choice> {
        let semester = self.semester()?;
        Some(match *mv {
            Move::Become(place) => {
                let persona = &semester.students[place];
                let start = Stat::ALL
                    .map(|stat| format!("{} {}", stat.name(), persona.start[stat]))
                    .join(", ");
                let terms =
                    [start].into_iter().chain(self.modifier_facts(&persona.modifier)).collect();
                Choice { name: persona.name.clone(), about: persona.about.clone(), terms }
            }
            Move::Answer(place) => {
                let answer = self.dilemma()?.answers.get(place)?;
                let about = if answer.sets.is_some() { "This will come back." } else { "" };
                Choice {
                    name: answer.label.clone(),
                    about: about.into(),
                    terms: vec![answer.change.in_words()],
                }
            }
            Move::Take(place) => {
                let perk = &semester.perks[place];
                let mut terms = Vec::new();
                if let Some(card) = &perk.card {
                    terms.push(format!("In place of {}", card.replaces.name()));
                    terms.push(card.terms.effect.in_words());
                    terms.push(format!("{}% {}", card.terms.risk, card.mishap));
                }
                terms.extend(self.modifier_facts(&perk.modifier));
                terms.extend(
                    self.combo_with(place).map(|_| "★ Goes with something you have".into()),
                );
                Choice { name: perk.name.clone(), about: perk.about.clone(), terms }
            }
            _ => return None,
        })
    }

    pub(in crate::games::genz) fn narrate_term(&self, event: &Event) -> Option<Remark> {
        let semester = self.semester()?;
        Some(match *event {
            Event::Became => Tone::Heading.say(format!("You are the {}.", self.persona()?.name)),
            Event::Answered { dilemma, answer, change } => Tone::Plain.say(format!(
                "{} ({})",
                semester.dilemmas[dilemma].answers[answer].says,
                change.in_words()
            )),
            Event::Took(perk) => Tone::Good.say(format!("You take {}.", semester.perks[perk].name)),
            Event::Discovered(place) => {
                let combo = &semester.combos[place];
                Tone::Good.say(format!(
                    "Combo: {}! {} ({})",
                    combo.name,
                    combo.about,
                    self.modifier_facts(&combo.modifier).join("; ")
                ))
            }
            Event::Marked { week, mark } => {
                Tone::Heading.say(format!("Week {} scores {}.", week + 1, text::score(mark)))
            }
            _ => return None,
        })
    }

    /// The choices that stuck: those that came back first, and then the latest.
    pub(crate) fn epilogue(&self) -> Vec<String> {
        let Some(semester) = self.semester() else { return Vec::new() };
        let mut memories: Vec<_> = self
            .answers()
            .filter_map(|(given, answer)| Some((given, answer.remembered.clone()?)))
            .collect();
        memories.sort_by_key(|(given, _)| {
            std::cmp::Reverse((semester.dilemmas[given.dilemma].after.is_some(), given.day))
        });
        memories.truncate(RECALLED);
        memories.sort_by_key(|(given, _)| given.day);
        memories.into_iter().map(|(_, memory)| memory).collect()
    }
}
