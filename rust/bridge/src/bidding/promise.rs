//! What a call shows, and what it asks of partner.

use crate::hand::{Holding, MAX_POINTS, Shape, is_balanced};

/// An inclusive range.
pub type Span = (u8, u8);

/// The places in [`Promise::spans`] after the four suits' lengths.
pub(crate) const HCP: usize = 4;
pub(crate) const ACES: usize = 5;
pub(crate) const KINGS: usize = 6;

/// What a call, or all of a seat's calls, shows of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promise {
    /// The length of each suit from clubs, and then the high-card points, the aces and the kings.
    pub(crate) spans: [Span; 7],
    /// Whether the shape must be 4333, 4432 or 5332.
    pub balanced: bool,
    /// The points that partner may count on, shape included.
    pub(crate) worth: u8,
}

fn measures(hand: &Holding) -> [u8; 7] {
    let [clubs, diamonds, hearts, spades] = hand.shape;
    [clubs, diamonds, hearts, spades, hand.hcp, hand.aces(), hand.kings()]
}

impl Promise {
    pub(crate) const ANYTHING: Self = Self {
        spans: [(0, 13), (0, 13), (0, 13), (0, 13), (0, MAX_POINTS), (0, 4), (0, 4)],
        balanced: false,
        worth: 0,
    };

    /// The fewest and the most high-card points.
    pub fn hcp(&self) -> Span {
        self.spans[HCP]
    }

    /// The same for the length of each suit, from clubs.
    pub fn lengths(&self) -> [Span; 4] {
        [0, 1, 2, 3].map(|suit| self.spans[suit])
    }

    /// The fewest cards of a suit.
    pub(crate) fn least(&self, suit: usize) -> u8 {
        self.spans[suit].0
    }

    /// Narrows one of the spans, which may leave it empty.
    pub(crate) fn narrow(&mut self, place: usize, (least, most): Span) {
        let span = &mut self.spans[place];
        *span = (span.0.max(least), span.1.min(most));
        self.worth = self.worth.max(self.spans[HCP].0);
    }

    pub(crate) fn balance(&mut self) {
        self.balanced = true;
        (0..4).for_each(|suit| self.narrow(suit, (2, 5)));
    }

    pub(crate) fn allows_shape(&self, shape: Shape) -> bool {
        let fits = |(&length, (least, most)): (&u8, Span)| (least..=most).contains(&length);
        shape.iter().zip(self.spans).all(fits) && (!self.balanced || is_balanced(shape))
    }

    /// How far a hand is from the promise, where a card counts as two points; 0 if it keeps it.
    pub(crate) fn distance(&self, hand: &Holding) -> u32 {
        let mut distance = 2 * u32::from(self.balanced && !is_balanced(hand.shape));
        for (place, (value, (least, most))) in
            measures(hand).into_iter().zip(self.spans).enumerate()
        {
            let outside = least.saturating_sub(value).max(value.saturating_sub(most));
            distance += u32::from(outside) * if place == HCP { 1 } else { 2 };
        }
        distance
    }

    /// Whether each span has a value in common with the other's.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.spans.iter().zip(other.spans).all(|(a, b)| a.0.max(b.0) <= a.1.min(b.1))
    }

    /// What is shown if either may be meant.
    pub(crate) fn or(self, other: Self) -> Self {
        let wider = |place: usize| {
            let [a, b] = [self.spans[place], other.spans[place]];
            (a.0.min(b.0), a.1.max(b.1))
        };
        Self {
            spans: std::array::from_fn(wider),
            balanced: self.balanced && other.balanced,
            worth: self.worth.min(other.worth),
        }
    }

    /// What is shown by both. Where they clash, the later is believed.
    pub(crate) fn and(self, later: Self) -> Self {
        let both = |place: usize| {
            let [a, b] = [self.spans[place], later.spans[place]];
            Some((a.0.max(b.0), a.1.min(b.1))).filter(|it| it.0 <= it.1).unwrap_or(b)
        };
        let mut spans: [Span; 7] = std::array::from_fn(both);
        let named: u8 = spans[..4].iter().map(|span| span.0).sum();
        for span in &mut spans[..4] {
            span.1 = span.1.min((13 + span.0).saturating_sub(named)).max(span.0);
        }
        let worth = self.worth.max(later.worth).min(spans[HCP].1 + 3);
        Self { spans, balanced: self.balanced || later.balanced, worth }
    }

    /// Takes away the hands that keep another promise, if what is left is still a promise: that is,
    /// if they differ in one span, and at one end of it.
    pub(crate) fn exclude(&mut self, other: &Self) {
        let is_covered = |&place: &usize| {
            let [own, theirs] = [self.spans[place], other.spans[place]];
            theirs.0 <= own.0 && own.1 <= theirs.1
        };
        let mut apart = (0..self.spans.len()).filter(|place| !is_covered(place));
        if let (Some(place), None) = (apart.next(), apart.next())
            && (self.balanced || !other.balanced)
        {
            let [own, theirs] = [self.spans[place], other.spans[place]];
            if theirs.0 <= own.0 {
                self.narrow(place, (theirs.1.saturating_add(1), own.1));
            } else if theirs.1 >= own.1 {
                self.narrow(place, (own.0, theirs.0 - 1));
            }
        }
    }
}

/// What a call asks of partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    /// Nothing: partner may pass.
    None,
    /// Partner should bid on with a maximum.
    Invites,
    /// Partner must bid once more.
    OneRound,
    /// Neither may pass below game.
    ToGame,
    /// Partner should pass.
    SignsOff,
    /// A double that partner passes only with good trumps.
    Takeout,
}
