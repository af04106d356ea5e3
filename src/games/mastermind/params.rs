//! What can be chosen before a game of Mastermind.

use strum::VariantArray;

use super::coach::CachedSolver;
use super::{BoardSpec, MOST_COLOURS, MOST_GUESSES, MOST_PEGS, Mastermind, Mode, Preset, Setup};
use crate::engine::{self, BadSetup, Duel, Form, Seating, Seed, SolverCache, Theme};

/// Games on one board share what the coach has worked out.
static NOTEBOOKS: SolverCache<BoardSpec, CachedSolver> = SolverCache::new();

#[derive(Clone, Debug)]
pub(crate) struct Params {
    mode: Mode,
    seating: Seating,
    turns_each: usize,
    board: BoardSpec,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            mode: Mode::Solo,
            seating: Seating::default(),
            turns_each: 1,
            board: BoardSpec::CLASSIC,
        }
    }
}

impl Params {
    fn duel(&self) -> Duel {
        match self.mode {
            Mode::Solo => Duel::Alone,
            Mode::Versus => Duel::TwoPeople,
            Mode::Computer => Duel::AgainstComputer,
        }
    }
}

impl engine::Params for Params {
    type Game = Mastermind;
    type Mode = Mode;

    fn mode(&mut self) -> &mut Mode {
        &mut self.mode
    }

    fn seating(&mut self) -> &mut Seating {
        &mut self.seating
    }

    fn seats(&self) -> usize {
        self.duel().seats()
    }

    fn form(&mut self, form: &mut Form) {
        self.seating.duel_form(form, self.duel());
        if self.mode == Mode::Versus {
            form.number("Turns each", &mut self.turns_each, 1..=5);
        }
        let board = &mut self.board;
        let presets = Preset::VARIANTS.iter().map(|preset| (preset.board(), preset.name()));
        let own = board.preset().is_none().then_some((*board, "Your own"));
        form.choice("Preset", board, presets.chain(own));
        form.number("Pegs", &mut board.pegs, 3..=MOST_PEGS);
        form.number("Colours", &mut board.colours, 2..=MOST_COLOURS);
        form.choice("Repeats", &mut board.repeats, [(true, "Allowed"), (false, "Not allowed")]);
        form.number("Guesses", &mut board.guesses, 1..=MOST_GUESSES);
    }

    fn setup(&self, _: &Seed) -> Result<Setup, BadSetup> {
        Ok(Setup {
            players: self.seating.duellists(self.duel())?,
            mode: self.mode,
            turns_each: self.turns_each as u8,
            board: self.board,
            cached_solver: NOTEBOOKS.memo(self.board),
        })
    }

    /// With four pegs there are nearly always several equally good probes.
    fn puzzle(theme: &Theme) -> Self {
        let pegs = if *theme == super::puzzles::PROBE { 3 } else { BoardSpec::CLASSIC.pegs };
        Self { board: BoardSpec { pegs, ..BoardSpec::CLASSIC }, ..Self::default() }
    }

    fn is_custom(&self) -> bool {
        self.board.preset().is_none()
    }
}
