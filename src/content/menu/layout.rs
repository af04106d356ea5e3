//! Menus that are typed as text, and not saved by a spreadsheet.

use std::collections::HashSet;

use super::prices::is_amount;
use crate::content::Notices;
use crate::content::rows::{Separator, spaced_words};
use crate::content::table::sample_text;

fn commonest(counts: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts: Vec<usize> = counts.collect();
    counts.sort_unstable();
    counts
        .chunk_by(usize::eq)
        .rev()
        .max_by_key(|same| same.len())
        .map(|same| same[0])
}

/// What may separate a text's columns. The first wins a tie.
pub(super) fn separators(text: &str) -> Vec<Separator> {
    let numbers = |line: &str| {
        spaced_words(line)
            .iter()
            .skip(1)
            .rev()
            .take_while(|word| is_amount(word))
            .count()
    };
    let usual = commonest(
        sample_text(text)
            .lines()
            .map(numbers)
            .filter(|&count| count > 0),
    );
    // The comma comes late, since it may be only a decimal mark.
    let mut separators = vec![
        Separator::TAB,
        Separator::SEMICOLON,
        Separator::PIPE,
        Separator::Dash,
        Separator::Typed(":"),
        Separator::COMMA,
        Separator::Gap,
    ];
    let lines = || sample_text(text).lines();
    if 2 * lines().filter(|line| line.contains('\t')).count() <= lines().count() {
        separators.push(Separator::LastSpaces(usual.unwrap_or(1)));
    }
    separators
}

fn is_description(line: &str) -> bool {
    line.split(' ').count() > 5 || line.contains(',') || line.ends_with('.')
}

/// Where each price is on a line of its own, the text with the prices moved up beside their names.
/// Every line keeps its number.
pub(super) fn with_prices_beside_names(text: &str, notices: &mut Notices) -> Option<String> {
    // A short name in another script, before a separator, would pass for a currency.
    let is_price = |line: &str| {
        is_amount(line)
            && !line
                .trim()
                .trim_start_matches(char::is_alphabetic)
                .starts_with([',', ';', '\t'])
            && line.chars().filter(|c| c.is_alphabetic()).count() <= 3
    };
    let sample = || sample_text(text).lines();
    if 2 * sample().filter(|line| is_price(line)).count()
        <= sample()
            .filter(|line| line.contains(|c: char| c.is_ascii_digit()))
            .count()
    {
        return None;
    }
    let mut lines: Vec<String> = text
        .lines()
        .map(|line| line.trim().replace('\t', " "))
        .collect();
    let mut filled: Vec<usize> = (0..lines.len())
        .filter(|&line| !lines[line].is_empty())
        .collect();
    let in_capitals = |line: &str| {
        line.contains(char::is_uppercase) && !line.contains(char::is_lowercase) && !is_price(line)
    };
    if 2 * filled
        .iter()
        .filter(|&&line| in_capitals(&lines[line]))
        .count()
        <= filled
            .iter()
            .filter(|&&line| !is_price(&lines[line]))
            .count()
    {
        // These are headings, unless a price follows.
        let headings = filled
            .windows(2)
            .filter(|pair| in_capitals(&lines[pair[0]]) && !is_price(&lines[pair[1]]));
        let headings: HashSet<usize> = headings.map(|pair| pair[0]).collect();
        filled.retain(|line| !headings.contains(line));
    }
    let items: Vec<&[usize]> = filled
        .split_inclusive(|&line| is_price(&lines[line]))
        .collect();
    let usual = commonest(items.iter().map(|item| item.len() - 1))?.max(1);
    let mut first_unread: Option<usize> = None;
    for item in items {
        let [above @ .., price] = item else { continue };
        if above.is_empty() || !is_price(&lines[*price]) {
            continue;
        }
        // A heading comes before the name, and a description after it.
        let latest = above.len().saturating_sub(usual);
        let name = above[..=latest]
            .iter()
            .rfind(|&&line| !is_description(&lines[line]))
            .unwrap_or(&above[latest]);
        lines[*name] = format!("{}\t{}", lines[*name], lines[*price]);
        for line in item.iter().filter(|line| *line != name) {
            lines[*line].clear();
        }
        first_unread = first_unread.or(above.iter().find(|line| *line != name).copied());
    }
    notices.add(|| "Each price is read as that of the name above it.".into());
    if let Some(line) = first_unread {
        notices.add(|| {
            format!(
                "Lines such as {} are taken to be headings or descriptions.",
                line + 1
            )
        });
    }
    Some(lines.join("\n"))
}

/// A name without its bullet or its number in the list. `7 Up` keeps its digit.
pub(super) fn unmarked(name: &str) -> &str {
    let after_number = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let unnumbered = [". ", ") "]
        .iter()
        .find_map(|mark| after_number.strip_prefix(mark));
    unnumbered
        .or(["- ", "* ", "• "]
            .iter()
            .find_map(|mark| name.strip_prefix(mark)))
        .unwrap_or(name)
}
