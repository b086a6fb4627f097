//! What a result is worth, in the form of scoring that is being played.

use cardcore_search::SearchRequest;

use crate::rules::{Bridge, PlayedFor};
use crate::scoring::{self, GAME, Points};
use crate::{Contract, side_of};

/// What an unfinished game is worth in a rubber, for a part score of less than 40 and for a larger one.
const PART_SCORE: [i32; 2] = [50, 100];

/// What a game is worth towards the rubber, by whether the side and its opponents have one already.
const RUBBER_GAME: [[i32; 2]; 2] = [[350, 350], [350, 500]];

/// Values results for one side.
#[derive(Clone, Copy)]
pub struct Stakes {
    side: usize,
    vulnerable: [bool; 2],
    played_for: PlayedFor,
    /// In a rubber, each side's points below the line in this game.
    part_scores: Option<[i32; 2]>,
}

impl Stakes {
    pub fn new(game: &Bridge, request: &SearchRequest) -> Self {
        let part_scores = request.position().table.context.as_ref().map(|it| it.part_scores);
        Self {
            side: side_of(request.seat),
            vulnerable: game.vulnerable,
            played_for: if part_scores.is_some() { PlayedFor::Points } else { game.played_for },
            part_scores,
        }
    }

    /// The side's points, when declarer takes so many tricks or the deal is passed out.
    pub fn points(&self, result: Option<(Contract, usize)>) -> f64 {
        let Some((Contract { bid, risk, declarer }, tricks)) = result else { return 0.0 };
        let side = side_of(declarer);
        let vulnerable = self.vulnerable[side];
        let score = match self.part_scores {
            None => scoring::duplicate(bid, risk, tricks, vulnerable),
            Some(parts) => {
                let points = Points::of(bid, risk, tricks, vulnerable);
                let part = |below: i32| PART_SCORE[usize::from(below >= 40)] * i32::from(below > 0);
                let below = parts[side].saturating_add(points.contract);
                let game =
                    RUBBER_GAME[usize::from(vulnerable)][usize::from(self.vulnerable[1 - side])];
                // A game also wipes out the others' part score.
                let after = if below >= GAME { game + part(parts[1 - side]) } else { part(below) };
                points.total() + after - part(parts[side])
            }
        };
        f64::from(if side == self.side { score } else { -score })
    }

    /// What it is worth to score so many points more than another table does. The unit is about ten
    /// points of a part score.
    pub fn gain(&self, difference: f64) -> f64 {
        match self.played_for {
            PlayedFor::Imps => 4.0 * f64::from(scoring::imps(difference as i32)),
            PlayedFor::Matchpoints => 12.0 * f64::from((difference as i32).signum()),
            PlayedFor::Points => difference / 10.0,
        }
    }
}
