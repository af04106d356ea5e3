//! A teacher's races, and what is kept from one week to the next.

use super::*;

/// Six letters that are in none of these words, which lose one.
const WRONG: &str = "qwxyzj";

/// Both words have the same letters, so their order does not matter.
fn list() -> SavedList {
    SavedList {
        name: "Week".into(),
        file: HostFiles::of_words([("cat", None), ("act", None)])
            .0
            .remove(0),
        is_shared: false,
    }
}

/// A race that has begun: the teacher's connection, and each pupil's.
fn lesson<const N: usize>(
    server: &Server,
    names: [&str; N],
) -> (RoomConnection, [RoomConnection; N]) {
    let desk = server.host().open_lesson("Owls", &list(), None).unwrap();
    let pupils = names.map(|name| server.visitor(name).join(&desk.view().code).unwrap());
    desk.perform(RoomAction::Start).unwrap();
    (desk, pupils)
}

fn marks(server: &Server) -> Vec<String> {
    let marks = server.host().desk().class_marks("Owls").unwrap();
    let csv = ClassMarks::csv(&[("Owls".into(), marks)]).unwrap();
    // Which word was missed depends on the secret seed.
    csv.lines()
        .skip(1)
        .map(|row| row.split(',').skip(1).take(4).collect::<Vec<_>>().join(" "))
        .collect()
}

fn names(connection: &RoomConnection) -> Vec<String> {
    connection
        .view()
        .standings
        .places
        .iter()
        .map(|place| place.name.clone())
        .collect()
}

#[test]
fn a_second_week_shows_the_change_and_who_has_not_played() {
    let server = Server::new();
    let (desk, [ana, ben]) = lesson(&server, ["Ana", "Ben"]);
    guess(&ana, &format!("{WRONG}cat"));
    guess(&ben, "cat");
    desk.perform(RoomAction::EndRace).unwrap();
    let hardest = desk.view().hardest;
    assert_eq!(
        (
            hardest.len(),
            hardest[0].missed,
            hardest[0].wrong_letters.len()
        ),
        (1, 1, 3)
    );
    assert!(server.visitor("Ana").practice().is_ok() && server.visitor("Ben").practice().is_err());
    // A second go is practice, and changes no mark.
    desk.perform(RoomAction::RaceHardest).unwrap();
    guess(&ana, "cat");
    guess(&ben, "cat");
    assert_eq!(desk.view().words, [hardest[0].word.clone()]);
    drop((desk, ana, ben));

    let server = Server::start(server.stop(), None, 7);
    let (_desk, [ana]) = lesson(&server, ["Ana"]);
    guess(&ana, "catcat");
    assert_eq!(
        marks(&server),
        [
            "Ana 2030-04-29 1 2",
            "Ana 2030-05-06 2 2",
            "Ben 2030-04-29 1 1",
            "Ben 2030-05-06 0 0"
        ]
    );
    assert!(server.visitor("Ana").practice().is_err());
}

#[test]
fn a_pupil_sees_only_their_own_marks() {
    let server = Server::new();
    let (desk, [ana, ben]) = lesson(&server, ["Ana", "Ben"]);
    guess(&ana, "catcat");
    guess(&ben, WRONG);
    desk.perform(RoomAction::EndRace).unwrap();
    assert_eq!(names(&ana), ["Ana"]);
    let seen_by_ben = ben.view().standings;
    assert!(
        seen_by_ben
            .places
            .iter()
            .all(|place| place.marks.is_empty() == (place.name == "Ana"))
    );
    assert!(
        ana.results().is_err()
            && server
                .visitor("Ana")
                .open_lesson("Owls", &list(), None)
                .is_err()
    );
}

#[test]
fn a_rude_name_is_held_until_the_opener_rules_on_it() {
    let server = Server::new();
    let (desk, [ana, rude, real]) = lesson(&server, ["Ana", "Poopface", "Dick"]);
    rude.perform(RoomAction::Say(0)).unwrap();
    assert_eq!(names(&desk), ["Ana", "Guest 2", "Guest 3"]);
    assert!(!ana.take_news().concat().contains("Poop"));
    assert!(rule(&ana, "Guest 2", Ruling::Allow).is_err());
    rule(&desk, "Guest 2", Ruling::Rename("Ben".into())).unwrap();
    rule(&desk, "Guest 3", Ruling::Allow).unwrap();
    guess(&rude, "cat");
    desk.perform(RoomAction::EndRace).unwrap();
    assert_eq!(real.view().own_name, "Dick");
    assert_eq!(
        marks(&server),
        [
            "Ana 2030-04-29 0 0",
            "Ben 2030-04-29 1 1",
            "Dick 2030-04-29 0 0"
        ]
    );
    assert!(!desk.results().unwrap().contains("Poop"));
}

