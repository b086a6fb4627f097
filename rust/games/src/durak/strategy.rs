//! Durak by rule of thumb: shed low plain cards, lead pairs, keep trumps until the stock is gone.

use cardcore::cards::{Card, CardSet, Rank, Rng};
use cardcore::cpu::Cpu;
use cardcore::error::Result;
use cardcore::game::{Board, Cause, Event, Game, Key, Move, Rules, Seat, Zone};
use cardcore::threads::Stop;
use cardcore_search::comparison::Measures;
use cardcore_search::endgame::Proofs;
use cardcore_search::learned::Abstraction;
use cardcore_search::learned_play::{self, Effort};
use cardcore_search::{
    Analysis, ExactHints, Heuristic, NodeBudget, SearchRequest, Strategy, Tuning, World, endgame,
};

use super::features::cheapest_covers;
use super::{Durak, Phase, State};
use crate::bouts::moves::{Action, Moves, PASS};
use crate::bouts::tactics::{cover_all, sparing_jokers};
use crate::bouts::{Covers, moves};
use crate::common::TAKE;
use crate::common::tactics::{change_of_plan, cheapest, hardest, lead_with_mates};

/// What each further card of the rank adds to a lead, before and in the endgame of two players.
const PAIR_WORTH: [i32; 2] = [3, 6];
/// With no stock and one opponent, trumps are thrown in once this few other cards are left.
const NEARLY_OUT: usize = 4;
/// While the stock is longer than this, a high trump is worth more than a small bout.
const LONG_STOCK: usize = 4;
const SMALL_BOUT: usize = 3;
/// The endgame solver gets this many nodes for each simulation allowed.
const NODES_PER_SIMULATION: u64 = 100;
/// It gets at least this many however few the simulations, so that a win is kept.
const LEAST_NODES: u64 = 3_000_000;
/// And this many, some tens of milliseconds, however short the time.
const LEAST_NODES_IN_HASTE: u64 = 200_000;

impl Heuristic for Durak {
    #[inline(always)]
    fn play_randomly(&self, state: &mut State, max_moves: usize, rng: &mut Rng) -> usize {
        self.random_playout(state, max_moves, rng)
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _rng: &mut Rng) -> Move {
        let hand = state.held.hand(seat);
        let rule = self.covers(state);
        if state.phase == Phase::Defend {
            match pass_it_on(state, &self.legal(state, seat)) {
                Some(passed_on) => passed_on,
                None => cover(state, hand, rule).unwrap_or(TAKE),
            }
        } else if state.table.is_empty() {
            Move::of(match change_of_plan(&state.held, hand) {
                Some(card) => card,
                None => lead(state, hand, self.dealing.deck - hand - state.held.discard, rule),
            })
        } else {
            throw_in(state, hand).map_or(PASS, Move::of)
        }
    }
}

impl Strategy for Durak {
    fn tuning(&self) -> Tuning {
        Tuning::WIN_OR_LOSE
    }

    /// He plays one card at a time and always the cheapest, throws in only low cards, and never
    /// transfers. While there is a stock, he takes rather than spend a high trump.
    fn beginners_move(&self, board: &dyn Board, seat: Seat, _: &mut Rng) -> Option<Move> {
        let state = Self::state(board);
        let hand = state.held.hand(seat);
        let trumps = state.held.trumps | CardSet::JOKERS;
        let has_stock = !state.held.stock.is_empty();
        let lowest = |cards: CardSet| cheapest(cards - CardSet::JOKERS, trumps).or(cards.first());
        let high: CardSet = [Rank::JACK, Rank::QUEEN, Rank::KING, Rank::ACE]
            .into_iter()
            .flat_map(CardSet::rank)
            .collect();
        Some(match state.phase {
            Phase::Defend => {
                let spare = if has_stock && state.table.len() < 4 {
                    hand - (trumps & high) - CardSet::JOKERS
                } else {
                    hand
                };
                let rule = self.covers(state);
                let target = hardest(state.open, trumps).filter(|_| {
                    cheapest_covers(spare, state.open, state.held.trumps, rule).is_some()
                });
                target
                    .and_then(|it| Some(moves::cover(lowest(spare & rule.of(it))?, it)))
                    .unwrap_or(TAKE)
            }
            _ if state.table.is_empty() => {
                Move::of(change_of_plan(&state.held, hand).or(lowest(hand))?)
            }
            Phase::Lead => PASS,
            _ => lowest(
                hand & (state.ranks - trumps - if has_stock { high } else { CardSet::EMPTY }),
            )
            .map_or(PASS, Move::of),
        })
    }

