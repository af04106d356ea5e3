//! Works out where the spinner, the lions and the stats are part-way through a move's animation.

use crate::engine::{Game, Seat, SeenMove};
use crate::games::lion::{Event, EventKind, Lion, MOST_PLAYERS, Phase, Tile};
use crate::tui::games::{Reading, Scene};

/// The share of its time that a move takes while the others wait at the goal.
const HURRIED: f32 = 0.4;

fn millis(event: &Event) -> u32 {
    match event.kind {
        EventKind::Spun(_) => 750,
        EventKind::Walked { from, to } if to > from => 190 * (to - from) as u32,
        EventKind::Walked { from, to } => 300 + 150 * (from - to) as u32,
        EventKind::ChoseLion
        | EventKind::ChoseCompany(_)
        | EventKind::ChosePath
        | EventKind::GotHeadStart
        | EventKind::Hurried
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
        EventKind::Happened { .. } | EventKind::Met { .. } | EventKind::Answered { .. } => 2400,
        EventKind::Fought { .. }
        | EventKind::Battled { .. }
        | EventKind::Played { .. }
        | EventKind::Hunted { .. }
        | EventKind::Climbed { .. }
        | EventKind::Arrived => 1700,
        _ => 1100,
    }
}

fn length(events: &[Event]) -> u32 {
    events.iter().map(millis).sum()
}

/// Whether a lion is hurrying home, as the computer does when it is the last on the way.
fn is_hurried(game: &Lion, seat: Seat) -> bool {
    let race = &game.race;
    let is_lone_computer = !game.is_person(seat) && race.seat == seat && race.is_last_on_the_way();
    race.runners()[seat.0].arrived.is_none() && race.runners()[seat.0].is_hurrying
        || is_lone_computer
}

/// How many milliseconds a move takes to show.
pub(super) fn move_millis(step: &SeenMove<Lion>) -> u32 {
    let whole = length(&step.events);
    match step.events.first() {
        Some(event) if is_hurried(&step.after, event.seat) => (whole as f32 * HURRIED) as u32,
        _ => whole,
    }
}

/// The story that a move opens with, if it has words that its player should have time to read.
pub(super) fn reading(step: &SeenMove<Lion>) -> Option<Reading> {
    let event = step.events.first()?;
    let has_words = match event.kind {
        EventKind::Met { .. } => true,
        EventKind::Happened { .. } => !is_hurried(&step.after, event.seat),
        // The question of whether to count a typed answer shows the right one.
        EventKind::Answered { right, .. } => {
            !right && !matches!(step.after.race.phase, Phase::Missed { .. })
        }
        _ => false,
    };
    has_words.then(|| Reading {
        seat: event.seat,
        progress: (millis(event) - 1) as f32 / length(&step.events) as f32,
    })
}

/// The state of a move's animation in one frame.
pub(super) struct AnimationState {
    /// The seat whose turn is being shown.
    pub seat: Seat,
    /// The tile on which that turn began.
    pub origin: usize,
    /// Each lion's place along its lane, between tiles while it walks.
    pub places: [f32; MOST_PLAYERS],
    /// The place that the storm has reached.
    pub storm: Option<f32>,
    /// This turn's spin, and how far the spinner has come.
    pub spin: Option<(usize, f32)>,
    /// The event being animated, and its progress from 0 to 1.
    pub happening: Option<(Event, f32)>,
    /// The setback tile that is sending the lion back.
    setback: Option<Tile>,
    /// How many of the last move's events have begun.
    begun: usize,
    /// How far the stats have moved to their new values, from 0 to 1.
    pub settling: f32,
}

impl AnimationState {
    pub(super) fn of(scene: &Scene<Lion>) -> Self {
        // The move that ends a turn is shown as part of that turn, until a person may act again.
        let settled = &scene.steps[..scene
            .steps
            .len()
            .saturating_sub(usize::from(!scene.awaits_a_person()))];
        let turn_start = settled
            .iter()
            .rposition(|step| matches!(step.after.race.phase, Phase::Menu | Phase::Finale));
        let race = turn_start.map_or(scene.game.race, |place| settled[place].after.race);
        let mut animation = Self {
            seat: race.seat,
            origin: race.runner().tile,
            places: [0.0; MOST_PLAYERS],
            storm: scene.before.race.storm_tile().map(|tile| tile as f32),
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
            animation.apply_event(scene.game, event, part);
        }
        if !scene.is_moving() {
            animation.storm = scene.game.race.storm_tile().map(|tile| tile as f32);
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
    fn apply_event(&mut self, game: &Lion, event: &Event, part: f32) {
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
        if let Some(storm) = &mut self.storm {
            let steps = match event.kind {
                EventKind::StormMoved { from, to } => (to - from) as f32,
                _ => -game.gain(event.change) as f32,
            };
            *storm += steps * part.min(1.0);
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

    /// The frame of a lion's walk, or 0 while it stands.
    pub(super) fn stride(&self, seat: Seat) -> usize {
        self.walks_backwards(seat)
            .map_or(0, |_| 1 + (self.places[seat.0] * 3.0) as usize % 2)
    }

    /// The setback that is driving a lion back.
    pub(super) fn chaser(&self, seat: Seat) -> Option<Tile> {
        self.setback
            .filter(|_| self.walks_backwards(seat) == Some(true))
    }

    /// The event on show, unless it is a passing event of a lion that hurries.
    pub(super) fn featured(&self, game: &Lion) -> Option<Event> {
        let (event, _) = self.happening?;
        let is_passed =
            matches!(event.kind, EventKind::Happened { .. }) && is_hurried(game, event.seat);
        (!is_passed).then_some(event)
    }

    /// How near the storm is. The words wait for the picture, so that they give nothing away.
    pub(super) fn storm_in_words(&self, scene: &Scene<Lion>) -> Option<String> {
        match self.happening {
            Some((
                Event {
                    kind: EventKind::StormMoved { from, to },
                    ..
                },
                _,
            )) => Some(format!("Here comes the storm! It moves {}.", to - from)),
            _ if scene.is_moving() => scene.before.storm_in_words(),
            _ => scene.game.storm_in_words(),
        }
    }

    /// The last move's events, as far as they have begun.
    pub(super) fn begun<'a>(&self, scene: &'a Scene<Lion>) -> &'a [Event] {
        &scene.events()[..self.begun]
    }

    /// Whether a walking lion is going backwards. `None` if the lion is not walking.
    fn walks_backwards(&self, seat: Seat) -> Option<bool> {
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
