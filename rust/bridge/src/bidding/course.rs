//! An auction so far, with all that its calls have shown.

use cardcore::game::Seat;

use super::promise::{Force, Promise};
use super::suits::{SuitSet, Suits};
use crate::{Auction, Bid, Call, PLAYERS, Risk, Strain, side_of};

/// What a call says.
#[derive(Clone, Copy, Debug)]
pub struct Meaning<'a> {
    /// The call itself.
    pub call: Call,
    /// What it shows of the hand.
    pub promise: Promise,
    /// What it asks of partner.
    pub force: Force,
    /// The name by which a system's headings know it; most calls have none.
    pub(super) label: &'a str,
    /// The levels that it skips.
    pub(super) jump: usize,
    pub(super) words: &'a str,
    pub(super) suits: Suits,
}

impl Meaning<'_> {
    /// A short explanation, for people.
    pub fn words(&self) -> String {
        self.suits.spell(self.words)
    }
}

/// The course of an auction. "Own" and "our" are of the seat that calls next.
#[derive(Clone)]
pub struct Course<'a> {
    /// The state of the auction under the Laws.
    pub auction: Auction,
    /// One for each call.
    pub meanings: Vec<Meaning<'a>>,
    /// All that each seat has shown.
    pub(crate) shown: [Promise; PLAYERS],
    /// By side.
    pub(super) vulnerable: [bool; 2],
    /// The passes before the first bid.
    pub(super) opening_passes: usize,
    /// By seat: the calls that were not passes, and the suits that it has bid or shown.
    pub(super) actions: [u8; PLAYERS],
    suits: [SuitSet; PLAYERS],
    /// By side: the force of its last call that was not a pass, unless the others have bid since.
    pending: [Force; 2],
    is_forced_to_game: [bool; 2],
}

impl<'a> Course<'a> {
    pub(super) fn new(dealer: Seat, vulnerable: [bool; 2]) -> Self {
        Self {
            auction: Auction::new(dealer),
            meanings: Vec::with_capacity(16),
            shown: [Promise::ANYTHING; PLAYERS],
            vulnerable,
            opening_passes: 0,
            actions: [0; PLAYERS],
            suits: [SuitSet::NONE; PLAYERS],
            pending: [Force::None; 2],
            is_forced_to_game: [false; 2],
        }
    }

    pub(super) fn add(&mut self, meaning: Meaning<'a>) {
        let Meaning { call, promise, force, .. } = meaning;
        let seat = self.seat(0);
        let side = self.side();
        self.shown[seat] = self.shown[seat].and(promise);
        let named = call.bid().map(|bid| bid.strain().index());
        let is_shown = |suit| promise.least(suit) >= if named == Some(suit) { 3 } else { 4 };
        self.suits[seat] |= SuitSet::of(is_shown);
        if call != Call::PASS {
            self.actions[seat] = self.actions[seat].saturating_add(1);
            self.pending[side] = force;
            self.is_forced_to_game[side] |= force == Force::ToGame;
        } else if self.auction.contract.is_none() {
            self.opening_passes += 1;
        }
        if named.is_some() {
            self.pending[1 - side] = Force::None;
        }
        self.meanings.push(meaning);
        self.auction.make(call);
    }

    /// The seat so many places to the left: 0 is our own, and 2 is partner's.
    pub(super) fn seat(&self, places: usize) -> usize {
        (self.auction.turn.index() + places) % PLAYERS
    }

    pub(super) fn side(&self) -> usize {
        side_of(self.auction.turn)
    }

    /// The call made `back` turns ago: 1 is the right-hand opponent's, and 2 is partner's.
    pub(super) fn said(&self, back: usize) -> Option<&Meaning<'a>> {
        self.meanings.get(self.meanings.len().checked_sub(back)?)
    }

    pub(super) fn own(&self) -> &Promise {
        &self.shown[self.seat(0)]
    }

    pub(super) fn partner(&self) -> &Promise {
        &self.shown[self.seat(2)]
    }

    pub(super) fn has_acted(&self, places: usize) -> bool {
        self.actions[self.seat(places)] > 0
    }

    pub(super) fn is_contested(&self) -> bool {
        self.has_acted(1) || self.has_acted(3)
    }

    /// The suits of the seat so many places to the left.
    pub(super) fn suits_of(&self, places: usize) -> SuitSet {
        self.suits[self.seat(places)]
    }

    pub(super) fn our_suits(&self) -> SuitSet {
        self.suits_of(0) | self.suits_of(2)
    }

    pub(super) fn their_suits(&self) -> SuitSet {
        self.suits_of(1) | self.suits_of(3)
    }

    /// The cards of a suit that our side has shown.
    pub(super) fn fit(&self, suit: usize) -> u8 {
        self.own().least(suit) + self.partner().least(suit)
    }

    /// Whether we have shown eight cards of a suit, or one of us has raised the other.
    pub(super) fn is_agreed(&self, suit: usize) -> bool {
        let both = self.suits_of(0) & self.suits_of(2);
        self.fit(suit) >= 8 && self.own().least(suit).min(self.partner().least(suit)) >= 2
            || both.contains(suit)
    }

    pub(super) fn last_bid(&self) -> Option<Bid> {
        self.auction.contract.map(|contract| contract.bid)
    }

    pub(super) fn cheapest(&self, strain: Strain) -> Option<Bid> {
        Bid::cheapest(strain, self.last_bid())
    }

    /// The levels that a legal call skips.
    pub(super) fn jump(&self, call: Call) -> usize {
        let skipped = |bid: Bid| Some(bid.level() - self.cheapest(bid.strain())?.level());
        call.bid().and_then(skipped).unwrap_or(0)
    }

    /// Whether the last bid was our side's.
    pub(super) fn is_ours(&self) -> bool {
        self.auction.contract.is_some_and(|contract| side_of(contract.declarer) == self.side())
    }

    pub(super) fn risk(&self) -> Risk {
        self.auction.contract.map_or(Risk::Undoubled, |contract| contract.risk)
    }

    /// Whether a pass would end the auction.
    pub(super) fn is_last_chance(&self) -> bool {
        let mut auction = self.auction;
        auction.make(Call::PASS);
        auction.is_over()
    }

    /// What our side's last call still asks for.
    pub(super) fn pending(&self) -> Force {
        self.pending[self.side()]
    }

    /// Whether we have forced to game, and nobody has bid one.
    pub(super) fn is_forced_to_game(&self) -> bool {
        self.is_forced_to_game[self.side()] && !self.last_bid().is_some_and(Bid::is_game)
    }

    /// Whether a pass would break a force.
    pub(super) fn must_act(&self) -> bool {
        let can_bid = self.cheapest(Strain::NO_TRUMP).is_some();
        let must_go_on = self.is_forced_to_game()
            && (self.is_ours() || self.is_last_chance() && self.risk() == Risk::Undoubled);
        let must_escape = self.risk() == Risk::Redoubled && self.is_last_chance();
        can_bid
            && match self.pending() {
                Force::OneRound | Force::ToGame => true,
                Force::Takeout => must_escape || must_go_on,
                _ => must_go_on,
            }
    }
}
