use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use super::*;
use crate::engine::{Header, Level, Params, RecordId, Seed, View, lock};
use crate::games::{dice, hangman, lion, mastermind};

const ANN: Seat = Seat(0);
const BO: Seat = Seat(1);

/// What a saver that needs no disk was last given, and whether it is refusing.
#[derive(Default)]
struct Kept {
    moves: usize,
    assisted: bool,
    is_full: bool,
}

impl<G: Playable> GameSaver<G> for Arc<Mutex<Kept>> {
    fn save(&mut self, game: &mut Playthrough<G>) -> Result<(), String> {
        let mut kept = lock(self);
        if kept.is_full {
            return Err("Not saving: full".into());
        }
        kept.moves = game.steps().len();
        kept.assisted = game.header.assisted;
        Ok(())
    }
}

struct Table<G: Playable> {
    session: Session<G>,
    jobs: HeldJobs,
    kept: Arc<Mutex<Kept>>,
    wakes: Arc<AtomicUsize>,
}

impl<G: Playable> Table<G> {
    fn new(params: &impl Params<Game = G>) -> Self {
        let seed = Seed::new("otter");
        let now = jiff::civil::date(2030, 1, 1).at(9, 0, 0, 0);
        let setup = params.setup(&seed).unwrap();
        let game =
            Playthrough::begin(Header::new::<G>(RecordId::new(now, 0), seed, now), setup).unwrap();
        let jobs = HeldJobs::default();
        let kept: Arc<Mutex<Kept>> = Arc::default();
        let wakes: Arc<AtomicUsize> = Arc::default();
        let count = Arc::clone(&wakes);
        let workers = jobs
            .workers()
            .waking(Arc::new(move || _ = count.fetch_add(1, SeqCst)));
        Self {
            session: Session::new(game, Arc::clone(&kept), &workers),
            jobs,
            kept,
            wakes,
        }
    }

    fn seen(&self) -> Snapshot<G> {
        self.session.snapshot(Viewer::Spectator)
    }

    fn ask(&mut self, seat: Seat, request: Request<G>) -> Result<(), Refusal> {
        self.session.submit(seat, self.seen().revision, request)
    }

    fn play(&mut self, seat: Seat, mv: G::Move) {
        self.ask(seat, Request::Move(mv)).unwrap();
    }

    fn work(&mut self) -> bool {
        self.jobs.release();
        self.session.poll()
    }

    /// Everything that a viewer can read.
    fn text(&self, viewer: Viewer) -> String {
        let snapshot = self.session.snapshot(viewer);
        let log = snapshot.timeline.log_after(0, Viewer::Spectator);
        let game = snapshot.now();
        format!(
            "{log:?} {:?} {} {:?} {:?}",
            game.prompt(),
            game.headline(),
            game.report(),
            game.share()
        )
    }
}

fn dice(rival: Option<Level>) -> Table<dice::Dice> {
    let mut params = dice::Params::default();
    params.seating().count = 2;
    params.seating().controls[1] = rival;
    Table::new(&params)
}

fn roll() -> Request<dice::Dice> {
    Request::Move(dice::Move::Roll([false; 5]))
}

#[test]
fn a_request_against_an_old_revision_or_from_the_wrong_seat_changes_nothing() {
    let mut table = dice(None);
    let seen = table.seen().revision;
    assert_eq!(
        table.session.submit(BO, seen, roll()),
        Err(Refusal::NotYourTurn)
    );
    assert_eq!(
        table.session.submit(Seat(9), seen, Request::Resign),
        Err(Refusal::NotYourTurn)
    );
    assert_eq!(table.session.submit(ANN, seen, roll()), Ok(()));
    assert_eq!(table.session.submit(ANN, seen, roll()), Err(Refusal::Stale));
    assert_eq!(table.seen().now().rolls, 1);
    assert_eq!(lock(&table.kept).moves, 2);
    table.ask(BO, Request::Resign).unwrap();
    assert_eq!(table.session.finished().unwrap().header.resigned, Some(BO));
    assert_eq!(table.ask(ANN, Request::Undo), Err(Refusal::Over));
}

#[test]
fn the_computer_plays_its_turn_and_nobody_plays_it_for_it() {
    let mut table = dice(Some(Level::Casual));
    table.ask(ANN, roll()).unwrap();
    table.play(ANN, dice::Move::Score(dice::Slot::Chance));
    assert_eq!(table.session.phase(), Phase::Thinking(BO));
    assert_eq!(table.ask(BO, roll()), Err(Refusal::NotYourTurn));
    assert!(table.work());
    assert_eq!(table.session.phase(), Phase::Choosing(ANN));
    assert_eq!(lock(&table.kept).moves, table.seen().timeline.steps.len());
}

