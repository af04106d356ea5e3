//! Making lines of styled text.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// Wraps text, keeping a figure on the same line as the word before it.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    const KEPT_SPACE: &str = "\u{a0}";
    let words: Vec<&str> = text.split(' ').collect();
    let mut joined = String::from(words[0]);
    for pair in words.windows(2) {
        let figure = pair[1].trim_start_matches(['+', '-']);
        let stays = pair[0].ends_with(char::is_alphabetic)
            && figure.starts_with(|c: char| c.is_ascii_digit())
            && pair[0].width() + pair[1].width() < usize::from(width);
        joined += if stays { KEPT_SPACE } else { " " };
        joined += pair[1];
    }
    let lines = textwrap::wrap(&joined, usize::from(width.max(2)));
    lines
        .iter()
        .map(|line| line.replace(KEPT_SPACE, " "))
        .collect()
}

/// Text wrapped to a width, in its own style. Empty text makes no line.
pub(crate) fn wrapped(text: Span<'_>, width: u16) -> Vec<Line<'static>> {
    if text.content.is_empty() {
        return Vec::new();
    }
    wrap(&text.content, width)
        .into_iter()
        .map(|line| Span::styled(line, text.style).into())
        .collect()
}

/// The same, with each line in the middle.
pub(crate) fn centred(text: Span<'_>, width: u16) -> Vec<Line<'static>> {
    wrapped(text, width)
        .into_iter()
        .map(Line::centered)
        .collect()
}

/// Anything that makes one line of styled text.
pub(crate) trait IntoLine<'a> {
    fn into_line(self) -> Line<'a>;
}

impl<'a> IntoLine<'a> for Line<'a> {
    fn into_line(self) -> Self {
        self
    }
}

impl<'a> IntoLine<'a> for Span<'a> {
    fn into_line(self) -> Line<'a> {
        self.into()
    }
}

impl<'a> IntoLine<'a> for Vec<Span<'a>> {
    fn into_line(self) -> Line<'a> {
        self.into()
    }
}

impl<'a, const N: usize> IntoLine<'a> for [Span<'a>; N] {
    fn into_line(self) -> Line<'a> {
        Vec::from(self).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_stays_with_its_name_unless_both_cannot_fit() {
        assert_eq!(wrap("Money 70, Energy -5", 17), ["Money 70,", "Energy -5"]);
        assert_eq!(wrap("Happiness +15", 10), ["Happiness", "+15"]);
    }
}
