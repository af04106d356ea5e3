//! Choosing a player's next puzzle.

use std::sync::Arc;

use jiff::civil::Date;

use crate::catalogue::{AnyPlaythrough, GameId, Playable, PlaythroughOf, nth_puzzle, puzzle};
use crate::engine::{EASIEST_LEVEL_ENDS, JobControl, Puzzle, Seed, Step, Stopped, Theme};
use crate::store::{Person, Practice, PuzzleId, Store, ThemeRecord, fresh_seed};

/// The rating that a streak opens at, and how much each puzzle adds.
const STREAK_START: u32 = 700;
const STREAK_STEP: u32 = 80;
/// A puzzle this near to the rating that is wanted ends the search.
const NEAR: u32 = 100;
/// The most puzzles that are made to choose one from.
const CANDIDATES: usize = 5;

/// Which puzzles are set, and in what order.
#[derive(Clone)]
pub(crate) enum PuzzleCourse {
    /// Near the player's rating or, with a seed, the series that it gives to anyone.
    Rated {
        theme: Option<&'static Theme>,
        seed: Option<Seed>,
    },
    /// The one puzzle of a day's round, which is the same for everyone.
    Daily(Date),
    /// Harder and harder, until the first miss.
    Streak,
    /// Those of the player's own that are due.
    Mistakes,
    /// A theme's lesson, and then rated puzzles of that theme.
    Lesson(&'static Theme),
    /// The position after so many moves of a game. Nothing is noted.
    Retry {
        game: Arc<AnyPlaythrough>,
        moves: usize,
    },
}

/// A course, as a menu lists it.
pub(crate) struct CourseListing {
    pub course: PuzzleCourse,
    pub name: &'static str,
    /// How the player has done in it.
    pub record: String,
    pub pitch: &'static str,
}

impl PuzzleCourse {
    pub(crate) fn on_offer(practice: &Practice) -> Vec<CourseListing> {
        let mut offers = vec![
            CourseListing {
                course: Self::Rated {
                    theme: None,
                    seed: None,
                },
                name: "Rated puzzles",
                record: format!("rating {}", practice.rating()),
                pitch: "Find the one best move. Your rating chooses the next puzzle.",
            },
            CourseListing {
                course: Self::Streak,
                name: "Streak",
                record: format!("best {}", practice.best_streak()),
                pitch: "The puzzles get harder, and the first miss ends the run.",
            },
            CourseListing {
                course: Self::Mistakes,
                name: "Your mistakes",
                record: "from your games".into(),
                pitch: "Each comes back after a longer wait, until it is learnt.",
            },
        ];
        offers.extend(
            practice
                .themes()
                .iter()
                .map(|record: &ThemeRecord| CourseListing {
                    course: Self::Rated {
                        theme: Some(record.theme),
                        seed: None,
                    },
                    name: record.theme.name,
                    record: record.in_words(),
                    pitch: record.theme.idea,
                }),
        );
        offers
    }
}

/// Who is to play which puzzles.
#[derive(Clone)]
pub(crate) struct PuzzleChoice {
    pub game: GameId,
    pub player: Person,
    pub course: PuzzleCourse,
}

/// A puzzle that is ready to show.
pub(super) struct PreparedPuzzle<G: Playable> {
    pub puzzle: Puzzle<G>,
    /// What a try at it is noted as.
    pub puzzle_id: Option<PuzzleId>,
    pub clues: Vec<Step>,
    pub steps: Vec<Step>,
    /// The next move of the same puzzle.
    pub next: Option<Box<Self>>,
}

/// Makes the next puzzle of a course, from the player's past tries.
#[derive(Clone)]
pub(super) struct Trainer {
    pub store: Store,
    pub choice: PuzzleChoice,
    pub practice: Practice,
    /// How many puzzles of the course have been set.
    pub served: usize,
    /// The rating of the last.
    pub level: u32,
}

impl Trainer {
    /// `None` when the course has no more.
    pub(super) fn next<G: Playable>(
        &self,
        control: &JobControl,
    ) -> Result<Option<PreparedPuzzle<G>>, Stopped> {
        let task = match &self.choice.course {
            PuzzleCourse::Lesson(theme) if self.served == 0 => self.lesson(theme, control)?,
            PuzzleCourse::Lesson(theme) => self.rated(Some(theme), control)?,
            PuzzleCourse::Rated { theme, seed: None } => self.rated(*theme, control)?,
            PuzzleCourse::Rated {
                theme,
                seed: Some(series),
            } => {
                let (theme, seed) = nth_puzzle::<G>(*theme, series, self.served);
                let puzzle = puzzle(theme, &seed, &self.choice.player.name, control)?;
                let puzzle_id =
                    rated(&puzzle, seed).filter(|puzzle_id| !self.practice.has_tried(puzzle_id));
                PreparedPuzzle::new(puzzle, puzzle_id, control)?
            }
            PuzzleCourse::Daily(_) if self.served > 0 => return Ok(None),
            PuzzleCourse::Daily(day) => {
                let puzzle_id = Some(PuzzleId::Daily { day: *day })
                    .filter(|puzzle_id| !self.practice.has_tried(puzzle_id));
                PreparedPuzzle::new(
                    daily_puzzle(*day, &self.choice.player.name, control)?,
                    puzzle_id,
                    control,
                )?
            }
            PuzzleCourse::Streak => self.streak(control)?,
            PuzzleCourse::Mistakes => return self.mistake(control),
            PuzzleCourse::Retry { .. } if self.served > 0 => return Ok(None),
            PuzzleCourse::Retry { game, moves } => {
                let game = G::own::<PlaythroughOf>(AnyPlaythrough::clone(game)).ok_or(Stopped)?;
                PreparedPuzzle::new(Puzzle::from_game(&game, *moves, control)?, None, control)?
            }
        };
        Ok(Some(task))
    }

