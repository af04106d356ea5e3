//! Hangman's text: prompts, narration, results and achievements.

use super::{Case, Cell, Clues, Event, Hangman, LIVES, Mode, Move, Phase, Round, Word};
use crate::engine::{
    Achievement, Contest, Game, IllegalMove, Prompt, Remark, Reply, Seat, ShareGrid, Square, Tone,
    Wording, result,
};
use crate::text::{self, clip, count};

pub(super) fn lives(number: usize) -> String {
    if number == 1 {
        "1 life".into()
    } else {
        format!("{number} lives")
    }
}

impl Round {
    fn spaced(&self, letters: impl Iterator<Item = char>) -> String {
        let letters: Vec<String> = letters
            .map(|letter| self.case.letter(letter).into())
            .collect();
        letters.join(" ")
    }

    /// The secret or, where the viewer may not know it, the letters that were found.
    fn as_known(&self) -> String {
        if self.secret().is_some() {
            self.written()
        } else {
            self.pattern("")
        }
    }

    pub(super) fn letters(&self) -> usize {
        self.masked
            .cells
            .iter()
            .filter(|&&cell| cell != Cell::Gap)
            .count()
    }
}

impl Hangman {
    pub(crate) fn outcome(&self, round: &Round) -> String {
        let name = self.name(round.guesser);
        if round.masked.is_solved() {
            format!(
                "{name} found {} with {} left",
                round.written(),
                lives(round.masked.lives())
            )
        } else if round.secret().is_some() {
            format!("{name} ran out of lives. It was {}", round.written())
        } else {
            format!("{name} ran out of lives. The word is shown at the end")
        }
    }

    /// Where a round stands in its game, and what kind of word it has.
    pub(crate) fn heading(&self, round: &Round) -> String {
        let number = self
            .pass()
            .iter()
            .position(|other| **other == *round)
            .map_or(0, |place| place + 1);
        let progress = format!(
            "{} {number} of {}",
            if round.pass > 1 {
                "Missed word"
            } else {
                "Word"
            },
            self.words
        );
        match (self.mode, &round.category) {
            (Mode::Solo, category) => {
                format!("Category: {}", category.as_deref().unwrap_or_default())
            }
            (Mode::List, Some(category)) => format!("{progress}. Category: {category}"),
            (Mode::List, None) => progress,
            (Mode::Evil, _) => "The word keeps slipping away".into(),
            (Mode::Computer, _) => "The computer is guessing".into(),
            (Mode::Versus, _) => {
                let scores = [Seat(0), Seat(1)]
                    .map(|seat| format!("{}: {}", self.name(seat), self.score(seat)));
                format!("{progress}. {}", scores.join(", "))
            }
        }
    }

    /// A round's clue, or when it will come.
    pub(crate) fn clue(&self, round: &Round) -> Option<String> {
        match (&round.clue, self.clues) {
            (_, Clues::Never) => None,
            (Some(clue), _) => Some(format!("Clue: {clue}")),
            (None, _) => round
                .has_clue
                .then(|| "A clue comes after three misses".into()),
        }
    }

    /// The guess that is to be made, with the word as it is shown or spoken.
    fn moment_with(&self, pattern: &str) -> String {
        let tried = self.round().map_or(0, |round| round.masked.tried.len());
        format!("At guess {}, when the word was {pattern}", tried + 1)
    }

    /// What the setter is asked for.
    pub(crate) fn request(&self) -> String {
        let wanted = self.length.map_or("a word or a phrase".into(), |length| {
            format!("a secret of {length} letters")
        });
        format!("{}, type {wanted}", self.name(self.setter()))
    }

    pub(crate) fn missed_words(&self) -> String {
        format!("Missed: {}", text::list(self.missed().map(Round::as_known)))
    }

    /// How many known words still fit, as the end of a line of the log in `computer` mode.
    fn words_left_note(&self, round: &Round) -> String {
        if self.mode != Mode::Computer || round.masked.is_over() {
            return String::new();
        }
        match self.vocabulary.words_left(&round.masked) {
            Some(0) => " No known word fits, so it goes by letter patterns.".into(),
            Some(left) => format!(" {} left.", count(left, "word")),
            None => String::new(),
        }
    }

    fn status(&self, round: &Round) -> Vec<String> {
        let mut status = vec![format!("{}.", self.heading(round))];
        status.extend(self.clue(round));
        status.extend(Self::progress_lines(round));
        status
    }

