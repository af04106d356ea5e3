//! Random sequences of all that people do, beside a model of whose each game and mark is.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::school::School;
use super::signing_in::{named, page, visit};
use super::*;
use crate::catalogue::AnyGame;
use crate::engine::RecordId;
use crate::serve::{Answers, Gate};
use crate::session::{LocalClient, Session, Start, Workers};

const SEEDS: u64 = 10;
const STEPS: usize = 250;
const MOST_PEOPLE: usize = 5;

/// Someone, as the model knows them.
struct Someone {
    id: PersonId,
    code: String,
    device: String,
    /// Every name that they have had, here or in a room. Nobody else has had any of them.
    names: Vec<String>,
    /// The games in their history, each with its moves if it is a game for one.
    games: BTreeMap<RecordId, Option<usize>>,
}

/// One tab of a browser.
struct Window {
    person: PersonId,
    visitor: Visitor,
    store: Store,
    room: Option<RoomConnection>,
    solo: Option<(RecordId, LocalClient<Dice>)>,
}

struct World {
    rng: ChaCha8Rng,
    /// The host is the first.
    people: Vec<Someone>,
    windows: Vec<Window>,
    /// Each room's games that have yet to be filed, with who sits in them.
    unfiled: BTreeMap<RoomCode, BTreeMap<RecordId, BTreeSet<PersonId>>>,
    filed: BTreeSet<RecordId>,
    school: School,
    deleted_names: Vec<String>,
    names_made: usize,
    /// How often each thing that may be refused was done.
    done: BTreeMap<&'static str, usize>,
}

impl World {
    fn fresh_name(&mut self) -> String {
        self.names_made += 1;
        format!("Quux{}q", self.names_made)
    }

    fn person(&mut self, id: PersonId) -> &mut Someone {
        self.people
            .iter_mut()
            .find(|person| person.id == id)
            .unwrap()
    }

    fn note(&mut self, what: &'static str, is_done: bool) {
        *self.done.entry(what).or_default() += usize::from(is_done);
    }

    /// Returns the code on their card.
    fn add_pupil(&mut self, server: &Server, name: &str) -> String {
        server.teacher().add_pupils(&[name]).unwrap();
        let pupil = server.pupil(name);
        self.school.enrol(pupil);
        server.host().desk().code_of(pupil).unwrap()
    }

    /// Someone new, on a device that may be another's, or someone known on an old or a new device.
    fn open_window(&mut self, server: &Server) {
        let gate = Gate::new(&server.data, None);
        let known = self
            .rng
            .random_range(0..=self.people.len().min(MOST_PEOPLE - 1));
        let fresh = self.fresh_name();
        let visit = match self.people.get(known) {
            Some(host) if host.id.is_host() => {
                let store = Store::at(server.home.path());
                return self.windows.push(Window {
                    person: host.id,
                    visitor: server.host(),
                    store,
                    room: None,
                    solo: None,
                });
            }
            Some(person) if self.rng.random() => visit(page(&gate, &fresh), &named(&person.code)),
            Some(person) => visit(
                page(&gate, &person.device),
                &Answers {
                    person: Some(person.id),
                    ..Answers::default()
                },
            ),
            None => {
                let device = format!("tablet {}", self.rng.random_range(0..2));
                let visit = if self.rng.random_ratio(2, 3) {
                    visit(
                        page(&gate, &device),
                        &named(&self.add_pupil(server, &fresh)),
                    )
                } else {
                    visit(page(&gate, &device), &named(&fresh))
                };
                let code = visit.code().unwrap();
                self.people.push(Someone {
                    id: visit.guest.id,
                    code,
                    device,
                    names: vec![fresh],
                    games: BTreeMap::new(),
                });
                visit
            }
        };
        assert_eq!(visit.guest.id, self.people[known].id);
        let wake = Workers::inline().wake;
        let (visitor, store) = (visit.visitor(wake.clone()), visit.store(wake));
        self.windows.push(Window {
            person: visit.guest.id,
            visitor,
            store,
            room: None,
            solo: None,
        });
    }

