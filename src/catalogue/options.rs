//! What can be chosen before a game, with any pack or word list that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::GameId;
use crate::assets;
use crate::content::{self, FileError};
use crate::engine::{BadSetup, Level, Player};
use crate::games::hangman::{self, Difficulty, Word};
use crate::games::lion;
use crate::games::mastermind::Board;
use crate::text;

/// In columns on screen.
pub(crate) const LONGEST_NAME: usize = 16;
pub(super) const BUILT_IN_PACKS: [(&str, &assets::PackFiles); 2] =
    [("Savannah", &assets::SAVANNAH), ("Deep-Sea Voyage", &assets::DEEP_SEA)];

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub game: GameId,
    /// A place in the guide's list of modes.
    pub mode: usize,
    pub seed: String,
    pub players: usize,
    pub names: Vec<String>,
    pub controls: Vec<Option<Level>>,
    pub board: Board,
    /// In a simulation: chance deals the lions, these are the paths, and bots take every seat.
    pub simulated: Option<Vec<lion::Path>>,
    pub(super) skill: Level,
    pub(super) turns_each: u8,
    pub(super) length: Option<usize>,
    pub(super) difficulty: Difficulty,
    /// 0 for any, then each category, and last the player's own list.
    pub(super) words: usize,
    pub(super) word_file: String,
    /// The built-in packs, then `installed`, and last a folder typed in.
    pub(super) pack: usize,
    pub(super) installed: Vec<PathBuf>,
    pub(super) pack_folder: String,
    pub(super) own_words: Option<Arc<[Word]>>,
    pub(super) own_pack: Option<Arc<lion::Pack>>,
    /// What was last read, so that a pipe or a long list is read only once.
    pub(super) loaded: Option<PathBuf>,
    pub notices: Vec<String>,
}

impl Options {
    pub(crate) fn new(game: GameId, names: &[String], installed: Vec<PathBuf>) -> Self {
        let seats = 0..lion::MOST_PLAYERS;
        let rival = (game == GameId::Lion).then_some(Level::Casual);
        Self {
            game,
            mode: 0,
            seed: String::new(),
            players: if game == GameId::Lion { 2 } else { 1 },
            names: seats.clone().map(|seat| names.get(seat).cloned().unwrap_or_default()).collect(),
            controls: seats.map(|seat| rival.filter(|_| seat > 0)).collect(),
            board: Board::CLASSIC,
            simulated: None,
            skill: Level::Expert,
            turns_each: 1,
            length: None,
            difficulty: Difficulty::Any,
            words: 0,
            word_file: String::new(),
            pack: 0,
            installed,
            pack_folder: String::new(),
            own_words: None,
            own_pack: None,
            loaded: None,
            notices: Vec::new(),
        }
    }

    pub(crate) fn set_mode(&mut self, id: &str) -> Result<(), BadSetup> {
        let ids: Vec<&str> = self.game.guide().modes.iter().map(|mode| mode.id.as_str()).collect();
        let unknown = || {
            BadSetup(format!(
                "{} has no mode \"{id}\". Choose from: {}.",
                self.game.name(),
                ids.join(", ")
            ))
        };
        self.mode = ids.iter().position(|&known| known == id).ok_or_else(unknown)?;
        Ok(())
    }

    /// Chooses a pack by its folder, or a built-in one by the name `deep-sea`.
    pub(crate) fn set_pack(&mut self, folder: &Path) {
        self.pack = if folder == Path::new("deep-sea") && !folder.exists() {
            1
        } else {
            self.installed.insert(0, folder.to_owned());
            BUILT_IN_PACKS.len()
        };
    }

    pub(crate) fn set_words(&mut self, file: &Path) {
        self.words = hangman::categories().len() + 1;
        self.word_file = file.to_string_lossy().into_owned();
    }

    pub(super) fn types_pack(&self) -> bool {
        self.pack == BUILT_IN_PACKS.len() + self.installed.len()
    }

    pub(super) fn types_words(&self) -> bool {
        self.words > 0 && self.words > hangman::categories().len()
    }

    pub(super) fn category(&self) -> Option<usize> {
        self.words.checked_sub(1)
    }

    pub(super) fn pack(&self) -> Arc<lion::Pack> {
        let built_in = || Arc::new(content::built_in_pack(BUILT_IN_PACKS[self.pack.min(1)].1));
        self.own_pack.clone().unwrap_or_else(built_in)
    }

    /// Reads the pack or the word list that is chosen, if it is the player's own.
    pub(crate) fn load(&mut self) -> Result<(), FileError> {
        let wanted = match self.pack.checked_sub(BUILT_IN_PACKS.len()) {
            Some(own) => Some(
                self.installed
                    .get(own)
                    .cloned()
                    .unwrap_or_else(|| content::typed_path(&self.pack_folder)),
            ),
            None => self.types_words().then(|| content::typed_path(&self.word_file)),
        };
        if wanted == self.loaded {
            return Ok(());
        }
        self.own_pack = None;
        self.own_words = None;
        self.loaded = None;
        self.notices = Vec::new();
        match &wanted {
            Some(path) if path.as_os_str().is_empty() => {
                return Err(
                    content::Mistake::new("type where it is").in_file(Path::new("No path given"))
                );
            }
            Some(path) if self.game == GameId::Lion => {
                let mut pack = content::read_pack(path)?;
                pack.notices.extend(super::setups::overflow(&pack.value));
                self.own_pack = Some(Arc::new(pack.value));
                self.notices = pack.notices;
            }
            Some(path) => {
                let words = content::read_words(path)?;
                self.own_words = Some(words.value.into());
                self.notices = words.notices;
            }
            None => {}
        }
        self.loaded = wanted;
        Ok(())
    }

    /// Whether the game has content or a board that keeps it off the leaderboards.
    pub(crate) fn is_custom(&self) -> bool {
        self.loaded.is_some() || self.board.preset().is_none()
    }

    /// The players, where `control` says who sits in each seat.
    pub(super) fn seated(
        &self,
        seats: usize,
        control: impl Fn(usize) -> Option<Level>,
    ) -> Result<Vec<Player>, BadSetup> {
        let control = |seat: usize| {
            if self.simulated.is_some() { self.controls[seat] } else { control(seat) }
        };
        let computers = (0..seats).filter(|&seat| control(seat).is_some()).count();
        let player = |seat: usize| {
            let name = match (control(seat), text::clean(&self.names[seat])) {
                (Some(_), _) if computers == 1 => "Computer".into(),
                (Some(_), _) => format!("Bot {}", seat + 1),
                (None, name) if name.is_empty() => format!("Player {}", seat + 1),
                (None, name) => text::clip(&name, LONGEST_NAME),
            };
            Player { name, computer: control(seat) }
        };
        let players: Vec<Player> = (0..seats).map(player).collect();
        let twice = (1..seats)
            .find(|&seat| players[..seat].iter().any(|other| other.name == players[seat].name));
        twice.map_or(Ok(()), |seat| {
            Err(BadSetup(format!(
                "Two players are called {}. Records are kept by name.",
                players[seat].name
            )))
        })?;
        Ok(players)
    }
}
