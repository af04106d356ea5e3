//! Each solver and its plain baseline, for `benches/solvers.rs`. Not a stable interface.

use crate::catalogue::{self, GameId, Playable, with_game};
use crate::engine::{Coach, Game, JobControl, Level, Memo, Player, Seat, Seed, Theme};
use crate::games::{dice, genz, hangman, mastermind};

fn player() -> Player {
    Player {
        name: String::new(),
        computer: None,
    }
}

/// The best expected score of a Classic week, from a day counted from 0.
pub fn week(day: usize, plain: bool) -> Option<f64> {
    let tuning = genz::Tuning::classic();
    let week = genz::week(&tuning, &Default::default());
    let student = genz::Student {
        stats: tuning.start,
        ..Default::default()
    };
    if plain {
        return Some(genz::baseline(&week, day, student)[1]);
    }
    Some(
        genz::Solution::new(&week, day, student, &JobControl::default())
            .ok()?
            .best(day, student)
            .1
            .top_score,
    )
}

/// The first hint of a Finals Week.
pub fn finals_hint(seed: &str) -> Option<String> {
    let mut game = genz::GenZ::start(
        &genz::Setup {
            dealt: false,
            player: player(),
            tuning: genz::Tuning::finals().into(),
            solution: Memo::default(),
            look: 0,
        },
        genz::GenZ::RULES,
    )
    .ok()?;
    game.apply(&game.draw(&mut Seed::new(seed).rng(crate::engine::ChanceKey::new("", &[]))))
        .ok()?;
    Some(
        genz::GenZ::advise(&game.view(Seat(0)), &JobControl::default())
            .ok()?
            .reason,
    )
}

/// The hints of a semester's first morning: a student, a perk, perhaps a dilemma, and a plan.
pub fn semester_hints(seed: &str) -> Option<usize> {
    let setup = genz::Setup {
        dealt: false,
        player: player(),
        tuning: genz::Tuning::semester(0, None).into(),
        solution: Memo::default(),
        look: 0,
    };
    let mut game = genz::GenZ::start(&setup, genz::GenZ::RULES).ok()?;
    let mut rng = Seed::new(seed).rng(crate::engine::ChanceKey::new("", &[]));
    while game.days_lived.is_empty() {
        let mv = match game.turn() {
            crate::engine::Turn::Seat(seat) => {
                genz::GenZ::advise(&game.view(seat), &JobControl::default())
                    .ok()?
                    .best?
            }
            _ => game.draw(&mut rng),
        };
        game.apply(&mv).ok()?;
    }
    Some(game.progress.perks.len())
}

fn board(pegs: usize, colours: usize) -> mastermind::BoardSpec {
    mastermind::BoardSpec {
        pegs,
        colours,
        repeats: true,
        guesses: mastermind::MOST_GUESSES,
    }
}

/// The guesses needed over all codes.
pub fn codes(pegs: usize, colours: usize, exact: bool) -> Option<usize> {
    Some(
        mastermind::Solver::new(board(pegs, colours), exact)
            .play_all(&JobControl::default())
            .ok()?
            .iter()
            .map(Vec::len)
            .sum(),
    )
}

/// The guesses needed over all codes, by plain search.
pub fn codes_baseline(pegs: usize, colours: usize) -> usize {
    let all = board(pegs, colours).fitting(&[]);
    mastermind::baseline(&all, &all, &mut Default::default())
}

/// A Mastermind hint after these guesses, with an empty cache.
pub fn code_hint(colours: usize, secret: &str, guesses: &[&str]) -> Option<String> {
    let setup = mastermind::Setup {
        players: vec![player()],
        mode: mastermind::Mode::Solo,
        turns_each: 1,
        board: board(secret.len(), colours),
        cached_solver: Memo::default(),
    };
    let mut game = mastermind::Mastermind::start(&setup, mastermind::Mastermind::RULES).ok()?;
    game.apply(&mastermind::Move::Secret(
        secret.to_owned().try_into().ok()?,
    ))
    .ok()?;
    for &guess in guesses {
        game.apply(&mastermind::Move::Guess(guess.to_owned().try_into().ok()?))
            .ok()?;
    }
    Some(
        mastermind::Mastermind::advise(&game.view(Seat(0)), &JobControl::default())
            .ok()?
            .reason,
    )
}

