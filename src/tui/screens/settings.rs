//! Settings. Each change applies and is saved at once.

use ratatui::layout::Rect;
use strum::VariantArray;

use crate::engine::{Form, Row, TextKind, Tone};
use crate::games::tip::{Currency, Percent};
use crate::store::{Animation, Binding, Colours, Config, HangmanArt, Key, Owner, ThemeName};
use crate::text;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command};
use crate::tui::front_end::FrontEnd;
use crate::tui::look::{ColourDepth, Ink};
use crate::tui::route::SettingsPage;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Fields;

const COLUMNS: u16 = 58;

/// The keys that a command could be given, its own among them.
fn free_keys(config: &Config, binding: Binding, front_end: FrontEnd) -> Vec<Key> {
    let usual: Vec<Key> = [Key::Char(' '), Key::Char('.')]
        .into_iter()
        .chain("%+".chars().chain('a'..='z').map(Key::Char))
        .chain(('a'..='z').map(Key::Ctrl))
        .chain((1..=12).map(Key::Function))
        .filter(|&key| front_end.passes_on(key))
        .collect();
    let own = Some(config.key(binding)).filter(|own| !usual.contains(own));
    own.into_iter()
        .chain(usual)
        .filter(|&key| key == config.key(binding) || config.is_free_for(binding, key))
        .collect()
}

/// The rows for what differs from one terminal to another.
fn terminal_form(config: &mut Config, form: &mut Form) {
    let mut drawing = (config.ascii, config.unicode && !config.ascii);
    form.choice(
        "Drawing",
        &mut drawing,
        [
            ((false, false), "auto"),
            ((true, false), "ASCII only"),
            ((false, true), "Unicode"),
        ],
    );
    (config.ascii, config.unicode) = drawing;
    form.choice(
        "Colours",
        &mut config.colours,
        Colours::VARIANTS
            .iter()
            .copied()
            .zip(["auto", "millions", "256", "16"]),
    );
    form.choice("Mouse", &mut config.mouse, [(false, "off"), (true, "on")]);
}

/// The screen on which the settings are changed.
pub(crate) struct SettingsScreen {
    fields: Fields,
    values: Values,
}

/// The values that the settings form edits.
#[derive(Clone)]
struct Values {
    page: SettingsPage,
    front_end: FrontEnd,
    config: Config,
    /// As typed, which may not be a percentage yet.
    tax: String,
    tax_name: String,
    currency: String,
    /// The settings when the screen was opened. They stand for whatever is typed wrongly.
    opened_with: Config,
    tips_again: bool,
}

impl Values {
    fn form(&mut self, form: &mut Form) {
        match self.page {
            SettingsPage::General => self.general_form(form),
            SettingsPage::Tax => self.tax_form(form),
        }
    }

