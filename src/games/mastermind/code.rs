//! Codes, marks and board sizes.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::engine::{BadSetup, IllegalMove, SeededRng};

pub(crate) const MOST_PEGS: usize = 6;
pub(crate) const MOST_COLOURS: usize = 10;
pub(crate) const MOST_GUESSES: usize = 14;
const NO_PEG: u8 = u8::MAX;

/// A row of pegs, packed with how many it has of each colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Code {
    pegs: [u8; MOST_PEGS],
    counts: [u8; MOST_COLOURS],
}

/// A colour's digit: 1 to 9, and then 0.
pub(crate) fn digit(colour: u8) -> char {
    char::from(b'0' + (colour + 1) % 10)
}

/// The colour that a digit stands for.
fn colour(digit: char) -> Option<u8> {
    digit.to_digit(10).map(|value| (value as u8 + 9) % 10)
}

impl Code {
    pub(super) const EMPTY: Self = Self {
        pegs: [NO_PEG; MOST_PEGS],
        counts: [0; MOST_COLOURS],
    };

    pub(super) fn with(mut self, place: usize, colour: u8) -> Self {
        self.pegs[place] = colour;
        self.counts[usize::from(colour)] += 1;
        self
    }

    pub(crate) fn new(colours: impl IntoIterator<Item = u8>) -> Self {
        colours
            .into_iter()
            .take(MOST_PEGS)
            .enumerate()
            .fold(Self::EMPTY, |code, (place, colour)| {
                code.with(place, colour)
            })
    }

    pub(crate) fn pegs(&self) -> &[u8] {
        &self.pegs[..self
            .pegs
            .iter()
            .position(|&peg| peg == NO_PEG)
            .unwrap_or(MOST_PEGS)]
    }

    pub(super) fn counts(&self) -> &[u8; MOST_COLOURS] {
        &self.counts
    }

    /// The colours in use, one bit each.
    pub(super) fn colour_mask(&self) -> u16 {
        self.counts
            .iter()
            .enumerate()
            .fold(0, |mask, (colour, &count)| {
                mask | u16::from(count > 0) << colour
            })
    }

    #[inline]
    pub(crate) fn mark(&self, other: &Self) -> Mark {
        let black = self
            .pegs
            .iter()
            .zip(other.pegs)
            .map(|(&a, b)| u8::from(a == b && a != NO_PEG))
            .sum();
        let common: u8 = self
            .counts
            .iter()
            .zip(other.counts)
            .map(|(&a, b)| a.min(b))
            .sum();
        Mark {
            black,
            white: common - black,
        }
    }
}

impl Code {
    /// The digits apart, so that a screen reader does not say them as one number.
    pub(super) fn spaced(self) -> String {
        let digits: Vec<String> = self
            .pegs()
            .iter()
            .map(|&peg| digit(peg).to_string())
            .collect();
        digits.join(" ")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.pegs().iter().copied().map(digit).collect::<String>())
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}

impl TryFrom<String> for Code {
    type Error = IllegalMove;

    fn try_from(text: String) -> Result<Self, IllegalMove> {
        let colours: Option<Vec<u8>> = text
            .chars()
            .filter(|c| !c.is_whitespace())
            .map(colour)
            .collect();
        let colours = colours.filter(|colours| colours.len() <= MOST_PEGS);
        colours
            .map(Self::new)
            .ok_or_else(|| IllegalMove("A code is one digit for each peg, such as 1123.".into()))
    }
}

/// The answer to a guess: a black for each peg in place, a white for each other peg of a right
/// colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub black: u8,
    pub white: u8,
}

impl Mark {
    /// How many values [`Mark::slot`] can take.
    pub(super) const SLOTS: usize = 64;

    /// The blacks and the whites together.
    pub(crate) fn total(self) -> usize {
        usize::from(self.black + self.white)
    }

    /// A small number unique to this mark: eight for each black, plus one for each black or white.
    pub(super) fn slot(self) -> usize {
        usize::from(self.black * 9 + self.white)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} black, {} white", self.black, self.white)
    }
}

/// A guess and the mark that it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Row {
    pub guess: Code,
    pub mark: Mark,
}

/// The size and rules of a board: its pegs, colours, repeats and number of guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BoardSpec {
    pub pegs: usize,
    pub colours: usize,
    pub repeats: bool,
    pub guesses: usize,
}

/// A board that has a name and a leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Preset {
    Classic,
    Super,
    BullsAndCows,
}

