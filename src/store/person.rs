//! Someone who plays here.

use serde::{Deserialize, Serialize};

use crate::engine::{PersonId, is_unnamed};

/// A player. Their games and puzzle tries belong to the id, and the name is only a label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub id: PersonId,
    pub name: String,
    /// Counted from 1. `None` until they choose one.
    #[serde(rename = "face")]
    pub chosen_face: Option<usize>,
    /// A record from another computer may still call them by one of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
}

impl Person {
    pub(crate) const FACES: usize = 12;
    /// The last few faces are nobody in particular.
    const ANIMAL_FACES: usize = 3;

    pub(crate) fn new(id: PersonId, name: &str) -> Self {
        Self {
            id,
            name: name.into(),
            chosen_face: None,
            former_names: Vec::new(),
        }
    }

    /// Whether they have given no name yet.
    pub(crate) fn is_nameless(&self) -> bool {
        is_unnamed(&self.name)
    }

    /// Counted from 0. Someone who has chosen none keeps the one that their first name gave them.
    pub(crate) fn face(&self) -> usize {
        let first_name: &String = self
            .former_names
            .iter()
            .find(|name| !is_unnamed(name))
            .unwrap_or(&self.name);
        let animal = first_name.bytes().map(usize::from).sum::<usize>() % Self::ANIMAL_FACES;
        match self.chosen_face {
            Some(face @ 1..) => (face - 1) % Self::FACES,
            _ => Self::FACES - 1 - animal,
        }
    }
}
