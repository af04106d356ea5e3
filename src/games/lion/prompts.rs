//! Asks for a move in plain text, reads the answer, and reads out the board.

use super::{Lion, Move, Page, Path, Phase, Scoring, Tile};
use crate::engine::{Game, IllegalMove, JobControl, Prompt, Reply, Seat, Stopped};
use crate::text::{self, commas};

impl Lion {
    pub(super) fn full_prompt(&self) -> Prompt {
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
                let storm = self.storm_in_words().unwrap_or_default();
                prompt.status.extend(storm.lines().map(String::from));
                if self.race.round == 1 {
                    prompt.status.push("Type /board to hear both lanes.".into());
                }
                prompt.choices = self
                    .pages()
                    .iter()
                    .map(|page| page.name())
                    .chain(["Spin"])
                    .chain(
                        self.may_hurry()
                            .then_some("Hurry home, stopping only for a choice"),
                    )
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

    /// The prompt without what a listener has just heard.
    pub(super) fn brief_prompt(&self) -> Prompt {
        let mut prompt = self.full_prompt();
        if self.race.phase != Phase::Menu {
            if let Some(key) = self
                .option_keys()
                .get(self.first_highlight())
                .filter(|_| !self.wants_typing())
            {
                prompt.question += &format!(", or Enter for {key}");
            }
            return prompt;
        }
        // Every change is told as it happens, so the totals are enough.
        if self.race.round > 1 {
            let place = |seat: Seat| {
                let score: String = match self.scoring() {
                    Scoring::Points => format!(", with {} in all", commas(self.worth(seat))),
                    Scoring::Stars => format!(", with {}", self.score_in_words(self.worth(seat))),
                    Scoring::Storm => String::new(),
                };
                format!(
                    "{} is on tile {}{score}.",
                    self.name(seat),
                    self.race.all[seat.0].tile
                )
            };
            prompt
                .status
                .splice(..self.race.count, self.seats().map(place));
        }
        let pages = self.pages().len();
        if pages > 0 && self.race.round == 1 {
            return prompt;
        }
        // Hurrying home is new when it comes, so that choice stays.
        prompt.choices[..=pages].fill(String::new());
        prompt.question += ". Press Enter to spin";
        if pages > 0 {
            prompt.question += ", or type /list";
        }
        prompt
    }

    pub(super) fn read_entry(&self, entry: &str) -> Result<Reply<Move>, IllegalMove> {
        let mut options = self.options();
        Ok(Reply::Move(match self.race.phase {
            Phase::Riddle { .. } if entry == "/clue" => Move::Clue,
            Phase::Riddle { .. } if entry == "/pass" => Move::Pass,
            // A mistyped command must not be taken for a wrong answer.
            _ if entry.starts_with('/') => {
                return Err(IllegalMove(
                    "That is not a command here. Type /help for them.".into(),
                ));
            }
            _ if self.wants_typing() => Move::Answer(entry.into()),
            Phase::Menu | Phase::Spun(_) if entry.eq_ignore_ascii_case("convert") => Move::Convert,
            Phase::Menu if entry.is_empty() => Move::Spin,
            _ if entry.is_empty() => options.swap_remove(self.first_highlight()),
            Phase::Menu => {
                let pages = self.pages();
                let place = Prompt::choice(entry, pages.len() + 1 + usize::from(self.may_hurry()))?;
                match pages.get(place) {
                    Some(&page) => {
                        let mut lines = [self.page(page), self.page_details(page)].concat();
                        if page == Page::Progress && self.may_convert() {
                            let terms = self.terms(&Move::Convert);
                            lines.push(format!("Type convert to do so now: {terms}."));
                        }
                        return Ok(Reply::Say(lines));
                    }
                    None if place == pages.len() => Move::Spin,
                    None => Move::Hurry,
                }
            }
            _ => {
                let keys: Vec<String> = self.option_keys().iter().map(usize::to_string).collect();
                let is_named = |mv: &Move| {
                    self.race
                        .name_of(&self.course, mv)
                        .eq_ignore_ascii_case(entry)
                };
                let place = keys
                    .iter()
                    .position(|key| key == entry)
                    .or(options.iter().position(is_named));
                options.swap_remove(place.ok_or_else(|| {
                    IllegalMove(format!("Type one of these numbers: {}.", keys.join(", ")))
                })?)
            }
        }))
    }

    pub(super) fn read_chances(&self, control: &JobControl) -> Result<Vec<String>, Stopped> {
        if self.race.round == 0 || self.race.phase == Phase::Over || !self.shows_win_chances() {
            return Ok(vec!["There are no chances of winning to tell here.".into()]);
        }
        let line = |(seat, chance): (Seat, f64)| {
            format!(
                "{}'s chance of winning is {}.",
                self.name(seat),
                text::percent(chance)
            )
        };
        Ok(self
            .seats()
            .zip(self.win_chances(control)?)
            .map(line)
            .collect())
    }

    /// Each lane's special tiles by kind, and who stands where.
    pub(super) fn read_board(&self) -> Vec<String> {
        let theme = self.theme();
        let goal = self.course.goal();
        let mut lines = Vec::new();
        for path in Path::ALL {
            let places: Vec<String> = self
                .seats_on(path)
                .into_iter()
                .map(|seat| {
                    format!(
                        "{} is on tile {}",
                        self.name(seat),
                        self.race.all[seat.0].tile
                    )
                })
                .collect();
            let places = if places.is_empty() {
                "Nobody is on it".into()
            } else {
                text::list(places)
            };
            lines.push(format!(
                "{}, with {} on tile {goal}. {places}.",
                theme.path(path),
                theme.goal
            ));
            for kind in Tile::DEALT
                .into_iter()
                .filter(|&kind| kind != Tile::Grassland)
            {
                let tiles: Vec<String> = (0..goal)
                    .filter(|&place| self.course.tile(path, place) == kind)
                    .map(|place| place.to_string())
                    .collect();
                if !tiles.is_empty() {
                    lines.push(format!("  {}: {}.", theme.tile(kind), text::list(tiles)));
                }
            }
        }
        lines.push(format!(
            "Every other tile is {}.",
            theme.tile(Tile::Grassland)
        ));
        lines
    }
}
