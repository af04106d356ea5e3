//! The short code with which a guest can be themselves on any computer.

use std::fmt;

use rand::seq::IndexedRandom;

/// Digits and letters that are not mistaken for one another, and that spell no words.
const ALPHABET: &[u8] = b"23456789bcdfghjkmnpqrstvwxz";
const GROUPS: usize = 3;
const GROUP_LENGTH: usize = 3;

/// A code such as `k7m-q2x-fd9`. It has 42 bits, and wrong guesses are slowed as phrases are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReturnCode(pub(super) String);

impl ReturnCode {
    pub(super) fn fresh() -> Self {
        let draws = std::iter::repeat_with(|| ALPHABET.choose(&mut rand::rng()).copied());
        Self::of(
            &draws
                .flatten()
                .take(GROUPS * GROUP_LENGTH)
                .collect::<Vec<u8>>(),
        )
    }

    /// Case and hyphens are ignored. `None` if the text is not the right length for a code.
    pub(super) fn typed(text: &str) -> Option<Self> {
        let symbols: Vec<u8> = text
            .to_ascii_lowercase()
            .bytes()
            .filter(|&byte| byte != b'-')
            .collect();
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

/// Splits a user name into a name and, if it is `NAME+CODE`, a code. A name such as `c++` has none.
pub(super) fn split_user_name(user: &str) -> (&str, Option<&str>) {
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
