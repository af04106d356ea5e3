//! The end of any game.

use ratatui::layout::Rect;

use crate::assets::Picture;
use crate::engine::{Playthrough, Seat, Tone, seat_name};
use crate::session::Start;
use crate::store::History;
use crate::text;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command};
use crate::tui::library::Scope;
use crate::tui::look::Ink;
use crate::tui::route::{Finale, Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::size::Size;
use crate::tui::stages::{Stage, Staged};
use crate::tui::widgets::{Dialog, TextForm, art};

const HAND_ON: Action = Action::Letter('n');
const REPORT: Action = Action::Letter('f');

pub(crate) struct Ending<G: Staged> {
    game: Playthrough<G>,
    finale: Finale,
    honours: Vec<(Ink, String)>,
    /// Once the history has been read.
    streak: Option<String>,
    /// Asks who takes the keyboard.
    next_player: Option<Dialog>,
}

impl<G: Staged> Ending<G> {
    pub(crate) fn new(game: Playthrough<G>, finale: Finale) -> Self {
        Self { honours: honours(&game), game, finale, streak: None, next_player: None }
    }

    fn source(&self) -> Source {
        Source::Game(Box::new(G::any(self.game.clone())))
    }

    fn again(&self, context: &Context) -> Route {
        if let Some(mut options) = self.finale.options.clone() {
            options.seed.clear();
            return Route::Play(Start::New(options));
        }
        let mut options = context.store.options(G::GAME, &context.config);
        _ = options.set_mode(self.game.state().mode());
        Route::Setup(Box::new(options))
    }

    fn hand_on(&mut self, action: Action, context: &mut Context) -> Transition {
        self.next_player.take_if(|_| action == Action::Back);
        match self.next_player.as_mut().and_then(|dialog| dialog.act(action)).as_deref() {
            Some([name]) if !name.trim().is_empty() => {
                let game = Box::new(G::any(self.game.clone()));
                Transition::Replace(Route::Play(Start::HandOn { game, name: seat_name(name, 0) }))
            }
            Some(_) => context.refuse("Type a name. Records are kept by name."),
            None => Transition::Stay,
        }
    }

    fn report(&self) -> Route {
        let mut lines = self.game.state().report();
        lines.extend(self.honours().map(|(_, line)| line));
        lines.extend(self.finale.filed.clone());
        let mut text = vec![Tone::Heading.say(self.game.headline())];
        text.extend(lines.into_iter().map(|line| Tone::Plain.say(line)));
        Route::Reading { title: "Report", text }
    }

    fn picture(&self) -> Picture {
        let won = self
            .game
            .standings()
            .iter()
            .enumerate()
            .any(|(seat, standing)| standing.won && self.game.state().is_person(Seat(seat)));
        let own =
            G::Stage::picture(self.game.state()).filter(|_| self.game.header.resigned.is_none());
        own.unwrap_or(if won { Picture::Trophy } else { Picture::Rain })
    }

    fn honours(&self) -> impl Iterator<Item = (Ink, String)> {
        let streak = self.streak.clone().map(|streak| (Ink::Cyan, streak));
        let unranked = self
            .game
            .header
            .unranked()
            .map(|why| (Ink::Dim, format!("Not on the leaderboard: {why}.")));
        self.honours.iter().cloned().chain(streak).chain(unranked)
    }
}

/// Achievements, and a daily's summary.
fn honours<G: Staged>(game: &Playthrough<G>) -> Vec<(Ink, String)> {
    let mut lines = Vec::new();
    for seat in (0..game.state().players().len()).map(Seat) {
        let feats = text::list(game.feats(seat).iter().map(|feat| feat.name));
        if !feats.is_empty() {
            lines.push((Ink::Yellow, format!("★ {}: {feats}", game.state().name(seat))));
        }
    }
    lines.extend(game.share().into_iter().flatten().map(|line| (Ink::Cyan, line)));
    lines
}

impl<G: Staged> Screen for Ending<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let state = self.game.state();
        let note = self.finale.filed.as_ref().map(|text| Tone::Plain.say(text));
        Chrome {
            title: state.title(),
            corner: format!("seed {}", self.game.header.seed),
            accent: G::Stage::accent(state),
            note,
            ..Chrome::of(G::GAME.guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if let Some(dialog) = &self.next_player {
            return dialog.commands();
        }
        let mut commands = vec![Action::Confirm.to("play again")];
        commands.extend(G::hand_on(self.game.setup(), "").map(|_| HAND_ON.to("next player")));
        commands.extend([
            Action::REVIEW.to("review"),
            Action::REPLAY.to("replay"),
            REPORT.to("full report"),
        ]);
        commands
    }

    fn keeps_esc(&self) -> bool {
        self.next_player.is_some()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if self.next_player.is_some() {
            return self.hand_on(action, context);
        }
        match action {
            HAND_ON => {
                self.next_player = Some(Dialog::new(
                    "Who is next?",
                    "They get the same words, in the same order.",
                    TextForm::default().with("Name", "", ""),
                ));
                Transition::Stay
            }
            Action::REVIEW => Transition::Open(Route::Review(self.source())),
            Action::REPLAY => Transition::Open(Route::Replay { game: self.source(), moves: 0 }),
            REPORT => Transition::Open(self.report()),
            _ => Transition::Replace(self.again(context)),
        }
    }

    fn needs(&self) -> Option<Scope> {
        (self.game.header.daily.is_some() || G::Stage::has_streak(self.game.state()))
            .then_some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        let state = self.game.state();
        let name = state.name(Seat(0));
        self.streak = Some(match self.game.header.daily {
            Some(_) => format!(
                "Daily streak: {}",
                history.daily_streak(G::GAME, name, context.store.now().date())
            ),
            None => format!("Streak: {}", history.streak(G::GAME, state.mode(), name)),
        });
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let whole = area;
        let large = canvas.size >= Size::Large;
        let mut area =
            if large { area.pad(1, 0).middle(124, 38) } else { area.pad(1, 0).middle(90, 24) };
        let state = self.game.state();
        let pictured = canvas.size > Size::Compact;
        let width = area.width - if large { 60 } else { 30 * u16::from(pictured) };
        let texts = [(Ink::Accent, self.game.headline()), (Ink::Text, G::Stage::epilogue(state))]
            .into_iter()
            .chain(self.honours());
        let lines: Vec<(Ink, String)> = texts
            .filter(|(_, text)| !text.is_empty())
            .flat_map(|(ink, text)| wrap(&text, width).into_iter().map(move |line| (ink, line)))
            .collect();
        let mut top = area.take_top((lines.len() as u16).max(if large {
            20
        } else {
            10 * u16::from(pictured)
        }));
        let words = top.take_right(width).middle(width, lines.len() as u16);
        art(canvas, top, self.picture());
        for (row, (ink, line)) in words.rows().zip(lines) {
            canvas.line(row, if ink == Ink::Accent { ink.bold(line) } else { ink.span(line) });
        }
        canvas.rule(area.take_top(1), "");
        G::Stage::draw_result(canvas, area, state);
        if let Some(dialog) = &self.next_player {
            dialog.draw(canvas, whole);
        }
    }
}
