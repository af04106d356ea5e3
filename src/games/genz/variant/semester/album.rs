//! The endings and the scenes that a player has found in all their semesters.

use super::content::Cue;
use super::{Dilemma, SemesterContent};
use crate::games::genz::{ENDING, EPILOGUE, Ending, SCENE};

/// One page of the album.
pub(crate) struct AlbumPage {
    pub title: String,
    /// The name of its sprite.
    pub picture: String,
    pub found: Vec<String>,
    pub total: usize,
}

impl AlbumPage {
    fn new(title: &str, picture: &str, entries: Vec<(bool, String)>) -> Self {
        Self {
            title: title.into(),
            picture: picture.into(),
            total: entries.len(),
            found: entries
                .into_iter()
                .filter_map(|(is_found, text)| is_found.then_some(text))
                .collect(),
        }
    }
}

/// The id of the person or the ambition that a scene belongs to.
fn owner(scene: &Dilemma) -> &str {
    match &scene.cue {
        Some(
            Cue::Hearts { person: id, .. }
            | Cue::Neglect(id)
            | Cue::Milestone { ambition: id, .. }
            | Cue::Ambition(id),
        ) => id,
        Some(Cue::Day(_)) => "passed",
        None => "flatmate",
    }
}

/// Every page. `seen` names the player's tags of a kind.
pub(crate) fn album(seen: &dyn Fn(&str) -> Vec<String>) -> Vec<AlbumPage> {
    let content = SemesterContent::built_in();
    let [scenes, epilogues, endings] = [SCENE, EPILOGUE, ENDING].map(seen);
    let page = |title: &str, id: &str, last_lines: &[String]| {
        let played = content
            .dilemmas
            .iter()
            .filter(|scene| owner(scene) == id)
            .map(|scene| (scenes.contains(&scene.id), scene.title.clone()));
        let ended = last_lines.iter().enumerate().map(|(place, line)| {
            (
                epilogues.contains(&format!("{id}/{place}")),
                format!("Ending: {line}"),
            )
        });
        AlbumPage::new(title, id, played.chain(ended).collect())
    };
    let results = Ending::ALL.map(|ending| {
        (
            endings.iter().any(|id| id == ending.id()),
            ending.name().into(),
        )
    });
    let mut pages = vec![AlbumPage::new(
        "Endings",
        Ending::Thriving.id(),
        results.into(),
    )];
    pages.extend(
        content
            .ambitions
            .iter()
            .map(|one| page(&one.name, &one.id, &one.endings)),
    );
    pages.extend(
        content
            .people
            .iter()
            .map(|one| page(&one.name, &one.id, &one.endings)),
    );
    pages.extend([
        page("Finals", "passed", &[]),
        page("Everyday life", "flatmate", &[]),
    ]);
    pages
}
