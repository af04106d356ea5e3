//! Mastermind's text: prompts, narration, results and achievements.

use super::{BoardSpec, Event, Mark, Mastermind, Mode, Move, Phase, Preset, Round, Row};
use crate::engine::{
    Achievement, Contest, Game, IllegalMove, Prompt, Remark, Reply, Seat, ShareGrid, Square, Tone,
    Wording, result,
};
use crate::text::count;

impl Mastermind {
    fn broke_within(&self, seat: Seat, board: BoardSpec, guesses: usize) -> bool {
        self.mode == Mode::Solo
            && self.board == board
            && self.is_broken(&self.round)
            && self.score(seat) <= guesses
    }

    pub(crate) fn outcome(&self, round: &Round) -> String {
        let name = self.name(round.breaker);
        match (round.rows.last(), round.secret) {
            (Some(row), _) if self.is_broken(round) => {
                format!(
                    "{name} broke {} in {}",
                    row.guess,
                    count(round.rows.len(), "guess")
                )
            }
            (_, Some(secret)) => format!("{name} ran out of guesses. The code was {secret}"),
            (_, None) => format!("{name} ran out of guesses"),
        }
    }

    /// The board's rules in a few words.
    pub(crate) fn rules(&self) -> String {
        let BoardSpec {
            pegs,
            colours,
            repeats,
            ..
        } = self.board;
        format!(
            "{pegs} pegs, {colours} colours, {}",
            if repeats {
                "repeats allowed"
            } else {
                "no repeats"
            }
        )
    }
}

