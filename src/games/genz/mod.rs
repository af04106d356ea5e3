//! Gen-Z Life: a student plans a week of university, or a semester.

mod cards;
mod coach;
mod drawbacks;
mod ending;
mod links;
mod mornings;
mod moves;
mod params;
mod plan;
mod prompt;
mod puzzles;
mod reasons;
mod rivals;
mod row_key;
mod solver;
mod stats;
mod story;
mod summary;
#[cfg(test)]
mod tests;
mod tuning;
mod variant;
mod week;
mod wording;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::cards::CardFace;
pub(crate) use self::ending::Ending;
pub(crate) use self::moves::{Event, Move};
pub(crate) use self::params::{Mode, Params};
pub(crate) use self::plan::{Activity, Kind, Plan};
pub(crate) use self::solver::Solution;
#[cfg(any(test, feature = "bench"))]
pub(crate) use self::solver::baseline;
pub(crate) use self::stats::{Stat, Stats};
pub(crate) use self::variant::semester::{
    Achieved, AlbumPage, Bond, Dilemma, Farewell, HEARTS, Mood, SemesterContent, album,
};
use self::variant::semester::{OFFERED, SemesterProgress};

use self::story::StoryTopic;
pub(crate) use self::tuning::{Occasion, Tuning};
use self::week::Calendar;
pub(crate) use self::week::{Crash, Day, Streaks, Student, Week, week};
pub(crate) use self::wording::WEEKDAYS;
use crate::engine::{
    BadSetup, ChanceKey, Game, IllegalMove, Memo, Player, RulesVersion, Seat, SeededRng, Standing,
    Tag, Turn,
};

pub(crate) const DAYS: usize = 7;
/// The kinds of [`Tag`].
pub(crate) const ENDING: &str = "ending";
pub(crate) const ACTIVITY: &str = "activity";
pub(crate) const STUDENT: &str = "student";
pub(crate) const AMBITION: &str = "ambition";
/// The kind of tag for an ambition and the activity that was done most for it, such as `band/hangout`.
pub(crate) const FAVOURITE: &str = "favourite";
const SCENE: &str = "scene";
/// The kind of tag for how a person's or an ambition's story ended, such as `mina/2`.
pub(crate) const EPILOGUE: &str = "epilogue";
pub(crate) const OFFER: &str = "offer";
pub(crate) const PERK: &str = "perk";
/// The kind of tag for a Semester year, counted from 1, in which the student thrived.
const YEAR: &str = "year";
/// The kind of tag for what a thriving student takes into the next year, as JSON.
const PAST: &str = "past";
/// The kind of tag for how many days of a semester had its commonest plan.
pub(crate) const PLAN_REPEATS: &str = "plan-repeats";

/// The player and the tuning that a game starts from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub player: Player,
    /// Whether only bots play, as in a simulation. Chance then deals a semester's student.
    #[serde(default)]
    pub dealt: bool,
    /// Which student's face and room are drawn, outside a semester.
    #[serde(default)]
    pub look: usize,
    pub tuning: Arc<Tuning>,
    /// Classic weeks are all alike, so a simulation's games share a solution.
    #[serde(skip)]
    pub solution: Memo<Solution>,
}

/// What the game is waiting for: a choice from the player, or a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    ChoosingStudent,
    ChoosingAmbition,
    DealingPerks,
    ChoosingPerk([usize; OFFERED]),
    /// A week's calendar is to be dealt.
    DealingCalendar,
    /// The morning may bring a dilemma.
    DealingDilemma,
    Answering(usize),
    DealingHand,
    Planning,
    /// `next` is in slot 0 or 1, and `then` is still to come.
    Attending {
        slot: usize,
        next: Activity,
        then: Option<Activity>,
    },
    Ended(Ending),
}

/// The result of the player's last move, which the screen pauses to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LastOutcome {
    Slept,
    Answered,
    Discovered,
}

/// What happened on one day, which may still be in progress.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DayRecord {
    pub morning: Stats,
    /// Each activity reached, and whether it had its mishap.
    pub done: Vec<(Activity, bool)>,
    pub crashed: bool,
}

