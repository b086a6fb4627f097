//! Rules of thumb for the trick games that options define: throw worthless cards, guard counting
//! ones, and lead trumps only from strength.

mod appraisal;
mod contract;
mod expert;
mod points;

use cardcore::cards::{Card, CardSet, Rng, best_by};
use cardcore::cpu::Cpu;
use cardcore::error::Result;
use cardcore::game::{Board, Event, Game, Key, Move, MoveSet, Rules, Seat};
use cardcore::threads::Stop;
use cardcore::tricks::tactics::{ENDGAME_CARDS, TrickContext, has_equal};
use cardcore_search::comparison::Measures;
use cardcore_search::learned::Abstraction;
use cardcore_search::{
    Analysis, ExactHints, Heuristic, HeuristicPolicy, SearchRequest, Strategy, Tuning, World,
    endgame,
};

use super::{DISCARDS, EXCHANGES, GIVES, PASS, Scoring, Stage, State, TrickGame};

impl Heuristic for TrickGame {
    const PLAYS_IN_LOCKSTEP: bool = true;

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _rng: &mut Rng) -> Move {
        if state.stage == Stage::Bid {
            return self.suggest_bid(state, seat);
        }
        let hand = state.play.hand(seat);
        let trick = &state.play.trick;
        let legal = CardSet::from(self.legal(state, seat).bits());
        let turned: CardSet = state.undealt.turned.into_iter().collect();
        let buried = if state.buried.0 == seat { state.buried.1 } else { CardSet::EMPTY };
        let to_play = state.playing.len() - 1 - trick.played();
        let context = TrickContext {
            ranking: self.ranking(state),
            card_points: &self.card_points,
            trick,
            hand,
            legal,
            unseen: self.deck - hand - state.play.gone() - turned - buried,
            opponents_left: if self.options.teams { to_play.div_ceil(2) } else { to_play },
        };
        let unwanted = || match self.options.scoring == Scoring::Fewest {
            true => best_by(legal, |card| context.ranking.strength(card).into()),
            false => context.cheapest(legal),
        };
        match state.stage {
            Stage::Discard => Move::of(unwanted()).plus(DISCARDS),
            Stage::Tribute { .. } | Stage::Return => Move::of(unwanted()).plus(GIVES),
            Stage::Exchange if (hand - context.ranking.trumps).is_empty() => PASS,
            Stage::Exchange => Move::of(unwanted()).plus(EXCHANGES),
            _ if legal.len() == 1 => Move::of(best_by(legal, |_| 0)),
            _ if self.has_bids() => Move::of(self.play_for_contract(state, seat, &context)),
            _ if self.options.scoring == Scoring::Fewest => Move::of(context.play_to_lose()),
            _ if !self.counters.is_empty() => Move::of(self.play_for_points(state, seat, &context)),
            _ if trick.played() > 0 && self.side(seat).contains(trick.winner()) => {
                Move::of(context.play_under_partner())
            }
            _ => Move::of(context.play_to_win()),
        }
    }
}

impl Strategy for TrickGame {
    fn tuning(&self) -> Tuning {
        if self.options.scoring == Scoring::Winner {
            return Tuning::WIN_OR_LOSE;
        }
        // About what one trick is worth, more in a long deal.
        let tricks = f32::from(self.options.hand) * f32::from(self.options.parts);
        let counted: i32 =
            self.counters.into_iter().map(|card| self.card_points[card.index()].abs()).sum();
        let a_trick = f32::from(self.options.trick_points).abs() + counted as f32 / tricks;
        // About what hangs on a contract of a fair share of the tricks.
        let fair = self.options.hand.div_ceil(self.spec().sides() as u8);
        let points = &self.options.bid_points;
        let at_stake =
            points.for_contract(fair, fair).abs_diff(points.for_contract(fair, fair - 1));
        Tuning::exploring((0.4 * (tricks.sqrt() * a_trick + at_stake as f32)).max(0.1))
    }

    fn unlearned(&self, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
        if Self::state(&*request.position().board).bids.tricks > 0 {
            expert::search(self, request, stop)
        } else {
            self.level(request, &HeuristicPolicy, stop)
        }
    }

    /// Before the play he follows the rules of thumb. Then he wants every trick, unless he has bid
    /// nil, or has made an exact bid, or tricks count against him.
    fn beginners_move(&self, board: &dyn Board, seat: Seat, rng: &mut Rng) -> Option<Move> {
        let state = Self::state(board);
        if state.stage != Stage::Play {
            return Some(self.suggest(state, seat, rng));
        }
        let is_made = |bid| {
            bid == state.play.tricks[seat.index()]
                && (bid == 0 || self.options.bid_points.exact > 0)
        };
        let wants =
            self.options.scoring != Scoring::Fewest && !state.bids.of(seat).is_some_and(is_made);
        let legal = self.legal(state, seat).bits().into();
        let points = |card: Card| self.card_points[card.index()];
        Some(Move::of(self.table(board, false).beginners_card(seat, legal, wants, points)))
    }

