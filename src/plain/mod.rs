//! Plain-text play: lines out, lines in, and no escape codes.

mod console;
mod game_loop;
mod play;
mod puzzles;
mod review;
mod rooms;
mod tools;

use jiff::civil::Date;

pub(crate) use self::console::{Console, Echo, LineIo, PlainExit, ReadOutcome, WaitFor};

use crate::catalogue::{GameId, Guide, Options, each_game};
use crate::content::Reading;
use crate::engine::{Prompt, TextKind};
use crate::opening::Opening;
use crate::rooms::Visitor;
use crate::session::Start;
use crate::store::{Config, Store, Summary};

const HOW_TO_HOST: &str =
    "Run recess serve, and then join it with the line that it prints, adding -T after ssh.";

pub(crate) fn run(
    console: &mut Console,
    store: &Store,
    config: &Config,
    opening: Opening,
    visitor: Option<&Visitor>,
) -> Result<(), PlainExit> {
    store.sweep();
    match opening {
        Opening::Title => loop {
            menu(console, store, config, visitor)?;
        },

        Opening::Room(connection) => rooms::stay_in(console, &connection),
        Opening::Setup(options) => set_up(console, store, *options),
        Opening::Daily(game) => daily(console, store, config, game),
        Opening::Puzzles(Some(choice)) => puzzles::train(console, store, choice),
        Opening::Puzzles(None) => puzzles::menu(console, store, config),
        Opening::Nickname => tools::nicknames(console),
        Opening::Tip(blank) => tools::tables(console, store, &blank),
        Opening::Replay(game) => each_game!(*game, game => play::tell_replay(console, &game)),
    }
}

/// An entry of the main menu.
#[derive(Clone, Copy)]
enum MenuItem {
    Game(GameId),
    Nicknames,
    Tip,
    Daily,
    Continue,
    Quit,
    Puzzles,
    Progress,
    EarlierDaily,
    PlayTogether,
}

impl MenuItem {
    /// The entries after the games. Scripts choose by number, so a new one goes last.
    const OTHERS: [Self; 9] = [
        Self::Nicknames,
        Self::Tip,
        Self::Daily,
        Self::Continue,
        Self::Quit,
        Self::Puzzles,
        Self::Progress,
        Self::EarlierDaily,
        Self::PlayTogether,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Game(game) => game.name(),
            Self::Nicknames => &Guide::nickname().name,
            Self::Tip => &Guide::tip().name,
            Self::Daily => "Daily challenge",
            Self::Continue => "Continue a game",
            Self::Quit => "Quit",
            Self::Puzzles => "Puzzles",
            Self::Progress => "Progress",
            Self::EarlierDaily => "An earlier daily challenge",
            Self::PlayTogether => "Play together",
        }
    }
}

fn menu(
    console: &mut Console,
    store: &Store,
    config: &Config,
    visitor: Option<&Visitor>,
) -> Result<(), PlainExit> {
    let items: Vec<MenuItem> = GameId::ALL
        .map(MenuItem::Game)
        .into_iter()
        .chain(MenuItem::OTHERS)
        .collect();
    console.say("\nRecess")?;
    let names: Vec<&str> = items.iter().map(|item| item.name()).collect();
    match items[console.choose(&names, "Choose")?] {
        MenuItem::Game(game) => set_up(console, store, store.options(game, config)),
        MenuItem::Nicknames => tools::nicknames(console),
        MenuItem::Tip => tools::tables(console, store, &config.blank_table()),
        MenuItem::Daily => daily(console, store, config, None),
        MenuItem::Continue => resume_one(console, store, None),
        MenuItem::Quit => Err(PlainExit::Left),
        MenuItem::Puzzles => puzzles::menu(console, store, config),
        MenuItem::Progress => puzzles::progress(console, store, config),
        MenuItem::EarlierDaily => earlier_daily(console, store, config),
        MenuItem::PlayTogether => match visitor {
            Some(visitor) => rooms::lobby(console, visitor),
            None => console.say(HOW_TO_HOST),
        },
    }
}

fn resume_one(console: &mut Console, store: &Store, only: Option<GameId>) -> Result<(), PlainExit> {
    let mut saved = store.games.unfinished();
    saved
        .games
        .retain(|summary| only.is_none_or(|only| only == summary.game));
    console.warn_all(&saved.problems);
    let line = |summary: &Summary| {
        let started = summary.header.date.strftime("%Y-%m-%d %H:%M");
        format!("{}, started {started}: {}", summary.title, summary.headline)
    };
    let lines: Vec<String> = saved.games.iter().map(|summary| line(summary)).collect();
    let place = match lines.len() {
        0 => return console.say("No game is in progress."),
        1 => 0,
        _ => console.choose(&lines, "Continue which")?,
    };
    let saved = Start::Record(saved.games[place].path.clone()).open(store)?;
    each_game!(saved, saved => play::play(console, store, saved))
}

