//! A run of puzzles: answers, help, and what each does to the player's rating.

use super::trainer::{PreparedPuzzle, PuzzleChoice, PuzzleCourse, Trainer};
use super::{Home, Job, Progress, Thing, Workers};
use crate::catalogue::Playable;
use crate::engine::{
    Comparison, Game, IllegalMove, Puzzle, Remark, Spot, Step, Stopped, Theme, Tone,
};
use crate::store::{PuzzleId, Store};
use crate::text::{count, signed};

/// How the player stands with the puzzle on show.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PuzzleState<M> {
    /// The coach is making a puzzle or marking an answer.
    Waiting,
    Open,
    /// The answer has been given away, and is still to be played.
    Shown(M),
    Solved(M),
    /// The course has no more puzzles.
    Over,
}

/// The job that makes a puzzle.
type Making<G> = Job<Result<Option<PreparedPuzzle<G>>, Stopped>>;
/// An answer and, if it is wrong, how it compares with the right one.
type Marked<G> = Result<(<G as Game>::Move, Option<Comparison>), Stopped>;

/// A player working through a course of puzzles.
pub(crate) struct Training<G: Playable> {
    trainer: Trainer,
    workers: Workers,
    task: Option<PreparedPuzzle<G>>,
    making: Option<Making<G>>,
    /// The next puzzle, which is made while the coach's remark on this one is being read.
    prepared: Option<Making<G>>,
    verdict: Option<Job<Marked<G>>>,
    /// Works out what a solved puzzle has brought to the playground.
    prize: Option<Job<Vec<String>>>,
    state: PuzzleState<G::Move>,
    /// Whether the puzzle on show was missed, or help was asked for.
    is_missed: bool,
    /// Whether a day's puzzle was solved, if it has been tried before. It is then only shown.
    earlier_result: Option<bool>,
    /// How many steps of the working have been shown.
    told: usize,
    /// How many positions have been set. A puzzle may have several.
    positions: usize,
    /// What the last step speaks of.
    pub spots: Vec<Spot>,
    /// The last miss, until the player has read it.
    pub comparison: Option<Comparison>,
    /// The coach's last word.
    pub remark: Option<Remark>,
}

impl<G: Playable> Training<G> {
    /// Reads the player's past tries, and so may be slow.
    pub(crate) fn new(choice: PuzzleChoice, store: &Store, workers: &Workers) -> Self {
        let practice = store.puzzles.practice(choice.game, &choice.player);
        let earlier_result = match choice.course {
            PuzzleCourse::Daily(day) => practice.result_on(day),
            _ => None,
        };
        let mut training = Self {
            earlier_result,
            trainer: Trainer {
                store: store.clone(),
                choice,
                practice,
                served: 0,
                level: 0,
            },
            workers: workers.clone(),
            task: None,
            making: None,
            prepared: None,
            verdict: None,
            prize: None,
            state: PuzzleState::Waiting,
            is_missed: false,
            told: 0,
            positions: 0,
            spots: Vec::new(),
            comparison: None,
            remark: None,
        };
        training.next();
        training
    }

    pub(crate) fn state(&self) -> &PuzzleState<G::Move> {
        if self.progress().is_some() {
            &PuzzleState::Waiting
        } else {
            &self.state
        }
    }

    pub(crate) fn puzzle(&self) -> Option<&Puzzle<G>> {
        self.task.as_ref().map(|task| &task.puzzle)
    }

    fn puzzle_id(&self) -> Option<&PuzzleId> {
        self.task.as_ref()?.puzzle_id.as_ref()
    }

