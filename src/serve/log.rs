//! The host's log, which says what went wrong and why. It holds no address.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use crate::engine::lock;
use crate::store::Clock;
use crate::text::printable;

/// A log that has grown this large becomes `log.old`, in place of the last.
const MOST_BYTES: u64 = 1 << 20;

/// Where lines go besides the file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LogEcho {
    StandardError,
    /// The host's terminal is showing the full screen.
    Nowhere,
}

/// Appends dated lines to `serve/log.txt`.
pub(crate) struct Log {
    pub(super) path: PathBuf,
    pub(super) echo: LogEcho,
}

impl Log {
    pub(super) fn write(&self, line: &str) {
        let line = printable(format!(
            "{} {line}\n",
            Clock::System.now().strftime("%F %T")
        ));
        // The disk may be full or the terminal gone, and then there is nowhere left to say so.
        if self.echo == LogEcho::StandardError {
            _ = io::stderr().write_all(line.as_bytes());
        }
        _ = self.append(&line);
    }

    fn append(&self, line: &str) -> io::Result<()> {
        if self
            .path
            .metadata()
            .is_ok_and(|file| file.len() > MOST_BYTES)
        {
            fs::rename(&self.path, self.path.with_extension("old"))?;
        }
        File::options()
            .create(true)
            .append(true)
            .open(&self.path)?
            .write_all(line.as_bytes())
    }

    /// Logs a task that is tried again and again only when it starts or stops failing, and passes
    /// its result on. `problem` holds the last failure.
    pub(super) fn note_outcome<T>(
        &self,
        problem: &Mutex<Option<String>>,
        task: &str,
        result: io::Result<T>,
    ) -> io::Result<T> {
        let now: Option<String> = result
            .as_ref()
            .err()
            .map(|error| format!("Cannot {task}: {error}."));
        let before = std::mem::replace(&mut *lock(problem), now.clone());
        match (before, now) {
            (Some(before), None) => {
                self.write(&format!("Able to {task} again, after this: {before}"))
            }
            (before, Some(now)) if before.as_ref() != Some(&now) => {
                self.write(&format!("{now} It will be tried again."))
            }
            _ => {}
        }
        result
    }
}
