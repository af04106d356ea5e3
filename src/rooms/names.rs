//! Guests' names, which must not pass for one another's, for the host's or for the computer's.

use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::general_security_profile::IdentifierType;
use unicode_security::{GeneralSecurityProfile, skeleton};

use crate::engine::{LONGEST_NAME, MOST_SEATS, PersonId, Rival, seat_name};
use crate::text;

const BLANK_BRAILLE: char = '\u{2800}';

fn is_invisible(c: char) -> bool {
    let is_ignorable = matches!(c.identifier_type(), Some(IdentifierType::Default_Ignorable));
    // Unassigned characters, and those for private use, may be drawn as anything or as nothing.
    is_ignorable
        || c == BLANK_BRAILLE
        || matches!(
            c.identifier_type(),
            None | Some(IdentifierType::Not_Character)
        ) && c != ' '
}

/// The name that someone asked for, with only visible characters, a capital and no excess length.
pub(crate) fn tidy(wish: &str) -> String {
    let visible: String = text::clean(wish)
        .nfkc()
        .filter(|&c| !is_invisible(c))
        .collect();
    let name = text::clean(&visible);
    let mut letters = name
        .chars()
        .skip_while(|&c| is_combining_mark(c) || c == ' ');
    match letters.next() {
        Some(first) => text::clip(
            &[text::capital(first)]
                .into_iter()
                .chain(letters)
                .collect::<String>(),
            LONGEST_NAME,
        ),
        None => "Guest".into(),
    }
}

/// A form of a name that is the same for all that look alike, whatever their case or alphabet.
pub(crate) fn likeness(name: &str) -> String {
    let mut shapes = String::new();
    for c in name.nfkc().filter(|&c| !is_invisible(c) && c != ' ') {
        // A capital of another alphabet may look Latin when its small letter does not.
        if c.is_ascii() {
            shapes.push(c)
        } else {
            shapes.extend(skeleton(&c.to_string()))
        }
    }
    skeleton(&shapes.to_lowercase())
        .collect::<String>()
        .to_lowercase()
}

/// Whether a name is the computer's, a rival's or an empty seat's, or "Host" for anyone but the host.
pub(crate) fn is_reserved(name: &str, guest: PersonId) -> bool {
    let mut reserved: Vec<String> = (1..=MOST_SEATS).map(|seat| format!("Bot {seat}")).collect();
    reserved.push("Computer".into());
    reserved.extend((0..MOST_SEATS).map(|seat| seat_name("", seat)));
    reserved.extend(Rival::VARIANTS.iter().map(|rival| rival.name().into()));
    if !guest.is_host() {
        reserved.push("Host".into());
    }
    reserved
        .iter()
        .any(|other| likeness(other) == likeness(name))
}

/// A name with a number after it, cut to make room.
pub(crate) fn numbered(name: &str, number: usize) -> String {
    let suffix = format!(" {number}");
    text::clip(name, LONGEST_NAME.saturating_sub(suffix.len())) + &suffix
}

/// The likeness of a name without its number, and the number. A name with none is number 1.
pub(crate) fn stem_and_number(name: &str) -> (String, usize) {
    let split = name
        .rsplit_once(' ')
        .and_then(|(stem, number)| Some((stem, number.parse::<u16>().ok()?)));
    let (stem, number) = split.unwrap_or((name, 1));
    (likeness(stem), number.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_alike_have_one_likeness() {
        for other in [
            "BEN",
            "Be\u{200d}n",
            "B\u{ad}en",
            "Ben\u{3164}",
            "Ben\u{fe0f}",
            "Вen",
            "Bеn",
            "Ｂｅｎ",
            "B en",
        ] {
            assert_eq!(likeness(&tidy(other)), likeness("Ben"), "{other:?}");
        }
        for [one, other] in [
            ["Ian", "Lan"],
            ["Zoe", "Zoë"],
            ["Ana", "Ana 2"],
            ["小明", "小红"],
        ] {
            assert_ne!(likeness(one), likeness(other));
        }
    }

    #[test]
    fn a_name_is_never_blank_and_real_ones_are_left_alone() {
        for blank in [
            "",
            " ",
            "\u{3164}",
            "\u{115f}\u{1160}",
            "\u{ffa0}",
            "\u{2800}",
            "\u{200d} \u{301}",
            "\u{e0041}",
        ] {
            assert_eq!(tidy(blank), "Guest", "{blank:?}");
        }
        for name in [
            "Zoë",
            "O'Brien",
            "Mary Jane",
            "小明",
            "محمد",
            "प्रिया",
            "Оля",
            "Ana 🦁",
        ] {
            assert_eq!(tidy(name), name);
        }
    }

    #[test]
    fn nobody_passes_for_the_computer_or_the_host() {
        let guest = PersonId(2);
        for name in ["computer", "Com\u{ad}puter", "Соmputer", "bot 2", "HOST"] {
            assert!(is_reserved(&tidy(name), guest), "{name:?}");
        }
        assert!(!is_reserved("Host", PersonId::HOST) && !is_reserved("Bo", guest));
    }
}
