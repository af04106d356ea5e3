//! Deduces as a person does: one small step at a time, each with a reason that can be checked.

use super::pencil::{Fact, Pencil};
use super::{BoardSpec, Row};

/// The most steps from a supposition to the row that it fails. More could not be followed.
const LONGEST_TRIAL: usize = 2;

/// Where to look for the next step. Rows are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    /// Which of a row's pegs earn its marks, of either kind.
    Marks(usize),
    /// Which of a row's pegs earn its black marks.
    Blacks(usize),
    /// Where the pegs of one colour can go.
    Colour(u8),
    /// Whether the colours that are known fill the code.
    Full,
    Suppose(Fact),
}

/// Why a step holds. A list of colours has one entry for each peg.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Because {
    /// These pegs are known to be in the code, and earn all the row's marks.
    MarksEarned { row: usize, by: Vec<u8> },
    /// No other peg of the row can earn a mark.
    MarksNeeded { row: usize, from: Vec<u8> },
    /// The row has more pegs of the colour than it has marks to spare for them.
    TooFewMarks {
        row: usize,
        colour: u8,
        spare: usize,
    },
    /// The row's other colours can earn only so many of its marks.
    TooManyMarks {
        row: usize,
        colour: u8,
        others: usize,
    },
    /// The pegs in these places earn all the row's black marks.
    BlacksEarned { row: usize, by: Vec<usize> },
    /// No other peg of the row can be in the right place.
    BlacksNeeded { row: usize, from: Vec<usize> },
    /// The code has so many of the colour that they need every place that is left for it.
    OnlyPlaces { colour: u8, places: Vec<usize> },
    /// The code has no more of the colour than are in these places.
    AllPlaced { colour: u8, places: Vec<usize> },
    /// These pegs are the whole code.
    Full(Vec<u8>),
    /// The opposite would lead by these steps to a row with the wrong marks.
    Trial { steps: Vec<Deduction>, clash: Clash },
}

/// A row that cannot have the marks that it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clash {
    pub row: usize,
    /// Whether it is about the black marks alone.
    pub is_of_blacks: bool,
    /// The nearest that the row could come to what it was given.
    pub would_be: usize,
}

/// One step: what is newly known, and why.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Deduction {
    pub facts: Vec<Fact>,
    pub because: Because,
    /// Each place that the facts leave just one colour for, with that colour.
    pub settled: Vec<(usize, u8)>,
    /// Each place and colour that is ruled out once this step is made.
    pub ruled_out: Vec<(usize, u8)>,
}

impl Deduction {
    /// The rows that the step speaks of.
    pub(super) fn rows(&self) -> Vec<usize> {
        match &self.because {
            Because::MarksEarned { row, .. }
            | Because::MarksNeeded { row, .. }
            | Because::TooFewMarks { row, .. }
            | Because::TooManyMarks { row, .. }
            | Because::BlacksEarned { row, .. }
            | Because::BlacksNeeded { row, .. } => vec![*row],
            Because::OnlyPlaces { .. } | Because::AllPlaced { .. } | Because::Full(_) => Vec::new(),
            Because::Trial { steps, clash } => {
                let on_the_way = steps.iter().flat_map(Self::rows);
                on_the_way.chain([clash.row]).collect()
            }
        }
    }
}

/// The rows of a game, with what has been deduced from them so far.
#[derive(Clone, Copy)]
struct Reasoner<'a> {
    rows: &'a [Row],
    pencil: Pencil,
}

