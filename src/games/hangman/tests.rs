use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::engine::{Coach, JobControl, Seed, Wording};

fn word(text: &str) -> Word {
    Word::new(text).unwrap()
}

fn setup(deal: ModeSetup) -> Setup {
    let names = &["Ann", "Bo"][..deal.mode().duel().seats()];
    Setup::new(
        names
            .iter()
            .map(|&name| Player {
                name: name.into(),
                computer: None,
            })
            .collect(),
        deal,
    )
}

fn start(deal: ModeSetup) -> Hangman {
    Hangman::start(&setup(deal), Hangman::RULES).unwrap()
}

fn secret(secret: &str) -> ModeSetup {
    ModeSetup::Solo {
        secret: word(secret),
        category: String::new(),
        clue: None,
    }
}

fn solo(text: &str) -> Hangman {
    start(secret(text))
}

fn guess(game: &mut Hangman, letters: &str) {
    for letter in letters.chars() {
        game.apply(&Move::Guess(letter)).unwrap();
    }
}

#[test]
fn banana_takes_three_guesses() {
    let mut game = solo("BANANA");
    guess(&mut game, "aNb");
    assert_eq!(game.headline(), "Ann found BANANA with 6 lives left");
}

#[test]
fn the_sixth_miss_loses_and_repeats_are_free() {
    let mut game = solo("cat");
    guess(&mut game, "qwerz");
    assert!(
        "q7 ж"
            .chars()
            .all(|letter| game.apply(&Move::Guess(letter)).is_err())
    );
    assert_eq!(game.rounds[0].masked.lives(), 1);
    guess(&mut game, "x");
    assert_eq!((game.turn(), game.standings()[0].won), (Turn::Over, false));
    assert!(game.headline().ends_with("CAT"));
}

#[test]
fn gaps_show_from_the_start_and_accents_come_with_their_letter() {
    let mut game = solo("l’e\u{301}té d'a-b");
    guess(&mut game, "e");
    assert_eq!(game.headline(), "_ ' É _ É   _ ' _ - _");
}

#[test]
fn a_word_is_played_in_its_own_script() {
    for secret in ["Ёжик", "λόγος", "日本語", "שלום", "हिंदी"] {
        let mut game = solo(secret);
        assert!(
            game.apply(&Move::Guess('e')).is_err() && game.rounds[0].masked.alphabet.len() >= 16,
            "{secret}"
        );
        for letter in Spelling::Folded.letters(&word(secret)) {
            _ = game.apply(&Move::Guess(letter));
        }
        assert!(game.standings()[0].won, "{secret}");
    }
}

#[test]
fn an_unplayable_secret_is_refused_with_its_cause() {
    for (text, cause) in [
        ("  ", "Type a word"),
        ("r2d2", "only letters"),
        ("a", "two letters"),
        ("- -", "two letters"),
        (&"a".repeat(49), "at most"),
    ] {
        assert!(Word::new(text).unwrap_err().0.contains(cause), "{text}");
    }
}

#[test]
fn versus_swaps_keeps_score_and_can_fix_the_length() {
    let mut game = start(ModeSetup::Versus {
        turns_each: 1,
        length: Some(3),
    });
    assert!(
        game.apply(&Move::Secret(word("horse")))
            .unwrap_err()
            .0
            .contains("needs 3 letters")
    );
    for (secret, letters, guesser) in [("cat", "xcat", 1), ("dog", "dog", 0)] {
        game.apply(&Move::Secret(word(secret))).unwrap();
        assert_eq!(game.turn(), Turn::Seat(Seat(guesser)));
        guess(&mut game, letters);
    }
    assert_eq!(game.headline(), "Ann wins, 6 to 5");
}

#[test]
fn the_same_view_gets_the_same_hint() {
    let hint = |secret: &str| {
        let mut game = solo(secret);
        guess(&mut game, "ae");
        Hangman::advise(&game.view(Seat(0)), &JobControl::default()).unwrap()
    };
    assert_eq!(hint("table"), hint("dance"));
    assert!(hint("table").best.is_some());
}

#[test]
fn a_resumed_game_of_evil_is_coached_from_its_candidates_in_their_script() {
    let game = start(ModeSetup::Evil {
        candidates: ["кот", "кит", "дом"].map(word).into(),
    });
    let advice = Hangman::advise(&game.view(Seat(0)), &JobControl::default()).unwrap();
    assert!(
        advice.reason.ends_with("is about 67%."),
        "{}",
        advice.reason
    );
}

fn coached(mut game: Hangman) -> Hangman {
    while let Some(mv) = Hangman::advise(&game.view(Seat(0)), &JobControl::default())
        .unwrap()
        .best
    {
        game.apply(&mv).unwrap();
    }
    game
}

