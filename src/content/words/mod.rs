//! Reads word lists for Hangman, from plain text, tables, JSON or Hunspell dictionaries.

mod shape;

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use self::shape::{Shape, heading, is_number, unmarked};
use super::columns::{self, Need, Role};
use super::rows::{Row, Separator};
use super::table::{Schema, Table};
use super::{
    Columns, FileProblem, Loaded, Notices, Preview, Reading, Source, hunspell, is_total, json,
};
use crate::games::hangman::{ListEntry, Word};
use crate::text::{self, commas, count};

const WORD: usize = 0;
const CLUE: usize = 1;
const CATEGORY: usize = 2;
const EXPECTED: &str = "a playable word: two letters or more, with no digits or symbols";

static SCHEMA: Schema = Schema {
    roles: &[
        Role::new(
            "word",
            Need::Required,
            "word words term terms phrase answer spelling vocabulary vocab front secret name wort wörter mot mots palabra palabras palavra parola woord ord słowo slovo kelime kata слово слова λέξη מילה كلمة 单词 词语 単語 단어",
        ),
        Role::new(
            "clue",
            Need::Optional,
            "clue clues hint hints definition meaning description translation question back sentence example hinweis bedeutung indice définition pista definición dica indizio ipucu подсказка значение 提示 释义 意味 뜻",
        ),
        Role::new(
            "category",
            Need::Optional,
            "category categories topic theme group subject tags tag unit week type kategorie catégorie categoría categoria kategori tema thema категория тема 类别 分类",
        ),
        Role::new(
            "other",
            Need::Ignored,
            "id no nr count frequency rank difficulty level length",
        ),
    ],
    is_data: is_entry,
};

fn names_a_column(cell: &str) -> bool {
    SCHEMA
        .roles
        .iter()
        .any(|role| role.is_named(&columns::heading(cell)))
}

/// Any row is an entry, unless it has short cells and names the columns.
fn is_entry(cells: &[String]) -> bool {
    let names_word = cells
        .iter()
        .any(|cell| SCHEMA.roles[WORD].is_named(&columns::heading(cell)));
    let is_header = match cells {
        [only] => ["word", "words", "term", "terms", "phrase", "phrases"]
            .contains(&columns::heading(only).as_str()),
        _ => {
            cells.iter().filter(|cell| names_a_column(cell)).count()
                > usize::from(!names_word).max(cells.len() / 6)
                && cells
                    .iter()
                    .all(|cell| cell.split(' ').count() <= 2 && !is_number(cell))
        }
    };
    !is_header
}

/// A word list as it is being read: the words so far, and the entries skipped.
#[derive(Default)]
struct ListBuilder {
    words: Vec<ListEntry>,
    /// The latest heading.
    section: Option<Arc<str>>,
    skipped: usize,
    first_skipped: Option<(usize, String)>,
}

impl ListBuilder {
    fn add(&mut self, line: usize, entry: &str, clue: &str, category: &str) {
        let Ok(word) = Word::new(unmarked(entry)) else {
            self.skipped += 1;
            self.first_skipped
                .get_or_insert_with(|| (line, text::clip(entry, 60)));
            return;
        };
        // Neighbours share a category's text, which keeps a long list small.
        let last = self.words.last().and_then(|last| last.category.clone());
        let category = match category {
            "" => self.section.clone(),
            _ => last
                .filter(|last| **last == *category)
                .or_else(|| Some(category.into())),
        };
        self.words.push(ListEntry {
            word,
            clue: (!clue.is_empty()).then(|| clue.into()),
            category,
        });
    }

    fn open_section(&mut self, name: &str) {
        // Flash-card programs keep their settings in lines such as `#separator:tab`.
        let is_setting = name
            .split_once(':')
            .is_some_and(|(_, value)| !value.starts_with(' '));
        if !is_setting {
            self.section = Some(text::clean(name))
                .filter(|name| !name.is_empty())
                .map(Arc::from);
        }
    }

    fn finish(mut self, mut notices: Notices) -> Result<Loaded<Vec<ListEntry>>, FileProblem> {
        if self.words.is_empty() {
            return Err(match self.first_skipped {
                Some((line, entry)) => FileProblem::found(line, &entry, EXPECTED),
                None => FileProblem::new(format!("found no words, expected {EXPECTED}")),
            });
        }
        if let Some((line, _)) = self.first_skipped {
            let noun = if self.skipped == 1 {
                "entry"
            } else {
                "entries"
            };
            notices.add_always(format!(
                "Skipped {} unplayable {noun}, starting at line {line}.",
                commas(self.skipped)
            ));
        }
        let repeats = drop_repeats(&mut self.words);
        if repeats > 0 {
            notices.add_always(format!("Left out {}.", count(repeats, "repeated word")));
        }
        Ok(Loaded {
            value: self.words,
            notices: notices.into(),
        })
    }
}

