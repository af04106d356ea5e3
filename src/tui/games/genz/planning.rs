//! Draws the morning in a large window: the nine activity cards, and the plan made from them.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::metrics::Metrics;
use super::planner::badges;
use super::student::{ambition_line, bars, effects, room};
use super::{GO_BUTTON, GenZUi, calendar};
use crate::games::genz::{Activity, GenZ};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut, wrap, wrapped};
use crate::tui::command::Action;
use crate::tui::kit::{Art, Sky, figures_on_sky, flow};
use crate::tui::look::Ink;
use crate::tui::size::{Scale, Size};

const LABEL_COLUMNS: u16 = 8;
const PLAN_COLUMNS: u16 = 66;

/// By type of activity, with a skip last.
const CARD_INKS: [Ink; 5] = [Ink::Blue, Ink::Green, Ink::Pink, Ink::Cyan, Ink::Grey];

fn card_ink(activity: Activity) -> Ink {
    CARD_INKS[activity as usize / 2]
}

/// What the night costs, after the score where the plan leaves no room for that.
fn tonight(size: Size, game: &GenZ) -> String {
    let costs: String = if game.has_nightly_costs() {
        format!(
            "Tonight: {}",
            (game.today().upkeep + game.today().night).in_words()
        )
    } else {
        "Tonight there is nothing to pay.".into()
    };
    if size.width >= Scale::Regular {
        costs
    } else {
        format!("Score {:.0}. {costs}", game.score().floor())
    }
}

impl GenZUi {
    pub(super) fn draw_planning(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        area = area.pad(1, 0);
        let focus = self.focus(game);
        calendar::draw(canvas, &mut area, game, game.days_lived.len(), focus);
        if let Some(occasion) = focus.and_then(|day| game.occasion_line(day)) {
            let mut rows = area
                .take_top(wrap(&occasion, area.width - 2).len() as u16)
                .pad(1, 0);
            canvas.paragraph(
                &mut rows,
                &occasion,
                if focus == Some(game.day) {
                    Ink::Yellow
                } else {
                    Ink::Dim
                },
            );
        }
        self.draw_foot(canvas, area.take_bottom(2).pad(1, 0), game);
        area.take_bottom(1);
        self.draw_cards(
            canvas,
            area.take_bottom(
                Metrics::of(canvas.size)
                    .activity_rows
                    .min(area.height.saturating_sub(6)),
            ),
            game,
        );
        area.take_bottom(u16::from(area.height > 6));
        room(
            canvas,
            area.take_left(area.width / 2),
            game,
            game.student.stats,
        );
        let mut area = area.pad(2, 0);
        if let Some(semester) = game.semester() {
            let week = Ink::Dim.span(format!("Week {}  ", semester.week_on_show(game) + 1));
            canvas.line(
                area.take_bottom(1),
                [vec![week], ambition_line(game)].concat(),
            );
        }
        self.draw_forecast(canvas, area, game);
    }

    /// Draws the stats, and where the plan so far would leave them.
    pub(super) fn draw_forecast(&self, canvas: &mut Canvas, area: Rect, game: &GenZ) {
        let stats = game.student.stats;
        let likely = self.plan().map_or(stats, |plan| {
            game.today().forecast(game.student, plan).likely
        });
        bars(canvas, area, game, stats, likely);
    }

    /// The rows of [`Self::draw_foot`] at a width.
    pub(super) fn foot_rows(size: Size, game: &GenZ, width: u16) -> u16 {
        size.tap_rows() + wrap(&tonight(size, game), width).len() as u16
    }

    /// Draws the plan and the score, and then tonight's costs.
    pub(super) fn draw_foot(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        let mut today = area.take_top(canvas.size.tap_rows());
        if !canvas.size.is_narrow() {
            canvas.line(today.take_left(LABEL_COLUMNS), Ink::Dim.span("Today"));
        }
        if canvas.size.width >= Scale::Regular {
            let score = Ink::Text.span(format!(" Score {:.0}, aim 80", game.score().floor()));
            canvas.right(today.take_right(score.width() as u16), score);
        }
        self.draw_plan(
            canvas,
            &today.take_left(PLAN_COLUMNS).columns_apart(3, 1),
            game,
        );
        canvas.paragraph(&mut area, &tonight(canvas.size, game), Ink::Dim);
    }