    fn progress_lines(round: &Round) -> Vec<String> {
        let misses = Some(round.spaced(round.masked.misses()))
            .filter(|misses| !misses.is_empty())
            .unwrap_or("none".into());
        let mut status = vec![round.spoken()];
        status.push(format!(
            "{} left. Misses: {misses}",
            lives(round.masked.lives())
        ));
        if !round.masked.alphabet.iter().all(char::is_ascii) {
            status.push(format!(
                "Letters: {}",
                round.spaced(round.masked.untried().into_iter())
            ));
        }
        status
    }
}

impl Wording for Hangman {
    const ACHIEVEMENTS: &'static [Achievement<Self>] = &[
        Achievement {
            id: "clean-sheet",
            goal: "Find a solo word without a miss",
            earned: |game, seat| game.mode == Mode::Solo && game.score(seat) == LIVES,
        },
        Achievement {
            id: "exorcist",
            goal: "Beat evil Hangman",
            earned: |game, seat| game.mode == Mode::Evil && game.score(seat) > 0,
        },
        Achievement {
            id: "stumper",
            goal: "Beat the computer with a word of 7 letters or more that it knows",
            earned: |game, _| {
                let stumped = |round: &Round| {
                    let hard = !round.masked.is_solved() && round.masked.cells.len() >= 7;
                    hard && round
                        .secret()
                        .is_some_and(|secret| super::dictionary().contains(secret))
                };
                game.mode == Mode::Computer && game.round().is_some_and(stumped)
            },
        },
    ];

    fn title(&self) -> String {
        match self.mode {
            Mode::Evil => "Evil Hangman",
            Mode::List => "Hangman · List",
            _ => "Hangman",
        }
        .into()
    }

    fn contest(&self) -> Option<Contest> {
        let contest = Contest {
            id: self.mode().into(),
            title: self.title(),
        };
        let (contest, length) = match self.mode {
            Mode::Computer => return None,
            Mode::Solo | Mode::List => return Some(contest),
            Mode::Versus => (contest.versus(self.words / 2), self.length),
            Mode::Evil => (contest, self.round().map(Round::letters)),
        };
        Some(match length {
            Some(length) => Contest {
                id: format!("{}/{length}", contest.id),
                title: format!("{}, {length} letters", contest.title),
            },
            None => contest,
        })
    }

    fn prepare_words(&self) {
        if self.mode == Mode::Computer {
            self.vocabulary.warm_up();
        }
    }

    fn narrate(&self, event: &Event) -> Option<Remark> {
        Some(match *event {
            Event::WordSet => {
                let round = self.round()?;
                Tone::Plain.say(format!(
                    "The secret has {}.{}",
                    count(round.letters(), "letter"),
                    self.words_left_note(round)
                ))
            }
            Event::Guessed {
                round,
                letter,
                hits,
            } => {
                let round = &self.rounds[round];
                let letter = round.case.letter(letter);
                let news = match hits {
                    0 => format!("No {letter}."),
                    _ => format!("{letter} is in {}.", count(hits, "place")),
                };
                Tone::of(hits > 0).say(news + &self.words_left_note(round))
            }
            Event::Ended(round) => Tone::Heading.say(self.outcome(&self.rounds[round]) + "."),
        })
    }

    fn situation(&self) -> String {
        self.round()
            .map(|round| clip(&round.pattern(""), 18))
            .unwrap_or_default()
    }

    fn moment(&self) -> String {
        self.moment_with(&self.situation())
    }

    fn spoken_moment(&self) -> String {
        self.moment_with(&self.round().map(Round::spoken_pattern).unwrap_or_default())
    }

    fn progress(&self) -> String {
        match self.round() {
            Some(round) if round.pass > 1 => "Going over misses".into(),
            _ if self.mode == Mode::List => format!("Word {} of {}", self.rounds.len(), self.words),
            round => {
                crate::text::count(round.map_or(0, |round| round.masked.tried.len()), "letter")
            }
        }
    }

    fn describe(&self, mv: &Move) -> String {
        match *mv {
            Move::Guess(letter) => self
                .round()
                .map_or(Case::Capitals, |round| round.case)
                .letter(letter)
                .into(),
            _ => String::new(),
        }
    }

    fn prompt(&self) -> Prompt {
        match (self.phase, self.round()) {
            (Phase::OfferingRetry, _) => Prompt {
                status: vec![format!("{}.", self.missed_words())],
                choices: vec!["Try them again".into(), "Finish".into()],
                question: "Choose".into(),
                secret: false,
            },
            (Phase::Setting, _) | (_, None) => Prompt {
                question: self.request(),
                secret: true,
                ..Prompt::default()
            },
            (_, Some(round)) => Prompt {
                status: self.status(round),
                question: format!("{}, guess a letter", self.name(round.guesser)),
                ..Prompt::default()
            },
        }
    }

    fn short_prompt(&self) -> Prompt {
        let mut prompt = self.prompt();
        // The heading and the clue were told before the first guess, and /list tells them again.
        if let Some(round) = self
            .guessing()
            .filter(|round| round.masked.untried().len() < round.masked.alphabet.len())
        {
            prompt.status = Self::progress_lines(round);
        }
        prompt
    }

    fn caption(&self, event: &Event) -> Option<String> {
        // A miss needs none, since the lives that are left are told next.
        let &Event::Guessed {
            round,
            letter,
            hits: 1..,
        } = event
        else {
            return None;
        };
        let cells = self.rounds[round]
            .masked
            .cells
            .iter()
            .filter(|&&cell| cell != super::Cell::Gap);
        let places: Vec<String> = (1..)
            .zip(cells)
            .filter(|&(_, &cell)| cell == super::Cell::Letter(letter))
            .map(|(place, _): (usize, _)| place.to_string())
            .collect();
        Some(format!(
            "{} {}.",
            if places.len() == 1 {
                "It is letter"
            } else {
                "They are letters"
            },
            crate::text::list(places)
        ))
    }

    fn for_onlookers(&self) -> Vec<String> {
        self.guessing()
            .map(|round| self.status(round))
            .unwrap_or_default()
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
        let letters: Vec<char> = entry.nfc().filter(|&c| !is_combining_mark(c)).collect();
        Ok(Reply::Move(match (self.phase, &letters[..]) {
            (Phase::Setting, _) => Move::Secret(Word::new(entry)?),
            (Phase::OfferingRetry, []) => Move::Again(true),
            (Phase::OfferingRetry, _) => Move::Again(Prompt::choice(entry, 2)? == 0),
            (_, &[letter]) => Move::Guess(letter),
            _ => return Err(IllegalMove("Type one letter.".into())),
        }))
    }

    fn headline(&self) -> String {
        let round = match self.round() {
            Some(round) if self.phase != Phase::Setting => round,
            _ => return "A secret is to be set".into(),
        };
        match (self.phase, self.mode) {
            (Phase::Over | Phase::OfferingRetry, Mode::List) => {
                let words = self.rounds.iter().filter(|round| round.pass == 1).count();
                format!(
                    "{} found {} of {}",
                    self.name(Seat(0)),
                    self.score(Seat(0)),
                    count(words, "word")
                )
            }
            (Phase::Over, Mode::Versus) => {
                let mut scores = [Seat(0), Seat(1)].map(|seat| self.score(seat));
                scores.sort_unstable();
                format!(
                    "{}, {} to {}",
                    result(self).unwrap_or_default(),
                    scores[1],
                    scores[0]
                )
            }
            (Phase::Over, _) => self.outcome(round),
            (_, Mode::List) => format!("Word {} of {}", self.pass().len(), self.words),
            _ => round.pattern(" "),
        }
    }

    fn report(&self) -> Vec<String> {
        let ended = self.rounds.iter().filter(|round| round.masked.is_over());
        let mut lines: Vec<String> = match (self.mode, self.round()) {
            (Mode::Versus, _) => ended.map(|round| self.outcome(round) + ".").collect(),
            (Mode::List, _) => {
                let missed = ended.filter(|round| round.pass == 1 && !round.masked.is_solved());
                let missed = text::list(missed.map(|round| round.as_known()));
                if missed.is_empty() {
                    Vec::new()
                } else {
                    vec![format!("To practise: {missed}.")]
                }
            }
            (_, Some(round)) if !round.masked.tried.is_empty() => {
                vec![format!(
                    "Letters tried: {}",
                    round.spaced(round.masked.tried.iter().copied())
                )]
            }
            _ => Vec::new(),
        };
        if let Some(round) = self
            .round()
            .filter(|round| !round.masked.is_over() && round.secret().is_some())
        {
            lines.insert(0, format!("The secret was {}.", round.written()));
        }
        lines
    }

    fn share(&self) -> ShareGrid {
        let squares = |round: &std::sync::Arc<Round>| {
            let square = |&letter: &char| {
                if round.masked.is_hit(letter) {
                    Square::Green
                } else {
                    Square::Red
                }
            };
            round.masked.tried.iter().map(square).collect()
        };
        let result = match self.round() {
            _ if self.mode == Mode::List => format!("{} found", self.score(Seat(0))),
            Some(round) if round.masked.is_solved() => {
                format!("found with {} left", lives(round.masked.lives()))
            }
            _ => "not found".into(),
        };
        ShareGrid {
            rows: self
                .rounds
                .iter()
                .filter(|round| round.pass == 1)
                .take(10)
                .map(squares)
                .collect(),
            legend: &[(Square::Green, "hit"), (Square::Red, "miss")],
            result,
        }
    }
}
