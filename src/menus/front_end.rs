//! What the full screen is shown on.

use crate::store::Key;

/// What a player sees the screens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FrontEnd {
    Terminal,
    /// A browser with a keyboard and a mouse.
    Page,
    /// A browser on a phone or a tablet.
    TouchPage,
}

impl FrontEnd {
    pub(crate) fn is_page(self) -> bool {
        self != Self::Terminal
    }

    /// Whether a key arrives. A browser keeps some for its tabs, its clipboard and its own tools.
    pub(crate) fn passes_on(self, key: Key) -> bool {
        match key {
            Key::Ctrl(letter) => !self.is_page() || !"cnqtvw".contains(letter),
            Key::Function(number) => !self.is_page() || number <= 4,
            _ => true,
        }
    }
}
