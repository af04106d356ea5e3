//! Gen-Z Life's screen: the keys for planning a day and for a semester's choices.

mod ahead;
mod choosing;
mod dilemma;
mod ending;
mod evening;
mod metrics;
mod planner;
mod student;
mod table;

use ratatui::layout::Rect;

use super::{EndPage, EndScene, GameUi, HasUi, Pause, Scene};
use crate::engine::{IllegalMove, Remark, SeenMove, Tone};
use crate::games::genz::{Activity, DAYS, GenZ, LastOutcome, Move, Plan, WEEKDAYS};
use crate::text::percent;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::screen::Context;

use crate::tui::widgets::DeliberateCursor;

impl HasUi for GenZ {
    type Ui = GenZUi;
}

/// The state of Gen-Z Life's screen: the cursor and the half-made plan.
#[derive(Default)]
pub(crate) struct GenZUi {
    picks: Vec<Activity>,
    /// The planner's highlight: a card or, just past the last, the button that starts the day.
    cursor: usize,
    /// The highlight among a semester's choices.
    choice: DeliberateCursor,
    /// Whether the page of what is coming is open.
    is_looking_ahead: bool,
}

impl GenZUi {
    fn plan(&self) -> Result<Plan, IllegalMove> {
        self.picks.clone().try_into()
    }

    fn pick(&mut self, game: &GenZ, place: usize) -> Result<(), IllegalMove> {
        let cards = game.cards();
        let Some(card) = cards.get(place) else {
            return Ok(());
        };
        IllegalMove::unless(
            self.picks.len() < 2,
            "The day is full. Take a card back, or live the day.",
        )?;
        let plan = Plan::try_from([&self.picks[..], &[card.activity]].concat())?;
        game.check_cards(plan)?;
        self.picks = plan.into();
        let is_full = plan.second.is_some() || plan.first == Activity::Skip;
        self.cursor = if is_full { cards.len() } else { place };
        Ok(())
    }

    /// Today's occasion, and whether the plan so far meets its test.
    fn todays_occasion(&self, game: &GenZ) -> Option<String> {
        let line = game.occasion_line(game.day)?;
        let passes = self
            .plan()
            .ok()
            .and_then(|plan| game.today().forecast(game.student, plan).passes);
        Some(match passes {
            Some(true) => format!("{line} This plan should do it."),
            Some(false) => format!("{line} This plan falls short."),
            None => line,
        })
    }

    /// What the plan so far risks.
    fn risks(&self, game: &GenZ) -> Vec<String> {
        let Ok(plan) = self.plan() else {
            return Vec::new();
        };
        let forecast = game.today().forecast(game.student, plan);
        let ending = forecast
            .ending
            .map(|(_, chance)| format!("{} chance of dropping out tonight.", percent(chance)));
        let crash = (forecast.crash > 0.0).then(|| {
            format!(
                "{} chance of a crash, when Energy or Happiness hits 0.",
                percent(forecast.crash)
            )
        });
        ending.into_iter().chain(crash).collect()
    }
}

impl GameUi<GenZ> for GenZUi {
    fn move_millis(step: &SeenMove<GenZ>) -> u32 {
        evening::length(&step.events)
    }

    fn prepare(&mut self, _: &GenZ, _: &Context) {
        *self = Self::default();
    }

