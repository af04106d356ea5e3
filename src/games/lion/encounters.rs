//! The rules and the words of encounters and knacks.

use super::adventure::{Need, Way};
use super::race::Attempt;
use super::scoring::listed;
use super::stars::talent_in_words;
use super::step::{Landing, MoveInProgress};
use super::{Course, EventKind, Knack, Lion, Move, Phase, Race, Scoring, Tile, Trait};
use crate::text::commas;

impl Race {
    /// The encounters that could come where the lion to act stands. One that returns comes first.
    pub(super) fn open_encounters(&self, course: &Course) -> Vec<usize> {
        let runner = self.runner();
        if let Some(sequel) = runner.due {
            return vec![sequel.into()];
        }
        let land = course.stretch_at(runner.tile) + 1;
        let is_open = |&place: &usize| {
            self.met & 1 << place == 0
                && course.encounter(place).land.is_none_or(|only| only == land)
        };
        course
            .first_encounters
            .iter()
            .copied()
            .filter(is_open)
            .collect()
    }

    fn has(&self, course: &Course, need: Need) -> bool {
        let runner = self.runner();
        let at_least = |which: Trait, least: u16| match course.tuning.stars() {
            Some(_) => runner
                .character
                .is_some_and(|lion| course.talent(lion) == which),
            None => runner.stats.get(which) >= least.into(),
        };
        match need {
            Need::Strength(least) => at_least(Trait::Strength, least),
            Need::Stamina(least) => at_least(Trait::Stamina, least),
            Need::Wisdom(least) => at_least(Trait::Wisdom, least),
            Need::Age(age) => runner.age(course) == age,
            Need::Advisor(advisor) => runner.advisor == Some(advisor),
        }
    }

    /// The knack of the lion to act, if it is for this kind of tile.
    pub(super) fn knack_for<'a>(&self, course: &'a Course, tile: Tile) -> Option<&'a Knack> {
        course
            .knack(self.runner().character?)
            .filter(|knack| knack.on == tile)
    }

    pub(super) fn open_ways(&self, course: &Course, encounter: usize) -> Vec<Move> {
        let ways = course.encounter(encounter).ways.iter().enumerate();
        ways.filter(|(_, way)| way.needs.is_none_or(|need| self.has(course, need)))
            .map(|(place, _)| Move::Way(place))
            .collect()
    }
}

impl MoveInProgress<'_> {
    pub(super) fn meet(&mut self, encounter: usize) {
        self.race.met |= 1 << encounter;
        self.runner().due = None;
        self.runner().had_bad_landing = false;
        self.race.phase = Phase::Encounter(encounter);
    }

    pub(super) fn take_way(&mut self, encounter: usize, way: usize) {
        if self.course.encounter(encounter).ways[way].risk.is_some() {
            self.race.phase = Phase::Trying(Attempt::Way { encounter, way });
        } else {
            self.end_encounter(encounter, way, true);
        }
    }

    pub(super) fn end_encounter(&mut self, encounter: usize, way: usize, worked: bool) {
        let course = self.course;
        let met = EventKind::Met {
            encounter,
            way,
            worked,
        };
        let way = &course.encounter(encounter).ways[way];
        if let (Some(risk), false) = (&way.risk, worked) {
            return self.finish(met, risk.change);
        }
        self.grant(met, way.change);
        self.runner().has_guide |= way.guide;
        if let Some(sequel) = course.adventure().sequel(way) {
            self.runner().due = u8::try_from(sequel).ok();
            self.runner().friends = self.runner().friends.saturating_add(1);
            self.hold_storm();
        }
        self.bring_forward(self.race.seat, way.tiles.into());
        self.end_turn();
    }

    /// Gives the lion what its knack finds on new ground.
    pub(super) fn use_knack(&mut self, landing: Landing) {
        if landing.is_new_ground
            && let Some(knack) = self.race.knack_for(self.course, landing.tile)
        {
            self.grant(EventKind::UsedKnack, knack.change);
        }
    }
}

impl Lion {
    /// What someone who meets a need is or has, after the word "you".
    fn need_in_words(&self, need: Need) -> String {
        let theme = self.theme();
        let at_least = |which: Trait, least: u16| match self.course.tuning.stars() {
            Some(_) => format!("are {}", talent_in_words(which)),
            None => format!("have {} {}", theme.trait_name(which), commas(least)),
        };
        match need {
            Need::Strength(least) => at_least(Trait::Strength, least),
            Need::Stamina(least) => at_least(Trait::Stamina, least),
            Need::Wisdom(least) => at_least(Trait::Wisdom, least),
            Need::Age(age) => format!("are {}", age.in_words()),
            Need::Advisor(advisor) => format!("are with {}", theme.advisor(advisor)),
        }
    }

    pub(super) fn way_terms(&self, way: &Way) -> String {
        let mut gains = self.change_words(self.race.runner().real_change(&self.course, way.change));
        if way.tiles > 0 {
            gains.push(format!("go {} ahead", way.tiles));
        }
        if way.guide {
            gains.push("safe from the next danger".into());
        }
        if way.leads_to.is_some() {
            gains.push("a friend".into());
        }
        let gains = listed(&gains);
        match (&way.risk, way.needs) {
            (Some(risk), _) => format!(
                "{}, or else {}",
                self.chance_in_words(risk.chance, &gains),
                self.offer_in_words(risk.change)
            ),
            (None, Some(need)) => format!("{gains} (because you {})", self.need_in_words(need)),
            (None, None) => gains,
        }
    }

    /// The ways of the present encounter that this lion cannot take, each with what it needs. A
    /// young child is not shown what they cannot have.
    pub(crate) fn closed_ways(&self) -> Vec<(&str, String)> {
        let (Phase::Encounter(place), Scoring::Points) = (self.race.phase, self.scoring()) else {
            return Vec::new();
        };
        let ways = self.course.encounter(place).ways.iter();
        ways.filter_map(|way| {
            let need = way
                .needs
                .filter(|&need| !self.race.has(&self.course, need))?;
            Some((
                way.label.as_str(),
                format!("only if you {}", self.need_in_words(need)),
            ))
        })
        .collect()
    }

    /// A character's knack: its name, and what it does.
    pub(crate) fn knack_in_words(&self, character: usize) -> Option<(&str, String)> {
        let knack = self.course.knack(character)?;
        Some((
            &knack.name,
            format!(
                "{} on {}",
                self.change_in_words(knack.change),
                self.theme().tile(knack.on)
            ),
        ))
    }
}