impl Reasoner<'_> {
    fn with(self, facts: &[Fact]) -> Self {
        Self {
            pencil: self.pencil.with(facts),
            ..self
        }
    }

    /// A step, if any of its facts is new.
    fn step(&self, facts: impl IntoIterator<Item = Fact>, because: Because) -> Option<Deduction> {
        let is_new = |fact: &Fact| !self.pencil.knows(*fact);
        let facts: Vec<Fact> = facts.into_iter().filter(is_new).collect();
        let after = self.pencil.with(&facts);
        let is_newly_settled = |&(place, colour): &(usize, u8)| {
            after.must_be(place, colour)
                && !self.pencil.must_be(place, colour)
                && !facts.contains(&Fact::At { colour, place })
        };
        let settled = after.cells().filter(is_newly_settled).collect();
        (!facts.is_empty()).then(|| Deduction {
            settled,
            ruled_out: after.ruled_out(),
            facts,
            because,
        })
    }

    fn in_guess(&self, row: usize, colour: u8) -> usize {
        self.rows[row].guess.counts()[usize::from(colour)].into()
    }

    /// The pegs of a row that are sure to earn a mark, and those that may.
    fn earners(&self, row: usize) -> [Vec<u8>; 2] {
        [Pencil::fewest, Pencil::most].map(|bound| {
            let pegs = |colour: u8| {
                vec![colour; self.in_guess(row, colour).min(bound(&self.pencil, colour))]
            };
            self.pencil.colours().flat_map(pegs).collect()
        })
    }

    /// The places in which a row is sure to be right, and those in which it may be.
    fn right_places(&self, row: usize) -> [Vec<usize>; 2] {
        let pegs = self.rows[row].guess.pegs();
        [Pencil::must_be, Pencil::may_be].map(|test| {
            self.pencil
                .places(|place| test(&self.pencil, place, pegs[place]))
        })
    }

    fn by_marks(&self, row: usize) -> Option<Deduction> {
        let marks = self.rows[row].mark.total();
        let [sure, possible] = self.earners(row);
        let others = |pegs: &[u8], colour: u8| pegs.iter().filter(|&&peg| peg != colour).count();
        let limit = |colour: u8| {
            let count = marks.saturating_sub(others(&sure, colour));
            (count < self.in_guess(row, colour)).then_some(Fact::AtMost { colour, count })
        };
        let need = |colour: u8| Fact::AtLeast {
            colour,
            count: marks.saturating_sub(others(&possible, colour)),
        };
        let colours = || self.pencil.colours();
        if sure.len() == marks {
            let by = sure.clone();
            return self.step(
                colours().filter_map(limit),
                Because::MarksEarned { row, by },
            );
        }
        if possible.len() == marks {
            let from = possible.clone();
            return self.step(colours().map(need), Because::MarksNeeded { row, from });
        }
        let needed = colours().find_map(|colour| {
            let others = others(&possible, colour);
            self.step(
                [need(colour)],
                Because::TooManyMarks {
                    row,
                    colour,
                    others,
                },
            )
        });
        needed.or_else(|| {
            colours().find_map(|colour| {
                let spare = marks.saturating_sub(others(&sure, colour));
                self.step(limit(colour), Because::TooFewMarks { row, colour, spare })
            })
        })
    }

    fn by_blacks(&self, row: usize) -> Option<Deduction> {
        let Row { guess, mark } = &self.rows[row];
        let [sure, possible] = self.right_places(row);
        let unsure: Vec<(usize, u8)> = possible
            .iter()
            .filter(|place| !sure.contains(place))
            .map(|&place| (place, guess.pegs()[place]))
            .collect();
        let unsure = unsure.into_iter();
        if sure.len() == usize::from(mark.black) {
            let facts = unsure.map(|(place, colour)| Fact::NotAt { colour, place });
            self.step(facts, Because::BlacksEarned { row, by: sure })
        } else if possible.len() == usize::from(mark.black) {
            let facts = unsure.map(|(place, colour)| Fact::At { colour, place });
            let from = possible;
            self.step(facts, Because::BlacksNeeded { row, from })
        } else {
            None
        }
    }

    fn by_colour(&self, colour: u8) -> Option<Deduction> {
        let pencil = &self.pencil;
        let open = pencil.places(|place| pencil.may_be(place, colour));
        let places = pencil.places(|place| pencil.must_be(place, colour));
        if open.len() == pencil.fewest(colour) {
            let facts = open
                .clone()
                .into_iter()
                .map(|place| Fact::At { colour, place });
            let places = open;
            self.step(facts, Because::OnlyPlaces { colour, places })
        } else if places.len() == pencil.most(colour) {
            let others = pencil.places(|place| !places.contains(&place)).into_iter();
            let facts = others.map(|place| Fact::NotAt { colour, place });
            self.step(facts, Because::AllPlaced { colour, places })
        } else {
            None
        }
    }

    fn by_full_code(&self) -> Option<Deduction> {
        let pencil = &self.pencil;
        let known = |colour: u8| vec![colour; pencil.fewest(colour)];
        let pegs: Vec<u8> = pencil.colours().flat_map(known).collect();
        let limits = pencil.colours().map(|colour| Fact::AtMost {
            colour,
            count: pencil.fewest(colour),
        });
        (pegs.len() == pencil.board.pegs).then(|| self.step(limits, Because::Full(pegs)))?
    }

    fn clash(&self) -> Option<Clash> {
        self.rows.iter().enumerate().find_map(|(row, made)| {
            let marks = self.earners(row).map(|pegs| pegs.len());
            let blacks = self.right_places(row).map(|places| places.len());
            let kinds = [
                (false, made.mark.total(), marks),
                (true, made.mark.black.into(), blacks),
            ];
            kinds
                .into_iter()
                .find_map(|(is_of_blacks, given, [fewest, most])| {
                    let would_be = given.min(most).max(fewest);
                    (would_be != given).then_some(Clash {
                        row,
                        is_of_blacks,
                        would_be,
                    })
                })
        })
    }

    /// The steps, up to so many, that lead from here to a clash.
    fn refutation(&self, steps_left: usize) -> Option<(Vec<Deduction>, Clash)> {
        if self.pencil.is_impossible() {
            return None;
        }
        if let Some(clash) = self.clash() {
            return Some((Vec::new(), clash));
        }
        let steps_left = steps_left.checked_sub(1)?;
        self.direct_steps().into_iter().find_map(|(_, step)| {
            let (mut steps, clash) = self.with(&step.facts).refutation(steps_left)?;
            steps.insert(0, step);
            Some((steps, clash))
        })
    }

    fn by_trial(&self, supposed: Fact, most_steps: usize) -> Option<Deduction> {
        if self.pencil.knows(supposed) || self.pencil.knows(supposed.opposite()) {
            return None;
        }
        let trial = self.with(&[supposed]);
        let (steps, clash) = (0..=most_steps).find_map(|steps| trial.refutation(steps))?;
        self.step([supposed.opposite()], Because::Trial { steps, clash })
    }

    fn follow(&self, rule: Rule) -> Option<Deduction> {
        match rule {
            Rule::Marks(row) => self.by_marks(row),
            Rule::Blacks(row) => self.by_blacks(row),
            Rule::Colour(colour) => self.by_colour(colour),
            Rule::Full => self.by_full_code(),
            Rule::Suppose(fact) => self.by_trial(fact, LONGEST_TRIAL),
        }
    }

    /// Every step that needs no supposition.
    fn direct_steps(&self) -> Vec<(Rule, Deduction)> {
        let rows = || 0..self.rows.len();
        (rows().map(Rule::Marks))
            .chain(rows().map(Rule::Blacks))
            .chain(self.pencil.colours().map(Rule::Colour))
            .chain([Rule::Full])
            .filter_map(|rule| Some((rule, self.follow(rule)?)))
            .collect()
    }

    /// Of those, the first that rules out most.
    fn best_direct_step(&self) -> Option<(Rule, Deduction)> {
        let steps = self.direct_steps().into_iter().rev();
        steps.max_by_key(|(_, step)| step.ruled_out.len())
    }

    /// The shortest trial, and of those one about a whole colour if there is any.
    fn best_trial(&self) -> Option<(Rule, Deduction)> {
        let present = self
            .pencil
            .colours()
            .map(|colour| Fact::AtLeast { colour, count: 1 });
        let mut suppositions: Vec<Fact> =
            present.flat_map(|fact| [fact, fact.opposite()]).collect();
        for place in 0..self.pencil.board.pegs {
            suppositions.extend(
                self.pencil
                    .colours()
                    .map(|colour| Fact::At { colour, place }),
            );
        }
        (0..=LONGEST_TRIAL).find_map(|most_steps| {
            let tried =
                |&fact: &Fact| Some((Rule::Suppose(fact), self.by_trial(fact, most_steps)?));
            suppositions.iter().find_map(tried)
        })
    }

    /// The steps that some rules give in turn, if they lead to the code.
    fn solution_by(mut self, rules: &[Rule]) -> Option<Vec<Deduction>> {
        let mut steps: Vec<Deduction> = Vec::new();
        for &rule in rules {
            if let Some(step) = self.follow(rule) {
                self = self.with(&step.facts);
                steps.push(step);
            }
        }
        self.pencil.is_solved().then_some(steps)
    }
}

