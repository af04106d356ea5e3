//! Writes Gen-Z Life's log, warnings, results and achievements.

use super::prompt::Detail;
use super::tuning::Modifier;
use super::variant::Semester;
use super::{Activity, DAYS, Event, GenZ, Mode, Move, Occasion, Plan, Stat, Stats, Streaks};
use crate::engine::{
    Achievement, Contest, Game, IllegalMove, NextStep, Prompt, Readout, Remark, Reply, Seat,
    ShareGrid, Square, Tone, Wording,
};
use crate::text;

pub(crate) const WEEKDAYS: [&str; DAYS] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

impl GenZ {
    /// The early endings that the student is heading towards, as one sentence.
    pub(crate) fn warning(&self) -> Option<String> {
        let (streaks, limit, tuning) = (self.student.streaks, Streaks::LIMIT, &self.tuning);
        let low = [
            (
                streaks.miserable,
                limit.miserable,
                Stat::Happiness,
                tuning.miserable,
            ),
            (streaks.failing, limit.failing, Stat::Grades, tuning.failing),
        ];
        let running = low
            .into_iter()
            .filter(|&(nights, most, ..)| (1..most).contains(&nights));
        let mut dangers: Vec<String> = running
            .map(|(nights, most, stat, level)| {
                let more = text::count((most - nights).into(), "more night");
                format!("after {more} with {} at {level} or less", stat.name())
            })
            .collect();
        if streaks.dry > 0 {
            dangers.push("if Energy runs out again".into());
        }
        if self.student.stats.money <= 0 {
            dangers.push(format!("if Money falls to {}", tuning.bankrupt));
        }
        (self.ending().is_none() && !dangers.is_empty())
            .then(|| format!("You drop out {}.", dangers.join(", or ")))
    }

    /// What the final report recalls of the game's choices.
    pub(crate) fn epilogue(&self) -> Vec<String> {
        self.tuning.variant.wording().epilogue(self)
    }

    /// What a game that has ended is headed.
    pub(crate) fn ending_title(&self) -> Option<String> {
        Some(
            self.tuning
                .variant
                .wording()
                .ending_title(self, self.ending()?),
        )
    }

    /// A date in full, such as "Week 2, Monday".
    pub(crate) fn date_in_words(&self, date: usize) -> String {
        self.tuning.variant.wording().date(date)
    }

    /// The score that some stats make and the one that they are expected to, and what to aim for.
    pub(crate) fn score_line(&self, stats: Stats, expected: Stats) -> String {
        let [now, next] = [stats, expected].map(|stats| stats.score(self.today().ceiling).floor());
        let score = if now == next {
            now.to_string()
        } else {
            format!("{now} → {next}")
        };
        let aim = self.tuning.variant.wording().aim(self);
        format!("Score {score}. {aim}").trim_end().into()
    }

    pub(super) fn stats_line(&self) -> String {
        Stat::ALL
            .map(|stat| format!("{} {}", stat.name(), self.student.stats[stat]))
            .join(", ")
    }

    /// What an activity's mishap would do today, such as "no Grades gained".
    pub(crate) fn harm(&self, activity: Activity) -> String {
        let odds = self.today().odds[activity as usize];
        let gains = |change: Stats| change.changes().filter(|&(_, by)| by > 0).count();
        if gains(odds.smooth) > 1 && gains(odds.mishap) == 0 {
            return "nothing gained".into();
        }
        let part = |(stat, by): (Stat, i16)| match odds.mishap[stat] {
            0 => format!("no {} gained", stat.name()),
            _ => format!("{} {}", stat.name(), text::signed(by)),
        };
        text::list((odds.mishap - odds.smooth).changes().map(part))
    }

    /// An activity's risk today, as a sentence.
    pub(crate) fn risk(&self, activity: Activity) -> String {
        let mishap = self.card(activity).mishap;
        match self.today().odds[activity as usize].risk {
            0 => "No risk.".into(),
            risk => format!(
                "{risk}% risk of a mishap: {mishap} ({}).",
                self.harm(activity)
            ),
        }
    }

    pub(super) fn plan_name(&self, plan: Plan) -> String {
        plan.named(|activity| self.card(activity).name)
    }

    pub(crate) fn modifier_facts(&self, modifier: &Modifier) -> Vec<String> {
        let added = |to: &str, by: &Stats| format!("{to} also brings {}", by.in_words());
        let boosts = modifier
            .boost
            .iter()
            .map(|(&to, by)| added(self.card(to).name, by));
        let kinds = modifier
            .kinds
            .iter()
            .map(|(kind, by)| added(&format!("Each {} card", kind.name()), by));
        let risks = modifier
            .risk
            .iter()
            .map(|(&to, risk)| format!("{} fails {risk}% of the time", self.card(to).name));
        let mut facts: Vec<String> = boosts.chain(kinds).chain(risks).collect();
        if modifier.night != Stats::default() {
            facts.push(added("The night", &modifier.night));
        }
        facts
    }

    /// What a day's occasion does.
    pub(crate) fn occasion_terms(&self, occasion: &Occasion) -> String {
        let mut terms = self.modifier_facts(&occasion.modifier);
        terms.extend(occasion.test.map(|test| test.in_words()));
        terms.join(". ") + "."
    }

    /// A day's occasion and what it does.
    pub(crate) fn occasion_line(&self, day: usize) -> Option<String> {
        let occasion = self.occasion(day)?;
        let when = if day == self.day {
            "today".into()
        } else {
            format!("on {}", WEEKDAYS[day])
        };
        Some(format!(
            "{} {when}. {}",
            occasion.name,
            self.occasion_terms(occasion)
        ))
    }

