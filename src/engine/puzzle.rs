//! A puzzle: its theme, its working, and how an answer to it is marked.

use super::{
    Explainer, Grade, JobControl, Level, Playthrough, Seat, SeededRng, Step, Stopped, Unit, View,
};
use crate::text::percent;

/// Below this rating, a player is given the themes in which the obvious move can be right.
pub(crate) const EASIEST_LEVEL_ENDS: u32 = 1200;
/// Figures closer than this are equal.
pub(super) const TOLERANCE: f64 = 1e-9;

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
    /// Whether the `casual` bot's move is often the answer.
    pub is_easy: bool,
    /// `None` for a puzzle of one move.
    pub line: Option<Line>,
}

impl Theme {
    /// Whether the answer is certain, so that every other move simply fails.
    fn is_certain(&self) -> bool {
        self.unit != Unit::Points && self.margin >= 1.0
    }
}

/// How a puzzle of several moves is played out.
#[derive(Debug, PartialEq)]
pub(crate) struct Line {
    pub first: &'static Theme,
    /// The theme of each later move.
    pub then: &'static Theme,
    pub most_moves: usize,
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

    /// Whether an answer is the one that the theme's positions most often have.
    fn is_usual(&self, _: &Theme, _answer: &Self::Move) -> bool {
        false
    }

    /// The percent of a theme's puzzles that are to have that answer.
    fn usual_percent(_: &Theme) -> u8 {
        0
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

    /// What is wrong with a move, in the terms of the theme.
    fn drawback_in_theme(
        _: &Theme,
        view: &View<Self>,
        worse: &Self::Move,
        better: &Self::Move,
        control: &JobControl,
    ) -> Result<Option<Self::Drawback>, Stopped> {
        Self::drawback(view, worse, better, control)
    }

    /// The sentence that says how far the named move's figure falls short of the best one.
    fn shortfall(theme: &Theme, name: &str, [best, figure]: [f64; 2]) -> Option<String> {
        let outcome = match theme.unit {
            Unit::Chance(aim) => format!("the chance to {aim} is {}", percent(figure)),
            Unit::Guesses => format!("it takes {figure:.1} guesses, on average"),
            _ if best - figure < 0.05 => return None,
            _ => format!(
                "the game ends {:.1} points lower, on average",
                best - figure
            ),
        };
        Some(format!("With {name}, {outcome}."))
    }

    /// The position as `recess puzzle --json` prints it.
    fn position_json(&self, theme: &Theme) -> serde_json::Value;
    /// A move as `recess puzzle --json` prints it. Moves that print alike are one answer.
    fn answer_json(&self, mv: &Self::Move) -> serde_json::Value;
}

/// What the answers to a puzzle are marked against.
#[derive(Clone)]
pub(super) enum AnswerKey<M> {
    /// Every legal move with its figure, the best first.
    Figures {
        theme: &'static Theme,
        /// The theme of this move, in a puzzle of several.
        stage: &'static Theme,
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
    pub(super) view: View<G>,
    pub answer: G::Move,
    /// The difficulty, estimated from the position. A puzzle from a player's game has none.
    pub rating: Option<u32>,
    /// The position after the answer, in a puzzle of several moves.
    pub next: Option<Box<Self>>,
    pub(super) key: AnswerKey<G::Move>,
}

/// A wrong answer and the right one, each played out under its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comparison {
    pub sides: [(String, Vec<String>); 2],
    /// Why the wrong one loses, unless its own side has said so.
    pub verdict: Option<String>,
}

impl<G: PuzzleSource> Puzzle<G> {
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
            next: None,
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

    fn stage(&self) -> Option<&'static Theme> {
        match self.key {
            AnswerKey::Figures { stage, .. } => Some(stage),
            AnswerKey::Coach => None,
        }
    }

    pub(crate) fn task(&self) -> String {
        let own = || "This is from a game of yours. Find a better move than you made.".into();
        self.stage().map_or_else(own, |stage| self.view.task(stage))
    }

    /// What a move does, and last its figure, if that adds anything.
    fn play_out(
        &self,
        mv: &G::Move,
        subject: &str,
        control: &JobControl,
    ) -> Result<Vec<Step>, Stopped> {
        let reasons = match self.stage() {
            Some(stage) => G::explain_in_theme(stage, &self.view, mv, control)?,
            None => G::explain(&self.view, mv, control)?,
        };
        let mut steps = self.view.steps(&reasons, subject);
        let outlook = self
            .stage()
            .filter(|stage| !stage.is_certain())
            .and_then(|stage| stage.unit.outlook(self.figure(mv)?));
        steps.extend(outlook.map(Step::of_text));
        Ok(steps)
    }