impl DayRecord {
    fn had_mishap(&self) -> bool {
        self.done.iter().any(|&(_, mishap)| mishap)
    }
}

/// The state of a game of Gen-Z Life.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GenZ {
    players: [Player; 1],
    pub tuning: Arc<Tuning>,
    calendar: Calendar,
    week: Arc<Week>,
    pub student_id: u32,
    /// The day of the week, counted from 0. After the week ends, it stays on the last day played.
    pub day: usize,
    pub student: Student,
    pub days_lived: Vec<DayRecord>,
    /// Empty outside a semester.
    pub progress: SemesterProgress,
    pub last_outcome: Option<LastOutcome>,
    /// The lines of story that have been used, each with its day, the oldest first.
    used_lines: Vec<(StoryTopic, usize, usize)>,
    look: usize,
    /// Whether only bots play, as in a simulation.
    dealt: bool,
    phase: Phase,
    solution: Memo<Solution>,
}

impl GenZ {
    pub(crate) fn today(&self) -> &Day {
        &self.week[self.day]
    }

    /// The rules of the next day of this week.
    pub(crate) fn tomorrow(&self) -> Option<&Day> {
        self.week.get(self.day + 1)
    }

    /// How many days the whole game has.
    fn length(&self) -> usize {
        DAYS * self
            .semester()
            .map_or(1, |semester| semester.content.weeks.len())
    }

    pub(crate) fn is_last_day(&self) -> bool {
        self.date() + 1 == self.length()
    }

