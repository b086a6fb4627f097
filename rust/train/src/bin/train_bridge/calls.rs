//! Learns judgement by self-play. At each choice of an auction, every call that the hand may make is
//! followed to its contract on the same deal, and the policy moves towards those that win more IMPs.

use cardcore::cards::{Card, CardSet, Random, Rng};
use cardcore::error::Result;
use cardcore::game::Seat;
use cardcore_bridge::bidding::{Bidding, System};
use cardcore_bridge::estimate::{OUTCOMES, Outlook};
use cardcore_bridge::hand::Holding;
use cardcore_bridge::{Call, Contract, PLAYERS, TRICKS, scoring};
use cardcore_model::network::sparse::SparseMlp;
use cardcore_model::softmax;
use cardcore_search::learned::Runner;

use crate::learner::Learner;

/// The deals of one step, and Adam's first rate.
const BATCH: u64 = 128;
const RATE: f32 = 0.0015;

/// The weight of the entropy bonus in IMPs, at the start and at the end.
const FIRST_ENTROPY: f32 = 0.7;
const LAST_ENTROPY: f32 = 0.12;

/// A call less likely than this is followed only now and then, and counts for that much more.
const UNLIKELY: f32 = 0.03;

/// The share of choices made at random, so that it also learns what to do after a stranger's call.
const STRAY: f64 = 0.02;

/// The IMPs that a call other than a pass costs, since it tells the opponents something.
const TELLING: f32 = 0.15;

/// One deal in so many is the best of several for one side, since slams are otherwise rare.
const STRONG: usize = 5;

fn shuffled(rng: &mut Rng) -> [CardSet; PLAYERS] {
    let mut cards: [Card; PLAYERS * TRICKS] = std::array::from_fn(Card::at);
    rng.shuffle(&mut cards);
    std::array::from_fn(|seat| cards[TRICKS * seat..][..TRICKS].into())
}

fn deal(rng: &mut Rng) -> [CardSet; PLAYERS] {
    let tries = if rng.below(STRONG) == 0 { 6 } else { 1 };
    let strength = |hands: &[CardSet; PLAYERS]| Holding::from(hands[0] | hands[2]).hcp();
    (0..tries).map(|_| shuffled(rng)).max_by_key(strength).expect("there is a try")
}

/// One deal of self-play.
struct Board<'a> {
    hands: [CardSet; PLAYERS],
    vulnerable: [bool; 2],
    outlook: Outlook<'a>,
    runner: Runner,
}

impl Board<'_> {
    /// The scores of the side on turn if it makes this call, and how many times it then speaks.
    fn follow(
        &mut self,
        bidding: &Bidding,
        call: Call,
        network: &SparseMlp,
    ) -> ([i32; OUTCOMES], f32) {
        let side = bidding.course.auction.turn.index() % 2;
        let mut rest = bidding.clone();
        rest.hear(call);
        rest.finish(&self.hands, network, &mut self.runner);
        let score = |(Contract { bid, risk, declarer }, tricks): (Contract, usize)| {
            let declaring = declarer.index() % 2;
            let score = scoring::duplicate(bid, risk, tricks, self.vulnerable[declaring]);
            if declaring == side { score } else { -score }
        };
        let results = self.outlook.results(rest.course.auction.contract, &mut self.runner);
        let ours = rest.course.meanings[bidding.course.meanings.len()..].iter().step_by(2);
        let spoken = ours.filter(|said| said.call != Call::PASS).count();
        (results.map(|result| result.map_or(0, score)), spoken as f32)
    }

    fn learn(&mut self, mut bidding: Bidding, learner: &mut Learner, entropy: f32, rng: &mut Rng) {
        let mut runner = Runner::default();
        while !bidding.course.auction.is_over() {
            let hand = &self.hands[bidding.course.auction.turn.index()].into();
            let choices = bidding.choices(hand, false);
            if let [only] = choices[..] {
                bidding.hear(only.call);
                continue;
            }
            let logits = bidding.logits(hand, &choices, &learner.network, &mut runner).to_vec();
            let mut odds = logits.clone();
            softmax::softmax(&mut odds, 1.0);
            // The other table is taken to make the likeliest call.
            let likeliest = softmax::best(&logits);
            let (usual, spoken) = self.follow(&bidding, choices[likeliest].call, &learner.network);
            let mut gain = |place: usize| {
                let chance = (odds[place] / UNLIKELY).min(1.0);
                if place == likeliest || rng.fraction() as f32 >= chance {
                    return 0.0;
                }
                let (scores, more) = self.follow(&bidding, choices[place].call, &learner.network);
                let imps: i32 =
                    scores.iter().zip(usual).map(|(own, other)| scoring::imps(own - other)).sum();
                (imps as f32 / OUTCOMES as f32 - TELLING * (more - spoken)) / chance
            };
            let merits: Vec<f32> =
                (0..choices.len()).map(|it| gain(it) - entropy * logits[it]).collect();
            let mean: f32 = merits.iter().zip(&odds).map(|(merit, odds)| merit * odds).sum();
            let slopes: Vec<f32> =
                merits.iter().zip(&odds).map(|(it, odds)| odds * (it - mean)).collect();
            learner.add(&runner, &slopes);
            let chosen = match rng.fraction() {
                drawn if drawn < STRAY => rng.below(choices.len()),
                drawn if drawn < 0.5 => softmax::draw(&odds, rng),
                _ => likeliest,
            };
            bidding.hear(choices[chosen].call);
        }
    }
}

pub fn train(tricks: &SparseMlp, deals: u64) -> Result<SparseMlp> {
    let system = System::of(None)?;
    let start = |dealer, vulnerable| Bidding::new(Seat::at(dealer), vulnerable, [&system, &system]);
    let rng = &mut Rng::new(1);
    let mut learner = Learner::new(start(0, [false; 2]).network_width(), rng);
    let steps = deals / BATCH;
    for step in 0..steps {
        let left = 1.0 - step as f32 / steps as f32;
        let entropy = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left * left;
        for _ in 0..BATCH {
            let hands = deal(rng);
            let vulnerable = [rng.below(2) == 1, rng.below(2) == 1];
            let outlook = Outlook::new(hands, tricks);
            let mut board = Board { hands, vulnerable, outlook, runner: Runner::default() };
            board.learn(start(rng.below(PLAYERS), vulnerable), &mut learner, entropy, rng);
        }
        learner.step(RATE * left.max(0.02));
    }
    Ok(learner.network)
}
