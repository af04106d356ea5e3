//! The rows of a pack file, with its columns put in the usual order.

use super::{Mistake, notice};
use crate::text;

pub(super) struct Column {
    pub name: &'static str,
    /// Words that mark its heading. Those of three letters or fewer must be the whole heading.
    pub keywords: &'static [&'static str],
}

pub(super) struct Layout {
    pub columns: &'static [Column],
    /// A column that counts only under its own heading.
    pub optional: Option<&'static str>,
    /// Whether spaces may separate the cells.
    pub spaces: bool,
    /// Tells a row of data from a heading.
    pub is_data: fn(&[String]) -> bool,
}

pub(super) struct Row {
    pub line: usize,
    /// In the layout's order, with the optional one last.
    cells: Vec<String>,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn text(&self, column: usize, expected: &str) -> Result<String, Mistake> {
        Some(text::clean(self.cell(column)))
            .filter(|text| !text.is_empty())
            .ok_or_else(|| Mistake::found(self.line, "", expected))
    }

    pub(super) fn number(&self, column: usize, what: &str) -> Result<i32, Mistake> {
        number(self.cell(column)).ok_or_else(|| {
            Mistake::found(self.line, self.cell(column), &format!("{what} as a whole number"))
        })
    }
}

/// A whole number, perhaps with its thousands grouped: `-1,000`.
pub(super) fn number(cell: &str) -> Option<i32> {
    let cell = cell.replace(['−', '–'], "-");
    let cell = cell.strip_suffix(".0").or(cell.strip_suffix(".00")).unwrap_or(&cell);
    let mut groups = cell.split([',', ' ', '\u{a0}', '\u{202f}']);
    let first = groups.next()?;
    groups
        .try_fold(first.to_owned(), |digits, group| (group.len() == 3).then(|| digits + group))?
        .parse()
        .ok()
}

/// A heading without its case, its punctuation and its remark in brackets.
pub(super) fn heading(cell: &str) -> String {
    cell.split('(')
        .next()
        .unwrap_or_default()
        .chars()
        .filter(|c| c.is_alphanumeric())
        .collect::<String>()
        .to_lowercase()
}

fn split(line: &str, separator: Option<char>) -> Vec<String> {
    let Some(separator) = separator else {
        // The name is all that comes before the first number.
        let words: Vec<&str> = line.split_whitespace().collect();
        let (name, rest) =
            words.split_at(words.iter().take_while(|word| number(word).is_none()).count());
        return [name.join(" ")]
            .into_iter()
            .filter(|name| !name.is_empty())
            .chain(rest.iter().map(ToString::to_string))
            .collect();
    };
    // A pipe can itself be a riddle's answer.
    if let Some((question, answer)) = line
        .split_once('|')
        .filter(|(first, rest)| first.contains('?') && ["|", "||"].contains(&rest.trim()))
    {
        return vec![question.trim().into(), answer.trim().into()];
    }
    // Spreadsheets quote cells. Between pipes, quotes are the author's own unless all have them.
    let is_quoted = |cell: &str| cell.len() > 1 && cell.starts_with('"') && cell.ends_with('"');
    let quoted = if separator == '|' { line.split('|').all(is_quoted) } else { line.contains('"') };
    let mut cells: Vec<String> = if quoted {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator as u8)
            .has_headers(false)
            .from_reader(line.as_bytes());
        reader
            .into_records()
            .flatten()
            .next()
            .iter()
            .flatten()
            .map(|cell| cell.trim().into())
            .collect()
    } else {
        line.split(separator).map(|cell| cell.trim().into()).collect()
    };
    while cells.last().is_some_and(String::is_empty) {
        cells.pop();
    }
    cells
}

impl Layout {
    /// For each column, its place among the headings.
    fn places(&self, headings: &[String], notices: &mut Vec<String>) -> Vec<usize> {
        let optional =
            self.optional.and_then(|name| headings.iter().position(|heading| heading == name));
        let mut places: Vec<Option<usize>> =
            self.columns.iter().map(|_| None).chain([optional]).collect();
        let tests: [fn(&str, &str) -> bool; 2] = [
            |heading, word| heading == word,
            |heading, word| word.len() > 3 && heading.contains(word),
        ];
        for (test, (index, column)) in tests
            .into_iter()
            .flat_map(|test| self.columns.iter().enumerate().map(move |column| (test, column)))
        {
            let under = |word: &&str| {
                (0..headings.len())
                    .find(|&place| !places.contains(&Some(place)) && test(&headings[place], word))
            };
            places[index] = places[index].or_else(|| column.keywords.iter().find_map(under));
        }
        if !headings.is_empty() && places.iter().all(Option::is_none) {
            notices.push(
                "The first row is taken to be a header, though it names no known column.".into(),
            );
        }
        let in_order = places
            .iter()
            .enumerate()
            .all(|(index, place)| place.is_none_or(|place| place == index));
        let renamed =
            in_order && headings.len() <= self.columns.len() + usize::from(optional.is_some());
        for (index, column) in self.columns.iter().enumerate() {
            if places[index].is_none() {
                let free = (0..).find(|&place| !places.contains(&Some(place))).unwrap_or(index);
                places[index] = Some(free);
                if !renamed && !headings.is_empty() {
                    notices.push(format!(
                        "The header does not say which column is {}, so column {} is read as that.",
                        column.name,
                        free + 1
                    ));
                }
            }
        }
        places.into_iter().flatten().collect()
    }

