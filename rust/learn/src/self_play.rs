//! One deal of self-play, and the gradients that it gives.

use cardcore::cards::{CardSet, Random, Rng};
use cardcore::cpu::Cpu;
use cardcore::game::{Seat, Zone};
use cardcore::table::Shuffler;
use cardcore_model::softmax::{self, exp};
use cardcore_search::Engine;
use cardcore_search::learned::{
    Clues, Counting, Recall, Runner, SEATS, Scene, Unplaced, Weights, banked,
};

use cardcore_search::learned_play::MAX_ROLLOUT_MOVES;

use crate::gradient::Gradient;

/// The share of seats that count cards in each lesser way, so that the levels are trained too.
const FORGETFUL: f64 = 0.04;

/// The share of deals in which the pass is forgotten, as it is for the other seats in a search.
const PASS_FORGOTTEN: f64 = 0.2;

/// The belief learns from one choice in so many, and from so many pairs of cards in each.
const CHOICES_PER_BELIEF: usize = 6;
const PAIRS: usize = 3;

/// How far a choice's target leans on what followed it, rather than on the next value.
const LAMBDA: f32 = 0.9;

/// What changes as training goes on.
#[derive(Clone, Copy)]
pub struct Settings {
    /// The weight of the entropy bonus, as a share of the exploration constant.
    pub entropy: f32,
    /// The belief is learned only once the policy is worth predicting.
    pub learns_belief: bool,
    /// Whether it is early enough for a game that starts by imitation to be doing so.
    pub is_early: bool,
}

/// A choice that was made, kept until the deal's end tells how good it was.
#[derive(Default)]
struct Choice {
    seat: Seat,
    chosen: usize,
    /// The move of the rules of thumb, while they are being copied.
    taught: Option<usize>,
    /// Its outputs are the moves' probabilities.
    policy: Runner,
    logits: Vec<f32>,
    value: Runner,
    /// Each seat's expected payoff, by the value.
    expected: [f32; SEATS],
}

/// Plays deals, and adds up their gradients.
pub struct SelfPlay {
    /// Those of the policy, the value and the belief.
    pub gradients: [Gradient; 3],
    choices: Vec<Choice>,
    unplaced: Unplaced,
    holdings: [Runner; 4],
    cpu: Cpu,
}

impl SelfPlay {
    pub fn new(weights: &Weights, cpu: Cpu) -> Self {
        Self {
            gradients: [&weights.policy, &weights.value, &weights.belief].map(Gradient::new),
            choices: Vec::new(),
            unplaced: Unplaced::default(),
            holdings: Default::default(),
            cpu,
        }
    }

    /// Plays one deal.
    pub fn play(&mut self, engine: &Engine, weights: &Weights, settings: Settings, rng: &mut Rng) {
        let table = &engine.table;
        let rules = &*table.rules;
        let players = rules.spec.players;
        let tools = engine.tools();
        let abstraction = tools.abstraction;
        let unit = tools.tuning.exploration;
        let dealer = rules.spec.dealer.unwrap_or_else(|| Seat::at(rng.below(players)));
        let mut recall = Recall::default();
        let mut clues = Clues::default();
        let mut board = rules
            .begin(Shuffler::new(&rules.spec, &*rules.setup, dealer).deal(rng), Some(&mut recall));
        let countings: [_; SEATS] =
            std::array::from_fn(|_| match (rng.fraction() / FORGETFUL) as usize {
                0 => Counting::Barely,
                1 => Counting::HighCards,
                _ => Counting::Fully,
            });
        let forgets_pass = rng.fraction() < PASS_FORGOTTEN;
        let imitates = settings.is_early && abstraction.starts_by_imitation();
        let mut made = 0;
        for _ in 0..rules.max_moves.min(MAX_ROLLOUT_MOVES) {
            let Some(seat) = board.turn() else { break };
            let moves = abstraction.candidates(&*board, seat);
            let mut chosen = 0;
            if moves.len() > 1 {
                let scene = Scene {
                    table,
                    board: &*board,
                    recall: &recall,
                    seat,
                    counting: countings[seat.index()],
                    cpu: self.cpu,
                };
                if made == self.choices.len() {
                    self.choices.push(Choice::default());
                }
                let choice = &mut self.choices[made];
                let probabilities = choice.policy.logits(weights, abstraction, &scene, &moves);
                choice.logits.clear();
                choice.logits.extend(&*probabilities);
                chosen = softmax::choose(probabilities, 1.0, rng);
                let to_come = choice.value.values(weights, abstraction, &scene);
                choice.expected = banked(table, &*board).map(|points| points / unit);
                Seat::all(players)
                    .for_each(|it| choice.expected[it.index()] += to_come[scene.places_to(it)]);
                choice.seat = seat;
                choice.chosen = chosen;
                let taught = imitates.then(|| tools.world(&*board).suggest(seat, rng));
                let taught = taught.map(|mv| abstraction.representative(&*board, seat, mv));
                choice.taught = moves.iter().position(|&mv| Some(mv) == taught);
                made += 1;
                if settings.learns_belief && !forgets_pass && rng.below(CHOICES_PER_BELIEF) == 0 {
                    self.learn_belief(engine, weights, &scene, &clues, rng);
                }
            }
            if settings.learns_belief && !board.is_secret() {
                clues.note(&recall, seat, abstraction.clues(&*board, seat, moves[chosen]));
            }
            board.play_reported(
                seat,
                moves[chosen],
                &mut |_, chance| chance.pick(rng),
                &mut recall,
            );
            if forgets_pass {
                recall.given = [CardSet::EMPTY; SEATS];
            }
        }
        let payoffs = board.outcome().payoffs;
        let mut targets = [0.0; SEATS];
        for seat in Seat::all(players) {
            let worth = payoffs[seat.index()] + abstraction.carried_worth(table, &*board, seat);
            targets[seat.index()] = worth as f32 / unit;
        }
        self.learn_play(weights, settings, made, players, targets);
    }

