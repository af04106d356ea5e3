//! Whether a name should wait for the opener's yes before it is shown. None is ever refused.

use crate::text::base_letter;

/// Rude anywhere in a name.
const PARTS: [&str; 12] = [
    "fuck", "bitch", "nigga", "nigger", "faggot", "asshole", "arsehole", "wanker", "penis",
    "vagina", "bollock", "dickhead",
];
/// Rude only as a whole word, since real names hold them: Hancock, Dikshit, Cassie, Scunthorpe.
const WORDS: [&str; 34] = [
    "anus", "arse", "ass", "bastard", "boob", "boobs", "bum", "butt", "cock", "crap", "cum",
    "cunt", "dick", "fag", "fart", "hitler", "idiot", "nazi", "piss", "poo", "poop", "porn",
    "pussy", "rape", "retard", "sex", "sexy", "shit", "slut", "stupid", "tits", "twat", "wank",
    "whore",
];
/// What may follow one of those words, and leave it rude.
const ENDINGS: [&str; 6] = ["", "s", "head", "face", "hole", "y"];

fn plain_letter(c: char) -> char {
    match c {
        '0' => 'o',
        '1' | '!' => 'i',
        '3' => 'e',
        '4' | '@' => 'a',
        '5' | '$' => 's',
        '7' => 't',
        _ => base_letter(c.to_lowercase().next().unwrap_or(c)),
    }
}

pub(super) fn looks_rude(name: &str) -> bool {
    let plain: String = name
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
        .chars()
        .map(plain_letter)
        .collect();
    let joined: String = plain.chars().filter(|c| c.is_alphabetic()).collect();
    let is_rude = |word: &str| {
        WORDS.iter().any(|rude| {
            word.strip_prefix(rude)
                .is_some_and(|rest| ENDINGS.contains(&rest))
        })
    };
    PARTS.iter().any(|part| joined.contains(part))
        || is_rude(&joined)
        || plain.split(|c: char| !c.is_alphabetic()).any(is_rude)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rude_names_are_held_and_real_ones_are_not() {
        for rude in [
            "Poopface",
            "Sh1t",
            "F u c k",
            "Mr Butthead",
            "A$$hole 2",
            "Fart99",
        ] {
            assert!(looks_rude(rude), "{rude}");
        }
        for real in [
            "Hancock", "Dikshit", "Cassie", "Shital", "Pooja", "Dickson", "Titus", "Anusha",
            "Nazia", "Essex", "Ana 2", "小明",
        ] {
            assert!(!looks_rude(real), "{real}");
        }
    }
}
