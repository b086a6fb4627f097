//! A network with one output, and Adam's state.

use cardcore::cards::Rng;
use cardcore::cpu::Cpu;
use cardcore_learn::gradient::{Gradient, blank, initial};
use cardcore_model::network::sparse::SparseMlp;
use cardcore_search::learned::Runner;

pub struct Learner {
    pub network: SparseMlp,
    moments: [SparseMlp; 2],
    gradient: Gradient,
    steps: u32,
}

impl Learner {
    pub fn new(inputs: usize, rng: &mut Rng) -> Self {
        let network = initial(inputs, 1, rng);
        let gradient = Gradient::new(&network);
        Self { network, moments: [blank(inputs, 1), blank(inputs, 1)], gradient, steps: 0 }
    }

    /// Adds the runner's last run, with the direction in which each output should move.
    pub fn add(&mut self, runner: &Runner, slopes: &[f32]) {
        self.gradient.add(&self.network, &runner.inputs, &runner.hidden, slopes, Cpu::detect());
    }

    pub fn step(&mut self, rate: f32) {
        self.steps += 1;
        // Adam's means start at 0, which would make its first steps too long.
        let rate = rate * (self.steps as f32 / 100.0).min(1.0);
        self.gradient.step(&mut self.network, self.moments.each_mut(), rate, Cpu::detect());
    }
}
