//! Lion King's puzzles: the last tiles of Legends, once the rival has arrived. Every spin, event and
//! attempt that is left is then tried, so the figure is the exact final total to expect.

use serde_json::{Value, json};

use super::drawbacks::Drawback;
use super::reasons::Reason;
use super::{Hand, Lion, Move, Phase, Race, SPINNER, Trait};
use crate::engine::{
    Coach, Contrast, JobControl, Level, MoveValues, PuzzleSource, Seat, SeededRng, Stopped, Theme,
    Turn, Unit, View, pick,
};

const FINAL_STEPS: Theme = Theme {
    id: "final-steps",
    name: "Final steps",
    idea: "Once your rival is home there is no hurry. Stop on a tile that pays if you can, and go straight home if what is left would only cost you.",
    unit: Unit::Points,
    margin: 150.0,
    is_easy: true,
    line: None,
};
const WAGER: Theme = Theme {
    id: "wager",
    name: "Weigh the odds",
    idea: "Multiply each prize by its chance, and count 100 of a trait as what it fetches at the goal. The larger prize is not always the better bet.",
    unit: Unit::Points,
    margin: 100.0,
    is_easy: true,
    line: None,
};
const CASH_IN: Theme = Theme {
    id: "cash-in",
    name: "Cash in",
    idea: "Traits sell for more on a trail, but only once. Sell when the trail is as long as it is likely to get.",
    unit: Unit::Points,
    margin: 150.0,
    is_easy: true,
    line: None,
};

/// Further from the goal than this, there are too many outcomes to try them all.
const MOST_TILES: usize = 5;
const MOST_POSITIONS: usize = 6_000;

/// An exhaustive search of the rest of one lion's race.
struct EndgameSearch<'a> {
    game: &'a Lion,
    seat: Seat,
    happened: Vec<usize>,
    positions: usize,
}

impl EndgameSearch<'_> {
    /// Chance's moves with their chances. `None` for a riddle, whose outcome has no known odds.
    fn draws(&self, race: &Race) -> Option<Vec<(Move, f64)>> {
        let course = &self.game.course;
        let evenly = |moves: Vec<Move>| {
            let chance = 1.0 / moves.len() as f64;
            moves.into_iter().map(|mv| (mv, chance)).collect()
        };
        Some(match race.phase {
            Phase::Spinning => evenly((1..=SPINNER).map(Move::Spun).collect()),
            Phase::Respinning(first) => evenly(
                (1..=SPINNER)
                    .filter(|&spin| spin != first)
                    .map(Move::Spun)
                    .collect(),
            ),
            Phase::DrawingTell => evenly(Hand::ALL.map(Move::Hand).into()),
            Phase::Throwing { tell, .. } => Hand::ALL
                .map(|hand| {
                    (
                        Move::Hand(hand),
                        Race::throw_odds(course, tell, hand) / 100.0,
                    )
                })
                .into(),
            Phase::Trying(attempt) => {
                let odds = f64::from(race.odds(course, attempt)) / 100.0;
                vec![(Move::Luck(true), odds), (Move::Luck(false), 1.0 - odds)]
            }
            Phase::Grassland => {
                let fresh: Vec<usize> = race
                    .deck(course)
                    .iter()
                    .copied()
                    .filter(|event| !self.happened.contains(event))
                    .collect();
                let deck = if fresh.is_empty() {
                    race.deck(course)
                } else {
                    &fresh
                };
                let odds =
                    f64::from(course.tuning.event_chance) / 100.0 * f64::from(!deck.is_empty());
                let events = deck
                    .iter()
                    .map(|&event| (Move::Event(event), odds / deck.len() as f64));
                events.chain([(Move::Quiet, 1.0 - odds)]).collect()
            }
            _ => return None,
        })
    }

    /// The final total to expect after a move, with best play. `None` if the search meets a riddle
    /// or grows too large.
    fn after(&mut self, mut race: Race, mv: &Move) -> Option<f64> {
        self.positions = Some(self.positions + 1).filter(|&tried| tried <= MOST_POSITIONS)?;
        let course = &self.game.course;
        race.step(course, mv);
        let known = self.happened.len();
        if let Move::Event(event) = *mv {
            self.happened.push(event);
        }
        let total = match race.turn(course) {
            Turn::Over => course.tuning.worth(race.all[self.seat.0].stats) as f64,
            Turn::Chance(_) => {
                let possible = self
                    .draws(&race)?
                    .into_iter()
                    .filter(|&(_, chance)| chance > 0.0);
                possible
                    .map(|(mv, chance)| Some(chance * self.after(race, &mv)?))
                    .sum::<Option<f64>>()?
            }
            Turn::Seat(_) => {
                let options = race.options(course);
                options
                    .iter()
                    .try_fold(f64::MIN, |best, mv| Some(best.max(self.after(race, mv)?)))?
            }
        };
        self.happened.truncate(known);
        Some(total)
    }
}

impl Lion {
    fn tiles_ahead(&self) -> Vec<&str> {
        let runner = self.race.runner();
        (runner.tile + 1..=self.race.goal)
            .map(|place| self.theme().tile(self.course.tile(runner.lane(), place)))
            .collect()
    }

    fn tiles_left(&self) -> usize {
        self.race.goal - self.race.runner().tile
    }
}

