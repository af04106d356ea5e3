//! Gen-Z Life's day planner.

mod draw;

use ratatui::layout::Rect;

use super::{Pause, Scene, Stage, Staged};
use crate::assets::Picture;
use crate::engine::{IllegalMove, Seen};
use crate::games::genz::{Activity, DAYS, Ending, Event, GenZ, Move, Plan, WEEKDAYS};
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::screen::Context;

const CARDS: usize = Activity::ALL.len();
/// The cursor's place on the button that starts the day.
const GO: usize = CARDS;

impl Staged for GenZ {
    type Stage = Planner;
}

#[derive(Default)]
pub(crate) struct Planner {
    picks: Vec<Activity>,
    cursor: usize,
    /// The day whose occasion is spelt out, if the player has chosen one.
    looking_at: Option<usize>,
}

impl Planner {
    fn plan(&self) -> Result<Plan, IllegalMove> {
        self.picks.clone().try_into()
    }

    fn pick(&mut self, card: usize) -> Result<(), IllegalMove> {
        IllegalMove::unless(
            self.picks.len() < 2,
            "The day is full. Take a card back, or live the day.",
        )?;
        let plan = Plan::try_from([&self.picks[..], &[Activity::ALL[card]]].concat())?;
        self.picks = plan.into();
        self.cursor = if plan.second.is_some() || plan.first == Activity::Skip { GO } else { card };
        Ok(())
    }

    /// The day whose occasion is spelt out: the chosen one, or else the next to have one.
    fn focus(&self, game: &GenZ) -> Option<usize> {
        self.looking_at.or_else(|| (game.day..DAYS).find(|&day| game.occasion(day).is_some()))
    }
}

impl Stage<GenZ> for Planner {
    fn beat(step: &Seen<GenZ>) -> u32 {
        if matches!(step.events[..], [Event::Attended { .. }, ..]) { 700 } else { 0 }
    }

    fn prepare(&mut self, _: &GenZ, _: &Context) {
        *self = Self::default();
    }

    fn pause(game: &GenZ, played: bool) -> Option<Pause> {
        let yesterday = WEEKDAYS[game.day.checked_sub(1).filter(|_| played)?];
        Some(Pause {
            text: format!("That was {yesterday}. {} is next.", WEEKDAYS[game.day]),
            label: "next morning",
        })
    }

    fn commands(&self, game: &GenZ) -> Vec<Command> {
        let mut commands = vec![
            Action::Confirm.to(if self.cursor == GO { "live the day" } else { "pick" }),
            Keys::Digits(CARDS).to("card"),
        ];
        commands.extend((!self.picks.is_empty()).then(|| Action::Erase.to("take back")));
        commands.push(Action::ROLL.to("go"));
        commands.extend(game.tuning.finals.as_ref().map(|_| Action::Next.to("calendar")));
        commands.push(Keys::ARROWS.to("move"));
        commands
    }

    fn act(&mut self, game: &GenZ, action: Action) -> Result<Option<Move>, IllegalMove> {
        match (action, self.cursor) {
            (Action::ROLL | Action::Start, _) | (Action::Confirm, GO) => {
                return self.plan().map(Move::Plan).map(Some);
            }
            (Action::Confirm, card) | (Action::Pick(card), _) => self.pick(card)?,
            (Action::Digit(number), _) => self.pick(usize::from(number) - 1)?,
            (Action::Erase, _) => {
                self.cursor = self.picks.pop().map_or(self.cursor, |activity| activity as usize)
            }
            (Action::Look(day), _) => self.looking_at = Some(day),
            (Action::Next, _) => {
                let after = self.focus(game).unwrap_or(game.day) + 1;
                self.looking_at =
                    (after..DAYS).chain(game.day..after).find(|&day| game.occasion(day).is_some());
            }
            (Action::Down, GO) => self.cursor = 0,
            (Action::Up, ..3) => self.cursor = GO,
            (Action::Up, card) => self.cursor = card - 3,
            (Action::Down, card) => self.cursor = (card + 3).min(GO),
            (Action::Left, card) => self.cursor = (card + GO) % (GO + 1),
            (Action::Right, card) => self.cursor = (card + 1) % (GO + 1),
            _ => {}
        }
        Ok(None)
    }

    fn suggest(&mut self, _: &GenZ, mv: &Move) {
        if let &Move::Plan(plan) = mv {
            self.picks = plan.into();
            self.cursor = GO;
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<GenZ>) {
        draw::planner(self, canvas, area, scene);
    }

    fn draw_result(canvas: &mut Canvas, area: Rect, game: &GenZ) {
        draw::report(canvas, area, game);
    }

    fn picture(game: &GenZ) -> Option<Picture> {
        Some(match game.ending()? {
            Ending::Thriving => Picture::Graduate,
            Ending::Balanced => Picture::Nap,
            Ending::Thread | Ending::Bankrupt => Picture::Noodles,
            Ending::BurnedOut | Ending::Burnout | Ending::Exhaustion => Picture::Battery,
            Ending::Disaster | Ending::Academic => Picture::Rain,
        })
    }

    fn epilogue(game: &GenZ) -> String {
        game.ending().map_or("", Ending::story).into()
    }
}
