//! What can be chosen before a game of Hangman.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::{
    Case, Clues, Difficulty, Hangman, ListEntry, ModeSetup, SECRET, Setup, Spelling, Vocabulary,
    Word, categories, common_words, deal_candidates,
};
use crate::engine::{
    self, BadSetup, ChanceKey, ChoiceId, Duel, Form, OwnFile, Seating, Seed, Theme, pick,
};

/// The most words of a player's list that a record keeps for the computer.
const MOST_KNOWN: usize = 5000;
/// The most words in one pass through a player's list.
pub(crate) const LONGEST_LIST: usize = 100;
/// The number of words that are drawn from a category.
const BUILT_IN_LIST: usize = 10;
/// The letters among which the accents of a typed secret hide.
const USUAL_ACCENTS: &str = "áàâäåçéèêëğíîïıñóôöøşúùûü";

/// A way to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Solo,
    Versus,
    Computer,
    Evil,
    List,
}

impl Mode {
    pub(super) fn duel(self) -> Duel {
        match self {
            Self::Solo | Self::Evil | Self::List => Duel::Alone,
            Self::Versus => Duel::TwoPeople,
            Self::Computer => Duel::AgainstComputer,
        }
    }
}

/// Where the secret words come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Words {
    #[default]
    BuiltIn,
    Category(&'static str),
    /// Where puzzles come from.
    Everyday,
    Own,
}

/// The choices that are made before a game.
#[derive(Clone, Debug)]
pub(crate) struct Params {
    mode: Mode,
    seating: Seating,
    pub words: Words,
    pub own: OwnFile<Vec<ListEntry>>,
    difficulty: Difficulty,
    length: Option<usize>,
    turns_each: usize,
    clues: Clues,
    /// Whether accented letters are their own.
    accents: bool,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            mode: Mode::Solo,
            seating: Seating::default(),
            words: Words::BuiltIn,
            own: OwnFile::default(),
            difficulty: Difficulty::Any,
            length: None,
            turns_each: 1,
            clues: Clues::AtOnce,
            accents: false,
        }
    }
}

impl Params {
    /// In versus the players bring the words, whatever was chosen for another mode.
    pub(crate) fn uses_own_list(&self) -> bool {
        self.words == Words::Own && self.mode != Mode::Versus
    }

    /// What to tell a player whose list is longer than one pass.
    pub(crate) fn size_notice(&self) -> Option<String> {
        let too_long = self.mode == Mode::List && self.own_list()?.len() > LONGEST_LIST;
        too_long
            .then(|| format!("The list is long, so the seed draws {LONGEST_LIST} of its words."))
    }

    fn own_list(&self) -> Option<&[ListEntry]> {
        if self.uses_own_list() {
            self.own.read.as_deref().map(Vec::as_slice)
        } else {
            None
        }
    }

    fn own_words(&self) -> impl Iterator<Item = &Word> {
        self.own_list()
            .unwrap_or_default()
            .iter()
            .map(|entry| &entry.word)
    }

