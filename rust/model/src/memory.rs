//! What each seat remembers of a deal, kept up to date event by event.

use arrayvec::ArrayVec;
use cardcore::cards::{Card, CardSet};
use cardcore::game::{Audience, Board, Cause, Event, Fact, MAX_SEATS, Seat, SeatSet, Sink, Zone};

/// What the seats remember, as far as a tensor shows it.
///
/// Fed the referee's events, it holds every seat's memory. Fed one seat's events, it holds that
/// seat's, and for each other seat only what the first knows it to have seen.
#[derive(Clone)]
pub enum Memory {
    /// For a game of hidden hands.
    Hands(HandMemory),
    /// For a game of piles, where everyone can place each card that was ever turned.
    Piles(UnseenCounts),
}

impl Sink for Memory {
    fn record(&mut self, event: Event) {
        match self {
            Self::Hands(hands) => hands.learn(&event),
            Self::Piles(unseen_counts) => unseen_counts.learn(&event),
        }
    }
}

impl Memory {
    /// Lets a seat see its own hidden zones, as they lie on the board.
    pub fn see_own_cards(&mut self, seat: Seat, board: &dyn Board) {
        let Self::Hands(hands) = self else { return };
        for zone in [Zone::Hand(seat), Zone::Passed(seat), Zone::Buried(seat)] {
            if hands.count(zone) > 0 {
                hands.see(SeatSet::only(seat), zone, board.cards_in(zone)[..].into());
            }
        }
    }

    /// Asks for its data to be brought into the cache.
    #[inline]
    pub fn prefetch(&self) {
        if let Self::Hands(hands) = self {
            cardcore::cpu::prefetch(&hands.sets[..]);
        }
    }

    /// As `clone_from`, with no allocation.
    pub fn copy_from(&mut self, other: &Self) {
        match (self, other) {
            (Self::Hands(ours), Self::Hands(theirs)) => {
                let mut sets = std::mem::take(&mut ours.sets);
                sets.clone_from(&theirs.sets);
                *ours = HandMemory { sets, played: theirs.played.clone(), ..*theirs };
            }
            (Self::Piles(ours), Self::Piles(theirs)) => ours.left.clone_from(&theirs.left),
            (ours, theirs) => *ours = theirs.clone(),
        }
    }
}

/// Which cards each seat knows to be in each pool, and which may be. A *pool* is a group of zones
/// that are tracked as one: a hand is one pool whether it is held, face down or spread.
///
/// It keeps one set of possible cards for each pool. That is quicker than the sampler's knowledge
/// and never excludes the truth, but may allow a card that exact counting would rule out.
#[derive(Clone)]
pub struct HandMemory {
    players: usize,
    counts: [u8; SHARED_POOLS + 2 * MAX_SEATS],
    /// Three tables in one allocation, since cache misses decide the cost of a step:
    ///
    /// First, by seat, the cards whose place it does not know. Next, by pool, the cards that the
    /// events put there; a seat knows those that are not unseen to it. Last, by seat and pool, the
    /// unseen cards that may be there.
    sets: Vec<CardSet>,
    /// Each card that has been played, with the seat that did so last. The latest is at the end.
    pub played: ArrayVec<(Card, Seat), { Card::COUNT }>,
    ever_played: CardSet,
}

/// The pools that belong to no seat.
const SHARED_POOLS: usize = 6;

impl HandMemory {
    /// Before the deal.
    pub fn new(deck: CardSet, players: usize) -> Self {
        let mut hands = Self {
            players,
            counts: [0; SHARED_POOLS + 2 * MAX_SEATS],
            sets: vec![deck; players],
            played: ArrayVec::new(),
            ever_played: CardSet::EMPTY,
        };
        hands.sets.resize(players + (1 + players) * hands.pools(), CardSet::EMPTY);
        let undealt = hands.pool_of(Zone::Deck);
        hands.counts[undealt] = deck.len() as u8;
        Seat::all(players).for_each(|seat| hands.possible_mut(seat)[undealt] = deck);
        hands
    }

    fn pools(&self) -> usize {
        SHARED_POOLS + 2 * self.players
    }

    #[inline]
    fn pool_of(&self, zone: Zone) -> usize {
        match zone {
            Zone::Hand(seat) | Zone::Dummy(seat) | Zone::FaceDown(seat) => {
                SHARED_POOLS + seat.index()
            }
            Zone::Passed(seat) | Zone::Buried(seat) => SHARED_POOLS + self.players + seat.index(),
            Zone::Deck => 0,
            Zone::Turned => 1,
            Zone::Stock => 2,
            Zone::Discard => 3,
            Zone::Table => 4,
            _ => 5,
        }
    }

    fn placed_mut(&mut self, pool: usize) -> &mut CardSet {
        &mut self.sets[self.players + pool]
    }

    fn possible_from(&self, seat: Seat) -> usize {
        self.players + (1 + seat.index()) * self.pools()
    }

