//! Five Dice's text: prompts, narration, results and achievements.

use super::{DICE, Dice, Event, Held, Move, ROLLS, ROUNDS, Slot, UPPER_GOAL};
use crate::engine::{
    Achievement, Contest, Game, IllegalMove, Prompt, Remark, Reply, Seat, ShareGrid, Square, Tone,
    Wording, result,
};

fn spaced(faces: impl IntoIterator<Item = u8>) -> String {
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
                let group = |(face, count): (u8, u8)| match count {
                    1 => format!("the {face}"),
                    _ => format!(
                        "{} {face}s",
                        ["two", "three", "four"][usize::from(count) - 2]
                    ),
                };
                format!(
                    "Hold {}",
                    crate::text::list(kept.map(group))
                        .replace(", the", ",")
                        .replace("and the", "and")
                )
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

    /// The dice that show these faces.
    fn holding(&self, faces: &str) -> Result<Held, IllegalMove> {
        let mut held = Held::default();
        for face in faces.chars().filter(|&c| c != ' ' && c != ',') {
            let die = (0..DICE)
                .find(|&die| !held[die] && face.to_digit(10) == Some(self.faces[die].into()));
            held[die.ok_or_else(|| {
                IllegalMove("Name only faces that are showing, such as: hold 5 5".into())
            })?] = true;
        }
        Ok(held)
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

    fn progress(&self) -> String {
        format!("Round {}, {} points", self.round + 1, self.card().total())
    }

    fn describe(&self, mv: &Move) -> String {
        self.name_of(*mv)
    }

    fn prompt(&self) -> Prompt {
        let name = self.name(self.seat);
        let card = self.card();
        let standing = format!(
            "Round {} of {ROUNDS}. {name} has {}, with {} of {UPPER_GOAL} for the bonus.",
            self.round + 1,
            card.total(),
            card.upper()
        );
        let mut status = vec![standing];
        if self.rolls > 0 {
            status.push(format!(
                "Roll {} of {ROLLS}: {}",
                self.rolls,
                spaced(self.faces)
            ));
        }
        let question = match self.rolls {
            0 => "Press Enter to roll",
            ROLLS => "Choose a box by number",
            _ => "Choose a box by number, or type roll, or hold with faces (hold 5 5)",
        };
        let offer = |slot: Slot| {
            self.preview(slot)
                .map(|_| self.name_of(Move::Score(slot)))
                .unwrap_or_default()
        };
        let choices = if self.rolls > 0 {
            Slot::ALL.map(offer).into()
        } else {
            Vec::new()
        };
        Prompt {
            status,
            choices,
            question: question.into(),
            secret: false,
        }
    }

    fn short_prompt(&self) -> Prompt {
        let mut prompt = self.prompt();
        // The roll has just been told, and the score is as it was when the turn began.
        if self.rolls > 0 {
            let left = crate::text::count(ROLLS - self.rolls, "roll");
            prompt.status = vec![format!("Dice: {}. {left} left.", spaced(self.faces))];
        }
        let scores = |slot: &Slot| self.preview(*slot).is_some_and(|fill| fill.total() > 0);
        let blanks = Slot::ALL
            .iter()
            .filter(|slot| self.preview(**slot).is_some() && !scores(slot))
            .count();
        if Slot::ALL.iter().any(scores) && self.rolls > 0 && blanks > 0 {
            for (choice, _) in prompt
                .choices
                .iter_mut()
                .zip(Slot::ALL)
                .filter(|(_, slot)| !scores(slot))
            {
                choice.clear();
            }
            if self.rolls == ROLLS {
                prompt
                    .status
                    .push("Type /list for the boxes that would score nothing.".into());
            }
        }
        if self.round > 0 && (1..ROLLS).contains(&self.rolls) {
            prompt.question = "Box, roll or hold".into();
        }
        prompt
    }

    fn for_onlookers(&self) -> Vec<String> {
        if self.rolls == 0 {
            self.prompt().status
        } else {
            Vec::new()
        }
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        let entry = entry.to_lowercase();
        Ok(Reply::Move(
            match entry.strip_prefix("hold").or(entry.strip_prefix('h')) {
                _ if self.rolls == 0 || entry == "roll" || entry == "r" => {
                    Move::Roll(Held::default())
                }
                Some(faces) => Move::Roll(self.holding(faces)?),
                None => Move::Score(Slot::ALL[Prompt::choice(&entry, Slot::ALL.len())?]),
            },
        ))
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
