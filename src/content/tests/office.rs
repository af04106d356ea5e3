//! Workbooks and Word files.

use std::io::{Cursor, Write};

use super::*;

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(
            *name,
            zip::write::SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ods(tables: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    );
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

fn table(name: &str, cell: &str, copies: u32) -> String {
    format!(
        r#"<table:table table:name="{name}"><table:table-row table:number-rows-repeated="{copies}"><table:table-cell office:value-type="string" table:number-columns-repeated="{copies}"><text:p>{cell}</text:p></table:table-cell></table:table-row><table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="1024"/></table:table-row></table:table>"#
    )
}

fn open(bytes: &[u8]) -> Result<Source, FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Source::read(file.path())
}

#[test]
fn a_workbooks_first_sheet_is_read_until_another_is_chosen() {
    let source = open(&ods(
        &(table("Week 1", "otter", 1) + &table("Week 2", "vole", 1))
    ))
    .unwrap();
    let read = |sheet| {
        crate::content::words(
            &source,
            &Columns {
                sheet,
                ..Columns::default()
            },
        )
    };
    assert_eq!(read(None).preview.sheets, ["Week 1", "Week 2"]);
    let first = read(None).loaded.unwrap();
    assert!(entries(&first.value) == "otter//" && first.notices[0].contains("Of 2 sheets"));
    assert_eq!(entries(&read(Some(1)).loaded.unwrap().value), "vole//");
    assert!(
        read(Some(2))
            .loaded
            .unwrap_err()
            .to_string()
            .contains("no sheet 3")
    );
}

#[test]
fn a_word_files_table_is_read_without_its_deleted_text() {
    let cell = |runs: &str| format!("<w:tc><w:p><w:r>{runs}</w:r></w:p></w:tc>");
    let row = |word: &str, clue: &str| format!("<w:tr>{}{}</w:tr>", cell(word), cell(clue));
    let body = row(
        "<w:t>ot</w:t><w:delText>h</w:delText><w:t>ter</w:t>",
        "<w:t>swims &amp; dives</w:t>",
    ) + &row("<w:t>vole</w:t>", "<w:t>digs</w:t>");
    let source = open(&archive(&[(
        "word/document.xml",
        &format!("<w:document><w:tbl>{body}</w:tbl></w:document>"),
    )]))
    .unwrap();
    assert_eq!(
        entries(&list(&source.text).unwrap().value),
        "otter/swims & dives/ vole/digs/"
    );
}

#[test]
fn a_file_that_is_damaged_or_unpacks_too_large_is_refused_in_words() {
    let whole = ods(&table("A", "otter", 1));
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "is damaged"),
        (
            archive(&[("word/document.xml", "<w:p></w:tc>")]),
            "is damaged",
        ),
        (archive(&[("photo.jpg", "")]), "another kind"),
        (
            archive(&[("word/document.xml", &" ".repeat(65 << 20))]),
            "once it is unpacked",
        ),
        (ods(&table("A", "otter", 9000)), "once it is unpacked"),
    ] {
        let message = open(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
