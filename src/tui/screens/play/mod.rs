//! Plays any game as a client of its session, showing each move at the pace of its animation.

mod chrome;

use std::mem::discriminant;
use std::time::Duration;

use ratatui::layout::Rect;

use crate::catalogue::Options;
use crate::engine::{Seat, Tone};
use crate::menus::today::cost_of_help;
use crate::rooms::{RoomConnection, RoomKind, RoomView};
use crate::session::{Client, Phase, Request, RivalStanding, Snapshot};
use crate::store::{Binding, Config, HangmanArt};
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::games::{GameUi, HasUi, Pause, Playback, Venue};
use crate::tui::route::{EndingInfo, Route};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::clock_tick;

const HINT: Action = Action::Bound(Binding::Hint);
const UNDO: Action = Action::Bound(Binding::Undo);

/// What the screen is doing about the latest position.
enum PlayState {
    /// Moves are still being animated, or the computer is still choosing one.
    Moves,
    /// The player's last move has a story, which waits to be read.
    Reading,
    Pause(Pause),
    Choice(Seat),
    /// In a room, it is another person's turn.
    Waiting,
    /// The game goes on in another window.
    TakenOver,
}

/// Where a game is being played.
pub(crate) enum PlayedAt {
    /// `options` is what "play again" starts from.
    Keyboard { options: Option<Box<Options>> },
    Room {
        connection: RoomConnection,
        view: Box<RoomView>,
    },
    /// `config` is the player's, with the teacher's choice of picture.
    Class { config: Box<Config> },
}

impl PlayedAt {
    pub(crate) fn class(picture: HangmanArt, context: &Context) -> Self {
        let mut config = Box::new(context.config.clone());
        config.hangman = picture;
        Self::Class { config }
    }
}

/// The screen on which any game is played.
pub(crate) struct PlayScreen<G: HasUi> {
    client: Box<dyn Client<G>>,
    snapshot: Snapshot<G>,
    place: PlayedAt,
    ui: G::Ui,
    playback: Playback,
    state: PlayState,
    /// The computer's turns are not animated until a person has moved again.
    is_fast_forwarding: bool,
    last_to_act: Option<Seat>,
    /// The first-time tip on show.
    tip: Option<usize>,
    /// It waits for the player's own move to be shown.
    rival: Option<RivalStanding>,
}

