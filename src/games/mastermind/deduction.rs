//! Deduces as a person does: one small fact at a time, each from as few rows as will prove it.

use super::{BoardSpec, Code, Row, digit};
use crate::text;

/// On a board with more codes than this, the search would keep the player waiting.
const MOST_CODES: usize = 8_000;
/// Past this many rows, only the latest are reasoned from.
const MOST_ROWS: usize = 6;

/// Something that can be known of the code. Places are counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fact {
    Out(Vec<u8>),
    AtLeast {
        colour: u8,
        count: usize,
    },
    Placed {
        colour: u8,
        place: usize,
    },
    NotAt {
        colour: u8,
        place: usize,
    },
    /// No peg of this guess is in the right place.
    Misplaced(Code),
}

impl Fact {
    pub(super) fn holds(&self, code: &Code) -> bool {
        let pegs = code.pegs();
        match *self {
            Self::Out(ref colours) => colours.iter().all(|colour| !pegs.contains(colour)),
            Self::AtLeast { colour, count } => {
                usize::from(code.counts()[usize::from(colour)]) >= count
            }
            Self::Placed { colour, place } => pegs[place] == colour,
            Self::NotAt { colour, place } => pegs[place] != colour,
            Self::Misplaced(guess) => code.mark(&guess).black == 0,
        }
    }

    fn in_words(&self) -> String {
        match *self {
            Self::Out(ref colours) => {
                let names = text::list(colours.iter().map(|&colour| digit(colour).to_string()));
                format!(
                    "{names} {} out",
                    if colours.len() == 1 { "is" } else { "are" }
                )
            }
            Self::AtLeast { colour, count: 1 } => format!("there is a {} somewhere", digit(colour)),
            Self::AtLeast { colour, count } => {
                format!("{count} of the pegs are {}s", digit(colour))
            }
            Self::Placed { colour, place } => format!("peg {} is a {}", place + 1, digit(colour)),
            Self::NotAt { colour, place } => {
                format!("peg {} is not a {}", place + 1, digit(colour))
            }
            Self::Misplaced(_) => "none of its pegs is in the right place".into(),
        }
    }
}

/// A fact, and the rows that prove it, counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Deduction {
    pub rows: Vec<usize>,
    pub fact: Fact,
    /// Whether it also needs the deductions before it.
    pub builds_on_earlier: bool,
}

impl Deduction {
    pub(super) fn in_words(&self, rows: &[Row]) -> String {
        let fact = self.fact.in_words();
        let now = if self.builds_on_earlier { " now" } else { "" };
        let &[row] = &self.rows[..] else {
            let numbers = text::list(self.rows.iter().map(|row| (row + 1).to_string()));
            return format!("Rows {numbers} can{now} be right together only if {fact}.");
        };
        let mark = rows[row].mark;
        let has: String = match (mark.black + mark.white, &self.fact) {
            (0, _) => "no marks".into(),
            (_, Fact::Misplaced(_)) => "no black mark".into(),
            (marks, Fact::Out(_) | Fact::AtLeast { .. }) if !self.builds_on_earlier => {
                text::count(marks.into(), "mark")
            }
            _ => return format!("Row {} can{now} earn its {mark} only if {fact}.", row + 1),
        };
        format!("Row {} has {has}, so {fact}.", row + 1)
    }
}

/// The facts that are true of every one of `codes`, and not of every one of `known`.
fn new_facts(
    board: BoardSpec,
    codes: &[Code],
    known: &[Code],
    only_row: Option<&Row>,
) -> Vec<Fact> {
    let is_new = |fact: &Fact| {
        codes.iter().all(|code| fact.holds(code)) && !known.iter().all(|code| fact.holds(code))
    };
    let colours = || 0..board.colours as u8;
    let cells = || colours().flat_map(|colour| (0..board.pegs).map(move |place| (colour, place)));
    let mut facts = vec![Fact::Out(
        colours()
            .filter(|&colour| is_new(&Fact::Out(vec![colour])))
            .collect(),
    )];
    facts.extend(only_row.map(|row| Fact::Misplaced(row.guess)));
    facts.extend(cells().map(|(colour, place)| Fact::Placed { colour, place }));
    facts.extend(cells().map(|(colour, fewer)| Fact::AtLeast {
        colour,
        count: fewer + 1,
    }));
    facts.retain(is_new);
    // Where a colour is not is slow going, so it is left until the end is near.
    if facts.is_empty() && known.len() <= 12 {
        facts.extend(
            cells()
                .map(|(colour, place)| Fact::NotAt { colour, place })
                .filter(is_new),
        );
    }
    facts
}

