//! Subcommands and plain-text play.

mod args;
mod check;
mod output;
mod plain;
mod simulate;
mod solve;

use std::cell::LazyCell;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use serde_json::json;

use self::args::{Choices, Cli, Command, Format};
use self::output::{answer, print, say, say_all, table, warn, warn_all};
use crate::catalogue::{GameId, Options};
use crate::content::{self, FileError};
use crate::engine::Stopped;
use crate::games::nickname::Nickname;
use crate::games::tip::{Percent, Table};
use crate::session::CannotStart;
use crate::store::{Config, RecordFile, Settings, Store, Summary, fresh_seed};
use crate::tui::{self, Opening};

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
    /// Plain-text play was left, or its input ended. Everything is saved by then.
    #[error("The player left.")]
    Left,
}

impl From<CannotStart> for Failure {
    fn from(why: CannotStart) -> Self {
        Self::Data(why.to_string())
    }
}

pub(crate) fn run() -> ExitCode {
    // Left to itself, the signal for a file over the size limit kills. Caught, the write fails.
    #[cfg(unix)]
    let _caught = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let store = Store::locate();
    let outcome = dispatch(Cli::parse(), &store);
    warn_all(store.catch_up());
    match outcome {
        Ok(()) | Err(Failure::Left) => ExitCode::SUCCESS,
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            warn(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn dispatch(Cli { command, plain }: Cli, store: &Store) -> Result<(), Failure> {
    let settings = LazyCell::new(|| store.settings());
    let opening = match command {
        None => Opening::Title,
        Some(Command::Play(choices)) => {
            Opening::Setup(Box::new(options(store, &settings.config, &choices)?))
        }
        Some(Command::Daily { game }) => Opening::Daily(game),
        Some(Command::Nickname { first: Some(first), last: Some(last) }) => {
            return nickname(&first, &last, None).map(drop);
        }
        Some(Command::Nickname { .. }) => Opening::Nickname,
        Some(Command::Tip(args)) => {
            let menu = args.menu.as_deref().map(content::read_menu).transpose()?;
            warn_all(menu.iter().flat_map(|menu| &menu.notices));
            let menu = menu.map_or_else(content::built_in_menu, |menu| menu.value);
            let table = Table {
                tip: args.tip.unwrap_or(Percent::USUAL_TIP),
                ..Table::new(String::new(), args.tax.unwrap_or_else(|| settings.config.tax))
            };
            if !args.guests.is_empty() {
                if args.tax.is_none() {
                    warn_all(&settings.warning);
                    if !settings.tax_is_sure {
                        return Err(Failure::Data(
                            "The tax is not known. Mend the settings, or give --tax.".into(),
                        ));
                    }
                }
                return bill(table, &args, &menu);
            }
            Opening::Tip { menu, blank: table }
        }
        Some(Command::Check { kind, path, format }) => return check::run(kind, &path, format),
        Some(Command::History(format)) => return history(store, format),
        Some(Command::Replay { file, format }) => {
            let file = RecordFile::read(&file)?;
            if format.json {
                return say(verified(&Summary::of_file(&file)?));
            }
            Opening::Replay(Box::new(file.replay_any()?))
        }
        Some(Command::Simulate(args)) => {
            return simulate::run(options(store, &Config::default(), &args.choices)?, &args);
        }
        Some(Command::Solve(game)) => return solve::run(game),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "recess", &mut script);
            return print(String::from_utf8_lossy(&script).replace('\t', "    "));
        }
    };
    let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if plain || has_terminal && std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        warn_all(&settings.warning);
        plain::run(store, &settings.config, opening)
    } else if has_terminal {
        Ok(tui::run(store.clone(), Settings::clone(&settings), opening)?)
    } else {
        Err(Failure::Usage("The full screen needs a terminal. Add --plain to play as lines of text, or see --help.".into()))
    }
}

/// A game's options from the command line, with any pack or word list read.
fn options(store: &Store, config: &Config, choices: &Choices) -> Result<Options, Failure> {
    let mut options = store.options(choices.game, config);
    options.seed = choices.seed.clone().unwrap_or_default();
    if let Some(mode) = &choices.mode {
        options.set_mode(mode).map_err(|bad| Failure::Usage(bad.0))?;
    }
    for (flag, path, game) in
        [("--pack", &choices.pack, GameId::Lion), ("--words", &choices.words, GameId::Hangman)]
    {
        if path.is_some() && choices.game != game {
            return Err(Failure::Usage(format!("{flag} is for {} only.", game.id())));
        }
    }
    if let Some(path) = choices.pack.as_ref().or(choices.words.as_ref()) {
        options.bring(path)?;
    }
    Ok(options)
}

fn nickname(first: &str, last: &str, avoid: Option<&str>) -> Result<Nickname, Failure> {
    let nickname = Nickname::draw(first, last, avoid, &fresh_seed())
        .map_err(|why| Failure::Usage(why.into()))?;
    say_all([nickname.sentence().as_str()].into_iter().chain(nickname.note))?;
    Ok(nickname)
}

fn bill(
    mut table: Table,
    args: &args::Tip,
    menu: &[crate::games::tip::Item],
) -> Result<(), Failure> {
    for entry in &args.guests {
        table.add(entry, menu).map_err(Failure::Usage)?;
    }
    answer(Format { json: args.json }, json!(table.bill()), || table.bill_lines(40))
}

fn verified(summary: &Summary) -> serde_json::Value {
    json!({
        "game": summary.game,
        "path": summary.path.to_string_lossy(),
        "moves": summary.moves,
        "finished": summary.finished,
        "mode": summary.mode,
        "seed": summary.header.seed,
        "date": summary.header.date,
        "assisted": summary.header.assisted,
        "result": summary.headline,
    })
}

fn history(store: &Store, format: Format) -> Result<(), Failure> {
    store.sweep();
    let history = store.history();
    warn_all(&history.problems);
    answer(format, history.games.iter().map(|game| verified(game)).collect(), || {
        let row = |game: &std::sync::Arc<Summary>| {
            let state = if game.finished {
                game.headline.clone()
            } else {
                format!("In progress: {}", game.headline)
            };
            [
                game.header.date.strftime("%Y-%m-%d %H:%M").to_string(),
                game.title.clone(),
                state,
                game.path.display().to_string(),
            ]
        };
        if history.games.is_empty() {
            vec![
                if history.problems.is_empty() {
                    "No games yet."
                } else {
                    "No game could be read."
                }
                .into(),
            ]
        } else {
            table(["Started", "Game", "Result", "File"], history.games.iter().map(row))
        }
    })
}
