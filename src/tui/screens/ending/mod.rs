//! Shows the end of any game as a few pages, and offers a replay, a review or another game.

mod aftermath;

use std::time::Duration;

use ratatui::layout::Rect;

use crate::engine::{Playthrough, Rival, Seat, ShareCard, Stopped, Tone, Viewer, seat_name};
use crate::menus::{TextQuestion, ending};
use crate::session::{Aftermath, Job, Start};
use crate::store::Binding;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::games::{EndPage, EndScene, GameUi, HasUi};
use crate::tui::route::{EndingInfo, Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::widgets::{Dialog, share_card};

/// No game has both a next player and a next step.
const NEXT: Action = Action::Next;
const AGAIN: Action = Action::ROLL;
const REPORT: Action = Action::Bound(Binding::Report);
const SHARE: Action = Action::COPY;
/// The most that an ending takes. Nothing is enlarged to fill a window.
const MOST_COLUMNS: u16 = 140;
const MOST_ROWS: u16 = 40;

/// One page of an ending.
#[derive(Clone, Copy, PartialEq)]
enum Page {
    Game(EndPage),
    Rival,
    Earned,
}

/// The screen that shows the result of a finished game.
pub(crate) struct EndingScreen<G: HasUi> {
    game: Playthrough<G>,
    info: EndingInfo,
    ui: G::Ui,
    /// The game's own pages after its result, each with what it is called.
    own_pages: Vec<(EndPage, &'static str)>,
    /// The place of the page on show.
    page: usize,
    /// When the closing animation began.
    started: Option<Duration>,
    is_skipped: bool,
    /// Has the rival play the same luck, and reads the records.
    aftermath_job: Option<Job<Result<Aftermath, Stopped>>>,
    aftermath: Option<Aftermath>,
    /// Asks who takes the keyboard.
    next_player: Option<Dialog>,
    /// Makes the share card, which is slow because the coach plays the same game.
    card_job: Option<Job<Result<ShareCard, Stopped>>>,
    card: Option<ShareCard>,
    is_sharing: bool,
    /// Another game has been asked for, and waits for the player to give their name.
    wants_another: bool,
}

impl<G: HasUi> EndingScreen<G> {
    pub(crate) fn new(game: Playthrough<G>, info: EndingInfo) -> Self {
        Self {
            aftermath_job: None,
            aftermath: None,
            own_pages: G::Ui::ending_pages(game.state()),
            game,
            info,
            ui: G::Ui::default(),
            page: 0,
            started: None,
            is_skipped: false,

            next_player: None,
            card_job: None,
            card: None,
            is_sharing: false,
            wants_another: false,
        }
    }

    /// Each page, with what it is called. The rival's is kept while they are still playing.
    fn pages(&self) -> Vec<(Page, &'static str)> {
        let own = self.own_pages.iter();
        let mut pages = vec![(Page::Game(EndPage::Result), "see result")];
        pages.extend(own.map(|&(page, name)| (Page::Game(page), name)));
        let aftermath = self.aftermath.as_ref();
        if self.aftermath_job.is_some() || aftermath.is_some_and(|all| all.rival.is_some()) {
            pages.push((Page::Rival, "see rival"));
        }
        if aftermath.is_some_and(|all| all.new_thing.is_some()) {
            pages.push((Page::Earned, "see prize"));
        }
        pages
    }

    fn is_on_last_page(&self) -> bool {
        self.page + 1 >= self.pages().len()
    }

    /// A daily is played once, and a room has its own rematch.
    fn plays_again(&self) -> bool {
        !self.info.is_in_room() && self.game.header.daily.is_none()
    }

    /// Whether the next step is more of the same mode, such as a student's next year.
    fn has_sequel(&self) -> bool {
        self.plays_again() && ending::has_sequel(self.game.state())
    }

    /// What follows the last page.
    fn onward_label(&self) -> &'static str {
        match self.new_rival() {
            _ if self.info.is_in_room() => "the room",
            _ if self.game.header.daily.is_some() => "go on",
            _ if self.has_sequel() => "play on",
            Some(_) => "play the next rival",
            None => "play again",
        }
    }

    /// What there is to try or to earn next, for the last page.
    fn suggestion(&self) -> Option<String> {
        let next_thing = self
            .aftermath
            .as_ref()
            .filter(|aftermath| aftermath.new_thing.is_none())
            .and_then(|aftermath| aftermath.home.playground.next_in_words());
        self.game
            .state()
            .next_step()
            .map(|step| step.pitch)
            .or(next_thing)
    }

    fn source(&self) -> Source {
        Source::Game(Box::new(G::any(self.game.clone())))
    }

    fn again(&self, context: &Context) -> Route {
        match self.info.options.clone() {
            Some(options) => Route::Play(ending::again(
                options,
                self.game.state(),
                self.new_rival(),
                &context.store,
            )),
            None => self.set_up(self.game.state().mode(), context),
        }
    }

    fn new_rival(&self) -> Option<Rival> {
        self.aftermath.as_ref()?.new_rival
    }

    fn set_up(&self, mode: &str, context: &Context) -> Route {
        let mut options = context.store.options(G::GAME);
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
            Some(_) => context.refuse("Type a name."),
            None => Transition::Stay,
        }
    }

    fn report(&self) -> Route {
        let mut lines = self.game.state().report();
        lines.extend(ending::small_print(&self.game.header));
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

    fn copy_card(&self, context: &mut Context) {
        if let Some(card) = &self.card
            && self.is_sharing
        {
            context.copy_card(|symbol| card.lines(symbol));
        }
    }

    fn end_scene(&self, page: EndPage, context: &Context) -> EndScene<'_, G> {
        let game = self.game.state();
        let mut standings = (0..).map(Seat).zip(self.game.standings());
        EndScene {
            game,
            page,
            headline: self.game.headline(),
            won: standings.any(|(seat, standing)| {
                let is_ours = !matches!(self.info.viewer, Viewer::Seat(own) if own != seat);
                standing.won
                    && is_ours
                    && game.is_person(seat)
                    && !self.game.header.stood_in.contains(&seat)
            }),
            resigned: self.game.header.resigned.is_some(),
            progress: self.progress(context),
        }
    }

    fn progress(&self, context: &Context) -> f32 {
        let is_short = self.is_skipped || self.game.header.resigned.is_some();
        let lasts = context.paced(if is_short { 0 } else { G::Ui::ENDING_MILLIS });
        context.progress(self.started.unwrap_or(context.now), lasts)
    }
}

