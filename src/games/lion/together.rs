//! How the lions of Family travel: in a race, with a head start, or together against a storm.

use serde::{Deserialize, Serialize};

use super::step::MoveInProgress;
use super::{EventKind, Lion, Move, Phase, Race, Tuning};
use crate::engine::{Game, Seat};
use crate::text;

/// Whether the lions race one another or the storm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Company {
    Race,
    Together,
    /// A race in which some start with stars.
    HeadStart,
}

impl Company {
    pub(super) fn offered(tuning: &Tuning) -> &'static [Self] {
        match tuning.stars() {
            Some(_) => &[Self::Race, Self::Together, Self::HeadStart],
            None => &[Self::Race, Self::Together],
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Race => "Race",
            Self::Together => "Go together",
            Self::HeadStart => "Head start",
        }
    }

    pub(super) fn about(self, tuning: &Tuning) -> String {
        match (self, tuning.stars()) {
            (Self::Together, _) => {
                "Get everyone home before the storm. You win or lose as one team.".into()
            }
            (_, None) => "Whoever gets the most points wins.".into(),
            (Self::Race, Some(_)) => "Whoever collects the most stars wins.".into(),
            (Self::HeadStart, Some(stars)) => format!(
                "A race in which a younger player starts with {}.",
                text::count(stars.head_start.into(), "star")
            ),
        }
    }
}

impl Race {
    /// Going together, the last of the others, if it is behind the lion to act.
    pub(super) fn straggler(&self) -> Option<Seat> {
        self.storm?;
        let behind = (0..self.count)
            .filter(|&seat| self.all[seat].tile < self.runner().tile.min(self.goal - 1));
        behind.min_by_key(|&seat| self.all[seat].tile).map(Seat)
    }

    /// How far helping brings the straggler: the larger of the two spins.
    pub(super) fn helping_tiles(&self, spin: usize) -> usize {
        spin.max(self.runner().held[0].into())
    }

    fn without_head_start(&self) -> impl Iterator<Item = Seat> {
        (0..self.count)
            .filter(|&seat| !self.all[seat].has_head_start)
            .map(Seat)
    }

    pub(super) fn has_head_start(&self) -> bool {
        self.runners().iter().any(|runner| runner.has_head_start)
    }

    /// Once somebody has one, the first option is to give no more.
    pub(super) fn head_start_options(&self) -> Vec<Move> {
        let done = self.has_head_start().then_some(Move::Pass);
        done.into_iter()
            .chain(self.without_head_start().map(Move::HeadStart))
            .collect()
    }

    pub(crate) fn is_everyone_home(&self) -> bool {
        self.runners().iter().all(|runner| runner.arrived.is_some())
    }
}

impl MoveInProgress<'_> {
    pub(super) fn keep_company(&mut self, company: Company) {
        let storm = self
            .course
            .tuning
            .storm()
            .filter(|_| company == Company::Together);
        self.race.storm = storm.map(|storm| storm.start(self.race.count));
        self.note(EventKind::ChoseCompany(company));
        self.race.phase = match company {
            Company::HeadStart => Phase::HeadStart,
            Company::Race | Company::Together => Phase::Lion,
        };
    }

    /// More may follow, while at least two have none.
    pub(super) fn give_head_start(&mut self, seat: Seat) {
        self.race.all[seat.0].has_head_start = true;
        if self.race.without_head_start().count() < 2 {
            self.race.phase = Phase::Lion;
        }
    }

    /// Brings the straggler forward, if there is one.
    pub(super) fn help(&mut self, tiles: usize) {
        if let Some(friend) = self.race.straggler() {
            self.note(EventKind::Helped { friend });
            self.bring_forward(friend, tiles);
        }
    }
}

impl Lion {
    pub(crate) fn is_together(&self) -> bool {
        self.race.storm.is_some()
    }

    pub(super) fn together_headline(&self) -> String {
        let names = text::list(
            self.seats()
                .map(|seat| self.name(seat))
                .collect::<Vec<&str>>(),
        );
        if self.race.is_everyone_home() {
            format!("{names} reached {} before the storm", self.theme().goal)
        } else {
            format!("The storm caught {names}. They will rest, and try again")
        }
    }
}
