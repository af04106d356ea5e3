//! Lessons, homework and their marks.

use jiff::civil::date;

use super::signing_in::{by_code, named, page};
use super::*;
use crate::rooms::classes::{
    AssignmentId, ClassGame, CsvRows, Due, LessonVisit, Task, Teacher, marks_csv,
};
use crate::serve::{Answers, Gate, Question, Step};
use crate::session::Workers;
use crate::store::HangmanArt;

/// These letters find any word of the list, and those lose any.
pub(super) const FIND: &str = "tea";
pub(super) const MISS: &str = "qwxyzj";

/// Its words have the same letters, so their order does not matter.
pub(super) fn list() -> SavedList {
    let words = HostFiles::of_words([("tea", None), ("eat", None), ("ate", None)]);
    SavedList {
        name: "Week".into(),
        file: words.0[0].clone(),
        is_shared: false,
    }
}

impl Server {
    pub(super) fn teacher(&self) -> Teacher {
        self.host().teacher().unwrap()
    }

    fn with_pupils(names: &[&str]) -> Self {
        let server = Self::new();
        server.teacher().add_pupils(names).unwrap();
        server
    }

    pub(super) fn set(&self, due: Due) -> AssignmentId {
        self.teacher()
            .set(&list(), HangmanArt::Balloons, due)
            .unwrap()
    }

    pub(super) fn tablet(&self, lesson: AssignmentId, device: &str) -> LessonVisit {
        LessonVisit::new(&self.data.rooms.classes, lesson, device.into()).unwrap()
    }

    /// Types a name on a device of its own, and opens the game.
    fn attend(&self, lesson: AssignmentId, name: &str) -> ClassGame {
        let tablet = self.tablet(lesson, name);
        tablet.type_name(name).unwrap();
        tablet.play(&Workers::inline()).unwrap()
    }

    pub(super) fn pupil(&self, name: &str) -> PersonId {
        let roster = self.teacher().roster().unwrap();
        roster.iter().find(|pupil| pupil.name == name).unwrap().id
    }

    fn with_card(&self, name: &str) -> Visitor {
        let code = self.host().desk().code_of(self.pupil(name)).unwrap();
        by_code(self, &code).visitor(Arc::new(|| ()))
    }

    pub(super) fn do_task(&self, name: &str, task: Task) -> Result<ClassGame, Denied> {
        self.with_card(name)
            .pupil()
            .unwrap()
            .start(task, &Workers::inline())
    }

    fn tasks(&self, name: &str) -> Vec<String> {
        let work = self.with_card(name).pupil().unwrap().work().unwrap();
        Task::all(&work)
            .into_iter()
            .map(|(_, label)| label)
            .collect()
    }

    /// Each pupil's column for each lesson and homework.
    pub(super) fn marks(&self) -> Vec<String> {
        let marks = self.teacher().marks().unwrap();
        let row = |pupil: &Guest| {
            let cells = marks.results.iter().map(|results| {
                format!(
                    " {} {}",
                    results.score_of(pupil.id),
                    <&str>::from(results.progress_of(pupil.id))
                )
            });
            pupil.name.clone() + &cells.collect::<String>()
        };
        marks.roster.iter().map(row).collect()
    }
}

/// Stops at the first guess that is refused.
pub(super) fn try_letters(game: &mut ClassGame, letters: &str) -> Result<(), Refusal> {
    letters.chars().try_for_each(|letter| {
        let seen = game.snapshot();
        game.submit(
            &seen,
            Request::Move(crate::games::hangman::Move::Guess(letter)),
        )
    })
}

fn play(mut game: ClassGame, words: &[&str]) -> ClassGame {
    try_letters(&mut game, &words.concat()).unwrap();
    game
}

const FRIDAY: Due = Due::By(date(2030, 5, 3));

