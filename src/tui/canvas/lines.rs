//! Making lines of styled text.

use ratatui::text::{Line, Span};

pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(2)))
        .into_iter()
        .map(String::from)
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
