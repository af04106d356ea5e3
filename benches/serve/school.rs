//! A server's folder of format 1 with 2,000 guests, 40,000 games and 1,000 rooms, made by copying
//! the fixtures under new names.

use std::fs;
use std::path::{Path, PathBuf};

const PUPILS: usize = 2000;
const GAMES_EACH: usize = 20;
const ROOMS: usize = 1000;
/// What a leaderboard shows beside each of these games.
pub const BEST_SCORE_DATE: &str = "Dec 29";

fn code(pupil: usize) -> String {
    format!("{:032x}", pupil + 1)
}

/// The user name with which a stored pupil comes back.
pub fn user_name(pupil: usize) -> String {
    format!("me+{}", code(pupil))
}

fn first_file(folder: &Path) -> PathBuf {
    folder.read_dir().unwrap().next().unwrap().unwrap().path()
}

fn write(path: PathBuf, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

pub fn store(serve: &Path) {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/server-format-1");
    let game = first_file(&fixtures.join("guests/code-48f681f38fdc6221289373523f2bb913/finished"));
    let game = fs::read_to_string(game).unwrap();
    let today = jiff::ZonedDateTime::now().date();
    for pupil in 0..PUPILS {
        let home = serve.join(format!("guests/code-{}", code(pupil)));
        write(
            home.join("guest.toml"),
            &format!("format = 1\nname = 'Pupil {pupil}'\n"),
        );
        for number in 0..GAMES_EACH {
            let id = format!("{:08x}", pupil * GAMES_EACH + number);
            let mut text = game
                .replace("aed5c483", &id)
                .replace("\"Cy\"", &format!("'Pupil {pupil}'"));
            // Every pupil has played today's daily.
            if number == 0 {
                text = format!("daily = '{today}'\n")
                    + &text.replace("2026-12-29T", &format!("{today}T"));
            }
            write(
                home.join(format!("finished/dice-20261229-150106-{id}.toml")),
                &text,
            );
        }
    }
    for number in 0..ROOMS {
        let (room, folder) = [("magpie-18", "playing"), ("turtle-25", "finished")][number % 2];
        let from = fixtures.join("rooms").join(room);
        let to = serve.join(format!("rooms/stored-{number}"));
        write(
            to.join("room.toml"),
            &fs::read_to_string(from.join("room.toml")).unwrap(),
        );
        let game = first_file(&from.join(folder));
        write(
            to.join(folder).join(game.file_name().unwrap()),
            &fs::read_to_string(&game).unwrap(),
        );
    }
}
