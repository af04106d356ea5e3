//! What the coach made of a player's games. A review is slow, so its gist is kept in the cache.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::storage::Documents;
use super::{Games, Practice, PuzzleId, Summary};
use crate::catalogue::{GameId, with_game};
use crate::engine::{JobControl, PersonId, RecordId, Review, Seat, Stopped};

/// How many of a player's latest games are reviewed. Older ones count if they once were.
const LATEST: usize = 10;
/// How many of a game's costliest mistakes return as puzzles.
const WORST: usize = 3;

/// One person's review of one game, in brief.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ReviewSummary {
    #[serde(skip)]
    pub path: PathBuf,
    seat: usize,
    pub accuracy: f64,
    /// How many moves came before each of the worst mistakes.
    mistakes: Vec<usize>,
    record: RecordId,
}

impl ReviewSummary {
    /// The mistakes that are to be tried again by a day.
    pub(crate) fn due(&self, practice: &Practice, day: Date) -> Vec<PuzzleId> {
        let mistakes = self.mistakes.iter().map(|&moves| PuzzleId::Mistake {
            record: self.record.clone(),
            moves,
        });
        mistakes
            .filter(|mistake| practice.due(mistake).is_some_and(|due| due <= day))
            .collect()
    }
}

fn review(
    games: &Games,
    summary: &Summary,
    control: &JobControl,
) -> Result<Vec<ReviewSummary>, Stopped> {
    let file = games.read(&summary.path).map_err(|_| Stopped)?;
    let reviews = with_game!(file.game, G => Review::all(&file.replay::<G>().map_err(|_| Stopped)?, control)?);
    let in_brief = |review: Review| ReviewSummary {
        path: PathBuf::new(),
        accuracy: review.accuracy(),
        mistakes: review
            .mistakes()
            .iter()
            .take(WORST)
            .map(|&place| review.decisions[place].index)
            .collect(),
        seat: summary
            .players
            .iter()
            .position(|player| player.name == review.name)
            .unwrap_or(0),
        record: summary.header.id.clone(),
    };
    Ok(reviews.into_iter().map(in_brief).collect())
}

/// A player's reviews, each worked out once.
#[derive(Clone)]
pub(crate) struct ReviewCache(pub(super) Arc<dyn Documents>);

impl ReviewCache {
    /// The reviews of a player's finished games, the oldest first.
    pub(crate) fn of_player(
        &self,
        games: &Games,
        game: GameId,
        player: PersonId,
        control: &JobControl,
    ) -> Result<Vec<ReviewSummary>, Stopped> {
        let name = format!("reviews-{}-{}.json", game.id(), env!("CARGO_PKG_VERSION"));
        let cached = self
            .0
            .read(&name)
            .ok()
            .flatten()
            .and_then(|text| serde_json::from_str(&text).ok());
        let mut known: BTreeMap<RecordId, Vec<ReviewSummary>> = cached.unwrap_or_default();
        let history = games.history();
        let played = history
            .of(game)
            .filter(|summary| summary.finished && summary.person(player).is_some());
        let mut reviewed = Vec::new();
        for (age, summary) in played.enumerate() {
            let id = &summary.header.id;
            if age < LATEST
                && !known.contains_key(id)
                && let Ok(reviews) = review(games, summary, control)
            {
                known.insert(id.clone(), reviews);
                // Without a cache, the next look is only slower.
                _ = self
                    .0
                    .write_optional(&name, &serde_json::to_string(&known).unwrap_or_default());
            }
            control.check()?;
            let own = known
                .get(id)
                .into_iter()
                .flatten()
                .find(|review| summary.header.owner(Seat(review.seat)) == Some(player));
            reviewed.extend(own.map(|own| ReviewSummary {
                path: summary.path.clone(),
                ..own.clone()
            }));
        }
        reviewed.reverse();
        Ok(reviewed)
    }
}
