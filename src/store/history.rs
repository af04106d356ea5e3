//! Every stored game, summarised.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::player_list::PlayerList;
use super::{Leaderboard, Person, RecordFile};
use crate::catalogue::{GameId, Options, Playable, with_game};
use crate::content::FileError;
use crate::engine::{
    Contest, Header, PersonId, Playthrough, Rival, Seat, Standing, Tag, WordAttempt, seated_rival,
};
use crate::text;

/// What lists, records and leaderboards need to know of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    #[serde(skip)]
    pub path: PathBuf,
    pub header: Header,
    pub game: GameId,
    pub mode: String,
    pub contest: Option<Contest>,
    pub title: String,
    pub headline: String,
    pub moves: usize,
    pub finished: bool,
    /// By seat.
    pub players: Vec<Outcome>,
}

/// How one player did in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub name: String,
    /// The computer keeps no records.
    pub is_person: bool,
    pub score: f64,
    pub won: bool,
    pub tags: Vec<Tag>,
    pub attempts: Vec<WordAttempt>,
    /// The ids of the achievements earned.
    pub achievements: Vec<String>,
    /// The strongest rival whom they beat, in a seat or on the same luck.
    pub beaten: Option<Rival>,
}

fn beaten_by<G: Playable>(game: &Playthrough<G>, seat: Seat) -> Option<Rival> {
    if !game.is_over() || game.header.resigned.is_some() || game.header.stood_in.contains(&seat) {
        return None;
    }
    let standings = game.standings();
    let outscores =
        |score: f64| G::RANKING.merit(standings[seat.0].score) > G::RANKING.merit(score);
    match seated_rival(game.state().players()) {
        Some((rival, theirs)) => (outscores(standings[theirs.0].score)
            && game.state().contest().is_some())
        .then_some(rival),
        None if game.header.rival_score.is_some_and(outscores) => game.header.rival,
        None => None,
    }
}

impl Summary {
    pub(super) fn of<G: Playable>(game: &Playthrough<G>, path: &Path) -> Self {
        let state = game.state();
        let outcome = |(seat, standing): (Seat, Standing)| Outcome {
            beaten: beaten_by(game, seat),
            name: state.name(seat).into(),
            is_person: state.is_person(seat),
            score: standing.score,
            won: standing.won && !game.header.stood_in.contains(&seat),
            tags: state.tags(seat),
            attempts: state.attempts(seat),
            achievements: game
                .achievements(seat)
                .iter()
                .map(|achievement| achievement.id.into())
                .collect(),
        };
        Self {
            path: path.to_owned(),
            header: game.header.clone(),
            game: G::GAME,
            mode: state.mode().into(),
            contest: state.contest(),
            title: state.title(),
            headline: game.headline(),
            moves: game.steps().len(),
            finished: game.is_over(),
            players: (0..).map(Seat).zip(game.standings()).map(outcome).collect(),
        }
    }

    /// Fails unless the rules allow every move.
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        Self::of_file(&RecordFile::read(path)?)
    }

    pub(crate) fn of_file(file: &RecordFile) -> Result<Self, FileError> {
        with_game!(file.game, G => Ok(Self::of(&file.replay::<G>()?, &file.path)))
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = &Outcome> {
        self.players.iter().filter(|player| player.is_person)
    }

    /// How a player did, if the game is one of theirs.
    pub(crate) fn person(&self, player: PersonId) -> Option<&Outcome> {
        self.players.get(self.header.seat_of(player)?.0)
    }
}

/// The summaries of a player's games.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// The newest first.
    pub games: Vec<Arc<Summary>>,
    /// Files and folders that could not be opened. They are left as they are.
    pub problems: Vec<FileError>,
    /// On a server, the leaderboards that all its guests share.
    pub shared_boards: Option<BTreeMap<GameId, Vec<Leaderboard>>>,
    /// The players as they are now called.
    listed: Vec<Person>,
}

impl History {
    pub(crate) fn new(read: impl IntoIterator<Item = Result<Arc<Summary>, FileError>>) -> Self {
        let mut history = Self::default();
        for result in read {
            match result {
                Ok(summary) => history.games.push(summary),
                Err(problem) => history.problems.push(problem),
            }
        }
        history
            .games
            .sort_by(|a, b| (b.header.date, &b.header.id).cmp(&(a.header.date, &a.header.id)));
        history.problems.sort_by(|a, b| a.path.cmp(&b.path));
        history
    }