impl PuzzleSource for Lion {
    const THEMES: &'static [Theme] = &[WAGER, FINAL_STEPS, CASH_IN];

    /// The rival takes its longest moves, while the player seeks good tiles and never converts.
    fn search_move(_: &Theme, view: &View<Self>, rng: &mut SeededRng) -> Option<Move> {
        let mut strides = view.options();
        strides.retain(|mv| matches!(mv, Move::Go(_)));
        match view.race.phase {
            Phase::Menu => Some(Move::Spin),
            _ if strides.is_empty() => {
                Self::choose(Level::Random, view, rng, &JobControl::default()).ok()
            }
            _ if view.race.seat != Seat(0) => strides.pop(),
            _ => {
                let tile = |mv: &Move| {
                    Some(view.course.tile(
                        view.race.runner().lane(),
                        view.race.target(&view.course, mv)?,
                    ))
                };
                let find = strides
                    .iter()
                    .find(|mv| tile(mv).is_some_and(|tile| tile.is_find()));
                find.cloned().or_else(|| pick(&strides, rng))
            }
        }
    }

    fn value_moves(
        theme: &Theme,
        view: &View<Self>,
        _: &JobControl,
    ) -> Result<Option<MoveValues<Move>>, Stopped> {
        let race = view.race;
        let is_of_theme = match race.phase {
            Phase::Spun(_) => *theme == FINAL_STEPS,
            // On the last step there is no later to wait for.
            Phase::Menu => *theme == CASH_IN && race.runner().trail > 0 && view.tiles_left() > 1,
            phase => *theme == WAGER && phase.is_wager(),
        };
        if !is_of_theme || !race.is_last_on_the_way() || view.tiles_left() > MOST_TILES {
            return Ok(None);
        }
        let mut search = EndgameSearch {
            game: view,
            seat: race.seat,
            happened: view.happened.clone(),
            positions: 0,
        };
        let rated = |mv: Move| search.after(race, &mv).map(|total| (mv, total));
        let figures: Option<Vec<(Move, f64)>> = view.options().into_iter().map(rated).collect();
        let intricacy = view.tiles_left() as f64 / MOST_TILES as f64;
        Ok(figures.map(|figures| MoveValues { figures, intricacy }))
    }

    /// A wager's answer must be the one that its sums give.
    fn suits(&self, theme: &Theme, answer: &Move) -> bool {
        let gain = |mv: &Move| self.sum(mv)?.mean_gain();
        let mut others = self.options().into_iter().filter(|mv| mv != answer);
        *theme != WAGER || others.all(|other| gain(&other) < gain(answer))
    }

    fn is_usual(&self, theme: &Theme, answer: &Move) -> bool {
        match *theme {
            CASH_IN => *answer == Move::Convert,
            WAGER => *answer == Move::Hunt(super::Prey::Small),
            _ => false,
        }
    }

    fn usual_percent(theme: &Theme) -> u8 {
        if [CASH_IN, WAGER].contains(theme) {
            50
        } else {
            0
        }
    }

    fn explain_in_theme(
        _: &Theme,
        view: &View<Self>,
        mv: &Move,
        _: &JobControl,
    ) -> Result<Vec<Reason>, Stopped> {
        Ok(view.facts(mv))
    }

    fn pointers(view: &View<Self>, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let rate = Reason::TraitRate(view.course.tuning.rate());
        Ok(Vec::from_iter(view.race.phase.is_wager().then_some(rate)))
    }

    /// The working has given the answer's sum, so the other move gets its own.
    fn drawback_in_theme(
        _: &Theme,
        view: &View<Self>,
        worse: &Move,
        better: &Move,
        control: &JobControl,
    ) -> Result<Option<Drawback>, Stopped> {
        Ok(match Self::drawback(view, worse, better, control)? {
            Some(Drawback::WinsLess(_)) => Some(Drawback::WinsLess(view.sum(worse))),
            other => other,
        })
    }

    /// The gap comes from all that is left of the race, so no sum on the screen would lead to it.
    fn shortfall(_: &Theme, _: &str, _: [f64; 2]) -> Option<String> {
        None
    }

    fn task(&self, theme: &Theme) -> String {
        let question = match *theme {
            CASH_IN => "Convert your traits now, or spin and keep them for this turn?",
            _ => "Which choice scores most, on average?",
        };
        let runner = self.race.runner();
        let [one, other] = runner.held;
        let hand = if *theme == CASH_IN {
            format!(
                " You hold {one} and {other}, on a trail of {}.",
                runner.trail
            )
        } else {
            String::new()
        };
        format!(
            "Your rival is home. Ahead of you: {}.{hand} {question}",
            self.tiles_ahead().join(", ")
        )
    }

    fn position_json(&self, _: &Theme) -> Value {
        let runner = self.race.runner();
        let ahead = self.tiles_ahead();
        let options: Vec<Value> = self
            .options()
            .iter()
            .map(|mv| json!({"name": self.answer_json(mv), "terms": self.terms(mv)}))
            .collect();
        let traits = Trait::ALL.map(|which| runner.stats.get(which));
        json!({
            "tile": runner.tile, "ahead": ahead, "points": runner.stats.points, "traits": traits,
            "held": runner.held, "trail": runner.trail, "options": options,
        })
    }

    fn answer_json(&self, mv: &Move) -> Value {
        json!(self.race.name_of(&self.course, mv))
    }
}
