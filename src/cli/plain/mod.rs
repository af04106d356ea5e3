//! Plain-text play: lines out, lines in, and no escape codes.

mod input;
mod play;
mod tools;

use self::input::{ask, choose, choose_or, list};
use super::Failure;
use super::output::{say, say_all, warn_all};
use crate::catalogue::{Entry, Field, GameId, Guide, Options, with_game};
use crate::content;
use crate::engine::Prompt;
use crate::games::tip::Table;
use crate::store::{Config, Daily, RecordFile, SavedGame, Store, Summary};
use crate::tui::Opening;

pub(crate) fn run(store: &Store, opening: Opening) -> Result<(), Failure> {
    let (config, mistake) = store.config();
    warn_all(&mistake);
    match opening {
        Opening::Title => loop {
            menu(store, &config)?;
        },
        Opening::Setup(options) => set_up(store, *options),
        Opening::Daily(game) => daily(store, &config, game),
        Opening::Nickname => tools::nicknames(),
        Opening::Tip { menu, blank } => tools::tables(store, &menu, &blank),
        Opening::Replay(file) => with_game!(file.game, G => play::recount(&file.replay::<G>()?)),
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
        Some(1) => {
            tools::tables(store, &content::built_in_menu(), &Table::new(String::new(), config.tax))
        }
        Some(2) => daily(store, config, None),
        Some(3) => resume_one(store, None),
        _ => Err(Failure::Left),
    }
}

fn resume(store: &Store, summary: &Summary) -> Result<(), Failure> {
    let file = RecordFile::read(&summary.path)?;
    with_game!(file.game, G => play::play(store, SavedGame::<G>::resume(store, &file)?))
}

fn resume_one(store: &Store, game: Option<GameId>) -> Result<(), Failure> {
    let saved = store.unfinished().narrowed_to(game);
    warn_all(&saved.problems);

    let line = |summary: &Summary| {
        format!(
            "{}, started {}: {}",
            summary.title,
            summary.header.date.strftime("%Y-%m-%d %H:%M"),
            summary.headline
        )
    };
    match &saved.games[..] {
        [] => say("No game is in progress."),
        [only] => resume(store, only),
        games => resume(
            store,
            &games[choose(&games.iter().map(line).collect::<Vec<_>>(), "Continue which")?],
        ),
    }
}

fn daily(store: &Store, config: &Config, game: Option<GameId>) -> Result<(), Failure> {
    let game = game.map_or_else(
        || {
            choose(&GameId::ALL.map(GameId::name), "Today's challenge")
                .map(|place| GameId::ALL[place])
        },
        Ok,
    )?;
    let name = config.daily_name();
    match store.daily(&store.history(), game, config, &name) {
        Daily::Open(options, date) => {
            with_game!(game, G => play::play(store, SavedGame::<G>::begin(store, &options, Some(date)).map_err(|bad| Failure::Data(bad.0))?))?
        }
        Daily::Tried(first) if !first.finished => resume(store, &first)?,
        Daily::Tried(first) => {
            say("You have played today's challenge. Only the first try counts.")?;
            with_game!(game, G => say_all(RecordFile::read(&first.path)?.replay::<G>()?.share().unwrap_or_default()))?;
        }
    }
    say(format!("Daily streak: {}.", store.history().daily_streak(game, &name, store.now().date())))
}

fn set_up(store: &Store, mut options: Options) -> Result<(), Failure> {
    say_all(["", options.game.name(), &options.game.guide().pitch])?;
    loop {
        let fields = options.fields();
        let line = |&field: &Field| {
            let value = match options.entry(field) {
                Entry::Choice { mut choices, chosen } => choices.swap_remove(chosen),
                Entry::Text { text, if_empty } => {
                    if text.is_empty() { if_empty } else { text }.into()
                }
            };
            format!("{}: {value}", options.label(field))
        };
        list(&fields.iter().map(line).collect::<Vec<_>>())?;
        if store.in_progress().contains(&options.game) {
            say("You have a game in progress. Type continue to go on with it.")?;
        }
        let entry = ask("Press Enter to start, or type a number to change that")?;
        if entry.is_empty() {
            let loaded = options.load().map_err(|error| error.to_string());
            say_all(&options.notices)?;
            with_game!(options.game, G => match loaded.and_then(|()| SavedGame::<G>::begin(store, &options, None).map_err(|bad| bad.0)) {
                Ok(saved) => return play::play(store, saved),
                Err(why) => say(why)?,
            });
            continue;
        }
        match Prompt::choice(&entry, fields.len())
            .map(|place| (fields[place], options.entry(fields[place])))
        {
            _ if entry.eq_ignore_ascii_case("continue") => {
                return resume_one(store, Some(options.game));
            }
            Ok((field, Entry::Choice { choices, chosen })) => {
                options.choose(field, choose_or(&choices, &options.label(field), Some(chosen))?)
            }
            Ok((field, Entry::Text { .. })) => {
                options.set_text(field, &ask(&options.label(field))?)
            }
            Err(why) => say(why)?,
        }
    }
}
