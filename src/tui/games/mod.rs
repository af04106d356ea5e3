//! Each game's own part of the screen: how it is drawn, and how keys become moves. The screens for
//! playing, replaying and the ending are generic, and draw through [`GameUi`].

mod dice;
mod end_scene;
mod genz;
mod hangman;
mod lion;
mod mastermind;
mod playback;

use ratatui::layout::Rect;

pub(crate) use self::end_scene::{EndPage, EndScene};
pub(crate) use self::playback::{Playback, Reading, Scene, Venue};
use super::canvas::Canvas;
use super::command::{Action, Command};
use super::look::Ink;
use super::screen::Context;
use crate::catalogue::Playable;
use crate::engine::{IllegalMove, Remark, SeenMove};
use crate::store::Config;

/// A game that has a full-screen interface.
pub(crate) trait HasUi: Playable {
    type Ui: GameUi<Self>;
}

/// A moment at which play waits for Enter.
pub(crate) struct Pause {
    pub text: String,
    /// What Enter does.
    pub label: &'static str,
}

impl Pause {
    /// A pause while the keyboard passes to another person.
    fn handover(text: String) -> Self {
        Self {
            text,
            label: "ready",
        }
    }
}

/// One game's drawing and key handling. It holds cursors and half-made choices, and no game state.
/// During play, the game that it is given holds only what the viewer may know.
pub(crate) trait GameUi<G: HasUi>: Default + Send {
    /// Whether a key that skips this player's own animation may also make their next move.
    const TYPES_AHEAD: bool = true;
    /// How many milliseconds the ending's animation lasts.
    const ENDING_MILLIS: u32 = 900;

    /// How many milliseconds a move takes to show.
    fn move_millis(step: &SeenMove<G>) -> u32;
    /// Gets ready for a person's decision.
    fn prepare(&mut self, game: &G, context: &Context);
    fn commands(&self, game: &G) -> Vec<Command>;
    /// The move that an action completes, if it does.
    fn act(&mut self, game: &G, action: Action) -> Result<Option<G::Move>, IllegalMove>;
    /// Selects a move, so that Enter would make it.
    fn suggest(&mut self, game: &G, mv: &G::Move);
    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<G>);
    /// The pages of an ending that follow its result, each with what it is called.
    fn ending_pages(game: &G) -> Vec<(EndPage, &'static str)>;
    fn draw_ending(&self, canvas: &mut Canvas, area: Rect, finish: &EndScene<G>);

    /// The point in a move's animation at which its player has something to read.
    fn reading(_: &SeenMove<G>) -> Option<Reading> {
        None
    }

    /// Whether to wait before this decision. `played` is false just after resuming or undoing.
    fn pause(_game: &G, _played: bool) -> Option<Pause> {
        None
    }

    /// The same at a room's table, where each person has a keyboard of their own.
    fn pause_at_table(_game: &G) -> Option<Pause> {
        None
    }

    /// A line about the choice being made, for the foot of the screen.
    fn note(&self, _: &G) -> Option<Remark> {
        None
    }

    /// Carries out [`Action::TOGGLE_DISPLAY`], in a game that offers it.
    fn toggle_display(_: &mut Config) {}

    /// What Tab changes in the settings, if anything. The change returns its message.
    fn tab_setting(&self, _: &G) -> Option<fn(&mut Config) -> &'static str> {
        None
    }

    /// What is said after the last move, before the ending is shown.
    fn last_words(game: &G) -> String {
        game.headline()
    }

    /// Whether something is open that Esc should close, before it leaves the game.
    fn is_nested(&self) -> bool {
        false
    }

    /// Starts any jobs that are wanted, and collects their results.
    fn poll(&mut self, _: &Context) {}

    /// The game's title without its mode.
    fn short_title(_: &G) -> &str {
        G::GAME.name()
    }

    fn accent(_: &G) -> Ink {
        Ink::of_picture(G::GAME.guide().art)
    }
}

/// Each seat's colour.
const SEAT_INKS: [Ink; 5] = [Ink::Yellow, Ink::Cyan, Ink::Pink, Ink::Green, Ink::Purple];
