//! Plain-text play: lines out, lines in, and no escape codes.

mod input;
mod play;
mod tools;

use self::input::{ask, choose, choose_or, list};
use super::Failure;
use super::output::{say, say_all, warn_all};
use crate::catalogue::{GameId, Guide, Options, each_game};
use crate::content::{self, Reading};
use crate::engine::{Change, Entry, Holds, Prompt, Row};
use crate::session::Start;
use crate::store::{Config, Store, Summary};
use crate::tui::Opening;

pub(crate) fn run(store: &Store, config: &Config, opening: Opening) -> Result<(), Failure> {
    store.sweep();
    match opening {
        Opening::Title => loop {
            menu(store, config)?;
        },
        Opening::Setup(options) => set_up(store, *options),
        Opening::Daily(game) => daily(store, config, game),
        Opening::Nickname => tools::nicknames(),
        Opening::Tip { menu, blank } => tools::tables(store, &menu, &blank),
        Opening::Replay(game) => each_game!(*game, game => play::recount(&game)),
    }
}

fn menu(store: &Store, config: &Config) -> Result<(), Failure> {
    let others =
        [&Guide::nickname().name, &Guide::tip().name, "Daily challenge", "Continue a game", "Quit"];
    say("\nRecess")?;
    let place = choose(&[&GameId::ALL.map(GameId::name)[..], &others].concat(), "Choose")?;
    match place.checked_sub(GameId::ALL.len()) {
        None => set_up(store, store.options(GameId::ALL[place], config)),
        Some(0) => tools::nicknames(),
        Some(1) => tools::tables(store, &content::built_in_menu(), &config.blank_table()),
        Some(2) => daily(store, config, None),
        Some(3) => resume_one(store, None),
        _ => Err(Failure::Left),
    }
}

fn resume_one(store: &Store, only: Option<GameId>) -> Result<(), Failure> {
    let mut saved = store.unfinished();
    saved.games.retain(|summary| only.is_none_or(|only| only == summary.game));
    warn_all(&saved.problems);
    let line = |summary: &Summary| {
        let started = summary.header.date.strftime("%Y-%m-%d %H:%M");
        format!("{}, started {started}: {}", summary.title, summary.headline)
    };
    let lines: Vec<String> = saved.games.iter().map(|summary| line(summary)).collect();
    let place = match lines.len() {
        0 => return say("No game is in progress."),
        1 => 0,
        _ => choose(&lines, "Continue which")?,
    };
    let saved = Start::Record(saved.games[place].path.clone()).open(store)?;
    each_game!(saved, saved => play::play(store, saved))
}

fn daily(store: &Store, config: &Config, game: Option<GameId>) -> Result<(), Failure> {
    let game = match game {
        Some(game) => game,
        None => GameId::ALL[choose(&GameId::ALL.map(GameId::name), "Today's challenge")?],
    };
    let name = config.daily_name();
    each_game!(Start::Daily { game, name: name.clone() }.open(store)?, saved => {
        if saved.game().is_over() {
            say("You have played today's challenge. Only the first try counts.")?;
            say_all(saved.game().share().unwrap_or_default())?;
        } else {
            play::play(store, saved)?;
        }
    });
    say(format!("Daily streak: {}.", store.history().daily_streak(game, &name, store.now().date())))
}

fn set_up(store: &Store, mut options: Options) -> Result<(), Failure> {
    let game = options.game();
    options.recall(&|kind| store.history().tags(game, kind));
    say_all(["", game.name(), &game.guide().pitch])?;
    loop {
        let rows = options.rows();
        list(
            &rows.iter().map(|row| format!("{}: {}", row.label, row.value())).collect::<Vec<_>>(),
        )?;
        if store.in_progress().contains(&game) {
            say("You have a game in progress. Type continue to go on with it.")?;
        }
        let entry = ask("Press Enter to start, or type a number to change that")?;
        if entry.eq_ignore_ascii_case("continue") {
            return resume_one(store, Some(game));
        }
        if !entry.is_empty() {
            match Prompt::choice(&entry, rows.len()) {
                Ok(place) => {
                    options.change(place, ask_for(&rows[place])?);
                    if rows[place].holds() == Some(Holds::Path) {
                        check_file(&mut options)?;
                    }
                }
                Err(why) => say(why)?,
            }
            continue;
        }
        if let Err(error) = options.load() {
            say(error)?;
            continue;
        }
        if options.own_file().is_some() {
            say_all(&options.notices)?;
        }
        match Start::New(Box::new(options.clone())).open(store) {
            Ok(saved) => return each_game!(saved, saved => play::play(store, saved)),
            Err(why) => say(why)?,
        }
    }
}

fn ask_for(row: &Row) -> Result<Change, Failure> {
    Ok(match &row.entry {
        Entry::Choice { choices, chosen } => {
            Change::Choice(choose_or(choices, &row.label, Some(*chosen))?)
        }
        Entry::Text { .. } => Change::Text(ask(&row.label)?),
    })
}

/// Reads out the first rows of a file that has just been picked, until its columns are right.
fn check_file(options: &mut Options) -> Result<(), Failure> {
    let mut columns = None;
    loop {
        let Reading { preview, loaded } = options.reread(columns);
        for row in preview.rows.iter().take(3) {
            let cells = preview.headings.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
            say(cells
                .map(|(heading, cell)| format!("{heading}: {cell}"))
                .collect::<Vec<_>>()
                .join(". "))?;
        }
        match loaded {
            Ok(loaded) => {
                say_all(loaded.notices)?;
                *options = loaded.value;
            }
            Err(error) => say(error)?,
        }
        if preview.columns.len() < 2 {
            return Ok(());
        }
        say(format!("The file has {}.", crate::text::list(&preview.columns)))?;
        let entry = ask("Press Enter if that is right, or choose columns, such as word=2,clue=1")?;
        if entry.is_empty() {
            return Ok(());
        }
        columns =
            entry.parse().map_or_else(|why| say(why).map(|()| None), |chosen| Ok(Some(chosen)))?;
    }
}
