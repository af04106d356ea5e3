//! Hangman: find the word before the sixth miss.

mod clue;
mod coach;
mod drawbacks;
mod familiarity;
mod letter;
mod lexicon;
mod masked;
mod params;
mod patterns;
mod puzzles;
mod reasons;
mod rivals;
mod round;
mod search;
mod secrets;
mod setup;
mod solver;
mod spelling;
#[cfg(test)]
mod tests;
mod vocabulary;
mod word;
mod wording;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::lexicon::Lexicon;
pub(crate) use self::masked::{Cell, LIVES, MaskedWord};
pub(crate) use self::params::{LONGEST_LIST, Mode, Params, Words};
pub(crate) use self::round::Round;
pub(crate) use self::secrets::{Difficulty, categories, common_words, deal_candidates, dictionary};
pub(crate) use self::setup::{Clues, ModeSetup, Setup};
pub(crate) use self::solver::{EXPERT_WIDTH, Guesser};
pub(crate) use self::spelling::Spelling;
pub(crate) use self::vocabulary::Vocabulary;
pub(crate) use self::word::{Case, LONGEST, ListEntry, Word};
use crate::engine::{
    BadSetup, ChanceKey, Game, IllegalMove, Player, RulesVersion, Seat, SeededRng, Standing, Tag,
    Turn, WordAttempt,
};

/// The kind of [`Tag`] that holds a solo game's secret.
pub(crate) const SECRET: &str = "secret";
/// The kind of [`Tag`] that holds the misses made on a word.
pub(crate) const MISSES: &str = "misses";

/// A move in Hangman, as a record stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Move {
    Secret(Word),
    Guess(char),
    /// The game's reply to a guess in `evil` mode: the cells, counted from 0, that hold the letter.
    Reveal(Vec<usize>),
    /// Whether to go over the missed words of a list.
    Again(bool),
}

/// Something that a move made happen. It names its round by index, since the next round may have
/// begun before the event is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    WordSet,
    Guessed {
        round: usize,
        letter: char,
        hits: usize,
    },
    Ended(usize),
}

/// What a game of Hangman is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Setting,
    Guessing,
    /// In `evil` mode, this letter was guessed and the game has yet to reply.
    EvilReplying(char),
    /// A pass through a list has ended with words missed, and the player may try them again.
    OfferingRetry,
    Over,
}

/// The state of a game of Hangman.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hangman {
    players: Vec<Player>,
    pub mode: Mode,
    /// How many words this pass has.
    pub words: usize,
    /// The number of letters that a typed secret must have.
    length: Option<usize>,
    pub clues: Clues,
    spelling: Spelling,
    case: Case,
    /// The words of this pass through a list, in order. It is empty in every view.
    list: Arc<[ListEntry]>,
    /// Every round begun. Only the last may be unfinished.
    pub rounds: Vec<Arc<Round>>,
    pub phase: Phase,
    vocabulary: Vocabulary,
}

impl Hangman {
    pub(crate) fn round(&self) -> Option<&Round> {
        self.rounds.last().map(Arc::as_ref)
    }

    /// The rounds of the latest pass.
    pub(crate) fn pass(&self) -> &[Arc<Round>] {
        let pass = self.round().map_or(1, |round| round.pass);
        &self.rounds[self.rounds.partition_point(|round| round.pass < pass)..]
    }

    /// The rounds of the latest pass that were lost.
    pub(crate) fn missed(&self) -> impl Iterator<Item = &Round> {
        self.pass()
            .iter()
            .map(Arc::as_ref)
            .filter(|round| round.masked.lives() == 0)
    }

    /// Who sets the next word. The other seat guesses it.
    pub(crate) fn setter(&self) -> Seat {
        Seat(self.rounds.len() % 2)
    }

    /// The lives left on the words that a seat found. A list scores one for each word found at
    /// the first try.
    pub(crate) fn score(&self, seat: Seat) -> usize {
        let found = self
            .rounds
            .iter()
            .filter(|round| round.guesser == seat && round.masked.is_solved());
        match self.mode {
            Mode::List => found.filter(|round| round.pass == 1).count(),
            _ => found.map(|round| round.masked.lives()).sum(),
        }
    }

    /// Each cell of a round's secret, if the viewer may know it.
    pub(crate) fn solution(&self, round: &Round) -> Option<Vec<String>> {
        let cells = self.spelling.cells(round.secret()?.as_str());
        Some(cells.map(|(text, _)| round.case.text(text)).collect())
    }

    fn begin(&mut self, round: Round) {
        self.rounds.push(Arc::new(round));
        self.phase = Phase::Guessing;
    }

    fn begin_pass(&mut self, list: Arc<[ListEntry]>, pass: usize) {
        self.begin(Round::of_listed(&list[0], &self.spelling, self.case, pass));
        self.words = list.len();
        self.list = list;
    }

