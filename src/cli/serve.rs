//! `recess serve`: runs the server. `recess class` reads its marks.

use std::path::Path;
use std::time::Duration;

use super::Failure;
use super::args::Serve;
use super::output::{say, say_all, warn_all, write_file};
use crate::catalogue::{GameId, HostFile, HostFiles, Options};
use crate::menus::Multiplayer;
use crate::rooms::classes::{CsvRows, marks_csv};
use crate::serve::{self, Limits, LogEcho, Server, ServerOptions};
use crate::store::disk::csv_file;
use crate::store::{Settings, Store};
use crate::text::count;

pub(super) fn multiplayer() -> Multiplayer {
    Multiplayer::CanHost(&serve::TitleHost)
}

pub(super) fn marks(
    store: &Store,
    class: Option<&str>,
    rows: CsvRows,
    output: Option<&Path>,
) -> Result<(), Failure> {
    let classes = serve::class_marks(store, class).map_err(Failure::Data)?;
    for marks in &classes {
        let unchecked = marks.typed_names().len();
        warn_all((unchecked > 0).then(|| {
            format!(
                "{} has {} to check on the desk. Their marks are left out until then.",
                marks.class,
                count(unchecked, "typed name")
            )
        }));
    }
    let csv = marks_csv(&classes, rows)?;
    match output {
        Some(path) => write_file(path, &csv_file(&csv)),
        None => say(csv.trim_end()),
    }
}

/// Serves until it is told to stop.
pub(super) fn run(store: &Store, settings: &Settings, args: &Serve) -> Result<(), Failure> {
    if let Some(path) = &args.backup {
        return serve::back_up(store, path).map_err(Failure::Data);
    }
    warn_all(&settings.warning);
    let mut host_files = Vec::new();
    for (game, path) in [(GameId::Hangman, &args.words), (GameId::Lion, &args.pack)] {
        let Some(path) = path else { continue };
        let mut options = Options::new(game, &[]);
        options.columns = args.column_args.columns();
        options.use_file(path)?;
        warn_all(std::mem::take(&mut options.notices));
        if let Some(mut file) = HostFile::of(&options) {
            file.is_private = game == GameId::Hangman && !args.share_words;
            host_files.push(file);
        }
    }
    let usual = Limits::default();
    let limits = Limits {
        connections: args.connections.map_or(usual.connections, usize::from),
        per_address: args.per_address.map_or(usual.per_address, usize::from),
        idle: args.idle.map_or(usual.idle, |seconds| {
            Duration::from_secs(seconds.get().into())
        }),
        ..usual
    };
    let listen = args
        .listen
        .clone()
        .unwrap_or(settings.config.listen.clone());
    let stop = stop_signal()?;
    let server = Server::start(
        store,
        ServerOptions {
            listen,
            web: args.web.clone().unwrap_or(settings.config.web.clone()),
            proxy: args
                .public_url
                .as_deref()
                .map(|url| serve::Proxy::new(url, args.proxy))
                .transpose()
                .map_err(Failure::Usage)?,
            is_open: args.open,
            host_files: HostFiles(host_files),
            limits,
            echo: LogEcho::StandardError,
        },
    )
    .map_err(Failure::Data)?;

    say(format!("Listening on {}", server.address))?;
    say_all(server.invitation())?;
    Err(stop())
}

/// A function that waits for a signal to stop.
#[cfg(unix)]
fn stop_signal() -> Result<impl FnOnce() -> Failure, Failure> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    Ok(move || Failure::Signal(signals.forever().next().unwrap_or(SIGTERM)))
}

/// Waits for ever. Outside Unix, Ctrl-C ends the process outright, which loses nothing.
#[cfg(not(unix))]
fn stop_signal() -> Result<impl FnOnce() -> Failure, Failure> {
    Ok(|| {
        loop {
            std::thread::park();
        }
    })
}
