//! What a guest may type after `ssh HOST`. No shell ever sees it.

use clap::{Args, Parser, Subcommand};

use crate::catalogue::GameId;
use crate::rooms::{RoomKind, RoomOptions, Visitor};

/// Recess, played together. With no command, it opens on the title screen.
#[derive(Parser)]
#[command(
    name = "ssh -t NAME@HOST",
    no_binary_name = true,
    disable_version_flag = true
)]
pub(super) struct GuestArgs {
    #[command(subcommand)]
    pub command: Option<GuestCommand>,
    /// Play as lines of text, as with ssh -T. The word plain does the same
    #[arg(long, global = true)]
    pub plain: bool,
}

impl GuestArgs {
    /// OpenSSH takes a first word that begins with a dash as its own, so `plain` needs none.
    pub(super) fn of_line(line: &str) -> Result<Self, clap::Error> {
        Self::try_parse_from(
            line.split_whitespace()
                .map(|word| if word == "plain" { "--plain" } else { word }),
        )
    }
}

#[derive(Subcommand)]
pub(super) enum GuestCommand {
    /// Open a room
    New(NewRoom),
    /// Take a free seat, or the one that is yours. Six digits join a lesson
    Join {
        // A board shows the digits in two halves.
        #[arg(required = true, num_args = 1..=2)]
        code: Vec<String>,
    },
    /// Look on, with no secrets
    Watch { code: String },
    /// Print a race that you opened as CSV
    Results { code: String },
    /// Today's challenges
    Daily { game: Option<GameId> },
    /// Print the code that lets you be yourself on another computer
    Code,
    /// The teacher's desk, which is for the host
    #[command(hide = true)]
    Desk,
}

#[derive(Args)]
pub(super) struct NewRoom {
    game: GameId,
    /// lion: classic, legends, family. In a race, genz: classic, finals, semester. hangman: solo, evil, list
    #[arg(long)]
    mode: Option<String>,
    /// The seats for people. The game starts when they are full
    #[arg(long, value_name = "N", default_value_t = 2)]
    players: usize,
    /// Everyone plays the same luck at once
    #[arg(long)]
    race: bool,
    /// The seats for the computer
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "race")]
    computers: usize,
    /// When a move has taken this long, the computer finishes the turn
    #[arg(long, value_name = "SECONDS", conflicts_with = "race", value_parser = clap::value_parser!(u32).range(1..))]
    clock: Option<u32>,
    /// Allow hints
    #[arg(long)]
    hints: bool,
    /// Take no seat yourself
    #[arg(long)]
    watch: bool,
}

impl NewRoom {
    pub(super) fn options(self, visitor: &Visitor) -> RoomOptions {
        let kind = if self.race {
            RoomKind::Race
        } else {
            RoomKind::Table
        };

        let mut options = RoomOptions::new(self.game, kind, &visitor.files_for_rooms());
        options.mode = self.mode.unwrap_or(options.mode);
        options.people = self.players;
        options.computers = self.computers;
        options.clock = self.clock;
        options.hints = self.hints;
        options.opener_plays = !self.watch;
        options
    }
}
