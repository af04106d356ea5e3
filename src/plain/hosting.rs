//! Going to the rooms or the desk, and starting a server for them if there is none.

use super::console::{QUIT, until_back};
use super::{Console, Context, PlainExit, ReadOutcome, WaitFor, desk, lobby};
use crate::menus::{ABOUT_HOSTING, Destination, Host, Item, Multiplayer, RemoteVisit};

pub(crate) fn go_to(
    console: &mut Console,
    context: &mut Context,
    destination: Destination,
) -> Result<(), PlainExit> {
    let store = &context.store;
    until_back(match (&context.multiplayer, destination) {
        (Multiplayer::Never, _) => console.say("This Recess was built without serve."),
        (&Multiplayer::CanHost(host), _) => join(console, context, host, destination),
        (
            Multiplayer::Hosting { visitor, .. } | Multiplayer::Visiting(visitor),
            Destination::Rooms,
        ) => lobby::run(console, store, visitor),
        (
            Multiplayer::Hosting { visitor, .. } | Multiplayer::Visiting(visitor),
            Destination::Desk,
        ) => desk::run(console, store, visitor),
    })
}

/// The host visits even a server of this process as a guest does, so there is one way to hear a room.
fn join(
    console: &mut Console,
    context: &mut Context,
    host: &dyn Host,
    destination: Destination,
) -> Result<(), PlainExit> {
    let wake = console.workers.wake.clone();
    let mut joined = host.join_running(&context.store, destination, wake.clone());
    if let Ok(None) = joined {
        let listen = ask_where(console, context, host, destination)?;
        joined = host
            .start(&context.store, &context.config, &listen, wake.clone())
            .and_then(|(_, server)| {
                context.server = Some(server);
                host.join_running(&context.store, destination, wake)
            });
    }
    match joined {
        Ok(Some(mut visit)) => match visit.open(None) {
            Ok(()) => relay(console, visit.as_mut()),
            Err(error) => console.say(format!("Cannot join the server that is running: {error}.")),
        },
        Ok(None) => console.say("The server has stopped."),
        Err(why) => console.say(why),
    }
}

fn ask_where(
    console: &mut Console,
    context: &Context,
    host: &dyn Host,
    destination: Destination,
) -> Result<String, PlainExit> {
    console.say_all([ABOUT_HOSTING, destination.question()])?;
    let offers = host.offers(&context.config).into_iter();
    let items: Vec<Item<String>> = offers
        .map(|offer| Item::new(offer.listen.clone(), offer.about).detail(offer.listen))
        .collect();
    console.pick_or_back(&items)
}

/// Passes lines each way until the visit ends.
fn relay(console: &mut Console, visit: &mut dyn RemoteVisit) -> Result<(), PlainExit> {
    let mut is_leaving = false;
    while let Some(bytes) = visit.take_output() {
        let until = if is_leaving {
            WaitFor::News {
                limit: None,
                takes: |_, _| false,
                outlasts_input: true,
            }
        } else {
            WaitFor::LineOrNews(None)
        };
        // The last output may have come with the last wake, so it waits only after finding none.
        match console.relay(
            &String::from_utf8_lossy(&bytes),
            bytes.is_empty().then_some(until),
        )? {
            ReadOutcome::News => {}
            ReadOutcome::Line(line) if line.trim() != QUIT => {
                visit.send(format!("{}\n", line.trim_end()).into_bytes())
            }
            ReadOutcome::Line(_) | ReadOutcome::End => {
                visit.send(format!("{QUIT}\n").into_bytes());
                is_leaving = true;
            }
        }
    }
    if is_leaving {
        Err(PlainExit::Left)
    } else {
        Ok(())
    }
}
