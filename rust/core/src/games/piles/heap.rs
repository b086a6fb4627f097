//! Bulk and Your Trumps: cover the top card of the heap and pile another on it, or take.

use serde::Deserialize;

use super::laid_last;
use crate::cards::{Card, CardList, CardSet, Suit, deck_of};
use crate::error::{Error, Refusal, Result};
use crate::game::{
    Details, Event, Fact, Game, Layout, Move, MoveBits, MoveName, Origin, Outcome, Planes,
    Position, Seat, SeatSet, Sink, Zone,
};
use crate::games::common::{Dealing, Holdings, SEATS, TAKE, covers_of, does_not_cover, listed};
use crate::games::{must_lead, not_held};

#[derive(Clone, Debug, Deserialize)]
pub struct Rules {
    players: usize,
    /// The size that hands are drawn up to. With none, every card is dealt.
    hand: Option<std::num::NonZeroU8>,
    /// Whether a taker picks up only the top card. Such a deal must give each hand a trump.
    pub takes_top_only: bool,
    /// A trump suit for each seat, in place of one for all.
    own_trumps: Option<Vec<Suit>>,
    /// Whether the first player out wins and ends the deal.
    pub first_out_wins: bool,
}

pub struct Heap {
    pub rules: Rules,
    dealing: Dealing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Lead,
    Answer,
    Pile,
    Over,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    pub held: Holdings,
    pub heap: CardSet,
    /// Meaningless while the heap is empty.
    pub top: Card,
    /// After the end, the seat that moved last.
    turn: Seat,
    pub phase: Phase,
}

impl Heap {
    pub fn new(rules: Rules) -> Result<Self> {
        let each = rules.hand.map(|hand| hand.get().into());
        let dealing =
            Dealing::new(deck_of(36)?, rules.players, SEATS, each, rules.own_trumps.is_none())?;
        if let Some(suits) = &rules.own_trumps {
            let named = Suit::ALL.into_iter().filter(|suit| suits.contains(suit)).count();
            if [named, suits.len()] != [rules.players; 2] {
                return Err(Error::Option(format!(
                    "trumps needs a different suit for each of the {} seats.",
                    rules.players
                )));
            }
        }
        Ok(Self { rules, dealing })
    }

    #[inline(always)]
    pub fn trumps_of(&self, state: &State, seat: Seat) -> CardSet {
        self.rules
            .own_trumps
            .as_ref()
            .map_or(state.held.trumps, |suits| CardSet::suit(suits[seat.index()]))
    }

    #[inline(always)]
    fn end_turn(&self, state: &mut State, seat: Seat, next: Phase, sink: &mut impl Sink) {
        if let Some(size) = self.rules.hand {
            state.held.refill(seat, size.get().into(), sink);
        }
        state.held.let_out(SeatSet::only(seat), sink);
        let playing = state.held.playing;
        if playing.len() == 1 || self.rules.first_out_wins && !playing.contains(seat) {
            state.phase = Phase::Over;
        } else {
            (state.phase, state.turn) = (next, playing.left_of(seat));
        }
    }

    #[inline(always)]
    fn clear(&self, state: &mut State, seat: Seat, taken: CardSet, sink: &mut impl Sink) {
        state.held.clear(std::mem::take(&mut state.heap), seat, taken, sink);
        self.end_turn(state, seat, Phase::Lead, sink);
    }
}

impl Game for Heap {
    type State = State;
    type Moves = MoveBits;

    #[inline(always)]
    fn players(&self) -> usize {
        self.dealing.players
    }

    #[inline(always)]
    fn deck(&self) -> CardSet {
        self.dealing.deck
    }

    fn zones(&self) -> Vec<Zone> {
        self.dealing.zones()
    }

    fn vocabulary(&self) -> Vec<MoveName> {
        MoveName::cards(self.deck()).chain([MoveName::word(TAKE, "take")]).collect()
    }

    fn deal_order(&self, dealer: Seat) -> Vec<Zone> {
        self.dealing.order_with_a_cut(dealer)
    }

