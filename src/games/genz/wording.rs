//! Writes Gen-Z Life's log, prompts, results and achievements, and reads typed moves.

use super::tuning::Modifier;
use super::variant::Semester;
use super::{Activity, DAYS, Event, GenZ, Mode, Move, Occasion, Plan, Stat, Stats, Streaks};
use crate::engine::{
    Achievement, Contest, Game, IllegalMove, NextStep, Prompt, Remark, Reply, Seat, ShareGrid,
    Square, Tone, Wording,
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
    /// A warning for each early ending that the student is heading towards.
    pub(crate) fn warnings(&self) -> Vec<String> {
        if self.ending().is_some() {
            return Vec::new();
        }
        let streaks = self.student.streaks;
        let limit = Streaks::LIMIT;
        let running = [
            (streaks.miserable, limit.miserable, "miserable"),
            (streaks.failing, limit.failing, "failing"),
            (streaks.dry, limit.dry, "dry"),
        ];
        let near = running.into_iter().filter(|&(days, ..)| days > 0);
        let mut warnings: Vec<String> = near
            .map(|(days, of, kind)| format!("{days} of {of} {kind} days"))
            .collect();
        if self.student.stats.money <= 0 {
            warnings.push(format!("bankrupt at Money {}", self.tuning.bankrupt));
        }
        warnings
    }

    /// What the final report recalls of the game's choices.
    pub(crate) fn epilogue(&self) -> Vec<String> {
        self.tuning.variant.wording().epilogue(self)
    }

    /// The name of whoever is at an activity today.
    fn companion(&self, activity: Activity) -> Option<&str> {
        Some(&self.semester()?.company(self, activity)?.name)
    }

    fn stats_line(&self) -> String {
        Stat::ALL
            .map(|stat| format!("{} {}", stat.name(), self.student.stats[stat]))
            .join(", ")
    }

    /// An activity's risk today, in words.
    pub(crate) fn risk(&self, activity: Activity) -> String {
        let odds = self.today().odds[activity as usize];
        let part = |(stat, by): (Stat, i16)| match odds.mishap[stat] {
            0 => format!("no {}", stat.name()),
            _ => format!("{} {} more", stat.name(), text::signed(by)),
        };
        let harm: Vec<String> = (odds.mishap - odds.smooth).changes().map(part).collect();
        match odds.risk {
            0 => "no risk".into(),
            risk => format!(
                "{risk}% {} ({})",
                self.mishap_name(activity),
                harm.join(", ")
            ),
        }
    }

    pub(super) fn plan_name(&self, plan: Plan) -> String {
        plan.named(|activity| self.card_name(activity))
    }

    pub(crate) fn modifier_facts(&self, modifier: &Modifier) -> Vec<String> {
        let boosts = modifier
            .boost
            .iter()
            .map(|(&to, by)| format!("{} gets {}", self.card_name(to), by.in_words()));
        let risks = modifier
            .risk
            .iter()
            .map(|(&to, risk)| format!("{} fails {risk}% of the time", self.card_name(to)));
        let mut facts: Vec<String> = boosts.chain(risks).collect();
        if modifier.night != Stats::default() {
            facts.push(format!("At night, {}", modifier.night.in_words()));
        }
        facts
    }

    /// A day's occasion and what it does.
    pub(crate) fn occasion_line(&self, day: usize) -> Option<String> {
        let Occasion {
            name,
            modifier,
            test,
            ..
        } = self.occasion(day)?;
        let mut terms = self.modifier_facts(modifier);
        terms.extend(test.map(|test| test.in_words()));
        Some(format!("{}, {name}: {}.", WEEKDAYS[day], terms.join("; ")))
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
            }
            | Event::Upkeep(_) => told(Tone::Plain, "")?,
            Event::Attended { activity, .. } => told(Tone::Plain, self.card_name(activity))?,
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
        self.tuning.variant.wording().short_date(self)
    }

    fn describe(&self, mv: &Move) -> String {
        let Move::Plan(plan) = mv else {
            return self
                .choice(mv)
                .map(|choice| choice.name)
                .unwrap_or_default();
        };
        let word = |activity: Activity| {
            self.new_card(activity)
                .map_or(activity.id(), |(name, _)| name)
        };
        plan.activities().map(word).collect::<Vec<_>>().join(" + ")
    }

    fn prompt(&self) -> Prompt {
        let mut status = vec![format!(
            "Day {} of {DAYS}, {}. {}.",
            self.day + 1,
            self.tuning.variant.wording().date(self),
            self.stats_line()
        )];
        if !self.is_planning() {
            let options = self.options();
            let choices = options.iter().filter_map(|mv| self.choice(mv));
            let choices = choices.map(|choice| {
                format!(
                    "{}: {}. {}",
                    choice.name,
                    choice.terms.join("; "),
                    choice.about
                )
                .trim_end()
                .to_owned()
            });
            // Until a student is chosen, there are no stats to tell.
            if self.persona().is_none() {
                status.clear();
            }
            let scene = self.semester().zip(self.dilemma());
            status.extend(scene.map(|(semester, scene)| semester.scene_heading(scene) + "."));
            status.push(self.question());
            return Prompt {
                status,
                choices: choices.collect(),
                question: "Choose".into(),
                secret: false,
            };
        }
        status.extend(
            self.warnings()
                .into_iter()
                .map(|warning| format!("Careful: {warning}.")),
        );
        if self.has_nightly_costs() {
            status.push(format!("Each night: {}.", self.today().upkeep.in_words()));
        }
        status.extend((self.day..DAYS).filter_map(|day| self.occasion_line(day)));
        status.extend(self.milestone_line().map(|line| line + "."));
        let choice = |activity: Activity| {
            let effect = self.today().odds[activity as usize].smooth.in_words();
            let with = self
                .companion(activity)
                .map(|name| format!(", with {name}"))
                .unwrap_or_default();
            let crash = self
                .today()
                .forecast(
                    self.student,
                    Plan {
                        first: activity,
                        second: None,
                    },
                )
                .crash;
            let warning = if crash > 0.0 {
                format!("; {} chance of a crash", text::percent(crash))
            } else {
                String::new()
            };
            format!(
                "{}{with}: {effect}; {}{warning}",
                self.card_name(activity),
                self.risk(activity)
            )
        };
        let question = "Plan one activity or two, such as 8 1".into();
        Prompt {
            status,
            choices: Activity::ALL.map(choice).into(),
            question,
            secret: false,
        }
    }

    fn short_prompt(&self) -> Prompt {
        let mut prompt = self.prompt();
        if !self.is_planning() || self.days_lived.is_empty() {
            return prompt;
        }
        // The week is told whole on Monday. After that, today and tomorrow are enough.
        let later: Vec<String> = (self.day + 2..DAYS)
            .filter_map(|day| self.occasion_line(day))
            .collect();
        prompt.status.retain(|line| {
            self.day == 0 || !(line.starts_with("Each night") || later.contains(line))
        });
        for (choice, activity) in prompt.choices.iter_mut().zip(Activity::ALL) {
            let is_changed = self.occasion(self.day).is_some_and(|occasion| {
                occasion.modifier.boost.contains_key(&activity)
                    || occasion.modifier.risk.contains_key(&activity)
            });
            if !is_changed && self.companion(activity).is_none() {
                choice.clear();
            }
        }
        let crashes = |&first: &Activity| {
            self.today()
                .forecast(
                    self.student,
                    Plan {
                        first,
                        second: None,
                    },
                )
                .crash
                >= 0.5
        };
        let risky: Vec<&str> = Activity::ALL
            .iter()
            .filter(|activity| crashes(activity))
            .map(|&activity| self.short_card_name(activity))
            .collect();
        if !risky.is_empty() {
            prompt
                .status
                .push(format!("You would crash after: {}.", text::list(risky)));
        }
        prompt.question = "Plan the day, or type /list".into();
        prompt
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        if !self.is_planning() {
            let mut options = self.options();
            return Ok(Reply::Move(
                options.swap_remove(Prompt::choice(entry, options.len())?),
            ));
        }
        let named = |word: &str| match Activity::with_id(&word.to_lowercase()) {
            Some(activity) => Ok(activity),
            None => Prompt::choice(word, Activity::ALL.len()).map(|place| Activity::ALL[place]),
        };
        let words = entry.split([' ', ',', '+']).filter(|word| !word.is_empty());
        Ok(Reply::Move(Move::Plan(
            words
                .map(named)
                .collect::<Result<Vec<_>, _>>()?
                .try_into()?,
        )))
    }

    fn headline(&self) -> String {
        match self.ending() {
            None => format!(
                "{}, day {} of {DAYS}",
                self.tuning.variant.wording().date(self),
                self.day + 1
            ),
            Some(ending) => match ending.message() {
                Some(message) => message.into(),
                None => format!(
                    "{}, with a score of {}",
                    ending.name(),
                    text::score(self.score())
                ),
            },
        }
    }

    fn report(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.closing_words());
        lines.extend(self.epilogue());
        lines.extend(self.score_gap());
        lines.extend(self.deciding_day());
        lines.extend(self.tally());
        lines.push(format!("Final stats: {}.", self.stats_line()));
        lines
    }

    fn share(&self) -> ShareGrid {
        let square =
            |day: &super::DayRecord| match (day.crashed, day.done.iter().any(|done| done.1)) {
                (true, _) => Square::Red,
                (false, true) => Square::Yellow,
                (false, false) => Square::Green,
            };
        let ending = self.ending().map_or("unfinished", |ending| ending.name());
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
