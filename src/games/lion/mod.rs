//! Lion King: a race across the savannah on two lanes.

mod adventure;
mod advisors;
mod board;
mod choices;
mod coach;
mod course;
mod drawbacks;
mod encounters;
mod estimate;
mod finale;
mod ideas;
mod journey;
mod moves;
mod news;
mod pack;
mod pages;
mod params;
mod prompts;
mod puzzles;
mod race;
mod reasons;
mod riddle;
mod rules_1;
mod scoring;
mod stars;
mod stats;
mod step;
mod stories;
mod storm;
#[cfg(test)]
mod tests;
mod together;
mod tuning;
mod variant;
mod wording;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::adventure::{Adventure, Encounter, Knack};
pub(crate) use self::board::{GOAL, LANE, Lane, Path, SPINNER, Tile};
pub(crate) use self::course::Course;
pub(crate) use self::moves::{Event, EventKind, Hand, Move, Shift, Stance};
pub(crate) use self::pack::{Advisor, Age, Character, Half, Pack, PackTheme, Prey, RandomEvent};
pub(crate) use self::pages::Page;
pub(crate) use self::params::{BuiltInPack, Mode, PackChoice, PackFolder, Params};
pub(crate) use self::race::{LONGEST_TRAIL, MOST_PLAYERS, Phase, Race, Runner};
pub(crate) use self::riddle::Riddle;
pub(crate) use self::scoring::Scoring;
pub(crate) use self::stats::{Stats, Trait};
use self::step::MoveInProgress;
pub(crate) use self::together::Company;
pub(crate) use self::tuning::Tuning;
use self::variant::RiddleStyle;
use crate::engine::{
    BadSetup, ChanceKey, Game, IllegalMove, Player, RulesVersion, Seat, Seed, SeededRng, Standing,
    Tag, Turn, pick,
};
use crate::text;

/// How many answers a family riddle offers.
const RIDDLE_CHOICES: usize = 3;

/// How much of a typed answer is shown to the table, in columns.
const LONGEST_ENTRY: usize = 30;

/// The kinds of [`Tag`].
pub(crate) const LION: &str = "lion";
pub(crate) const PATH: &str = "path";
pub(crate) const ADVISOR: &str = "advisor";
/// The kind of tag that names the mode, so that a first game of Legends is known.
const PLAYED: &str = "played";
pub(crate) const SPINS: &str = "spins";

/// The players, the tuning and the pack that a race starts from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub players: Vec<Player>,
    /// Chance deals the characters and first advisors.
    pub dealt: bool,
    /// The paths of the first seats, where they are not theirs to choose.
    pub paths: Vec<Path>,
    /// Whether to go together, where that is not the table's to choose.
    pub company: Option<Company>,
    /// Whether to bring in the ideas of Legends one at a time.
    #[serde(default)]
    pub is_first_legends: bool,
    pub tuning: Arc<Tuning>,
    pub pack: Arc<Pack>,
}

/// The state of a game of Lion King.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lion {
    pub race: Race,
    pub course: Arc<Course>,
    /// The source of the riddles. It is `None` in a player's view, which hides the answers.
    pack: Option<Arc<Pack>>,
    /// The riddles asked since all were last used.
    asked: Vec<usize>,
    /// The random events drawn so far, by their places in the pack.
    happened: Vec<usize>,
    /// Every event so far but spins and walks, for the retelling.
    journey: Vec<Event>,
    /// The riddle being asked, or else the last one.
    riddle_asked: Option<Arc<AskedRiddle>>,
}

/// A riddle as it is put to a player.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AskedRiddle {
    pub question: String,
    /// The answers to pick from, in the family game.
    pub choices: Vec<String>,
    /// `None` until it has been bought.
    pub clue: Option<String>,
    /// `None` until the player has answered.
    pub answer: Option<String>,
    /// What the player typed, once they have.
    pub entry: Option<String>,
}

impl Lion {
    pub(crate) fn theme(&self) -> &PackTheme {
        self.course.theme()
    }

