//! The settings in plain text. Each change is saved at once.

use super::console::{Told, until_back};
use super::forms::FormAnswer;
use super::{Console, Context, PlainExit};
use crate::menus::{FrontEnd, SettingsForm, SettingsPart};

/// The keys are too many to hear unasked, so the general settings lead to them by a word.
pub(super) fn edit(
    console: &mut Console,
    context: &mut Context,
    parts: &'static [SettingsPart],
) -> Result<(), PlainExit> {
    let new_form =
        |context: &Context| SettingsForm::new(parts, &context.config, FrontEnd::Terminal);
    let (question, word) = if parts.contains(&SettingsPart::General) {
        (
            "Type a number to change that, or the word keys to change those, or press Enter to go back",
            Some("keys"),
        )
    } else {
        (
            "Type a number to change that, or press Enter to go back",
            None,
        )
    };
    let (mut form, mut told) = (new_form(context), Told::default());
    console.say(format!("\n{}", form.title()))?;
    loop {
        match console.ask_about(&form.rows(), &mut told, question, word)? {
            FormAnswer::Done => return Ok(()),
            FormAnswer::Word => {
                until_back(edit(console, context, &[SettingsPart::Keys]))?;
                form = new_form(context);
                told.forget();
            }
            FormAnswer::Change(row, change) => {
                let mut changed = form.clone();
                changed.change(row, change, &context.store);
                if let Some(why) = changed.mistake() {
                    console.say(why)?;
                    continue;
                }
                console.say_all(
                    context
                        .configure(|config| config.clone_from(&changed.config))
                        .err(),
                )?;
                form = changed.settled();
            }
        }
    }
}
