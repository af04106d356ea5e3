//! `cargo bench --features bench --bench solvers`: each solver beside its plain baseline.

use divan::bench;
use recess::bench as solve;

fn main() {
    divan::Divan::default()
        .sample_count(3)
        .sample_size(1)
        .config_with_args()
        .main();
}

#[bench]
fn genz() -> f64 {
    solve::week(0, false).unwrap()
}

#[bench(sample_count = 1)]
fn genz_baseline() -> f64 {
    solve::week(0, true).unwrap()
}

#[bench(args = ["amber", "brisk", "calm"])]
fn genz_finals_first_hint(seed: &str) -> String {
    solve::finals_hint(seed).unwrap()
}

#[bench(args = [(4, 3, true), (4, 6, true), (5, 8, false)])]
fn mastermind((pegs, colours, exact): (usize, usize, bool)) -> usize {
    solve::codes(pegs, colours, exact).unwrap()
}

#[bench]
fn mastermind_baseline_4x3() -> usize {
    solve::codes_baseline(4, 3)
}

#[bench(args = [
    (6, "3456", &[][..]),
    (6, "3456", &["1111"][..]),
    (10, "3456", &["1111"][..]),
    (8, "34567", &["11111", "22222"][..]),
    (8, "34567", &["12345"][..]),
    (10, "345678", &[][..]),
    (10, "345678", &["111111"][..]),
    (10, "345678", &["123456", "234567"][..]),
])]
fn mastermind_hint((colours, secret, guesses): (usize, &str, &[&str])) -> String {
    solve::code_hint(colours, secret, guesses).unwrap()
}

#[bench(args = ["known", "unknown"])]
fn hangman(words: &str) -> usize {
    solve::words(false, words == "unknown").unwrap()
}

#[bench]
fn hangman_baseline() -> usize {
    solve::words(true, false).unwrap()
}

#[bench(args = [("jazz", ""), ("banjo", ""), ("banana", ""), ("giraffe", ""), ("aardvark", ""), ("rhythm", "e"), ("jazz", "e"), ("zqxjzq", "zq")])]
fn hangman_hint((secret, letters): (&str, &str)) -> String {
    solve::word_hint(secret, letters).unwrap()
}

#[bench]
fn dice() -> f64 {
    solve::solitaire().unwrap()
}

#[bench]
fn dice_baseline_lower_boxes() -> f64 {
    solve::lower_boxes_baseline()
}

#[bench(args = ["a", "b"])]
fn semester_hints(seed: &str) -> usize {
    solve::semester_hints(seed).unwrap()
}
