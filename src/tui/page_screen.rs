//! Shows any [`Page`]: its menu as a list, and whatever opens from that as a popup.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Cut};
use super::command::{Action, Command, Keys};
use super::look::Ink;
use super::route::Route;
use super::screen::{COPIED, Chrome, Context, Screen, Transition};
use super::widgets::{Choices, Cursor, Dialog};
use crate::engine::Tone;
use crate::menus::{Item, ItemKind, KeyedItem, Menu, Outcome, Page, Question, Shortcut};
use crate::text::pad;

const LEAST_COLUMNS: usize = 34;
/// What a list takes besides its words: the pointer, the gaps and the scroll marks.
const MARGIN_COLUMNS: usize = 10;

/// What is open over the page.
enum Popup<C> {
    Choices(Choices<C>),
    Typing(C, Dialog),
}

/// Draws all of a page but its popup.
type Draw<P> = fn(&PageScreen<P>, &mut Canvas, Rect);

/// The screen of a page. One that takes keys of its own wraps this.
pub(crate) struct PageScreen<P: Page> {
    pub page: P,
    pub menu: Menu<P::Choice>,
    cursor: Cursor,
    popup: Option<Popup<P::Choice>>,
    /// What the open question is about.
    asked: Option<P::Choice>,
    accent: Ink,
    draw: Draw<P>,
    needs_second_click: bool,
}

fn key_of<C>(keyed: &KeyedItem<C>) -> Action {
    match keyed.shortcut {
        Shortcut::Bound(binding) => Action::Bound(binding),
        Shortcut::Tab => Action::Next,
    }
}

impl<P: Page> PageScreen<P> {
    pub(crate) fn new(page: P, accent: Ink) -> Self {
        Self {
            page,
            menu: Menu::default(),
            cursor: Cursor(0),
            popup: None,
            asked: None,
            accent,
            draw: Self::draw_alone,
            needs_second_click: false,
        }
    }

    pub(crate) fn drawn_by(self, draw: Draw<P>) -> Self {
        Self { draw, ..self }
    }

    /// For a page with a choice that is final, and is not asked about.
    pub(crate) fn needing_second_click(self) -> Self {
        Self {
            needs_second_click: true,
            ..self
        }
    }

    /// The highlight stays on its choice, unless something new has been opened.
    fn read(&mut self, context: &mut Context) {
        let menu = match self.page.read() {
            Ok(menu) => menu,
            Err(why) => {
                context.refuse(why);
                return;
            }
        };
        let mut old = std::mem::replace(&mut self.menu, menu);
        if old.title != self.menu.title {
            (old.items, self.cursor) = (Vec::new(), Cursor(0));
        }
        let items = &self.menu.items;
        let is_new =
            |item: &Item<P::Choice>| old.items.iter().all(|other| other.choice != item.choice);
        let opened = items
            .iter()
            .position(|item| item.kind == ItemKind::Open && is_new(item));
        let chosen = old.items.get(self.cursor.0).map(|item| &item.choice);
        let same = items.iter().position(|item| Some(&item.choice) == chosen);
        let nearest = self.cursor.0.min(items.len().saturating_sub(1));
        self.cursor = Cursor(opened.or(same).unwrap_or(nearest));
    }

    /// Opens choices in a popup.
    pub(crate) fn offer(&mut self, title: String, items: Vec<Item<P::Choice>>) -> Transition {
        let rows = items.into_iter().map(|item| (item.choice, item.label));
        self.popup = Some(Popup::Choices(Choices::new(title, rows)));
        Transition::Stay
    }

    fn choose(&mut self, choice: P::Choice, context: &mut Context) -> Transition {
        match self.page.question(&choice) {
            None => self.take(choice, "", context),
            Some(Question::Text(question)) => {
                self.popup = Some(Popup::Typing(choice, question.into()));
                Transition::Stay
            }
            Some(Question::YesOrNo(text)) => {
                self.asked = Some(choice);
                Transition::Open(Route::Question {
                    about: Action::Confirm,
                    text,
                })
            }
        }
    }

    /// An answer that is refused stays in its dialog, to be corrected.
    fn take(&mut self, choice: P::Choice, typed: &str, context: &mut Context) -> Transition {
        let outcome = match self.page.take(choice, typed) {
            Ok(outcome) => outcome,
            Err(why) => return context.refuse(why),
        };
        self.popup = None;
        match outcome {
            Outcome::Changed => {}
            Outcome::Done(line) => _ = context.say(Tone::Good, line),
            Outcome::Menu(menu) => return self.offer(menu.title, menu.items),
            Outcome::Copy { text, warning } => {
                return context.copy(text, format!("{COPIED} {warning}").trim_end());
            }
            Outcome::Export { name, text } => return context.export(&name, &text),
            Outcome::Open(teacher, page) => {
                return Transition::Open(Route::DeskPage(teacher, page));
            }
            Outcome::Close => return Transition::Close,
            Outcome::Quit => return Transition::Quit,
        }
        self.read(context);
        Transition::Stay
    }

