//! Shows the result of any game, and offers a replay, a review or another game.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::engine::{Playthrough, Seat, ShareCard, Square, Stopped, Tone, seat_name};
use crate::session::{Job, Start};
use crate::store::History;
use crate::text;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command};
use crate::tui::history_loader::Scope;
use crate::tui::kit::flow;
use crate::tui::look::{Ink, Look};
use crate::tui::route::{EndingInfo, Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};

use crate::tui::games::{EndScene, GameUi, HasUi};
use crate::tui::widgets::{Dialog, TextForm, share_card};

const NEXT_PLAYER: Action = Action::Letter('n');
const NEXT_STEP: Action = Action::Letter('w');
const REPORT: Action = Action::Letter('f');
const SHARE: Action = Action::Letter('c');

/// The screen that shows the result of a finished game.
pub(crate) struct EndingScreen<G: HasUi> {
    game: Playthrough<G>,
    info: EndingInfo,
    ui: G::Ui,
    /// When the closing animation began.
    started: Option<Duration>,
    is_skipped: bool,
    achievement_lines: Vec<(Ink, String)>,
    /// The line about the player's streak. `None` until the history is read.
    streak: Option<String>,
    /// Asks who takes the keyboard.
    next_player: Option<Dialog>,
    /// Makes the share card, which is slow because the coach plays the same game.
    card_job: Option<Job<Result<ShareCard, Stopped>>>,
    card: Option<ShareCard>,
    is_sharing: bool,
}

impl<G: HasUi> EndingScreen<G> {
    pub(crate) fn new(game: Playthrough<G>, info: EndingInfo) -> Self {
        Self {
            achievement_lines: achievement_lines(&game),
            game,
            info,
            ui: G::Ui::default(),
            started: None,
            is_skipped: false,
            streak: None,
            next_player: None,
            card_job: None,
            card: None,
            is_sharing: false,
        }
    }

    fn source(&self) -> Source {
        Source::Game(Box::new(G::any(self.game.clone())))
    }

    fn again(&self, context: &Context) -> Route {
        if let Some(mut options) = self.info.options.clone() {
            options.seed.clear();
            return Route::Play(Start::New(options));
        }
        self.set_up(self.game.state().mode(), context)
    }

    fn set_up(&self, mode: &str, context: &Context) -> Route {
        let mut options = context.store.options(G::GAME, &context.config);
        _ = options.set_mode(mode);
        Route::Setup(Box::new(options))
    }

    fn act_in_next_player_dialog(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == Action::Back {
            self.next_player = None;
        }
        match self
            .next_player
            .as_mut()
            .and_then(|dialog| dialog.act(action))
            .as_deref()
        {
            Some([name]) if !name.trim().is_empty() => {
                let game = Box::new(G::any(self.game.clone()));
                Transition::Replace(Route::Play(Start::HandOn {
                    game,
                    name: seat_name(name, 0),
                }))
            }
            Some(_) => context.refuse("Type a name. Records are kept by name."),
            None => Transition::Stay,
        }
    }

    fn report(&self) -> Route {
        let mut lines = self.game.state().report();
        lines.extend(self.footer_lines().map(|(_, line)| line));
        lines.extend(self.info.results_note.clone());
        let mut text = vec![Tone::Heading.say(self.game.headline())];
        text.extend(lines.into_iter().map(|line| Tone::Plain.say(line)));
        Route::Reading {
            title: "Report",
            text,
        }
    }

    fn start_card(&mut self, context: &Context) {
        if self.card.is_none() && self.card_job.is_none() && ShareCard::suits(&self.game) {
            let game = self.game.clone();
            self.card_job = Some(
                context
                    .workers
                    .start(move |control| ShareCard::new(&game, control)),
            );
        }
    }

    /// Keeps the card to print on leaving, and copies it if it is on show.
    fn export_card(&self, context: &mut Context) {
        let Some(card) = &self.card else { return };
        let text = card
            .lines(
                if Look::new(&context.config, context.abilities).is_ascii() {
                    Square::ascii
                } else {
                    Square::emoji
                },
            )
            .join("\n");
        if !context.exit_text.contains(&text) {
            context.exit_text.push(text.clone());
        }
        if self.is_sharing {
            context.clipboard = Some(text);
            context.say(
                Tone::Good,
                "Copied, if this terminal allows it. It is also printed when you leave.",
            );
        }
    }

    fn progress(&self, context: &Context) -> f32 {
        let is_short = self.is_skipped || self.game.header.resigned.is_some();
        let lasts = context.paced(if is_short { 0 } else { G::Ui::ENDING_MILLIS });
        context.progress(self.started.unwrap_or(context.now), lasts)
    }

    fn footer_lines(&self) -> impl Iterator<Item = (Ink, String)> {
        let streak = self.streak.clone().map(|streak| (Ink::Cyan, streak));
        let unranked = self
            .game
            .header
            .unranked()
            .map(|why| (Ink::Dim, format!("Not on the leaderboard: {why}.")));
        let results = self
            .card
            .as_ref()
            .map(|card| (Ink::Cyan, card.results.clone()));
        self.achievement_lines
            .iter()
            .cloned()
            .chain(results)
            .chain(streak)
            .chain(unranked)
    }
}

