//! What every game must do, in every mode.

use std::path::Path;

use jiff::civil::date;

use super::*;
use crate::engine::{
    Bot, ChanceKey, Game, Header, Level, Playthrough, RecordId, Review, Seat, Simulation, Turn,
    Watch,
};
use crate::games::{dice, genz, hangman, lion, mastermind};

fn options(game: GameId, mode: usize) -> Options {
    let mut options = Options::new(game, &[], Vec::new());
    options.mode = mode;
    options
}

fn begin<G: Playable>(options: &Options, seed: &str) -> Playthrough<G> {
    let seed = Seed::new(seed);
    let now = date(2030, 1, 1).at(9, 0, 0, 0);
    let setup = G::setup(options, &seed).unwrap();
    Playthrough::begin(Header::new::<G>(RecordId::new(now, 0), seed, now), setup).unwrap()
}

fn bot_move<G: Playable>(game: &Playthrough<G>, level: Level) -> G::Move {
    G::choose(
        level,
        &game.state().view(game.to_act().unwrap().0),
        &mut game.bot_dealer(),
        &Watch::default(),
    )
    .unwrap()
}

trait Bounded {
    fn in_bounds(&self) -> bool;
}

impl Bounded for genz::GenZ {
    fn in_bounds(&self) -> bool {
        let stats = self.student.stats;
        [stats.energy, stats.grades, stats.happiness]
            .iter()
            .all(|stat| (0..=self.today().ceiling).contains(stat))
    }
}

impl Bounded for lion::Lion {
    fn in_bounds(&self) -> bool {
        let chosen = self.race.runners().iter().filter(|runner| runner.character.is_some());
        chosen.into_iter().all(|runner| {
            runner.tile <= lion::GOAL && runner.purse.traits.iter().all(|&value| value >= 100)
        })
    }
}

impl Bounded for hangman::Hangman {
    fn in_bounds(&self) -> bool {
        self.rounds.iter().all(|round| round.puzzle.misses().count() <= hangman::LIVES)
    }
}

impl Bounded for mastermind::Mastermind {
    fn in_bounds(&self) -> bool {
        self.round.rows.len() <= self.board.guesses
    }
}

impl Bounded for dice::Dice {
    fn in_bounds(&self) -> bool {
        self.rolls <= dice::ROLLS && self.cards.iter().all(|card| card.total() <= 1575)
    }
}

fn random_play<G: Playable + Bounded>(mode: usize) {
    let mut options = options(G::GAME, mode);
    options.simulated = Some(Vec::new());
    options.controls.fill(Some(Level::Random));
    // Moves from earlier games, most of which make no sense in a later one.
    let mut strays: Vec<G::Move> = Vec::new();
    for round in 0..24 {
        options.players = 2 + round % 3;
        let mut game = begin::<G>(&options, &format!("game {round}"));
        while !game.is_over() {
            assert!(game.steps().len() < 5000, "{} does not end", G::ID);
            let state = game.state();
            let mut dealer =
                game.header.seed.dealer(ChanceKey::new("stray", &[game.steps().len()]));
            for stray in (0..3).filter_map(|_| crate::engine::pick(&strays, &mut dealer)) {
                let mut tried = state.clone();
                match tried.apply(&stray) {
                    Ok(_) => assert!(tried.in_bounds()),
                    Err(_) => assert!(&tried == state, "refusing {stray:?} changed the game"),
                }
            }
            assert!(!state.prompt().question.is_empty());
            game.play(bot_move(&game, Level::Random)).unwrap();
        }
        assert!(game.steps().iter().all(|step| step.after.in_bounds()));
        assert!(game.log(0..game.steps().len()).all(|remark| !remark.text.is_empty()));
        let moves: Vec<G::Move> = game.steps().iter().map(|step| step.mv.clone()).collect();
        let replayed =
            Playthrough::<G>::replay(game.header.clone(), game.setup().clone(), moves.clone())
                .unwrap();
        assert!(replayed.state() == game.state());
        assert!(
            moves.iter().all(|mv| game.state().clone().apply(mv).is_err()),
            "a finished game took a move"
        );
        assert_eq!(game.state().mode(), G::GAME.guide().modes[mode].id);
        strays.extend(moves);
    }
}

#[test]
fn random_play_ends_stays_in_bounds_and_replays() {
    for game in GameId::ALL {
        for mode in 0..game.guide().modes.len() {
            with_game!(game, G => random_play::<G>(mode));
        }
    }
}

