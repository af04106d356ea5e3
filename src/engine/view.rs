//! What one viewer may know of a game. Coaches, screens and the log get nothing else.

use std::ops::Deref;

use super::{Game, Player, Remark, Seat, Wording};

/// Who is looking at a game, which decides what is hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Viewer {
    Seat(Seat),
    /// All the people in a game, sharing one screen.
    #[default]
    Keyboard,
    Spectator,
}

impl Viewer {
    fn chooses_for(self, seat: Seat, players: &[Player]) -> bool {
        match self {
            Self::Seat(own) => own == seat,
            Self::Keyboard => players[seat.0].is_person(),
            Self::Spectator => false,
        }
    }

    /// The seat whose secrets this viewer may know. Several people at one screen see no secrets.
    fn seat(self, players: &[Player]) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Spectator => None,
            Self::Keyboard => {
                let mut people = (0..players.len()).filter(|&seat| players[seat].is_person());
                match (people.next(), people.next()) {
                    (Some(only), None) => Some(Seat(only)),
                    _ => None,
                }
            }
        }
    }
}

/// A game with all that its viewer may not know taken out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View<G>(G);

impl<G: Game> View<G> {
    pub(crate) fn of(game: &G, viewer: Viewer) -> Self {
        let mut seen = game.clone();
        seen.conceal(viewer.seat(game.players()));
        Self(seen)
    }
}

impl<G> Deref for View<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.0
    }
}

/// One move as a viewer saw it. The move itself is left out, since it may be a secret.
pub(crate) struct SeenMove<G: Game> {
    /// `None` for chance.
    pub by: Option<Seat>,
    pub events: Vec<G::Event>,
    pub after: View<G>,
}

impl<G: Wording> SeenMove<G> {
    /// What a listener is told of this move: the log, with a caption for each drawing and with what
    /// other seats were asked.
    pub(crate) fn lines_for(&self, listener: Viewer) -> impl Iterator<Item = String> {
        let after = &self.after;
        self.events.iter().filter_map(move |event| {
            let line = match after.narrate_to_others(event) {
                Some((seat, line)) if !listener.chooses_for(seat, after.players()) => Some(line),
                _ => after.narrate(event).map(|remark| remark.text),
            };
            let parts: Vec<String> = line.into_iter().chain(after.caption(event)).collect();
            (!parts.is_empty()).then(|| parts.join(" "))
        })
    }

    /// The lines that this move adds to the log.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = Remark> {
        self.events
            .iter()
            .filter_map(|event| self.after.narrate(event))
    }
}

/// A whole game so far, as one viewer saw it.
pub(crate) struct Timeline<G: Game> {
    pub(super) opening: View<G>,
    pub steps: Vec<SeenMove<G>>,
}

impl<G: Game> Timeline<G> {
    /// Takes out the answers of lost rounds, for a racer whose rivals are still playing.
    pub(crate) fn conceal_answers(&mut self) {
        for step in &mut self.steps {
            step.after.0.conceal_answers();
        }
    }

    pub(crate) fn now(&self) -> &View<G> {
        self.after(self.steps.len())
    }

    pub(crate) fn after(&self, moves: usize) -> &View<G> {
        self.steps[..moves]
            .last()
            .map_or(&self.opening, |step| &step.after)
    }
}

impl<G: Wording> Timeline<G> {
    /// The log from the move at index `moves` onwards, for a listener.
    pub(crate) fn log_after(&self, moves: usize, listener: Viewer) -> Vec<String> {
        self.steps
            .iter()
            .skip(moves)
            .flat_map(|step| step.lines_for(listener))
            .collect()
    }
}