/// Achievements, and what to try next.
fn achievement_lines<G: HasUi>(game: &Playthrough<G>) -> Vec<(Ink, String)> {
    let mut lines = Vec::new();
    for seat in (0..game.state().players().len()).map(Seat) {
        let achievements = text::list(
            game.achievements(seat)
                .iter()
                .map(|achievement| achievement.name),
        );
        if !achievements.is_empty() {
            lines.push((
                Ink::Yellow,
                format!("★ {}: {achievements}", game.state().name(seat)),
            ));
        }
    }
    lines.extend(game.state().next_step().map(|step| (Ink::Good, step.pitch)));

    lines
}

impl<G: HasUi> Screen for EndingScreen<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let state = self.game.state();
        let progress = match &self.card_job {
            Some(job) if self.is_sharing => Some(job.progress()),
            _ => None,
        };
        let results_note = self
            .info
            .results_note
            .as_ref()
            .map(|text| Tone::Plain.say(text));
        let note = waiting(progress, "The coach is playing the same game").or(results_note);
        Chrome {
            title: state.title(),
            corner: format!("seed {}", self.game.header.seed),
            accent: G::Ui::accent(state),
            note,
            ..Chrome::of(G::GAME.guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if let Some(dialog) = &self.next_player {
            return dialog.commands();
        }
        if self.is_sharing {
            return vec![Action::Confirm.to("close"), SHARE.to("copy again")];
        }
        if self.info.is_in_room {
            return vec![
                Action::Confirm.to("back to the room"),
                Action::REVIEW.to("review"),
                Action::REPLAY.to("replay"),
                REPORT.to("full report"),
            ];
        }
        let mut commands = vec![Action::Confirm.to("play again")];
        if G::hand_on(self.game.setup(), "").is_some() {
            commands.push(NEXT_PLAYER.to("next player"));
        }
        if self.game.state().next_step().is_some() {
            commands.push(NEXT_STEP.to("what next"));
        }
        commands.push(Action::REVIEW.to("review"));
        if ShareCard::suits(&self.game) {
            commands.push(SHARE.to("share"));
        }
        commands.extend([Action::REPLAY.to("replay"), REPORT.to("full report")]);
        commands
    }

    fn keeps_esc(&self) -> bool {
        self.next_player.is_some() || self.is_sharing
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if self.next_player.is_some() {
            return self.act_in_next_player_dialog(action, context);
        }
        match action {
            SHARE => {
                self.is_sharing = true;
                self.start_card(context);
                self.export_card(context);
                Transition::Stay
            }
            _ if self.is_sharing => {
                self.is_sharing = false;
                Transition::Stay
            }
            NEXT_PLAYER => {
                self.next_player = Some(Dialog::new(
                    "Who is next?",
                    "They get the same words, in the same order.",
                    TextForm::default().with("Name", "", ""),
                ));
                Transition::Stay
            }
            NEXT_STEP => Transition::Replace(self.set_up(
                self.game.state().next_step().map_or("", |step| step.mode),
                context,
            )),
            Action::REVIEW => Transition::Open(Route::Review(self.source())),
            Action::REPLAY => Transition::Open(Route::Replay {
                game: self.source(),
                moves: 0,
            }),
            REPORT => Transition::Open(self.report()),
            _ if self.info.is_in_room => Transition::Close,
            _ => Transition::Replace(self.again(context)),
        }
    }

    fn needs(&self) -> Option<Scope> {
        (self.game.header.daily.is_some() || G::Ui::has_streak(self.game.state()))
            .then_some(Scope::All)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        let state = self.game.state();
        let name = state.name(Seat(0));
        self.streak = Some(match self.game.header.daily {
            Some(_) => format!(
                "Daily streak: {}",
                history.daily_streak(G::GAME, name, context.store.clock.today())
            ),
            None => format!("Streak: {}", history.streak(G::GAME, state.mode(), name)),
        });
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.started.is_none() && self.game.header.daily.is_some() {
            self.start_card(context);
        }
        self.started.get_or_insert(context.now);

        match Job::finish(&mut self.card_job) {
            Some(Ok(card)) => {
                self.card = Some(card);
                self.export_card(context);
            }
            Some(Err(stopped)) => {
                self.is_sharing = false;
                context.refuse(stopped);
            }
            None => {}
        }
        Transition::Stay
    }

    fn is_moving(&self, context: &Context) -> bool {
        self.progress(context) < 1.0 || self.is_sharing && self.card_job.is_some()
    }

    fn skip(&mut self, context: &mut Context) -> bool {
        let was_moving = self.progress(context) < 1.0;
        self.is_skipped = true;
        was_moving
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, context: &Context) {
        let mut area = whole;
        let spans: Vec<_> = self
            .footer_lines()
            .flat_map(|(ink, text)| {
                wrap(&text, area.width - 2)
                    .into_iter()
                    .map(move |line| ink.span(line))
            })
            .collect();
        let footer_lines = flow(&spans, area.width - 2);
        for (row, line) in area
            .take_bottom(footer_lines.len().min(5) as u16)
            .rows()
            .zip(footer_lines)
        {
            canvas.centre(row, line);
        }
        let game = self.game.state();
        let mut standings = (0..).map(Seat).zip(self.game.standings());
        let finish = EndScene {
            game,
            headline: self.game.headline(),
            won: standings.any(|(seat, standing)| standing.won && game.is_person(seat)),
            resigned: self.game.header.resigned.is_some(),
            progress: self.progress(context),
        };
        self.ui.draw_ending(canvas, area, &finish);
        if let Some(dialog) = &self.next_player {
            dialog.draw(canvas, whole);
        }
        if let Some(card) = &self.card
            && self.is_sharing
        {
            share_card(canvas, whole, card);
        }
    }
}
