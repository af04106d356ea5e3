//! What the opener of a room chooses.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Denied, labelled_choices};
use crate::catalogue::{GameId, HostFiles, Options, Playable, with_game};
use crate::engine::{BadSetup, Change, Form, Level, Params, Rival, Row};

use crate::text::count;

const MOST_RACERS: usize = 40;
/// In seconds.
const CLOCKS: [u32; 4] = [15, 30, 60, 120];

/// How the people of a room play together.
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

    fn mode_ids<P: Params>(self) -> Vec<&'static str> {
        let suits: fn(P::Mode) -> bool = match self {
            Self::Table => P::suits_table,
            Self::Race => P::suits_race,
        };
        P::Mode::VARIANTS
            .iter()
            .copied()
            .filter(|&mode| suits(mode))
            .map(Into::into)
            .collect()
    }

    /// The ids and the names of the modes that can be played this way.
    fn modes(self, game: GameId) -> Vec<(String, &'static str)> {
        let suited: Vec<&str> = with_game!(game, G => self.mode_ids::<<G as Playable>::Params>());
        let modes = game
            .guide()
            .modes
            .iter()
            .filter(|mode| suited.contains(&mode.id.as_str()));
        modes
            .map(|mode| (mode.id.clone(), mode.name.as_str()))
            .collect()
    }
}

/// What the opener of a room has chosen.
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
    /// The game's own choices: the id of each row of its form, and of what is chosen there.
    #[serde(default)]
    chosen: IndexMap<String, String>,
    /// The game's own choices in a room that was stored without ids.
    #[serde(
        default,
        rename = "choices",
        skip_serializing_if = "IndexMap::is_empty"
    )]
    labelled: IndexMap<String, String>,
}

impl RoomOptions {
    /// For two people, in the game's first mode that suits.
    pub(crate) fn new(game: GameId, kind: RoomKind, host_files: &HostFiles) -> Self {
        let modes = kind.modes(game);
        let for_host_file: Option<&str> =
            with_game!(game, G => <G as Playable>::Params::mode_for_host_file().map(Into::into));
        let preferred = modes
            .iter()
            .find(|(id, _)| host_files.for_game(game).is_some() && for_host_file == Some(id));
        let mode = preferred
            .or(modes.first())
            .map(|(id, _)| id.clone())
            .unwrap_or_default();
        Self {
            game,
            kind,
            mode,
            people: 2,
            computers: 0,
            skill: Level::Rival(Rival::Marmalade),
            opener_plays: true,
            hints: false,
            clock: None,
            chosen: IndexMap::new(),
            labelled: IndexMap::new(),
        }
    }

    /// Forgets any other choice of words.
    pub(super) fn use_hosts_words(&mut self) {
        self.chosen.shift_remove("words");
    }

    fn most_seats(&self) -> usize {
        match self.kind {
            RoomKind::Race => MOST_RACERS,
            RoomKind::Table => with_game!(self.game, G => <G as Playable>::Params::MOST_PLAYERS),
        }
    }

    pub(super) fn check(&self, host_files: &HostFiles) -> Result<(), Denied> {
        let name = self.game.name();
        let modes: Vec<String> = self
            .kind
            .modes(self.game)
            .into_iter()
            .map(|(id, _)| id)
            .collect();
        let other_way = match self.kind {
            RoomKind::Table => format!("{name} has one seat. Add --race to play it together."),
            RoomKind::Race => format!("{name} is played at one table. Leave out --race."),
        };
        Denied::unless(!modes.is_empty(), &other_way)?;
        let choose = format!(
            "{name} cannot be played that way here. Choose from: {}.",
            modes.join(", ")
        );
        Denied::unless(modes.contains(&self.mode), &choose)?;
        let most = self.most_seats();
        let fits = self.people >= 1 && self.people.saturating_add(self.computers) <= most;
        Denied::unless(fits, &format!("This room has from 1 to {most} seats."))?;
        self.game_options(host_files)?;
        Ok(())
    }

