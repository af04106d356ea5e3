//! Puts a deduction into sentences.

use super::deduction::{Because, Clash, Deduction};
use super::pencil::Fact;
use super::{Row, digit};
use crate::text::{self, count};

/// So many pegs of a colour: `a 4`, `two 4s`.
fn pegs_of(colour: u8, pegs: usize) -> String {
    const NUMBERS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];
    match (pegs, digit(colour)) {
        (1, '8') => "an 8".into(),
        (1, digit) => format!("a {digit}"),
        (_, digit) => format!("{} {digit}s", NUMBERS[pegs]),
    }
}

/// Some pegs, which are in order of colour: `two 1s and a 4`.
fn pegs(colours: &[u8]) -> String {
    let groups = colours.chunk_by(|a, b| a == b);
    text::list(groups.map(|group| pegs_of(group[0], group.len())))
}

/// `peg 2` or `pegs 2 and 4`.
fn places(places: &[usize]) -> String {
    let numbers = text::list(places.iter().map(|place| (place + 1).to_string()));
    format!("{} {numbers}", plural(places.len(), "peg", "pegs"))
}

fn plural<'a>(number: usize, one: &'a str, many: &'a str) -> &'a str {
    if number == 1 { one } else { many }
}

/// Some facts as one clause.
fn clause(facts: &[Fact]) -> String {
    let (mut out, mut has, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for &fact in facts {
        match fact {
            Fact::AtMost { colour, count: 0 } => out.push(digit(colour).to_string()),
            Fact::AtLeast { colour, count } => has.push(pegs_of(colour, count)),
            Fact::AtMost { colour, count: 1 } => has.push(format!("no second {}", digit(colour))),
            Fact::AtMost { colour, count } => {
                has.push(format!("at most {}", pegs_of(colour, count)))
            }
            Fact::At { colour, place } => {
                others.push(format!("peg {} is {}", place + 1, pegs_of(colour, 1)))
            }
            Fact::NotAt { colour, place } => {
                others.push(format!("peg {} is not {}", place + 1, pegs_of(colour, 1)))
            }
        }
    }
    let mut parts: Vec<String> = Vec::new();
    if !out.is_empty() {
        let verb = plural(out.len(), "is", "are");
        parts.push(format!("{} {verb} out", text::list(&out)));
    }
    if !has.is_empty() {
        parts.push(format!("the code has {}", text::list(&has)));
    }
    if !others.is_empty() {
        parts.push(text::list(others));
    }
    parts.join(", and ")
}

impl Clash {
    fn in_words(self, rows: &[Row]) -> String {
        let mark = rows[self.row].mark;
        let (given, noun) = if self.is_of_blacks {
            (mark.black.into(), "black mark")
        } else {
            (mark.total(), "mark")
        };
        let earns = match self.would_be {
            0 => format!("no {noun}s"),
            fewer if fewer < given => format!("only {}", count(fewer, noun)),
            more => format!("at least {}", count(more, noun)),
        };
        format!("row {} would get {earns}, and it has {given}", self.row + 1)
    }
}

impl Deduction {
    pub(super) fn in_words(&self, rows: &[Row]) -> String {
        self.argument(rows) + &self.settled_in_words()
    }

    /// A sentence to add, about the pegs that have one colour left. Empty if there are none.
    fn settled_in_words(&self) -> String {
        let peg = |&(place, colour): &(usize, u8)| {
            format!("{} for peg {}", pegs_of(colour, 1), place + 1)
        };
        match text::list(self.settled.iter().map(peg)) {
            pegs if pegs.is_empty() => pegs,
            pegs => format!(" That leaves only {pegs}."),
        }
    }

    fn argument(&self, rows: &[Row]) -> String {
        let so = clause(&self.facts);
        let has = |row: usize, noun: &str, number: usize| {
            let them = plural(number, "it", "them");
            (format!("Row {} has {}", row + 1, count(number, noun)), them)
        };
        let marks = |row: usize| has(row, "mark", rows[row].mark.total());
        let blacks = |row: usize| has(row, "black mark", rows[row].mark.black.into());
        match self.because {
            Because::MarksEarned { row, ref by } if by.is_empty() => {
                format!("Row {} has no marks, so {so}.", row + 1)
            }
            Because::MarksEarned { row, ref by } => {
                let (has, them) = marks(row);
                let known = pegs(by);
                format!("{has}, and we know of {known} in the code to earn {them}. So {so}.")
            }
            Because::MarksNeeded { row, ref from }
                if from.len() == rows[row].guess.pegs().len() =>
            {
                format!("{}, so the code has every one of its pegs.", marks(row).0)
            }
            Because::MarksNeeded { row, ref from } => {
                let (has, them) = marks(row);
                let are = plural(from.len(), "is", "are");
                format!(
                    "{has}, and only {} {are} left to earn {them}. So {so}.",
                    pegs(from)
                )
            }
            Because::TooFewMarks { row, colour, spare } => {
                let guessed = rows[row].guess.counts()[usize::from(colour)];
                format!(
                    "Row {} has {}, but only {} to spare for them. So {so}.",
                    row + 1,
                    pegs_of(colour, guessed.into()),
                    count(spare, "mark")
                )
            }
            Because::TooManyMarks {
                row,
                colour,
                others,
            } => format!(
                "{}, and could get only {others} without its {}s. So {so}.",
                marks(row).0,
                digit(colour)
            ),
            Because::BlacksEarned { row, ref by } if by.is_empty() => format!(
                "Row {} has no black mark, so none of its pegs is in the right place.",
                row + 1
            ),
            Because::BlacksEarned { row, ref by } => {
                let (has, them) = blacks(row);
                let earn = plural(by.len(), "earns", "earn");
                format!("{has}, and {} {earn} {them}. So {so}.", places(by))
            }
            Because::BlacksNeeded { row, ref from } => format!(
                "{}, and only {} can still be in the right place. So {so}.",
                blacks(row).0,
                places(from)
            ),
            Because::OnlyPlaces {
                colour,
                places: ref left,
            } => format!(
                "The code has {}, and only {} can still take {}.",
                pegs_of(colour, left.len()),
                places(left),
                plural(left.len(), "it", "them")
            ),
            Because::AllPlaced {
                colour,
                places: ref taken,
            } => format!(
                "The code has no more {0}s than {1}, so no other peg is {2}.",
                digit(colour),
                places(taken),
                pegs_of(colour, 1)
            ),
            Because::Full(ref all) => {
                format!(
                    "The code has {}, which leaves no room for more. So {so}.",
                    pegs(all)
                )
            }
            Because::Trial { ref steps, clash } => {
                let supposed: Vec<Fact> = self.facts.iter().map(|fact| fact.opposite()).collect();
                let consequence = |step: &Self| {
                    let (facts, settled) = (clause(&step.facts), step.settled_in_words());
                    match step.rows()[..] {
                        [row] => format!(" Then row {} shows that {facts}.{settled}", row + 1),
                        _ => format!(" Then {facts}.{settled}"),
                    }
                };
                format!(
                    "Suppose that {}.{} But then {}. So {so}.",
                    clause(&supposed),
                    steps.iter().map(consequence).collect::<String>(),
                    clash.in_words(rows)
                )
            }
        }
    }
}
