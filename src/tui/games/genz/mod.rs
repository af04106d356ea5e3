//! Gen-Z Life's screen: the keys for planning a day and for a semester's choices.

mod calendar;
mod choosing;
mod day;
mod dilemma;
mod ending;
mod metrics;
mod planner;
mod planning;

mod student;

use ratatui::layout::Rect;

use super::{EndPage, EndScene, GameUi, HasUi, Pause, Scene};
use crate::engine::{IllegalMove, Remark, SeenMove, Tone};
use crate::games::genz::{Activity, DAYS, GenZ, LastOutcome, Move, Plan, WEEKDAYS};
use crate::text::{self, percent};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::screen::Context;
use crate::tui::size::Scale;
use crate::tui::widgets::DeliberateCursor;

const CARDS: usize = Activity::ALL.len();
/// The cursor's place on the button that starts the day.
const GO_BUTTON: usize = CARDS;

impl HasUi for GenZ {
    type Ui = GenZUi;
}

/// The state of Gen-Z Life's screen: the cursor and the half-made plan.
#[derive(Default)]
pub(crate) struct GenZUi {
    picks: Vec<Activity>,
    /// The planner's highlight.
    cursor: usize,
    /// The highlight among a semester's choices.
    choice: DeliberateCursor,
    /// The day whose occasion is described, if the player has chosen one.
    looking_at: Option<usize>,
}

impl GenZUi {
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
        self.cursor = if plan.second.is_some() || plan.first == Activity::Skip {
            GO_BUTTON
        } else {
            card
        };
        Ok(())
    }

    /// The day whose occasion is described: the chosen one, or else the next to have one.
    fn focus(&self, game: &GenZ) -> Option<usize> {
        self.looking_at
            .or_else(|| (game.day..DAYS).find(|&day| game.occasion(day).is_some()))
    }
}

impl GameUi<GenZ> for GenZUi {
    fn move_millis(step: &SeenMove<GenZ>) -> u32 {
        day::length(&step.events)
    }

    fn prepare(&mut self, _: &GenZ, _: &Context) {
        *self = Self::default();
    }

    fn pause(game: &GenZ, played: bool) -> Option<Pause> {
        if !played {
            return None;
        }
        let pause = |text: String, label: &'static str| Some(Pause { text, label });
        let warnings = game.warnings();
        match game.last_outcome? {
            LastOutcome::Answered => pause(
                format!("{} is still to plan.", WEEKDAYS[game.day]),
                "plan the day",
            ),
            LastOutcome::Discovered => {
                pause("Two of your picks work together.".into(), "start the week")
            }
            LastOutcome::Slept if !warnings.is_empty() => {
                pause(format!("Careful: {}.", warnings.join("; ")), "next morning")
            }
            LastOutcome::Slept if game.days_lived.len().is_multiple_of(DAYS) => pause(
                format!(
                    "Week {} scores {}.",
                    game.progress.marks.len(),
                    text::score(*game.progress.marks.last()?)
                ),
                "the weekend",
            ),
            LastOutcome::Slept => {
                let occasion = game
                    .occasion(game.day)
                    .map(|occasion| format!(": {}", occasion.name))
                    .unwrap_or_default();
                pause(
                    format!("Tomorrow is {}{occasion}.", WEEKDAYS[game.day]),
                    "next morning",
                )
            }
        }
    }

    fn note(&self, game: &GenZ) -> Option<Remark> {
        if !game.is_planning() {
            return self.choice.note();
        }
        let mut warnings = Vec::new();
        if let Ok(plan) = self.plan() {
            let forecast = game.today().forecast(game.student, plan);
            warnings.extend(forecast.ending.map(|(ending, chance)| {
                format!("{} chance of {}", percent(chance), ending.name())
            }));
            if forecast.crash > 0.0 {
                warnings.push(format!("{} chance of a crash", percent(forecast.crash)));
            }
        }
        warnings.extend(game.warnings());
        Some(match Activity::ALL.get(self.cursor) {
            _ if !warnings.is_empty() => Tone::Bad.say(warnings.join(" · ")),
            Some(&activity) if activity != Activity::Skip => {
                Tone::Plain.say(format!("Risk: {}.", game.risk(activity)))
            }
            _ => return None,
        })
    }

