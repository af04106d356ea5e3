//! What every game must do, in every mode.

use std::any::Any;
use std::path::{Path, PathBuf};

use jiff::civil::date;

use super::*;
use crate::engine::{
    Bot, ChanceKey, Coach, Game, Header, JobControl, Level, Playthrough, RecordId, Review, Seat,
    Seed, Simulation, Turn, Viewer,
};
use crate::games::{dice, genz, hangman, lion, mastermind};

fn options(game: GameId, mode: &str) -> Options {
    let mut options = Options::new(game, &[]);
    options.set_mode(mode).unwrap();
    options.load().unwrap();
    options
}

/// The parameters inside options that are known to be one game's.
fn params<G: Playable>(options: &Options) -> &G::Params {
    each_game!(&options.params, params => (params as &dyn Any).downcast_ref().unwrap())
}

fn begin<G: Playable>(options: &Options, seed: &str) -> Playthrough<G> {
    let seed = Seed::new(seed);
    let now = date(2030, 1, 1).at(9, 0, 0, 0);
    let setup = params::<G>(options).setup(&seed).unwrap();
    Playthrough::begin(Header::new::<G>(RecordId::new(now, 0), seed, now), setup).unwrap()
}

fn bot_move<G: Playable>(game: &Playthrough<G>, level: Level) -> G::Move {
    G::choose(
        level,
        &game.state().view(game.to_act().unwrap().0),
        &mut game.bot_rng(),
        &JobControl::default(),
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
            runner.tile <= lion::GOAL && runner.stats.traits.iter().all(|&value| value >= 100)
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

fn random_play<G: Playable + Bounded>(mode: &str) {
    let mut options = options(G::GAME, mode);
    options.seating().bots_only = true;

    // Moves from earlier games, most of which make no sense in a later one.
    let mut strays: Vec<G::Move> = Vec::new();
    for round in 0..24 {
        options.seating().count = 2 + round % 3;
        let mut game = begin::<G>(&options, &format!("game {round}"));
        while !game.is_over() {
            assert!(game.steps().len() < 5000, "{} does not end", G::ID);
            let state = game.state();
            let mut rng = game.header.seed.rng(ChanceKey::new("stray", &[game.steps().len()]));
            for stray in (0..3).filter_map(|_| crate::engine::pick(&strays, &mut rng)) {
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
        assert!(game.seen_by(Viewer::Spectator).log_after(0).iter().all(|line| !line.is_empty()));
        let moves: Vec<G::Move> = game.steps().iter().map(|step| step.mv.clone()).collect();
        let replayed =
            Playthrough::<G>::replay(game.header.clone(), game.setup().clone(), moves.clone())
                .unwrap();
        assert!(replayed.state() == game.state());
        assert!(
            moves.iter().all(|mv| game.state().clone().apply(mv).is_err()),
            "a finished game took a move"
        );
        assert_eq!(game.state().mode(), mode);
        strays.extend(moves);
    }
}

#[test]
fn random_play_ends_stays_in_bounds_and_replays() {
    for game in GameId::ALL {
        for mode in &game.guide().modes {
            with_game!(game, G => random_play::<G>(&mode.id));
        }
    }
}

#[test]
fn undo_and_redo_never_reroll() {
    fn check<G: Playable>() {
        let mut game = begin::<G>(&options(G::GAME, &G::GAME.guide().modes[0].id), "undo");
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
    let board = begin::<lion::Lion>(&options(GameId::Lion, "classic"), seed).steps()[0].mv.clone();
    let word = begin::<hangman::Hangman>(&options(GameId::Hangman, "solo"), seed).state().rounds[0]
        .secret()
        .unwrap()
        .to_string();
    let code = begin::<mastermind::Mastermind>(&options(GameId::Mastermind, "solo"), seed)
        .state()
        .round
        .secret
        .unwrap();
    let calendar =
        begin::<genz::GenZ>(&options(GameId::Genz, "finals"), seed).steps()[0].mv.clone();
    let mut dice = begin::<dice::Dice>(&options(GameId::Dice, "classic"), seed);
    dice.play(dice::Move::Roll([false; 5])).unwrap();
    insta::assert_snapshot!(format!(
        "{board:?}\n{word}\n{code}\n{calendar:?}\n{:?}",
        dice.state().faces
    ));
}

#[test]
fn an_early_choice_leaves_later_luck_alone() {
    let second_round = |rolls: usize| {
        let mut game = begin::<dice::Dice>(&options(GameId::Dice, "classic"), "luck");
        for _ in 0..rolls {
            game.play(dice::Move::Roll([false; 5])).unwrap();
        }
        game.play(dice::Move::Score(dice::Slot::Chance)).unwrap();
        game.play(dice::Move::Roll([false; 5])).unwrap();
        game.state().faces
    };
    assert_eq!(second_round(1), second_round(3));

    let spins = |level: Level| {
        let mut options = options(GameId::Lion, "legends");
        options.seating().controls.fill(Some(level));
        let mut game = begin::<lion::Lion>(&options, "luck");
        while !game.is_over() {
            game.play(bot_move(&game, level)).unwrap();
        }
        let events = game.steps().iter().flat_map(|step| &step.events);
        events
            .filter(|event| event.seat == Seat(0) && matches!(event.kind, lion::EventKind::Spun(_)))
            .map(|event| event.kind)
            .take(8)
            .collect::<Vec<_>>()
    };
    assert_eq!(spins(Level::Random), spins(Level::Expert));
}

fn totals<G: Playable>(
    mode: &str,
    bots: &[&str],
    games: usize,
    threads: usize,
) -> crate::engine::Totals {
    let mut options = options(G::GAME, mode);
    options.seating().bots_only = true;
    options.seating().count = bots.len();

    let first = params::<G>(&options).setup(&Seed::new("")).unwrap();
    let bots: Vec<Bot<G>> = bots.iter().map(|name| Bot::named(name).unwrap()).collect();
    Simulation {
        setup: &|seed| params::<G>(&options).reseed(&first, seed),
        bots: &bots,
        seed: Seed::new("totals"),
        games,
    }
    .run(threads, &JobControl::default())
    .unwrap()
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads() {
    assert_eq!(
        totals::<lion::Lion>("legends", &["expert", "random"], 200, 1),
        totals::<lion::Lion>("legends", &["expert", "random"], 200, 5)
    );
}

#[test]
fn random_weeks_end_as_the_exact_figures_say() {
    let totals = totals::<genz::GenZ>("classic", &["random"], 40_000, 2);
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
    assert!(
        (totals::<dice::Dice>("classic", &["expert"], 3000, 2).mean_scores()[0] - 254.59).abs()
            < 3.5
    );
    assert!(
        (totals::<mastermind::Mastermind>("solo", &["expert"], 3000, 2).mean_scores()[0]
            - 5625.0 / 1296.0)
            .abs()
            < 0.05
    );
    let game = begin::<genz::GenZ>(&options(GameId::Genz, "classic"), "");
    let mv = bot_move(&game, Level::Expert);
    let predicted = genz::GenZ::judge(&game.state().view(Seat(0)), &mv, &JobControl::default())
        .unwrap()
        .unwrap()
        .expected
        .best;
    assert!(
        (totals::<genz::GenZ>("classic", &["expert"], 2000, 2).mean_scores()[0] - predicted).abs()
            < 1.5
    );
    // In computer mode the setter draws evenly from the dictionary, of which the solver wins 94.8%.
    assert!(
        (totals::<hangman::Hangman>("computer", &["random", "expert"], 600, 2).wins[1] as f64
            / 6.0
            - 94.8)
            .abs()
            < 3.0
    );
}

#[test]
fn thinking_pays_in_legends_and_in_finals_week() {
    assert!(totals::<lion::Lion>("legends", &["expert", "casual"], 1000, 2).wins[0] >= 720);
    assert!(totals::<lion::Lion>("legends", &["casual", "random"], 1000, 2).wins[0] >= 650);
    assert!(totals::<genz::GenZ>("classic", &["routine:gym+gym"], 500, 2).wins[0] >= 499);
    for plan in genz::Plan::all() {
        let name = format!(
            "routine:{}",
            plan.activities().map(genz::Activity::id).collect::<Vec<_>>().join("+")
        );
        assert!(totals::<genz::GenZ>("finals", &[&name], 200, 1).wins[0] <= 10, "{name}");
    }
}

#[test]
fn thinking_pays_in_a_semester() {
    let thrived = |bot: &str, games: usize| {
        totals::<genz::GenZ>("semester", &[bot], games, 2).wins[0] * 100 / games
    };
    assert!((20..=45).contains(&thrived("casual", 400)) && thrived("expert", 24) >= 75);
    assert!(thrived("routine:gym+class", 200) <= 2);
}

#[test]
fn a_family_game_is_short() {
    assert!(
        totals::<lion::Lion>("family", &["random", "random"], 500, 2).percentile(lion::SPINS, 99)
            <= 18
    );
}

#[test]
fn a_review_adds_up_to_the_score() {
    let mut game = begin::<dice::Dice>(&options(GameId::Dice, "classic"), "review");
    while game.state().turn() != Turn::Over {
        game.play(bot_move(&game, Level::Casual)).unwrap();
    }
    let review = Review::all(&game, &JobControl::default()).unwrap().remove(0);
    let (luck, skill) = review.luck_and_skill().unwrap();
    assert!((254.59 + luck + skill - game.standings()[0].score).abs() < 0.01);
    assert!(skill < 0.0 && review.accuracy() < 1.0 && review.turning_point().is_some());
}

#[test]
fn solo_words_do_not_repeat_until_the_list_is_used_up() {
    let mut options = options(GameId::Hangman, "solo");
    options.set("Words", hangman::categories()[0].name);
    let mut seen: Vec<String> = Vec::new();
    let mut entropy = 0..;
    for _ in &hangman::categories()[0].words {
        let seed = params::<hangman::Hangman>(&options)
            .fresh_seed(&|_| seen.clone(), &mut || Seed::sayable(entropy.next().unwrap()));
        let word = begin::<hangman::Hangman>(&options, &seed.to_string()).state().rounds[0]
            .secret()
            .unwrap()
            .as_str()
            .to_owned();
        assert!(!seen.contains(&word));
        seen.push(word);
    }
}

#[test]
fn two_players_cannot_share_a_name() {
    let mut options = options(GameId::Hangman, "versus");
    options.seating().names.fill("Ann".into());
    assert!(
        params::<hangman::Hangman>(&options).setup(&Seed::new("")).unwrap_err().0.contains("Ann")
    );
}

#[test]
fn a_forced_move_is_no_decision() {
    let mut game = begin::<dice::Dice>(&options(GameId::Dice, "classic"), "forced");
    let roll = dice::Move::Roll([false; 5]);
    while game.state().round + 1 < dice::ROUNDS {
        game.play(bot_move(&game, Level::Casual)).unwrap();
    }
    for _ in 0..dice::ROLLS {
        game.play(roll).unwrap();
    }
    let forced = game.steps().len();
    game.play(bot_move(&game, Level::Casual)).unwrap();
    let review = Review::all(&game, &JobControl::default()).unwrap().remove(0);
    assert!(review.decisions.iter().all(|made| made.index != forced));
    let (luck, skill) = review.luck_and_skill().unwrap();
    assert!((254.59 + luck + skill - game.standings()[0].score).abs() < 0.01);
}

#[test]
fn counting_your_own_missed_riddle_is_assistance_unless_someone_else_is_there() {
    for (rival, assisted) in [("Computer, casual", true), ("Person", false)] {
        let mut options = options(GameId::Lion, "classic");
        options.set("Seat 2", rival);
        let mut game = begin::<lion::Lion>(&options, "otter");
        while !matches!(
            (game.state().race.phase, game.to_act()),
            (lion::Phase::Riddle { .. }, Some((_, None)))
        ) {
            game.play(bot_move(&game, Level::Casual)).unwrap();
        }
        game.play(lion::Move::Answer("no idea".into())).unwrap();
        assert!(!game.header.assisted);
        game.play(lion::Move::Allow).unwrap();
        assert_eq!(game.header.assisted, assisted);
    }
}

#[test]
fn games_of_different_lengths_have_different_leaderboards() {
    fn check<G: Playable>() {
        let contest = |turns: usize| {
            begin::<G>(options(G::GAME, "versus").set("Turns each", turns), "")
                .state()
                .contest()
                .unwrap()
                .id
        };
        assert_ne!(contest(1), contest(2));
        assert_eq!(begin::<G>(&options(G::GAME, "computer"), "").state().contest(), None);
    }
    check::<hangman::Hangman>();
    check::<mastermind::Mastermind>();
}

#[test]
fn a_choice_made_for_one_mode_does_not_stop_another() {
    let mut options = options(GameId::Hangman, "solo");
    assert!(options.set("Words", "Your own list").load().is_err());
    options.set("Mode", "Versus").load().unwrap();
    assert!(!params::<hangman::Hangman>(&options).is_custom());
}

#[test]
fn each_module_imports_only_those_above_it() {
    let layers = [
        "engine",
        "games",
        "content",
        "catalogue",
        "store",
        "session",
        "plain",
        "tui",
        "serve",
        "cli",
    ];
    for (depth, layer) in layers.iter().enumerate() {
        for (path, source) in sources(&format!("src/{layer}")) {
            let below = layers[depth + 1..]
                .iter()
                .find(|below| source.contains(&format!("crate::{below}")));
            assert_eq!(below, None, "{}", path.display());
        }
    }
}

/// Each file of a folder with its text, leaving out tests.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)];
    let mut sources = Vec::new();
    while let Some(path) = paths.pop() {
        if path.ends_with("tests") {
            continue;
        }
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|end| end == "rs") && !path.ends_with("tests.rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            sources.push((path, source));
        }
    }
    assert!(!sources.is_empty());
    sources
}

#[test]
fn the_rules_know_no_terminal_file_clock_or_global_generator() {
    const OUTSIDE: [&str; 19] = [
        "crate::session",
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
    for (path, source) in [sources("src/engine"), sources("src/games")].concat() {
        // A game may name its own module, and no other game's.
        let own =
            GameId::ALL.into_iter().map(GameId::id).find(|id| path.iter().any(|part| part == *id));
        let source =
            own.map_or(source.clone(), |id| source.replace(&format!("crate::games::{id}"), ""));
        assert_eq!(OUTSIDE.iter().find(|name| source.contains(*name)), None, "{}", path.display());
    }
}
