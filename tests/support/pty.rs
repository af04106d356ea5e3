//! A program on a real pseudo-terminal, with its screen as a terminal would show it.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const LONGEST_WAIT: Duration = Duration::from_secs(40);

pub fn command(program: impl AsRef<OsStr>, home: &Path, args: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(args);
    command.cwd(home);
    command.env("RECESS_HOME", home);
    command.env("TERM", "xterm-256color");
    command.env_remove("NO_COLOR");
    command
}

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub parser: vt100::Parser,
    /// Whether the output so far ends as a frame does, by hiding the cursor and putting it on the focus.
    pub frame_is_whole: bool,
    pub received: Vec<u8>,
    master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    modes_at_start: String,
}

impl Pty {
    pub fn spawn(command: CommandBuilder) -> Self {
        Self::sized(command, 80, 24)
    }

    pub fn sized(command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let modes_at_start = format!("{:?}", pair.master.get_termios());
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                if sender.send(bytes[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        let child = pair.slave.spawn_command(command).unwrap();
        let writer = pair.master.take_writer().unwrap();
        Self {
            child,
            parser: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            frame_is_whole: false,
            received: Vec::new(),
            master: pair.master,
            writer,
            output,
            modes_at_start,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.writer.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn screen(&self) -> String {
        self.parser.screen().contents()
    }

    /// Takes in one piece of output, if any comes in time.
    pub fn read(&mut self, within: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(within) else {
            return false;
        };
        self.parser.process(&bytes);
        self.received.extend(&bytes);
        self.frame_is_whole = String::from_utf8_lossy(&bytes)
            .rsplit_once("\x1b[?25l\x1b[")
            .is_some_and(|(_, rest)| {
                rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';') == "H"
            });
        true
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !holds(self.parser.screen()) {
            assert!(
                self.read(LONGEST_WAIT),
                "gave up waiting on:\n{}",
                self.screen()
            );
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    /// Sends these keys in turn, over and over, until a text shows.
    #[track_caller]
    pub fn press_until(&mut self, text: &str, keys: &[&str]) -> &mut Self {
        let started = Instant::now();
        for key in keys.iter().cycle() {
            if self.screen().contains(text) {
                break;
            }
            assert!(
                started.elapsed() < LONGEST_WAIT,
                "never saw {text}:\n{}",
                self.screen()
            );
            self.send(key).read(Duration::from_millis(200));
            while self.read(Duration::from_millis(5)) {}
        }
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser
            .set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    pub fn signal(&mut self, signal: i32) -> &mut Self {
        let kill = format!("kill -{signal} {}", self.child.process_id().unwrap());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub fn exit_code(&mut self) -> u32 {
        while self.read(LONGEST_WAIT) {}
        self.child
            .try_wait()
            .unwrap()
            .map_or_else(|| wait(&mut *self.child), |status| status.exit_code())
    }

    /// Closes the terminal under the program, as closing its window does, and waits for it to go.
    pub fn hang_up(mut self) {
        // The reading thread lets go of the terminal after its next reading, so cause one.
        drop(self.output);
        self.writer.write_all(b"\x1bOP").unwrap();
        drop((self.writer, self.master));
        wait(&mut *self.child);
    }

    #[track_caller]
    pub fn assert_restored(&self) {
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(
            format!("{:?}", self.master.get_termios()),
            self.modes_at_start
        );
    }
}

fn wait(child: &mut dyn Child) -> u32 {
    let started = Instant::now();
    while started.elapsed() < LONGEST_WAIT {
        if let Some(status) = child.try_wait().unwrap() {
            return status.exit_code();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    panic!("the program did not end");
}
