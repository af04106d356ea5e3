//! The table of players by words, for whoever set the list.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::catalogue::GameId;
use crate::store::{History, SpellingTable};
use crate::text::{count, pad};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Cursor;

const MOST_COLUMNS: u16 = 116;
const MOST_ROWS: u16 = 32;
const CELL_COLUMNS: usize = 9;
const FOUND_COLUMNS: usize = 8;

/// The screen that shows how each player did on each word of a Hangman list.
#[derive(Default)]
pub(crate) struct SpellingScreen {
    tables: Vec<SpellingTable>,
    at: usize,
    cursor: Cursor,
    first_player: usize,
}

impl Screen for SpellingScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        let corner = self.tables.get(self.at).map(|table| {
            format!(
                "{} · list {} of {}",
                count(table.players.len(), "player"),
                self.at + 1,
                self.tables.len()
            )
        });
        Chrome {
            title: "Spelling".into(),
            corner: corner.unwrap_or_default(),
            ..Chrome::of(GameId::Hangman.guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if self.tables.is_empty() {
            return Vec::new();
        }
        let mut commands = vec![
            Keys::UP_DOWN.to("word"),
            Keys::LEFT_RIGHT
                .to("player")
                .with_buttons(&["player before", "next player"]),
        ];
        if self.tables.len() > 1 {
            commands.push(Action::Next.to("earlier list"));
        }
        commands
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let Some(table) = self.tables.get(self.at) else {
            return Transition::Stay;
        };
        match action {
            Action::Left => self.first_player = self.first_player.saturating_sub(1),
            Action::Right => {
                self.first_player = (self.first_player + 1).min(table.players.len() - 1)
            }
            Action::Next => {
                *self = Self {
                    at: (self.at + 1) % self.tables.len(),
                    tables: std::mem::take(&mut self.tables),
                    ..Self::default()
                }
            }
            _ => _ = self.cursor.act(action, table.words.len()),
        }
        Transition::Stay
    }

    fn needs(&self) -> Option<Scope> {
        self.tables.is_empty().then_some(Scope::All)
    }

    fn read(&mut self, history: History, _: &mut Context) {
        self.tables = history.spelling_tables();
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let mut area = area
            .pad(canvas.size.margin(), 0)
            .middle(MOST_COLUMNS, MOST_ROWS);
        let Some(table) = self.tables.get(self.at) else {
            return canvas.notice(
                area,
                Ink::Dim.span("Play Hangman in List mode, and its words show here."),
            );
        };
        area.take_top(1);
        let foot = wrapped(
            Ink::Dim.span("First tries, hardest first. To export: recess history --csv"),
            area.width,
        );
        canvas.lines_at_foot(&mut area, foot);
        let columns = Cursor::text_columns(canvas, area.width).saturating_sub(FOUND_COLUMNS);
        let words = table
            .words
            .iter()
            .map(|tries| tries.word.width())
            .fold(4, usize::max)
            .min(columns.saturating_sub(CELL_COLUMNS));
        let longest = table
            .players
            .iter()
            .map(|name| name.width() + 1)
            .max()
            .unwrap_or(0);
        let cell_columns = (columns.saturating_sub(words) / table.players.len().max(1))
            .min(longest)
            .max(CELL_COLUMNS);
        let shown = columns.saturating_sub(words) / cell_columns;
        let players = self.first_player..table.players.len().min(self.first_player + shown);
        let names: String = table.players[players.clone()]
            .iter()
            .map(|name| pad(name, cell_columns - 1) + " ")
            .collect();
        canvas.line(
            area.take_top(1),
            Ink::Accent.bold(format!("  {}  Found  {names}", pad("Word", words))),
        );
        self.cursor.draw(canvas, area, table.words.len(), |place| {
            let tries = &table.words[place];
            let cell = |player: usize| match tries.by(player) {
                None => Ink::Dim.span(pad("∙", cell_columns)),
                Some(attempt) if !attempt.found => Ink::Bad.bold(pad("lost", cell_columns)),
                Some(attempt) if attempt.misses == 0 => Ink::Good.span(pad("★", cell_columns)),
                Some(attempt) => Ink::Text.span(pad(&count(attempt.misses, "miss"), cell_columns)),
            };
            let found = format!("{}/{}", tries.found(), tries.tries.len());
            let mut spans = vec![
                Ink::Text.span(pad(&tries.word, words)),
                Ink::Dim.span(format!(" {found:7}")),
            ];
            spans.extend(players.clone().map(cell));
            spans
        });
    }
}
