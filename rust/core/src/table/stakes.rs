use serde::Deserialize;

use crate::game::{MAX_SEATS, Outcome, Seat, SeatSet};

/// What a match makes of this deal. It changes no rule or payoff, only what a search plays for.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stakes {
    /// The scores so far, by seat.
    pub totals: Vec<i64>,
    /// The match ends when a total reaches this.
    target: Option<i64>,
    /// Whether it ends after this deal in any case.
    #[serde(default)]
    last: bool,
    /// A score in this deal that wins something by itself.
    aim: Option<i32>,
}

impl Stakes {
    /// The payoffs, with `prize` shared among those who win the match or reach the aim, and paid
    /// by the table.
    pub fn worth(&self, outcome: &Outcome, prize: f64, points_are_bad: bool) -> [f64; MAX_SEATS] {
        let seats = || Seat::all(self.totals.len());
        let score = |seat: Seat| outcome.scores[seat.index()];
        let total = |seat: Seat| self.totals[seat.index()].saturating_add(score(seat).into());
        let ends =
            self.last || self.target.is_some_and(|target| seats().any(|s| total(s) >= target));
        let best = if points_are_bad { seats().map(total).min() } else { seats().map(total).max() };
        let wins = |&seat: &Seat| {
            ends && Some(total(seat)) == best || self.aim.is_some_and(|aim| score(seat) >= aim)
        };
        let winners: SeatSet = seats().filter(wins).collect();
        let mut worth = outcome.payoffs;
        if outcome.ending.is_some() && !winners.is_empty() {
            seats().for_each(|seat| worth[seat.index()] -= prize / self.totals.len() as f64);
            winners.iter().for_each(|seat| worth[seat.index()] += prize / winners.len() as f64);
        }
        worth
    }
}