    fn possible_mut(&mut self, seat: Seat) -> &mut [CardSet] {
        let start = self.possible_from(seat);
        let pools = self.pools();
        &mut self.sets[start..start + pools]
    }

    pub fn unseen(&self, seat: Seat) -> CardSet {
        self.sets[seat.index()]
    }

    pub fn count(&self, zone: Zone) -> usize {
        self.counts[self.pool_of(zone)].into()
    }

    pub fn known(&self, seat: Seat, zone: Zone) -> CardSet {
        self.known_in(seat, self.pool_of(zone))
    }

    fn known_in(&self, seat: Seat, pool: usize) -> CardSet {
        self.sets[self.players + pool] - self.unseen(seat)
    }

    /// How many of a zone's cards the seat does not know, and the cards that they may be.
    #[inline]
    pub fn unknown(&self, seat: Seat, zone: Zone) -> (usize, CardSet) {
        self.unknown_in(seat, self.pool_of(zone))
    }

    #[inline]
    fn unknown_in(&self, seat: Seat, pool: usize) -> (usize, CardSet) {
        let count = usize::from(self.counts[pool]).saturating_sub(self.known_in(seat, pool).len());
        let possible = self.sets[self.possible_from(seat) + pool] & self.unseen(seat);
        (count, if count > 0 { possible } else { CardSet::EMPTY })
    }

    /// These cards are in the zone, and these seats see that.
    #[inline]
    pub fn see(&mut self, seats: SeatSet, zone: Zone, cards: CardSet) {
        *self.placed_mut(self.pool_of(zone)) |= cards;
        seats.iter().for_each(|seat| self.sets[seat.index()] -= cards);
    }

    #[inline]
    fn learn(&mut self, event: &Event) {
        let everyone = SeatSet::all(self.players);
        match *event {
            Event::Cards { cause, from, to, cards, count } => {
                let (source, target) = (self.pool_of(from), self.pool_of(to));
                let sees = |zone: Zone, seats: SeatSet| match zone.audience() {
                    Audience::Owner(seat) if !cards.is_empty() => seats.with(seat),
                    Audience::Everybody => everyone,
                    _ => seats,
                };
                let witnesses = sees(from, sees(to, SeatSet::EMPTY));
                if witnesses != everyone && source != target {
                    self.move_unseen(everyone - witnesses, source, target, cards, count);
                }
                *self.placed_mut(source) -= cards;
                self.see(witnesses, to, cards);
                self.counts[source] -= count;
                self.counts[target] += count;
                if let (Cause::Play, Some(seat)) = (cause, from.owner()) {
                    cards.into_iter().for_each(|card| self.note_play(card, seat));
                }
            }
            Event::Shown { zone, cards } => self.see(everyone, zone, cards),
            Event::Known(zone, Fact::Lacks(cards)) => {
                let pool = self.pool_of(zone);
                everyone.iter().for_each(|seat| self.possible_mut(seat)[pool] -= cards);
            }
            _ => {}
        }
    }

    fn move_unseen(&mut self, seats: SeatSet, from: usize, to: usize, cards: CardSet, count: u8) {
        let is_whole = count == self.counts[from];
        for seat in seats.iter() {
            let mut moved = self.unknown_in(seat, from).1;
            let there = self.unknown_in(seat, to).1;
            let known = self.known_in(seat, from);
            if !is_whole && !known.is_empty() {
                // Any of the known cards may be among those that left.
                self.possible_mut(seat).iter_mut().for_each(|possible| *possible -= known);
                self.sets[seat.index()] |= known;
                moved |= known;
            }
            let possible = self.possible_mut(seat);
            possible[from] = moved;
            possible[to] = there | moved;
        }
        if cards.is_empty() {
            let placed = std::mem::take(self.placed_mut(from));
            *self.placed_mut(to) |= if is_whole { placed } else { CardSet::EMPTY };
        }
    }

    #[inline]
    fn note_play(&mut self, card: Card, seat: Seat) {
        if self.ever_played.contains(card) {
            self.played.retain(|(earlier, _)| *earlier != card);
        }
        self.ever_played = self.ever_played.with(card);
        self.played.push((card, seat));
    }
}

/// How many cards at the top of each hidden pile have never been turned.
#[derive(Clone, Default)]
pub struct UnseenCounts {
    left: Vec<(Zone, u8)>,
}

impl UnseenCounts {
    pub fn in_zone(&self, zone: Zone) -> usize {
        self.left.iter().find(|(hidden, _)| *hidden == zone).map_or(0, |&(_, left)| left.into())
    }

    fn learn(&mut self, event: &Event) {
        let Event::Cards { from, to, count, .. } = *event else { return };
        if from == Zone::Deck {
            self.left.extend((!to.is_open_to(None)).then_some((to, count)));
            return;
        }
        if let Some((_, left)) = self.left.iter_mut().find(|(hidden, _)| *hidden == from) {
            *left = left.saturating_sub(count);
        }
    }
}
