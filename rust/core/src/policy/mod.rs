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
pub mod learned;
mod luck;
mod millers;
mod patience;
mod shops;
mod tricks;
mod variant;
mod volley;

pub use patience::Aide;

use crate::cards::{Card, CardSet, Rng};
use crate::cpu::Cpu;
use crate::error::Result;
use crate::game::{Game, Luck, Move, MoveSet, Seat, Silent};
use crate::search::exact::{self, Key};
use crate::search::{Analysis, Effort, Ismcts, Pimc, Solution};
use crate::table::{Deal, View};
use crate::threads::Stop;

/// A game's rules of thumb.
pub trait Judgement: Game + Sized {
    /// Whether a tree of its moves is of no use, so that every level of play needs its solver.
    const NEEDS_SOLVER: bool = false;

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
    fn aide(&self) -> Option<&dyn Aide<Self>> {
        None
    }

    /// A sound legal move. It may read the seat's own cards, what is public, and which cards are
    /// hidden, but never where a hidden card lies: the conformance suite checks that.
    fn suggest(&self, state: &Self::State, seat: Seat, rng: &mut Rng) -> Move;

    /// Weighs the moves by solving sampled worlds exactly, if the game has a solver.
    fn weigh_worlds(&self, _question: &Question<Self>, _stop: Stop) -> Option<Result<Analysis>> {
        None
    }

    /// The strongest search, where the game has a better one than the tree of `limits`.
    fn master(
        &self,
        _question: &Question<Self>,
        _limits: Ismcts,
        _stop: Stop,
    ) -> Option<Result<Analysis>> {
        None
    }

    /// Best play with every card known.
    fn solve_openly(&self, deal: &Deal<Self>, effort: &mut Effort) -> Result<Solution> {
        exact::solve(deal, effort)
    }

    /// Whether what one side gains from here on, the only other one loses.
    fn is_two_sided(&self, _state: &Self::State) -> bool {
        self.players() == 2 * self.side(Seat::at(0)).len()
    }

    /// Whether so little is left that the exact solver is quick.
    fn is_endgame(&self, _state: &Self::State) -> bool {
        false
    }

    /// The least and the most that a seat can still be paid, with two sides.
    #[inline(always)]
    fn prospects(&self, _state: &Self::State, _seat: Seat) -> (f64, f64) {
        (-1.0, 1.0)
    }

    /// What decides the rest of the deal, in a position that the exact solver should remember.
    #[inline(always)]
    fn landmark(&self, state: &Self::State) -> Option<Key> {
        Some(Key::of(state))
    }

    /// Adds the moves that the exact solver must try, each with its promise. It may read every card.
    fn rank(&self, state: &Self::State, seat: Seat, _cpu: Cpu, moves: &mut Vec<(i32, Move)>) {
        let liked = self.suggest(state, seat, &mut Rng::new(0));
        self.legal(state, seat).for_each(|mv| moves.push((i32::from(mv == liked), mv)));
    }
}

/// A choice that the view's seat has to make.
pub struct Question<'a, G: Game> {
    pub view: &'a View<G>,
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
