//! Puzzles. Bots play from a seed through the real rules, until one move is clearly the best.

use super::{
    BadSetup, Explainer, Grade, Header, JobControl, Level, Playthrough, Seat, Seed, SeededRng,
    Stopped, Unit, View,
};

/// Puzzles that the `casual` bot solves are rated below this, and all others from here up.
pub(crate) const EASIEST_LEVEL_ENDS: u32 = 1200;
const LOWEST_RATING: u32 = 600;
const HIGHEST_RATING: u32 = 2200;
/// Games tried for one puzzle. Every theme needs far fewer.
const MOST_GAMES: usize = 20_000;
/// Figures closer than this are equal.
const ROUNDING: f64 = 1e-9;

/// A kind of puzzle.
#[derive(Debug, PartialEq)]
pub(crate) struct Theme {
    pub id: &'static str,
    pub name: &'static str,
    /// The idea, in a sentence or two.
    pub idea: &'static str,
    /// Of the exact figure that settles it.
    pub unit: Unit,
    /// The least by which the answer beats every other move.
    pub margin: f64,
    /// Whether the `casual` bot's move may be the answer.
    pub is_easy: bool,
}

/// Every legal move of a position, with its exact figure.
pub(crate) struct MoveValues<M> {
    pub figures: Vec<(M, f64)>,
    /// How much there is to keep in mind, from 0 to 1.
    pub intricacy: f64,
}

pub(crate) trait PuzzleSource: Explainer {
    /// The easiest first.
    const THEMES: &'static [Theme];

    /// A move on the way to a position of the theme. `None` gives this game up.
    fn lead(theme: &Theme, view: &View<Self>, rng: &mut SeededRng) -> Option<Self::Move>;

    /// `None` unless the position is one of the theme's.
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

    /// What a move does, in a puzzle of the theme.
    fn prove(
        _: &Theme,
        view: &View<Self>,
        mv: &Self::Move,
        control: &JobControl,
    ) -> Result<Vec<Self::Reason>, Stopped> {
        Self::explain(view, mv, control)
    }

    /// The position and a move as `recess puzzle --json` prints them. Moves that print the same are
    /// one answer.
    fn position_json(&self, theme: &Theme) -> serde_json::Value;
    fn answer_json(&self, mv: &Self::Move) -> serde_json::Value;
}

/// What settles a puzzle.
#[derive(Clone)]
enum AnswerKey<M> {
    /// The best first.
    Figures { theme: &'static Theme, figures: Vec<(M, f64)> },
    /// A position from a player's own game, where any sound move will do.
    Coach,
}

#[derive(Clone)]
pub(crate) struct Puzzle<G: PuzzleSource> {
    /// Played up to the position.
    pub game: Playthrough<G>,
    view: View<G>,
    pub answer: G::Move,
    /// An estimate, from the position's features. A player's own mistake has none.
    pub rating: Option<u32>,
    key: AnswerKey<G::Move>,
}

/// What the coach says to an answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AnswerVerdict {
    pub right: bool,
    pub text: String,
}

