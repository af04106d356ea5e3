//! Each player's records, and the leaderboards.

use std::fmt::Display;

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::catalogue::GameId;
use crate::games::genz;
use crate::store::{History, Person, PlayerRecord};
use crate::text::{self, pad};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::size::Scale;
use crate::tui::widgets::{Cursor, bar};

const CARD_COLUMNS: u16 = 36;
const MOST_CARDS: u16 = 4;
const MOST_CARD_ROWS: u16 = 11;
const TABLE_COLUMNS: u16 = 36;

/// A titled column of lines, such as a leaderboard.
type Card = (String, Vec<Vec<Span<'static>>>);

/// The screen that shows a player's statistics and leaderboards.
#[derive(Default)]
pub(crate) struct RecordsScreen {
    history: History,
    /// The first is on show.
    players: Vec<Person>,
    /// By game.
    records: Vec<PlayerRecord>,
    cursor: Cursor,
    /// About the highlighted game. The first few are on show.
    cards: Vec<Card>,
}

impl RecordsScreen {
    fn show_player(&mut self) {
        self.records = GameId::ALL
            .map(|game| self.history.record(game, self.players[0].id))
            .into();
        self.show_game();
    }

    fn show_game(&mut self) {
        let game = GameId::ALL[self.cursor.0];
        let record = &self.records[self.cursor.0];
        let special = match game {
            GameId::Genz => Some(endings(record)),
            GameId::Mastermind => Some(guesses(record)),
            _ => None,
        };
        let boards = self.history.leaderboards(game).into_iter().map(|board| {
            let place =
                |((name, score, date), place): (&(String, f64, jiff::civil::Date), usize)| {
                    let ink = if *name == self.players[0].name {
                        Ink::Accent
                    } else {
                        Ink::Text
                    };
                    vec![
                        ink.span(format!(
                            "{place:>2} {} {:>8}",
                            pad(name, 12),
                            text::score(*score)
                        )),
                        Ink::Dim.span(date.strftime("  %b %d").to_string()),
                    ]
                };
            (
                format!("Leaderboard: {}", board.title),
                board.places.iter().zip(1..).map(place).collect(),
            )
        });
        self.cards = special.into_iter().chain(boards).collect();
    }
}

fn ticked(done: bool, name: &str) -> Vec<Span<'static>> {
    vec![if done {
        Ink::Yellow.bold(format!("★ {name}"))
    } else {
        Ink::Dim.span(format!("∙ {name}"))
    }]
}

fn endings(record: &PlayerRecord) -> Card {
    let times = genz::Ending::ALL.map(|ending| record.times(genz::ENDING, ending.id()));
    let line = |(ending, times): (genz::Ending, usize)| {
        ticked(
            times > 0,
            &if times > 0 {
                format!("{:22}{times:>4}", ending.name())
            } else {
                "not found yet".into()
            },
        )
    };
    (
        format!(
            "Endings: {} of {}",
            times.iter().filter(|&&times| times > 0).count(),
            times.len()
        ),
        genz::Ending::ALL.into_iter().zip(times).map(line).collect(),
    )
}

fn guesses(record: &PlayerRecord) -> Card {
    const LAST: usize = PlayerRecord::MANY_GUESSES;
    let counts = record.codes_by_guesses().map(|codes| codes as i64);
    let most = counts.into_iter().fold(1, i64::max);
    let line = |(count, guesses): (i64, usize)| {
        let label = Ink::Dim.span(format!(
            "{guesses}{} ",
            if guesses == LAST { '+' } else { ' ' }
        ));
        [
            vec![label],
            bar(24, count, count, most, Ink::Accent),
            vec![Ink::Text.span(format!(" {count}"))],
        ]
        .concat()
    };
    (
        "Guesses to break a code".into(),
        counts.into_iter().zip(1..).map(line).collect(),
    )
}

impl Screen for RecordsScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let note = waiting(context.history_loader.progress(), "Reading your games");
        let title = self.players.first().map_or("Records".into(), |player| {
            format!("Records · {}", player.name)
        });
        Chrome {
            title,
            note,
            ..Chrome::of(GameId::ALL[self.cursor.0].guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = vec![Keys::UP_DOWN.to("game")];
        if self.cards.len() > 1 {
            commands.push(
                Keys::LEFT_RIGHT
                    .to("more")
                    .with_buttons(&["page before", "next page"]),
            );
        }
        if self.players.len() > 1 {
            commands.push(Action::Next.to("next player"));
        }
        commands
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            _ if self.players.is_empty() => {}
            Action::Left => self.cards.rotate_right(1),
            Action::Right => self.cards.rotate_left(1),
            Action::Next => {
                self.players.rotate_left(1);
                self.show_player();
            }
            _ => {
                self.cursor.act(action, GameId::ALL.len());
                self.show_game();
            }
        }
        Transition::Stay
    }

    fn needs(&self) -> Option<Scope> {
        Some(Scope::Leaderboards)
    }

    fn read(&mut self, history: History, context: &mut Context) {
        if !history.problems.is_empty() {
            let files = text::count(history.problems.len(), "file");
            context.refuse(format!(
                "{files} could not be read. Past games has the details."
            ));
        }
        self.history = history;
        if self.players.is_empty() {
            self.players = self.history.players();
            let latest = self
                .history
                .games_of(self.players[0].id)
                .find(|game| game.finished);
            self.cursor = Cursor(latest.map_or(0, |latest| latest.game as usize));
            self.show_player();
        }
    }

    fn is_moving(&self, context: &Context) -> bool {
        context.history_loader.progress().is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let list_rows = GameId::ALL.len() as u16 * canvas.size.tap_rows();
        let gap = u16::from(canvas.size.scale() >= Scale::Regular);
        let rows = [
            Length(1),
            Length(list_rows),
            Length(gap),
            Max(MOST_CARD_ROWS),
        ];
        let [heading, table, _, below] = area
            .pad(1, 0)
            .layout(&Layout::vertical(rows).flex(Flex::Center));
        let figures = |games: &dyn Display, wins: &dyn Display, best: &str| {
            format!("{games:>6}{wins:>6}{best:>10}")
        };
        canvas.right(
            heading.middle(TABLE_COLUMNS, 1),
            Ink::Dim.span(figures(&"Games", &"Wins", "Best") + " "),
        );
        self.cursor.draw(
            canvas,
            table.middle(TABLE_COLUMNS, list_rows),
            self.records.len(),
            |place| {
                let PlayerRecord {
                    games, wins, best, ..
                } = &self.records[place];
                let best = best.map_or("–".into(), text::score);
                vec![
                    Ink::Text.span(pad(GameId::ALL[place].name(), 10)),
                    Ink::Text.span(figures(games, wins, &best)),
                ]
            },
        );

        let shown = self.cards.len().min(
            ((below.width + 2) / (CARD_COLUMNS + 2))
                .min(MOST_CARDS)
                .into(),
        );
        let layout = Layout::horizontal(vec![CARD_COLUMNS; shown])
            .spacing(2)
            .flex(Flex::Center);
        for (mut column, (title, lines)) in below.layout_vec(&layout).into_iter().zip(&self.cards) {
            let title = wrapped(Ink::Accent.bold(title), column.width);
            canvas.lines(&mut column, title);
            canvas.pages(column, |_| lines.iter().cloned().map(Line::from).collect());
        }
    }
}
