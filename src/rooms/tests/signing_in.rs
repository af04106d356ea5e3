//! Who a page is let in as.

use std::sync::Mutex;

use super::*;
use crate::engine::Seed;
use crate::serve::{Answers, Gate, Question, SignIn, Step, Visit};

pub(super) fn page(gate: &Arc<Gate>, device: &str) -> SignIn {
    SignIn::new(
        gate,
        [127, 0, 0, 1].into(),
        Some(DeviceKey::of_hash(device.as_bytes())),
    )
}

pub(super) fn named(name: &str) -> Answers {
    Answers {
        name: name.into(),
        ..Answers::default()
    }
}

pub(super) fn visit(mut page: SignIn, answers: &Answers) -> Arc<Visit> {
    match page.step(answers).unwrap() {
        Step::In(person) => Visit::begin(&page, person, Arc::new(drop)).unwrap(),
        step => panic!("{step:?}"),
    }
}

pub(super) fn by_code(server: &Server, code: &str) -> Arc<Visit> {
    visit(page(&Gate::new(&server.data, None), code), &named(code))
}

fn gate(server: &Server, phrase: &str) -> Arc<Gate> {
    Gate::new(&server.data, Some(&Seed::new(phrase)))
}

fn with_phrase(name: &str) -> Answers {
    Answers {
        phrase: "open sesame".into(),
        ..named(name)
    }
}

fn asked(mut page: SignIn, answers: &Answers) -> Question {
    match page.step(answers).unwrap() {
        Step::Ask(question, _) => question,
        step => panic!("{step:?}"),
    }
}

fn offered(page: SignIn) -> Vec<String> {
    match asked(page, &Answers::default()) {
        Question::Who { people } => people.into_iter().map(|person| person.name).collect(),
        _ => Vec::new(),
    }
}

fn visitor(visit: &Arc<Visit>) -> Visitor {
    visit.visitor(Arc::new(|| ()))
}

#[test]
fn right_codes_in_place_of_the_phrase_use_up_no_wrong_tries() {
    let server = Server::new();
    let gate = gate(&server, "open sesame");
    let bob = visit(page(&gate, "laptop"), &with_phrase("Bob"));
    let card = Answers {
        phrase: bob.code().unwrap(),
        ..Answers::default()
    };
    for _ in 0..40 {
        let step = page(&gate, "tablet").step(&card).unwrap();
        assert_eq!(step, Step::In(visitor(&bob).guest.id));
    }
}

#[test]
fn a_taken_name_is_asked_for_its_code_which_needs_no_phrase_and_can_be_replaced() {
    let server = Server::new();
    let gate = gate(&server, "open sesame");
    let bob = visit(page(&gate, "laptop"), &with_phrase("Bob"));
    let code = bob.code().unwrap();
    assert_eq!(
        asked(page(&gate, "phone"), &with_phrase("bob")),
        Question::Code { name: "Bob".into() }
    );
    let in_phrase_field = Answers {
        phrase: code.to_uppercase(),
        ..Answers::default()
    };
    for (device, answers) in [("phone", in_phrase_field), ("tablet", named(&code))] {
        let again = visit(page(&gate, device), &answers);
        assert!(again.guest == bob.guest && again.has_phrase());
    }
    let another = visit(
        page(&gate, "other"),
        &Answers {
            has_no_code: true,
            ..with_phrase("Bob")
        },
    );
    assert_eq!(another.guest.name, "Bob 2");
    let new_code = bob.replace_code().unwrap();
    assert_eq!(asked(page(&gate, "thief"), &named(&code)), Question::Phrase);
    assert_eq!(
        visit(page(&gate, "watch"), &named(&new_code)).guest,
        bob.guest
    );
}

