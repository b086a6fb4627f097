//! Learns to estimate double-dummy tricks, by least squares.

use cardcore::cards::{CardSet, Random, Rng, read_cards};
use cardcore::game::Seat;
use cardcore_bridge::estimate::{self, MEAN_TRICKS, TRICK_UNIT};
use cardcore_bridge::{PLAYERS, Strain};
use cardcore_model::network::sparse::SparseMlp;
use cardcore_search::learned::Runner;

use crate::learner::Learner;

/// The passes through the tables. More would learn them by heart.
const EPOCHS: usize = 4;
const BATCH: usize = 128;
const RATE: f32 = 0.0006;

/// One table in so many is kept out, to measure the error on.
const KEPT_OUT: usize = 20;

/// The entries of a table.
const ENTRIES: usize = 5 * PLAYERS;

/// A deal, with the declarer's tricks by strain and then by seat.
pub struct Solved {
    hands: [CardSet; PLAYERS],
    tricks: [u8; ENTRIES],
}

impl Solved {
    pub fn read(line: &str) -> Option<Self> {
        let (hands, tricks) = line.rsplit_once(',')?;
        let hand = |text| Some(CardSet::from(&read_cards(text).ok()?[..]));
        let hands: Vec<_> = hands.split(',').map(hand).collect::<Option<_>>()?;
        let tricks: Vec<_> = tricks.split(' ').map(|it| it.parse().ok()).collect::<Option<_>>()?;
        Some(Self { hands: hands.try_into().ok()?, tricks: tricks.try_into().ok()? })
    }

    /// By how many tricks the network falls short of one entry.
    fn error(&self, entry: usize, network: &SparseMlp, runner: &mut Runner) -> f32 {
        let strain = Strain::all().nth(entry / PLAYERS).expect("there are five");
        let output =
            estimate::output(&self.hands, strain, Seat::at(entry % PLAYERS), network, runner);
        f32::from(self.tricks[entry]) - MEAN_TRICKS - TRICK_UNIT * output
    }
}

pub fn train(solved: &[Solved]) -> SparseMlp {
    let (kept_out, learned) = solved.split_at(solved.len() / KEPT_OUT);
    let rng = &mut Rng::new(0);
    let mut learner = Learner::new(estimate::network_width(), rng);
    let runner = &mut Runner::default();
    let steps = EPOCHS * ENTRIES * learned.len() / BATCH;
    for step in 0..steps {
        for _ in 0..BATCH {
            let deal = &learned[rng.below(learned.len())];
            let error = deal.error(rng.below(ENTRIES), &learner.network, runner);
            learner.add(runner, &[error / TRICK_UNIT]);
        }
        learner.step(RATE * (1.0 - step as f32 / steps as f32));
    }
    for (name, entries) in [("a suit", 0..16), ("no trump", 16..ENTRIES)] {
        let all = kept_out.iter().flat_map(|deal| entries.clone().map(move |entry| (deal, entry)));
        let squares: Vec<f32> =
            all.map(|(deal, entry)| deal.error(entry, &learner.network, runner).powi(2)).collect();
        let error = (squares.iter().sum::<f32>() / squares.len() as f32).sqrt();
        println!("The standard error in {name} is {error:.3} tricks.");
    }
    learner.network
}