    pub(crate) fn occasion(&self, day: usize) -> Option<&Occasion> {
        self.tuning.occasions().get(self.calendar[day]?)
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Ended(ending) => Some(ending),
            _ => None,
        }
    }

    /// Today, counted from the first Monday. A day that is being lived, or has just ended, still counts.
    pub(crate) fn date(&self) -> usize {
        match self.phase {
            Phase::Answering(_) | Phase::DealingHand | Phase::Planning => self.days_lived.len(),
            _ => self.days_lived.len().saturating_sub(1),
        }
    }

    /// The score if the stats stayed as they are.
    pub(crate) fn score(&self) -> f64 {
        let now = self.student.stats.score(self.today().ceiling);
        self.tuning.variant.rules().score(self, now)
    }

    /// Which student's face and room are drawn.
    pub(crate) fn look(&self) -> usize {
        self.progress.persona.unwrap_or(self.look)
    }

    pub(crate) fn is_planning(&self) -> bool {
        self.phase == Phase::Planning
    }

    /// Every activity attended, mishap or not. Skips are left out.
    pub(crate) fn attended(&self) -> impl Iterator<Item = Activity> {
        let done = self
            .days_lived
            .iter()
            .flat_map(|day| &day.done)
            .map(|&(activity, _)| activity);
        done.filter(|&activity| activity != Activity::Skip)
    }

    pub(crate) fn has_calendar(&self) -> bool {
        !self.tuning.occasions().is_empty()
    }

    pub(crate) fn has_nightly_costs(&self) -> bool {
        self.tuning.variant.rules().upkeep().is_some()
    }

    /// Whether Money over the ceiling counts for nothing in the score.
    pub(crate) fn has_ceiling(&self) -> bool {
        self.today().ceiling < i16::MAX
    }

    /// What may be chosen, when the choice is not a day's plan.
    pub(crate) fn options(&self) -> Vec<Move> {
        self.tuning.variant.rules().options(self)
    }

    /// Applies the calendar to a game of one week. An empty calendar changes nothing.
    fn lay_out_single_week(&mut self) {
        if self.calendar != Calendar::default() {
            self.week = Arc::new(week(&self.tuning, &self.calendar));
            self.solution = coach::shared_solution(&self.week, &self.tuning, self.dealt);
        }
    }

    fn enrol(&mut self, id: u32, dealt: &[(usize, usize)]) -> Result<Vec<Event>, IllegalMove> {
        let known =
            |&(day, card): &(usize, usize)| day < DAYS && card < self.tuning.occasions().len();
        IllegalMove::unless(
            dealt.iter().all(known),
            "The calendar names an unknown day or occasion.",
        )?;
        self.calendar = Calendar::default();
        for &(day, card) in dealt {
            self.calendar[day] = Some(card);
        }
        Arc::clone(&self.tuning).variant.rules().begin_week(self);
        self.day = 0;

        self.phase = self.tuning.variant.rules().morning_phase();
        if !self.days_lived.is_empty() {
            return Ok(Vec::new());
        }
        self.student_id = id;
        Ok(vec![Event::Enrolled])
    }

    /// Carries out one activity, and ends the day unless another follows.
    fn attend(
        &mut self,
        activity: Activity,
        then: Option<Activity>,
        mishap: bool,
        telling: u8,
    ) -> Vec<Event> {
        let today = *self.today();
        let before = self.student.stats;
        self.student = today.attend(self.student, activity, mishap);
        let crashed = self.student.crash != Crash::None;
        if let Some(record) = self.days_lived.last_mut() {
            record.done.push((activity, mishap));
            record.crashed = crashed;
        }
        Arc::clone(&self.tuning)
            .variant
            .rules()
            .after_activity(self, activity);
        let change = self.student.stats - before;
        let line = self.fresh_line(self.topic_of(activity, mishap), telling);
        let mut events = vec![Event::Attended {
            activity,
            mishap,
            telling: line,
            change,
        }];
        if crashed {
            let change = today.recover(self.student) - self.student.stats;
            events.push(Event::Crashed {
                telling: self.fresh_line(StoryTopic::Crash, telling),
                change,
                lost: then,
            });
        }
        match then {
            Some(next) if !crashed => {
                self.phase = Phase::Attending {
                    slot: 1,
                    next,
                    then: None,
                }
            }
            _ => self.end_day(&mut events),
        }
        events
    }

    fn end_day(&mut self, events: &mut Vec<Event>) {
        let today = *self.today();
        let day = self.day;
        let evening = today.recover(self.student);
        let (bedtime, passed) = today.occasion(evening);
        if passed.is_some() || bedtime != evening {
            events.push(Event::Occasion {
                day,
                passed,
                change: bedtime - evening,
            });
        }
        let (student, mut ending) = today.sleep(self.student);
        if student.stats != bedtime {
            events.push(Event::Upkeep(student.stats - bedtime));
        }
        self.student = student;
        self.last_outcome = Some(LastOutcome::Slept);
        events.push(Event::Slept { day });
        let is_sunday = day + 1 == DAYS;
        if is_sunday && ending.is_none() {
            ending = Arc::clone(&self.tuning)
                .variant
                .rules()
                .end_week(self, events);
        }
        events.extend(ending.map(Event::Ended));
        self.phase = match ending {
            Some(ending) => Phase::Ended(ending),
            None if is_sunday => Phase::DealingPerks,
            None => {
                self.day += 1;
                self.tuning.variant.rules().morning_phase()
            }
        };
    }
}

