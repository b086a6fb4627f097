//! A deal's place in its match. This is the one place that decides who wins a match on points.

use serde::Deserialize;

use crate::game::{Seat, SeatSet, Spec};

/// How a match stands before a deal. It changes no rule or payoff, only what a search plays for.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchContext {
    /// The scores so far, by seat.
    pub totals: Vec<i64>,
    /// The match ends when a total reaches this.
    target: Option<i64>,
    /// Whether it ends after this deal in any case.
    #[serde(default)]
    last: bool,
    /// A score that earns a prize in this deal alone, whatever the totals.
    aim: Option<i32>,
    /// In a rubber of bridge, each side's points towards the game in hand.
    #[serde(default)]
    pub part_scores: [i32; 2],
}

impl MatchContext {
    /// Whether any result of the deal could win the match or reach the aim.
    pub fn has_prize(&self) -> bool {
        self.last || self.target.is_some() || self.aim.is_some()
    }

    /// Who wins the match if the deal ends with these scores; nobody if the match goes on.
    pub fn winners(&self, spec: &Spec, scores: &[i32]) -> SeatSet {
        let add = |(total, &score): (&i64, &i32)| total.saturating_add(score.into());
        let totals = self.totals.iter().zip(scores).map(add);
        let is_reached = |target| totals.clone().any(|total| total >= target);
        let ends = self.last || self.target.is_some_and(is_reached);
        if ends { leaders(spec, totals) } else { SeatSet::EMPTY }
    }

    /// The seats whose scores reach the aim.
    pub fn achievers(&self, scores: &[i32]) -> SeatSet {
        let reaches = |seat: &Seat| self.aim.is_some_and(|aim| scores[seat.index()] >= aim);
        Seat::all(self.totals.len()).filter(reaches).collect()
    }
}

/// The seats that have the best of the totals.
pub fn leaders(spec: &Spec, totals: impl Iterator<Item = i64> + Clone) -> SeatSet {
    let best = if spec.lowest_wins { totals.clone().min() } else { totals.clone().max() };
    let seats = Seat::all(spec.players).zip(totals);
    seats.filter(|&(_, total)| Some(total) == best).map(|(seat, _)| seat).collect()
}
