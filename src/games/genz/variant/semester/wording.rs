//! A semester's scenes, log and result, in words.

use super::content::Cue;
use super::deck::Source;
use super::people::FRIEND_HEARTS;
use super::{Dilemma, Semester};
use crate::engine::{NextStep, Remark, Tone};
use crate::games::genz::variant::VariantWording;
use crate::games::genz::{DAYS, Ending, Event, GenZ, Mode, WEEKDAYS};
use crate::text;

/// Nobody can expect a Sunday to score more than this, since every night costs something.
const HIGHEST_AIM: f64 = 92.0;

impl Semester {
    /// The heading of a scene.
    pub(crate) fn scene_heading(&self, scene: &Dilemma) -> String {
        let who: &str = scene.who.into();
        match (&scene.cue, self.content.speaker(scene)) {
            (Some(Cue::Milestone { met: true, .. }), _) => match self.content.milestone_points {
                0 => format!("Milestone met: {}", scene.title),
                points => format!("Milestone met, for Score +{points}: {}", scene.title),
            },
            (Some(Cue::Milestone { .. }), _) => format!("Milestone missed: {}", scene.title),
            (Some(Cue::Day(_)), _) => format!("Finals: {}", scene.title),
            (_, Some(person)) => format!("{}: {}", person.name, scene.title),

            _ => format!("Your {who}"),
        }
    }

    /// What a scene has told or changed of a person: how to see more of them, or how they now help.
    pub(crate) fn news_of_person(&self, scene: &Dilemma) -> Option<String> {
        let Some(Cue::Hearts { person, count }) = &scene.cue else {
            return None;
        };
        let person = self.content.person(person)?;
        let name = &person.name;
        match (*count, &person.haunt) {
            (1, Some(haunt)) => {
                let days = WEEKDAYS
                    .iter()
                    .enumerate()
                    .filter(|&(day, _)| haunt.is_on(day));
                Some(format!(
                    "{} Find {name} on {}.",
                    person.wants,
                    text::list(days.map(|(_, day)| day))
                ))
            }
            (1, None) => {
                let card = self
                    .content
                    .cards_from(Source::Person(person.id.clone()))
                    .next()?;
                Some(format!(
                    "{} The card \"{}\" joins your deck.",
                    person.wants, card.name
                ))
            }
            (FRIEND_HEARTS, _) => Some(format!(
                "{name} is now a friend. {} Added to each night: {}.",
                person.helps,
                person.help.night.in_words()
            )),
            _ => None,
        }
    }

    /// What each Sunday still to come must score for the student to thrive, if that can be done.
    fn needed_on_sundays(&self, game: &GenZ) -> Option<f64> {
        let needed = self.content.needed_for(
            Ending::THRIVING_SCORE - game.ambition_points(),
            &game.progress.marks,
        );
        (needed <= HIGHEST_AIM).then(|| (needed - 1e-9).ceil().max(0.0))
    }

    /// What the week that has just ended scored, and what that leaves to do.
    pub(crate) fn week_result(&self, game: &GenZ) -> Option<String> {
        let marks = &game.progress.marks;
        let scored = format!(
            "Week {} scores {}.",
            marks.len(),
            text::score(*marks.last()?)
        );
        Some(
            match (
                self.content.weeks.len() - marks.len(),
                self.needed_on_sundays(game),
            ) {
                (1, Some(needed)) => format!("{scored} To thrive, score {needed} next Sunday."),
                (2.., Some(needed)) => {
                    format!("{scored} To thrive, average {needed} on the Sundays to come.")
                }
                (1.., None) => {
                    format!("{scored} It will be hard to thrive now, but your story is not over.")
                }
                _ => scored,
            },
        )
    }
}

impl VariantWording for Semester {
    fn title(&self) -> String {
        format!("Gen-Z Life · Semester, year {}", self.content.year + 1)
    }

    fn contest_id(&self) -> String {
        // Friends, ambitions and dealt hands each change what a score takes.
        let rules = match (&self.content.deck, self.content.ambitions.is_empty()) {
            (Some(_), _) => "/deck",
            (None, false) => "/ambitions",
            (None, true) => "",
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
        let pitch = format!(
            "Next, take your {} into year {}.",
            game.persona()?.name,
            self.content.year + 2
        );
        Some(NextStep {
            mode: Mode::Semester.into(),
            pitch,
        })
    }

    fn date(&self, date: usize) -> String {
        format!("Week {}, {}", date / DAYS + 1, WEEKDAYS[date % DAYS])
    }

    fn short_date(&self, date: usize) -> String {
        format!("{} {}", &WEEKDAYS[date % DAYS][..3], date / DAYS + 1)
    }

    /// The ambition leads, since the score has a page of its own.
    fn ending_title(&self, game: &GenZ, ending: Ending) -> String {
        match game.ambition().zip(game.achieved()) {
            Some((ambition, achieved)) => {
                let title = ambition
                    .titles
                    .as_ref()
                    .map(|titles| &titles[achieved as usize]);
                title.unwrap_or(&ambition.name).clone()
            }
            None => ending.name().into(),
        }
    }

    fn aim(&self, game: &GenZ) -> String {
        let needed = self
            .needed_on_sundays(game)
            .filter(|_| game.ending().is_none());
        needed
            .map(|needed| format!("Aim: {needed} on Sunday."))
            .unwrap_or_default()
    }

    fn verdict(&self, game: &GenZ) -> Vec<String> {
        vec![game.gap_to_thriving()]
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
                    game.modifier_facts(&combo.modifier).join(". ")
                ))
            }
            Event::Marked => Tone::Heading.say(self.week_result(game)?),
            _ => return None,
        })
    }

    fn epilogue(&self, game: &GenZ) -> Vec<String> {
        self.epilogue_lines(game)
    }
}
