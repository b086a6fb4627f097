//! How much a search of positions may do.

use std::time::Instant;

use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::threads::Stop;

/// The clock is read once in so many positions.
const BETWEEN_CHECKS: u64 = 256;

/// A count of positions, a deadline and the caller's wish to stop, whichever comes first.
pub struct Effort<'a> {
    pub cpu: Cpu,
    spent: u64,
    most: u64,
    deadline: Option<Instant>,
    stop: Stop<'a>,
    is_late: bool,
    is_stopped: bool,
}

impl<'a> Effort<'a> {
    pub fn new(most: u64, deadline: Option<Instant>, stop: Stop<'a>) -> Self {
        Self {
            cpu: Cpu::detect(),
            spent: 0,
            most,
            deadline,
            stop,
            is_late: false,
            is_stopped: false,
        }
    }

    /// Pays for one position, if there is anything left to pay with.
    #[inline]
    pub fn spend(&mut self) -> bool {
        if self.is_spent() {
            return false;
        }
        self.spent += 1;
        if self.spent.is_multiple_of(BETWEEN_CHECKS) {
            self.is_stopped = (self.stop)();
            self.is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        }
        true
    }

    /// Pays for positions that another search has counted.
    pub fn spend_many(&mut self, positions: u64) -> bool {
        (0..positions).all(|_| self.spend())
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.most || self.is_late || self.is_stopped
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.most - self.spent
    }

    /// Runs `work` on at most `most` of the positions that are left, and on `share` of the time.
    pub fn part<T>(&mut self, most: u64, share: f32, work: impl FnOnce(&mut Self) -> T) -> T {
        let (whole, now) = ((self.most, self.deadline), Instant::now());
        self.most = self.most.min(self.spent.saturating_add(most));
        self.deadline =
            self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f32(share));
        let result = work(self);
        (self.most, self.deadline) = whole;
        self.is_late &= self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        result
    }

    /// What was found, unless the caller asked to stop.
    pub fn finish<T>(&self, found: T) -> Result<T> {
        if self.is_stopped { Err(Error::Interrupted) } else { Ok(found) }
    }
}
