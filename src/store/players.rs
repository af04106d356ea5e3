//! Who plays here, and who is playing now.

use std::sync::{Arc, Mutex};

use super::disk::{not_saving, parse, toml_text};
use super::disk_folder::DiskFolder;
use super::player_list::{PlayerList, called};
use super::storage::{Documents, GuestProfile};
use super::{History, Person, SettingsFile};
use crate::content::FileError;
use crate::engine::{BadSetup, PersonId, Player, Seat, SeatOwners, is_unnamed, lock};

const FILE: &str = "players.toml";

/// Where the players are kept.
#[derive(Clone)]
pub(super) enum PlayerSource {
    Home {
        folder: DiskFolder,
        settings: SettingsFile,
    },
    /// A server's guest is the only player of their store.
    Guest(Arc<dyn GuestProfile>),
}

/// The players as this window knows them.
struct Known {
    list: PlayerList,
    /// Whether the list has a change that its file lacks.
    is_unsaved: bool,
    /// Why the file cannot be read. It is then left as it is.
    problem: Option<FileError>,
}

/// The players of a store. Clones agree on who is playing, and other windows need not.
#[derive(Clone)]
pub(crate) struct Players {
    source: PlayerSource,
    /// `None` until they are first needed.
    known: Arc<Mutex<Option<Known>>>,
}

/// Whose the seats of a new game are.
pub(super) struct Seated {
    pub owners: SeatOwners,
    /// Why a player who was added could not be saved.
    pub save_error: Option<String>,
}

impl Players {
    pub(super) fn new(source: PlayerSource) -> Self {
        Self {
            source,
            known: Arc::default(),
        }
    }

    fn read(&self) -> Known {
        let (list, problem) = match &self.source {
            PlayerSource::Guest(profile) => (PlayerList::of(vec![profile.person()]), None),
            PlayerSource::Home { folder, settings } => {
                let stored = folder.read(FILE).and_then(|text| {
                    let list = text.as_deref().map(parse::<PlayerList>).transpose();
                    list.map_err(|problem| problem.in_file(&folder.path(FILE)))
                });
                let problem = stored.as_ref().err().cloned();
                let mut list = stored.ok().flatten().unwrap_or(PlayerList::of(Vec::new()));
                list.take_in(&settings.load().config);
                (list, problem)
            }
        };
        Known {
            list,
            is_unsaved: false,
            problem,
        }
    }

    fn with<T>(&self, look: impl FnOnce(&mut Known) -> T) -> T {
        look(lock(&self.known).get_or_insert_with(|| self.read()))
    }

    /// Takes in what other windows have changed, but not whom they have made the player.
    fn catch_up(&self, known: &mut Known) {
        let mut stored = self.read();
        if known.is_unsaved {
            known.problem = stored.problem;
            stored
                .list
                .players
                .iter()
                .for_each(|person| known.list.include(person));
        } else {
            stored.list.put_first(known.list.players[0].id);
            *known = stored;
        }
    }

    /// The list as it now is.
    pub(super) fn fresh_list(&self) -> PlayerList {
        self.with(|known| {
            self.catch_up(known);
            known.list.clone()
        })
    }

    /// Changes a home's list, with no other window doing so. The outer error is the change's own.
    /// The inner one says why it was not saved, and it then lasts until Recess ends.
    fn change<T, E>(
        &self,
        folder: &DiskFolder,
        change: impl FnOnce(&mut PlayerList) -> Result<T, E>,
    ) -> Result<(T, Result<(), String>), E> {
        self.with(|known| {
            let _only_writer = folder.lock("players");
            self.catch_up(known);
            let mut list = known.list.clone();
            let outcome = change(&mut list)?;
            if list == known.list && !known.is_unsaved {
                return Ok((outcome, Ok(())));
            }
            let saved = match &known.problem {
                Some(problem) => Err(format!("Not saved, until this is mended: {problem}")),
                None => toml_text(&list)
                    .and_then(|text| folder.write(FILE, &text))
                    .map_err(|error| not_saving(&error)),
            };
            (known.list, known.is_unsaved) = (list, saved.is_err());
            Ok((outcome, saved))
        })
    }

    fn change_at_home(
        &self,
        change: impl FnOnce(&mut PlayerList) -> Result<(), String>,
    ) -> Result<(), String> {
        match &self.source {
            PlayerSource::Home { folder, .. } => self.change(folder, change)?.1,
            PlayerSource::Guest(_) => Err("Only the host can change a guest's name.".into()),
        }
    }

    /// Who is playing.
    pub(crate) fn present(&self) -> Person {
        self.with(|known| known.list.players[0].clone())
    }

    /// Everyone, with the present player first.
    pub(crate) fn all(&self) -> Vec<Person> {
        self.with(|known| known.list.players.clone())
    }

