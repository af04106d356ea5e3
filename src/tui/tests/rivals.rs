//! The rival who plays beside a game for one.

use super::*;
use crate::catalogue::{Playable, with_game};
use crate::engine::{JobControl, Level, Rival, Seat, played_by};
use crate::session::{Client, HeldJobs, LocalClient, Request, Session, Start};

fn client<G: Playable>(player: &Driver, mode: &str, workers: &Workers) -> LocalClient<G> {
    let mut options = player.store.options(G::GAME);
    options.seed = "beside".into();
    options.set_mode(mode).unwrap();
    options.choose_rival(Rival::Biscuit);
    let opened = Start::New(Box::new(options)).open(&player.store).unwrap();
    LocalClient::new(Session::of_saved(G::own(opened).unwrap(), workers))
}

fn keeps_step<G: Playable>(mode: &str) {
    let (player, control) = (Driver::title(), JobControl::default());
    let mut client = client::<G>(&player, mode, &Workers::inline());
    let mut rng = crate::engine::Seed::new("own").rng(crate::engine::ChanceKey::new("test", &[]));
    let mut seen = client.look().unwrap();
    let mut most_turns = 0;
    while seen.own_turn().is_some() {
        let turns = seen.rival.as_ref().unwrap().turns;
        assert!(
            turns <= seen.now().turns_taken(),
            "the rival is ahead in {mode}"
        );
        most_turns = most_turns.max(turns);
        let mv = G::choose(Level::Casual, seen.now(), &mut rng, &control).unwrap();
        client.submit(&seen, Request::Move(mv)).unwrap();
        seen = client.look().unwrap();
    }
    assert!(most_turns > 1, "{mode}");
    let theirs = played_by(
        Level::Rival(Rival::Biscuit),
        &client.finished().unwrap(),
        &control,
    );
    let theirs = theirs.unwrap();
    let last = theirs.state().tally(theirs.state_after(0)).unwrap();
    assert_eq!(seen.rival.unwrap().tally.so_far, last.so_far, "{mode}");
    assert!(theirs.state().is_person(Seat(0)));
}

#[test]
fn a_rival_is_never_ahead_and_ends_on_the_result_that_the_ending_gives() {
    let games = [
        (GameId::Hangman, "solo"),
        (GameId::Hangman, "evil"),
        (GameId::Hangman, "list"),
        (GameId::Mastermind, "solo"),
        (GameId::Dice, "classic"),
        (GameId::Genz, "finals"),
        (GameId::Genz, "semester"),
    ];
    for (game, mode) in games {
        with_game!(game, G => keeps_step::<G>(mode));
    }
}

#[test]
fn a_slow_rival_keeps_nobody_waiting_and_catches_up() {
    use crate::games::hangman::{Hangman, Move};
    let (player, jobs) = (Driver::title(), HeldJobs::default());
    let mut client = client::<Hangman>(&player, "solo", &jobs.workers());
    let mut seen = client.look().unwrap();
    for letter in ['e', 'a'] {
        client
            .submit(&seen, Request::Move(Move::Guess(letter)))
            .unwrap();
        seen = client.look().unwrap();
        assert_eq!(seen.rival.as_ref().unwrap().turns, 0);
    }
    while jobs.release() > 0 {
        seen = client.look().unwrap_or(seen);
    }
    assert_eq!(seen.rival.unwrap().turns, 2);
}

#[test]
fn the_rival_shows_marks_and_no_guess_and_goes_back_with_an_undo() {
    let mut player = Driver::playing(GameId::Mastermind, "solo");
    player.expect("plays along").press("1122 Enter");
    let first = player.screen();
    assert!(
        first.contains("Pip") && first.contains(" black, "),
        "{first}"
    );
    player
        .expect("Own guess 1")
        .press("3344 Enter ^u")
        .expect("Own guess 1");
    player.size = (40, 28);
    player.expect(" black, ");
}

#[test]
fn nobody_plays_beside_a_game_for_two() {
    Driver::playing(GameId::Mastermind, "versus").expect_no("Pip");
}

#[test]
fn the_rival_who_is_shown_after_a_file_is_looked_over_is_the_one_who_plays() {
    let mut player = Driver::playing(GameId::Mastermind, "solo");
    player.press("4616 Enter").until("You beat Pip!", "Enter");
    let list = player.write("list.txt", "otter: swims\nvole: digs");
    let mut options = player.store.options(GameId::Hangman);
    options.use_file(list.as_ref()).unwrap();
    player.app = App::new(
        player.store.clone(),
        player.store.settings.load(),
        Opening::Setup(Box::new(options)),
        Abilities::ALL,
        Workers::inline(),
    );
    player
        .expect("Is this right?")
        .press("Enter")
        .expect("‹ Biscuit ›")
        .press("Enter")
        .expect("Biscuit");
}
