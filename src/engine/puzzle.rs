//! Makes and marks puzzles. Bots play a seeded game until one move is clearly the best.

use super::{
    BadSetup, Explainer, Grade, Header, JobControl, Level, Playthrough, Seat, Seed, SeededRng,
    Stopped, Unit, View,
};

/// Puzzles that the `casual` bot solves are rated below this, and all others from here up.
pub(crate) const EASIEST_LEVEL_ENDS: u32 = 1200;
const LOWEST_RATING: u32 = 600;
const HIGHEST_RATING: u32 = 2200;
/// The most games tried in making one puzzle. Every theme needs far fewer.
const MOST_GAMES: usize = 20_000;
/// Figures closer than this are equal.
const TOLERANCE: f64 = 1e-9;

/// A kind of puzzle.
#[derive(Debug, PartialEq)]
pub(crate) struct Theme {
    pub id: &'static str,
    pub name: &'static str,
    /// What the theme teaches, in a sentence or two.
    pub idea: &'static str,
    /// The unit of the figures by which moves are compared.
    pub unit: Unit,
    /// The least by which the answer beats every other move.
    pub margin: f64,
    /// Whether the `casual` bot's move may be the answer.
    pub is_easy: bool,
}

/// Every legal move of a position, with its exact figure.
pub(crate) struct MoveValues<M> {
    pub figures: Vec<(M, f64)>,
    /// How much the player has to keep in mind, from 0 to 1.
    pub intricacy: f64,
}

/// A game that can supply puzzles.
pub(crate) trait PuzzleSource: Explainer {
    /// The game's kinds of puzzle, the easiest first.
    const THEMES: &'static [Theme];

    /// The next move of a game played in search of a puzzle. `None` abandons that game.
    fn search_move(theme: &Theme, view: &View<Self>, rng: &mut SeededRng) -> Option<Self::Move>;

    /// The figure of each legal move, or `None` if the position does not fit the theme.
    fn value_moves(
        theme: &Theme,
        view: &View<Self>,
        control: &JobControl,
    ) -> Result<Option<MoveValues<Self::Move>>, Stopped>;

    /// What the player is asked.
    fn task(&self, theme: &Theme) -> String;

    /// Whether the best move is of the kind that the theme teaches.
    fn suits(&self, _: &Theme, _answer: &Self::Move) -> bool {
        true
    }

    /// What to look at first, where the position itself holds the clues.
    fn pointers(_: &View<Self>, _: &JobControl) -> Result<Vec<Self::Reason>, Stopped> {
        Ok(Vec::new())
    }

    /// Explains what a move does, in the terms of the theme.
    fn explain_in_theme(
        _: &Theme,
        view: &View<Self>,
        mv: &Self::Move,
        control: &JobControl,
    ) -> Result<Vec<Self::Reason>, Stopped> {
        Self::explain(view, mv, control)
    }

    /// The position as `recess puzzle --json` prints it.
    fn position_json(&self, theme: &Theme) -> serde_json::Value;
    /// A move as `recess puzzle --json` prints it. Moves that print alike are one answer.
    fn answer_json(&self, mv: &Self::Move) -> serde_json::Value;
}

/// What the answers to a puzzle are marked against.
#[derive(Clone)]
enum AnswerKey<M> {
    /// Every legal move with its figure, the best first.
    Figures {
        theme: &'static Theme,
        figures: Vec<(M, f64)>,
    },
    /// The coach's judgement, for a position from a player's own game. Any sound move is right.
    Coach,
}

/// A position in which the player has to find the best move.
#[derive(Clone)]
pub(crate) struct Puzzle<G: PuzzleSource> {
    /// The game, played up to the position.
    pub game: Playthrough<G>,
    view: View<G>,
    pub answer: G::Move,
    /// The difficulty, estimated from the position. A puzzle from a player's game has none.
    pub rating: Option<u32>,
    key: AnswerKey<G::Move>,
}

/// Whether an answer to a puzzle is right, and the coach's explanation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AnswerVerdict {
    pub right: bool,
    pub text: String,
}

impl<G: PuzzleSource> Puzzle<G> {
    /// The same seed and theme always give the same puzzle. `begin` makes the header and the setup
    /// of each game tried.
    pub(crate) fn make(
        theme: &'static Theme,
        seed: &Seed,
        begin: impl Fn(Seed) -> Result<(Header, G::Setup), BadSetup>,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        for number in 0..MOST_GAMES {
            control.check()?;
            let (header, setup) = begin(seed.nth(number)).map_err(|_| Stopped)?;
            let mut game = Playthrough::<G>::begin(header, setup).map_err(|_| Stopped)?;
            while let Some((seat, computer)) = game.to_act() {
                let view = game.state().view(seat);
                if computer.is_none()
                    && let Some(puzzle) = Self::find(theme, &game, &view, control)?
                {
                    return Ok(puzzle);
                }
                let Some(mv) = G::search_move(theme, &view, &mut game.bot_rng()) else {
                    break;
                };
                game.play(mv).map_err(|_| Stopped)?;
            }
        }
        Err(Stopped)
    }

