//! Makes the README's animated picture by playing the release binary on a pseudo-terminal.
//!
//! `cargo build --release && cargo run --example pictures`

#[cfg(unix)]
#[path = "../../tests/support/pty.rs"]
#[allow(dead_code)]
mod pty;

#[cfg(not(unix))]
fn main() {
    println!("Making the pictures needs Unix.");
}

/// The keys of the film. A frame is taken after each group, and stays for so many tenths of a second.
/// Ctrl-T hides the tips, and Ctrl-G asks the coach.
#[cfg(unix)]
const SCENES: [(&str, &[(&str, u32)]); 4] = [
    ("", &[("", 22)]),
    (
        "play lion --mode family --seed brave-lion-12",
        &[("\r\x14", 14), ("\r\r\r\r", 16), (" ", 14), ("\r", 22)],
    ),
    (
        "play hangman --seed otter",
        &[("\r\x14", 8), ("e", 6), ("a", 6), ("o", 6), ("t", 12)],
    ),
    (
        "play mastermind --seed otter",
        &[
            ("\r\x141122\r", 8),
            ("1344\r", 8),
            ("\x07\x07\x07", 20),
            ("\r\x07\x07\x07", 8),
            ("\r\x07\x07\x07", 8),
            ("\r\r", 30),
        ],
    ),
];

#[cfg(unix)]
fn main() -> std::io::Result<()> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let home = tempfile::tempdir()?;
    let config = "animation = 'none'\nnames = ['Ada', 'Grandad']\nfaces = { Ada = 2, Grandad = 8 }";
    std::fs::write(home.path().join("config.toml"), config)?;
    let mut frames: Vec<(String, u32)> = Vec::new();
    // The title is filmed last, when the playground has something in it, and is shown first.
    for (args, keys) in SCENES.into_iter().rev() {
        let args: Vec<&str> = args.split_whitespace().collect();
        let mut command = pty::command(root.join("target/release/recess"), home.path(), &args);
        command.env("COLORTERM", "truecolor");
        let mut terminal = pty::Pty::spawn(command);
        terminal.wait_for("F1 help");
        let mut scene: Vec<(String, u32)> = Vec::new();
        for (keys, tenths) in keys {
            for key in keys.chars().map(String::from).chain([String::new()]) {
                terminal.send(&key);
                while terminal.read(std::time::Duration::from_millis(300)) {}
            }
            scene.push((svg::frame(terminal.parser.screen()), *tenths));
        }
        frames.splice(..0, scene);
        terminal.send("\x03").exit_code();
    }
    std::fs::write(root.join("docs/pictures/play.svg"), svg::film(&frames))
}

#[cfg(unix)]
mod svg {
    const WIDTH: u16 = 9;
    const HEIGHT: u16 = 18;

    fn colour(colour: vt100::Color) -> String {
        match colour {
            vt100::Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
            _ => "#14161f".into(),
        }
    }

    /// Block characters are drawn as shapes, so that the art has no seams in any font.
    fn block(symbol: &str) -> Option<(u16, u16, u16)> {
        Some(match symbol {
            "▀" => (0, WIDTH, HEIGHT / 2),
            "▄" => (HEIGHT / 2, WIDTH, HEIGHT / 2),
            "▇" | "▒" => (3, WIDTH, HEIGHT - 3),
            "▁" => (HEIGHT - 2, WIDTH, 2),
            "▌" => (0, WIDTH / 2, HEIGHT),
            "─" => (HEIGHT / 2, WIDTH, 1),
            _ => return None,
        })
    }

    pub fn frame(screen: &vt100::Screen) -> String {
        let page = colour(vt100::Color::Default);
        let mut shapes = String::new();
        let mut texts = String::new();
        for (row, column) in (0..24).flat_map(|row| (0..80).map(move |column| (row, column))) {
            let Some(cell) = screen.cell(row, column) else {
                continue;
            };
            let x = column * WIDTH;
            let y = row * HEIGHT;
            let front = colour(cell.fgcolor());
            let back = colour(cell.bgcolor());
            let mut rect = |(top, width, height): (u16, u16, u16), fill: &str, more: &str| {
                shapes += &format!(
                    "<path d='M{x} {}h{width}v{height}H{x}' fill='{fill}'{more}/>",
                    y + top
                );
            };
            // A run of one background is one shape, which keeps the file small.
            let has_back = |column: u16| {
                screen
                    .cell(row, column)
                    .is_some_and(|cell| colour(cell.bgcolor()) == back)
            };
            if back != page && (column == 0 || !has_back(column - 1)) {
                rect(
                    (
                        0,
                        WIDTH * (column..80).take_while(|&column| has_back(column)).count() as u16,
                        HEIGHT,
                    ),
                    &back,
                    "",
                );
            }
            match (cell.contents().trim(), block(cell.contents())) {
                ("", _) => {}
                (symbol, Some(shape)) => rect(
                    shape,
                    &front,
                    if symbol == "▒" { " opacity='.5'" } else { "" },
                ),
                (symbol, None) => {
                    let symbol = symbol.replace('&', "&amp;").replace('<', "&lt;");
                    let bold = if cell.bold() {
                        " font-weight='bold'"
                    } else {
                        ""
                    };
                    texts += &format!(
                        "<text x='{x}' y='{}' fill='{front}'{bold}>{symbol}</text>",
                        y + 14
                    );
                }
            }
        }
        format!("<g shape-rendering='crispEdges'>{shapes}</g>{texts}")
    }

    /// Frames that show one after another, for ever. A viewer that cannot animate shows the first.
    pub fn film(frames: &[(String, u32)]) -> String {
        let page = colour(vt100::Color::Default);
        let length: u32 = frames.iter().map(|(_, tenths)| tenths).sum();
        let mut start: u32 = 0;
        let mut groups = String::new();
        for (frame, tenths) in frames {
            let [from, to] =
                [start, start + tenths].map(|time| f64::from(time) / f64::from(length));
            let at_first = if start == 0 { "visible" } else { "hidden" };
            groups += &format!(
                "<g visibility='{at_first}'><animate attributeName='visibility' values='hidden;visible;hidden' \
             keyTimes='0;{from:.4};{to:.4}' calcMode='discrete' dur='{length}00ms' repeatCount='indefinite'/>{frame}</g>\n"
            );
            start += tenths;
        }
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-8 -8 736 448' width='736' height='448' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='15'>\n\
         <rect x='-8' y='-8' width='736' height='448' rx='8' fill='{page}'/>\n{groups}</svg>\n"
        )
    }
}
