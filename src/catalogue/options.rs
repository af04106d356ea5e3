//! A game's own parameters, with the mode and the seed that every game has.

use std::sync::Arc;

use strum::VariantArray;

use super::{AnyGame, GameId, Guide, ParamsOf, Playable, each_game, with_game};
use crate::content::{Columns, Preview, Source};
use crate::engine::{BadSetup, Change, Form, Params, Row, Seating, TextKind};

/// All that is chosen before a game, whichever game it is.
#[derive(Clone)]
pub(crate) struct Options {
    pub params: AnyGame<ParamsOf>,
    /// Empty for a random seed.
    pub seed: String,
    /// What the player should know about the file that was last read.
    pub notices: Vec<String>,
    pub preview: Preview,
    /// The player's own choice of columns in that file.
    pub columns: Columns,
    /// The file's text, kept because a pipe can be read only once.
    pub(super) source: Option<Arc<Source>>,
}

fn mode_form<P: Params>(params: &mut P, guide: &'static Guide, form: &mut Form) {
    if P::Mode::VARIANTS.len() > 1 {
        let pitch = &guide.mode((*params.mode()).into()).pitch;
        let modes = P::Mode::VARIANTS
            .iter()
            .map(|&mode| (mode, &guide.mode(mode.into()).name));
        form.choice("Mode", params.mode(), modes).note(pitch);
    }
}

fn set_mode<P: Params>(params: &mut P, id: &str) -> Option<()> {
    *params.mode() = *P::Mode::VARIANTS.iter().find(|&&mode| mode.into() == id)?;
    Some(())
}

impl Options {
    pub(crate) fn new(game: GameId, names: &[String]) -> Self {
        Self::of(with_game!(game, G => G::any(Default::default())), names)
    }

    pub(crate) fn daily(game: GameId, name: &str) -> Self {
        Self::of(
            with_game!(game, G => G::any(Params::daily())),
            &[name.into()],
        )
    }

    pub(super) fn of(params: AnyGame<ParamsOf>, names: &[String]) -> Self {
        let mut options = Self {
            params,
            seed: String::new(),
            notices: Vec::new(),
            preview: Preview::default(),
            columns: Columns::default(),
            source: None,
        };
        options.name(names);
        options
    }

    /// Fills in the players' names, by seat.
    pub(crate) fn name(&mut self, names: &[String]) {
        for (seat, name) in self.seating().names.iter_mut().zip(names) {
            seat.clone_from(name);
        }
    }

    pub(crate) fn game(&self) -> GameId {
        self.params.id()
    }

    pub(crate) fn seating(&mut self) -> &mut Seating {
        each_game!(&mut self.params, params => params.seating())
    }

    pub(crate) fn set_mode(&mut self, id: &str) -> Result<(), BadSetup> {
        each_game!(&mut self.params, params => set_mode(params, id)).ok_or_else(|| {
            let guide = self.game().guide();
            let ids: Vec<&str> = guide.modes.iter().map(|mode| mode.id.as_str()).collect();
            BadSetup(format!(
                "{} has no mode \"{id}\". Choose from: {}.",
                guide.name,
                ids.join(", ")
            ))
        })
    }

    /// Lists the form's rows. A room chooses the mode and the seed itself, so it gets neither row.
    fn form(&mut self, form: &mut Form) {
        if self.seating().is_set_by_room {
            return each_game!(&mut self.params, params => params.form(form));
        }
        let guide = self.game().guide();
        each_game!(&mut self.params, params => {
            mode_form(params, guide, form);
            params.form(form);
        });
        form.text("Seed", &mut self.seed, "fresh", TextKind::Other)
            .note(
                "Leave it empty for a fresh game, or type a friend's seed to meet the same luck.",
            );
    }

    pub(crate) fn unlock_from_history(&mut self, seen: &dyn Fn(&str) -> Vec<String>) {
        each_game!(&mut self.params, params => params.unlock_from_history(seen));
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        Form::rows(|form| self.clone().form(form))
    }

    pub(crate) fn change(&mut self, row: usize, change: Change) {
        if self.rows()[row].text_kind() == Some(TextKind::Path) {
            self.columns = Columns::default();
        }
        Form::change(row, change, |form| self.form(form));
    }

    /// Makes a choice by the ids of its row and its value, if the form offers it.
    pub(crate) fn choose(&mut self, row_id: &str, choice_id: &str) {
        for (row, ids) in self.rows().into_iter().map(|row| row.ids).enumerate() {
            if let Some(ids) = ids.filter(|ids| ids.row == row_id)
                && let Some(place) = ids.choices.iter().position(|other| other == choice_id)
            {
                return self.change(row, Change::Choice(place));
            }
        }
    }

    /// Sets the row with a label to a text, or to the choice that it names.
    #[cfg(test)]
    #[track_caller]
    pub(crate) fn set(&mut self, label: &str, value: impl ToString) -> &mut Self {
        let rows = self.rows();
        let row = rows
            .iter()
            .position(|row| row.label == label)
            .expect("a row has that label");
        let change = match &rows[row].entry {
            crate::engine::Entry::Text { .. } => Change::Text(value.to_string()),
            crate::engine::Entry::Choice { choices, .. } => Change::Choice(
                choices
                    .iter()
                    .position(|choice| *choice == value.to_string())
                    .unwrap(),
            ),
        };
        self.change(row, change);
        self
    }
}