impl<G: HasUi> PlayScreen<G> {
    pub(crate) fn new(
        mut client: Box<dyn Client<G>>,
        place: PlayedAt,
        with_tips: bool,
    ) -> Result<Self, &'static str> {
        let snapshot = client.look().ok_or("That game has ended.")?;
        snapshot.now().prepare_words();
        Ok(Self {
            playback: Playback::at_end(&snapshot.timeline),
            rival: snapshot.rival.clone(),
            client,
            snapshot,
            place,
            ui: G::Ui::default(),
            state: PlayState::Moves,
            is_fast_forwarding: false,
            last_to_act: None,
            tip: with_tips.then_some(0),
        })
    }

    fn room(&self) -> Option<&RoomView> {
        match &self.place {
            PlayedAt::Keyboard { .. } | PlayedAt::Class { .. } => None,
            PlayedAt::Room { view, .. } => Some(view),
        }
    }

    fn is_choosing(&self) -> bool {
        matches!(self.state, PlayState::Choice(_))
    }

    /// Whether the player who has just moved is to move again. Only they may type ahead.
    fn goes_again(&self) -> bool {
        let steps = &self.snapshot.timeline.steps;
        let last_move = steps.iter().rev().find_map(|step| step.by);
        G::Ui::TYPES_AHEAD
            && matches!(self.state, PlayState::Choice(seat) if Some(seat) == self.last_to_act)
            && last_move == self.last_to_act
    }

    /// Sends a request, or says why it was refused.
    fn submit(&mut self, request: Request<G>, context: &mut Context) -> bool {
        let result = self.client.submit(&self.snapshot, request);
        match &result {
            Ok(()) => self.refresh_snapshot(context),
            Err(why) => drop(context.refuse(why)),
        }
        result.is_ok()
    }

    fn refresh_snapshot(&mut self, context: &mut Context) {
        let Some(new) = self.client.look() else {
            return;
        };
        let old = std::mem::replace(&mut self.snapshot, new);
        if (self.snapshot.revision, self.snapshot.phase) != (old.revision, old.phase) {
            self.state = PlayState::Moves;
        }
        if self.snapshot.rewinds != old.rewinds {
            self.playback = Playback::at_end(&self.snapshot.timeline);
            self.last_to_act = None;
        }
        if let Some(advice) = &self.snapshot.hint {
            if let Some(best) = &advice.best {
                self.ui.suggest(self.snapshot.now(), best);
            }
            let more = if self.snapshot.has_more_hints {
                format!(" {} for more.", context.how_to(HINT.to("hint")))
            } else {
                String::new()
            };
            context.say(Tone::Good, advice.text() + &more);
        }
        let is_new_error = old.save_error.is_none() || self.last_to_act.is_none();
        if let Some(save_error) = &self.snapshot.save_error
            && is_new_error
        {
            context.refuse(format!(
                "{save_error}. The game goes on, and tries again at each move."
            ));
        }
    }

    fn make_move(&mut self, seat: Seat, action: Action, context: &mut Context) {
        let mv = match self.ui.act(self.snapshot.now(), action) {
            Ok(Some(mv)) => mv,
            Ok(None) => return,
            Err(why) => return drop(context.refuse(why)),
        };
        if self.submit(Request::Move(mv), context) {
            self.last_to_act = Some(seat);
            self.playback.reader = Some(seat);
            self.is_fast_forwarding = false;
            self.tip = self
                .tip
                .map(|tip| tip + 1)
                .filter(|&tip| tip < self.tips().len());
        }
    }

    fn tips(&self) -> &'static [String] {
        G::GAME.guide().tips_for(self.snapshot.now().mode())
    }

    /// A racer who finishes before the others goes back to the standings.
    fn finish(&self) -> Transition {
        if self.snapshot.phase != Phase::Over {
            return Transition::Stay;
        }
        if self.is_racing() {
            return Transition::Close;
        }
        let Some(game) = self.client.finished() else {
            return Transition::Close;
        };
        let results_note = self
            .client
            .results_path()
            .map(|path| format!("Final stats: {}", path.display()));
        let info = match &self.place {
            PlayedAt::Keyboard { options } => EndingInfo {
                options: options.clone(),
                results_note,
                ..EndingInfo::default()
            },
            PlayedAt::Class { .. } => return Transition::Close,
            PlayedAt::Room { .. } => EndingInfo {
                results_note,
                viewer: self.snapshot.viewer,
                ..EndingInfo::default()
            },
        };
        Transition::Replace(Route::Ending {
            game: Box::new(G::any(game)),
            info,
        })
    }

    fn is_in_class(&self) -> bool {
        matches!(self.place, PlayedAt::Class { .. })
    }

    fn is_racing(&self) -> bool {
        self.room().is_some_and(|room| room.kind == RoomKind::Race)
    }

    /// What to show once the screen has caught up with the game.
    fn next_state(&mut self, context: &Context) -> PlayState {
        let game = self.snapshot.now();
        match self.snapshot.phase {
            Phase::Thinking(_) | Phase::Stuck(_) => PlayState::Moves,
            Phase::Over => PlayState::Pause(Pause {
                text: G::Ui::last_words(game),
                label: "see the result",
            }),
            Phase::Choosing(_) if self.snapshot.own_turn().is_none() => {
                self.is_fast_forwarding = false;
                PlayState::Waiting
            }
            Phase::Choosing(seat) => {
                self.ui.prepare(game, context);
                let pause = if self.room().is_none() || self.is_racing() {
                    G::Ui::pause(game, self.last_to_act.is_some())
                } else {
                    G::Ui::pause_at_table(game)
                };
                pause.map_or(PlayState::Choice(seat), PlayState::Pause)
            }
        }
    }
}