    fn riddles(&self) -> &[Riddle] {
        self.pack.as_ref().map_or(&[], |pack| &pack.riddles)
    }

    pub(crate) fn riddle_asked(&self) -> Option<&AskedRiddle> {
        self.riddle_asked.as_deref()
    }

    /// The answer to the last riddle, once it may be known.
    fn answer(&self) -> &str {
        self.riddle_asked()
            .and_then(|riddle| riddle.answer.as_deref())
            .unwrap_or_default()
    }

    /// The right answer and two wrong ones, shuffled. The wrong ones are the riddle's own, or else
    /// other riddles' answers.
    fn choices(&self, place: usize) -> Vec<String> {
        let riddle = &self.riddles()[place];
        let others = self.riddles()[place..]
            .iter()
            .chain(&self.riddles()[..place])
            .map(Riddle::first_answer);
        let mut choices = vec![riddle.first_answer().to_owned()];
        for wrong in riddle.decoys().chain(others) {
            if choices.len() < RIDDLE_CHOICES
                && !riddle.is_exact_answer(wrong)
                && !choices.iter().any(|choice| choice == wrong)
            {
                choices.push(wrong.into());
            }
        }
        Seed::new(&riddle.question)
            .rng(ChanceKey::new("choices", &[self.race.runner().tile]))
            .shuffle(&mut choices);
        choices
    }

    /// What the player to act may pick from.
    pub(crate) fn options(&self) -> Vec<Move> {
        if let (Phase::Riddle { .. }, Some(riddle)) = (self.race.phase, self.riddle_asked())
            && !self.wants_typing()
        {
            return riddle.choices.iter().cloned().map(Move::Answer).collect();
        }
        self.race.options(&self.course)
    }

    pub(crate) fn may_pass(&self) -> bool {
        self.race.allows(&self.course, &Move::Pass)
    }

    pub(crate) fn may_hurry(&self) -> bool {
        self.race.allows(&self.course, &Move::Hurry)
    }

    pub(crate) fn may_convert(&self) -> bool {
        self.race.allows(&self.course, &Move::Convert)
    }

    /// Whether an answer is to be typed.
    pub(crate) fn wants_typing(&self) -> bool {
        matches!(self.race.phase, Phase::Riddle { .. })
            && self.course.rules().riddle_style() == RiddleStyle::Typed
    }

    /// Swaps a drawn event that has already happened for one that has not, if any is left.
    fn fresh_event(&self, drawn: usize, rng: &mut SeededRng) -> usize {
        if !self.course.refinements.avoids_repeated_events || !self.happened.contains(&drawn) {
            return drawn;
        }
        let fresh: Vec<usize> = self
            .race
            .deck(&self.course)
            .iter()
            .copied()
            .filter(|event| !self.happened.contains(event))
            .collect();
        pick(&fresh, rng).unwrap_or(drawn)
    }

    /// Brings what is known of the riddle up to date with a move and its events.
    fn update_riddle(&mut self, mv: &Move, events: &[Event]) {
        let answered = events.iter().find_map(|event| match event.kind {
            EventKind::Answered { riddle, .. } => Some(riddle),
            _ => None,
        });
        let (place, clue) = match (answered, self.race.phase) {
            (Some(riddle), _) => (riddle, false),
            (None, Phase::Riddle { riddle, clue }) => (riddle, clue),
            _ => return,
        };
        let riddle = &self.riddles()[place];
        self.riddle_asked = Some(Arc::new(AskedRiddle {
            question: riddle.question.clone(),
            choices: match self.course.rules().riddle_style() {
                RiddleStyle::Typed => Vec::new(),
                RiddleStyle::MultipleChoice => self.choices(place),
            },
            clue: clue.then(|| riddle.clue()),
            answer: answered.map(|_| riddle.first_answer().into()),
            entry: match mv {
                Move::Answer(entry) => Some(text::clip(&text::clean(entry), LONGEST_ENTRY)),
                _ => None,
            },
        }));
    }

