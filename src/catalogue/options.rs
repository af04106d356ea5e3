//! A game's own parameters, with the mode and the seed that every game has.

use std::sync::Arc;

use strum::VariantArray;

use super::{AnyGame, GameId, Guide, ParamsOf, Playable, each_game, with_game};
use crate::content::{Columns, Preview, Source};
use crate::engine::{BadSetup, Change, Form, Params, Rival, Row, Seating, TextKind};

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

fn set_table_mode<P: Params>(params: &mut P) -> Option<()> {
    *params.mode() = *P::Mode::VARIANTS
        .iter()
        .find(|&&mode| P::suits_table(mode))?;
    Some(())
}

impl Options {
    pub(crate) fn new(game: GameId, names: &[String]) -> Self {
        Self::of(with_game!(game, G => G::any(Default::default())), names)
    }

    pub(crate) fn daily(game: GameId, name: &str) -> Self {
        let mut options = Self::of(
            with_game!(game, G => G::any(Params::daily())),
            &[name.into()],
        );
        // Everyone meets the same rival in a seat.
        options.seating().set_rival(Rival::Marmalade);
        options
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

    pub(crate) fn mode(&self) -> &'static str {
        each_game!(&self.params, params => (*params.clone().mode()).into())
    }

    /// Whom the player is up against, in a seat or on the same luck, if anyone.
    pub(crate) fn rival(&self) -> Option<Rival> {
        let mut options = self.clone();
        let seats: usize = each_game!(&self.params, params => params.seats());
        let has_row = self
            .rows()
            .iter()
            .filter_map(Row::chosen_id)
            .any(|(row, _)| row == Seating::RIVAL_ROW);
        let seating = options.seating();
        (has_row || seating.controls[..seats].iter().any(Option::is_some)).then_some(seating.rival)
    }

    pub(crate) fn choose_rival(&mut self, rival: Rival) {
        self.seating().set_rival(rival);
        self.seating().has_chosen_rival = true;
    }

    /// These options set up for two people, if the game has a mode in which they take turns.
    pub(crate) fn for_two_people(mut self) -> Option<Self> {
        each_game!(&mut self.params, params => set_table_mode(params))?;
        let seating = self.seating();
        seating.count = 2;
        seating.controls[1] = None;
        Some(self)
    }

    /// Gives the player the next rival in line, unless they have chosen one.
    pub(crate) fn offer_rival(&mut self, rival: Rival) {
        if !self.seating().has_chosen_rival {
            self.seating().set_rival(rival);
        }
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
        if each_game!(&self.params, params => params.seats()) == 1 {
            self.seating().rival_form(form);
        }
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
}
