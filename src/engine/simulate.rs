//! Has bots play many games by the real rules, and adds up the results.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{BadSetup, ChanceKey, Coach, JobControl, Level, Rival, Routine, Seat, Seed, Tag, Turn};

/// A computer player in a simulation.
pub(crate) enum Bot<G: Coach> {
    Level(Level),
    Routine(Routine<G>),
}

impl<G: Coach> Bot<G> {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "random" => Some(Self::Level(Level::Random)),
            "casual" => Some(Self::Level(Level::Casual)),
            "expert" => Some(Self::Level(Level::Expert)),
            _ if let Some(number) = name.strip_prefix("rival:") => Some(Self::Level(Level::Rival(
                Rival::numbered(number.parse().ok()?)?,
            ))),
            _ => G::routine(name.strip_prefix("routine:")?).map(Self::Routine),
        }
    }
}

/// How often a tag was seen, and how often the seat that had it won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub seen: usize,
    pub won: usize,
}

/// The results of many simulated games, added up. They are all whole numbers, so the order of
/// adding cannot matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub games: usize,
    /// Wins by seat. A tie counts for nobody.
    pub wins: Vec<usize>,
    /// The sum of each seat's scores, in hundredths.
    hundredths: Vec<i64>,
    tags: BTreeMap<Tag, Count>,
}

impl Totals {
    fn of<G: Coach>(game: &G) -> Self {
        let standings = game.standings();
        // A tie is nobody's win, unless the seats play as one.
        let outright =
            standings.iter().filter(|standing| standing.won).count() == 1 || game.is_cooperative();
        let mut totals = Self {
            games: 1,
            ..Self::default()
        };
        for (seat, standing) in standings.iter().enumerate() {
            let won = usize::from(standing.won && outright);
            totals.wins.push(won);
            totals
                .hundredths
                .push((standing.score * 100.0).round() as i64);
            for tag in game.tags(Seat(seat)) {
                totals.count(tag, Count { seen: 1, won });
            }
        }
        totals
    }

    fn count(&mut self, tag: Tag, more: Count) {
        let count = self.tags.entry(tag).or_default();
        count.seen += more.seen;
        count.won += more.won;
    }

    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.wins.resize(self.wins.len().max(other.wins.len()), 0);
        self.hundredths.resize(self.wins.len(), 0);
        for seat in 0..other.wins.len() {
            self.wins[seat] += other.wins[seat];
            self.hundredths[seat] += other.hundredths[seat];
        }
        for (tag, count) in other.tags {
            self.count(tag, count);
        }
    }

    pub(crate) fn mean_scores(&self) -> Vec<f64> {
        self.hundredths
            .iter()
            .map(|&sum| sum as f64 / 100.0 / self.games as f64)
            .collect()
    }

    /// The counts of one kind of tag, by name.
    pub(crate) fn tagged(&self, kind: &str) -> impl Iterator<Item = (&str, Count)> {
        let of_kind = self.tags.iter().filter(move |(tag, _)| tag.kind == kind);
        of_kind.map(|(tag, &count)| (tag.name.as_str(), count))
    }

    /// For a kind of tag whose names are numbers: how often each was seen, in rising order.
    pub(crate) fn histogram(&self, kind: &str) -> BTreeMap<usize, usize> {
        self.tagged(kind)
            .filter_map(|(name, count)| Some((name.parse().ok()?, count.seen)))
            .collect()
    }

    /// For a kind of tag whose names are numbers: the least that `percent` of them do not exceed.
    pub(crate) fn percentile(&self, kind: &str, percent: usize) -> usize {
        let histogram = self.histogram(kind);
        let all = histogram.values().sum::<usize>();
        let mut so_far = 0;
        let enough = histogram.into_iter().find(|&(_, seen)| {
            so_far += seen;
            so_far * 100 >= all * percent
        });
        enough.map_or(0, |(number, _)| number)
    }
}

/// A series of games for bots to play.
pub(crate) struct Simulation<'a, G: Coach> {
    pub setup: &'a (dyn Fn(&Seed) -> Result<G::Setup, BadSetup> + Sync),
    /// One bot for each seat.
    pub bots: &'a [Bot<G>],
    pub seed: Seed,
    pub games: usize,
}

impl<G: Coach> Simulation<'_, G> {
    /// The totals do not depend on `threads`. These are plain threads, not rayon's: a bot may
    /// hold a memo's lock while its solver uses the pool, and a pool thread that stole another
    /// game in that time would wait for itself.
    pub(crate) fn run(&self, threads: usize, control: &JobControl) -> Result<Totals, BadSetup> {
        let next = AtomicUsize::new(0);
        let play_games = || -> Result<Totals, BadSetup> {
            let mut totals = Totals::default();
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= self.games || control.report(index, self.games).is_err() {
                    return Ok(totals);
                }
                totals.add(Totals::of(&self.play(&self.seed.nth(index))?));
            }
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..threads.max(1))
                .map(|_| scope.spawn(play_games))
                .collect();
            workers
                .into_iter()
                .try_fold(Totals::default(), |mut totals, worker| {
                    totals.add(
                        worker
                            .join()
                            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
                    );
                    Ok(totals)
                })
        })
    }

    /// Plays one game to its end.
    pub(crate) fn play(&self, seed: &Seed) -> Result<G, BadSetup> {
        let mut game = G::start(&(self.setup)(seed)?, G::RULES)?;
        let mut rng = seed.rng(ChanceKey::new("bot", &[]));
        let control = JobControl::default();
        loop {
            let mv = match game.turn() {
                Turn::Over => return Ok(game),
                Turn::Chance(key) => game.draw(&mut seed.rng(key)),
                Turn::Seat(seat) => match &self.bots[seat.0] {
                    Bot::Routine(routine) => routine(&game.view(seat), &mut rng),
                    Bot::Level(level) => G::choose(*level, &game.view(seat), &mut rng, &control)
                        .map_err(|stopped| BadSetup(stopped.to_string()))?,
                },
            };
            game.apply(&mv).expect("bots and chance make legal moves");
        }
    }
}
