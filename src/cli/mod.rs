//! Parses the command line, and runs a subcommand, the full screen or plain-text play.

mod args;
mod check;
mod history;
mod output;
mod puzzle;
#[cfg_attr(not(feature = "serve"), path = "serve_unbuilt.rs")]
mod serve;
mod simulate;
mod solve;
mod stdio;
mod tip;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command, GameArgs};
use self::output::{print, say, say_all, warn, warn_all};
use self::stdio::Stdio;
use crate::catalogue::{GameId, Options};
use crate::content::FileError;
use crate::engine::Stopped;
use crate::games::nickname::Nickname;

use crate::opening::Opening;
use crate::plain::{self, Console, PlainExit};
use crate::rooms::classes::CsvRows;
use crate::session::Workers;
use crate::store::{History, RecordFile, Store, Summary, fresh_seed};
use crate::text;
use crate::tui;

/// Why a command failed, which decides the exit code.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Data(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A signal ended the program, after everything was saved.
    #[error("ended by signal {0}")]
    Signal(i32),
}

pub(crate) fn run() -> ExitCode {
    // SIGXFSZ kills the process by default. With a handler, a write over the size limit just fails.
    #[cfg(unix)]
    let _caught = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let store = Store::locate();
    let outcome = dispatch(parse(), &store);
    warn_all(store.failed_saves.retry());
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        // Shells report a signal as 128 plus its number.
        Err(Failure::Signal(signal)) => ExitCode::from(128 + signal as u8),
        Err(failure) => {
            warn(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) {
                2
            } else {
                1
            })
        }
    }
}

/// Parses the arguments. A usage error quotes them, so it is rebuilt from copies that are safe
/// to print.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let safe =
            std::env::args_os().map(|arg| arg.to_string_lossy().replace(text::is_unsafe, "?"));
        Cli::try_parse_from(safe).err().unwrap_or(error).exit()
    })
}

fn dispatch(Cli { command, plain }: Cli, store: &Store) -> Result<(), Failure> {
    let mut settings = store.settings.load();
    let opening = match command {
        None => Opening::Title,
        Some(Command::Play(choices)) => {
            Opening::Setup(Box::new(options(store.options(choices.game), &choices)?))
        }
        Some(Command::Daily { game }) => Opening::Daily(game),
        Some(Command::Puzzle(args)) if args.json => return puzzle::print(&args),
        Some(Command::Puzzle(args)) => Opening::Puzzles(puzzle::choice(&args, store)?),
        Some(Command::Nickname {
            first: Some(first),
            last: Some(last),
        }) => {
            return nickname(&first, &last);
        }
        Some(Command::Nickname { .. }) => Opening::Nickname,
        Some(Command::Tip(args)) if args.guests.is_empty() => {
            tip::opening(&args, store, &settings.config)?
        }
        Some(Command::Tip(args)) => return tip::print(&args, store, &settings, plain),
        Some(Command::Check {
            kind,
            path,
            column_args,
            format,
        }) => {
            return check::run(kind, &path, &column_args.columns(), format);
        }
        Some(Command::History {
            format,
            csv,
            output,
        }) => return history::run(store, format, csv, output.as_deref()),
        Some(Command::Replay { file, format }) => {
            let file = RecordFile::read(&file)?;
            if format.json {
                return say(history::summary_json(
                    &Summary::of_file(&file)?,
                    &History::default(),
                ));
            }
            Opening::Replay(Box::new(file.replay_any()?))
        }
        Some(Command::Simulate(args)) => {
            return simulate::run(
                options(Options::new(args.choices.game, &[]), &args.choices)?,
                &args,
            );
        }
        Some(Command::Serve(args)) => return serve::run(store, &settings, &args),
        Some(Command::Class(args::Class::Marks {
            class,
            each,
            output,
        })) => {
            let rows = if each { CsvRows::Each } else { CsvRows::Weeks };
            return serve::marks(store, class.as_deref(), rows, output.as_deref());
        }
        Some(Command::Solve(game)) => return solve::run(game),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "recess", &mut script);
            return print(String::from_utf8_lossy(&script).replace('\t', "    "));
        }
    };
    settings.warning = settings.warning.or_else(|| store.players.warning());
    let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if plain || has_terminal && std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        warn_all(&settings.warning);
        let mut stdio = Stdio::new();
        let workers = Workers::inline().caching_in(store).waking(stdio.wake());
        let mut context = plain::Context::new(store.clone(), settings.config, serve::multiplayer());
        match plain::run(
            &mut Console::new(&mut stdio, &workers),
            &mut context,
            opening,
        ) {
            Ok(()) | Err(PlainExit::Left | PlainExit::Back) => Ok(()),
            Err(PlainExit::Failed(why)) => Err(Failure::Data(why)),
            Err(PlainExit::Io(error)) => Err(error.into()),
        }
    } else if has_terminal {
        let signal = tui::run(store.clone(), settings, opening, serve::multiplayer())?;
        signal.map_or(Ok(()), |signal| Err(Failure::Signal(signal)))
    } else {
        Err(Failure::Usage("The full screen needs a terminal. Add --plain to play as lines of text, or see --help.".into()))
    }
}

/// A game's options from the command line, with any pack or word list read.
fn options(mut options: Options, choices: &GameArgs) -> Result<Options, Failure> {
    options.seed = choices.seed.clone().unwrap_or_default();
    if let Some(mode) = &choices.mode {
        options
            .set_mode(mode)
            .map_err(|bad| Failure::Usage(bad.0))?;
    }
    for (flag, path, game) in [
        ("--pack", &choices.pack, GameId::Lion),
        ("--words", &choices.words, GameId::Hangman),
    ] {
        if path.is_some() && choices.game != game {
            return Err(Failure::Usage(format!("{flag} is for {} only.", game.id())));
        }
    }
    if let Some(path) = choices.pack.as_ref().or(choices.words.as_ref()) {
        options.columns = choices.column_args.columns();
        options.use_file(path)?;
    }
    Ok(options)
}

fn nickname(first: &str, last: &str) -> Result<(), Failure> {
    let nickname = Nickname::draw(first, last, None, &fresh_seed())
        .map_err(|why| Failure::Usage(why.into()))?;
    say_all(
        [nickname.sentence().as_str()]
            .into_iter()
            .chain(nickname.note),
    )
}
