//! How much any one visitor may take.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};

use std::time::{Duration, Instant};

use ratatui::layout::Size;

/// A guest who takes no frame for this long is dropped.
pub(super) const WRITE: Duration = Duration::from_secs(30);
/// What a packet costs of the input allowance, besides its bytes.
pub(super) const PACKET: usize = 32;
/// A larger window is drawn in only this much.
const LARGEST_WINDOW: Size = Size::new(300, 100);

/// The limits on connections that a host may set.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub connections: usize,
    /// A whole school may be one address.
    pub per_address: usize,
    /// Long enough to check a fingerprint and type a phrase.
    pub login: Duration,
    pub idle: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 1000,
            per_address: 300,
            login: Duration::from_mins(2),
            idle: Duration::from_hours(2),
        }
    }
}

/// A terminal that reports no size gets the usual one.
pub(super) fn window(columns: u32, rows: u32) -> Size {
    let fit = |asked: u32, usual: u16, most: u16| {
        if asked == 0 {
            usual
        } else {
            asked.min(most.into()) as u16
        }
    };
    Size::new(
        fit(columns, 80, LARGEST_WINDOW.width),
        fit(rows, 24, LARGEST_WINDOW.height),
    )
}

/// One household has a whole /64 of IPv6 addresses.
pub(super) fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Each connection and each game holds a file, and the usual soft limit is 1,024 or fewer.
pub(super) fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let wanted = maximum.unwrap_or(u64::MAX).min(1 << 16);
        _ = setrlimit(
            Resource::Nofile,
            Rlimit {
                current: current.map(|now| now.max(wanted)),
                maximum,
            },
        );
    }
}

/// An allowance that is spent, and comes back with time.
#[derive(Clone, Copy)]
pub(super) struct TokenBucket {
    most: f64,
    per_second: f64,
    left: f64,
    at: Instant,
}

impl TokenBucket {
    /// In bytes. A packet counts for a few more, since each may cost a frame.
    pub(super) fn of_input() -> Self {
        Self::new(128_000.0, 4000.0)
    }

    /// In wrong guesses. A class mistypes the phrase a few dozen times.
    fn of_guesses() -> Self {
        Self::new(30.0, 0.2)
    }

    fn new(most: f64, per_second: f64) -> Self {
        Self {
            most,
            per_second,
            left: most,
            at: Instant::now(),
        }
    }

    fn now(&self) -> f64 {
        (self.left + self.at.elapsed().as_secs_f64() * self.per_second).min(self.most)
    }

    /// False if there was not that much.
    pub(super) fn spend(&mut self, amount: usize) -> bool {
        let left = self.now() - amount as f64;
        self.left = left.max(0.0);
        self.at = Instant::now();
        left >= 0.0
    }
}

/// Wrong pass phrases and codes, by address.
#[derive(Default)]
pub(super) struct WrongPhrases(HashMap<IpAddr, TokenBucket>);

impl WrongPhrases {
    pub(super) fn are_used_up(&self, address: IpAddr) -> bool {
        self.0
            .get(&address)
            .is_some_and(|bucket| bucket.now() < 1.0)
    }

    /// Counts a guess as wrong. False if the address has none left, and the guess must not be heard.
    pub(super) fn try_guess(&mut self, address: IpAddr) -> bool {
        self.0.retain(|_, bucket| bucket.now() < bucket.most);
        !self.are_used_up(address)
            && self
                .0
                .entry(address)
                .or_insert_with(TokenBucket::of_guesses)
                .spend(1)
    }

    /// Takes back the count of a guess that was right.
    pub(super) fn forgive(&mut self, address: IpAddr) {
        if let Some(bucket) = self.0.get_mut(&address) {
            bucket.left += 1.0;
        }
    }
}
