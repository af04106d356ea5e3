//! Rooms as lines of text.

use super::play::{RECAP, request, without_headline};
use super::{Console, Echo, PlainExit, WaitFor, ask_for};
use crate::catalogue::{GameId, Playable, with_game};
use crate::engine::Prompt;
use crate::session::rooms::{
    PHRASES, RoomAction, RoomConnection, RoomKind, RoomOptions, RoomState, RoomView, Visitor,
};
use crate::session::{Client, Phase, Request, Snapshot};
use crate::text::list;

const COMMANDS: &str =
    "At any time: /room, /say, /undo, /resign, /help, or /quit to leave and keep your seat.";
const DEEDS: [(&str, RoomAction); 8] = [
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
        format!("{}: {}, with {}, {}", room.code, room.title, room.people, room.status)
    }));
    let entered = match console.choose(&choices, "Choose")?.checked_sub(1) {
        Some(place) => visitor.enter(&rooms[place]),
        None => visitor.open(options(console, visitor)?),
    };
    match entered {
        Ok(connection) => {
            console.say(format!("Room {}", connection.view().code))?;
            attend(console, &connection)
        }
        Err(why) => console.say(why),
    }
}

fn options(console: &mut Console, visitor: &Visitor) -> Result<RoomOptions, PlainExit> {
    let server_dir = visitor.server_dir();
    let mut options = RoomOptions::new(GameId::Lion, RoomKind::Table, server_dir);
    loop {
        let rows = options.rows(server_dir);
        console.list_rows(&rows)?;
        let entry = console.ask("Press Enter to open the room, or type a number to change that")?;
        match Prompt::choice(&entry, rows.len()) {
            _ if entry.is_empty() => return Ok(options),
            Ok(place) => options.change(place, ask_for(console, &rows[place])?, server_dir),
            Err(why) => console.say(why)?,
        }
    }
}

pub(super) fn attend(console: &mut Console, connection: &RoomConnection) -> Result<(), PlainExit> {
    let view = connection.view();
    console.say(format!(
        "{}. You are {}. {}\n{COMMANDS}",
        view.title,
        connection.name(),
        view.terms
    ))?;
    with_game!(view.game, G => Sitting::<G> { console, connection, board: None, said: Vec::new() }.run())
}

/// One round's game, and how much of it has been told.
struct Board<G: Playable> {
    client: Client<G>,
    snapshot: Snapshot<G>,
    told: usize,
    is_posed: bool,
}

struct Sitting<'a, 'b, G: Playable> {
    console: &'a mut Console<'b>,
    connection: &'a RoomConnection,
    board: Option<Board<G>>,
    /// What was last said of the room, which is not said twice running.
    said: Vec<String>,
}

impl<G: Playable> Sitting<'_, '_, G> {
    fn run(mut self) -> Result<(), PlainExit> {
        loop {
            // The room is read first, so that a game's last moves are told before its end.
            let view = self.connection.view();
            self.console.say_all(self.connection.take_news())?;
            self.retry_failed_saves(&view)?;
            let prompt = self.show_prompt()?;
            self.tell_room(&view, prompt.is_some())?;
            if self.connection.take_bell() {
                self.console.ring()?;
            }
            let limit = view.clock();
            let heard = match (&prompt, view.state) {
                (_, RoomState::Closed) => return Ok(()),
                (Some(prompt), _) => {
                    let echo = if prompt.secret { Echo::Hidden } else { Echo::Shown };
                    self.console.listen(&prompt.question, echo, WaitFor::LineOrNews(limit))?
                }
                (None, RoomState::Over) if view.actions.is_empty() => return Ok(()),
                (None, RoomState::Over) => self.console.listen(
                    "Press Enter to leave",
                    Echo::Shown,
                    WaitFor::LineOrNews(None),
                )?,
                (None, RoomState::Lobby | RoomState::Playing) => {
                    let takes = |line: &str, is_fresh: bool| is_fresh || is_for_room(line);
                    self.console.listen("", Echo::Shown, WaitFor::News { limit, takes })?
                }
            };
            match heard {
                Some(entry) if view.state == RoomState::Over && !entry.starts_with('/') => {
                    return Ok(());
                }
                Some(entry) => {
                    let lines = self.obey(&entry, &view).err().unwrap_or_default();
                    self.console.say_all(lines)?;
                }
                None => {}
            }
        }
    }

