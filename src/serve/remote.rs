//! The host's way into a server that is running on the same folder.
//!
//! It is an SSH client that logs in with the server's own key, which only the folder's owner can read.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use ratatui::layout::Size;
use russh::client::{self, Handle, Msg};
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKey, PublicKeyOrCertificate};
use russh::{ChannelMsg, ChannelWriteHalf};
use tokio::runtime::Runtime;

use super::handler::VARIABLES;
use crate::menus::{Destination, RemoteVisit};
use crate::session::Wake;

const LONGEST_LOGIN: Duration = Duration::from_secs(5);

/// Trusts only the server that has the folder's key.
struct OwnServer(PublicKey);

impl client::Handler for OwnServer {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        offered: &PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        Ok(
            matches!(offered, PublicKeyOrCertificate::PublicKey { key, .. } if key.key_data() == self.0.key_data()),
        )
    }
}

/// The host's connection to their own server.
pub(super) struct RemoteSession {
    login: Handle<OwnServer>,
    /// The way in and the way out, once the screen has been opened.
    screen: Option<(ChannelWriteHalf<Msg>, Receiver<Vec<u8>>)>,
    destination: Destination,
    wake: Wake,
    runtime: Arc<Runtime>,
    /// Dropping it ends the thread that drives the runtime.
    _stop: tokio::sync::oneshot::Sender<()>,
}

impl RemoteSession {
    pub(super) fn log_in(
        mut address: SocketAddr,
        key: PrivateKey,
        name: &str,
        destination: Destination,
        wake: Wake,
    ) -> io::Result<Self> {
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        let runtime = Arc::new(
            tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()?,
        );
        let (stop, stopped) = tokio::sync::oneshot::channel::<()>();
        let driven = Arc::clone(&runtime);
        std::thread::spawn(move || driven.block_on(stopped));
        let log_in = async {
            let mut config = client::Config::default();
            config.nodelay = true;
            let mut login = client::connect(
                Arc::new(config),
                address,
                OwnServer(key.public_key().clone()),
            )
            .await?;
            // A plus sign would start a guest's code.
            let answer = login
                .authenticate_publickey(
                    name.replace('+', " "),
                    PrivateKeyWithHashAlg::new(Arc::new(key), None),
                )
                .await?;
            if answer.success() {
                Ok(login)
            } else {
                Err(russh::Error::NotAuthenticated)
            }
        };
        let login = runtime
            .handle()
            .block_on(async { tokio::time::timeout(LONGEST_LOGIN, log_in).await })?
            .map_err(io::Error::other)?;
        Ok(Self {
            login,
            screen: None,
            destination,
            wake,
            runtime,
            _stop: stop,
        })
    }
}

impl RemoteVisit for RemoteSession {
    fn open(&mut self, window: Option<Size>) -> io::Result<()> {
        let (sender, output) = channel();
        let wake = Arc::clone(&self.wake);
        let open = async {
            let (mut reading, writing) = self.login.channel_open_session().await?.split();
            let variable = |name: &str| std::env::var(name).unwrap_or_default();
            if let Some(size) = window {
                writing
                    .request_pty(
                        false,
                        &variable("TERM"),
                        size.width.into(),
                        size.height.into(),
                        0,
                        0,
                        &[],
                    )
                    .await?;
            }
            for name in VARIABLES {
                writing.set_env(false, name, variable(name)).await?;
            }
            match self.destination {
                Destination::Rooms => writing.request_shell(false).await?,
                Destination::Desk => writing.exec(false, "desk").await?,
            }
            tokio::spawn(async move {
                while let Some(message) = reading.wait().await {
                    if let ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } =
                        message
                    {
                        _ = sender.send(data.to_vec());
                        wake();
                    }
                }
                drop(sender);
                wake();
            });
            Ok::<_, russh::Error>(writing)
        };
        let input = self
            .runtime
            .handle()
            .block_on(open)
            .map_err(io::Error::other)?;
        self.screen = Some((input, output));
        Ok(())
    }

    /// If this fails the connection has ended, which the output then shows.
    fn send(&mut self, bytes: Vec<u8>) {
        if let Some((input, _)) = &self.screen {
            _ = self.runtime.handle().block_on(input.data_bytes(bytes));
        }
    }

    fn resize(&mut self, size: Size) {
        if let Some((input, _)) = &self.screen {
            _ = self.runtime.handle().block_on(input.window_change(
                size.width.into(),
                size.height.into(),
                0,
                0,
            ));
        }
    }

    fn take_output(&mut self) -> Option<Vec<u8>> {
        let (_, output) = self.screen.as_ref()?;
        let mut bytes: Vec<u8> = Vec::new();
        loop {
            match output.try_recv() {
                Ok(more) => bytes.extend(more),
                Err(TryRecvError::Disconnected) if bytes.is_empty() => return None,
                Err(_) => return Some(bytes),
            }
        }
    }
}