    fn commands(&self, game: &GenZ) -> Vec<Command> {
        if !game.is_planning() {
            return vec![
                Action::Confirm.to("choose"),
                Keys::Digits(game.options().len().min(9)).to("pick"),
                Keys::ARROWS.to("move"),
            ];
        }
        let mut commands = vec![
            Action::Confirm.to(if self.cursor == GO_BUTTON {
                "live the day"
            } else {
                "pick"
            }),
            Keys::Digits(CARDS).to("card"),
        ];
        if !self.picks.is_empty() {
            commands.push(Action::Erase.to("take back"));
        }
        commands.push(Action::ROLL.to("go"));
        if game.has_calendar() {
            commands.push(Action::Next.to("calendar"));
        }
        commands.push(Keys::ARROWS.to("move"));
        commands
    }

    fn act(&mut self, game: &GenZ, action: Action) -> Result<Option<Move>, IllegalMove> {
        if !game.is_planning() {
            let options = game.options();
            let chosen = self.choice.act(action, options.len());
            return Ok(chosen.map(|place| options[place].clone()));
        }
        match (action, self.cursor) {
            (Action::ROLL | Action::Start, _) | (Action::Confirm, GO_BUTTON) => {
                return self.plan().map(Move::Plan).map(Some);
            }
            (Action::Confirm, card) | (Action::Pick(card), _) => self.pick(card)?,
            (Action::Digit(number), _) => self.pick(usize::from(number) - 1)?,
            (Action::Erase, _) => {
                self.cursor = self
                    .picks
                    .pop()
                    .map_or(self.cursor, |activity| activity as usize)
            }
            (Action::Highlight(card), _) => self.cursor = card,
            (Action::Look(day), _) => self.looking_at = Some(day),
            (Action::Next, _) => {
                let after = self.focus(game).unwrap_or(game.day) + 1;
                self.looking_at = (after..DAYS)
                    .chain(game.day..after)
                    .find(|&day| game.occasion(day).is_some());
            }
            (Action::Left, card) => self.cursor = card.checked_sub(3).unwrap_or(GO_BUTTON),
            (Action::Right, GO_BUTTON) => self.cursor = 0,
            (Action::Right, card) => self.cursor = (card + 3).min(GO_BUTTON),
            (Action::Up, card) => self.cursor = (card + GO_BUTTON) % (GO_BUTTON + 1),
            (Action::Down, card) => self.cursor = (card + 1) % (GO_BUTTON + 1),
            _ => {}
        }
        Ok(None)
    }

    fn suggest(&mut self, game: &GenZ, mv: &Move) {
        self.choice.cursor.0 = game
            .options()
            .iter()
            .position(|option| option == mv)
            .unwrap_or(0);
        if let &Move::Plan(plan) = mv {
            self.picks = plan.into();
            self.cursor = GO_BUTTON;
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<GenZ>) {
        let game = scene.game;
        let choice = scene
            .steps
            .iter()
            .rev()
            .find(|step| step.by.is_some())
            .and_then(|step| step.events.last());
        match choice.and_then(|event| choosing::outcome(game, event)) {
            _ if scene.active && game.is_planning() && canvas.size.scale() < Scale::Large => {
                self.draw_planner(canvas, area, game)
            }
            _ if scene.active && game.is_planning() => self.draw_planning(canvas, area, game),
            _ if scene.active && game.dilemma().is_some() => self.draw_dilemma(canvas, area, game),
            _ if scene.active => self.draw_offers(canvas, area, game),
            Some(card) => choosing::draw_outcome(canvas, area, &card),
            None if game.days_lived.is_empty() => {
                student::room(canvas, area.pad(1, 1), game, game.student.stats)
            }
            None => day::draw(canvas, area, scene),
        }
    }

    fn ending_pages(game: &GenZ) -> Vec<(EndPage, &'static str)> {
        ending::pages(game)
    }

    fn draw_ending(&self, canvas: &mut Canvas, area: Rect, finish: &EndScene<GenZ>) {
        ending::draw(canvas, area, finish);
    }
}
