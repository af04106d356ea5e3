//! Puzzles and progress as lines of text.

use super::game_loop::{commands, interpret, read_out};
use super::{Console, PlainExit};
use crate::catalogue::{Playable, with_game};
use crate::engine::{Comparison, Puzzle};
use crate::menus::Item;
use crate::session::{
    CourseListing, ProgressReport, PuzzleChoice, PuzzleCourse, PuzzleState, Training,
};
use crate::store::Store;
use crate::text::{count, list, percent};

const COMMANDS: &str =
    "At any prompt: /hint, which counts as a miss, /help, or /back or /quit to leave.";
/// So many of the latest figures are read out.
const RECENT: usize = 10;

pub(super) fn menu(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let game = console.choose_game("Puzzles in which game")?;
    let player = store.players.present();
    let offers = PuzzleCourse::on_offer(&store.puzzles.practice(game, &player));
    let item = |offer: CourseListing| {
        Item::new(offer.course, offer.name)
            .detail(offer.record)
            .about(offer.pitch)
    };
    let mut course = console.pick_or_back(&Vec::from_iter(offers.into_iter().map(item)))?;
    if let PuzzleCourse::Rated {
        theme: Some(theme), ..
    } = course
    {
        console.say(theme.idea)?;
        if console
            .ask("Press Enter for puzzles, or type lesson to be taught it first")?
            .eq_ignore_ascii_case("lesson")
        {
            course = PuzzleCourse::Lesson(theme);
        }
    }
    train(
        console,
        store,
        PuzzleChoice {
            game,
            player,
            course,
        },
    )
}

pub(super) fn train(
    console: &mut Console,
    store: &Store,
    choice: PuzzleChoice,
) -> Result<(), PlainExit> {
    let workers = console.workers.clone();
    with_game!(choice.game, G => run_course(console, Training::<G>::new(choice, store, &workers)))
}

fn run_course<G: Playable>(
    console: &mut Console,
    mut training: Training<G>,
) -> Result<(), PlainExit> {
    console.warn_all(training.problems());
    console.say(commands::<G>(COMMANDS))?;
    loop {
        training.poll();
        let Some(puzzle) = training.puzzle().cloned() else {
            return tell(console, &training);
        };
        console.say(format!("\n{} ({}).", training.title(), training.score()))?;
        console.say_all(training.lesson().map(|theme| theme.idea))?;
        solve(console, &mut training, &puzzle)?;
        if training.is_single()
            || !training.goes_on()
                && !console
                    .ask("Press Enter for the next, or type done")?
                    .is_empty()
        {
            return Ok(());
        }
        training.next();
    }
}

fn solve<G: Playable>(
    console: &mut Console,
    training: &mut Training<G>,
    puzzle: &Puzzle<G>,
) -> Result<(), PlainExit> {
    let view = puzzle.view();
    let prompt = view.prompt();

    console.show_prompt(&prompt)?;
    tell(console, training)?;
    while !matches!(training.state(), PuzzleState::Solved(_)) {
        let entry = console.ask(&prompt.question)?;
        // A spare Enter must not use up the first try.
        if entry.is_empty() {
            continue;
        }
        if ["/hint", "/nudge"].contains(&entry.as_str()) {
            training.help();
        } else if read_out::<G>(console, view, &entry)? {
            continue;
        } else if let Err(lines) = interpret(view, &entry, COMMANDS)
            .and_then(|mv| training.answer(mv).map_err(|why| vec![why.0]))
        {
            console.say_all(lines)?;
            continue;
        }
        training.poll();
        tell(console, training)?;
        if let Some(Comparison { sides, verdict }) = training.comparison.take() {
            let [yours, better] = sides.map(|(name, steps)| format!("{name}. {}", steps.join(" ")));
            console.say_all([format!("Yours: {yours}"), format!("Better: {better}")])?;
            console.say_all(verdict)?;
            training.play_better_move();
            return tell(console, training);
        }
    }
    while training.has_more_working() {
        training.tell_next_step();
        tell(console, training)?;
    }
    Ok(())
}

fn tell<G: Playable>(console: &mut Console, training: &Training<G>) -> Result<(), PlainExit> {
    console.say_all(training.remark.iter().map(|remark| &remark.text))
}

pub(super) fn progress(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let game = console.choose_game("Progress in which game")?;
    let player = store.players.present();
    let store = store.clone();
    let own = player.clone();
    let report = console
        .workers
        .wait_for(move |control| ProgressReport::new(&store, game, &own, control))?;
    let latest = |figures: &[f64], word: fn(f64) -> String| {
        list(
            figures[figures.len().saturating_sub(RECENT)..]
                .iter()
                .copied()
                .map(word),
        )
    };
    let ratings = report.practice.ratings();
    console.say(format!(
        "\n{}'s rating is {}, after {}.",
        player.name,
        report.practice.rating(),
        count(ratings.len() - 1, "puzzle")
    ))?;
    if ratings.len() > 1 {
        console.say(format!(
            "It has gone {}.",
            latest(&ratings, |rating| format!("{rating:.0}"))
        ))?;
    }
    if !report.accuracies.is_empty() {
        console.say(format!(
            "Accuracy in the latest games: {}.",
            latest(&report.accuracies, percent)
        ))?;
    }
    for record in report.practice.themes_by_need() {
        console.say(format!("{}: {}.", record.theme.name, record.in_words()))?;
    }
    console.say(format!("Practise next: {}.", report.advice().1))
}
