//! Joker by rule of thumb: bid near the hand's share of the tricks, as the scoring favours, play to
//! win until the bid is made, and then play to lose.

use cardcore::cards::{Card, CardSet, Rank, Rng, Suit};
use cardcore::error::Result;
use cardcore::game::{Board, Event, Game, Key, Move, MoveBits, MoveSet, Rules, Seat};
use cardcore::threads::Stop;
use cardcore::tricks::tactics::{ENDGAME_CARDS, TrickContext};
use cardcore_search::comparison::Measures;
use cardcore_search::learned::Abstraction;
use cardcore_search::{Analysis, ExactHints, Heuristic, SearchRequest, Strategy, Tuning, endgame};

use super::moves::BIDS;
use super::{Joker, Jokers, Round, Stage, State, moves};

/// How far the tricks taken stray from the estimate: the variance, for each card of a hand.
const VARIANCE_PER_CARD: f32 = 0.12;
/// A player steers towards his bid, which makes that number of tricks this much likelier.
const STEERING: f32 = 1.6;
const JOKER_WEIGHT: f32 = 2.6;

impl Heuristic for Joker {
    const PLAYS_IN_LOCKSTEP: bool = true;

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _rng: &mut Rng) -> Move {
        let legal = self.legal(state, seat);
        if state.stage == Stage::Bid {
            return self.suggest_bid(state, seat, &legal);
        }
        let hand = state.play.hand(seat);
        let trick = &state.play.trick;
        let cards = CardSet::from(legal.bits());
        let context = TrickContext {
            ranking: self.ranking(state),
            card_points: &[0; 64],
            trick,
            hand,
            legal: cards - CardSet::JOKERS,
            unseen: self.unseen(state, hand) - state.play.gone(),
            opponents_left: self.options.players - 1 - trick.played(),
        };
        let joker = (cards & CardSet::JOKERS).first();
        let low = joker.map(|joker| match trick.played() {
            0 => moves::low_lead(joker, longest_suit(context.unseen)),
            _ => moves::low(joker),
        });
        let low = low.filter(|&mv| legal.has(mv));
        // A joker that cannot be played low is a trick already counted.
        let sure = if self.options.jokers == Jokers::Choice {
            0
        } else {
            (hand & CardSet::JOKERS).len() as i32
        };
        let short = i32::from(state.bids.of(seat).unwrap_or(0))
            - i32::from(state.play.tricks[seat.index()]);
        let wants = match self.options.round {
            Round::Misere => false,
            Round::Gold => true,
            _ => short != sure,
        };
        match joker {
            Some(joker) if context.legal.is_empty() => {
                low.filter(|_| !wants).unwrap_or(Move::of(joker))
            }
            Some(joker) if wants && trick.played() > 0 && context.winners().is_empty() => {
                Move::of(joker)
            }
            _ if wants => Move::of(context.play_to_win()),
            _ => {
                let must_win = trick.played() > 0 && context.winners() == context.legal;
                // Spending a sure trick on one that could not be avoided saves an overtrick.
                joker
                    .filter(|_| must_win)
                    .map(|joker| low.unwrap_or(Move::of(joker)))
                    .unwrap_or_else(|| Move::of(context.play_to_lose()))
            }
        }
    }
}

impl Strategy for Joker {
    fn tuning(&self) -> Tuning {
        Tuning::exploring(
            self.options.points.scale(self.options.round)
                * (0.4 + f32::from(self.options.cards) / 10.0),
        )
    }

    /// He bids his jokers, aces, kings and high trumps, and wants every trick until his bid is made.
    fn beginners_move(&self, board: &dyn Board, seat: Seat, rng: &mut Rng) -> Option<Move> {
        let state = Self::state(board);
        let legal = self.legal(state, seat);
        if state.stage != Stage::Play {
            let trumps = self.ranking(state).trumps;
            let counts = |card: &Card| {
                card.is_joker()
                    || card.rank() >= if trumps.contains(*card) { Rank::TEN } else { Rank::KING }
            };
            let bid = Move(BIDS + state.play.hand(seat).into_iter().filter(counts).count() as u16);
            let can_bid = state.stage == Stage::Bid && !self.is_dark(state) && legal.has(bid);
            return Some(if can_bid { bid } else { self.suggest(state, seat, rng) });
        }
        let cards = CardSet::from(legal.bits()) & state.play.hand(seat);
        let wants = match state.bids.of(seat) {
            Some(bid) => bid != state.play.tricks[seat.index()],
            None => self.options.round == Round::Gold,
        };
        (!cards.is_empty())
            .then(|| Move::of(self.table(board, false).beginners_card(seat, cards, wants, |_| 0)))
    }

    /// A bid of nothing with a joker in hand, or a high trump under a higher one while tricks are wanted.
    fn looks_foolish(&self, board: &dyn Board, seat: Seat, mv: Move) -> bool {
        let state = Self::state(board);
        let hand = state.play.hand(seat);
        if state.stage != Stage::Play {
            let must_win = self.options.jokers == Jokers::High && hand.meets(CardSet::JOKERS);
            return mv == Move(BIDS) && must_win && !self.is_dark(state);
        }
        let trumps = hand & self.ranking(state).trumps;
        let wasted = |card: Card| {
            card.rank() >= Rank::QUEEN
                && trumps.meets(CardSet::below(card))
                && !self.table(board, false).winners().contains(card)
        };
        state.bids.of(seat).is_some_and(|bid| bid > state.play.tricks[seat.index()])
            && trumps.into_iter().any(|card| mv == Move::of(card) && wasted(card))
    }

