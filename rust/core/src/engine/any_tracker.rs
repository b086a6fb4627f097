use std::any::Any;
use std::sync::Arc;

use super::{AnyView, Engine};
use crate::cards::Card;
use crate::error::Result;
use crate::game::Seat;
use crate::games::beating::durak::Durak;
use crate::games::beating::volley::Volley;
use crate::games::tricks::bridge::Bridge;
use crate::games::tricks::hearts::Hearts;
use crate::games::tricks::joker::Joker;
use crate::games::tricks::variant::Variant;
use crate::policy::Judgement;
use crate::table::{Question, Rules, Start, Tracker};

/// `None` for a game that cannot be followed from one seat.
pub fn track(
    engine: &dyn Engine,
    seat: Seat,
    start: &Start,
) -> Option<Result<Box<dyn AnyTracker>>> {
    let games = [of::<Durak>, of::<Volley>, of::<Hearts>, of::<Joker>, of::<Variant>, of::<Bridge>];
    games.into_iter().find_map(|tracker| tracker(engine, seat, start))
}

fn of<G: Judgement>(
    engine: &dyn Any,
    seat: Seat,
    start: &Start,
) -> Option<Result<Box<dyn AnyTracker>>> {
    let rules = engine.downcast_ref::<Arc<Rules<G>>>()?;
    Some(Tracker::new(rules.clone(), seat, start).map(|tracker| Box::new(tracker) as _))
}

pub trait AnyTracker: Send + Sync {
    fn play(&mut self, seat: Option<Seat>, text: &str) -> Result<(Seat, String)>;

    fn drew(&mut self, cards: &[Card]) -> Result<()>;

    fn saw(&mut self, cards: &[Card], seat: Option<Seat>) -> Result<()>;

    fn close_start(&mut self);

    fn dealer(&self) -> Seat;

    fn undo(&mut self) -> Result<()>;

    fn question(&self) -> Option<Question>;

    fn view(&self) -> Result<Box<dyn AnyView>>;
}

impl<G: Judgement> AnyTracker for Tracker<G> {
    fn play(&mut self, seat: Option<Seat>, text: &str) -> Result<(Seat, String)> {
        Tracker::play(self, seat, text)
    }

    fn drew(&mut self, cards: &[Card]) -> Result<()> {
        Tracker::drew(self, cards)
    }

    fn saw(&mut self, cards: &[Card], seat: Option<Seat>) -> Result<()> {
        Tracker::saw(self, cards, seat)
    }

    fn close_start(&mut self) {
        Tracker::close_start(self);
    }

    fn dealer(&self) -> Seat {
        Tracker::dealer(self)
    }

    fn undo(&mut self) -> Result<()> {
        Tracker::undo(self)
    }

    fn question(&self) -> Option<Question> {
        Tracker::question(self)
    }

    fn view(&self) -> Result<Box<dyn AnyView>> {
        Ok(Box::new(Arc::new(Tracker::view(self)?)))
    }
}