    fn lesson<G: Playable>(
        &self,
        theme: &'static Theme,
        control: &JobControl,
    ) -> Result<PreparedPuzzle<G>, Stopped> {
        let puzzle = puzzle(
            theme,
            &Seed::new("lesson"),
            &self.choice.player.name,
            control,
        )?;
        PreparedPuzzle::new(
            puzzle,
            Some(PuzzleId::Lesson {
                theme: theme.id.into(),
            }),
            control,
        )
    }

    fn rated<G: Playable>(
        &self,
        only: Option<&'static Theme>,
        control: &JobControl,
    ) -> Result<PreparedPuzzle<G>, Stopped> {
        let wanted = self.practice.rating().max(0).unsigned_abs();
        let themes = only.map_or_else(|| self.themes::<G>(wanted), |theme| vec![theme]);
        let (puzzle, seed) = self.nearest::<G>(&themes, wanted, 0, control)?;
        if let Some(theme) = puzzle.theme().filter(|theme| !self.practice.has_met(theme)) {
            return self.lesson(theme, control);
        }
        let puzzle_id = rated(&puzzle, seed);
        PreparedPuzzle::new(puzzle, puzzle_id, control)
    }

    fn streak<G: Playable>(&self, control: &JobControl) -> Result<PreparedPuzzle<G>, Stopped> {
        let wanted = STREAK_START + STREAK_STEP * self.served as u32;
        let (puzzle, seed) =
            self.nearest::<G>(&self.themes::<G>(wanted), wanted, self.level, control)?;
        let place = self.served + 1;
        let puzzle_id = puzzle.theme().map(|theme| PuzzleId::Streak {
            theme: theme.id.into(),
            seed,
            place,
        });
        PreparedPuzzle::new(puzzle, puzzle_id, control)
    }

    /// The themes to try for a rating, the likeliest first. Their order turns, for variety.
    fn themes<G: Playable>(&self, wanted: u32) -> Vec<&'static Theme> {
        let mut themes: Vec<&Theme> = G::THEMES
            .iter()
            .filter(|theme| !self.practice.had_twice_running(theme))
            .collect();
        let turn = self.served % themes.len();
        themes.rotate_left(turn);
        if wanted < EASIEST_LEVEL_ENDS {
            themes.sort_by_key(|theme| !theme.is_easy);
        }
        themes
    }

    /// Of a few fresh puzzles, the nearest to a rating. One above `floor` beats any that is not.
    fn nearest<G: Playable>(
        &self,
        themes: &[&'static Theme],
        wanted: u32,
        floor: u32,
        control: &JobControl,
    ) -> Result<(Puzzle<G>, Seed), Stopped> {
        let series = fresh_seed();
        let distance = |puzzle: &Puzzle<G>| {
            let rating = puzzle.rating.unwrap_or(0);
            (rating < floor, rating.abs_diff(wanted))
        };
        let mut made: Vec<(Puzzle<G>, Seed)> = Vec::new();
        for (index, theme) in themes.iter().cycle().take(CANDIDATES).enumerate() {
            let seed = series.nth(index);
            let mut candidate = puzzle(theme, &seed, &self.choice.player.name, control)?;
            let correction = self.store.puzzles.correction(theme.id).round() as i32;
            candidate.rating = candidate
                .rating
                .map(|rating| rating.saturating_add_signed(correction));
            if distance(&candidate) <= (false, NEAR) {
                return Ok((candidate, seed));
            }
            made.push((candidate, seed));
        }
        made.into_iter()
            .min_by_key(|(puzzle, _)| distance(puzzle))
            .ok_or(Stopped)
    }

    /// From the latest game that has one due.
    fn mistake<G: Playable>(
        &self,
        control: &JobControl,
    ) -> Result<Option<PreparedPuzzle<G>>, Stopped> {
        let today = self.store.clock.today();
        for reviewed in self
            .store
            .reviews
            .of_player(&self.store.games, G::GAME, self.choice.player.id, control)?
            .iter()
            .rev()
        {
            if let Some(puzzle_id @ PuzzleId::Mistake { moves, .. }) =
                reviewed.due(&self.practice, today).first()
                && let Ok(game) = self
                    .store
                    .games
                    .read(&reviewed.path)
                    .and_then(|file| file.replay::<G>())
            {
                let puzzle = Puzzle::from_game(&game, *moves, control)?;
                return PreparedPuzzle::new(puzzle, Some(puzzle_id.clone()), control).map(Some);
            }
        }
        Ok(None)
    }
}

/// The puzzle of a day's round, with a name in the player's seat.
pub(super) fn daily_puzzle<G: Playable>(
    day: Date,
    name: &str,
    control: &JobControl,
) -> Result<Puzzle<G>, Stopped> {
    let (theme, seed) = nth_puzzle::<G>(None, &Seed::of_day(day), 0);
    puzzle(theme, &seed, name, control)
}

fn rated<G: Playable>(puzzle: &Puzzle<G>, seed: Seed) -> Option<PuzzleId> {
    Some(PuzzleId::Rated {
        theme: puzzle.theme()?.id.into(),
        seed,
        rating: puzzle.rating?,
    })
}

impl<G: Playable> PreparedPuzzle<G> {
    fn new(
        puzzle: Puzzle<G>,
        puzzle_id: Option<PuzzleId>,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        puzzle.game.state().prepare_words();
        Ok(Self {
            clues: puzzle.clues(control)?,
            steps: puzzle.steps(control)?,
            next: puzzle
                .next
                .clone()
                .map(|next| Self::new(*next, puzzle_id.clone(), control).map(Box::new))
                .transpose()?,
            puzzle,
            puzzle_id,
        })
    }
}
