//! Rosters, as teachers type, paste and export them.

use super::*;

fn names(text: &str) -> Result<String, String> {
    let read = crate::content::roster(&source(text), &Columns::default());
    read.map(|read| read.value.join("/"))
        .map_err(|error| error.problem.to_string())
}

#[test]
fn the_same_class_reads_alike_however_it_is_written() {
    for text in [
        "Ana Ruiz\nBen Ode\n",
        "1. Ana Ruiz\n\n2) Ben Ode",
        "• Ana  Ruiz\n- Ben Ode",
        "Ana Ruiz, Ben Ode",
        "Ruiz, Ana\nOde, Ben",
        "Ana\tRuiz\nBen\tOde",
        "Name\nAna Ruiz\nBen Ode",
        "Year 3 register\n\nNo.,Pupil name,Born\n1,\"Ruiz, Ana\",2019-01-02\n2,\"Ode, Ben\",2019-03-04",
        "Surname;First name;E-mail\nRuiz;Ana;ana@example.org\nOde;Ben;ben@example.org",
        "First name,Last name,Needs\nAna,Ruiz,Glasses; inhaler\nBen,Ode,",
        "1,Ana Ruiz,ana@example.org\n2,Ben Ode,ben@example.org",
    ] {
        assert_eq!(names(text).as_deref(), Ok("Ana Ruiz/Ben Ode"), "{text:?}");
    }
}

#[test]
fn a_long_name_keeps_its_first_word_and_the_initial_of_its_last() {
    assert_eq!(
        names("Alexandra May Montgomery\nZoë").as_deref(),
        Ok("Alexandra M/Zoë")
    );
}

#[test]
fn what_would_lose_a_pupil_is_refused_with_its_line() {
    for (text, cause) in [
        ("Ana\nBen\nana", "line 3: two pupils are called ana"),
        (
            "Alexandra Montgomery\nAlexandra Mackintosh",
            "line 2: two names shorten to Alexandra M",
        ),
        (
            "Ana,Ruiz,Otters\nBen,Ode,Otters",
            "line 1: has several columns",
        ),
        ("1\n2", "has no names"),
    ] {
        assert!(names(text).unwrap_err().starts_with(cause), "{text:?}");
    }
}
