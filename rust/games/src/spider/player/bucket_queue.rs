//! A priority queue for small whole priorities. Most of what the search adds is never taken out, so
//! adding must be cheap.

const NONE: u32 = u32::MAX;

/// Of items with one priority, the newest comes first.
#[derive(Default)]
pub struct BucketQueue {
    /// By priority, the index in `links` of the newest item.
    buckets: Vec<u32>,
    /// Each item, with the index of the next in its bucket.
    links: Vec<(u32, u32)>,
    /// The buckets from here on are empty.
    end: usize,
}

impl BucketQueue {
    pub fn clear(&mut self) {
        self.buckets[..self.end].fill(NONE);
        self.links.clear();
        self.end = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, priority: usize, item: u32) {
        if priority >= self.buckets.len() {
            self.buckets.resize(2 * priority + 1, NONE);
        }
        let next = std::mem::replace(&mut self.buckets[priority], self.links.len() as u32);
        self.links.push((item, next));
        self.end = self.end.max(priority + 1);
    }

    /// Takes an item of the highest priority.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.end = self.buckets[..self.end].iter().rposition(|&newest| newest != NONE)? + 1;
        let (item, next) = self.links[self.buckets[self.end - 1] as usize];
        self.buckets[self.end - 1] = next;
        Some(item)
    }
}
