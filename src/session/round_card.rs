//! The result of a day's round: the story of each thing, and how the rivals did at the same round.

use std::cmp::Reverse;
use std::sync::Mutex;

use jiff::civil::Date;
use strum::VariantArray;

use super::trainer::daily_puzzle;
use super::{Task, Today};
use crate::catalogue::{Options, ParamsOf, Playable, with_game};
use crate::engine::{
    Header, JobControl, Level, Params, PersonId, Playthrough, RecordId, Rival, Seed, Square,
    Stopped, lock, played_by,
};
use crate::store::{RecordFile, Store};

/// Each rival's score, from the weakest rival to the strongest.
type RivalScores = [usize; Rival::VARIANTS.len()];

/// A player's round, with all that is shown and sent once it is over.
pub(crate) struct RoundCard {
    pub today: Today,
    /// For each thing, a row of squares that gives nothing away.
    pub stories: [Vec<Square>; 3],
    /// `None` until the round is over, since it would hint at how hard each thing is.
    rival_scores: Option<RivalScores>,
}

impl RoundCard {
    /// The rivals may have to play the whole round, so this is slow.
    pub(crate) fn new(
        today: Today,
        player: PersonId,
        store: &Store,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let history = store.games.history();
        let stories = today.tasks.map(|(task, state)| match task {
            _ if !state.is_done() => Vec::new(),
            Task::Puzzle(_) if state.points() > 0 => vec![Square::Green],
            Task::Puzzle(_) => vec![Square::Red],
            Task::Daily(game) => {
                let first = history.daily(game, player, today.day);
                let file = first.and_then(|first| store.games.read(&first.path).ok());
                file.and_then(|file| with_game!(game, G => story::<G>(&file)))
                    .unwrap_or_default()
            }
        });
        let rival_scores = match today.next() {
            None => Some(rival_scores(today.day, control)?),
            Some(_) => None,
        };
        Ok(Self {
            today,
            stories,
            rival_scores,
        })
    }

    /// The rivals and the player, who is `None`, with their scores. The best come first, and the
    /// player comes before a rival who is level.
    pub(crate) fn places(&self) -> Vec<(Option<Rival>, usize)> {
        let rivals = Rival::VARIANTS.iter().rev().copied().map(Some);
        let scores = self.rival_scores.into_iter().flatten().rev();
        let mut places = vec![(None, self.today.score())];
        places.extend(rivals.zip(scores));
        places.sort_by_key(|&(_, score)| Reverse(score));
        places
    }

    /// How the player did against the rivals, once the round is over.
    pub(crate) fn against_rivals(&self) -> Option<String> {
        let scores = self.rival_scores?;
        let beaten = scores.iter().filter(|&&score| score < self.today.score());
        Some(format!(
            "Beat {} of {} rivals",
            beaten.count(),
            scores.len()
        ))
    }

    /// The card to send to a friend.
    pub(crate) fn share_lines(&self, symbol: fn(Square) -> char) -> Vec<String> {
        let today = &self.today;
        let mut lines = vec![format!("Recess {}: {}", today.day, today.score_in_words())];
        for (&(task, state), story) in today.tasks.iter().zip(&self.stories) {
            let squares: String = story.iter().copied().map(symbol).collect();
            lines.push(if state.is_done() {
                format!("{squares} {}: {}", task.name(), state.in_words(task))
            } else {
                format!("{}: still to play", task.name())
            });
        }
        let foot = self
            .against_rivals()
            .into_iter()
            .chain(today.streak_in_words());
        lines.extend(foot.reduce(|rivals, streak| format!("{rivals}, {streak}")));
        lines
    }
}

fn story<G: Playable>(file: &RecordFile) -> Option<Vec<Square>> {
    Some(file.replay::<G>().ok()?.state().story())
}

/// They are the same for everyone, so a server works them out once a day.
fn rival_scores(day: Date, control: &JobControl) -> Result<RivalScores, Stopped> {
    static LATEST: Mutex<Option<(Date, RivalScores)>> = Mutex::new(None);
    if let Some((_, scores)) = lock(&LATEST).filter(|&(known_day, _)| known_day == day) {
        return Ok(scores);
    }
    let mut scores = RivalScores::default();
    for task in Task::of_day(day) {
        let points = with_game!(task.game(), G => rivals_points::<G>(task, day, control))?;
        for (score, points) in scores.iter_mut().zip(points) {
            *score += points;
        }
    }
    *lock(&LATEST) = Some((day, scores));
    Ok(scores)
}

fn rivals_points<G: Playable>(
    task: Task,
    day: Date,
    control: &JobControl,
) -> Result<Vec<usize>, Stopped> {
    let levels = Rival::VARIANTS.iter().copied().map(Level::Rival);
    if let Task::Puzzle(_) = task {
        let puzzle = daily_puzzle::<G>(day, "", control)?;
        let points = |level: Level| {
            let mut position = Some(&puzzle);
            while let Some(here) = position {
                let mv = G::choose(level, here.view(), &mut here.game.bot_rng(), control)?;
                if !here.is_right(&mv, control)? {
                    return Ok(0);
                }
                position = here.next.as_deref();
            }
            Ok(task.most_points())
        };
        return levels.map(points).collect();
    }
    let game = unplayed_daily::<G>(day).ok_or(Stopped)?;
    levels
        .map(|level| Ok(task.points(played_by(level, &game, control)?.standings()[0].score)))
        .collect()
}

/// A day's challenge as every player is given it. It is never saved, so its id is a placeholder.
fn unplayed_daily<G: Playable>(day: Date) -> Option<Playthrough<G>> {
    let mut options = Options::daily(G::GAME, "");
    options.load().ok()?;
    let seed = Seed::of_day(day);
    let setup = G::own::<ParamsOf>(options.params)?.setup(&seed).ok()?;
    let date = day.at(0, 0, 0, 0);
    Playthrough::begin(Header::new::<G>(RecordId::new(date, 0), seed, date), setup).ok()
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::catalogue::GameId;
    use crate::session::Start;
    use crate::store::SavedGameOf;

    #[test]
    fn the_rivals_are_given_the_same_games_as_a_player() {
        let home = tempfile::tempdir().unwrap();
        let day = date(2030, 5, 1);
        let store = Store::at(home.path()).frozen_at(day.at(9, 0, 0, 0));
        for game in [
            GameId::Hangman,
            GameId::Mastermind,
            GameId::Dice,
            GameId::Genz,
        ] {
            let player = store.players.present();
            let opened = Start::Daily { game, player, day }.open(&store).unwrap();
            with_game!(game, G => {
                let own = G::own::<SavedGameOf>(opened).unwrap().game;
                assert_eq!(own.state(), unplayed_daily::<G>(day).unwrap().state());
            });
        }
    }

    #[test]
    fn the_rivals_play_a_weekends_rounds_and_the_last_beats_the_first() {
        let [saturday, sunday] =
            [4, 5].map(|day| rival_scores(date(2030, 5, day), &JobControl::default()).unwrap());
        assert!(
            saturday
                .iter()
                .chain(&sunday)
                .all(|&score| score <= Today::MOST_POINTS)
        );
        assert!(
            saturday[5] + sunday[5] > saturday[0] + sunday[0],
            "{saturday:?} {sunday:?}"
        );
    }
}
