//! Draws the end of a game of Hangman.

use ratatui::layout::Rect;

use super::word::WordView;
use crate::engine::{Seat, Wording};
use crate::games::hangman::{Hangman, Mode, Round};
use crate::tui::canvas::Canvas;
use crate::tui::games::end_scene::draw_sentences;
use crate::tui::games::{EndPage, EndScene};
use crate::tui::size::Scale;

fn has_one_word(game: &Hangman) -> bool {
    !matches!(game.mode, Mode::List | Mode::Versus)
}

pub(super) fn pages(game: &Hangman) -> Vec<(EndPage, &'static str)> {
    let has_story = !has_one_word(game) && !game.report().is_empty();
    Vec::from_iter(has_story.then_some((EndPage::Story(0), "see words")))
}

/// Whether all but a quarter of the word, at most, was found.
fn was_close(round: &Round) -> bool {
    4 * round.shown.iter().filter(|cell| cell.is_none()).count() <= round.shown.len()
}

fn title(finish: &EndScene<Hangman>) -> String {
    let game = finish.game;
    match game.mode {
        _ if finish.resigned => "Game over".into(),
        Mode::List => format!(
            "{} of {}",
            game.score(Seat(0)),
            game.rounds.iter().filter(|round| round.pass == 1).count()
        ),
        Mode::Versus => {
            let [one, other] = [Seat(0), Seat(1)].map(|seat| game.score(seat));
            format!("{} - {}", one.max(other), one.min(other))
        }
        Mode::Computer => if finish.won { "Stumped!" } else { "Got it!" }.into(),
        Mode::Solo | Mode::Evil if finish.won => "Found it!".into(),
        Mode::Solo | Mode::Evil if game.round().is_some_and(was_close) => "So close!".into(),
        Mode::Solo | Mode::Evil => "Not today".into(),
    }
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, finish: &EndScene<Hangman>) {
    let game = finish.game;
    if finish.page == EndPage::Story(0) {
        return draw_sentences(canvas, area, &game.report());
    }
    let word = game
        .round()
        .filter(|_| has_one_word(game))
        .map(|round| WordView {
            round,
            solution: game.solution(round),
            turning: None,
        });
    let mut banner = finish.banner(title(finish));
    if let Some(word) = &word {
        let rows: u16 = if canvas.size.scale() >= Scale::Large {
            7
        } else {
            3
        };
        banner.foot_rows = rows.max(word.least_rows(area.width));
    }
    let [picture, foot] = banner.draw(canvas, area);
    finish.draw_trophy(canvas, picture);
    if let Some(word) = word {
        word.draw(canvas, foot);
    }
}
