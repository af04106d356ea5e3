//! The endings and the scenes that a player has found in all their semesters.

use super::content::Cue;
use super::{Dilemma, SemesterContent};
use crate::games::genz::{ENDING, EPILOGUE, Ending, SCENE};

/// One page of the album.
pub(crate) struct AlbumPage {
    pub title: String,
    /// The name of its sprite.
    pub picture: String,
    /// The titles that have been found.
    pub found: Vec<String>,
    /// The last lines that have been found.
    pub endings: Vec<String>,
    pub total: usize,
    /// The mode in which to look for the rest.
    mode_name: &'static str,
}

impl AlbumPage {
    /// Each entry says whether it has been found.
    fn new(
        title: &str,
        picture: &str,
        titles: Vec<(bool, String)>,
        endings: Vec<(bool, String)>,
    ) -> Self {
        let found = |entries: Vec<(bool, String)>| {
            entries
                .into_iter()
                .filter_map(|(is_found, text)| is_found.then_some(text))
                .collect()
        };
        Self {
            title: title.into(),
            picture: picture.into(),
            total: titles.len() + endings.len(),
            mode_name: "Semester",
            found: found(titles),
            endings: found(endings),
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.found.len() + self.endings.len()
    }

    /// How much is left to find, and where.
    pub(crate) fn rest_in_words(&self) -> String {
        match self.total - self.count() {
            0 => "You have found them all.".into(),
            left => format!("{left} more to find, in {}.", self.mode_name),
        }
    }
}

/// The id of the person or the ambition that a scene belongs to.
fn owner<'a>(content: &'a SemesterContent, scene: &'a Dilemma) -> &'a str {
    match &scene.cue {
        Some(
            Cue::Hearts { person: id, .. }
            | Cue::Neglect(id)
            | Cue::Milestone { ambition: id, .. }
            | Cue::Ambition(id),
        ) => id,
        Some(Cue::Day(_)) => "passed",
        None => content
            .speaker(scene)
            .map_or("flatmate", |person| &person.id),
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
            .filter(|scene| owner(&content, scene) == id)
            .map(|scene| (scenes.contains(&scene.id), scene.title.clone()));
        let ended = last_lines.iter().enumerate().map(|(place, line)| {
            (
                epilogues.contains(&format!("{id}/{place}")),
                format!("Ending: {line}"),
            )
        });
        AlbumPage::new(title, id, played.collect(), ended.collect())
    };
    let results = Ending::ALL.map(|ending| {
        (
            endings.iter().any(|id| id == ending.id()),
            ending.name().into(),
        )
    });
    let mut pages = vec![AlbumPage {
        mode_name: "Classic",
        ..AlbumPage::new("Endings", Ending::Thriving.id(), results.into(), Vec::new())
    }];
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
