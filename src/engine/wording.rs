//! Puts a game into words, for the log, the review and plain-text play.

use serde::{Deserialize, Serialize};

use super::{Game, IllegalMove, JobControl, Seat, ShareGrid, Square, Stopped};

/// A game that can describe itself in words and understand typed answers.
pub(crate) trait Wording: Game {
    /// Achievements that the game awards.
    const ACHIEVEMENTS: &'static [Achievement<Self>];
    /// The game's own commands in plain text, for what the full screen shows at a glance.
    const READOUTS: &'static [Readout<Self>] = &[];

    /// The game and its mode, such as "Gen-Z Life · Finals Week".
    fn title(&self) -> String;
    /// The leaderboard that the game belongs on. `None` where people have no score to rank.
    fn contest(&self) -> Option<Contest>;
    /// An event as a line of the log. `self` is the state after the move that caused it.
    fn narrate(&self, event: &Self::Event) -> Option<Remark>;
    /// Where the game stands in a word or two, such as "Row 3". It may be empty.
    fn situation(&self) -> String;
    /// Where the game stands, to open a sentence, such as "In row 3".
    fn moment(&self) -> String;
    /// The same for a listener, with no run of blanks.
    fn spoken_moment(&self) -> String {
        self.moment()
    }

    /// What a sign in the rules stands for, for those who have no board to see it on.
    fn name_of_sign(&self, _: char) -> Option<&str> {
        None
    }

    /// How far the game has come, in words that tell a rival nothing about the luck.
    fn progress(&self) -> String {
        self.situation()
    }

    /// A move in a few words. `self` is the state before it.
    fn describe(&self, mv: &Self::Move) -> String;
    /// How things stand and what the seat to act may do.
    fn prompt(&self) -> Prompt;
    /// What a typed answer to [`Wording::prompt`] means.
    fn interpret(&self, entry: &str) -> Result<Reply<Self::Move>, IllegalMove>;
    /// The outcome in one line.
    fn headline(&self) -> String;
    /// The final report, below the headline.
    fn report(&self) -> Vec<String>;
    /// How the game went, without giving away anything that a friend has yet to find out.
    fn share(&self) -> ShareGrid;

    /// The same in one row, for the card of a day's round.
    fn story(&self) -> Vec<Square> {
        self.share().rows.concat()
    }

    /// A move's name, fit to stand in a sentence.
    fn quoted(&self, mv: &Self::Move) -> String {
        match self.describe(mv) {
            name if name.contains(' ') => format!("\"{name}\""),
            name => name,
        }
    }

    /// The prompt without what a listener has just heard, or can do without.
    fn short_prompt(&self) -> Prompt {
        self.prompt()
    }

    /// How the board stands, for a listener whose turn it is not.
    fn for_onlookers(&self) -> Vec<String> {
        Vec::new()
    }

    /// What the drawing of an event shows, for those who have no drawings.
    fn caption(&self, _: &Self::Event) -> Option<String> {
        None
    }

    /// One seat's event, for a listener who did not hear what that seat was asked. `None` if the
    /// log's own line is enough.
    fn narrate_to_others(&self, _: &Self::Event) -> Option<(Seat, String)> {
        None
    }

    /// The mode to suggest once the game is over.
    fn next_step(&self) -> Option<NextStep> {
        None
    }

    /// Does in advance any slow work that the log needs, so that narrating is quick.
    fn prepare_words(&self) {}

    /// Whether the final report is also written to a text file.
    fn writes_results_file(&self) -> bool {
        false
    }
}

/// A command that tells something of a game, and makes no move.
pub(crate) struct Readout<G> {
    /// With its slash.
    pub command: &'static str,
    /// It is given whatever was typed after the command.
    pub read: fn(&G, &str, &JobControl) -> Result<Vec<String>, Stopped>,
}

/// A mode to suggest after a game, with the words that recommend it.
pub(crate) struct NextStep {
    pub mode: &'static str,
    pub pitch: String,
}

/// The names of all who won.
pub(crate) fn winners<G: Game>(game: &G) -> Vec<&str> {
    let seats = game.players().iter().zip(game.standings());
    seats
        .filter(|(_, standing)| standing.won)
        .map(|(player, _)| player.name.as_str())
        .collect()
}

/// `Ann wins` or `Ann and Bo tie`, once the game is over.
pub(crate) fn result<G: Game>(game: &G) -> Option<String> {
    match &winners(game)[..] {
        [] => None,
        [one] => Some(format!("{one} wins")),
        many => Some(format!("{} tie", crate::text::list(many))),
    }
}

/// A category of games that are played on equal terms, and so share a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Contest {
    pub id: String,
    pub title: String,
}

impl Contest {
    /// The two-player version of this contest, with `turns_each` turns for each person.
    pub(crate) fn versus(self, turns_each: usize) -> Self {
        Self {
            id: format!("{}/{turns_each}-each", self.id),
            title: format!("{} · Versus, {turns_each} each", self.title),
        }
    }
}

/// A feat in one game, which earns a thing for the playground.
pub(crate) struct Achievement<G> {
    pub id: &'static str,
    pub goal: &'static str,
    /// Whether a seat has earned it in a finished game.
    pub earned: fn(&G, Seat) -> bool,
}

/// The kind of news that a line of the log gives, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Good,
    Bad,
    Heading,
}

/// One line of the log, with its tone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub tone: Tone,
    pub text: String,
}

impl Tone {
    pub(crate) fn of(good: bool) -> Self {
        if good { Self::Good } else { Self::Bad }
    }

    pub(crate) fn say(self, text: impl Into<String>) -> Remark {
        Remark {
            tone: self,
            text: text.into(),
        }
    }
}

/// What plain-text play shows when it asks for a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Prompt {
    pub status: Vec<String>,
    /// The choices are numbered from 1. An empty one is not shown, but still uses up its number.
    pub choices: Vec<String>,
    pub question: String,
    /// The answer must not be shown as it is typed.
    pub secret: bool,
}

impl Prompt {
    /// The index of the numbered choice that an entry names.
    pub(crate) fn choice(entry: &str, choices: usize) -> Result<usize, IllegalMove> {
        match entry.trim().parse::<usize>() {
            Ok(number) if (1..=choices).contains(&number) => Ok(number - 1),
            _ => Err(IllegalMove(format!("Type a number from 1 to {choices}."))),
        }
    }
}

/// What a typed answer to a [`Prompt`] means.
pub(crate) enum Reply<M> {
    Move(M),
    /// Lines to show the player, whose turn continues.
    Say(Vec<String>),
}
