//! What the Windows console's events mean. It calls nothing, so it is tested on every system.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use crate::store::Key;
use crate::tui::app::Input;
use crate::tui::command::on_qwerty;

/// The characters whose keys are down, the oldest first.
#[derive(Default)]
pub(super) struct HeldKeys(Vec<char>);

pub(super) fn input(event: &Event, held: &mut HeldKeys) -> Option<Input> {
    match *event {
        Event::Key(event) if event.kind == KeyEventKind::Release => {
            alt_code(event, held).map(|c| Input::Key(Key::Char(c)))
        }
        Event::Key(event) => {
            if let KeyCode::Char(c) = event.code
                && !held.0.contains(&c)
            {
                held.0.push(c);
            }
            pressed(event).map(Input::Key)
        }
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                Some(Input::Click((mouse.column, mouse.row).into()))
            }
            MouseEventKind::ScrollUp => Some(Input::Wheel(Key::Up)),
            MouseEventKind::ScrollDown => Some(Input::Wheel(Key::Down)),
            _ => None,
        },
        // A key that is let go in another window is never reported.
        Event::FocusLost => {
            held.0.clear();
            None
        }
        _ => None,
    }
}

/// A character that is typed as Alt with a number arrives as a release that had no press.
fn alt_code(release: KeyEvent, held: &mut HeldKeys) -> Option<char> {
    let KeyCode::Char(c) = release.code else {
        return None;
    };
    if held.0.is_empty() {
        // A plain letter or digit is the end of the shortcut that brought this window forward.
        return (!c.is_ascii_alphanumeric()).then_some(c);
    }
    // A key comes up as another character if Shift was let go first, or if it followed an accent.
    held.0
        .remove(held.0.iter().position(|&down| down == c).unwrap_or(0));
    None
}

fn pressed(event: KeyEvent) -> Option<Key> {
    let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    Some(match event.code {
        _ if alt && !ctrl => return None,
        // The console names the layout's own letter. AltGr characters have both Ctrl and Alt.
        KeyCode::Char(c) if ctrl && !alt => Key::with_ctrl(on_qwerty(c)),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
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

/// Joins a burst of characters into one paste, because the console reports a paste as keys.
pub(super) fn join_paste(burst: Vec<Input>) -> Vec<Input> {
    let character = |input: &Input| match input {
        Input::Key(Key::Char(c)) => Some(*c),
        Input::Key(Key::Enter) => Some('\n'),
        Input::Key(Key::Tab) => Some('\t'),
        _ => None,
    };
    match burst.iter().map(character).collect::<Option<String>>() {
        Some(text) if burst.len() > 1 => vec![Input::Paste(text)],
        _ => burst,
    }
}

#[cfg(test)]
mod tests {
    use KeyEventKind::{Press, Release};

    use super::*;

    const PLAIN: KeyModifiers = KeyModifiers::NONE;
    const CTRL: KeyModifiers = KeyModifiers::CONTROL;

    fn keys(events: &[(KeyEventKind, KeyModifiers, char)]) -> Vec<Key> {
        let mut held = HeldKeys::default();
        let key = |&(kind, modifiers, c)| match input(
            &Event::Key(KeyEvent::new_with_kind(KeyCode::Char(c), modifiers, kind)),
            &mut held,
        )? {
            Input::Key(key) => Some(key),
            other => panic!("{other:?}"),
        };
        events.iter().filter_map(key).collect()
    }

    #[test]
    fn ctrl_works_on_a_russian_layout_and_letters_stay_russian() {
        assert_eq!(
            keys(&[
                (Press, CTRL, 'с'),
                (Release, CTRL, 'с'),
                (Press, CTRL, 'Н'),
                (Press, PLAIN, 'с')
            ]),
            [Key::Ctrl('c'), Key::Ctrl('y'), Key::Char('с')]
        );
    }

    #[test]
    fn alt_gr_types_and_alt_alone_does_not() {
        assert_eq!(
            keys(&[
                (Press, CTRL | KeyModifiers::ALT, 'ą'),
                (Press, KeyModifiers::ALT, 'f')
            ]),
            [Key::Char('ą')]
        );
    }

    #[test]
    fn only_a_release_with_no_press_types_a_character() {
        let typed = |text: &str| text.chars().map(Key::Char).collect::<Vec<_>>();
        assert_eq!(keys(&[(Release, PLAIN, 'é')]), typed("é"));
        assert_eq!(
            keys(&[
                (Press, PLAIN, 'é'),
                (Press, PLAIN, 'é'),
                (Release, PLAIN, 'é'),
                (Release, PLAIN, 'ñ')
            ]),
            typed("ééñ")
        );
        assert_eq!(
            keys(&[
                (Press, KeyModifiers::SHIFT, 'Ж'),
                (Press, PLAIN, 'у'),
                (Release, PLAIN, 'у'),
                (Release, PLAIN, 'ж')
            ]),
            typed("Жу")
        );
        assert_eq!(keys(&[(Release, PLAIN, '2')]), []);
    }

    #[test]
    fn a_burst_of_letters_is_a_paste_that_keeps_its_lines() {
        let keys = |keys: &[Key]| join_paste(keys.iter().copied().map(Input::Key).collect());
        assert_eq!(
            keys(&[Key::Char('a'), Key::Enter, Key::Char('b')]),
            [Input::Paste("a\nb".into())]
        );
        assert_eq!(keys(&[Key::Char('a')]), [Input::Key(Key::Char('a'))]);
        assert_eq!(keys(&[Key::Up, Key::Up]).len(), 2);
    }
}
