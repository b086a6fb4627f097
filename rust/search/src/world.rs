//! The board that a search plays on. Only these methods are compiled for each game, and each does
//! enough work to be worth a dynamic call.

use cardcore::belief::Sampler;
use cardcore::cards::Rng;
use cardcore::cpu::Cpu;
use cardcore::game::{Board, Chance, GameBoard, Luck, Move, MoveSet, Seat, SeatSet, Silent};

use crate::{Heuristic, MoveMask};

/// Who moves next in a simulation.
#[derive(Clone, Copy)]
pub struct Decision {
    /// The searcher, whenever it may move in secret. Otherwise the seat on turn.
    pub seat: Seat,
    /// Whether the tree branches here. It does not on a blind move, or on another seat's secret
    /// move, which would let the searcher's later moves depend on what it never saw.
    pub branches: bool,
}

/// The settings of a playout.
#[derive(Clone, Copy)]
pub struct Playout {
    /// It stops after this many moves, if the deal has not ended.
    pub max_moves: usize,
    /// The seed of its chance events.
    pub luck: Luck,
    /// The processor features to use.
    pub cpu: Cpu,
}

/// A determinization: a board with every card placed, and the game's rules of thumb.
pub trait World: Board {
    /// An independent copy.
    fn fork(&self) -> Box<dyn World>;

    /// Becomes `root`, with the sampler's last draw for the hidden cards.
    fn determinize(&mut self, root: &dyn Board, sampler: &Sampler);

    /// As [`Heuristic::suggest`].
    fn suggest(&self, seat: Seat, rng: &mut Rng) -> Move;

    /// As [`Heuristic::is_blind`].
    fn is_blind(&self) -> bool;

    /// The next decision, with its candidates in `moves`; `None` when the deal is over.
    fn decision(&self, searcher: Seat, is_root: bool, moves: &mut MoveMask) -> Option<Decision>;

    /// Plays on with uniformly random moves. Returns the number of moves made.
    fn play_randomly(&mut self, playout: &Playout, rng: &mut Rng) -> usize;

    /// The same, but `seats` play by rules of thumb. There is one stream for all, or one a seat.
    fn play_by_heuristic(&mut self, playout: &Playout, seats: SeatSet, rngs: &mut [Rng]) -> usize;

    /// Interleaves two random playouts, if the game allows it, to hide the latency of each. It
    /// stops when either ends, and returns the number of moves made in each.
    fn play_in_lockstep(
        &mut self,
        other: &mut dyn World,
        playout: &Playout,
        rngs: &mut [Rng; 2],
    ) -> usize;
}

impl dyn World {
    /// A playout by any chooser, with a dynamic call for each step.
    pub fn play_out(
        &mut self,
        playout: &Playout,
        choose: &mut dyn FnMut(&dyn World, Seat) -> Move,
    ) -> usize {
        let mut made = 0;
        while let Some(seat) = self.turn().filter(|_| made < playout.max_moves) {
            let mv = choose(self, seat);
            self.play(seat, mv, &mut |nth, chance| playout.luck.pick(made, nth, chance));
            made += 1;
        }
        made
    }

    /// [`World::play_by_heuristic`], with a dynamic call for each step.
    pub fn play_out_by_heuristic(
        &mut self,
        playout: &Playout,
        seats: SeatSet,
        rngs: &mut [Rng],
    ) -> usize {
        let last = rngs.len() - 1;
        self.play_out(playout, &mut |world, seat| {
            let rng = &mut rngs[seat.index().min(last)];
            if seats.contains(seat) {
                world.suggest(seat, rng)
            } else {
                world.random_move(seat, rng)
            }
        })
    }
}

/// The same playout with everything inlined. The state is copied so that it can stay in registers.
#[inline(always)]
fn play_out<G: Heuristic>(
    board: &mut GameBoard<G>,
    playout: Playout,
    mut choose: impl FnMut(&G, &G::State, Seat) -> Move,
) -> usize {
    let game = &*board.game;
    let mut state = board.state;
    let mut made = 0;
    while let Some(seat) = game.turn(&state).filter(|_| made < playout.max_moves) {
        let mv = choose(game, &state, seat);
        let pick = |nth, chance| playout.luck.pick(made, nth, chance);
        game.advance(&mut state, seat, mv, pick, &mut Silent);
        made += 1;
    }
    board.state = state;
    made
}

