//! Every choice of the desk.

use std::sync::Arc;

use crate::gallery::driver::Driver;
use crate::gallery::school::{MISS, School, WORDS};
use crate::menus::desk::{
    ClassPage, GuestsPage, LessonPage, ListsPage, MarksPage, PupilsPage, TypedNamesPage,
};
use crate::menus::{Item, Menu, Multiplayer, Outcome, Page, Question, Shortcut};
use crate::opening::Opening;
use crate::plain::tests::{assert_says, visit};
use crate::rooms::classes::{AssignmentId, Due, Teacher};
use crate::session::Wake;
use crate::store::Config;

/// What is typed wherever a name is asked for.
const NAME: &str = "Zed";

/// A class in the middle of its work, with something for every choice of the desk to act on.
struct Class {
    school: School,
    teacher: Teacher,
    assignment: AssignmentId,
    wake: Wake,
    /// They keep their names while they are open.
    _devices: Vec<Driver>,
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Lesson,
    EndedLesson,
    Homework,
}

impl Class {
    fn new(work: Work) -> Self {
        let school = School::new(&["Amy", "Ben", "Cy"]);
        let mut teacher = school.host.teacher().unwrap();
        let own = teacher.class.id;
        teacher.add_class("Year 4").unwrap();
        teacher.turn_to(own).unwrap();
        let assignment = school.set(if work == Work::Homework {
            Due::By(teacher.today())
        } else {
            Due::Now
        });
        let enter = |name: &str| match work {
            Work::Homework => school.at_home(name).after("Enter"),
            _ => school.attend(name),
        };
        let mut devices = vec![enter("Amy").after(MISS), enter("Ben").after(WORDS[0])];
        devices.extend((work != Work::Homework).then(|| enter("Dot").after(WORDS[0])));
        if work == Work::EndedLesson {
            teacher.close(assignment).unwrap();
        }
        let cy = teacher.roster().unwrap()[2].id;
        school.host.desk().set_banned(&[cy], true).unwrap();
        Self {
            school,
            teacher,
            assignment,
            wake: Arc::new(|| ()),
            _devices: devices,
        }
    }

    /// All that the desk can change, without what is drawn at random.
    fn state(&self) -> String {
        let (teacher, desk) = (self.school.host.teacher().unwrap(), self.school.host.desk());
        let marks = teacher.marks().unwrap();
        let names = |people: Vec<crate::rooms::Guest>| {
            Vec::from_iter(people.into_iter().map(|person| person.name))
        };
        let results = marks.results.iter().map(|results| {
            let set = &results.assignment;
            let mut attempts = Vec::from_iter(results.attempts.iter().map(|own| {
                (
                    own.author.name(),
                    own.missed().count(),
                    own.marks.len(),
                    own.device.is_some(),
                )
            }));
            attempts.sort_unstable();
            (
                set.while_open(),
                set.is_open(teacher.today()),
                set.is_locked(),
                attempts,
            )
        });
        format!(
            "{:?}",
            (
                (&marks.class, teacher.class.link == self.teacher.class.link),
                Vec::from_iter(
                    teacher
                        .classes()
                        .unwrap()
                        .into_iter()
                        .map(|class| class.name)
                ),
                [marks.roster.clone(), desk.banned().unwrap()].map(names),
                Vec::from_iter(results),
                Vec::from_iter(
                    desk.lists()
                        .unwrap()
                        .into_iter()
                        .map(|list| (list.name, list.is_shared))
                ),
            )
        )
    }
}

/// One choice on the way through a page.
#[derive(Clone)]
struct Step {
    place: usize,
    label: String,
    shortcut: Option<Shortcut>,
}

/// How a way through a page ends, when the page is asked directly.
enum End {
    /// With the next steps.
    Menu(Vec<Step>),
    Leaf {
        answer: Option<&'static str>,
        line: Option<String>,
        state: String,
    },
}