    /// Why a move is worse than the answer.
    fn why_not(&self, mv: &G::Move, control: &JobControl) -> Result<String, Stopped> {
        let (view, answer) = (&self.view, &self.answer);
        let drawback = match self.stage() {
            Some(stage) => G::drawback_in_theme(stage, view, mv, answer, control)?,
            None => G::drawback(view, mv, answer, control)?,
        };
        Ok(view.why_worse(drawback.as_ref(), mv, answer))
    }

    fn shortfall(&self, mv: &G::Move) -> Option<String> {
        let stage = self.stage().filter(|stage| !stage.is_certain())?;
        let figures = [self.figure(&self.answer)?, self.figure(mv)?];
        G::shortfall(stage, &self.view.quoted(mv), figures)
    }

    /// The best move that is worse than the answer. `None` where every other move simply fails.
    pub(crate) fn runner_up(&self) -> Option<&G::Move> {
        let AnswerKey::Figures { stage, figures, .. } = &self.key else {
            return None;
        };
        let is_worse = |figure: f64| (figure - figures[0].1).abs() >= TOLERANCE;
        let (mv, _) = figures.iter().find(|&&(_, figure)| is_worse(figure))?;
        (!stage.is_certain()).then_some(mv)
    }

    /// The wrong answers that are worth a word: the runner-up, and the one that tempts a beginner.
    fn alternatives(&self, control: &JobControl) -> Result<Vec<G::Move>, Stopped> {
        let Some(runner_up) = self.runner_up() else {
            return Ok(Vec::new());
        };
        let tempting = G::choose(Level::Casual, &self.view, &mut self.game.bot_rng(), control)?;
        let is_third = !self.is_right(&tempting, control)?
            && self.view.answer_json(&tempting) != self.view.answer_json(runner_up);
        let mut moves = vec![runner_up.clone()];
        moves.extend(is_third.then_some(tempting));
        Ok(moves)
    }

    fn figure(&self, mv: &G::Move) -> Option<f64> {
        let AnswerKey::Figures { figures, .. } = &self.key else {
            return None;
        };
        let json = self.view.answer_json(mv);
        figures
            .iter()
            .find(|(other, _)| self.view.answer_json(other) == json)
            .map(|&(_, figure)| figure)
    }

    fn working(&self, subject: &str, control: &JobControl) -> Result<Vec<Step>, Stopped> {
        let pointers = self.view.steps(&G::pointers(&self.view, control)?, "");
        Ok([pointers, self.play_out(&self.answer, subject, control)?].concat())
    }

    /// The working, without the name of the move that it leads to.
    pub(crate) fn clues(&self, control: &JobControl) -> Result<Vec<Step>, Stopped> {
        self.working("The best move", control)
    }

    /// The working, from the position to the answer, and then why other moves lose.
    pub(crate) fn steps(&self, control: &JobControl) -> Result<Vec<Step>, Stopped> {
        let mut steps = self.working(&self.view.quoted(&self.answer), control)?;
        for mv in self.alternatives(control)? {
            let mut sentences = vec![self.why_not(&mv, control)?];
            sentences.extend(self.shortfall(&mv));
            steps.push(Step::of_text(sentences.join(" ")));
        }
        Ok(steps)
    }

    /// Whether a legal move is as good as the answer.
    pub(crate) fn is_right(&self, mv: &G::Move, control: &JobControl) -> Result<bool, Stopped> {
        Ok(match &self.key {
            AnswerKey::Figures { figures, .. } => self
                .figure(mv)
                .is_some_and(|figure| (figure - figures[0].1).abs() < TOLERANCE),
            AnswerKey::Coach => G::judge(&self.view, mv, control)?
                .is_none_or(|verdict| self.view.scale().grade(verdict.expected) <= Grade::Sound),
        })
    }

    pub(crate) fn compare(
        &self,
        mv: &G::Move,
        control: &JobControl,
    ) -> Result<Comparison, Stopped> {
        let side = |mv: &G::Move| -> Result<(String, Vec<String>), Stopped> {
            Ok((
                self.view.describe(mv),
                self.play_out(mv, "It", control)?
                    .into_iter()
                    .map(|step| step.text)
                    .collect(),
            ))
        };
        let sides = [side(mv)?, side(&self.answer)?];
        let verdict = self.why_not(mv, control)?;
        let is_repeated = |step: &String| verdict.contains(step.trim_start_matches("It"));
        Ok(Comparison {
            verdict: (!sides[0].1.iter().any(is_repeated)).then_some(verdict),
            sides,
        })
    }
}
