//! A pupil's lesson and homework as lines of text.

use super::choosing::{CHOOSE_OR_BACK, item_lines, item_named};
use super::console::{Told, numbered, until_back};
use super::game_loop::{self, Surroundings, ToldGame, Waited};
use super::{Console, Echo, PlainExit, WaitFor};
use crate::engine::Prompt;
use crate::games::hangman::Hangman;
use crate::menus::Item;
use crate::rooms::Denied;
use crate::rooms::classes::{ClassGame, LessonView, LessonVisit, OwnStep, OwnWork, Pupil, Task};
use crate::session::Snapshot;
use crate::text::list;

const COMMANDS: &str = "At any prompt: /list, /help, /back to stop for now, or /quit to leave.";
/// How many of a pupil's latest marks are told.
const MARKS_TOLD: usize = 4;

/// The surroundings of a class's game, which the teacher may end at any time.
struct InClass;

impl Surroundings<Hangman> for InClass {
    const COMMANDS: &'static str = COMMANDS;

    fn update(
        &mut self,
        console: &mut Console,
        game: &mut Option<ToldGame<Hangman>>,
    ) -> Result<(), PlainExit> {
        let closed = game.take_if(|game| game.client.is_gone());
        console.say_all(closed.map(|_| "That game has been closed."))
    }

    fn wait(
        &mut self,
        console: &mut Console,
        _: Option<&Snapshot<Hangman>>,
        prompt: Option<&Prompt>,
    ) -> Result<Waited, PlainExit> {
        let Some(prompt) = prompt else {
            return Ok(Waited::Done);
        };
        Ok(
            match console.listen(&prompt.question, Echo::Shown, WaitFor::LineOrNews(None))? {
                Some(entry) => Waited::Entry(entry),
                None => Waited::News,
            },
        )
    }
}

fn play(console: &mut Console, game: Result<ClassGame, Denied>) -> Result<(), PlainExit> {
    match game {
        Ok(game) => {
            console.say(COMMANDS)?;
            until_back(game_loop::run(
                console,
                &mut InClass,
                &mut Some(ToldGame::new(game)),
            ))
        }
        Err(why) => console.say(why),
    }
}

fn failed(why: Denied) -> PlainExit {
    PlainExit::Failed(why.0)
}

pub(super) fn lesson(console: &mut Console, visit: &LessonVisit) -> Result<(), PlainExit> {
    console.say(format!("A lesson for {}.", visit.class_name))?;
    let workers = console.workers.clone();
    let (teacher, mut told) = (visit.watch_teacher(&workers.wake), Told::default());
    loop {
        // Asking is what has the device woken at the teacher's next ruling.
        teacher.has_changed();
        let view = visit.view().map_err(failed)?;
        if view.own.is_none() && !view.is_over {
            ask_who(console, visit, &view)?;
            continue;
        }
        let steps: Vec<Item<OwnStep>> = view
            .steps()
            .into_iter()
            .map(|(step, label)| Item::new(step, label))
            .collect();
        let mut lines = Vec::from_iter(view.is_over.then(|| "The lesson is over.".to_owned()));
        lines.extend(
            view.own
                .as_ref()
                .map(|own| format!("You are {}. {}", own.name, own.in_words())),
        );
        told.say_changes(console, [lines, item_lines(&steps)].concat())?;
        // A spare Enter must not hand the device on.
        let usual =
            Some(steps[0].choice).filter(|step| matches!(step, OwnStep::Play | OwnStep::Practise));
        let question = if usual.is_some() {
            "Choose, or press Enter for 1"
        } else {
            "Choose"
        };
        let Some(entry) = console.listen(question, Echo::Shown, WaitFor::LineOrNews(None))? else {
            continue;
        };
        told.forget();
        let step = match item_named(&entry, &Vec::from_iter(&steps)) {
            Ok(item) => item.choice,
            Err(_) if let ("", Some(step)) = (entry.as_str(), usual) => step,
            Err(_) => continue,
        };
        match step {
            OwnStep::Play => play(console, visit.play(&workers))?,
            OwnStep::Practise => play(console, visit.practise(&workers))?,
            OwnStep::HandOn => console.say_all(visit.hand_on().err())?,
            OwnStep::Leave => return Err(PlainExit::Left),
        }
    }
}

fn ask_who(console: &mut Console, visit: &LessonVisit, view: &LessonView) -> Result<(), PlainExit> {
    let labels: Vec<String> = view
        .names
        .iter()
        .map(|(pupil, state)| state.label(&pupil.name))
        .collect();
    console.say_all(numbered(&labels))?;
    let how = if labels.is_empty() {
        "Type your name"
    } else {
        "Type your name or its number"
    };
    let entry = console.ask(&format!("Who are you? {how}"))?;
    let taken = match Prompt::choice(&entry, labels.len()) {
        Ok(place) if !entry.contains(char::is_alphabetic) => visit.tap_name(view.names[place].0.id),
        _ => visit.type_name(&entry),
    };
    console.say_all(taken.err())
}

pub(super) fn own_words(console: &mut Console, pupil: &Pupil) -> Result<(), PlainExit> {
    loop {
        let work = pupil.work().map_err(failed)?;
        let marked = work.iter().filter(|own| !own.is_to_do()).take(MARKS_TOLD);
        console
            .say_all(marked.map(|own| format!("{}: {}.", own.assignment.title(), own.result())))?;
        let words = OwnWork::words_to_learn(&work);
        console
            .say_all((!words.is_empty()).then(|| format!("Words to learn: {}.", list(words))))?;
        let (tasks, labels): (Vec<Task>, Vec<String>) = Task::all(&work).into_iter().unzip();
        if tasks.is_empty() {
            return console.say("No homework is waiting, and you have no words to practise.");
        }
        let task = tasks[console.choose(&labels, CHOOSE_OR_BACK)?];
        let game = pupil.start(task, &console.workers);
        play(console, game)?;
    }
}
