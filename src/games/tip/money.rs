//! Amounts and percentages, as whole numbers.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::{clip, commas};

/// Why an entry is not an amount, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadAmount(String);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Cents(pub u64);

/// A percentage in thousandths, so that a tax of 8.875% is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Percent(u32);

impl Cents {
    /// No one amount is larger: a million.
    pub(crate) const MOST: Self = Self(100_000_000);

    /// A percentage of the amount, rounded half up.
    pub(crate) fn at(self, Percent(thousandths): Percent) -> Self {
        Self(((u128::from(self.0) * u128::from(thousandths) + 50_000) / 100_000) as u64)
    }

    /// One of so many shares. The first shares take the odd cents.
    pub(crate) fn share(self, place: usize, shares: usize) -> Self {
        Self(self.0 / shares as u64 + u64::from((place as u64) < self.0 % shares as u64))
    }
}

impl std::iter::Sum for Cents {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        Self(amounts.fold(0, |sum, amount| sum.saturating_add(amount.0)))
    }
}

impl fmt::Display for Cents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{:02}", commas(self.0 / 100), self.0 % 100))
    }
}

fn refusal(entry: &str, why: &str) -> BadAmount {
    BadAmount(format!("\"{}\" {why}.", clip(entry.trim(), 24)))
}

/// Digits and a fraction as a count of `10^-places`. Too large a number comes out as the largest.
fn scaled(whole: &str, fraction: &str, places: usize) -> Option<u64> {
    let digits = format!("{whole}{fraction:0<places$}");
    let sound = fraction.len() <= places
        && !(whole.is_empty() && fraction.is_empty())
        && digits.bytes().all(|byte| byte.is_ascii_digit());
    sound.then(|| digits.parse().unwrap_or(u64::MAX))
}

/// The number without a currency sign or code on either side.
fn without_currency(entry: &str) -> &str {
    const CODES: [&str; 24] = [
        "USD", "EUR", "GBP", "CAD", "AUD", "NZD", "CHF", "SEK", "NOK", "DKK", "INR", "US$", "NZ$",
        "CA$", "A$", "C$", "R$", "kr", "zł", "Kč", "руб.", "руб", "Rs", ",-",
    ];
    let bare = CODES
        .iter()
        .find_map(|code| entry.strip_prefix(code).or(entry.strip_suffix(code)))
        .unwrap_or(entry);
    bare.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '$' | '¢'..='¥' | '\u{20a0}'..='\u{20c0}') && c != '¢'
    })
}

impl FromStr for Cents {
    type Err = BadAmount;

    fn from_str(entry: &str) -> Result<Self, BadAmount> {
        let number = without_currency(entry.trim());
        if number.contains(['-', '−']) || number.starts_with('(') {
            return Err(refusal(entry, "is negative; an amount is 0 or more"));
        }
        let (whole, fraction) = match number
            .rfind(['.', ','])
            .map(|at| (&number[..at], &number[at..=at], &number[at + 1..]))
        {
            // A mark that is used twice can only be grouping thousands.
            Some((whole, mark, _)) if whole.contains(mark) => (number, ""),
            Some((whole, _, fraction))
                if fraction.len() == 3
                    && (1..=3).contains(&whole.len())
                    && scaled(whole, fraction, 3).is_some() =>
            {
                return Err(refusal(
                    entry,
                    &format!("could mean two things; write {whole}{fraction} or give two decimals"),
                ));
            }
            Some((whole, _, fraction)) => (whole, fraction),
            None => (number, ""),
        };
        let groups: Vec<&str> = whole.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
        let grouped = groups.len() == 1
            || (1..=3).contains(&groups[0].len())
                && groups[1..].iter().all(|group| group.len() == 3);
        match scaled(&groups.concat(), fraction, 2).filter(|_| grouped).map(Self) {
            Some(amount) if amount <= Self::MOST => Ok(amount),
            Some(_) => Err(refusal(entry, "is too much; the most is 1,000,000.00")),
            None => Err(refusal(entry, "is not an amount, such as 12.50")),
        }
    }
}

impl Percent {
    pub(crate) const USUAL_TIP: Self = Self(15_000);
}

impl FromStr for Percent {
    type Err = BadAmount;

    fn from_str(entry: &str) -> Result<Self, BadAmount> {
        let number = entry.trim().trim_end_matches('%').trim_end();
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        match scaled(whole, fraction, 3) {
            Some(thousandths @ ..=100_000) => Ok(Self(thousandths as u32)),
            _ => Err(refusal(entry, "is not a percentage from 0 to 100, such as 15%")),
        }
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = format!("{}.{:03}", self.0 / 1000, self.0 % 1000);
        f.pad(&format!("{}%", exact.trim_end_matches('0').trim_end_matches('.')))
    }
}

impl TryFrom<String> for Percent {
    type Error = BadAmount;

    fn try_from(text: String) -> Result<Self, BadAmount> {
        text.parse()
    }
}

impl From<Percent> for String {
    fn from(percent: Percent) -> Self {
        percent.to_string()
    }
}
