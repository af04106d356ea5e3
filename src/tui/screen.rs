//! The [`Screen`] trait, and the context that all screens share.

use std::time::Duration;

use ratatui::layout::Rect;

use super::browser::Situation;
use super::canvas::Canvas;
use super::command::{Action, Command};
use super::history_loader::{HistoryLoader, Scope};
use super::look::{Abilities, Ink, Look};
use super::route::Route;
use crate::catalogue::Guide;
use crate::engine::{Remark, Rival, Square, Tone};
use crate::menus::FrontEnd;
use crate::menus::{Multiplayer, RemoteVisit, save_export};
use crate::rooms::{RoomConnection, Visitor};
use crate::session::{Home, Job, Progress, Workers};
use crate::store::disk::csv_file;
use crate::store::{Animation, Config, History, Owner, Store, Tips};

/// Work that ends sooner than this shows no progress.
pub(super) const PROGRESS_DELAY: Duration = Duration::from_millis(200);

pub(super) const COPIED: &str = "Copied, if this terminal allows it.";
const COPIED_AND_KEPT: &str =
    "Copied, if this terminal allows it. It is also printed when you leave.";
const NEWS_LASTS: Duration = Duration::from_secs(5);

/// One page or popup of the full-screen program, which handles actions and draws itself.
pub(crate) trait Screen {
    fn chrome(&self, context: &Context) -> Chrome;
    /// The commands that work now. Help and Esc are added to them.
    fn commands(&self, context: &Context) -> Vec<Command>;
    fn act(&mut self, action: Action, context: &mut Context) -> Transition;
    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context);

    /// Called when time has passed or a job has finished, and after every action.
    fn update(&mut self, _: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Whether another frame is needed without any input.
    fn is_moving(&self, _: &Context) -> bool {
        false
    }

    /// The room that this screen keeps the player in. Its news and its bell reach any screen above.
    fn connection(&self) -> Option<&RoomConnection> {
        None
    }

    /// How soon a screen that is otherwise still will change by itself, as a clock does.
    fn next_change(&self) -> Option<Duration> {
        None
    }

    /// Ends any animation, before a key is read. True if the key must not make a move too.
    fn skip(&mut self, _: &mut Context) -> bool {
        false
    }

    /// Takes a paste with its lines kept. False leaves it to the screen's text field.
    fn paste_lines(&mut self, _: &str, _: &mut Context) -> bool {
        false
    }

    /// Carries out an action that the player was asked about, and said yes to.
    fn agreed(&mut self, _: Action, _: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Called each time that the screen has come into view.
    fn appear(&mut self, _: &mut Context) {}

    /// The part of the history that [`Screen::read`] is to be given.
    fn needs(&self) -> Option<Scope> {
        None
    }

    /// Called with the history as it now is, each time that the screen has come into view.
    fn read(&mut self, _: History, _: &mut Context) {}

    /// Whether Esc goes to [`Screen::act`] for now, instead of closing the screen.
    fn keeps_esc(&self) -> bool {
        false
    }

    /// Whether the screen below shows around this one.
    fn is_overlay(&self) -> bool {
        false
    }
}

/// How the stack of screens changes after an action or an update.
pub(crate) enum Transition {
    Stay,
    Open(Route),
    Replace(Route),
    Close,
    /// Closes every screen.
    Quit,
    /// Closes a question, and hands the action that it was about to [`Screen::agreed`] below.
    Agree(Action),
    /// Closes help, and carries out an action on the screen below.
    Run(Action),
}

/// What to tell a player who has been waiting for a while.
pub(crate) fn waiting(progress: Option<Progress>, doing: &str) -> Option<Remark> {
    let Progress { waited, percent } =
        progress.filter(|progress| progress.waited >= PROGRESS_DELAY)?;
    let spinner = ['|', '/', '-', '\\'][waited.as_millis() as usize / 120 % 4];
    let percent = if percent > 0 {
        format!(" {percent}%")
    } else {
        String::new()
    };
    Some(Tone::Plain.say(format!("{spinner} {doing}{percent}")))
}

/// The heading, accent colour and note that are drawn around a screen.
pub(crate) struct Chrome {
    pub title: String,
    pub corner: String,
    /// How a rival is doing, which joins the corner unless the screen has drawn their card.
    pub rival: Option<String>,
    /// Who speaks and what they say, which follows the corner.
    pub remark: Option<(Rival, &'static str)>,
    /// Whether the note is the coach's working, which gets more rows where there are any to give.
    pub is_coaching: bool,
    pub accent: Ink,
    /// The rules that help shows.
    pub rules: &'static [String],
    /// Shown at the foot for as long as there is no message.
    pub note: Option<Remark>,
    /// What Esc does.
    pub exit: &'static str,
}

impl Chrome {
    pub(crate) fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            corner: String::new(),
            rival: None,
            remark: None,
            is_coaching: false,
            accent: Ink::Cyan,
            rules: &[],
            note: None,
            exit: "back",
        }
    }

    /// In the colour of a game or a tool, and with its rules.
    pub(crate) fn of(guide: &'static Guide) -> Self {
        Self {
            accent: Ink::of_picture(guide.art),
            rules: &guide.rules,
            ..Self::titled(&guide.name)
        }
    }

    /// The same, with the rules of one mode.
    pub(crate) fn of_mode(guide: &'static Guide, mode: &str) -> Self {
        Self {
            rules: guide.rules_for(mode),
            ..Self::of(guide)
        }
    }
}

