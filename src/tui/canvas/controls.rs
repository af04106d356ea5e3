//! What can be done to a frame with a pointer or a finger.

use ratatui::layout::{Position, Rect};

use crate::tui::command::Action;

/// Something that scrolls, with what shows more of it at each end that has more.
pub(super) struct Scroller {
    pub area: Rect,
    pub above: Option<Action>,
    pub below: Option<Action>,
}

/// The first item on show in each list, by the list's corner.
pub(in crate::tui) type ListTops = Vec<(Position, usize)>;

/// The parts of one frame that respond.
#[derive(Default)]
pub(in crate::tui) struct Controls {
    /// The last drawn is on top.
    pub(super) targets: Vec<(Rect, Action)>,
    pub(super) scrollers: Vec<Scroller>,
    /// The actions that are drawn as buttons.
    pub buttons: Vec<Action>,
    pub text_fields: Vec<Rect>,
    pub two_row_keys: Vec<Rect>,
    pub list_tops: ListTops,
}

impl Controls {
    pub(in crate::tui) fn action_at(&self, at: Position) -> Option<Action> {
        let target = self.targets.iter().rfind(|(area, _)| area.contains(at));
        target.map(|&(_, action)| action)
    }

    /// What shows more above, and below, of whatever scrolls nearest to a row.
    pub(in crate::tui) fn scrolling_near(&self, row: u16) -> [Option<Action>; 2] {
        let distance = |scroller: &&Scroller| {
            let area = scroller.area;
            area.top()
                .saturating_sub(row)
                .max(row.saturating_add(1).saturating_sub(area.bottom()))
        };
        let nearest = self.scrollers.iter().min_by_key(distance);
        nearest.map_or([None; 2], |scroller| [scroller.above, scroller.below])
    }
}
