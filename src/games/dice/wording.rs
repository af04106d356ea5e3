//! Five Dice's text: narration, results and achievements.

use super::{Dice, Event, Move, ROUNDS, Slot};
use crate::engine::{
    Achievement, Contest, Game, IllegalMove, Prompt, Readout, Remark, Reply, Seat, ShareGrid,
    Square, Tone, Wording, result,
};

pub(super) fn spaced(faces: impl IntoIterator<Item = u8>) -> String {
    faces
        .into_iter()
        .map(|face| face.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

impl Dice {
    pub(super) fn name_of(&self, mv: Move) -> String {
        match mv {
            // With "the", faces cannot be mistaken for the keys that hold dice by position.
            Move::Roll(held) if held.contains(&true) => {
                let kept = (1..)
                    .zip(super::counts(self.kept(held)))
                    .filter(|&(_, count)| count > 0);
                let group = |(place, (face, count)): (usize, (u8, u8))| match count {
                    1 if place == 0 => format!("the {face}"),
                    1 => face.to_string(),
                    _ => format!(
                        "{} {face}s",
                        ["two", "three", "four"][usize::from(count) - 2]
                    ),
                };
                format!("Hold {}", crate::text::list(kept.enumerate().map(group)))
            }
            Move::Score(slot) => {
                format!(
                    "{} for {}",
                    slot.name(),
                    self.preview(slot).map_or(0, |fill| fill.total())
                )
            }
            _ => "Roll all five".into(),
        }
    }
}

impl Wording for Dice {
    const ACHIEVEMENTS: &'static [Achievement<Self>] = &[
        Achievement {
            id: "high-roller",
            goal: "Score 300",
            earned: |game, seat| game.cards[seat.0].total() >= 300,
        },
        Achievement {
            id: "lightning-twice",
            goal: "Earn the 100 for a second five of a kind",
            earned: |game, seat| game.cards[seat.0].joker_bonus > 0,
        },
        Achievement {
            id: "full-card",
            goal: "Finish with no 0 in any box",
            earned: |game, seat| {
                Slot::ALL
                    .iter()
                    .all(|&slot| game.cards[seat.0].get(slot) > Some(0))
            },
        },
    ];

    const READOUTS: &'static [Readout<Self>] = &[Readout {
        command: "/card",
        read: |game, _, _| Ok(game.read_cards()),
    }];

    fn title(&self) -> String {
        "Five Dice".into()
    }

    fn contest(&self) -> Option<Contest> {
        Some(Contest {
            id: self.mode().into(),
            title: self.title(),
        })
    }

    fn narrate(&self, event: &Event) -> Option<Remark> {
        Some(match *event {
            Event::Rolled if self.held.contains(&true) => {
                let rolled = spaced(self.kept(self.held.map(|held| !held)));
                Tone::Plain.say(format!(
                    "{} holds {}, rolls {rolled}.",
                    self.name(self.seat),
                    spaced(self.kept(self.held))
                ))
            }
            Event::Rolled => Tone::Plain.say(format!(
                "{} rolls {}.",
                self.name(self.seat),
                spaced(self.faces)
            )),
            Event::Scored { seat, slot, fill } => {
                let bonuses = [
                    (fill.upper_bonus, "Upper bonus"),
                    (fill.joker_bonus, "Five of a kind again"),
                ];
                let bonuses: String = bonuses
                    .iter()
                    .filter(|bonus| bonus.0 > 0)
                    .map(|(points, why)| format!(" {why}: +{points}!"))
                    .collect();
                Tone::of(fill.total() > 0).say(format!(
                    "{}: {} in {}.{bonuses}",
                    self.name(seat),
                    fill.points,
                    slot.name()
                ))
            }
        })
    }

    fn situation(&self) -> String {
        let mut faces = self.faces;
        faces.sort_unstable();
        faces.map(|face| face.to_string()).concat()
    }

    fn moment(&self) -> String {
        format!("With {}", spaced(self.faces))
    }

    fn progress(&self) -> String {
        format!("Round {}, {} points", self.round + 1, self.card().total())
    }

    fn describe(&self, mv: &Move) -> String {
        self.name_of(*mv)
    }

    fn prompt(&self) -> Prompt {
        self.full_prompt()
    }

    fn short_prompt(&self) -> Prompt {
        self.brief_prompt()
    }

    fn for_onlookers(&self) -> Vec<String> {
        if self.rolls == 0 {
            self.prompt().status
        } else {
            Vec::new()
        }
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        self.typed_move(entry).map(Reply::Move)
    }

    fn headline(&self) -> String {
        let best = self
            .cards
            .iter()
            .map(|card| card.total())
            .max()
            .unwrap_or(0);
        match result(self) {
            _ if self.round < ROUNDS => format!("Round {} of {ROUNDS}", self.round + 1),
            Some(result) if self.cards.len() > 1 => format!("{result} with {best}"),
            _ => format!("{} scored {best}", self.name(Seat(0))),
        }
    }

    fn report(&self) -> Vec<String> {
        let line = |(player, card): (&crate::engine::Player, &super::Card)| {
            let bonuses = card.upper_bonus() + card.joker_bonus;
            format!(
                "{}: {} (upper {}, lower {}, bonuses {bonuses})",
                player.name,
                card.total(),
                card.upper(),
                card.total() - card.upper() - bonuses
            )
        };
        self.players.iter().zip(&self.cards).map(line).collect()
    }

    fn share(&self) -> ShareGrid {
        let card = &self.cards[0];
        let square = |&slot: &Slot| match card.get(slot) {
            None | Some(0) => Square::Red,
            Some(points) if slot.is_upper() && points < 3 * (slot as u16 + 1) => Square::Yellow,
            Some(_) => Square::Green,
        };
        let (upper, lower) = Slot::ALL.split_at(super::FACES);
        ShareGrid {
            rows: [upper, lower]
                .map(|boxes| boxes.iter().map(square).collect())
                .into(),
            legend: &[
                (Square::Green, "made"),
                (Square::Yellow, "under three"),
                (Square::Red, "zero"),
            ],
            result: format!("{} points", card.total()),
        }
    }
}
