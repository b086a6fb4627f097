//! A persistent list of events: a copy costs the same however long the list is.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use super::{Event, Key, Sink};

const CHUNK: usize = 64;

/// Events in the order in which they happened. Copies share all but the last few.
#[derive(Clone, Default)]
pub struct EventLog {
    full: Option<Arc<Chunk>>,
    tail: Vec<Event>,
}

struct Chunk {
    events: EventLog,
    /// The hash of those events, so that it is worked out once.
    key: Key,
    /// What [`EventLog::fold`] made of them.
    folded: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// The default drop would recurse once for each chunk, and overflow the stack on a long list.
impl Drop for Chunk {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.events.full.take().and_then(Arc::into_inner) {
            self.events.full = earlier.events.full.take();
        }
    }
}

impl EventLog {
    fn chunks(&self) -> impl Iterator<Item = &[Event]> {
        let logs = std::iter::successors(Some(self), |log| Some(&log.full.as_ref()?.events));
        logs.map(|log| &log.tail[..])
    }

    /// The events, from the latest back to the deal.
    pub fn latest_first(&self) -> impl Iterator<Item = Event> {
        self.chunks().flat_map(|chunk| chunk.iter().rev().copied())
    }

    /// The events in order.
    pub fn to_vec(&self) -> Vec<Event> {
        let mut chunks: Vec<_> = self.chunks().collect();
        chunks.reverse();
        chunks.concat()
    }

    /// Gives all the events to a copy of `blank`, which must be the same at every call. Results are
    /// kept along the way, so only the latest events cost anything.
    pub fn fold<S: Sink + Clone + Send + Sync + 'static>(&self, blank: &S) -> S {
        let mut new = Vec::new();
        let mut chunks = std::iter::successors(self.full.as_ref(), |it| it.events.full.as_ref());
        let kept = chunks.find_map(|chunk| {
            let kept = chunk.folded.get().and_then(|folded| folded.downcast_ref());
            new.extend(kept.is_none().then_some(chunk));
            kept
        });
        let mut sink: S = kept.unwrap_or(blank).clone();
        for chunk in new.into_iter().rev() {
            chunk.events.tail.iter().for_each(|&event| sink.record(event));
            chunk.folded.get_or_init(|| Box::new(sink.clone()));
        }
        self.tail.iter().for_each(|&event| sink.record(event));
        sink
    }

    /// A hash of all the events.
    pub fn key(&self) -> Key {
        Key::of(&(self.full.as_ref().map(|chunk| chunk.key), &self.tail))
    }
}

impl Sink for EventLog {
    fn record(&mut self, event: Event) {
        if self.tail.len() == CHUNK {
            let key = self.key();
            let chunk = Chunk { key, events: std::mem::take(self), folded: OnceLock::new() };
            *self = Self { full: Some(Arc::new(chunk)), tail: Vec::with_capacity(CHUNK) };
        }
        self.tail.push(event);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seat;

    #[test]
    fn a_copy_keeps_its_events_while_the_original_grows_very_long() {
        let event = |nth: usize| Event::Out(Seat::at(nth % 7));
        let mut log = EventLog::default();
        (0..200).for_each(|nth| log.record(event(nth)));
        let copy = log.clone();
        assert!(copy.key() == log.key());
        (200..4_000_000).for_each(|nth| log.record(event(nth)));
        assert!(copy.key() != log.key());
        drop(log);
        assert_eq!(copy.to_vec(), Vec::from_iter((0..200).map(event)));
        for _ in 0..2 {
            assert_eq!(copy.fold(&Vec::new()), copy.to_vec());
        }
        assert!(copy.latest_first().eq((0..200).rev().map(event)));
    }
}
