//! Activities, and a day's plan of them.

use serde::{Deserialize, Serialize};

use crate::engine::IllegalMove;

/// Something that a student can do with part of a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Activity {
    Class,
    AllNighter,
    Shift,
    Overtime,
    Hangout,
    Party,
    Binge,
    Gym,
    Skip,
}

/// A type of activity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Study,
    Work,
    Social,
    SelfCare,
}

impl Kind {
    pub(crate) const ALL: [Self; 4] = [Self::Study, Self::Work, Self::Social, Self::SelfCare];

    pub(crate) fn name(self) -> &'static str {
        ["Study", "Work", "Social", "Self-care"][self as usize]
    }
}

impl Activity {
    pub(crate) const ALL: [Self; 9] = [
        Self::Class,
        Self::AllNighter,
        Self::Shift,
        Self::Overtime,
        Self::Hangout,
        Self::Party,
        Self::Binge,
        Self::Gym,
        Self::Skip,
    ];

    /// The id, the name and the mishap.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Class => ("class", "Uni class", "work left at home"),
            Self::AllNighter => ("all-nighter", "All-nighter", "a cold"),
            Self::Shift => ("shift", "Part-time shift", "flat tyre"),
            Self::Overtime => ("overtime", "Overtime", "accident"),
            Self::Hangout => ("hangout", "Hang out", "lost wallet"),
            Self::Party => ("party", "Throw a party", "hangover"),
            Self::Binge => ("binge", "Binge or doomscroll", "one more episode"),
            Self::Gym => ("gym", "Gym or meditation", "closed"),
            Self::Skip => ("skip", "Skip the day", ""),
        }
    }

    pub(crate) fn id(self) -> &'static str {
        self.words().0
    }

    pub(crate) fn name(self) -> &'static str {
        self.words().1
    }

    /// A name for where there is little room.
    pub(crate) fn short_name(self) -> &'static str {
        match self {
            Self::Shift => "Shift",
            Self::Party => "Party",
            Self::Binge => "Binge",
            Self::Gym => "Gym",
            _ => self.name(),
        }
    }

    pub(crate) fn mishap(self) -> &'static str {
        self.words().2
    }

    /// A skip has none.
    pub(crate) fn kind(self) -> Option<Kind> {
        match self {
            Self::Class | Self::AllNighter => Some(Kind::Study),
            Self::Shift | Self::Overtime => Some(Kind::Work),
            Self::Hangout | Self::Party => Some(Kind::Social),
            Self::Binge | Self::Gym => Some(Kind::SelfCare),
            Self::Skip => None,
        }
    }

    pub(crate) fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|activity| activity.id() == id)
    }
}

/// A day's plan: one activity, two in order, or a skip alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Activity>", into = "Vec<Activity>")]
pub(crate) struct Plan {
    pub first: Activity,
    pub second: Option<Activity>,
}

impl Plan {
    pub(crate) fn only(activity: Activity) -> Self {
        Self {
            first: activity,
            second: None,
        }
    }

    /// All 73 possible plans.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let pairs = Activity::ALL
            .into_iter()
            .flat_map(|first| Self::second_activities().map(move |second| Self { first, second }));
        pairs.filter(|plan| plan.first != Activity::Skip || plan.second.is_none())
    }

    /// What may follow a first activity.
    pub(crate) fn second_activities() -> impl Iterator<Item = Option<Activity>> {
        Activity::ALL
            .into_iter()
            .map(|second| (second != Activity::Skip).then_some(second))
    }

    pub(crate) fn activities(self) -> impl Iterator<Item = Activity> {
        [Some(self.first), self.second].into_iter().flatten()
    }

    pub(crate) fn name(self) -> String {
        self.named(Activity::name)
    }

    /// The plan in words, with `name` giving each activity's name.
    pub(super) fn named<'a>(self, name: impl Fn(Activity) -> &'a str) -> String {
        let first = name(self.first);
        match self.second {
            None if self.first == Activity::Skip => first.into(),
            None => format!("{first} only"),
            Some(second) if second == self.first => format!("{first} twice"),
            Some(second) => format!("{first}, then {}", name(second)),
        }
    }
}

impl TryFrom<Vec<Activity>> for Plan {
    type Error = IllegalMove;

    fn try_from(activities: Vec<Activity>) -> Result<Self, IllegalMove> {
        match activities[..] {
            [first] => Ok(Self::only(first)),
            [Activity::Skip, _] | [_, Activity::Skip] => Err(IllegalMove(
                "A skip takes the whole day, so it goes alone.".into(),
            )),
            [first, second] => Ok(Self {
                first,
                second: Some(second),
            }),
            _ => Err(IllegalMove("Plan one activity or two.".into())),
        }
    }
}

impl From<Plan> for Vec<Activity> {
    fn from(plan: Plan) -> Self {
        plan.activities().collect()
    }
}
