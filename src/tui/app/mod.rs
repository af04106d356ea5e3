//! The stack of screens: input in, a frame out. It knows no terminal, so tests can drive it.

mod frame;
mod input;
mod surroundings;

use std::collections::VecDeque;
use std::time::Duration;

use jiff::civil::Date;
use ratatui::layout::Rect;

pub(crate) use self::input::Input;
use super::browser::{Situation, TapFilter};
use super::canvas::{Controls, Focus, ListTops};
use super::command::{Action, Command, Keys};
use super::history_loader::HistoryLoader;
use super::look::{Abilities, Ink};
use super::route::Route;
use super::router::{self, BuiltScreen, RouteOutcome};
use super::screen::{Context, Screen, Transition};
use crate::menus::FrontEnd;
use crate::menus::Multiplayer;
use crate::menus::{Destination, RemoteVisit};
use crate::opening::Opening;
use crate::rooms::RoomConnection;
use crate::session::{Job, Workers};
use crate::store::{Settings, Store};
use crate::text;

/// Long enough to write a code down. It does not stay, since a neighbour could use it.
const GREETING_LASTS: Duration = Duration::from_secs(30);
/// Enough for a reload. The others should soon be told that someone is away, and a seat is kept anyway.
const WAIT_IN_ROOM: Duration = Duration::from_secs(4);
/// Enough for a phone that has been put down.
const WAIT_ALONE: Duration = Duration::from_mins(30);

/// The full-screen program: the stack of screens, and all that they share.
pub(crate) struct App {
    stack: Vec<Box<dyn Screen>>,
    context: Context,
    /// A screen that a worker is still building.
    pending: Option<Job<BuiltScreen>>,
    /// Whether the screen being opened replaces the top one.
    replaces: bool,
    /// Input held for the pending screen.
    typed_ahead: VecDeque<Input>,
    /// The last frame's. `None` once it is out of date.
    controls: Option<Controls>,
    /// Where the lists were when the player last clicked. A key lets them follow the highlight again.
    held_tops: ListTops,
    taps: TapFilter,
    /// The last frame's, which a page's main button takes too.
    accent: Ink,
    /// The window's area when it was last drawn.
    window: Option<Rect>,
    /// Where the last frame wants the terminal's cursor.
    pub(super) focus: Focus,
    /// How many times the player has read on since they last did anything else. `None` unless the
    /// last frame had text that takes several pages.
    page: Option<usize>,
    /// The date at the last tick.
    day: Date,
}

impl App {
    pub(crate) fn new(
        store: Store,
        settings: Settings,
        opening: Opening,
        abilities: Abilities,
        workers: Workers,
    ) -> Self {
        let swept: Store = store.clone();
        workers.for_files().start(move |_| swept.sweep());
        let day = store.clock.today();
        let context = Context {
            store,
            saved_config: settings.config.clone(),
            config: settings.config,
            history_loader: HistoryLoader::default(),
            abilities,
            multiplayer: Multiplayer::Never,
            bell: false,
            news: None,
            greeting: None,
            home: None,
            remote: None,
            workers,
            now: Duration::ZERO,
            message: None,
            clipboard: None,
            download: None,
            front_end: FrontEnd::Terminal,
            situation: Situation::default(),
            exit_text: Vec::new(),
        };
        let mut app = Self {
            stack: Vec::new(),
            context,
            pending: None,
            replaces: false,
            typed_ahead: VecDeque::new(),
            controls: None,
            held_tops: ListTops::new(),
            taps: TapFilter::default(),
            accent: Ink::Text,
            window: None,
            focus: Focus::default(),
            page: None,
            day,
        };
        app.follow(Transition::Open(opening.into()));
        if let Some(warning) = settings.warning {
            app.context.refuse(warning);
        }
        app
    }

    pub(crate) fn with(mut self, multiplayer: Multiplayer) -> Self {
        self.context.multiplayer = multiplayer;
        let guest = self
            .context
            .visitor()
            .filter(|visitor| !visitor.guest.id.is_host());
        if let Some(note) = guest.and_then(|visitor| visitor.notes.first()).cloned() {
            self.context.greeting = Some((note, self.context.now + GREETING_LASTS));
        }
        self.follow(Transition::Stay);
        self
    }

    /// Puts the list of rooms or the desk in place of the first screen.
    pub(crate) fn open_for_host(&mut self, destination: Destination) {
        self.follow(Transition::Replace(destination.into()));
    }

