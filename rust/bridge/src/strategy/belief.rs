//! Determinizations for Bridge: deals that fit the play exactly, and the auction's promises as far
//! as they can. They are then weighed by how well they explain the others' choices.

use std::any::Any;

use cardcore::cards::{CardSet, Random, Rng, Suit};
use cardcore::error::{Error, Result};
use cardcore::game::{Cause, Event, Fact, Game, GameBoard, Seat, Zone};
use cardcore::table::View;
use cardcore_search::learned::Runner;
use cardcore_search::{Belief, World};

use super::evidence::Evidence;
use crate::bidding::Promise;
use crate::dealing::{Dealer, HandConstraint};
use crate::hand::{MAX_POINTS, shape, shapes};
use crate::rules::{Bridge, State};
use crate::{PLAYERS, TRICKS};

/// The auction's promises are relaxed until this many tries give `MIN_DEALS` deals.
const TRIES: usize = 3000;
const MIN_DEALS: usize = 3;

/// The steps of relaxation: how far points, and suit lengths, may stray from what was promised.
const SLACK: [(u8, u8); 5] = [(0, 0), (2, 0), (4, 1), (8, 2), (MAX_POINTS, TRICKS as u8)];

/// Importance resampling: one deal is kept from this many, in the auction and in the play.
const CANDIDATES: [usize; 2] = [8, 24];

/// Where deals that fit are rare, it makes do with those found in so many tries.
const TRIES_FOR_ONE: usize = 500;

/// Samples the hands that fit a view of Bridge, and what each seat's calls have shown.
pub struct AuctionBelief<'a> {
    dealer: Dealer,
    evidence: Evidence<'a>,
    root: State,
}

impl<'a> AuctionBelief<'a> {
    /// The belief of a view's seat. It is an error if the view is not of bridge.
    pub fn new(view: &'a View, rng: &Rng) -> Result<Self> {
        let board: Option<&GameBoard<Bridge>> =
            (&*view.position().board as &dyn Any).downcast_ref();
        let GameBoard { game, state } =
            board.ok_or_else(|| Error::Option("Expected a view of bridge.".into()))?;
        let mut known = [CardSet::EMPTY; PLAYERS];
        let mut lacked = [CardSet::EMPTY; PLAYERS];
        for event in view.events() {
            match *event {
                Event::Cards { cause: Cause::Play | Cause::Spread, from, cards, .. } => {
                    known[from.owner().map_or(0, Seat::index)] |= cards
                }
                Event::Cards { to: Zone::Hand(holder), cards, .. }
                    if Some(holder) == view.seat() =>
                {
                    known[holder.index()] |= cards
                }
                Event::Known(Zone::Hand(holder), Fact::Lacks(cards)) => {
                    lacked[holder.index()] |= cards
                }
                _ => {}
            }
        }
        // An ending has no auction, so it does not matter who held the cards that are gone.
        (state.play.aside.into_iter().enumerate())
            .for_each(|(place, card)| known[place % PLAYERS] |= CardSet::only(card));
        let shown = game.bidding(state).course.shown;
        let dealer_with = |slack: [(u8, u8); PLAYERS]| {
            let dealer = Dealer::new(
                [0, 1, 2, 3].map(|at| constraint(known[at], lacked[at], &shown[at], slack[at])),
            )
            .ok()?;
            let mut rng = rng.stream(u64::MAX);
            (0..TRIES).filter_map(|_| dealer.try_deal(&mut rng)).nth(MIN_DEALS - 1).map(|_| dealer)
        };
        // One seat's odd call is no reason to doubt the others, so each seat's slack is found alone
        // first.
        let strict = SLACK[0];
        let loosest = SLACK[SLACK.len() - 1];
        let dealer = dealer_with([strict; PLAYERS]).or_else(|| {
            let alone = |at: usize| {
                let only =
                    |slack| std::array::from_fn(|seat| if seat == at { slack } else { loosest });
                SLACK
                    .into_iter()
                    .find(|&slack| dealer_with(only(slack)).is_some())
                    .unwrap_or(loosest)
            };
            let own = [0, 1, 2, 3].map(alone);
            SLACK.into_iter().find_map(|slack| dealer_with(own.map(|own| own.max(slack))))
        });
        let dealer =
            dealer.ok_or_else(|| Error::Unable("No deal fits what this seat has seen.".into()))?;
        let hidden = known.map(|cards| cards.len() < TRICKS);
        let evidence = Evidence::new(game, state, view.events(), view.seat(), hidden);
        Ok(Self { dealer, evidence, root: *state })
    }

    /// The four hands as they were dealt.
    pub fn hands(&self, rng: &mut Rng) -> [CardSet; PLAYERS] {
        let mut runner = Runner::default();
        let mut kept = [CardSet::EMPTY; PLAYERS];
        let mut total = 0.0;
        let mut left = CANDIDATES[usize::from(self.root.auction.is_over())];
        let mut tries = 0;
        while left > 0 && (total == 0.0 || tries < TRIES_FOR_ONE) {
            tries += 1;
            let Some(hands) = self.dealer.try_deal(rng) else { continue };
            let hands = hands.map(|hand| hand - self.root.play.aside);
            let likelihood = self.evidence.likelihood(&hands, &mut runner);
            total += likelihood;
            kept = if rng.fraction() * total <= likelihood { hands } else { kept };
            left -= 1;
        }
        kept
    }
}

impl Belief for &AuctionBelief<'_> {
    fn fork(&self) -> Box<dyn Belief + '_> {
        Box::new(*self)
    }

    fn draw(&mut self, world: &mut dyn World, rng: &mut Rng) {
        let state = Bridge::state_mut(world);
        *state = self.root;
        state.play.hands = self.hands(rng).map(|hand| hand - self.root.play.gone());
    }
}

fn constraint(cards: CardSet, lacked: CardSet, shown: &Promise, slack: (u8, u8)) -> HandConstraint {
    let (points, length) = if cards.len() == TRICKS { SLACK[SLACK.len() - 1] } else { slack };
    let widened = |(least, most): (u8, u8), by: u8| (least.saturating_sub(by), most + by);
    let mut promise = *shown;
    promise.balanced &= length == 0;
    promise.spans[..4].copy_from_slice(&shown.lengths().map(|span| widened(span, length)));
    for (index, suit) in Suit::ALL.into_iter().enumerate() {
        if lacked.meets(CardSet::suit(suit)) {
            promise.narrow(index, (0, shape(cards)[index]));
        }
    }
    let (least, most) = widened(shown.hcp(), points);
    HandConstraint {
        points: least..=most,
        shapes: shapes().filter(|&shape| promise.allows_shape(shape)).collect(),
        cards,
    }
}
