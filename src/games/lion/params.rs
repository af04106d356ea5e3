//! What can be chosen before a race.

use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::stars::StarPrices;
use super::{Company, Lion, MOST_PLAYERS, PLAYED, Pack, Path, Setup, Tuning};
use crate::engine::{
    self, BadSetup, ChanceKey, ChoiceId, Form, Level, OwnFile, Seating, Seed, Theme,
};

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
    /// Whether to go together, where that is not the table's to choose.
    pub company: Option<Company>,
    /// The mode for which the second seat was last filled.
    seated_for: Mode,
    is_new_to_legends: bool,
    /// A puzzle is a plain race, whose end can be searched.
    is_puzzle: bool,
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
            company: None,
            seated_for: Mode::Classic,
            is_new_to_legends: false,
            is_puzzle: false,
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

    /// Prices everything in stars, and keeps the easy riddles and the short events, where there are
    /// enough of them.
    pub(super) fn simplify(&mut self) {
        fn prefer<T>(cards: &mut Vec<T>, suits: impl Fn(&T) -> bool) {
            if cards.iter().filter(|card| suits(card)).count() >= FEWEST_CARDS {
                cards.retain(suits);
            }
        }
        prefer(&mut self.riddles, |riddle| riddle.easy);
        prefer(&mut self.events, |event| {
            event.text.split_whitespace().count() <= SHORT_SENTENCE
        });
        StarPrices::built_in().apply(self);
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
    /// Family is for two people, and the other modes seat a rival, unless one has been chosen.
    fn follow_mode(&mut self) {
        let was_family = std::mem::replace(&mut self.seated_for, self.mode) == Mode::Family;
        let is_family = self.mode == Mode::Family;
        if was_family != is_family && !self.seating.has_chosen_rival && !self.seating.bots_only {
            self.seating.controls[1] = (!is_family).then_some(Level::Rival(self.seating.rival));
        }
    }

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
        self.follow_mode();
        &mut self.seating
    }

    fn seats(&self) -> usize {
        self.seating.count
    }

    fn form(&mut self, form: &mut Form) {
        self.follow_mode();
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
        let tuning = if self.is_puzzle {
            tuning
        } else {
            tuning.with_adventure()
        };
        if tuning.adventure.is_none() {
            let adventure = &mut Arc::make_mut(&mut pack).adventure;
            adventure.encounters.clear();
            adventure.knacks.clear();
        }
        Ok(Setup {
            company: self
                .company
                .or(self.seating.bots_only.then_some(Company::Race)),
            is_first_legends: self.is_new_to_legends && self.mode == Mode::Legends,
            players: self.clone().seating().table()?,
            dealt: self.seating.bots_only,
            paths: self.paths.clone(),
            tuning: Arc::new(tuning),
            pack,
        })
    }

    fn puzzle(_: &Theme) -> Self {
        Self {
            mode: Mode::Legends,
            is_puzzle: true,
            ..Self::default()
        }
    }

    fn unlock_from_history(&mut self, seen: &dyn Fn(&str) -> Vec<String>) {
        self.is_new_to_legends = !seen(PLAYED)
            .iter()
            .any(|mode| mode == <&str>::from(Mode::Legends));
    }

    fn is_custom(&self) -> bool {
        !matches!(self.choice, PackChoice::BuiltIn(_))
    }
}
