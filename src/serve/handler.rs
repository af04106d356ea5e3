//! Who gets in, and what they may ask for: one session, and nothing else that SSH offers.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::mpsc::channel;

use russh::keys::HashAlg;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelWriteHalf, Error, MethodKind, MethodSet, Pty};

use super::admission::Admission;
use super::connection::{Connection, GuestOutput, Outlet};
use super::database::DeviceKey;
use super::dismissal::Dismissal;
use super::gate::TOO_MANY_GUESSES;
use super::guest::{self, GuestRequest};
use super::limits::{self, PACKET, TokenBucket};
use super::login::Credentials;
use super::state::ServerState;
use crate::menus::FrontEnd;
use crate::tui::Message;

/// The variables that say what a terminal can show. No others are kept.
pub(super) const VARIABLES: [&str; 6] = [
    "TERM",
    "COLORTERM",
    "NO_COLOR",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
];

/// A session that has yet to ask for a shell or a command.
struct PendingSession {
    channel: ChannelWriteHalf<Msg>,
    window: Option<ratatui::layout::Size>,
    variables: HashMap<String, String>,
}

/// Answers the SSH requests of one connection.
pub(super) struct SshHandler {
    state: Arc<ServerState>,
    connection: Arc<Connection>,
    admission: Admission,
    credentials: Credentials,
    opened: Option<PendingSession>,
    /// The channel whose guest is playing.
    playing: Option<ChannelId>,
    allowance: TokenBucket,
}

pub(super) fn all_methods() -> MethodSet {
    MethodSet::from(
        &[
            MethodKind::PublicKey,
            MethodKind::KeyboardInteractive,
            MethodKind::Password,
        ][..],
    )
}

fn ask_for_phrase(partial_success: bool) -> Auth {
    let methods = MethodSet::from(&[MethodKind::KeyboardInteractive, MethodKind::Password][..]);
    Auth::Reject {
        proceed_with_methods: Some(methods),
        partial_success,
    }
}

impl SshHandler {
    pub(super) fn new(
        state: Arc<ServerState>,
        connection: Arc<Connection>,
        address: IpAddr,
        admission: Admission,
    ) -> Self {
        Self {
            credentials: Credentials::new(&state, address),
            state,
            connection,
            admission,
            opened: None,
            playing: None,
            allowance: TokenBucket::of_input(),
        }
    }

    async fn try_phrase(&mut self, given: &str) -> Result<Auth, Error> {
        Ok(if self.credentials.give_phrase(given).await? {
            self.accept()
        } else {
            ask_for_phrase(false)
        })
    }

    fn accept(&self) -> Auth {
        if self.admission == Admission::Welcome {
            Auth::Accept
        } else {
            Auth::reject()
        }
    }

    fn opened(&mut self, channel: ChannelId) -> Option<&mut PendingSession> {
        self.opened
            .as_mut()
            .filter(|opened| opened.channel.id() == channel)
    }

    fn begin(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Result<(), Error> {
        let Some(opened) = self.opened.take_if(|opened| opened.channel.id() == id) else {
            return session.channel_failure(id);
        };
        session.channel_success(id)?;
        let (sender, messages) = channel();
        self.connection.attach(sender.clone());
        self.connection.note_activity();
        self.playing = Some(id);
        let request = GuestRequest {
            arrival: self.credentials.arrival(),
            command: String::from_utf8_lossy(command).into_owned(),
            window: opened.window,
            front_end: FrontEnd::Terminal,
            variables: opened.variables,
            sender,
            messages,
        };
        let output = GuestOutput {
            outlet: Outlet::Ssh(opened.channel),
            runtime: self.state.runtime.clone(),
            is_broken: false,
        };
        let state = Arc::clone(&self.state);
        let connection = Arc::clone(&self.connection);
        std::thread::Builder::new()
            .spawn(move || guest::run(&state, &connection, request, output))?;
        Ok(())
    }

    /// Passes on what the guest did, unless there has been too much of it.
    fn pass_on(&mut self, channel: ChannelId, cost: usize, message: Message) {
        if self.playing != Some(channel)
            || !self.connection.has_guest()
            || self.connection.dismissal().is_some()
        {
            return;
        }
        if self.allowance.spend(cost + PACKET) {
            self.connection.send(message);
            self.connection.note_activity();
        } else {
            self.connection.dismiss(Dismissal::Flooding);
        }
    }
}

impl Drop for SshHandler {
    fn drop(&mut self) {
        if !self.connection.is_logged_in() {
            self.credentials.note_giving_up();
        }
        self.connection.send(Message::Quit);
    }
}

impl Handler for SshHandler {
    type Error = Error;

