//! Why the server ends a visit.

/// A reason to send a guest away.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Dismissal {
    #[error("You were idle for too long.")]
    Idle,
    #[error("That was too much input at once.")]
    Flooding,
    #[error("The host has stopped the server.")]
    Stopped,
    #[error("The host has removed you from this server.")]
    Banned,
    #[error("Your teacher has a new card for you.")]
    NewCard,
}