    /// While there is a stock: a high trump where a cheaper card would cover, or a trump in attack,
    /// which may be a low one once the stock is short. While it is long, leading a plain ace too.
    fn looks_foolish(&self, board: &dyn Board, seat: Seat, mv: Move) -> bool {
        let state = Self::state(board);
        let stock = state.held.stock.len();
        let high: CardSet =
            state.held.trumps.into_iter().filter(|card| card.rank() >= Rank::QUEEN).collect();
        match Action::from(mv) {
            _ if stock == 0 => false,
            Action::Cover { card, target } => {
                let cheaper = state.held.hand(seat) - high - CardSet::JOKERS;
                high.contains(card) && cheaper.meets(self.covers(state).of(target))
            }
            Action::Lay(card) => {
                let is_ace_led = state.table.is_empty() && card.rank() == Rank::ACE;
                let is_dear = state.held.trumps.contains(card) || is_ace_led;
                high.contains(card) || is_dear && stock > 2 * LONG_STOCK
            }
            _ => false,
        }
    }

    /// Who picks up this bout, and the seat's trumps once the stock is gone.
    fn measure(&self, [start, _]: [&dyn Board; 2], events: &[Event], seat: Seat) -> Measures {
        let held = &Self::state(start).held;
        let mut hand = held.hand(seat);
        let mut stock = held.stock.len();
        let mut taker = None;
        for event in events {
            let Event::Cards { cause, from, to, cards, .. } = *event else { continue };
            if matches!(cause, Cause::Take | Cause::Discard) {
                taker = taker.or(Some(to.owner()));
            }
            if stock > 0 {
                hand = if to == Zone::Hand(seat) { hand | cards } else { hand - cards };
                stock -= if matches!(from, Zone::Stock | Zone::Turned) { cards.len() } else { 0 };
            }
        }
        let is_opponent = |taker: Seat| !self.side(seat).contains(taker);
        vec![
            ("picks_up", f64::from(taker == Some(Some(seat)))),
            ("makes_take", f64::from(taker.flatten().is_some_and(is_opponent))),
            ("trumps", (hand & held.trumps).len() as f64),
        ]
    }

    fn abstraction(&self) -> &dyn Abstraction {
        self
    }

    fn exact_hints(&self) -> &dyn ExactHints {
        self
    }

    fn pimc(&self, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
        endgame::pimc(request, stop)
    }

    /// Plays a win that it can prove. Failing that, it searches for the likeliest move.
    fn expert(&self, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
        let search = |request: &SearchRequest, excluded: &[Move], stop: Stop| match request.weights
        {
            Some(weights) => {
                learned_play::search(request, weights, Effort::full(request), excluded, stop)
            }
            None => self.unlearned(request, stop),
        };
        if !self.is_endgame(&*request.position().board) {
            return search(request, &[], stop);
        }
        let mut limits = request.limits;
        let nodes = (limits.simulations * NODES_PER_SIMULATION).min(limits.work()).max(LEAST_NODES);
        let mut budget =
            NodeBudget::new(nodes, request.deadline(0.9), stop).at_least(LEAST_NODES_IN_HASTE);
        let proofs = Proofs::find(request, &mut budget)?;
        if let Some(best) = proofs.winning {
            return Ok(request.analysis(vec![best], 1));
        }
        // With one world, more rollouts tell little.
        limits.simulations = limits.simulations.min(1000);
        Ok(proofs.correct(search(&SearchRequest { limits, ..*request }, proofs.excluded(), stop)?))
    }
}

impl ExactHints for Durak {
    fn has_two_sides_left(&self, board: &dyn Board) -> bool {
        let state = Self::state(board);
        state.held.playing.len() <= 2
    }

    /// Two are left, and each knows every card.
    fn is_endgame(&self, board: &dyn Board) -> bool {
        let state = Self::state(board);
        let stock = &state.held.stock;
        state.held.playing.len() == 2 && stock.len() == usize::from(stock.turned().is_some())
    }

    fn payoff_bounds(&self, _: &dyn Board, seat: Seat) -> (f64, f64) {
        let side = self.side(seat).len();
        (-1.0, side as f64 / (self.options.players - side) as f64)
    }

    fn transposition_key(&self, board: &dyn Board) -> Option<Key> {
        let state = Self::state(board);
        state.table.is_empty().then(|| Key::of(&(&state.held, state.defender, self.turn(state))))
    }

