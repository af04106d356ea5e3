//! Every decision that people made in a game, beside the best one.

use super::{Coach, Outlook, Playthrough, Seat, Stopped, Watch, Wording};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decision {
    /// How many moves came before it.
    pub index: usize,
    /// The move made, after the situation that it was made in.
    pub played: String,
    pub best: String,
    pub cost: String,
    pub severity: f64,
    pub exact: bool,
    outlook: Option<Outlook>,
}

impl Decision {
    pub(crate) fn is_best(&self) -> bool {
        self.severity < 1e-6
    }
}

/// One person's game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    pub name: String,
    pub decisions: Vec<Decision>,
    /// `None` unless the game was played to its end.
    final_score: Option<f64>,
    par: Option<f64>,
}

impl Review {
    /// A review for each person who had something to decide.
    pub(crate) fn all<G: Coach + Wording>(
        game: &Playthrough<G>,
        watch: &Watch,
    ) -> Result<Vec<Self>, Stopped> {
        let played_out = game.is_over() && game.header.resigned.is_none();
        let par = G::par(&game.state_after(0).view(Seat(0)), watch)?;
        let mut reviews: Vec<Self> = (game.state().players().iter().zip(game.standings()))
            .map(|(player, standing)| Self {
                name: player.name.clone(),
                decisions: Vec::new(),
                par,
                final_score: played_out.then_some(standing.score),
            })
            .collect();
        for (index, step) in game.steps().iter().enumerate() {
            watch.report(index, game.steps().len())?;
            let Some(Seat(seat)) = step.by.filter(|&by| game.state().is_person(by)) else {
                continue;
            };
            let before = game.state_after(index);
            if let Some(verdict) = G::judge(&before.view(Seat(seat)), &step.mv, watch)? {
                let mut played = vec![before.situation(), before.describe(&step.mv)];
                played.retain(|part| !part.is_empty());
                reviews[seat].decisions.push(Decision {
                    index,
                    played: played.join(": "),
                    best: before.describe(&verdict.best),
                    cost: verdict.cost,
                    severity: verdict.severity.max(0.0),
                    exact: verdict.exact,
                    outlook: verdict.outlook,
                });
            }
        }
        reviews.retain(|review| !review.decisions.is_empty());
        Ok(reviews)
    }

    /// From 0 to 1. A best move earns 1, and each clear mistake's worth of cost halves that.
    pub(crate) fn accuracy(&self) -> f64 {
        let earned: f64 = self.decisions.iter().map(|made| 0.5_f64.powf(made.severity)).sum();
        earned / self.decisions.len() as f64
    }

    /// The place in `decisions` of the costliest one.
    pub(crate) fn worst(&self) -> Option<usize> {
        let mistakes = self.decisions.iter().enumerate().filter(|(_, made)| !made.is_best());
        mistakes.max_by(|a, b| a.1.severity.total_cmp(&b.1.severity)).map(|(place, _)| place)
    }

    /// The score that best play expected at the start.
    pub(crate) fn par(&self) -> Option<f64> {
        self.par.or(self.decisions.first()?.outlook.map(|outlook| outlook.best))
    }

    /// Running totals of `(luck, skill)` in points. With par, the last pair adds up to the score.
    pub(crate) fn luck_and_skill(&self) -> Vec<(f64, f64)> {
        let outlooks: Vec<Outlook> =
            self.decisions.iter().filter_map(|made| made.outlook).collect();
        let opening_luck = outlooks.first().zip(self.par).map(|(first, par)| first.best - par);
        let mut luck = opening_luck.unwrap_or(0.0);
        let mut skill = 0.0;
        let totals = outlooks.iter().enumerate().map(|(place, outlook)| {
            let next = outlooks.get(place + 1).map(|next| next.best).or(self.final_score);
            luck += next.map_or(0.0, |next| next - outlook.chosen);
            skill += outlook.chosen - outlook.best;
            (luck, skill)
        });
        totals.collect()
    }
}
