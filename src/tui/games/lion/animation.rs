//! Works out where the spinner, the lions and the stats are part-way through a move's animation.

use crate::engine::Seat;
use crate::games::lion::{Event, EventKind, Lion, MOST_PLAYERS, Phase, Tile};
use crate::tui::games::Scene;

fn millis(event: &Event) -> u32 {
    match event.kind {
        EventKind::Spun(_) => 750,
        EventKind::Walked { from, to } if to > from => 190 * (to - from) as u32,
        EventKind::Walked { from, to } => 300 + 110 * (from - to) as u32,
        EventKind::ChoseLion
        | EventKind::ChoseCompany(_)
        | EventKind::ChosePath
        | EventKind::Shifted(_)
        | EventKind::BoughtClue => 0,
        EventKind::Trailed(_)
        | EventKind::Empowered(_)
        | EventKind::Quiet
        | EventKind::Retraced
        | EventKind::UsedKnack
        | EventKind::HeldStorm
        | EventKind::TookAdvisor(_)
        | EventKind::Defended { .. } => 600,
        EventKind::Happened { .. }
        | EventKind::Met { .. }
        | EventKind::Climbed { .. }
        | EventKind::Arrived => 1900,
        _ => 1100,
    }
}

/// How many milliseconds the events take to animate.
pub(super) fn length(events: &[Event]) -> u32 {
    events.iter().map(millis).sum()
}

/// The state of a move's animation in one frame.
pub(super) struct AnimationState {
    /// The seat whose turn is being shown.
    pub seat: Seat,
    /// The tile on which that turn began.
    pub origin: usize,
    /// Each lion's place along its lane, between tiles while it walks.
    pub places: [f32; MOST_PLAYERS],
    /// This turn's spin, and how far the spinner has come.
    pub spin: Option<(usize, f32)>,
    /// The event being animated, and its progress from 0 to 1.
    pub happening: Option<(Event, f32)>,
    /// The setback tile that is sending the lion back.
    pub setback: Option<Tile>,
    /// How many of the last move's events have begun.
    pub begun: usize,
    /// How far the stats have moved to their new values, from 0 to 1.
    pub settling: f32,
}

impl AnimationState {
    pub(super) fn of(scene: &Scene<Lion>) -> Self {
        // The move that ends a turn is shown as part of that turn, until a person may act again.
        let settled = &scene.steps[..scene.steps.len().saturating_sub(usize::from(!scene.active))];
        let turn_start = settled
            .iter()
            .rposition(|step| matches!(step.after.race.phase, Phase::Menu | Phase::Finale));
        let race = turn_start.map_or(scene.game.race, |place| settled[place].after.race);
        let mut animation = Self {
            seat: race.seat,
            origin: race.runner().tile,
            places: [0.0; MOST_PLAYERS],
            spin: None,
            happening: None,
            setback: None,
            begun: 0,
            settling: 1.0,
        };
        for (runner, place) in scene
            .before
            .race
            .runners()
            .iter()
            .zip(&mut animation.places)
        {
            *place = runner.tile as f32;
        }
        let mut elapsed = if scene.is_moving() {
            scene.progress * length(scene.events()) as f32
        } else {
            f32::INFINITY
        };
        for event in scene.events() {
            let part = elapsed / millis(event).max(1) as f32;
            elapsed -= millis(event) as f32;
            animation.apply_event(event, part);
        }
        let turn = scene
            .steps
            .iter()
            .skip(turn_start.map_or(0, |place| place + 1));
        let spun = turn
            .flat_map(|step| &step.events)
            .rev()
            .find_map(|event| match event.kind {
                EventKind::Spun(spin) => Some(spin),
                _ => None,
            });
        animation.spin = spun.map(|spin| match animation.happening {
            Some((
                Event {
                    kind: EventKind::Spun(_),
                    ..
                },
                part,
            )) => (spin, part),
            _ => (spin, 1.0),
        });
        animation
    }

    /// Applies an event at progress `part`, which is below 0 if it is still to come and above 1 if
    /// it is over.
    fn apply_event(&mut self, event: &Event, part: f32) {
        if event.change != Default::default() {
            self.settling = self.settling.min((2.0 * part).max(0.0));
        }
        if part < 0.0 {
            return;
        }
        self.begun += 1;
        if part < 1.0 {
            self.happening = Some((*event, part));
        }
        match event.kind {
            EventKind::Walked { from, to } => {
                self.places[event.seat.0] = from as f32 + (to as f32 - from as f32) * part.min(1.0)
            }
            EventKind::Landed(tile) if tile.is_setback() => self.setback = Some(tile),
            _ => {}
        }
    }

    pub(super) fn tile(&self, seat: Seat) -> usize {
        self.places[seat.0].round() as usize
    }

    /// Whether a walking lion is going backwards. `None` if the lion is not walking.
    pub(super) fn walks_backwards(&self, seat: Seat) -> Option<bool> {
        match self.happening? {
            (
                Event {
                    seat: walker,
                    kind: EventKind::Walked { from, to },
                    ..
                },
                _,
            ) if walker == seat => Some(to < from),
            _ => None,
        }
    }
}
