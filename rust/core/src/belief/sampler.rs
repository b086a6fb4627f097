//! The sampler of determinizations: one interface to the three ways of drawing hidden cards.

use std::sync::Arc;

use super::approximate::ApproximateSampler;
use super::counting::{ExactSampler, Sample};
use super::knowledge::Knowledge;
use super::trace::Tracer;
use super::{Piles, UnseenCards};
use crate::cards::{Card, CardSet, Rng};
use crate::error::Result;
use crate::game::{Event, Sampling, Seat, Spec, Zone};

/// Draws worlds that fit a seat's events, and holds the last one. Clones share the costly tables.
///
/// ```
/// # use cardcore::belief::Sampler;
/// # use cardcore::cards::{CardSet, Rng, Suit, read_cards};
/// # use cardcore::game::{Cause, Event, Seat, Sink, Spec, Zone};
/// let deck = CardSet::from(&read_cards("2C 3C 2S 3S")?[..]);
/// let spades = deck.in_suit(Suit::Spades);
/// let hands = [0, 1].map(|seat| Zone::Hand(Seat::at(seat)));
/// let mut events: Vec<Event> = Vec::new();
/// events.cards(Cause::Deal, Zone::Deck, hands[0], spades);
/// events.cards(Cause::Deal, Zone::Deck, hands[1], deck - spades);
/// events.lacks(Seat::at(0), CardSet::suit(Suit::Clubs));
///
/// // A spectator sees neither hand, but knows that seat 0 has no clubs.
/// let seen: Vec<Event> = events.iter().map(|event| event.seen_by(None)).collect();
/// let mut sampler = Sampler::new(&Spec::new(2, deck, hands.into()), None, &seen)?;
/// sampler.draw(&mut Rng::new(1));
/// assert!(sampler.zones().any(|(zone, cards)| zone == hands[0] && spades == cards.into()));
/// # Ok::<(), cardcore::error::Error>(())
/// ```
#[derive(Clone)]
pub enum Sampler {
    /// The shared counts, and the last draw.
    Exact(Arc<ExactSampler>, Box<Sample>),
    /// Also serves an exact game when the table of counts would be too big.
    Approximate(Box<ApproximateSampler>),
    /// The unseen cards, as they were last shuffled.
    ShuffleUnseen(Box<UnseenCards>),
}

impl Sampler {
    /// A sampler for `events` as `viewer` saw them. It is an error if no deal fits them.
    pub fn new(spec: &Spec, viewer: Option<Seat>, events: &[Event]) -> Result<Self> {
        let Spec { sampling, deck, ref cards, .. } = *spec;
        if sampling == Sampling::ShuffleUnseen {
            let unseen = UnseenCards::from_events(cards, viewer, events);
            return Ok(Self::ShuffleUnseen(Box::new(unseen)));
        }
        if sampling == Sampling::Exact
            && let Some(knowledge) = Knowledge::from_events(deck, viewer, events)?
            && let Some(exact) = ExactSampler::new(&knowledge)?
        {
            let sample = Box::new(exact.blank.clone());
            return Ok(Self::Exact(Arc::new(exact), sample));
        }
        Ok(Self::Approximate(Box::new(ApproximateSampler::new(deck, viewer, events)?)))
    }

    /// Draws a new world, which [`Sampler::zones`] then shows.
    #[inline(always)]
    pub fn draw(&mut self, rng: &mut Rng) {
        match self {
            Self::Exact(exact, sample) => exact.draw(sample, rng),
            Self::Approximate(approximate) => approximate.draw(rng),
            Self::ShuffleUnseen(unseen) => unseen.draw(rng),
        }
    }

    /// Becomes `original` again, so that the next draw owes nothing to earlier ones.
    pub fn reset(&mut self, original: &Self) {
        match (self, original) {
            (Self::Exact(_, ours), Self::Exact(_, theirs)) => {
                ours.unconstrained.copy_from_slice(&theirs.unconstrained);
            }
            (Self::ShuffleUnseen(ours), Self::ShuffleUnseen(theirs)) => {
                ours.cards.copy_from_slice(&theirs.cards);
            }
            (ours, theirs) => *ours = theirs.clone(),
        }
    }

    /// Each hidden zone of the last world, with its cards.
    #[inline(always)]
    pub fn zones(&self) -> impl Iterator<Item = (Zone, &[Card])> {
        let (zones, cards) = match self {
            Self::Exact(exact, sample) => (&exact.zones, &sample.cards),
            Self::Approximate(approximate) => (&approximate.zones, &approximate.cards),
            Self::ShuffleUnseen(unseen) => (&unseen.zones, &unseen.cards),
        };
        zones.iter().map(|(zone, span)| (*zone, &cards[span.clone()]))
    }

    /// Samples a history that leads to the last world. It fills in the cards of every event that
    /// `viewer` saw face down, and returns each zone as it was dealt.
    pub(crate) fn past(
        &self,
        deck: CardSet,
        viewer: Option<Seat>,
        events: &mut [Event],
        rng: &mut Rng,
    ) -> Result<Piles> {
        let hidden = || {
            let pile = |(zone, cards): (_, &[Card])| (zone, cards.iter().rev().copied().collect());
            self.zones().map(pile).collect()
        };
        match self {
            Self::Exact(exact, _) => {
                let tracer = exact.tracer.get_or_init(|| Tracer::new(deck, viewer, events));
                tracer.as_ref().map_err(Clone::clone)?.trace_back(events, self.zones(), rng)
            }
            Self::Approximate(approximate) => approximate.past(events, hidden(), rng),
            Self::ShuffleUnseen(unseen) => Ok(unseen.past(hidden())),
        }
    }
}
