//! One deal of self-play.

use cardcore::cards::{Random, Rng};
use cardcore::game::{Game, Layout, Origin, Seat, Silent};
use cardcore_games::patience_network::Inputs;

/// What a deal has to teach.
#[derive(Default)]
pub struct Episode {
    pub choices: Vec<Choice>,
    pub is_won: bool,
    /// The reward if it was lost.
    pub consolation: f32,
}

/// An exit that was taken.
pub struct Choice {
    pub inputs: Inputs,
    /// What the network gave it.
    pub log_odds: f32,
    /// An exit that was passed over, and its value one step later, with the same luck.
    pub rival: Option<(Inputs, f32)>,
}

/// The start of a random deal.
pub fn shuffled<G: Game>(game: &G, rng: &mut Rng) -> G::State {
    let seat = Seat::at(0);
    let mut deck = game.spec().cards;
    rng.shuffle(&mut deck);
    game.begin(&Layout::dealt(Origin::Shuffle, seat, &deck, &game.deal_order(seat)), &mut Silent)
}
