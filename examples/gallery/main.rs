//! Writes every scene as pictures, with contact sheets and one page to leaf through.

mod image;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use clap::Parser;
use png::Compression;
use ratatui::buffer::Buffer;
use rayon::prelude::*;
use recess::gallery::{Frame, Scene, Window};

use self::image::{Image, Painter, Rgb, save_film};

/// The width in pixels of a cell, in a scene's own picture.
const CELL_WIDTH: usize = 10;
/// The most pixels of a contact sheet, across and down.
const SHEET: [usize; 2] = [2000, 1700];
const SHEET_COLOUR: Rgb = [70, 70, 76];
const SHEET_GAP: usize = 12;
/// The width in pixels of a cell of a scene's name, on a sheet.
const LABEL_CELL_WIDTH: usize = 8;
/// The scenes of the README's picture.
const FILM: [&str; 8] = [
    "lion-turn",
    "lion-encounter",
    "genz-plan",
    "hangman",
    "mastermind",
    "dice",
    "review-dice",
    "title-regular",
];
/// The scenes that the manual shows.
const STILLS: [&str; 20] = [
    "desk-marks-three-lists",
    "desk-projector",
    "dice",
    "genz-plan",
    "hangman",
    "hint-dice",
    "lesson-game",
    "lesson-names",
    "lion-convert",
    "lion-deep-sea",
    "lion-family-moves",
    "lion-turn",
    "mastermind",
    "puzzle-mastermind",
    "review-dice",
    "room-waiting",
    "semester-dilemma",
    "tip-bill",
    "title-regular",
    "today-good-day",
];
const FILM_SECONDS_EACH: u16 = 3;

#[derive(Parser)]
struct Args {
    /// Only the scenes whose names contain one of these
    names: Vec<String>,
    /// The folder to write to
    #[arg(long, default_value = "target/gallery")]
    out: PathBuf,
    /// Write the pictures of the README and the manual, and nothing else
    #[arg(long)]
    manual: bool,
}

/// A scene's name, and its frame in each of [`Window::ALL`].
type Drawn = (&'static str, Vec<Frame>);

fn main() -> io::Result<ExitCode> {
    let args = Args::parse();
    let mut scenes = Scene::all();
    if args.manual {
        return write_manual_pictures(&scenes).map(|()| ExitCode::SUCCESS);
    }
    scenes.retain(|scene| {
        args.names.is_empty() || args.names.iter().any(|name| scene.name.contains(name))
    });
    if scenes.is_empty() {
        eprintln!("No scene has such a name.");
        return Ok(ExitCode::FAILURE);
    }
    let drawn: Vec<Drawn> = scenes
        .par_iter()
        .map(|scene| (scene.name, scene.frames(&Window::ALL)))
        .collect();
    let write = |(place, window): (usize, &Window)| {
        let frames: Vec<(&str, &Buffer)> = drawn
            .iter()
            .map(|(name, frames)| (*name, &frames[place].cells))
            .collect();
        write_window(&args.out.join(window.to_string()), *window, &frames)
    };
    let sheets: Vec<usize> = Window::ALL
        .par_iter()
        .enumerate()
        .map(write)
        .collect::<io::Result<_>>()?;
    let page = args.out.join("index.html");
    fs::write(&page, index(&drawn, &sheets))?;

    let mut outcome = ExitCode::SUCCESS;
    for (name, frames) in &drawn {
        for (frame, window) in frames.iter().zip(Window::ALL) {
            for flaw in &frame.flaws {
                println!("{name} {window}: {flaw}");
                outcome = ExitCode::FAILURE;
            }
        }
    }
    println!("Open {}", page.display());
    Ok(outcome)
}

/// Writes one window's pictures and contact sheets, and returns how many sheets there are.
fn write_window(folder: &Path, window: Window, frames: &[(&str, &Buffer)]) -> io::Result<usize> {
    fs::create_dir_all(folder)?;
    let mut painter = Painter::new();
    for (name, cells) in frames {
        painter
            .picture(cells, CELL_WIDTH)
            .save(&folder.join(format!("{name}.png")), Compression::Fast)?;
    }

    // At least three stand side by side, and as large as text is read at.
    let [columns, rows] = [window.columns, window.rows].map(usize::from);
    let cell_width = ((SHEET[0] / 3 - SHEET_GAP) / columns).min(LABEL_CELL_WIDTH);
    let label_height = 2 * LABEL_CELL_WIDTH;
    let pitch = [
        columns * cell_width + SHEET_GAP,
        rows * 2 * cell_width + label_height + SHEET_GAP,
    ];
    let [across, down] = [SHEET[0] / pitch[0], SHEET[1] / pitch[1]];
    for (number, frames) in (1..).zip(frames.chunks(across * down)) {
        let mut sheet = Image::new(
            across * pitch[0],
            frames.len().div_ceil(across) * pitch[1],
            SHEET_COLOUR,
        );
        for (place, (name, cells)) in frames.iter().enumerate() {
            let left = place % across * pitch[0] + SHEET_GAP / 2;
            let top = place / across * pitch[1] + SHEET_GAP / 2;
            painter.paint(
                &mut sheet,
                [left, top],
                &Buffer::with_lines([*name]),
                LABEL_CELL_WIDTH,
            );
            painter.paint(&mut sheet, [left, top + label_height], cells, cell_width);
        }
        sheet.save(
            &folder.join(format!("sheet-{number}.png")),
            Compression::Fast,
        )?;
    }
    Ok(frames.len().div_ceil(across * down))
}

/// The page that shows each scene in every window. Names are our own, and need no escaping.
fn index(drawn: &[Drawn], sheets: &[usize]) -> String {
    let mut page = String::from(include_str!("head.html"));
    // Writing to a string cannot fail.
    for (window, &count) in Window::ALL.iter().zip(sheets) {
        _ = write!(page, "<p>Sheets, {window}:");
        for number in 1..=count {
            _ = write!(page, " <a href='{window}/sheet-{number}.png'>{number}</a>");
        }
    }
    for (name, frames) in drawn {
        _ = writeln!(page, "<h2 id='{name}'><a href='#{name}'>{name}</a></h2>");
        for (frame, window) in frames.iter().zip(Window::ALL) {
            let state = if frame.flaws.is_empty() {
                ""
            } else {
                " has flaws"
            };
            let path = format!("{window}/{name}.png");
            _ = writeln!(
                page,
                "<figure><a href='{path}'><img src='{path}' alt='' loading='lazy'></a><figcaption>{window}{state}</figcaption></figure>"
            );
        }
    }
    page
}

fn write_manual_pictures(scenes: &[Scene]) -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures");
    let mut painter = Painter::new();
    let mut picture = |name: &str| {
        let scene = scenes
            .iter()
            .find(|scene| scene.name == name)
            .expect("the manual's pictures are scenes");
        painter.picture(&scene.frames(&[Window::USUAL])[0].cells, CELL_WIDTH)
    };
    for name in STILLS {
        picture(name).save(&folder.join(format!("{name}.png")), Compression::High)?;
    }
    save_film(
        &FILM.map(picture),
        FILM_SECONDS_EACH,
        &folder.join("play.png"),
    )
}
