//! Draws Hangman's play screen and its ending.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use unicode_width::UnicodeWidthStr;

use super::word::WordView;
use super::{HangmanUi, LETTERS_PER_ROW};
use crate::engine::{Game, Seat, Wording};
use crate::games::hangman::{Event, Hangman, LIVES, Mode, Phase, Round};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::games::{EndScene, Scene};
use crate::tui::kit::{Art, Sky, figures_on_sky, headline};
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// The parts of Hangman's play screen.
struct Areas {
    caption: Rect,
    word: Rect,
    picture: Rect,
    lives: Rect,
    keys: Rect,
    log: Rect,
}

impl Areas {
    fn of(canvas: &Canvas, area: Rect, caption: u16) -> Self {
        let mut area = area
            .pad(u16::from(canvas.size > Size::Compact) * 2, 0)
            .middle(116, 33);
        let size = canvas.size;
        let caption = area.take_top(caption.max(size.pick([1, 2, 2, 2])));
        let mut side = area.take_bottom(size.pick([9, 9, 16, 16]));
        let picture = side.take_left(size.pick([18, 22, 36, 36]));
        let mut side = side.pad(1, 0);
        if size > Size::Compact {
            side.take_top(1);
        }
        let lives = side.take_top(size.pick([2, 2, 3, 3]));
        let log = side.take_bottom(size.pick([2, 2, 3, 3]));
        Self {
            caption,
            word: area,
            picture,
            lives,
            keys: side,
            log,
        }
    }
}

/// The round to draw. A word that has just ended stays up until the next is begun.
fn shown_round<'a>(scene: &Scene<'a, Hangman>) -> Option<&'a Round> {
    match scene.events() {
        [.., Event::Ended(ended)] if !scene.active => Some(&scene.game.rounds[*ended]),
        _ if scene.game.phase == Phase::Setting => None,
        _ => scene.game.round(),
    }
}

impl HangmanUi {
    pub(super) fn draw_play(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Hangman>) {
        let game = scene.game;
        let round = shown_round(scene);
        let caption = |round: &Round| {
            let clue = game.clue(round).map(|clue| (Ink::Yellow, clue));
            let offer =
                (game.phase == Phase::OfferingRetry).then(|| (Ink::Yellow, game.missed_words()));
            [(Ink::Accent, game.heading(round))]
                .into_iter()
                .chain(offer.or(clue))
        };
        let parts = round.into_iter().flat_map(caption);
        let lines: Vec<(Ink, String)> = parts
            .flat_map(|(ink, text)| {
                wrap(&text, area.width)
                    .into_iter()
                    .map(move |line| (ink, line))
            })
            .take(5)
            .collect();
        let areas = Areas::of(canvas, area, lines.len() as u16);
        for (row, (ink, line)) in areas.caption.rows().zip(lines) {
            canvas.centre(row, ink.bold(line));
        }
        let lives = round.map_or(LIVES, |round| round.masked.lives());
        let picture = Art::Parlour
            .figure(scene.config.hangman.into())
            .frame(LIVES - lives);
        figures_on_sky(
            canvas,
            areas.picture,
            if lives > 1 { Sky::DAY } else { Sky::BAD },
            &[picture],
        );
        let Some(round) = round else {
            return self.draw_setting(canvas, &areas, scene);
        };
        let turning = match scene.events() {
            [Event::Guessed { letter, .. }, ..] => Some((*letter, scene.progress)),
            _ => None,
        };
        let solution = if round.masked.is_over() {
            game.solution(round)
        } else {
            None
        };
        WordView {
            round,
            solution,
            turning,
        }
        .draw(canvas, areas.word);
        let row = areas.lives.middle(areas.lives.width, 1);
        let guesser = if game.players().len() > 1 {
            format!(" {} is guessing", game.name(round.guesser))
        } else {
            String::new()
        };
        canvas.line(
            row,
            [
                Ink::Red.span("♥ ".repeat(lives)),
                Ink::Dim.span("♡ ".repeat(LIVES - lives)),
                Ink::Dim.span(guesser),
            ],
        );

        draw_alphabet(
            canvas,
            areas.keys,
            round,
            if scene.active { self.cursor } else { None },
        );
        if !round.masked.tried.is_empty() || game.mode == Mode::Computer {
            let is_ending =
                usize::from(round.masked.is_over() && !scene.is_moving() && !scene.active);
            let lines = &scene.log[..scene.log.len().saturating_sub(is_ending)];
            canvas.log(areas.log, &lines[lines.len().saturating_sub(1)..]);
        }
    }

