//! Rooms as lines of text.

use super::choosing::is_yes;
use super::console::{HELP, Told, until_back};
use super::game_loop::{self, Surroundings, ToldGame, Waited, commands, echo_for, rules};
use super::room_commands::{Typed, action_lines, command_line, is_for_room};
use super::{Console, Echo, PlainExit, WaitFor, ending, pages};
use crate::catalogue::{Playable, with_game};
use crate::engine::Prompt;
use crate::menus::{PeoplePage, RoomCommand};
use crate::rooms::{
    PHRASES, RoomAction, RoomClient, RoomConnection, RoomKind, RoomState, RoomView, Ruling,
};
use crate::session::{Client, Phase, Snapshot};
use crate::store::Store;
use crate::text::list;

const COMMANDS: &str = "At any time: /room, /list, /log, /say, /undo, /resign, /help, or /back or /quit to leave and keep your seat.";

pub(super) fn stay_in(
    console: &mut Console,
    store: &Store,
    connection: &RoomConnection,
) -> Result<(), PlainExit> {
    let view = connection.view();
    let game = view.game;
    console.say(format!(
        "{}. You are {}. {}",
        view.title,
        connection.name(),
        view.conditions
    ))?;
    console.say(with_game!(game, G => commands::<G>(COMMANDS)))?;
    let mut room = InRoom {
        connection,
        store,
        view,
        told: Told::default(),
        is_asking_to_end: false,
    };
    console.note_room(Some(connection.whereabouts()));
    until_back(with_game!(game, G => game_loop::run::<G, _>(console, &mut room, &mut None)))?;
    console.note_room(None);
    Ok(())
}

/// The surroundings of a game in a room.
struct InRoom<'a> {
    connection: &'a RoomConnection,
    store: &'a Store,
    view: RoomView,
    told: Told,
    is_asking_to_end: bool,
}

