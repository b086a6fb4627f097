//! What a deal and a view of it have in common.

use super::Table;
use crate::cards::Card;
use crate::error::{Result, counted, refusal};
use crate::game::{Board, Concession, Move, MoveVec, Outcome, Seat, SeatSet, Spec, Zone};
use crate::sort::insertion_sort;

/// A board, with its game and the count of moves that the move limit applies to.
#[derive(Clone)]
pub struct Position {
    /// The game and the match.
    pub table: Table,
    /// In a view, its hidden zones hold stand-ins.
    pub board: Box<dyn Board>,
    /// The moves since the deal.
    pub moves_made: usize,
    /// Who ended the deal early, and how. The board stays as it was.
    pub conceded: Option<(Seat, Concession)>,
}

impl Position {
    /// The position before the first move.
    pub(super) fn opening(table: &Table, board: Box<dyn Board>) -> Self {
        Self { table: table.clone(), board, moves_made: 0, conceded: None }
    }

    /// The game's constants.
    #[inline]
    pub fn spec(&self) -> &Spec {
        &self.table.rules.spec
    }

    /// The moves that the limit still allows; none after a concession.
    #[inline]
    pub fn moves_left(&self) -> usize {
        if self.conceded.is_some() { 0 } else { self.table.rules.max_moves - self.moves_made }
    }

    /// The seat to act, or `None` when the deal is over.
    #[inline]
    pub fn turn(&self) -> Option<Seat> {
        self.board.turn().filter(|_| self.moves_left() > 0)
    }

    #[inline]
    fn actor_set(&self) -> SeatSet {
        if self.moves_left() > 0 { self.board.actors() } else { SeatSet::EMPTY }
    }

    /// Every seat that may act, clockwise from the one on turn.
    pub fn actors(&self) -> Vec<Seat> {
        self.turn().into_iter().flat_map(|turn| self.actor_set().clockwise_from(turn)).collect()
    }

    /// A seat's moves in the order of their ids; none if it may not act.
    #[inline]
    pub fn legal_moves(&self, seat: Seat) -> MoveVec {
        if self.actor_set().contains(seat) { self.board.legal_moves(seat) } else { MoveVec::new() }
    }

    /// The seat that acts: the one named, or else the one on turn.
    pub fn actor(&self, seat: Option<Seat>) -> Result<Seat> {
        match (self.turn(), seat) {
            (None, _) => Err(refusal!("deal_over").into()),
            (Some(turn), Some(seat)) if !self.actor_set().contains(seat) => {
                Err(refusal!("not_your_turn.seat", seat, turn).into())
            }
            (Some(turn), seat) => Ok(seat.unwrap_or(turn)),
        }
    }

    /// The seat that makes the move, if it is legal.
    #[inline(always)]
    pub fn check(&self, seat: Option<Seat>, mv: Move) -> Result<Seat> {
        match seat.or_else(|| self.board.turn()) {
            Some(seat) if self.moves_left() > 0 && self.board.allows(seat, mv) => Ok(seat),
            _ => self.refuse(seat, mv),
        }
    }

    #[cold]
    fn refuse(&self, seat: Option<Seat>, mv: Move) -> Result<Seat> {
        Err(self.board.why_not(self.actor(seat)?, mv).into())
    }

    /// What a typed move means here: a bare card stands for the one legal move that uses it.
    pub fn meaning(&self, seat: Option<Seat>, typed: Move) -> Result<Move> {
        let seat = self.actor(seat)?;
        if self.board.allows(seat, typed) {
            return Ok(typed);
        }
        self.table.rules.vocabulary.meaning(typed, &self.board.legal_moves(seat))
    }

    /// The cards of a zone: top first if it is ordered, and otherwise sorted as a hand is.
    pub fn cards_in(&self, zone: Zone) -> Vec<Card> {
        let mut cards = self.board.cards_in(zone).to_vec();
        if !zone.is_ordered() {
            insertion_sort(&mut cards, |&card| self.board.hand_order(zone.owner(), card));
        }
        cards
    }

    /// The stage that play has reached.
    pub fn phase(&self) -> &'static str {
        if self.turn().is_some() { self.board.phase() } else { "over" }
    }

    /// The scores, and once the deal is over its ending and payoffs.
    pub fn outcome(&self) -> Outcome {
        let outcome = self.board.outcome();
        let Some((seat, concession)) = self.conceded else {
            return if self.moves_left() > 0 { outcome } else { outcome.cut_short() };
        };
        let own = self.board.conceded(seat, concession.tricks());
        let outcome = own.unwrap_or_else(|| outcome.lost_by_side(self.spec(), seat));
        Outcome { ending: Some(concession.ending()), ..outcome }
    }

    /// Such as "3 moves made, seat 1 to act". It names no card.
    pub fn summary(&self) -> String {
        let standing = match self.outcome().ending {
            Some(ending) => ending.name().into(),
            None => format!("seat {} to act", self.turn().unwrap_or_default()),
        };
        format!("{} made, {standing}", counted(self.moves_made, "move"))
    }
}
