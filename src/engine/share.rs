//! Makes a summary of a game to send to a friend, without spoiling the game for them.

use super::{Coach, JobControl, Level, Playthrough, Seat, Stopped, Wording, played_by};

/// One coloured square in the grid of a [`ShareCard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Square {
    Green,
    Yellow,
    Red,
    Blank,
}

impl Square {
    pub(crate) fn emoji(self) -> char {
        ['🟩', '🟨', '🟥', '⬜'][self as usize]
    }

    pub(crate) fn ascii(self) -> char {
        ['#', 'o', 'x', '.'][self as usize]
    }
}

/// The first seat's game as rows of coloured squares, with a legend.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShareGrid {
    pub rows: Vec<Vec<Square>>,
    pub legend: &'static [(Square, &'static str)],
    /// The result in a few words, such as "5 guesses".
    pub result: String,
}

/// A spoiler-free summary of a finished game, to send to a friend.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShareCard {
    pub heading: String,
    pub grid: ShareGrid,
    /// The player's result beside the coach's with the same luck.
    pub results: String,
}

impl ShareCard {
    /// Whether a game can be shared: it is over, it belongs to a contest, and its only person is in
    /// the first seat.
    pub(crate) fn suits<G: Wording>(game: &Playthrough<G>) -> bool {
        let state = game.state();
        let people = state
            .players()
            .iter()
            .filter(|player| player.is_person())
            .count();
        game.is_over() && people == 1 && state.is_person(Seat(0)) && state.contest().is_some()
    }

    pub(crate) fn new<G: Coach + Wording>(
        game: &Playthrough<G>,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let header = &game.header;
        let mut heading = match header.daily {
            Some(date) => format!("Recess daily {} {date}", G::ID),
            // Nobody would type it in.
            None if header.seed.is_unguessable() => format!("Recess: {}", game.state().title()),
            None => format!("Recess: {}, seed {}", game.state().title(), header.seed),
        };
        if let Some(reason) = header.unranked() {
            heading.push_str(&format!(" ({reason})"));
        }
        let coached = played_by(Level::Expert, game, control)?;
        let grid = game.state().share();
        let results = format!(
            "Me: {}. The coach: {}.",
            grid.result,
            coached.state().share().result
        );
        Ok(Self {
            heading,
            grid,
            results,
        })
    }

    pub(crate) fn lines(&self, symbol: fn(Square) -> char) -> Vec<String> {
        let rows = self
            .grid
            .rows
            .iter()
            .map(|row| row.iter().copied().map(symbol).collect());
        let legend: Vec<String> = self
            .grid
            .legend
            .iter()
            .map(|&(square, meaning)| format!("{} {meaning}", symbol(square)))
            .collect();
        [self.heading.clone()]
            .into_iter()
            .chain(rows)
            .chain([legend.join("  "), self.results.clone()])
            .collect()
    }
}
