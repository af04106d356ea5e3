//! Who sits where, before a game begins.

use std::ops::RangeInclusive;

use strum::VariantArray;

use super::{BadSetup, ChoiceId, Form, Level, Player, Rival, TextKind};
use crate::text;

pub(crate) const MOST_SEATS: usize = 5;
/// The widest that a name may be, in columns on screen.
pub(crate) const LONGEST_NAME: usize = 16;
const RIVALS: &str = "The rivals get harder from Pip to Hoot, who knows the best move.";

/// The choice of who plays in each seat: a named person or the computer.
#[derive(Clone, Debug)]
pub(crate) struct Seating {
    pub names: [String; MOST_SEATS],
    /// The computer's level in each seat, or `None` for a person.
    pub controls: [Option<Level>; MOST_SEATS],
    /// The number of players, in a game where that can be chosen.
    pub count: usize,
    /// Who takes the computer's seat in a duel, or plays the same luck beside one player.
    pub rival: Rival,
    /// Whether the player has chosen a rival, and so is not to be given the next in line.
    pub has_chosen_rival: bool,
    /// In a simulation, bots take every seat.
    pub bots_only: bool,
    /// A room fills the seats with those who join, so the form does not ask about them.
    pub is_set_by_room: bool,
}

/// Who faces whom in a game with a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duel {
    Alone,
    TwoPeople,
    AgainstComputer,
}

impl Duel {
    pub(crate) fn seats(self) -> usize {
        if self == Self::Alone { 1 } else { 2 }
    }
}

impl Default for Seating {
    fn default() -> Self {
        Self {
            names: Default::default(),
            controls: [None; MOST_SEATS],
            count: 1,
            rival: Rival::default(),
            has_chosen_rival: false,
            bots_only: false,
            is_set_by_room: false,
        }
    }
}

impl ChoiceId for Rival {
    fn choice_id(&self) -> String {
        (*self as usize + 1).to_string()
    }
}

/// The typed name, cleaned and clipped, or "Player N" if it is empty.
pub(crate) fn seat_name(typed: &str, seat: usize) -> String {
    match text::clean(typed) {
        name if name.is_empty() => format!("Player {}", seat + 1),
        name => text::clip(&name, LONGEST_NAME),
    }
}

/// Whether a name is only what an empty one is shown as.
pub(crate) fn is_unnamed(name: &str) -> bool {
    (0..MOST_SEATS).any(|seat| name == seat_name("", seat))
}

impl Seating {
    /// The id of the row in which the rival is chosen.
    pub(crate) const RIVAL_ROW: &str = "rival";

    /// One person, and the computer in every other seat.
    pub(crate) fn against_computer() -> Self {
        let controls =
            std::array::from_fn(|seat| (seat > 0).then_some(Level::Rival(Rival::default())));
        Self {
            controls,
            count: 2,
            ..Self::default()
        }
    }

    /// Makes a rival the one to beat, in every seat that the computer has too.
    pub(crate) fn set_rival(&mut self, rival: Rival) {
        self.rival = rival;
        for level in self.controls.iter_mut().flatten() {
            *level = Level::Rival(rival);
        }
    }

    pub(crate) fn rival_form(&mut self, form: &mut Form) {
        let mut rival = self.rival;
        form.stored_choice(
            Self::RIVAL_ROW,
            "Rival",
            &mut rival,
            Rival::VARIANTS.iter().map(|&rival| (rival, rival.name())),
        )
        .note(RIVALS);
        if rival != self.rival {
            self.has_chosen_rival = true;
            self.set_rival(rival);
        }
    }

    fn name_row(&mut self, form: &mut Form, label: String, seat: usize) {
        form.text(
            label,
            &mut self.names[seat],
            &seat_name("", seat),
            TextKind::Name,
        )
        .note("Who plays in this seat.");
    }

    /// The number of players, and then who sits in each seat.
    pub(crate) fn table_form(&mut self, form: &mut Form, counts: RangeInclusive<usize>) {
        if self.is_set_by_room {
            return;
        }
        form.number("players", "Players", &mut self.count, counts);
        for seat in 0..self.count {
            let rivals = Rival::VARIANTS
                .iter()
                .map(|&rival| (Some(Level::Rival(rival)), rival.name()));
            let before = self.controls[seat];
            form.choice(
                format!("Seat {}", seat + 1),
                &mut self.controls[seat],
                [(None, "Person")].into_iter().chain(rivals),
            )
            .note(RIVALS);
            if let Some(Level::Rival(rival)) = self.controls[seat]
                && self.controls[seat] != before
            {
                self.has_chosen_rival = true;
                self.rival = rival;
            }
            if self.controls[seat].is_none() {
                self.name_row(form, format!("Name {}", seat + 1), seat);
            }
        }
    }

    pub(crate) fn duel_form(&mut self, form: &mut Form, duel: Duel) {
        if self.is_set_by_room {
            return;
        }
        if duel == Duel::TwoPeople {
            self.name_row(form, "Name 1".into(), 0);
            self.name_row(form, "Name 2".into(), 1);
        } else {
            self.name_row(form, "Name".into(), 0);
        }
        if duel == Duel::AgainstComputer {
            self.rival_form(form);
        }
    }

    pub(crate) fn table(&self) -> Result<Vec<Player>, BadSetup> {
        self.players(&self.controls[..self.count])
    }

    pub(crate) fn duel_players(&self, duel: Duel) -> Result<Vec<Player>, BadSetup> {
        if self.is_set_by_room {
            return self.players(&self.controls[..duel.seats()]);
        }
        let second = (duel == Duel::AgainstComputer).then_some(Level::Rival(self.rival));
        self.players(&[None, second][..duel.seats()])
    }

    fn players(&self, controls: &[Option<Level>]) -> Result<Vec<Player>, BadSetup> {
        let computers = controls
            .iter()
            .filter(|level| self.bots_only || level.is_some())
            .count();
        let people: Vec<String> = (0..controls.len())
            .filter(|&seat| controls[seat].is_none())
            .map(|seat| seat_name(&self.names[seat], seat))
            .collect();
        let mut players: Vec<Player> = Vec::new();
        for (seat, &control) in controls.iter().enumerate() {
            let is_free = |rival: &&Rival| {
                people
                    .iter()
                    .chain(players.iter().map(|other| &other.name))
                    .all(|name| name != rival.name())
            };
            let computer = match control {
                _ if self.bots_only => Some(Level::Casual),
                // A rival sits once, so another seat gets the nearest who is free.
                Some(Level::Rival(wanted)) => Rival::VARIANTS
                    .iter()
                    .filter(is_free)
                    .min_by_key(|&&rival| (rival as usize).abs_diff(wanted as usize))
                    .map(|&rival| Level::Rival(rival)),
                other => other,
            };
            let name = match computer {
                Some(Level::Rival(rival)) => rival.name().into(),
                Some(_) if computers == 1 => "Computer".into(),
                Some(_) => format!("Bot {}", seat + 1),
                None => seat_name(&self.names[seat], seat),
            };
            if players.iter().any(|other| other.name == name) {
                let why = format!("Two players are called {name}.");
                return Err(BadSetup(why));
            }
            players.push(Player { name, computer });
        }
        Ok(players)
    }
}
