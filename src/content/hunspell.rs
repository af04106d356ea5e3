//! Reads Hunspell dictionaries, leaving out the entries that the `.aff` file marks as unfit to
//! suggest.

use std::collections::HashMap;

use encoding_rs::Encoding;

use super::decode::{decode_as, read_bytes};
use super::table::sample_text;
use super::{Notices, Source};
use crate::text::count;

/// Whether a file opens with its number of entries, and has a dictionary's name or its flags.
pub(super) fn is_dictionary(source: &Source) -> bool {
    let mut lines = sample_text(&source.text)
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let count = lines
        .next()
        .and_then(|line| line.split(['#', '\t']).next())
        .unwrap_or_default();
    let has_flags = |line: &str| line.contains('/') && !line.contains(' ');
    count.trim().parse::<u32>().is_ok()
        && (source
            .path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("dic"))
            || lines.any(has_flags))
}

/// What an `.aff` file says about flags.
#[derive(Default)]
struct Affixes<'a> {
    /// How flags are written: `long`, `num`, or else one character each.
    style: &'a str,
    /// Sets of flags that entries name by number, from 1. The first is their count.
    aliases: Vec<&'a str>,
    unfit: Vec<&'a str>,
    /// The flag of a stem, which is a word only with an affix.
    stem: Option<&'a str>,
    /// The flags that mark a form as a part of compounds.
    compounding: Vec<&'a str>,
    /// For each affix's flag, the flags of each form that it makes.
    affixes: HashMap<&'a str, Vec<&'a str>>,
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
                [Some("ONLYINCOMPOUND"), Some(flag)] => {
                    affixes.unfit.push(flag);
                    affixes.compounding.push(flag);
                }
                [Some("COMPOUNDPERMITFLAG"), Some(flag)] => affixes.compounding.push(flag),
                [Some("NEEDAFFIX"), flag] => affixes.stem = flag,
                [Some("PFX" | "SFX"), Some(flag)] => {
                    // An affix's first line only counts its rules.
                    if let Some(forms) = affixes.affixes.get_mut(flag) {
                        forms.push(
                            words
                                .nth(1)
                                .and_then(|added| added.split_once('/'))
                                .map_or("", |(_, flags)| flags),
                        );
                    } else {
                        affixes.affixes.insert(flag, Vec::new());
                    }
                }
                _ => {}
            }
        }
        affixes
    }

    fn split(&self, flags: &'a str) -> Vec<&'a str> {
        let alias = flags
            .parse()
            .ok()
            .and_then(|number: usize| self.aliases.get(number));
        let flags = alias.copied().unwrap_or(flags);
        if self.style == "num" {
            return flags.split(',').collect();
        }
        let starts = flags
            .char_indices()
            .map(|(start, _)| start)
            .step_by(if self.style == "long" { 2 } else { 1 });
        let bounds: Vec<usize> = starts.chain([flags.len()]).collect();
        bounds
            .windows(2)
            .map(|pair| &flags[pair[0]..pair[1]])
            .collect()
    }

    /// The affixes that make nothing but parts of compounds.
    fn compounding_affixes(&self) -> Vec<&'a str> {
        let is_part = |flags: &&'a str| {
            self.split(flags)
                .iter()
                .any(|flag| self.compounding.contains(flag))
        };
        self.affixes
            .iter()
            .filter(|(_, forms)| forms.iter().all(is_part))
            .map(|(flag, _)| *flag)
            .collect()
    }

    /// Most stems are kept, since French marks ordinary words as stems. German's `diskussions` is not.
    fn is_unfit(&self, flags: &'a str, compounding_affixes: &[&str]) -> bool {
        let flags = self.split(flags);
        let mut affixes = flags
            .iter()
            .filter(|flag| self.affixes.contains_key(*flag))
            .peekable();
        let is_stem = self.stem.is_some_and(|stem| flags.contains(&stem));
        flags.iter().any(|flag| self.unfit.contains(flag))
            || is_stem
                && affixes.peek().is_some()
                && affixes.all(|flag| compounding_affixes.contains(flag))
    }
}

/// The dictionary and its `.aff` file, read again in the encoding that the latter names.
pub(super) fn as_declared(source: &Source) -> Option<[Source; 2]> {
    let aff = Source::read(&source.path.with_extension("aff")).ok()?;
    let label = aff
        .text
        .lines()
        .find_map(|line| line.strip_prefix("SET")?.split_whitespace().next());
    let encoding = label
        .and_then(|label| Encoding::for_label(label.trim_start_matches("microsoft-").as_bytes()));
    let again = |source: &Source| {
        let Some(encoding) = encoding else {
            return Some(Source {
                path: source.path.clone(),
                text: source.text.clone(),
                notices: source.notices.clone(),
                ..Source::default()
            });
        };
        let text = decode_as(&read_bytes(&source.path).ok()?, encoding)
            .ok()?
            .value;
        Some(Source {
            path: source.path.clone(),
            text,
            ..Source::default()
        })
    };
    Some([again(source)?, again(&aff)?])
}

/// The dictionary as one word a line. Other lines are left blank, so that line numbers still match.
pub(super) fn to_list(source: &Source, aff: Option<&Source>, notices: &mut Notices) -> String {
    let affixes = aff.map(|aff| Affixes::new(&aff.text)).unwrap_or_default();
    let compounding_affixes = affixes.compounding_affixes();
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
        if affixes.is_unfit(
            flags.split(' ').next().unwrap_or_default(),
            &compounding_affixes,
        ) {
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
                "Left out {} that the .aff file marks as unfit to suggest, or as parts of compounds.",
                count(unfit, "word")
            )
        });
    }
    if aff.is_none() && source.text.contains('/') {
        notices.add(|| "No .aff file can be read beside it, so slurs and misspellings that its flags mark are not left out.".into());
    }
    list
}
