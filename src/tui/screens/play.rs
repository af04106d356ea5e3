//! Playing any game: saving, the computer's turns, hints, undo and animation.

use ratatui::layout::Rect;

use super::{Reader, dialog::Question, ending::Ending};
use crate::catalogue::Options;
use crate::engine::{Advice, IllegalMove, Playthrough, Seat, Stopped, Tone};
use crate::store::{Binding, SavedGame};
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command};
use crate::tui::job::Job;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::stages::{Pause, Projector, Stage, Staged};

pub(crate) struct Play<G: Staged> {
    saved: SavedGame<G>,
    /// What "play again" starts from.
    options: Option<Options>,
    stage: G::Stage,
    projector: Projector,
    /// Whether the stage is ready for the position on screen.
    settled: bool,
    pause: Option<Pause>,
    /// The computer's turns are not animated until a person has moved again.
    hurrying: bool,
    /// The computer found no move, as it may in an edited record, and is not asked again.
    stalled: bool,
    last_to_act: Option<Seat>,
    thinking: Option<Job<Result<G::Move, Stopped>>>,
    hint: Option<Job<Result<Advice<G::Move>, Stopped>>>,
    /// The first-time tip on show.
    tip: Option<usize>,
}

impl<G: Staged> Play<G> {
    pub(crate) fn new(saved: SavedGame<G>, options: Option<Options>, context: &Context) -> Self {
        let projector = Projector::at_end(saved.game());
        let tip = context.store.first_sight(G::GAME.name()).then_some(0);
        Self {
            saved,
            options,
            stage: G::Stage::default(),
            projector,
            settled: false,
            pause: None,
            hurrying: false,
            stalled: false,
            last_to_act: None,
            thinking: None,
            hint: None,
            tip,
        }
    }

    fn game(&self) -> &Playthrough<G> {
        self.saved.game()
    }

    /// The person to act, once all that came before has been shown.
    fn actor(&self) -> Option<Seat> {
        self.game()
            .to_act()
            .filter(|(_, level)| level.is_none() && self.settled && self.pause.is_none())
            .map(|(seat, _)| seat)
    }

    /// Follows up a change to the game, or says why there was none.
    fn changed(&mut self, result: Result<(), IllegalMove>, context: &mut Context) -> Transition {
        if let Err(why) = result {
            return context.refuse(why);
        }
        self.settled = false;
        self.pause = None;
        self.thinking = None;
        self.hint = None;
        if let Some(trouble) = self.saved.trouble.clone().filter(|_| self.game().steps().len() < 8)
        {
            context
                .refuse(format!("{trouble}. The game goes on, but will be gone when you leave."));
        }
        Transition::Stay
    }

    fn rewind(
        &mut self,
        change: fn(&mut SavedGame<G>) -> Result<(), IllegalMove>,
        context: &mut Context,
    ) -> Transition {
        let result = change(&mut self.saved);
        if result.is_ok() {
            self.stalled = false;
            self.projector = Projector::at_end(self.game());
            self.last_to_act = None;
        }
        self.changed(result, context)
    }

    fn finish(&mut self, context: &Context) -> Transition {
        Transition::replace(Ending::new(
            self.game().clone(),
            self.options.take(),
            self.saved.keepsake.clone(),
            self.saved.trouble.clone(),
            context,
        ))
    }

    /// Starts the computer thinking, and makes its move once the screen has caught up.
    fn run_computer(&mut self, context: &mut Context) -> bool {
        let Some((seat, Some(level))) = self.game().to_act().filter(|_| !self.stalled) else {
            return false;
        };
        if self.thinking.is_none() {
            let view = self.game().state().view(seat);
            let mut dealer = self.game().bot_dealer();
            self.thinking =
                Some(Job::start(context, move |watch| G::choose(level, &view, &mut dealer, watch)));
        }
        let ready = self.projector.is_done(self.game(), context);
        let Some(choice) = ready.then(|| Job::finish(&mut self.thinking)).flatten() else {
            return false;
        };
        let result = choice
            .map_err(|stopped| IllegalMove(stopped.to_string()))
            .and_then(|mv| self.saved.play(mv));
        self.stalled = result.is_err();
        self.changed(result, context);
        !self.stalled
    }

    fn show_hint(&mut self, context: &mut Context) {
        match Job::finish(&mut self.hint) {
            Some(Ok(advice)) => {
                if let Some(best) = &advice.best {
                    self.saved.assist();
                    self.stage.suggest(self.saved.game().state(), best);
                }
                context.say(Tone::Good, advice.text());
            }
            Some(Err(stopped)) => drop(context.refuse(stopped)),
            None => {}
        }
    }
}

