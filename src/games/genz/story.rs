//! Picks the lines of story for activities, crashes and endings, and names each part of a day.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Activity, DAYS, Ending, Event, GenZ, Stat, Stats};
use crate::assets;

/// An ending mentions the lowest stat when it is under this.
const LOW_STAT: i16 = 60;

/// All the built-in lines of story, as read from `assets/genz`.
#[derive(Deserialize)]
struct Story {
    crashes: Vec<String>,
    activities: BTreeMap<Activity, StoryLines>,
    endings: BTreeMap<Ending, String>,
    /// The sentence that an ending adds about a low stat.
    shortfalls: BTreeMap<Stat, String>,
}

/// The lines of story for one activity, without its mishap and with it.
#[derive(Deserialize)]
struct StoryLines {
    smooth: Vec<String>,
    mishap: Vec<String>,
}

static STORY: LazyLock<Story> =
    LazyLock::new(|| toml::from_str(assets::GENZ_STORY).expect("the built-in story is valid"));

/// An outcome that has several lines of story to choose from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum StoryTopic {
    Activity { activity: Activity, mishap: bool },
    Crash,
}

/// One part of a day in words, such as an activity or a crash, with its change to the stats.
pub(crate) struct Episode {
    pub headline: String,
    pub text: String,
    pub change: Stats,
}

impl GenZ {
    fn lines(&self, topic: StoryTopic) -> &[String] {
        let StoryTopic::Activity { activity, mishap } = topic else {
            return &STORY.crashes;
        };
        let usual = &STORY.activities[&activity];
        let both = self
            .new_card(activity)
            .map_or([&usual.smooth, &usual.mishap], |(_, card)| {
                [&card.smooth, &card.mishaps]
            });
        both[usize::from(mishap)]
    }

    /// Takes the first line, counting on from `drawn`, that has not been used, or else the one
    /// used longest ago. `None` if that was within a week.
    pub(super) fn fresh_line(&mut self, topic: StoryTopic, drawn: u8) -> Option<usize> {
        let count = self.lines(topic).len();
        let today = self.days_lived.len();
        let is_unused = |&line: &usize| {
            self.used_lines
                .iter()
                .all(|used| (used.0, used.1) != (topic, line))
        };
        let line = match (0..count)
            .map(|step| (usize::from(drawn) + step) % count)
            .find(is_unused)
        {
            Some(line) => line,
            None => {
                let oldest = self
                    .used_lines
                    .iter()
                    .position(|used| used.0 == topic && used.1 < count && used.2 + DAYS <= today)?;
                self.used_lines.remove(oldest).1
            }
        };
        self.used_lines.push((topic, line, today));
        Some(line)
    }

    /// The name on an activity's card.
    pub(crate) fn card_name(&self, activity: Activity) -> &str {
        self.new_card(activity)
            .map_or(activity.name(), |(name, _)| name)
    }

    /// The name of an activity in a narrow list.
    pub(crate) fn short_card_name(&self, activity: Activity) -> &str {
        const NAMES: [&str; Activity::ALL.len()] = [
            "Uni class",
            "All-nighter",
            "Shift",
            "Overtime",
            "Hang out",
            "Party",
            "Binge",
            "Gym",
            "Skip",
        ];
        self.new_card(activity)
            .map_or(NAMES[activity as usize], |(name, _)| name)
    }

    pub(crate) fn mishap_name(&self, activity: Activity) -> &str {
        self.new_card(activity)
            .map_or(activity.mishap(), |(_, card)| &card.mishap)
    }

    pub(crate) fn episode(&self, event: &Event) -> Option<Episode> {
        let told = |topic: StoryTopic, line: Option<usize>| {
            line.and_then(|line| self.lines(topic).get(line)).cloned()
        };
        let episode = |headline: &str, text: String, change: Stats| {
            Some(Episode {
                headline: headline.into(),
                text,
                change,
            })
        };
        match *event {
            Event::Attended {
                activity,
                mishap,
                telling,
                change,
            } => {
                let plain = || {
                    if mishap {
                        format!("Again: {}.", self.mishap_name(activity))
                    } else {
                        String::new()
                    }
                };
                episode(
                    self.card_name(activity),
                    told(StoryTopic::Activity { activity, mishap }, telling).unwrap_or_else(plain),
                    change,
                )
            }
            Event::Crashed {
                telling,
                change,
                lost,
            } => {
                let lost = lost
                    .map(|lost| format!(" {} is off.", self.card_name(lost)))
                    .unwrap_or_default();
                episode(
                    "Crash!",
                    told(StoryTopic::Crash, telling).unwrap_or_default() + &lost,
                    change,
                )
            }
            Event::Occasion {
                day,
                passed,
                change,
            } => {
                let verdict = passed.map_or("", |passed| {
                    if passed {
                        "You are ready."
                    } else {
                        "You fall short."
                    }
                });
                let occasion = self.occasion(day)?;
                let is_exam = self
                    .semester()
                    .is_some_and(|semester| semester.content.exam == *occasion);
                let text: String = match (self.progress.exam_marks, passed) {
                    (marks @ 1.., Some(true)) if is_exam => {
                        format!("Your papers come to {marks} marks, and your Grades hold up.")
                    }
                    (marks @ 1.., _) if is_exam => {
                        format!("Your papers come to {marks} marks, but your Grades fall short.")
                    }
                    _ => verdict.into(),
                };
                episode(&occasion.name, text, change)
            }
            Event::Upkeep(change) => {
                episode("Night", "Sleep, bills and forgetting.".into(), change)
            }
            _ => None,
        }
    }

    /// The ending's paragraph, fitted to the stats.
    pub(crate) fn closing_words(&self) -> Option<String> {
        let ending = self.ending()?;
        let lowest = self.student.stats.lowest();
        let words = &STORY.endings[&ending];
        let falls_short = !ending.is_early() && self.student.stats[lowest] < LOW_STAT;
        Some(if falls_short {
            format!("{words} {}", STORY.shortfalls[&lowest])
        } else if ending == Ending::Balanced {
            let value = self.student.stats[lowest];
            let marks = self.progress.marks.iter().enumerate();
            match marks.min_by(|a, b| a.1.total_cmp(b.1)) {
                Some((week, &mark)) => format!(
                    "{words} Week {} held you back, with {}.",
                    week + 1,
                    crate::text::score(mark)
                ),
                None => format!("{words} {} held you back, at {value}.", lowest.name()),
            }
        } else {
            words.clone()
        })
    }
}
