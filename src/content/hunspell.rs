//! Reads Hunspell dictionaries, leaving out the entries that the `.aff` file marks as unfit to
//! suggest.

use super::{Notices, Source};
use crate::text::count;

/// Whether a text opens with a line of digits, as a dictionary opens with its number of entries.
pub(super) fn is_dictionary(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines
        .next()
        .is_some_and(|first| first.bytes().all(|byte| byte.is_ascii_digit()))
}

/// What an `.aff` file says about flags.
#[derive(Default)]
struct Affixes<'a> {
    /// How flags are written: `long`, `num`, or else one character each.
    style: &'a str,
    /// Sets of flags that entries name by number, from 1. The first is their count.
    aliases: Vec<&'a str>,
    unfit: Vec<&'a str>,
}

impl<'a> Affixes<'a> {
    fn new(text: &'a str) -> Self {
        let mut affixes = Self::default();
        for line in text.lines() {
            let mut words = line.split_whitespace();
            match [words.next(), words.next()] {
                [Some("FLAG"), Some(style)] => affixes.style = style,
                [Some("AF"), Some(flags)] => affixes.aliases.push(flags),
                [Some("NOSUGGEST" | "FORBIDDENWORD"), Some(flag)] => affixes.unfit.push(flag),
                _ => {}
            }
        }
        affixes
    }

    fn is_unfit(&self, flags: &str) -> bool {
        let alias = flags
            .parse()
            .ok()
            .and_then(|number: usize| self.aliases.get(number));
        let flags = alias.copied().unwrap_or(flags);
        self.unfit.iter().any(|&flag| match self.style {
            "num" => flags.split(',').any(|one| one == flag),
            "long" => flags
                .chars()
                .collect::<Vec<char>>()
                .chunks(2)
                .any(|pair| pair.iter().copied().eq(flag.chars())),
            _ => flags.contains(flag),
        })
    }
}

/// The dictionary as one word a line. Other lines are left blank, so that line numbers still match.
pub(super) fn to_list(source: &Source, notices: &mut Notices) -> String {
    let aff = Source::read(&source.path.with_extension("aff")).ok();
    let affixes = aff
        .as_ref()
        .map(|aff| Affixes::new(&aff.text))
        .unwrap_or_default();
    let mut list = String::with_capacity(source.text.len());
    let mut unfit = 0;
    let mut is_past_count = false;
    for line in source.text.lines() {
        // A tab, or a field such as `po:noun`, ends the entry.
        let entry = line.split('\t').next().unwrap_or_default();
        let end = entry
            .find(':')
            .and_then(|colon| entry[..colon].rfind(' '))
            .unwrap_or(entry.len());
        let (word, flags) = entry[..end].split_once('/').unwrap_or((&entry[..end], ""));
        if affixes.is_unfit(flags.split(' ').next().unwrap_or_default()) {
            unfit += 1;
        } else if is_past_count && !line.starts_with([' ', '#']) {
            list += word;
        }
        is_past_count |= !line.trim().is_empty();
        list.push('\n');
    }
    if unfit > 0 {
        notices.add(|| {
            format!(
                "Left out {} that the .aff file marks as unfit to suggest.",
                count(unfit, "word")
            )
        });
    }
    if aff.is_none() && source.text.contains('/') {
        notices.add(|| "No .aff file can be read beside it, so slurs and misspellings that its flags mark are not left out.".into());
    }
    list
}
