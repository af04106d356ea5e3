//! Lists saved games, to continue, replay, review or delete.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

use crate::assets::Picture;
use crate::engine::Tone;
use crate::menus::past_games::{self, GameTask, facts};
use crate::session::Start;
use crate::store::{Binding, History, Outcome, Summary};
use crate::text::{self, clip, pad};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{Card, Sky, cover};
use crate::tui::look::Ink;
use crate::tui::route::{Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::size::Scale;
use crate::tui::widgets::Cursor;

const MOST_COLUMNS: u16 = 150;
const CARD_COLUMNS: u16 = 34;
const CARD_ROWS: u16 = 20;
const CARD_TEXT_ROWS: u16 = 10;

const PROBLEMS: Action = Action::Bound(Binding::Problems);

fn key_of(task: GameTask) -> Action {
    match task {
        GameTask::Open => Action::Confirm,
        GameTask::Replay => Action::REPLAY,
        GameTask::Review => Action::REVIEW,
        GameTask::Delete => Action::DELETE,
    }
}

fn task_of(action: Action) -> Option<GameTask> {
    GameTask::VARIANTS
        .iter()
        .copied()
        .find(|&task| key_of(task) == action)
}

/// The screen that lists saved games: all of them, or only the unfinished ones.
pub(crate) struct HistoryList {
    scope: Scope,
    history: History,
    cursor: Cursor,
}

impl HistoryList {
    pub(crate) fn all() -> Self {
        Self {
            scope: Scope::All,
            ..Self::unfinished()
        }
    }

    pub(crate) fn unfinished() -> Self {
        Self {
            scope: Scope::Unfinished,
            history: History::default(),
            cursor: Cursor(0),
        }
    }

    fn chosen(&self) -> Option<&Summary> {
        self.history.games.get(self.cursor.0).map(AsRef::as_ref)
    }

    /// How a game stands: with its headline if that fits, or else in a word or two.
    fn state(&self, summary: &Summary, columns: usize) -> Span<'static> {
        let mut owners = summary.header.owners();
        let is_won = owners.any(|(_, owner)| summary.person(owner).is_some_and(|own| own.won));
        let headline = &summary.headline;
        let (ink, long, short): (Ink, String, String) = match self.history.other_owners(summary) {
            _ if is_won && summary.finished => (Ink::Good, format!("★ {headline}"), "★ Won".into()),
            _ if summary.finished => (Ink::Text, format!("∙ {headline}"), "∙ Finished".into()),
            Some(names) => (
                Ink::Yellow,
                format!("○ In progress, {names}: {headline}"),
                clip(&format!("○ In progress, {names}"), columns),
            ),
            None => (
                Ink::Yellow,
                format!("○ In progress: {headline}"),
                "○ In progress".into(),
            ),
        };
        ink.span(format!(
            " {}",
            if long.width() <= columns { long } else { short }
        ))
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect) {
        let games = &self.history.games;
        let name = |summary: &Summary| {
            format!(
                "{} {}",
                summary.header.date.strftime("%b %d"),
                summary.title
            )
        };
        let widest = games[self.cursor.window(games.len(), area.height)]
            .iter()
            .map(|game| name(game).width())
            .max();
        let columns = Cursor::text_columns(canvas, area.width);
        let (name_columns, state_columns) = if canvas.size.is_narrow() {
            (columns, columns)
        } else {
            let names = widest.unwrap_or(0).min(columns * 3 / 5);
            (names, (columns - names).saturating_sub(1))
        };
        self.cursor.draw(canvas, area, games.len(), |place| {
            let summary = &games[place];
            let ink = Ink::of_picture(summary.game.guide().art);
            vec![
                ink.span(pad(&name(summary), name_columns)),
                self.state(summary, state_columns),
            ]
        });
    }

    fn problems(&self) -> Route {
        let text = self
            .history
            .problems
            .iter()
            .map(|problem| Tone::Plain.say(problem.to_string()));
        Route::Reading {
            title: "Files left as they are",
            text: text.collect(),
        }
    }
}

/// Draws a game's cover and headline, with the scores if several players finished it.
fn draw_card(canvas: &mut Canvas, area: Rect, summary: &Summary) {
    let picture: Picture = summary.game.guide().art;
    let ink: Ink = Ink::of_picture(picture);
    let score = |player: &Outcome| {
        let line: String = format!("{} {}", player.name, text::score(player.score));
        if player.won {
            Ink::Good.bold(format!("★ {line}"))
        } else {
            Ink::Dim.span(line)
        }
    };
    let has_scores: bool = summary.finished && summary.players.len() > 1;
    let card = Card {
        figures: vec![cover(picture)],
        sky: Sky::of(canvas.shade(ink)),
        headline: ink.bold(summary.title.clone()),
        text: summary.headline.clone(),
        effects: if has_scores {
            summary.players.iter().map(score).collect()
        } else {
            Vec::new()
        },
    };
    card.draw_tall(canvas, area, CARD_TEXT_ROWS);
}

