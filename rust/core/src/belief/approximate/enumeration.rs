//! Exact sampling of a segment that has few histories, by forward filtering and backward sampling.
//!
//! It complements the Markov chain: a tightly constrained position is where the chain mixes worst,
//! and where enumeration is cheapest.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use super::timeline::{Constraint, Segment, Step};
use crate::cards::{CardSet, Random, Rng};

/// The zone of every card, bit-sliced: set `n` holds the cards whose zone's index has bit `n`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Placement([CardSet; 6]);

/// One word hashes several times as fast as six.
impl Hash for Placement {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.iter().fold(0, |word, set| word.rotate_left(11) ^ set.bits()));
    }
}

impl Placement {
    pub fn cards_in(self, zone: usize, deck: CardSet) -> CardSet {
        let narrow =
            |cards, (bit, set)| if zone >> bit & 1 == 1 { cards & set } else { cards - set };
        self.0.into_iter().enumerate().fold(deck, narrow)
    }

    fn with(self, cards: CardSet, zone: usize) -> Self {
        let set = |bit: usize| self.0[bit] - cards;
        Self(std::array::from_fn(
            |bit| if zone >> bit & 1 == 1 { set(bit) | cards } else { set(bit) },
        ))
    }
}

/// A placement that some unseen move can lead to.
struct Node {
    /// In proportion to the number of histories that lead here.
    weight: f64,
    last_edge: Option<usize>,
}

/// An unseen move of `cards` from the node `source`. Those into one node form a linked list.
struct Edge {
    source: usize,
    cards: CardSet,
    previous: Option<usize>,
}

/// The graph of every history of a segment.
pub struct Enumeration {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Each placement that the segment may end in, with its node.
    ends: Vec<(Placement, usize)>,
    /// The running total of the ends' weights.
    cumulative: Vec<f64>,
}

impl Enumeration {
    /// `None` if it takes more than `max_edges`, or no history fits.
    pub fn new(segment: &Segment, max_edges: usize) -> Option<Self> {
        let mut nodes = vec![Node { weight: 1.0, last_edge: None }];
        let mut edges = Vec::new();
        let mut ends = vec![(Placement::default().with(segment.deck, segment.start), 0)];
        for (&Step { from, to, constraint }, &(going, staying)) in
            segment.steps.iter().zip(&segment.support().choices)
        {
            let held = |placement: &Placement| placement.cards_in(from, segment.deck);
            match constraint {
                Constraint::Count(count) => {
                    // The cards that must move, how many more move, and the pool that they come
                    // from.
                    let choice = |placement: &Placement| {
                        let forced = held(placement) - staying;
                        let more = usize::from(count).checked_sub(forced.len())?;
                        let pool = held(placement) & going & staying;
                        (forced - going).is_empty().then_some((forced, more, pool))
                    };
                    let choices = ends.iter().filter_map(|(placement, _)| choice(placement));
                    let new_edges: f64 =
                        choices.map(|(_, more, pool)| binomial(pool.len(), more)).sum();
                    if edges.len() as f64 + new_edges > max_edges as f64 {
                        return None;
                    }
                    let total: f64 = ends.iter().map(|&(_, node)| nodes[node].weight).sum();
                    let mut reached = HashMap::with_capacity(new_edges as usize);
                    for (placement, source) in std::mem::take(&mut ends) {
                        let Some((forced, more, pool)) = choice(&placement) else { continue };
                        each_subset(pool, more, forced, &mut |cards| {
                            let next = placement.with(cards, to);
                            let node = *reached.entry(next).or_insert_with(|| {
                                ends.push((next, nodes.len()));
                                nodes.push(Node { weight: 0.0, last_edge: None });
                                nodes.len() - 1
                            });
                            nodes[node].weight += nodes[source].weight / total;
                            let previous = nodes[node].last_edge.replace(edges.len());
                            edges.push(Edge { source, cards, previous });
                        });
                    }
                }
                Constraint::Cards(cards, _) if from != to => ends.retain_mut(|(placement, _)| {
                    let fits = (cards - held(placement)).is_empty();
                    *placement = placement.with(cards, to);
                    fits
                }),
                _ => ends.retain(|(placement, _)| constraint.violations(held(placement)) == 0),
            }
        }
        let mut total = 0.0;
        let add = |&(_, node): &(Placement, usize)| {
            total += nodes[node].weight;
            total
        };
        let cumulative = ends.iter().map(add).collect();
        (total > 0.0).then_some(Self { nodes, edges, ends, cumulative })
    }

    /// Every end, with a weight in proportion to its chance.
    pub fn ends(&self) -> impl Iterator<Item = (Placement, f64)> {
        self.ends.iter().map(|&(placement, node)| (placement, self.nodes[node].weight))
    }

    /// An end, and the node from which [`Enumeration::trace_back`] finds a history for it.
    pub fn draw(&self, rng: &mut Rng) -> (Placement, usize) {
        let (total, others) = self.cumulative.split_last().expect("there is an end");
        let drawn = rng.fraction() * total;
        self.ends[others.partition_point(|&up_to| up_to <= drawn)]
    }

    /// The cards of each unseen move on a way to `node`, last first.
    pub fn trace_back(&self, mut node: usize, rng: &mut Rng) -> impl Iterator<Item = CardSet> {
        std::iter::from_fn(move || {
            let edge = |index: Option<usize>| Some(&self.edges[index?]);
            let mut chosen = edge(self.nodes[node].last_edge)?;
            let mut total = 0.0;
            for other in std::iter::successors(Some(chosen), |last| edge(last.previous)) {
                let weight = self.nodes[other.source].weight;
                total += weight;
                chosen = if rng.fraction() * total < weight { other } else { chosen };
            }
            node = chosen.source;
            Some(chosen.cards)
        })
    }
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).map(|taken| n.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
}

/// Visits `chosen` with each choice of `count` more cards from `pool`.
fn each_subset(mut pool: CardSet, count: usize, chosen: CardSet, visit: &mut impl FnMut(CardSet)) {
    if count == 0 {
        return visit(chosen);
    }
    while let Some(card) = pool.first().filter(|_| pool.len() >= count) {
        pool = pool.without(card);
        each_subset(pool, count - 1, chosen.with(card), visit);
    }
}