/// The state that all screens share.
pub(crate) struct Context {
    pub store: Store,
    pub config: Config,
    /// The settings as the file has them, which is behind `config` while saving fails.
    pub(super) saved_config: Config,
    pub history_loader: HistoryLoader,
    pub abilities: Abilities,
    pub multiplayer: Multiplayer,
    /// Whether the next frame rings the terminal's bell.
    pub bell: bool,
    pub workers: Workers,
    /// Time since the program started.
    pub now: Duration,
    /// Shown at the foot until the next key.
    pub message: Option<Remark>,
    /// A room's latest news, and the time at which it stops being shown.
    pub(super) news: Option<(String, Duration)>,
    /// A keyless guest's code, and the time at which it stops being shown on every screen.
    pub(super) greeting: Option<(String, Duration)>,
    /// Another process's screen, which is to have the terminal before the next frame.
    pub(super) remote: Option<Box<dyn RemoteVisit>>,
    /// Text to copy, with the next frame.
    pub(super) clipboard: Option<String>,
    /// A file's name and text, for a page to save.
    pub(super) download: Option<(String, String)>,
    pub front_end: FrontEnd,
    /// A tap that was meant for an earlier one does nothing.
    pub situation: Situation,
    /// The player's standing when it was last read, for a screen to show until it is read again.
    pub home: Option<Home>,
    /// Printed when the full screen has gone, for terminals that cannot copy.
    pub exit_text: Vec<String>,
}

impl Context {
    pub(crate) fn visitor(&self) -> Option<&Visitor> {
        self.multiplayer.visitor()
    }

    /// Passes on a room's news, and its bell.
    pub(super) fn listen_to(&mut self, connection: &RoomConnection) {
        self.bell |= connection.take_bell();
        let news = connection.take_news();
        if !news.is_empty() {
            self.news = Some((
                news[news.len().saturating_sub(2)..].join("  "),
                self.now + NEWS_LASTS,
            ));
        }
    }

    pub(crate) fn say(&mut self, tone: Tone, text: impl ToString) -> Transition {
        self.message = Some(tone.say(text.to_string()));
        Transition::Stay
    }

    /// Says why something was refused.
    pub(crate) fn refuse(&mut self, why: impl ToString) -> Transition {
        self.say(Tone::Bad, why)
    }

    /// Says that something is done, or else why not.
    pub(crate) fn report(
        &mut self,
        outcome: Result<(), impl ToString>,
        done: impl ToString,
    ) -> Transition {
        match outcome {
            Ok(()) => self.say(Tone::Good, done),
            Err(why) => self.refuse(why),
        }
    }

