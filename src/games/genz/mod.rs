//! Gen-Z Life: a student plans seven days of university.

mod coach;
mod ending;
mod params;
mod plan;
mod solver;
mod stats;
#[cfg(test)]
mod tests;
mod tuning;
mod week;
mod wording;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::ending::Ending;
pub(crate) use self::params::{Mode, Params};
pub(crate) use self::plan::{Activity, Plan};
pub(crate) use self::solver::Solution;
#[cfg(any(test, feature = "bench"))]
pub(crate) use self::solver::baseline;
pub(crate) use self::stats::{Stat, Stats};
pub(crate) use self::tuning::{Occasion, Tuning};
use self::week::Calendar;
pub(crate) use self::week::{Crash, Day, Streaks, Student, Week, week};
pub(crate) use self::wording::WEEKDAYS;
use crate::engine::{
    BadSetup, ChanceKey, Dealer, Game, IllegalMove, Memo, Player, Rules, Seat, Standing, Tag, Turn,
    pick,
};

pub(crate) const DAYS: usize = 7;
/// The kinds of [`Tag`].
pub(crate) const ENDING: &str = "ending";
pub(crate) const ACTIVITY: &str = "activity";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub player: Player,
    pub tuning: Arc<Tuning>,
    /// Classic weeks are all alike, so games started from one setup share a solution.
    #[serde(skip)]
    pub solution: Memo<Solution>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Move {
    /// The student id, and the calendar as pairs of a day and an occasion.
    Enrol {
        id: u32,
        calendar: Vec<(usize, usize)>,
    },
    Plan(Plan),
    /// How an activity went, and which of its tellings is used.
    Luck {
        mishap: bool,
        telling: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Enrolled,
    Planned { day: usize, plan: Plan },
    Attended { activity: Activity, mishap: bool, telling: u8, change: Stats },
    Crashed { telling: u8, change: Stats, lost: Option<Activity> },
    Occasion { day: usize, passed: Option<bool>, change: Stats },
    Upkeep(Stats),
    Slept { day: usize },
    Ended(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Enrolling,
    Planning,
    /// `next` is in slot 0 or 1, and `then` is still to come.
    Living {
        slot: usize,
        next: Activity,
        then: Option<Activity>,
    },
    Ended(Ending),
}

/// A day that has been lived, or is being lived.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diary {
    pub morning: Stats,
    /// Each activity reached, and whether it had its mishap.
    pub done: Vec<(Activity, bool)>,
    pub crashed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GenZ {
    players: [Player; 1],
    pub tuning: Arc<Tuning>,
    calendar: Calendar,
    week: Arc<Week>,
    pub student_id: u32,
    /// Counted from 0. It stays on the last day played once the week has ended.
    pub day: usize,
    pub student: Student,
    pub diary: Vec<Diary>,
    phase: Phase,
    solution: Memo<Solution>,
}

impl GenZ {
    pub(crate) fn today(&self) -> &Day {
        &self.week[self.day]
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

    /// The score if the week ended with these stats.
    pub(crate) fn score(&self) -> f64 {
        self.student.stats.score(self.today().ceiling)
    }

    /// Every activity attended, mishap or not. Skips are left out.
    pub(crate) fn attended(&self) -> impl Iterator<Item = Activity> {
        let done = self.diary.iter().flat_map(|day| &day.done).map(|&(activity, _)| activity);
        done.filter(|&activity| activity != Activity::Skip)
    }

    fn deal_calendar(&self, dealer: &mut Dealer) -> Vec<(usize, usize)> {
        let occasions = self.tuning.occasions();
        let mut deck: Vec<usize> = (0..occasions.len()).collect();
        dealer.shuffle(&mut deck);
        let mut calendar: Vec<(usize, usize)> = Vec::new();
        for card in
            deck.into_iter().take(self.tuning.finals.as_ref().map_or(0, |finals| finals.dealt))
        {
            let free: Vec<usize> = (occasions[card].earliest.saturating_sub(1)..DAYS)
                .filter(|&day| calendar.iter().all(|&(taken, _)| taken != day))
                .collect();
            calendar.extend(pick(&free, dealer).map(|day| (day, card)));
        }
        calendar.sort_unstable();
        calendar
    }

    fn enrol(&mut self, id: u32, dealt: &[(usize, usize)]) -> Result<Vec<Event>, IllegalMove> {
        let known =
            |&(day, card): &(usize, usize)| day < DAYS && card < self.tuning.occasions().len();
        IllegalMove::unless(
            dealt.iter().all(known),
            "The calendar names an unknown day or occasion.",
        )?;
        if !dealt.is_empty() {
            for &(day, card) in dealt.iter() {
                self.calendar[day] = Some(card);
            }
            self.week = Arc::new(week(&self.tuning, &self.calendar));
            self.solution = Memo::default();
        }
        self.student_id = id;
        self.phase = Phase::Planning;
        Ok(vec![Event::Enrolled])
    }

    fn live(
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
        self.diary[self.day].done.push((activity, mishap));
        self.diary[self.day].crashed = crashed;
        let change = self.student.stats - before;
        let mut events = vec![Event::Attended { activity, mishap, telling, change }];
        if crashed {
            let change = today.recover(self.student) - self.student.stats;
            events.push(Event::Crashed { telling, change, lost: then });
        }
        match then {
            Some(next) if !crashed => self.phase = Phase::Living { slot: 1, next, then: None },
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
            events.push(Event::Occasion { day, passed, change: bedtime - evening });
        }
        let (student, ending) = today.sleep(self.student);
        if student.stats != bedtime {
            events.push(Event::Upkeep(student.stats - bedtime));
        }
        self.student = student;
        events.push(Event::Slept { day });
        events.extend(ending.map(Event::Ended));
        self.phase = ending.map_or(Phase::Planning, Phase::Ended);
        self.day += usize::from(ending.is_none());
    }
}

impl Game for GenZ {
    const ID: &'static str = "genz";
    const RULES: Rules = Rules(1);

    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup, _: Rules) -> Result<Self, BadSetup> {
        setup.tuning.validate()?;
        Ok(Self {
            players: [setup.player.clone()],
            tuning: Arc::clone(&setup.tuning),
            calendar: Calendar::default(),
            week: Arc::new(week(&setup.tuning, &Calendar::default())),
            student_id: 0,
            day: 0,
            student: Student { stats: setup.tuning.start, ..Student::default() },
            diary: Vec::new(),
            phase: Phase::Enrolling,
            solution: setup.solution.clone(),
        })
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn mode(&self) -> &'static str {
        if self.tuning.finals.is_some() { Mode::Finals } else { Mode::Classic }.into()
    }

    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Enrolling => Turn::Chance(ChanceKey::new("enrol", &[])),
            Phase::Planning => Turn::Seat(Seat(0)),
            Phase::Living { slot, .. } => Turn::Chance(ChanceKey::new("mishap", &[self.day, slot])),
            Phase::Ended(_) => Turn::Over,
        }
    }

    fn draw(&self, dealer: &mut Dealer) -> Move {
        if let Phase::Living { next, .. } = self.phase {
            let mishap = dealer.chance(self.today().odds[next as usize].risk);
            return Move::Luck { mishap, telling: dealer.below(12) as u8 };
        }
        let id = 1_000_000 + dealer.below(9_000_000) as u32;
        Move::Enrol { id, calendar: self.deal_calendar(dealer) }
    }

    fn apply(&mut self, mv: &Move) -> Result<Vec<Event>, IllegalMove> {
        match (self.phase, mv) {
            (Phase::Enrolling, Move::Enrol { id, calendar }) => self.enrol(*id, calendar),
            (Phase::Planning, &Move::Plan(plan)) => {
                self.diary.push(Diary {
                    morning: self.student.stats,
                    done: Vec::new(),
                    crashed: false,
                });
                self.phase = Phase::Living { slot: 0, next: plan.first, then: plan.second };
                Ok(vec![Event::Planned { day: self.day, plan }])
            }
            (Phase::Living { next, then, .. }, &Move::Luck { mishap, telling }) => {
                let possible = self.today().chances(next)[usize::from(mishap)] > 0.0;
                IllegalMove::unless(possible, "That activity cannot turn out that way.")?;
                Ok(self.live(next, then, mishap, telling))
            }
            _ => Err(IllegalMove::out_of_turn()),
        }
    }

    /// The calendar is known from the start, and mishaps are not drawn until they happen.
    fn conceal(&mut self, _: Option<Seat>) {}

    fn standings(&self) -> Vec<Standing> {
        let score = self
            .ending()
            .map_or(0.0, |ending| self.today().final_score(self.student.stats, ending));
        vec![Standing { score, won: self.ending() == Some(Ending::Thriving) }]
    }

    fn tags(&self, _: Seat) -> Vec<Tag> {
        let ending = self.ending().map(|ending| Tag::new(ENDING, ending.id()));
        self.attended().map(|activity| Tag::new(ACTIVITY, activity.id())).chain(ending).collect()
    }
}
