//! Makes the README's pictures by playing the release binary on a pseudo-terminal.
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

#[cfg(unix)]
fn main() -> std::io::Result<()> {
    // Each picture's name, the program's arguments, and the keys. Ctrl-T hides the tips.
    const SHOTS: [(&str, &str, &[&str]); 6] = [
        ("title", "", &[]),
        (
            "lion",
            "play lion --mode legends --seed brave-lion-12",
            &["\r", "\x14", "4", "\r", "\r", " "],
        ),
        (
            "genz",
            "play genz --mode finals --seed sleepy-owl-31",
            &["\r", "\x14", "83 ", "\r", "28"],
        ),
        (
            "hangman",
            "play hangman --seed otter",
            &["\r", "eaot", "s", "\x07"],
        ),
        (
            "mastermind",
            "play mastermind --seed otter",
            &["\r", "\x14", "1122\r", "1344\r", "5416\r", "46"],
        ),
        (
            "dice",
            "play dice --seed lucky-fox-70",
            &[
                "\r", " ", "\x07", "\x07", "\x07", "\r", "\x07", "\x07", "\x07", "\r", "\x07",
                "\x07", "\x07", "\r", " ", "\x07", "\x07",
            ],
        ),
    ];
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    for (name, args, keys) in SHOTS {
        let home = tempfile::tempdir()?;
        std::fs::write(home.path().join("config.toml"), "animation = 'none'")?;
        let mut command = pty::command(
            root.join("target/release/recess"),
            home.path(),
            &args.split_whitespace().collect::<Vec<_>>(),
        );
        command.env("COLORTERM", "truecolor");
        let mut terminal = pty::Pty::spawn(command);
        terminal.wait_for("F1 help");
        for key in keys {
            terminal.send(key);
            while terminal.read(std::time::Duration::from_millis(400)) {}
        }
        std::fs::write(
            root.join(format!("docs/pictures/{name}.svg")),
            svg::of(terminal.parser.screen()),
        )?;
        terminal.send("\x03").exit_code();
    }
    Ok(())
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

    pub fn of(screen: &vt100::Screen) -> String {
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
            if back != page {
                rect((0, WIDTH, HEIGHT), &back, "");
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
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-8 -8 736 448' width='736' height='448'>\n\
             <rect x='-8' y='-8' width='736' height='448' rx='8' fill='{page}'/>\n\
             <g shape-rendering='crispEdges'>{shapes}</g>\n\
             <g font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='15'>{texts}</g>\n</svg>\n"
        )
    }
}
