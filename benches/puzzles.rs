//! `cargo bench --features bench --bench puzzles`: how soon a puzzle is made, and whether bots
//! fail the higher ratings more.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use recess::bench;

const EACH: usize = 200;
const BAND: u32 = 200;

fn main() {
    // How many puzzles each band has, and how many each bot solves.
    let mut bands: BTreeMap<u32, [usize; 3]> = BTreeMap::new();
    println!(
        "{:24}{:>10}{:>10}{:>10}{:>10}  ratings",
        "theme", "first", "median", "p95", "slowest"
    );
    for theme in bench::themes() {
        let mut times: Vec<Duration> = Vec::new();
        let mut ratings: Vec<u32> = Vec::new();
        for index in 0..=EACH {
            let started = Instant::now();
            let (rating, [random, casual]) = bench::puzzle(&theme, index).unwrap();
            times.push(started.elapsed());
            ratings.push(rating);
            let band = bands.entry(rating / BAND * BAND).or_default();
            *band = [
                band[0] + 1,
                band[1] + usize::from(random),
                band[2] + usize::from(casual),
            ];
        }
        // The first also solves the game's tables.
        let first = times.remove(0);
        times.sort();
        ratings.sort();
        let [median, p95, slowest] =
            [EACH / 2, EACH * 95 / 100, EACH - 1].map(|place| times[place]);
        println!(
            "{theme:24}{first:>10.1?}{median:>10.1?}{p95:>10.1?}{slowest:>10.1?}  {} to {}",
            ratings[0], ratings[EACH]
        );
    }
    println!("\nrating  puzzles  random  casual");
    for (band, [all, random, casual]) in bands {
        println!(
            "{band:>6}{all:>9}{:>7}%{:>7}%",
            random * 100 / all,
            casual * 100 / all
        );
    }
}