    /// Shows a pupil their homework, over the first screen.
    pub(crate) fn open_own_words(&mut self) {
        self.follow(Transition::Open(Route::OwnWords));
    }

    /// Goes into a room, over the first screen.
    pub(crate) fn open_room(&mut self, connection: RoomConnection) {
        self.follow(Transition::Open(Route::Room(connection)));
    }

    /// Opens another process's screen, if the player has asked for it.
    pub(super) fn open_remote(
        &mut self,
        size: ratatui::layout::Size,
    ) -> Option<Box<dyn RemoteVisit>> {
        let mut remote = self.context.remote.take()?;
        if let Err(error) = remote.open(Some(size)) {
            self.context
                .refuse(format!("Cannot join the server that is running: {error}."));
            return None;
        }
        Some(remote)
    }

    pub(crate) fn next_change(&self) -> Option<Duration> {
        let screen = self.stack.iter().rfind(|screen| !screen.is_overlay())?;
        let timed = self.context.news.iter().chain(&self.context.greeting);
        timed
            .map(|(_, until)| until.saturating_sub(self.context.now))
            .chain(screen.next_change())
            .chain(
                screen
                    .needs()
                    .and(self.context.store.clock.until_midnight()),
            )
            .min()
    }

    pub(crate) fn show_on(&mut self, front_end: FrontEnd) {
        self.context.front_end = front_end;
    }

    /// How long the screens are kept for a page that has gone.
    pub(super) fn wait_for_page(&self) -> Duration {
        match self.connection() {
            Some(_) => WAIT_IN_ROOM,
            None if self.stack.len() > 1 => WAIT_ALONE,
            // A new visit begins on the same screen.
            None => Duration::ZERO,
        }
    }

    /// The room that the player is in, on any screen.
    fn connection(&self) -> Option<&RoomConnection> {
        self.stack.iter().find_map(|screen| screen.connection())
    }

    pub(super) fn take_download(&mut self) -> Option<(String, String)> {
        self.context.download.take()
    }

