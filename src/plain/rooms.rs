//! Rooms as lines of text.

use super::game_loop::{self, Surroundings, ToldGame, Waited, echo_for};
use super::{Console, Echo, PlainExit, WaitFor};
use crate::catalogue::{GameId, Playable, with_game};
use crate::engine::Prompt;
use crate::rooms::Ruling;
use crate::rooms::{
    Denied, PHRASES, RoomAction, RoomClient, RoomConnection, RoomKind, RoomOptions, RoomState,
    RoomView, Visitor,
};
use crate::session::{Phase, Snapshot};
use crate::text::list;

const COMMANDS: &str =
    "At any time: /room, /list, /say, /undo, /resign, /help, or /quit to leave and keep your seat.";
const ACTIONS: [(&str, RoomAction); 10] = [
    ("/lock", RoomAction::Lock),
    ("/hardest", RoomAction::RaceHardest),
    ("/start", RoomAction::Start),
    ("/yes", RoomAction::Agree),
    ("/no", RoomAction::Refuse),
    ("/standin", RoomAction::StandIn),
    ("/end", RoomAction::EndRace),
    ("/rematch", RoomAction::Rematch),
    ("/leave", RoomAction::GiveUpSeat),
    ("/close", RoomAction::Close),
];

pub(super) fn lobby(console: &mut Console, visitor: &Visitor) -> Result<(), PlainExit> {
    let rooms = visitor.rooms();
    let mut choices: Vec<String> = vec!["Open a room".into()];
    choices.extend(rooms.iter().map(|room| {
        format!(
            "{}: {}, with {}, {}",
            room.code, room.title, room.people, room.status
        )
    }));
    let entered = match console.choose(&choices, "Choose")?.checked_sub(1) {
        Some(place) => visitor.enter(&rooms[place]),
        None => open_room(console, visitor)?,
    };
    match entered {
        Ok(connection) => {
            let view = connection.view();
            console.say(format!("Room {}", view.code))?;
            if let Some(links) = visitor.links.as_ref().filter(|_| view.free_seats > 0) {
                console.say(format!("Its link is {}", links.to_room(&view.code)))?;
            }
            stay_in(console, &connection)
        }
        Err(why) => console.say(why),
    }
}

/// A guest who came by a link or a code is asked for the pass phrase first.
fn open_room(
    console: &mut Console,
    visitor: &Visitor,
) -> Result<Result<RoomConnection, Denied>, PlainExit> {
    if let Some(account) = visitor
        .account
        .as_ref()
        .filter(|account| !account.has_phrase())
    {
        let typed = console.ask("Opening a room needs the pass phrase. What is it?")?;
        if let Err(why) = account.give_phrase(&typed) {
            return Ok(Err(why));
        }
    }
    Ok(visitor.open(ask_options(console, visitor)?))
}

fn ask_options(console: &mut Console, visitor: &Visitor) -> Result<RoomOptions, PlainExit> {
    let mut options = RoomOptions::new(GameId::Lion, RoomKind::Table, visitor.host_files());
    loop {
        let host_files = &visitor.files_for_rooms();
        let rows = options.rows(host_files);
        console.list_rows(&rows)?;
        let entry = console.ask("Press Enter to open the room, or type a number to change that")?;
        match Prompt::choice(&entry, rows.len()) {
            _ if entry.is_empty() => return Ok(options),
            Ok(place) => options.change(place, console.ask_for(&rows[place])?, host_files),
            Err(why) => console.say(why)?,
        }
    }
}

pub(super) fn stay_in(console: &mut Console, connection: &RoomConnection) -> Result<(), PlainExit> {
    let view = connection.view();
    console.say(format!(
        "{}. You are {}. {}\n{COMMANDS}",
        view.title,
        connection.name(),
        view.conditions
    ))?;
    let game = view.game;
    let mut room = InRoom {
        connection,
        view,
        said: Vec::new(),
        is_asking_to_end: false,
    };
    console.note_room(Some(connection.whereabouts()));
    with_game!(game, G => game_loop::run::<G, _>(console, &mut room, &mut None))?;
    console.note_room(None);
    Ok(())
}

