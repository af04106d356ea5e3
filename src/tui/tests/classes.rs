//! The desk, the projector and a pupil's screens.

use super::*;
use crate::gallery::school::{MISS, PHRASE, ROSTER, School, WORDS, list};
use crate::rooms::classes::{ClassStorage, Due, LessonVisit};

#[test]
fn no_frame_for_the_projector_holds_a_word_a_mark_a_typed_name_or_the_phrase() {
    let mut school = School::new(&ROSTER);
    let check = |desk: &mut Driver| {
        for size in [(60, 20), (120, 36), (200, 50), (80, 24)] {
            desk.size = size;
            let screen = desk.wait(1).screen().to_lowercase();
            for secret in WORDS.iter().chain(&["poopface", PHRASE, "/2"]) {
                assert!(!screen.contains(secret), "{secret}:\n{screen}");
            }
        }
    };
    check(school.desk.choose("Start a lesson"));
    check(school.desk.press("Enter").expect("192.168.100.200"));
    for name in ["Poopface", "Ana", "Ben"] {
        let mut tablet = school.attend(name);
        check(&mut school.desk);
        tablet.press(MISS).press("Enter");
        if name != "Ben" {
            tablet.press(WORDS[0]);
        }
        check(&mut school.desk);
    }
    school.desk.expect("3 joined · ★ 2 done").expect("★ Ana");
    school
        .tablet("next")
        .expect("Ben is in")
        .expect_no("Poopface");
    check(school.desk.press("Enter").expect("Check 1 typed name"));
    check(school.desk.press("Enter").expect("Who is changing device?"));
    check(school.desk.press("Esc Enter").choose("End the lesson"));
    check(school.desk.press("y").expect("2 finished the list"));
    check(school.desk.press("Enter"));
    school.desk.press("Enter").expect("missed by 3 of 3");
    check(school.desk.press("Esc").expect("Check 1 name"));
    school.desk.press("Tab").expect("Ben 0/2");
}

#[test]
fn a_desk_that_opens_during_a_lesson_hides_who_needs_help() {
    let mut school = School::new(&["Ana"]);
    school.set(Due::Now);
    school.attend("Ana").press(MISS);
    let desk = school.desk.press("Esc Enter");
    desk.expect_no("Ana 0/1").press("Tab").expect("Ana 0/1");
}

#[test]
fn swapped_names_are_put_right_in_marks() {
    let mut school = School::new(&["Ana", "Ben"]);
    school.set(Due::Now);
    school.attend("Ana").press(MISS);
    school.attend("Ben").press(WORDS[0]);
    let desk = school.desk.wait(1).choose("Marks");
    desk.expect("Ana has played 1 of 2, and found 0")
        .press("Enter")
        .choose("Someone else played")
        .choose("Ben (swap")
        .expect("Ana has played 1 of 2, and found 1");
}

/// The picture is drawn in pixels, so it is told by changing it.
#[test]
fn a_class_has_the_balloons_unless_the_teacher_chooses_the_gallows() {
    let picture_after = |keys: &str, own_setting: &str| {
        let mut school = School::new(&[]);
        school.desk.choose("Start a lesson").press(keys);
        let lesson = school.host.teacher().unwrap().assignments().unwrap()[0].id;
        let visit = LessonVisit::new(&school.data.rooms.classes, lesson, "tablet".into()).unwrap();
        let config = format!("hangman = '{own_setting}'\n{STILL}");
        Driver::open(&config, |_| Opening::Lesson(visit))
            .press("Ana Enter Enter")
            .expect("Word 1")
            .frame()
    };
    let usual = picture_after("Enter", "gallows");
    assert!(usual == picture_after("Enter", "balloons"));
    assert!(usual != picture_after("Down Right Enter", "balloons"));
    let mut school = School::new(&[]);
    school.desk.choose("Set homework").expect("Balloons");
}

#[test]
fn a_tablet_asks_before_it_carries_on() {
    let school = School::new(&ROSTER[..16]);
    school.set(Due::Now);
    let mut tablet = school.tablet("tablet");
    tablet.press("Enter").expect("Who are you?");
    tablet
        .click("Cleo")
        .expect("Start as Cleo")
        .press("Enter")
        .press(WORDS[0]);
    school
        .tablet("tablet")
        .click("Carry on as Cleo")
        .expect("Word 2 of 2");
    tablet.wait(1).expect("another window");
    let mut next = school.tablet("tablet");
    next.snap("lesson_own")
        .click("Someone else")
        .click("Dev")
        .expect("Start as Dev");
    school
        .tablet("another")
        .snap("lesson_names")
        .click("Dev is in")
        .expect("ask your teacher");
}

#[test]
fn a_pupil_is_told_that_homework_has_closed_until_it_opens_again() {
    let school = School::new(&["Ana"]);
    let teacher = school.host.teacher().unwrap();
    let homework = school.set(Due::By(teacher.today()));
    let mut home = school.at_home("Ana");
    home.click("Do the homework").press("b");
    teacher.close(homework).unwrap();
    home.wait(1).expect("has closed");
    teacher.extend(homework, 1).unwrap();
    home.wait(1).expect("Finish the homework");
    assert!(!home.shows("has closed"));
}