impl<G: HasUi> Screen for PlayScreen<G> {
    fn chrome(&self, context: &Context) -> Chrome {
        self.heading_and_note(context)
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = match &self.state {
            PlayState::Moves => vec![Action::FastForward.to("fast-forward")],
            PlayState::Reading => vec![Action::Confirm.to("go on")],
            PlayState::Waiting => Vec::new(),
            PlayState::TakenOver => return Vec::new(),
            PlayState::Pause(pause) => vec![Action::Confirm.to(pause.label)],
            PlayState::Choice(_) => {
                let mut commands = self.ui.commands(self.snapshot.now());
                // Early enough to be on the hint bar in the narrowest window.
                if self.snapshot.can_hint {
                    commands.insert(commands.len().min(2), HINT.to("hint"));
                }
                commands
            }
        };
        if self.is_in_class() {
            commands.retain(|command| command.keys != Keys::One(Action::TOGGLE_DISPLAY));
            return commands;
        }
        if self.room().is_some() {
            commands.push(Action::ROOM.to("say"));
        }
        if self.snapshot.phase != Phase::Over {
            if self.snapshot.can_undo {
                commands.push(UNDO.to("undo"));
            }
            if self.snapshot.can_redo {
                commands.push(Action::Bound(Binding::Redo).to("redo"));
            }
            if self.snapshot.can_resign() {
                commands.push(Action::Bound(Binding::Resign).to("resign"));
            }
        }
        commands.push(Action::Bound(Binding::Log).to("log"));
        commands.push(Action::TIPS.to(if self.tip.is_some() {
            "hide tips"
        } else {
            "tips"
        }));
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match (action, &self.state, self.snapshot.phase) {
            // The player has agreed to the hint that is on its way, and is not asked again.
            (HINT, PlayState::Choice(_), _) if self.client.progress().is_some() => {
                self.submit(Request::Hint, context);
            }
            (HINT, PlayState::Choice(_), _) | (UNDO, ..) if self.snapshot.is_ranked => {
                let cost = cost_of_help(G::GAME, self.snapshot.daily);
                let text = if action == HINT {
                    format!("A hint {cost}. Have one anyway?")
                } else {
                    format!("Undo {cost}. Undo anyway?")
                };
                return Transition::Open(Route::Question {
                    about: action,
                    text,
                });
            }
            (UNDO, ..) => _ = self.submit(Request::Undo, context),
            (Action::Bound(Binding::Redo), ..) => _ = self.submit(Request::Redo, context),
            (Action::Bound(Binding::Log), ..) => {
                return Transition::Open(Route::Log(self.playback.log().to_vec()));
            }
            (Action::Bound(Binding::Resign), ..) => {
                let text = match self.room() {
                    Some(_) if self.is_racing() => "Give up the race?",
                    Some(_) => {
                        "Resign? If two people are left, the computer plays on for you. If not, the game ends."
                    }
                    None => "Resign? That ends the game, and counts as your loss.",
                };
                return Transition::Open(Route::Question {
                    about: action,
                    text: text.into(),
                });
            }
            (Action::TOGGLE_DISPLAY, ..) => {
                if let Err(why) = context.configure(G::Ui::toggle_display) {
                    context.refuse(why);
                }
            }
            (Action::Next, ..) if let Some(change) = self.ui.tab_setting(self.snapshot.now()) => {
                let message = change(&mut context.config);
                match context.configure(|_| ()) {
                    Ok(()) => drop(context.say(Tone::Plain, message)),
                    Err(why) => drop(context.refuse(why)),
                }
            }
            (Action::ROOM, ..) => {
                if let PlayedAt::Room { connection, .. } = &self.place {
                    return Transition::Open(Route::RoomMenu(connection.clone()));
                }
            }
            (Action::TIPS, ..) => self.tip = self.tip.xor(Some(0)),
            (Action::Confirm, PlayState::Reading, _) => {
                self.playback.release(context);
                self.state = PlayState::Moves;
                self.is_fast_forwarding = false;
            }
            (Action::Confirm, PlayState::Pause(_), Phase::Over) => return self.finish(),
            (Action::Confirm, PlayState::Pause(_), Phase::Choosing(seat)) => {
                self.state = PlayState::Choice(seat)
            }
            (HINT, PlayState::Choice(_), _) => _ = self.submit(Request::Hint, context),
            (_, &PlayState::Choice(seat), _) => self.make_move(seat, action, context),
            _ => {}
        }
        Transition::Stay
    }