impl<G: HasUi> Screen for EndingScreen<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let state = self.game.state();
        let progress = match &self.card_job {
            Some(job) if self.is_sharing => Some(job.progress()),
            _ => None,
        };
        let note = waiting(progress, "The coach is playing the same game").or(waiting(
            self.aftermath_job.as_ref().map(Job::progress),
            "Your rival is playing the same game",
        ));
        let suggestion = self
            .suggestion()
            .filter(|_| self.is_on_last_page() && !self.info.is_in_room());
        let pages = self.pages().len();
        let dots = (0..pages).map(|page| if page == self.page { "●" } else { "○" });
        Chrome {
            // Without its mode, so that the dots have room.
            title: G::Ui::short_title(state).into(),
            corner: if pages > 1 {
                dots.collect::<Vec<&str>>().join(" ")
            } else {
                String::new()
            },
            accent: G::Ui::accent(state),
            note: note.or(suggestion.map(|text| Tone::Plain.say(text))),
            ..Chrome::of_mode(G::GAME.guide(), state.mode())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if let Some(dialog) = &self.next_player {
            return dialog.commands();
        }
        if self.is_sharing {
            return vec![Action::Confirm.to("close"), SHARE.to("copy again")];
        }
        let pages = self.pages();
        let mut commands = match pages.get(self.page + 1) {
            Some(&(_, next)) => vec![Action::Confirm.to(next)],
            None => vec![Action::Confirm.to(self.onward_label())],
        };
        let again = AGAIN.to(if self.plays_again() && !self.has_sequel() {
            "play again"
        } else {
            self.onward_label()
        });
        if !self.is_on_last_page() {
            commands.push(again);
        }
        if !self.info.is_in_room() {
            if G::hand_on(self.game.setup(), "").is_some() {
                commands.push(NEXT.to("next player"));
            } else if self.game.state().next_step().is_some()
                && !self.has_sequel()
                && self.is_on_last_page()
            {
                commands.push(NEXT.to("try that"));
            }
        }
        commands.push(Action::REVIEW.to("review"));
        if ShareCard::suits(&self.game) && !self.info.is_in_room() {
            commands.push(SHARE.to("share"));
        }
        commands.extend([Action::REPLAY.to("replay"), REPORT.to("full report")]);
        if pages.len() > 1 {
            commands.push(Keys::LEFT_RIGHT.to("turn the page"));
        }
        if self.is_on_last_page() {
            commands.push(AGAIN.to(self.onward_label()));
        }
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
                self.copy_card(context);
                Transition::Stay
            }
            _ if self.is_sharing => {
                self.is_sharing = false;
                Transition::Stay
            }
            Action::Confirm if !self.is_on_last_page() => {
                self.page += 1;
                Transition::Stay
            }
            Action::Left => {
                self.page = self.page.saturating_sub(1);
                Transition::Stay
            }
            Action::Right => {
                self.page += usize::from(!self.is_on_last_page());
                Transition::Stay
            }
            NEXT if G::hand_on(self.game.setup(), "").is_some() => {
                self.next_player = Some(
                    TextQuestion::new(
                        "Who is next?",
                        "They get the same words, in the same order.",
                    )
                    .with("Name", "", "")
                    .into(),
                );
                Transition::Stay
            }
            NEXT => Transition::Replace(self.set_up(
                self.game.state().next_step().map_or("", |step| step.mode),
                context,
            )),
            Action::REVIEW => Transition::Open(Route::Review(self.source())),
            Action::REPLAY => Transition::Open(Route::Replay {
                game: self.source(),
                moves: 0,
            }),
            REPORT => Transition::Open(self.report()),
            _ if !self.plays_again() => Transition::Close,
            _ if self
                .aftermath
                .as_ref()
                .is_some_and(|aftermath| aftermath.home.should_ask_name(&context.store)) =>
            {
                self.wants_another = true;
                Transition::Open(Route::EditPlayer)
            }
            _ => Transition::Replace(self.again(context)),
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if std::mem::take(&mut self.wants_another) {
            return Transition::Replace(self.again(context));
        }
        if self.started.is_none() {
            let (game, store) = (self.game.clone(), context.store.clone());
            let viewing = self.info.viewing;
            self.aftermath_job = Some(
                context
                    .workers
                    .start(move |control| Aftermath::new(&game, viewing, &store, control)),
            );
        }
        if let Some(Ok(aftermath)) = Job::finish(&mut self.aftermath_job) {
            if let Some(why) = &aftermath.save_error {
                context.refuse(why);
            }
            self.aftermath = Some(aftermath);
        }
        self.page = self.page.min(self.pages().len() - 1);
        self.started.get_or_insert(context.now);

        match Job::finish(&mut self.card_job) {
            Some(Ok(card)) => {
                self.card = Some(card);
                self.copy_card(context);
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
        self.progress(context) < 1.0
            || self.aftermath_job.is_some()
            || self.is_sharing && self.card_job.is_some()
    }

    fn skip(&mut self, context: &mut Context) -> bool {
        let was_moving = self.progress(context) < 1.0;
        self.is_skipped = true;
        was_moving
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, context: &Context) {
        let area = whole.middle(MOST_COLUMNS, MOST_ROWS);
        match (self.pages()[self.page].0, &self.aftermath) {
            (Page::Game(page), _) => {
                self.ui
                    .draw_ending(canvas, area, &self.end_scene(page, context))
            }
            (
                Page::Rival,
                Some(Aftermath {
                    rival: Some(result),
                    ..
                }),
            ) => aftermath::draw_rival(canvas, area, result),
            (Page::Earned, Some(aftermath)) => aftermath::draw_earned(canvas, area, aftermath),
            (Page::Rival | Page::Earned, _) => {}
        }
        if !self.is_on_last_page() {
            canvas.target(whole, Action::Right);
        }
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