#[test]
fn a_lock_admits_only_those_who_were_in_and_a_removal_lasts() {
    let server = Server::new();
    let (desk, [ana, ben, cy]) = lesson(&server, ["Ana", "Ben", "Cy"]);
    let code = desk.view().code;
    let cys_visit = server.visitor("Cy");
    guess(&ben, "cat");
    rule(&desk, "Ben", Ruling::Remove).unwrap();
    rule(&desk, "Cy", Ruling::Ban).unwrap();
    assert_eq!(
        [&ben, &cy].map(|gone| gone.view().state),
        [RoomState::Closed; 2]
    );
    assert!(server.visitor("Ben").join(&code).is_err());
    let mut elsewhere = server.options(GameId::Dice, RoomKind::Table);
    elsewhere.people = 3;
    assert!(
        server.visitor("Ben").open(elsewhere.clone()).is_ok() && cys_visit.open(elsewhere).is_err()
    );
    desk.perform(RoomAction::Lock).unwrap();
    drop((desk, ana, ben, cy, cys_visit));

    let server = server.restart();
    assert!(
        server.visitor("Di").join(&code).is_err() && server.visitor("Di").watch(&code).is_err()
    );
    guess(&server.visitor("Ana").join(&code).unwrap(), "catcat");
    assert_eq!(marks(&server), ["Ana 2030-04-29 2 2"]);
}

#[test]
fn removing_the_first_visitor_to_homework_loses_nobody_elses_marks() {
    let server = Server::new();
    let desk = server
        .host()
        .open_lesson("Owls", &list(), Some(jiff::civil::date(2030, 5, 3)))
        .unwrap();
    let code = desk.view().code;
    guess(&server.visitor("Test").join(&code).unwrap(), "catcat");
    rule(&desk, "Test", Ruling::Remove).unwrap();
    guess(&server.visitor("Ana").join(&code).unwrap(), "catcat");
    assert_eq!(marks(&server), ["Ana 2030-04-29 2 2"]);
}

#[test]
fn a_list_that_is_left_open_takes_pupils_one_by_one_until_its_day() {
    let server = Server::new();
    let code = server
        .host()
        .open_lesson("Owls", &list(), Some(jiff::civil::date(2030, 5, 3)))
        .unwrap()
        .view()
        .code;
    guess(&server.visitor("Ana").join(&code).unwrap(), "catcat");
    let server = Server::start(server.stop(), None, 2);
    server.data.upkeep();
    let ben = server.visitor("Ben").join(&code).unwrap();
    guess(&ben, WRONG);
    drop(ben);
    let server = Server::start(server.stop(), None, 3);
    server.data.upkeep();
    assert!(server.visitor("Cy").join(&code).is_err());
    assert_eq!(marks(&server), ["Ana 2030-04-29 2 2", "Ben 2030-04-29 0 1"]);
}

#[test]
fn a_list_is_private_until_it_is_shared() {
    let server = Server::new();
    let has_list = || {
        server
            .visitor("Ana")
            .files_for_rooms()
            .for_game(GameId::Hangman)
            .is_some()
    };
    server.host().desk().save_list(&list()).unwrap();
    assert!(!has_list());
    server
        .host()
        .desk()
        .save_list(&SavedList {
            is_shared: true,
            ..list()
        })
        .unwrap();
    assert!(has_list());
}

#[test]
fn a_deleted_pupil_or_class_leaves_no_name_in_any_file() {
    let server = Server::new();
    let (desk, pupils) = lesson(&server, ["Zebedee", "Xanthe"]);
    pupils.iter().for_each(|pupil| guess(pupil, "catcat"));
    drop((desk, pupils));
    server.data.upkeep();
    let zebedee = server.visitor("Zebedee").guest;
    assert!(!files_with(server.home.path(), "Zebedee").is_empty());
    server.host().delete_guests(&[zebedee.id]).unwrap();
    assert_eq!(marks(&server), ["Xanthe 2030-04-29 2 2"]);
    assert_eq!(files_with(server.home.path(), "Zebedee"), [""; 0]);
    server.host().delete_class("Owls").unwrap();
    assert_eq!(files_with(server.home.path(), "Xanthe"), [""; 0]);
    assert_eq!(server.host().desk().classes().unwrap(), [""; 0]);
}
