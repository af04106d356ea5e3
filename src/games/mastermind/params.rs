//! What can be chosen before a game of Mastermind.

use strum::VariantArray;

use super::coach::CachedSolver;
use super::{BoardSpec, MOST_COLOURS, MOST_GUESSES, MOST_PEGS, Mastermind, Mode, Preset, Setup};
use crate::engine::{self, BadSetup, ChoiceId, Duel, Form, Seating, Seed, SolverCache, Theme};

/// Games on one board share what the coach has worked out.
static SOLVERS: SolverCache<BoardSpec, CachedSolver> = SolverCache::new();

/// The choices that are made before a game.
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

impl ChoiceId for BoardSpec {
    fn choice_id(&self) -> String {
        let Self {
            pegs,
            colours,
            repeats,
            guesses,
        } = self;
        format!("{pegs}-{colours}-{repeats}-{guesses}")
    }
}

impl engine::Params for Params {
    type Game = Mastermind;
    type Mode = Mode;

    const MOST_PLAYERS: usize = 2;

    fn suits_table(mode: Mode) -> bool {
        mode == Mode::Versus
    }

    fn suits_race(mode: Mode) -> bool {
        mode == Mode::Solo
    }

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
            form.number("turns-each", "Turns each", &mut self.turns_each, 1..=5);
        }
        let board = &mut self.board;
        let presets = Preset::VARIANTS
            .iter()
            .map(|preset| (preset.board(), preset.name()));
        let own = board.preset().is_none().then_some((*board, "Your own"));
        form.stored_choice("preset", "Preset", board, presets.chain(own));
        form.number("pegs", "Pegs", &mut board.pegs, 3..=MOST_PEGS);
        form.number("colours", "Colours", &mut board.colours, 2..=MOST_COLOURS);
        form.stored_choice(
            "repeats",
            "Repeats",
            &mut board.repeats,
            [(true, "Allowed"), (false, "Not allowed")],
        );
        form.number("guesses", "Guesses", &mut board.guesses, 1..=MOST_GUESSES);
    }

    fn setup(&self, _: &Seed) -> Result<Setup, BadSetup> {
        Ok(Setup {
            players: self.seating.duel_players(self.duel())?,
            mode: self.mode,
            turns_each: self.turns_each as u8,
            board: self.board,
            cached_solver: SOLVERS.memo(self.board),
        })
    }

    /// With four pegs there are nearly always several equally good probes.
    fn puzzle(theme: &Theme) -> Self {
        let pegs = if *theme == super::puzzles::PROBE {
            3
        } else {
            BoardSpec::CLASSIC.pegs
        };
        Self {
            board: BoardSpec {
                pegs,
                ..BoardSpec::CLASSIC
            },
            ..Self::default()
        }
    }

    fn is_custom(&self) -> bool {
        self.board.preset().is_none()
    }
}
