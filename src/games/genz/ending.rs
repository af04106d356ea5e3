//! The nine endings, and the score that each needs.

use serde::Deserialize;

/// How a game ends. The first five follow from the score, and the last four end it early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ending {
    Thriving,
    Balanced,
    Thread,
    BurnedOut,
    Disaster,
    Burnout,
    Academic,
    Exhaustion,
    Bankrupt,
}

impl Ending {
    pub(crate) const ALL: [Self; 9] = [
        Self::Thriving,
        Self::Balanced,
        Self::Thread,
        Self::BurnedOut,
        Self::Disaster,
        Self::Burnout,
        Self::Academic,
        Self::Exhaustion,
        Self::Bankrupt,
    ];

    /// The least score that thrives.
    pub(crate) const THRIVING_SCORE: f64 = 80.0;

    /// The least score of each ending above the worst, the best first.
    pub(crate) const LEAST_SCORES: [(Self, f64); 4] = [
        (Self::Thriving, Self::THRIVING_SCORE),
        (Self::Balanced, 60.0),
        (Self::Thread, 40.0),
        (Self::BurnedOut, 20.0),
    ];

    /// The ending of a week that did not end early.
    #[inline]
    pub(crate) fn for_score(score: f64) -> Self {
        Self::LEAST_SCORES
            .into_iter()
            .find(|&(_, least)| score >= least)
            .map_or(Self::Disaster, |(ending, _)| ending)
    }

    /// The id and the name.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Thriving => ("thriving", "Thriving Student"),
            Self::Balanced => ("balanced", "Balanced but Tired"),
            Self::Thread => ("thread", "Hanging by a Thread"),
            Self::BurnedOut => ("burned-out", "Burned Out"),
            Self::Disaster => ("disaster", "Gen-Z Disaster"),
            Self::Burnout => ("burnout", "Burnout"),
            Self::Academic => ("academic", "Failed Studies"),
            Self::Exhaustion => ("exhaustion", "Exhaustion"),
            Self::Bankrupt => ("bankrupt", "Bankrupt"),
        }
    }

    pub(crate) fn id(self) -> &'static str {
        self.words().0
    }

    pub(crate) fn name(self) -> &'static str {
        self.words().1
    }

    /// Whether it cuts the game short, with a score of 0.
    #[inline]
    pub(crate) fn is_early(self) -> bool {
        self.message().is_some()
    }

    /// The fixed message of an early ending.
    #[inline]
    pub(crate) fn message(self) -> Option<&'static str> {
        match self {
            Self::Burnout => Some("You burned out and couldn't continue."),
            Self::Academic => Some("You failed your studies and were removed from uni."),
            Self::Exhaustion => Some("You collapsed from exhaustion and couldn't continue."),
            Self::Bankrupt => Some("You went bankrupt and had to drop out."),
            _ => None,
        }
    }
}