#[test]
fn an_undo_while_the_computer_thinks_drops_its_moves() {
    let mut table = dice(Some(Level::Casual));
    table.ask(ANN, roll()).unwrap();
    table.play(ANN, dice::Move::Score(dice::Slot::Chance));
    table.jobs.release();
    table.ask(ANN, Request::Undo).unwrap();
    assert!(!table.work());
    assert_eq!(table.seen().timeline.steps.len(), 2);
}

#[test]
fn a_hint_that_comes_too_late_is_not_shown_and_costs_nothing() {
    let mut table = Table::new(&hangman::Params::default());
    table.ask(ANN, Request::Hint).unwrap();
    table.jobs.release();
    table.play(ANN, hangman::Move::Guess('e'));
    assert!(!table.work() && !table.seen().assisted);

    table.ask(ANN, Request::Hint).unwrap();
    assert!(table.work() && lock(&table.kept).assisted);
    assert!(table.session.snapshot(Viewer::Seat(ANN)).hint.is_some());
    assert!(table.seen().hint.is_none());
}

#[test]
fn a_change_wakes_the_client_and_a_refusal_does_not() {
    let mut table = dice(None);
    table.ask(BO, roll()).unwrap_err();
    assert_eq!(table.wakes.load(SeqCst), 0);
    table.ask(ANN, roll()).unwrap();
    assert_eq!(table.wakes.load(SeqCst), 1);
    assert_eq!(table.seen().seed, None);
}

#[test]
fn play_goes_on_while_saves_fail_and_the_next_save_has_it_all() {
    let mut table = dice(None);
    lock(&table.kept).is_full = true;
    table.ask(ANN, roll()).unwrap();
    assert_eq!(table.seen().save_error.as_deref(), Some("Not saving: full"));
    lock(&table.kept).is_full = false;
    table.ask(ANN, roll()).unwrap();
    assert_eq!(
        (table.seen().save_error, lock(&table.kept).moves),
        (None, 4)
    );
}

/// Two versus games in which only the secret differs look alike to all but its setter.
fn hides<G: Playable>(params: &impl Params<Game = G>, secrets: [G::Move; 2], guess: G::Move) {
    let [one, other] = secrets.map(|secret| {
        let mut table = Table::new(params);
        table.play(ANN, secret);
        table.play(BO, guess.clone());
        table
    });
    let views = |table: &Table<G>, viewer: Viewer| -> Vec<View<G>> {
        table
            .session
            .snapshot(viewer)
            .timeline
            .steps
            .into_iter()
            .map(|step| step.after)
            .collect()
    };
    for viewer in [Viewer::Seat(BO), Viewer::Keyboard, Viewer::Spectator] {
        assert!(views(&one, viewer) == views(&other, viewer), "{viewer:?}");
        assert_eq!(one.text(viewer), other.text(viewer));
    }
    assert!(views(&one, Viewer::Seat(ANN)) != views(&other, Viewer::Seat(ANN)));
}

#[test]
fn a_secret_is_in_no_view_but_its_setters() {
    let mut words = hangman::Params::default();
    *words.mode() = hangman::Mode::Versus;
    let word = |text: &str| hangman::Move::Secret(hangman::Word::new(text).unwrap());
    hides(
        &words,
        ["table", "dance"].map(word),
        hangman::Move::Guess('a'),
    );

    let mut codes = mastermind::Params::default();
    *codes.mode() = mastermind::Mode::Versus;
    let code = |text: &str| mastermind::Code::try_from(text.to_owned()).unwrap();
    hides(
        &codes,
        ["1344", "1555"].map(code).map(mastermind::Move::Secret),
        mastermind::Move::Guess(code("1122")),
    );
}

#[test]
fn a_riddles_answer_is_in_no_view_until_it_has_been_given() {
    let mut params = lion::Params::default();
    let mut pack = crate::content::built_in_pack(&crate::assets::SAVANNAH);
    pack.riddles = vec![lion::Riddle {
        question: "Who?".into(),
        answer: "quokka".into(),
        wrong: String::new(),
        easy: false,
    }];
    params.pack.read = Some(Arc::new(pack));
    params.seating().controls[1] = None;
    let mut table = Table::new(&params);
    while !matches!(table.seen().now().race.phase, lion::Phase::Riddle { .. }) {
        let seen = table.seen();
        table.play(
            seen.keyboard_seat(),
            seen.now().race.options(&seen.now().course).remove(0),
        );
    }
    assert_eq!(table.seen().now().riddle_asked().unwrap().answer, None);
    assert!(
        table.text(Viewer::Keyboard).contains("Who?")
            && !table.text(Viewer::Keyboard).contains("quokka")
    );
    table.play(
        table.seen().keyboard_seat(),
        lion::Move::Answer("me".into()),
    );
    assert!(table.text(Viewer::Spectator).contains("quokka"));
}

#[test]
fn a_jobs_panic_unwinds_in_whoever_waits_for_it() {
    let mut job: Option<Job<()>> = Some(Workers::inline().start(|_| panic!("the fault")));
    assert!(
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| Job::finish(&mut job))).is_err()
    );
}