#[test]
fn the_coach_reads_familiar_words_and_phrases() {
    for secret in ["piano", "pizza", "x-ray", "spider-man"] {
        assert!(coached(solo(secret)).standings()[0].won, "{secret}");
    }
    for (secret, tried, wanted) in [("spider-man", "spideran", 'm'), ("x-ray", "xay", 'r')] {
        let mut game = solo(secret);
        guess(&mut game, tried);
        assert_eq!(
            Hangman::advise(&game.view(Seat(0)), &JobControl::default())
                .unwrap()
                .best,
            Some(Move::Guess(wanted))
        );
    }
}

#[test]
fn the_coach_finds_19_in_20_of_the_built_in_secrets() {
    let secrets: Vec<Word> = familiarity::secrets()
        .map(|(secret, _)| word(secret))
        .collect();
    let found = |lexicon: &Lexicon| {
        let attempts = lexicon
            .play_all(&secrets, EXPERT_WIDTH, &JobControl::default())
            .unwrap();
        attempts.iter().filter(|attempt| attempt.won).count()
    };
    let knowing = found(&Vocabulary::default().cached_lexicon().lexicon);
    let blind = found(&Lexicon::weighted(
        familiarity::dictionary(),
        &Spelling::Folded,
    ));
    println!(
        "Of {} secrets: {knowing} found, and {blind} without knowing them.",
        secrets.len()
    );
    assert!(knowing * 100 >= secrets.len() * 95 && blind * 100 >= secrets.len() * 75);
    assert_eq!(familiarity::dictionary().count(), dictionary().len());
}

#[test]
fn the_built_in_lists_are_whole() {
    let secrets: Vec<&Word> = categories()
        .iter()
        .flat_map(|category| &category.words)
        .map(|entry| &entry.word)
        .collect();
    assert!(
        categories().len() >= 12 && secrets.len() >= 600 && secrets.contains(&&word("catwoman"))
    );
    assert!(dictionary().len() == 111_474 && common_words().len() >= 5000);
}

#[test]
fn the_expert_loses_few_words_and_plays_them_as_the_game_does() {
    let lexicon = Lexicon::new(dictionary().iter().map(Word::as_str), &Spelling::Folded);
    let play = |width: usize| {
        lexicon
            .play_all(dictionary(), width, &JobControl::default())
            .unwrap()
    };
    let greedy = play(1);
    let expert = play(EXPERT_WIDTH);
    assert_eq!(greedy.iter().filter(|attempt| !attempt.won).count(), 6790);
    assert!(expert.iter().filter(|attempt| !attempt.won).count() <= 5800);
    for (secret, attempt) in dictionary().iter().zip(&expert).step_by(97) {
        let mut game = solo(secret.as_str());
        guess(&mut game, &attempt.tried);
        assert_eq!(
            (game.turn(), game.standings()[0].won),
            (Turn::Over, attempt.won)
        );
    }
}

#[test]
fn secrets_played_together_get_the_guesses_that_each_would_alone() {
    let known: Vec<Word> = dictionary().iter().step_by(40).cloned().collect();
    let lexicon = Lexicon::new(known.iter().map(Word::as_str), &Spelling::Folded);
    let unknown = dictionary().iter().skip(1).step_by(400).cloned();
    let secrets: Vec<Word> = known.iter().step_by(10).cloned().chain(unknown).collect();
    let attempts = lexicon
        .play_all(&secrets, EXPERT_WIDTH, &JobControl::default())
        .unwrap();
    for (secret, attempt) in secrets.iter().zip(attempts) {
        let mut puzzle = MaskedWord::new(secret, &Spelling::Folded);
        while !puzzle.is_over() {
            let (letter, _) = Guesser::new(&lexicon, &puzzle).best(EXPERT_WIDTH).unwrap();
            puzzle.reveal(letter, &Spelling::Folded.places(secret, letter));
        }
        let alone = (String::from_iter(&puzzle.tried), puzzle.is_solved());
        assert_eq!((attempt.tried, attempt.won), alone, "{secret:?}");
    }
}