#[test]
fn a_mark_is_out_of_the_whole_list_and_a_lesson_and_its_homework_are_told_apart() {
    let server = Server::with_pupils(&["Ana", "Ben", "Cy"]);
    let lesson = server.set(Due::Now);
    play(server.attend(lesson, "Ana"), &[FIND, MISS, FIND]);
    play(server.attend(lesson, "Ben"), &[FIND, "t"]);
    server.teacher().close(lesson).unwrap();
    let homework = server.set(FRIDAY);
    play(
        server.do_task("Ana", Task::Play(homework)).unwrap(),
        &[FIND; 3],
    );
    server.set(Due::Now);

    let marks = [server.restart().teacher().marks().unwrap()];
    let csv = |rows: CsvRows| {
        let csv = marks_csv(&marks, rows).unwrap().replace("My class,", "");
        ["tea", "eat", "ate"]
            .iter()
            .fold(csv, |csv, word| csv.replace(&format!(",{word},"), ",WORD,"))
    };
    assert_eq!(
        csv(CsvRows::Weeks),
        "class,pupil,week,found,played,missed,words\n\
         Ana,2030-04-29,5,6,WORD,6\nBen,2030-04-29,1,1,,6\nCy,2030-04-29,0,0,,6\n"
    );
    assert_eq!(
        csv(CsvRows::Each),
        "class,pupil,week,found,played,missed,words,kind,date,list,progress\n\
         Ana,2030-04-29,2,3,WORD,3,lesson,2030-05-01,Week,finished\n\
         Ana,2030-04-29,3,3,,3,homework,2030-05-01,Week,finished\n\
         Ben,2030-04-29,1,1,,3,lesson,2030-05-01,Week,unfinished\n\
         Ben,2030-04-29,0,0,,3,homework,2030-05-01,Week,not-started\n\
         Cy,2030-04-29,0,0,,3,lesson,2030-05-01,Week,not-started\n\
         Cy,2030-04-29,0,0,,3,homework,2030-05-01,Week,not-started\n"
    );
    let needing = marks[0].needing_help(date(2030, 5, 1));
    let needing: Vec<String> = needing
        .iter()
        .map(|(pupil, score)| format!("{} {score}", pupil.name))
        .collect();
    assert_eq!(needing, ["Ben 1/3"]);
}

#[test]
fn a_name_is_on_one_device_until_it_is_handed_on_or_freed() {
    let server = Server::with_pupils(&["Ana", "Ben"]);
    let lesson = server.set(Due::Now);
    let [tablet, spare] = ["tablet", "spare"].map(|device| server.tablet(lesson, device));
    let open = |device: &LessonVisit| device.play(&Workers::inline()).unwrap();
    let names = || -> Vec<String> {
        let names = spare.view().unwrap().names;
        names
            .iter()
            .map(|(pupil, state)| state.label(&pupil.name))
            .collect()
    };
    tablet.tap_name(server.pupil("Ana")).unwrap();
    let mut anas = play(open(&tablet), &[FIND, "t"]);
    assert_eq!(names(), ["Ana is in", "Ben"]);
    assert!(spare.tap_name(server.pupil("Ana")).is_err() && spare.type_name("ANA").is_err());

    tablet.hand_on().unwrap();
    assert!(anas.is_gone() && try_letters(&mut anas, "e").is_err());
    tablet.tap_name(server.pupil("Ben")).unwrap();
    let mut bens = play(open(&tablet), &[MISS]);
    let results = server.teacher().results(lesson).unwrap().unwrap();
    server
        .teacher()
        .free_name(results.attempt_of(server.pupil("Ben")).unwrap().id)
        .unwrap();
    assert!(try_letters(&mut bens, "t").is_err() && tablet.view().unwrap().own.is_none());

    spare.type_name("ana").unwrap();
    play(open(&spare), &["ea", FIND]);
    spare.hand_on().unwrap();
    assert_eq!(names(), ["Ana is done", "Ben"]);
    assert_eq!(server.marks(), ["Ana 3/3 finished", "Ben 0/3 unfinished"]);
}

#[test]
fn a_typed_name_plays_at_once_and_stays_unchecked_until_the_teacher_adds_or_matches_it() {
    let mut server = Server::with_pupils(&["Ana"]);
    for _week in 0..2 {
        let lesson = server.set(Due::Now);
        for name in ["Poopface", "annie", "Ben", "Test"] {
            play(server.attend(lesson, name), &[FIND]);
        }
        let seen = format!("{:?}", server.tablet(lesson, "another").view().unwrap());
        assert!(seen.contains("Ana") && !seen.contains("Poopface") && !seen.contains("Ben"));
        server.teacher().close(lesson).unwrap();
        server = server.restart();
    }
    let teacher = server.teacher();
    assert_eq!(teacher.marks().unwrap().typed_names().len(), 4);
    teacher.delete_typed_name("Test").unwrap();
    teacher.match_name("Annie", server.pupil("Ana")).unwrap();
    assert!(
        teacher.match_name("Ben", server.pupil("Ana")).is_err(),
        "Ana has marks of her own"
    );
    assert!(teacher.add_typed_name("Poopface", "ana").is_err());
    teacher.add_typed_name("Poopface", "Cy").unwrap();
    assert_eq!(teacher.add_pupils(&["ben", "Ana"]), Ok(1));
    let both_weeks = |name: &str| format!("{name} 1/3 unfinished 1/3 unfinished");
    assert_eq!(server.marks(), ["Ana", "Ben", "Cy"].map(both_weeks));
    assert!(teacher.marks().unwrap().typed_names().is_empty());
}

