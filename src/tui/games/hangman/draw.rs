//! Draws Hangman's play screen.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;

use super::alphabet::{self, KeyGrid};
use super::word::WordView;
use super::{FINISH, HangmanUi};
use crate::engine::{Game, Seat, Tone};
use crate::games::hangman::{Event, Hangman, LIVES, Mode, Phase, Round};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::Action;
use crate::tui::games::{Scene, Venue};
use crate::tui::kit::{Art, Sky, figures_on_sky, headline};
use crate::tui::look::Ink;
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::{LEAST_RIVAL_COLUMNS, RIVAL_CARD, rival_card};

/// The most that the screen takes.
const MOST_COLUMNS: u16 = 116;
const MOST_ROWS: u16 = 33;
const RETRY_COLUMNS: u16 = 36;
/// Two rows of keys, of two lines each.
const KEY_ROWS: u16 = 4;
const FORM_COLUMNS: u16 = 60;
/// The letters in a row of keys beside the picture.
const LETTERS_ACROSS: usize = 13;
/// The keys there, if each must fit a finger. They take three rows.
const FINGER_KEYS: KeyGrid = KeyGrid::new(9, Size::FINGER.height);
/// For a narrow window, the most comfortable first.
const NARROW_GRIDS: [KeyGrid; 3] = [KeyGrid::new(7, 3), KeyGrid::new(7, 2), KeyGrid::new(9, 2)];

struct Metrics {
    caption_rows: u16,
    word_rows: u16,
    picture_columns: u16,
    picture_rows: u16,
    lives_rows: u16,
    log_rows: u16,
    /// Above and below a rival's card.
    rival_gap: u16,
    /// Beside the picture.
    letters_across: usize,
}

impl Metrics {
    fn of(size: Size) -> Self {
        let small = Self {
            caption_rows: 2,
            word_rows: 3,
            picture_columns: 18,
            picture_rows: 9,
            lives_rows: 3,
            log_rows: 2,
            rival_gap: 0,
            letters_across: LETTERS_ACROSS,
        };
        if size.is_wide_for_fingers() {
            let (lives_rows, key_rows) = (2, 3 * FINGER_KEYS.step);
            return Self {
                caption_rows: 1,
                picture_rows: lives_rows + key_rows + small.log_rows,
                lives_rows,
                letters_across: FINGER_KEYS.across,
                ..small
            };
        }
        match size.scale() {
            Scale::Narrow => Self {
                lives_rows: 2,
                ..small
            },
            Scale::Compact => Self {
                caption_rows: 1,
                ..small
            },
            Scale::Regular => Self {
                picture_columns: 22,
                rival_gap: 1,
                ..small
            },
            Scale::Large | Scale::Huge => Self {
                picture_columns: 36,
                picture_rows: 16,
                lives_rows: 4,
                log_rows: 3,
                rival_gap: 1,
                ..small
            },
        }
    }
}

/// The parts of Hangman's play screen.
struct Areas {
    caption: Rect,
    word: Rect,
    /// Empty where a long clue or word needs its rows.
    picture: Rect,
    lives: Rect,
    keys: Rect,
    grid: KeyGrid,
    log: Rect,
    /// Empty if nobody plays beside the player.
    rival: Rect,
}

/// The rows that a round's own texts take, the length of its alphabet, and who is beside it.
struct Needs {
    caption_rows: u16,
    word_rows: u16,
    letters: usize,
    has_rival: bool,
}

