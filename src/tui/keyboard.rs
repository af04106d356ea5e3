//! Decodes terminal bytes into keys, clicks and pastes, for the local terminal and for guests. A
//! sequence may be split anywhere between reads.

use std::time::Duration;

use termina::event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event, Parser};

use super::app::Input;
use crate::store::Key;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 3;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// An ESC byte that nothing follows for this long is the Esc key.
const ESC_WAIT: Duration = Duration::from_millis(100);
/// Any other unfinished sequence is dropped after this long.
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
const LONGEST_SEQUENCE: usize = 32;
/// The most bytes kept of a paste. A word list with clues must fit.
const LONGEST_PASTE: usize = 64 << 10;

/// A decoder of terminal input, which holds an unfinished sequence between reads.
#[derive(Default)]
pub(crate) struct InputDecoder {
    /// The bytes of a key that is not yet whole.
    pending: Vec<u8>,
    /// When the last pending byte arrived.
    last_byte_at: Duration,
}

impl InputDecoder {
    pub(crate) fn read(&mut self, bytes: &[u8], now: Duration) -> Vec<Input> {
        let mut inputs = Vec::new();
        for &byte in bytes {
            self.push(byte, &mut inputs);
        }
        self.last_byte_at = now;
        inputs
    }

    /// When to call [`InputDecoder::expire`], unless more bytes come.
    pub(super) fn deadline(&self) -> Option<Duration> {
        match self.pending[..] {
            [] => None,
            [ESC] => Some(self.last_byte_at + ESC_WAIT),
            _ => Some(self.last_byte_at + SEQUENCE_WAIT),
        }
    }

    /// Drops an unfinished sequence whose deadline has passed. A lone ESC becomes the Esc key.
    pub(super) fn expire(&mut self, now: Duration) -> Option<Input> {
        if now < self.deadline()? {
            return None;
        }
        (std::mem::take(&mut self.pending) == [ESC]).then_some(Input::Key(Key::Esc))
    }

    fn push(&mut self, byte: u8, inputs: &mut Vec<Input>) {
        if self.pending.starts_with(PASTE_START) && byte != CTRL_C {
            return inputs.extend(self.paste(byte));
        }
        // No key has a control character inside it, so one ends whatever came before.
        let is_cut_short =
            self.pending.first().is_some_and(|&first| first != ESC) && byte & 0xc0 != 0x80;
        if (byte.is_ascii_control() || is_cut_short) && std::mem::take(&mut self.pending) == [ESC] {
            inputs.push(Input::Key(Key::Esc));
        }
        self.pending.push(byte);
        if self.is_whole() {
            inputs.extend(parse(&std::mem::take(&mut self.pending)));
        }
    }

    fn paste(&mut self, byte: u8) -> Option<Input> {
        self.pending.push(byte);
        if self.pending.ends_with(PASTE_END) {
            return parse(&std::mem::take(&mut self.pending));
        }
        if self.pending.len() > LONGEST_PASTE + PASTE_END.len() {
            self.pending.remove(LONGEST_PASTE);
        }
        None
    }

    /// Whether the pending bytes are a complete sequence. The parser cannot be asked, because it
    /// waits for more after any bytes that it does not know.
    fn is_whole(&self) -> bool {
        match &self.pending[..] {
            PASTE_START | [ESC] | [ESC, b'[' | b'O'] => false,
            // The Linux console's function keys, and the oldest form of a click.
            [ESC, b'[', b'[', rest @ ..] => rest.len() == 1,
            [ESC, b'[', b'M', rest @ ..] => rest.len() == 3,
            [ESC, b'[', rest @ .., last] => {
                (0x40..=0x7e).contains(last) || rest.len() > LONGEST_SEQUENCE
            }
            [ESC, character @ ..] | character => {
                !std::str::from_utf8(character).is_err_and(|error| error.error_len().is_none())
            }
        }
    }
}

fn parse(bytes: &[u8]) -> Option<Input> {
    let mut parser = Parser::default();
    parser.parse(bytes, false);
    match parser.pop()? {
        Event::Key(event) => key(event).map(Input::Key),
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Some(Input::Click((mouse.column, mouse.row).into()))
            }
            MouseEventKind::ScrollUp => Some(Input::Wheel(Key::Up)),
            MouseEventKind::ScrollDown => Some(Input::Wheel(Key::Down)),
            _ => None,
        },
        _ => None,
    }
}