    /// The words that solo games and lists draw from.
    fn pool(&self) -> Vec<&ListEntry> {
        let chosen = |name: &'static str| {
            self.words == Words::BuiltIn || self.words == Words::Category(name)
        };
        let all: Vec<&ListEntry> = match self.own_list() {
            Some(list) => list.iter().collect(),
            None => categories()
                .iter()
                .filter(|category| chosen(category.name))
                .flat_map(|category| &category.words)
                .collect(),
        };
        match self.mode {
            Mode::Solo => self.difficulty.select(all, |entry| &entry.word),
            _ => all,
        }
    }

    /// The words of the player's list that the coach is given, in the list's order. Of a long list
    /// it gets the secrets first, and then the words that are as long as one.
    fn known_words(&self, deal: &ModeSetup) -> Arc<[Word]> {
        let mut words: Vec<(usize, &Word)> = self.own_words().enumerate().collect();
        // A simulation keeps no record, and deals many secrets from one setup.
        if words.len() > MOST_KNOWN && !self.seating.bots_only {
            let length = |word: &Word| word.as_str().chars().count();
            let secrets: HashSet<&str> = deal.words().into_iter().map(Word::as_str).collect();
            let lengths: HashSet<usize> = deal.words().into_iter().map(length).collect();
            words.sort_by_cached_key(|(_, word)| {
                (
                    !secrets.contains(word.as_str()),
                    !lengths.contains(&length(word)),
                )
            });
            words.truncate(MOST_KNOWN.max(secrets.len()));
            words.sort_by_key(|&(place, _)| place);
        }
        words.into_iter().map(|(_, word)| word.clone()).collect()
    }

    fn accents(&self) -> Option<String> {
        match self.mode {
            _ if !self.accents => None,
            Mode::Versus => Some(USUAL_ACCENTS.into()),
            _ => self
                .own_list()
                .map(|_| Spelling::accents_of(self.own_words())),
        }
    }

    fn deal(&self, seed: &Seed) -> Result<ModeSetup, BadSetup> {
        let deal = match self.mode {
            Mode::Solo if self.words == Words::Everyday => {
                let secret = pick(common_words(), &mut seed.rng(ChanceKey::new("secret", &[])));
                secret.map(|secret| ModeSetup::Solo {
                    secret,
                    category: "Everyday words".into(),
                    clue: None,
                })
            }
            Mode::Solo => draw_secret(&self.pool(), seed).map(|entry| ModeSetup::Solo {
                secret: entry.word.clone(),
                category: entry.category.as_deref().unwrap_or("Your list").into(),
                clue: entry.clue.clone(),
            }),
            Mode::Versus => Some(ModeSetup::Versus {
                turns_each: self.turns_each as u8,
                length: self.length,
            }),
            Mode::Computer => Some(ModeSetup::Computer),
            Mode::Evil => {
                let list: Vec<&Word> = match self.own_list() {
                    Some(_) => self.own_words().collect(),
                    None => common_words().iter().collect(),
                };
                let mut rng = seed.rng(ChanceKey::new("candidates", &[]));
                deal_candidates(&list, self.length, &mut rng)
                    .map(|candidates| ModeSetup::Evil { candidates })
            }
            Mode::List => {
                let mut pool = self.pool();
                seed.rng(ChanceKey::new("order", &[])).shuffle(&mut pool);
                pool.truncate(if self.uses_own_list() {
                    LONGEST_LIST
                } else {
                    BUILT_IN_LIST
                });
                Some(ModeSetup::List {
                    words: pool.into_iter().cloned().collect(),
                })
            }
        };
        deal.ok_or_else(|| BadSetup("The list has no single word of that length.".into()))
    }

    fn words_form(&mut self, form: &mut Form) {
        const NOTE: &str = "Your own list may have clues and categories, in any alphabet.";
        let own = match (self.own.forbids_paths, &self.own.read) {
            (false, _) => Some((Words::Own, "Your own list")),
            (true, hosts) => hosts.as_ref().map(|_| (Words::Own, "The host's list")),
        };
        match self.mode {
            Mode::Solo | Mode::List => {
                let named = categories()
                    .iter()
                    .map(|category| (Words::Category(category.name), category.name));
                let any = [(Words::BuiltIn, "Any category")];
                form.stored_choice(
                    "words",
                    "Words",
                    &mut self.words,
                    any.into_iter().chain(named).chain(own),
                )
            }
            _ => form.stored_choice(
                "words",
                "Words",
                &mut self.words,
                [(Words::BuiltIn, "Common words")].into_iter().chain(own),
            ),
        }
        .note(NOTE);
        if self.words == Words::Own {
            self.own.form(form, "File", "a word list's path");
            form.note(NOTE);
        }
    }
}

fn draw_secret<'a>(pool: &[&'a ListEntry], seed: &Seed) -> Option<&'a ListEntry> {
    pick(pool, &mut seed.rng(ChanceKey::new("secret", &[])))
}

impl ChoiceId for Words {
    fn choice_id(&self) -> String {
        match self {
            Self::BuiltIn => "built-in".into(),
            Self::Category(name) => format!("category:{name}"),
            Self::Everyday => "everyday".into(),
            Self::Own => "own".into(),
        }
    }
}

impl ChoiceId for Difficulty {
    fn choice_id(&self) -> String {
        match self {
            Self::Any => "any",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
        .into()
    }
}

impl ChoiceId for Clues {
    fn choice_id(&self) -> String {
        match self {
            Self::AtOnce => "at-once",
            Self::AfterThreeMisses => "after-three-misses",
            Self::Never => "never",
        }
        .into()
    }
}

impl engine::Params for Params {
    type Game = Hangman;
    type Mode = Mode;

