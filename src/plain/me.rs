//! A player's own pages in plain text: their playground, records, album, spelling and name.

use super::{Console, PlainExit};
use crate::catalogue::GameId;
use crate::engine::seat_name;
use crate::games::genz;
use crate::menus::Item;
use crate::session::{Home, Thing, ThingState};
use crate::store::{History, Owner, PlayerRecord, SpellingTable, Store};
use crate::text::{self, count};

pub(super) fn playground(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let playground = Home::read(store, &store.players.present()).playground;
    let earned = text::list(playground.earned().map(|thing| &thing.name));
    let earned = if earned.is_empty() {
        "only grass so far"
    } else {
        &earned
    };
    console.say(format!(
        "Your playground has {earned}. It fills up as you play."
    ))?;
    console.say_all(playground.next_in_words())?;
    if !console
        .ask("Type all to hear how each thing is earned, or press Enter")?
        .eq_ignore_ascii_case("all")
    {
        return Ok(());
    }
    console.say_all(Thing::all().iter().map(|thing| {
        let state = match playground.state(thing) {
            ThingState::Arrived => ", earned",
            ThingState::OnItsWay => ", on its way",
            ThingState::ToEarn => "",
        };
        format!("{}{state}: {}.", thing.name, thing.goal())
    }))
}

/// What can be heard about under Records.
#[derive(Clone, Copy)]
enum RecordsChoice {
    Game(GameId),
    NextPlayer,
}

pub(super) fn records(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let history = store.games.history();
    let mut players = history.players();
    loop {
        let item = |game: GameId| {
            let record = history.record(game, players[0].id);
            let best = record
                .best
                .map(|best| format!(", best {}", text::score(best)))
                .unwrap_or_default();
            Item::new(RecordsChoice::Game(game), game.name()).detail(format!(
                "{}, {}{best}",
                count(record.games, "game"),
                count(record.wins, "win")
            ))
        };
        let mut items: Vec<Item<RecordsChoice>> = GameId::ALL.map(item).into();
        items.extend(players.get(1).map(|next| {
            Item::new(
                RecordsChoice::NextPlayer,
                format!("{}'s records", next.name),
            )
        }));
        console.say(format!("\n{}'s records", players[0].name))?;
        match console.pick(&items, "Choose a game for its leaderboards, or press Enter")? {
            Some(RecordsChoice::Game(game)) => {
                return console.say_all(game_records(
                    &history,
                    game,
                    &history.record(game, players[0].id),
                ));
            }
            Some(RecordsChoice::NextPlayer) => players.rotate_left(1),
            None => return Ok(()),
        }
    }
}

fn game_records(history: &History, game: GameId, record: &PlayerRecord) -> Vec<String> {
    let (heading, tallies): (&str, Vec<(String, usize)>) = match game {
        GameId::Genz => (
            "Endings",
            genz::Ending::ALL
                .map(|ending| {
                    (
                        ending.name().into(),
                        record.times(genz::ENDING, ending.id()),
                    )
                })
                .into(),
        ),
        GameId::Mastermind => {
            let name = |guesses: usize| {
                format!(
                    "in {}{}",
                    count(guesses, "guess"),
                    if guesses == PlayerRecord::MANY_GUESSES {
                        " or more"
                    } else {
                        ""
                    }
                )
            };
            (
                "Codes broken",
                (1..).map(name).zip(record.codes_by_guesses()).collect(),
            )
        }
        GameId::Lion | GameId::Hangman | GameId::Dice => ("", Vec::new()),
    };
    let seen = tallies.iter().filter(|(_, times)| *times > 0);
    let seen = text::list(seen.map(|(name, times)| format!("{name}, {}", count(*times, "time"))));
    let mut lines = Vec::from_iter((!seen.is_empty()).then(|| format!("{heading}: {seen}.")));
    for board in history.leaderboards(game) {
        lines.push(format!("The best at {}:", board.title));
        lines.extend(board.places.iter().zip(1..).map(
            |((name, score, date), place): (_, usize)| {
                format!(
                    "Place {place}: {name}, with {}, on {}.",
                    text::score(*score),
                    date.strftime("%-d %B")
                )
            },
        ));
    }
    if lines.is_empty() {
        lines.push("No game of it is on a leaderboard yet.".into());
    }
    lines
}

pub(super) fn album(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let (history, player) = (store.games.history(), store.players.present());
    let pages = genz::album(&|kind| history.tags_of(player.id, GameId::Genz, kind));
    console.say_all(pages.iter().map(|page| {
        let found = [&page.found[..], &page.endings].concat().join(", ");
        format!(
            "{}: {} of {} found. {found}",
            page.title,
            page.count(),
            page.total
        )
    }))
}

pub(super) fn spelling(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let tables = store.games.history().spelling_tables();
    if tables.is_empty() {
        return console.say("Play Hangman in List mode, and its words are told here.");
    }
    for (table, number) in tables.iter().zip(1..) {
        console.say(format!(
            "List {number} of {}. First tries, the hardest word first.",
            tables.len()
        ))?;
        console.say_all(spelling_lines(table))?;
        if number < tables.len()
            && !console
                .ask("Type more for an earlier list, or press Enter")?
                .eq_ignore_ascii_case("more")
        {
            break;
        }
    }
    Ok(())
}

fn spelling_lines(table: &SpellingTable) -> impl Iterator<Item = String> {
    table.words.iter().map(|word| {
        let tries = word.tries.iter().map(|(player, attempt)| {
            let name = &table.players[*player];
            if attempt.found {
                format!("{name} had {}", count(attempt.misses, "miss"))
            } else {
                format!("{name} lost it")
            }
        });
        format!(
            "{}: found by {} of {}. {}.",
            word.word,
            word.found(),
            word.tries.len(),
            text::list(tries)
        )
    })
}

pub(super) fn rename(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let name: String = store.players.present().name;
    if store.owner() == Owner::Guest {
        return console.say(format!("On this server you are {name}, and only its host can change that. A face is a picture, for the full screen."));
    }
    let typed = console.ask(&format!("What is your name? Press Enter to stay {name}"))?;
    if typed.is_empty() {
        return Ok(());
    }
    console.say_all(
        store
            .players
            .rename(&seat_name(&typed, 0), &store.games.history())
            .err(),
    )
}