    /// Goes back through the deal's choices from its payoffs.
    fn learn_play(
        &mut self,
        weights: &Weights,
        settings: Settings,
        made: usize,
        players: usize,
        mut targets: [f32; SEATS],
    ) {
        let [policy, value, _] = &mut self.gradients;
        for choice in self.choices[..made].iter_mut().rev() {
            let errors: [f32; SEATS] = std::array::from_fn(|seat| {
                (targets[seat] - choice.expected[seat]).clamp(-10.0, 10.0)
            });
            let mut clockwise = errors;
            clockwise[..players].rotate_left(choice.seat.index());
            value.add(
                &weights.value,
                &choice.value.inputs,
                &choice.value.hidden,
                &clockwise[..players],
                self.cpu,
            );

            let (chosen, advantage) =
                choice.taught.map_or((choice.chosen, clockwise[0]), |it| (it, 1.0));
            let Runner { inputs, hidden, outputs: slopes } = &mut choice.policy;
            let mean_logit: f32 =
                slopes.iter().zip(&choice.logits).map(|(it, logit)| it * logit).sum();
            for (index, (slope, logit)) in slopes.iter_mut().zip(&choice.logits).enumerate() {
                let probability = *slope;
                let of_entropy = probability * (mean_logit - logit);
                *slope = advantage * (f32::from(index == chosen) - probability)
                    + settings.entropy * of_entropy;
            }
            policy.add(&weights.policy, inputs, hidden, slopes, self.cpu);

            targets = std::array::from_fn(|seat| choice.expected[seat] + LAMBDA * errors[seat]);
        }
    }

    /// Logistic regression of the true world against the same one with two cards swapped.
    fn learn_belief(
        &mut self,
        engine: &Engine,
        weights: &Weights,
        scene: &Scene,
        clues: &Clues,
        rng: &mut Rng,
    ) {
        let abstraction = engine.strategy.abstraction();
        self.unplaced.find(scene);
        let Unplaced { zones, cards, movable } = &self.unplaced;
        for _ in 0..PAIRS.min(movable.len()) {
            let [(one, ones_zone), (other, others_zone)] = [(); 2].map(|()| {
                let (place, zone) = movable[rng.below(movable.len())];
                (cards[usize::from(place)], &zones[usize::from(zone)])
            });
            if ones_zone.0 == others_zone.0
                || ones_zone.2.contains(other)
                || others_zone.2.contains(one)
            {
                continue;
            }
            let terms = [
                (ones_zone.0, one, 1.0),
                (others_zone.0, other, 1.0),
                (ones_zone.0, other, -1.0),
                (others_zone.0, one, -1.0),
            ];
            let mut margin = 0.0;
            for ((zone, card, sign), runner) in terms.into_iter().zip(&mut self.holdings) {
                if let Zone::Hand(holder) = zone {
                    margin +=
                        sign * runner.affinity(weights, abstraction, scene, clues, holder, card);
                }
            }
            let odds = exp(-f32::abs(margin));
            let doubt = if margin > 0.0 { odds } else { 1.0 } / (1.0 + odds);
            for ((zone, _, sign), runner) in terms.into_iter().zip(&self.holdings) {
                if let Zone::Hand(_) = zone {
                    self.gradients[2].add(
                        &weights.belief,
                        &runner.inputs,
                        &runner.hidden,
                        &[sign * doubt],
                        self.cpu,
                    );
                }
            }
        }
    }
}
