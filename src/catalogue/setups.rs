//! From [`Options`] to each game's setup.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Field, GameId, Options, Playable};
use crate::engine::{BadSetup, ChanceKey, Memo, Seed, pick};
use crate::games::hangman::{self, Hangman, Word};
use crate::games::{dice, genz, lion, mastermind};

/// The most of each kind of content that a record keeps. A race uses far less.
const MOST_CHARACTERS: usize = 50;
const MOST_CARDS: usize = 400;
const MOST_WORDS: usize = 1500;

/// What to tell a player whose pack is larger than a record keeps.
pub(super) fn overflow(pack: &lion::Pack) -> Option<String> {
    (pack.characters.len() > MOST_CHARACTERS || pack.events.len().max(pack.riddles.len()) > MOST_CARDS)
        .then(|| format!("Each game takes the pack's first {MOST_CHARACTERS} characters, and draws up to {MOST_CARDS} events and {MOST_CARDS} riddles."))
}

/// The number of players, and then who sits in each seat.
fn table(options: &Options) -> Vec<Field> {
    let seat = |seat: usize| {
        [Some(Field::Control(seat)), options.controls[seat].is_none().then_some(Field::Name(seat))]
    };
    [Field::Players].into_iter().chain((0..options.players).flat_map(seat).flatten()).collect()
}

impl Playable for genz::GenZ {
    const GAME: GameId = GameId::Genz;

    fn fields(_: &Options) -> Vec<Field> {
        vec![Field::Name(0)]
    }

    fn seats(_: &Options) -> usize {
        1
    }

    fn setup(options: &Options, _: &Seed) -> Result<genz::Setup, BadSetup> {
        let tuning =
            if options.mode == 0 { genz::Tuning::classic() } else { genz::Tuning::finals() };
        Ok(genz::Setup {
            player: options.seated(1, |_| None)?.remove(0),
            tuning: Arc::new(tuning),
            solution: Memo::default(),
        })
    }
}

impl Playable for lion::Lion {
    const GAME: GameId = GameId::Lion;

    fn fields(options: &Options) -> Vec<Field> {
        [
            vec![Field::Pack],
            Vec::from_iter(options.types_pack().then_some(Field::PackFolder)),
            table(options),
        ]
        .concat()
    }

    fn seats(options: &Options) -> usize {
        options.players
    }

    fn setup(options: &Options, seed: &Seed) -> Result<lion::Setup, BadSetup> {
        let mut pack = options.pack();
        if overflow(&pack).is_some() {
            let mut dealer = seed.dealer(ChanceKey::new("pack", &[]));
            let pack = Arc::make_mut(&mut pack);
            dealer.shuffle(&mut pack.events);
            dealer.shuffle(&mut pack.riddles);
            pack.characters.truncate(MOST_CHARACTERS);
            pack.events.truncate(MOST_CARDS);
            pack.riddles.truncate(MOST_CARDS);
        }
        Ok(lion::Setup {
            players: options.seated(options.players, |seat| options.controls[seat])?,
            dealt: options.simulated.is_some(),
            paths: options.simulated.clone().unwrap_or_default(),
            tuning: Arc::new(if options.mode == 0 {
                lion::Tuning::classic()
            } else {
                lion::Tuning::legends()
            }),
            pack,
        })
    }
}

/// The modes that Hangman and Mastermind share, as places in their lists. Hangman adds `evil`.
const SOLO: usize = 0;
const VERSUS: usize = 1;
const COMPUTER: usize = 2;

fn duel_fields(options: &Options) -> Vec<Field> {
    match options.mode {
        VERSUS => vec![Field::Name(0), Field::Name(1), Field::TurnsEach],
        COMPUTER => vec![Field::Name(0), Field::Skill],
        _ => vec![Field::Name(0)],
    }
}

fn duel_seats(options: &Options) -> usize {
    1 + usize::from(matches!(options.mode, VERSUS | COMPUTER))
}

fn duellists(options: &Options) -> Result<Vec<crate::engine::Player>, BadSetup> {
    options.seated(duel_seats(options), |seat| {
        (options.mode == COMPUTER && seat == 1).then_some(options.skill)
    })
}

/// The secrets that solo Hangman draws from, each with its category.
fn secrets(options: &Options) -> Vec<(&Word, &'static str)> {
    let all: Vec<(&Word, &str)> = match &options.own_words {
        Some(words) => words.iter().map(|word| (word, "Your list")).collect(),
        None => (hangman::categories().iter().enumerate())
            .filter(|&(place, _)| options.category().is_none_or(|chosen| chosen == place))
            .flat_map(|(_, category)| category.words.iter().map(|word| (word, category.name)))
            .collect(),
    };
    options.difficulty.select(all, |entry| entry.0)
}

