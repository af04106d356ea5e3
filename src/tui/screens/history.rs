//! Saved and finished games.

use std::path::Path;

use ratatui::layout::Rect;

use super::ending::{Ending, REPLAY, REVIEW};
use super::{Reader, dialog::Question, play::Play, replay::Replay, review::ReviewScreen};
use crate::catalogue::{GameId, with_game};
use crate::content::FileError;
use crate::engine::Tone;
use crate::store::{History, RecordFile, SavedGame, Summary};
use crate::text::{self, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::job::Job;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::stages::Staged;
use crate::tui::widgets::Cursor;

pub(crate) const DELETE: Action = Action::Letter('x');
const PROBLEMS: Action = Action::Letter('p');

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// Play on or, if the game is over, show its ending.
    Resume,
    Replay,
    Review,
}

/// Opens a record, or says why it cannot be opened.
pub(crate) fn open(path: &Path, purpose: Purpose, context: &mut Context) -> Transition {
    RecordFile::read(path)
        .and_then(|file| open_file(&file, purpose, context))
        .unwrap_or_else(|error| context.refuse(error))
}

pub(super) fn open_file(
    file: &RecordFile,
    purpose: Purpose,
    context: &Context,
) -> Result<Transition, FileError> {
    with_game!(file.game, G => open_game::<G>(file, purpose, context))
}

fn open_game<G: Staged>(
    file: &RecordFile,
    purpose: Purpose,
    context: &Context,
) -> Result<Transition, FileError> {
    Ok(match purpose {
        Purpose::Replay => Transition::push(Replay::new(file.replay::<G>()?, 0)),
        Purpose::Review => Transition::push(ReviewScreen::new(file.replay::<G>()?, context)),
        Purpose::Resume if context.store.is_filed(&file.path) => {
            Transition::push(Ending::new(file.replay::<G>()?, None, None, None, context))
        }
        Purpose::Resume => Transition::push(Play::new(
            SavedGame::<G>::resume(&context.store, file)?,
            None,
            context,
        )),
    })
}

#[derive(Clone, Copy)]
enum Scope {
    All,
    Unfinished(Option<GameId>),
}

pub(crate) struct HistoryList {
    scope: Scope,
    history: History,
    loading: Option<Job<History>>,
    cursor: Cursor,
}

impl HistoryList {
    pub(crate) fn all(context: &mut Context) -> Self {
        Self::new(Scope::All, context)
    }

    pub(crate) fn unfinished(game: Option<GameId>, context: &mut Context) -> Self {
        Self::new(Scope::Unfinished(game), context)
    }

    fn new(scope: Scope, context: &mut Context) -> Self {
        let mut list =
            Self { scope, history: History::default(), loading: None, cursor: Cursor(0) };
        list.uncovered(context);
        list
    }

    fn chosen(&self) -> Option<&Summary> {
        self.history.games.get(self.cursor.0)
    }
}

impl Screen for HistoryList {
    fn chrome(&self, context: &Context) -> Chrome {
        let loading = Job::progress(&self.loading, "Reading your games", context);
        let problem = self.history.problems.first().map(|problem| {
            Tone::Bad.say(format!(
                "{}: {}. It is left as it is.",
                problem.path.file_name().unwrap_or_default().to_string_lossy(),
                problem.mistake
            ))
        });
        let title = if matches!(self.scope, Scope::All) { "History" } else { "Continue" };
        Chrome {
            corner: text::count(self.history.games.len(), "game"),
            note: loading.or(problem),
            ..Chrome::titled(title)
        }
    }

