//! Asks for a move in plain text, and reads the answer.

use super::week::Forecast;
use super::{Activity, CardFace, DAYS, GenZ, Move, Plan, Stat};
use crate::engine::{IllegalMove, Prompt, Wording};
use crate::text;

/// From this chance on, a crash or an ending is spoken of as what would happen.
const LIKELY: f64 = 0.5;

/// How much a prompt tells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Whole,
    /// Only what a listener has not heard on earlier days.
    News,
}

impl GenZ {
    pub(super) fn prompt_in(&self, detail: Detail) -> Prompt {
        if self.is_planning() {
            self.planning_prompt(detail)
        } else {
            self.choice_prompt()
        }
    }

    fn morning_line(&self) -> String {
        let date = self.date();
        format!(
            "Day {} of {}, {}. {}.",
            date + 1,
            self.length(),
            self.date_in_words(date),
            self.stats_line()
        )
    }

    fn choice_prompt(&self) -> Prompt {
        // Until a student is chosen, there are no stats to tell.
        let mut status = Vec::from_iter(match self.dilemma() {
            Some(_) => Some(self.morning_line()),
            None => self.persona().map(|_| self.stats_line() + "."),
        });
        let scene = self.semester().zip(self.dilemma());
        status.extend(scene.map(|(semester, scene)| semester.scene_heading(scene) + "."));
        status.push(self.question());
        let options = self.options();
        let choices = options
            .iter()
            .filter_map(|mv| self.choice(mv))
            .map(|choice| {
                let line = format!(
                    "{}: {}. {}",
                    choice.name,
                    choice.terms.join(". "),
                    choice.about
                );
                line.trim_end().to_owned()
            });
        Prompt {
            status,
            choices: choices.collect(),
            question: "Choose".into(),
            secret: false,
        }
    }

    fn planning_prompt(&self, detail: Detail) -> Prompt {
        let mut status = vec![self.morning_line()];
        status.extend(self.warning());
        // The week is told whole on Monday. After that, today and tomorrow are enough.
        let tells_week = detail == Detail::Whole || self.day == 0;
        // A semester's nights differ from day to day.
        if self.has_hands() || tells_week && self.has_nightly_costs() {
            status.push(format!(
                "The night brings: {}.",
                self.today().upkeep.in_words()
            ));
        }
        let days = (self.day..DAYS).take(if tells_week { DAYS } else { 2 });
        status.extend(days.filter_map(|day| self.occasion_line(day)));
        status.extend(self.milestone_line().map(|line| line + "."));
        let tomorrow = self.tomorrows_cards();
        if !tomorrow.is_empty() {
            let names = tomorrow.iter().map(|card| card.name);
            status.push(format!("Tomorrow's hand: {}.", text::list(names)));
        }

        let cards = self.cards();
        let is_told = |card: &CardFace| {
            detail == Detail::Whole
                || self.has_hands()
                || card.company.is_some()
                || self.is_special(self.day, card.activity)
        };
        let crashing: Vec<&str> = cards
            .iter()
            .filter(|card| !is_told(card) && self.crash_chance(card.activity) >= LIKELY)
            .map(|card| card.name)
            .collect();
        if !crashing.is_empty() {
            status.push(format!("You would crash after: {}.", text::list(crashing)));
        }
        let is_fatal = |card: &&CardFace| {
            let forecast = self
                .today()
                .forecast(self.student, Plan::only(card.activity));
            forecast.ending.is_some_and(|(_, chance)| chance >= LIKELY)
        };
        let fatal: Vec<&str> = cards
            .iter()
            .filter(is_fatal)
            .map(CardFace::short_name)
            .collect();
        if !fatal.is_empty() {
            status.push(format!(
                "You would drop out tonight after any one of these alone: {}.",
                text::list(fatal)
            ));
        }
        let line = |card: &CardFace| {
            if is_told(card) {
                self.card_line(card)
            } else {
                String::new()
            }
        };
        let question = match detail {
            Detail::Whole => "Plan one activity or two, such as 5 1",
            Detail::News => "Plan the day, or type /list",
        };
        Prompt {
            status,
            choices: cards.iter().map(line).collect(),
            question: question.into(),
            secret: false,
        }
    }

    fn crash_chance(&self, activity: Activity) -> f64 {
        self.today()
            .forecast(self.student, Plan::only(activity))
            .crash
    }

    fn card_line(&self, card: &CardFace) -> String {
        let effect = self.today().odds[card.activity as usize].smooth;
        let mut sentences = vec![format!("{}: {}.", card.name, effect.in_words())];
        sentences.extend(
            card.company
                .map(|person| format!("Time with {}.", person.name)),
        );
        sentences.extend((card.steps > 0).then(|| "A step to your ambition.".into()));
        sentences.push(self.risk(card.activity));
        let crash = self.crash_chance(card.activity);
        sentences
            .extend((crash > 0.0).then(|| format!("{} chance of a crash.", text::percent(crash))));
        sentences.join(" ")
    }

    /// What a plan would probably come to, without making it.
    pub(super) fn read_forecast(&self, entry: &str) -> String {
        if !self.is_planning() || entry.is_empty() {
            return "When you plan a day, type /try and a plan, such as /try 5 1.".into();
        }
        let plan = match self.typed_plan(entry) {
            Ok(plan) => plan,
            Err(why) => return why.0,
        };
        let Forecast {
            likely,
            passes,
            crash,
            ending,
        } = self.today().forecast(self.student, plan);
        let stats = Stat::ALL.map(|stat| format!("{} {}", stat.name(), likely[stat]));
        let mut sentences = vec![format!(
            "{} most likely leaves {}.",
            self.describe(&Move::Plan(plan)),
            text::list(stats)
        )];
        sentences.extend(passes.map(|passes| {
            format!(
                "That {} today's test.",
                if passes { "passes" } else { "fails" }
            )
        }));
        sentences
            .extend((crash > 0.0).then(|| format!("{} chance of a crash.", text::percent(crash))));
        sentences.extend(ending.map(|(ending, chance)| {
            format!(
                "{} chance of ending early: {}.",
                text::percent(chance),
                ending.name()
            )
        }));
        sentences.join(" ")
    }

    pub(super) fn typed_move(&self, entry: &str) -> Result<Move, IllegalMove> {
        if !self.is_planning() {
            let mut options = self.options();
            return Ok(options.swap_remove(Prompt::choice(entry, options.len())?));
        }
        self.typed_plan(entry).map(Move::Plan)
    }

    fn typed_plan(&self, entry: &str) -> Result<Plan, IllegalMove> {
        let cards = self.cards();
        let named = |word: &str| match Activity::with_id(&word.to_lowercase()) {
            Some(activity) => Ok(activity),
            None => Prompt::choice(word, cards.len()).map(|place| cards[place].activity),
        };
        let words = entry.split([' ', ',', '+']).filter(|word| !word.is_empty());
        let plan = words
            .map(named)
            .collect::<Result<Vec<_>, _>>()?
            .try_into()?;
        self.check_cards(plan)?;
        Ok(plan)
    }
}