    fn order_moves(&self, world: &dyn World, seat: Seat, cpu: Cpu, moves: &mut Vec<(i32, Move)>) {
        let state = Self::state(world);
        cpu.run(
            #[inline(always)]
            || {
                let hand = state.held.hand(seat);
                let trumps = state.held.trumps;
                let theirs = state
                    .held
                    .playing
                    .without(seat)
                    .iter()
                    .fold(CardSet::EMPTY, |all, it| all | state.held.hand(it));
                let coverable = self.covered_by(theirs, trumps);
                // The numbers were tuned for short proofs, not for good play: a move that makes
                // someone take lengthens the deal.
                let score = |mv: Move| {
                    let card = Action::from(mv).card().unwrap_or(Card::at(0));
                    let rank = CardSet::rank_of(card);
                    let mates = (hand & rank).len() as i32;
                    let cost = 2 * card.rank().index() as i32;
                    let is_trump = i32::from(trumps.contains(card));
                    match mv.into() {
                        Action::Take => -200,
                        Action::Pass => -70,
                        Action::Cover { .. } => {
                            let to_be_thrown = (theirs & (rank - state.ranks)).len() as i32;
                            -cost - 4 * is_trump - 12 * to_be_thrown - 2 * mates
                        }
                        _ => {
                            let must_be_taken = i32::from(!coverable.contains(card));
                            let draws_a_trump = i32::from(!theirs.meets(CardSet::above(card)));
                            let may_come_back =
                                i32::from(self.options.transfer && theirs.meets(rank));
                            2 * draws_a_trump
                                - cost
                                - 16 * is_trump
                                - 6 * mates
                                - 20 * must_be_taken
                                - 4 * may_come_back
                        }
                    }
                };
                self.for_each_candidate(
                    state,
                    seat,
                    #[inline(always)]
                    |mv| moves.push((score(mv), mv)),
                );
            },
        );
    }
}

/// `elsewhere` is every card still in play that is not in the hand.
#[inline(always)]
fn lead(state: &State, hand: CardSet, elsewhere: CardSet, rule: Covers) -> Card {
    let trumps = state.held.trumps;
    let endgame = state.held.stock.is_empty() && state.held.playing.len() == 2;
    let mut choices = hand;
    if endgame {
        // If one rank alone can be covered, lead the rest first and go out with that one.
        let weak: CardSet =
            hand.into_iter().filter(|&card| elsewhere.meets(rule.of(card))).collect();
        if weak == weak.lowest_rank() {
            choices = (hand - weak).or_if_empty(hand);
        }
    }
    // A joker that is led must be taken, and then it is the opponent's.
    let choices = (choices - CardSet::JOKERS).or_if_empty(sparing_jokers(hand));
    lead_with_mates(choices, hand, trumps, CardSet::rank_of, PAIR_WORTH[usize::from(endgame)])
}

#[inline(always)]
fn throw_in(state: &State, hand: CardSet) -> Option<Card> {
    let nearly_out = if state.held.playing.len() == 2 { NEARLY_OUT } else { 1 };
    let spare = match (state.held.stock.is_empty(), state.phase) {
        (true, Phase::Take) if !(hand - state.ranks).is_empty() => hand - state.held.trumps,
        (true, _) if (hand - state.ranks).len() <= nearly_out => hand,
        // High cards are no burden to the one who picks them up.
        (false, Phase::Take) => {
            hand - state.held.trumps - CardSet::rank(Rank::KING) - CardSet::rank(Rank::ACE)
        }
        _ => hand - state.held.trumps,
    };
    cheapest(spare & state.ranks, state.held.trumps)
}

/// Shows a trump for nothing, or transfers with a plain card; with a trump only at the end.
#[inline(always)]
fn pass_it_on(state: &State, legal: &Moves) -> Option<Move> {
    let spare = if state.held.stock.is_empty() {
        legal.transfers
    } else {
        legal.transfers - state.held.trumps
    };
    legal.shows.first().map(moves::show).or(cheapest(spare, state.held.trumps).map(moves::transfer))
}

/// The first cover of a plan that covers everything, hardest card first, if it is worth it.
#[inline(always)]
fn cover(state: &State, hand: CardSet, rule: Covers) -> Option<Move> {
    let trumps = state.held.trumps;
    let (first, spent) = cover_all(hand, state.open, trumps, rule, state.ranks)?;
    let is_high = |card: Card| card.is_joker() || card.rank() >= Rank::TEN;
    let spends_high_trump = (spent & (trumps | CardSet::JOKERS)).last().is_some_and(is_high);
    let cheap_to_take = state.held.stock.len() > LONG_STOCK && state.table.len() <= SMALL_BOUT;
    (!(spends_high_trump && cheap_to_take)).then_some(first)
}
