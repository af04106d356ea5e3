//! Gen-Z Life in words.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::plan::TYPES;
use super::{Activity, DAYS, Ending, Event, GenZ, Move, Plan, Stat, Streaks};
use crate::assets;
use crate::engine::{Contest, Feat, Game, IllegalMove, Prompt, Remark, Reply, Seat, Tone, Wording};
use crate::text;

pub(crate) const WEEKDAYS: [&str; DAYS] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

#[derive(Deserialize)]
struct Story {
    crashes: Vec<String>,
    activities: BTreeMap<Activity, Tellings>,
    endings: BTreeMap<Ending, String>,
}

#[derive(Deserialize)]
struct Tellings {
    smooth: Vec<String>,
    mishap: Vec<String>,
}

static STORY: LazyLock<Story> =
    LazyLock::new(|| toml::from_str(assets::GENZ_STORY).expect("the built-in story is valid"));

fn told(tellings: &[String], telling: u8) -> &str {
    tellings.iter().cycle().nth(telling.into()).map_or("", String::as_str)
}

impl Ending {
    pub(crate) fn story(self) -> &'static str {
        &STORY.endings[&self]
    }
}

impl GenZ {
    /// How near each early ending is, for those that are near at all.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let streaks = self.student.streaks;
        let limit = Streaks::LIMIT;
        let running = [
            (streaks.miserable, limit.miserable, "miserable"),
            (streaks.failing, limit.failing, "failing"),
            (streaks.dry, limit.dry, "dry"),
        ];
        let near = running.into_iter().filter(|&(days, ..)| days > 0);
        let mut warnings: Vec<String> =
            near.map(|(days, of, kind)| format!("{days} of {of} {kind} days")).collect();
        if self.student.stats.money <= 0 {
            warnings.push(format!("bankrupt at Money {}", self.tuning.bankrupt));
        }
        warnings
    }

    fn stats_line(&self) -> String {
        Stat::ALL.map(|stat| format!("{} {}", stat.name(), self.student.stats[stat])).join(", ")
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
            risk => format!("{risk}% {} ({})", activity.mishap(), harm.join(", ")),
        }
    }

    fn crashes(&self) -> usize {
        self.diary.iter().filter(|day| day.crashed).count()
    }

    /// What the student did with the week.
    pub(crate) fn tally(&self) -> [String; 3] {
        let of_kind = |kind: &str| self.attended().filter(|done| done.kind() == Some(kind)).count();
        let skips =
            self.diary.iter().filter(|day| day.done.iter().any(|done| done.0 == Activity::Skip));
        [
            format!("Activities attended: {}", self.attended().count()),
            TYPES.map(|kind| format!("{kind} {}", of_kind(kind))).join(", "),
            format!("Days skipped: {}. Days crashed: {}.", skips.count(), self.crashes()),
        ]
    }

    fn thrived(&self) -> bool {
        self.ending() == Some(Ending::Thriving)
    }
}

