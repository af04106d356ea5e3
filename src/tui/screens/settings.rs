//! Settings. Each change applies and is saved at once.

use ratatui::layout::Rect;

use crate::catalogue::Entry;
use crate::engine::Tone;
use crate::games::lion::MOST_PLAYERS;
use crate::store::{Animation, Binding, Config, Key, ThemeName};
use crate::text;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command};
use crate::tui::look::{Depth, Ink};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Change, Form, Row};

#[derive(Clone, Copy)]
enum Setting {
    Theme,
    Animation,
    Ascii,
    Mouse,
    Tips,
    Name(usize),
    Tax,
    Key(Binding),
}

fn all() -> Vec<Setting> {
    let first = [Setting::Theme, Setting::Animation, Setting::Ascii, Setting::Mouse, Setting::Tips];
    first
        .into_iter()
        .chain((0..MOST_PLAYERS).map(Setting::Name))
        .chain([Setting::Tax])
        .chain(Binding::ALL.map(Setting::Key))
        .collect()
}

/// The keys that a command could be given, its own among them.
fn free_keys(config: &Config, binding: Binding) -> Vec<Key> {
    let usual: Vec<Key> = [Key::Char(' '), Key::Char('.')]
        .into_iter()
        .chain(('a'..='z').map(Key::Ctrl))
        .chain((1..=12).map(Key::Function))
        .collect();
    let own = Some(config.key(binding)).filter(|own| !usual.contains(own));
    own.into_iter()
        .chain(usual)
        .filter(|&key| config.clone().rebind(binding, key).is_ok())
        .collect()
}

pub(crate) struct Settings {
    form: Form,
    values: Values,
}

struct Values {
    config: Config,
    /// As typed, which may not be a percentage yet.
    tax: String,
    tips_again: bool,
}

impl Values {
    fn rows(&self) -> Vec<Row<'_>> {
        let config = &self.config;
        let choice = |choices: &[&str], chosen: usize| Entry::Choice {
            choices: choices.iter().map(ToString::to_string).collect(),
            chosen,
        };
        let row = |setting: Setting| match setting {
            Setting::Theme => ("Theme".into(), choice(&ThemeName::IDS, config.theme as usize)),
            Setting::Animation => {
                ("Animation".into(), choice(&Animation::IDS, config.animation as usize))
            }
            Setting::Ascii => {
                ("Drawing".into(), choice(&["Unicode", "ASCII only"], config.ascii.into()))
            }
            Setting::Mouse => ("Mouse".into(), choice(&["off", "on"], config.mouse.into())),
            Setting::Tips => (
                "Tips".into(),
                choice(&["once for each game", "all show again"], self.tips_again.into()),
            ),
            Setting::Name(seat) => (
                format!("Name {}", seat + 1),
                Entry::Text {
                    text: config.names.get(seat).map_or("", String::as_str),
                    if_empty: "",
                },
            ),
            Setting::Tax => ("GST".into(), Entry::Text { text: &self.tax, if_empty: "5%" }),
            Setting::Key(binding) => {
                let keys = free_keys(config, binding);
                let chosen = keys.iter().position(|&key| key == config.key(binding)).unwrap_or(0);
                (
                    format!("Key: {}", binding.id()),
                    Entry::Choice { choices: keys.iter().map(Key::to_string).collect(), chosen },
                )
            }
        };
        all().into_iter().map(row).collect()
    }

    fn change(
        &mut self,
        setting: Setting,
        change: Change,
        context: &Context,
    ) -> Result<(), String> {
        let config = &mut self.config;
        match (setting, change) {
            (Setting::Theme, Change::Choice(chosen)) => config.theme = ThemeName::ALL[chosen],
            (Setting::Animation, Change::Choice(chosen)) => {
                config.animation = Animation::ALL[chosen]
            }
            (Setting::Ascii, _) => config.ascii ^= true,
            (Setting::Mouse, _) => config.mouse ^= true,
            (Setting::Tips, _) => {
                self.tips_again = true;
                context.store.forget_tips();
            }
            (Setting::Name(seat), Change::Text(name)) => {
                config.names.resize(config.names.len().max(seat + 1), String::new());
                config.names[seat] = text::clean(&name);
            }
            (Setting::Tax, Change::Text(tax)) => {
                self.tax = tax;
                config.tax = self
                    .tax
                    .parse()
                    .map_err(|bad| format!("{bad} GST stays at {}.", config.tax))?;
            }
            (Setting::Key(binding), Change::Choice(chosen)) => {
                config.rebind(binding, free_keys(config, binding)[chosen])?
            }
            _ => {}
        }
        Ok(())
    }
}

impl Settings {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            form: Form::default(),
            values: Values {
                config: context.config.clone(),
                tax: context.config.tax.to_string(),
                tips_again: false,
            },
        }
    }
}

impl Screen for Settings {
    fn chrome(&self, context: &Context) -> Chrome {
        let overruled = context.depth == Depth::None && self.form.at() == 0;
        let note = overruled.then(|| {
            Tone::Plain.say("NO_COLOR or TERM rules colour out, so every theme is colourless.")
        });
        Chrome {
            corner: context
                .store
                .config_path()
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            note,
            ..Chrome::titled("Settings")
        }
    }

    fn commands(&self) -> Vec<Command> {
        [self.form.commands(&self.values.rows()), vec![Action::Confirm.to("done")]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == Action::Confirm {
            return Transition::Pop;
        }
        let Some(change) = self.form.act(action, &self.values.rows()) else {
            return Transition::Stay;
        };
        let changed = self.values.change(all()[self.form.at()], change, context);
        changed
            .and_then(|()| context.configure(|config| config.clone_from(&self.values.config)))
            .map_or_else(|why| context.refuse(why), |()| Transition::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let rows = self.values.rows();
        let spread = if usize::from(area.height) > 2 * rows.len() + 2 { 2 } else { 1 };
        let mut area = area.middle(52, rows.len() as u16 * spread + 2);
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
            .map(|ink| ink.blocks("███"))
            .into_iter()
            .chain([Ink::Good.span("  +15 good"), Ink::Bad.span("  -10 bad")]);
        canvas.centre(area.take_bottom(2).row(1), sample.collect::<Vec<_>>());
        self.form.draw(canvas, &mut area, &rows);
    }
}
