//! Reading the choices of a room that was stored with the labels of its form, and not their ids.
//!
//! The labels here are the ones in those files. They stay as they are when a form is reworded.

use indexmap::IndexMap;

/// The ids of the rows and the choices that these labels stood for.
pub(super) fn to_ids(labelled: &IndexMap<String, String>) -> IndexMap<String, String> {
    labelled
        .iter()
        .filter_map(|(row, choice)| ids_of(row, choice))
        .collect()
}

/// `None` for Preset, whose numbers have rows of their own, and for Year, which was always the first.
fn ids_of(row: &str, choice: &str) -> Option<(String, String)> {
    let choice_id: String = match (row, choice) {
        ("Words", "Any category" | "Common words") => "built-in".into(),
        ("Words", "The host's list") => "own".into(),
        ("Words", category) => format!("category:{category}"),
        ("Pack", "Savannah") => "savannah".into(),
        ("Pack", "Deep-Sea Voyage") => "deep-sea".into(),
        ("Pack", folder) => format!("folder:{folder}"),
        ("Length", "Any") => "none".into(),
        ("Length", letters) => letters.trim_end_matches(" letters").into(),
        ("Accents", accents) => (accents == "Letters of their own").to_string(),
        ("Repeats", repeats) => (repeats == "Allowed").to_string(),
        ("Difficulty" | "Clues" | "Turns each" | "Pegs" | "Colours" | "Guesses", _) => {
            kebab_case(choice)
        }
        _ => return None,
    };
    Some((kebab_case(row), choice_id))
}

fn kebab_case(label: &str) -> String {
    label.to_lowercase().replace(' ', "-")
}
