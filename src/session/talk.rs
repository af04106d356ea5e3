//! What a rival says during a game.

use super::RivalStanding;
use crate::engine::{Rival, SeenMove, Tone, Wording, seated_rival};

/// The seated rival's remark on the latest of some moves, if they have one. They speak of only some
/// moves, so as not to chatter.
pub(crate) fn rival_talk<G: Wording>(
    game: &G,
    steps: &[SeenMove<G>],
) -> Option<(Rival, &'static str)> {
    let (rival, own_seat) = seated_rival(game.players())?;
    let words = rival.words();
    let Some(latest) = steps.iter().rposition(|step| step.by.is_some()) else {
        return Some((
            rival,
            &words.hello[game.name(crate::engine::Seat(0)).len() % words.hello.len()],
        ));
    };
    let mover = steps[latest].by?;
    let remarks = steps[latest..].iter().flat_map(|step| {
        step.events
            .iter()
            .filter_map(|event| step.after.narrate(event))
    });
    let tone = remarks
        .map(|remark| remark.tone)
        .rfind(|tone| matches!(tone, Tone::Good | Tone::Bad))?;
    let lines = match (mover == own_seat, tone == Tone::Good) {
        _ if latest % 3 == 0 => return None,
        (true, true) => &words.own_good,
        (true, false) => &words.own_bad,
        (false, _) if !game.is_person(mover) => return None,
        (false, true) => &words.your_good,
        (false, false) => &words.your_bad,
    };
    Some((rival, &lines[latest / 3 % lines.len()]))
}

impl RivalStanding {
    /// What a rival who plays beside the player says of their own last turn, if anything.
    pub(crate) fn remark(&self) -> Option<&'static str> {
        let words = self.rival.words();
        let lines = match self.tally.news.as_ref().map(|news| news.tone) {
            None => &words.hello,
            Some(_) if self.turns.is_multiple_of(2) => return None,
            Some(Tone::Good) => &words.own_good,
            Some(Tone::Bad) => &words.own_bad,
            Some(Tone::Plain | Tone::Heading) => return None,
        };
        Some(&lines[self.turns / 2 % lines.len()])
    }

    /// The same as the full screen's card, for a listener.
    pub(crate) fn in_words(&self) -> String {
        let name = self.rival.name();
        match &self.tally.news {
            None => format!("{name} plays the same game beside you."),
            Some(news) => format!(
                "{name}: {}, {}.",
                news.text.trim_end_matches('!'),
                self.tally.so_far
            ),
        }
    }
}
