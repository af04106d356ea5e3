//! Writes Lion King's log, results and achievements.

use super::finale::LEDGE_NAMES;
use super::{Company, Event, EventKind, Lion, Mode, Move, Phase, Scoring, Tile};
use crate::engine::{
    Achievement, Contest, Game, IllegalMove, Prompt, Readout, Remark, Reply, Seat, ShareGrid,
    Square, Tone, Wording, winners,
};
use crate::text::{self, commas};

impl Lion {
    fn won(&self, seat: Seat) -> bool {
        self.standings()[seat.0].won
    }

    /// The seats, the highest total first. Those who go together are not ranked.
    pub(crate) fn placings(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.seats().collect();
        if !self.is_together() {
            seats.sort_by_key(|&seat| -self.worth(seat));
        }
        seats
    }

    /// What the race is for, before anything has happened.
    pub(crate) fn welcome(&self) -> String {
        let theme = self.theme();
        match self.scoring() {
            Scoring::Points => format!(
                "At {}, traits turn into {}. The highest total wins.",
                theme.goal, theme.points
            ),
            Scoring::Stars => format!(
                "Collect stars on the way to {}. The most stars wins.",
                theme.goal
            ),
            Scoring::Storm => format!(
                "Get everyone to {} before the storm. Whoever is ahead can help.",
                theme.goal
            ),
        }
    }

    pub(super) fn summary(&self, seat: Seat) -> String {
        let theme = self.theme();
        let runner = &self.race.all[seat.0];
        let lion = self
            .character(seat)
            .map(|lion| format!(" ({}, age {})", lion.name, lion.age))
            .unwrap_or_default();
        let advisor = runner
            .advisor
            .map_or("none", |advisor| theme.advisor(advisor));
        let name = self.name(seat);
        let path = theme.path(runner.lane());
        let score: String = match self.scoring() {
            Scoring::Points => format!(
                "{} {}, {}, ",
                commas(runner.stats.points),
                theme.points,
                runner.stats.traits_in_words(theme)
            ),
            Scoring::Stars => format!("{}, ", self.score_in_words(self.worth(seat))),
            Scoring::Storm => String::new(),
        };
        format!(
            "{name}{lion}: {path}, tile {}, {score}advisor {advisor}",
            runner.tile
        )
    }

    pub(super) fn sentence(&self, seat: Seat, kind: EventKind) -> Option<String> {
        let theme = self.theme();
        let name = self.name(seat);
        Some(match kind {
            EventKind::Walked { .. } => return None,
            EventKind::ChoseLion => format!("{name} plays {}", self.character(seat)?.name),
            EventKind::ChosePath => {
                format!("{name} takes {}", theme.path(self.race.all[seat.0].lane()))
            }
            EventKind::TookAdvisor(advisor) => {
                format!("{} now advises {name}", theme.advisor(advisor))
            }
            EventKind::Converted => format!("{name} converts traits"),
            EventKind::GotHeadStart => format!("{name} gets a head start"),
            EventKind::Hurried => format!("{name} hurries home"),
            EventKind::StormMoved { from, to } => format!(
                "The storm comes {} nearer",
                text::count(to.abs_diff(from) as usize, "step")
            ),
            EventKind::ChoseCompany(Company::Race | Company::HeadStart) => "It is a race".into(),
            EventKind::ChoseCompany(Company::Together) => {
                "All go together, and a storm is coming".into()
            }
            EventKind::Met {
                encounter,
                way,
                worked,
            } => self.course.encounter(encounter).ways[way]
                .told(worked)
                .trim_end_matches(['.', '!'])
                .into(),
            EventKind::UsedKnack => format!(
                "{name}'s knack, {}",
                self.course.knack(self.race.all[seat.0].character?)?.name
            ),
            EventKind::Guided(tile) => {
                format!("A friend leads {name} past the {}", theme.tile(tile))
            }
            EventKind::Climbed {
                ledge,
                reached: true,
            } => format!("{name} reaches {}", LEDGE_NAMES[ledge]),
            EventKind::Climbed { ledge, .. } => {
                format!("{name} slips, just short of {}", LEDGE_NAMES[ledge])
            }
            EventKind::Helped { friend } => format!("{name} helps {} along", self.name(friend)),
            EventKind::HeldStorm => "The storm holds off for one more turn".into(),
            EventKind::StormBroke => "The storm breaks".into(),
            EventKind::Spun(spin) => format!("{name} spins {spin}"),
            EventKind::Empowered(advisor) => {
                format!(
                    "{name} calls on {}'s {}",
                    theme.advisor(advisor),
                    theme.ability(advisor)
                )
            }
            EventKind::Trailed(length) => format!("{name} is on a trail of {length}"),
            EventKind::Spared(tile) => format!("{name} slips past the {}", theme.tile(tile)),
            EventKind::Shifted(tiles) => format!("{name} makes it {tiles}"),
            EventKind::Landed(tile @ Tile::Oasis) => format!("{}! Another turn", theme.tile(tile)),
            EventKind::Landed(tile @ Tile::Hyenas) => format!("{}! Chased back", theme.tile(tile)),
            EventKind::Landed(tile @ Tile::Graveyard) => {
                format!(
                    "{}! Back {} tiles",
                    theme.tile(tile),
                    self.course.tuning.graveyard_tiles
                )
            }
            EventKind::Landed(tile) => theme.tile(tile).into(),
            EventKind::Retraced => "Old ground: nothing more to find".into(),
            EventKind::Quiet => "All is quiet".into(),
            EventKind::Happened { event, advisor } => {
                let event = self.course.event(event);
                let text = event.text.trim_end_matches(['.', '!']);
                match advisor.map(|advisor| theme.advisor(advisor)) {
                    Some(advisor) if event.points < 0 => {
                        format!("{text}, but {advisor} keeps {name} safe")
                    }
                    Some(advisor) => format!("{text}, and {advisor} makes the most of it"),
                    None => text.into(),
                }
            }
            EventKind::BoughtClue => format!("{name} buys a clue"),
            EventKind::Answered { right: true, .. } => {
                format!("{name} solves a riddle with \"{}\"", self.answer())
            }
            EventKind::Answered { .. } => {
                format!("{name} misses a riddle. It was \"{}\"", self.answer())
            }
            EventKind::Allowed => "The table counts it".into(),
            EventKind::Fought { won: true } => {
                format!("{name} drives off the {}", theme.tile(Tile::Hyenas))
            }
            EventKind::Fought { .. } => format!("{name} loses the fight"),
            EventKind::Yielded { rival } => format!("{name} yields to {}", self.name(rival)),
            EventKind::Battled { rival, won } => {
                format!(
                    "{name} {} {}",
                    if won { "beats" } else { "loses to" },
                    self.name(rival)
                )
            }
            EventKind::Defended { won } => {
                format!(
                    "{name} {}",
                    if won { "stands firm" } else { "is pushed back" }
                )
            }
            EventKind::Played { mine, theirs } => {
                format!("{name} throws {} against {}", mine.name(), theirs.name())
            }
            EventKind::Studied => format!("{name} trains"),
            EventKind::Hunted { prey, caught } => format!(
                "{name} {} the {}",
                if caught { "gets" } else { "misses" },
                theme.prey(prey)
            ),
            EventKind::Leapt => format!("{name} takes the {}", theme.tile(Tile::Shortcut)),
            EventKind::Rested => format!("{name} rests"),
            EventKind::Arrived => format!("{name} reaches {}", theme.goal),
        })
    }
}

