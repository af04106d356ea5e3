//! One guest's visit, on a thread of its own.

mod front_end;
mod lesson;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use ratatui::layout::Size;

use self::front_end::Start;
use super::command::{GuestArgs, GuestCommand};
use super::connection::{Connection, GuestOutput};
use super::dismissal::Dismissal;
use super::lines::SshLines;
use super::questions;
use super::sign_in::{Answers, SignIn, Step};
use super::state::ServerState;
use super::visit::Visit;
use super::web::Afterwards;
use crate::engine::PersonId;
use crate::menus::{Destination, FrontEnd};
use crate::opening::Opening;
use crate::plain::{Console, PlainExit};
use crate::rooms::classes::{AssignmentId, Digits};
use crate::rooms::{Account, Denied, Leaving, RoomCode, RoomConnection, Visitor, WebLinks};
use crate::session::Wake;
use crate::store::Store;
use crate::text::printable;
use crate::tui::Message;

/// The status of a Rust program that has panicked.
const PANICKED: u32 = 101;

/// Who has come, as far as logging in has shown.
#[derive(Clone)]
pub(super) enum Arrival {
    /// With the name that they have at home.
    Host(String),
    Known(SignIn, PersonId),
    /// With their SSH user name. They may yet have to be asked who they are.
    Named(SignIn, String),
    InLesson(SignIn, AssignmentId),
    /// With the line to tell them.
    Refused(String),
}

/// Who a guest is, what they asked for, and what terminal they have.
pub(super) struct GuestRequest {
    pub arrival: Arrival,
    pub command: String,
    /// `None` without a terminal.
    pub window: Option<Size>,
    pub front_end: FrontEnd,
    pub variables: HashMap<String, String>,
    pub sender: Sender<Message>,
    pub messages: Receiver<Message>,
}

/// Why a visit ended badly: its exit status, and what to say.
struct GuestError(u32, String);

impl From<Denied> for GuestError {
    fn from(denied: Denied) -> Self {
        Self(1, denied.0)
    }
}

impl From<std::io::Error> for GuestError {
    fn from(error: std::io::Error) -> Self {
        Self(1, format!("The server cannot go on with you: {error}."))
    }
}

impl From<PlainExit> for GuestError {
    fn from(exit: PlainExit) -> Self {
        Self(1, exit.to_string())
    }
}

/// Runs a visit to its end. A panic ends this visit and no other.
pub(super) fn run(
    state: &ServerState,
    connection: &Arc<Connection>,
    request: GuestRequest,
    mut output: GuestOutput,
) {
    let mut thread = GuestThread {
        state,
        connection,
        request: &request,
        output: &mut output,
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| thread.run()));
    let then = match (connection.dismissal(), &outcome) {
        (Some(Dismissal::Stopped), _) => Afterwards::ComeBack,
        (None, Ok(Ok(Some(_)))) => Afterwards::AskWho,
        // A page's screens end by themselves only when it has been away.
        (None, Ok(Ok(None))) if request.window.is_some() => Afterwards::ComeBack,
        _ => Afterwards::Wait,
    };
    let with_saving = |line: &str| {
        let saving = if state.data.is_all_stored() {
            "Every game is saved."
        } else {
            "The server could not save the latest moves."
        };
        format!("{line} {saving}")
    };
    let error = match (connection.dismissal(), outcome) {
        (_, Err(panic)) => {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            state.data.database.log.write(&format!(
                "A guest's visit hit a bug: {}.",
                cause.unwrap_or("no cause was given")
            ));
            Some(GuestError(PANICKED, with_saving("Recess has hit a bug.")))
        }
        (Some(why @ (Dismissal::Banned | Dismissal::NewCard)), Ok(_)) => {
            Some(GuestError(1, why.to_string()))
        }
        (Some(why), Ok(_)) => Some(GuestError(1, with_saving(&why.to_string()))),
        (None, Ok(outcome)) => outcome.err(),
    };
    let line = error
        .as_ref()
        .map(|GuestError(_, line)| printable(line.trim_end()));
    // Before the close, on which a client may open another session.
    connection.detach();
    output.close(
        error.map_or(0, |GuestError(status, _)| status),
        line.as_deref(),
        request.window.is_some(),
        then,
    );
}

