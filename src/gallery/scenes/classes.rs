//! The teacher's desk, and pupils' devices.

use super::{LONG_NAME, scene};
use crate::gallery::Scene;
use crate::gallery::driver::Driver;
use crate::gallery::school::{MISS, ROSTER, School};
use crate::rooms::classes::Due;

/// Thirty pupils, in a lesson that three of them and someone with a typed name have played.
fn lesson() -> School {
    let mut school = School::new(&ROSTER);
    school.set(Due::Now);
    for name in ["Ana", "Ben", "Dev", LONG_NAME] {
        school.attend(name).press(MISS).press("Enter bruce");
    }
    school.attend("Cleo").press("b");
    school.desk.wait(1);
    school
}

/// The same class after the lesson, with homework set.
fn homework() -> School {
    let mut school = lesson();
    let teacher = school.host.teacher().unwrap();
    teacher.close(teacher.assignments().unwrap()[0].id).unwrap();
    school.set(Due::By(teacher.today()));
    school.desk.wait(1);
    school
}

/// A small class after two lessons, with homework set.
fn three_lists() -> School {
    // The words have the same letters, so the same keys find any of them.
    const WORDS: [&str; 5] = ["least", "slate", "stale", "steal", "tales"];
    // How many words each pupil plays and finds.
    const LESSONS: [[(usize, usize); 6]; 2] = [
        [(5, 4), (5, 2), (5, 5), (0, 0), (5, 4), (5, 5)],
        [(5, 5), (5, 3), (5, 5), (5, 4), (2, 2), (5, 4)],
    ];
    let pupils = &ROSTER[..LESSONS[0].len()];
    let mut school = School::new(pupils);
    let teacher = school.host.teacher().unwrap();
    for results in LESSONS {
        let lesson = school.set_words(&WORDS, Due::Now);
        for (name, (played, found)) in pupils
            .iter()
            .zip(results)
            .filter(|(_, (played, _))| *played > 0)
        {
            let mut tablet = school.attend(name);
            for word in 0..played {
                tablet
                    .press(if word < found { WORDS[0] } else { MISS })
                    .press("Enter");
            }
        }
        teacher.close(lesson).unwrap();
    }
    school.set_words(&WORDS, Due::By(teacher.today()));
    school.desk.wait(1);
    school
}

fn page(school: School, entry: &str) -> Driver {
    school.desk.then(|desk| desk.choose(entry))
}

pub(super) fn scenes() -> Vec<Scene> {
    vec![
        scene(
            "desk-new",
            &["Start a lesson", "No lesson or homework is open"],
            || School::new(&[]).desk,
        ),
        scene("desk", &["Nobody has finished", "Ana"], || {
            homework().desk.after("Tab")
        }),
        scene("desk-classes", &["Add a class"], || {
            page(School::new(&[]), "Classes")
        }),
        scene("desk-set-homework", &["Last day", "Balloons"], || {
            page(School::new(&ROSTER), "Set homework")
        }),
        scene("desk-projector", &["192.168.100.200", "4 done"], || {
            lesson().desk.after("Enter")
        }),
        scene("desk-projector-menu", &["End the lesson"], || {
            lesson().desk.after("Enter Enter")
        }),
        scene("desk-lesson-over", &["Lesson over"], || {
            lesson().desk.then(|desk| {
                desk.press("Enter Enter")
                    .choose("End the lesson")
                    .press("y")
            })
        }),
        scene(
            "desk-hardest-words",
            &["The hardest words", "missed by"],
            || {
                lesson().desk.then(|desk| {
                    desk.press("Enter Enter")
                        .choose("End the lesson")
                        .press("y Enter Enter")
                })
            },
        ),
        scene("desk-marks", &["Ana found", "Missed:"], || {
            page(homework(), "Marks").after("Left Down Down")
        }),
        scene("desk-marks-three-lists", &["Ben found 3 of 5"], || {
            page(three_lists(), "Marks").after("Left Down")
        }),
        scene("desk-marks-menu", &["Someone else played as Ana"], || {
            page(homework(), "Marks").after("Left Down Down Enter")
        }),
        scene("desk-typed-names", &["Add to the roster"], || {
            page(lesson(), "Check").after("Enter")
        }),
        scene("desk-pupils", &["Add pupils", "Ana"], || {
            page(School::new(&ROSTER), "Pupils and cards")
        }),
        scene("desk-delete-pupil", &["Delete those yourself"], || {
            page(School::new(&[LONG_NAME]), "Pupils and cards")
                .then(|desk| desk.choose(LONG_NAME).choose("Delete"))
        }),
        scene("desk-add-pupils", &["Read as 30 names"], || {
            page(School::new(&[]), "Pupils and cards")
                .then(|desk| desk.press("Enter").paste(&ROSTER.join("\n")))
        }),
        scene("desk-lists", &["New list", "Week 1"], || {
            page(School::new(&[]), "Word lists")
        }),
        scene("desk-new-list", &["For a clue"], || {
            page(School::new(&[]), "Word lists").after("Enter")
        }),
        scene("desk-guests", &["Nobody else has played here"], || {
            page(School::new(&[]), "Other guests")
        }),
        scene("lesson-names", &["Who are you?", "Cleo is in"], || {
            lesson().tablet("tablet")
        }),
        scene("lesson-typing", &["Only your teacher will see it"], || {
            let school = School::new(&[]);
            school.set(Due::Now);
            school.tablet("tablet")
        }),
        scene("lesson-own", &["Carry on as Cleo", "Someone else"], || {
            lesson().tablet("Cleo")
        }),
        scene("lesson-game", &["Word 1 of 2", "Eli"], || {
            lesson().attend("Eli")
        }),
        scene(
            "pupil-at-home",
            &["Hello, Ana", "Do the homework", "Your marks"],
            || homework().at_home("Ana"),
        ),
    ]
}
