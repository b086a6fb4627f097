//! A game's rules of thumb.

use cardcore::cards::Rng;
use cardcore::game::{Game, Move, Seat};

/// Rules of thumb. They are the `Heuristic` bot, and the default rollout policy.
pub trait Heuristic: Game {
    /// Whether all deals take about the same number of moves, as in a trick game, so that two can
    /// be played in lockstep. Such a game must have no chance after the deal.
    const PLAYS_IN_LOCKSTEP: bool = false;

    /// A sound legal move. It may read the seat's own cards, what is public, and which cards are
    /// hidden, but never where a hidden card lies. The conformance suite checks that.
    fn suggest(&self, state: &Self::State, seat: Seat, rng: &mut Rng) -> Move;

    /// A quicker way to make random moves, if the game has one. It makes up to `max_moves`, and
    /// returns their number. They must be the very moves that the rules would make with this `rng`,
    /// and leave nothing to chance.
    #[inline(always)]
    fn play_randomly(&self, _: &mut Self::State, _max_moves: usize, _: &mut Rng) -> usize {
        0
    }

    /// Whether the seat on turn has no information to choose by, as in a blind draw. No bot
    /// searches then.
    #[inline(always)]
    fn is_blind(&self, _state: &Self::State) -> bool {
        false
    }

    /// The legal moves that a tree search should try; at least one.
    #[inline(always)]
    fn candidate_moves(&self, state: &Self::State, seat: Seat) -> Self::Moves {
        self.legal(state, seat)
    }
}