    /// Gives each seat whose owner is not known here to the player of its name.
    pub(super) fn among(mut self, list: PlayerList) -> Self {
        for summary in &mut self.games {
            let moved: Vec<(Seat, PersonId)> = summary
                .header
                .owners()
                .filter_map(|(seat, id)| {
                    let known = list.recognise(id, &summary.players.get(seat.0)?.name);
                    (known != id).then_some((seat, known))
                })
                .collect();
            for (seat, id) in moved {
                Arc::make_mut(summary).header.set_owner(seat, Some(id));
            }
        }
        self.listed = list.players;
        self
    }

    /// The listed players, and then those whom only the records know, the most recent first.
    pub(crate) fn players(&self) -> Vec<Person> {
        let mut players = self.listed.clone();
        for summary in &self.games {
            for (seat, id) in summary.header.owners() {
                if let Some(outcome) = summary.players.get(seat.0)
                    && players.iter().all(|known| known.id != id)
                {
                    players.push(Person::new(id, &outcome.name));
                }
            }
        }
        players
    }

    pub(crate) fn has_games_of(&self, player: PersonId) -> bool {
        self.games_of(player).next().is_some()
    }

    /// The games in which a player has a seat, the newest first.
    pub(crate) fn games_of(&self, player: PersonId) -> impl Iterator<Item = &Arc<Summary>> {
        self.games
            .iter()
            .filter(move |summary| summary.person(player).is_some())
    }

    /// Each seat of a game, with the name that its player has now.
    pub(crate) fn seats<'a>(
        &'a self,
        summary: &'a Summary,
    ) -> impl Iterator<Item = (&'a str, &'a Outcome)> {
        (0..)
            .map(Seat)
            .zip(&summary.players)
            .map(|(seat, outcome)| {
                let owner = summary.header.owner(seat);
                let listed = self.listed.iter().find(|person| Some(person.id) == owner);
                (
                    listed.map_or(&outcome.name, |person| &person.name).as_str(),
                    outcome,
                )
            })
    }

    /// The same, without the computer's seats.
    pub(crate) fn people_in<'a>(
        &'a self,
        summary: &'a Summary,
    ) -> impl Iterator<Item = (&'a str, &'a Outcome)> {
        self.seats(summary).filter(|(_, outcome)| outcome.is_person)
    }

    /// Whose a game is, if that is only other players. The present one is listed first.
    pub(crate) fn other_owners(&self, summary: &Summary) -> Option<String> {
        let is_own = summary.person(self.listed.first()?.id).is_some();
        let is_anyones = summary.header.owners().next().is_some();
        (is_anyones && !is_own).then(|| text::list(self.people_in(summary).map(|(name, _)| name)))
    }

    /// Moves other players' games to the end, for a list that opens on the first.
    pub(crate) fn put_own_games_first(&mut self) {
        let mut games = std::mem::take(&mut self.games);
        games.sort_by_cached_key(|summary| self.other_owners(summary).is_some());
        self.games = games;
    }

    /// One game's records, the newest first.
    pub(crate) fn of(&self, game: GameId) -> impl DoubleEndedIterator<Item = &Summary> {
        self.games
            .iter()
            .map(Arc::as_ref)
            .filter(move |summary| summary.game == game)
    }

    /// A game as it is stored, with its owners as they are known here.
    pub(crate) fn stored<G: Playable>(&self, game: &Playthrough<G>) -> Option<&Summary> {
        self.of(G::GAME)
            .find(|summary| summary.header.id == game.header.id)
    }

    /// A player's first try at a day's challenge.
    pub(crate) fn daily(&self, game: GameId, player: PersonId, date: Date) -> Option<&Summary> {
        self.of(game)
            .rfind(|summary| summary.header.daily == Some(date) && summary.person(player).is_some())
    }

    /// The names of all tags of one kind, over every record of one game.
    pub(crate) fn tags(&self, game: GameId, kind: &str) -> Vec<String> {
        let tags = self
            .of(game)
            .flat_map(Summary::people)
            .flat_map(|person| &person.tags);
        tags.filter(|tag| tag.kind == kind)
            .map(|tag| tag.name.clone())
            .collect()
    }

    /// Opens up in a game's options what one player's earlier games have unlocked.
    pub(crate) fn unlock(&self, options: &mut Options, player: PersonId) {
        let game = options.game();
        options.unlock_from_history(&|kind| self.tags_of(player, game, kind));
    }

    /// The names of all tags of one kind, over one player's records of one game.
    pub(crate) fn tags_of(&self, player: PersonId, game: GameId, kind: &str) -> Vec<String> {
        let own = self.of(game).filter_map(|summary| summary.person(player));
        own.flat_map(|person| &person.tags)
            .filter(|tag| tag.kind == kind)
            .map(|tag| tag.name.clone())
            .collect()
    }
}
