//! Draws one frame: the top screen, any popup over it, and all that is around them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::App;
use crate::engine::Tone;
use crate::rooms::Visitor;
use crate::session::Job;

use crate::tui::canvas::{Canvas, Inspection};
use crate::tui::chrome::{self, Areas};
use crate::tui::hint_bar;
use crate::tui::look::{Abilities, Ink, Look};
use crate::tui::screen::{Screen, waiting};
use crate::tui::size::{Scale, Size};

impl App {
    pub(crate) fn draw(&mut self, buffer: &mut Buffer) {
        self.draw_for(self.context.abilities, buffer, None);
    }

    /// Draws a frame as for a terminal with these abilities, and tells what is wrong with it.
    pub(crate) fn inspect(&mut self, abilities: Abilities, buffer: &mut Buffer) -> Inspection {
        let mut inspection = Inspection::default();
        self.draw_for(abilities, buffer, Some(&mut inspection));
        inspection
    }

    fn draw_for(
        &mut self,
        abilities: Abilities,
        buffer: &mut Buffer,
        inspection: Option<&mut Inspection>,
    ) {
        let mut window = buffer.area;
        self.window = Some(window);
        let size = Size::of(window, self.context.front_end);
        let look = if self.context.front_end.is_page() {
            Look::of_page(self.context.config.theme)
        } else {
            Look::new(&self.context.config, abilities)
        };
        let page = self.page.unwrap_or(0);
        let layout = size.unwrap_or(Size::both(Scale::Compact));
        let mut canvas = Canvas::new(buffer, look, layout, page, inspection);
        canvas.held_tops.clone_from(&self.held_tops);

        if size.is_none() {
            let [wide, tall] = [Scale::Compact, Scale::Narrow].map(Scale::least);
            let note = format!(
                "Recess needs {wide} or {tall}, and this window is {}. Make it larger to go on.",
                window.as_size()
            );
            canvas.paragraph(&mut window, &note, Ink::Text);
        } else if let Some(base) = self.stack.iter().rfind(|screen| !screen.is_overlay()) {
            self.draw_screen(&mut canvas, window, base.as_ref());
        }
        self.page = canvas.has_pages().then_some(page);
        self.accent = canvas.accent;
        let (controls, focus) = canvas.finish();
        self.controls = Some(controls);
        self.focus = focus;
    }

    fn draw_screen(&self, canvas: &mut Canvas, window: Rect, base: &dyn Screen) {
        let context = &self.context;
        let mut chrome = base.chrome(context);
        let areas = Areas::of(window, canvas.size, &chrome);
        canvas.accent = chrome.accent;
        base.draw(canvas, areas.body, context);
        if let Some(overlay) = self.stack.last().filter(|top| top.is_overlay()) {
            overlay.draw(canvas, areas.body, context);
            chrome.note = overlay.chrome(context).note;
        }
        let opening = waiting(self.pending.as_ref().map(Job::progress), "Opening");
        let problem = context
            .visitor()
            .and_then(Visitor::server_problem)
            .map(|problem| Tone::Bad.say(problem));
        let mut note = opening
            .or(context.message.clone())
            .or(problem)
            .or(chrome.note);
        for (news, _) in context.news.iter().chain(&context.greeting) {
            let note = note.get_or_insert(Tone::Plain.say(""));
            note.text = format!("{news}  {}", note.text).trim_end().into();
        }

        chrome.note = note;
        chrome::draw(canvas, &areas, &chrome);
        if !context.front_end.is_page() {
            let commands = self.offered_commands(canvas.has_pages());
            hint_bar::draw(canvas, areas.hint_bar, &commands, &context.config);
        }
    }
}
