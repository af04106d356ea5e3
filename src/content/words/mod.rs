//! Reads word lists for Hangman, from plain text, tables, JSON or Hunspell dictionaries.

mod builder;
mod notes;
mod roles;
mod shape;

use std::borrow::Cow;

use self::builder::ListBuilder;
pub(crate) use self::builder::word_lines;
use self::roles::{CATEGORY, CLUE, SCHEMA, WORD, assign_roles, names_a_column};
use self::shape::{Shape, heading, is_number, unmarked};
use super::rows::{Row, Rows, Separator};
use super::table::{Table, sample_text};
use super::{
    Columns, FileProblem, Loaded, MOST_ENTRIES, Notices, Preview, Reading, Source, hunspell,
    is_total, json,
};
use crate::games::hangman::ListEntry;
use crate::text;

/// No-break and other spaces, which come with text that is pasted from a page.
const ODD_SPACES: [char; 5] = ['\u{a0}', '\u{2002}', '\u{2003}', '\u{2009}', '\u{202f}'];

pub(crate) fn words(source: &Source, chosen: &Columns) -> Reading<Vec<ListEntry>> {
    let mut preview = Preview::default();
    let declared = if hunspell::is_dictionary(source) {
        hunspell::as_declared(source)
    } else {
        None
    };
    let (source, aff) = declared
        .as_ref()
        .map_or((source, None), |[source, aff]| (source, Some(aff)));
    let loaded =
        source.read_one_sheet(chosen, |text| read(text, source, aff, chosen, &mut preview));
    preview.sheet = chosen.sheet;
    preview.headings = ["Word", "Clue", "Category"].map(String::from).into();
    let row = |listed: &ListEntry| {
        let cells = [
            Some(listed.as_written()),
            listed.clue.as_deref(),
            listed.category.as_deref(),
        ];
        cells.map(|cell| cell.unwrap_or_default().to_owned()).into()
    };
    Reading::new(source, loaded, preview, row)
}

fn read(
    text: &str,
    source: &Source,
    aff: Option<&Source>,
    chosen: &Columns,
    preview: &mut Preview,
) -> Result<Loaded<Vec<ListEntry>>, FileProblem> {
    let mut notices = Notices::default();
    let text = &*notes::without_wrapping(text);
    let mut written = "";
    let (text, shape): (Cow<str>, Shape) = if json::is_json(text) {
        (
            json::to_table(text, SCHEMA.roles, &mut notices)?.into(),
            Shape::Table(Separator::TAB),
        )
    } else if hunspell::is_dictionary(source) {
        (
            hunspell::to_list(source, aff, &mut notices).into(),
            Shape::Table(Separator::None),
        )
    } else {
        let mut text: Cow<str> = match notes::with_clues_beside_words(text, &mut notices) {
            Some(paired) => paired.into(),
            None => {
                written = text;
                notes::only_marked_lines(text, &mut notices)
            }
        };
        if text.contains(ODD_SPACES) {
            text = text.replace(ODD_SPACES, " ").into();
        }
        // If the player has chosen columns, the file is taken to be a table.
        let is_table = |separator: Separator| {
            let mut table = Table::new(&text, separator, &SCHEMA);
            roles::find_header(&mut table);
            let is_headed =
                !table.sample.is_empty() || table.header.iter().all(|cell| names_a_column(cell));
            !chosen.roles.is_empty() || table.header.len() > 1 && is_headed
        };
        let shape = shape::of(&text, is_table);
        (text, shape)
    };
    let mut list = ListBuilder::default();
    match shape {
        Shape::Run(marks) => read_run(&text, marks, &mut list, &mut notices),
        Shape::Table(separator)
            if chosen.roles.is_empty()
                && let Some(header) = shape::list_headings(&text, separator) =>
        {
            read_lists_in_columns(&text, separator, &header, &mut list, &mut notices);
        }
        Shape::Table(separator) => {
            let mut table = Table::new(&text, separator, &SCHEMA);
            table
                .sample
                .retain(|row| row.runs_on() || heading(row.written).is_none());
            roles::find_header(&mut table);
            skip_title_lines(&mut table);
            limit_width(&mut table);
            assign_roles(&mut table, chosen)?;
            *preview = table.preview();
            read_table(&mut table, &mut list)?;
            notices.extend(table.notices);
        }
    }
    list.finish(written, notices, &mut preview.correction)
}

