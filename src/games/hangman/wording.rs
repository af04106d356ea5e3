//! Hangman in words.

use super::{Event, Hangman, LIVES, Mode, Move, Phase, Round, Word};
use crate::engine::{Feat, Game, IllegalMove, Prompt, Remark, Reply, Seat, Tone, Wording, result};
use crate::text::{capital, clip, count};

fn lives(number: usize) -> String {
    if number == 1 { "1 life".into() } else { format!("{number} lives") }
}

impl Round {
    /// The word so far, with `_` for each hidden letter.
    fn pattern(&self, between: &str) -> String {
        self.shown()
            .map(|cell| cell.unwrap_or_else(|| "_".into()))
            .collect::<Vec<_>>()
            .join(between)
    }
}

impl Hangman {
    fn outcome(&self, round: &Round) -> String {
        let name = self.name(round.guesser);
        let secret = round.secret();
        match round.puzzle.is_solved() {
            true => format!("{name} found {secret} with {} left", lives(round.puzzle.lives())),
            false => format!("{name} ran out of lives. It was {secret}"),
        }
    }

    fn solo_lives(&self, seat: Seat) -> usize {
        if matches!(self.mode, Mode::Solo { .. }) { self.score(seat) } else { 0 }
    }

    /// What the guesser has to go on besides the letters.
    pub(crate) fn clue(&self) -> String {
        match &self.mode {
            Mode::Solo { category, .. } => format!("Category: {category}"),
            Mode::Evil { .. } => "The word keeps slipping away".into(),
            Mode::Computer => {
                let left =
                    self.rounds.last().and_then(|round| self.knowledge.words_left(&round.puzzle));
                if left == Some(0) {
                    "It is down to letter patterns"
                } else {
                    "The computer is guessing"
                }
                .into()
            }
            Mode::Versus { .. } => {
                let scores = [Seat(0), Seat(1)]
                    .map(|seat| format!("{}: {}", self.name(seat), self.score(seat)));
                format!(
                    "Word {} of {}. {}",
                    self.rounds.len(),
                    self.total_rounds(),
                    scores.join(", ")
                )
            }
        }
    }

    /// What the setter is asked for.
    pub(crate) fn request(&self) -> String {
        let wanted = self
            .length()
            .map_or("a word or a phrase".into(), |length| format!("a secret of {length} letters"));
        format!("{}, type {wanted}", self.name(self.setter()))
    }
}

