//! Adding pupils to a class, from names that are typed or pasted, or from a file.

use crate::content::{self, Columns, Loaded};
use crate::menus::typed_lines;
use crate::rooms::Denied;
use crate::rooms::classes::Teacher;
use crate::text::count;

pub(crate) const HELP: &str = "Type or paste a name on each line. Or type the path of a file, such as an Excel file. Pupils tap these names, so first names are best.";

pub(crate) fn read(typed: &str) -> Result<Loaded<Vec<String>>, String> {
    if typed.trim().is_empty() {
        return Err(HELP.into());
    }
    typed_lines::source(typed, "The names")
        .and_then(|source| content::roster(&source, &Columns::default()))
        .map_err(|error| error.to_string())
}

/// Says how many were added.
pub(crate) fn add(teacher: &Teacher, names: &[String]) -> Result<String, Denied> {
    let added = teacher.add_pupils(names)?;
    let known: String = match names.len() - added {
        0 => String::new(),
        known => format!(" The roster had {} already.", count(known, "name")),
    };
    Ok(format!("Added {}.{known}", count(added, "pupil")))
}