    /// Tells the moves that have been made since the last look.
    fn retry_failed_saves(&mut self, view: &RoomView) -> Result<(), PlainExit> {
        self.board.take_if(|board| board.client.is_gone());
        let board = match &mut self.board {
            Some(board) => {
                let Some(new) = board.client.look() else { return Ok(()) };
                board.is_posed &= new.revision == board.snapshot.revision;
                board.snapshot = new;
                board
            }
            None if self.connection.has_board(view.round) => {
                let mut client = Client::in_room(self.connection.clone());
                let Some(snapshot) = client.look() else { return Ok(()) };
                let told = snapshot.timeline.steps.len().saturating_sub(RECAP);
                self.board.insert(Board { client, snapshot, told, is_posed: false })
            }
            None => return Ok(()),
        };
        let snapshot = &board.snapshot;
        let game = snapshot.now();
        self.console
            .say_all(without_headline(snapshot.timeline.log_after(board.told), &game.headline()))?;
        board.told = snapshot.timeline.steps.len();
        self.console.say_all(
            snapshot.hint.iter().map(|advice| advice.text()).chain(snapshot.save_error.clone()),
        )?;
        if snapshot.phase == Phase::Over {
            let headline = (view.kind == RoomKind::Race).then(|| game.headline());
            self.console
                .say_all([String::new()].into_iter().chain(headline).chain(game.report()))?;
        }
        Ok(())
    }

    /// The prompt, if it is this player's turn. Its choices are listed once.
    fn show_prompt(&mut self) -> Result<Option<Prompt>, PlainExit> {
        let Some(board) = self.board.as_mut().filter(|board| board.snapshot.own_turn().is_some())
        else {
            return Ok(None);
        };
        let prompt = board.snapshot.now().prompt();
        if !std::mem::replace(&mut board.is_posed, true) {
            self.console.show_prompt(&prompt)?;
        }
        Ok(Some(prompt))
    }

    fn tell_room(&mut self, view: &RoomView, is_own_turn: bool) -> Result<(), PlainExit> {
        let mut lines = Vec::from_iter((!is_own_turn).then(|| view.status.clone()));
        if view.state == RoomState::Over {
            lines.extend(standings(view).into_iter().chain(view.export.clone()));
        }
        lines.extend(offers(view).filter(|_| !is_own_turn || view.offers(RoomAction::Agree)));
        if lines != self.said {
            self.console.say_all(&lines)?;
            self.said = lines;
        }
        Ok(())
    }

    /// An error is whatever there is to say in reply.
    fn obey(&mut self, entry: &str, view: &RoomView) -> Result<(), Vec<String>> {
        let perform = |room_action: RoomAction| {
            self.connection.perform(room_action).map_err(|why| vec![why.0])
        };
        if let Some(&(_, room_action)) = DEEDS.iter().find(|(command, _)| *command == entry) {
            return perform(room_action);
        }
        if let Some(number) = entry.strip_prefix("/say") {
            let phrases = || {
                PHRASES
                    .iter()
                    .zip(1..)
                    .map(|(phrase, number)| format!("/say {number}: {phrase}"))
                    .collect::<Vec<_>>()
            };
            return perform(RoomAction::Say(
                Prompt::choice(number, PHRASES.len()).map_err(|_| phrases())?,
            ));
        }
        let board = match (entry, &mut self.board) {
            ("/room", _) => {
                return Err([view.status.clone()]
                    .into_iter()
                    .chain(standings(view))
                    .chain(offers(view))
                    .collect());
            }
            ("/help", _) => return Err([&G::GAME.guide().rules[..], &[COMMANDS.into()]].concat()),
            (_, None) => return Err(vec![view.status.clone()]),
            (_, Some(board)) => board,
        };
        if board.snapshot.own_turn().is_none() && !entry.starts_with('/') {
            return Err(vec!["It is not your turn.".into()]);
        }
        let request: Request<G> = request(board.snapshot.now(), entry, COMMANDS)?;
        board.client.submit(&board.snapshot, request).map_err(|why| vec![why.to_string()])
    }
}

fn is_for_room(line: &str) -> bool {
    let command = line.split_whitespace().next().unwrap_or_default();
    ["/room", "/say", "/undo", "/help", "/quit"].contains(&command)
        || DEEDS.iter().any(|(name, _)| *name == command)
}

fn offers(view: &RoomView) -> impl Iterator<Item = String> {
    view.actions.iter().filter_map(|(room_action, label)| {
        let (command, _) = DEEDS.iter().find(|(_, other)| other == room_action)?;
        Some(format!("{label}: {command}"))
    })
}

fn standings(view: &RoomView) -> Vec<String> {
    let mut lines = Vec::new();
    for place in &view.standings.places {
        let rank = place.rank.map_or(String::new(), |rank| format!("Place {rank}, "));
        let away = if place.is_away { " (away)" } else { "" };
        let lost = view
            .words
            .iter()
            .zip(&place.marks)
            .filter(|(_, mark)| mark.is_none())
            .map(|(word, _)| word);
        let lost =
            Some(list(lost)).filter(|lost| !lost.is_empty()).map(|lost| format!(". Lost {lost}"));
        lines.push(format!(
            "{rank}{}{away}: {}{}",
            place.name,
            place.text,
            lost.unwrap_or_default()
        ));
    }
    lines
}