#[test]
fn neither_a_first_name_alone_nor_a_code_becomes_a_second_pupil() {
    let server = Server::with_pupils(&["Bea Lund"]);
    let tablet = server.tablet(server.set(Due::Now), "tablet");
    let refusal = tablet.type_name("bea").unwrap_err();
    assert!(refusal.0.starts_with("Find your name on the list"));
    let code = server.host().desk().code_of(server.pupil("Bea Lund"));
    assert!(tablet.type_name(&code.unwrap()).is_err());
    tablet.type_name("Bea K").unwrap();
    assert_eq!(tablet.view().unwrap().own.unwrap().name, "Bea K");
}

#[test]
fn a_mark_that_was_made_under_the_wrong_name_can_be_moved_or_cleared() {
    let server = Server::with_pupils(&["Ana", "Ben"]);
    let (teacher, lesson) = (server.teacher(), server.set(Due::Now));
    let game = play(server.attend(lesson, "Ana"), &[FIND]);
    let attempt = teacher.results(lesson).unwrap().unwrap().attempts.remove(0);
    teacher.give_attempt(&attempt, server.pupil("Ben")).unwrap();
    let game = play(game, &[FIND]);
    assert_eq!(
        server.marks(),
        ["Ana 0/3 not-started", "Ben 2/3 unfinished"]
    );
    teacher.clear_attempt(attempt.id).unwrap();
    assert!(game.is_gone());
    play(server.attend(lesson, "Ben"), &[MISS]);
    assert_eq!(server.marks()[1], "Ben 0/3 unfinished");
}

#[test]
fn two_pupils_who_tapped_each_others_names_can_swap_marks_and_play_on() {
    let server = Server::with_pupils(&["Ana", "Ben"]);
    let (teacher, lesson) = (server.teacher(), server.set(Due::Now));
    let game = play(server.attend(lesson, "Ana"), &[FIND]);
    play(server.attend(lesson, "Ben"), &[MISS]);
    let attempts = teacher.results(lesson).unwrap().unwrap().attempts;
    teacher
        .swap_attempts([attempts[0].id, attempts[1].id])
        .unwrap();
    play(game, &[FIND]);
    assert_eq!(server.marks(), ["Ana 0/3 unfinished", "Ben 2/3 unfinished"]);
}

#[test]
fn a_name_that_is_freed_before_its_first_guess_still_gets_into_a_locked_lesson() {
    let server = Server::with_pupils(&["Ana", "Ben"]);
    let (teacher, lesson) = (server.teacher(), server.set(Due::Now));
    server.attend(lesson, "Ana");
    teacher.lock_lesson(lesson, true).unwrap();
    let attempt = teacher.results(lesson).unwrap().unwrap().attempts[0].id;
    teacher.free_name(attempt).unwrap();
    let spare = server.tablet(lesson, "spare");
    assert!(spare.tap_name(server.pupil("Ben")).is_err());
    assert_eq!(spare.tap_name(server.pupil("Ana")), Ok(()));
}

#[test]
fn an_outdated_screen_brings_back_neither_a_replaced_link_nor_a_deleted_class() {
    let server = Server::with_pupils(&["Ana"]);
    let mut outdated = server.teacher();
    server.teacher().replace_link().unwrap();
    let link = server.teacher().class.link;
    outdated.rename_class("Otters").unwrap();
    assert_eq!(server.teacher().class.link, link);
    server.host().delete_class(&server.teacher()).unwrap();
    assert!(outdated.rename_class("Seals").is_err());
    assert!(outdated.turn_to(outdated.class.id).is_err());
}

