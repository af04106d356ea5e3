//! The one loop that plays any game as lines of text, alone or in a room.

use super::console::numbered;
use super::{Console, Echo, PlainExit};
use crate::catalogue::Playable;
use crate::engine::{Prompt, Reply, View};
use crate::menus::today::cost_of_help;
use crate::session::{Client, Phase, Refusal, Request, RivalStanding, Snapshot};
use crate::text;

/// How many moves of a resumed game are told again.
const RECAP: usize = 4;

/// What surrounds a game: the player's own keyboard, or a room.
pub(super) trait Surroundings<G: Playable> {
    /// The line that lists the commands.
    const COMMANDS: &'static str;

    /// Tells any news, and puts the game that is now on, if there is one, in `game`.
    fn update(
        &mut self,
        _: &mut Console,
        _game: &mut Option<ToldGame<G>>,
    ) -> Result<(), PlainExit> {
        Ok(())
    }

    /// Called each time that a change to the game has been told.
    fn game_changed(&mut self, _: &mut Console, _: &Snapshot<G>) -> Result<(), PlainExit> {
        Ok(())
    }

    /// Waits for the player or for news. There is a prompt if it is this player's turn.
    fn wait(
        &mut self,
        console: &mut Console,
        game: Option<&Snapshot<G>>,
        prompt: Option<&Prompt>,
    ) -> Result<Waited, PlainExit>;

    /// Answers an entry that is not for the game. False leaves the entry to the game.
    fn answer(
        &mut self,
        _: &mut Console,
        _entry: &str,
        _game: Option<&Snapshot<G>>,
    ) -> Result<bool, PlainExit> {
        Ok(false)
    }
}

/// What ended a wait in the loop.
pub(super) enum Waited {
    Entry(String),
    News,
    /// There is nothing more to play here.
    Done,
}

/// How much of a hint the player is waiting to hear.
#[derive(Clone, Copy, PartialEq)]
enum HintWanted {
    NextStep,
    AllSteps,
}

/// A game's client, and how much of the game the player has been told.
pub(super) struct ToldGame<G: Playable> {
    pub client: Box<dyn Client<G>>,
    /// `None` until the first look.
    snapshot: Option<Snapshot<G>>,
    is_prompt_shown: bool,
    hint_wanted: Option<HintWanted>,
    /// Whether the player has been told, this turn, that a hint would unrank a daily.
    is_warned: bool,
}

impl<G: Playable> ToldGame<G> {
    pub(super) fn new(client: impl Client<G> + 'static) -> Self {
        Self {
            client: Box::new(client),
            snapshot: None,
            is_prompt_shown: false,
            hint_wanted: None,
            is_warned: false,
        }
    }

    /// Tells the moves, hints and failed saves since the last look. True if there was a change.
    fn tell_changes(&mut self, console: &mut Console) -> Result<bool, PlainExit> {
        let mut has_changed = false;
        while let Some(new) = self.client.look() {
            let old = self.snapshot.take();
            let told = match &old {
                Some(old) => old.timeline.steps.len(),
                None => new.timeline.steps.len().saturating_sub(RECAP),
            };
            console.say_all(without_headline(
                new.timeline.log_after(told, new.viewer),
                &new.now().headline(),
            ))?;
            if old
                .as_ref()
                .is_some_and(|old| (old.revision, old.phase) != (new.revision, new.phase))
            {
                self.is_prompt_shown = false;
            }
            if old.as_ref().is_some_and(|old| old.revision != new.revision) {
                self.hint_wanted = None;
                self.is_warned = false;
            }
            // The ending gives the rival's result.
            if new.phase != Phase::Over && old.as_ref().is_none_or(|old| old.rival != new.rival) {
                console.say_all(new.rival.as_ref().map(RivalStanding::in_words))?;
            }
            if old.as_ref().is_some_and(|old| old.is_ranked) && new.assisted {
                console.say("This game is now off the leaderboards.")?;
            }
            if new.save_error != old.and_then(|old| old.save_error) {
                console.say_all(&new.save_error)?;
            }
            self.tell_hint(console, &new)?;
            self.snapshot = Some(new);
            has_changed = true;
        }
        Ok(has_changed)
    }

    /// Tells a hint that was asked for and has come, and asks for its next step if that is wanted.
    fn tell_hint(
        &mut self,
        console: &mut Console,
        snapshot: &Snapshot<G>,
    ) -> Result<(), PlainExit> {
        let (Some(wanted), Some(hint)) = (self.hint_wanted, &snapshot.hint) else {
            return Ok(());
        };
        console.say(hint.text())?;
        let wants_more = wanted == HintWanted::AllSteps && snapshot.has_more_hints;
        if !wants_more || self.client.submit(snapshot, Request::Hint).is_err() {
            self.hint_wanted = None;
        }
        Ok(())
    }

    /// The prompt, if it is this player's turn. Its choices are listed once for each position.
    fn prompt(&mut self, console: &mut Console) -> Result<Option<Prompt>, PlainExit> {
        let Some(snapshot) = &self.snapshot else {
            return Ok(None);
        };
        if snapshot.own_turn().is_none() {
            if matches!(snapshot.phase, Phase::Choosing(_))
                && !std::mem::replace(&mut self.is_prompt_shown, true)
            {
                console.say_all(snapshot.now().for_onlookers())?;
            }
            return Ok(None);
        }
        let prompt = snapshot.now().short_prompt();
        if !self.is_prompt_shown {
            console.show_prompt(&prompt)?;
            self.is_prompt_shown = true;
        }
        Ok(Some(prompt))
    }

