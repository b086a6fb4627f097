//! Where the deals of a batch or an environment start.

use std::sync::Arc;

use cardcore::cards::Rng;
use cardcore::error::Result;
use cardcore::game::Luck;
use cardcore::table::{Deal, Position, View};

/// A position to play on from, again and again. Chance is drawn anew each time.
pub enum Source {
    /// Every card lies where it does in this deal.
    Deal(Box<Deal>),
    /// The cards that this view hides are sampled each time.
    View(Arc<View>),
}

impl Source {
    /// For a view, its hidden cards are stand-ins.
    pub fn position(&self) -> &Position {
        match self {
            Self::Deal(deal) => deal.position(),
            Self::View(view) => view.position(),
        }
    }

    /// The stream that a deal with this randomness draws its hidden cards and its luck from.
    pub(crate) fn stream(rng: &Rng) -> Rng {
        rng.stream(u64::MAX)
    }

    /// One deal.
    pub(crate) fn deal(&self, rng: &Rng) -> Result<Deal> {
        match self {
            Self::Deal(deal) => {
                let mut deal = Deal::clone(deal);
                deal.set_luck(Luck::seeded(&mut Self::stream(rng)));
                Ok(deal)
            }
            Self::View(view) => view.sample(Self::stream(rng)),
        }
    }
}