/// Reads a text that has many words on each line.
fn read_run(text: &str, marks: &[char], list: &mut ListBuilder, notices: &mut Notices) {
    let has_long_runs = sample_text(text).lines().any(shape::is_long_run);
    let mut lines = 0;
    for (number, line) in (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("//"))
    {
        if let Some(name) = heading(line) {
            list.open_section(name);
            continue;
        }
        if !line.contains(':')
            && notes::is_about_lists(line)
            && line
                .split(marks)
                .any(|part| part.trim().matches(' ').count() > 2)
        {
            notices.add(|| format!("Line {number} is taken to be a note."));
            continue;
        }
        let (category, words) = shape::split_label(line, marks);
        let is_title = lines == 0 && !line.contains(marks) && line.trim().contains(' ');
        // Between long runs, a line with few commas and many words is a heading or a date.
        let parts = words.split(marks).count();
        if is_title || has_long_runs && parts < 3 && words.split_whitespace().count() > parts {
            notices.add(|| format!("Line {number} is taken to be a title."));
            continue;
        }
        let category = text::clean(unmarked(category));
        for entry in words.split(marks).map(|entry| {
            entry
                .trim()
                .trim_matches(['"', '“', '”', '\'', '[', ']', '.'])
        }) {
            if !unmarked(entry).is_empty() {
                list.add(number, entry, "", &category);
            }
        }
        lines += 1;
    }
    if lines > 1 || marks == [' '] {
        notices.add(|| "Each line is read as several words, with no clues.".into());
    }
}

/// Reads a table that has a list of words under each of its numbered headings.
fn read_lists_in_columns(
    text: &str,
    separator: Separator,
    header: &Row,
    list: &mut ListBuilder,
    notices: &mut Notices,
) {
    let mut cells: Vec<(usize, usize, String)> = Vec::new();
    for row in Rows::new(text, separator).filter(|row| row.line > header.line) {
        let is_word = |(column, cell): &(usize, String)| {
            !cell.is_empty() && shape::numbered_name(header.cell(Some(*column))).is_some()
        };
        let words = row.cells.into_iter().enumerate().filter(is_word);
        cells.extend(
            words
                .map(|(column, word)| (column, row.line, word))
                .take(MOST_ENTRIES + 1 - cells.len()),
        );
    }
    cells.sort_by_key(|&(column, ..)| column);
    for (column, line, word) in cells {
        list.add(line, &word, "", &header.cells[column]);
    }
    notices.add(|| {
        format!(
            "The words are read from under each heading in line {}.",
            header.line
        )
    });
}

/// Skips titles at the top: lines that are unlike the rest, or that speak of the list itself.
fn skip_title_lines(table: &mut Table) {
    while table.header.is_empty()
        && let [first, second, ..] = &table.sample[..]
    {
        let others = &table.sample[1..];
        let nearly_all = |test: &dyn Fn(&Row) -> bool| {
            5 * others.iter().filter(|row| test(row)).count() >= 4 * others.len()
        };
        let is_phrase = first.cells.len() == 1 && first.written.contains(' ');
        // A single word is a title if it names a list, or if a date or a class stands under it.
        let is_named = first.cells.len() == 1
            && first.written.starts_with(char::is_uppercase)
            && (notes::is_about_lists(first.written)
                || shape::numbered_name(second.written).is_some())
            && others
                .iter()
                .skip(1)
                .all(|row| row.cells.len() > 1 || !row.written.starts_with(char::is_uppercase));
        let is_title = is_phrase && notes::is_about_lists(first.written)
            || is_named
            || first.cells.len() > 3
                && others.len() > 1
                && others.iter().all(|row| row.cells.len() == 1)
            || first.cells.len() == 1
                && nearly_all(&|row| row.cells.len() > 1)
                && (is_phrase || second.follows_blank)
            || is_phrase && second.follows_blank && !nearly_all(&|row| row.follows_blank)
            || unmarked(first.written) == first.written
                && nearly_all(&|row| unmarked(row.written) != row.written);
        let counted = |column: usize| {
            !is_number(first.cell(Some(column)))
                && !first.cell(Some(column)).is_empty()
                && others.iter().all(|row| is_number(row.cell(Some(column))))
        };
        if !is_title && !(0..table.width).any(counted) {
            return;
        }
        let first = first.clone();
        table.skip_titles(&[first]);
    }
}

