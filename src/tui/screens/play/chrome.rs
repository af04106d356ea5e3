//! The words around a game: its heading, a rival's remark, and the note at the foot.

use super::{PlayScreen, PlayState};
use crate::engine::{Remark, Seat, Tone};
use crate::rooms::RoomAction;
use crate::session::{Phase, Refusal, rival_talk};
use crate::tui::command::{Action, Keys};
use crate::tui::games::{GameUi, HasUi};
use crate::tui::screen::{Chrome, Context, waiting};
use crate::tui::widgets::{rival_line, room_corner};

const ROLL_IN_TIP: &str = "{roll}";

impl<G: HasUi> PlayScreen<G> {
    pub(super) fn heading_and_note(&self, context: &Context) -> Chrome {
        let snapshot = &self.snapshot;
        let caught_up = self.playback.is_done(&snapshot.timeline, context);
        let note = match (&self.state, snapshot.phase) {
            (PlayState::TakenOver, _) => Some(Tone::Heading.say(Refusal::TakenOver.to_string())),
            (PlayState::Pause(pause), _) => Some(Tone::Heading.say(&pause.text)),
            (PlayState::Choice(_), _) => {
                let tip = self.tip.and_then(|tip| self.tips().get(tip));
                let own = self.ui.note(snapshot.now());
                let warning = own.clone().filter(|note| note.tone != Tone::Plain);
                let tip = tip.and_then(|tip| self.word_tip(tip, context));
                waiting(self.client.progress(), "The coach is thinking")
                    .or(warning)
                    .or(tip)
                    .or(own)
            }
            (_, Phase::Stuck(_)) => Some(Tone::Bad.say("The computer can find no move.")),
            (_, Phase::Thinking(seat)) if caught_up => waiting(
                self.client.progress(),
                &format!("{} is thinking", snapshot.now().name(seat)),
            ),
            _ => None,
        };
        let mut corner: Vec<String> = Vec::new();
        if snapshot.save_error.is_some() {
            corner.push("NOT SAVING".into());
        }
        if snapshot.assisted {
            corner.push("assisted".into());
        }
        // Whoever picks the device up next can see whose game it is.
        if self.is_in_class() {
            corner.push(snapshot.now().name(Seat(0)).into());
        }
        // A move that is still being shown is not spoken of yet.
        let seen = self
            .playback
            .shown()
            .saturating_sub(usize::from(!caught_up));
        let talk = rival_talk(&**snapshot.now(), &snapshot.timeline.steps[..seen]);
        corner.extend(self.room().map(room_corner));
        let beside = self.rival.as_ref();
        let talk = talk
            .filter(|_| self.room().is_none())
            .or(beside.and_then(|standing| Some((standing.rival, standing.remark()?))));
        Chrome {
            title: self.playback.title(&snapshot.timeline),
            corner: corner.join(" · "),
            rival: beside.map(rival_line),
            remark: talk,
            note: self.room_note(context).or(note),
            exit: if self.room().is_some() {
                "room"
            } else if self.is_in_class() {
                "back"
            } else if snapshot.save_error.is_some() {
                "leave unsaved"
            } else {
                "leave"
            },
            accent: G::Ui::accent(snapshot.now()),
            ..Chrome::of_mode(G::GAME.guide(), snapshot.now().mode())
        }
    }

    /// `None` for a tip about a command that is not on offer now.
    fn word_tip(&self, tip: &str, context: &Context) -> Option<Remark> {
        let mut tip = format!("Tip: {tip}");
        if tip.contains(ROLL_IN_TIP) {
            let mut commands = self.ui.commands(self.snapshot.now()).into_iter();
            let roll = commands.find(|command| command.keys == Keys::One(Action::ROLL))?;
            tip = tip.replace(ROLL_IN_TIP, &context.how_to(roll));
        }
        Some(Tone::Plain.say(tip))
    }

    /// What the room is waiting for, where that is not this player's move.
    fn room_note(&self, context: &Context) -> Option<Remark> {
        let room = self.room()?;
        let say = context.how_to(Action::ROOM.to("say"));
        if room.offers(RoomAction::Agree) {
            return Some(Tone::Heading.say(format!("{say} to answer a request.")));
        }
        let stand_in = if room.offers(RoomAction::StandIn) {
            format!(" {say} for a stand-in.")
        } else {
            String::new()
        };
        matches!(self.state, PlayState::Waiting)
            .then(|| Tone::Plain.say(format!("{}{stand_in}", room.status)))
    }
}
