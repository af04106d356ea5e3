//! The real `recess serve`, on loopback.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Stdio};

use super::ssh::ServerAddress;

/// Dropping it kills the server outright.
pub struct Host {
    pub child: Child,
    server: ServerAddress,
    /// The page's address and port. Empty if there is no page.
    pub page: String,
    /// Its first lines.
    pub invitation: String,
}

impl Deref for Host {
    type Target = ServerAddress;
    fn deref(&self) -> &ServerAddress {
        &self.server
    }
}

impl Host {
    pub fn start(home: &Path, args: &[&str]) -> Self {
        let mut command = super::program::recess();
        command
            .args(["serve", "--listen", "127.0.0.1:0"])
            .args(if args.contains(&"--web") {
                &[][..]
            } else {
                &["--web", "0"]
            })
            .args(args)
            .env("RECESS_HOME", home);
        let mut child = command
            .current_dir(home)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let lines: Vec<String> = lines
            .take(5 + usize::from(args.contains(&"--public-url")))
            .map(Result::unwrap)
            .collect();
        let after = |label: &str| lines.iter().find_map(|line| line.strip_prefix(label));
        let address = after("Listening on ").unwrap().parse().unwrap();
        Self {
            child,
            page: after("In a browser: http://").unwrap_or_default().into(),
            invitation: lines.join("\n"),
            server: ServerAddress {
                address,
                phrase: after("Pass phrase: ").map(String::from),
            },
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