    async fn authentication_banner(&mut self) -> Result<Option<String>, Error> {
        let line = match self.admission {
            Admission::TurnedAway(line) => line,
            Admission::Welcome => return Ok(None),
        };
        Ok(Some(format!("{line}\r\n")))
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        self.credentials.give_user_name(user).await?;
        let key = DeviceKey::of_hash(key.public_key.fingerprint(HashAlg::Sha256).as_bytes());
        Ok(if self.credentials.give_key(key).await? {
            Auth::Reject {
                proceed_with_methods: Some(all_methods()),
                partial_success: false,
            }
        } else if self.credentials.needs_phrase() {
            ask_for_phrase(true)
        } else {
            self.accept()
        })
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth, Error> {
        self.credentials.give_user_name(user).await?;
        self.try_phrase(password).await
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        self.credentials.give_user_name(user).await?;
        let answer = response.map(|mut response| response.next().unwrap_or_default());
        Ok(match answer {
            Some(answer) => self.try_phrase(&String::from_utf8_lossy(&answer)).await?,
            None if !self.credentials.needs_phrase() || self.admission != Admission::Welcome => {
                self.accept()
            }
            None => {
                let instructions = if self.credentials.is_slowed() {
                    TOO_MANY_GUESSES
                } else {
                    ""
                };
                Auth::Partial {
                    name: "".into(),
                    instructions: instructions.into(),
                    prompts: vec![("Pass phrase: ".into(), true)].into(),
                }
            }
        })
    }

    async fn auth_succeeded(&mut self, _: &mut Session) -> Result<(), Error> {
        self.connection.log_in();
        Ok(())
    }

    /// Dropping the reply refuses. Keys come through [`Handler::data`], so the reading half goes.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.opened.is_none()
            && !self.connection.has_guest()
            && self.connection.dismissal().is_none()
        {
            self.opened = Some(PendingSession {
                channel: channel.split().1,
                window: None,
                variables: HashMap::new(),
            });
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some(opened) = self.opened(channel) else {
            return session.channel_failure(channel);
        };
        opened.window = Some(limits::window(columns, rows));
        opened.variables.insert("TERM".into(), term.into());
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        let (Some(opened), true) = (self.opened(channel), VARIABLES.contains(&name)) else {
            return session.channel_failure(channel);
        };
        opened.variables.insert(name.into(), value.into());
        session.channel_success(channel)
    }

    async fn shell_request(
        &mut self,
        channel: ChannelId,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, b"", session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, command, session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        channel: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        let size = limits::window(columns, rows);
        if let Some(window) = self
            .opened(channel)
            .and_then(|opened| opened.window.as_mut())
        {
            *window = size;
        }
        // A new size costs a whole frame.
        self.pass_on(channel, 4 * PACKET, Message::Resize(size));
        Ok(())
    }

    async fn data(
        &mut self,
        channel: ChannelId,
        data: &[u8],
        _: &mut Session,
    ) -> Result<(), Error> {
        if !data.is_empty() {
            self.pass_on(channel, data.len(), Message::Bytes(data.to_vec()));
        }
        Ok(())
    }

    async fn channel_eof(&mut self, channel: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.pass_on(channel, 0, Message::EndOfInput);
        Ok(())
    }

    async fn channel_close(&mut self, channel: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.opened.take_if(|opened| opened.channel.id() == channel);
        if self
            .playing
            .take_if(|playing| *playing == channel)
            .is_some()
        {
            self.connection.send(Message::Quit);
        }
        Ok(())
    }
}
