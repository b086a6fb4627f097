//! How a seat ends a deal before its rules do.

use serde::{Deserialize, Serialize};

use super::{Ending, Outcome, Seat, SeatSet, Spec};

/// What a seat gives up. It is no move: any seat may do so at any time, and no search weighs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Concession {
    /// The deal.
    Deal,
    /// The deal, and the match that it belongs to.
    Match,
    /// All but so many of the tricks that are left: a claim.
    AllBut(u8),
}

impl Concession {
    /// The kind of its event.
    pub fn name(self) -> &'static str {
        match self {
            Self::Deal => "concede",
            Self::Match => "concede match",
            Self::AllBut(_) => "claim",
        }
    }

    /// The tricks that it claims.
    pub fn tricks(self) -> u8 {
        if let Self::AllBut(tricks) = self { tricks } else { 0 }
    }

    /// How the deal ends by it.
    pub fn ending(self) -> Ending {
        if let Self::AllBut(_) = self { Ending::Claimed } else { Ending::Conceded }
    }

    /// Its text among a saved game's moves. The star keeps it apart from any game's own words.
    pub fn text(self) -> String {
        match self {
            Self::AllBut(tricks) => format!("*claim {tricks}"),
            _ => format!("*{}", self.name()),
        }
    }

    /// Reads that text.
    pub fn read(text: &str) -> Option<Self> {
        let claim = text.strip_prefix("*claim ").and_then(|tricks| tricks.parse().ok());
        let plain = || [Self::Deal, Self::Match].into_iter().find(|it| it.text() == text);
        text.starts_with('*').then(|| claim.map(Self::AllBut).or_else(plain))?
    }
}

impl Outcome {
    /// A deal for points that `side` conceded. Whatever the points say, the side comes last.
    pub fn forfeited(mut points: Vec<i32>, side: SeatSet, lowest_wins: bool) -> Self {
        let good = if lowest_wins { -1 } else { 1 };
        let others = Seat::all(points.len()).filter(|&it| !side.contains(it));
        let last = others.map(|it| good * points[it.index()]).min().unwrap_or(0);
        for seat in side.iter() {
            points[seat.index()] = good * (good * points[seat.index()]).min(last.saturating_sub(1));
        }
        if lowest_wins { Self::of_penalties(&points) } else { Self::of_points(&points) }
    }

    /// What conceding comes to in a game that is only won or lost. A patience keeps its score.
    pub(crate) fn lost_by_side(self, spec: &Spec, seat: Seat) -> Self {
        let side = spec.side(seat);
        let others: SeatSet = Seat::all(spec.players).filter(|&it| !side.contains(it)).collect();
        if others.is_empty() {
            return self;
        }
        let mut outcome = Self::lost_by(side, spec.players);
        if !spec.lowest_wins {
            outcome.scores = Self::won_by(others, spec.players).scores;
        }
        outcome
    }
}
