//! What the opener of a room chooses.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Denied;
use crate::catalogue::{GameId, Options};
use crate::engine::{BadSetup, Change, Form, Level, MOST_SEATS, Row};
use crate::store::ServerDir;
use crate::text::count;

const MOST_RACERS: usize = 40;
/// In seconds.
const CLOCKS: [u32; 4] = [15, 30, 60, 120];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RoomKind {
    /// One game, in which people take turns.
    Table,
    /// A game for each, all with the same luck.
    Race,
}

impl RoomKind {
    /// What a game is called when it is played this way.
    fn name(self, game: GameId) -> String {
        match self {
            Self::Table => game.name().into(),
            Self::Race => format!("{} race", game.name()),
        }
    }

    /// The ids and the names of the modes that can be played this way.
    fn modes(self, game: GameId) -> Vec<(String, &'static str)> {
        let suits = |mode: &str| match (self, game) {
            (Self::Table, GameId::Lion | GameId::Dice) => true,
            (Self::Table, _) => mode == "versus",
            (Self::Race, _) => game != GameId::Lion && !["versus", "computer"].contains(&mode),
        };
        let modes = game.guide().modes.iter().filter(|mode| suits(&mode.id));
        modes.map(|mode| (mode.id.clone(), mode.name.as_str())).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoomOptions {
    pub game: GameId,
    pub kind: RoomKind,
    pub mode: String,
    /// The seats for people.
    pub people: usize,
    pub computers: usize,
    pub skill: Level,
    /// A teacher may open a race and only watch it.
    pub opener_plays: bool,
    pub hints: bool,
    /// The seconds that a move may take.
    pub clock: Option<u32>,
    /// The game's own choices, by their names in its form.
    choices: IndexMap<String, String>,
}

impl RoomOptions {
    /// For two people, in the game's first mode that suits.
    pub(crate) fn new(game: GameId, kind: RoomKind, server_dir: &ServerDir) -> Self {
        let first = kind.modes(game).into_iter().next().map(|(id, _)| id);
        let is_spelling =
            game == GameId::Hangman && kind == RoomKind::Race && server_dir.has_host_file(game);
        let mode = if is_spelling { "list".into() } else { first.unwrap_or_default() };
        Self {
            game,
            kind,
            mode,
            people: 2,
            computers: 0,
            skill: Level::Casual,
            opener_plays: true,
            hints: false,
            clock: None,
            choices: IndexMap::new(),
        }
    }

    fn most_seats(&self) -> usize {
        match (self.kind, self.game) {
            (RoomKind::Race, _) => MOST_RACERS,
            (RoomKind::Table, GameId::Dice) => crate::games::dice::MOST_PLAYERS,
            (RoomKind::Table, GameId::Lion) => MOST_SEATS,
            (RoomKind::Table, _) => 2,
        }
    }

    pub(super) fn check(&self, server_dir: &ServerDir) -> Result<(), Denied> {
        let name = self.game.name();
        let modes: Vec<String> = self.kind.modes(self.game).into_iter().map(|(id, _)| id).collect();
        let other_way = match self.kind {
            RoomKind::Table => format!("{name} has one seat. Add --race to play it together."),
            RoomKind::Race => format!("{name} is played at one table. Leave out --race."),
        };
        Denied::unless(!modes.is_empty(), &other_way)?;
        let choose =
            format!("{name} cannot be played that way here. Choose from: {}.", modes.join(", "));
        Denied::unless(modes.contains(&self.mode), &choose)?;
        let most = self.most_seats();
        let fits = self.people >= 1 && self.people.saturating_add(self.computers) <= most;
        Denied::unless(fits, &format!("This room has from 1 to {most} seats."))?;
        self.options(server_dir).map(drop).map_err(|bad| Denied(bad.0))
    }

    /// The game's options, with nobody seated yet.
    pub(super) fn options(&self, server_dir: &ServerDir) -> Result<Options, BadSetup> {
        let mut options = server_dir.options(self.game, &[]);
        options.seating().is_set_by_room = true;
        options.set_mode(&self.mode)?;
        for (label, choice) in &self.choices {
            options.choose(label, choice);
        }
        Ok(options)
    }

    pub(super) fn title(&self) -> String {
        let guide = self.game.guide();

        let mode = guide
            .modes
            .iter()
            .find(|mode| mode.id == self.mode)
            .filter(|_| self.kind.modes(self.game).len() > 1);
        format!(
            "{}{}",
            self.kind.name(self.game),
            mode.map_or(String::new(), |mode| format!(" · {}", mode.name))
        )
    }

    /// What those who join are agreeing to.
    pub(super) fn terms(&self) -> String {
        let mut terms = vec![format!("Hints are {}.", if self.hints { "allowed" } else { "off" })];
        terms.extend(self.clock.map(|seconds| format!("A move may take {seconds} seconds.")));
        terms.extend(
            (self.computers > 0).then(|| format!("With {}.", count(self.computers, "computer"))),
        );
        terms.join(" ")
    }

    fn form(&mut self, form: &mut Form, server_dir: &ServerDir) {
        let ways = [RoomKind::Table, RoomKind::Race]
            .into_iter()
            .flat_map(|kind| GameId::ALL.map(|game| (game, kind)));
        let named = ways
            .filter(|&(game, kind)| !kind.modes(game).is_empty())
            .map(|(game, kind)| ((game, kind), kind.name(game)));
        let mut way = (self.game, self.kind);
        form.choice("Game", &mut way, named)
            .note("In a race, everyone plays the same luck at once.");
        if way != (self.game, self.kind) {
            *self = Self::new(way.0, way.1, server_dir);
            self.people = if self.kind == RoomKind::Race { MOST_RACERS } else { 2 };
        }
        let modes = self.kind.modes(self.game);
        if modes.len() > 1 {
            form.choice("Mode", &mut self.mode, modes);
        }
        let most = self.most_seats();
        form.number("People", &mut self.people, 1..=most)
            .note("It starts when the seats are full, or when you say so.");
        if self.kind == RoomKind::Table {
            self.table_form(form, most - self.people);
        }
        form.choice("You", &mut self.opener_plays, [(true, "Play"), (false, "Only watch")]);
        form.choice("Hints", &mut self.hints, [(false, "Off"), (true, "Allowed")])
            .note("A game with a hint is not ranked.");
    }

    fn table_form(&mut self, form: &mut Form, spare_seats: usize) {
        self.computers = self.computers.min(spare_seats);
        if spare_seats > 0 {
            form.number("Computers", &mut self.computers, 0..=spare_seats);
        }
        if self.computers > 0 {
            form.choice(
                "Their skill",
                &mut self.skill,
                [(Level::Casual, "Casual"), (Level::Expert, "Expert")],
            );
        }
        let clocks = CLOCKS.map(|seconds| (Some(seconds), format!("{seconds} seconds")));
        form.choice(
            "Turn clock",
            &mut self.clock,
            [(None, "None".into())].into_iter().chain(clocks),
        )
        .note("When the time runs out, the computer plays the rest of the turn.");
    }

    /// The room's own rows, and then the game's.
    pub(crate) fn rows(&self, server_dir: &ServerDir) -> Vec<Row> {
        let mut rows = Form::rows(|form| self.clone().form(form, server_dir));
        rows.extend(self.options(server_dir).iter().flat_map(Options::rows));
        rows
    }

    pub(crate) fn change(&mut self, row: usize, change: Change, server_dir: &ServerDir) {
        let own = Form::rows(|form| self.clone().form(form, server_dir)).len();
        if row < own {
            Form::change(row, change, |form| self.form(form, server_dir));
        } else if let Ok(mut options) = self.options(server_dir) {
            options.change(row - own, change);
            self.choices =
                options.rows().iter().map(|row| (row.label.clone(), row.value().into())).collect();
        }
    }
}