fn daily(
    console: &mut Console,
    store: &Store,
    config: &Config,
    game: Option<GameId>,
) -> Result<(), PlainExit> {
    let game = game.map_or_else(|| console.choose_game("Today's challenge"), Ok)?;
    play_daily(
        console,
        store,
        game,
        config.daily_name(),
        store.clock.today(),
    )
}

fn earlier_daily(console: &mut Console, store: &Store, config: &Config) -> Result<(), PlainExit> {
    const DAYS: usize = 14;
    let game = console.choose_game("Which game")?;
    let name = config.daily_name();
    let history = store.games.history();
    let earlier = std::iter::successors(store.clock.today().yesterday().ok(), |day| {
        day.yesterday().ok()
    });
    let days: Vec<Date> = earlier.take(DAYS).collect();
    let line = |&day: &Date| {
        let first = history.daily(game, &name, day);
        format!(
            "{}: {}",
            day.strftime("%A %-d %B"),
            first.map_or("not played", |first| &first.headline)
        )
    };
    let place = console.choose(
        &days.iter().map(line).collect::<Vec<_>>(),
        "Which day (it will not be ranked)",
    )?;
    play_daily(console, store, game, name, days[place])
}

fn play_daily(
    console: &mut Console,
    store: &Store,
    game: GameId,
    name: String,
    day: Date,
) -> Result<(), PlainExit> {
    each_game!(Start::Daily { game, name: name.clone(), day }.open(store)?, saved => {
        if saved.game.is_over() {
            let which = if day == store.clock.today() { "today's" } else { "that" };
            console.say(format!("You have played {which} challenge. Only the first try counts."))?;
            play::share(console, &saved.game)?;
        } else {
            play::play(console, store, saved)?;
        }
    });
    let streak = store
        .games
        .history()
        .daily_streak(game, &name, store.clock.today());
    console.say(format!("Daily streak: {streak}."))
}

fn set_up(console: &mut Console, store: &Store, mut options: Options) -> Result<(), PlainExit> {
    let game = options.game();
    options.unlock_from_history(&|kind| store.games.history().tags(game, kind));
    console.say_all(["", game.name(), &game.guide().pitch])?;
    loop {
        let rows = options.rows();
        console.list_rows(&rows)?;
        if store.games.in_progress().contains(&game) {
            console.say("You have a game in progress. Type continue to go on with it.")?;
        }
        let entry = console.ask("Press Enter to start, or type a number to change that")?;
        if entry.eq_ignore_ascii_case("continue") {
            return resume_one(console, store, Some(game));
        }
        if !entry.is_empty() {
            match Prompt::choice(&entry, rows.len()) {
                Ok(place) => {
                    options.change(place, console.ask_for(&rows[place])?);
                    if rows[place].text_kind() == Some(TextKind::Path) {
                        check_file(console, &mut options)?;
                    }
                }
                Err(why) => console.say(why)?,
            }
            continue;
        }
        if let Err(error) = options.load() {
            console.say(error)?;
            continue;
        }
        if options.own_file().is_some() {
            console.say_all(&options.notices)?;
        }
        match Start::New(Box::new(options.clone())).open(store) {
            Ok(saved) => return each_game!(saved, saved => play::play(console, store, saved)),
            Err(why) => console.say(why)?,
        }
    }
}

/// Reads out the first rows of a file that has just been picked, until its columns are right.
fn check_file(console: &mut Console, options: &mut Options) -> Result<(), PlainExit> {
    let mut columns = None;
    loop {
        let Reading { preview, loaded } = options.reread(columns);
        for row in preview.rows.iter().take(3) {
            let cells = preview
                .headings
                .iter()
                .zip(row)
                .filter(|(_, cell)| !cell.is_empty());
            console.say(
                cells
                    .map(|(heading, cell)| format!("{heading}: {cell}"))
                    .collect::<Vec<_>>()
                    .join(". "),
            )?;
        }
        match loaded {
            Ok(loaded) => {
                console.say_all(loaded.notices)?;
                *options = loaded.value;
            }
            Err(error) => console.say(error)?,
        }
        if preview.columns.len() < 2 {
            return Ok(());
        }
        console.say(format!(
            "The file has {}.",
            crate::text::list(&preview.columns)
        ))?;
        let entry = console
            .ask("Press Enter if that is right, or choose columns, such as word=2,clue=1")?;
        if entry.is_empty() {
            return Ok(());
        }
        columns = entry.parse().map_or_else(
            |why| console.say(why).map(|()| None),
            |chosen| Ok(Some(chosen)),
        )?;
    }
}
