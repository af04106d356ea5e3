//! The stack of screens: input in, a frame out. It knows no terminal, so tests can drive it.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use tui_input::InputRequest;
use unicode_width::UnicodeWidthStr;

use super::Opening;
use super::canvas::{Canvas, Cut, wrap};
use super::command::{Action, Command, Keys, resolve};
use super::job::Workers;
use super::look::{Depth, Ink, Look};
use super::screen::{Chrome, Context, Screen, Transition};
use super::screens::{self, Reader};
use crate::engine::{Remark, Tone};
use crate::store::{Key, Store};
use crate::text::{self, clip};

/// Every screen fits a window of this many columns and rows.
const SMALLEST: (u16, u16) = (60, 20);
const LONGEST_PASTE: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Key(Key),
    /// The mouse wheel, as an arrow key that is never refused.
    Wheel(Key),
    Paste(String),
    Click(Position),
}

pub(crate) struct App {
    stack: Vec<Box<dyn Screen>>,
    context: Context,
    /// Where the last frame may be clicked. The last drawn is on top.
    targets: Vec<(Rect, Action)>,
    too_small: bool,
}

impl App {
    pub(crate) fn new(store: Store, opening: Opening, depth: Depth, workers: Workers) -> Self {
        let (config, mistake) = store.config();
        let mut context =
            Context { store, config, depth, workers, now: Duration::ZERO, message: None };
        let first = screens::open(opening, &mut context);
        context.message = mistake.map(|mistake| Tone::Bad.say(mistake)).or(context.message);
        let mut app = Self { stack: Vec::new(), context, targets: Vec::new(), too_small: false };
        app.follow(first);
        app
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.stack.last().is_some_and(|top| top.is_moving(&self.context))
    }

    pub(crate) fn wants_mouse(&self) -> bool {
        self.context.config.mouse
    }

    pub(crate) fn tick(&mut self, now: Duration) {
        self.context.now = now;
        self.follow(Transition::Stay);
    }

    pub(crate) fn handle(&mut self, input: Input) {
        if matches!(input, Input::Key(Key::Ctrl('c'))) {
            self.stack.clear();
        }
        // Nobody should make a move that they cannot see.
        let blind = self.too_small && !matches!(input, Input::Key(Key::Esc));
        let Some(top) = self.stack.last_mut().filter(|_| !blind) else { return };
        self.context.message = None;
        let only_skips = top.skip(&mut self.context);
        // Before the input is read, so that it is read against the screen that will get it.
        self.follow(Transition::Stay);
        let commands = self.commands();
        let targets = std::mem::take(&mut self.targets);
        let meaning = |key: Key| resolve(&commands, key, &self.context.config);
        let actions: Vec<Action> = match &input {
            &(Input::Key(key) | Input::Wheel(key)) => meaning(key).into_iter().collect(),
            Input::Click(at) => targets
                .iter()
                .rev()
                .find(|(area, _)| area.contains(*at))
                .map(|&(_, action)| action)
                .into_iter()
                .collect(),
            Input::Paste(pasted) => pasted_actions(pasted, &commands, meaning),
        };
        match input {
            Input::Key(key) if actions.is_empty() && !only_skips => drop(
                self.context
                    .refuse(format!("{key} does nothing here. The keys that work are below.")),
            ),
            Input::Paste(_) if actions.is_empty() => {
                drop(self.context.refuse("That cannot be pasted here."))
            }
            _ => {}
        }
        for action in actions.into_iter().filter(|action| !only_skips || action.is_global()) {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        let commands = self.commands();
        let Some(top) = self.stack.last_mut() else { return };
        let transition = match action {
            Action::Back if !top.keeps_esc() => Transition::Pop,
            Action::HELP => Transition::push(Reader::help(
                top.chrome(&self.context).guide,
                &commands,
                &self.context.config,
            )),
            _ => top.act(action, &mut self.context),
        };
        self.follow(transition);
    }

    /// Makes a transition, and any more that the screen on top then asks for.
    fn follow(&mut self, mut transition: Transition) {
        loop {
            let agreed =
                if let Transition::Agree(action) = transition { Some(action) } else { None };
            let popped = matches!(transition, Transition::Pop);
            if !matches!(transition, Transition::Stay) {
                self.targets.clear();
            }
            if !matches!(transition, Transition::Stay | Transition::Push(_)) {
                self.stack.pop();
            }
            if let Transition::Push(screen) | Transition::Replace(screen) = transition {
                self.stack.push(screen);
            }
            let Some(top) = self.stack.last_mut() else { return };
            if let Some(action) = agreed {
                transition = top.agreed(action, &mut self.context);
                continue;
            }
            if popped {
                top.uncovered(&mut self.context);
            }
            transition = top.update(&mut self.context);
            if matches!(transition, Transition::Stay) {
                return;
            }
        }
    }

    fn commands(&self) -> Vec<Command> {
        let Some(top) = self.stack.last() else { return Vec::new() };
        let help = (!top.is_overlay()).then(|| Action::HELP.to("help"));
        top.commands()
            .into_iter()
            .chain(help)
            .chain([Action::Back.to(if top.keeps_esc() {
                "back"
            } else {
                top.chrome(&self.context).exit
            })])
            .collect()
    }

    pub(crate) fn draw(&mut self, buffer: &mut Buffer) {
        let mut area = buffer.area;
        let look = Look::new(&self.context.config, self.context.depth);
        let mut canvas = Canvas::new(buffer, look);
        let base = self.stack.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0);
        let (Some(screen), Some(top)) = (self.stack.get(base), self.stack.last()) else { return };
        let chrome = screen.chrome(&self.context);
        self.too_small = area.width < SMALLEST.0 || area.height < SMALLEST.1;
        if self.too_small {
            let note = format!(
                "Recess needs {}x{}, and this window is {}x{}. Make it larger to go on.",
                SMALLEST.0, SMALLEST.1, area.width, area.height
            );
            canvas.paragraph(&mut area, &note, Ink::Text);
        } else {
            let bar = area.take_bottom(1);
            let body = canvas.frame(area, Ink::Border);
            heading(&mut canvas, area.row(0).pad(1, 0), &chrome);
            screen.draw(&mut canvas, body, &self.context);
            if top.is_overlay() {
                canvas.fade(body);
                top.draw(&mut canvas, body, &self.context);
            }
            let note = self.context.message.clone().or(top.chrome(&self.context).note);
            let border = area.row(area.height - 1).pad(1, 0);
            self.hint_bar(&mut canvas, bar, border, note.is_none());
            for note in note.iter() {
                foot(&mut canvas, area.pad(1, 0), note);
            }
        }
        self.targets = canvas.finish(chrome.accent);
    }

