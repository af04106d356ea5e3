//! Checks the coach's reasons against the game.

use proptest::prelude::*;

use super::super::reasons::Reason;
use super::*;
use crate::engine::{ChanceKey, Coach, Explainer, JobControl, Level, Seed, Turn};

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn every_reason_is_true_and_a_review_agrees_with_the_hints(seed in 0..9999_usize) {
        let mut rng = Seed::new("reasons").nth(seed).rng(ChanceKey::new("test", &[]));
        let control = JobControl::default();
        let mut game = Lion::start(&setup(Tuning::legends()), Lion::RULES).unwrap();
        loop {
            let seat = match game.turn() {
                Turn::Over => break,
                Turn::Chance(_) => {
                    game.apply(&game.draw(&mut rng)).unwrap();
                    continue;
                }
                Turn::Seat(seat) => seat,
            };
            let view = game.view(seat);
            let mv = Lion::choose(Level::Casual, &view, &mut rng, &control).unwrap();
            let verdict = Lion::judge(&view, &mv, &control).unwrap();
            let hint = Lion::advise(&view, &control).unwrap();
            if hint.reason.contains("better than") && hint.best.as_ref() != Some(&mv) {
                prop_assert!(view.scale().cost(verdict.clone().unwrap().expected) >= view.scale().sound_limit());
            }
            for reason in [Lion::position_reasons(&view, &control).unwrap(), Lion::explain(&view, &mv, &control).unwrap()].concat() {
                let holds = match &reason {
                    &Reason::Race { lead, tiles } => {
                        lead == game.worth(seat) - game.worth(Seat(1 - seat.0)) && game.race.runner().tile + tiles == GOAL
                    }
                    &Reason::Sure(gain) => {
                        let mut after = game.clone();
                        after.apply(&mv).unwrap();
                        after.worth(seat) - game.worth(seat) == gain
                    }
                    Reason::TraitRate(_) => false,
                    Reason::Waits => game.options().contains(&Move::Convert),
                    Reason::Terms(terms) | Reason::Landing(_, terms) => game.prompt().choices.iter().chain(&game.prompt().status).any(|choice| choice.ends_with(terms)),
                    &Reason::Bet { odds, win, lose } => win > lose && game.terms(&mv).contains(&format!("{odds}%")),
                    &Reason::Sale { lots, now, at_goal } => {
                        let mut sold = game.clone();
                        sold.apply(&Move::Convert).unwrap();
                        sold.worth(seat) - game.worth(seat) == lots * (now - at_goal)
                    }
                    Reason::Trade { against, now, later } => verdict.as_ref().filter(|verdict| verdict.best == *against).is_none_or(|verdict| {
                        (verdict.expected.chosen - verdict.expected.best - now - later).abs() < 1e-6
                    }),
                };
                prop_assert!(holds, "{reason:?} of {mv:?}");
            }
            game.apply(&mv).unwrap();
        }
    }
}
