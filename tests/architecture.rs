//! Which modules may import which, checked on the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Each may import only those before it.
const LAYERS: [&str; 14] = [
    "engine",
    "games",
    "content",
    "catalogue",
    "store",
    "session",
    "rooms",
    "opening",
    "menus",
    "plain",
    "tui",
    "serve",
    "cli",
    "gallery",
];
const GAMES: [&str; 7] = [
    "dice",
    "genz",
    "hangman",
    "lion",
    "mastermind",
    "nickname",
    "tip",
];
/// What would give the rules a terminal, a file, a clock or a global generator.
const IMPURE: [&str; 17] = [
    "crossterm::",
    "ratatui::",
    "std::env",
    "std::fs",
    "std::io",
    "std::net",
    "std::path",
    "std::process",
    "std::time",
    "rand::make_rng",
    "rand::random",
    "rand::rng",
    "jiff::Timestamp",
    "jiff::ZonedDateTime",
    "print!",
    "println!",
    "eprintln!",
];

/// Every path and macro that some source names, with `use a::{b, c}` as `a::b` and `a::c`.
fn paths(source: &str) -> Vec<String> {
    fn walk(tokens: TokenStream, prefix: &str, found: &mut Vec<String>) {
        let mut path = prefix.to_owned();
        for token in tokens {
            let goes_on = path.ends_with("::") || path == prefix;
            match token {
                TokenTree::Ident(name) if goes_on => path += &name.to_string(),
                TokenTree::Punct(mark) if ":!".contains(mark.as_char()) && path != prefix => {
                    path.push(mark.as_char())
                }
                TokenTree::Group(group)
                    if group.delimiter() == Delimiter::Brace && path.ends_with("::") =>
                {
                    walk(
                        group.stream(),
                        &std::mem::replace(&mut path, prefix.into()),
                        found,
                    );
                }
                other => {
                    found.push(std::mem::replace(&mut path, prefix.into()));
                    match other {
                        TokenTree::Ident(name) => path += &name.to_string(),
                        TokenTree::Group(group) => walk(group.stream(), "", found),
                        _ => {}
                    }
                }
            }
        }
        found.push(path);
    }
    let mut found = Vec::new();
    walk(source.parse().unwrap(), "", &mut found);
    found
}

fn is_within(path: &str, parent: &str) -> bool {
    path.strip_prefix(parent)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with("::") || parent.ends_with("::"))
}

/// Each file of a module with the paths that it names, leaving out tests.
fn sources(module: &str) -> Vec<(PathBuf, Vec<String>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src")
        .join(module);
    let mut left = vec![root.with_extension("rs"), root];
    let mut sources = Vec::new();
    while let Some(path) = left.pop() {
        if !path.exists() || path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            left.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|end| end == "rs") {
            let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
            sources.push((
                path,
                paths(text.split("#[cfg(test)]\nmod tests {").next().unwrap()),
            ));
        }
    }
    assert!(!sources.is_empty(), "{module}");
    sources
}

#[track_caller]
fn assert_names_none(module: &str, forbidden: &[impl AsRef<str>]) {
    for (file, paths) in sources(module) {
        let named = paths.iter().find(|path| {
            forbidden
                .iter()
                .any(|parent| is_within(path, parent.as_ref()))
        });
        assert_eq!(named, None, "in {}", file.display());
    }
}

#[test]
fn paths_are_found_however_they_are_written() {
    let found = paths(
        "use std::{fs, io::{self, Read}}; fn f(a: std::net::IpAddr) { m!(rand::rng()); println!(\"std::env\") }",
    );
    let named: Vec<&str> = IMPURE
        .into_iter()
        .filter(|name| found.iter().any(|path| is_within(path, name)))
        .collect();
    assert_eq!(
        named,
        ["std::fs", "std::io", "std::net", "rand::rng", "println!"]
    );
}

#[test]
fn each_layer_imports_only_those_before_it() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        let later: Vec<String> = LAYERS[depth + 1..]
            .iter()
            .map(|name| format!("crate::{name}"))
            .collect();
        assert_names_none(layer, &later);
    }
}

#[test]
fn the_rules_know_no_terminal_file_clock_or_global_generator() {
    assert_names_none("engine", &IMPURE);
    assert_names_none("games", &IMPURE);
}

#[test]
fn no_game_imports_another() {
    for game in GAMES {
        let others = GAMES.iter().filter(|other| **other != game);
        let others: Vec<String> = others
            .map(|other| format!("crate::games::{other}"))
            .collect();
        assert_names_none(&format!("games/{game}"), &others);
    }
}

/// An import through `mod.rs` counts as one of the file that `mod.rs` takes the name from.
#[test]
fn the_files_of_these_folders_import_each_other_in_no_circle() {
    for folder in [
        "games/hangman",
        "menus",
        "plain",
        "rooms",
        "serve",
        "serve/database",
        "serve/web",
    ] {
        let mut files: BTreeMap<String, Vec<String>> = sources(folder)
            .into_iter()
            .filter(|(file, _)| file.parent().unwrap().ends_with(folder))
            .map(|(file, paths)| {
                (
                    file.file_stem().unwrap().to_string_lossy().into_owned(),
                    paths,
                )
            })
            .collect();
        let exports = files.remove("mod").unwrap();
        let file_of = |path: &String| {
            let name = path.strip_prefix("super::")?.split(':').next()?;
            let export = exports.iter().find(|export| {
                export.starts_with("self::") && export.ends_with(&format!("::{name}"))
            });
            Some(
                export
                    .and_then(|export| export.split("::").nth(1))
                    .unwrap_or(name)
                    .to_owned(),
            )
        };
        let mut imports: BTreeMap<&String, BTreeSet<String>> = files
            .iter()
            .map(|(file, paths)| (file, paths.iter().filter_map(file_of).collect()))
            .collect();
        while let Some((&leaf, _)) = imports
            .iter()
            .find(|(_, used)| used.iter().all(|other| !imports.contains_key(other)))
        {
            imports.remove(leaf);
        }
        assert!(imports.is_empty(), "in {folder}: {imports:#?}");
    }
}
