//! What can be chosen before a race.

use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::{Lion, MOST_PLAYERS, Pack, Path, Setup, Tuning};
use crate::engine::{self, BadSetup, ChanceKey, ChoiceId, Form, OwnFile, Seating, Seed, Theme};

/// The most of each kind of content that a record keeps. A race uses far less.
const MOST_CHARACTERS: usize = 50;
const MOST_CARDS: usize = 400;
/// The family game narrows the events or the riddles only if at least this many are left.
const FEWEST_CARDS: usize = 12;
/// The most words in an event that the family game prefers.
const SHORT_SENTENCE: usize = 9;
const ABOUT_PACKS: &str = "A pack is a folder of characters, events and riddles.";

/// Which variant of Lion King is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Classic,
    Legends,
    Family,
}

/// A pack that is part of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltInPack {
    Savannah,
    DeepSea,
}

/// A pack that setup offers by name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PackFolder {
    pub name: String,
    pub path: String,
    /// On a server, the pack itself, so that nothing is read from the host's disk again.
    pub copy: Option<Arc<Pack>>,
}

/// Which pack a race uses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PackChoice {
    BuiltIn(BuiltInPack),
    Offered(PackFolder),
    /// The folder that the player types in.
    Typed,
}

/// The choices that are made before a game.
#[derive(Clone, Debug)]
pub(crate) struct Params {
    mode: Mode,
    seating: Seating,
    pub choice: PackChoice,
    pub offered: Vec<PackFolder>,
    /// The typed folder, and the chosen pack once it has been read.
    pub pack: OwnFile<Pack>,
    /// The paths of the first seats, where they are not theirs to choose.
    pub paths: Vec<Path>,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            mode: Mode::Classic,
            seating: Seating::against_computer(),
            choice: PackChoice::BuiltIn(BuiltInPack::Savannah),
            offered: Vec::new(),
            pack: OwnFile::default(),
            paths: Vec::new(),
        }
    }
}

impl Pack {
    /// What to tell a player whose pack is larger than a record keeps.
    pub(crate) fn size_notice(&self) -> Option<String> {
        let cards = self.events.len().max(self.riddles.len());
        (self.characters.len() > MOST_CHARACTERS || cards > MOST_CARDS).then(|| {
            format!("Each game takes the pack's first {MOST_CHARACTERS} characters, and draws up to {MOST_CARDS} events and {MOST_CARDS} riddles.")
        })
    }

    /// Keeps the easy riddles and the short events, where there are enough of them.
    fn simplify(&mut self) {
        fn prefer<T>(cards: &mut Vec<T>, suits: impl Fn(&T) -> bool) {
            if cards.iter().filter(|card| suits(card)).count() >= FEWEST_CARDS {
                cards.retain(suits);
            }
        }
        prefer(&mut self.riddles, |riddle| riddle.easy);
        prefer(&mut self.events, |event| {
            event.text.split_whitespace().count() <= SHORT_SENTENCE
        });
    }

    fn trim(&mut self, seed: &Seed) {
        let mut rng = seed.rng(ChanceKey::new("pack", &[]));
        rng.shuffle(&mut self.events);
        rng.shuffle(&mut self.riddles);
        self.characters.truncate(MOST_CHARACTERS);
        self.events.truncate(MOST_CARDS);
        self.riddles.truncate(MOST_CARDS);
    }
}

impl Params {
    fn packs(&self) -> Vec<(PackChoice, String)> {
        let mut packs = vec![
            (
                PackChoice::BuiltIn(BuiltInPack::Savannah),
                "Savannah".into(),
            ),
            (
                PackChoice::BuiltIn(BuiltInPack::DeepSea),
                "Deep-Sea Voyage".into(),
            ),
        ];
        for folder in &self.offered {
            packs.push((PackChoice::Offered(folder.clone()), folder.name.clone()));
        }
        if !self.pack.forbids_paths {
            packs.push((PackChoice::Typed, "Another folder".into()));
        }
        packs
    }
}

impl ChoiceId for PackChoice {
    fn choice_id(&self) -> String {
        match self {
            Self::BuiltIn(BuiltInPack::Savannah) => "savannah".into(),
            Self::BuiltIn(BuiltInPack::DeepSea) => "deep-sea".into(),
            Self::Offered(folder) => format!("folder:{}", folder.name),
            Self::Typed => "typed".into(),
        }
    }
}

impl engine::Params for Params {
    type Game = Lion;
    type Mode = Mode;

    const MOST_PLAYERS: usize = MOST_PLAYERS;

    fn suits_table(_: Mode) -> bool {
        true
    }

    fn suits_race(_: Mode) -> bool {
        false
    }

    fn mode(&mut self) -> &mut Mode {
        &mut self.mode
    }

    fn seating(&mut self) -> &mut Seating {
        &mut self.seating
    }

    fn seats(&self) -> usize {
        self.seating.count
    }

    fn form(&mut self, form: &mut Form) {
        let before = self.choice.clone();
        let packs = self.packs();
        form.stored_choice("pack", "Pack", &mut self.choice, packs)
            .note(ABOUT_PACKS);
        if self.choice != before {
            self.pack.read = None;
        }
        if self.choice == PackChoice::Typed {
            self.pack.form(form, "Folder", "a pack's folder");
            form.note(ABOUT_PACKS);
        }
        let lions = self
            .pack
            .read
            .as_ref()
            .map_or(MOST_PLAYERS, |pack| pack.characters.len());
        let most = lions.clamp(self.seating.count, MOST_PLAYERS);
        self.seating.table_form(form, 2..=most);
    }

    fn setup(&self, seed: &Seed) -> Result<Setup, BadSetup> {
        let mut pack = self
            .pack
            .read
            .clone()
            .ok_or_else(|| BadSetup("No pack has been read.".into()))?;
        if self.mode == Mode::Family {
            Arc::make_mut(&mut pack).simplify();
        }
        if pack.size_notice().is_some() {
            Arc::make_mut(&mut pack).trim(seed);
        }
        let tuning = match self.mode {
            Mode::Classic => Tuning::classic(),
            Mode::Legends => Tuning::legends(),
            Mode::Family => Tuning::family(),
        };
        Ok(Setup {
            players: self.seating.table()?,
            dealt: self.seating.bots_only,
            paths: self.paths.clone(),
            tuning: Arc::new(tuning),
            pack,
        })
    }

    fn puzzle(_: &Theme) -> Self {
        Self {
            mode: Mode::Legends,
            ..Self::default()
        }
    }

    fn is_custom(&self) -> bool {
        !matches!(self.choice, PackChoice::BuiltIn(_))
    }
}