impl Areas {
    /// The word above, and the picture beside the keys.
    fn wide(area: Rect, metrics: &Metrics, needs: &Needs) -> Self {
        let gap = metrics.rival_gap * u16::from(needs.has_rival);
        let below_rows = metrics
            .picture_rows
            .max(RIVAL_CARD.height + 2 * gap + KEY_ROWS);
        let most_caption = area.height.saturating_sub(below_rows + needs.word_rows);
        let caption_rows = needs
            .caption_rows
            .max(metrics.caption_rows)
            .min(most_caption.max(1));
        let rows = [Length(caption_rows), Fill(1), Length(below_rows)];
        let [caption, word, below] = area.layout(&Layout::vertical(rows));
        let columns = [Length(metrics.picture_columns), Fill(1)];
        let [picture, side] = below.layout(&Layout::horizontal(columns).spacing(1));
        let key_rows = needs.letters.div_ceil(metrics.letters_across).max(1) as u16;
        let [mut lives, mut keys, mut log] = side.layout(&Layout::vertical([
            Length(metrics.lives_rows),
            Fill(1),
            Length(metrics.log_rows),
        ]));
        let mut rival = Rect::ZERO;
        // The log moves up under the lives, and the rival stands beside both.
        if needs.has_rival && side.height >= RIVAL_CARD.height + 2 * key_rows {
            keys = side;
            let mut top = keys.take_top(RIVAL_CARD.height + 2 * gap).pad(0, gap);
            rival = top.take_right((top.width / 2).max(LEAST_RIVAL_COLUMNS));
            lives = top.take_top(2).row(1);
            top.take_right(1);
            log = top;
        }
        let across = metrics
            .letters_across
            .max(needs.letters.div_ceil(keys.height.max(1).into()));
        let grid = KeyGrid::new(across, (keys.height / key_rows).clamp(1, 3));
        let keys = keys.middle(keys.width, grid.rows(needs.letters));
        Self {
            caption,
            word,
            picture,
            lives,
            keys,
            grid,
            log,
            rival,
        }
    }

