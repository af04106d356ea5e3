//! The score card: its thirteen boxes, and how dice score in them.

use serde::{Deserialize, Serialize};

use crate::engine::IllegalMove;

pub(crate) const DICE: usize = 5;
pub(crate) const FACES: usize = 6;
/// The upper boxes earn a bonus once they total this much.
pub(crate) const UPPER_GOAL: u16 = 63;
pub(crate) const UPPER_BONUS: u16 = 35;
pub(super) const JOKER_BONUS: u16 = 100;

/// How many dice show each face.
pub(crate) type Counts = [u8; FACES];

pub(crate) fn counts(faces: impl IntoIterator<Item = u8>) -> Counts {
    let mut counts = [0; FACES];
    for face in faces {
        counts[usize::from(face) - 1] += 1;
    }
    counts
}

/// A box on the score card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Slot {
    Ones,
    Twos,
    Threes,
    Fours,
    Fives,
    Sixes,
    ThreeOfAKind,
    FourOfAKind,
    FullHouse,
    SmallStraight,
    LargeStraight,
    FiveOfAKind,
    Chance,
}

impl Slot {
    pub(crate) const ALL: [Self; 13] = [
        Self::Ones,
        Self::Twos,
        Self::Threes,
        Self::Fours,
        Self::Fives,
        Self::Sixes,
        Self::ThreeOfAKind,
        Self::FourOfAKind,
        Self::FullHouse,
        Self::SmallStraight,
        Self::LargeStraight,
        Self::FiveOfAKind,
        Self::Chance,
    ];

    pub(crate) fn name(self) -> &'static str {
        const NAMES: [&str; 13] = [
            "Ones",
            "Twos",
            "Threes",
            "Fours",
            "Fives",
            "Sixes",
            "Three of a kind",
            "Four of a kind",
            "Full house",
            "Small straight",
            "Large straight",
            "Five of a kind",
            "Chance",
        ];
        NAMES[self as usize]
    }

    pub(crate) fn is_upper(self) -> bool {
        (self as usize) < FACES
    }

    /// What the dice score here. A joker pays the fixed boxes in full.
    pub(super) fn points(self, dice: Counts, joker: bool) -> u16 {
        let sum = (1..)
            .zip(dice)
            .map(|(face, count)| face * u16::from(count))
            .sum();
        let alike = |least: u8| dice.iter().any(|&count| count >= least);
        let run = |length: usize| joker || dice.windows(length).any(|faces| !faces.contains(&0));
        let (made, points) = match self {
            Self::ThreeOfAKind => (alike(3), sum),
            Self::FourOfAKind => (alike(4), sum),
            Self::FullHouse => (joker || dice.contains(&3) && dice.contains(&2), 25),
            Self::SmallStraight => (run(4), 30),
            Self::LargeStraight => (run(5), 40),
            Self::FiveOfAKind => (alike(5), 50),
            Self::Chance => (true, sum),
            upper => (true, (upper as u16 + 1) * u16::from(dice[upper as usize])),
        };
        if made { points } else { 0 }
    }
}

/// The points and bonuses that filling a box earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fill {
    pub points: u16,
    pub upper_bonus: u16,
    pub joker_bonus: u16,
}

impl Fill {
    pub(crate) fn total(self) -> u16 {
        self.points + self.upper_bonus + self.joker_bonus
    }
}

/// The part of a score card that affects the points still to come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CardState {
    /// One bit for each box.
    pub(super) filled: u16,
    /// The upper total, up to the goal.
    pub(super) upper: u16,
    /// The Five of a kind box holds 50, so each joker earns a bonus.
    pub(super) joker_pays: bool,
}

impl CardState {
    pub(crate) fn is_open(self, slot: Slot) -> bool {
        self.filled >> slot as usize & 1 == 0
    }

    pub(crate) fn open(self) -> impl Iterator<Item = Slot> {
        Slot::ALL
            .into_iter()
            .filter(move |&slot| self.is_open(slot))
    }

    /// The upper box of a joker's face. Five dice alike are a joker once Five of a kind is filled.
    pub(crate) fn joker(self, dice: Counts) -> Option<Slot> {
        let face = dice.iter().position(|&count| count == 5)?;
        if self.is_open(Slot::FiveOfAKind) {
            None
        } else {
            Some(Slot::ALL[face])
        }
    }

    /// What the dice would earn in a box. `None` if it is filled, or a joker must go elsewhere.
    pub(crate) fn fill(self, slot: Slot, dice: Counts) -> Option<Fill> {
        let joker = self.joker(dice);
        let allowed = match joker {
            Some(own) if self.is_open(own) => slot == own,
            Some(_) => !slot.is_upper() || self.open().all(Slot::is_upper),
            None => true,
        };
        (allowed && self.is_open(slot)).then(|| {
            let points = slot.points(dice, joker.is_some());
            let reached = self.upper < UPPER_GOAL && self.after(slot, points).upper == UPPER_GOAL;
            Fill {
                points,
                upper_bonus: UPPER_BONUS * u16::from(reached),
                joker_bonus: JOKER_BONUS * u16::from(joker.is_some() && self.joker_pays),
            }
        })
    }

    #[inline]
    pub(super) fn after(self, slot: Slot, points: u16) -> Self {
        Self {
            filled: self.filled | 1 << slot as usize,
            upper: (self.upper + if slot.is_upper() { points } else { 0 }).min(UPPER_GOAL),
            joker_pays: self.joker_pays || slot == Slot::FiveOfAKind && points > 0,
        }
    }
}

/// One player's score card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Card {
    pub sheet: CardState,
    boxes: [Option<u16>; 13],
    pub joker_bonus: u16,
}

impl Card {
    pub(crate) fn get(&self, slot: Slot) -> Option<u16> {
        self.boxes[slot as usize]
    }

    pub(crate) fn upper(&self) -> u16 {
        self.boxes[..FACES].iter().flatten().sum()
    }

    pub(crate) fn upper_bonus(&self) -> u16 {
        UPPER_BONUS * u16::from(self.upper() >= UPPER_GOAL)
    }

    pub(crate) fn total(&self) -> u16 {
        self.boxes.iter().flatten().sum::<u16>() + self.upper_bonus() + self.joker_bonus
    }

    pub(super) fn write(&mut self, slot: Slot, dice: Counts) -> Result<Fill, IllegalMove> {
        let fill = self.sheet.fill(slot, dice).ok_or_else(|| {
            IllegalMove(match self.sheet.joker(dice) {
                Some(own) if self.sheet.is_open(own) => {
                    format!("This joker must go in {}.", own.name())
                }
                Some(_) if self.sheet.is_open(slot) => "This joker must go in a lower box.".into(),
                _ => format!("{} is filled already.", slot.name()),
            })
        })?;
        self.boxes[slot as usize] = Some(fill.points);
        self.joker_bonus += fill.joker_bonus;
        self.sheet = self.sheet.after(slot, fill.points);
        Ok(fill)
    }
}
