//! The positions that a view has passed through.

use std::sync::Arc;

use super::View;
use crate::cards::Rng;
use crate::error::Result;
use crate::game::{Game, Move, Silent};

impl<G: Game> View<G> {
    /// Visits each earlier position with the move made in it, and returns the present one. All are
    /// of one deal that fits the view, and that deal stays the same until a new card is seen.
    pub fn retrace(&self, mut visit: impl FnMut(&G::State, Move)) -> Result<G::State> {
        let (now, events) = (self.now(), self.events().to_vec());
        let copy = View::new(
            self.rules.clone(),
            self.seat(),
            &self.start,
            events,
            *now.state,
            now.moves_made,
        );
        let world = Arc::new(copy).sample(Rng::new(0))?;
        let (game, past) = (&self.rules.game, world.past()?);
        let (mut state, mut pick) =
            (game.begin(&past.layout, &mut Silent), super::deal::again(&past.picks));
        for &(seat, mv) in &past.moves {
            visit(&state, mv);
            game.advance(&mut state, (seat, mv), &mut pick, &mut Silent);
        }
        Ok(state)
    }
}
