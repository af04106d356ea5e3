//! The coach's review of a game.

use ratatui::layout::Rect;

use crate::engine::{Decision, Playthrough, Review, Stopped};
use crate::session::{Job, Workers};
use crate::text::{pad, percent};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::{Route, Source};
use crate::tui::screen::{Chrome, Context, Screen, Transition, waiting};
use crate::tui::stages::Staged;
use crate::tui::widgets::{Cursor, bar, columns};

const WORST: Action = Action::Letter('w');

pub(crate) struct ReviewScreen<G: Staged> {
    game: Playthrough<G>,
    job: Option<Job<Result<Vec<Review>, Stopped>>>,
    /// One for each person. The first is on show.
    reviews: Vec<Review>,
    cursor: Cursor,
}

impl<G: Staged> ReviewScreen<G> {
    pub(crate) fn new(game: Playthrough<G>, workers: &Workers) -> Self {
        let copy = game.clone();
        Self {
            game,
            job: Some(workers.start(move |watch| Review::all(&copy, watch))),
            reviews: Vec::new(),
            cursor: Cursor(0),
        }
    }
}

/// A grade that reads without colour, as in chess.
fn grade(made: &Decision) -> (&'static str, Ink) {
    match made.severity {
        _ if made.is_best() => ("★ ", Ink::Good),
        ..0.25 => ("ok", Ink::Text),
        ..1.0 => ("? ", Ink::Yellow),
        _ => ("??", Ink::Bad),
    }
}

fn draw_chart(canvas: &mut Canvas, mut area: Rect, review: &Review, par: f64) {
    let (luck, skill): (Vec<f64>, Vec<f64>) = review.luck_and_skill().into_iter().unzip();
    let range = luck
        .iter()
        .chain(&skill)
        .fold((0.0, 0.0), |(low, high), &value| (value.min(low), value.max(high)));
    canvas.rule(
        area.take_top(1),
        &format!("Running totals in points, against {par:.1} expected with best play"),
    );
    for (mut half, (name, values, ink)) in
        area.split(2).into_iter().zip([("Luck", luck, Ink::Blue), ("Skill", skill, Ink::Good)])
    {
        let mut label = half.take_left(8);
        canvas.line(label.take_top(1), ink.bold(name));
        canvas.line(label, Ink::Text.span(format!("{:+.1}", values.last().unwrap_or(&0.0))));
        half.take_right(2);
        columns(canvas, half, &values, range, ink);
    }
}

impl<G: Staged> Screen for ReviewScreen<G> {
    fn chrome(&self, _: &Context) -> Chrome {
        let note =
            waiting(self.job.as_ref().map(Job::progress), "The coach is going through the game");
        let estimated =
            self.reviews.iter().flat_map(|review| &review.decisions).any(|made| !made.exact);
        let corner = if estimated { "costs are estimates" } else { "costs are exact" };
        Chrome {
            title: format!("{} · review", self.game.state().title()),
            corner: corner.into(),
            note,
            ..Chrome::of(G::GAME.guide())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let Some(review) = self.reviews.first() else { return Vec::new() };
        let mut commands =
            vec![Action::Confirm.to("see it in the replay"), Keys::UP_DOWN.to("move")];
        commands.extend(review.worst().map(|_| WORST.to("worst")));
        commands.extend((self.reviews.len() > 1).then(|| Action::Next.to("next player")));
        commands
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let Some(review) = self.reviews.first() else { return Transition::Stay };
        match (action, self.cursor.browse(action, review.decisions.len())) {
            (_, Some(place)) => {
                let game = Source::Game(Box::new(G::any(self.game.clone())));
                return Transition::Open(Route::Replay {
                    game,
                    moves: review.decisions[place].index,
                });
            }
            (WORST, _) => self.cursor = review.worst().map_or(self.cursor, Cursor),
            (Action::Next, _) => {
                self.reviews.rotate_left(1);
                self.cursor = Cursor(0);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        match Job::finish(&mut self.job) {
            Some(Ok(reviews)) => self.reviews = reviews,
            Some(Err(stopped)) => return context.refuse(stopped),
            None => {}
        }
        Transition::Stay
    }

    fn is_moving(&self, _: &Context) -> bool {
        self.job.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let Some(review) = self.reviews.first() else {
            return canvas.centre(
                area.middle(area.width, 1),
                Ink::Dim.span(if self.job.is_some() {
                    ""
                } else {
                    "Nobody in this game had a choice for the coach to weigh."
                }),
            );
        };
        let mut area = area.pad(1, 0).middle(116, 42);
        let accuracy = (review.accuracy() * 100.0).round() as i64;
        let best = review.decisions.iter().filter(|made| made.is_best()).count();
        let lead = vec![
            Ink::Text.bold(&review.name),
            Ink::Dim.span("  accuracy "),
            Ink::Accent.bold(format!("{} ", percent(review.accuracy()))),
        ];
        let tail = Ink::Dim.span(format!("  {best} of {} best", review.decisions.len()));
        canvas.line(
            area.take_top(1),
            [lead, bar(area.width / 5, accuracy, accuracy, 100, Ink::Accent), vec![tail]].concat(),
        );
        let worst = review.worst().map(|place| &review.decisions[place]);
        canvas.line(
            area.take_top(1),
            worst.map_or(Ink::Good.span("No mistakes at all."), |made| {
                Ink::Bad.span(format!("Worst: {}, which cost {}.", made.played, made.cost))
            }),
        );
        if let Some(par) = review.par() {
            draw_chart(canvas, area.take_bottom(area.height * 2 / 7 + 1), review, par);
        }
        let played = usize::from(area.width - 8) * 2 / 5;
        let better = usize::from(area.width - 8) * 7 / 20;
        canvas.rule(area.take_top(1), "");
        canvas.line(
            area.take_top(1),
            Ink::Dim.span(format!(
                "     {}  {} Cost",
                pad("Played", played),
                pad("Better", better)
            )),
        );
        self.cursor.draw(canvas, area, review.decisions.len(), |place| {
            let made = &review.decisions[place];
            let (mark, ink) = grade(&review.decisions[place]);
            let rest = if made.is_best() {
                String::new()
            } else {
                format!(" {} {}", pad(&made.best, better), made.cost)
            };
            vec![ink.span(format!("{mark} {}", pad(&made.played, played))), Ink::Text.span(rest)]
        });
    }
}