    /// The headings in the lines above the data. They may be wrapped, or written as a comment.
    fn headings(
        &self,
        above: &[(usize, &str)],
        separator: Option<char>,
        notices: &mut Vec<String>,
    ) -> Vec<String> {
        let cells = |line: &str| -> Vec<String> {
            match separator {
                Some(_) => split(line, separator).iter().map(|cell| heading(cell)).collect(),
                None => line
                    .to_lowercase()
                    .replace(" name", "name")
                    .replace(" points", "points")
                    .split_whitespace()
                    .map(heading)
                    .collect(),
            }
        };
        let several = |line: &str| {
            cells(line).len() >= if separator.is_some() { 2 } else { self.columns.len() }
                || line.ends_with('|')
        };
        let (comments, plain): (Vec<(usize, &str)>, Vec<_>) =
            above.iter().partition(|(_, line)| line.starts_with("//"));
        let titles = plain.iter().take_while(|(_, line)| !several(line)).count();
        for (line, _) in &plain[..titles] {
            notice(notices, || format!("Line {line} is taken to be a title."));
        }
        let is_heading = |line: &&str| {
            separator.is_some() && several(line) && !(self.is_data)(&split(line, separator))
        };
        let header: Vec<&str> = match &plain[titles..] {
            [] => comments
                .iter()
                .map(|(_, line)| line.trim_start_matches('/'))
                .filter(is_heading)
                .collect(),
            lines => lines.iter().map(|&(_, line)| line).collect(),
        };
        let whole =
            header.last().map(|line| cells(line)).filter(|last| last.len() >= self.columns.len());
        whole.unwrap_or_else(|| cells(&header.join(" ")))
    }

    /// Hands each row of data to `read`.
    pub(super) fn read<T>(
        &self,
        text: &str,
        notices: &mut Vec<String>,
        mut read: impl FnMut(&Row, &mut Vec<String>) -> Result<T, Mistake>,
    ) -> Result<Vec<T>, Mistake> {
        let lines = || {
            (1..)
                .zip(text.lines().map(|line| line.trim_matches(' ')))
                .filter(|(_, line)| line.chars().any(|c| c != '|' && !c.is_whitespace()))
        };
        let uses = |mark: &char| {
            lines()
                .filter(|(_, line)| !line.starts_with("//") && line.trim().contains(*mark))
                .count()
        };
        // Commas and semicolons turn up in prose too, so they count only if most lines have enough.
        let parts = |&mark: &char| {
            2 * lines()
                .filter(|(_, line)| line.matches(mark).count() + 1 >= self.columns.len())
                .count()
                > lines().count()
        };
        let separator = ['\t', '|']
            .into_iter()
            .filter(|mark| uses(mark) > 0)
            .max_by_key(uses)
            .or_else(|| [';', ','].into_iter().find(parts))
            .or((!self.spaces).then_some('|'));
        let is_data =
            |line: &str| !line.starts_with("//") && (self.is_data)(&split(line, separator));
        // Once the header is whole, a line that is not data is a broken row.
        let mut headed = 0;
        let is_above = |(_, line): &(usize, &str)| {
            let open = headed < self.columns.len();
            let cells = if line.starts_with("//") { 0 } else { split(line, separator).len() };
            headed += if cells > 1 { cells } else { 0 };
            cells == 0 || open && !is_data(line)
        };
        let above: Vec<(usize, &str)> = lines().take_while(is_above).collect();
        let headings = self.headings(&above, separator, notices);
        let places = self.places(&headings, notices);
        let needed = places[..self.columns.len()].iter().max().map_or(0, |last| last + 1);
        let named = headings.len().max(self.columns.len());
        let expected = || {
            let names: Vec<&str> = self.columns.iter().map(|column| column.name).collect();
            format!("{} columns: {}", needed, names.join(" | "))
        };
        // Text with neither a header nor data is some other kind of file.
        if let Some((line, found)) = above
            .iter()
            .find(|(_, line)| !line.starts_with("//"))
            .filter(|_| headings.len() < self.columns.len() && above.len() == lines().count())
        {
            return Err(Mistake::found(*line, found, &expected()));
        }
        let row = |(line, text): (usize, &str)| {
            let cells = split(text, separator);
            if cells.len() < needed {
                return Err(Mistake::found(line, text, &expected()));
            }
            if cells.len() > named {
                notice(notices, || {
                    format!(
                        "Line {line} has {} columns, and no header names them all, so the first {named} are read.",
                        cells.len()
                    )
                });
            }
            read(
                &Row {
                    line,
                    cells: places
                        .iter()
                        .map(|&place| cells.get(place).cloned().unwrap_or_default())
                        .collect(),
                },
                notices,
            )
        };
        lines().skip(above.len()).filter(|(_, line)| !line.starts_with("//")).map(row).collect()
    }
}