/// The first things to notice in some rows, in order.
pub(super) fn first_steps(board: BoardSpec, rows: &[Row]) -> impl Iterator<Item = Deduction> {
    let mut reasoner = Reasoner {
        rows,
        pencil: Pencil::blank(board),
    };
    std::iter::from_fn(move || {
        let (_, step) = reasoner.best_direct_step()?;
        reasoner = reasoner.with(&step.facts);
        Some(step)
    })
}

/// The steps from some rows to their one code, with none that is not needed. `None` if such
/// steps cannot reach it.
pub(super) fn solution(board: BoardSpec, rows: &[Row]) -> Option<Vec<Deduction>> {
    let start = Reasoner {
        rows,
        pencil: Pencil::blank(board),
    };
    let mut reasoner = start;
    let mut rules: Vec<Rule> = Vec::new();
    while !reasoner.pencil.is_solved() {
        let (rule, step) = reasoner
            .best_direct_step()
            .or_else(|| reasoner.best_trial())?;
        reasoner = reasoner.with(&step.facts);
        rules.push(rule);
    }
    for place in (0..rules.len()).rev() {
        let rule = rules.remove(place);
        if start.solution_by(&rules).is_none() {
            rules.insert(place, rule);
        }
    }
    start.solution_by(&rules)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::{ChanceKey, Seed};
    use crate::games::mastermind::{Code, Preset};

    fn marked(secret: Code, guess: Code) -> Row {
        Row {
            guess,
            mark: secret.mark(&guess),
        }
    }

    fn holds(fact: Fact, code: &Code) -> bool {
        let has = |colour: u8| usize::from(code.counts()[usize::from(colour)]);
        match fact {
            Fact::AtMost { colour, count } => has(colour) <= count,
            Fact::AtLeast { colour, count } => has(colour) >= count,
            Fact::At { colour, place } => code.pegs()[place] == colour,
            Fact::NotAt { colour, place } => code.pegs()[place] != colour,
        }
    }

    #[test]
    fn each_step_gives_its_reason() {
        let code = |digits: &str| Code::try_from(digits.to_owned()).unwrap();
        let rows = ["1122", "1323", "3144"].map(|guess| marked(code("3345"), code(guess)));
        let steps: Vec<String> = first_steps(Preset::Classic.board(), &rows)
            .take(2)
            .map(|step| step.in_words(&rows))
            .collect();
        assert_eq!(
            steps,
            [
                "Row 1 has no marks, so 1 and 2 are out.",
                "Row 2 has 2 marks, and only two 3s are left to earn them. So the code has two 3s."
            ]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(60))]

        #[test]
        fn each_step_follows_from_its_rows_and_the_steps_before_it(seed in 0..9999_usize, count in 1..7_usize, repeats: bool) {
            let mut rng = Seed::new("deduce").nth(seed).rng(ChanceKey::new("test", &[]));
            let board = BoardSpec { repeats, ..Preset::Classic.board() };
            let secret = board.deal(&mut rng);
            let rows: Vec<Row> = (0..count).map(|_| marked(secret, board.deal(&mut rng))).collect();
            let solved = solution(board, &rows);
            let mut known = board.fitting(&[]);
            for step in solved.clone().unwrap_or_else(|| first_steps(board, &rows).collect()) {
                let cited: Vec<Row> = step.rows().iter().map(|&row| rows[row]).collect();
                let follows = |code: &Code| step.facts.iter().all(|&fact| holds(fact, code));
                prop_assert!(board.fitting(&cited).iter().filter(|code| known.contains(code)).all(follows), "{step:?}");
                known.retain(follows);
                for &(place, colour) in &step.ruled_out {
                    prop_assert!(known.iter().all(|code| code.pegs()[place] != colour));
                }
            }
            if solved.is_some() {
                prop_assert_eq!(known, [secret]);
            }
        }
    }
}