    pub(crate) fn shows_win_chances(&self) -> bool {
        self.course.wording().shows_win_chances()
    }

    pub(crate) fn shows_trails(&self) -> bool {
        self.course.wording().shows_trails()
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.race.count).map(Seat)
    }

    pub(crate) fn seats_on(&self, path: Path) -> Vec<Seat> {
        self.seats()
            .filter(|seat| self.race.all[seat.0].path == Some(path))
            .collect()
    }

    /// Whether no other person is there to agree to a missed answer.
    fn is_alone(&self) -> bool {
        self.players()
            .iter()
            .filter(|player| player.is_person())
            .count()
            == 1
    }

    /// A seat's total if the game ended now.
    pub(crate) fn worth(&self, seat: Seat) -> i64 {
        self.course.tuning.worth(self.race.all[seat.0].stats)
    }

    pub(crate) fn character(&self, seat: Seat) -> Option<&Character> {
        self.course
            .characters()
            .get(self.race.all[seat.0].character?)
    }

    /// If the move answers a riddle: the riddle's place, and whether the answer is right.
    fn mark_answer(&self, mv: &Move) -> Option<(usize, bool)> {
        let (Phase::Riddle { riddle: place, .. }, Move::Answer(entry)) = (self.race.phase, mv)
        else {
            return None;
        };
        let riddle = &self.riddles()[place];
        let is_forgiving = self.course.refinements.forgives_answers && self.wants_typing();
        Some((
            place,
            if is_forgiving {
                riddle.accepts(entry)
            } else {
                riddle.is_exact_answer(entry)
            },
        ))
    }

    /// Refuses a move that may not be made now, with the reason.
    fn check(&self, mv: &Move) -> Result<(), IllegalMove> {
        let person = self.course.players[self.race.seat.0].is_person();
        match mv {
            Move::Convert if self.race.runner().converted => Err(IllegalMove(
                "Traits can be converted only once a game.".into(),
            )),
            Move::Convert if self.race.phase == Phase::Menu => IllegalMove::unless(
                self.race.allows(&self.course, mv),
                "There are no traits to spare.",
            ),
            Move::Clue => IllegalMove::unless(
                self.race.allows(&self.course, mv),
                "No clue can be bought now.",
            ),
            _ if !self.race.allows(&self.course, mv) => Err(IllegalMove::out_of_turn()),
            Move::Ponder => IllegalMove::unless(!person, "People have to type their answer."),
            Move::Answer(entry) => IllegalMove::unless(
                !entry.trim().is_empty(),
                "Type an answer first. A wrong one costs nothing.",
            ),
            Move::Riddle(place) => IllegalMove::unless(
                *place < self.riddles().len() && !self.asked.contains(place),
                "That riddle is unknown or was just asked.",
            ),
            _ => Ok(()),
        }
    }
}

impl Game for Lion {
    const ID: &'static str = "lion";
    const RULES: RulesVersion = RulesVersion(2);

    type Setup = Setup;
    type Move = Move;
    type Event = Event;

    fn start(setup: &Setup, rules: RulesVersion) -> Result<Self, BadSetup> {
        let players = setup.players.len();
        let lions = setup.pack.characters.len();
        BadSetup::unless(
            (2..=MOST_PLAYERS).contains(&players),
            "This game takes 2 to 5 players.",
        )?;
        if lions < players {
            return Err(BadSetup(format!(
                "The pack has {}, too few for {players} players.",
                text::count(lions, "character")
            )));
        }
        BadSetup::unless(!setup.pack.riddles.is_empty(), "The pack has no riddles.")?;
        setup.tuning.validate()?;
        if let Some(fault) = setup.pack.adventure.fault() {
            return Err(BadSetup(format!("In the pack, {fault}.")));
        }
        let course = Arc::new(Course::new(setup, rules));
        Ok(Self {
            race: Race::new(players, course.goal()),
            course,
            pack: Some(Arc::clone(&setup.pack)),
            asked: Vec::new(),
            happened: Vec::new(),
            journey: Vec::new(),
            riddle_asked: None,
        })
    }