/// The words lost if this letter is next, by trying the four commonest letters at every later
/// step, with no bounds and no memory.
fn plainly_lost(words: &[&Word], tried: &str, letter: char, lives: usize) -> usize {
    let tried = format!("{tried}{letter}");
    let mut families: BTreeMap<Vec<usize>, Vec<&Word>> = BTreeMap::new();
    for word in words.iter() {
        families
            .entry(Spelling::Folded.places(word, letter))
            .or_default()
            .push(word);
    }
    let lost = |(places, family): (Vec<usize>, Vec<&Word>)| {
        let lives = lives - usize::from(places.is_empty());
        if lives == 0 {
            return family.len();
        }
        let hits = |c: char| {
            family
                .iter()
                .filter(|word| word.as_str().contains(c))
                .count()
        };
        let mut next: Vec<char> = ('a'..='z')
            .filter(|&c| !tried.contains(c) && hits(c) > 0)
            .collect();
        next.sort_by_key(|&c| std::cmp::Reverse(hits(c)));
        // A letter that is in every word is free.
        next.truncate(if next.first().is_some_and(|&c| hits(c) == family.len()) {
            1
        } else {
            4
        });
        next.into_iter()
            .map(|c| plainly_lost(&family, &tried, c, lives))
            .min()
            .unwrap_or(0)
    };
    families.into_iter().map(lost).sum()
}

#[test]
fn the_search_agrees_with_plain_search() {
    for (length, misses) in [(3, "jqz"), (4, "jqz"), (5, "jqxz")] {
        let fits = |word: &&Word| {
            word.as_str().len() == length
                && !Spelling::Folded
                    .letters(word)
                    .any(|letter| misses.contains(letter))
        };
        let words: Vec<&Word> = dictionary()
            .iter()
            .filter(fits)
            .step_by(5)
            .take(90)
            .collect();
        let lexicon = Lexicon::new(words.iter().map(|word| word.as_str()), &Spelling::Folded);
        let mut puzzle = MaskedWord::new(words[0], &Spelling::Folded);
        for letter in misses.chars() {
            puzzle.reveal(letter, &[]);
        }
        for letter in ['a', 'e', 't'] {
            let lost = plainly_lost(&words, misses, letter, puzzle.lives());
            assert!(lost > 0, "the case is too easy to tell anything");
            assert_eq!(
                Guesser::new(&lexicon, &puzzle).lost(letter),
                Some(lost),
                "{length} {letter}"
            );
        }
    }
}

#[test]
fn letter_patterns_find_most_unknown_words() {
    let (unknown, known): (Vec<_>, Vec<_>) = dictionary()
        .iter()
        .enumerate()
        .partition(|(place, _)| place % 150 == 7);
    let secrets: Vec<Word> = unknown.into_iter().map(|(_, word)| word.clone()).collect();
    let attempts = Lexicon::new(
        known.iter().map(|(_, word)| word.as_str()),
        &Spelling::Folded,
    )
    .play_all(&secrets, EXPERT_WIDTH, &JobControl::default())
    .unwrap();
    assert!(attempts.iter().filter(|attempt| attempt.won).count() * 100 >= secrets.len() * 73);
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn evil_never_lied(seed in "[a-z]{6}", letters in Just(('a'..='z').collect::<Vec<_>>()).prop_shuffle()) {
        let mut rng = Seed::new(&seed).rng(ChanceKey::new("", &[]));
        let mut game = start(ModeSetup::Evil { candidates: deal_candidates(&Vec::from_iter(common_words()), None, &mut rng).unwrap() });
        let mut replies = Vec::new();
        for letter in letters {
            if game.apply(&Move::Guess(letter)).is_ok() {
                replies.push((letter, game.draw(&mut rng)));
                game.apply(&replies[replies.len() - 1].1).unwrap();
            }
        }
        let shown = game.rounds[0].secret().unwrap();
        prop_assert!(game.turn() == Turn::Over && common_words().contains(shown));
        prop_assert!(replies.iter().all(|(letter, reply)| *reply == Move::Reveal(Spelling::Folded.places(shown, *letter))));
    }
}

#[test]
fn evil_keeps_the_largest_family() {
    let mut game = start(ModeSetup::Evil {
        candidates: ["cat", "bat", "dog", "cot", "hat"].map(word).into(),
    });
    guess(&mut game, "a");
    assert_eq!(
        game.draw(&mut Seed::new("").rng(ChanceKey::new("", &[]))),
        Move::Reveal(vec![1])
    );
    assert!(game.apply(&Move::Reveal(vec![0])).is_err());
}

fn misses(setup: &Setup, rules: RulesVersion, letters: &str) -> String {
    let mut game = Hangman::start(setup, rules).unwrap();
    guess(&mut game, letters);
    game.rounds[0].masked.misses().collect()
}

#[test]
fn final_forms_and_ligatures_match_except_under_the_first_rules() {
    for (text, letter) in [("שלום", "מ"), ("cœur", "e"), ("cæcum", "e")] {
        assert_eq!(misses(&setup(secret(text)), Hangman::RULES, letter), "");
        assert_eq!(
            misses(&setup(secret(text)), RulesVersion(1), letter),
            letter
        );
    }
    let mut game = solo("cœur");
    guess(&mut game, "coeur");
    assert_eq!(game.headline(), "Ann found CŒUR with 6 lives left");
}

