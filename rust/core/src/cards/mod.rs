//! Cards, sets of them, decks, and the generator that shuffles them.

mod bits;
mod card;
mod deck;
mod rng;
mod set;
mod text;

pub use bits::{Ones, nth_one};
pub use card::{Card, Rank, Suit};
pub use deck::{CardList, MAX_CARDS, deck_of};
pub(crate) use rng::Given;
pub use rng::{AnyRandom, Entropy, Random, Rng, fresh_seed};
pub use set::{CardSet, best_by, covers_of};
pub(crate) use text::write_cards;
pub use text::{read_card, read_cards, read_rank, read_suit, with_each_joker};