#[test]
fn undo_and_redo_never_reroll() {
    fn check<G: Playable>() {
        let mut game = begin::<G>(&options(G::GAME, 0), "undo");
        let mv = bot_move(&game, Level::Random);
        game.play(mv.clone()).unwrap();
        let after = game.state().clone();
        game.undo().unwrap();
        assert!(game.header.assisted && game.state() != &after);
        game.redo().unwrap();
        assert!(game.state() == &after);
        game.undo().unwrap();
        game.play(mv).unwrap();
        assert!(game.state() == &after && game.redo().is_err());
    }
    for game in GameId::ALL {
        with_game!(game, G => check::<G>());
    }
}

#[test]
fn pinned_seeds_give_pinned_luck() {
    let seed = "Amber Otter 42";
    let board = begin::<lion::Lion>(&options(GameId::Lion, 0), seed).steps()[0].mv.clone();
    let word = begin::<hangman::Hangman>(&options(GameId::Hangman, 0), seed).state().rounds[0]
        .secret()
        .to_string();
    let code = begin::<mastermind::Mastermind>(&options(GameId::Mastermind, 0), seed)
        .state()
        .round
        .secret
        .unwrap();
    let calendar = begin::<genz::GenZ>(&options(GameId::Genz, 1), seed).steps()[0].mv.clone();
    let mut dice = begin::<dice::Dice>(&options(GameId::Dice, 0), seed);
    dice.play(dice::Move::Roll([false; 5])).unwrap();
    insta::assert_snapshot!(format!(
        "{board:?}\n{word}\n{code}\n{calendar:?}\n{:?}",
        dice.state().faces
    ));
}

#[test]
fn an_early_choice_leaves_later_luck_alone() {
    let second_round = |rolls: usize| {
        let mut game = begin::<dice::Dice>(&options(GameId::Dice, 0), "luck");
        for _ in 0..rolls {
            game.play(dice::Move::Roll([false; 5])).unwrap();
        }
        game.play(dice::Move::Score(dice::Slot::Chance)).unwrap();
        game.play(dice::Move::Roll([false; 5])).unwrap();
        game.state().faces
    };
    assert_eq!(second_round(1), second_round(3));

    let spins = |level: Level| {
        let mut options = options(GameId::Lion, 1);
        options.controls.fill(Some(level));
        let mut game = begin::<lion::Lion>(&options, "luck");
        while !game.is_over() {
            game.play(bot_move(&game, level)).unwrap();
        }
        let events = game.steps().iter().flat_map(|step| &step.events);
        events
            .filter(|event| event.seat == Seat(0) && matches!(event.deed, lion::Deed::Spun(_)))
            .map(|event| event.deed)
            .take(8)
            .collect::<Vec<_>>()
    };
    assert_eq!(spins(Level::Random), spins(Level::Expert));
}

