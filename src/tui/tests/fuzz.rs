//! Random keys, clicks, pastes and sizes. `RECESS_FUZZ_INPUTS` sets how many.

use ratatui::layout::Rect;

use super::*;
use crate::engine::{ChanceKey, Seed, SeededRng, pick};
use crate::gallery::server::Server;
use crate::rooms::RoomKind;
use crate::session::{PuzzleChoice, PuzzleCourse};
use crate::tui::size::Size;

const INPUTS_A_RUN: usize = 300;
/// Every mode, every game's puzzles, every kind of room, the Tip Calculator and the title.
const KINDS: usize = 31;
const ROOMS: [(GameId, RoomKind); 8] = [
    (GameId::Lion, RoomKind::Table),
    (GameId::Dice, RoomKind::Table),
    (GameId::Hangman, RoomKind::Table),
    (GameId::Mastermind, RoomKind::Table),
    (GameId::Genz, RoomKind::Race),
    (GameId::Dice, RoomKind::Race),
    (GameId::Hangman, RoomKind::Race),
    (GameId::Mastermind, RoomKind::Race),
];

/// Two players and an onlooker.
fn room(config: &str, (game, kind): (GameId, RoomKind)) -> Vec<Driver> {
    let server = Server::new(config);
    server
        .full_room(config, game, kind)
        .into_iter()
        .chain([server.host])
        .collect()
}

fn input(rng: &mut SeededRng, (width, height): (u16, u16)) -> Input {
    let moving = [
        Key::Up,
        Key::Down,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::Tab,
        Key::Backspace,
        Key::Char(' '),
    ];
    let rare = [
        Key::Esc,
        Key::Home,
        Key::End,
        Key::PageUp,
        Key::PageDown,
        Key::Delete,
        Key::BackTab,
        Key::Function(1),
    ];
    let characters: Vec<char> = "1234567890abcdefghijklmnopqrstuwxyy?é日Ж\u{301}\u{1b}"
        .chars()
        .collect();
    let pastes = [
        "",
        "\u{1b}[2J\r\n",
        "日本語のなまえ",
        "12,50",
        "e",
        "crème brûlée",
        "👨‍👩‍👧 \u{202e}x",
        &"long ".repeat(90),
    ];
    Input::Key(match rng.below(1000) {
        0..300 => Key::Enter,
        300..520 => pick(&moving, rng).unwrap(),
        520..800 => Key::Char(pick(&characters, rng).unwrap()),
        800..840 => pick(&rare, rng).unwrap(),
        840..870 => {
            Key::Ctrl(pick(&['u', 'u', 'r', 'r', 'x', 'l', 't', 'w', 'y', 'y'], rng).unwrap())
        }
        870..890 => return Input::Paste(pick(&pastes, rng).unwrap().into()),
        890..895 => return Input::Wheel(Key::Down),
        895..900 => {
            let (row, towards) = (rng.below(height.into()) as u16, pick(&moving, rng).unwrap());
            return Input::Swipe { row, towards };
        }
        // The coach is slow beside everything else, so it is asked seldom.
        900..902 => pick(&[Key::Ctrl('g'), Key::Char('v')], rng).unwrap(),
        _ => {
            return Input::Click(
                (
                    rng.below(width.into()) as u16,
                    rng.below(height.into()) as u16,
                )
                    .into(),
            );
        }
    })
}

fn player(number: usize) {
    let mut rng = Seed::new("fuzz").rng(ChanceKey::new("run", &[number]));
    let config = pick(
        &[
            STILL,
            STILL,
            "",
            "ascii = true\ntheme = 'colourless'\nnames = ['日本語の長い名前です', 'é']",
        ],
        &mut rng,
    )
    .unwrap();
    let modes: Vec<(GameId, &str)> = GameId::ALL
        .iter()
        .flat_map(|&game| {
            game.guide()
                .modes
                .iter()
                .map(move |mode| (game, mode.id.as_str()))
        })
        .collect();
    let mut players = match (modes.get(number % KINDS), KINDS - number % KINDS) {
        (Some(&(game, mode)), _) => vec![Driver::setup(config, game, mode, |options| {
            options.seating().count = 2 + rng.below(if game == GameId::Lion { 4 } else { 3 })
        })],
        (None, place @ 1..=5) => {
            let course = PuzzleCourse::Rated {
                theme: None,
                seed: Some(Seed::new("fuzz").nth(number)),
            };
            let choice = PuzzleChoice {
                game: GameId::ALL[place - 1],
                player: named("Ann"),
                course,
            };
            vec![Driver::open(config, |_| Opening::Puzzles(Some(choice)))]
        }
        (None, place @ 6..=13) => room(config, ROOMS[place - 6]),
        (None, 14) => vec![Driver::open(config, |store| {
            Opening::Tip(store.settings.load().config.blank_table())
        })],
        (None, _) => vec![Driver::open(config, |_| Opening::Title)],
    };
    for step in 0..INPUTS_A_RUN {
        let place = rng.below(players.len());
        let player = &mut players[place];
        if !player.app.is_running() {
            player.restart();
        }
        if rng.chance(6)
            || Size::of(
                Rect::new(0, 0, player.size.0, player.size.1),
                crate::menus::FrontEnd::Terminal,
            )
            .is_none()
        {
            let any = (1 + rng.below(300) as u16, 1 + rng.below(90) as u16);
            player.size = pick(
                &[
                    any,
                    any,
                    (40, 28),
                    (40 + any.0 % 20, 28 + any.1 % 8),
                    (60, 20),
                    (80, 24),
                    (160, 48),
                    (60 + any.0 % 30, 20 + any.1 % 8),
                ],
                &mut rng,
            )
            .unwrap();
        }
        player.app.tick(Duration::from_millis(step as u64 * 150));
        assert!(
            player
                .frame()
                .content
                .iter()
                .all(|cell| !cell.symbol().chars().any(crate::text::is_unsafe))
        );
        player.app.handle(input(&mut rng, player.size));
    }
    let way_out = if number.is_multiple_of(2) {
        "^c".into()
    } else {
        "Esc ".repeat(12)
    };
    for player in &mut players {
        assert!(
            !player.press(&way_out).app.is_running(),
            "sitting {number} has no way out"
        );
    }
}

#[test]
fn no_input_panics_and_there_is_always_a_way_out() {
    let inputs: usize = std::env::var("RECESS_FUZZ_INPUTS")
        .map_or(KINDS * INPUTS_A_RUN, |inputs| inputs.parse().unwrap());
    for number in 0..inputs / INPUTS_A_RUN {
        player(number);
    }
}