impl InRoom<'_> {
    fn tell_room(&mut self, console: &mut Console, is_own_turn: bool) -> Result<(), PlainExit> {
        let view = &self.view;
        let mut lines: Vec<String> = Vec::new();
        if !is_own_turn {
            lines.push(view.status.clone());
        }
        if view.state == RoomState::Over {
            let hardest = view.hardest.iter().map(|hard| {
                format!(
                    "Hard: {}, missed by {}, with {} tried most.",
                    hard.word,
                    hard.missed,
                    list(hard.wrong_letters.iter().map(char::to_string))
                )
            });
            lines.extend(
                standings(view)
                    .into_iter()
                    .chain(hardest)
                    .chain(view.export.clone()),
            );
        }
        if !is_own_turn || view.offers(RoomAction::Agree) {
            // The lock was named in the lobby, and is not worth hearing after every turn.
            let is_news =
                |action: RoomAction| action != RoomAction::Lock || view.state != RoomState::Playing;
            lines.extend(action_lines(view, is_news));
        }
        if view.state == RoomState::Over {
            let on_offer = RoomCommand::on_offer(self.connection, view).into_iter();
            lines.extend(
                on_offer
                    .filter(|command| matches!(command, RoomCommand::Export | RoomCommand::SeeGame))
                    .map(command_line),
            );
        }
        self.told.say_changes(console, lines)
    }

    /// Returns why not, if the room refuses.
    fn perform(&self, action: RoomAction) -> Vec<String> {
        Vec::from_iter(self.connection.perform(action).err().map(|why| why.0))
    }

    /// Whether to wait on once input has ended. Someone who has yet to come may never do so.
    fn is_worth_waiting(&self) -> bool {
        let (_, is_seated) = self.connection.whereabouts();
        let is_everyone_here = self
            .view
            .standings
            .places
            .iter()
            .all(|place| !place.is_away);
        !is_seated && !self.view.is_opener
            || self.view.state == RoomState::Playing && is_everyone_here
    }

    fn show<G: Playable>(
        &mut self,
        console: &mut Console,
        command: RoomCommand,
    ) -> Result<(), PlainExit> {
        let (connection, view) = (self.connection, &self.view);
        let on_offer = RoomCommand::on_offer(connection, view);
        match command {
            RoomCommand::Actions => {
                console.say(&view.status)?;
                console.say_all(
                    standings(view)
                        .into_iter()
                        .chain(action_lines(view, |_| true)),
                )?;
                console.say_all(
                    on_offer
                        .into_iter()
                        .filter(|&other| other != command)
                        .map(command_line),
                )
            }
            _ if !on_offer.contains(&command) => console.say("That cannot be done now."),
            RoomCommand::Export => match connection.results() {
                Ok(csv) => pages::export(console, self.store, &view.results_name(), &csv),
                Err(why) => console.say(why),
            },
            RoomCommand::People => {
                pages::visit(console, self.store, PeoplePage(connection.clone()))
            }
            RoomCommand::SeeGame => {
                match Client::<G>::finished(&RoomClient::new(connection.clone())) {
                    Some(game) => {
                        until_back(ending::ask_what_next(console, self.store, &game, &[]).map(drop))
                    }
                    None => console.say("Another game has begun."),
                }
            }
            RoomCommand::Link => console.say_all(connection.link()),
        }
    }

    /// Carries out a command about one person. `rest` is their name, and then any new one.
    fn rule(&self, ruling: Ruling, rest: &str) -> String {
        let called = |name: &str| {
            let is_name = |own: &String| own.to_lowercase() == name.to_lowercase();
            self.view.people.iter().find(|person| is_name(&person.name))
        };
        let (name, ruling) = match ruling {
            Ruling::Rename(_) => {
                // A name may have spaces, so it is the longest that someone here has.
                let mut splits = rest.rmatch_indices(' ').map(|(at, _)| rest.split_at(at));
                let (name, new) = splits
                    .find(|(name, _)| called(name).is_some())
                    .or(rest.split_once(' '))
                    .unwrap_or((rest, ""));
                (name, Ruling::Rename(new.into()))
            }
            ruling => (rest, ruling),
        };
        let undo: String = match ruling {
            Ruling::Remove | Ruling::Ban => format!(" To undo it: /allow {name}"),
            Ruling::Allow | Ruling::Rename(_) => String::new(),
        };
        match called(name) {
            Some(person) => self
                .connection
                .rule(person.id, ruling)
                .map_or_else(|why| why.0, |()| format!("Done.{undo}")),
            None if !self.view.is_opener => "That is for whoever opened the room.".into(),
            None => format!("Nobody here is called {name}."),
        }
    }

    fn say_phrase(&self, number: &str) -> Vec<String> {
        match Prompt::choice(number, PHRASES.len()) {
            Ok(phrase) => self.perform(RoomAction::Say(phrase)),
            Err(_) => PHRASES
                .iter()
                .zip(1..)
                .map(|(phrase, number)| format!("/say {number}: {phrase}"))
                .collect(),
        }
    }
}

