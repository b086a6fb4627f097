//! Worlds weighted by what the others' bids and play suggest.
//!
//! A world's weight is a product of learned factors, one for each unseen card and its place. Each
//! draw starts from a uniform world, and swaps pairs of cards by the Metropolis rule.

use cardcore::cards::{Card, CardSet, Random, Rng};
use cardcore::error::Result;
use cardcore::game::{Event, Sink, Zone};
use cardcore_model::softmax::exp;

use crate::learned::{Abstraction, Clues, Recall, Runner, Scene, Unplaced, Weights};
use crate::{Belief, SearchRequest, UniformBelief, World};

/// The swaps that a draw tries, for each card that can move.
const SWAPS_PER_CARD: usize = 3;

/// Others do not play just as the policy does, so its evidence is tempered, and bounded.
const TRUST: f32 = 0.85;
const MAX_AFFINITY: f32 = 4.0;

/// The learned belief of the seat that has to choose.
#[derive(Clone)]
pub struct LearnedBelief<'a> {
    uniform: UniformBelief<'a>,
    scene: Scene<'a>,
    unplaced: Unplaced,
    /// By hidden zone and card; 0 where the card cannot be.
    factors: Vec<[f32; 64]>,
}

impl<'a> LearnedBelief<'a> {
    /// `recall` is that of the request's view.
    pub fn new(
        request: &SearchRequest<'a>,
        abstraction: &dyn Abstraction,
        weights: &Weights,
        recall: &'a Recall,
    ) -> Result<Self> {
        let scene = request.scene(recall);
        let clues = clues_of(request, abstraction)?;
        let mut unplaced = Unplaced::default();
        unplaced.find(&scene);
        let mut runner = Runner::default();
        let of_zone = |&(zone, _, lacks): &(Zone, _, CardSet)| {
            let mut factors = [1.0; 64];
            if let Zone::Hand(holder) = zone {
                for card in CardSet::from(&unplaced.cards[..]) {
                    let affinity =
                        runner.affinity(weights, abstraction, &scene, &clues, holder, card);
                    let tempered = (TRUST * affinity).clamp(-MAX_AFFINITY, MAX_AFFINITY);
                    let factor = exp(tempered - MAX_AFFINITY) / exp(-MAX_AFFINITY);
                    factors[card.index()] = if lacks.contains(card) { 0.0 } else { factor };
                }
            }
            factors
        };
        let factors = unplaced.zones.iter().map(of_zone).collect();
        Ok(Self { uniform: UniformBelief::new(request)?, scene, unplaced, factors })
    }
}

/// Replays the view's deal, for what each open move has said.
fn clues_of(request: &SearchRequest, abstraction: &dyn Abstraction) -> Result<Clues> {
    let mut clues = Clues::default();
    let mut recall = Recall::default();
    let mut events = request.view.events().iter();
    request.view.retrace(&mut |board, mv| {
        for &event in events.by_ref() {
            if let Event::Move { seat, secret, .. } = event {
                if !secret {
                    clues.note(&recall, seat, abstraction.clues(board, seat, mv));
                }
                break;
            }
            recall.record(event);
        }
    })?;
    Ok(clues)
}

impl Belief for LearnedBelief<'_> {
    fn fork(&self) -> Box<dyn Belief + '_> {
        Box::new(self.clone())
    }

    fn draw(&mut self, world: &mut dyn World, rng: &mut Rng) {
        self.uniform.draw(world, rng);
        if self.factors.len() < 2 {
            return;
        }
        self.unplaced.find(&Scene { board: world, ..self.scene });
        let Unplaced { zones, cards, movable } = &mut self.unplaced;
        let factor = |zone: u8, card: Card| self.factors[usize::from(zone)][card.index() & 63];
        for _ in 0..SWAPS_PER_CARD * movable.len() {
            let word = rng.word();
            let pick = |bits: u64| movable[(bits as u16 as usize * movable.len()) >> 16];
            let (one, ones_zone) = pick(word);
            let (other, others_zone) = pick(word >> 16);
            let pair = [cards[usize::from(one)], cards[usize::from(other)]];
            let now = factor(ones_zone, pair[0]) * factor(others_zone, pair[1]);
            let swapped = factor(ones_zone, pair[1]) * factor(others_zone, pair[0]);
            let swaps = (word >> 40) as f32 * now < (1 << 24) as f32 * swapped;
            cards[usize::from(one)] = pair[usize::from(swaps)];
            cards[usize::from(other)] = pair[usize::from(!swaps)];
        }
        zones.iter().for_each(|(zone, span, _)| world.put(*zone, &cards[span.clone()]));
    }
}
