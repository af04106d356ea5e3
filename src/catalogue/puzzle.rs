//! Puzzles, made from a game's own parameters and built-in content.

use jiff::civil::DateTime;

use super::{Options, ParamsOf, Playable};
use crate::engine::{Header, JobControl, Params, Puzzle, RecordId, Seed, Stopped, Theme};

/// The puzzle that a theme and a seed give, with a name in the player's seat.
pub(crate) fn puzzle<G: Playable>(
    theme: &'static Theme,
    seed: &Seed,
    name: &str,
    control: &JobControl,
) -> Result<Puzzle<G>, Stopped> {
    let mut options = Options::of(G::any(G::Params::puzzle(theme)), &[name.into()]);
    options.load().map_err(|_| Stopped)?;
    let params = G::own::<ParamsOf>(options.params).ok_or(Stopped)?;
    let first = params.setup(seed).map_err(|_| Stopped)?;
    // A puzzle is never saved as a game, so its date and id are placeholders.
    let no_date = DateTime::default();
    let begin = |seed: Seed| {
        let setup = params.reseed(&first, &seed)?;
        Ok((
            Header::new::<G>(RecordId::new(no_date, 0), seed, no_date),
            setup,
        ))
    };
    Puzzle::make(theme, seed, begin, control)
}

/// The theme and the seed of a puzzle in a series. With no theme chosen, the themes rotate.
pub(crate) fn nth_puzzle<G: Playable>(
    theme: Option<&'static Theme>,
    series: &Seed,
    index: usize,
) -> (&'static Theme, Seed) {
    (
        theme.unwrap_or(&G::THEMES[index % G::THEMES.len()]),
        series.nth(index),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::{GameId, with_game};
    use crate::engine::{Level, PuzzleSource};
    use crate::games::mastermind::Mastermind;

    fn make<G: Playable>(theme: Option<&'static Theme>, index: usize) -> Puzzle<G> {
        let (theme, seed) = nth_puzzle::<G>(theme, &Seed::new("test"), index);
        puzzle(theme, &seed, "Ann", &JobControl::default()).unwrap()
    }

    fn solves<G: Playable>(puzzle: &Puzzle<G>, level: Level) -> bool {
        let control = JobControl::default();
        let mv = G::choose(level, puzzle.view(), &mut puzzle.game.bot_rng(), &control).unwrap();
        puzzle.is_right(&mv, &control).unwrap()
    }

    fn is_sound<G: Playable>() {
        let control = JobControl::default();
        assert!(G::THEMES.len() >= 3);
        for index in 0..3 * G::THEMES.len() {
            let puzzle = make::<G>(None, index);
            puzzle.game.clone().play(puzzle.answer.clone()).unwrap();
            assert!(puzzle.is_right(&puzzle.answer, &control).unwrap());
            assert!(
                !puzzle.clues(&control).unwrap().is_empty(),
                "{:?} {:?}",
                puzzle.theme(),
                puzzle.answer
            );
            assert_eq!(
                puzzle.next.is_some(),
                puzzle.theme().unwrap().line.is_some()
            );
        }
        assert_eq!(
            make::<G>(None, 1).game.state(),
            make::<G>(None, 1).game.state()
        );
    }

    #[test]
    fn every_theme_gives_puzzles_with_a_working() {
        for game in GameId::ALL {
            with_game!(game, G => is_sound::<G>());
        }
    }

    #[test]
    fn bots_that_the_rating_does_not_use_solve_fewer_of_the_harder_half() {
        fn tries<G: Playable>() -> Vec<(u32, usize)> {
            let puzzles = (0..16).map(|index| make::<G>(None, index));
            puzzles
                .map(|puzzle| {
                    (
                        puzzle.rating.unwrap(),
                        [Level::Random, Level::Casual]
                            .into_iter()
                            .filter(|&level| solves(&puzzle, level))
                            .count(),
                    )
                })
                .collect()
        }
        let mut all: Vec<(u32, usize)> = GameId::ALL
            .into_iter()
            .flat_map(|game| with_game!(game, G => tries::<G>()))
            .collect();
        all.sort_unstable();
        let solved = |half: &[(u32, usize)]| half.iter().map(|tried| tried.1).sum::<usize>();
        let (easier, harder) = all.split_at(all.len() / 2);
        assert!(solved(easier) > 2 * solved(harder), "{all:?}");
    }

    #[test]
    fn the_usual_answer_is_not_most_of_a_theme() {
        fn usual<G: Playable>(id: &str) -> usize {
            let theme = G::THEMES.iter().find(|theme| theme.id == id);
            (0..30)
                .map(|index| make::<G>(theme, index))
                .filter(|puzzle| puzzle.view().is_usual(theme.unwrap(), &puzzle.answer))
                .count()
        }
        use crate::games::{dice::Dice, lion::Lion};
        // Each of these has only two answers.
        for count in [usual::<Lion>("cash-in"), usual::<Lion>("wager")] {
            assert!((9..=21).contains(&count), "{count}");
        }
        for count in [usual::<Dice>("sacrifice"), usual::<Dice>("last-box")] {
            assert!((3..=14).contains(&count), "{count}");
        }
    }

    #[test]
    fn exactly_one_code_fits_a_deduction() {
        for index in 0..20 {
            let puzzle = make::<Mastermind>(Some(&GameId::Mastermind.themes()[0]), index);
            let fitting = puzzle.view().board.fitting(&puzzle.view().round.rows);
            assert_eq!(fitting.len(), 1);
            assert_eq!(
                puzzle.view().answer_json(&puzzle.answer),
                fitting[0].to_string()
            );
        }
    }
}
