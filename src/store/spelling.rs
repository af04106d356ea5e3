//! How each player did on each word of a list.

use super::History;
use crate::engine::WordAttempt;

/// One list, with every player's first try at each of its words.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SpellingTable {
    pub players: Vec<String>,
    /// The hardest first.
    pub words: Vec<WordTries>,
}

/// Every player's first try at one word.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WordTries {
    pub word: String,
    /// Each try, with its player's index in [`SpellingTable::players`].
    pub tries: Vec<(usize, WordAttempt)>,
}

impl WordTries {
    pub(crate) fn by(&self, player: usize) -> Option<&WordAttempt> {
        self.tries
            .iter()
            .find(|(other, _)| *other == player)
            .map(|(_, attempt)| attempt)
    }

    pub(crate) fn found(&self) -> usize {
        self.tries
            .iter()
            .filter(|(_, attempt)| attempt.found)
            .count()
    }

    /// The share of players who lost the word, and then the mean misses, in thousandths.
    fn hardness(&self) -> [usize; 2] {
        let misses: usize = self.tries.iter().map(|(_, attempt)| attempt.misses).sum();
        [self.tries.len() - self.found(), misses].map(|sum| sum * 1000 / self.tries.len())
    }
}

impl SpellingTable {
    fn place(&self, word: &str) -> Option<usize> {
        self.words.iter().position(|tries| tries.word == word)
    }

    fn add(&mut self, name: &str, attempts: &[&WordAttempt]) {
        let player = self
            .players
            .iter()
            .position(|other| other == name)
            .unwrap_or_else(|| {
                self.players.push(name.into());
                self.players.len() - 1
            });
        for &attempt in attempts {
            match self.place(&attempt.word) {
                Some(place) if self.words[place].by(player).is_some() => {}
                Some(place) => self.words[place].tries.push((player, attempt.clone())),
                None => self.words.push(WordTries {
                    word: attempt.word.clone(),
                    tries: vec![(player, attempt.clone())],
                }),
            }
        }
    }
}

impl History {
    /// A table for each list, the latest first. Games that share half their words count as one.
    pub(crate) fn spelling_tables(&self) -> Vec<SpellingTable> {
        let list: &str = crate::games::hangman::Mode::List.into();
        let games = self
            .of(crate::catalogue::GameId::Hangman)
            .filter(|summary| summary.mode == list);
        let mut tables: Vec<SpellingTable> = Vec::new();
        for (name, person) in games.rev().flat_map(|summary| self.people_in(summary)) {
            let first_tries: Vec<&WordAttempt> = person
                .attempts
                .iter()
                .filter(|attempt| attempt.pass == 1)
                .collect();
            if first_tries.is_empty() {
                continue;
            }
            let is_same_list = |table: &SpellingTable| {
                let shared = first_tries
                    .iter()
                    .filter(|attempt| table.place(&attempt.word).is_some());
                2 * shared.count() >= first_tries.len().min(table.words.len())
            };
            let mut table = tables
                .iter()
                .position(is_same_list)
                .map(|place| tables.remove(place))
                .unwrap_or_default();
            table.add(name, &first_tries);
            tables.insert(0, table);
        }
        for table in &mut tables {
            table
                .words
                .sort_by_key(|tries| std::cmp::Reverse(tries.hardness()));
        }
        tables
    }
}
