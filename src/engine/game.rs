//! The [`Game`] trait that every game's rules implement, and the types that it uses.

use std::fmt::{self, Debug};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{ChanceKey, Rival, SeededRng, View, Viewer};

/// The rules of a game, as a state that only moves can change.
pub(crate) trait Game: Clone + PartialEq + Debug + Send + Sync + 'static {
    /// The name in records and on the command line.
    const ID: &'static str;
    /// The rules that new games follow. Raised when the same moves would lead elsewhere.
    const RULES: RulesVersion;
    const RANKING: Ranking = Ranking::HighestWins;

    /// Players, mode, tuning numbers and content: all that a record needs besides its moves.
    type Setup: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// A player's choice, or what chance decided.
    type Move: Clone + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync;
    /// What happened, for the log and the animation.
    type Event: Clone + Send + Sync;

    /// A game under [`Game::RULES`] or, for an old record, under earlier ones.
    fn start(setup: &Self::Setup, rules: RulesVersion) -> Result<Self, BadSetup>;
    fn players(&self) -> &[Player];
    /// The players of a setup, so that a latecomer to a race can be given the same one.
    fn setup_players(setup: &mut Self::Setup) -> &mut [Player];
    /// The mode's name in records and on the command line.
    fn mode(&self) -> &'static str;
    fn turn(&self) -> Turn;
    /// Chance's move. Called only when [`Game::turn`] is [`Turn::Chance`].
    fn draw(&self, rng: &mut SeededRng) -> Self::Move;
    /// Makes a move. A refused move changes nothing.
    fn apply(&mut self, mv: &Self::Move) -> Result<Vec<Self::Event>, IllegalMove>;
    /// Removes all that a seat may not know. With `None`, only public information is left.
    fn conceal(&mut self, seat: Option<Seat>);
    /// Each seat's score so far. Nobody has won until the game is over.
    fn standings(&self) -> Vec<Standing>;
    /// Facts about a seat's game that statistics count, such as the ending reached.
    fn tags(&self, seat: Seat) -> Vec<Tag>;

    /// The words that a seat has finished guessing, in a word game.
    fn attempts(&self, _: Seat) -> Vec<WordAttempt> {
        Vec::new()
    }

    /// Takes out the answers that a finished round would show, while a rival could still use them.
    fn conceal_answers(&mut self) {}

    /// Whether a seat that played alone has nothing to show for it, and so has no place in a race.
    fn has_failed(&self, seat: Seat) -> bool {
        !self.standings()[seat.0].won
    }

    /// Whether all the seats win or lose as one.
    fn is_cooperative(&self) -> bool {
        false
    }

    /// Each letter that a seat tried wrongly in its first go at a word, with the word.
    fn wrong_letters(&self, _: Seat) -> Vec<(String, char)> {
        Vec::new()
    }

    /// Whether the game is a test on a list of words, so that each word's result is worth showing.
    fn is_word_test(&self) -> bool {
        false
    }

    /// Whether making this move marks the game as assisted.
    fn counts_as_assistance(&self, _: &Self::Move) -> bool {
        false
    }

    /// Whether the other people in the game have to agree to this move.
    fn needs_consent(_: &Self::Move) -> bool {
        false
    }

    /// Whether the score is final although play may go on, as it may for practice.
    fn is_scored(&self) -> bool {
        false
    }

    /// The setup for the next person to play the same game, in a mode that people play in turn.
    fn hand_on(_: &Self::Setup, _name: &str) -> Option<Self::Setup> {
        None
    }

    fn view(&self, seat: Seat) -> View<Self> {
        View::of(self, Viewer::Seat(seat))
    }

    fn is_person(&self, seat: Seat) -> bool {
        self.players().get(seat.0).is_some_and(Player::is_person)
    }

    fn name(&self, seat: Seat) -> &str {
        self.players().get(seat.0).map_or("", |player| &player.name)
    }
}

/// A version of one game's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct RulesVersion(pub u32);

/// A player's position in a game, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seat(pub usize);

/// Who moves next: a seat, chance, or nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Seat(Seat),
    Chance(ChanceKey),
    Over,
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Level {
    /// Any legal move.
    Random,
    /// The best immediate gain.
    Casual,
    /// The coach's move.
    Expert,
    /// A rival's own way of playing, with its mistakes.
    Rival(Rival),
}

impl Level {
    pub(crate) fn is_expert(self) -> bool {
        matches!(self, Self::Expert | Self::Rival(Rival::Hoot))
    }
}

/// A person or a computer that takes part in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub name: String,
    /// `None` for a person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computer: Option<Level>,
}

impl Player {
    pub(crate) fn is_person(&self) -> bool {
        self.computer.is_none()
    }
}

/// Whether the highest score wins or the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    HighestWins,
    LowestWins,
}

impl Ranking {
    /// The score, negated where the lowest wins, so that more is always better.
    pub(crate) fn merit(self, score: f64) -> f64 {
        match self {
            Self::HighestWins => score,
            Self::LowestWins => -score,
        }
    }

    /// Standings in which, once the game is over, all who share the best score have won.
    pub(crate) fn rank(
        self,
        scores: impl Iterator<Item = f64> + Clone,
        over: bool,
    ) -> Vec<Standing> {
        let best = scores
            .clone()
            .map(|score| self.merit(score))
            .fold(f64::MIN, f64::max);
        scores
            .map(|score| Standing {
                score,
                won: over && self.merit(score) == best,
            })
            .collect()
    }
}

/// One seat's score, and whether that seat has won.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing {
    pub score: f64,
    pub won: bool,
}

/// The outcome of one player's attempt to guess one word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WordAttempt {
    pub word: String,
    pub found: bool,
    pub misses: usize,
    /// The pass through the word list, from 1. A later pass repeats the words that were missed.
    pub pass: usize,
}

/// A countable fact about one seat's game. Each game names its own kinds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Tag {
    pub kind: std::borrow::Cow<'static, str>,
    pub name: String,
}

impl Tag {
    pub(crate) fn new(kind: &'static str, name: impl fmt::Display) -> Self {
        Self {
            kind: kind.into(),
            name: name.to_string(),
        }
    }
}

/// Why a game cannot start, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadSetup(pub String);

impl BadSetup {
    pub(crate) fn unless(holds: bool, reason: &str) -> Result<(), Self> {
        if holds {
            Ok(())
        } else {
            Err(Self(reason.into()))
        }
    }
}

/// Why a move was refused, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct IllegalMove(pub String);

impl IllegalMove {
    pub(crate) fn unless(holds: bool, reason: &str) -> Result<(), Self> {
        if holds {
            Ok(())
        } else {
            Err(Self(reason.into()))
        }
    }

    pub(crate) fn out_of_turn() -> Self {
        Self("That cannot be done at this point in the game.".into())
    }
}
