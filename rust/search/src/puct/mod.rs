//! PUCT over information sets: an evaluator gives priors, and values in place of rollouts.
//! Leaves are evaluated in batches, and a simulation that waits for one counts as a virtual visit.
//!
//! Silver and others, "Mastering the game of Go without human knowledge", 2017.

mod search;
mod tree;

use std::sync::Arc;

use cardcore::error::Result;
use cardcore::threads::{Stop, parallel_map};
use cardcore_model::network::Network;
use cardcore_model::{Encoder, softmax};
use search::{Batch, Search};
pub use search::{Evaluation, Leaves};

use crate::ismcts::TREE_BYTES;
use crate::{Analysis, Inference, Limits, MoveValue, Policy, SearchRequest};

/// The most leaves in one batch.
pub const MAX_BATCH: usize = 1 << 14;

/// A search uses at least this many batches, so that early values can steer later simulations.
const MIN_BATCHES: u64 = 4;

/// Fills in priors and values for a batch of leaves. In a match, values should count its prize too.
pub type BatchEvaluator<'a> = &'a mut dyn FnMut(&mut Leaves, &mut Evaluation) -> Result<()>;

/// The settings of the search.
#[derive(Clone)]
pub struct Puct {
    /// The most leaves in one call of the evaluator.
    pub batch: usize,
    /// The share of Dirichlet noise in the root's priors, so that self-play explores.
    pub noise: f32,
    /// How leaves are played out, if the evaluator gives no values.
    pub rollout: Arc<dyn Policy>,
}

impl Puct {
    /// Searches with a network for its evaluator. Each thread grows its own tree.
    pub fn with_network(
        &self,
        request: &SearchRequest,
        network: &Network,
        stop: Stop,
    ) -> Result<Analysis> {
        let Limits { simulations, threads, .. } = request.limits;
        // The root takes a simulation of its own.
        let threads = (simulations / 2).clamp(1, threads as u64);
        let singly = Self { batch: 1, ..self.clone() };
        let roots = parallel_map(threads as usize, stop, |index, stop| {
            let mut inference = Inference::new(&network.mlp, request.cpu);
            let mut evaluator = |leaf: &mut Leaves, evaluation: &mut Evaluation| {
                inference.run(|input| input.copy_from_slice(&leaf.observations));
                evaluation.priors.extend(&*inference.outputs(&leaf.ids));
                softmax::softmax(&mut evaluation.priors, 1.0);
                // Sums of values must stay finite.
                let values = inference.outputs(&network.value_ids).iter();
                evaluation.values.extend(values.map(|value| value.clamp(-1e12, 1e12)));
                Ok(())
            };
            let limits =
                Limits { simulations: (simulations + index as u64) / threads, ..request.limits };
            let share =
                SearchRequest { limits, rng: &request.rng.stream(index as u64), ..*request };
            let bytes = TREE_BYTES / threads as usize;
            Ok(singly.grow(&[share], &network.encoder, bytes, &mut evaluator, stop)?.concat())
        })?;
        Ok(request.merge(&roots))
    }

    /// Searches several views of one game at once, so that their leaves share batches. It runs on
    /// the calling thread alone.
    pub fn analyse(
        &self,
        requests: &[SearchRequest],
        encoder: &Encoder,
        evaluator: BatchEvaluator,
        stop: Stop,
    ) -> Result<Vec<Analysis>> {
        let roots = self.grow(requests, encoder, TREE_BYTES / requests.len(), evaluator, stop)?;
        Ok(requests.iter().zip(roots).map(|(request, root)| request.merge(&[root])).collect())
    }

    /// Grows a tree of at most so many bytes for each request, and returns their roots' statistics.
    fn grow(
        &self,
        requests: &[SearchRequest],
        encoder: &Encoder,
        bytes: usize,
        evaluator: BatchEvaluator,
        stop: Stop,
    ) -> Result<Vec<Vec<MoveValue>>> {
        let begin = |request| Search::new(request, encoder, &*self.rollout, bytes);
        let mut searches = requests.iter().map(begin).collect::<Result<Vec<_>>>()?;
        let mut batch = Batch::default();
        let most = requests[0].limits.simulations.div_ceil(MIN_BATCHES) as usize;
        loop {
            let busy = searches.iter().filter(|search| search.left > 0).count();
            if busy == 0 {
                return Ok(searches.iter().map(Search::root).collect());
            }
            let share = (self.batch / busy).clamp(1, most.max(1));
            batch.clear(share * busy * encoder.size);
            for (index, search) in searches.iter_mut().enumerate() {
                search.gather(index, share, &mut batch, stop)?;
            }
            if !batch.leaves.spans.is_empty() {
                evaluator(&mut batch.leaves, &mut batch.evaluation)?;
                batch.apply(&mut searches, self.noise)?;
            }
        }
    }
}
