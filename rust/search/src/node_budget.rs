//! The limit on a solver's work.

use std::time::Instant;

use cardcore::cpu::Cpu;
use cardcore::error::{Error, Result};
use cardcore::threads::Stop;

/// The clock and the stop callback are polled once in this many nodes.
const NODES_BETWEEN_CHECKS: u64 = 256;

/// Ends a search at a node count, at a deadline or when the caller cancels, whichever comes first.
pub struct NodeBudget<'a> {
    /// The processor features to use.
    pub cpu: Cpu,
    spent: u64,
    min_nodes: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    stop: Stop<'a>,
    is_late: bool,
    is_stopped: bool,
}

impl<'a> NodeBudget<'a> {
    /// A budget with nothing spent.
    pub fn new(max_nodes: u64, deadline: Option<Instant>, stop: Stop<'a>) -> Self {
        Self {
            cpu: Cpu::detect(),
            spent: 0,
            min_nodes: 0,
            max_nodes,
            deadline,
            stop,
            is_late: false,
            is_stopped: false,
        }
    }

    /// The same, but the deadline does not count until so many nodes are spent.
    pub fn at_least(self, min_nodes: u64) -> Self {
        Self { min_nodes, ..self }
    }

    /// Counts one node. Returns false if the budget had run out.
    #[inline]
    pub fn spend(&mut self) -> bool {
        self.spend_many(1)
    }

    /// The same for work that costs as much as several nodes.
    #[inline]
    pub fn spend_many(&mut self, nodes: u64) -> bool {
        if self.is_spent() {
            return false;
        }
        let is_enough = nodes <= self.left();
        self.spent += nodes.min(self.left());
        if self.spent % NODES_BETWEEN_CHECKS < nodes {
            self.is_stopped = (self.stop)();
            self.is_late = self.spent >= self.min_nodes
                && self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        }
        is_enough
    }

    /// Whether the search must end, for any of the three reasons.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.max_nodes || self.is_late || self.is_stopped
    }

    /// The nodes counted so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The nodes that may still be counted.
    pub fn left(&self) -> u64 {
        self.max_nodes - self.spent
    }

    /// Runs `work` with a sub-budget: at most `max_nodes` nodes, and `share` of the time that is
    /// left.
    pub fn part<T>(&mut self, max_nodes: u64, share: f32, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = (self.max_nodes, self.deadline);
        let now = Instant::now();
        self.max_nodes = self.max_nodes.min(self.spent.saturating_add(max_nodes));
        self.deadline =
            self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f32(share));
        let result = work(self);
        (self.max_nodes, self.deadline) = whole;
        self.is_late &= self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        result
    }

    /// `found`, or [`Error::Interrupted`] if the caller cancelled.
    pub fn finish<T>(&self, found: T) -> Result<T> {
        if self.is_stopped { Err(Error::Interrupted) } else { Ok(found) }
    }
}