impl Wording for Hangman {
    const FEATS: &'static [Feat<Self>] = &[
        Feat {
            name: "Clean Sheet",
            goal: "Find a solo word without a miss",
            earned: |game, seat| game.solo_lives(seat) == LIVES,
        },
        Feat {
            name: "Exorcist",
            goal: "Beat evil Hangman",
            earned: |game, seat| matches!(game.mode, Mode::Evil { .. }) && game.score(seat) > 0,
        },
        Feat {
            name: "Stumper",
            goal: "Beat the computer with a word of 7 letters or more that it knows",
            earned: |game, _| {
                let stumped = |round: &Round| {
                    let hard = !round.puzzle.is_solved() && round.puzzle.cells.len() >= 7;
                    hard && super::dictionary().contains(round.secret())
                };
                game.mode == Mode::Computer && game.rounds.iter().any(stumped)
            },
        },
    ];

    fn title(&self) -> String {
        if matches!(self.mode, Mode::Evil { .. }) { "Evil Hangman" } else { "Hangman" }.into()
    }

    fn narrate(&self, event: &Event) -> Option<Remark> {
        let round = self.rounds.last()?;
        let left = || match self.knowledge.words_left(&round.puzzle) {
            _ if round.puzzle.is_over() => String::new(),
            Some(0) => " No known word fits.".into(),
            Some(left) => format!(" {} left.", count(left, "word")),
            None => String::new(),
        };
        let left = if self.mode == Mode::Computer { left() } else { String::new() };
        Some(match *event {
            Event::WordSet => Tone::Plain.say(format!(
                "The secret has {}.{left}",
                count(round.secret().letters().count(), "letter")
            )),
            Event::Guessed { letter, hits: 0 } => {
                Tone::Bad.say(format!("No {}.{left}", capital(letter)))
            }
            Event::Guessed { letter, hits } => {
                Tone::Good.say(format!("{} is in {}.{left}", capital(letter), count(hits, "place")))
            }
            Event::Ended(index) => Tone::Heading.say(self.outcome(&self.rounds[index]) + "."),
        })
    }

    fn situation(&self) -> String {
        self.rounds.last().map(|round| clip(&round.pattern(""), 18)).unwrap_or_default()
    }

    fn describe(&self, mv: &Move) -> String {
        match *mv {
            Move::Guess(letter) => capital(letter).into(),
            _ => String::new(),
        }
    }

    fn prompt(&self) -> Prompt {
        let Some(round) = self.rounds.last().filter(|_| self.phase != Phase::Setting) else {
            return Prompt { question: self.request(), secret: true, ..Prompt::default() };
        };
        let letters = |letters: &mut dyn Iterator<Item = char>| {
            letters.map(|c| format!(" {}", capital(c))).collect::<String>()
        };
        let mut status = vec![
            format!("{}.", self.clue()),
            round.pattern(" "),
            format!(
                "{} left. Misses:{}",
                lives(round.puzzle.lives()),
                Some(letters(&mut round.puzzle.misses()))
                    .filter(|misses| !misses.is_empty())
                    .unwrap_or(" none".into())
            ),
        ];
        if !round.puzzle.alphabet.iter().all(char::is_ascii) {
            status.push(format!("Letters:{}", letters(&mut round.puzzle.untried())));
        }
        Prompt {
            status,
            question: format!("{}, guess a letter", self.name(round.guesser)),
            ..Prompt::default()
        }
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        let mut letters =
            entry.chars().filter(|&c| !unicode_normalization::char::is_combining_mark(c));
        Ok(Reply::Move(match (self.phase, letters.next(), letters.next()) {
            (Phase::Setting, ..) => Move::Secret(Word::new(entry)?),
            (_, Some(letter), None) => Move::Guess(letter),
            _ => return Err(IllegalMove("Type one letter.".into())),
        }))
    }

    fn headline(&self) -> String {
        match (self.phase, &self.rounds[..], result(self)) {
            (Phase::Over, [round], _) => self.outcome(round),
            (Phase::Over, _, Some(result)) => {
                let scores = [Seat(0), Seat(1)].map(|seat| self.score(seat));
                format!("{result}, {} to {}", scores[0].max(scores[1]), scores[0].min(scores[1]))
            }
            (Phase::Guessing, [.., round], _) => round.pattern(" "),
            _ => "A secret is to be set".into(),
        }
    }

    fn report(&self) -> Vec<String> {
        match &self.rounds[..] {
            [round] => {
                let tried: Vec<String> =
                    round.puzzle.tried.iter().map(|&letter| capital(letter).to_string()).collect();
                let secret = (!round.puzzle.is_over())
                    .then(|| format!("The secret was {}.", round.secret()));
                secret
                    .into_iter()
                    .chain(
                        (!tried.is_empty()).then(|| format!("Letters tried: {}", tried.join(" "))),
                    )
                    .collect()
            }
            rounds => rounds
                .iter()
                .filter(|round| round.puzzle.is_over())
                .map(|round| self.outcome(round) + ".")
                .collect(),
        }
    }

    fn share(&self) -> Vec<String> {
        let line = |Round { puzzle, .. }: &Round| {
            let marks: String = puzzle
                .tried
                .iter()
                .map(|&letter| if puzzle.is_hit(letter) { '#' } else { '.' })
                .collect();
            format!(
                "{marks} {}",
                if puzzle.is_solved() {
                    format!("found with {} left", lives(puzzle.lives()))
                } else {
                    "not found".into()
                }
            )
        };
        self.rounds.iter().map(line).collect()
    }
}