/// Keeps the first of each word, and returns how many were dropped.
fn drop_repeats(words: &mut Vec<ListEntry>) -> usize {
    // Indices sorted by a hash take far less memory than a set of the words would.
    let hash = |listed: &ListEntry| FxBuildHasher.hash_one(listed.word.as_str()) as u32;
    let mut order: Vec<(u32, u32)> = words.iter().map(hash).zip(0..).collect();
    order.sort_unstable();
    let mut is_first = vec![true; words.len()];
    for alike in order
        .chunk_by_mut(|a, b| a.0 == b.0)
        .filter(|alike| alike.len() > 1)
    {
        let word = |&(_, place): &(u32, u32)| &words[place as usize].word;
        alike.sort_unstable_by_key(|entry| (word(entry), entry.1));
        for pair in alike.windows(2) {
            is_first[pair[1].1 as usize] = word(&pair[0]) != word(&pair[1]);
        }
    }
    // `retain` visits the words in order, so each one meets its own flag.
    let mut firsts = is_first.into_iter();
    words.retain(|_| firsts.next().unwrap_or(true));
    order.len() - words.len()
}

pub(crate) fn words(source: &Source, chosen: &Columns) -> Reading<Vec<ListEntry>> {
    let mut preview = Preview::default();
    let loaded = read(source, chosen, &mut preview);
    preview.headings = ["Word", "Clue", "Category"].map(String::from).into();
    let row = |listed: &ListEntry| {
        let cells = [
            Some(listed.word.as_str()),
            listed.clue.as_deref(),
            listed.category.as_deref(),
        ];
        cells.map(|cell| cell.unwrap_or_default().to_owned()).into()
    };
    Reading::new(source, loaded, preview, row)
}

fn read(
    source: &Source,
    chosen: &Columns,
    preview: &mut Preview,
) -> Result<Loaded<Vec<ListEntry>>, FileProblem> {
    let mut notices = Notices::default();
    let (text, shape): (Cow<str>, Shape) = if json::is_json(&source.text) {
        (
            json::to_table(&source.text, SCHEMA.roles, &mut notices)?.into(),
            Shape::Table(Separator::TAB),
        )
    } else if hunspell::is_dictionary(&source.text) {
        (
            hunspell::to_list(source, &mut notices).into(),
            Shape::Table(Separator::None),
        )
    } else {
        // If the player has chosen columns, the file is taken to be a table.
        let is_table = |separator: Separator| {
            let table = Table::new(&source.text, separator, &SCHEMA);
            let is_headed =
                !table.sample.is_empty() || table.header.iter().all(|cell| names_a_column(cell));
            !chosen.0.is_empty() || table.header.len() > 1 && is_headed
        };
        (
            source.text.as_str().into(),
            shape::of(&source.text, is_table),
        )
    };
    let mut list = ListBuilder::default();
    match shape {
        Shape::Run(marks) => read_run(&text, marks, &mut list, &mut notices),
        Shape::Table(separator) => {
            let mut table = Table::new(&text, separator, &SCHEMA);
            table.sample.retain(|row| heading(row.written).is_none());
            skip_title_lines(&mut table);
            limit_width(&mut table);
            assign_roles(&mut table, chosen)?;
            *preview = table.preview();
            read_table(&mut table, &mut list)?;
            notices.extend(table.notices);
        }
    }
    list.finish(notices)
}

/// Reads a text that has many words on each line.
fn read_run(text: &str, marks: &[char], list: &mut ListBuilder, notices: &mut Notices) {
    let mut lines = 0;
    for (number, line) in (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("//"))
    {
        if let Some(name) = heading(line) {
            list.open_section(name);
            continue;
        }
        if lines == 0 && !line.contains(marks) && line.trim().contains(' ') {
            notices.add(|| format!("Line {number} is taken to be a title."));
            continue;
        }
        let (category, words) = line
            .split_once(':')
            .filter(|(name, _)| !name.contains(marks))
            .unwrap_or(("", line));
        let category = text::clean(unmarked(category));
        for entry in words.split(marks).map(|entry| {
            entry
                .trim()
                .trim_matches(['"', '“', '”', '\'', '[', ']', '.'])
        }) {
            if !entry.is_empty() {
                list.add(number, entry, "", &category);
            }
        }
        lines += 1;
    }
    if lines > 1 || marks == [' '] {
        notices.add(|| "Each line is read as several words, with no clues.".into());
    }
}

