//! The constants of a game.

use super::{Seat, SeatSet, Zone};
use crate::cards::{CardList, CardSet};

/// How the worlds that fit a view are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// They are counted, and drawn exactly uniformly.
    Exact,
    /// By a Markov chain, unless they are few. This is for games with many unseen moves between
    /// hands, or with facts about whole hands.
    Approximate,
    /// The cards that nobody has seen are shuffled. This is for games in which all see every card
    /// that is turned. It is the only way that allows several decks.
    ShuffleUnseen,
}

/// What holds for every deal of a game.
///
/// ```
/// # use cardcore::{cards::deck_of, game::{Seat, Spec, Zone}};
/// let zones = Seat::all(4).map(Zone::Hand).collect();
/// let spec = Spec { has_teams: true, ..Spec::new(4, deck_of(36)?, zones) };
/// assert!(spec.side(Seat::at(0)).contains(Seat::at(2)));
/// # Ok::<(), cardcore::error::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spec {
    /// The number of seats.
    pub players: usize,
    /// The different cards.
    pub deck: CardSet,
    /// Every card, one sorted deck after another.
    pub cards: CardList,
    /// Every zone that can hold a card after the deal, in the order in which views list them.
    pub zones: Vec<Zone>,
    /// How hidden cards are sampled.
    pub sampling: Sampling,
    /// The dealer, where the options leave no choice.
    pub dealer: Option<Seat>,
    /// Whether alternate seats are partners.
    pub has_teams: bool,
    /// Whether chance has a part after the deal.
    pub has_luck: bool,
    /// Whether a state holds what was foreseen at the deal, and so cannot have its cards replaced.
    pub foresees: bool,
    /// Whether views list the tricks.
    pub has_tricks: bool,
    /// Whether a [`Tracker`](crate::table::Tracker) can follow it. That needs exact sampling, and
    /// no luck.
    pub is_trackable: bool,
    /// Whether the lowest total wins a match.
    pub lowest_wins: bool,
    /// Whether the rules are a user's script. Its positions may name any zone, and its events may not
    /// state all that play gives away.
    pub is_scripted: bool,
}

impl Spec {
    /// A game of one deck, sampled exactly, with every flag off.
    pub fn new(players: usize, deck: CardSet, zones: Vec<Zone>) -> Self {
        Self {
            players,
            deck,
            cards: deck.into_iter().collect(),
            zones,
            sampling: Sampling::Exact,
            dealer: None,
            has_teams: false,
            has_luck: false,
            foresees: false,
            has_tricks: false,
            is_trackable: false,
            lowest_wins: false,
            is_scripted: false,
        }
    }

    /// The same with this many copies of each card.
    pub fn with_decks(self, decks: usize) -> Self {
        Self { cards: (0..decks).flat_map(|_| self.deck).collect(), ..self }
    }

    /// The seats that win or lose together with `seat`, itself included.
    pub fn side(&self, seat: Seat) -> SeatSet {
        if self.has_teams { SeatSet::alternate(seat, self.players) } else { SeatSet::only(seat) }
    }

    /// How many sides play against each other.
    pub fn sides(&self) -> usize {
        if self.has_teams { 2 } else { self.players }
    }

    /// The last seat, so that seat 0 is eldest, unless the options say who deals.
    pub fn usual_dealer(&self) -> Seat {
        self.dealer.unwrap_or(Seat::at(self.players - 1))
    }

    /// The zones whose cards `viewer` does not see; `None` is a spectator.
    pub(crate) fn hidden_zones(&self, viewer: Option<Seat>) -> impl Iterator<Item = Zone> {
        self.zones.iter().copied().filter(move |zone| !zone.is_open_to(viewer))
    }
}
