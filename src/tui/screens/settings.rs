//! Settings. Each change applies and is saved at once.

use ratatui::layout::Rect;

use crate::engine::Tone;
use crate::menus::{SettingsForm, SettingsPart};
use crate::store::{Colours, Owner};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command};
use crate::tui::look::{ColourDepth, Ink};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Fields;

const COLUMNS: u16 = 58;

/// The screen on which the settings are changed.
pub(crate) struct SettingsScreen {
    fields: Fields,
    form: SettingsForm,
    has_theme: bool,
}

impl SettingsScreen {
    pub(crate) fn new(parts: &'static [SettingsPart], context: &Context) -> Self {
        Self {
            fields: Fields::default(),
            form: SettingsForm::new(parts, &context.config, context.front_end),
            has_theme: parts.contains(&SettingsPart::General),
        }
    }
}

impl Screen for SettingsScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let overruled = context.abilities.depth == ColourDepth::None
            && context.config.colours == Colours::Auto
            && self.has_theme
            && self.fields.at() == 0;
        let note = if overruled {
            "NO_COLOR or TERM rules colour out, so every theme is colourless."
        } else {
            self.form.rows()[self.fields.at()].note
        };
        let note = (!note.is_empty()).then(|| Tone::Plain.say(note));
        let path = context.store.settings.path();
        let file = path.file_name();
        Chrome {
            corner: file
                .filter(|_| context.store.owner() != Owner::Guest)
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            note,
            ..Chrome::titled(self.form.title())
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        [
            self.fields.commands(&self.form.rows()),
            vec![Action::Confirm.to("done")],
        ]
        .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == Action::Confirm {
            let why = self.form.mistake();
            return why.map_or(Transition::Close, |why| context.refuse(why));
        }
        let Some(change) = self.fields.act(action, &self.form.rows()) else {
            return Transition::Stay;
        };
        self.form.change(self.fields.at(), change, &context.store);
        if context.config.mouse && !self.form.config.mouse {
            context.say(
                Tone::Heading,
                "Clicks are off. The arrow keys turn them on again.",
            );
        }
        let saved = context.configure(|config| config.clone_from(&self.form.config));
        let why = saved.err().or(self.form.bad_tax());
        why.map_or(Transition::Stay, |why| context.refuse(why))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let rows = self.form.rows();
        let mut area = area
            .pad(1, 1)
            .middle(COLUMNS, Fields::roomy_rows(canvas.size, rows.len()) + 2);
        if !self.has_theme {
            return self.fields.draw(canvas, &mut area, &rows);
        }
        let inks = [
            Ink::Red,
            Ink::Orange,
            Ink::Yellow,
            Ink::Green,
            Ink::Cyan,
            Ink::Blue,
            Ink::Purple,
            Ink::Pink,
        ];
        let sample = inks
            .map(|ink| ink.blocks("██"))
            .into_iter()
            .chain([Ink::Good.span("  +15 good"), Ink::Bad.span("  -10 bad")]);
        canvas.centre(area.take_bottom(2).row(1), sample.collect::<Vec<_>>());
        self.fields.draw(canvas, &mut area, &rows);
    }
}
