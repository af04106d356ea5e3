//! The form of the settings.

use strum::VariantArray;

use super::front_end::FrontEnd;
use crate::engine::{Change, Form, Row, TextKind};
use crate::games::tip::{Currency, Percent};
use crate::store::{Animation, Binding, Colours, Config, HangmanArt, Key, Store, ThemeName};
use crate::text;

/// A group of settings.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SettingsPart {
    General,
    Keys,
    Tax,
}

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
    )
    .note("Choose ASCII if the pictures look broken.");
    (config.ascii, config.unicode) = drawing;
    form.choice(
        "Colours",
        &mut config.colours,
        Colours::VARIANTS
            .iter()
            .copied()
            .zip(["auto", "millions", "256", "16"]),
    )
    .note("How many colours your terminal can show.");
    form.choice("Mouse", &mut config.mouse, [(false, "off"), (true, "on")])
        .note("With the mouse off, you can select text as usual.");
}

/// The values that the settings form edits.
#[derive(Clone)]
pub(crate) struct SettingsForm {
    parts: &'static [SettingsPart],
    front_end: FrontEnd,
    pub config: Config,
    /// As typed, which may not be a percentage yet.
    tax: String,
    tax_name: String,
    currency: String,
    /// The settings when the screen was opened. They stand for whatever is typed wrongly.
    opened_with: Config,
    tips_again: bool,
}

impl SettingsForm {
    pub(crate) fn new(
        parts: &'static [SettingsPart],
        config: &Config,
        front_end: FrontEnd,
    ) -> Self {
        Self {
            parts,
            front_end,
            config: config.clone(),
            tax: config.tax.to_string(),
            tax_name: config.tax_name.clone(),
            currency: config.currency.to_string(),
            opened_with: config.clone(),
            tips_again: false,
        }
    }

    /// The form as it would be if it were opened now, so that a later mistake falls back on these values.
    pub(crate) fn settled(self) -> Self {
        Self {
            tips_again: self.tips_again,
            ..Self::new(self.parts, &self.config, self.front_end)
        }
    }

    pub(crate) fn title(&self) -> &'static str {
        match self.parts {
            [SettingsPart::Tax] => "Tax and currency",
            [SettingsPart::Keys] => "Keys",
            _ => "Settings",
        }
    }

    /// The new settings are for the caller to save.
    pub(crate) fn change(&mut self, row: usize, change: Change, store: &Store) {
        let had_tips_again = self.tips_again;
        Form::change(row, change, |form| self.form(form));
        if self.tips_again != had_tips_again {
            self.tips_again = true;
            store.tips.forget_all();
        }
    }

    fn form(&mut self, form: &mut Form) {
        for part in self.parts {
            match part {
                SettingsPart::General => self.general_form(form),
                SettingsPart::Keys if self.front_end == FrontEnd::TouchPage => {}
                SettingsPart::Keys => self.keys_form(form),
                SettingsPart::Tax => self.tax_form(form),
            }
        }
    }

    fn tax_form(&mut self, form: &mut Form) {
        let config = &mut self.config;
        form.text("Tax", &mut self.tax, "5%", TextKind::Other);
        form.text(
            "Tax name",
            &mut self.tax_name,
            &self.opened_with.tax_name,
            TextKind::Other,
        );
        form.choice(
            "Prices",
            &mut config.tax_included,
            [(false, "before tax"), (true, "include the tax")],
        );
        form.text("Currency", &mut self.currency, "none", TextKind::Other)
            .note("A currency is a code, such as EUR or JPY.");
        // The start of a wrong entry may be a right one, as 15 is of 150, and must not be kept.
        config.tax = self.tax.parse().unwrap_or(self.opened_with.tax);
        config.currency = self.currency.parse().unwrap_or(self.opened_with.currency);
        config.tax_name = Some(text::clean(&self.tax_name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| self.opened_with.tax_name.clone());
    }

    /// Why the tax or the currency, as it is typed, has not been taken.
    pub(crate) fn mistake(&self) -> Option<String> {
        self.bad_tax()
            .or(self.currency.parse::<Currency>().err().map(String::from))
    }

    pub(crate) fn bad_tax(&self) -> Option<String> {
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
        )
        .note("The picture that shows your lives in Hangman.");
        form.choice(
            "Win chances",
            &mut config.chances,
            [(true, "shown"), (false, "hidden")],
        )
        .note("Each player's chance of winning, in Lion King.");
        form.choice(
            "Tips",
            &mut self.tips_again,
            [(false, "once for each game"), (true, "all show again")],
        );
    }

    fn keys_form(&mut self, form: &mut Form) {
        let config = &mut self.config;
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

    pub(crate) fn rows(&self) -> Vec<Row> {
        Form::rows(|form| self.clone().form(form))
    }
}
