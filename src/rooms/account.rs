//! What a guest can do about their own way into a server.

use super::Denied;

/// How a guest hands their device on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leaving {
    /// The device still knows them.
    ForSomeoneElse,
    /// The device forgets them.
    SigningOut,
}

/// One guest's code and pass phrase, and the device that they are on.
pub(crate) trait Account: Send + Sync {
    /// The code that makes them themselves on any device. The server keeps whoever has seen theirs.
    fn code(&self) -> Result<String, Denied>;

    /// Returns the new code. The old one stops working.
    fn replace_code(&self) -> Result<String, Denied>;

    /// A sentence with their code, for help to show.
    fn return_line(&self) -> String;

    /// Whether they may open rooms, and see other people's and the leaderboards.
    fn has_phrase(&self) -> bool;

    fn give_phrase(&self, typed: &str) -> Result<(), Denied>;

    /// The front end is to stop after this, and the server then asks who is playing.
    fn leave(&self, how: Leaving) -> Result<(), Denied>;
}