    pub(crate) fn keyed_commands(&self) -> impl Iterator<Item = Command> {
        self.menu
            .keyed
            .iter()
            .map(|keyed| key_of(keyed).to(keyed.brief))
    }

    /// Whether an action is for a popup or a keyed choice, and not for the list.
    pub(crate) fn claims(&self, action: Action) -> bool {
        self.popup.is_some() || self.menu.keyed.iter().any(|keyed| key_of(keyed) == action)
    }

    pub(crate) fn draw_list(&self, canvas: &mut Canvas, area: Rect) {
        let items = &self.menu.items;
        let detailed = items.iter().filter(|item| !item.detail.is_empty());
        let labels = detailed.map(|item| item.label.width()).max().unwrap_or(0);
        self.cursor.draw(canvas, area, items.len(), |place| {
            let item = &items[place];
            let ink = match item.kind {
                ItemKind::Ordinary => Ink::Text,
                ItemKind::Command => Ink::Accent,
                ItemKind::Open | ItemKind::ToCheck => Ink::Yellow,
            };
            match item.detail.as_str() {
                "" => vec![ink.span(item.label.as_str())],
                detail => vec![
                    ink.span(pad(&item.label, labels)),
                    Ink::Dim.span(format!(" {detail}")),
                ],
            }
        });
    }

    fn draw_alone(&self, canvas: &mut Canvas, area: Rect) {
        let items = &self.menu.items;
        if items.is_empty() {
            return canvas.notice(area, Ink::Dim.span(self.menu.if_empty));
        }
        let widest = |part: fn(&Item<P::Choice>) -> &String| {
            items
                .iter()
                .map(|item| part(item).width())
                .max()
                .unwrap_or(0)
        };
        let columns = widest(|item| &item.label) + widest(|item| &item.detail) + MARGIN_COLUMNS;
        let area = area.pad(1, 1);
        let rows = items.len().min(area.height.into()) as u16 * canvas.size.tap_rows();
        self.draw_list(canvas, area.middle(columns.max(LEAST_COLUMNS) as u16, rows));
    }
}

impl<P: Page> Screen for PageScreen<P> {
    fn chrome(&self, _: &Context) -> Chrome {
        let about = self
            .menu
            .items
            .get(self.cursor.0)
            .map_or("", |item| &item.about);
        let note = [about, self.menu.note]
            .into_iter()
            .find(|note| !note.is_empty());
        Chrome {
            corner: self.menu.count.clone(),
            accent: self.accent,
            note: note.map(|note| Tone::Plain.say(note)),
            ..Chrome::titled(&self.menu.title)
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        match &self.popup {
            Some(Popup::Typing(_, dialog)) => dialog.commands(),
            Some(Popup::Choices(_)) => vec![Action::Confirm.to("choose"), Keys::UP_DOWN.to_move()],
            None if self.menu.items.is_empty() => self.keyed_commands().collect(),
            None => {
                let mut commands = vec![Action::Confirm.to("choose")];
                commands.extend(self.keyed_commands());
                commands.extend([Keys::UP_DOWN.to_move(), Keys::PAGES.to("page")]);
                commands
            }
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let choice = match &mut self.popup {
            Some(_) if action == Action::Back => {
                self.popup = None;
                None
            }
            Some(Popup::Typing(choice, dialog)) => {
                let Some(texts) = dialog.act(action) else {
                    return Transition::Stay;
                };
                let choice = choice.clone();
                return self.take(choice, &texts[0], context);
            }
            Some(Popup::Choices(choices)) => {
                let choice = choices.act(action);
                self.popup.take_if(|_| choice.is_some());
                choice
            }
            None => {
                let Menu { items, keyed, .. } = &self.menu;
                let place = if self.needs_second_click {
                    self.cursor.browse(action, items.len())
                } else {
                    self.cursor.act(action, items.len())
                };
                let keyed = keyed
                    .iter()
                    .find(|keyed| key_of(keyed) == action)
                    .map(|keyed| &keyed.item);
                keyed
                    .or(place.map(|place| &items[place]))
                    .map(|item| item.choice.clone())
            }
        };
        choice.map_or(Transition::Stay, |choice| self.choose(choice, context))
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        self.asked
            .take()
            .map_or(Transition::Stay, |choice| self.take(choice, "", context))
    }

    fn appear(&mut self, context: &mut Context) {
        self.read(context);
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.page.has_changed() {
            self.read(context);
        }
        Transition::Stay
    }

    fn keeps_esc(&self) -> bool {
        self.popup.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        (self.draw)(self, canvas, area);
        match &self.popup {
            Some(Popup::Choices(choices)) => choices.draw(canvas, area),
            Some(Popup::Typing(_, dialog)) => dialog.draw(canvas, area),
            None => {}
        }
    }
}