    /// Whether the occasion of a day of this week changes an activity.
    pub(crate) fn is_special(&self, day: usize, activity: Activity) -> bool {
        self.occasion(day)
            .is_some_and(|occasion| occasion.modifier.applies_to(activity))
    }
}

impl Wording for GenZ {
    const ACHIEVEMENTS: &'static [Achievement<Self>] = &[
        Achievement {
            id: "deans-list",
            goal: "Thrive in Finals Week",
            earned: |game, _| game.thrived() && game.tuning.mode() == Mode::Finals,
        },
        Achievement {
            id: "graduate",
            goal: "Thrive in Semester's last year",
            earned: |game, _| game.thrived() && game.semester().is_some_and(Semester::is_last_year),
        },
        Achievement {
            id: "tried-everything",
            goal: "Thrive after attending all eight activities",
            earned: |game, _| {
                game.thrived()
                    && Plan::second_activities()
                        .flatten()
                        .all(|one| game.attended().any(|done| done == one))
            },
        },
        Achievement {
            id: "comeback-kid",
            goal: "Thrive after crashing twice",
            earned: |game, _| game.thrived() && game.crashes() >= 2,
        },
    ];

    const READOUTS: &'static [Readout<Self>] = &[Readout {
        command: "/try",
        read: |game, plan, _| Ok(vec![game.read_forecast(plan)]),
    }];

    fn title(&self) -> String {
        self.tuning.variant.wording().title()
    }

    fn contest(&self) -> Option<Contest> {
        Some(Contest {
            id: self.tuning.variant.wording().contest_id(),
            title: self.title(),
        })
    }

    fn next_step(&self) -> Option<NextStep> {
        self.tuning.variant.wording().next_step(self)
    }

    fn narrate(&self, event: &Event) -> Option<Remark> {
        let told = |tone: Tone, lead: &str| {
            let episode = self.episode(event)?;
            Some(tone.say(format!(
                "{} ({})",
                format!("{lead}{}", episode.text).trim_end(),
                episode.change.in_words()
            )))
        };
        Some(match *event {
            Event::Enrolled => Tone::Plain.say(format!(
                "Welcome, {}. Your student id is {}.",
                self.name(Seat(0)),
                self.student_id
            )),
            Event::Planned { day, plan } => {
                Tone::Heading.say(format!("{}: {}", WEEKDAYS[day], self.plan_name(plan)))
            }
            Event::Attended { mishap: true, .. } => told(Tone::Bad, "Mishap! ")?,
            Event::Attended {
                telling: Some(_), ..
            } => told(Tone::Plain, "")?,
            Event::Upkeep(_) => told(Tone::Plain, "The night.")?,
            Event::Attended { activity, .. } => told(Tone::Plain, self.card(activity).name)?,
            Event::Crashed { .. } => told(Tone::Bad, "Crash! ")?,
            Event::Occasion { day, passed, .. } => told(
                passed.map_or(Tone::Plain, Tone::of),
                &format!("{}. ", self.occasion(day)?.name),
            )?,
            Event::Slept { day } => {
                Tone::Heading.say(format!("End of {}: {}.", WEEKDAYS[day], self.stats_line()))
            }
            // The headline tells the ending.
            Event::Ended(_) => return None,
            _ => self.tuning.variant.wording().narrate(self, event)?,
        })
    }

    fn situation(&self) -> String {
        self.tuning.variant.wording().short_date(self.date())
    }

    fn moment(&self) -> String {
        let weekday = WEEKDAYS[self.date() % DAYS];
        match self.semester() {
            Some(_) => format!("On {weekday} of week {}", self.date() / DAYS + 1),
            None => format!("On {weekday}"),
        }
    }

    fn describe(&self, mv: &Move) -> String {
        let Move::Plan(plan) = mv else {
            return self
                .choice(mv)
                .map(|choice| choice.name)
                .unwrap_or_default();
        };
        let word = |activity: Activity| match self.semester() {
            Some(_) => self.card(activity).name,
            None => activity.id(),
        };
        plan.activities().map(word).collect::<Vec<_>>().join(" + ")
    }

    fn prompt(&self) -> Prompt {
        self.prompt_in(Detail::Whole)
    }

    fn short_prompt(&self) -> Prompt {
        self.prompt_in(if self.days_lived.is_empty() {
            Detail::Whole
        } else {
            Detail::News
        })
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        self.typed_move(entry).map(Reply::Move)
    }

    fn headline(&self) -> String {
        match self.ending() {
            None => format!(
                "{}, day {} of {}",
                self.date_in_words(self.date()),
                self.date() + 1,
                self.length()
            ),
            Some(ending) => match ending.message() {
                Some(message) => message.into(),
                None => format!(
                    "{}, with a score of {}",
                    self.tuning.variant.wording().ending_title(self, ending),
                    text::score(self.score())
                ),
            },
        }
    }

    fn report(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.closing_words());
        lines.extend(self.epilogue());
        lines.extend(self.verdict());
        lines.extend(self.tally());
        lines.push(format!("Final stats: {}.", self.stats_line()));
        lines
    }

    fn share(&self) -> ShareGrid {
        let square = |day: &super::DayRecord| match (day.crashed, day.had_mishap()) {
            (true, _) => Square::Red,
            (false, true) => Square::Yellow,
            (false, false) => Square::Green,
        };
        let ending = self.ending_title().unwrap_or("unfinished".into());
        ShareGrid {
            rows: self
                .days_lived
                .chunks(DAYS)
                .map(|week| week.iter().map(square).collect())
                .collect(),
            legend: &[
                (Square::Green, "smooth day"),
                (Square::Yellow, "mishap"),
                (Square::Red, "crash"),
            ],
            result: format!("{ending}, {}", text::score(self.standings()[0].score)),
        }
    }
}