#[test]
fn a_lesson_ends_only_when_the_teacher_ends_it_and_hides_missed_words_until_then() {
    let server = Server::with_pupils(&["Ana", "Ben"]);
    let lesson = server.set(Due::Now);
    let ana = play(server.attend(lesson, "Ana"), &[MISS, FIND, FIND]);
    assert_eq!(ana.snapshot().now().rounds[0].secret(), None);
    assert_eq!(server.tasks("Ana"), [""; 0]);
    drop(ana);

    let server = server.run_on(1..=9);
    let own = || {
        server
            .tablet(lesson, "Ana")
            .view()
            .unwrap()
            .own
            .unwrap()
            .in_words()
    };
    assert_eq!(
        own(),
        "You found 2 of 3 words. You will see the others when your teacher ends the lesson."
    );
    let mut ben = play(server.attend(lesson, "Ben"), &[FIND]);
    server.teacher().lock_lesson(lesson, true).unwrap();
    assert!(server.tablet(lesson, "late").type_name("Cy").is_err());
    server.tablet(lesson, "Ben").hand_on().unwrap();
    assert!(ben.is_gone());
    ben = server.attend(lesson, "Ben");
    server.teacher().close(lesson).unwrap();
    assert!(try_letters(&mut ben, "t").is_err() && own().contains("You missed"));
    assert_eq!(server.marks(), ["Ana 2/3 finished", "Ben 1/3 unfinished"]);
}

#[test]
fn a_lesson_in_which_nobody_guessed_leaves_nothing() {
    let server = Server::new();
    let lesson = server.set(Due::Now);
    server.attend(lesson, "Test");
    server.teacher().close(lesson).unwrap();
    assert_eq!(server.teacher().marks().unwrap().results, []);
}

#[test]
fn homework_goes_on_from_any_device_and_closes_after_its_last_day() {
    let server = Server::with_pupils(&["Ana", "Test"]);
    let homework = Task::Play(server.set(FRIDAY));
    play(server.do_task("Test", homework).unwrap(), &[FIND]);
    let mut at_school = play(server.do_task("Ana", homework).unwrap(), &[FIND, "t"]);
    server.host().delete_guest(server.pupil("Test")).unwrap();
    play(server.do_task("Ana", homework).unwrap(), &["ea"]);
    assert_eq!(try_letters(&mut at_school, "q"), Err(Refusal::TakenOver));
    drop(at_school);

    let server = server.run_on(2..=2);
    assert_eq!(server.tasks("Ana"), ["Finish the homework, by Fri 3 May"]);
    let server = server.run_on(3..=3);
    assert!(server.do_task("Ana", homework).is_err() && server.tasks("Ana").is_empty());
    assert_eq!(server.marks(), ["Ana 2/3 unfinished"]);
    let Task::Play(id) = homework else {
        unreachable!()
    };
    server.teacher().extend(id, 1).unwrap();
    let mut late = play(server.do_task("Ana", homework).unwrap(), &["t"]);
    server.teacher().close(id).unwrap();
    assert!(try_letters(&mut late, "e").is_err());
}

#[test]
fn practice_takes_a_word_off_the_list_and_changes_no_mark() {
    let server = Server::with_pupils(&["Ana"]);
    let homework = Task::Play(server.set(FRIDAY));
    let game = play(
        server.do_task("Ana", homework).unwrap(),
        &[MISS, MISS, FIND],
    );
    assert!(game.snapshot().now().rounds[0].secret().is_some());
    assert_eq!(server.tasks("Ana"), ["Practise 2 missed words"]);
    let desk = server.teacher().watch(&Workers::inline().wake);
    assert!(desk.has_changed() && !desk.has_changed());
    play(
        server.do_task("Ana", Task::Practise).unwrap(),
        &[MISS, FIND],
    );
    assert!(desk.has_changed());
    assert_eq!(server.tasks("Ana"), ["Practise 1 missed word"]);
    assert_eq!(server.marks(), ["Ana 1/3 finished"]);
    play(server.attend(server.set(Due::Now), "Ana"), &[FIND; 3]);
    assert!(server.do_task("Ana", Task::Practise).is_err());
}

#[test]
fn a_guess_that_cannot_be_saved_is_not_made() {
    let server = Server::with_pupils(&["Ana"]);
    let mut game = play(server.attend(server.set(Due::Now), "Ana"), &["te"]);
    *lock(&server.data.database.fails) = Box::new(|| true);
    assert!(
        try_letters(&mut game, "a")
            .unwrap_err()
            .to_string()
            .contains("could not save")
    );
    assert!(server.host().server_problem().is_some());
    *lock(&server.data.database.fails) = Box::new(|| false);
    play(game, &["a"]);
    assert_eq!(server.marks(), ["Ana 1/3 unfinished"]);
}

