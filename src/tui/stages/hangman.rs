//! Hangman's stage: the gallows, the word and the alphabet.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{Pause, Scene, Stage, Staged};
use crate::assets;

use crate::engine::{Game, IllegalMove, Seen, Wording};
use crate::games::hangman::{Hangman, LIVES, Mode, Move, Phase, Round, Word};
use crate::text::{capital, pad};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command, Keys};

use crate::tui::look::Ink;
use crate::tui::screen::Context;
use crate::tui::widgets::{TextField, pixels};

impl Staged for Hangman {
    type Stage = Gallows;
}

#[derive(Default)]
pub(crate) struct Gallows {
    secret: TextField,
    /// The highlighted letter's place in the alphabet, once the arrows or a hint have moved there.
    cursor: Option<usize>,
}

/// Letters to a row of the alphabet.
const ROW: usize = 13;

fn figure(canvas: &mut Canvas, area: Rect, misses: usize) {
    let pixel = |c: char| match c {
        'e' if misses > 0 => {
            if misses == LIVES {
                'r'
            } else {
                'k'
            }
        }
        '1' if misses > 0 => 't',
        '2'..='4' if usize::from(c as u8 - b'0') <= misses => 'r',
        '5' | '6' if usize::from(c as u8 - b'0') <= misses => 'b',
        'e' | '1'..='6' => '.',
        // Without colour, brown would not show at all.
        'n' if !canvas.look.has_colour() => 's',
        other => other,
    };
    let picture: String = assets::GALLOWS.chars().map(pixel).collect();
    pixels(canvas, area, &picture);
}

/// The word in rows that fit, broken at spaces where it can be. Takes its rows off the area.
fn word(canvas: &mut Canvas, area: &mut Rect, game: &Hangman, round: &Round, reveal: bool) {
    let solution = game.solution(round).unwrap_or_else(|| {
        round.shown.iter().map(|cell| cell.clone().unwrap_or_default()).collect()
    });
    let cells: Vec<(Option<String>, String)> = round.shown.iter().cloned().zip(solution).collect();
    let widest = cells.iter().map(|(_, text)| text.width()).fold(1, usize::max);
    let size = if cells.len() * (widest + 3) <= area.width.into() { widest + 2 } else { widest };
    let per_row = (usize::from(area.width) / (size + 1)).max(1);
    let mut rest = &cells[..];
    while !rest.is_empty() {
        let space = rest
            .iter()
            .take(per_row + 1)
            .rposition(|(_, text)| text == " ")
            .filter(|_| rest.len() > per_row);
        let row;
        (row, rest) = rest.split_at(space.map_or(per_row.min(rest.len()), |space| space + 1));
        let tile = |(shown, text): &(Option<String>, String)| {
            let boxed =
                |text: &str| pad(&format!("{}{text}", if size > widest { " " } else { "" }), size);
            let tile = match shown {
                Some(gap) if !gap.starts_with(char::is_alphabetic) => Ink::Text.bold(boxed(gap)),
                Some(letter) => Ink::Accent.solid(boxed(letter)),
                None if reveal => Ink::Bad.bold(boxed(text)),
                None => Ink::Panel.chip(boxed("_")),
            };
            [tile, Span::raw(" ")]
        };
        canvas.centre(area.take_top(1), row.iter().flat_map(tile).collect::<Vec<_>>());
    }
}

impl Gallows {
    fn alphabet(&self, canvas: &mut Canvas, area: &mut Rect, round: &Round, active: bool) {
        let letters = &round.puzzle.alphabet;
        let widest =
            letters.iter().map(|letter| letter.to_string().width()).max().unwrap_or(1) as u16;
        let size = (area.width / ROW as u16).clamp(2, 4).max(widest);
        let step = 1 + u16::from(usize::from(area.height) > 3 * letters.len().div_ceil(ROW) + 2);
        for (first, row) in (0..).step_by(ROW).zip(letters.chunks(ROW)) {
            let cells = area.take_top(step).row(0).middle(size * ROW as u16, 1).split(ROW);
            for ((place, &letter), cell) in (first..).zip(row).zip(cells) {
                let name = capital(letter);
                let roomy = size >= widest + 2;
                let face = |left: char, right: char| {
                    if roomy { format!("{left}{name}{right}") } else { name.to_string() }
                };
                canvas.line(
                    cell,
                    match (round.puzzle.tried.contains(&letter), round.puzzle.is_hit(letter)) {
                        _ if active && self.cursor == Some(place) => Ink::Text
                            .solid(face('►', ' '))
                            .patch_style(ratatui::style::Modifier::UNDERLINED),
                        (true, true) => Ink::Good.solid(face(' ', ' ')),
                        (true, false) => {
                            Ink::Bad.span(if roomy { face('-', '-') } else { letter.to_string() })
                        }
                        (false, _) => Ink::Panel.chip(face(' ', ' ')),
                    },
                );
                canvas.target(cell, Action::Letter(letter));
            }
        }
    }
}

impl Stage<Hangman> for Gallows {
    fn beat(step: &Seen<Hangman>) -> u32 {
        if step.after.mode == Mode::Computer { 900 } else { 0 }
    }

    fn prepare(&mut self, game: &Hangman, _: &Context) {
        self.secret = TextField::default();
        if game.phase == Phase::Setting {
            self.cursor = None;
        }
    }
    fn has_streak(game: &Hangman) -> bool {
        matches!(game.mode, Mode::Solo | Mode::Evil)
    }