    fn pause(game: &GenZ, played: bool) -> Option<Pause> {
        if !played {
            return None;
        }
        let pause = |text: String, label: &'static str| Some(Pause { text, label });
        let warning = game.warning();
        match game.last_outcome? {
            LastOutcome::Answered => pause(
                format!("{} is still to plan.", WEEKDAYS[game.day]),
                "plan the day",
            ),
            LastOutcome::Discovered => {
                pause("Two of your picks work together.".into(), "start the week")
            }
            LastOutcome::Slept if game.days_lived.len().is_multiple_of(DAYS) => {
                let result = game.semester()?.week_result(game)?;
                pause(
                    Vec::from_iter([result].into_iter().chain(warning)).join(" "),
                    "start the weekend",
                )
            }
            LastOutcome::Slept if warning.is_some() => pause(warning?, "next morning"),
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
        if self.is_looking_ahead {
            return None;
        }
        // What the plan itself risks matters more, and the note has no room for both.
        let mut warnings = self.risks(game);
        if warnings.is_empty() {
            warnings.extend(game.warning());
        }
        if warnings.is_empty() {
            let next = (game.day..DAYS).find_map(|day| game.occasion_line(day));
            return self
                .todays_occasion(game)
                .or(next)
                .map(|line| Tone::Plain.say(line));
        }
        // Any other occasion shows in the table.
        let has_test = game
            .occasion(game.day)
            .is_some_and(|occasion| occasion.test.is_some());
        warnings.extend(self.todays_occasion(game).filter(|_| has_test));
        Some(Tone::Bad.say(warnings.join(" ")))
    }

    fn is_nested(&self) -> bool {
        self.is_looking_ahead
    }

    fn commands(&self, game: &GenZ) -> Vec<Command> {
        if self.is_looking_ahead {
            return vec![Action::Confirm.to("plan the day"), Action::Next.to("close")];
        }
        if !game.is_planning() {
            return match game.options()[..] {
                [Move::Become(_)] => vec![Action::Confirm.to("begin the year")],
                ref options => vec![
                    Action::Confirm.to("choose"),
                    Keys::Digits(options.len().min(9)).to("pick"),
                    Keys::ARROWS.to_move(),
                ],
            };
        }
        let cards = game.cards().len();
        let mut commands = vec![Action::Confirm.to(if self.cursor == cards {
            "live the day"
        } else {
            "pick"
        })];
        if !self.picks.is_empty() {
            commands.push(Action::Erase.to("take back"));
        }
        if game.has_calendar() {
            commands.push(Action::Next.to("look ahead"));
        }
        commands.extend([
            Keys::Digits(cards).to("row"),
            Action::ROLL.to("go").on_main_button(),
            Keys::ARROWS.to_move(),
        ]);
        commands
    }

    fn act(&mut self, game: &GenZ, action: Action) -> Result<Option<Move>, IllegalMove> {
        if !game.is_planning() {
            let options = game.options();
            let chosen = self.choice.act(action, options.len());
            return Ok(chosen.map(|place| options[place].clone()));
        }
        if self.is_looking_ahead || action == Action::Next {
            self.is_looking_ahead = !self.is_looking_ahead;
            return Ok(None);
        }
        let cards = game.cards();
        let button = cards.len();
        match action {
            Action::Confirm if self.cursor < button => self.pick(game, self.cursor)?,
            Action::Confirm | Action::ROLL => {
                return self.plan().map(Move::Plan).map(Some);
            }
            Action::Pick(place) => self.pick(game, place)?,
            Action::Digit(number) => self.pick(game, usize::from(number) - 1)?,
            Action::Erase => {
                let taken_back = self.picks.pop();
                let place = cards
                    .iter()
                    .position(|card| Some(card.activity) == taken_back);
                self.cursor = place.unwrap_or(self.cursor);
            }
            Action::Highlight(place) => self.cursor = place.min(button),
            Action::Up | Action::Left => self.cursor = (self.cursor + button) % (button + 1),
            Action::Down | Action::Right => self.cursor = (self.cursor + 1) % (button + 1),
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
            self.cursor = game.cards().len();
            self.is_looking_ahead = false;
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
            _ if scene.active && self.is_looking_ahead => ahead::draw(canvas, area, game),
            _ if scene.active && game.is_planning() => planner::draw(self, canvas, area, game),
            _ if scene.active && game.dilemma().is_some() => self.draw_dilemma(canvas, area, game),
            _ if scene.active => self.draw_offers(canvas, area, game),
            Some(card) => choosing::draw_outcome(canvas, area, &card),
            None if game.days_lived.is_empty() => {
                student::room(canvas, area.pad(1, 1), game, game.student.stats)
            }
            None => evening::draw(canvas, area, scene),
        }
    }

    fn ending_pages(game: &GenZ) -> Vec<(EndPage, &'static str)> {
        ending::pages(game)
    }

    fn draw_ending(&self, canvas: &mut Canvas, area: Rect, finish: &EndScene<GenZ>) {
        ending::draw(canvas, area, finish);
    }
}
