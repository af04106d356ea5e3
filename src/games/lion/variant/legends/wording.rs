//! The questions that only Legends asks, with the price and the odds of each answer.

use super::Legends;
use crate::engine::{Contest, Game};
use crate::games::lion::race::Attempt;
use crate::games::lion::variant::{VariantWording, by_player_count};
use crate::games::lion::{Advisor, Course, Lion, Move, Phase, Race, Stance, Stats, Tile};
use crate::text::commas;

impl VariantWording for Legends {
    fn title_suffix(&self) -> &'static str {
        " · Legends"
    }

    fn advisor_summary(&self, game: &Lion, advisor: Advisor) -> String {
        let mut facts = Vec::from_iter(self.edition().advisor_power(advisor));
        if let Some(boost) = self.boosts.get(&advisor) {
            facts.push(match boost.percent {
                0 => format!(
                    "Good luck also brings {}.",
                    game.change_in_words(boost.gift)
                ),
                percent => format!("Good luck pays {percent}% more."),
            });
        }
        facts.push(game.protection(advisor));
        facts.join(" ")
    }

    fn contest(&self, contest: Contest, players: usize) -> Contest {
        self.edition().contest(by_player_count(contest, players))
    }

    fn shows_trails(&self) -> bool {
        self.edition().shows_trails()
    }

    fn conversion_offer(&self, rate: &str) -> String {
        self.edition().conversion_offer(rate)
    }

    fn question(&self, game: &Lion) -> Option<String> {
        let theme = game.theme();
        let name = game.name(game.race.seat);
        Some(match game.race.phase {
            Phase::Spun(spin) => self.edition().spin_question(game, spin),
            Phase::Hyenas => format!("{}! Does {name} fight?", theme.tile(Tile::Hyenas)),
            Phase::Battle { rival } => format!(
                "{name} meets {}. The winner takes the stake and the tile ({}).",
                game.name(rival),
                game.landing_name(game.race.runner().tile)
            ),
            Phase::PlayFight { tell } => format!(
                "{}! {name}'s playmate {}",
                theme.tile(Tile::PlayFight),
                self.edition().play_tell(self, game, tell)
            ),
            Phase::Lesson => format!("{}! What does {name} train?", theme.tile(Tile::Lesson)),
            Phase::Hunt => format!("{}! What does {name} go for?", theme.tile(Tile::Hunt)),
            Phase::Shortcut => format!("{}! Does {name} take it?", theme.tile(Tile::Shortcut)),
            _ => return None,
        })
    }

    fn move_name(&self, race: &Race, course: &Course, mv: &Move) -> Option<String> {
        let name = match (race.phase, mv) {
            (Phase::Spun(spin), _) => return self.edition().spin_move_name(race, course, spin, mv),
            (_, Move::Clue) => "Buy a clue",
            (_, Move::Fight) => "Fight",
            (Phase::Hyenas, Move::Pass) => "Run",
            (_, Move::Battle(Stance::Spar)) => "Spar",
            (_, Move::Battle(Stance::Charge)) => "Charge",
            (Phase::Battle { .. }, Move::Pass) => "Yield",
            (_, Move::Hand(hand)) => hand.name(),
            (_, &Move::Lesson(subject)) => course.theme().trait_name(subject),
            (_, &Move::Hunt(prey)) => course.theme().prey(prey),
            (_, Move::Leap) => "Go ahead",
            (Phase::Shortcut, Move::Pass) => "Rest",
            _ => return None,
        };
        Some(name.into())
    }

    fn terms(&self, game: &Lion, mv: &Move) -> Option<String> {
        let race = &game.race;
        let odds = |attempt: Attempt| race.odds(&game.course, attempt);
        let chased = || game.offer_in_words(game.course.tuning.effect(Tile::Hyenas));
        Some(match (race.phase, mv) {
            (Phase::Spun(spin), _) => self.edition().spin_terms(game, spin, mv)?,
            (_, Move::Clue) => game.change_in_words(self.clue),
            (_, Move::Fight) => format!(
                "{}% to drive them off; {}. If you lose, also {} and back to tile {}",
                odds(Attempt::Fight),
                game.change_in_words(self.fight),
                chased(),
                race.origin
            ),
            (Phase::Hyenas, Move::Pass) => format!("back to tile {}; {}", race.origin, chased()),
            (Phase::Battle { rival }, &Move::Battle(stance)) => {
                let attack = self.attack(stance);
                let is_free = attack.price == Stats::default();
                format!(
                    "{}% to win {}; {}. If you lose, pay that and go back {}",
                    odds(Attempt::Battle { rival, stance }),
                    commas(attack.stake),
                    if is_free {
                        "free".into()
                    } else {
                        game.change_in_words(attack.price)
                    },
                    self.push_back
                )
            }
            (Phase::Battle { .. }, Move::Pass) => "no risk, and the tile does nothing".into(),
            (Phase::PlayFight { tell }, &Move::Hand(throw)) => {
                self.edition().play_terms(self, game, tell, throw)?
            }
            (_, &Move::Lesson(subject)) => game.change_in_words(self.lessons[subject as usize]),
            (_, &Move::Hunt(prey)) => {
                let hunt = self.hunts[&prey];
                let [caught, missed] =
                    [hunt.caught, hunt.missed].map(|change| game.offer_in_words(change));
                format!("{}% for {caught}, or {missed}", odds(Attempt::Hunt(prey)))
            }
            (_, Move::Leap) => format!(
                "skip {} tiles; {}",
                self.leap_tiles,
                game.change_in_words(self.leap)
            ),
            (Phase::Shortcut, Move::Pass) => game.change_in_words(self.rest),
            _ => return None,
        })
    }
}