    /// Giving points to an opponent's trick, with a worthless card of the same suit in hand; or an
    /// ace or a ten, with any worthless plain card.
    fn looks_foolish(&self, board: &dyn Board, seat: Seat, mv: Move) -> bool {
        let state = Self::state(board);
        if state.stage != Stage::Play || self.options.scoring == Scoring::Fewest {
            return false;
        }
        let table = self.table(board, false);
        let points = |card: Card| self.card_points[card.index()];
        let ranking = self.ranking(state);
        let others = match points(mv.card()) {
            ..=0 => CardSet::EMPTY,
            1..10 => ranking.suit_of(mv.card()),
            _ => ranking.suit_of(mv.card()) | !ranking.trumps,
        };
        let legal = CardSet::from(self.legal(state, seat).bits());
        !self.options.teams
            && !table.winners().contains(mv.card())
            && (legal & others).into_iter().any(|card| points(card) == 0)
    }

    /// A bid is made by just so many tricks where that is paid for, and a nil by none.
    fn measure(&self, [_, end]: [&dyn Board; 2], _: &[Event], seat: Seat) -> Measures {
        let state = Self::state(end);
        let points = &self.options.bid_points;
        let contract = state.bids.contract(self.side(seat));
        let taken = self.tricks_of_side(state, seat);
        let is_made = state.bids.of(seat).is_some_and(|bid| match bid {
            0 => state.play.tricks[seat.index()] == 0,
            _ if points.exact > 0 || points.bonus > 0 => taken == contract,
            _ => taken >= contract,
        });
        vec![("makes_bid", f64::from(is_made))]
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
}

impl ExactHints for TrickGame {
    fn is_endgame(&self, board: &dyn Board) -> bool {
        let state = Self::state(board);
        self.is_last_part(state) && state.play.held().len() <= ENDGAME_CARDS
    }

    fn payoff_bounds(&self, board: &dyn Board, seat: Seat) -> (f64, f64) {
        let state = Self::state(board);
        if !self.is_last_part(state) || self.has_bids() {
            return (f64::NEG_INFINITY, f64::INFINITY);
        }
        let play = &state.play;
        let a_trick = i32::from(self.options.trick_points);
        let lead = self.points_of_side(state, seat)
            - self.points_of_side(state, seat.plus(1, self.options.players));
        let counters = ((play.held() | play.trick.cards) & self.counters).into_iter();
        let tricks = play.hands.iter().map(|hand| hand.len() as i32).max().unwrap_or(0);
        let open = tricks * a_trick.abs()
            + counters.map(|card| self.card_points[card.index()].abs()).sum::<i32>();
        let (least, most) = (lead - open, lead + open);
        match self.options.scoring {
            Scoring::Most => (f64::from(least) / 2.0, f64::from(most) / 2.0),
            Scoring::Fewest => (f64::from(-most) / 2.0, f64::from(-least) / 2.0),
            Scoring::Winner => (least.signum().into(), most.signum().into()),
        }
    }

    /// Which cards were taken no longer matters, nor by which partner unless a seat can leave or
    /// has bid.
    fn transposition_key(&self, board: &dyn Board) -> Option<Key> {
        let state = Self::state(board);
        if state.stage != Stage::Play || !self.options.goals.is_empty() || self.options.halves_apart
        {
            return Some(Key::of(state));
        }
        (state.play.trick.played() == 0).then(|| {
            let points = [0, 1].map(|seat| self.points_of_side(state, Seat::at(seat)));
            let to_come = (state.parts_left, state.trump_leads_left, state.trump, state.unbroken);
            let contracts = self.has_bids().then_some((state.bids, state.play.tricks));
            Key::of(&(&state.play.hands, points, self.turn(state), to_come, contracts))
        })
    }

    fn order_moves(&self, world: &dyn World, seat: Seat, _: Cpu, moves: &mut Vec<(i32, Move)>) {
        let state = Self::state(world);
        let suggested = self.suggest(state, seat, &mut Rng::new(0));
        let ranking = self.ranking(state);
        let hand = state.play.hand(seat);
        let in_play = state.play.held() | state.play.trick.cards;
        self.legal(state, seat).for_each(|mv| {
            if mv == suggested {
                moves.push((1, mv));
            } else if !(self.is_last_part(state)
                && has_equal(mv.card(), hand, in_play, ranking, &self.card_points))
            {
                moves.push((0, mv));
            }
        });
    }
}

impl TrickGame {
    /// Whether the cards in the hands are all that will be played.
    fn is_last_part(&self, state: &State) -> bool {
        state.stage == Stage::Play && state.parts_left == 0
    }
}