impl Preset {
    pub(crate) fn board(self) -> BoardSpec {
        match self {
            Self::Classic => BoardSpec::CLASSIC,
            Self::Super => BoardSpec {
                pegs: 5,
                colours: 8,
                repeats: true,
                guesses: 12,
            },
            Self::BullsAndCows => BoardSpec {
                pegs: 4,
                colours: 10,
                repeats: false,
                guesses: 10,
            },
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Classic => "Classic",
            Self::Super => "Super",
            Self::BullsAndCows => "Bulls and Cows",
        }
    }
}

impl BoardSpec {
    pub(crate) const CLASSIC: Self = Self {
        pegs: 4,
        colours: 6,
        repeats: true,
        guesses: 10,
    };
    pub(crate) fn preset(self) -> Option<Preset> {
        Preset::VARIANTS
            .iter()
            .copied()
            .find(|preset| preset.board() == self)
    }

    pub(crate) fn validate(self) -> Result<(), BadSetup> {
        BadSetup::unless(
            (3..=MOST_PEGS).contains(&self.pegs),
            "A code has 3 to 6 pegs.",
        )?;
        BadSetup::unless(
            (2..=MOST_COLOURS).contains(&self.colours),
            "There are 2 to 10 colours.",
        )?;
        BadSetup::unless(
            (1..=MOST_GUESSES).contains(&self.guesses),
            "A game has 1 to 14 guesses.",
        )?;
        let Self { pegs, colours, .. } = self;
        let reason =
            format!("{pegs} pegs need {pegs} colours without repeats, and there are {colours}.");
        BadSetup::unless(self.repeats || colours >= pegs, &reason)
    }

    pub(crate) fn check(self, code: Code) -> Result<(), IllegalMove> {
        IllegalMove::unless(
            code.pegs().len() == self.pegs,
            &format!("A code has {} pegs.", self.pegs),
        )?;
        let known = code
            .pegs()
            .iter()
            .all(|&peg| usize::from(peg) < self.colours);
        IllegalMove::unless(known, &format!("The colours are 1 to {}.", self.colours))?;
        IllegalMove::unless(
            self.repeats || code.counts.iter().all(|&count| count < 2),
            "No colour may be used twice in this game.",
        )
    }

    /// Every mark that can be given, the winning one last.
    pub(crate) fn marks(self) -> impl Iterator<Item = Mark> {
        let pegs = self.pegs as u8;
        let all = (0..=pegs)
            .flat_map(move |black| (0..=pegs - black).map(move |white| Mark { black, white }));
        all.filter(move |mark| (mark.black, mark.white) != (pegs - 1, 1))
    }

    pub(crate) fn win(self) -> Mark {
        Mark {
            black: self.pegs as u8,
            white: 0,
        }
    }

    /// How many codes there are.
    pub(crate) fn size(self) -> usize {
        (0..self.pegs)
            .map(|used| {
                if self.repeats {
                    self.colours
                } else {
                    self.colours - used
                }
            })
            .product()
    }

    /// Every code that agrees with the rows, in rising order.
    pub(crate) fn fitting(self, rows: &[Row]) -> Vec<Code> {
        let mut codes = Vec::new();
        self.extend(Code::EMPTY, 0, rows, &mut codes);
        codes
    }

    /// Adds to `codes` each code that agrees with the rows and shares its first `place` pegs with
    /// `start`.
    fn extend(self, start: Code, place: usize, rows: &[Row], codes: &mut Vec<Code>) {
        // Each peg still to come adds at most one black and one right colour.
        let left = (self.pegs - place) as u8;
        let can_fit = |row: &Row| {
            let so_far = start.mark(&row.guess);
            let within = |now: u8, wanted: u8| (now..=now + left).contains(&wanted);
            within(so_far.black, row.mark.black)
                && within(so_far.black + so_far.white, row.mark.black + row.mark.white)
        };
        if !rows.iter().all(can_fit) {
            return;
        }
        if left == 0 {
            return codes.push(start);
        }
        for colour in (0..self.colours).filter(|&colour| self.repeats || start.counts[colour] == 0)
        {
            self.extend(start.with(place, colour as u8), place + 1, rows, codes);
        }
    }

    pub(crate) fn deal(self, rng: &mut SeededRng) -> Code {
        let mut colours: Vec<u8> = (0..self.colours as u8).collect();
        Code::new((0..self.pegs).map(|_| {
            let place = rng.below(colours.len());
            if self.repeats {
                colours[place]
            } else {
                colours.remove(place)
            }
        }))
    }
}