/// Limits a table with a typed separator and uneven rows to two columns, since a clue may hold the
/// separator itself.
fn limit_width(table: &mut Table) {
    let is_typed = matches!(
        table.separator,
        Separator::Typed(_) | Separator::Dash | Separator::Gap
    ) && table.separator != Separator::PIPE;
    let is_even = table
        .sample
        .iter()
        .all(|row| row.cells.len() == table.width);
    if is_typed && table.header.is_empty() && !is_even {
        table.width = table.width.min(2);
    }
}

fn read_table(table: &mut Table, list: &mut ListBuilder) -> Result<(), FileProblem> {
    let joiner = match table.separator {
        Separator::COMMA | Separator::SEMICOLON | Separator::Typed(":") => {
            table.separator.text() + " "
        }
        Separator::Gap => " ".into(),
        other => other.text(),
    };
    let has_counts = (0..table.width).any(|column| table.mostly(column, is_number));
    let always_full = 5 * table
        .sample
        .iter()
        .filter(|row| row.cells.len() > 1)
        .count()
        >= 3 * table.sample.len();
    let has_clue =
        |row: &&Row| row.cells.len() > 1 || shape::split_loosely(&row.cells[0]).is_some();
    let mostly_has_clues =
        5 * table.sample.iter().filter(has_clue).count() >= 3 * table.sample.len();
    let mut last_category = String::new();
    let last_line = table.last_line();
    let mut first_comma = None;
    table.each_row(|table, mut row| {
        if let Some(name) = heading(row.written)
            && !(row.runs_on() && row.cells.len() > 1)
        {
            list.open_section(name);
            return Ok(());
        }
        if !mostly_has_clues && row.cells.len() > 1 && notes::opens_a_note(&row.cells[0]) {
            table
                .notices
                .add(|| format!("Line {} is taken to be a note, and is left out.", row.line));
            return Ok(());
        }
        if row.cells.len() == 1
            && table.places[WORD] == Some(0)
            && let Some((word, clue)) = shape::split_loosely(&row.cells[0])
            && (mostly_has_clues || table.width > 1 && !notes::opens_a_note(word))
        {
            list.add(row.line, word, clue, "");
            return Ok(());
        }
        if row.cells.len() == 1
            && always_full
            && row.follows_blank
            && table.header.is_empty()
            && unmarked(row.written) == row.written
        {
            table.notices.add(|| {
                format!(
                    "Line {} has no clue, and is taken to be a heading.",
                    row.line
                )
            });
            list.open_section(&row.cells[0]);
            return Ok(());
        }
        // A clue may hold the separator itself.
        if row.cells.len() > table.width && table.places[CLUE] == Some(table.width - 1) {
            let clue = row.cells.split_off(table.width - 1).join(&joiner);
            row.cells.push(clue);
        } else if row.cells.len() > table.width.max(1) {
            table.notices.add(|| {
                format!(
                    "Line {} has more columns than the others, and the last are not read.",
                    row.line
                )
            });
        }
        let [word, clue, category] =
            [WORD, CLUE, CATEGORY].map(|role| row.cell(table.places[role]));
        if has_counts && is_total(word) && row.line == last_line {
            table
                .notices
                .add(|| format!("Line {} is taken to be a total, and is left out.", row.line));
        } else {
            if first_comma.is_none() && table.width == 1 && word.contains([',', ';']) {
                first_comma = Some(row.line);
            }
            // A category at the left may be written once for its rows, as in a merged cell.
            if !category.is_empty() || table.places[CATEGORY] != Some(0) {
                category.clone_into(&mut last_category);
            }
            list.add(row.line, word, clue, &last_category);
        }
        Ok(())
    })?;
    if let Some(line) = first_comma {
        table
            .notices
            .add(|| format!("A line with a comma, such as line {line}, is read as one phrase."));
    }
    Ok(())
}