    /// The game's options, with nobody seated yet.
    pub(super) fn game_options(&self, host_files: &HostFiles) -> Result<Options, BadSetup> {
        let mut options = host_files.options(self.game, &[]);
        options.seating().is_set_by_room = true;
        options.set_mode(&self.mode)?;
        for (row, choice) in labelled_choices::to_ids(&self.labelled)
            .iter()
            .chain(&self.chosen)
        {
            options.choose(row, choice);
        }
        Ok(options)
    }

    pub(super) fn title(&self) -> String {
        let name = self.kind.name(self.game);
        let modes = self.kind.modes(self.game);
        match modes.iter().find(|(id, _)| *id == self.mode) {
            Some((_, mode)) if modes.len() > 1 => format!("{name} · {mode}"),
            _ => name,
        }
    }

    /// What those who join are agreeing to.
    pub(super) fn conditions(&self) -> String {
        let mut conditions = vec![format!(
            "Hints are {}.",
            if self.hints { "allowed" } else { "off" }
        )];
        conditions.extend(
            self.clock
                .map(|seconds| format!("A move may take {seconds} seconds.")),
        );
        if self.computers > 0 {
            conditions.push(format!("With {}.", count(self.computers, "computer")));
        }
        conditions.join(" ")
    }

    fn form(&mut self, form: &mut Form, host_files: &HostFiles) {
        let ways = [RoomKind::Table, RoomKind::Race]
            .into_iter()
            .flat_map(|kind| GameId::ALL.map(|game| (game, kind)));
        let named = ways
            .filter(|&(game, kind)| !kind.modes(game).is_empty())
            .map(|(game, kind)| ((game, kind), kind.name(game)));
        let mut way = (self.game, self.kind);
        form.choice("Game", &mut way, named)
            .note("Take turns in one game, or choose a race and all play at once.");
        if way != (self.game, self.kind) {
            *self = Self::new(way.0, way.1, host_files);
            self.people = if self.kind == RoomKind::Race {
                MOST_RACERS
            } else {
                2
            };
        }
        let modes = self.kind.modes(self.game);
        if modes.len() > 1 {
            form.choice("Mode", &mut self.mode, modes);
        }
        let most = self.most_seats();
        form.number("people", "People", &mut self.people, 1..=most)
            .note("It starts when the seats are full, or when you say so.");
        if self.kind == RoomKind::Table {
            self.table_form(form, most - self.people);
        }
        form.choice(
            "You",
            &mut self.opener_plays,
            [(true, "Play"), (false, "Only watch")],
        );
        form.choice(
            "Hints",
            &mut self.hints,
            [(false, "Off"), (true, "Allowed")],
        )
        .note("A game with a hint is not ranked.");
    }

    fn table_form(&mut self, form: &mut Form, spare_seats: usize) {
        self.computers = self.computers.min(spare_seats);
        if spare_seats > 0 {
            form.number(
                "computers",
                "Computers",
                &mut self.computers,
                0..=spare_seats,
            );
        }
        if self.computers > 0 {
            form.choice(
                "Rival",
                &mut self.skill,
                Rival::VARIANTS
                    .iter()
                    .map(|&rival| (Level::Rival(rival), rival.name())),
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
    pub(crate) fn rows(&self, host_files: &HostFiles) -> Vec<Row> {
        let mut rows = Form::rows(|form| self.clone().form(form, host_files));
        rows.extend(self.game_options(host_files).iter().flat_map(Options::rows));
        rows
    }

    pub(crate) fn change(&mut self, row: usize, change: Change, host_files: &HostFiles) {
        let own = Form::rows(|form| self.clone().form(form, host_files)).len();
        if row < own {
            Form::change(row, change, |form| self.form(form, host_files));
        } else if let Ok(mut options) = self.game_options(host_files) {
            options.change(row - own, change);
            let rows = options.rows();
            self.chosen = rows
                .iter()
                .filter_map(Row::chosen_id)
                .map(|(row, choice)| (row.into(), choice.into()))
                .collect();
        }
    }
}
