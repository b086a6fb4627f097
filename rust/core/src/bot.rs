//! The built-in bots. Each gets a view and nothing else.

use crate::cards::{Rng, fresh_seed};
use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::game::{Game, Move, MoveSet, Seat};
use crate::policy::Judgement;
use crate::search::{Analysis, Ismcts};
use crate::table::View;
use crate::threads::Stop;

#[derive(Clone, Copy, Debug)]
pub enum Method {
    Random,
    Heuristic,
    Ismcts(Ismcts),
}

#[derive(Clone, Copy, Debug)]
pub struct Bot {
    pub method: Method,
    pub seed: Option<u64>,
}

impl Bot {
    pub fn choose<G: Judgement>(&self, view: &View<G>, stop: Stop) -> Result<Move> {
        self.method.choose(view, &mut self.stream_for(view)?, stop)
    }

    pub fn analyse<G: Judgement>(&self, view: &View<G>, stop: Stop) -> Result<Analysis> {
        let Method::Ismcts(search) = self.method else {
            return Err(Error::Option("Only a searching bot can analyse.".into()));
        };
        search.analyse(view, seat_to_act(view)?, &self.stream_for(view)?, Cpu::detect(), stop)
    }

    /// A seeded bot keeps no state: its randomness comes from the seed and the view alone.
    fn stream_for<G: Game>(&self, view: &View<G>) -> Result<Rng> {
        Ok(Rng::new(fresh_seed(self.seed)?).stream(view.fingerprint()))
    }
}

impl Method {
    pub fn choose<G: Judgement>(&self, view: &View<G>, rng: &mut Rng, stop: Stop) -> Result<Move> {
        let (now, seat) = (view.now(), seat_to_act(view)?);
        let legal = now.rules.game.legal(now.state, seat);
        Ok(match self {
            Self::Heuristic => now.rules.game.suggest(now.state, seat, rng),
            Self::Ismcts(search) if legal.count() > 1 && !now.rules.game.is_blind(now.state) => {
                search.analyse(view, seat, rng, Cpu::detect(), stop)?.moves[0].mv
            }
            _ => legal.pick(rng),
        })
    }
}

fn seat_to_act<G: Game>(view: &View<G>) -> Result<Seat> {
    let seat = view.seat().ok_or(Error::Unable("A spectator has no move to choose.".into()))?;
    view.now().actor(Some(seat)).map_err(|refusal| {
        Error::Unable(format!("There is no move to choose. {}", refusal.message))
    })
}