    fn agreed(&mut self, action: Action, context: &mut Context) -> Transition {
        let request = match action {
            HINT => Request::Hint,
            UNDO => Request::Undo,
            Action::Bound(Binding::Resign) => Request::Resign,
            _ => return Transition::Stay,
        };
        self.submit(request, context);
        self.finish()
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.client.is_taken_over() {
            self.state = PlayState::TakenOver;
            return Transition::Stay;
        }
        if self.client.is_gone() {
            return Transition::Close;
        }
        self.refresh_snapshot(context);
        if let PlayedAt::Room { connection, view } = &mut self.place {
            **view = connection.view();
        }
        self.playback
            .advance(&self.snapshot.timeline, self.is_fast_forwarding, context);
        let before = discriminant(&self.state);
        if self.playback.is_held() {
            self.state = PlayState::Reading;
        } else if matches!(self.state, PlayState::Moves)
            && self.playback.is_done(&self.snapshot.timeline, context)
        {
            self.state = self.next_state(context);
        }
        if self.playback.is_done(&self.snapshot.timeline, context) {
            self.rival.clone_from(&self.snapshot.rival);
        }
        let is_new = discriminant(&self.state) != before;
        if is_new && !self.goes_again() {
            context.situation.advance();
        }
        self.ui.poll(context);
        Transition::Stay
    }

    fn is_moving(&self, context: &Context) -> bool {
        if matches!(self.state, PlayState::TakenOver | PlayState::Reading) {
            return false;
        }
        !self.playback.is_done(&self.snapshot.timeline, context) || self.client.progress().is_some()
    }

    fn next_change(&self) -> Option<Duration> {
        self.room().and_then(clock_tick)
    }

    fn keeps_esc(&self) -> bool {
        self.is_choosing() && self.ui.is_nested()
    }

    fn skip(&mut self, context: &mut Context) -> bool {
        if !matches!(self.state, PlayState::Moves) {
            return self.client.is_taken_over();
        }
        self.is_fast_forwarding = true;
        self.update(context);
        !self.goes_again()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let mut scene = self
            .playback
            .scene(&self.snapshot.timeline, self.is_choosing(), context);
        scene.rival = self.rival.as_ref();
        match &self.place {
            PlayedAt::Keyboard { .. } => {}
            PlayedAt::Room { .. } => {
                let is_waiting = matches!(self.state, PlayState::Waiting);
                scene.venue = Venue::Room { is_waiting };
            }
            PlayedAt::Class { config } => scene.config = config,
        }
        canvas.lit = self
            .snapshot
            .hint
            .as_ref()
            .map(|hint| hint.spots.clone())
            .unwrap_or_default();
        self.ui.draw(canvas, area, &scene);
        match self.state {
            PlayState::TakenOver => canvas.fade(area),
            // Any click ends an animation, and only a letter or a peg is typed ahead.
            PlayState::Moves => {
                canvas.keep_targets(|action| matches!(action, Action::Letter(_) | Action::Digit(_)))
            }
            PlayState::Reading | PlayState::Pause(_) => canvas.target(area, Action::Confirm),
            PlayState::Choice(_) | PlayState::Waiting => {}
        }
    }
}
