//! Writes Lion King's log, prompts, results and achievements, and reads typed moves.

use super::finale::LEDGE_NAMES;
use super::{Company, Event, EventKind, Lion, Mode, Move, Page, Phase, Stats, Tile};
use crate::engine::{
    Achievement, Contest, Game, IllegalMove, Prompt, Remark, Reply, Seat, ShareGrid, Square, Tone,
    Wording, winners,
};
use crate::text::{self, commas};

impl Lion {
    fn won(&self, seat: Seat) -> bool {
        self.standings()[seat.0].won
    }

    /// The seats, the highest total first.
    pub(crate) fn placings(&self) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.seats().collect();
        seats.sort_by_key(|&seat| -self.worth(seat));
        seats
    }

    fn summary(&self, seat: Seat) -> String {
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
        let points = commas(runner.stats.points);
        format!(
            "{name}{lion}: {path}, tile {}, {points} {}, {}, advisor {advisor}",
            runner.tile,
            theme.points,
            runner.stats.traits_in_words(theme)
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
            EventKind::ChoseCompany(Company::Race) => "It is a race".into(),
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
                    Some(advisor) if event.points < 0 => format!(
                        "{text}, but {advisor} saves {name} {}",
                        commas(-i64::from(event.points))
                    ),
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

    fn title(&self) -> String {
        format!(
            "{}{}",
            self.theme().title,
            self.course.wording().title_suffix()
        )
    }

    fn contest(&self) -> Option<Contest> {
        // An adventure pays far more than a plain race, and going together adds up every lion's total.
        let (id, title): (&str, &str) = match &self.course.tuning.adventure {
            _ if self.is_together() => ("/together", ", together"),
            Some(_) => ("/adventure", " adventure"),
            None => ("", ""),
        };
        let contest = Contest {
            id: format!("{}/{}{id}", self.mode(), self.theme().art.id()),
            title: self.title() + title,
        };
        Some(self.course.wording().contest(contest, self.race.count))
    }

    fn narrate(&self, &Event { seat, kind, change }: &Event) -> Option<Remark> {
        let tone = match (kind, self.course.tuning.worth(change)) {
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
        let change = if change == Stats::default() {
            String::new()
        } else {
            format!(": {}", change.in_words(self.theme()))
        };
        Some(tone.say(format!("{}{change}.", self.sentence(seat, kind)?)))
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

    fn describe(&self, mv: &Move) -> String {
        self.race.name_of(&self.course, mv)
    }

    fn prompt(&self) -> Prompt {
        let options = self.options();
        let mut prompt = Prompt {
            question: self.question(),
            ..Prompt::default()
        };
        match self.race.phase {
            Phase::Menu => {
                prompt.status = (0..self.race.count)
                    .map(|seat| self.summary(Seat(seat)))
                    .collect();
                prompt.status.extend(self.race.storm.map(|turns| {
                    format!("The storm is {} away.", text::count(turns.into(), "turn"))
                }));
                if self.race.round == 1 {
                    prompt.status.push("Type /board to hear both lanes.".into());
                }
                prompt.choices = self
                    .pages()
                    .iter()
                    .map(|page| page.name())
                    .chain(["Spin"])
                    .map(String::from)
                    .collect();
            }
            _ if self.wants_typing() => {
                prompt.status.push(std::mem::replace(
                    &mut prompt.question,
                    format!("{}'s answer", self.name(self.race.seat)),
                ));
                if self.may_pass() {
                    prompt.status.push("Type /pass to pass.".into());
                }
                if options.contains(&Move::Clue) {
                    prompt.status.push(format!(
                        "Type /clue to buy a clue ({}).",
                        self.terms(&Move::Clue)
                    ));
                }
            }
            _ => {
                let choice = |mv: &Move| {
                    format!(
                        "{}: {}",
                        self.race.name_of(&self.course, mv),
                        self.terms(mv)
                    )
                    .trim_end_matches(": ")
                    .to_owned()
                };
                prompt.status.extend(self.new_idea().map(String::from));
                prompt
                    .status
                    .push(std::mem::replace(&mut prompt.question, "Choose".into()));
                let lines = options.iter().map(choice);
                if matches!(options.first(), Some(Move::Go(_))) {
                    let keyed = self.option_keys().into_iter().zip(lines);
                    prompt
                        .status
                        .extend(keyed.map(|(key, line)| format!("{key}. {line}")));
                } else {
                    prompt.choices = lines.collect();
                }
            }
        }
        prompt
    }

    fn short_prompt(&self) -> Prompt {
        let mut prompt = self.prompt();
        if self.race.phase != Phase::Menu {
            return prompt;
        }
        // Every change is told as it happens, so the totals are enough.
        if self.race.round > 1 {
            let place = |seat: Seat| {
                format!(
                    "{} is on tile {}, with {} in all.",
                    self.name(seat),
                    self.race.all[seat.0].tile,
                    commas(self.worth(seat))
                )
            };
            prompt
                .status
                .splice(..self.race.count, self.seats().map(place));
        }
        if self.pages().is_empty() {
            prompt.choices.clear();
            prompt.question += ". Press Enter to spin";
        }
        prompt
    }

    fn interpret(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        let mut options = self.options();
        Ok(Reply::Move(match self.race.phase {
            _ if entry == "/board" => return Ok(Reply::Say(self.read_board())),
            Phase::Riddle { .. } if entry == "/clue" => Move::Clue,
            Phase::Riddle { .. } if entry == "/pass" => Move::Pass,
            _ if self.wants_typing() => Move::Answer(entry.into()),
            Phase::Menu if entry.eq_ignore_ascii_case("convert") => Move::Convert,
            Phase::Menu if entry.is_empty() => Move::Spin,
            _ if entry.is_empty() => options.swap_remove(0),
            Phase::Menu => match self
                .pages()
                .get(Prompt::choice(entry, self.pages().len() + 1)?)
            {
                Some(&page) => {
                    let mut lines = [self.page(page), self.page_details(page)].concat();
                    if page == Page::Progress && options.contains(&Move::Convert) {
                        let terms = self.terms(&Move::Convert);
                        lines.push(format!("Type convert to do so now: {terms}."));
                    }
                    return Ok(Reply::Say(lines));
                }
                None => Move::Spin,
            },
            _ => {
                let keys: Vec<String> = self.option_keys().iter().map(usize::to_string).collect();
                let place = keys.iter().position(|key| key == entry);
                options.swap_remove(place.ok_or_else(|| {
                    IllegalMove(format!("Type one of these numbers: {}.", keys.join(", ")))
                })?)
            }
        }))
    }

    fn headline(&self) -> String {
        if self.is_together() && self.race.phase == Phase::Over {
            return self.together_headline();
        }
        let theme = self.theme();
        let best = commas(self.worth(self.placings()[0]));
        match &winners(self)[..] {
            [] => format!("Round {}", self.race.round.max(1)),
            [one] => {
                let lion = self
                    .character(self.placings()[0])
                    .map(|lion| format!(", as {},", lion.name))
                    .unwrap_or_default();
                format!(
                    "{one}{lion} is {}, with {best} {}",
                    theme.prize, theme.points
                )
            }
            many => format!(
                "{} share the title of {}, with {best} {}",
                text::list(many),
                theme.prize,
                theme.points
            ),
        }
    }

    fn report(&self) -> Vec<String> {
        let lines = self.placings().into_iter().flat_map(|seat| {
            let points = self.race.all[seat.0].stats.points;
            let total = self.worth(seat);
            [
                self.summary(seat),
                format!(
                    "  {} + {} from traits = {}",
                    commas(points),
                    commas(total - points),
                    commas(total)
                ),
            ]
        });
        lines
            .chain(self.retelling().into_iter().map(|moment| moment.text))
            .collect()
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
            result: format!("{result} with {}", commas(self.worth(Seat(0)))),
        }
    }

    fn writes_results_file(&self) -> bool {
        true
    }
}
