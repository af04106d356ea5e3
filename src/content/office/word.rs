//! The text of a Word file: a line for each paragraph, and for each row of a table.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{attribute, cell_text, damaged};
use crate::content::FileProblem;

pub(super) const PART: &str = "word/document.xml";

/// The text so far, and where in the document the reader is.
#[derive(Default)]
struct Document {
    lines: String,
    paragraph: String,
    /// What opens the paragraph's line, so that a heading or a list's item reads as one.
    mark: &'static str,
    /// The paragraphs of the cell that is open, if one is.
    cell: Option<Vec<String>>,
    row: Vec<Vec<String>>,
    is_in_text: bool,
}

impl Document {
    fn open(&mut self, element: &BytesStart) {
        match element.name().0 {
            "w:tc" => _ = self.cell.get_or_insert_default(),
            "w:tab" if attribute(element, "w:pos").is_none() => self.paragraph.push('\t'),
            "w:br" | "w:cr" => self.paragraph.push('\n'),
            "w:noBreakHyphen" => self.paragraph.push('-'),
            "w:numPr" if self.mark.is_empty() => self.mark = "- ",
            "w:pStyle" => {
                let style = attribute(element, "w:val").unwrap_or_default();
                let is = |kinds: &[&str]| kinds.iter().any(|kind| style.starts_with(kind));
                if is(&["Heading", "Title", "Subtitle"]) {
                    self.mark = "# ";
                } else if is(&["ListNumber", "ListBullet"]) {
                    self.mark = "- ";
                }
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "w:p" => {
                let paragraph = std::mem::take(&mut self.paragraph);
                let mark = std::mem::take(&mut self.mark);
                let line = if paragraph.trim().is_empty() {
                    String::new()
                } else {
                    format!("{mark}{paragraph}")
                };
                match &mut self.cell {
                    Some(cell) => cell.push(line),
                    None => self.lines += &(line + "\n"),
                }
            }
            "w:tc" => self.row.extend(self.cell.take()),
            "w:tr" => self.end_row(),
            _ => {}
        }
    }

    /// A table whose cells hold lists is only there to lay them out side by side.
    fn end_row(&mut self) {
        let row = std::mem::take(&mut self.row);
        let is_list =
            |cell: &Vec<String>| cell.iter().filter(|line| line.starts_with("- ")).count() > 1;
        let line = if row.first().is_some_and(is_list) {
            row.concat().join("\n")
        } else {
            let cell = |cell: &Vec<String>| cell_text(cell.join(" ").trim_start_matches("# "));
            row.iter().map(cell).collect::<Vec<String>>().join("\t")
        };
        self.lines += &(line + "\n");
    }
}

pub(super) fn text(xml: &str) -> Result<String, FileProblem> {
    let mut reader = Reader::from_str(xml);
    let mut document = Document::default();
    loop {
        match reader.read_event().map_err(damaged)? {
            // These hold a second copy of a text box, and text that has been moved away.
            Event::Start(element) if matches!(element.name().0, "mc:Fallback" | "w:moveFrom") => {
                reader.read_to_end(element.name()).map_err(damaged)?;
            }
            Event::Start(element) => {
                document.is_in_text = element.name().0 == "w:t";
                document.open(&element);
            }
            Event::Empty(element) => {
                document.open(&element);
                document.close(element.name().0);
            }
            Event::End(element) => {
                document.is_in_text = false;
                document.close(element.name().0);
            }
            Event::Text(text) if document.is_in_text => document.paragraph += &text.xml10_content(),
            Event::GeneralRef(name) if document.is_in_text => {
                document.paragraph +=
                    &unescape(&format!("&{};", name.xml10_content())).map_err(damaged)?;
            }
            Event::Eof => return Ok(document.lines),
            _ => {}
        }
    }
}