impl Screen for HistoryList {
    fn chrome(&self, context: &Context) -> Chrome {
        let loading = waiting(context.history_loader.progress(), "Reading your games");
        let problem = self.history.problems.first().map(|problem| {
            Tone::Bad.say(format!(
                "{}: {}. It is left as it is.",
                problem
                    .path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy(),
                problem.problem
            ))
        });
        let is_partial = self.scope == Scope::Unfinished && self.is_moving(context);
        let games = if is_partial {
            context.history_loader.in_progress.len()
        } else {
            self.history.games.len()
        };
        let title = if matches!(self.scope, Scope::All) {
            "Past games"
        } else {
            "Continue"
        };
        Chrome {
            corner: text::count(games, "game"),
            note: loading.or(problem),
            ..Chrome::titled(title)
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let mut commands = Vec::new();
        if let Some(summary) = self.chosen() {
            commands.extend(
                GameTask::VARIANTS
                    .iter()
                    .map(|&task| key_of(task).to(task.word(summary))),
            );
            commands.extend([
                Keys::UP_DOWN.to_move(),
                Keys::PAGES.to("page"),
                Keys::ENDS.to("ends"),
            ]);
        }
        if !self.history.problems.is_empty() {
            commands.push(PROBLEMS.to("problems"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == PROBLEMS {
            return Transition::Open(self.problems());
        }
        let is_chosen = self
            .cursor
            .browse(action, self.history.games.len())
            .is_some();
        let about = if is_chosen { Action::Confirm } else { action };
        match self
            .chosen()
            .zip(task_of(about))
            .and_then(|(summary, task)| task.question(summary, &context.store))
        {
            Some(text) => Transition::Open(Route::Question { about, text }),
            None => self.agreed(about, context),
        }
    }

    fn agreed(&mut self, action: Action, context: &mut Context) -> Transition {
        let Some((summary, task)) = self.chosen().zip(task_of(action)) else {
            return Transition::Stay;
        };
        let path = summary.path.clone();
        Transition::Open(match task {
            // A game that ends would otherwise lead back to a list that no longer has it.
            GameTask::Open if self.scope == Scope::Unfinished => {
                return Transition::Replace(Route::Play(Start::Record(path)));
            }
            GameTask::Open => Route::Play(Start::Record(path)),
            GameTask::Replay => Route::Replay {
                game: Source::Record(path),
                moves: 0,
            },
            GameTask::Review => Route::Review(Source::Record(path)),
            GameTask::Delete => {
                return match past_games::delete(&context.store, summary) {
                    Ok(line) => context.say(Tone::Plain, line),
                    Err(why) => context.refuse(why),
                };
            }
        })
    }

    fn needs(&self) -> Option<Scope> {
        Some(self.scope)
    }

    fn read(&mut self, mut history: History, context: &mut Context) {
        if self.scope == Scope::Unfinished {
            history.put_own_games_first();
        } else {
            past_games::hide_spoilers(&mut history, &context.store);
        }
        // Stay on the same game, so that a question already asked is about that one.
        let same = self.chosen().and_then(|chosen| {
            history
                .games
                .iter()
                .position(|other| other.header.id == chosen.header.id)
        });
        self.cursor =
            Cursor(same.unwrap_or(self.cursor.0.min(history.games.len().saturating_sub(1))));
        self.history = history;
    }

    fn is_moving(&self, context: &Context) -> bool {
        context.history_loader.progress().is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let Some(chosen) = self.chosen() else {
            let text = match self.history.problems.len() {
                _ if self.is_moving(context) => "",
                0 => "No games here yet. Go and play one!",
                _ => "No game could be read.",
            };
            return canvas.notice(area, Ink::Dim.span(text));
        };
        let mut area = area
            .pad(canvas.size.margin(), 0)
            .middle(MOST_COLUMNS, area.height);
        area.take_top(1);
        let has_card: bool = canvas.size.scale() >= Scale::Large;
        if has_card {
            draw_card(
                canvas,
                area.take_right(CARD_COLUMNS).take_top(CARD_ROWS),
                chosen,
            );
            area.take_right(1);
        }
        let foot_rows: u16 = if canvas.size.is_narrow() { 6 } else { 3 };
        let rows = [Fill(1), Length(1), Length(foot_rows)];
        let [list, rule, foot] = area.layout(&Layout::vertical(rows));
        canvas.rule(
            rule,
            &text::list(self.history.people_in(chosen).map(|(name, _)| name)),
        );
        canvas.pages(foot, |width| {
            let headline = if has_card { "" } else { &chosen.headline };
            [Ink::Text.span(headline), Ink::Dim.span(facts(chosen))]
                .map(|text| wrapped(text, width))
                .concat()
        });
        self.draw_list(canvas, list);
    }
}