fn steps<C>(menu: &Menu<C>) -> Vec<Step> {
    let shortcuts = menu
        .items
        .iter()
        .map(|_| None)
        .chain(menu.keyed.iter().map(|keyed| Some(keyed.shortcut)));
    let step = |(place, (item, shortcut)): (usize, (&Item<C>, _))| Step {
        place,
        // The order of a list's words is drawn at random.
        label: item.label.split(" Missed").next().unwrap().into(),
        shortcut,
    };
    menu.all_items()
        .zip(shortcuts)
        .enumerate()
        .map(step)
        .collect()
}

fn follow<P: Page>(class: &Class, mut page: P, way: &[Step]) -> End {
    let mut menu = page.read().unwrap();
    for step in way {
        let choice = menu.all_items().nth(step.place).unwrap().choice.clone();
        let answer = page.question(&choice).map(|question| match question {
            Question::YesOrNo(_) => "y",
            Question::Text(_) => NAME,
        });
        let line = match page.take(choice, answer.unwrap_or_default()) {
            Ok(Outcome::Menu(next)) => {
                menu = next;
                continue;
            }
            Ok(Outcome::Done(line)) => Some(line),
            Err(why) => Some(why.0),
            Ok(_) => None,
        };
        return End::Leaf {
            answer,
            line,
            state: class.state(),
        };
    }
    End::Menu(steps(&menu))
}

/// Takes every way through a page three times: directly, in plain text, and on the full screen.
/// `entry` is the desk's item that opens the page. Returns how many ways there are.
fn walk<P: Page>(
    work: Work,
    entry: Option<&str>,
    page: impl Fn(&Class) -> P,
    on_screen: fn(&mut Driver, &[Step]) -> bool,
) -> usize {
    let (mut left, mut walked): (Vec<Vec<Step>>, usize) = (vec![Vec::new()], 0);
    while let Some(way) = left.pop() {
        let class = Class::new(work);
        let (answer, line, state) = match follow(&class, page(&class), &way) {
            End::Menu(next) => {
                // One pupil stands for all.
                let next = next
                    .into_iter()
                    .filter(|step| way.len() > 1 || !step.label.starts_with("Ben"));
                left.extend(next.map(|step| [way.clone(), vec![step]].concat()));
                continue;
            }
            End::Leaf {
                answer,
                line,
                state,
            } => (answer, line, state),
        };
        walked += 1;
        let labels: Vec<&str> = way.iter().map(|step| step.label.as_str()).collect();
        // A code is drawn at random, and a long line is wrapped.
        let start = line
            .map(|line| line.chars().take(12).collect::<String>())
            .unwrap_or_default();

        let class = Class::new(work);
        let mut lines: Vec<String> = ["4", "3"]
            .into_iter()
            .chain(entry)
            .map(String::from)
            .collect();
        lines.extend(
            way.iter()
                .map(|step| step.label.clone())
                .chain(answer.map(String::from)),
        );
        let host = Multiplayer::Visiting(class.school.host.clone());
        let heard = visit(
            &class.school.desk.store,
            host,
            Opening::Title,
            &lines.join("|"),
        );
        assert_says(&heard, &[&labels[..], &[&start]].concat());
        assert_eq!(class.state(), state, "{labels:?}\n{heard}");

        let mut class = Class::new(work);
        let screen = &mut class.school.desk;
        screen.wait(1);
        if let Some(entry) = entry {
            screen.choose(entry);
        }
        if on_screen(screen, &way) {
            screen.press(answer.unwrap_or_default());
            if answer == Some(NAME) {
                screen.press("Enter");
            }
            screen.expect(&start);
            assert_eq!(class.state(), state, "{labels:?}");
        }
    }
    walked
}

fn by_rows(screen: &mut Driver, way: &[Step]) -> bool {
    for step in way {
        match step.shortcut {
            None => screen
                .expect(&step.label)
                .press(&"Down ".repeat(step.place))
                .press("Enter"),
            Some(Shortcut::Tab) => screen.press("Tab"),
            Some(Shortcut::Bound(binding)) => {
                screen.press(&Config::default().key(binding).to_string())
            }
        };
    }
    true
}