impl Wording for GenZ {
    const FEATS: &'static [Feat<Self>] = &[
        Feat {
            id: "deans-list",
            name: "Dean's List",
            goal: "Thrive in Finals Week",
            earned: |game, _| game.thrived() && game.tuning.finals.is_some(),
        },
        Feat {
            id: "tried-everything",
            name: "Tried Everything",
            goal: "Thrive after attending all eight activities",
            earned: |game, _| {
                game.thrived()
                    && Plan::seconds().flatten().all(|one| game.attended().any(|done| done == one))
            },
        },
        Feat {
            id: "comeback-kid",
            name: "Comeback Kid",
            goal: "Thrive after crashing twice",
            earned: |game, _| game.thrived() && game.crashes() >= 2,
        },
    ];

    fn title(&self) -> String {
        format!("Gen-Z Life{}", if self.tuning.finals.is_some() { " · Finals Week" } else { "" })
    }

    fn contest(&self) -> Option<Contest> {
        Some(Contest { id: self.mode().into(), title: self.title() })
    }

    fn narrate(&self, event: &Event) -> Option<Remark> {
        Some(match *event {
            Event::Enrolled => Tone::Plain.say(format!(
                "Welcome, {}. Your student id is {}.",
                self.name(Seat(0)),
                self.student_id
            )),
            Event::Planned { day, plan } => {
                Tone::Heading.say(format!("{}: {}", WEEKDAYS[day], plan.name()))
            }
            Event::Attended { activity, mishap, telling, change } => {
                let tellings = &STORY.activities[&activity];
                let (tone, lead, lines) = if mishap {
                    (Tone::Bad, "Mishap! ", &tellings.mishap)
                } else {
                    (Tone::Plain, "", &tellings.smooth)
                };
                tone.say(format!("{lead}{} ({})", told(lines, telling), change.in_words()))
            }
            Event::Crashed { telling, change, lost } => {
                let lost = lost.map(|lost| format!(" {} is off.", lost.name())).unwrap_or_default();
                Tone::Bad.say(format!(
                    "Crash! {}{lost} ({})",
                    told(&STORY.crashes, telling),
                    change.in_words()
                ))
            }
            Event::Occasion { day, passed, change } => {
                let verdict =
                    passed.map_or(
                        "",
                        |passed| if passed { ": you are ready" } else { ": you fall short" },
                    );
                let text =
                    format!("{}{verdict}. ({})", self.occasion(day)?.name, change.in_words());
                passed.map_or(Tone::Plain, Tone::of).say(text)
            }
            Event::Upkeep(change) => {
                Tone::Plain.say(format!("Sleep, bills and forgetting. ({})", change.in_words()))
            }
            Event::Slept { day } => {
                Tone::Heading.say(format!("End of {}: {}.", WEEKDAYS[day], self.stats_line()))
            }
            Event::Ended(ending) => Tone::Bad.say(ending.message()?),
        })
    }

    fn situation(&self) -> String {
        WEEKDAYS[self.day][..3].into()
    }

    fn describe(&self, mv: &Move) -> String {
        let Move::Plan(plan) = mv else { return String::new() };
        plan.activities().map(Activity::id).collect::<Vec<_>>().join(" + ")
    }

    fn prompt(&self) -> Prompt {
        let mut status = vec![format!(
            "Day {} of {DAYS}, {}. {}.",
            self.day + 1,
            WEEKDAYS[self.day],
            self.stats_line()
        )];
        status.extend(self.warnings().into_iter().map(|warning| format!("Careful: {warning}.")));
        status.extend(
            self.tuning
                .finals
                .iter()
                .map(|finals| format!("Each night: {}.", finals.upkeep.in_words())),
        );
        status.extend((self.day..DAYS).filter_map(|day| {
            let occasion = self.occasion(day)?;
            Some(format!("{}, {}: {}.", WEEKDAYS[day], occasion.name, occasion.terms()))
        }));
        let choice = |activity: Activity| {
            let effect = self.today().odds[activity as usize].smooth.in_words();
            let crash =
                self.today().forecast(self.student, Plan { first: activity, second: None }).crash;
            let warning = if crash > 0.0 {
                format!("; {} chance of a crash", text::percent(crash))
            } else {
                String::new()
            };
            format!("{}: {effect}; {}{warning}", activity.name(), self.risk(activity))
        };
        let question = "Plan one activity or two, such as 8 1".into();
        Prompt { status, choices: Activity::ALL.map(choice).into(), question, secret: false }
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        let named = |word: &str| match Activity::with_id(&word.to_lowercase()) {
            Some(activity) => Ok(activity),
            None => Prompt::choice(word, Activity::ALL.len()).map(|place| Activity::ALL[place]),
        };
        let words = entry.split([' ', ',', '+']).filter(|word| !word.is_empty());
        Ok(Reply::Move(Move::Plan(words.map(named).collect::<Result<Vec<_>, _>>()?.try_into()?)))
    }

    fn headline(&self) -> String {
        match self.ending() {
            None => format!("{}, day {} of {DAYS}", WEEKDAYS[self.day], self.day + 1),
            Some(ending) => match ending.message() {
                Some(message) => message.into(),
                None => format!("{}, with a score of {}", ending.name(), text::score(self.score())),
            },
        }
    }

    fn report(&self) -> Vec<String> {
        let story = self.ending().map(|ending| ending.story().to_owned());
        story
            .into_iter()
            .chain(self.tally())
            .chain([format!("Final stats: {}.", self.stats_line())])
            .collect()
    }

    fn share(&self) -> Vec<String> {
        let mark = |day: &super::Diary| match (day.crashed, day.done.iter().any(|done| done.1)) {
            (true, _) => "X",
            (false, true) => "!",
            (false, false) => "o",
        };
        vec![self.diary.iter().map(mark).collect::<Vec<_>>().join(" "), self.headline()]
    }
}