    fn setup_players(setup: &mut Setup) -> &mut [Player] {
        &mut setup.players
    }

    fn players(&self) -> &[Player] {
        &self.course.players
    }

    fn mode(&self) -> &'static str {
        self.course.tuning.mode().into()
    }

    fn turn(&self) -> Turn {
        self.race.turn(&self.course)
    }

    fn draw(&self, rng: &mut SeededRng) -> Move {
        if self.race.phase != Phase::DrawingRiddle {
            return match self.race.draw(&self.course, rng) {
                Move::Event(event) => Move::Event(self.fresh_event(event, rng)),
                other => other,
            };
        }
        // The next unused riddle from a drawn place, so that earlier riddles seldom change it.
        let count = self.riddles().len();
        let start = rng.below(count);
        Move::Riddle(
            (start..count)
                .chain(0..start)
                .find(|place| !self.asked.contains(place))
                .unwrap_or(start),
        )
    }

    fn apply(&mut self, mv: &Move) -> Result<Vec<Event>, IllegalMove> {
        self.check(mv)?;
        match mv {
            Move::Deal([cub, pride]) => {
                let lanes =
                    Lane::parse(cub, self.race.goal).zip(Lane::parse(pride, self.race.goal));
                let lanes = lanes.ok_or_else(|| {
                    IllegalMove(
                        "A lane needs its full number of known tiles, and never six setbacks in a row.".into(),
                    )
                })?;
                let course = Arc::make_mut(&mut self.course);
                course.lanes = lanes.into();
                course.estimate = Default::default();
            }
            Move::Riddle(_) if self.asked.len() + 1 == self.riddles().len() => self.asked.clear(),
            Move::Riddle(place) => self.asked.push(*place),
            Move::Event(event) => self.happened.push(*event),
            _ => {}
        }
        let mut events = Vec::new();
        let marked = self.mark_answer(mv);
        let mut step = MoveInProgress {
            race: &mut self.race,
            course: &self.course,
            events: Some(&mut events),
        };
        match marked {
            Some((riddle, right)) => step.answer(riddle, right),
            None => step.make(mv)?,
        }
        self.update_riddle(mv, &events);
        let is_step =
            |event: &&Event| matches!(event.kind, EventKind::Spun(_) | EventKind::Walked { .. });
        self.journey
            .extend(events.iter().filter(|event| !is_step(event)));
        Ok(events)
    }

    /// Answers are kept from everyone alike.
    fn conceal(&mut self, _: Option<Seat>) {
        self.pack = None;
    }

    fn counts_as_assistance(&self, mv: &Move) -> bool {
        *mv == Move::Allow && self.is_alone()
    }

    fn is_cooperative(&self) -> bool {
        self.is_together()
    }

    fn needs_consent(mv: &Move) -> bool {
        *mv == Move::Allow
    }

    fn standings(&self) -> Vec<Standing> {
        if self.is_together() {
            let won = self.race.is_everyone_home();
            let score: f64 = match self.course.tuning.stars() {
                Some(_) => self.race.storm_gap().filter(|_| won).unwrap_or(0) as f64,
                None => self.seats().map(|seat| self.worth(seat)).sum::<i64>() as f64,
            };
            return vec![Standing { score, won }; self.race.count];
        }
        Self::RANKING.rank(
            (0..self.race.count).map(|seat| self.worth(Seat(seat)) as f64),
            self.race.phase == Phase::Over,
        )
    }

    fn tags(&self, seat: Seat) -> Vec<Tag> {
        let runner = &self.race.all[seat.0];
        let tags = [
            self.character(seat).map(|lion| Tag::new(LION, &lion.name)),
            runner.path.map(|path| Tag::new(PATH, path.id())),
            runner
                .first_advisor
                .map(|advisor| Tag::new(ADVISOR, self.theme().advisor(advisor))),
            Some(Tag::new(SPINS, runner.spins)),
            Some(Tag::new(PLAYED, self.mode())),
        ];
        tags.into_iter().flatten().collect()
    }
}