#[test]
fn accented_letters_can_be_their_own() {
    let own = |text: &str| Setup {
        accents: Some("ñı".into()),
        ..setup(secret(text))
    };
    assert_eq!(misses(&own("año"), Hangman::RULES, "nÑ"), "n");
    assert_eq!(misses(&own("ışık"), Hangman::RULES, "iı"), "i");
    assert_eq!(misses(&own("λόγος"), Hangman::RULES, "σ"), "");
    assert_eq!(misses(&setup(secret("año")), Hangman::RULES, "n"), "");
    let alphabet = |text: &str| {
        Hangman::start(&own(text), Hangman::RULES).unwrap().rounds[0]
            .masked
            .alphabet
            .clone()
    };
    assert_eq!(alphabet("año"), alphabet("uno"));
}

#[test]
fn turkish_is_never_shown_with_the_wrong_capitals() {
    assert_eq!(word("çiçek").to_string(), "çiçek");
    assert_eq!(word("İSTASYON IĞDIR").as_str(), "istasyon ığdır");
    let mut game = start(ModeSetup::Computer);
    game.apply(&Move::Secret(word("çiçek"))).unwrap();
    guess(&mut game, "ci");
    assert_eq!(game.headline(), "ç i ç _ _");
}

#[test]
fn punctuation_shows_from_the_start() {
    assert_eq!(solo("go, go!").headline(), "_ _ ,   _ _ !");
}

#[test]
fn a_clue_reaches_the_guesser_only_when_it_is_due() {
    let deal = ModeSetup::Solo {
        secret: word("cat"),
        category: String::new(),
        clue: Some("purrs".into()),
    };
    for (clues, shown) in [
        (Clues::AtOnce, [true; 4]),
        (Clues::AfterThreeMisses, [false, false, true, true]),
        (Clues::Never, [false; 4]),
    ] {
        let mut game = Hangman::start(
            &Setup {
                clues,
                ..setup(deal.clone())
            },
            Hangman::RULES,
        )
        .unwrap();
        let seen = ["x", "y", "z", "q"].map(|letter| {
            guess(&mut game, letter);
            game.view(Seat(0))
                .prompt()
                .status
                .concat()
                .contains("purrs")
        });
        assert_eq!(seen, shown, "{clues:?}");
    }
}

#[test]
fn a_list_is_played_once_and_then_its_missed_words_again() {
    let entry = |text: &str| ListEntry {
        written: None,
        word: word(text),
        clue: None,
        category: None,
    };
    let mut game = start(ModeSetup::List {
        words: ["ox", "cat", "ox-tail"].map(entry).into(),
    });
    guess(&mut game, "ox");
    assert_eq!(game.headline(), "Word 2 of 3");
    guess(&mut game, "qwerzxoxtail");
    assert_eq!(game.prompt().status, ["Missed: CAT."]);
    let mut finished = game.clone();
    finished.apply(&Move::Again(false)).unwrap();
    assert_eq!(finished.turn(), Turn::Over);
    game.apply(&Move::Again(true)).unwrap();
    assert_eq!(game.prompt().status[0], "Missed word 1 of 1.");
    guess(&mut game, "cat");
    assert_eq!(game.turn(), Turn::Over);
    assert_eq!(game.headline(), "Ann found 2 of 3 words");
    let tries: Vec<_> = game
        .attempts(Seat(0))
        .into_iter()
        .map(|one| (one.pass, one.found))
        .collect();
    assert_eq!(tries, [(1, true), (1, false), (1, true), (2, true)]);
}

#[test]
fn a_resumed_game_is_coached_from_the_list_that_it_began_with() {
    let entry = |text| ListEntry {
        written: None,
        word: word(text),
        clue: None,
        category: Default::default(),
    };
    let mut params = Params::default();
    params.words = Words::Own;
    params.own.read = Some(Arc::new(["qxzvk", "qxzvj", "qwzvk"].map(entry).into()));
    let begun = crate::engine::Params::setup(&params, &Seed::new("otter")).unwrap();
    let resumed: Setup = toml::from_str(&toml::to_string(&begun).unwrap()).unwrap();
    let [before, after] = [begun, resumed].map(|setup| {
        let mut game = Hangman::start(&setup, Hangman::RULES).unwrap();
        guess(&mut game, "q");
        Hangman::advise(&game.view(Seat(0)), &JobControl::default())
            .unwrap()
            .text()
    });
    assert_eq!(before, after);
}
