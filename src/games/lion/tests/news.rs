//! Tests each lion's news, and hurrying home.

use super::adventure::{adventure, play_out};
use super::*;

fn events_of(game: &mut Lion, moves: impl IntoIterator<Item = Move>) -> Vec<Event> {
    moves
        .into_iter()
        .flat_map(|mv| game.apply(&mv).unwrap())
        .collect()
}

#[test]
fn a_lost_battle_is_news_for_both_lions() {
    let mut game = legends("....L");
    place(&mut game, 1, 5);
    let battle = [
        Move::Battle(Stance::Spar),
        Move::Luck(true),
        Move::Lesson(Trait::Wisdom),
    ];
    let events = events_of(&mut game, go(5).chain(battle));
    let [ann, bo] = [0, 1].map(|seat| game.news(Seat(seat), &events).forms);
    assert_eq!(ann[0], "Beat Bo: +500 Pride. Trained: +500 Wisdom");
    assert_eq!(ann[2], "Beat Bo, Trained: Total +5,500");
    assert_eq!(bo[0], "Lost to Ann: back 2, -500 Pride");
}

#[test]
fn every_change_of_a_figure_and_every_step_back_is_in_the_news() {
    let setups = [
        adventure(Tuning::legends(), Company::Race),
        adventure(Tuning::family(), Company::Race),
        adventure(Tuning::family(), Company::Together),
    ];
    for (setup, seed) in setups
        .iter()
        .flat_map(|setup| (0..20).map(move |seed| (setup, seed)))
    {
        play_out(setup, seed, |game, events| {
            for event in events {
                let news = game.news(event.seat, events).forms.swap_remove(1);
                for (_, words) in game.change_parts(event.change) {
                    assert!(news.contains(&words), "{news} lacks {words}");
                }
                if let EventKind::Walked { from, to } = event.kind
                    && to < from
                {
                    assert!(news.contains(&format!("back {}", from - to)), "{news}");
                }
            }
        });
    }
}

#[test]
fn the_last_lion_may_hurry_which_spins_for_it_and_stops_for_a_riddle() {
    let mut game = classic(".?");
    assert!(game.apply(&Move::Hurry).is_err());
    game.race.all[1].arrived = Some(1);
    play(&mut game, [Move::Hurry]);
    let mut rng = Seed::new("").rng(ChanceKey::new("", &[]));
    assert!(matches!(game.turn(), Turn::Chance(_)) && game.draw(&mut rng) == Move::Spin);
    play(&mut game, spin(2).into_iter().chain([Move::Riddle(0)]));
    assert_eq!(game.turn(), Turn::Seat(Seat(0)));
    play(&mut game, [Move::Pass]);
    assert!(matches!(game.turn(), Turn::Chance(_)));

    let mut game = legends("");
    game.race.all[1].arrived = Some(1);
    assert!(!game.may_hurry());
}
