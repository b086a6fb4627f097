//! The built-in bots. Each gets a view and nothing else.

use crate::cards::{Rng, fresh_seed};
use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::game::{Game, Move, MoveSet, Seat};
use crate::policy::{Judgement, Question};
use crate::search::{Analysis, Ismcts, Pimc};
use crate::table::View;
use crate::threads::Stop;

#[derive(Clone, Copy, Debug)]
pub enum Method {
    Random,
    Heuristic,
    Ismcts(Ismcts),
    /// With the search for a game that has no solver, if it is to play those too.
    Pimc(Pimc, Option<Ismcts>),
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
        self.method.search(view, &self.stream_for(view)?, false, stop)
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
            _ if self.searches() && legal.count() > 1 && !now.rules.game.is_blind(now.state) => {
                self.search(view, rng, true, stop)?.moves[0].mv
            }
            _ => legal.pick(rng),
        })
    }

    pub fn searches(&self) -> bool {
        matches!(self, Self::Ismcts(_) | Self::Pimc(..))
    }

    fn search<G: Judgement>(
        &self,
        view: &View<G>,
        rng: &Rng,
        is_for_choosing: bool,
        stop: Stop,
    ) -> Result<Analysis> {
        let (now, seat) = (view.now(), seat_to_act(view)?);
        let tree = match *self {
            Self::Ismcts(tree) => tree,
            Self::Pimc(search, otherwise) => {
                if let (Some(aide), Some(limits)) = (now.rules.game.aide(), otherwise) {
                    return aide.advise(view, &limits, stop);
                }
                let question = Question {
                    state: now.state,
                    events: view.events(),
                    seat,
                    search,
                    rng,
                    is_for_choosing,
                };
                if let Some(analysis) = now.rules.game.solve(&question, stop) {
                    return analysis;
                }
                otherwise.ok_or_else(|| Error::Option("PIMC needs an exact solver, and only Bridge has one. Use ISMCTS or Expert.".into()))?
            }
            _ => return Err(Error::Option("Only a searching bot can analyse.".into())),
        };
        tree.analyse(view, seat, rng, Cpu::detect(), stop)
    }
}

pub(crate) fn seat_to_act<G: Game>(view: &View<G>) -> Result<Seat> {
    let seat = view.seat().ok_or(Error::Unable("A spectator has no move to choose.".into()))?;
    view.now().actor(Some(seat)).map_err(|refusal| {
        Error::Unable(format!("There is no move to choose. {}", refusal.message))
    })
}
