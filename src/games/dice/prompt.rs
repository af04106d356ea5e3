//! Asks for a move in plain text, reads the answer, and reads out the cards.

use super::wording::spaced;
use super::{Card, DICE, Dice, Held, Move, ROLLS, ROUNDS, Slot, UPPER_GOAL};
use crate::engine::{Game, IllegalMove, Player, Prompt};
use crate::text::{self, count};

const FORMS_OF_ANSWER: &str = "Type score 5 to fill box 5, roll to roll all five again, or hold 5 5 to keep two 5s and roll the rest.";

impl Dice {
    pub(super) fn full_prompt(&self) -> Prompt {
        let card = self.card();
        let mut status = vec![format!(
            "Round {} of {ROUNDS}. {} has {}, with {} of {UPPER_GOAL} for the bonus.",
            self.round + 1,
            self.name(self.seat),
            card.total(),
            card.upper()
        )];
        if self.rolls > 0 {
            status.push(format!(
                "Roll {} of {ROLLS}: {}",
                self.rolls,
                spaced(self.faces)
            ));
        }
        let question = match self.rolls {
            0 => "Press Enter to roll",
            ROLLS => "Type the number of a box to fill it",
            _ => FORMS_OF_ANSWER,
        };
        let offer = |slot: Slot| match self.preview(slot) {
            Some(_) => self.name_of(Move::Score(slot)),
            None => String::new(),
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

    /// The prompt without what a listener has just heard, and with only the boxes that score as choices.
    pub(super) fn brief_prompt(&self) -> Prompt {
        let mut prompt = self.full_prompt();
        if self.rolls == 0 {
            return prompt;
        }
        let left = count(ROLLS - self.rolls, "roll");
        prompt.status = vec![format!("Dice: {}. {left} left.", spaced(self.faces))];
        let scores_nothing = |&slot: &Slot| self.preview(slot).is_some() && !self.scores(slot);
        let blanks: Vec<Slot> = Slot::ALL.into_iter().filter(scores_nothing).collect();
        for &slot in &blanks {
            prompt.choices[slot as usize].clear();
        }
        // With no roll left a number alone fills a box, so every box that it could fill is told.
        let is_only_blanks = prompt.choices.iter().all(String::is_empty);
        if (self.rolls == ROLLS || is_only_blanks) && !blanks.is_empty() {
            let numbered = |&slot: &Slot| format!("box {} {}", slot as usize + 1, slot.name());
            prompt.status.push(format!(
                "These would score 0: {}.",
                text::list(blanks.iter().map(numbered))
            ));
        }
        if (self.round, self.rolls) == (0, 1) {
            prompt.status.insert(0, FORMS_OF_ANSWER.into());
        }
        if self.rolls < ROLLS {
            prompt.question = "Score, roll or hold".into();
        }
        prompt
    }

    pub(super) fn typed_move(&self, entry: &str) -> Result<Move, IllegalMove> {
        let entry = entry.to_lowercase();
        let (word, rest) = entry.split_at(
            entry
                .find(|c: char| !c.is_alphabetic())
                .unwrap_or(entry.len()),
        );
        let slot = |typed: &str| {
            let named = Slot::ALL
                .into_iter()
                .find(|slot| slot.name().eq_ignore_ascii_case(typed.trim()));
            named.map_or_else(
                || Prompt::choice(typed, Slot::ALL.len()).map(|place| Slot::ALL[place]),
                Ok,
            )
        };
        match (word, rest) {
            ("" | "roll" | "r", "") if self.rolls == 0 => Ok(Move::Roll(Held::default())),
            _ if self.rolls == 0 => Err(IllegalMove("No dice are rolled yet.".into())),
            ("roll" | "r", "") => Ok(Move::Roll(Held::default())),
            ("hold" | "h", faces) if !faces.is_empty() => self.holding(faces).map(Move::Roll),
            ("score" | "s", number) => slot(number).map(Move::Score),
            _ if self.rolls == ROLLS => slot(&entry).map(Move::Score),
            _ => match slot(&entry).ok() {
                Some(slot) if self.scores(slot) && self.holding(&entry).is_err() => {
                    Ok(Move::Score(slot))
                }
                slot => Err(IllegalMove(self.meanings(&entry, slot))),
            },
        }
    }

    fn scores(&self, slot: Slot) -> bool {
        self.preview(slot).is_some_and(|fill| fill.total() > 0)
    }

    /// How to say each thing that an entry may have meant. While a roll is left, a number alone may
    /// be a slip: for dice to hold, or for a box that was not read out.
    fn meanings(&self, entry: &str, slot: Option<Slot>) -> String {
        let held = self.holding(entry).ok().filter(|held| held.contains(&true));
        let hold = held.map(|held| {
            let faces = spaced(self.kept(held));
            format!("To keep {faces} and roll the rest, type hold {faces}.")
        });
        let score = slot
            .filter(|&slot| self.preview(slot).is_some())
            .map(|slot| {
                format!(
                    "To fill {}, type score {}.",
                    self.name_of(Move::Score(slot)),
                    slot as usize + 1
                )
            });
        let meanings: Vec<String> = hold.into_iter().chain(score).collect();
        if meanings.is_empty() {
            FORMS_OF_ANSWER.into()
        } else {
            meanings.join(" ")
        }
    }

    /// The dice that show these faces.
    fn holding(&self, faces: &str) -> Result<Held, IllegalMove> {
        let mut held = Held::default();
        for face in faces.chars().filter(|&c| c != ' ' && c != ',') {
            let die = (0..DICE)
                .find(|&die| !held[die] && face.to_digit(10) == Some(self.faces[die].into()));
            let not_showing = || {
                IllegalMove(format!(
                    "Name only faces that are showing: {}.",
                    spaced(self.faces)
                ))
            };
            held[die.ok_or_else(not_showing)?] = true;
        }
        Ok(held)
    }

    /// Each player's total, the boxes that they have filled, and those that are open.
    pub(super) fn read_cards(&self) -> Vec<String> {
        let read = |(player, card): (&Player, &Card)| {
            let bonus = match card.upper_bonus() {
                0 => format!("{} of {UPPER_GOAL} for the bonus", card.upper()),
                bonus => format!("the bonus of {bonus}"),
            };
            let filled = Slot::ALL
                .into_iter()
                .filter_map(|slot| Some(format!("{} for {}", slot.name(), card.get(slot)?)));
            let again = (card.joker_bonus > 0)
                .then(|| format!("Five of a kind again for {}", card.joker_bonus));
            let lists = [
                ("Filled", text::list(filled.chain(again))),
                ("Open", text::list(card.sheet.open().map(Slot::name))),
            ];
            let mut lines = vec![format!(
                "{} has {}, with {bonus}.",
                player.name,
                card.total()
            )];
            lines.extend(
                lists
                    .iter()
                    .filter(|(_, boxes)| !boxes.is_empty())
                    .map(|(which, boxes)| format!("{which}: {boxes}.")),
            );
            lines
        };
        self.players
            .iter()
            .zip(&self.cards)
            .flat_map(read)
            .collect()
    }
}