    /// The picture, the caption, the word and the keys, one below another.
    fn narrow(area: Rect, metrics: &Metrics, needs: &Needs) -> Self {
        let word_rows = needs.word_rows.max(metrics.word_rows);
        let above_keys = |grid: &KeyGrid| {
            area.height
                .saturating_sub(grid.rows(needs.letters) + word_rows)
        };
        // The keys depend on the window and the alphabet, and stay put from word to word.
        let usual = metrics.picture_rows + metrics.caption_rows;
        let [.., tightest] = NARROW_GRIDS;
        let grid = NARROW_GRIDS
            .into_iter()
            .find(|grid| above_keys(grid) >= usual)
            .unwrap_or(tightest);
        let (picture_columns, top_rows) =
            if above_keys(&grid) >= metrics.picture_rows + needs.caption_rows {
                (metrics.picture_columns, metrics.picture_rows)
            } else {
                (0, metrics.lives_rows + metrics.log_rows)
            };
        let [above, keys] = area.layout(&Layout::vertical([
            Fill(1),
            Length(grid.rows(needs.letters)),
        ]));
        let caption_rows = needs
            .caption_rows
            .min(above.height.saturating_sub(top_rows + word_rows));
        let gap = u16::from(above.height > top_rows + caption_rows + word_rows);
        let rows = [top_rows, caption_rows, word_rows, gap];
        let [top, caption, word, _] = above.layout(&Layout::vertical(rows).flex(Flex::Center));
        let columns = [Length(picture_columns), Fill(1)];
        let [picture, mut side] = top.layout(&Layout::horizontal(columns).spacing(1));
        let rival = if needs.has_rival && picture_columns > 0 {
            // The card needs the gap beside the picture too.
            let mut card = top;
            card.take_left(picture_columns);
            card.take_bottom(side.take_bottom(RIVAL_CARD.height).height)
        } else {
            Rect::ZERO
        };
        let lives_rows = if rival.is_empty() { top_rows / 2 } else { 1 };
        let [lives, log] = side.layout(&Layout::vertical([Length(lives_rows), Fill(1)]));
        Self {
            caption,
            word,
            picture,
            lives,
            keys,
            grid,
            log,
            rival,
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

/// The round's heading, and its clue or the offer to try again.
fn caption(game: &Hangman, round: &Round, width: u16) -> Vec<Line<'static>> {
    let offer = (game.phase == Phase::OfferingRetry).then(|| game.missed_words());
    let below = offer.or(game.clue(round)).unwrap_or_default();
    [
        Ink::Accent.bold(game.heading(round)),
        Ink::Yellow.bold(below),
    ]
    .into_iter()
    .flat_map(|text| centred(text, width))
    .collect()
}

fn draw_lives(canvas: &mut Canvas, area: Rect, game: &Hangman, round: &Round) {
    let lives = round.masked.lives();
    let hearts = vec![
        Ink::Red.span("♥ ".repeat(lives)),
        Ink::Dim.span("♡ ".repeat(LIVES - lives)),
    ];
    let mut lines = vec![Line::from(hearts).centered()];
    if game.players().len() > 1 && !round.masked.is_over() {
        let guesser = format!("{} is guessing", game.name(round.guesser));
        lines.extend(centred(Ink::Dim.span(guesser), area.width));
    }
    canvas.lines_in_middle(area, lines);
}

/// Draws the answers to whether the missed words are tried again.
fn draw_retry(canvas: &mut Canvas, area: Rect) {
    let [again, finish] = area
        .middle(RETRY_COLUMNS, 3)
        .layout(&Layout::horizontal([Fill(3), Fill(2)]).spacing(2));
    canvas.button(
        again,
        Ink::Accent.solid("► Try them again"),
        Action::Confirm,
    );
    canvas.button(
        finish,
        Ink::Border.chip(canvas.keyed('n', "Finish")),
        FINISH,
    );
}

impl HangmanUi {
    pub(super) fn draw_play(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Hangman>) {
        let game = scene.game;
        let area = area
            .pad(canvas.size.margin(), 0)
            .middle(MOST_COLUMNS, MOST_ROWS);
        let Some(round) = shown_round(scene) else {
            return self.draw_setting(canvas, area, scene);
        };
        let word = WordView {
            round,
            solution: game.solution(round).filter(|_| round.masked.is_over()),
            turning: match scene.events() {
                [Event::Guessed { letter, .. }, ..] => Some((*letter, scene.progress)),
                _ => None,
            },
        };
        let needs = Needs {
            caption_rows: caption(game, round, area.width).len() as u16,
            word_rows: word.least_rows(area.width),
            letters: round.masked.alphabet.len(),
            has_rival: scene.rival.is_some(),
        };
        let arrange = if canvas.size.is_narrow() {
            Areas::narrow
        } else {
            Areas::wide
        };
        let areas = arrange(area, &Metrics::of(canvas.size), &needs);
        self.letters_across.set(areas.grid.across);

        let lives = round.masked.lives();
        let picture = Art::Parlour
            .figure(scene.config.hangman.into())
            .frame(LIVES - lives);
        let sky = if lives > 1 { Sky::DAY } else { Sky::BAD };
        figures_on_sky(canvas, areas.picture, sky, &[picture]);
        canvas.pages(areas.caption, |width| caption(game, round, width));
        word.draw(canvas, areas.word);
        draw_lives(canvas, areas.lives, game, round);
        if let Some(standing) = scene.rival {
            rival_card(canvas, areas.rival, standing);
        }
        if game.phase == Phase::OfferingRetry && scene.active {
            draw_retry(canvas, areas.keys);
        } else {
            let cursor = self.cursor.filter(|_| scene.active);
            // The keys are dark while a tap on one would be no guess.
            let untried = if scene.active || scene.is_moving() {
                Ink::Border
            } else {
                Ink::Panel
            };
            alphabet::draw(canvas, areas.keys, areas.grid, round, cursor, untried);
        }
        if !round.masked.tried.is_empty() || game.mode == Mode::Computer {
            // The last line of a round is its outcome, which the note tells.
            let is_ending = round.masked.is_over() && !scene.is_moving() && !scene.active;
            let told = scene.log.iter().rev().nth(usize::from(is_ending));
            if let Some(remark) = told {
                // The accent is green, which would praise a loss.
                let tone = if remark.tone == Tone::Heading {
                    Tone::Plain
                } else {
                    remark.tone
                };
                let text = Ink::of_tone(tone).span(&remark.text);
                canvas.pages(areas.log, |width| centred(text.clone(), width));
            }
        }
    }

    /// Draws the form in which a player types a secret word.
    fn draw_setting(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Hangman>) {
        let game = scene.game;
        // On their own device, a player can see the word and check its spelling.
        let is_hidden = scene.venue == Venue::SharedScreen;
        let title = match game.mode {
            Mode::Versus if is_hidden => {
                format!("No peeking, {}!", game.name(Seat(1 - game.setter().0)))
            }
            Mode::Versus => "A secret word".into(),
            _ => "Stump me!".into(),
        };
        let columns = area.width.min(FORM_COLUMNS);
        let request = centred(Ink::Text.span(format!("{}.", game.request())), columns);
        let rows = [area.height / 3, request.len() as u16, 1];
        let [top, asked, field] =
            area.layout(&Layout::vertical(rows).spacing(1).flex(Flex::Center));
        canvas.tint(top, Ink::Panel);
        headline(canvas, top.pad(2, 1), &title, Ink::Accent);
        canvas.lines(&mut asked.middle(columns, asked.height), request);
        if scene.active {
            self.secret
                .draw(canvas, field.middle(columns, 1), is_hidden);
        }
    }
}