fn totals<G: Playable>(
    mode: usize,
    bots: &[&str],
    games: usize,
    threads: usize,
) -> crate::engine::Totals {
    let mut options = options(G::GAME, mode);
    options.simulated = Some(Vec::new());
    options.players = bots.len();
    options.controls.fill(Some(Level::Casual));
    let first = G::setup(&options, &Seed::new("")).unwrap();
    let bots: Vec<Bot<G>> = bots.iter().map(|name| Bot::named(name).unwrap()).collect();
    Simulation {
        setup: &|seed| G::reseed(&first, &options, seed),
        bots: &bots,
        seed: Seed::new("totals"),
        games,
    }
    .run(threads, &Watch::default())
    .unwrap()
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads() {
    assert_eq!(
        totals::<lion::Lion>(1, &["expert", "random"], 200, 1),
        totals::<lion::Lion>(1, &["expert", "random"], 200, 5)
    );
}

#[test]
fn random_weeks_end_as_the_exact_figures_say() {
    let totals = totals::<genz::GenZ>(0, &["random"], 40_000, 2);
    for (ending, percent) in
        [("exhaustion", 74.231), ("academic", 22.611), ("burnout", 1.776), ("bankrupt", 0.926)]
    {
        let seen =
            totals.tagged(genz::ENDING).find(|tag| tag.0 == ending).unwrap().1.seen as f64 / 400.0;
        assert!((seen - percent).abs() < 0.07 * f64::sqrt(percent) + 0.1, "{ending}: {seen}");
    }
}

#[test]
fn experts_average_what_their_solvers_predict() {
    assert!((totals::<dice::Dice>(0, &["expert"], 3000, 2).mean_scores()[0] - 254.59).abs() < 3.5);
    assert!(
        (totals::<mastermind::Mastermind>(0, &["expert"], 3000, 2).mean_scores()[0]
            - 5625.0 / 1296.0)
            .abs()
            < 0.05
    );
    let setup = genz::GenZ::setup(&options(GameId::Genz, 0), &Seed::new("")).unwrap();
    let game = Playthrough::<genz::GenZ>::begin(
        begin::<genz::GenZ>(&options(GameId::Genz, 0), "").header,
        setup,
    )
    .unwrap();
    let mv = bot_move(&game, Level::Expert);
    let predicted = genz::GenZ::judge(game.state(), &mv, &Watch::default())
        .unwrap()
        .unwrap()
        .outlook
        .unwrap()
        .best;
    assert!(
        (totals::<genz::GenZ>(0, &["expert"], 2000, 2).mean_scores()[0] - predicted).abs() < 1.5
    );
    // In computer mode the setter draws evenly from the dictionary, of which the solver wins 94.8%.
    assert!(
        (totals::<hangman::Hangman>(2, &["random", "expert"], 600, 2).wins[1] as f64 / 6.0 - 94.8)
            .abs()
            < 3.0
    );
}

#[test]
fn thinking_pays_in_legends_and_in_finals_week() {
    assert!(totals::<lion::Lion>(1, &["expert", "casual"], 4000, 2).wins[0] >= 2600);
    assert!(totals::<lion::Lion>(1, &["casual", "random"], 2000, 2).wins[0] >= 1100);
    assert!(totals::<genz::GenZ>(0, &["routine:gym+gym"], 500, 2).wins[0] >= 499);
    for plan in genz::Plan::all() {
        let name = format!(
            "routine:{}",
            plan.activities().map(genz::Activity::id).collect::<Vec<_>>().join("+")
        );
        assert!(totals::<genz::GenZ>(1, &[&name], 200, 1).wins[0] <= 10, "{name}");
    }
}

#[test]
fn a_review_adds_up_to_the_score() {
    let mut game = begin::<dice::Dice>(&options(GameId::Dice, 0), "review");
    while game.state().turn() != Turn::Over {
        game.play(bot_move(&game, Level::Casual)).unwrap();
    }
    let review = Review::all(&game, &Watch::default()).unwrap().remove(0);
    let (luck, skill) = *review.luck_and_skill().last().unwrap();
    assert!((review.par().unwrap() + luck + skill - game.standings()[0].score).abs() < 1e-6);
    assert!(skill < 0.0 && review.accuracy() < 1.0 && review.worst().is_some());
}

#[test]
fn solo_words_do_not_repeat_until_the_list_is_used_up() {
    let mut options = options(GameId::Hangman, 0);
    options.choose(Field::Words, 1);
    let mut seen = Vec::new();
    let mut entropy = 0..;
    for _ in &hangman::categories()[0].words {
        let seed = hangman::Hangman::fresh_seed(&options, &seen, &mut || {
            Seed::sayable(entropy.next().unwrap())
        });
        let word = begin::<hangman::Hangman>(&options, &seed.to_string()).state().rounds[0]
            .secret()
            .as_str()
            .to_owned();
        assert!(!seen.contains(&word));
        seen.push(word);
    }
}

#[test]
fn two_players_cannot_share_a_name() {
    let mut options = options(GameId::Hangman, 1);
    options.names.fill("Ann".into());
    assert!(hangman::Hangman::setup(&options, &Seed::new("")).unwrap_err().0.contains("Ann"));
}

#[test]
fn the_rules_know_no_terminal_file_clock_or_global_generator() {
    const OUTSIDE: [&str; 18] = [
        "ratatui",
        "crossterm",
        "std::fs",
        "std::io",
        "std::env",
        "std::net",
        "std::path",
        "std::time",
        "println!",
        "::now(",
        "rand::rng",
        "rand::random",
        "crate::tui",
        "crate::cli",
        "crate::store",
        "crate::content",
        "crate::catalogue",
        "crate::games",
    ];
    let mut paths = ["src/engine", "src/games"]
        .map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))
        .to_vec();
    let mut checked = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs")
            && !path.ends_with("tests.rs")
        {
            let source = std::fs::read_to_string(&path).unwrap();
            assert_eq!(
                OUTSIDE.iter().find(|name| source.contains(*name)),
                None,
                "{}",
                path.display()
            );
            checked += 1;
        }
    }
    assert!(checked > 40);
}