/// What a guest's thread works with.
struct GuestThread<'a> {
    state: &'a ServerState,
    connection: &'a Arc<Connection>,
    request: &'a GuestRequest,
    output: &'a mut GuestOutput,
}

impl GuestThread<'_> {
    fn wake(&self) -> Wake {
        let sender = self.request.sender.clone();
        Arc::new(move || _ = sender.send(Message::Wake))
    }

    /// A page that shows screens has nowhere to put a line.
    fn say(&mut self, text: &str) -> std::io::Result<()> {
        let has_terminal = self.request.window.is_some();
        if has_terminal && self.output.is_browser() {
            return Ok(());
        }
        self.output.write_lines(&printable(text), has_terminal)
    }

    /// Returns how the guest handed their device on, if they did.
    fn run(&mut self) -> Result<Option<Leaving>, GuestError> {
        let mut args = match GuestArgs::of_line(&self.request.command) {
            Ok(args) => args,
            Err(help) if !help.use_stderr() => {
                return Ok(self.say(&help.to_string()).map(|()| None)?);
            }
            Err(error) => {
                return Err(GuestError(
                    error.exit_code().unsigned_abs(),
                    error.to_string(),
                ));
            }
        };
        let only_prints = matches!(
            args.command,
            Some(GuestCommand::Results { .. } | GuestCommand::Code)
        );
        let mut notes: Vec<String> = Vec::new();
        let digits = match &args.command {
            Some(GuestCommand::Join { code }) => Digits::typed(&code.concat()),
            _ => None,
        };
        let (mut sign_in, mut person) = match self.request.arrival.clone() {
            Arrival::Refused(why) => return Err(GuestError(1, why)),
            Arrival::Host(name) => return self.run_as_host(&name, args).map(|()| None),
            Arrival::InLesson(sign_in, lesson) => {
                return self.attend(&sign_in, lesson, args.plain);
            }
            Arrival::Known(sign_in, _) | Arrival::Named(sign_in, _)
                if let Some(digits) = digits =>
            {
                let lesson = sign_in.give_digits(digits)?.map_err(Denied)?;
                return self.attend(&sign_in, lesson, args.plain);
            }
            Arrival::Known(sign_in, person) => (sign_in, Some(person)),
            Arrival::Named(mut sign_in, user) => {
                let can_be_asked = self.request.window.is_some() && !only_prints;
                let answers = sign_in.answers_of_user(&user, can_be_asked)?;
                if answers.has_no_code && !answers.name.is_empty() {
                    notes.extend(sign_in.database().taken_name(&answers.name)?.map(|name| {
                        format!(
                            "The name {name} is taken. If it is yours, give me+CODE as your \
                             user name, with the code from under Me."
                        )
                    }));
                }
                let person = self.ask_who(&mut sign_in, answers, can_be_asked, args.plain)?;
                (sign_in, person)
            }
        };
        while let Some(id) = person {
            let connection = Arc::clone(self.connection);
            let visit = Visit::begin(&sign_in, id, Arc::new(move |why| connection.dismiss(why)))?;
            let mut visitor = visit.visitor(self.wake());
            visitor.notes = std::mem::take(&mut notes);
            if sign_in.device.is_none() {
                visitor
                    .notes
                    .insert(0, format!("You have no SSH key. {}", visit.return_line()));
            }
            self.carry_out(
                visitor,
                visit.store(self.wake()),
                args.command.take(),
                args.plain,
            )?;
            if visit.leaving() != Some(Leaving::ForSomeoneElse) || self.output.is_browser() {
                return Ok(visit.leaving());
            }
            let answers = Answers {
                is_someone_else: true,
                ..Answers::default()
            };
            person = self.ask_who(&mut sign_in, answers, true, args.plain)?;
        }
        Ok(None)
    }

    /// `None` if they leave without saying, or answer with a lesson's digits and attend that.
    fn ask_who(
        &mut self,
        sign_in: &mut SignIn,
        mut answers: Answers,
        can_be_asked: bool,
        is_plain: bool,
    ) -> Result<Option<PersonId>, GuestError> {
        let mut lines = SshLines::new(
            self.output,
            &self.request.messages,
            self.request.window.is_some(),
        );
        let mut console = Console::new(&mut lines, &self.state.workers);
        loop {
            match sign_in.step(&answers)? {
                Step::In(person) => return Ok(Some(person)),
                Step::InLesson(_, lesson) => {
                    return self.attend(sign_in, lesson, is_plain).map(|_| None);
                }
                Step::Banned => return Err(GuestError(1, Dismissal::Banned.to_string())),
                Step::Ask(..) if !can_be_asked => {
                    return Err(GuestError(
                        1,
                        "The server cannot tell who you are. Come with ssh -t, and it will ask."
                            .into(),
                    ));
                }
                Step::Ask(question, note) => {
                    match questions::ask(&mut console, question, &note, &mut answers) {
                        Err(PlainExit::Left | PlainExit::Back) => return Ok(None),
                        asked => asked?,
                    }
                }
            }
        }
    }

    fn run_as_host(&mut self, name: &str, args: GuestArgs) -> Result<(), GuestError> {
        let data = &self.state.data;
        let mut visitor = Visitor::new(&data.rooms, data.database.host_named(name)?, self.wake());
        visitor.notes.clone_from(&self.state.invitation);
        visitor.ssh_line.clone_from(&self.state.ssh_line);
        let players = &data.host.players;
        // The host's own title screen has told them if the players cannot be saved.
        _ = players.hand_to(&players.named_or_present(name));
        self.carry_out(visitor, data.host.clone(), args.command, args.plain)
    }

    fn carry_out(
        &mut self,
        mut visitor: Visitor,
        store: Store,
        command: Option<GuestCommand>,
        is_plain: bool,
    ) -> Result<(), GuestError> {
        visitor.links = self
            .state
            .links
            .clone()
            .map(|links| links as Arc<dyn WebLinks>);
        let connection = Arc::clone(self.connection);
        visitor.note_waiting = Arc::new(move |is_waiting| connection.note_waiting(is_waiting));
        let is_browser = self.output.is_browser();
        let mut start = Start::at(Opening::Title);
        let room: Result<Option<RoomConnection>, Denied> = match command {
            None => Ok(None),
            Some(GuestCommand::Results { code }) => {
                return Ok(self.say(&visitor.results(&RoomCode::typed(&code))?)?);
            }
            Some(GuestCommand::Code) => {
                let Some(account) = &visitor.account else {
                    return Ok(());
                };
                account.code()?;
                return Ok(self.say(&(account.return_line() + "\n"))?);
            }
            Some(GuestCommand::Daily { game }) => {
                start.opening = Opening::Daily(game);
                Ok(None)
            }
            Some(GuestCommand::Desk) => {
                visitor.teacher()?;
                start.destination = Destination::Desk;
                Ok(None)
            }
            Some(GuestCommand::New(room)) => visitor.open(room.options(&visitor)).map(Some),
            Some(GuestCommand::Join { code }) => {
                let code = RoomCode::typed(&code.join("-"));
                // Whoever follows a link to a full room can only look on.
                visitor
                    .join(&code)
                    .or_else(|why| {
                        if is_browser {
                            visitor.watch(&code)
                        } else {
                            Err(why)
                        }
                    })
                    .map(Some)
            }
            Some(GuestCommand::Watch { code }) => visitor.watch(&RoomCode::typed(&code)).map(Some),
        };
        match room {
            Ok(None) => {}
            Ok(Some(room)) => {
                let view = room.view();
                self.say(&format!("Room {}\n", view.code))?;
                if let Some(link) = room.link().filter(|_| view.free_seats > 0) {
                    self.say(&format!("Its link is {link}\n"))?;
                }
                // A page has no shell to go back to, so its home is behind its room.
                if is_browser {
                    start.room_first = Some(room)
                } else {
                    start.opening = Opening::Room(room)
                }
            }
            Err(why) if is_browser => start.warning = Some(why.0),
            Err(why) => return Err(why.into()),
        }
        if !visitor.guest.id.is_host() {
            self.say(
                &visitor
                    .notes
                    .iter()
                    .map(|line| format!("{line}\n"))
                    .collect::<String>(),
            )?;
        }
        self.play(Some(visitor), store, start, is_plain)
    }
}