    fn set_secret(&mut self, secret: &Word) -> Result<Vec<Event>, IllegalMove> {
        let letters = self.spelling.letters(secret).count();
        if let Some(length) = self.length.filter(|&length| length != letters) {
            return Err(IllegalMove(format!(
                "The secret needs {length} letters, and that has {letters}."
            )));
        }
        let guesser = Seat(1 - self.setter().0);
        let case = if secret.needs_lower_case() {
            Case::Lower
        } else {
            self.case
        };
        self.begin(Round::new(
            guesser,
            [secret.clone()].into(),
            &self.spelling,
            case,
        ));
        Ok(vec![Event::WordSet])
    }

    fn guess(&mut self, typed: char) -> Result<Vec<Event>, IllegalMove> {
        let round = self.round().ok_or_else(IllegalMove::out_of_turn)?;
        let letter = self.spelling.key(typed);
        IllegalMove::unless(
            typed.is_alphabetic(),
            "Guess a letter. That cost you nothing.",
        )?;
        IllegalMove::unless(
            round.masked.alphabet.contains(&letter),
            "That letter is not in this word's alphabet.",
        )?;
        IllegalMove::unless(
            !round.masked.tried.contains(&letter),
            &format!("{} has been tried already.", round.case.letter(letter)),
        )?;
        if self.mode == Mode::Evil {
            self.phase = Phase::EvilReplying(letter);
            return Ok(Vec::new());
        }
        let secret = round.secret().ok_or_else(IllegalMove::out_of_turn)?;
        self.answer(letter, &self.spelling.places(secret, letter))
    }

    fn answer(&mut self, letter: char, places: &[usize]) -> Result<Vec<Event>, IllegalMove> {
        let index = self.rounds.len() - 1;
        let round = Arc::make_mut(&mut self.rounds[index]);
        round.answer(letter, places, &self.spelling)?;
        let mut events = vec![Event::Guessed {
            round: index,
            letter,
            hits: places.len(),
        }];
        self.phase = Phase::Guessing;
        if round.masked.is_over() {
            events.push(Event::Ended(index));
            self.finish_round();
        }
        Ok(events)
    }

    /// Moves on from a round that has ended.
    fn finish_round(&mut self) {
        let played = self.pass().len();
        if let Some(next) = self.list.get(played) {
            self.begin(Round::of_listed(
                next,
                &self.spelling,
                self.case,
                self.pass()[0].pass,
            ));
        } else if played < self.words {
            self.phase = Phase::Setting;
        } else if self.mode == Mode::List && self.missed().next().is_some() {
            self.phase = Phase::OfferingRetry;
        } else {
            self.phase = Phase::Over;
        }
    }
}

impl ModeSetup {
    fn mode(&self) -> Mode {
        match self {
            Self::Solo { .. } => Mode::Solo,
            Self::Versus { .. } => Mode::Versus,
            Self::Computer => Mode::Computer,
            Self::Evil { .. } => Mode::Evil,
            Self::List { .. } => Mode::List,
        }
    }
}

