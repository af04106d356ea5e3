use ratatui::style::{Color, Modifier};

use super::*;
use crate::store::{Config, ThemeName};
use crate::tui::look::{ColourDepth, Ink, Look, contrast};

#[test]
fn text_has_a_contrast_of_at_least_4_5() {
    for (theme, depth) in ThemeName::ALL[..3].iter().flat_map(|&theme| {
        [
            ColourDepth::Full,
            ColourDepth::Indexed,
            ColourDepth::Sixteen,
        ]
        .map(|depth| (theme, depth))
    }) {
        let mut config = Config::default();
        config.theme = theme;
        // Borders are decoration, and never carry text that matters.
        for (&ink, &ground) in Ink::ALL
            .iter()
            .filter(|&&ink| ink != Ink::Border)
            .flat_map(|ink| Ink::ALL.iter().map(move |ground| (ink, ground)))
        {
            let (front, back) = Look::new(
                &config,
                Abilities {
                    depth,
                    ..Abilities::ALL
                },
            )
            .shades(ink, false, ground);
            assert!(
                contrast(front, back) >= 4.5,
                "{ink:?} on {ground:?} in {theme:?} at {depth:?}"
            );
        }
    }
}

#[test]
fn the_depth_of_colour_comes_from_the_environment() {
    let depth = |pairs: &[(&str, &str)]| {
        ColourDepth::from_variables(|name| {
            pairs
                .iter()
                .find(|pair| pair.0 == name)
                .map_or("", |pair| pair.1)
                .into()
        })
    };
    assert_eq!(depth(&[("COLORTERM", "truecolor")]), ColourDepth::Full);
    assert_eq!(depth(&[("TERM", "xterm-256color")]), ColourDepth::Indexed);
    for (term, expected) in [
        ("linux", ColourDepth::Sixteen),
        ("vte-256color", ColourDepth::Indexed),
        ("vt220", ColourDepth::None),
        ("xterm-kitty", ColourDepth::Full),
        ("xterm-direct", ColourDepth::Full),
    ] {
        assert_eq!(depth(&[("TERM", term)]), expected, "{term}");
    }
    assert_eq!(
        depth(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]),
        ColourDepth::None
    );
}

#[test]
fn both_colours_are_set_or_neither_and_a_selection_always_shows() {
    assert!(
        Driver::title()
            .frame()
            .content
            .iter()
            .all(|cell| cell.fg != Color::Reset && cell.bg != Color::Reset)
    );
    let plain = Driver::open("theme = 'colourless'", |_| Opening::Title)
        .frame()
        .content;
    assert!(
        plain
            .iter()
            .all(|cell| cell.fg == Color::Reset && cell.bg == Color::Reset)
    );
    assert!(
        plain
            .iter()
            .any(|cell| cell.modifier.contains(Modifier::REVERSED))
    );
}

#[test]
fn every_game_plays_to_its_end_in_ascii_with_no_colour_at_60x20() {
    for game in GameId::ALL {
        let mut player = Driver::setup(
            "animation = 'none'\nascii = true\ntheme = 'colourless'",
            game,
            &game.guide().modes[0].id,
            |_| (),
        );
        player.size = (60, 20);
        let keys = match game {
            GameId::Hangman | GameId::Mastermind => "Enter ^g ^g ^g",
            _ => "Enter x",
        };
        for key in keys.split(' ').cycle().take(1000) {
            assert!(player.screen().is_ascii(), "{}", player.screen());
            if player.shows("Enter play ") {
                break;
            }
            player.press(key);
        }
        player.expect("Enter play ");
    }
}

#[test]
fn glyphs_follow_the_terminal_and_the_locale_unless_a_setting_overrules_them() {
    let abilities = |name: &str, value: &str| {
        Abilities::from_variables(|asked| {
            if asked == name {
                value.into()
            } else {
                String::new()
            }
        })
    };
    for (name, value) in [
        ("TERM", "linux"),
        ("TERM", "vt100"),
        ("LANG", "C"),
        ("LC_ALL", "de_DE.ISO-8859-1"),
    ] {
        let mut config = Config::default();
        assert!(
            Look::new(&config, abilities(name, value)).is_ascii(),
            "{value}"
        );
        config.unicode = true;
        assert!(!Look::new(&config, abilities(name, value)).is_ascii());
    }
    for (name, value) in [
        ("TERM", "vte-256color"),
        ("LANG", ""),
        ("LANG", "C.UTF-8"),
        ("LANG", "en_IN"),
    ] {
        assert!(abilities(name, value).has_unicode, "{value}");
    }
}

#[test]
fn shortcuts_work_with_caps_lock_and_on_russian_and_french_keyboards() {
    for down in ["J", "о", "О"] {
        assert_eq!(
            Driver::title().press(down).screen(),
            Driver::title().press("Down").screen()
        );
    }
    Driver::playing(GameId::Mastermind, "solo")
        .press("&é\"( Enter ^l")
        .expect("1 2 3 5");
}