/// Skips titles at the top: lines that are unlike the rest, or that speak of the list itself.
fn skip_title_lines(table: &mut Table) {
    const ABOUT_LISTS: [&str; 7] = [
        "words",
        "list",
        "wordlist",
        "spelling",
        "spellings",
        "vocabulary",
        "week",
    ];
    while table.header.is_empty()
        && let [first, second, ..] = &table.sample[..]
    {
        let others = &table.sample[1..];
        let nearly_all = |test: &dyn Fn(&Row) -> bool| {
            5 * others.iter().filter(|row| test(row)).count() >= 4 * others.len()
        };
        let lower = first.written.to_lowercase();
        let is_phrase = first.cells.len() == 1 && lower.contains(' ');
        let is_title = is_phrase
            && lower
                .split(|c: char| !c.is_alphabetic())
                .any(|word| ABOUT_LISTS.contains(&word))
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
    let is_typed =
        matches!(table.separator, Separator::Typed(_)) && table.separator != Separator::PIPE;
    let is_even = table
        .sample
        .iter()
        .all(|row| row.cells.len() == table.width);
    if is_typed && table.header.is_empty() && !is_even {
        table.width = table.width.min(2);
    }
}

/// Gives each column its role. Where neither the player nor a header says, a column with repeated
/// values is the category, the first with short entries is the word, and the longest is the clue.
fn assign_roles(table: &mut Table, chosen: &Columns) -> Result<(), FileProblem> {
    table.assign_roles(chosen, |table, role, column| {
        role == CATEGORY || !table.mostly(column, is_number)
    })?;
    let is_open = |table: &Table, role: usize| {
        table.places[role].is_none()
            && chosen
                .0
                .iter()
                .all(|(name, _)| name != SCHEMA.roles[role].name)
    };
    let texts = |table: &Table| -> Vec<usize> {
        let is_text = |&column: &usize| {
            !table.mostly(column, is_number)
                && !SCHEMA.roles[CATEGORY + 1].is_mentioned(&table.heading(column))
        };
        table.free().into_iter().filter(is_text).collect()
    };
    let before = table.places.clone();
    let is_repetitive =
        |&column: &usize| 4 * table.distinct(column) <= 3 * table.values(column).len();
    let spare = texts(table).len() > usize::from(is_open(table, WORD));
    if spare && is_open(table, CATEGORY) {
        table.places[CATEGORY] = texts(table)
            .into_iter()
            .filter(is_repetitive)
            .min_by_key(|&column| table.distinct(column));
    }
    if is_open(table, WORD) {
        let is_short = |&column: &usize| {
            table.mostly(column, |cell| {
                cell.split(' ').count() <= 2 && Word::new(unmarked(cell)).is_ok()
            })
        };
        let texts = texts(table);
        table.places[WORD] = texts
            .iter()
            .copied()
            .find(is_short)
            .or(texts.first().copied())
            .or(Some(0));
    }
    if is_open(table, CLUE) && (table.header.is_empty() || table.width == 2) {
        let length = |&column: &usize| table.values(column).concat().len();
        table.places[CLUE] = texts(table).into_iter().rev().max_by_key(length);
    }
    let guessed = [WORD, CLUE, CATEGORY]
        .into_iter()
        .filter(|&role| before[role] != table.places[role]);
    let guesses: Vec<String> = guessed
        .filter_map(|role| {
            Some(format!(
                "{} is the {}",
                table.label(table.places[role]?),
                SCHEMA.roles[role].name
            ))
        })
        .collect();
    let unread: Vec<String> = texts(table)
        .into_iter()
        .map(|column| table.label(column))
        .collect();
    if !guesses.is_empty()
        && (guesses.len() > 1 || !unread.is_empty() || before.iter().any(Option::is_some))
    {
        table
            .notices
            .add(|| format!("No header says so, but {}.", text::list(guesses)));
    }
    if !unread.is_empty() {
        table
            .notices
            .add(|| format!("Nothing is read from {}.", text::list(unread)));
    }
    Ok(())
}

fn read_table(table: &mut Table, list: &mut ListBuilder) -> Result<(), FileProblem> {
    let joiner = match table.separator {
        Separator::COMMA | Separator::SEMICOLON | Separator::Typed(":") => {
            table.separator.text() + " "
        }
        other => other.text(),
    };
    let has_counts = (0..table.width).any(|column| table.mostly(column, is_number));
    let always_full = 5 * table
        .sample
        .iter()
        .filter(|row| row.cells.len() > 1)
        .count()
        >= 3 * table.sample.len();
    let last_line = table.last_line();
    let mut first_comma = None;
    table.each_row(|table, mut row| {
        if let Some(name) = heading(row.written) {
            list.open_section(name);
            return Ok(());
        }
        if row.cells.len() == 1 && always_full && row.follows_blank && table.header.is_empty() {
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
            list.add(row.line, word, clue, category);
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
