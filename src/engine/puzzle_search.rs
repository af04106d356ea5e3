//! Makes puzzles and rates them. Bots play a seeded game until one move is clearly the best.

use strum::VariantArray;

use super::puzzle::{AnswerKey, TOLERANCE};
use super::{
    BadSetup, ChanceKey, Header, JobControl, Level, MoveValues, Playthrough, Puzzle, PuzzleSource,
    Rival, Seed, Stopped, Theme, View,
};

const LOWEST_RATING: f64 = 550.0;
/// What each rival who fails, each step of the working, and all that can be kept in mind add.
const RIVAL_POINTS: f64 = 130.0;
const STEP_POINTS: f64 = 45.0;
const INTRICACY_POINTS: f64 = 450.0;
/// The percent of a hard theme's puzzles in which the tempting move may be right.
const TEMPTING_PERCENT: u8 = 25;
/// The most games tried in making one puzzle. Every theme needs far fewer.
const MOST_GAMES: usize = 20_000;

/// What the seed asks of a puzzle's answer, so that no answer can be guessed from the theme.
#[derive(Clone, Copy)]
struct Wanted {
    is_usual: bool,
    may_be_tempting: bool,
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
        let mut rng = seed.rng(ChanceKey::new("answer", &[]));
        let first = theme.line.as_ref().map_or(theme, |line| line.first);
        let wanted = Wanted {
            is_usual: rng.chance(G::usual_percent(first)),
            may_be_tempting: rng.chance(TEMPTING_PERCENT),
        };
        for number in 0..MOST_GAMES {
            control.check()?;
            let (header, setup) = begin(seed.nth(number)).map_err(|_| Stopped)?;
            let mut game = Playthrough::<G>::begin(header, setup).map_err(|_| Stopped)?;
            while let Some((seat, computer)) = game.to_act() {
                let view = game.state().view(seat);
                if computer.is_none()
                    && let Some(mut puzzle) =
                        Self::at(theme, first, &game, &view, Some(wanted), control)?
                    && puzzle.follow_up(
                        theme.line.as_ref().map_or(0, |line| line.most_moves - 1),
                        control,
                    )?
                {
                    return Ok(puzzle);
                }
                let Some(mv) = G::search_move(first, &view, &mut game.bot_rng()) else {
                    break;
                };
                game.play(mv).map_err(|_| Stopped)?;
            }
        }
        Err(Stopped)
    }

    /// Adds up to `moves` positions that follow the answer. False if some were wanted and there is none.
    fn follow_up(&mut self, moves: usize, control: &JobControl) -> Result<bool, Stopped> {
        let Some((theme, line)) = self
            .theme()
            .and_then(|theme| Some((theme, theme.line.as_ref()?)))
            .filter(|_| moves > 0)
        else {
            return Ok(true);
        };
        let mut game = self.game.clone();
        game.play(self.answer.clone()).map_err(|_| Stopped)?;
        let Some((seat, None)) = game.to_act() else {
            return Ok(false);
        };
        let Some(mut next) = Self::at(
            theme,
            line.then,
            &game,
            &game.state().view(seat),
            None,
            control,
        )?
        else {
            return Ok(false);
        };
        next.follow_up(moves - 1, control)?;
        // A line is as hard as its hardest part, and a little more for its length.
        self.rating = self
            .rating
            .zip(next.rating)
            .map(|(own, later)| own.max(later) + 2 * STEP_POINTS as u32);
        self.next = Some(Box::new(next));
        Ok(true)
    }

    /// The puzzle in a position, if it is one. A later move of a line wants nothing, and may have equals.
    fn at(
        theme: &'static Theme,
        stage: &'static Theme,
        game: &Playthrough<G>,
        view: &View<G>,
        wanted: Option<Wanted>,
        control: &JobControl,
    ) -> Result<Option<Self>, Stopped> {
        let Some(MoveValues {
            mut figures,
            intricacy,
        }) = G::value_moves(stage, view, control)?
        else {
            return Ok(None);
        };
        figures.sort_by(|a, b| stage.unit.merit(b.1).total_cmp(&stage.unit.merit(a.1)));
        let (Some((answer, best)), Some((_, next))) =
            (figures.first().cloned(), next_answer(view, &figures))
        else {
            return Ok(None);
        };
        if let Some(wanted) = wanted {
            if stage.unit.merit(best - next) < stage.margin - TOLERANCE
                || !view.suits(stage, &answer)
                || view.is_usual(stage, &answer) != wanted.is_usual
            {
                return Ok(None);
            }
            let tempting = G::choose(Level::Casual, view, &mut game.bot_rng(), control)?;
            if view.answer_json(&tempting) == view.answer_json(&answer)
                && !stage.is_easy
                && !wanted.may_be_tempting
            {
                return Ok(None);
            }
        }
        let mut puzzle = Self {
            game: game.clone(),
            view: view.clone(),
            answer,
            rating: None,
            next: None,
            key: AnswerKey::Figures {
                theme,
                stage,
                figures,
            },
        };
        puzzle.rating = Some(puzzle.estimate_rating(intricacy, control)?);
        Ok(Some(puzzle))
    }

    /// An estimate, since no people have been measured. It rises with the rivals who fail the puzzle,
    /// the length of its working, and how much has to be kept in mind. On a server, guests' first tries
    /// then correct it, theme by theme.
    fn estimate_rating(&self, intricacy: f64, control: &JobControl) -> Result<u32, Stopped> {
        let mut rng = self.game.bot_rng();
        let mut rating = LOWEST_RATING
            + INTRICACY_POINTS * intricacy.clamp(0.0, 1.0)
            + STEP_POINTS * self.steps(control)?.len().min(10) as f64;
        // The last rival always knows the best move.
        for &rival in Rival::VARIANTS
            .iter()
            .filter(|rival| rival.next().is_some())
        {
            let mv = G::choose(Level::Rival(rival), &self.view, &mut rng, control)?;
            rating += RIVAL_POINTS * f64::from(!self.is_right(&mv, control)?);
        }
        Ok(rating as u32)
    }
}

/// The best move that is a different answer from the first in `figures`.
fn next_answer<'a, G: PuzzleSource>(
    view: &View<G>,
    figures: &'a [(G::Move, f64)],
) -> Option<&'a (G::Move, f64)> {
    let answer = view.answer_json(&figures.first()?.0);
    figures
        .iter()
        .find(|(mv, _)| view.answer_json(mv) != answer)
}
