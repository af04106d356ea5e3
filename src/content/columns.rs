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
    pub is_data: fn(&[&str]) -> bool,
}

pub(super) struct Row<'a> {
    pub line: usize,
    /// In the layout's order, with the optional one last.
    cells: Vec<&'a str>,
}

impl Row<'_> {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).copied().unwrap_or_default()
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

fn split(line: &str, separator: Option<char>) -> Vec<&str> {
    let Some(separator) = separator else {
        // The name is all that comes before the first number.
        let name = line.split_whitespace().take_while(|word| number(word).is_none()).last();
        let end =
            name.map_or(0, |word| word.as_ptr() as usize - line.as_ptr() as usize + word.len());
        return [&line[..end]]
            .into_iter()
            .filter(|name| !name.is_empty())
            .chain(line[end..].split_whitespace())
            .collect();
    };
    // A pipe can itself be a riddle's answer.
    if let Some((question, answer)) = line
        .split_once('|')
        .filter(|(first, rest)| first.contains('?') && ["|", "||"].contains(&rest.trim()))
    {
        return vec![question.trim(), answer.trim()];
    }
    let mut cells: Vec<&str> = line.split(separator).map(str::trim).collect();
    if separator == '\t' {
        cells.iter_mut().for_each(|cell| {
            *cell = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell)
        });
    }
    while cells.last() == Some(&"") {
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
                if !renamed {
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
                Some(_) => split(line, separator).into_iter().map(heading).collect(),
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
                .zip(text.lines().map(str::trim))
                .filter(|(_, line)| line.chars().any(|c| c != '|' && !c.is_whitespace()))
        };
        let uses =
            |mark: &char| lines().any(|(_, line)| !line.starts_with("//") && line.contains(*mark));
        let separator = ['|', '\t'].into_iter().find(uses).or((!self.spaces).then_some('|'));
        let is_data =
            |line: &str| !line.starts_with("//") && (self.is_data)(&split(line, separator));
        let above: Vec<(usize, &str)> = lines().take_while(|(_, line)| !is_data(line)).collect();
        let headings = self.headings(&above, separator, notices);
        let places = self.places(&headings, notices);
        let (needed, named) = (
            places[..self.columns.len()].iter().max().map_or(0, |last| last + 1),
            headings.len().max(self.columns.len()),
        );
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
                        .map(|&place| cells.get(place).copied().unwrap_or_default())
                        .collect(),
                },
                notices,
            )
        };
        lines().skip(above.len()).filter(|(_, line)| !line.starts_with("//")).map(row).collect()
    }
}