    const MOST_PLAYERS: usize = 2;

    fn suits_table(mode: Mode) -> bool {
        mode == Mode::Versus
    }

    fn suits_race(mode: Mode) -> bool {
        mode.duel() == Duel::Alone
    }

    fn mode_for_host_file() -> Option<Mode> {
        Some(Mode::List)
    }

    fn mode(&mut self) -> &mut Mode {
        &mut self.mode
    }

    fn seating(&mut self) -> &mut Seating {
        &mut self.seating
    }

    fn seats(&self) -> usize {
        self.mode.duel().seats()
    }

    fn form(&mut self, form: &mut Form) {
        self.seating.duel_form(form, self.mode.duel());
        match self.mode {
            Mode::Versus => {
                form.number("turns-each", "Turns each", &mut self.turns_each, 1..=5);
            }
            Mode::Computer if !self.uses_own_list() => {}
            _ => self.words_form(form),
        }
        if self.mode == Mode::Solo {
            form.stored_choice(
                "difficulty",
                "Difficulty",
                &mut self.difficulty,
                Difficulty::NAMED,
            );
        }
        if matches!(self.mode, Mode::Versus | Mode::Evil) {
            let lengths = (4..=10).map(|length| (Some(length), format!("{length} letters")));
            form.stored_choice(
                "length",
                "Length",
                &mut self.length,
                [(None, "Any".into())].into_iter().chain(lengths),
            );
        }

        if self.uses_own_list() && matches!(self.mode, Mode::Solo | Mode::List) {
            let when = [
                (Clues::AtOnce, "At once"),
                (Clues::AfterThreeMisses, "After three misses"),
                (Clues::Never, "Never"),
            ];
            form.stored_choice("clues", "Clues", &mut self.clues, when)
                .note("When a word's clue is shown, if the list gives one.");
        }
        if self.uses_own_list() || self.mode == Mode::Versus {
            let accents = [
                (false, "Go with the plain letter"),
                (true, "Letters of their own"),
            ];
            form.stored_choice("accents", "Accents", &mut self.accents, accents)
                .note(
                    "As letters of their own, N does not reveal Ñ, and Turkish has both its i's.",
                );
        }
    }

    fn setup(&self, seed: &Seed) -> Result<Setup, BadSetup> {
        let accents = self.accents();
        // Two letters must not share a capital, as i and ı would.
        let has_two_is = accents
            .as_ref()
            .is_some_and(|accents| accents.contains('ı'));
        let deal = self.deal(seed)?;
        let known = self.known_words(&deal);
        let vocabulary = if known.is_empty() {
            Vocabulary::default()
        } else {
            Vocabulary::with_list(Arc::clone(&known))
        };
        Ok(Setup {
            clues: self.clues,
            case: if has_two_is {
                Case::Lower
            } else {
                Case::of(self.own_words())
            },
            accents,
            known,
            knows_no_more: true,
            vocabulary: Some(vocabulary),
            ..Setup::new(self.seating.duel_players(self.mode.duel())?, deal)
        })
    }

    fn puzzle(_: &Theme) -> Self {
        Self {
            words: Words::Everyday,
            ..Self::default()
        }
    }

    fn is_custom(&self) -> bool {
        self.uses_own_list() || self.accents().is_some()
    }

    fn reseed(&self, first: &Setup, seed: &Seed) -> Result<Setup, BadSetup> {
        Ok(Setup {
            deal: self.deal(seed)?,
            ..first.clone()
        })
    }

    /// Tries seeds until one gives a word that has been played no more often than any other.
    fn fresh_seed(
        &self,
        seen: &dyn Fn(&str) -> Vec<String>,
        seeds: &mut dyn FnMut() -> Seed,
    ) -> Seed {
        if self.mode != Mode::Solo {
            return seeds();
        }
        let mut plays: HashMap<String, usize> = HashMap::new();
        for word in seen(SECRET) {
            *plays.entry(word).or_default() += 1;
        }
        let played = |entry: &ListEntry| plays.get(entry.word.as_str()).copied().unwrap_or(0);
        let pool = self.pool();
        let fewest = pool.iter().copied().map(played).min();
        let found = std::iter::repeat_with(&mut *seeds)
            .take(50 * pool.len())
            .find(|seed| draw_secret(&pool, seed).map(played) == fewest);
        found.unwrap_or_else(seeds)
    }
}