impl<G: Heuristic> World for GameBoard<G> {
    fn fork(&self) -> Box<dyn World> {
        Box::new(Self { game: self.game.clone(), state: self.state })
    }

    fn determinize(&mut self, root: &dyn Board, sampler: &Sampler) {
        self.state = *G::state(root);
        sampler.zones().for_each(|(zone, cards)| self.game.put(&mut self.state, zone, cards));
    }

    fn suggest(&self, seat: Seat, rng: &mut Rng) -> Move {
        self.game.suggest(&self.state, seat, rng)
    }

    fn is_blind(&self) -> bool {
        self.game.is_blind(&self.state)
    }

    fn decision(&self, searcher: Seat, is_root: bool, moves: &mut MoveMask) -> Option<Decision> {
        let turn = self.turn()?;
        let is_ours = is_root || self.is_secret() && self.actors().contains(searcher);
        let seat = if is_ours { searcher } else { turn };
        moves.set(&self.game.candidate_moves(&self.state, seat));
        Some(Decision { seat, branches: (is_ours || !self.is_secret()) && !self.is_blind() })
    }

    fn play_randomly(&mut self, playout: &Playout, rng: &mut Rng) -> usize {
        let played = playout.cpu.try_run(
            #[inline(always)]
            || {
                let mut local = rng.clone();
                let mut played =
                    self.game.play_randomly(&mut self.state, playout.max_moves, &mut local);
                if self.game.turn(&self.state).is_some() {
                    played += play_out(
                        self,
                        Playout { max_moves: playout.max_moves - played, ..*playout },
                        #[inline(always)]
                        |game, state, seat| game.legal(state, seat).pick(&mut local),
                    );
                }
                *rng = local;
                played
            },
        );
        played.unwrap_or_else(|| {
            <dyn World>::play_out(self, playout, &mut |world, seat| world.random_move(seat, rng))
        })
    }

    fn play_by_heuristic(&mut self, playout: &Playout, seats: SeatSet, rngs: &mut [Rng]) -> usize {
        let last = rngs.len() - 1;
        let played = playout.cpu.try_run(
            #[inline(always)]
            || {
                play_out(
                    self,
                    *playout,
                    #[inline(always)]
                    |game, state, seat| {
                        let rng = &mut rngs[seat.index().min(last)];
                        if seats.contains(seat) {
                            game.suggest(state, seat, rng)
                        } else {
                            game.legal(state, seat).pick(rng)
                        }
                    },
                )
            },
        );
        played.unwrap_or_else(|| <dyn World>::play_out_by_heuristic(self, playout, seats, rngs))
    }

    fn play_in_lockstep(
        &mut self,
        other: &mut dyn World,
        playout: &Playout,
        rngs: &mut [Rng; 2],
    ) -> usize {
        if !G::PLAYS_IN_LOCKSTEP {
            return 0;
        }
        let made = playout.cpu.try_run(
            #[inline(always)]
            || {
                let game = &*self.game;
                let [mut one, mut two] = [self.state, *G::state(other)];
                let [mut one_rng, mut two_rng] = rngs.clone();
                let mut made = 0;
                let no_chance = |_, chance: Chance| chance.first();
                while made < playout.max_moves
                    && let (Some(one_seat), Some(two_seat)) = (game.turn(&one), game.turn(&two))
                {
                    let one_mv = game.legal(&one, one_seat).pick(&mut one_rng);
                    let two_mv = game.legal(&two, two_seat).pick(&mut two_rng);
                    game.advance(&mut one, one_seat, one_mv, no_chance, &mut Silent);
                    game.advance(&mut two, two_seat, two_mv, no_chance, &mut Silent);
                    made += 1;
                }
                [self.state, *G::state_mut(other)] = [one, two];
                *rngs = [one_rng, two_rng];
                made
            },
        );
        made.unwrap_or(0)
    }
}
