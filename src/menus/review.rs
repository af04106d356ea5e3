//! What a review says where it has no lesson to give.

pub(crate) const NO_CHOICES: &str = "Nobody in this game had a choice for the coach to weigh.";
pub(crate) const NO_MISTAKE: &str = "The coach found no mistake. Well played!";