/// The surroundings of a game in a room.
struct InRoom<'a> {
    connection: &'a RoomConnection,
    view: RoomView,
    /// What was last said of the room, which is not said twice running.
    said: Vec<String>,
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
            lines.extend(offers(view));
        }
        if lines != self.said {
            console.say_all(&lines)?;
            self.said = lines;
        }
        Ok(())
    }

    /// Returns why not, if the room refuses.
    fn perform(&self, action: RoomAction) -> Vec<String> {
        Vec::from_iter(self.connection.perform(action).err().map(|why| why.0))
    }

    /// Carries out a command about one person, such as `/remove NAME`. `None` if it is no such command.
    fn rule(&self, entry: &str) -> Option<Vec<String>> {
        let (command, rest) = entry.split_once(' ').unwrap_or((entry, ""));
        let called = |name: &str| {
            let is_name = |own: &String| own.to_lowercase() == name.to_lowercase();
            self.view.people.iter().find(|person| is_name(&person.name))
        };
        let (name, ruling) = match command {
            "/remove" => (rest, Ruling::Remove),
            "/ban" => (rest, Ruling::Ban),
            "/allow" => (rest, Ruling::Allow),
            "/rename" => {
                // A name may have spaces, so it is the longest that someone here has.
                let mut splits = rest.rmatch_indices(' ').map(|(at, _)| rest.split_at(at));
                let (name, new) = splits
                    .find(|(name, _)| called(name).is_some())
                    .or(rest.split_once(' '))
                    .unwrap_or((rest, ""));
                (name, Ruling::Rename(new.into()))
            }
            _ => return None,
        };
        let undo: String = match ruling {
            Ruling::Remove | Ruling::Ban => format!(" To undo it: /allow {name}"),
            Ruling::Allow | Ruling::Rename(_) => String::new(),
        };
        Some(vec![match called(name) {
            Some(person) => self
                .connection
                .rule(person.id, ruling)
                .map_or_else(|why| why.0, |()| format!("Done.{undo}")),
            None if !self.view.is_opener => "That is for whoever opened the room.".into(),
            None => format!("Nobody here is called {name}."),
        }])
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
            (None, RoomState::Over) if self.view.actions.is_empty() => return Ok(Waited::Done),
            (None, RoomState::Over) => console.listen(
                "Press Enter to leave",
                Echo::Shown,
                WaitFor::LineOrNews(None),
            )?,
            (None, RoomState::Lobby | RoomState::Playing) => {
                let takes = |line: &str, is_fresh: bool| is_fresh || is_for_room(line);
                console.listen("", Echo::Shown, WaitFor::News { limit, takes })?
            }
        };
        Ok(match entry {
            Some(entry) if self.view.state == RoomState::Over && !entry.starts_with('/') => {
                Waited::Done
            }
            Some(entry) => Waited::Entry(entry),
            None => Waited::News,
        })
    }

    fn answer(&mut self, entry: &str, game: Option<&Snapshot<G>>) -> Option<Vec<String>> {
        if std::mem::take(&mut self.is_asking_to_end) {
            return Some(if is_yes(entry) {
                self.perform(RoomAction::EndRace)
            } else {
                vec!["The race goes on.".into()]
            });
        }
        if let Some(question) = self
            .view
            .question(RoomAction::EndRace)
            .filter(|_| entry == "/end")
        {
            self.is_asking_to_end = true;
            return Some(vec![format!("{question} Type yes or no.")]);
        }
        if let Some(reply) = self.rule(entry) {
            return Some(reply);
        }
        if let Some(&(_, action)) = ACTIONS.iter().find(|(command, _)| *command == entry) {
            return Some(self.perform(action));
        }
        if let Some(number) = entry.strip_prefix("/say") {
            return Some(self.say_phrase(number));
        }
        let view = &self.view;
        match (entry, game) {
            ("/room", _) => Some(
                [view.status.clone()]
                    .into_iter()
                    .chain(standings(view))
                    .chain(offers(view))
                    .collect(),
            ),
            ("/help", _) => {
                let guide = G::GAME.guide();
                let rules =
                    game.map_or(&guide.rules[..], |game| guide.rules_for(game.now().mode()));
                Some([rules, &[COMMANDS.into()]].concat())
            }
            (_, None) => Some(vec![view.status.clone()]),
            (_, Some(game)) if game.own_turn().is_none() && !entry.starts_with('/') => {
                Some(vec!["It is not your turn.".into()])
            }
            (_, Some(_)) => None,
        }
    }
}

fn is_yes(entry: &str) -> bool {
    ["y", "yes", "/yes"].contains(&entry.to_lowercase().as_str())
}

fn is_for_room(line: &str) -> bool {
    let command = line.split_whitespace().next().unwrap_or_default();
    [
        "/room", "/list", "/say", "/undo", "/help", "/quit", "/allow", "/rename", "/remove",
        "/ban", "no",
    ]
    .contains(&command)
        || is_yes(command)
        || ACTIONS.iter().any(|(name, _)| *name == command)
}

fn offers(view: &RoomView) -> impl Iterator<Item = String> {
    view.actions.iter().filter_map(|(action, label)| {
        let (command, _) = ACTIONS.iter().find(|(_, other)| other == action)?;
        // Typing the command is the yes, so its question is put here.
        Some(
            match view
                .question(*action)
                .filter(|_| *action == RoomAction::StandIn)
            {
                Some(question) => format!("{question} If so: {command}"),
                None => format!("{label}: {command}"),
            },
        )
    })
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