    fn find(
        theme: &'static Theme,
        game: &Playthrough<G>,
        view: &View<G>,
        control: &JobControl,
    ) -> Result<Option<Self>, Stopped> {
        let Some(MoveValues {
            mut figures,
            intricacy,
        }) = G::value_moves(theme, view, control)?
        else {
            return Ok(None);
        };
        figures.sort_by(|a, b| theme.unit.merit(b.1).total_cmp(&theme.unit.merit(a.1)));
        let Some((answer, best)) = figures.first().cloned() else {
            return Ok(None);
        };
        let Some((_, next)) = runner_up(view, &figures) else {
            return Ok(None);
        };
        let gap = theme.unit.merit(best - next);
        if gap < theme.margin - TOLERANCE || !view.suits(theme, &answer) {
            return Ok(None);
        }
        let casual = G::choose(Level::Casual, view, &mut game.bot_rng(), control)?;
        let is_casual = view.answer_json(&casual) == view.answer_json(&answer);
        if is_casual && !theme.is_easy {
            return Ok(None);
        }
        let difficulty = 0.6 * intricacy.clamp(0.0, 1.0) + 0.4 * (theme.margin / gap).min(1.0);
        let [least, most] = if is_casual {
            [LOWEST_RATING, EASIEST_LEVEL_ENDS - 1]
        } else {
            [EASIEST_LEVEL_ENDS, HIGHEST_RATING]
        };
        Ok(Some(Self {
            game: game.clone(),
            view: view.clone(),
            answer,
            rating: Some(least + (difficulty * f64::from(most - least)) as u32),
            key: AnswerKey::Figures { theme, figures },
        }))
    }

    /// A puzzle from the position after the first `moves` moves of a played game.
    pub(crate) fn from_game(
        game: &Playthrough<G>,
        moves: usize,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let seat: Seat = game
            .steps()
            .get(moves)
            .and_then(|step| step.by)
            .ok_or(Stopped)?;
        let view = game.state_after(moves).view(seat);
        let answer = G::advise(&view, control)?.best.ok_or(Stopped)?;
        let game = game.branch(moves, game.header.id.clone());
        Ok(Self {
            game,
            view,
            answer,
            rating: None,
            key: AnswerKey::Coach,
        })
    }

    pub(crate) fn view(&self) -> &View<G> {
        &self.view
    }

    pub(crate) fn theme(&self) -> Option<&'static Theme> {
        match self.key {
            AnswerKey::Figures { theme, .. } => Some(theme),
            AnswerKey::Coach => None,
        }
    }

    pub(crate) fn task(&self) -> String {
        let own = || "This is from a game of yours. Find a better move than you made.".into();
        self.theme().map_or_else(own, |theme| self.view.task(theme))
    }

    fn explain_move(
        &self,
        mv: &G::Move,
        subject: &str,
        control: &JobControl,
    ) -> Result<String, Stopped> {
        let reasons = match self.theme() {
            Some(theme) => G::explain_in_theme(theme, &self.view, mv, control)?,
            None => G::explain(&self.view, mv, control)?,
        };
        Ok(self.view.sentences(&reasons, subject))
    }

    /// A hint that gives the reasoning without naming the move.
    pub(crate) fn clue(&self, control: &JobControl) -> Result<String, Stopped> {
        let pointers = self.view.sentences(&G::pointers(&self.view, control)?, "");
        let why = self.explain_move(&self.answer, "The best move", control)?;
        Ok(format!("{pointers} {why}").trim().into())
    }

    /// Explains why the answer is the best move.
    pub(crate) fn reason(&self, control: &JobControl) -> Result<String, Stopped> {
        let why = self.explain_move(&self.answer, &self.view.quoted(&self.answer), control)?;
        let AnswerKey::Figures { theme, figures } = &self.key else {
            return Ok(why);
        };
        // The answer wins by a whole guess or a certainty, so figures would add nothing.
        if matches!(theme.unit, Unit::Guesses | Unit::Chance(_)) && theme.margin >= 1.0 {
            return Ok(why);
        }
        let best = theme.unit.amount(figures[0].1);
        let next = runner_up(&self.view, figures).map_or(0.0, |(_, figure)| *figure);
        Ok(format!(
            "{why} That makes {best}, and the next best {}.",
            theme.unit.number(next)
        ))
    }

    /// Marks a legal move. The text for a wrong move does not give the answer away.
    pub(crate) fn mark(
        &self,
        mv: &G::Move,
        control: &JobControl,
    ) -> Result<AnswerVerdict, Stopped> {
        let (right, cost) = match &self.key {
            AnswerKey::Figures { theme, figures } => {
                let json = self.view.answer_json(mv);
                let figure = figures
                    .iter()
                    .find(|(other, _)| self.view.answer_json(other) == json);
                let cost =
                    figure.map(|(_, figure)| theme.unit.amount((figures[0].1 - figure).abs()));
                (json == self.view.answer_json(&self.answer), cost)
            }
            AnswerKey::Coach => {
                let scale = self.view.scale();
                let expected = G::judge(&self.view, mv, control)?.map(|verdict| verdict.expected);
                let right = expected.is_none_or(|expected| scale.grade(expected) <= Grade::Sound);
                (
                    right,
                    expected.map(|expected| scale.unit.amount(scale.cost(expected))),
                )
            }
        };
        let mut text = if right && self.theme().is_some() {
            self.reason(control)?
        } else {
            self.explain_move(mv, &self.view.quoted(mv), control)?
        };
        if !right && let Some(cost) = cost {
            text.push_str(&format!(" It gives away {cost}."));
        }
        Ok(AnswerVerdict {
            right,
            text: text.trim().into(),
        })
    }
}

/// The best move that is a different answer from the first in `figures`.
fn runner_up<'a, G: PuzzleSource>(
    view: &View<G>,
    figures: &'a [(G::Move, f64)],
) -> Option<&'a (G::Move, f64)> {
    let answer = view.answer_json(&figures.first()?.0);
    figures
        .iter()
        .find(|(mv, _)| view.answer_json(mv) != answer)
}