impl Game for GenZ {
    const ID: &'static str = "genz";
    const RULES: RulesVersion = RulesVersion(1);

    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup, _: RulesVersion) -> Result<Self, BadSetup> {
        setup.tuning.validate()?;
        let week = week(&setup.tuning, &Calendar::default());
        let solution = if setup.dealt {
            setup.solution.clone()
        } else {
            coach::shared_solution(&week, &setup.tuning, false)
        };
        Ok(Self {
            players: [setup.player.clone()],
            tuning: Arc::clone(&setup.tuning),
            calendar: Calendar::default(),
            week: Arc::new(week),
            student_id: 0,
            day: 0,
            student: Student {
                stats: setup.tuning.start,
                ..Student::default()
            },
            days_lived: Vec::new(),
            progress: SemesterProgress::default(),
            last_outcome: None,
            used_lines: Vec::new(),
            look: setup.look,
            dealt: setup.dealt,
            phase: setup.tuning.variant.rules().first_phase(),
            solution,
        })
    }

    fn setup_players(setup: &mut Setup) -> &mut [Player] {
        std::slice::from_mut(&mut setup.player)
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn mode(&self) -> &'static str {
        self.tuning.mode().into()
    }

    fn turn(&self) -> Turn {
        let chance =
            |name: &'static str, numbers: &[usize]| Turn::Chance(ChanceKey::new(name, numbers));
        let days = self.days_lived.len();
        match self.phase {
            Phase::ChoosingStudent if self.dealt => chance("student", &[]),
            Phase::ChoosingAmbition if self.dealt => chance("ambition", &[]),
            Phase::DealingPerks => chance("offer", &[days]),
            Phase::DealingCalendar if days == 0 => chance("enrol", &[]),
            Phase::DealingCalendar => chance("calendar", &[days]),
            Phase::DealingDilemma => chance("dilemma", &[days]),
            Phase::DealingHand => chance("hand", &[self.progress.hands.len()]),
            Phase::Attending { slot, .. } => chance("mishap", &[days - 1, slot]),
            Phase::ChoosingStudent
            | Phase::ChoosingAmbition
            | Phase::ChoosingPerk(_)
            | Phase::Answering(_)
            | Phase::Planning => Turn::Seat(Seat(0)),
            Phase::Ended(_) => Turn::Over,
        }
    }

    fn draw(&self, rng: &mut SeededRng) -> Move {
        let variant = self.tuning.variant.rules();
        if let Some(mv) = variant.draw(self, rng) {
            return mv;
        }
        if let Phase::Attending { next, .. } = self.phase {
            let mishap = rng.chance(self.today().odds[next as usize].risk);
            return Move::Luck {
                mishap,
                telling: rng.below(12) as u8,
            };
        }
        let id = 1_000_000 + rng.below(9_000_000) as u32;
        Move::Enrol {
            id,
            calendar: variant.deal_calendar(self, rng),
        }
    }

    fn apply(&mut self, mv: &Move) -> Result<Vec<Event>, IllegalMove> {
        match (self.phase, mv) {
            (Phase::DealingCalendar, Move::Enrol { id, calendar }) => self.enrol(*id, calendar),
            (Phase::Planning, &Move::Plan(plan)) => {
                self.check_cards(plan)?;
                self.days_lived.push(DayRecord {
                    morning: self.student.stats,
                    done: Vec::new(),
                    crashed: false,
                });
                self.phase = Phase::Attending {
                    slot: 0,
                    next: plan.first,
                    then: plan.second,
                };
                Ok(vec![Event::Planned {
                    day: self.day,
                    plan,
                }])
            }
            (Phase::Attending { next, then, .. }, &Move::Luck { mishap, telling }) => {
                let possible = self.today().chances(next)[usize::from(mishap)] > 0.0;
                IllegalMove::unless(possible, "That activity cannot turn out that way.")?;
                Ok(self.attend(next, then, mishap, telling))
            }
            _ => Arc::clone(&self.tuning).variant.rules().apply(self, mv),
        }
    }

    /// The calendar is known from the start, and mishaps are not drawn until they happen.
    fn conceal(&mut self, _: Option<Seat>) {}

    fn standings(&self) -> Vec<Standing> {
        let is_complete = self.ending().is_some_and(|ending| !ending.is_early());
        let score = if is_complete { self.score() } else { 0.0 };
        vec![Standing {
            score,
            won: self.ending() == Some(Ending::Thriving),
        }]
    }

    fn has_failed(&self, _: Seat) -> bool {
        self.ending().is_some_and(Ending::is_early)
    }

    fn tags(&self, _: Seat) -> Vec<Tag> {
        let mut tags: Vec<Tag> = self
            .attended()
            .map(|activity| Tag::new(ACTIVITY, activity.id()))
            .collect();
        tags.extend(self.ending().map(|ending| Tag::new(ENDING, ending.id())));
        tags.extend(self.tuning.variant.rules().tags(self));
        tags
    }
}
