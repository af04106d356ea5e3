//! Asking an SSH guest who they are, in lines of text.

use super::sign_in::{Answers, Question};
use crate::plain::{Console, PlainExit};

/// Asks one question, and adds its answer to the others.
pub(super) fn ask(
    console: &mut Console,
    question: Question,
    note: &str,
    answers: &mut Answers,
) -> Result<(), PlainExit> {
    console.say_all((!note.is_empty()).then_some(note))?;
    answers.code.clear();
    match question {
        Question::Phrase => answers.phrase = console.ask("The pass phrase, or your code")?,
        Question::Who { people } => {
            let known = people
                .iter()
                .map(|person| format!("Carry on as {}", person.name));
            let choices: Vec<String> = known.chain(["Someone else".into()]).collect();
            let chosen =
                console.choose_or(&choices, "Who is playing? Press Enter for 1", Some(0))?;
            answers.person = people.get(chosen).map(|person| person.id);
            answers.is_someone_else = answers.person.is_none();
        }
        Question::Name => answers.name = console.ask("Your name, or your code")?,
        Question::Card => answers.code = console.ask("The code on your card")?,
        Question::Code { name } => {
            console.say(format!(
                "Someone here is called {name} already.\n\
                 If that is you, your code is under Me on your other device."
            ))?;
            answers.code = console.ask(&format!(
                "Type your code, or press Enter to be another {name}"
            ))?;
            answers.has_no_code = answers.code.is_empty();
        }
    }
    Ok(())
}
