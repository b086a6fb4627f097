//! Hearts by rule of thumb: pass danger, duck, smoke out the queen, and stop a moon.

use cardcore::cards::{Card, CardSet, Rank, Rng, Suit};
use cardcore::error::Result;
use cardcore::game::{Board, Event, Game, Move, Rules, Seat};
use cardcore::threads::Stop;
use cardcore_search::comparison::Measures;
use cardcore_search::learned::Abstraction;
use cardcore_search::learned_play::{self, Effort};
use cardcore_search::{Analysis, Heuristic, SearchRequest, Strategy, Tuning};

use super::{
    HAND, HEARTS, Hearts, JACK, MOON, Moon, PASS, PENALTIES, PLAYERS, Phase, QUEEN, State, penalty,
};

const SPADES: CardSet = CardSet::suit(Suit::Spades);
/// The spades that can be made to take the queen.
const TOP_SPADES: CardSet =
    CardSet::only(Card::new(Rank::KING, Suit::Spades)).with(Card::new(Rank::ACE, Suit::Spades));

/// This many low spades keep the queen, and the cards above her, out of trouble.
const ENOUGH_GUARDS: usize = 4;
/// While the others hold this many of a suit, they can all be expected to follow.
const ALL_FOLLOW: usize = 8;
/// A player who alone has taken this many points may be shooting the moon.
const MOON_ALARM: i32 = 19;

impl Heuristic for Hearts {
    #[inline(always)]
    fn play_randomly(&self, state: &mut State, max_moves: usize, rng: &mut Rng) -> usize {
        if max_moves < PLAYERS * (PASS + HAND) { 0 } else { self.random_playout(state, rng) }
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _rng: &mut Rng) -> Move {
        let hand = state.play.hand(seat);
        let legal = self.legal(state, seat);
        let prize = self.prize();
        let others = state.play.held() - hand;
        let mut context = SeatContext { state, hand, legal, others, prize };
        Move::of(if legal.len() == 1 {
            lowest(legal)
        } else if state.phase == Phase::Passing {
            context.others = !CardSet::JOKERS - hand - state.passed[seat.index()];
            context.card_to_pass()
        } else {
            match self.shooter(state) {
                Some(shooter) if shooter == seat => context.shoot(),
                Some(shooter) => context.stop(shooter),
                None => None,
            }
            .unwrap_or_else(|| context.avoid_points())
        })
    }
}

impl Strategy for Hearts {
    fn tuning(&self) -> Tuning {
        Tuning::exploring(7.0)
    }

    fn beginners_move(&self, board: &dyn Board, seat: Seat, _: &mut Rng) -> Option<Move> {
        let legal = self.legal(Self::state(board), seat);
        let points =
            |card| penalty(CardSet::only(card)) - 10 * i32::from(self.prize().contains(card));
        Some(Move::of(self.table(board, seat).beginners_card(seat, legal, false, points)))
    }

    /// Taking the queen, or risking her, with a card in hand that would duck. A moon is excused.
    fn looks_foolish(&self, board: &dyn Board, seat: Seat, mv: Move) -> bool {
        let state = Self::state(board);
        let trick = &state.play.trick;
        let card = mv.card();
        let points = |cards: CardSet| penalty(cards & PENALTIES);
        let own = points(state.play.taken[seat.index()]);
        let is_shooting = own > 0 && own == state.play.taken.into_iter().map(points).sum::<i32>();
        let winners = CardSet::above(trick.best_card());
        let is_queen_out = (state.play.held() - state.play.hand(seat)).contains(QUEEN);
        let risks_her = TOP_SPADES.contains(card) && is_queen_out && trick.played() < PLAYERS - 1;
        trick.played() > 0
            && winners.contains(card)
            && (trick.cards.with(card).contains(QUEEN) || risks_her)
            && !(self.legal(state, seat) - winners).is_empty()
            && !is_shooting
    }

    /// People chase moons that the learned belief thinks no one would, and a sure stop is cheap. So
    /// it is never passed up.
    fn expert(&self, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
        let Some(weights) = request.weights else { return self.unlearned(request, stop) };
        let stoppers = self.moon_stoppers(Self::state(&*request.position().board), request.seat);
        let mut others = request.choices();
        let choices = others.len();
        others.retain(|mv| !stoppers.contains(mv.card()));
        let excluded = if others.len() < choices { &others[..] } else { &[] };
        learned_play::search(request, weights, Effort::full(request), excluded, stop)
    }