    /// How long an animation lasts at the player's speed.
    pub(crate) fn paced(&self, millis: u32) -> Duration {
        let percent = match self.config.animation {
            Animation::Slow => 180,
            Animation::Normal => 100,
            Animation::Fast => 40,
            Animation::None => 0,
        };
        Duration::from_millis(u64::from(millis) * percent / 100)
    }

    /// How far an animation has come, from 0 to 1.
    pub(crate) fn progress(&self, started: Duration, lasts: Duration) -> f32 {
        if lasts.is_zero() {
            1.0
        } else {
            self.now
                .saturating_sub(started)
                .div_duration_f32(lasts)
                .min(1.0)
        }
    }

    /// Changes the settings and saves them. If they cannot be saved, they last until Recess ends.
    pub(crate) fn configure(&mut self, change: impl FnOnce(&mut Config)) -> Result<(), String> {
        change(&mut self.config);
        self.store
            .settings
            .catch_up(&mut self.saved_config, &self.config)
    }

    /// Starts working out the player's standing.
    pub(crate) fn read_home(&self, history: History) -> Job<Home> {
        let (store, player) = (self.store.clone(), self.store.players.present());
        self.workers
            .for_files()
            .start(move |_| Home::new(&store, &history, &player))
    }

    /// The last standing that was read, if it is the present player's.
    pub(crate) fn home(&self) -> Option<&Home> {
        self.home
            .as_ref()
            .filter(|home| home.player.id == self.store.players.present().id)
    }

    /// Hands the keyboard to the next player. False if there is no other.
    pub(crate) fn next_player(&mut self) -> bool {
        let Some(next) = self.home().and_then(|home| home.others.first()) else {
            return false;
        };
        if let Err(why) = self.store.players.hand_to(next) {
            self.refuse(why);
        }
        true
    }

    /// Puts a card on the clipboard, and keeps it to print on leaving.
    pub(crate) fn copy_card(
        &mut self,
        lines: impl Fn(fn(Square) -> char) -> Vec<String>,
    ) -> Transition {
        let is_ascii = Look::new(&self.config, self.abilities).is_ascii();
        let text = lines(if is_ascii {
            Square::ascii
        } else {
            Square::emoji
        })
        .join("\n");
        if !self.exit_text.contains(&text) {
            self.exit_text.push(text.clone());
        }
        self.copy(text, COPIED_AND_KEPT)
    }

    /// Puts text on the clipboard. Only a page can tell whether that worked, so it says so itself.
    pub(crate) fn copy(&mut self, text: String, said_in_terminal: &str) -> Transition {
        self.clipboard = Some(text);
        if self.front_end.is_page() {
            return Transition::Stay;
        }
        self.say(Tone::Good, said_in_terminal)
    }

    /// How the player gives a command, to begin a sentence.
    pub(crate) fn how_to(&self, command: Command) -> String {
        self.front_end.how_to(command, &self.config)
    }

    /// Gives the player a CSV, a bill or a page: as a download, as a file, or else on the clipboard.
    pub(crate) fn export(&mut self, name: &str, text: &str) -> Transition {
        if self.front_end.is_page() {
            self.download = Some((name.into(), csv_file(text)));
            return self.say(Tone::Good, format!("Downloaded {name}."));
        }
        if self.store.owner() == Owner::Guest {
            self.exit_text.push(text.into());
            return self.copy(text.into(), COPIED_AND_KEPT);
        }
        match save_export(&self.store, name, text) {
            Ok(line) => self.say(Tone::Good, line),
            Err(why) => self.refuse(why),
        }
    }

    /// Shows a tool's tip, the first time that it is opened.
    pub(crate) fn first_tip(&mut self, guide: &Guide) {
        if self.store.tips.take_unseen(guide, Tips::FullScreen) {
            self.message = self.message.take().or(guide
                .tips
                .first()
                .map(|tip| Tone::Plain.say(format!("Tip: {tip}"))));
        }
    }
}