    pub(crate) fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.context.bell)
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.stack.is_empty() || self.pending.is_some()
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.pending.is_some()
            || self
                .stack
                .last()
                .is_some_and(|top| top.is_moving(&self.context))
    }

    pub(crate) fn wants_mouse(&self) -> bool {
        self.context.config.mouse
    }

    pub(crate) fn now(&self) -> Duration {
        self.context.now
    }

    pub(crate) fn take_clipboard(&mut self) -> Option<String> {
        self.context.clipboard.take()
    }

    /// What to print once the terminal has been given back.
    pub(crate) fn exit_text(&self) -> String {
        text::printable(
            self.context
                .exit_text
                .iter()
                .map(|card| format!("{card}\n\n"))
                .collect::<String>(),
        )
    }

    pub(crate) fn tick(&mut self, now: Duration) {
        self.context.now = now;
        self.context.news.take_if(|(_, until)| now >= *until);
        self.context.greeting.take_if(|(_, until)| now >= *until);
        self.notice_new_day();
        self.follow(Transition::Stay);
        while self.pending.is_none()
            && let Some(input) = self.typed_ahead.pop_front()
        {
            self.handle(input);
        }
    }

    /// What a screen has read of the history may be about a day that is now over.
    fn notice_new_day(&mut self) {
        let context = &mut self.context;
        let today = context.store.clock.today();
        if std::mem::replace(&mut self.day, today) != today
            && let Some(base) = self.stack.iter().rfind(|screen| !screen.is_overlay())
        {
            context
                .history_loader
                .refresh(base.needs(), &context.store, &context.workers);
        }
    }

    #[cfg(test)]
    pub(crate) fn replace_store(&mut self, store: Store) {
        self.context.store = store;
    }

    fn act(&mut self, action: Action) {
        let commands = self.commands();
        let Some(top) = self.stack.last_mut() else {
            return;
        };
        let transition = match action {
            Action::FastForward => Transition::Stay,
            Action::Back if !top.keeps_esc() => Transition::Close,
            Action::HELP => Transition::Open(Route::Help {
                rules: top.chrome(&self.context).rules,
                commands,
            }),
            _ => top.act(action, &mut self.context),
        };
        self.follow(transition);
    }

    /// Makes a transition, and any more that the screen on top then asks for.
    fn follow(&mut self, mut transition: Transition) {
        loop {
            match transition {
                Transition::Stay => {}
                Transition::Open(route) => self.go(route, false),
                Transition::Replace(route) => self.go(route, true),
                Transition::Quit => return self.stack.clear(),
                Transition::Close => {
                    self.stack.pop();
                    // The last screen may have said why it closed, with nothing left to show that.
                    if self.stack.is_empty() {
                        self.context
                            .exit_text
                            .extend(self.context.message.take().map(|message| message.text));
                    }
                    self.top_changed();
                }
                Transition::Run(action) => {
                    self.stack.pop();
                    self.top_changed();
                    return self.act(action);
                }
                Transition::Agree(action) => {
                    self.stack.pop();
                    let Some(top) = self.stack.last_mut() else {
                        return;
                    };
                    transition = top.agreed(action, &mut self.context);
                    self.top_changed();
                    continue;
                }
            }
            self.collect_jobs();
            if let Some(connection) = self.stack.iter().find_map(|screen| screen.connection()) {
                self.context.listen_to(connection);
            }
            let Some(top) = self.stack.last_mut() else {
                return;
            };
            if self.pending.is_some() {
                return;
            }
            transition = top.update(&mut self.context);
            if matches!(transition, Transition::Stay) {
                return;
            }
        }
    }

    fn go(&mut self, route: Route, replaces: bool) {
        self.replaces = replaces;
        match router::follow(route, &mut self.context) {
            RouteOutcome::Now(screen) => self.show(screen),
            RouteOutcome::Later(job) => self.pending = Some(job),
            RouteOutcome::Remote(remote) => self.context.remote = Some(remote),
            RouteOutcome::Refused(why) => _ = self.context.refuse(why),
        }
    }

    /// Takes in what the workers have finished.
    fn collect_jobs(&mut self) {
        match Job::finish(&mut self.pending) {
            Some(Ok(screen)) => self.show(screen),
            Some(Err(why)) => {
                self.typed_ahead.clear();
                self.context.refuse(why);
            }
            None => {}
        }
        while let Some(history) = self
            .context
            .history_loader
            .take_read(&self.context.store, &self.context.workers)
            && let Some(base) = self.stack.iter_mut().rfind(|screen| !screen.is_overlay())
        {
            base.read(history, &mut self.context);
        }
    }

    fn show(&mut self, screen: Box<dyn Screen>) {
        if self.replaces {
            self.stack.pop();
        }
        let is_overlay = screen.is_overlay();
        self.stack.push(screen);
        self.face_new_screen();
        if !is_overlay {
            self.top_changed();
        }
    }

    /// Forgets what was meant for the screen before.
    fn face_new_screen(&mut self) {
        self.controls = None;
        self.held_tops.clear();
        self.context.situation.advance();
    }

    /// Tells the top screen that it is in view, retries failed saves, and reloads the history.
    fn top_changed(&mut self) {
        self.face_new_screen();
        let Some(top) = self.stack.last_mut() else {
            return;
        };
        let context = &mut self.context;
        top.appear(context);
        if let Some(save_error) = context.store.failed_saves.retry() {
            context.refuse(format!("{save_error} Recess tries again until it ends."));
        }
        context
            .history_loader
            .refresh(top.needs(), &context.store, &context.workers);
    }

    fn commands(&self) -> Vec<Command> {
        let Some(top) = self.stack.last() else {
            return Vec::new();
        };
        let mut commands = top.commands(&self.context);
        if !top.is_overlay() {
            commands.push(Action::HELP.to("help"));
        }
        let exit = if top.keeps_esc() {
            "back"
        } else {
            top.chrome(&self.context).exit
        };
        // A page has no shell to go back to, so Esc does not end it.
        if !self.context.front_end.is_page() || self.stack.len() > 1 || top.keeps_esc() {
            commands.push(Action::Back.to(exit));
        }
        commands
    }

    /// The commands on show. Reading on comes right after the screen's main one.
    fn offered_commands(&self, has_pages: bool) -> Vec<Command> {
        let mut commands = self.commands();
        if has_pages {
            let is_main = |command: &Command| command.keys == Keys::One(Action::Confirm);
            let place = usize::from(commands.first().is_some_and(is_main));
            commands.insert(place, Action::ReadOn.to("read on"));
        }
        commands
    }
}