    fn measure(&self, [_, end]: [&dyn Board; 2], _: &[Event], seat: Seat) -> Measures {
        let taken = Self::state(end).play.taken;
        let shooter = Seat::all(PLAYERS).find(|it| penalty(taken[it.index()]) == MOON);
        let shooter = shooter.filter(|_| self.moon != Moon::Off);
        vec![
            ("shoots", f64::from(shooter == Some(seat))),
            ("allows_moon", f64::from(shooter.is_some_and(|it| it != seat))),
            ("queen", f64::from(taken[seat.index()].contains(QUEEN))),
        ]
    }

    fn abstraction(&self) -> &dyn Abstraction {
        self
    }
}

impl Hearts {
    /// The cards with which the last to play takes a point from a trick that a shooter is winning.
    fn moon_stoppers(&self, state: &State, seat: Seat) -> CardSet {
        let trick = &state.play.trick;
        if trick.played() < PLAYERS - 1
            || !trick.cards.meets(PENALTIES)
            || self.shooter(state) != Some(trick.winner())
        {
            return CardSet::EMPTY;
        }
        self.legal(state, seat) & CardSet::above(trick.best_card())
    }

    /// The player who has taken all of many points.
    #[inline(always)]
    fn shooter(&self, state: &State) -> Option<Seat> {
        let taken =
            state.play.taken.iter().fold(CardSet::EMPTY, |all, &cards| all | cards) & PENALTIES;
        if penalty(taken) < MOON_ALARM
            || self.moon == Moon::Off
            || state.play.aside.meets(PENALTIES)
        {
            return None;
        }
        Seat::all(PLAYERS).find(|seat| state.play.taken[seat.index()] & PENALTIES == taken)
    }
}

/// What the player on turn can see.
struct SeatContext<'a> {
    state: &'a State,
    hand: CardSet,
    legal: CardSet,
    /// The cards that the other three hold between them.
    others: CardSet,
    /// The jack of diamonds, where it counts.
    prize: CardSet,
}