    fn commands(&self) -> Vec<Command> {
        let on_game = self.chosen().map(|summary| {
            let open = Action::Confirm.to(if summary.finished { "result" } else { "continue" });
            [
                open,
                REPLAY.to("replay"),
                REVIEW.to("review"),
                DELETE.to("delete"),
                Keys::UP_DOWN.to("move"),
                Keys::PAGES.to("page"),
                Keys::ENDS.to("ends"),
            ]
        });
        on_game
            .into_iter()
            .flatten()
            .chain((!self.history.problems.is_empty()).then(|| PROBLEMS.to("problems")))
            .collect()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let chose = self.cursor.browse(action, self.history.games.len()).is_some();

        match (action, self.chosen()) {
            (REVIEW, Some(summary)) if !summary.finished && !summary.header.assisted => {
                Transition::push(Question::about_peeking(action))
            }
            (PROBLEMS, _) => Transition::push(Reader::titled(
                "Files left as they are",
                self.history
                    .problems
                    .iter()
                    .map(|problem| Tone::Plain.say(problem.to_string()))
                    .collect(),
            )),
            (_, Some(summary)) if chose => open(&summary.path, Purpose::Resume, context),
            (REPLAY, Some(summary)) => open(&summary.path, Purpose::Replay, context),
            (REVIEW, Some(summary)) => open(&summary.path, Purpose::Review, context),
            (DELETE, Some(summary)) => Transition::push(Question::about(
                action,
                format!(
                    "Delete this game of {}? It leaves the records too, and cannot be brought back.",
                    summary.title
                ),
            )),
            _ => Transition::Stay,
        }
    }

    fn agreed(&mut self, action: Action, context: &mut Context) -> Transition {
        let Some(summary) = self.chosen() else { return Transition::Stay };
        if action == REVIEW {
            return open(&summary.path, Purpose::Review, context);
        }
        match context.store.delete(summary) {
            Ok(()) => {
                self.uncovered(context);
                context.say(Tone::Plain, "Deleted.")
            }
            Err(error) => context.refuse(format!("It cannot be deleted: {error}.")),
        }
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        if let Some(history) = Job::finish(&mut self.loading) {
            // Stay on the same game, so that a question already asked is about that one.
            let same = self.chosen().and_then(|chosen| {
                history.games.iter().position(|other| other.header.id == chosen.header.id)
            });
            self.cursor =
                Cursor(same.unwrap_or(self.cursor.0.min(history.games.len().saturating_sub(1))));
            self.history = history;
        }
        Transition::Stay
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.loading.is_some()
    }

    fn uncovered(&mut self, context: &mut Context) {
        let store = context.store.clone();
        let scope = self.scope;
        self.loading = Some(Job::start(context, move |_| match scope {
            Scope::All => store.history(),
            Scope::Unfinished(game) => store.unfinished().narrowed_to(game),
        }));
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let Some(chosen) = self.chosen() else {
            return canvas.centre(
                area.middle(area.width, 1),
                Ink::Dim.span(if self.loading.is_some() {
                    ""
                } else {
                    "No games here yet. Go and play one!"
                }),
            );
        };
        let mut area = area.pad(1, 0).middle(120, area.height);
        let mut foot = area.take_bottom(3);
        canvas.rule(foot.take_top(1), &text::list(chosen.people.iter().map(|person| &person.name)));
        canvas.line(foot.take_top(1), Ink::Text.span(&chosen.headline));
        let daily = chosen.header.daily.map(|_| "daily");
        let facts = [
            chosen.header.date.strftime("%Y-%m-%d %H:%M").to_string(),
            chosen.mode.clone(),
            format!("seed {}", chosen.header.seed),
        ];
        let facts: Vec<&str> =
            facts.iter().map(String::as_str).chain(daily).chain(chosen.header.unranked()).collect();
        canvas.line(foot, Ink::Dim.span(facts.join(" · ")));
        let title = usize::from(area.width / 3).min(28);
        self.cursor.draw(canvas, area, self.history.games.len(), |place| {
            let summary = &self.history.games[place];
            let state = match (summary.finished, summary.people.iter().any(|person| person.won)) {
                (false, _) => Ink::Yellow.span(" ► "),
                (true, true) => Ink::Good.span(" ★ "),
                (true, false) => Ink::Dim.span(" ∙ "),
            };
            let name = Ink::of_picture(summary.game.guide().art).span(format!(
                "{}  {}",
                summary.header.date.strftime("%b %d"),
                pad(&summary.title, title)
            ));
            let headline = format!(
                "{}{}",
                if summary.finished { "" } else { "In progress: " },
                summary.headline
            );
            vec![
                name,
                state,
                Ink::Text.span(text::clip(&headline, usize::from(area.width) - title - 15)),
            ]
        });
    }
}
