//! The rules and coaches of every game, and the logic of the two tools. No game imports another.

pub(crate) mod dice;
pub(crate) mod genz;
pub(crate) mod hangman;
pub(crate) mod lion;
pub(crate) mod mastermind;
pub(crate) mod nickname;
#[cfg(test)]
mod tests;
pub(crate) mod tip;