    /// Carries out a move or a command. An error is what to say instead.
    fn submit(&mut self, entry: &str, commands: &str) -> Result<(), Vec<String>> {
        let Some(snapshot) = &self.snapshot else {
            return Ok(());
        };
        let (request, hint_wanted) = match entry {
            "/hint" => (Request::Hint, Some(HintWanted::AllSteps)),
            "/nudge" => (Request::Hint, Some(HintWanted::NextStep)),
            "/undo" => (Request::Undo, None),
            "/redo" => (Request::Redo, None),
            "/resign" => (Request::Resign, None),
            "/log" => return Err(snapshot.timeline.log_after(0, snapshot.viewer)),
            _ => (
                Request::Move(interpret(snapshot.now(), entry, commands)?),
                None,
            ),
        };
        if hint_wanted.is_some()
            && snapshot.daily.is_some()
            && snapshot.is_ranked
            && !self.is_warned
        {
            self.is_warned = true;
            return Err(vec![format!(
                "A hint {}. Type {entry} again to have one.",
                cost_of_help(G::GAME, snapshot.daily)
            )]);
        }
        self.client
            .submit(snapshot, request)
            .map_err(|refusal| vec![refusal.to_string()])?;
        self.hint_wanted = hint_wanted;
        Ok(())
    }
}

/// Plays until the surroundings say that there is no more.
pub(super) fn run<G: Playable, S: Surroundings<G>>(
    console: &mut Console,
    surroundings: &mut S,
    game: &mut Option<ToldGame<G>>,
) -> Result<(), PlainExit> {
    loop {
        surroundings.update(console, game)?;
        let mut prompt: Option<Prompt> = None;
        if let Some(game) = game {
            if game.tell_changes(console)?
                && let Some(snapshot) = &game.snapshot
            {
                surroundings.game_changed(console, snapshot)?;
            }
            prompt = game.prompt(console)?;
        }
        let snapshot = game.as_ref().and_then(|game| game.snapshot.as_ref());
        let entry = match surroundings.wait(console, snapshot, prompt.as_ref())? {
            Waited::Entry(entry) => entry,
            Waited::News => continue,
            Waited::Done => return Ok(()),
        };
        if game
            .as_ref()
            .is_some_and(|game| game.client.is_taken_over())
        {
            return console.say(Refusal::TakenOver);
        }
        if surroundings.answer(console, &entry, snapshot)? {
            continue;
        }
        if let Some(snapshot) = snapshot
            && read_out::<G>(console, snapshot.now(), &entry)?
        {
            continue;
        }
        if let Some(game) = game
            && let Err(reply) = game.submit(&entry, S::COMMANDS)
        {
            console.say_all(reply)?;
        }
    }
}

/// The rules of the mode being played. A line that explains a sign on the board gets the sign's name.
pub(super) fn rules<G: Playable>(game: &G) -> Vec<String> {
    let lines = G::GAME
        .guide()
        .rules_for(game.mode())
        .iter()
        .flat_map(|rule| rule.lines());
    let spoken = |line: &str| {
        let (sign, meaning) = line.split_once("  ")?;
        Some(format!(
            "{}: {meaning}",
            game.name_of_sign(sign.parse().ok()?)?
        ))
    };
    lines
        .map(|line| spoken(line).unwrap_or_else(|| line.into()))
        .collect()
}

/// A line that lists some commands, and then the game's own.
pub(super) fn commands<G: Playable>(general: &str) -> String {
    match text::list(G::READOUTS.iter().map(|readout| readout.command)) {
        own if own.is_empty() => general.into(),
        own => format!("{general} This game also has {own}."),
    }
}

/// Carries out one of a game's own commands that only tell something. False if the entry is none.
pub(super) fn read_out<G: Playable>(
    console: &mut Console,
    game: &G,
    entry: &str,
) -> Result<bool, PlainExit> {
    let (command, rest) = entry.split_once(' ').unwrap_or((entry, ""));
    let Some(readout) = G::READOUTS
        .iter()
        .find(|readout| readout.command == command)
    else {
        return Ok(false);
    };
    let (read, game, rest) = (readout.read, game.clone(), rest.to_owned());
    let lines = console
        .workers
        .wait_for(move |control| read(&game, &rest, control))?;
    console.say_all(lines).map(|()| true)
}

/// Whether the answer to a prompt may be shown as it is typed.
pub(super) fn echo_for(prompt: &Prompt) -> Echo {
    if prompt.secret {
        Echo::Hidden
    } else {
        Echo::Shown
    }
}

/// The move that an entry names, or else what to say to it.
pub(super) fn interpret<G: Playable>(
    view: &View<G>,
    entry: &str,
    commands: &str,
) -> Result<G::Move, Vec<String>> {
    if entry == "/help" || ["help", "?"].contains(&entry) && !view.prompt().choices.is_empty() {
        return Err([rules::<G>(view), vec![self::commands::<G>(commands)]].concat());
    }
    if entry == "/list" {
        let Prompt {
            status, choices, ..
        } = view.prompt();
        return Err([status, numbered(choices)].concat());
    }
    match view.interpret(entry) {
        Ok(Reply::Move(mv)) => Ok(mv),
        Ok(Reply::Say(lines)) => Err(lines),
        Err(why) => Err(vec![why.0]),
    }
}

/// A game's last line is often its headline, which is said next.
pub(super) fn without_headline(mut lines: Vec<String>, headline: &str) -> Vec<String> {
    lines.pop_if(|last| last.trim_end_matches('.') == headline.trim_end_matches('.'));
    lines
}
