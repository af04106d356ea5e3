//! The six rivals, who take the computer's seats and play a solo game beside its player.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Coach, JobControl, Level, Playthrough, Seat, Stopped};
use crate::assets;

/// A rival. They are listed from the weakest to the strongest.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Rival {
    #[default]
    Pip,
    Biscuit,
    Marmalade,
    Juniper,
    Sprocket,
    Hoot,
}

/// A rival's name and lines, from `assets/rivals.toml`.
#[derive(Deserialize)]
pub(crate) struct RivalWords {
    pub name: String,
    /// Their way of playing.
    pub about: String,
    pub hello: Vec<String>,
    pub own_good: Vec<String>,
    pub own_bad: Vec<String>,
    pub your_good: Vec<String>,
    pub your_bad: Vec<String>,
    pub won: Vec<String>,
    pub lost: Vec<String>,
    pub tied: Vec<String>,
    /// Said on being beaten for the first time.
    pub introduces: String,
}

impl Rival {
    /// Counted from 1.
    pub(crate) fn numbered(number: usize) -> Option<Self> {
        Self::VARIANTS.get(number.checked_sub(1)?).copied()
    }

    pub(crate) fn next(self) -> Option<Self> {
        Self::VARIANTS.get(self as usize + 1).copied()
    }

    pub(crate) fn words(self) -> &'static RivalWords {
        #[derive(Deserialize)]
        struct File {
            rival: Vec<RivalWords>,
        }
        static FILE: LazyLock<File> =
            LazyLock::new(|| toml::from_str(assets::RIVALS).expect("a test reads the rivals"));
        &FILE.rival[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        &self.words().name
    }
}

/// A game from its start and with the same luck, with the computer in every person's seat.
pub(crate) fn played_by<G: Coach>(
    level: Level,
    game: &Playthrough<G>,
    control: &JobControl,
) -> Result<Playthrough<G>, Stopped> {
    let mut copy = game.branch(0, game.header.id.clone());
    while !copy.is_over() {
        play_as(level, &mut copy, control)?;
    }
    Ok(copy)
}

/// Has the computer make the next move, at this level if the seat is a person's.
pub(crate) fn play_as<G: Coach>(
    level: Level,
    game: &mut Playthrough<G>,
    control: &JobControl,
) -> Result<(), Stopped> {
    let (seat, own_level) = game.to_act().ok_or(Stopped)?;
    let view = game.state().view(seat);
    let mv = G::choose(
        own_level.unwrap_or(level),
        &view,
        &mut game.bot_rng(),
        control,
    )?;
    game.play(mv).map_err(|_| Stopped)
}

/// The strongest rival in a game's seats, and their seat.
pub(crate) fn seated_rival(players: &[super::Player]) -> Option<(Rival, Seat)> {
    let rivals = players
        .iter()
        .zip(0..)
        .filter_map(|(player, seat)| match player.computer? {
            Level::Rival(rival) => Some((rival, Seat(seat))),
            _ => None,
        });
    rivals.max_by_key(|&(rival, _)| rival)
}