impl<G: Playable> Surroundings<G> for InRoom<'_> {
    const COMMANDS: &'static str = COMMANDS;

    /// The room is read before the game, so that a game's last moves are told before its end.
    fn update(
        &mut self,
        console: &mut Console,
        game: &mut Option<ToldGame<G>>,
    ) -> Result<(), PlainExit> {
        self.view = self.connection.view();
        game.take_if(|game| game.client.is_gone());
        if game.is_none() && self.connection.has_game(self.view.round) {
            *game = Some(ToldGame::new(RoomClient::new(self.connection.clone())));
        }
        console.say_all(self.connection.take_news())
    }

    fn game_changed(
        &mut self,
        console: &mut Console,
        snapshot: &Snapshot<G>,
    ) -> Result<(), PlainExit> {
        if snapshot.phase != Phase::Over {
            return Ok(());
        }
        console.say("")?;
        // At a table, the room's status is the headline.
        if self.view.kind == RoomKind::Race {
            console.say(snapshot.now().headline())?;
        }
        console.say_all(snapshot.now().report())
    }

    fn wait(
        &mut self,
        console: &mut Console,
        _: Option<&Snapshot<G>>,
        prompt: Option<&Prompt>,
    ) -> Result<Waited, PlainExit> {
        self.tell_room(console, prompt.is_some())?;
        if self.connection.take_bell() {
            console.ring()?;
        }
        let limit = self.view.clock();
        let entry = match (prompt, self.view.state) {
            (_, RoomState::Closed) => return Ok(Waited::Done),
            (Some(prompt), _) => console.listen(
                &prompt.question,
                echo_for(prompt),
                WaitFor::LineOrNews(limit),
            )?,

            (None, RoomState::Over) => console.listen(
                "Press Enter to leave",
                Echo::Shown,
                WaitFor::LineOrNews(None),
            )?,
            (None, RoomState::Lobby | RoomState::Playing) => {
                let takes = |line: &str, is_fresh: bool| is_fresh || is_for_room(line);
                let outlasts_input = self.is_worth_waiting();
                console.listen(
                    "",
                    Echo::Shown,
                    WaitFor::News {
                        limit,
                        takes,
                        outlasts_input,
                    },
                )?
            }
        };
        Ok(match entry {
            Some(entry) if self.view.state == RoomState::Over && entry.is_empty() => Waited::Done,
            Some(entry) => Waited::Entry(entry),
            None => Waited::News,
        })
    }

    fn answer(
        &mut self,
        console: &mut Console,
        entry: &str,
        game: Option<&Snapshot<G>>,
    ) -> Result<bool, PlainExit> {
        let is_own_turn = game.is_some_and(|game| game.own_turn().is_some());
        let is_command = entry.starts_with('/');
        let (word, rest) = entry.split_once(' ').unwrap_or((entry, ""));
        // Out of turn a word can only be for the room, so it needs no slash.
        let typed = Typed::of_word(&word.trim_start_matches('/').to_lowercase())
            .filter(|_| is_command || !is_own_turn);
        let was_asking_to_end = std::mem::take(&mut self.is_asking_to_end);
        let reply: Vec<String> = match (typed, game) {
            _ if was_asking_to_end && is_yes(entry) => self.perform(RoomAction::EndRace),
            _ if was_asking_to_end => vec!["The race goes on.".into()],
            (Some(Typed::Action(RoomAction::EndRace)), _)
                if let Some(question) = self.view.question(RoomAction::EndRace) =>
            {
                self.is_asking_to_end = true;
                vec![format!("{question} Type yes or no.")]
            }
            (Some(Typed::Action(RoomAction::Agree)), _)
                if self.view.offers(RoomAction::Rematch)
                    && self.view.offers(RoomAction::GiveUpSeat) =>
            {
                self.perform(RoomAction::Rematch)
            }
            (Some(Typed::Action(RoomAction::Refuse)), _)
                if self.view.offers(RoomAction::Rematch) =>
            {
                self.perform(RoomAction::GiveUpSeat)
            }
            (Some(Typed::Action(RoomAction::Say(_))), _) => self.say_phrase(rest),
            (Some(Typed::Action(action)), _) => self.perform(action),
            (Some(Typed::Rule(ruling)), _) => vec![self.rule(ruling, rest)],
            (Some(Typed::Show(command)), _) => {
                return self.show::<G>(console, command).map(|()| true);
            }
            (None, _) if entry == HELP => {
                let rules = game.map_or_else(
                    || G::GAME.guide().rules.clone(),
                    |game| rules::<G>(game.now()),
                );
                [rules, vec![commands::<G>(COMMANDS)]].concat()
            }
            (None, Some(game))
                if is_own_turn
                    || is_command && (game.phase != Phase::Over || only_tells::<G>(word)) =>
            {
                return Ok(false);
            }
            (None, Some(game)) if game.phase != Phase::Over => vec!["It is not your turn.".into()],
            (None, _) => [self.view.status.clone()]
                .into_iter()
                .chain(action_lines(&self.view, |_| true))
                .collect(),
        };
        console.say_all(reply).map(|()| true)
    }
}

/// Whether a command of the game's can still be answered once it is over.
fn only_tells<G: Playable>(command: &str) -> bool {
    command == "/log" || G::READOUTS.iter().any(|readout| readout.command == command)
}

fn standings(view: &RoomView) -> Vec<String> {
    let mut lines = Vec::new();
    for place in &view.standings.places {
        let rank = place
            .rank
            .map_or(String::new(), |rank| format!("Place {rank}, "));
        let away = if place.is_away { " (away)" } else { "" };
        let lost = view
            .words
            .iter()
            .zip(&place.marks)
            .filter(|(_, mark)| mark.is_none())
            .map(|(word, _)| word);
        let lost = Some(list(lost))
            .filter(|lost| !lost.is_empty())
            .map(|lost| format!(". Lost {lost}"));
        lines.push(format!(
            "{rank}{}{away}: {}{}",
            place.name,
            place.text,
            lost.unwrap_or_default()
        ));
    }
    lines
}
