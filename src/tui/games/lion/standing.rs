//! One player's figures and news, as they are shown in one frame.

use ratatui::text::{Line, Span};

use super::AnimationState;
use crate::engine::{Game, Seat, SeenMove, Tone};
use crate::games::lion::{Event, Lion, Phase, Scoring, Stats, Trait};
use crate::text::{clip, commas};
use crate::tui::canvas::wrapped;
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::kit::motion::between;
use crate::tui::look::Ink;

pub(super) const TRAIT_INKS: [Ink; 3] = [Ink::Red, Ink::Green, Ink::Blue];

/// How one player stands.
pub(super) struct Standing<'a> {
    game: &'a Lion,
    pub seat: Seat,
    pub is_acting: bool,
    stats: Stats,
    /// How the move being shown has changed the stats.
    change: Stats,
    total: i64,
    is_winning: bool,
    chance: Option<f64>,
    recent: Vec<Event>,
}

/// Where a seat's news begins. A person has seen all that came before their last spin. The
/// computer's news also has what befell it between its turns.
fn news_start(steps: &[SeenMove<Lion>], seat: Seat) -> usize {
    let is_own_turn = |step: &SeenMove<Lion>| step.after.race.seat == seat;
    let is_spin =
        |step: &SeenMove<Lion>| is_own_turn(step) && step.after.race.phase == Phase::Spinning;
    let Some(spin) = steps.iter().rposition(is_spin) else {
        return 0;
    };
    let game = &steps[spin].after;
    if game.is_person(seat) {
        return spin;
    }
    let is_earlier_turn =
        |step: &SeenMove<Lion>| is_own_turn(step) && step.after.race.round < game.race.round;
    // The step after the last of these is the one that ended that turn.
    steps
        .iter()
        .rposition(is_earlier_turn)
        .map_or(0, |place| (place + 2).min(spin))
}

impl<'a> Standing<'a> {
    pub(super) fn all(
        scene: &Scene<'a, Lion>,
        animation: &AnimationState,
        chances: &[f64],
    ) -> Vec<Self> {
        let (before, game) = (scene.before, scene.game);
        let settle = |old: i64, new: i64| between(old, new, animation.settling);
        let is_over = game.race.phase == Phase::Over;
        let settled = if animation.settling < 1.0 {
            before
        } else {
            game
        };
        let begun = animation.begun(scene);
        let standing = |seat: Seat| {
            let [old, new] = [before, game].map(|game| game.race.runners()[seat.0].stats);
            let own = begun.iter().filter(|event| event.seat == seat);
            let earlier = scene
                .steps
                .iter()
                .take(scene.steps.len().saturating_sub(1))
                .skip(news_start(scene.steps, seat));
            Self {
                game,
                seat,
                is_acting: seat == animation.seat && !is_over,
                stats: Stats {
                    points: settle(old.points, new.points),
                    traits: [0, 1, 2].map(|which| settle(old.traits[which], new.traits[which])),
                },
                change: own.fold(Stats::default(), |sum, event| sum.plus(event.change)),
                total: settle(before.worth(seat), game.worth(seat)),
                is_winning: settled.is_winning(seat),
                chance: chances.get(seat.0).copied().filter(|_| !is_over),
                recent: earlier
                    .flat_map(|step| &step.events)
                    .chain(begun)
                    .copied()
                    .collect(),
            }
        };
        game.seats().map(standing).collect()
    }

    /// The seat's number, which its tile shows too, and the name in at most so many columns.
    pub(super) fn name(&self, columns: usize) -> Span<'static> {
        let (ink, name) = (
            SEAT_INKS[self.seat.0],
            clip(self.game.name(self.seat), columns),
        );
        if self.is_acting {
            ink.solid(format!("►{} {name}", self.seat.0 + 1))
        } else {
            ink.bold(format!(" {} {name}", self.seat.0 + 1))
        }
    }

    pub(super) fn number(&self) -> Span<'static> {
        SEAT_INKS[self.seat.0].solid((self.seat.0 + 1).to_string())
    }

    /// The name with no number, which could be taken for the key of an answer.
    pub(super) fn bare_name(&self, columns: usize) -> Span<'static> {
        SEAT_INKS[self.seat.0].bold(clip(self.game.name(self.seat), columns))
    }

    /// The score, under a heading that says what it is.
    pub(super) fn bare_score(&self) -> Span<'static> {
        self.starred(self.game.score_in_words(self.total))
    }

    /// The score with its label. It is empty where nobody has one.
    pub(super) fn score(&self) -> Span<'static> {
        match self.game.scoring() {
            Scoring::Points => self.starred(format!("Total {}", commas(self.total))),
            Scoring::Stars => self.bare_score(),
            Scoring::Storm => Span::default(),
        }
    }

    fn starred(&self, score: String) -> Span<'static> {
        match self.game.scoring() {
            _ if !self.is_winning => Ink::Text.bold(score),
            Scoring::Points => Ink::Yellow.bold(format!("★ {score}")),
            // A star beside a count of stars would not say who is winning.
            Scoring::Stars | Scoring::Storm => Ink::Yellow.bold(format!("{score}, winning")),
        }
    }

    pub(super) fn chance(&self) -> Option<Span<'static>> {
        self.chance
            .map(|chance| Ink::Accent.span(format!("{:.0}% to win", chance * 100.0)))
    }

    /// The points and the three traits: each one's name, and its value in the colour of its last change.
    pub(super) fn stats(&self) -> Vec<[Span<'static>; 2]> {
        let theme = self.game.theme();
        let stat = |name: &str, ink: Ink, value: i64, change: i64| {
            let tone = if change == 0 {
                Tone::Plain
            } else {
                Tone::of(change > 0)
            };
            [
                ink.span(name.to_owned()),
                Ink::of_tone(tone).bold(commas(value)),
            ]
        };
        let points = stat(
            theme.short_points(),
            Ink::Orange,
            self.stats.points,
            self.change.points,
        );
        let traits = Trait::ALL.into_iter().zip(TRAIT_INKS).map(|(which, ink)| {
            stat(
                theme.trait_name(which),
                ink,
                self.stats.get(which),
                self.change.get(which),
            )
        });
        [points].into_iter().chain(traits).collect()
    }

    /// The fullest form of the news that fits.
    pub(super) fn news(&self, width: u16, rows: u16) -> Vec<Line<'static>> {
        let news = self.game.news(self.seat, &self.recent);
        let ink = if news.tone == Tone::Plain {
            Ink::Dim
        } else {
            Ink::of_tone(news.tone)
        };
        let mut forms = news
            .forms
            .into_iter()
            .map(|form| wrapped(ink.span(form), width));
        forms
            .find(|lines| lines.len() <= rows.into())
            .unwrap_or_default()
    }
}