    fn measure(&self, [_, end]: [&dyn Board; 2], _: &[Event], seat: Seat) -> Measures {
        let state = Self::state(end);
        vec![("makes_bid", f64::from(state.bids.of(seat) == Some(state.play.tricks[seat.index()])))]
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

impl ExactHints for Joker {
    fn is_endgame(&self, board: &dyn Board) -> bool {
        let state = Self::state(board);
        state.stage == Stage::Play && state.play.held().len() <= ENDGAME_CARDS / 2
    }

    fn transposition_key(&self, board: &dyn Board) -> Option<Key> {
        let state = Self::state(board);
        let State { play, bids, .. } = state;
        (state.stage == Stage::Play && play.trick.played() == 0).then(|| {
            Key::of(&(&play.hands, play.tricks, bids, self.trump(state), self.turn(state)))
        })
    }
}

impl Joker {
    #[inline(always)]
    fn unseen(&self, state: &State, hand: CardSet) -> CardSet {
        CardSet::ALL - hand - state.undealt.turned.into_iter().collect()
    }

    /// The bid that is expected to score most.
    fn suggest_bid(&self, state: &State, seat: Seat, legal: &MoveBits) -> Move {
        let cards = state.bids.tricks;
        let sure = self.sure_tricks(state, seat);
        let expected = self.expected_tricks(state, seat).max(sure.into());
        let variance = VARIANCE_PER_CARD * f32::from(cards + 1);
        let likely = (expected as u8).saturating_sub(2).max(sure)..=(expected as u8 + 3).min(cards);
        let mut weights = [0.0; 32];
        for taken in likely.clone() {
            let distance = (f32::from(taken) - expected).powi(2) / variance;
            weights[usize::from(taken) % 32] = 1.0 / (1.0 + distance / 8.0).powi(4);
        }
        let worth = |bid: u8| {
            let (points, total) =
                likely.clone().fold((0.0, f32::MIN_POSITIVE), |(points, total), taken| {
                    let weight = weights[usize::from(taken) % 32]
                        * if taken == bid { STEERING } else { 1.0 };
                    (
                        points
                            + weight
                                * self.options.points.score(self.options.round, bid, taken) as f32,
                        total + weight,
                    )
                });
            points / total
        };
        let near = likely.start().saturating_sub(1)..=(likely.end() + 1).min(cards);
        let bids = near.rev().filter(|&bid| legal.has(Move(BIDS + u16::from(bid))));
        let best = bids.map(|bid| (worth(bid), bid)).max_by(|one, other| one.0.total_cmp(&other.0));
        best.map_or(legal.first(), |(_, bid)| Move(BIDS + u16::from(bid)))
    }

    /// The tricks that the hand cannot help taking: its jokers, and trumps that nothing can beat.
    fn sure_tricks(&self, state: &State, seat: Seat) -> u8 {
        let hand = state.play.hand(seat);
        let out = self.unseen(state, hand) - state.play.gone();
        if self.is_dark(state) || out.meets(CardSet::JOKERS) {
            return 0;
        }
        let ranking = self.ranking(state);
        let masters =
            (hand & ranking.trumps).into_iter().filter(|&it| !out.meets(ranking.above(it)));
        let jokers =
            if self.options.jokers == Jokers::High { (hand & CardSet::JOKERS).len() } else { 0 };
        (masters.count() + jokers) as u8
    }

    /// The hand's share of the tricks, by its weight against that of average hands.
    #[inline(always)]
    fn expected_tricks(&self, state: &State, seat: Seat) -> f32 {
        let cards = f32::from(state.bids.tricks);
        let rivals = (self.options.players - 1) as f32;
        if self.is_dark(state) {
            return cards / (rivals + 1.0) - 0.3;
        }
        let hand = state.play.hand(seat);
        let trumps = self.ranking(state).trumps;
        let weight = |card: Card| {
            let height = (card.rank().index() + 1) as f32 / 13.0;
            match card {
                _ if card.is_joker() => JOKER_WEIGHT,
                _ if trumps.contains(card) => 0.6 + 1.5 * height * height,
                _ => height.powi(4),
            }
        };
        // The mean of those weights over a deck with trumps, and over one without.
        let average = if trumps.is_empty() { 0.33 } else { 0.55 };
        let own: f32 = hand.into_iter().map(weight).sum();
        let estimate = cards * own / (own + rivals * cards * average);
        estimate.max((hand & CardSet::JOKERS).len() as f32)
    }
}

#[inline(always)]
fn longest_suit(cards: CardSet) -> Suit {
    Suit::ALL.into_iter().max_by_key(|&suit| cards.in_suit(suit).len()).unwrap_or(Suit::Clubs)
}
