//! The short code with which a guest can be themselves on any computer.

use std::fmt;

use rand::seq::IndexedRandom;

/// Digits and letters that are not mistaken for one another, and that spell no words.
const ALPHABET: &[u8] = b"23456789bcdfghjkmnpqrstvwxz";
const GROUPS: usize = 3;
const GROUP_LENGTH: usize = 3;
/// The hexadecimal digits in a code of format 1.
const LONG_LENGTH: usize = 32;

/// A code such as `k7m-q2x-fd9`. It has 42 bits, and wrong guesses are slowed as phrases are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReturnCode(pub(crate) String);

impl ReturnCode {
    pub(crate) fn fresh() -> Self {
        let draws = std::iter::repeat_with(|| ALPHABET.choose(&mut rand::rng()).copied());
        Self::of(
            &draws
                .flatten()
                .take(GROUPS * GROUP_LENGTH)
                .collect::<Vec<u8>>(),
        )
    }

    /// Case, spaces and hyphens are ignored. `None` if the text is not the right length for a code.
    pub(crate) fn typed(text: &str) -> Option<Self> {
        let symbols = symbols_of(text);
        let fits =
            symbols.len() == GROUPS * GROUP_LENGTH && symbols.iter().all(u8::is_ascii_alphanumeric);
        fits.then(|| Self::of(&symbols))
    }

    fn of(symbols: &[u8]) -> Self {
        let groups: Vec<_> = symbols
            .chunks(GROUP_LENGTH)
            .map(String::from_utf8_lossy)
            .collect();
        Self(groups.join("-"))
    }
}

impl fmt::Display for ReturnCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A typed code in lower case, without its spaces and hyphens.
fn symbols_of(text: &str) -> Vec<u8> {
    text.to_ascii_lowercase()
        .bytes()
        .filter(|byte| !b"- ".contains(byte))
        .collect()
}

/// The code in a text that could be a name: bare, after `me+`, or at the end of its link.
pub(crate) fn code_in(text: &str) -> Option<&str> {
    let text = text.trim();
    if let Some(code) = text
        .split_once("/me#")
        .map(|(_, code)| code)
        .or(split_user_name(text).1)
    {
        return Some(code);
    }
    let symbols = symbols_of(text);
    let strays = symbols
        .iter()
        .filter(|symbol| !ALPHABET.contains(symbol))
        .count();
    let length = GROUPS * GROUP_LENGTH;
    // One that was typed with its hyphens is still a code after a slip, and must not become a name.
    let is_mistyped = text.matches('-').count() == GROUPS - 1
        && symbols.len().abs_diff(length) <= 1
        && strays <= 1;
    let is_long = text.len() == LONG_LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    (symbols.len() == length && strays == 0 || is_mistyped || is_long).then_some(text)
}

/// Splits a user name into a name and, if it is `NAME+CODE`, a code. A name such as `c++` has none.
pub(crate) fn split_user_name(user: &str) -> (&str, Option<&str>) {
    match user.rsplit_once('+') {
        Some((name, code)) if name.eq_ignore_ascii_case("me") || looks_like_a_code(code) => {
            (name, Some(code))
        }
        _ => (user, None),
    }
}

/// A code that has been mistyped still does, and so gets an answer and not a new guest.
fn looks_like_a_code(text: &str) -> bool {
    text.len() >= GROUPS * GROUP_LENGTH - 1
        && text.contains(|c: char| c == '-' || c.is_ascii_digit())
        || ReturnCode::typed(text).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_told_from_a_name_even_after_a_slip() {
        for code in [
            "k7m-q2x-fd9",
            " K7M Q2X FD9 ",
            "k7mq2xfd9",
            "k7m-q2x-fd",
            "k7m-q2x-fo9",
            "me+oops",
            "http://a.local/me#k7m-q2x-fd9",
        ] {
            assert!(code_in(code).is_some(), "{code}");
        }
        for name in [
            "Alexandra",
            "Ann-Mae-Lee",
            "Bob 2",
            "c++",
            "Krzysztof",
            "Mary Jane",
        ] {
            assert_eq!(code_in(name), None);
        }
    }
}
