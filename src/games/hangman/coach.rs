//! Bots, hints and verdicts for Hangman.

use std::sync::{Arc, LazyLock, Mutex};

use rustc_hash::FxHashMap;

use super::{
    EXPERT_WIDTH, Hangman, Lexicon, Move, Phase, Puzzle, Round, Sleuth, Spelling, Word, categories,
    dictionary,
};
use crate::assets;
use crate::engine::{
    Advice, Coach, Dealer, Level, Memo, Stopped, Verdict, View, Watch, lock, pick,
};
use crate::text::{commas, percent};

/// The first guesses are the slowest to find, and the likeliest to be asked for again.
const OPENING: usize = 3;

/// What the computer knows: the dictionary, the built-in secrets and the player's list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Knowledge {
    list: Arc<[Word]>,
    spelling: Spelling,
    study: Memo<Study>,
}

struct Study {
    lexicon: Lexicon,
    openings: Mutex<FxHashMap<Puzzle, (char, f32)>>,
}

impl Default for Knowledge {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Memo<Study>> = LazyLock::new(Memo::default);
        Self { list: Arc::default(), spelling: Spelling::Folded, study: BUILT_IN.clone() }
    }
}

impl Knowledge {
    pub(crate) fn with_list(list: Arc<[Word]>) -> Self {
        Self { list, spelling: Spelling::Folded, study: Memo::default() }
    }

    /// The same words under a game's spelling. The built-in ones have no accents to differ in.
    pub(super) fn spelt(self, spelling: &Spelling) -> Self {
        if self.list.is_empty() || self.spelling == *spelling {
            return self;
        }
        Self { spelling: spelling.clone(), ..Self::with_list(self.list) }
    }

    pub(super) fn warm_up(&self) {
        self.study();
    }

    fn study(&self) -> Arc<Study> {
        self.study.get_or(|| {
            let secrets =
                categories().iter().flat_map(|category| &category.words).map(|listed| &listed.word);
            let listed = secrets.chain(self.list.iter()).map(Word::as_str);
            Study {
                lexicon: Lexicon::new(assets::DICTIONARY.lines().chain(listed), &self.spelling),
                openings: Mutex::default(),
            }
        })
    }

    /// How many known words fit. `None` for a phrase.
    pub(super) fn words_left(&self, puzzle: &Puzzle) -> Option<usize> {
        Sleuth::new(&self.study().lexicon, puzzle).words_left()
    }
}

impl Study {
    fn best(&self, puzzle: &Puzzle) -> Result<(char, f32), Stopped> {
        let openings = || lock(&self.openings);
        if let Some(&known) = openings().get(puzzle) {
            return Ok(known);
        }
        let best = Sleuth::new(&self.lexicon, puzzle).best(EXPERT_WIDTH).ok_or(Stopped)?;
        if puzzle.tried.len() < OPENING {
            openings().insert(puzzle.clone(), best);
        }
        Ok(best)
    }
}

impl Hangman {
    /// The round in which a letter is to be guessed.
    fn guessing(&self) -> Option<&Round> {
        self.round().filter(|_| self.phase == Phase::Guessing)
    }
}

impl Coach for Hangman {
    fn choose(
        level: Level,
        view: &View<Self>,
        dealer: &mut Dealer,
        _: &Watch,
    ) -> Result<Move, Stopped> {
        if view.phase == Phase::Offering {
            return Ok(Move::Again(level == Level::Random && dealer.chance(30)));
        }
        let Some(Round { puzzle, .. }) = view.guessing() else {
            // Only simulations have a bot set a word, so nobody sees it.
            let words = dictionary();
            let start = dealer.below(dictionary().len());
            let fits =
                |word: &&Word| view.length.is_none_or(|length| length == word.as_str().len());
            return words[start..]
                .iter()
                .chain(words)
                .find(fits)
                .cloned()
                .map(Move::Secret)
                .ok_or(Stopped);
        };
        let letter = match level {
            Level::Random => pick(&puzzle.untried().collect::<Vec<_>>(), dealer),
            Level::Casual => Sleuth::new(&view.knowledge.study().lexicon, puzzle)
                .best(1)
                .map(|(letter, _)| letter),
            Level::Expert => Some(view.knowledge.study().best(puzzle)?.0),
        };
        letter.map(Move::Guess).ok_or(Stopped)
    }

    fn advise(view: &View<Self>, _: &Watch) -> Result<Advice<Move>, Stopped> {
        if view.phase == Phase::Offering {
            return Ok(Advice::no_move(
                "A word that is missed once and found next time tends to stay.",
            ));
        }
        let Some(Round { puzzle, case, .. }) = view.guessing() else {
            return Ok(Advice::no_move("Short words with rare letters are the hardest to find."));
        };
        let (letter, chance) = view.knowledge.study().best(puzzle)?;
        let left = view.knowledge.words_left(puzzle).filter(|&left| left > 0);
        let name = case.letter(letter);
        let reason = match left {
            Some(1) => format!("{name} is in the only word left."),
            Some(left) => format!(
                "{name} is in {} of the {} words left.",
                commas((chance * left as f32).round() as i64),
                commas(left)
            ),
            None => format!(
                "{name} is the likeliest letter, at about {}.",
                percent(f64::from(chance).clamp(0.01, 0.9))
            ),
        };
        Ok(Advice { best: Some(Move::Guess(letter)), reason, exact: left.is_some() })
    }

    fn judge(view: &View<Self>, mv: &Move, _: &Watch) -> Result<Option<Verdict<Move>>, Stopped> {
        let Some(Round { puzzle, .. }) = view.guessing() else { return Ok(None) };
        let &Move::Guess(typed) = mv else { return Ok(None) };
        let study = view.knowledge.study();
        let letter = view.spelling.key(typed);
        let sleuth = Sleuth::new(&study.lexicon, puzzle);
        let (best, best_chance) = study.best(puzzle)?;
        let chance = sleuth
            .chances()
            .into_iter()
            .find(|&(other, _)| other == letter)
            .map_or(0.0, |(_, chance)| chance);
        let to_hit = f64::from(best_chance - chance).max(0.0);
        let to_win = match (sleuth.lost(letter), sleuth.lost(best), sleuth.words_left()) {
            (Some(lost), Some(least), Some(left)) => {
                lost.saturating_sub(least) as f64 / left as f64
            }
            _ => 0.0,
        };
        // A clear mistake is a tenth of the chance to win, or a miss where a hit was all but sure.
        let (cost, severity) = match (to_win / 0.1, to_hit / 0.8) {
            (winning, hitting) if winning > hitting => {
                (format!("{} to win", percent(to_win)), winning)
            }
            (_, hitting) => (format!("{} to hit", percent(to_hit)), hitting),
        };
        Ok(Some(Verdict { best: Move::Guess(best), cost, severity, exact: false, outlook: None }))
    }
}
