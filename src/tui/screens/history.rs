//! Lists saved games, to continue, replay, review or delete.

use ratatui::layout::Rect;

use crate::assets::Picture;

use crate::engine::Tone;
use crate::session::Start;
use crate::store::Binding;
use crate::store::{History, Outcome, Summary};
use crate::text::{self, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::history_loader::Scope;
use crate::tui::kit::{Card, Sky, cover};
use crate::tui::look::Ink;
use crate::tui::route::{Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::size::Size;
use crate::tui::widgets::Cursor;

const PROBLEMS: Action = Action::Bound(Binding::Problems);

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
    card.draw_tall(canvas, area, canvas.size.pick([0, 0, 14, 10]));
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
            let open = Action::Confirm.to(if summary.finished {
                "result"
            } else {
                "continue"
            });
            commands.extend([
                open,
                Action::REPLAY.to("replay"),
                Action::REVIEW.to("review"),
                Action::DELETE.to("delete"),
                Keys::UP_DOWN.to("move"),
                Keys::PAGES.to("page"),
                Keys::ENDS.to("ends"),
            ]);
        }
        if !self.history.problems.is_empty() {
            commands.push(PROBLEMS.to("problems"));
        }
        commands
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        if action == PROBLEMS {
            return Transition::Open(self.problems());
        }
        let chose = self
            .cursor
            .browse(action, self.history.games.len())
            .is_some();
        let Some(summary) = self.chosen() else {
            return Transition::Stay;
        };
        let record = Source::Record(summary.path.clone());
        Transition::Open(match action {
            _ if chose => Route::Play(Start::Record(summary.path.clone())),
            Action::REPLAY => Route::Replay {
                game: record,
                moves: 0,
            },
            Action::REVIEW if summary.finished || summary.header.assisted => Route::Review(record),
            Action::REVIEW => Route::question_about_peeking(action),
            Action::DELETE => {
                let daily = if summary.header.daily.is_some() {
                    " Another try at that daily will not be ranked."
                } else {
                    ""
                };
                let text = format!(
                    "Delete this game of {}? It leaves the records too, and cannot be brought back.{daily}",
                    summary.title
                );
                Route::Question {
                    about: action,
                    text,
                }
            }
            _ => return Transition::Stay,
        })
    }

    fn agreed(&mut self, action: Action, context: &mut Context) -> Transition {
        let Some(summary) = self.chosen() else {
            return Transition::Stay;
        };
        if action == Action::REVIEW {
            return Transition::Open(Route::Review(Source::Record(summary.path.clone())));
        }
        match context.store.games.delete(summary) {
            Ok(()) => context.say(Tone::Plain, "Deleted."),
            Err(error) => context.refuse(format!("It cannot be deleted: {error}.")),
        }
    }

    fn needs(&self) -> Option<Scope> {
        Some(self.scope)
    }

    fn read(&mut self, mut history: History, _: &mut Context) {
        if self.scope == Scope::Unfinished {
            history.put_own_games_first();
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
            return canvas.centre(area.middle(area.width, 1), Ink::Dim.span(text));
        };
        let mut area = area.pad(1, 0).middle(220, area.height);
        let has_card: bool = canvas.size >= Size::Large;
        if has_card {
            draw_card(
                canvas,
                area.take_right(canvas.size.pick([0, 0, 32, 86])),
                chosen,
            );
            area.take_right(1);
        }
        let mut foot = area.take_bottom(if has_card { 2 } else { 3 });
        canvas.rule(
            foot.take_top(1),
            &text::list(chosen.people().map(|person| &person.name)),
        );
        if !has_card {
            canvas.line(foot.take_top(1), Ink::Text.span(&chosen.headline));
        }
        let daily = chosen.header.daily.map(|_| "daily");
        let facts = [
            chosen.header.date.strftime("%Y-%m-%d %H:%M").to_string(),
            chosen.mode.clone(),
            if chosen.finished || chosen.header.open_seed().is_some() {
                format!("seed {}", chosen.header.seed)
            } else {
                "secret seed".into()
            },
        ];
        let facts: Vec<&str> = facts
            .iter()
            .map(String::as_str)
            .chain(daily)
            .chain(chosen.header.unranked())
            .collect();
        canvas.line(foot, Ink::Dim.span(facts.join(" · ")));
        let title = usize::from(area.width / 3).min(28);
        self.cursor
            .draw(canvas, area, self.history.games.len(), |place| {
                let summary = &self.history.games[place];
                let is_won = summary
                    .header
                    .owners()
                    .any(|(_, owner)| summary.person(owner).is_some_and(|own| own.won));
                let state = match (summary.finished, is_won) {
                    (false, _) => Ink::Yellow.span(" … "),
                    (true, true) => Ink::Good.span(" ★ "),
                    (true, false) => Ink::Dim.span(" ∙ "),
                };
                let name = Ink::of_picture(summary.game.guide().art).span(format!(
                    "{}  {}",
                    summary.header.date.strftime("%b %d"),
                    pad(&summary.title, title)
                ));
                let headline: String = match self.history.other_owners(summary) {
                    _ if summary.finished => summary.headline.clone(),
                    Some(names) => format!("In progress, {names}: {}", summary.headline),
                    None => format!("In progress: {}", summary.headline),
                };
                vec![
                    name,
                    state,
                    Ink::Text.span(text::clip(&headline, usize::from(area.width) - title - 15)),
                ]
            });
    }
}
