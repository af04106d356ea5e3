//! Everything under `assets/`, embedded at build time. Nothing is parsed until it is needed.

macro_rules! asset {
    ($($part:literal),+) => {
        include_str!(concat!("../assets/", $($part),+))
    };
}

macro_rules! pack {
    ($folder:literal) => {
        PackFiles {
            theme: asset!("packs/", $folder, "/pack.toml"),
            characters: asset!("packs/", $folder, "/characters.txt"),
            events: asset!("packs/", $folder, "/random_events.txt"),
            riddles: asset!("packs/", $folder, "/riddles.txt"),
        }
    };
}

/// The four files of a built-in board game pack.
pub(crate) struct PackFiles {
    pub theme: &'static str,
    pub characters: &'static str,
    pub events: &'static str,
    pub riddles: &'static str,
}

pub(crate) static SAVANNAH: PackFiles = pack!("savannah");
pub(crate) static DEEP_SEA: PackFiles = pack!("deep-sea");
pub(crate) static LION_TUNING: &str = asset!("lion/tuning.toml");
pub(crate) static LION_LEGENDS: &str = asset!("lion/legends.toml");

pub(crate) static GENZ_TUNING: &str = asset!("genz/tuning.toml");
pub(crate) static GENZ_FINALS: &str = asset!("genz/finals.toml");
pub(crate) static GENZ_STORY: &str = asset!("genz/story.toml");

pub(crate) static DICTIONARY: &str = asset!("hangman/dictionary.txt");
pub(crate) static COMMON_WORDS: &str = asset!("hangman/common.txt");
/// Pixel art, in which a digit is a part of the figure and `e` an eye.
pub(crate) static GALLOWS: &str = asset!("art/gallows.txt");
pub(crate) static SECRETS: &str = asset!("hangman/secrets.txt");

pub(crate) static NICKNAMES: &str = asset!("nicknames.txt");
pub(crate) static MENU: &str = asset!("menu.csv");
pub(crate) static SEED_WORDS: &str = asset!("seed-words.txt");
pub(crate) static CONFIG: &str = asset!("config.toml");
pub(crate) static GUIDES: &str = asset!("guides.toml");

macro_rules! pictures {
    ($($picture:ident = $file:literal,)+) => {
        /// A piece of pixel art: one character a pixel, one line a row.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub(crate) enum Picture {
            $(#[serde(rename = $file)] $picture,)+
        }

        impl Picture {
            pub(crate) fn id(self) -> &'static str {
                match self {
                    $(Self::$picture => $file,)+
                }
            }

            pub(crate) fn pixels(self) -> &'static str {
                match self {
                    $(Self::$picture => asset!("art/", $file, ".txt"),)+
                }
            }
        }
    };
}

pictures! {
    Logo = "logo",
    Playground = "playground",
    GenZ = "genz",
    Lion = "lion",
    Hangman = "hangman",
    Mastermind = "mastermind",
    Dice = "dice",
    Nickname = "nickname",
    Tip = "tip",
    Trophy = "trophy",
    Rain = "rain",
    PrideRock = "pride-rock",
    DeepSea = "deep-sea",
    Graduate = "graduate",
    Nap = "nap",
    Noodles = "noodles",
    Battery = "battery",
}