    #[inline(always)]
    fn stands(&self, layout: &Layout) -> bool {
        let has_a_trump = |seat| {
            let hand = self.dealing.hand_dealt(layout, seat);
            layout.cards_in(Zone::Turned).iter().all(|&shown| hand.meets(CardSet::suit_of(shown)))
        };
        !self.rules.takes_top_only || Seat::all(self.players()).all(has_a_trump)
    }

    fn lay_out(&self, position: &Position, dealer: Seat) -> Result<Layout> {
        self.dealing.lay_out(position, dealer, |holding| holding.len() < 2)
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        let held = self.dealing.open(layout, sink);
        if self.rules.takes_top_only && layout.origin == Origin::Shuffle {
            for seat in held.playing.iter() {
                sink.known(seat, Fact::HoldsOneOf(held.trumps));
            }
        }
        let turn = held.playing.first_from(layout.first_or_eldest(self.players()));
        State { held, heap: CardSet::EMPTY, top: Card::BLACK_JOKER, turn, phase: Phase::Lead }
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        (state.phase != Phase::Over).then_some(state.turn)
    }

    #[inline(always)]
    fn legal(&self, state: &State, seat: Seat) -> MoveBits {
        let hand = state.held.hand(seat);
        if state.phase != Phase::Answer {
            return hand.into();
        }
        MoveBits::from(hand & covers_of(state.top, self.trumps_of(state, seat))).with_if(true, TAKE)
    }

    fn why_not(&self, state: &State, seat: Seat, mv: Move) -> Refusal {
        match state.phase {
            Phase::Lead if mv == TAKE => must_lead(seat),
            _ if mv == TAKE => {
                Refusal::new("must_pile", format!("Seat {seat} has covered, and must pile a card."))
            }
            _ if !state.held.hand(seat).contains(mv.card()) => not_held(seat),
            _ => does_not_cover(mv.card(), CardSet::only(state.top)),
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, seat: Seat, mv: Move, sink: &mut impl Sink) {
        if mv == TAKE {
            let taken =
                if self.rules.takes_top_only { CardSet::only(state.top) } else { state.heap };
            return self.clear(state, seat, taken, sink);
        }
        state.top = mv.card();
        state.heap = state.heap.with(state.top);
        state.held.put_down(seat, state.top, sink);
        match state.phase {
            Phase::Answer if state.held.hand(seat).is_empty() => {
                self.clear(state, seat, CardSet::EMPTY, sink)
            }
            Phase::Answer => state.phase = Phase::Pile,
            _ => self.end_turn(state, seat, Phase::Answer, sink),
        }
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        match state.phase {
            Phase::Over if self.rules.first_out_wins => {
                Outcome::won_by(SeatSet::only(state.turn), self.players())
            }
            Phase::Over => Outcome::lost_by(state.held.playing, self.players()),
            _ => Outcome::default(),
        }
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        state.held.cards_in(zone, state.heap)
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        state.held.put(zone, cards);
    }

    fn trump(&self, state: &State) -> Option<Suit> {
        state.held.trump()
    }

    fn place_in_hand(&self, state: &State, holder: Option<Seat>, card: Card) -> impl Ord {
        (holder.map_or(state.held.trumps, |seat| self.trumps_of(state, seat)).contains(card), card)
    }

    fn phase(&self, state: &State) -> &'static str {
        match state.phase {
            Phase::Lead => "lead",
            Phase::Answer => "answer",
            Phase::Pile | Phase::Over => "pile",
        }
    }

    fn details(&self, state: &State, events: &[Event]) -> Details {
        vec![("heap", listed(laid_last(state.heap, events))), state.held.out(self.players())]
    }

    fn features(&self, state: &State, planes: &mut Planes) {
        planes.cards_by_seat(
            "own_trumps",
            &std::array::from_fn::<_, SEATS, _>(|seat| {
                self.trumps_of(state, Seat::at(seat % self.players()))
            }),
        );
        planes.seats("playing", state.held.playing);
        planes.choice("phase", state.phase as usize, 3);
        planes.cards("top", state.heap & CardSet::only(state.top));
    }
}
