//! What is chosen before a game.

use super::*;

#[test]
fn solo_words_do_not_repeat_until_the_list_is_used_up() {
    let mut options = options(GameId::Hangman, "solo");
    options.set("Words", hangman::categories()[0].name);
    let mut seen: Vec<String> = Vec::new();
    let mut entropy = 0..;
    for _ in &hangman::categories()[0].words {
        let seed = params::<hangman::Hangman>(&options).fresh_seed(&|_| seen.clone(), &mut || {
            Seed::sayable(entropy.next().unwrap())
        });
        let word = begin::<hangman::Hangman>(&options, &seed.to_string())
            .state()
            .rounds[0]
            .secret()
            .unwrap()
            .as_str()
            .to_owned();
        assert!(!seen.contains(&word));
        seen.push(word);
    }
}

#[test]
fn two_players_cannot_share_a_name() {
    let mut options = options(GameId::Hangman, "versus");
    options.seating().names.fill("Ann".into());
    assert!(
        params::<hangman::Hangman>(&options)
            .setup(&Seed::new(""))
            .unwrap_err()
            .0
            .contains("Ann")
    );
}

#[test]
fn games_of_different_lengths_have_different_leaderboards() {
    fn check<G: Playable>() {
        let contest = |turns: usize| {
            begin::<G>(options(G::GAME, "versus").set("Turns each", turns), "")
                .state()
                .contest()
                .unwrap()
                .id
        };
        assert_ne!(contest(1), contest(2));
        assert_eq!(
            begin::<G>(&options(G::GAME, "computer"), "")
                .state()
                .contest(),
            None
        );
    }
    check::<hangman::Hangman>();
    check::<mastermind::Mastermind>();
}

#[test]
fn a_choice_made_for_one_mode_does_not_stop_another() {
    let mut options = options(GameId::Hangman, "solo");
    assert!(options.set("Words", "Your own list").load().is_err());
    options.set("Mode", "Versus").load().unwrap();
    assert!(!params::<hangman::Hangman>(&options).is_custom());
}