impl Wording for Mastermind {
    const ACHIEVEMENTS: &'static [Achievement<Self>] = &[
        Achievement {
            id: "safecracker",
            goal: "Break a Classic code in 4 guesses",
            earned: |game, seat| game.broke_within(seat, BoardSpec::CLASSIC, 4),
        },
        Achievement {
            id: "supermind",
            goal: "Break a Super code in 6 guesses",
            earned: |game, seat| game.broke_within(seat, Preset::Super.board(), 6),
        },
        Achievement {
            id: "cowhand",
            goal: "Win Bulls and Cows in 5 guesses",
            earned: |game, seat| game.broke_within(seat, Preset::BullsAndCows.board(), 5),
        },
    ];

    fn title(&self) -> String {
        match self.board.preset() {
            Some(preset) if preset != Preset::Classic => format!("Mastermind · {}", preset.name()),
            _ => "Mastermind".into(),
        }
    }

    fn contest(&self) -> Option<Contest> {
        let preset: &str = self.board.preset()?.into();
        let contest = Contest {
            id: format!("{}/{preset}", self.mode()),
            title: self.title(),
        };
        match self.mode {
            Mode::Solo => Some(contest),
            Mode::Versus => Some(contest.versus(self.rounds / 2)),
            Mode::Computer => None,
        }
    }

    fn narrate(&self, event: &Event) -> Option<Remark> {
        Some(match *event {
            Event::CodeSet => Tone::Plain.say("The code is set."),
            Event::Marked { number, row } => Tone::Plain.say(format!(
                "Row {number}, guess {}: {}.",
                row.guess.spaced(),
                row.mark
            )),
            Event::Contradiction => {
                Tone::Bad.say("No code fits those marks. One of the rows needs correcting.")
            }
            Event::Ended(index) => Tone::of(self.is_broken(&self.past[index]))
                .say(self.outcome(&self.past[index]) + "."),
        })
    }

    fn situation(&self) -> String {
        format!("Row {}", self.round.rows.len() + 1)
    }

    fn moment(&self) -> String {
        format!("In row {}", self.round.rows.len() + 1)
    }

    fn describe(&self, mv: &Move) -> String {
        match mv {
            Move::Guess(guess) => guess.to_string(),
            _ => String::new(),
        }
    }

    fn prompt(&self) -> Prompt {
        let rows = self.round.rows.iter().zip(1..).map(|(row, number)| {
            format!("Row {number}, guess {}: {}.", row.guess.spaced(), row.mark)
        });
        let breaker = self.name(self.round.breaker);
        let setter = self.name(self.setter());
        let question = match self.phase {
            Phase::Setting => format!("{setter}, type a code while {breaker} looks away"),
            Phase::Marking(guess) => {
                format!(
                    "{breaker} guesses {}. Type the blacks and the whites, such as 1 2",
                    guess.spaced()
                )
            }
            Phase::Correcting => {
                "Type a row with its right blacks and whites, such as 2 1 0".into()
            }
            _ => {
                format!(
                    "{breaker}, guess {} of {}",
                    self.round.rows.len() + 1,
                    self.board.guesses
                )
            }
        };
        let status = [format!("{}. Each colour is a digit.", self.rules())]
            .into_iter()
            .chain(rows)
            .collect();
        Prompt {
            status,
            choices: Vec::new(),
            question,
            secret: self.phase == Phase::Setting,
        }
    }

    fn short_prompt(&self) -> Prompt {
        let mut prompt = self.prompt();
        // Each row is told as it is marked, and /list tells them all again.
        if !self.round.rows.is_empty() && self.phase != Phase::Correcting {
            prompt.status.clear();
        }
        prompt
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        let numbers: Option<Vec<u8>> = entry
            .split([' ', ','])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok())
            .collect();
        Ok(Reply::Move(match (self.phase, numbers.as_deref()) {
            (Phase::Setting, _) => Move::Secret(entry.to_owned().try_into()?),
            (Phase::Marking(_), Some(&[black, white])) => Move::Mark(Mark { black, white }),
            (Phase::Marking(_), _) => {
                return Err(IllegalMove(
                    "Type two numbers: the blacks, and then the whites.".into(),
                ));
            }
            (Phase::Correcting, Some(&[row @ 1..=u8::MAX, black, white])) => Move::Correct {
                row: usize::from(row) - 1,
                mark: Mark { black, white },
            },
            (Phase::Correcting, _) => {
                return Err(IllegalMove(
                    "Type three numbers: the row, its blacks and its whites.".into(),
                ));
            }
            _ => Move::Guess(entry.to_owned().try_into()?),
        }))
    }

    fn headline(&self) -> String {
        match (self.phase, result(self)) {
            (Phase::Over, Some(result)) if self.mode == Mode::Versus => {
                format!(
                    "{result}, {} to {}",
                    self.score(Seat(0)).min(self.score(Seat(1))),
                    self.score(Seat(0)).max(self.score(Seat(1)))
                )
            }
            (Phase::Over, _) => self.outcome(&self.round),
            _ => format!(
                "Row {} of {}",
                (self.round.rows.len() + 1).min(self.board.guesses),
                self.board.guesses
            ),
        }
    }

    fn report(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(secret) = self.round.secret
            && self.phase != Phase::Over
        {
            lines.push(format!("The code was {secret}."));
        }
        lines.push(format!("{}.", self.rules()));
        if self.mode == Mode::Versus {
            lines.extend(self.past.iter().map(|round| self.outcome(round) + "."));
        }
        lines
    }

    /// A square for each guess, which is yellow if it was the closest yet.
    fn story(&self) -> Vec<Square> {
        let square = |(row, made): (usize, &Row)| {
            if made.mark == self.board.win() {
                Square::Green
            } else if self.is_closest_yet(row) {
                Square::Yellow
            } else {
                Square::Blank
            }
        };
        self.round.rows.iter().enumerate().map(square).collect()
    }

    fn share(&self) -> ShareGrid {
        let squares = |row: &Row| {
            let mut squares = vec![Square::Green; row.mark.black.into()];
            squares.extend(vec![Square::Yellow; row.mark.white.into()]);
            squares.resize(self.board.pegs, Square::Blank);
            squares
        };
        let rows = &self.round.rows;
        ShareGrid {
            rows: rows.iter().map(squares).collect(),
            legend: &[
                (Square::Green, "in place"),
                (Square::Yellow, "elsewhere"),
                (Square::Blank, "not in it"),
            ],
            result: if self.is_broken(&self.round) {
                count(rows.len(), "guess")
            } else {
                "did not break it".into()
            },
        }
    }
}
