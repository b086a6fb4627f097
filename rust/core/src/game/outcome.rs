//! How a deal ends, and what it scores and pays.

use serde::{Deserialize, Serialize};

use super::{MAX_SEATS, Seat, SeatSet};

/// Why a deal is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ending {
    /// It reached the end that its rules give it.
    PlayedOut,
    /// It ended with no winner or loser.
    Draw,
    /// It was stopped at the move limit.
    MoveLimit,
    /// Play would have repeated for ever.
    Cycle,
    /// A patience had no move left.
    Stuck,
    /// The player gave up.
    Resigned,
    /// A seat conceded the deal, or the match.
    Conceded,
    /// A seat claimed some or all of the tricks that were left.
    Claimed,
}

impl Ending {
    /// The endings in order, so that `ending as usize` indexes it.
    pub const ALL: [Self; 8] = [
        Self::PlayedOut,
        Self::Draw,
        Self::MoveLimit,
        Self::Cycle,
        Self::Stuck,
        Self::Resigned,
        Self::Conceded,
        Self::Claimed,
    ];

    /// Its name in views and results.
    pub const fn name(self) -> &'static str {
        match self {
            Self::PlayedOut => "played out",
            Self::Draw => "draw",
            Self::MoveLimit => "move limit",
            Self::Cycle => "cycle",
            Self::Stuck => "stuck",
            Self::Resigned => "resigned",
            Self::Conceded => "conceded",
            Self::Claimed => "claimed",
        }
    }
}

/// The scores and payoffs of a deal, finished or not. Seats past the last player hold zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// `None` while the deal goes on.
    pub ending: Option<Ending>,
    /// The game's own points.
    pub scores: [i32; MAX_SEATS],
    /// What bots maximise. All zero until the deal is over.
    pub payoffs: [f64; MAX_SEATS],
}

impl Outcome {
    /// An end that scores and pays nothing.
    #[inline(always)]
    pub fn void(ending: Ending) -> Self {
        Self { ending: Some(ending), ..Self::default() }
    }

    /// Each loser pays 1 and the others share it. With no loser, it is a draw.
    #[inline(always)]
    pub fn lost_by(losers: SeatSet, players: usize) -> Self {
        if losers.is_empty() {
            return Self::void(Ending::Draw);
        }
        let mut outcome = Self { ending: Some(Ending::PlayedOut), ..Self::default() };
        outcome.payoffs[..players].fill(losers.len() as f64 / (players - losers.len()) as f64);
        for seat in losers.iter() {
            outcome.scores[seat.index()] = 1;
            outcome.payoffs[seat.index()] = -1.0;
        }
        outcome
    }

    /// For a game that scores nothing until it is over, and is lost by those still `playing`.
    #[inline(always)]
    pub fn lost_if(is_over: bool, playing: SeatSet, players: usize) -> Self {
        if is_over { Self::lost_by(playing, players) } else { Self::default() }
    }

    /// Points taken in a deal that goes on.
    #[inline(always)]
    pub fn so_far(points: &[i32]) -> Self {
        let mut outcome = Self::default();
        outcome.scores[..points.len()].copy_from_slice(points);
        outcome
    }

    /// A finished deal in which points are good: each is paid its own less the table's mean.
    #[inline(always)]
    pub fn of_points(points: &[i32]) -> Self {
        Self::against_the_mean(points, |own, mean| own - mean)
    }

    /// A finished deal in which points are bad.
    #[inline(always)]
    pub fn of_penalties(points: &[i32]) -> Self {
        Self::against_the_mean(points, |own, mean| mean - own)
    }

    #[inline(always)]
    fn against_the_mean(points: &[i32], pay: impl Fn(f64, f64) -> f64) -> Self {
        let mut outcome = Self { ending: Some(Ending::PlayedOut), ..Self::so_far(points) };
        let mean =
            points.iter().map(|&own| i64::from(own)).sum::<i64>() as f64 / points.len() as f64;
        for (payoff, &own) in outcome.payoffs.iter_mut().zip(points) {
            *payoff = pay(own.into(), mean);
        }
        outcome
    }

    /// The winners score 1 and share +1, and the others share -1. If all win, it is a draw.
    #[inline(always)]
    pub fn won_by(winners: SeatSet, players: usize) -> Self {
        if winners.len() == players {
            return Self::lost_by(SeatSet::EMPTY, players);
        }
        let mut outcome = Self { ending: Some(Ending::PlayedOut), ..Self::default() };
        outcome.payoffs[..players].fill(-1.0 / (players - winners.len()) as f64);
        for seat in winners.iter() {
            outcome.scores[seat.index()] = 1;
            outcome.payoffs[seat.index()] = 1.0 / winners.len() as f64;
        }
        outcome
    }

    /// Those with the most points win. Partners are each paid in full.
    #[inline(always)]
    pub fn won_by_top(points: &[i32], teams: bool) -> Self {
        let is_top = |seat: &Seat| Some(&points[seat.index()]) == points.iter().max();
        let mut outcome =
            Self::won_by(Seat::all(points.len()).filter(is_top).collect(), points.len());
        if teams {
            outcome.payoffs =
                outcome.payoffs.map(|share| (share * (points.len() / 2) as f64).round());
        }
        outcome
    }

    /// The outcome when play stops here: a deal that is not over has hit the move limit.
    #[inline(always)]
    pub(crate) fn cut_short(self) -> Self {
        Self { ending: self.ending.or(Some(Ending::MoveLimit)), ..self }
    }
}