impl SeatContext<'_> {
    #[inline(always)]
    fn card_to_pass(&self) -> Card {
        let guards = (self.hand & CardSet::below(QUEEN)).len();
        let exposed = self.hand & TOP_SPADES.with(QUEEN);
        if guards < ENOUGH_GUARDS && !exposed.is_empty() {
            return if exposed.contains(QUEEN) { QUEEN } else { highest(exposed) };
        }
        self.most_dangerous((self.hand - SPADES - self.prize).or_if_empty(self.hand))
    }

    #[inline(always)]
    fn avoid_points(&self) -> Card {
        if self.state.play.trick.played() == 0 {
            self.lead()
        } else if self.legal.meets(self.state.play.trick.led) {
            self.follow()
        } else {
            self.discard()
        }
    }

    #[inline(always)]
    fn lead(&self) -> Card {
        let unbeaten = |card| !self.others.meets(CardSet::above(card));
        if self.legal.meets(self.prize) && unbeaten(JACK) {
            return JACK;
        }
        let choices = (self.legal - self.prize).or_if_empty(self.legal);
        let low_spades = choices & CardSet::below(QUEEN);
        let fears_spades = self.hand.meets(TOP_SPADES.with(QUEEN));
        if self.others.contains(QUEEN) && !fears_spades && !low_spades.is_empty() {
            return highest(low_spades);
        }
        best_by_suit(choices, lowest, |card| {
            let suit = CardSet::suit_of(card);
            let under = (self.others & CardSet::below(card)).len() as i32;
            let over = (self.others & CardSet::above(card)).len() as i32;
            let risk = if over == 0 { 40 - under } else { 4 * under.min(4) - over.min(4) };
            let bares_queen =
                suit == SPADES && fears_spades && (self.others | self.hand).contains(QUEEN);
            let takes_queen =
                card == QUEEN || TOP_SPADES.contains(card) && self.others.contains(QUEEN);
            -risk
                - (self.hand & suit).len() as i32
                - 14 * i32::from(bares_queen)
                - 30 * i32::from(takes_queen)
        })
    }

    #[inline(always)]
    fn follow(&self) -> Card {
        let trick = &self.state.play.trick;
        let last = trick.played() == PLAYERS - 1;
        let under = self.legal & CardSet::below(trick.best_card());
        let winners = self.legal - under;
        if under.contains(QUEEN) {
            return QUEEN;
        }
        if winners.meets(self.prize) && (last || !self.others.meets(CardSet::above(JACK))) {
            return JACK;
        }
        if trick.cards.meets(self.prize) && !trick.cards.contains(QUEEN) && !winners.is_empty() {
            return highest(winners);
        }
        let queen_may_fall = !last && self.others.contains(QUEEN);
        let costly = if queen_may_fall { TOP_SPADES } else { self.prize }.with(QUEEN) | self.prize;
        let safe = (self.legal - costly).or_if_empty(self.legal.without(QUEEN));
        let all_follow = (self.others & trick.led).len() + trick.played() > ALL_FOLLOW;
        let harmless = !trick.cards.meets(PENALTIES) && (last || all_follow);
        if harmless && !(self.legal - costly).is_empty() {
            highest(safe)
        } else if !under.is_empty() {
            highest((under - self.prize).or_if_empty(under))
        } else if last {
            highest(safe)
        } else {
            lowest(safe)
        }
    }

    #[inline(always)]
    fn discard(&self) -> Card {
        if self.legal.contains(QUEEN) {
            QUEEN
        } else if self.others.contains(QUEEN) && self.legal.meets(TOP_SPADES) {
            highest(self.legal & TOP_SPADES)
        } else {
            self.most_dangerous((self.legal - self.prize).or_if_empty(self.legal))
        }
    }

    /// The top card of the suit that is most likely to be made to win tricks.
    #[inline(always)]
    fn most_dangerous(&self, cards: CardSet) -> Card {
        best_by_suit(cards, highest, |card| {
            let held = self.hand & CardSet::suit_of(card);
            let under = |card| (self.others & CardSet::below(card)).len() as i32;
            let guards_queen = SPADES.contains(card) && (self.others | self.hand).contains(QUEEN);
            2 * under(card) + 2 * under(lowest(held)) - 2 * held.len() as i32
                + 4 * i32::from(HEARTS.contains(card))
                - 12 * i32::from(guards_queen)
        })
    }

    /// Goes on with a moon while every card of the hand is sure to win.
    #[inline(always)]
    fn shoot(&self) -> Option<Card> {
        let losers = self.hand.into_iter().filter(|&card| self.others.meets(CardSet::above(card)));
        let hearts_are_top = !HEARTS.meets(losers.clone().collect());
        (hearts_are_top && losers.count() <= 1).then(|| {
            let may_win =
                self.state.play.trick.played() == 0 || self.legal.meets(self.state.play.trick.led);
            if may_win {
                best_by_suit(self.legal, highest, |card| {
                    -((self.others & CardSet::above(card)).len() as i32)
                })
            } else {
                lowest((self.legal - PENALTIES).or_if_empty(self.legal).lowest_rank())
            }
        })
    }

    /// Takes a point if it can, and keeps the cards that may take one later.
    #[inline(always)]
    fn stop(&self, shooter: Seat) -> Option<Card> {
        let trick = &self.state.play.trick;
        if trick.played() == 0 {
            None
        } else if self.legal.meets(trick.led) {
            let winners = self.legal & CardSet::above(trick.best_card());
            let spoils = trick.cards.meets(PENALTIES) && !winners.is_empty();
            Some(if spoils { highest(winners) } else { lowest(self.legal) })
        } else {
            let points = self.legal & PENALTIES;
            let gift = if trick.winner() == shooter { self.legal - points } else { points };
            Some(lowest(gift.or_if_empty(self.legal).lowest_rank()))
        }
    }
}

/// Of the cards that `pick` takes from each suit, the one with the highest score.
#[inline(always)]
fn best_by_suit(
    cards: CardSet,
    pick: impl Fn(CardSet) -> Card,
    score: impl Fn(Card) -> i32,
) -> Card {
    let mut best = (i32::MIN, Card::BLACK_JOKER);
    for suit in Suit::ALL {
        if cards.meets(CardSet::suit(suit)) {
            let card = pick(cards.in_suit(suit));
            best = best.max((score(card), card));
        }
    }
    best.1
}

#[inline(always)]
fn lowest(cards: CardSet) -> Card {
    cards.first().expect("a choice is made among some cards")
}

#[inline(always)]
fn highest(cards: CardSet) -> Card {
    cards.last().expect("a choice is made among some cards")
}
