//! The built-in bots. Each gets a view and nothing else.

use crate::cards::{Rng, fresh_seed};
use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::game::{Game, Move, MoveSet, Seat};
use crate::policy::{Judgement, Question};
use crate::search::{Analysis, Ismcts, Pimc};
use crate::table::View;
use crate::threads::Stop;

/// The work and the checks that a bot set by no clock may take for a move: about half a second.
pub const BRISK_WORK: u64 = 3_000_000;
pub const BRISK_CHECKS: u64 = 130;

#[derive(Clone, Copy, Debug)]
pub enum Method {
    Random,
    Heuristic,
    Ismcts(Ismcts),
    Pimc(Pimc),
    /// A tree, or a solver where a tree is of no use.
    Level(Pimc, Ismcts),
    /// The game's strongest search, within those limits.
    Expert(Pimc, Ismcts),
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
        !matches!(self, Self::Random | Self::Heuristic)
    }

    fn search<G: Judgement>(
        &self,
        view: &View<G>,
        rng: &Rng,
        is_for_choosing: bool,
        stop: Stop,
    ) -> Result<Analysis> {
        let (game, seat) = (&view.rules().game, seat_to_act(view)?);
        let question = |search| Question { view, seat, search, rng, is_for_choosing };
        let weigh_worlds = |search, stop: Stop| {
            game.weigh_worlds(&question(search), stop).unwrap_or_else(|| Err(no_solver()))
        };
        let tree = match *self {
            Self::Ismcts(tree) => tree,
            Self::Pimc(search) => return weigh_worlds(search, stop),
            Self::Level(search, _) | Self::Expert(search, _) if G::NEEDS_SOLVER => {
                return weigh_worlds(search, stop);
            }
            Self::Level(_, tree) | Self::Expert(_, tree) => tree,
            _ => return Err(Error::Option("Only a searching bot can analyse.".into())),
        };
        if let (Self::Level(..) | Self::Expert(..), Some(aide)) = (self, game.aide()) {
            return aide.advise(view, &tree, stop);
        }
        if let Self::Expert(search, _) = *self
            && let Some(analysis) = game.master(&question(search), tree, stop)
        {
            return analysis;
        }
        tree.analyse(view, seat, rng, Cpu::detect(), stop)
    }
}

fn no_solver() -> Error {
    Error::Option(
        "PIMC needs an exact solver: it plays only Bridge, and Durak or a trick game with two \
         sides. Use ISMCTS or Expert."
            .into(),
    )
}

pub(crate) fn seat_to_act<G: Game>(view: &View<G>) -> Result<Seat> {
    let seat = view.seat().ok_or(Error::Unable("A spectator has no move to choose.".into()))?;
    view.now().actor(Some(seat)).map_err(|refusal| {
        Error::Unable(format!("There is no move to choose. {}", refusal.message))
    })
}