impl<G: Staged> Screen for Play<G> {
    fn chrome(&self, context: &Context) -> Chrome {
        let game = self.game();
        let guide = G::GAME.guide();
        let waiting = Job::progress(&self.hint, "The coach is thinking", context).or_else(|| {
            Job::progress(&self.thinking, "The computer is thinking", context)
                .filter(|_| self.projector.is_done(game, context))
        });
        let tip = self
            .tip
            .filter(|_| self.actor().is_some())
            .and_then(|tip| guide.tips.get(tip))
            .map(|tip| Tone::Plain.say(format!("Tip: {tip}")));
        let pause = self.pause.as_ref().map(|pause| Tone::Heading.say(&pause.text));
        let assisted = if game.header.assisted { "assisted · " } else { "" };
        Chrome {
            title: self.projector.title(game),
            corner: format!(
                "{}{assisted}seed {}",
                if self.saved.trouble.is_some() { "NOT SAVING · " } else { "" },
                game.header.seed
            ),
            note: pause.or(waiting).or(tip),
            exit: if self.saved.trouble.is_some() { "leave (not saved)" } else { "leave (saved)" },
            accent: G::Stage::accent(game.state()),
            ..Chrome::of(guide)
        }
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = match (&self.pause, self.actor()) {
            (Some(pause), _) => vec![Action::Confirm.to(pause.label)],
            (None, Some(_)) => {
                let mut commands = self.stage.commands(self.game().state());
                // Early enough to be on the hint bar in the narrowest window.
                commands.insert(commands.len().min(2), Action::Bound(Binding::Hint).to("hint"));
                commands
            }
            (None, None) => vec![Action::Confirm.to("fast-forward")],
        };
        if !self.game().is_over() {
            commands.extend(
                self.game().last_by_person().map(|_| Action::Bound(Binding::Undo).to("undo")),
            );
            commands
                .extend(self.game().can_redo().then(|| Action::Bound(Binding::Redo).to("redo")));
            commands.push(Action::Bound(Binding::Resign).to("resign"));
        }
        commands.extend([
            Action::Bound(Binding::Log).to("log"),
            Action::Tips.to(if self.tip.is_some() { "hide tips" } else { "tips" }),
        ]);
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match (action, self.actor()) {
            (Action::Bound(Binding::Undo), _) => return self.rewind(SavedGame::undo, context),
            (Action::Bound(Binding::Redo), _) => return self.rewind(SavedGame::redo, context),
            (Action::Bound(Binding::Log), _) => {
                return Transition::push(Reader::log(self.projector.log().to_vec()));
            }
            (Action::Bound(Binding::Resign), _) => {
                return Transition::push(Question::about(
                    action,
                    "Resign? The game ends for everyone, and counts as your loss.",
                ));
            }

            (Action::Tips, _) => self.tip = self.tip.xor(Some(0)),
            (Action::Confirm, None) if self.pause.is_some() && self.game().is_over() => {
                return self.finish(context);
            }
            (Action::Confirm, None) => self.pause = None,
            (_, None) => {}
            (Action::Bound(Binding::Hint), Some(seat)) => {
                let view = self.game().state().view(seat);
                self.hint = self
                    .hint
                    .take()
                    .or_else(|| Some(Job::start(context, move |watch| G::advise(&view, watch))));
            }
            (_, Some(seat)) => {
                match self.stage.act(self.saved.game().state(), action).transpose() {
                    None => {}
                    Some(mv) => {
                        let result = mv.and_then(|mv| self.saved.play(mv));
                        if result.is_ok() {
                            self.last_to_act = Some(seat);
                            self.hurrying = false;
                            self.tip = self
                                .tip
                                .map(|tip| tip + 1)
                                .filter(|&tip| tip < G::GAME.guide().tips.len());
                        }
                        return self.changed(result, context);
                    }
                }
            }
        }
        Transition::Stay
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        self.saved.resign();
        self.finish(context)
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        loop {
            self.projector.advance(self.saved.game(), self.hurrying, context);
            if !self.run_computer(context) {
                break;
            }
        }
        let game = self.saved.game();
        let state = self.saved.game().state();
        if !self.settled
            && self.projector.is_done(game, context)
            && game.to_act().is_none_or(|(_, level)| level.is_none())
        {
            self.settled = true;
            self.stage.prepare(state, context);
            let over =
                game.is_over().then(|| Pause { text: game.headline(), label: "see the result" });
            self.pause = over.or_else(|| G::Stage::pause(state, self.last_to_act.is_some()));
        }
        self.stage.poll();
        self.show_hint(context);
        Transition::Stay
    }

    fn is_moving(&self, context: &Context) -> bool {
        !self.projector.is_done(self.game(), context)
            || self.thinking.is_some()
            || self.hint.is_some()
    }

    fn keeps_esc(&self) -> bool {
        self.actor().is_some() && self.stage.is_nested()
    }

    fn skip(&mut self, context: &mut Context) -> bool {
        if self.settled {
            return false;
        }
        let own_moves =
            self.game().steps().iter().rev().find_map(|step| step.by) == self.last_to_act;
        self.hurrying = true;
        self.update(context);
        // Typing ahead works for the player who has just moved, and for nobody else.
        !(own_moves
            && self.actor().is_some()
            && self.actor() == self.last_to_act
            && G::Stage::TYPES_AHEAD)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        self.stage.draw(
            canvas,
            area,
            &self.projector.scene(self.game(), self.actor().is_some(), context),
        );
        if self.actor().is_none() {
            canvas.target(area, Action::Confirm);
        }
    }
}