#[test]
fn a_first_lesson_needs_no_roster_and_its_names_are_added_together() {
    let mut school = School::new(&[]);
    school.desk.press("Enter Enter");
    let mut tablets = ["Ana", "Ben"].map(|name| school.attend(name));
    tablets[0]
        .press(MISS)
        .press("Enter")
        .press(WORDS[0])
        .press("Enter")
        .expect("You found 1 of 2");
    school
        .desk
        .wait(1)
        .expect("2 typed names")
        .press("Enter")
        .choose("Check 2");
    school
        .desk
        .press("a y Esc")
        .expect("★ Ana")
        .press("Enter")
        .choose("End")
        .press("y");
    tablets[1].wait(1).expect("The lesson is over");
    tablets[0]
        .wait(1)
        .expect("You missed")
        .press("Enter")
        .press(WORDS[0])
        .press("Enter")
        .expect_no("Practise");
}

#[test]
fn the_desk_shows_what_is_open_and_marks_has_a_column_for_each() {
    let mut school = School::new(&ROSTER);
    let lesson = school.set(Due::Now);
    for (name, keys) in [
        ("Ana", "bruce Enter bruce"),
        ("Ben", "bruce"),
        ("Cleo", "qwxyzj Enter qwxyzj"),
    ] {
        school.attend(name).press(keys);
    }
    school.host.teacher().unwrap().close(lesson).unwrap();
    school
        .desk
        .choose("Set homework")
        .snap("set_homework")
        .press("Enter");
    // A list is shuffled when it is set, and a snapshot names the word that Ana misses.
    let assignments = school.host.teacher().unwrap().assignments();
    let mut homework = assignments.unwrap().pop().unwrap();
    homework.words = list().file.words().iter().rev().cloned().collect();
    school.data.database.delete_assignment(homework.id).unwrap();
    school.data.database.write_assignment(&homework).unwrap();
    let mut ana = school.at_home("Ana");
    ana.press("Enter")
        .press(MISS)
        .expect("It was")
        .press("Enter bruce Enter");
    ana.expect("You found 1 of 2")
        .expect("Words to learn: ")
        .snap("own_words")
        .press("Enter bruce Enter");
    ana.expect_no("Practise")
        .press("Enter")
        .expect("Hello, Ana");
    school
        .desk
        .wait(1)
        .snap("desk")
        .press("Enter")
        .snap("marks");
    school
        .desk
        .press("Enter")
        .choose("Close it now")
        .press("Esc")
        .expect("No lesson or homework is open");
}

#[test]
fn a_roster_is_pasted_and_its_cards_are_saved() {
    let mut school = School::new(&["Ana"]);
    school.desk.choose("Pupils and cards").press("Enter");
    school
        .desk
        .app
        .handle(Input::Paste("1. Ana\r\n2. Ben\r\n3. Cy".into()));
    school
        .desk
        .expect("Read as 3 names")
        .press("Tab")
        .expect("Added 2 pupils");
    school.desk.choose("Save the cards").expect("Saved as");
    let cards =
        std::fs::read_to_string(school.desk.store.path("results/cards-My-class.html")).unwrap();
    assert_eq!(cards.matches("<svg").count(), 3);
    school
        .desk
        .choose("Ben")
        .choose("Delete")
        .expect("backups")
        .press("y")
        .expect("2 pupils");
}

#[test]
fn a_banned_guest_can_be_let_back_or_deleted() {
    let mut school = School::new(&[]);
    let visits = ["Mal", "Moe"].map(|name| school.data.visitor(name));
    let [mal, moe] = visits.each_ref().map(|visit| visit.guest.id);
    school.host.desk().set_banned(&[mal, moe], true).unwrap();
    school
        .desk
        .choose("Other guests")
        .choose("Mal")
        .choose("Let them back")
        .expect("Mal may come back");
    school
        .desk
        .choose("Moe")
        .choose("Delete")
        .expect("Delete Moe")
        .press("y");
    assert_eq!(
        school.host.desk().guests().unwrap(),
        [visits[0].guest.clone()]
    );
    assert!(school.host.desk().admitted(mal).unwrap().is_some());
}

#[test]
fn a_lists_file_opens_as_lines_to_correct_and_keeps_its_categories() {
    let mut school = School::new(&["Ana"]);
    let path = school.desk.home.path().join("week.csv");
    std::fs::write(&path, "word,clue,topic\notter,swims,Wet\nowl,hoots,Dry").unwrap();
    let desk = school.desk.choose("Word lists").choose("New list");
    desk.press(&format!("{} Enter", path.display()));
    desk.expect("otter: swims").press("hare Tab River Enter");
    desk.choose("River")
        .press("Enter")
        .expect("# Dry")
        .expect("Read as 3 words");
}