impl Wording for Lion {
    const ACHIEVEMENTS: &'static [Achievement<Self>] = &[
        Achievement {
            id: "riddle-master",
            goal: "Solve four riddles in one race",
            earned: |game, seat| game.race.all[seat.0].riddles_solved >= 4,
        },
        Achievement {
            id: "the-long-way-round",
            goal: "Win after five setbacks",
            earned: |game, seat| game.won(seat) && game.race.all[seat.0].setbacks >= 5,
        },
        Achievement {
            id: "living-legend",
            goal: "Win Legends against Hoot",
            earned: |game, seat| {
                let expert = game
                    .players()
                    .iter()
                    .any(|player| player.computer.is_some_and(crate::engine::Level::is_expert));
                expert && game.won(seat) && game.course.tuning.mode() == Mode::Legends
            },
        },
    ];

    const READOUTS: &'static [Readout<Self>] = &[
        Readout {
            command: "/board",
            read: |game, _, _| Ok(game.read_board()),
        },
        Readout {
            command: "/chances",
            read: |game, _, control| game.read_chances(control),
        },
    ];

    fn title(&self) -> String {
        format!(
            "{}{}",
            self.theme().title,
            self.course.wording().title_suffix()
        )
    }

    fn contest(&self) -> Option<Contest> {
        if self.race.has_head_start() {
            return None;
        }
        // An adventure pays far more than a plain race, and stars far less.
        let has_stars = self.course.tuning.stars().is_some();
        let (id, title): (&str, &str) = match (self.is_together(), has_stars) {
            (true, true) => ("/storm", ", steps ahead of the storm"),
            (true, false) => ("/together", ", together"),
            (false, true) => ("/stars", " stars"),
            _ if self.course.tuning.adventure.is_some() => ("/adventure", " adventure"),
            _ => ("", ""),
        };
        let contest = Contest {
            id: format!("{}/{}{id}", self.mode(), self.theme().art.id()),
            title: self.title() + title,
        };
        Some(self.course.wording().contest(contest, self.race.count))
    }

    fn narrate(&self, &Event { seat, kind, change }: &Event) -> Option<Remark> {
        let tone = match (kind, self.gain(change)) {
            (EventKind::Spun(_) | EventKind::Arrived, _) => Tone::Heading,
            (EventKind::StormBroke, _) => Tone::Bad,
            (EventKind::Landed(tile), _) => Tone::of(!tile.is_setback()),
            (
                EventKind::Fought { won }
                | EventKind::Climbed { reached: won, .. }
                | EventKind::Met { worked: won, .. }
                | EventKind::Battled { won, .. }
                | EventKind::Answered { right: won, .. },
                _,
            ) => Tone::of(won),
            (
                EventKind::Happened {
                    advisor: Some(_), ..
                }
                | EventKind::Empowered(_)
                | EventKind::Spared(_)
                | EventKind::Guided(_)
                | EventKind::Helped { .. }
                | EventKind::HeldStorm,
                _,
            ) => Tone::Good,
            (EventKind::ChosePath | EventKind::Shifted(_) | EventKind::BoughtClue, _) | (_, 0) => {
                Tone::Plain
            }
            (_, worth) => Tone::of(worth > 0),
        };
        let change = if self.change_parts(change).is_empty() {
            String::new()
        } else {
            format!(": {}", self.change_in_words(change))
        };
        Some(tone.say(format!("{}{change}.", self.sentence(seat, kind)?)))
    }

    fn narrate_to_others(&self, event: &Event) -> Option<(Seat, String)> {
        let name = self.name(event.seat);
        let outcome = self.narrate(event)?.text;
        let line = match event.kind {
            EventKind::Answered { .. } => format!(
                "{name} is asked: \"{}\" {outcome}",
                self.riddle_asked()?.question
            ),
            // An encounter speaks to its own lion as "you", so it is quoted.
            EventKind::Met { encounter, way, .. } => {
                let encounter = self.course.encounter(encounter);
                format!(
                    "{name} is told: \"{}\" {name} chooses \"{}\", and is told: \"{outcome}\"",
                    encounter.text, encounter.ways[way].label
                )
            }
            _ => return None,
        };
        Some((event.seat, line))
    }

    fn caption(&self, event: &Event) -> Option<String> {
        let EventKind::Walked { to, .. } = event.kind else {
            return None;
        };
        let tile = self.course.tile(self.race.all[event.seat.0].lane(), to);
        Some(format!(
            "{} is on tile {to}: {}.",
            self.name(event.seat),
            self.theme().tile(tile)
        ))
    }

    fn situation(&self) -> String {
        if self.race.round == 0 {
            String::new()
        } else {
            format!("Tile {}", self.race.runner().tile)
        }
    }

    fn moment(&self) -> String {
        match self.race.runner().tile {
            0 => "At the start".into(),
            tile => format!("On tile {tile}"),
        }
    }

    fn name_of_sign(&self, sign: char) -> Option<&str> {
        let tile = Tile::DEALT.into_iter().find(|tile| tile.sign() == sign)?;
        Some(self.theme().tile(tile))
    }

    fn describe(&self, mv: &Move) -> String {
        self.race.name_of(&self.course, mv)
    }

    fn prompt(&self) -> Prompt {
        self.full_prompt()
    }

    fn short_prompt(&self) -> Prompt {
        self.brief_prompt()
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        self.read_entry(entry)
    }

    fn headline(&self) -> String {
        if self.is_together() && self.race.phase == Phase::Over {
            return self.together_headline();
        }
        let theme = self.theme();
        let best = self.worth(self.placings()[0]);
        let best: String = match self.scoring() {
            Scoring::Points => format!("{} {}", commas(best), theme.points),
            Scoring::Stars | Scoring::Storm => self.score_in_words(best),
        };
        match &winners(self)[..] {
            [] => format!("Round {}", self.race.round.max(1)),
            [one] => {
                let lion = self
                    .character(self.placings()[0])
                    .map(|lion| format!(", as {},", lion.name))
                    .unwrap_or_default();
                format!("{one}{lion} is {}, with {best}", theme.prize)
            }
            many => format!(
                "{} share the title of {}, with {best}",
                text::list(many),
                theme.prize
            ),
        }
    }

    fn report(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for seat in self.placings().into_iter().filter(|_| !self.is_together()) {
            lines.push(self.summary(seat));
            if self.scoring() == Scoring::Points {
                let (points, total) = (self.race.all[seat.0].stats.points, self.worth(seat));
                lines.push(format!(
                    "  {} + {} from traits = {}",
                    commas(points),
                    commas(total - points),
                    commas(total)
                ));
            }
        }
        lines.extend(self.retelling().into_iter().map(|moment| moment.text));
        lines
    }

    fn share(&self) -> ShareGrid {
        let runner = &self.race.all[0];
        let counts = [
            (Square::Green, runner.riddles_solved),
            (Square::Yellow, runner.battles_won),
            (Square::Red, runner.setbacks),
        ];
        let mut spins: Vec<Square> = counts
            .into_iter()
            .flat_map(|(square, times)| vec![square; times.into()])
            .collect();
        spins.resize(spins.len().max(runner.spins), Square::Blank);
        let result = if self.won(Seat(0)) { "won" } else { "finished" };
        ShareGrid {
            rows: spins.chunks(10).map(Vec::from).collect(),
            legend: &[
                (Square::Green, "riddle"),
                (Square::Yellow, "battle won"),
                (Square::Red, "setback"),
                (Square::Blank, "other spin"),
            ],
            result: match self.scoring() {
                Scoring::Storm => format!("{result} together"),
                _ => format!("{result} with {}", self.score_in_words(self.worth(Seat(0)))),
            },
        }
    }

    fn writes_results_file(&self) -> bool {
        true
    }
}