    /// The names that a new game's seats start with.
    pub(crate) fn seat_names(&self) -> Vec<String> {
        let all = self.all().into_iter().enumerate();
        all.filter(|(seat, person)| *seat == 0 || !person.is_nameless())
            .map(|(_, person)| {
                if person.is_nameless() {
                    String::new()
                } else {
                    person.name
                }
            })
            .collect()
    }

    /// What to tell the player, if the file of players cannot be read.
    pub(crate) fn warning(&self) -> Option<String> {
        self.with(|known| Some(format!("{}. It is left as it is.", known.problem.as_ref()?)))
    }

    /// Makes someone the player. An error is a sentence, here and below.
    pub(crate) fn hand_to(&self, person: &Person) -> Result<(), String> {
        self.change_at_home(|list| {
            list.include(person);
            list.hand_to(person.id);
            Ok(())
        })
    }

    /// Adds a player, who then plays. One who has no name and no games makes way.
    pub(crate) fn add(&self, name: &str, history: &History) -> Result<(), String> {
        self.change_at_home(|list| {
            check_free(name, None, list, history)?;
            let id = list.add(name);
            list.hand_to(id);
            list.players
                .retain(|person| !person.is_nameless() || history.has_games_of(person.id));
            Ok(())
        })
    }

    /// Changes the present player's name, and nothing else.
    pub(crate) fn rename(&self, name: &str, history: &History) -> Result<(), String> {
        self.change_at_home(|list| {
            let id = list.players[0].id;
            if list.players[0].name != name {
                check_free(name, Some(id), list, history)?;
            }
            list.rename(id, name);
            Ok(())
        })
    }

    /// Gives the present player a face, counted from 0.
    pub(crate) fn choose_face(&self, face: usize) -> Result<(), String> {
        let choose = |list: &mut PlayerList| list.players[0].chosen_face = Some(face + 1);
        match &self.source {
            PlayerSource::Guest(profile) => {
                self.with(|known| choose(&mut known.list));
                profile
                    .choose_face(face + 1)
                    .map_err(|error| not_saving(&error))
            }
            PlayerSource::Home { .. } => self.change_at_home(|list| {
                choose(list);
                Ok(())
            }),
        }
    }

    /// Decides whose the seats of a new game are. A guest's game is theirs under any name.
    pub(super) fn seat(&self, seats: &mut [Player], history: &History) -> Result<Seated, BadSetup> {
        if let PlayerSource::Home { folder, .. } = &self.source {
            let (owners, saved) =
                self.change(folder, |list| list.seat(seats, &history.players()))?;
            return Ok(Seated {
                owners,
                save_error: saved.err(),
            });
        }
        let guest = self.present();
        let people = (0..seats.len()).filter(|&seat| seats[seat].is_person());
        let own = people.min_by_key(|&seat| seats[seat].name != guest.name);
        Ok(Seated {
            owners: own.map(|seat| (Seat(seat), guest.id)).into_iter().collect(),
            save_error: None,
        })
    }

    /// The owner of a game that is handed on to someone at the keyboard. On a server there is none.
    pub(super) fn seat_next(&self, name: &str, history: &History) -> Seated {
        let PlayerSource::Home { folder, .. } = &self.source else {
            return Seated {
                owners: SeatOwners::default(),
                save_error: None,
            };
        };
        let Ok((id, saved)) = self.change(folder, |list| {
            Ok::<PersonId, std::convert::Infallible>(list.find_or_add(name, &history.players()))
        });
        Seated {
            owners: SeatOwners::from_iter([(Seat(0), id)]),
            save_error: saved.err(),
        }
    }

    pub(crate) fn find(&self, id: PersonId) -> Option<Person> {
        self.fresh_list().get(id).cloned()
    }

    /// The player with this name, or else the one who is playing.
    pub(crate) fn named_or_present(&self, name: &str) -> Person {
        let list = self.fresh_list();
        called(name, &list.players)
            .unwrap_or(&list.players[0])
            .clone()
    }
}

/// Someone whom only the records know has their name too.
fn check_free(
    name: &str,
    own: Option<PersonId>,
    list: &PlayerList,
    history: &History,
) -> Result<(), String> {
    if is_unnamed(name) {
        return Err(format!(
            "{name} is for someone with no name. Choose another."
        ));
    }
    let mut unlisted = history.players();
    unlisted.retain(|person| list.get(person.id).is_none());
    let others = list
        .players
        .iter()
        .chain(&unlisted)
        .filter(|person| Some(person.id) != own);
    match called(name, others) {
        Some(other) => Err(format!(
            "{} plays here already. Choose another name.",
            other.name
        )),
        None => Ok(()),
    }
}
