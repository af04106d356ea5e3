//! Turns workbooks and Word files into the text that the other readers take.

mod word;
mod workbook;

use std::fmt;
use std::io::{self, Cursor, Read};

use quick_xml::events::BytesStart;
use zip::ZipArchive;

use super::FileProblem;
use super::decode::MOST_BYTES;
use crate::text;

/// A workbook's sheet or a whole Word file, with a line for each row and tabs between cells.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub name: String,
    pub text: String,
}

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn damaged(cause: impl fmt::Display) -> FileProblem {
    FileProblem::new(format!(
        "is damaged ({}); open it, and save it again",
        text::clip(&text::clean(&cause.to_string()), 80)
    ))
}

fn too_large() -> FileProblem {
    FileProblem::new("is larger than the limit of 64 MiB once it is unpacked")
}

/// The sheets that are shown and have anything in them.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet>, FileProblem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_size(&mut archive)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let mut sheets = if has(word::PART) {
        vec![Sheet {
            name: String::new(),
            text: word::text(&part(&mut archive, word::PART)?)?,
        }]
    } else if has("xl/workbook.xml") {
        workbook::xlsx(bytes)?
    } else if has("mimetype") && part(&mut archive, "mimetype")?.contains("spreadsheet") {
        workbook::ods(bytes, &part(&mut archive, "content.xml")?)?
    } else {
        return Err(FileProblem::new(
            "is an archive of another kind; save it as .xlsx, .ods, .docx, CSV or plain text",
        ));
    };
    sheets.retain(|sheet| !sheet.text.trim().is_empty());
    Ok(sheets)
}

/// Each part is unpacked to be measured, since the sizes that an archive gives may be false.
fn check_size(archive: &mut Archive) -> Result<(), FileProblem> {
    let mut left: u64 = MOST_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if part.size() > left {
            return Err(too_large());
        }
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn part(archive: &mut Archive, name: &str) -> Result<String, FileProblem> {
    io::read_to_string(archive.by_name(name).map_err(damaged)?).map_err(damaged)
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}

/// A cell as it is written in a row of tab-separated text.
fn cell_text(cell: &str) -> String {
    let cell = text::clean(cell);
    if cell.starts_with('"') {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}