/// The words lost over the whole dictionary, or over every twentieth word when those are unknown.
pub fn words(plain: bool, unknown: bool) -> Option<usize> {
    let share = |left_out: bool| {
        hangman::dictionary()
            .iter()
            .enumerate()
            .filter(move |(place, _)| !unknown || place.is_multiple_of(20) == left_out)
            .map(|(_, word)| word)
    };
    let lexicon = hangman::Lexicon::new(
        share(false).map(hangman::Word::as_str),
        &hangman::Spelling::Folded,
    );
    let secrets = Vec::from_iter(share(true).cloned());
    let attempts = lexicon
        .play_all(
            &secrets,
            if plain { 1 } else { hangman::EXPERT_WIDTH },
            &JobControl::default(),
        )
        .ok()?;
    Some(attempts.iter().filter(|attempt| !attempt.won).count())
}

/// A Hangman hint after these letters, with an empty cache.
pub fn word_hint(secret: &str, letters: &str) -> Option<String> {
    let secret = hangman::Word::new(secret).ok()?;
    let mode = hangman::ModeSetup::Solo {
        secret,
        category: String::new(),
        clue: None,
    };
    let vocabulary = Some(hangman::Vocabulary::with_list([].into()));
    let setup = hangman::Setup {
        vocabulary,
        ..hangman::Setup::new(vec![player()], mode)
    };
    let mut game = hangman::Hangman::start(&setup, hangman::Hangman::RULES).ok()?;
    for letter in letters.chars() {
        game.apply(&hangman::Move::Guess(letter)).ok()?;
    }
    Some(
        hangman::Hangman::advise(&game.view(Seat(0)), &JobControl::default())
            .ok()?
            .reason,
    )
}

/// The mean score of solitaire.
pub fn solitaire() -> Option<f64> {
    Some(
        dice::ValueTable::solve(&JobControl::default())
            .ok()?
            .to_come(dice::CardState::default()),
    )
}

/// The points to come with only the seven lower boxes open, by plain search: 192 cards.
pub fn lower_boxes_baseline() -> f64 {
    dice::baseline(
        dice::CardState::with_open(&dice::Slot::ALL[6..]),
        &mut Default::default(),
    )
}

/// Every theme, as `game/theme`.
pub fn themes() -> Vec<String> {
    let named = |game: GameId| {
        game.themes()
            .iter()
            .map(move |theme| format!("{}/{}", game.id(), theme.id))
    };
    GameId::ALL.into_iter().flat_map(named).collect()
}

/// Makes a puzzle with its clue and reason. Returns its rating, and whether the random and casual
/// bots solve it.
pub fn puzzle(theme: &str, index: usize) -> Option<(u32, [bool; 2])> {
    let (game, theme) = theme.split_once('/')?;
    let game = GameId::with_id(game)?;
    let theme = game.themes().iter().find(|other| other.id == theme)?;
    with_game!(game, G => make_puzzle::<G>(theme, index))
}

fn make_puzzle<G: Playable>(theme: &'static Theme, index: usize) -> Option<(u32, [bool; 2])> {
    let control = JobControl::default();
    let puzzle =
        catalogue::puzzle::<G>(theme, &Seed::new("bench").nth(index), "", &control).ok()?;
    puzzle.clues(&control).and(puzzle.steps(&control)).ok()?;
    let view = puzzle.view();
    let solves = |level: Level| {
        let mv = G::choose(level, view, &mut puzzle.game.bot_rng(), &control);
        mv.is_ok_and(|mv| view.answer_json(&mv) == view.answer_json(&puzzle.answer))
    };
    Some((puzzle.rating?, [Level::Random, Level::Casual].map(solves)))
}