    fn tax_form(&mut self, form: &mut Form) {
        let config = &mut self.config;
        form.text("Tax", &mut self.tax, "5%", TextKind::Other);
        form.text(
            "Tax's name",
            &mut self.tax_name,
            &self.opened_with.tax_name,
            TextKind::Other,
        );
        form.choice(
            "Prices",
            &mut config.tax_included,
            [(false, "before tax"), (true, "include the tax")],
        );
        form.text(
            "Currency",
            &mut self.currency,
            "such as EUR",
            TextKind::Other,
        );
        // The start of a wrong entry may be a right one, as 15 is of 150, and must not be kept.
        config.tax = self.tax.parse().unwrap_or(self.opened_with.tax);
        config.currency = self.currency.parse().unwrap_or(self.opened_with.currency);
        config.tax_name = Some(text::clean(&self.tax_name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| self.opened_with.tax_name.clone());
    }

    fn bad_tax(&self) -> Option<String> {
        let bad = self.tax.parse::<Percent>().err()?;
        Some(format!("{bad} The tax stays at {}.", self.config.tax))
    }

    fn general_form(&mut self, form: &mut Form) {
        let config = &mut self.config;
        form.choice(
            "Theme",
            &mut config.theme,
            ThemeName::ALL.into_iter().zip(ThemeName::IDS),
        );
        form.choice(
            "Animation",
            &mut config.animation,
            Animation::ALL.into_iter().zip(Animation::IDS),
        );
        if !self.front_end.is_page() {
            terminal_form(config, form);
        }
        form.choice(
            "Hangman",
            &mut config.hangman,
            [
                (HangmanArt::Gallows, "gallows"),
                (HangmanArt::Balloons, "balloons"),
            ],
        );
        form.choice(
            "Win chances",
            &mut config.chances,
            [(true, "shown"), (false, "hidden")],
        );
        form.choice(
            "Tips",
            &mut self.tips_again,
            [(false, "once for each game"), (true, "all show again")],
        );

        if self.front_end == FrontEnd::TouchPage {
            return;
        }
        for &binding in Binding::VARIANTS {
            let mut key = config.key(binding);
            let keys = free_keys(config, binding, self.front_end)
                .into_iter()
                .map(|key| {
                    let aside = if self.front_end.passes_on(key) {
                        ""
                    } else {
                        ", not in a browser"
                    };
                    (key, format!("{key}{aside}"))
                });
            form.choice(
                format!("Key: {}", binding.id().replace('-', " ")),
                &mut key,
                keys,
            );
            if key != config.key(binding) {
                // Only free keys are offered.
                _ = config.rebind(binding, key);
            }
        }
    }

    fn rows(&self) -> Vec<Row> {
        Form::rows(|form| self.clone().form(form))
    }
}

impl SettingsScreen {
    pub(crate) fn new(page: SettingsPage, context: &Context) -> Self {
        let values = Values {
            page,
            front_end: context.front_end,
            config: context.config.clone(),
            tax: context.config.tax.to_string(),
            tax_name: context.config.tax_name.clone(),
            currency: context.config.currency.to_string(),
            opened_with: context.config.clone(),
            tips_again: false,
        };
        Self {
            fields: Fields::default(),
            values,
        }
    }
}

impl Screen for SettingsScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        let overruled = context.abilities.depth == ColourDepth::None
            && context.config.colours == Colours::Auto
            && self.values.page == SettingsPage::General
            && self.fields.at() == 0;
        let note = overruled.then(|| {
            Tone::Plain.say("NO_COLOR or TERM rules colour out, so every theme is colourless.")
        });
        let path = context.store.settings.path();
        let file = path.file_name();
        Chrome {
            corner: file
                .filter(|_| context.store.owner() != Owner::Guest)
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            note,
            ..Chrome::titled(if self.values.page == SettingsPage::Tax {
                "Tax and currency"
            } else {
                "Settings"
            })
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        [
            self.fields.commands(&self.values.rows()),
            vec![Action::Confirm.to("done")],
        ]
        .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if action == Action::Confirm {
            let bad_currency = self.values.currency.parse::<Currency>().err();
            let why = self.values.bad_tax().or(bad_currency.map(String::from));
            return why.map_or(Transition::Close, |why| context.refuse(why));
        }
        let Some(change) = self.fields.act(action, &self.values.rows()) else {
            return Transition::Stay;
        };
        let values = &mut self.values;
        let before = values.clone();
        Form::change(self.fields.at(), change, |form| values.form(form));
        if values.tips_again != before.tips_again {
            values.tips_again = true;
            context.store.tips.forget_all();
        }
        if before.config.mouse && !values.config.mouse {
            context.say(
                Tone::Heading,
                "Clicks are off. The arrow keys turn them on again.",
            );
        }
        let saved = context.configure(|config| config.clone_from(&values.config));
        let why = saved.err().or(values.bad_tax());
        why.map_or(Transition::Stay, |why| context.refuse(why))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let rows = self.values.rows();
        let mut area = area
            .pad(1, 1)
            .middle(COLUMNS, Fields::roomy_rows(canvas.size, rows.len()) + 2);
        if self.values.page == SettingsPage::Tax {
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
