//! The table that the planner and the evening share: a label, and a figure for each stat.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::metrics::Metrics;
use super::student::STAT_INKS;
use crate::engine::Tone;
use crate::games::genz::{CardFace, GenZ, Stat, Stats};
use crate::text::signed;
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// The columns for labels, which hold a card's number, name and marks.
const LABEL_COLUMNS: usize = 23;
/// Cards that are dealt have shorter names.
const HAND_LABEL_COLUMNS: usize = 21;
/// In a narrow window, all but the shortest labels have a row of their own.
const NARROW_LABEL_COLUMNS: usize = 3;

/// Where a table's columns are.
#[derive(Clone, Copy)]
pub(super) struct Table {
    label_columns: usize,
    figure_gap: usize,
    /// What sets a label in line with the cards' names.
    indent: &'static str,
}

/// What a card of a day of this week brings besides its figures: company, a step towards the
/// ambition, or an occasion's change.
pub(super) fn marks(game: &GenZ, day: usize, card: &CardFace) -> Vec<Span<'static>> {
    let marks = [
        card.company.map(|_| Ink::Pink.span("♥")),
        (card.steps > 0).then(|| Ink::Yellow.span("●")),
        game.is_special(day, card.activity)
            .then(|| Ink::Yellow.span("★")),
    ];
    let mut marks: Vec<Span> = marks.into_iter().flatten().collect();
    if !marks.is_empty() {
        marks.insert(0, Span::raw(" "));
    }
    marks
}

impl Table {
    pub(super) fn new(size: Size, game: &GenZ) -> Self {
        let figure_gap = Metrics::of(size).figure_gap;
        let (columns, indent) = match (size.is_narrow(), game.has_hands()) {
            (true, _) => (NARROW_LABEL_COLUMNS, ""),
            (false, true) => (HAND_LABEL_COLUMNS, "   "),
            (false, false) => (LABEL_COLUMNS, "   "),
        };
        Self {
            label_columns: columns + figure_gap,
            figure_gap,
            indent,
        }
    }

    fn figure_columns(self, stat: Stat) -> usize {
        1 + self.figure_gap + stat.name().width()
    }

    /// Whether a name can share a row with its figures.
    pub(super) fn has_room_for_names(self) -> bool {
        self.label_columns > NARROW_LABEL_COLUMNS
    }

    pub(super) fn width(self) -> u16 {
        self.start_of(Stat::Happiness) + self.figure_columns(Stat::Happiness) as u16
    }

    /// How far across a stat's column begins.
    pub(super) fn start_of(self, stat: Stat) -> u16 {
        let before = Stat::ALL.into_iter().take_while(|&other| other != stat);
        (self.label_columns
            + before
                .map(|other| self.figure_columns(other))
                .sum::<usize>()) as u16
    }

    /// A label that is in line with the cards' names.
    pub(super) fn label(self, text: Span<'static>) -> Line<'static> {
        Line::from(vec![Span::raw(self.indent), text])
    }

    /// A label and four cells, on one row, or on two if the label needs its own.
    fn row(self, label: Line<'static>, cell: impl Fn(Stat) -> Span<'static>) -> Vec<Line<'static>> {
        let cells = Stat::ALL.map(|stat| {
            let cell = cell(stat);
            Span::styled(
                format!("{:>1$}", cell.content, self.figure_columns(stat)),
                cell.style,
            )
        });
        // A label may run into the space before the first figure.
        let first = cells[0].content.trim_start().to_owned();
        let reach = self.label_columns + self.figure_columns(Stat::Energy);
        let finish = |mut line: Line<'static>| {
            line.push_span(" ".repeat(reach.saturating_sub(line.width() + first.width())));
            line.push_span(Span::styled(first.clone(), cells[0].style));
            line.extend(cells[1..].iter().cloned());
            line
        };
        if label.width() + first.width() < reach && label.width() <= self.label_columns + 2 {
            vec![finish(label)]
        } else {
            vec![label, finish(Line::default())]
        }
    }

    pub(super) fn header(self, title: &str) -> Vec<Line<'static>> {
        let title = self.label(Ink::Accent.bold(title.to_owned()));
        self.row(title, |stat| STAT_INKS[stat as usize].span(stat.name()))
    }

    /// A change to the stats. What does not change is left blank.
    pub(super) fn change(self, label: Line<'static>, change: Stats) -> Vec<Line<'static>> {
        if change == Stats::default() {
            return vec![label];
        }
        self.row(label, |stat| match change[stat] {
            0 => Span::raw(""),
            by => Ink::of_tone(Tone::of(by > 0)).span(signed(by)),
        })
    }

    /// A change that the player does not choose.
    pub(super) fn fixed_change(self, label: &str, change: Stats) -> Vec<Line<'static>> {
        self.row(
            self.label(Ink::Dim.span(label.to_owned())),
            |stat| match change[stat] {
                0 => Span::raw(""),
                by => Ink::Dim.span(signed(by)),
            },
        )
    }

    pub(super) fn levels(self, label: &str, stats: Stats) -> Vec<Line<'static>> {
        let label = self.label(Ink::Text.span(label.to_owned()));
        self.row(label, |stat| {
            STAT_INKS[stat as usize].bold(stats[stat].to_string())
        })
    }
}
