//! One seat's account of a deal, kept up to date event by event.

use std::sync::Arc;

use crate::belief::Turned;
use crate::game::{Event, EventLog, Sampling, Seat, Sink, Spec};

/// A sink that is given the referee's events, and keeps only what its seat sees of them.
#[derive(Clone)]
pub(super) struct Observer {
    /// `None` is a spectator.
    pub seat: Option<Seat>,
    pub log: EventLog,
    /// The number of events that frontends are told of.
    pub clock: usize,
    /// Only for [`Sampling::ShuffleUnseen`].
    pub turned: Option<Arc<Turned>>,
}

impl Observer {
    pub fn new(spec: &Spec, seat: Option<Seat>, events: impl IntoIterator<Item = Event>) -> Self {
        let turned = (spec.sampling == Sampling::ShuffleUnseen).then(Arc::default);
        let mut observer = Self { seat, log: EventLog::default(), clock: 0, turned };
        events.into_iter().for_each(|event| observer.record(event));
        observer
    }
}

impl Sink for Observer {
    fn record(&mut self, event: Event) {
        let event = event.seen_by(self.seat);
        self.log.record(event);
        self.clock += usize::from(!matches!(event, Event::Known(..)));
        if let Some(turned) = self.turned.as_mut().filter(|turned| turned.heeds(event)) {
            Arc::make_mut(turned).learn(self.seat, event);
        }
    }
}