    fn draw_plan(&self, canvas: &mut Canvas, slots: &[Rect], game: &GenZ) {
        let [first, second, button, ..] = *slots else {
            return;
        };
        for (slot, (row, empty)) in [(first, "first"), (second, "then")].into_iter().enumerate() {
            let label = match self.picks.get(slot) {
                Some(&activity) => {
                    card_ink(activity).solid(clip(game.short_card_name(activity), row.width.into()))
                }
                None => Ink::Panel.chip(empty),
            };
            canvas.button(row, label, Action::Erase);
        }
        let go = if canvas.size.is_narrow() {
            "Live it"
        } else {
            "Live the day"
        };
        let label = if self.cursor == GO_BUTTON {
            Ink::Accent.solid(format!("►{go}"))
        } else {
            Ink::Border.chip(go)
        };
        canvas.button(button, label, Action::Start);
    }

    fn title(&self, game: &GenZ, activity: Activity, width: usize) -> Span<'static> {
        let place = activity as usize;
        let badges: String = badges(game, activity)
            .iter()
            .map(|badge| format!(" {}", badge.content))
            .collect();
        let company = game
            .semester()
            .and_then(|semester| semester.company(game, activity));
        let with = company
            .map(|person| format!(", with {}", person.name))
            .unwrap_or_default();
        let name = if company.is_some() {
            game.short_card_name(activity)
        } else {
            game.card_name(activity)
        };
        let full = format!("{} {name}{with}{badges}", place + 1);
        // The heart says that there is company.
        let title = if full.width() <= width {
            full
        } else {
            format!("{} {}{badges}", place + 1, game.short_card_name(activity))
        };
        let title = pad(&title, width);
        if place == self.cursor {
            card_ink(activity).solid(title)
        } else {
            Ink::Border.chip(title)
        }
    }

    fn draw_cards(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        let rows = [3, 2, 1].map(|left| area.take_top(area.height.div_ceil(left)));
        // The cards run down each column, so that the arrows work as they do in the list.
        let places = (0..3).flat_map(|column| rows.map(|row| row.columns_apart(3, 1)[column]));
        for (mut card, activity) in places.zip(Activity::ALL) {
            let odds = game.today().odds[activity as usize];
            let effects = effects(odds.smooth);
            canvas.target(card, Action::Pick(activity as usize));
            canvas.tint(card, Ink::Panel);
            let picture = Metrics::of(canvas.size).activity_picture_columns;
            if flow(&effects, card.width.saturating_sub(picture + 2)).len() < card.height.into() {
                let sky = if activity as usize == self.cursor {
                    Sky::DAY
                } else {
                    Sky::of(canvas.shade(card_ink(activity)))
                };
                figures_on_sky(
                    canvas,
                    card.take_left(picture),
                    sky,
                    &[Art::Campus.figure(activity.id())],
                );
            }
            let title = card.take_top(1);
            canvas.line(title, self.title(game, activity, title.width.into()));
            card = card.pad(1, 0);
            card.take_top(u16::from(card.height > 6));
            for line in flow(
                &effects,
                if card.height >= effects.len() as u16 {
                    0
                } else {
                    card.width
                },
            ) {
                canvas.line(card.take_top(1), line);
            }
            if odds.risk > 0 {
                let risk = Ink::Dim.span(format!("{}% {}", odds.risk, game.mishap_name(activity)));
                // The note at the foot tells the highlighted card's risk too.
                if wrap(&risk.content, card.width).len() <= card.height.into() {
                    canvas.lines(&mut { card }, wrapped(risk, card.width));
                }
            }
        }
    }
}

/// A line with the score, and as many other facts about the student as fit.
pub(super) fn status_line(game: &GenZ, width: u16) -> String {
    let score = format!("Score {:.0}, 80 thrives", game.score().floor());
    let facts = match game.semester() {
        Some(semester) => {
            let weeks = semester.content.weeks.len();
            let mut facts = vec![
                format!("Week {} of {weeks}", semester.week_on_show(game) + 1),
                score,
            ];
            facts.extend(game.persona().map(|persona| persona.name.clone()));
            facts.extend(semester.perks(game).map(|perk| perk.name.clone()));
            facts
        }
        None => vec![score, format!("student id {}", game.student_id)],
    };
    let lines = (1..=facts.len())
        .rev()
        .map(|count| facts[..count].join(" · "));
    lines
        .into_iter()
        .find(|line| Span::raw(line).width() <= width.into())
        .unwrap_or_default()
}