    /// The commands in order, with help and Esc always last. The rest spill onto the border.
    fn hint_bar(&self, canvas: &mut Canvas, mut bar: Rect, mut border: Rect, border_is_free: bool) {
        let mut commands = self.commands();
        // A narrow bar has no room for remarks in brackets.
        for command in commands.iter_mut().filter(|_| bar.width < 72) {
            command.label = command.label.split(" (").next().unwrap_or_default();
        }
        let width = |command: &Command| {
            (command.name(&self.context.config).width() + command.label.width() + 3) as u16
        };
        let is_last =
            |command: &Command| matches!(command.keys, Keys::One(Action::HELP | Action::Back));
        let mut room = bar
            .width
            .saturating_sub(commands.iter().filter(|command| is_last(command)).map(width).sum());
        for command in &commands {
            let place = if is_last(command) || width(command) <= room {
                room -= if is_last(command) { 0 } else { width(command) };
                bar.take_left(width(command))
            } else if border_is_free && width(command) <= border.width {
                room = 0;
                border.take_left(width(command))
            } else {
                continue;
            };
            canvas.line(
                place,
                [
                    Ink::Accent.bold(format!(" {} ", command.name(&self.context.config))),
                    Ink::Dim.span(format!("{} ", command.label)),
                ],
            );
            match command.keys {
                Keys::One(action) => canvas.target(place, action),
                Keys::Several(actions) => {
                    let mut rest = place;
                    for &action in actions.iter() {
                        canvas.target(
                            rest.take_left(place.width.div_ceil(actions.len() as u16)),
                            action,
                        );
                    }
                }
                _ => {}
            }
        }
    }
}

/// A paste fills a text field, and never presses Enter. Elsewhere only a lone letter counts.
fn pasted_actions(
    pasted: &str,
    commands: &[Command],
    meaning: impl Fn(Key) -> Option<Action>,
) -> Vec<Action> {
    let text = text::clean(pasted);
    if commands.iter().any(|command| command.keys == Keys::Text) {
        return text
            .chars()
            .take(LONGEST_PASTE)
            .map(|c| Action::Edit(InputRequest::InsertChar(c)))
            .collect();
    }
    // One letter is how an input method or a foreign alphabet's guess may arrive.
    let lone = text.chars().next().filter(|_| {
        text.chars().count() == 1 && commands.iter().any(|command| command.keys == Keys::Letters)
    });
    lone.and_then(|letter| meaning(Key::Char(letter))).into_iter().collect()
}

fn heading(canvas: &mut Canvas, mut row: Rect, chrome: &Chrome) {
    if !chrome.title.is_empty() {
        let title = format!(" {} ", clip(&chrome.title, usize::from(row.width) - 4));
        canvas.line(row.take_left(title.width() as u16), Ink::Accent.bold(title));
    }
    if !chrome.corner.is_empty() && row.width > 8 {
        canvas.line(
            row,
            Line::from(
                Ink::Dim.span(format!(" {} ", clip(&chrome.corner, usize::from(row.width) - 3))),
            )
            .right_aligned(),
        );
    }
}

/// A message on the bottom border, growing upwards if it is long.
fn foot(canvas: &mut Canvas, mut area: Rect, note: &Remark) {
    let lines = wrap(&note.text, area.width - 2);
    let band = area.take_bottom(lines.len().min(6) as u16);
    let ink = match note.tone {
        Tone::Plain => Ink::Panel,
        Tone::Heading => Ink::Accent,
        Tone::Good => Ink::Good,
        Tone::Bad => Ink::Bad,
    };
    for (row, line) in band.rows().zip(lines) {
        canvas.line(row, ink.solid(text::pad(&format!(" {line}"), band.width.into())));
    }
}
