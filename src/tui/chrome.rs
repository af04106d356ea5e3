//! What is drawn around every screen: its heading, and its note in the place that is kept for one.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Cut, wrapped};
use super::look::Ink;
use super::screen::Chrome;
use super::size::{Scale, Size};
use crate::engine::Tone;
use crate::text::clip;

/// The fewest columns between a title and its corner.
const CORNER_GAP: usize = 2;

/// The parts of the window.
pub(super) struct Areas {
    heading: Rect,
    pub body: Rect,
    note: Rect,
    pub hint_bar: Rect,
}

impl Areas {
    pub(super) fn of(window: Rect, size: Size, chrome: &Chrome) -> Self {
        let note_rows: u16 = match size.scale() {
            Scale::Narrow if size.height >= Scale::Large => 5,
            Scale::Narrow => 3,
            Scale::Regular if chrome.is_coaching => 3,
            _ => 2,
        };
        let heading_rows = u16::from(!chrome.title.is_empty());
        let rows = [
            Length(heading_rows),
            Fill(1),
            Length(note_rows),
            Length(if size.front_end.is_page() {
                0
            } else {
                size.tap_rows()
            }),
        ];
        let [heading, body, note, hint_bar] = window.layout(&Layout::vertical(rows));
        Self {
            heading,
            body,
            note,
            hint_bar,
        }
    }
}

/// Draws the heading and the note. What the corner has no room for takes any rows that the note
/// leaves free.
pub(super) fn draw(canvas: &mut Canvas, areas: &Areas, chrome: &Chrome) {
    let row = areas.heading.pad(canvas.size.margin(), 0);
    let title = clip(&chrome.title, row.width.into());
    let room = usize::from(row.width).saturating_sub(title.width() + CORNER_GAP);
    canvas.line(row, Ink::Accent.bold(title));

    let rival = chrome.rival.as_deref().filter(|_| !canvas.has_rival_card);
    let own = Some(chrome.corner.as_str()).filter(|corner| !corner.is_empty());
    let corner = Vec::from_iter(own.into_iter().chain(rival)).join(" · ");
    let remark = chrome
        .remark
        .map(|(speaker, words)| format!("{}: \"{words}\"", speaker.name()));
    let beside = match chrome.remark {
        // The corner has just named the speaker.
        Some((_, words)) if rival.is_some() => Some(format!("\"{words}\"")),
        _ => remark.clone(),
    };
    let both = Vec::from_iter(own.into_iter().chain(rival).chain(beside.as_deref())).join(" · ");
    let (corner, remark) = (corner.as_str(), remark.as_deref());
    // Below the heading, a remark waits until there is no note.
    let remark = remark.filter(|_| chrome.note.is_none()).unwrap_or_default();
    let (above, below): (&str, [&str; 2]) = if both.width() <= room {
        (&both, ["", ""])
    } else if corner.width() <= room {
        (corner, ["", remark])
    } else {
        ("", [corner, remark])
    };
    canvas.right(row, Ink::Dim.span(above));
    draw_note(canvas, areas.note, chrome, below);
}

fn draw_note(canvas: &mut Canvas, mut area: Rect, chrome: &Chrome, asides: [&str; 2]) {
    let margin = canvas.size.margin();
    let width = area.pad(margin, 0).width;
    if let Some(note) = &chrome.note {
        let ink = match note.tone {
            Tone::Plain => Ink::Panel,
            Tone::Heading => Ink::Accent,
            Tone::Good => Ink::Good,
            Tone::Bad => Ink::Bad,
        };
        let lines = |width: u16| wrapped(ink.solid(&note.text), width);
        let band = area.take_bottom(lines(width).len() as u16);
        canvas.fill(band, ink.solid("").style);
        canvas.pages(band.pad(margin, 0), lines);
    }
    for lines in asides.map(|aside| wrapped(Ink::Dim.span(aside), width)) {
        if lines.len() <= area.height.into() {
            canvas.lines(
                &mut area.take_bottom(lines.len() as u16).pad(margin, 0),
                lines,
            );
        }
    }
}