#[test]
fn every_choice_of_the_desks_lists_does_the_same_in_both_front_ends() {
    let host = |class: &Class| class.school.host.clone();
    let ways = [
        walk(
            Work::Lesson,
            None,
            |class| ClassPage::new(host(class), &class.school.desk.store, &class.wake).unwrap(),
            by_rows,
        ),
        walk(
            Work::Homework,
            Some("Pupils"),
            |class| PupilsPage::new(host(class), class.teacher.clone(), &class.school.desk.store),
            by_rows,
        ),
        walk(
            Work::Homework,
            Some("Word lists"),
            |class| ListsPage::new(host(class), class.teacher.clone()),
            by_rows,
        ),
        walk(
            Work::Lesson,
            Some("Check"),
            |class| TypedNamesPage::new(class.teacher.clone(), &class.wake),
            by_rows,
        ),
        walk(
            Work::Homework,
            Some("Other guests"),
            |class| GuestsPage::new(host(class), &class.school.desk.store),
            by_rows,
        ),
    ];
    assert_eq!(ways, [13, 12, 4, 8, 2]);
}

#[test]
fn every_choice_of_a_lesson_and_of_the_marks_does_the_same_in_both_front_ends() {
    let lesson = |class: &Class| {
        LessonPage::new(
            class.school.host.clone(),
            class.teacher.clone(),
            class.assignment,
            &class.wake,
        )
    };
    let marks = |class: &Class| {
        MarksPage::new(class.teacher.clone(), &class.school.desk.store, &class.wake)
    };
    // The table shows every column and every pupil at once, and Enter offers the changes to one mark.
    let by_cells: fn(&mut Driver, &[Step]) -> bool = |screen, way| match way {
        [first, ..] if first.shortcut.is_some() => by_rows(screen, way),
        [_, only_told]
            if ["Amy", "Cy"]
                .iter()
                .any(|name| only_told.label.starts_with(name)) =>
        {
            false
        }
        _ => {
            screen.press("Enter");
            for step in way[1..]
                .iter()
                .filter(|step| !step.label.starts_with("Amy"))
            {
                screen.choose(&step.label);
            }
            true
        }
    };
    let ways = [
        walk(Work::Lesson, Some("Lesson"), lesson, |screen, way| {
            by_rows(screen.press("Enter"), way)
        }),
        walk(Work::Homework, Some("Marks"), marks, by_cells),
        walk(Work::EndedLesson, Some("Marks"), marks, by_cells),
    ];
    assert_eq!(ways, [6, 12, 10]);
}

#[test]
fn a_first_lesson_is_set_up_heard_and_ended_in_plain_text() {
    let school = School::new(&[]);
    let hear = |lines: &str| {
        visit(
            &school.desk.store,
            Multiplayer::Visiting(school.host.clone()),
            Opening::Title,
            &format!("4|3|{lines}"),
        )
    };
    let set_up = hear(
        "pupils|add|Amy||Bem|done|/spell 2|change 2 Ben|/delete 3|/done|yse|yes||start|new|bruce\ta name|cuber|/done|Week 2|",
    );
    assert_says(
        &set_up,
        &[
            "\"done\" is now line 3",
            "B, E, M",
            "Read as 2 names: Amy and Ben.",
            "Added 2 pupils.",
            "Read as 2 words: bruce and cuber.",
            "List: Week 2",
            "and type",
            "Not in: Amy and Ben.",
        ],
    );
    assert_eq!(
        school.host.lists().unwrap()[0].file.words()[0]
            .clue
            .as_deref(),
        Some("a name")
    );
    school.attend("Amy").press(MISS);
    let during = hear("lesson|end|no|end|yes");
    assert_says(
        &during,
        &[
            "1. Start a lesson",
            "Playing: Amy.",
            "Nothing has changed.",
            "The lesson is over.",
        ],
    );
    assert!(
        WORDS.iter().all(|word| !during.contains(word)) && !during.contains("lately"),
        "{during}"
    );
    assert_says(
        &hear("marks|1"),
        &[
            "Recent marks: Amy 0/2",
            "Amy has played 1 of 2, and found 0. Missed: ",
            "Ben has not started.",
        ],
    );
}
