//! The manual's links and pictures lead somewhere.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(root().join(folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().path().canonicalize().unwrap())
        .filter(|path| path.is_file())
}

/// The names by which a link can lead to each of a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let mut anchors = Vec::new();
    let mut heading = String::new();
    for event in Parser::new(&text) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading += &words,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|symbol| symbol.is_alphanumeric() || " -".contains(symbol));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn local_links(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let links = Parser::new(&text).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.into_string())
        }
        _ => None,
    });
    links.filter(|link| !link.contains("://")).collect()
}

#[test]
fn every_link_leads_somewhere_and_every_page_and_picture_is_linked() {
    let mut unlinked: BTreeSet<PathBuf> =
        files_in("docs").chain(files_in("docs/pictures")).collect();
    for page in files_in("docs").chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name)))
    {
        for link in local_links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            assert!(target.exists(), "{link} in {}", page.display());
            assert!(
                anchor.is_empty() || anchors(&target).contains(&anchor.to_owned()),
                "{link} in {}",
                page.display()
            );
            unlinked.remove(&target.canonicalize().unwrap());
        }
    }
    assert_eq!(unlinked, BTreeSet::new());
}
