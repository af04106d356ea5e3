//! Everything under `assets/`, embedded at build time. Nothing is parsed until it is needed.

use serde::{Deserialize, Serialize};

macro_rules! asset {
    ($($part:literal),+) => {
        include_str!(concat!("../assets/", $($part),+))
    };
}

#[cfg(feature = "serve")]
macro_rules! scripts {
    ($($name:literal),+) => {
        [$((concat!("/", $name, ".js"), asset!("web/", $name, ".js"))),+]
    };
}

macro_rules! pack {
    ($folder:literal) => {
        PackFiles {
            theme: asset!("packs/", $folder, "/pack.toml"),
            characters: asset!("packs/", $folder, "/characters.txt"),
            events: asset!("packs/", $folder, "/random_events.txt"),
            riddles: asset!("packs/", $folder, "/riddles.txt"),
            encounters: asset!("packs/", $folder, "/encounters.toml"),
        }
    };
}

/// The files of a built-in board game pack.
pub(crate) struct PackFiles {
    pub theme: &'static str,
    pub characters: &'static str,
    pub events: &'static str,
    pub riddles: &'static str,
    pub encounters: &'static str,
}

pub(crate) static SAVANNAH: PackFiles = pack!("savannah");
pub(crate) static DEEP_SEA: PackFiles = pack!("deep-sea");
pub(crate) static LION_TUNING: &str = asset!("lion/tuning.toml");
pub(crate) static LION_ADVENTURE: &str = asset!("lion/adventure.toml");
pub(crate) static LION_FAMILY: &str = asset!("lion/family.toml");
pub(crate) static LION_LEGENDS: &str = asset!("lion/legends.toml");

pub(crate) static GENZ_TUNING: &str = asset!("genz/tuning.toml");
pub(crate) static GENZ_FINALS: &str = asset!("genz/finals.toml");
/// The parts of one TOML document.
pub(crate) static GENZ_SEMESTER: [&str; 14] = [
    asset!("genz/semester/term.toml"),
    asset!("genz/semester/cards.toml"),
    asset!("genz/semester/people/mina.toml"),
    asset!("genz/semester/people/theo.toml"),
    asset!("genz/semester/people/priya.toml"),
    asset!("genz/semester/people/kofi.toml"),
    asset!("genz/semester/people/wren.toml"),
    asset!("genz/semester/people/noor.toml"),
    asset!("genz/semester/people/finn.toml"),
    asset!("genz/semester/ambitions.toml"),
    asset!("genz/semester/papers.toml"),
    asset!("genz/semester/students.toml"),
    asset!("genz/semester/perks.toml"),
    asset!("genz/semester/dilemmas.toml"),
];
pub(crate) static GENZ_SEMESTER_CALENDAR: &str = asset!("genz/semester/calendar.toml");
pub(crate) static GENZ_CARD_STORIES: &str = asset!("genz/semester/card-stories.toml");
pub(crate) static GENZ_STORY: &str = asset!("genz/story.toml");

pub(crate) static DICTIONARY: &str = asset!("hangman/dictionary.txt");
/// A digit for each word of the dictionary: 0 for the most familiar.
pub(crate) static WORD_LEVELS: &str = asset!("hangman/levels.txt");
pub(crate) static COMMON_WORDS: &str = asset!("hangman/common.txt");
pub(crate) static SECRETS: &str = asset!("hangman/secrets.txt");

pub(crate) static NICKNAMES: &str = asset!("nicknames.txt");
pub(crate) static MENU: &str = asset!("menu.csv");
pub(crate) static SEED_WORDS: &str = asset!("seed-words.txt");
pub(crate) static CONFIG: &str = asset!("config.toml");
pub(crate) static GUIDES: &str = asset!("guides.toml");

pub(crate) static RIVALS: &str = asset!("rivals.toml");
pub(crate) static PLAYGROUND: &str = asset!("playground.toml");

pub(crate) static PLAYGROUND_ART: &str = asset!("art/playground.txt");
pub(crate) static FACE_ART: &str = asset!("art/faces.txt");
pub(crate) static TITLE_ART: &str = asset!("art/title.txt");
pub(crate) static COVER_ART: &str = asset!("art/covers.txt");
pub(crate) static TYPEFACE: &str = asset!("art/type.txt");
pub(crate) static PARLOUR_ART: &str = asset!("art/parlour.txt");
pub(crate) static CAMPUS_ART: &str = asset!("art/campus.txt");
pub(crate) static SAVANNAH_ART: &str = asset!("art/savannah.txt");
pub(crate) static UNDERSEA_ART: &str = asset!("art/undersea.txt");
pub(crate) static NEUTRAL_ART: &str = asset!("art/neutral.txt");

/// A cover picture. Sprite sheets, guides and packs refer to it by its name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Picture {
    Logo,
    Playground,
    Genz,
    Lion,
    Hangman,
    Mastermind,
    Dice,
    Nickname,
    Tip,
    Trophy,
    Rain,
    PrideRock,
    DeepSea,
    Graduate,
    Nap,
    Noodles,
    Battery,
    /// A pack's way to ask for no picture in particular.
    Neutral,
}

impl Picture {
    pub(crate) fn id(self) -> &'static str {
        self.into()
    }
}

pub(crate) static CARDS_STYLE: &str = asset!("web/cards.css");
#[cfg(feature = "serve")]
pub(crate) static WEB_PAGE: &str = asset!("web/page.html");
/// The modules of the page's script, by their paths on the server.
#[cfg(feature = "serve")]
pub(crate) static WEB_SCRIPTS: [(&str, &str); 13] = scripts![
    "address",
    "buttons",
    "chime",
    "clipboard",
    "connection",
    "elements",
    "keyboard",
    "layout",
    "page",
    "plain",
    "pointer",
    "questions",
    "screen"
];
#[cfg(feature = "serve")]
pub(crate) static WEB_STYLE: &str = asset!("web/page.css");
