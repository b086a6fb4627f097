//! Fast ways to choose a move: bots of their own, and the rollouts of search.

mod beating;
pub mod bridge;
mod butterfly;
mod chukhny;
mod durak;
mod eroshki;
mod gypsy;
mod heap;
mod hearts;
mod joker;
mod luck;
mod millers;
mod patience;
mod shops;
mod tricks;
mod variant;
mod volley;

pub use patience::Aide;

use crate::cards::{Card, CardSet, Rng};
use crate::error::Result;
use crate::game::{Event, Game, Luck, Move, MoveSet, Seat, Silent};
use crate::search::{Analysis, Pimc};
use crate::threads::Stop;

/// A game's rules of thumb.
pub trait Judgement: Game {
    /// How widely a search explores, in the units of the game's payoffs.
    fn exploration(&self) -> f32;

    /// Whether a search should judge only the move at hand, and leave all later ones to its
    /// rollouts. That suits a game in which the same move means something else in each world.
    #[inline(always)]
    fn is_searched_flat(&self) -> bool {
        false
    }

    /// By how much another move must beat the one suggested for a search to prefer it. Where moves
    /// differ by less than the noise, this keeps a search from doing worse than none.
    fn trust(&self) -> f32 {
        0.0
    }

    /// Whether a match is won by the lowest total of the scores.
    fn points_are_bad(&self) -> bool {
        false
    }

    /// Whether the seat on turn has nothing to go by, so that any move is as good as another.
    #[inline(always)]
    fn is_blind(&self, _state: &Self::State) -> bool {
        false
    }

    /// The legal moves that a search should weigh; never none.
    #[inline(always)]
    fn worth_trying(&self, state: &Self::State, seat: Seat) -> Self::Moves {
        self.legal(state, seat)
    }

    /// Only a patience has one.
    fn aide(&self) -> Option<&dyn Aide<Self>>
    where
        Self: Sized,
    {
        None
    }

    /// A sound legal move. It may read the seat's own cards, what is public, and which cards are
    /// hidden, but never where a hidden card lies: the conformance suite checks that.
    fn suggest(&self, state: &Self::State, seat: Seat, rng: &mut Rng) -> Move;

    /// Weighs the moves by solving sampled worlds exactly, if the game has a solver.
    fn solve(&self, _question: &Question<Self>, _stop: Stop) -> Option<Result<Analysis>> {
        None
    }
}

/// A seat's choice, with what its view holds.
pub struct Question<'a, G: Game + ?Sized> {
    pub state: &'a G::State,
    pub events: &'a [Event],
    pub seat: Seat,
    pub search: Pimc,
    pub rng: &'a Rng,
    /// Whether only the best move is wanted, so that a choice that cannot matter needs no search.
    pub is_for_choosing: bool,
}

pub trait Policy<G: Game> {
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, rng: &mut Rng) -> Move;
}

/// Any legal move, each as likely as the next.
#[derive(Clone, Copy)]
pub struct Uniform;

impl<G: Game> Policy<G> for Uniform {
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, rng: &mut Rng) -> Move {
        game.legal(state, seat).pick(rng)
    }
}

/// The game's rules of thumb.
#[derive(Clone, Copy)]
pub struct Heuristic;

impl<G: Judgement> Policy<G> for Heuristic {
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, rng: &mut Rng) -> Move {
        game.suggest(state, seat, rng)
    }
}

/// Plays until the deal ends or `most_moves` are made, and returns the number made.
#[inline(always)]
pub fn play_out<G: Game>(
    game: &G,
    state: &mut G::State,
    most_moves: usize,
    policy: &mut impl Policy<G>,
    rng: &mut Rng,
) -> usize {
    let luck = if G::HAS_LUCK { Luck::seeded(rng) } else { Luck::NONE };
    for made in 0..most_moves {
        let Some(seat) = game.turn(state) else { return made };
        let mv = policy.choose(game, state, seat, rng);
        game.advance(state, (seat, mv), |nth, chance| luck.pick(made, nth, chance), &mut Silent);
    }
    most_moves
}

/// The card of most merit; of equals, the first. There must be one.
#[inline(always)]
fn best_by(cards: CardSet, merit: impl Fn(Card) -> i32) -> Card {
    let mut best = i64::MIN;
    for card in cards {
        best = best.max((i64::from(merit(card)) << 6) | (63 - card.index() as i64));
    }
    Card::at(!best as usize & 63)
}