fn draw_secret<'a>(
    secrets: &[(&'a Word, &'static str)],
    seed: &Seed,
) -> Option<(&'a Word, &'static str)> {
    pick(secrets, &mut seed.dealer(ChanceKey::new("secret", &[])))
}

fn hangman_mode(options: &Options, seed: &Seed) -> Result<hangman::Mode, BadSetup> {
    let mode = match options.mode {
        SOLO => draw_secret(&secrets(options), seed).map(|(secret, category)| {
            hangman::Mode::Solo { secret: secret.clone(), category: category.into() }
        }),
        VERSUS => {
            Some(hangman::Mode::Versus { turns_each: options.turns_each, length: options.length })
        }
        COMPUTER => Some(hangman::Mode::Computer),
        _ => {
            let list = options.own_words.as_deref().unwrap_or_else(|| hangman::common_words());
            let candidates = hangman::deal_candidates(
                list,
                options.length,
                &mut seed.dealer(ChanceKey::new("candidates", &[])),
            );
            candidates.map(|candidates| hangman::Mode::Evil { candidates })
        }
    };
    mode.ok_or_else(|| BadSetup("The list has no single word of that length.".into()))
}

impl Playable for Hangman {
    const GAME: GameId = GameId::Hangman;

    fn fields(options: &Options) -> Vec<Field> {
        let words = [Some(Field::Words), options.types_words().then_some(Field::WordFile)]
            .into_iter()
            .flatten();
        let own: Vec<Field> = match options.mode {
            SOLO => words.chain([Field::Difficulty]).collect(),
            VERSUS => vec![Field::Length],
            COMPUTER => words.filter(|_| options.types_words()).collect(),
            _ => words.chain([Field::Length]).collect(),
        };
        [duel_fields(options), own].concat()
    }

    fn seats(options: &Options) -> usize {
        duel_seats(options)
    }

    fn setup(options: &Options, seed: &Seed) -> Result<hangman::Setup, BadSetup> {
        let knowledge =
            options.own_words.clone().map(hangman::Knowledge::with_list).unwrap_or_default();
        let list =
            options.own_words.as_deref().filter(|_| options.mode == COMPUTER).unwrap_or_default();
        let known = list.iter().take(MOST_WORDS).cloned().collect();
        Ok(hangman::Setup {
            players: duellists(options)?,
            mode: hangman_mode(options, seed)?,
            known,
            knowledge: Some(knowledge),
        })
    }

    fn reseed(
        setup: &hangman::Setup,
        options: &Options,
        seed: &Seed,
    ) -> Result<hangman::Setup, BadSetup> {
        Ok(hangman::Setup { mode: hangman_mode(options, seed)?, ..setup.clone() })
    }

    fn unrepeated(options: &Options) -> Option<&'static str> {
        (options.mode == SOLO).then_some(hangman::SECRET)
    }

    /// Tries seeds until one gives a word that has been played no more often than any other.
    fn fresh_seed(options: &Options, seen: &[String], seeds: &mut dyn FnMut() -> Seed) -> Seed {
        let secrets = secrets(options);
        let mut plays: HashMap<&str, usize> = HashMap::new();
        for word in seen.iter() {
            *plays.entry(word).or_default() += 1;
        }
        let played = |(word, _): (&Word, &str)| plays.get(word.as_str()).copied().unwrap_or(0);
        let fewest = secrets.iter().copied().map(played).min();
        let found = std::iter::repeat_with(&mut *seeds)
            .take(50 * secrets.len())
            .find(|seed| draw_secret(&secrets, seed).map(played) == fewest);
        found.unwrap_or_else(seeds)
    }
}

impl Playable for mastermind::Mastermind {
    const GAME: GameId = GameId::Mastermind;

    fn fields(options: &Options) -> Vec<Field> {
        [
            duel_fields(options),
            vec![Field::Preset, Field::Pegs, Field::Colours, Field::Repeats, Field::Guesses],
        ]
        .concat()
    }

    fn seats(options: &Options) -> usize {
        duel_seats(options)
    }

    fn setup(options: &Options, _: &Seed) -> Result<mastermind::Setup, BadSetup> {
        let mode = mastermind::Mode::ALL[options.mode];
        Ok(mastermind::Setup {
            players: duellists(options)?,
            mode,
            turns_each: options.turns_each,
            board: options.board,
            notebook: Memo::default(),
        })
    }
}

impl Playable for dice::Dice {
    const GAME: GameId = GameId::Dice;

    fn fields(options: &Options) -> Vec<Field> {
        table(options)
    }

    fn seats(options: &Options) -> usize {
        options.players
    }

    fn setup(options: &Options, _: &Seed) -> Result<dice::Setup, BadSetup> {
        Ok(dice::Setup { players: options.seated(options.players, |seat| options.controls[seat])? })
    }
}
