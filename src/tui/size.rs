//! The classes of window sizes that screens are laid out for.

use ratatui::layout::Rect;

use crate::menus::FrontEnd;

/// How much room there is, across or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scale {
    /// A phone or a split terminal. Only a width is ever narrow, and the window is then tall.
    Narrow,
    Compact,
    Regular,
    Large,
    Huge,
}

impl Scale {
    /// The columns and rows of the smallest window at this scale.
    pub(crate) fn least(self) -> ratatui::layout::Size {
        let (width, height) = match self {
            Self::Narrow => (40, 28),
            Self::Compact => (60, 20),
            Self::Regular => (80, 24),
            Self::Large => (120, 36),
            Self::Huge => (190, 48),
        };
        ratatui::layout::Size { width, height }
    }
}

/// The class of a window's width, and of its height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub width: Scale,
    pub height: Scale,
    pub front_end: FrontEnd,
}

impl Size {
    /// The fewest columns and rows of anything that is made for a finger.
    pub(crate) const FINGER: ratatui::layout::Size = ratatui::layout::Size::new(4, 2);

    pub(crate) const fn both(scale: Scale) -> Self {
        Self {
            width: scale,
            height: scale,
            front_end: FrontEnd::Terminal,
        }
    }

    /// `None` for a window too small to play in.
    pub(crate) fn of(mut window: Rect, front_end: FrontEnd) -> Option<Self> {
        // A page has no row of keys, so it holds the same screen in fewer rows.
        if front_end.is_page() {
            let is_narrow = window.width < Scale::Compact.least().width;
            window.height += if is_narrow { Self::FINGER.height } else { 1 };
        }
        let mut scales = [Scale::Huge, Scale::Large, Scale::Regular, Scale::Compact].into_iter();
        let height = scales
            .clone()
            .find(|scale| window.height >= scale.least().height)?;
        let narrow = Scale::Narrow.least();
        let is_tall_enough = window.width >= narrow.width && window.height >= narrow.height;
        let width = scales
            .find(|scale| window.width >= scale.least().width)
            .or(is_tall_enough.then_some(Scale::Narrow))?;
        Some(Self {
            width,
            height,
            front_end,
        })
    }

    /// The lesser of the two, for whatever grows both ways, as a picture does.
    pub(crate) fn scale(self) -> Scale {
        self.width.min(self.height)
    }

    pub(crate) fn is_narrow(self) -> bool {
        self.width == Scale::Narrow
    }

    /// Whether all that can be tapped must be at least [`Self::FINGER`].
    pub(crate) fn is_for_fingers(self) -> bool {
        self.is_narrow() || self.front_end == FrontEnd::TouchPage
    }

    /// Whether it is a phone or a tablet on its side, where rows are scarce.
    pub(crate) fn is_wide_for_fingers(self) -> bool {
        self.is_for_fingers() && !self.is_narrow()
    }

    /// The columns that are left free at each side of the window.
    pub(crate) fn margin(self) -> u16 {
        if self.width >= Scale::Regular { 2 } else { 1 }
    }

    /// The rows of a line that can be clicked or tapped.
    pub(crate) fn tap_rows(self) -> u16 {
        if self.is_for_fingers() {
            Self::FINGER.height
        } else {
            1
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_window_must_be_tall_and_each_side_has_its_own_scale() {
        let size = |width, height| {
            Size::of(Rect::new(0, 0, width, height), FrontEnd::Terminal)
                .map(|size| (size.width, size.height))
        };
        assert_eq!(size(40, 28), Some((Scale::Narrow, Scale::Regular)));
        assert_eq!(size(200, 20), Some((Scale::Huge, Scale::Compact)));
        assert_eq!([size(39, 60), size(59, 27), size(200, 19)], [None; 3]);
    }
}
