//! A server's rooms in plain text: opening one, joining one, or looking on.

use super::console::{Told, until_back};
use super::forms::FormAnswer;
use super::{Console, PlainExit, rooms};
use crate::catalogue::GameId;
use crate::menus::{Item, PHRASE_IS_RIGHT, phrase_question};
use crate::rooms::{Denied, Listing, RoomConnection, RoomKind, RoomOptions, Visitor};
use crate::store::Store;

#[derive(Clone, Copy)]
enum Choice<'a> {
    Open,
    Enter(&'a Listing),
    Watch,
}

pub(super) fn run(
    console: &mut Console,
    store: &Store,
    visitor: &Visitor,
) -> Result<(), PlainExit> {
    if visitor.guest.id.is_host() {
        console.say_all(&visitor.notes)?;
    }
    let listings = visitor.rooms();
    let item = |room: &Listing| format!("{}, with {}, {}", room.title, room.people, room.status);
    let mut items = vec![Item::new(Choice::Open, "Open a room")];
    items.extend(
        listings
            .iter()
            .map(|room| Item::new(Choice::Enter(room), room.code.to_string()).detail(item(room))),
    );
    items.extend(
        listings
            .iter()
            .any(|room| room.can_sit)
            .then(|| Item::new(Choice::Watch, "Watch a room, without a seat")),
    );
    let entered = match console.pick_or_back(&items)? {
        Choice::Open => open_room(console, visitor)?,
        Choice::Enter(room) => visitor.enter(room),
        Choice::Watch => {
            let codes: Vec<String> = listings.iter().map(|room| room.code.to_string()).collect();
            visitor.watch(&listings[console.choose(&codes, "Watch which")?].code)
        }
    };
    match entered {
        Ok(connection) => {
            let view = connection.view();
            console.say(format!("Room {}", view.code))?;
            let link = connection.link().filter(|_| view.free_seats > 0);
            console.say_all(link.map(|link| format!("Its link is {link}")))?;
            until_back(rooms::stay_in(console, store, &connection))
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
        let given = console.ask_text(&phrase_question(), |typed| {
            Ok::<_, Denied>(account.give_phrase(typed))
        })?;
        match given {
            Ok(()) => console.say(PHRASE_IS_RIGHT)?,
            Err(why) => return Ok(Err(why)),
        }
    }
    let mut options = RoomOptions::new(GameId::Lion, RoomKind::Table, visitor.host_files());
    let mut told = Told::default();
    loop {
        let files = &visitor.files_for_rooms();
        let question = "Press Enter to open the room, or type a number to change that";
        match console.ask_about(&options.rows(files), &mut told, question, None)? {
            FormAnswer::Change(row, change) => options.change(row, change, files),
            FormAnswer::Done | FormAnswer::Word => return Ok(visitor.open(options)),
        }
    }
}
