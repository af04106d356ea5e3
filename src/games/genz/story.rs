//! Picks the lines of story for activities, crashes and endings, and names each part of a day.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoryLines {
    smooth: Vec<String>,
    mishaps: Vec<String>,
}

static STORY: LazyLock<Story> =
    LazyLock::new(|| toml::from_str(assets::GENZ_STORY).expect("the built-in story is valid"));

/// The lines of a semester's cards, by the card's id.
static CARD_LINES: LazyLock<BTreeMap<String, StoryLines>> = LazyLock::new(|| {
    toml::from_str(assets::GENZ_CARD_STORIES).expect("the built-in story is valid")
});

pub(super) fn usual_lines(activity: Activity) -> &'static StoryLines {
    &STORY.activities[&activity]
}

/// A card that has no lines of its own has those of its activity.
pub(super) fn card_lines(id: &str, activity: Activity) -> &'static StoryLines {
    CARD_LINES.get(id).unwrap_or_else(|| usual_lines(activity))
}

/// An outcome that has several lines of story to choose from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum StoryTopic {
    /// `dealt` is the card's place in the deck, if it came from one.
    Activity {
        activity: Activity,
        dealt: Option<usize>,
        mishap: bool,
    },
    Crash,
}

/// One part of a day in words, such as an activity or a crash, with its change to the stats.
pub(crate) struct Episode {
    pub headline: String,
    pub text: String,
    pub change: Stats,
}

impl GenZ {
    pub(super) fn topic_of(&self, activity: Activity, mishap: bool) -> StoryTopic {
        let dealt = self.semester().and_then(|semester| {
            self.progress
                .dealt_card(&semester.content, self.date(), activity)
        });
        StoryTopic::Activity {
            activity,
            dealt: dealt.map(|(place, _)| place),
            mishap,
        }
    }

    /// The lines for a topic of today.
    fn lines(&self, topic: StoryTopic) -> &[String] {
        match topic {
            StoryTopic::Activity {
                activity,
                mishap: true,
                ..
            } => &self.card(activity).lines.mishaps,
            StoryTopic::Activity { activity, .. } => &self.card(activity).lines.smooth,
            StoryTopic::Crash => &STORY.crashes,
        }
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
                        format!("Again: {}.", self.card(activity).mishap)
                    } else {
                        String::new()
                    }
                };
                episode(
                    self.card(activity).name,
                    told(self.topic_of(activity, mishap), telling).unwrap_or_else(plain),
                    change,
                )
            }
            Event::Crashed {
                telling,
                change,
                lost,
            } => {
                let lost = lost
                    .map(|lost| format!(" {} is off.", self.card(lost).name))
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
                episode(&self.occasion(day)?.name, verdict.into(), change)
            }
            Event::Upkeep(change) => episode("The night", String::new(), change),
            _ => None,
        }
    }

    /// Why an activity changed a stat by less than its card said, if it did.
    pub(crate) fn limit_met(&self, event: &Event) -> Option<String> {
        let &Event::Attended {
            activity,
            mishap,
            change,
            ..
        } = event
        else {
            return None;
        };
        let day = &self.week[self.days_lived.len().checked_sub(1)? % DAYS];
        let odds = day.odds[activity as usize];
        let effect = if mishap { odds.mishap } else { odds.smooth };
        let (stat, lost) = (effect - change).changes().next()?;
        Some(if lost > 0 {
            format!("{} cannot pass {}", stat.name(), day.ceiling)
        } else {
            format!("{} cannot go below 0", stat.name())
        })
    }

    /// The ending's paragraph, fitted to the stats.
    pub(crate) fn closing_words(&self) -> Option<String> {
        let ending = self.ending()?;
        let lowest = self.student.stats.lowest();
        let words = &STORY.endings[&ending];
        let falls_short = !ending.is_early() && self.student.stats[lowest] < LOW_STAT;
        Some(if falls_short {
            format!("{words} {}", STORY.shortfalls[&lowest])
        } else if ending == Ending::Balanced && self.semester().is_none() {
            let value = self.student.stats[lowest];
            format!("{words} {} held you back, at {value}.", lowest.name())
        } else {
            words.clone()
        })
    }
}