impl Game for Hangman {
    const ID: &'static str = "hangman";
    /// Under rules 2, a guess also reveals Hebrew final forms and the letters of a ligature.
    const RULES: RulesVersion = RulesVersion(2);

    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup, rules: RulesVersion) -> Result<Self, BadSetup> {
        let mode = setup.deal.mode();
        BadSetup::unless(
            setup.players.len() == mode.duel().seats(),
            "Versus and computer take two players, and the other modes one.",
        )?;
        let spelling = match &setup.accents {
            _ if rules < RulesVersion(2) => Spelling::FirstRules,
            Some(offered) => Spelling::Accented(crate::text::clean(offered).into()),
            None => Spelling::Folded,
        };
        let mut game = Self {
            players: setup.players.clone(),
            mode,
            words: 1,
            length: None,
            clues: setup.clues,
            vocabulary: setup.vocabulary().with_spelling(&spelling),
            spelling,
            case: setup.case,
            list: Arc::default(),
            rounds: Vec::new(),
            phase: Phase::Setting,
        };
        match &setup.deal {
            ModeSetup::Solo {
                secret,
                category,
                clue,
            } => {
                let entry = ListEntry {
                    written: None,
                    word: secret.clone(),
                    clue: clue.clone(),
                    category: Some(category.as_str().into()),
                };
                game.begin_pass([entry].into(), 1);
            }
            ModeSetup::List { words } => {
                BadSetup::unless(!words.is_empty(), "A list needs at least one word.")?;
                game.begin_pass(Arc::clone(words), 1);
            }
            ModeSetup::Evil { candidates } => {
                let blank = candidates
                    .first()
                    .map(|word| MaskedWord::new(word, &game.spelling));
                let alike = blank.is_some_and(|blank| {
                    candidates
                        .iter()
                        .all(|word| blank.could_be(word, &game.spelling))
                });
                BadSetup::unless(alike, "Evil needs words of one length and one script.")?;
                game.begin(Round::new(
                    Seat(0),
                    Arc::clone(candidates),
                    &game.spelling,
                    game.case,
                ));
            }
            &ModeSetup::Versus { turns_each, length } => {
                game.words = 2 * usize::from(turns_each.max(1));
                game.length = length;
            }
            ModeSetup::Computer => {}
        }
        Ok(game)
    }

    fn setup_players(setup: &mut Setup) -> &mut [Player] {
        &mut setup.players
    }

    fn players(&self) -> &[Player] {
        &self.players
    }

    fn mode(&self) -> &'static str {
        self.mode.into()
    }

    fn turn(&self) -> Turn {
        match (self.phase, self.round()) {
            (Phase::Guessing | Phase::OfferingRetry, Some(round)) => Turn::Seat(round.guesser),
            (Phase::EvilReplying(_), _) => Turn::Chance(ChanceKey::new("dodge", &[])),
            (Phase::Over, _) => Turn::Over,
            _ => Turn::Seat(self.setter()),
        }
    }

    fn draw(&self, _: &mut SeededRng) -> Move {
        Move::Reveal(match (self.phase, self.round()) {
            (Phase::EvilReplying(letter), Some(round)) => round.evil_reply(letter, &self.spelling),
            _ => Vec::new(),
        })
    }

    fn apply(&mut self, mv: &Move) -> Result<Vec<Event>, IllegalMove> {
        match (self.phase, mv) {
            (Phase::Setting, Move::Secret(secret)) => return self.set_secret(secret),
            (Phase::Guessing, &Move::Guess(typed)) => return self.guess(typed),
            (Phase::EvilReplying(letter), Move::Reveal(places)) => {
                return self.answer(letter, places);
            }
            (Phase::OfferingRetry, Move::Again(false)) => self.phase = Phase::Over,
            (Phase::OfferingRetry, Move::Again(true)) => {
                let missed = self.missed().filter_map(Round::entry).collect();
                self.begin_pass(missed, self.pass()[0].pass + 1);
            }
            _ => return Err(IllegalMove::out_of_turn()),
        }
        Ok(Vec::new())
    }

    fn conceal(&mut self, seat: Option<Seat>) {
        self.list = Arc::default();
        let Some(round) = self
            .rounds
            .last_mut()
            .filter(|round| !round.masked.is_over())
        else {
            return;
        };
        let round = Arc::make_mut(round);
        let is_setter = self.players.len() == 2 && seat.is_some_and(|seat| seat != round.guesser);
        if !is_setter {
            round.hide_secret();
        }
        if !self.clues.is_due(round.masked.misses().count()) {
            round.clue = None;
        }
    }

    fn standings(&self) -> Vec<Standing> {
        let over = self.phase == Phase::Over;
        let scores = (0..self.players.len()).map(|seat| self.score(Seat(seat)) as f64);
        let mut standings = Self::RANKING.rank(scores, over);
        if self.mode != Mode::Versus {
            let found = self.rounds.iter().all(|round| round.masked.is_solved());
            let guesser = self.players.len() - 1;
            for (seat, standing) in standings.iter_mut().enumerate() {
                standing.won = over && found == (seat == guesser);
            }
        }
        standings
    }

    fn tags(&self, seat: Seat) -> Vec<Tag> {
        let secret = if self.mode == Mode::Solo {
            self.round().and_then(Round::secret)
        } else {
            None
        };
        let misses = self
            .attempts(seat)
            .into_iter()
            .map(|attempt| Tag::new(MISSES, attempt.misses));
        misses
            .chain(secret.map(|secret| Tag::new(SECRET, secret.as_str())))
            .collect()
    }

    fn attempts(&self, seat: Seat) -> Vec<WordAttempt> {
        let ended = self
            .rounds
            .iter()
            .filter(|round| round.guesser == seat && round.masked.is_over());
        let attempt = |round: &Arc<Round>| {
            Some(WordAttempt {
                word: round.entry()?.as_written().into(),
                found: round.masked.is_solved(),
                misses: round.masked.misses().count(),
                pass: round.pass,
            })
        };
        ended.filter_map(attempt).collect()
    }

    fn wrong_letters(&self, seat: Seat) -> Vec<(String, char)> {
        let first_goes = self
            .rounds
            .iter()
            .filter(|round| round.guesser == seat && round.pass == 1);
        let words =
            first_goes.filter_map(|round| Some((round.entry()?.as_written().to_owned(), round)));
        words
            .flat_map(|(word, round)| {
                round
                    .masked
                    .misses()
                    .map(move |letter| (word.clone(), round.case.letter(letter)))
            })
            .collect()
    }

    fn conceal_answers(&mut self) {
        for round in self
            .rounds
            .iter_mut()
            .filter(|round| !round.masked.is_solved())
        {
            Arc::make_mut(round).hide_secret();
        }
    }

    fn has_failed(&self, seat: Seat) -> bool {
        self.score(seat) == 0
    }

    fn is_word_test(&self) -> bool {
        self.mode() == <&str>::from(Mode::List)
    }

    fn is_scored(&self) -> bool {
        self.phase == Phase::OfferingRetry || self.round().is_some_and(|round| round.pass > 1)
    }

    fn hand_on(setup: &Setup, name: &str) -> Option<Setup> {
        let players = vec![Player {
            name: name.into(),
            computer: None,
        }];
        (setup.deal.mode() == Mode::List).then(|| Setup {
            players,
            ..setup.clone()
        })
    }
}