#[test]
fn a_tablet_knows_each_child_until_they_sign_out() {
    let server = Server::new();
    let gate = gate(&server, "open sesame");
    let ana = visit(page(&gate, "tablet"), &with_phrase("Ana"));
    let ben = visit(page(&gate, "tablet"), &named("Ben"));
    assert_eq!(offered(page(&gate, "tablet")), ["Ana", "Ben"]);
    let as_ana = Answers {
        person: Some(ana.guest.id),
        ..Answers::default()
    };
    assert_eq!(visit(page(&gate, "tablet"), &as_ana).guest, ana.guest);
    assert_eq!(
        asked(page(&gate, "stranger"), &as_ana),
        Question::Phrase,
        "an id proves nothing"
    );
    ana.leave(Leaving::SigningOut).unwrap();
    assert_eq!(offered(page(&gate, "tablet")), ["Ben"]);
    assert_eq!(
        asked(page(&gate, "tablet"), &named("Ana")),
        Question::Code { name: "Ana".into() }
    );
    ben.leave(Leaving::SigningOut).unwrap();
    assert_eq!(
        asked(page(&gate, "tablet"), &Answers::default()),
        Question::Phrase
    );
}

#[test]
fn a_guest_who_came_by_link_has_a_home_but_nothing_of_other_peoples() {
    let server = Server::new();
    let gate = gate(&server, "open sesame");
    let table = server.options(GameId::Dice, RoomKind::Table);
    let ana = server
        .visitor("Ana")
        .open_as(table.clone(), code())
        .unwrap();
    let other = server
        .visitor("Cy")
        .open(table.clone())
        .unwrap()
        .view()
        .code;
    let by_link = |device: &str| {
        let mut page = page(&gate, device);
        page.give_link(code(), true);
        page
    };
    drop(
        visitor(&visit(by_link("phone"), &named("Liv")))
            .join(&code())
            .unwrap(),
    );
    let liv = visit(page(&gate, "phone"), &named("Liv"));
    let boards = || {
        liv.store(Arc::new(|| ()))
            .history_with_shared_boards()
            .shared_boards
    };
    assert_eq!(visitor(&liv).rooms().len(), 1);
    assert!(visitor(&liv).join(&code()).is_ok() && visitor(&liv).watch(&other).is_err());
    assert!(visitor(&liv).open(table.clone()).is_err() && boards().is_none());

    ask::<Dice>(&ana, Request::Resign).unwrap();
    ana.lock().close().unwrap();
    assert_eq!(offered(by_link("phone")), ["Liv"]);
    assert_eq!(asked(by_link("stranger"), &named("Mal")), Question::Phrase);
    assert_eq!(
        liv.store(Arc::new(|| ()))
            .games
            .history()
            .record(GameId::Dice, liv.guest.id)
            .wins,
        1
    );

    assert!(liv.give_phrase("wrong").is_err() && liv.give_phrase("Open Sesame").is_ok());
    assert!(visitor(&liv).open(table).is_ok() && boards().is_some());
}

#[test]
fn a_new_phrase_shuts_every_device_out_and_a_code_then_gives_only_a_home() {
    let server = Server::new();
    let code = visit(page(&Gate::new(&server.data, None), "phone"), &named("Bob"))
        .code()
        .unwrap();
    let gate = gate(&server, "open sesame");
    assert_eq!(asked(page(&gate, "phone"), &named("Bob")), Question::Phrase);
    assert!(!visit(page(&gate, "phone"), &named(&code)).has_phrase());
    assert_eq!(offered(page(&gate, "phone")), ["Bob"]);
}

#[test]
fn a_ban_ends_the_visit_and_holds_for_the_device_until_it_is_undone() {
    let server = Server::new();
    let gate = Gate::new(&server.data, None);
    let host = server.hosts_table(3);
    let id = visit(page(&gate, "phone"), &named("Mal")).guest.id;
    let told = Arc::new(Mutex::new(String::new()));
    let tell = Arc::clone(&told);
    let mal = Visit::begin(
        &page(&gate, "phone"),
        id,
        Arc::new(move |why| *lock(&tell) = why.to_string()),
    )
    .unwrap();
    let _seat = visitor(&mal).join(&code()).unwrap();
    rule(&host, "Mal", Ruling::Ban).unwrap();
    assert!(lock(&told).contains("removed you from this server"));
    assert!(Visit::begin(&page(&gate, "laptop"), id, Arc::new(drop)).is_err());
    assert_eq!(
        page(&gate, "phone").step(&named("Not Mal")).unwrap(),
        Step::Banned
    );
    rule(&host, "Mal", Ruling::Allow).unwrap();
    assert!(
        visitor(&visit(page(&gate, "phone"), &named("Mal")))
            .join(&code())
            .is_ok()
    );
}