    /// The theme that the puzzle on show is the lesson of.
    pub(crate) fn lesson(&self) -> Option<&'static Theme> {
        match self.puzzle_id()? {
            PuzzleId::Lesson { .. } => self.puzzle()?.theme(),
            _ => None,
        }
    }

    /// Whether the course is one position, so that there is no next to offer.
    pub(crate) fn is_single(&self) -> bool {
        matches!(
            self.trainer.choice.course,
            PuzzleCourse::Retry { .. } | PuzzleCourse::Daily(_)
        ) && !self.goes_on()
    }

    pub(crate) fn positions(&self) -> usize {
        self.positions
    }

    /// Whether the puzzle on show has another move to come.
    pub(crate) fn goes_on(&self) -> bool {
        self.task.as_ref().is_some_and(|task| task.next.is_some())
    }

    /// Until the puzzle is solved, the working does not name the move.
    fn working(&self) -> &[Step] {
        match (&self.task, &self.state) {
            (None, _) => &[],
            (Some(task), PuzzleState::Solved(_)) => &task.steps,
            (Some(task), _) => &task.clues,
        }
    }

    pub(crate) fn has_more_working(&self) -> bool {
        self.told < self.working().len()
    }

    pub(crate) fn tell_next_step(&mut self) {
        let steps = self.working().len();
        let Some(Step { text, spots }) = self.working().get(self.told).cloned() else {
            return;
        };
        self.told += 1;
        self.spots.retain(|spot| spot.is_pencil_mark());
        self.spots.extend(spots);
        self.remark = Some(Tone::Heading.say(format!("Step {} of {steps}. {text}", self.told)));
    }

    pub(crate) fn title(&self) -> String {
        let kind = match self.trainer.choice.course {
            _ if self.lesson().is_some() => "Lesson",
            PuzzleCourse::Streak => "Streak",
            PuzzleCourse::Daily(_) => "Today's puzzle",
            PuzzleCourse::Mistakes => "Your mistakes",
            PuzzleCourse::Retry { .. } => "Try again",
            PuzzleCourse::Rated { .. } | PuzzleCourse::Lesson(_) => "Puzzle",
        };
        let theme = self.puzzle().and_then(Puzzle::theme);
        theme.map_or(kind.into(), |theme| format!("{kind}: {}", theme.name))
    }

    /// The figures that matter in this course.
    pub(crate) fn score(&self) -> String {
        let practice = &self.trainer.practice;
        match self.puzzle_id() {
            Some(PuzzleId::Rated { rating, .. }) => {
                format!("your rating {}, puzzle's {rating}", practice.rating())
            }
            Some(PuzzleId::Streak { place, .. }) => {
                format!("number {place}, best {}", practice.best_streak())
            }
            _ => "not rated".into(),
        }
    }

    /// Files of past tries that could not be read.
    pub(crate) fn problems(&self) -> impl Iterator<Item = String> {
        self.trainer
            .practice
            .problems
            .iter()
            .map(|problem| format!("{problem}. It does not count."))
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        self.making
            .as_ref()
            .map(Job::progress)
            .or(self.verdict.as_ref().map(Job::progress))
    }

    /// Goes on to the puzzle's next move, or else asks for another puzzle.
    pub(crate) fn next(&mut self) {
        if let Some(next) = self.task.as_mut().and_then(|task| task.next.take()) {
            return self.show(*next);
        }
        self.trainer = self.trainer_for_next();
        self.making = self.prepared.take().or_else(|| Some(self.make_next()));
    }

    /// After a miss, a streak starts again.
    fn trainer_for_next(&self) -> Trainer {
        let trainer = self.trainer.clone();
        let starts_again = self.is_missed && matches!(trainer.choice.course, PuzzleCourse::Streak);
        if starts_again {
            Trainer {
                served: 0,
                level: 0,
                ..trainer
            }
        } else {
            trainer
        }
    }

    fn make_next(&self) -> Making<G> {
        let trainer = self.trainer_for_next();
        self.workers.start(move |control| trainer.next(control))
    }

    pub(crate) fn answer(&mut self, mv: G::Move) -> Result<(), IllegalMove> {
        let puzzle = self.puzzle().ok_or_else(IllegalMove::out_of_turn)?.clone();
        puzzle.game.state().clone().apply(&mv)?;
        self.verdict = Some(self.workers.start(move |control| {
            let comparison = if puzzle.is_right(&mv, control)? {
                None
            } else {
                Some(puzzle.compare(&mv, control)?)
            };
            Ok((mv, comparison))
        }));
        Ok(())
    }

    /// Gives the working a step at a time, and then the answer. Any of it counts as a miss.
    pub(crate) fn help(&mut self) {
        let cost = self.note_first_try(false);
        if self.has_more_working() {
            self.tell_next_step();
        } else if let Some(Puzzle { answer, .. }) = self.puzzle() {
            let name = self
                .puzzle()
                .map(|puzzle| puzzle.view().quoted(answer))
                .unwrap_or_default();
            self.state = PuzzleState::Shown(answer.clone());
            self.remark = Some(Tone::Heading.say(format!("The answer is {name}.")));
        }
        if let Some(remark) = &mut self.remark {
            remark.text += &cost;
        }
    }

    /// Takes in what the workers have finished. True if the standing has changed.
    pub(crate) fn poll(&mut self) -> bool {
        let has_changed = self.take_in_puzzle_or_verdict();
        if let Some(news) = Job::finish(&mut self.prize)
            && let Some(remark) = &mut self.remark
        {
            remark
                .text
                .extend(news.iter().map(|sentence| format!(" {sentence}")));
        }
        has_changed
    }

    fn take_in_puzzle_or_verdict(&mut self) -> bool {
        if let Some(made) = Job::finish(&mut self.making) {
            self.set(made);
        } else if let Some(marked) = Job::finish(&mut self.verdict) {
            match marked {
                Ok((mv, comparison)) => self.tell(mv, comparison),
                Err(stopped) => self.remark = Some(Tone::Bad.say(stopped.to_string())),
            }
        } else {
            return false;
        }
        true
    }

    fn set(&mut self, made: Result<Option<PreparedPuzzle<G>>, Stopped>) {
        let Ok(Some(task)) = made else {
            let none_due = "No mistakes are due. Each one from a game of yours comes back here, until it is learnt.";
            self.remark = Some(
                Tone::Plain.say(
                    made.err()
                        .map_or(none_due.into(), |stopped| stopped.to_string()),
                ),
            );
            self.task = None;
            self.state = PuzzleState::Over;
            return;
        };
        self.trainer.served += 1;
        self.trainer.level = task.puzzle.rating.unwrap_or(0);
        self.is_missed = false;
        self.show(task);
    }

    fn show(&mut self, task: PreparedPuzzle<G>) {
        let Puzzle { answer, .. } = &task.puzzle;
        let (state, remark) = match self.earlier_result {
            None => (PuzzleState::Open, Tone::Heading.say(task.puzzle.task())),
            Some(solved) => {
                let you = if solved {
                    "You solved this."
                } else {
                    "You missed this."
                };
                let name = task.puzzle.view().quoted(answer);
                let remark = Tone::Plain.say(format!("{you} The answer is {name}."));
                (PuzzleState::Solved(answer.clone()), remark)
            }
        };
        (self.state, self.remark) = (state, Some(remark));
        self.task = Some(task);
        self.positions += 1;
        self.told = 0;
        self.spots.clear();
    }

    fn tell(&mut self, mv: G::Move, comparison: Option<Comparison>) {
        if comparison.is_none() {
            return self.close(mv, "Right!");
        }
        self.spots.clear();
        let change = self.note_first_try(false);
        self.remark = Some(Tone::Bad.say(format!("Not that.{change}")));
        self.comparison = comparison;
    }

    /// Makes the move that the player missed.
    pub(crate) fn play_better_move(&mut self) {
        self.comparison = None;
        if let Some(puzzle) = self.puzzle() {
            let words = format!(
                "The better move is {}.",
                puzzle.view().quoted(&puzzle.answer)
            );
            self.close(puzzle.answer.clone(), &words);
        }
    }

    /// Ends the position with a right move.
    fn close(&mut self, mv: G::Move, words: &str) {
        self.spots.clear();
        self.told = 0;
        let Some(puzzle) = self.puzzle() else { return };
        // The line goes on from the coach's move, where another was just as good.
        let mv = if self.goes_on() {
            puzzle.answer.clone()
        } else {
            mv
        };
        self.state = PuzzleState::Solved(mv);
        let more: String = if self.goes_on() {
            " Now see what comes of it.".into()
        } else if self.is_missed
            && matches!(
                self.puzzle_id(),
                Some(PuzzleId::Daily { .. } | PuzzleId::Rated { .. })
            )
        {
            " It does not count, since only a first try with no hint does.".into()
        } else {
            let change = self.note_first_try(true);
            self.prize = (!self.is_missed && self.puzzle_id().is_some()).then(|| self.find_prize());
            change
        };
        self.remark = Some(Tone::Good.say(format!("{words}{more}")));
        if !self.goes_on() {
            self.prepared = Some(self.make_next());
        }
    }

    fn find_prize(&self) -> Job<Vec<String>> {
        let (store, player) = (
            self.trainer.store.clone(),
            self.trainer.choice.player.clone(),
        );
        self.workers.for_files().start(move |_| {
            let playground = Home::read(&store, &player).playground;
            let welcome = |thing: &Thing| playground.welcome(thing, "your");
            playground.newest.map(welcome).unwrap_or_default()
        })
    }

    /// Returns what it changed, as a sentence to add to another.
    fn note_first_try(&mut self, solved: bool) -> String {
        let is_first = !self.is_missed;
        self.is_missed |= !solved;
        let (Some(puzzle_id), true) = (self.puzzle_id().cloned(), is_first) else {
            return String::new();
        };
        let Trainer {
            store, practice, ..
        } = &mut self.trainer;
        let before = practice.rating();
        practice.note(&store.puzzles, puzzle_id.clone(), solved);
        let mut change = match puzzle_id {
            PuzzleId::Rated { .. } => format!(
                " Your rating is {} ({}).",
                practice.rating(),
                signed(practice.rating() - before)
            ),
            PuzzleId::Streak { place, .. } if solved => format!(" That is {place} running."),
            PuzzleId::Streak { place, .. } => format!(" The streak ends at {}.", place - 1),
            PuzzleId::Mistake { .. } => match practice.due(&puzzle_id) {
                Some(due) => format!(
                    " It returns in {}.",
                    count(
                        (due - store.clock.today()).get_days().unsigned_abs() as usize,
                        "day"
                    )
                ),
                None => " It is learnt, and will not return.".into(),
            },
            PuzzleId::Lesson { .. } | PuzzleId::Daily { .. } => String::new(),
        };
        change.extend(
            store
                .failed_saves
                .retry()
                .map(|save_error| format!(" {save_error}")),
        );
        change
    }
}