/// What the rows prove, in order. Each step takes the fewest rows, and then rules out the most.
pub(super) fn deductions(board: BoardSpec, rows: &[Row]) -> Vec<Deduction> {
    if board.colours.pow(board.pegs as u32) > MOST_CODES {
        return Vec::new();
    }
    let first = rows.len().saturating_sub(MOST_ROWS);
    let mut choices: Vec<Vec<usize>> = (1..1_usize << (rows.len() - first))
        .map(|bits| {
            (first..rows.len())
                .filter(|row| bits >> (row - first) & 1 == 1)
                .collect()
        })
        .collect();
    choices.sort_by_key(Vec::len);
    let fits = |code: &Code, chosen: &[usize]| {
        chosen
            .iter()
            .all(|&row| code.mark(&rows[row].guess) == rows[row].mark)
    };
    let every_code = board.fitting(&[]);
    let mut known = every_code.clone();
    let mut steps: Vec<Deduction> = Vec::new();
    loop {
        let best_of = |choices: &[Vec<usize>]| {
            let proved = choices.iter().flat_map(|chosen| {
                let codes: Vec<Code> = known
                    .iter()
                    .copied()
                    .filter(|code| fits(code, chosen))
                    .collect();
                let only_row = (chosen.len() == 1).then(|| &rows[chosen[0]]);
                let facts = if codes.is_empty() {
                    Vec::new()
                } else {
                    new_facts(board, &codes, &known, only_row)
                };
                facts.into_iter().map(|fact| (chosen.clone(), fact))
            });
            proved.min_by_key(|(_, fact)| known.iter().filter(|code| fact.holds(code)).count())
        };
        let Some((rows, fact)) = choices
            .chunk_by(|a, b| a.len() == b.len())
            .find_map(best_of)
        else {
            return steps;
        };
        known.retain(|code| fact.holds(code));
        let builds_on_earlier = every_code
            .iter()
            .any(|code| fits(code, &rows) && !fact.holds(code));
        steps.push(Deduction {
            rows,
            fact,
            builds_on_earlier,
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::{ChanceKey, Seed};
    use crate::games::mastermind::Preset;

    fn marked(secret: Code, guess: Code) -> Row {
        Row {
            guess,
            mark: secret.mark(&guess),
        }
    }

    #[test]
    fn a_row_without_marks_rules_its_colours_out() {
        let rows = [marked(Code::new([2, 3, 4, 5]), Code::new([0, 0, 1, 1]))];
        let steps = deductions(Preset::Classic.board(), &rows);
        assert_eq!(
            steps[0].in_words(&rows),
            "Row 1 has no marks, so 1 and 2 are out."
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(40))]

        #[test]
        fn each_step_follows_from_its_rows_and_the_steps_before_it(seed in 0..9999_usize, count in 1..7_usize) {
            let mut rng = Seed::new("deduce").nth(seed).rng(ChanceKey::new("test", &[]));
            let board = Preset::Classic.board();
            let secret = board.deal(&mut rng);
            let rows: Vec<Row> = (0..count).map(|_| marked(secret, board.deal(&mut rng))).collect();
            let mut known = board.fitting(&[]);
            for step in deductions(board, &rows) {
                let cited: Vec<Row> = step.rows.iter().map(|&row| rows[row]).collect();
                let fitting = board.fitting(&cited);
                prop_assert!(fitting.iter().filter(|code| known.contains(code)).all(|code| step.fact.holds(code)), "{step:?}");
                prop_assert_eq!(step.builds_on_earlier, fitting.iter().any(|code| !step.fact.holds(code)));
                known.retain(|code| step.fact.holds(code));
            }
            if board.fitting(&rows).len() == 1 {
                prop_assert_eq!(known, [secret]);
            }
        }
    }
}
