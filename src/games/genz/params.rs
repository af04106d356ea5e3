//! What can be chosen before a game of Gen-Z Life.

use std::collections::BTreeSet;
use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::variant::Variant;
use super::variant::semester::Past;
use super::{GenZ, PAST, PERK, SCENE, SemesterContent, Setup, Tuning, YEAR};
use crate::engine::{self, BadSetup, ChanceKey, Duel, Form, Memo, Seating, Seed, Theme};

/// How many of the perks that were taken last are kept out of offers: those of three semesters.
const RECENT_PERKS: usize = 12;
const LOOKS: [&str; 6] = [
    "Night Owl",
    "Side Hustler",
    "Social Magnet",
    "Front-Rower",
    "Team Captain",
    "Homebody",
];

/// Which variant of Gen-Z Life is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Classic,
    Finals,
    Semester,
}

/// The choices that are made before a game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Params {
    mode: Mode,
    seating: Seating,
    /// The chosen year of Semester, counted from 0.
    pub year: usize,
    /// The highest year of Semester that is unlocked, counted from 0.
    unlocked: usize,
    /// What the years in which the player thrived have left behind, the latest first.
    pasts: Vec<Past>,
    look: usize,
}

impl Params {
    /// What the chosen year goes on from. In a room, everybody starts afresh.
    fn past(&self, seed: &Seed) -> Option<Past> {
        if self.year == 0 || self.seating.is_set_by_room {
            return None;
        }
        if self.seating.bots_only {
            return Past::dealt(self.year, &mut seed.rng(ChanceKey::new("past", &[])));
        }
        self.pasts
            .iter()
            .find(|past| past.years == self.year)
            .cloned()
    }
}

impl engine::Params for Params {
    type Game = GenZ;
    type Mode = Mode;

    const MOST_PLAYERS: usize = 1;

    fn suits_table(_: Mode) -> bool {
        false
    }

    fn suits_race(_: Mode) -> bool {
        true
    }

    fn mode(&mut self) -> &mut Mode {
        &mut self.mode
    }

    fn seating(&mut self) -> &mut Seating {
        &mut self.seating
    }

    fn seats(&self) -> usize {
        1
    }

    fn form(&mut self, form: &mut Form) {
        if self.mode == Mode::Semester {
            let years = (0..=self.unlocked)
                .map(|year| (year, (year + 1).to_string()))
                .collect::<Vec<_>>();
            form.stored_choice("year", "Year", &mut self.year, years)
                .note("Thrive, and your student can go on to a harder year.");
        }
        self.seating.duel_form(form, Duel::Alone);
        if self.mode != Mode::Semester && !self.seating.is_set_by_room {
            form.stored_choice(
                "look",
                "Look",
                &mut self.look,
                LOOKS.into_iter().enumerate(),
            )
            .note("Your face and your room. It changes no rule.");
        }
    }

    fn unlock_from_history(&mut self, seen: &dyn Fn(&str) -> Vec<String>) {
        let thrived = seen(YEAR)
            .iter()
            .filter_map(|year| year.parse::<usize>().ok())
            .max();
        self.unlocked = thrived.map_or(0, |year| {
            year.min(SemesterContent::built_in().years.len() - 1)
        });

        self.pasts = seen(PAST)
            .iter()
            .filter_map(|tag| serde_json::from_str(tag).ok())
            .collect();
        // The student who thrived last goes on. After a graduate comes a new one.
        self.year = match self.pasts.first() {
            Some(past) if past.years <= self.unlocked => past.years,
            Some(_) => 0,
            None => self.unlocked,
        };
    }

    fn setup(&self, seed: &Seed) -> Result<Setup, BadSetup> {
        let tuning = match self.mode {
            Mode::Classic => Tuning::classic(),
            Mode::Finals => Tuning::finals(),
            Mode::Semester => Tuning::semester(self.year, self.past(seed)),
        };
        let player = self.seating.duel_players(Duel::Alone)?.remove(0);
        Ok(Setup {
            player,
            dealt: self.seating.bots_only,
            look: self.look,
            tuning: Arc::new(tuning),
            solution: Memo::default(),
        })
    }

    fn reseed(&self, first: &Setup, seed: &Seed) -> Result<Setup, BadSetup> {
        if self.year == 0 {
            Ok(first.clone())
        } else {
            self.setup(seed)
        }
    }

    fn avoid_repeats(setup: &mut Setup, seen: &dyn Fn(&str) -> Vec<String>) {
        if let Variant::Semester(semester) = &mut Arc::make_mut(&mut setup.tuning).variant {
            let scenes: BTreeSet<String> = seen(SCENE).into_iter().collect();
            let content = Arc::make_mut(&mut semester.content);
            content.seen = scenes.into_iter().collect();
            content.recent_perks = seen(PERK).into_iter().take(RECENT_PERKS).collect();
        }
    }

    fn puzzle(_: &Theme) -> Self {
        Self::daily()
    }

    /// The daily game is Finals Week, because Classic weeks differ only in their mishaps.
    fn daily() -> Self {
        Self {
            mode: Mode::Finals,
            ..Self::default()
        }
    }
}
