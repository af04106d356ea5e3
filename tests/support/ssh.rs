//! Guests who visit a server over SSH.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use russh::client::{self, Handle, KeyboardInteractiveAuthResponse as Reply, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{ChannelMsg, ChannelWriteHalf};

/// Only a failing test waits this long.
const LONGEST_WAIT: Duration = Duration::from_secs(40);

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<tokio::runtime::Handle> = LazyLock::new(|| {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let handle = runtime.handle().clone();
        std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
        handle
    });
    RUNTIME.block_on(work)
}

pub struct ServerAddress {
    pub address: SocketAddr,
    pub phrase: Option<String>,
}

impl ServerAddress {
    /// `None` if the visitor is not let in. Each number stands for one key.
    pub fn try_login(
        &self,
        user: &str,
        keys: impl IntoIterator<Item = u32>,
        phrase: Option<&str>,
    ) -> Option<Login> {
        let key = |number: u32| {
            let mut seed = [0; 32];
            seed[..4].copy_from_slice(&number.to_le_bytes());
            PrivateKey::from(Ed25519Keypair::from_seed(&seed))
        };
        self.try_login_with(user, keys.into_iter().map(key), phrase)
    }

    /// With the server's own key, from its data folder.
    pub fn as_host(&self, home: &Path) -> Login {
        let key = PrivateKey::from_openssh(std::fs::read(home.join("serve/host_key")).unwrap());
        self.try_login_with("Host", key, None).unwrap()
    }

    fn try_login_with(
        &self,
        user: &str,
        keys: impl IntoIterator<Item = PrivateKey>,
        phrase: Option<&str>,
    ) -> Option<Login> {
        block_on(async {
            let mut config = client::Config::default();
            config.nodelay = true;
            let mut session = client::connect(Arc::new(config), self.address, Trusting)
                .await
                .ok()?;
            for key in keys.into_iter().map(Arc::new) {
                let answer =
                    session.authenticate_publickey(user, PrivateKeyWithHashAlg::new(key, None));
                if answer.await.ok()?.success() {
                    return Some(Login(session));
                }
            }
            let mut reply = session
                .authenticate_keyboard_interactive_start(user, None)
                .await
                .ok()?;
            if let Reply::InfoRequest { .. } = reply {
                reply = session
                    .authenticate_keyboard_interactive_respond(vec![phrase?.into()])
                    .await
                    .ok()?;
            }
            matches!(reply, Reply::Success).then_some(Login(session))
        })
    }

    /// With the key that goes with the name.
    pub fn login(&self, name: &str) -> Login {
        let key = name.bytes().fold(0_u32, |key, byte| {
            key.wrapping_mul(131).wrapping_add(byte.into())
        });
        self.try_login(name, Some(key), self.phrase.as_deref())
            .unwrap()
    }

    pub fn plain(&self, name: &str, command: &str) -> Guest {
        self.login(name).run(command, None)
    }

    pub fn screen(&self, name: &str, command: &str) -> Guest {
        self.login(name).run(command, Some((80, 24)))
    }
}

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub struct Login(pub Handle<Trusting>);

impl Login {
    /// An empty command asks for the shell.
    pub fn run(self, command: &str, window: Option<(u32, u32)>) -> Guest {
        let (sender, output) = channel();
        let input = block_on(async {
            let (mut reading, writing) = self.0.channel_open_session().await.unwrap().split();
            if let Some((columns, rows)) = window {
                writing
                    .request_pty(true, "xterm-256color", columns, rows, 0, 0, &[])
                    .await
                    .unwrap();
            }
            match command {
                "" => writing.request_shell(true).await.unwrap(),
                _ => writing.exec(true, command).await.unwrap(),
            }
            tokio::spawn(async move {
                while let Some(message) = reading.wait().await {
                    _ = sender.send(message);
                }
            });
            writing
        });
        let terminal =
            window.map(|_| vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0));
        Guest {
            login: self,
            input,
            output,
            terminal,
            received: Vec::new(),
            errors: String::new(),
            heard: 0,
            status: None,
        }
    }
}

pub struct Guest {
    login: Login,
    input: ChannelWriteHalf<Msg>,
    output: Receiver<ChannelMsg>,
    pub terminal: Option<vt100::Parser>,
    pub received: Vec<u8>,
    /// The part of that which came on standard error.
    pub errors: String,
    /// In plain text, how much has been waited for already.
    heard: usize,
    status: Option<u32>,
}

impl Guest {
    pub fn send(&mut self, keys: &str) -> &mut Self {
        _ = block_on(self.input.data_bytes(keys.as_bytes().to_vec()));
        self
    }

    pub fn end_input(&mut self) -> &mut Self {
        block_on(self.input.eof()).unwrap();
        self
    }

    fn receive(&mut self, data: &[u8]) {
        self.received.extend(data);
        if let Some(terminal) = &mut self.terminal {
            terminal.process(data);
        }
    }

    /// Takes in one message, if any comes in time.
    pub fn read(&mut self, within: Duration) -> bool {
        match self.output.recv_timeout(within) {
            Ok(ChannelMsg::Data { data }) => self.receive(&data),
            Ok(ChannelMsg::ExtendedData { data, .. }) => {
                self.errors += &String::from_utf8_lossy(&data);
                self.receive(&data);
            }
            Ok(ChannelMsg::ExitStatus { exit_status }) => self.status = Some(exit_status),
            Ok(_) => {}
            Err(_) => return false,
        }
        true
    }

    /// Every byte so far.
    pub fn all(&self) -> String {
        String::from_utf8_lossy(&self.received).into_owned()
    }

    /// The screen, or the lines that have not been waited for.
    pub fn text(&self) -> String {
        let lines = || String::from_utf8_lossy(&self.received[self.heard..]).into_owned();
        self.terminal
            .as_ref()
            .map_or_else(lines, |terminal| terminal.screen().contents())
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&str) -> bool) -> &mut Self {
        while !holds(&self.text()) {
            assert!(
                self.read(LONGEST_WAIT),
                "gave up waiting on:\n{}",
                self.text()
            );
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|shown| shown.contains(text));
        if self.terminal.is_none() {
            self.heard += self.text().find(text).unwrap() + text.len();
        }
        self
    }

    /// The word that follows a label.
    #[track_caller]
    pub fn word_after(&mut self, label: &str) -> String {
        loop {
            let all = self.all();
            if let Some((word, _)) = all
                .split_once(label)
                .and_then(|(_, rest)| rest.split_once(char::is_whitespace))
            {
                return word.into();
            }
            assert!(self.read(LONGEST_WAIT), "no {label} in:\n{all}");
        }
    }

    /// Reads to the end.
    pub fn exit_status(&mut self) -> Option<u32> {
        while self.read(LONGEST_WAIT) {}
        self.status
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        _ = block_on(
            self.login
                .0
                .disconnect(russh::Disconnect::ByApplication, "", ""),
        );
    }
}