    fn enter_a_room(&mut self, server: &Server, at: usize) {
        let visitor = &self.windows[at].visitor;
        let rooms = visitor.rooms();
        let mut options = server.options(
            GameId::Dice,
            *[RoomKind::Table, RoomKind::Race]
                .choose(&mut self.rng)
                .unwrap(),
        );
        options.people = self.rng.random_range(2..=3);
        let mut seats: Vec<&Listing> = rooms.iter().filter(|room| room.can_sit).collect();
        seats.sort_by_key(|room| &room.code);
        let entered = match seats
            .choose(&mut self.rng)
            .filter(|_| self.rng.random_ratio(9, 10))
        {
            Some(room) => visitor.enter(room),
            None => visitor.open_as(options, RoomCode(format!("room-{}", self.unfiled.len()))),
        };
        self.windows[at].room = entered.ok();
        if let Some(room) = &self.windows[at].room {
            self.unfiled.entry(room.view().code).or_default();
        }
    }

    /// Opens their game for one, or begins one, and makes a move in it.
    fn play_alone(&mut self, at: usize) {
        let window = &mut self.windows[at];
        if window
            .solo
            .as_ref()
            .is_none_or(|(_, client)| client.is_taken_over())
        {
            let mut start = match window.store.games.unfinished().games.first() {
                Some(game) => Start::Record(game.path.clone()),
                None => Start::New(Box::new(window.store.options(GameId::Dice))),
            };
            let Ok(AnyGame::Dice(saved)) = start.open(&window.store) else {
                panic!("it does not open")
            };
            assert_eq!(saved.game.header.unranked(), None);
            window.solo = Some((
                saved.game.header.id.clone(),
                LocalClient::new(Session::of_saved(saved, &Workers::inline())),
            ));
        }
        let (id, mut client) = window.solo.take().unwrap();
        let person = window.person;

        let seen = client.look().unwrap();
        let moves = seen.timeline.steps.len();
        assert_eq!(
            self.person(person)
                .games
                .get(&id)
                .copied()
                .flatten()
                .unwrap_or(0),
            moves
        );
        if seen.now().rolls < 3 {
            client.submit(&seen, roll()).unwrap();
            self.person(person)
                .games
                .insert(id.clone(), Some(moves + 2));
            self.windows[at].solo = Some((id, client));
        } else {
            client.submit(&seen, Request::Resign).unwrap();
            self.person(person).games.insert(id, Some(moves));
        }
    }

    fn act_in_room(&mut self, room: &RoomConnection) {
        let view = room.view();
        let member = view.people.choose(&mut self.rng).cloned();
        match (self.rng.random_range(0..10), member) {
            (0, Some(member)) => {
                let name = self.fresh_name();
                self.person(member.id).names.push(name.clone());
                self.note("rename", room.rule(member.id, Ruling::Rename(name)).is_ok());
            }
            (1, Some(member)) if member.is_removed => {
                self.note("let back", room.rule(member.id, Ruling::Allow).is_ok())
            }
            (1, Some(member)) => self.note("remove", room.rule(member.id, Ruling::Remove).is_ok()),
            (2, _) => self.note("stand in", room.perform(RoomAction::StandIn).is_ok()),
            (3..6, _) if room.has_live_game() => {
                self.note("resign", ask::<Dice>(room, Request::Resign).is_ok())
            }
            _ if room.has_live_game() => self.note("move", ask(room, roll()).is_ok()),
            _ => {
                _ = room.perform(RoomAction::Rematch);
                self.note("rematch", room.view().round > view.round);
            }
        }
    }

    fn delete_someone(&mut self, server: &Server) {
        if self.people.len() > 2 {
            let person = self
                .people
                .remove(self.rng.random_range(1..self.people.len()));
            server.host().delete_guest(person.id).unwrap();
            self.school.forget(person.id);
            // Their windows outlast the deletion for a moment, and must store nothing.
            for window in self
                .windows
                .iter()
                .filter(|window| window.person == person.id)
            {
                _ = Start::New(Box::new(window.store.options(GameId::Dice))).open(&window.store);
            }
            self.windows.retain(|window| window.person != person.id);
            self.deleted_names.extend(person.names);
            self.note("delete", true);
            self.check_deleted(server);
        }
    }

    fn check_deleted(&self, server: &Server) {
        for name in &self.deleted_names {
            assert_eq!(files_with(server.home.path(), name), [""; 0], "{name}");
        }
    }

