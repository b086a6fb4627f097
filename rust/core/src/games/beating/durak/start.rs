//! The deal: trumps, redeals, positions and the first attacker.

use super::{Durak, HAND, Opener, Phase, State};
use crate::cards::{Card, CardSet, Random, Rank, Suit};
use crate::error::{Error, Result};
use crate::game::{Cause, Event, Layout, Origin, Position, Seat, SeatSet, Sink, Zone};
use crate::games::beating::Stock;

const ACES: CardSet = CardSet::rank(Rank::ACE);

/// With `redeal`, no hand holds more of a suit.
const LONGEST_SUIT: usize = 4;

impl Durak {
    #[inline(always)]
    fn turned_ace_must_go_back(&self, layout: &Layout) -> bool {
        !self.options.ace_trump
            && ACES.meets(layout.cards_in(Zone::Turned).into())
            && !(CardSet::from(layout.cards_in(Zone::Stock)) - ACES).is_empty()
    }

    #[inline(always)]
    pub(super) fn bury_turned_ace(&self, layout: &mut Layout, rng: &mut impl Random) {
        while self.turned_ace_must_go_back(layout) {
            let (turned, stock) = (layout.span(Zone::Turned), layout.span(Zone::Stock));
            layout.cards_mut().swap(turned.start, stock.start + rng.below(stock.len()));
        }
    }

    #[inline(always)]
    pub(super) fn deal_stands(&self, layout: &Layout) -> bool {
        let long_suit = |seat: Seat| {
            let mut hand = CardSet::from(layout.cards_in(Zone::Hand(seat)));
            if seat == layout.dealer && self.dealer_keeps_turned(layout) {
                hand |= layout.cards_in(Zone::Turned).into();
            }
            Suit::ALL.into_iter().any(|suit| hand.in_suit(suit).len() > LONGEST_SUIT)
        };
        !(self.turned_ace_must_go_back(layout)
            || self.options.redeal && self.everyone.iter().any(long_suit))
    }

    /// When the deal leaves no stock, the card shown for trumps is the dealer's last.
    #[inline(always)]
    fn dealer_keeps_turned(&self, layout: &Layout) -> bool {
        layout.origin != Origin::Position && self.options.deck == HAND * self.options.players
    }

    pub(super) fn lay_out_position(&self, position: &Position, dealer: Seat) -> Result<Layout> {
        let refuse = |why: String| Err(Error::Option(why));
        let (mut layout, unnamed) =
            position.lay_out_hands(self.deck, self.options.players, dealer, Zone::Hand)?;
        let holding: SeatSet =
            self.everyone.iter().filter(|seat| !position.hands[seat.index()].is_empty()).collect();
        match (position.stock.as_deref().and_then(<[Card]>::split_last), position.trump) {
            (None, None) => return refuse("A position with no stock needs trump=.".into()),
            (None, trump) => layout.trump = trump,
            (Some((turned, _)), Some(trump)) if trump != turned.suit() => {
                return refuse(format!(
                    "The stock's last card, {turned}, sets trumps, so trump cannot be {trump}."
                ));
            }
            (Some((turned, face_down)), _) => {
                if let Some(seat) = (self.everyone - holding).iter().next() {
                    return refuse(format!("Seat {seat} cannot be out while there is a stock."));
                }
                layout.add(Zone::Turned, [*turned]);
                layout.add(Zone::Stock, face_down.iter().copied());
            }
        }
        if self.is_decided(holding) {
            return refuse("A position needs two opponents who hold cards.".into());
        }
        layout.add(Zone::Discard, unnamed);
        Ok(layout)
    }

    #[inline(always)]
    pub(super) fn open_deal(&self, layout: &Layout, sink: &mut impl Sink) -> State {
        let turned = layout.cards_in(Zone::Turned).first().copied();
        let trump = turned.map(Card::suit).or(layout.trump).expect("a layout always shows trumps");
        let mut state = State::empty(trump);
        for (zone, cards) in layout.zones() {
            match zone {
                Zone::Hand(seat) => {
                    state.hands[seat.index()] = cards.into();
                    state.playing = state.playing.with(seat);
                }
                Zone::Discard => state.discard = cards.into(),
                _ => {}
            }
        }
        sink.record(Event::Trump(trump));
        match turned {
            Some(card) if self.dealer_keeps_turned(layout) => {
                let card = CardSet::only(card);
                state.hands[layout.dealer.index()] |= card;
                sink.cards(Cause::Deal, Zone::Turned, Zone::Hand(layout.dealer), card);
            }
            Some(card) => state.stock = Stock::new(layout.cards_in(Zone::Stock), card),
            None => {}
        }
        if layout.origin == Origin::Shuffle {
            self.report_why_the_deal_stood(&state, sink);
        }
        let first = layout.first.or_else(|| self.holder_of_lowest_trump(&state, sink));
        self.start_bout(&mut state, first.unwrap_or(self.everyone.left_of(layout.dealer)));
        state
    }

    #[inline(always)]
    fn report_why_the_deal_stood(&self, state: &State, sink: &mut impl Sink) {
        if !self.options.ace_trump && state.stock.turned().is_some_and(|card| ACES.contains(card)) {
            sink.record(Event::Lacks { zone: Zone::Stock, cards: !ACES });
        }
        if self.options.redeal {
            for zone in self.everyone.iter().map(Zone::Hand) {
                sink.record(Event::SuitLimit { zone, most: LONGEST_SUIT as u8 });
            }
        }
    }

    /// The trump is shown, so all learn that no hand holds a lower one, or any at all.
    #[inline(always)]
    fn holder_of_lowest_trump(&self, state: &State, sink: &mut impl Sink) -> Option<Seat> {
        if self.options.opener != Opener::LowestTrump {
            return None;
        }
        let held = state.hands.iter().fold(CardSet::EMPTY, |all, &hand| all | hand);
        let lowest = (held & state.trumps).first();
        for seat in state.playing.iter() {
            sink.lacks(seat, lowest.map_or(state.trumps, CardSet::below));
        }
        let lowest = lowest?;
        let holder = (state.hands.iter().enumerate())
            .fold(0, |found, (seat, hand)| found | (seat * usize::from(hand.contains(lowest))));
        sink.shown(Seat::at(holder), lowest);
        Some(Seat::at(holder))
    }
}

impl State {
    #[inline(always)]
    fn empty(trump: Suit) -> Self {
        Self {
            hands: Default::default(),
            stock: Stock::EMPTY,
            trumps: CardSet::suit(trump),
            discard: CardSet::EMPTY,
            table: CardSet::EMPTY,
            open: CardSet::EMPTY,
            ranks: CardSet::EMPTY,
            playing: SeatSet::EMPTY,
            holding: SeatSet::EMPTY,
            throwers: SeatSet::EMPTY,
            asked: SeatSet::EMPTY,
            threw: SeatSet::EMPTY,
            attacker: Seat::default(),
            defender: Seat::default(),
            turn: Seat::default(),
            room: 0,
            trump_shown: false,
            phase: Phase::Lead,
        }
    }
}
