//! The end of any game.

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::{Reader, replay::Replay, review::ReviewScreen, setup::Setup};
use crate::assets::Picture;
use crate::catalogue::Options;
use crate::engine::{Playthrough, Seat, Tone};
use crate::text;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command};
use crate::tui::job::Job;
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::stages::{Stage, Staged};
use crate::tui::widgets::art;

pub(crate) const REVIEW: Action = Action::Letter('v');
pub(crate) const REPLAY: Action = Action::Letter('r');
const REPORT: Action = Action::Letter('f');

pub(crate) struct Ending<G: Staged> {
    game: Playthrough<G>,
    options: Option<Options>,
    /// Where the final report was written, or why nothing was.
    filed: Option<String>,
    streak: Option<usize>,
    counting: Option<Job<usize>>,
}

impl<G: Staged> Ending<G> {
    pub(crate) fn new(
        game: Playthrough<G>,
        options: Option<Options>,
        keepsake: Option<PathBuf>,
        trouble: Option<String>,
        context: &Context,
    ) -> Self {
        let store = context.store.clone();
        let name = game.state().name(Seat(0)).to_owned();
        let counting = game.header.daily.map(|_| {
            Job::start(context, move |_| {
                store.history().daily_streak(G::GAME, &name, store.now().date())
            })
        });
        let filed = trouble.or(keepsake.map(|path| format!("Final stats: {}", path.display())));
        Self { game, options, filed, streak: None, counting }
    }

    fn picture(&self) -> Picture {
        let won = self
            .game
            .standings()
            .iter()
            .enumerate()
            .any(|(seat, standing)| standing.won && self.game.is_person(Seat(seat)));
        let own =
            G::Stage::picture(self.game.state()).filter(|_| self.game.header.resigned.is_none());
        own.unwrap_or(if won { Picture::Trophy } else { Picture::Rain })
    }

    /// Achievements, the daily's summary, and why the game is not ranked.
    fn honours(&self) -> Vec<(Ink, String)> {
        let state = self.game.state();
        let seats = (0..state.players().len())
            .map(Seat)
            .map(|seat| (seat, self.game.feats(seat)))
            .filter(|(_, feats)| !feats.is_empty());
        let mut lines: Vec<(Ink, String)> = seats
            .map(|(seat, feats)| {
                (Ink::Yellow, format!("★ {}: {}", state.name(seat), text::list(feats)))
            })
            .collect();
        lines.extend(self.game.share().into_iter().flatten().map(|line| (Ink::Cyan, line)));
        lines.extend(self.streak.map(|streak| (Ink::Cyan, format!("Daily streak: {streak}"))));
        lines.extend(
            self.game
                .header
                .unranked()
                .map(|why| (Ink::Dim, format!("Not on the leaderboard: {why}."))),
        );
        lines
    }
}

impl<G: Staged> Screen for Ending<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let state = self.game.state();
        let note = self.filed.as_ref().map(|text| Tone::Plain.say(text));
        Chrome {
            title: state.title(),
            corner: format!("seed {}", self.game.header.seed),
            accent: G::Stage::accent(state),
            note,
            ..Chrome::of(G::GAME.guide())
        }
    }

    fn commands(&self) -> Vec<Command> {
        vec![
            Action::Confirm.to("play again"),
            REVIEW.to("review"),
            REPLAY.to("replay"),
            REPORT.to("full report"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            REVIEW => Transition::push(ReviewScreen::new(self.game.clone(), context)),
            REPLAY => Transition::push(Replay::new(self.game.clone(), 0)),
            REPORT => {
                let lines = self
                    .game
                    .state()
                    .report()
                    .into_iter()
                    .chain(self.honours().into_iter().map(|(_, line)| line))
                    .chain(self.filed.clone());
                Transition::push(Reader::titled(
                    "Report",
                    [Tone::Heading.say(self.game.headline())]
                        .into_iter()
                        .chain(lines.map(|line| Tone::Plain.say(line)))
                        .collect(),
                ))
            }
            _ => Transition::replace(match self.options.take() {
                Some(options) => Setup::again(options, context),
                None => {
                    let mut options = context.store.options(G::GAME, &context.config);
                    _ = options.set_mode(self.game.state().mode());
                    Setup::new(options, context)
                }
            }),
        }
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        self.streak = Job::finish(&mut self.counting).or(self.streak);
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let large = area.width >= 118 && area.height >= 36;
        let mut area = if large { area.middle(124, 38) } else { area.pad(1, 0).middle(90, 24) };
        let state = self.game.state();
        let pictured = area.width >= 74;
        let width = area.width - if large { 60 } else { 30 * u16::from(pictured) };
        let texts = [(Ink::Accent, self.game.headline()), (Ink::Text, G::Stage::epilogue(state))]
            .into_iter()
            .chain(self.honours());
        let lines: Vec<(Ink, String)> = texts
            .filter(|(_, text)| !text.is_empty())
            .flat_map(|(ink, text)| wrap(&text, width).into_iter().map(move |line| (ink, line)))
            .collect();
        let mut top = area.take_top((lines.len() as u16).max(if large {
            20
        } else {
            10 * u16::from(pictured)
        }));
        let words = top.take_right(width).middle(width, lines.len() as u16);
        art(canvas, top, self.picture());
        for (row, (ink, line)) in words.rows().zip(lines) {
            canvas.line(row, if ink == Ink::Accent { ink.bold(line) } else { ink.span(line) });
        }
        canvas.rule(area.take_top(1), "");
        G::Stage::draw_result(canvas, area, state);
    }
}