#[test]
fn digits_and_the_class_link_open_the_lesson_that_is_on_and_nothing_else() {
    let server = Server::with_pupils(&["Ana"]);
    let gate = Gate::new(&server.data, Some(&crate::engine::Seed::new("open sesame")));
    let step = |answers: &Answers| page(&gate, "tablet").step(answers).unwrap();
    let by_link = Answers {
        class_link: server.teacher().class.link,
        ..Answers::default()
    };
    assert_eq!(step(&by_link), Step::Ask(Question::Card, String::new()));
    let lesson = server.set(Due::Now);
    let digits = server.teacher().assignments().unwrap()[0].digits().unwrap();
    let as_phrase = Answers {
        phrase: digits.spaced(),
        ..Answers::default()
    };
    for answers in [&by_link, &as_phrase, &named(&digits.to_string())] {
        assert_eq!(step(answers), Step::InLesson(digits, lesson));
    }
    play(server.attend(lesson, "Ana"), &[FIND]);
    server.teacher().replace_link().unwrap();
    assert!(matches!(step(&by_link), Step::Ask(Question::Phrase, _)));
    server.teacher().close(lesson).unwrap();
    assert!(
        matches!(step(&as_phrase), Step::Ask(Question::Phrase, why) if why.contains("No lesson"))
    );
    assert!(server.with_card("Ana").teacher().is_err());
}

#[test]
fn two_classes_may_each_have_an_eli_and_a_lost_card_can_be_replaced() {
    let server = Server::with_pupils(&["Eli"]);
    let first = server.pupil("Eli");
    server.teacher().add_class("Owls").unwrap();
    server.teacher().add_pupils(&["Eli", "<b>Al</b>"]).unwrap();
    let (host, eli) = (server.host(), server.with_card("Eli").guest);
    assert!(eli.name == "Eli" && eli.id != first);
    assert!(
        host.rename_pupil(&server.teacher(), eli.id, "<B>al</b>")
            .is_err()
    );

    let code = host.desk().code_of(eli.id).unwrap();
    let cards = host.cards(&server.teacher()).unwrap();
    assert!(cards.contains(&code) && cards.contains("&lt;b&gt;Al") && !cards.contains("<b>Al"));
    host.desk().revoke_code(eli.id).unwrap();
    let gate = Gate::new(&server.data, None);
    let known = Answers {
        person: Some(eli.id),
        ..Answers::default()
    };
    for answers in [known, named(&code)] {
        assert!(matches!(
            page(&gate, &code).step(&answers).unwrap(),
            Step::Ask(Question::Name, _)
        ));
    }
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
fn a_deleted_pupil_class_or_list_leaves_nothing_in_any_file() {
    let server = Server::with_pupils(&["Zebedee", "Xanthe"]);
    let host = server.host();
    let lesson = server.set(Due::Now);
    let games =
        ["Zebedee", "Xanthe", "Quentin"].map(|name| play(server.attend(lesson, name), &[FIND]));
    let options = server.options(GameId::Dice, RoomKind::Table);
    let table = server
        .with_card("Zebedee")
        .open_as(options, code())
        .unwrap();
    let other_seat = server.with_card("Xanthe").join(&code()).unwrap();
    ask::<Dice>(&table, Request::Resign).unwrap();
    drop((table, other_seat));
    let zebedee = server.pupil("Zebedee");
    host.rename_pupil(&server.teacher(), zebedee, "Zachary")
        .unwrap();
    let secret = HostFiles::of_words([("quizzical", None)]).0.remove(0);
    let secret = SavedList {
        file: secret,
        ..list()
    };
    host.desk().save_list(&secret).unwrap();
    server
        .teacher()
        .set(&secret, HangmanArt::Balloons, FRIDAY)
        .unwrap();
    host.delete_list(&secret.name).unwrap();

    let is_left = |name: &str| !files_with(server.home.path(), name).is_empty();
    host.delete_guest(zebedee).unwrap();
    assert_eq!(
        ["Zebedee", "Zachary", "Xanthe"].map(is_left),
        [false, false, true]
    );
    assert_eq!(
        games.each_ref().map(|game| game.is_gone()),
        [true, false, false]
    );
    let devices = || -> i64 {
        let count = "SELECT count(*) FROM devices";
        let database = database(server.home.path());
        database.query_row(count, [], |row| row.get(0)).unwrap()
    };
    assert_eq!(devices(), 1);
    host.delete_class(&server.teacher()).unwrap();
    assert_eq!(devices(), 0);
    assert_eq!(["Xanthe", "Quentin", "quizzical"].map(is_left), [false; 3]);
    assert!(games.iter().all(|game| game.is_gone()));
}
