//! Statistics and leaderboards. All derive from the history, so none can disagree with it.

use std::collections::{BTreeMap, HashSet};

use jiff::civil::Date;

use super::history::Outcome;
use super::{History, Summary};
use crate::catalogue::{GameId, with_game};
use crate::engine::{Game, Ranking};

/// One player's finished games of one kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub games: usize,
    pub wins: usize,
    /// Wins running, up to the latest game.
    pub streak: usize,
    pub best_streak: usize,
    /// The best score in a ranked game.
    pub best: Option<f64>,
    pub feats: HashSet<String>,
    /// How often each tag was seen, by kind and name.
    pub tags: BTreeMap<(String, String), usize>,
}

impl Record {
    pub(crate) fn times(&self, kind: &str, name: &str) -> usize {
        self.tags.get(&(kind.to_owned(), name.to_owned())).copied().unwrap_or(0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leaderboard {
    pub title: String,
    /// The best first: name, score and date.
    pub places: Vec<(String, f64, Date)>,
}

fn ranking(game: GameId) -> Ranking {
    with_game!(game, G => G::RANKING)
}

impl Summary {
    /// Where the computer does the guessing, a person has no score of their own to rank.
    fn is_ranked(&self) -> bool {
        self.finished && self.header.unranked().is_none() && self.mode != "computer"
    }
}

impl History {
    /// Everyone who has finished a game, the most recent first.
    pub(crate) fn players(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let people = self
            .games
            .iter()
            .filter(|summary| summary.finished)
            .flat_map(|summary| &summary.people);
        people
            .filter(|person| seen.insert(&person.name))
            .map(|person| person.name.clone())
            .collect()
    }

    /// A player's finished games, the oldest first.
    fn played<'a>(
        &'a self,
        game: GameId,
        name: &'a str,
    ) -> impl Iterator<Item = (&'a Summary, &'a Outcome)> {
        let finished =
            self.games.iter().rev().filter(move |summary| summary.finished && summary.game == game);
        finished.filter_map(move |summary| Some((summary, summary.person(name)?)))
    }

    pub(crate) fn record(&self, game: GameId, name: &str) -> Record {
        let mut record = Record::default();
        let ranking = ranking(game);
        for (summary, person) in self.played(game, name) {
            record.games += 1;
            record.wins += usize::from(person.won);
            record.streak = if person.won { record.streak + 1 } else { 0 };
            record.best_streak = record.best_streak.max(record.streak);
            if summary.is_ranked()
                && record.best.is_none_or(|best| ranking.merit(person.score) > ranking.merit(best))
            {
                record.best = Some(person.score);
            }
            record.feats.extend(person.feats.iter().cloned());
            for tag in person.tags.iter() {
                *record.tags.entry((tag.kind.to_string(), tag.name.clone())).or_default() += 1;
            }
        }
        record
    }

    /// Wins running in one mode, up to the latest game.
    pub(crate) fn streak(&self, game: GameId, mode: &str, name: &str) -> usize {
        let played = self.played(game, name).filter(|(summary, _)| summary.mode == mode);
        played.fold(0, |streak, (_, person)| if person.won { streak + 1 } else { 0 })
    }

    /// Days running on which the player finished this game's daily. Today may still be to come.
    pub(crate) fn daily_streak(&self, game: GameId, name: &str, today: Date) -> usize {
        let played =
            self.played(game, name).filter(|(summary, _)| summary.header.resigned.is_none());
        let days: HashSet<Date> = played.filter_map(|(summary, _)| summary.header.daily).collect();
        let back = std::iter::successors(Some(today), |day| day.yesterday().ok());
        back.skip(usize::from(!days.contains(&today))).take_while(|day| days.contains(day)).count()
    }

    /// One for each mode and built-in board that has a ranked game, with its top ten.
    pub(crate) fn leaderboards(&self, game: GameId) -> Vec<Leaderboard> {
        let mut boards: BTreeMap<(&str, &str), Vec<(&Outcome, Date)>> = BTreeMap::new();
        for summary in
            self.games.iter().rev().filter(|summary| summary.game == game && summary.is_ranked())
        {
            let places = summary.people.iter().map(|person| (person, summary.header.date.date()));
            boards.entry((&summary.title, &summary.mode)).or_default().extend(places);
        }
        let ranking = ranking(game);
        let board = |((title, mode), mut places): ((&str, &str), Vec<(&Outcome, Date)>)| {
            places.sort_by(|a, b| ranking.merit(b.0.score).total_cmp(&ranking.merit(a.0.score)));
            let title = if mode == "versus" { format!("{title} · Versus") } else { title.into() };
            Leaderboard {
                title,
                places: places
                    .iter()
                    .take(10)
                    .map(|(person, date)| (person.name.clone(), person.score, *date))
                    .collect(),
            }
        };
        boards.into_iter().map(board).collect()
    }
}
