//! Small helpers for text that people type and read.

use unicode_normalization::char::decompose_canonical;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The digits from 0 to 9, as superscripts.
pub(crate) const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Whether a character could steer a terminal or reorder the text around it.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{200b}')
}

/// The text without the characters that a terminal would obey, apart from line breaks.
pub(crate) fn printable(text: impl ToString) -> String {
    text.to_string()
        .chars()
        .filter(|&c| c == '\n' || !is_unsafe(c))
        .collect()
}

/// A CSV cell that a spreadsheet will read as text. It gets a leading apostrophe if it could be
/// taken for a formula, a number or a date.
pub(crate) fn spreadsheet_text(text: &str) -> String {
    let text = clean(text);
    let is_plain = text.contains(char::is_alphabetic) && !text.starts_with(['=', '+', '-', '@']);
    if is_plain || text.is_empty() {
        text
    } else {
        format!("'{text}")
    }
}

/// One trimmed line with single spaces and nothing that could steer a terminal.
pub(crate) fn clean(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text
        .split_whitespace()
        .filter(|word| !word.chars().all(is_unsafe))
    {
        if !line.is_empty() {
            line.push(' ');
        }
        line.extend(word.chars().filter(|&c| !is_unsafe(c)));
    }
    line
}

/// The plain lower-case letter under any accent: `É` is `e` and `Ł` is `l`.
pub(crate) fn base_letter(c: char) -> char {
    if c.is_ascii() {
        return c.to_ascii_lowercase();
    }
    let lower = c.to_lowercase().next().unwrap_or(c);
    // Outside these scripts a mark makes a different letter, not an accented one.
    if !matches!(lower, '\u{80}'..='\u{3ff}' | '\u{1e00}'..='\u{1fff}' | 'ё') {
        return lower;
    }
    let mut base = None;
    decompose_canonical(lower, |part| base = base.or(Some(part)));
    match base.unwrap_or(lower) {
        'æ' => 'a',
        'đ' | 'ð' => 'd',
        'ħ' => 'h',
        'ı' => 'i',
        'ł' => 'l',
        'ø' | 'œ' => 'o',
        'ß' => 's',
        'þ' => 't',
        'ς' => 'σ',
        other => other,
    }
}

/// A letter in upper case, where that is still one letter.
pub(crate) fn capital(c: char) -> char {
    let mut upper = c.to_uppercase();
    if upper.len() == 1 {
        upper.next().unwrap_or(c)
    } else {
        c
    }
}

/// A number with its thousands grouped: `12,345`.
pub(crate) fn commas(number: impl TryInto<i64>) -> String {
    let number: i64 = number.try_into().unwrap_or(i64::MAX);
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with its sign: `+1,200` or `-300`.
pub(crate) fn signed(number: impl Into<i64>) -> String {
    let number: i64 = number.into();
    format!("{}{}", if number < 0 { "" } else { "+" }, commas(number))
}

/// A score with only the decimals that it has: `61,600` or `82.25`.
pub(crate) fn score(value: f64) -> String {
    if value.fract() == 0.0 {
        commas(value as i64)
    } else {
        format!("{value:.2}")
    }
}

/// A chance from 0 to 1 as a percentage. An uncertain chance is never rounded to 0% or 100%.
pub(crate) fn percent(chance: f64) -> String {
    match chance * 100.0 {
        p if p < 1e-7 => "0%".into(),
        p if p > 100.0 - 1e-7 => "100%".into(),
        p if p < 0.1 => "under 0.1%".into(),
        p if p > 99.9 => "over 99.9%".into(),
        p if !(1.0..=99.0).contains(&p) => format!("{p:.1}%"),
        p => format!("{p:.0}%"),
    }
}

/// A number with its noun: `1 tile`, `3 tiles`, `2 guesses`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", commas(number))
}

/// Items joined as in a sentence: `Ann`, `Ann and Bo`, `Ann, Bo and Cy`.
pub(crate) fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    joined(items, "and")
}

/// `a, b or c`.
pub(crate) fn alternatives<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    joined(items, "or")
}

fn joined<S: AsRef<str>>(items: impl IntoIterator<Item = S>, word: &str) -> String {
    let items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The text cut to a width on screen, with `…` where it was cut.
pub(crate) fn clip(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    if width == 0 {
        return String::new();
    }
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used < width
    };
    text.graphemes(true).take_while(fits).chain(["…"]).collect()
}

/// The text cut or padded to exactly a width on screen.
pub(crate) fn pad(text: &str, width: usize) -> String {
    let text = clip(text, width);
    let gap = " ".repeat(width.saturating_sub(text.width()));
    text + &gap
}

/// The line, counted from 1, that holds a byte of a text.
pub(crate) fn line_of(text: &str, offset: usize) -> usize {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
        + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_removes_what_steers_a_terminal() {
        assert_eq!(clean(" a\x1b[31m\tb \u{202e} c\r\n"), "a[31m b c");
    }

    #[test]
    fn accents_fold_but_other_letters_stay() {
        assert_eq!(
            "ÉñØŁάЁЙが".chars().map(base_letter).collect::<String>(),
            "enolαейが"
        );
    }

    #[test]
    fn numbers_read_well() {
        assert_eq!(
            [commas(-1_234_567), signed(1200), score(82.25)],
            ["-1,234,567", "+1,200", "82.25"]
        );
        assert_eq!(
            [percent(0.99999), percent(1.0), percent(0.314)],
            ["over 99.9%", "100%", "31%"]
        );
    }

    #[test]
    fn padding_counts_wide_characters() {
        assert_eq!(pad("日本語", 4), "日… ");
        assert_eq!(pad("é", 3), "é  ");
    }
}