    /// Draws the form in which a player types a secret word.
    fn draw_setting(&self, canvas: &mut Canvas, areas: &Areas, scene: &Scene<Hangman>) {
        let game = scene.game;
        canvas.tint(areas.word, Ink::Panel);
        let guesser = game.name(Seat(1 - game.setter().0));
        let title = if game.mode == Mode::Versus {
            format!("No peeking, {guesser}!")
        } else {
            "Stump me!".into()
        };
        headline(canvas, areas.word.pad(2, 0), &title, Ink::Accent);
        let mut form = areas.keys.middle(60, 5);
        canvas.paragraph(&mut form, &format!("{}.", game.request()), Ink::Accent);
        form.take_top(1);
        if scene.active {
            self.secret.draw(canvas, form, true);
        }
    }
}

/// Draws the alphabet as keys that fill the area.
fn draw_alphabet(canvas: &mut Canvas, mut area: Rect, round: &Round, cursor: Option<usize>) {
    let puzzle = &round.masked;
    let step = (area.height / puzzle.alphabet.len().div_ceil(LETTERS_PER_ROW).max(1) as u16).max(1);
    for (first, letters) in (0..)
        .step_by(LETTERS_PER_ROW)
        .zip(puzzle.alphabet.chunks(LETTERS_PER_ROW))
    {
        let row = area
            .take_top(step)
            .take_top(if step > 2 { (step - 2) | 1 } else { 1 });
        let cells = row.columns_apart(
            LETTERS_PER_ROW,
            u16::from(usize::from(row.width) > 3 * LETTERS_PER_ROW + 12),
        );
        for ((place, &letter), cell) in (first..).zip(letters).zip(cells) {
            let name = round.case.letter(letter).to_string();
            let is_roomy = usize::from(cell.width) >= name.width() + 2;
            let face = |left: char, right: char| {
                if is_roomy {
                    format!("{left}{name}{right}")
                } else {
                    name.clone()
                }
            };
            let is_tried = puzzle.tried.contains(&letter);
            let key = match (is_tried, puzzle.is_hit(letter)) {
                _ if cursor == Some(place) => Ink::Text
                    .solid(face('►', ' '))
                    .patch_style(Modifier::UNDERLINED),
                (true, true) => Ink::Good.solid(face(' ', ' ')),
                (true, false) => Ink::Bad.span(face('-', '-')),
                (false, _) => Ink::Panel.chip(face(' ', ' ')),
            };
            canvas.plate(cell, key);
            // Without colour, a tried letter in large type would look like an untried one.
            let is_legible = !is_tried || canvas.look.has_colour();
            if cell.height > 4 && is_legible && cursor != Some(place) && letter.is_ascii() {
                let (ground, ink) = match (is_tried, puzzle.is_hit(letter)) {
                    (false, _) => (Ink::Panel, Ink::Dim),
                    (true, true) => (Ink::Forest, Ink::Good),
                    (true, false) => (Ink::Page, Ink::Bad),
                };
                canvas.plate(cell, ground.chip(""));
                headline(canvas, cell.pad(1, 1), &name, ink);
            }
            canvas.target(cell, Action::Letter(letter));
        }
    }
}

/// Whether all but a quarter of the word, at most, was found.
fn was_close(round: &Round) -> bool {
    4 * round.shown.iter().filter(|cell| cell.is_none()).count() <= round.shown.len()
}

pub(super) fn ending(canvas: &mut Canvas, mut area: Rect, finish: &EndScene<Hangman>) {
    let game = finish.game;
    let title = match game.mode {
        _ if finish.resigned => "Game over".into(),
        Mode::List => format!(
            "{} of {}",
            game.score(Seat(0)),
            game.rounds.iter().filter(|round| round.pass == 1).count()
        ),
        Mode::Versus => format!("{} - {}", game.score(Seat(0)), game.score(Seat(1))),
        Mode::Computer => if finish.won { "Stumped!" } else { "Got it!" }.into(),
        Mode::Solo | Mode::Evil if finish.won => "Found it!".into(),
        Mode::Solo | Mode::Evil if game.round().is_some_and(was_close) => "So close!".into(),
        Mode::Solo | Mode::Evil => "Not today".into(),
    };
    let foot = area.take_bottom(area.height * 2 / 5).pad(0, 1);
    finish.banner(title, game.report()).draw(canvas, area);
    let missed = game
        .rounds
        .iter()
        .rev()
        .map(AsRef::as_ref)
        .find(|round| game.mode == Mode::List && !round.masked.is_solved());
    if let Some(round) = missed.or(game.round()) {
        WordView {
            round,
            solution: game.solution(round),
            turning: None,
        }
        .draw(canvas, foot);
    }
}
