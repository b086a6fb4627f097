//! The probability that each card is in each zone: exact by enumeration, or else estimated by MCMC.

use std::iter::repeat;

use super::timeline::Timeline;
use super::{Enumeration, chain_for};
use crate::belief::odds::Marginal;
use crate::cards::{Card, CardSet, Rng};
use crate::error::Result;
use crate::game::{Event, Seat};
use crate::threads::{Stop, check};

/// Some tens of milliseconds of enumeration.
const MAX_EDGES: usize = 200_000;

/// The chains run in rounds, until they agree to `STANDARD_ERROR` or have read `MAX_WORK` steps.
const CHAINS: usize = 8;
const DRAWS_PER_ROUND: usize = 50;
const STANDARD_ERROR: f64 = 0.007;
const MAX_WORK: usize = 40_000_000;

/// The weight of a made-up draw, which puts a card where no real one did.
const PSEUDOCOUNT: f64 = 0.1;

/// Weights by zone and then by card.
type Tally = Vec<[f64; Card::COUNT]>;

pub fn marginals(
    deck: CardSet,
    viewer: Option<Seat>,
    events: &[Event],
    stop: Stop,
) -> Result<Vec<Marginal>> {
    let timeline = Timeline::new(deck, viewer, events);
    let mut tally = vec![[0.0; Card::COUNT]; timeline.zones.len()];
    match Enumeration::new(&timeline.present, MAX_EDGES) {
        Some(all) => all.ends().for_each(|(placement, weight)| {
            add(&mut tally, (0..).map(|zone| placement.cards_in(zone, deck)), weight);
        }),
        None => tally = estimate(&timeline, tally, stop)?,
    }
    let weights = |card: Card| tally.iter().map(move |zone| zone[card.index()]);
    let row = |card| (card, timeline.zones.iter().copied().zip(weights(card)).collect());
    Ok(deck.into_iter().map(row).collect())
}

fn add(tally: &mut Tally, zones: impl IntoIterator<Item = CardSet>, weight: f64) {
    for (weights, cards) in tally.iter_mut().zip(zones) {
        cards.into_iter().for_each(|card| weights[card.index()] += weight);
    }
}

fn estimate(timeline: &Timeline, mut total: Tally, stop: Stop) -> Result<Tally> {
    let first = chain_for(&timeline.present)?;
    let start = |index| (first.clone(), Rng::new(index as u64), total.clone());
    let mut chains: Vec<_> = (0..CHAINS).map(start).collect();
    for rounds in 1..=MAX_WORK.div_ceil(CHAINS * DRAWS_PER_ROUND * first.cost()) {
        for (chain, rng, tally) in &mut chains {
            for _ in 0..DRAWS_PER_ROUND {
                check(stop)?;
                chain.advance(rng);
                add(tally, chain.ends().iter().copied(), 1.0);
            }
        }
        let mut max_variance = 0f64;
        for (cell, sum) in total.as_flattened_mut().iter_mut().enumerate() {
            let counts = chains.iter().map(|(.., tally)| tally.as_flattened()[cell]);
            *sum = counts.clone().sum();
            let squares: f64 = counts.map(|count| (count - *sum / CHAINS as f64).powi(2)).sum();
            max_variance = max_variance.max(squares / (CHAINS * (CHAINS - 1)) as f64);
        }
        if max_variance.sqrt() < STANDARD_ERROR * (rounds * DRAWS_PER_ROUND) as f64 {
            break;
        }
    }
    let draws = chains.iter().map(|(chain, ..)| chain.ends());
    smooth(&mut total, draws, &timeline.present.support().ends);
    Ok(total)
}

/// Gives weight to every place that is not ruled out. It adds whole draws, each a real one with a
/// few cards moved, so that every zone keeps its size.
fn smooth<'a>(
    tally: &mut Tally,
    draws: impl Iterator<Item = &'a [CardSet]> + Clone,
    allowed: &[CardSet],
) {
    let places = (0..allowed.len()).flat_map(|zone| allowed[zone].into_iter().zip(repeat(zone)));
    for ((card, zone), draw) in places.zip(draws.cycle()) {
        if tally[zone][card.index()] == 0.0 {
            let mut draw = draw.to_vec();
            if make_room(zone, card, &mut draw, &mut allowed.to_vec()) {
                draw[zone] = draw[zone].with(card);
                add(tally, draw, PSEUDOCOUNT);
            }
        }
    }
}

/// Takes one card from `zone`, by an augmenting path that ends with `card` leaving its own. If
/// there is none, the zones' sizes rule the place out.
fn make_room(zone: usize, card: Card, draw: &mut [CardSet], allowed: &mut [CardSet]) -> bool {
    // No path need enter a zone twice.
    allowed[zone] = CardSet::EMPTY;
    if draw[zone].contains(card) {
        draw[zone] = draw[zone].without(card);
        return true;
    }
    for next in 0..draw.len() {
        if let Some(other) = (draw[zone] & allowed[next]).first()
            && make_room(next, card, draw, allowed)
        {
            draw[zone] = draw[zone].without(other);
            draw[next] = draw[next].with(other);
            return true;
        }
    }
    false
}