impl<G: PuzzleSource> Puzzle<G> {
    /// One seed and theme give one puzzle. `begin` makes the header and the setup of each game tried.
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
                let Some(mv) = G::lead(theme, &view, &mut game.bot_rng()) else { break };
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
        let Some(MoveValues { mut figures, intricacy }) = G::value_moves(theme, view, control)?
        else {
            return Ok(None);
        };
        figures.sort_by(|a, b| theme.unit.merit(b.1).total_cmp(&theme.unit.merit(a.1)));
        let Some((answer, best)) = figures.first().cloned() else { return Ok(None) };
        let Some((_, next)) = runner_up(view, &figures) else { return Ok(None) };
        let gap = theme.unit.merit(best - next);
        if gap < theme.margin - ROUNDING || !view.suits(theme, &answer) {
            return Ok(None);
        }
        let casual = G::choose(Level::Casual, view, &mut game.bot_rng(), control)?;
        let is_casual = view.answer_json(&casual) == view.answer_json(&answer);
        if is_casual && !theme.is_easy {
            return Ok(None);
        }
        let difficulty = 0.6 * intricacy.clamp(0.0, 1.0) + 0.4 * (theme.margin / gap).min(1.0);
        let [least, most] = match is_casual {
            true => [LOWEST_RATING, EASIEST_LEVEL_ENDS - 1],
            false => [EASIEST_LEVEL_ENDS, HIGHEST_RATING],
        };
        Ok(Some(Self {
            game: game.clone(),
            view: view.clone(),
            answer,
            rating: Some(least + (difficulty * f64::from(most - least)) as u32),
            key: AnswerKey::Figures { theme, figures },
        }))
    }

    /// The position after so many moves of a game that was played.
    pub(crate) fn from_game(
        game: &Playthrough<G>,
        moves: usize,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let seat: Seat = game.steps().get(moves).and_then(|step| step.by).ok_or(Stopped)?;
        let view = game.state_after(moves).view(seat);
        let answer = G::advise(&view, control)?.best.ok_or(Stopped)?;
        let game = game.branch(moves, game.header.id.clone());
        Ok(Self { game, view, answer, rating: None, key: AnswerKey::Coach })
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

    fn about(&self, mv: &G::Move, subject: &str, control: &JobControl) -> Result<String, Stopped> {
        let reasons = match self.theme() {
            Some(theme) => G::prove(theme, &self.view, mv, control)?,
            None => G::explain(&self.view, mv, control)?,
        };
        Ok(self.view.sentences(&reasons, subject))
    }

    /// The reasoning, without the move.
    pub(crate) fn clue(&self, control: &JobControl) -> Result<String, Stopped> {
        let pointers = self.view.sentences(&G::pointers(&self.view, control)?, "");
        let why = self.about(&self.answer, "The best move", control)?;
        Ok(format!("{pointers} {why}").trim().into())
    }

    /// Why the answer is the answer.
    pub(crate) fn reason(&self, control: &JobControl) -> Result<String, Stopped> {
        let why = self.about(&self.answer, &self.view.quoted(&self.answer), control)?;
        let AnswerKey::Figures { theme, figures } = &self.key else { return Ok(why) };
        // A certainty needs no figures.
        if matches!(theme.unit, Unit::Guesses | Unit::Chance(_)) && theme.margin >= 1.0 {
            return Ok(why);
        }
        let best = theme.unit.amount(figures[0].1);
        let next = runner_up(&self.view, figures).map_or(0.0, |(_, figure)| *figure);
        Ok(format!("{why} That makes {best}, and the next best {}.", theme.unit.number(next)))
    }

    /// Marks a legal move. A wrong one does not give the answer away.
    pub(crate) fn mark(
        &self,
        mv: &G::Move,
        control: &JobControl,
    ) -> Result<AnswerVerdict, Stopped> {
        let (right, cost) = match &self.key {
            AnswerKey::Figures { theme, figures } => {
                let json = self.view.answer_json(mv);
                let figure = figures.iter().find(|(other, _)| self.view.answer_json(other) == json);
                let cost =
                    figure.map(|(_, figure)| theme.unit.amount((figures[0].1 - figure).abs()));
                (json == self.view.answer_json(&self.answer), cost)
            }
            AnswerKey::Coach => {
                let scale = self.view.scale();
                let expected = G::judge(&self.view, mv, control)?.map(|verdict| verdict.expected);
                let right = expected.is_none_or(|expected| scale.grade(expected) <= Grade::Sound);
                (right, expected.map(|expected| scale.unit.amount(scale.cost(expected))))
            }
        };
        let mut text = match right && self.theme().is_some() {
            true => self.reason(control)?,
            false => self.about(mv, &self.view.quoted(mv), control)?,
        };
        text.extend(cost.filter(|_| !right).map(|cost| format!(" It gives away {cost}.")));
        Ok(AnswerVerdict { right, text: text.trim().into() })
    }
}

/// The best move that is not another way to write the first.
fn runner_up<'a, G: PuzzleSource>(
    view: &View<G>,
    figures: &'a [(G::Move, f64)],
) -> Option<&'a (G::Move, f64)> {
    let answer = view.answer_json(&figures.first()?.0);
    figures.iter().find(|(mv, _)| view.answer_json(mv) != answer)
}
