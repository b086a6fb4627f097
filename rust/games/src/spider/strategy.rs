//! Spider by rule of thumb.

use cardcore::cards::{Card, Rng};
use cardcore::game::{Move, Seat};
use cardcore_search::Heuristic;

use super::{Shift, Spider, State, is_linked};
use crate::patience::heuristic::MoveScores;
use crate::patience::{MoveList, TURN_MORE, height};

#[inline(always)]
fn carries(under: Card, card: Card) -> bool {
    height(under) == height(card) + 1
}

/// Whether the last move broke a sequence to fill a space, which is done only in order to deal.
#[inline(always)]
fn is_filling(state: &State) -> bool {
    state.last.is_some_and(|Shift { card, from, to }| {
        let filled = state.tableau.column(to.into()).first() == Some(&card)
            && state.tableau.face_down(to.into()) == 0;
        filled
            && !state.stock().is_empty()
            && state.tableau.top(from.into()).is_some_and(|under| carries(under, card))
    })
}

impl MoveScores for Spider {
    /// Build in suit, high cards first, turn up cards and empty columns. Deal when that is done.
    #[inline(always)]
    fn move_scores(&self, state: &State) -> impl Fn(Move) -> Option<i32> {
        let tableau = &state.tableau;
        let is_filling = is_filling(state);
        let must_fill = !state.stock().is_empty() && !self.allows_deal(tableau);
        move |mv| {
            if mv == TURN_MORE {
                return Some(0);
            }
            let shift = Shift::of(mv);
            if self.would_strand(state, shift) {
                return None;
            }
            let card = shift.card;
            let from = usize::from(shift.from);
            let onto = tableau.top(shift.to.into());
            let under = tableau.face_up(from).iter().rev().nth(shift.count(tableau)).copied();
            let down = tableau.face_down(from) as i32;
            let leaving = match under {
                None if down == 0 => onto.map(|_| 40),
                None => Some(36 - 2 * down),
                Some(under) if !carries(under, card) => Some(20),
                Some(under) => (!is_linked(under, card)
                    && onto.is_some_and(|top| is_linked(top, card)))
                .then_some(10),
            };
            let arriving = onto.map_or(0, |top| if is_linked(top, card) { 140 } else { 60 });
            let useful = leaving
                .filter(|_| !is_filling)
                .map(|leaving| leaving + arriving + 4 * i32::from(height(card)));
            let fills = must_fill && onto.is_none() && (under.is_some() || down > 0);
            useful
                .or(fills
                    .then(|| -1 - i32::from(under.is_some_and(|under| is_linked(under, card)))))
        }
    }
}

impl Heuristic for Spider {
    #[inline(always)]
    fn suggest(&self, state: &State, _: Seat, _: &mut Rng) -> Move {
        self.best_move(state)
    }

    fn candidate_moves(&self, state: &State, _: Seat) -> MoveList {
        self.useful_moves(state)
    }
}