    /// Takes in the games that rooms have begun and filed. Their players are told by name alone.
    fn watch_rooms(&mut self, server: &Server) {
        for (code, unfiled) in &mut self.unfiled {
            let mut going_on: BTreeSet<RecordId> = BTreeSet::new();
            if let Ok(open) = server.data.rooms.find(code) {
                let room = &lock(&open).room;
                for game in room
                    .games
                    .iter()
                    .filter(|game| !self.filed.contains(&game.header().id))
                {
                    let is_called = |person: &Someone, name: &String| {
                        person.names.contains(name) && !crate::engine::is_unnamed(name)
                    };
                    let sits = |person: &&Someone| {
                        game.players()
                            .iter()
                            .any(|player| is_called(person, &player.name))
                    };
                    let seated = self
                        .people
                        .iter()
                        .filter(sits)
                        .map(|person| person.id)
                        .collect();
                    unfiled.entry(game.header().id.clone()).or_insert(seated);
                    going_on.extend(
                        (room.state() != RoomState::Over).then(|| game.header().id.clone()),
                    );
                }
            }
            for (id, seated) in unfiled.extract_if(.., |id, _| !going_on.contains(id)) {
                for person in self
                    .people
                    .iter_mut()
                    .filter(|person| seated.contains(&person.id))
                {
                    person.games.insert(id.clone(), None);
                }
                self.filed.insert(id);
            }
        }
    }

    fn check_histories(&self, server: &Server) {
        for person in &self.people {
            let store = match person.id {
                PersonId::HOST => Store::at(server.home.path()),
                id => server.data.store_of(&Guest {
                    id,
                    name: String::new(),
                }),
            };
            let history = store.games.history();
            assert_eq!(history.problems, []);
            let mut ids: Vec<&RecordId> =
                history.games.iter().map(|game| &game.header.id).collect();
            ids.sort();
            assert_eq!(
                ids,
                person.games.keys().collect::<Vec<_>>(),
                "{:?}",
                person.names
            );
            for game in &history.games {
                let own = game.person(store.players.present().id).unwrap();
                assert!(
                    person.names.contains(&own.name),
                    "{} is not {:?}",
                    own.name,
                    person.names
                );
                assert!(person.games[&game.header.id].is_none_or(|moves| moves == game.moves));
            }
        }
    }
}

#[test]
fn no_game_or_mark_changes_owner_is_lost_or_is_copied_and_the_deleted_leave_no_name() {
    let mut done: BTreeMap<&str, usize> = BTreeMap::new();
    for seed in 0..SEEDS {
        let mut server = Server::new();
        let names = vec!["Teacher".into(), "Player 1".into()];
        let host = Someone {
            id: PersonId::HOST,
            code: String::new(),
            device: String::new(),
            names,
            games: BTreeMap::new(),
        };
        let mut world = World {
            rng: ChaCha8Rng::seed_from_u64(seed),
            people: vec![host],
            windows: Vec::new(),
            unfiled: BTreeMap::new(),
            filed: BTreeSet::new(),
            school: School::default(),
            deleted_names: Vec::new(),
            names_made: 0,
            done,
        };
        for _ in 0..STEPS {
            let at = world.rng.random_range(0..world.windows.len().max(1));
            let room = world.windows.get(at).and_then(|window| window.room.clone());
            match (world.rng.random_range(0..100), room) {
                _ if world.windows.len() < 3 => world.open_window(&server),
                (0..7, _) => world.open_window(&server),
                (7..11, _) => drop(world.windows.remove(at)),
                (11..13, room) => {
                    drop(room);
                    world.windows.clear();
                    world.school.windows.clear();
                    world.school.day += world.rng.random_range(-1..=3);
                    server = Server::start(server.stop(), None, world.school.day);
                }
                (13..15, room) => {
                    drop(room);
                    world.delete_someone(&server);
                }
                (15..25, _) => world.play_alone(at),
                (25..32, _) | (_, None) => world.enter_a_room(&server, at),
                (_, Some(room)) => world.act_in_room(&room),
            }
            let (what, is_done) = world.school.step(&server, &mut world.rng);
            world.note(what, is_done);
            server.data.upkeep();
            assert!(server.data.is_all_stored(), "seed {seed}: {}", server.log());
            world.watch_rooms(&server);
            world.check_histories(&server);
            world.school.check_marks(&server);
        }
        world.check_deleted(&server);
        done = world.done;
    }
    assert!(
        done.len() == 16 && done.values().all(|&times| times > 0),
        "{done:?}"
    );
}