    fn pause(game: &Hangman, _: bool) -> Option<Pause> {
        let other = game.name(crate::engine::Seat(1 - game.setter().0));
        match (&game.mode, game.phase, game.rounds.last()) {
            (Mode::Versus, Phase::Setting, _) => Some(Pause::handover(format!(
                "{} sets the next secret. {other}, look away!",
                game.name(game.setter())
            ))),
            (Mode::Versus, _, Some(round)) if round.puzzle.tried.is_empty() => {
                Some(Pause::handover(format!("Pass the keyboard to {}.", game.name(round.guesser))))
            }
            _ => None,
        }
    }

    fn commands(&self, game: &Hangman) -> Vec<Command> {
        match game.phase {
            Phase::Offering => {
                vec![Action::Confirm.to("try them again"), Action::Letter('n').to("finish")]
            }
            Phase::Setting => {
                vec![Action::Confirm.to("set the secret"), Keys::Text.to("the secret")]
            }
            _ => [Keys::Letters.to("guess")]
                .into_iter()
                .chain(self.cursor.map(|_| Action::Confirm.to("guess")))
                .chain([Keys::ARROWS.to("move")])
                .collect(),
        }
    }

    fn act(&mut self, game: &Hangman, action: Action) -> Result<Option<Move>, IllegalMove> {
        let alphabet = game.rounds.last().map_or(&[][..], |round| &round.puzzle.alphabet);
        let by = match action {
            _ if game.phase == Phase::Offering => {
                return Ok(Some(Move::Again(action == Action::Confirm)));
            }
            Action::Confirm if game.phase == Phase::Setting => {
                return Word::new(self.secret.text()).map(Move::Secret).map(Some);
            }
            Action::Confirm => {
                return Ok(self
                    .cursor
                    .and_then(|place| alphabet.get(place))
                    .copied()
                    .map(Move::Guess));
            }
            Action::Letter(letter) => return Ok(Some(Move::Guess(letter))),
            Action::Edit(request) => {
                self.secret.edit(request);
                return Ok(None);
            }
            Action::Left => -1,
            Action::Up => -(ROW as isize),
            Action::Down => ROW as isize,
            _ => 1,
        };
        self.cursor = Some(self.cursor.map_or(0, |place| {
            (place as isize + by).rem_euclid(alphabet.len().max(1) as isize) as usize
        }));
        Ok(None)
    }

    fn suggest(&mut self, game: &Hangman, mv: &Move) {
        self.cursor = game.rounds.last().and_then(|round| {
            round.puzzle.alphabet.iter().position(|&letter| *mv == Move::Guess(letter))
        });
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Hangman>) {
        let game = if scene.is_moving() { scene.before } else { scene.game };
        let large = area.width >= 120 && area.height >= 34;
        let mut area = if large { area.middle(120, 32) } else { area.middle(84, 21) };
        let setting = scene.active && game.phase == Phase::Setting;
        let round = game.rounds.last().filter(|_| !setting);
        let lives = round.map_or(LIVES, |round| round.puzzle.lives());
        let mut left = area
            .take_left(if large {
                54
            } else if area.width >= 70 {
                28
            } else {
                24
            })
            .middle(u16::MAX, if large { 27 } else { 15 });
        figure(canvas, left.take_top(if large { 23 } else { 12 }), LIVES - lives);
        canvas.centre(
            left.take_top(1),
            [Ink::Red.span("♥ ".repeat(lives)), Ink::Dim.span("♡ ".repeat(LIVES - lives))],
        );
        canvas.centre(
            left.row(1),
            Ink::Dim
                .span(scene.streak.map(|streak| format!("Streak: {streak}")).unwrap_or_default()),
        );
        let gap = u16::from(area.height > 17) + u16::from(large);
        let mut area = area.pad(1, 0);
        area.take_top(gap);
        let Some(round) = round else {
            let mut area = area.middle(44, 5);
            canvas.paragraph(&mut area, &format!("{}.", game.request()), Ink::Accent);
            area.take_top(1);
            return if setting {
                self.secret.draw(canvas, area, true)
            };
        };
        let clue = area.take_top(2);
        for (row, line) in clue.rows().zip(wrap(
            &[game.heading(round), game.clue(round).unwrap_or_default()].join("\n"),
            clue.width,
        )) {
            canvas.centre(row, Ink::Accent.bold(line));
        }
        area.take_top(gap);
        word(canvas, &mut area, game, round, round.puzzle.is_over());
        area.take_top(1 + gap);
        self.alphabet(canvas, &mut area, round, scene.active);
        canvas.rule(
            area.take_top(1),
            &if game.players().len() > 1 {
                format!("{} is guessing", game.name(round.guesser))
            } else {
                String::new()
            },
        );
        canvas.log(area.pad(1, 0), scene.log);
    }

    fn draw_result(canvas: &mut Canvas, area: Rect, game: &Hangman) {
        let Some(round) = game.rounds.last() else { return };
        let mut area = area.middle(64, 8);
        word(canvas, &mut area, game, round, true);
        area.take_top(1);
        Self::default().alphabet(canvas, &mut area, round, false);
    }

    fn epilogue(game: &Hangman) -> String {
        format!("\n{}", game.report().join("\n"))
    }
}