/// Keys pressed with Alt are ignored, because they are meant for the terminal or the desktop.
fn key(event: KeyEvent) -> Option<Key> {
    let ctrl = event.modifiers.contains(Modifiers::CONTROL);
    Some(match event.code {
        _ if event.kind == KeyEventKind::Release || event.modifiers.contains(Modifiers::ALT) => {
            return None;
        }
        KeyCode::Char(c) if ctrl => Key::with_ctrl(c),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Function(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

/// The bytes that a terminal would send for an input, for a console that sends none.
#[cfg(any(windows, test))]
pub(super) fn encode(input: &Input) -> Vec<u8> {
    const FUNCTION_KEYS: [u8; 12] = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
    let text: String = match *input {
        Input::Paste(ref text) => format!("\x1b[200~{}\x1b[201~", crate::text::printable(text)),
        Input::Click(at) => format!("\x1b[<0;{};{}M", at.x + 1, at.y + 1),
        Input::Tap(_) | Input::Swipe { .. } => String::new(),
        Input::Wheel(key) => format!("\x1b[<{};1;1M", if key == Key::Up { 64 } else { 65 }),
        Input::Key(key) => match key {
            Key::Char(c) => c.into(),
            Key::Ctrl(letter) => char::from(letter as u8 & 0x1f).into(),
            Key::Function(number) => FUNCTION_KEYS
                .get(usize::from(number).wrapping_sub(1))
                .map(|code| format!("\x1b[{code}~"))
                .unwrap_or_default(),
            Key::Enter => "\r".into(),
            Key::Esc => "\x1b".into(),
            Key::Tab => "\t".into(),
            Key::BackTab => "\x1b[Z".into(),
            Key::Backspace => "\x7f".into(),
            Key::Delete => "\x1b[3~".into(),
            Key::Up => "\x1b[A".into(),
            Key::Down => "\x1b[B".into(),
            Key::Right => "\x1b[C".into(),
            Key::Left => "\x1b[D".into(),
            Key::Home => "\x1b[H".into(),
            Key::End => "\x1b[F".into(),
            Key::PageUp => "\x1b[5~".into(),
            Key::PageDown => "\x1b[6~".into(),
        },
    };
    text.into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn typed(pieces: &[&[u8]]) -> Vec<Input> {
        let mut keyboard = InputDecoder::default();
        let mut inputs: Vec<Input> = pieces
            .iter()
            .flat_map(|piece| keyboard.read(piece, Duration::ZERO))
            .collect();
        inputs.extend(keyboard.expire(SEQUENCE_WAIT));
        inputs
    }

    #[test]
    fn a_key_is_the_same_wherever_it_is_split() {
        let bytes = "\x1b[Aж\x1bOP\x1b[[B\x1b[<0;3;4M\x1b[200~a\x1bb\x1b[201~\x1b[3~\r\n\x07\x08"
            .as_bytes();
        let keys = |keys: &[Key]| keys.iter().copied().map(Input::Key).collect::<Vec<_>>();
        let expected = [
            keys(&[Key::Up, Key::Char('ж'), Key::Function(1), Key::Function(2)]),
            vec![Input::Click((2, 3).into()), Input::Paste("a\x1bb".into())],
            keys(&[
                Key::Delete,
                Key::Enter,
                Key::Enter,
                Key::Ctrl('g'),
                Key::Backspace,
            ]),
        ]
        .concat();
        for at in 0..bytes.len() {
            assert_eq!(typed(&[&bytes[..at], &bytes[at..]]), expected, "{at}");
        }
    }

    #[test]
    fn esc_twice_is_two_keys_and_alt_keys_are_ignored() {
        assert_eq!(typed(&[b"\x1b\x1b"]), [Key::Esc; 2].map(Input::Key));
        assert_eq!(
            typed(&[b"\x1b\x1b[B"]),
            [Key::Esc, Key::Down].map(Input::Key)
        );
        assert_eq!(
            typed(&["\x1bq\x1b]\x1bP\x1bжe".as_bytes()]),
            [Input::Key(Key::Char('e'))]
        );
    }

    #[test]
    fn an_endless_paste_takes_no_more_memory() {
        let mut keyboard = InputDecoder::default();
        assert_eq!(
            keyboard.read(
                &[PASTE_START, &[b'a'; 3 * LONGEST_PASTE]].concat(),
                Duration::ZERO
            ),
            []
        );
        assert!(keyboard.pending.len() < 2 * LONGEST_PASTE);
        assert!(matches!(
            keyboard.read(PASTE_END, Duration::ZERO)[..],
            [Input::Paste(_)]
        ));
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]
        #[test]
        fn ctrl_c_gets_through_whatever_came_before(
            junk in "(\x1b|\x1b\\[|\x1b\\[200~|\x1b\\[M|\x1b\\[<|[0-9;:]|[A-Za-z~?$>]|.){0,24}",
            byte: u8,
        ) {
            let inputs = typed(&[junk.as_bytes(), &[byte, CTRL_C]]);
            prop_assert_eq!(inputs.last(), Some(&Input::Key(Key::Ctrl('c'))));
        }
    }

    #[test]
    fn an_encoded_input_decodes_to_itself() {
        let keys = [
            Key::Char('é'),
            Key::Ctrl('y'),
            Key::Function(1),
            Key::Function(12),
            Key::Enter,
            Key::Esc,
            Key::Tab,
            Key::BackTab,
            Key::Backspace,
            Key::Delete,
            Key::Up,
            Key::Down,
            Key::Left,
            Key::Right,
            Key::Home,
            Key::End,
            Key::PageUp,
            Key::PageDown,
        ];
        let others = [
            Input::Click((3, 4).into()),
            Input::Wheel(Key::Up),
            Input::Wheel(Key::Down),
            Input::Paste("a b".into()),
        ];
        for input in keys.map(Input::Key).into_iter().chain(others) {
            let mut decoder = InputDecoder::default();
            let mut decoded = decoder.read(&encode(&input), Duration::ZERO);
            decoded.extend(decoder.expire(Duration::from_secs(9)));
            assert_eq!(decoded, [input]);
        }
    }
}
