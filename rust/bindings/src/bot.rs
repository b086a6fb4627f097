//! The built-in bots, as one Python class.

use std::sync::Arc;
use std::time::Duration;

use cardcore::error::quoted;
use cardcore::game;
use cardcore::threads::MAX_THREADS;
use cardcore_model::network;
use cardcore_search::bot::{self as core, Method};
use cardcore_search::puct::Puct;
use cardcore_search::{
    HeuristicPolicy, Limits, MAX_SAMPLES, MAX_SIMULATIONS, NetworkPolicy, Policy, UniformPolicy,
};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};

use crate::arguments::{self, type_name};
use crate::engine::Engine;
use crate::errors::{OptionError, Raise, guarded};
use crate::moves::Move;
use crate::network::{Network, check_game};
use crate::signals::interruptible;
use crate::table::View;
use crate::training::{Weights, check_weights};

/// No game has more moves, so a longer `among` must be an endless iterator.
const MAX_AMONG: usize = 1 << 16;

/// The Rust half of a built-in bot.
#[pyclass(frozen, module = "cardcore._core")]
pub struct Bot {
    core: core::Bot,
    /// How its simulations are played out.
    pub rollout: Arc<dyn Policy>,
    networks: Vec<Arc<network::Network>>,
}

impl Bot {
    /// The bot, if its networks are for this game.
    pub fn playing(&self, engine: &Engine) -> PyResult<&core::Bot> {
        self.networks.iter().try_for_each(|network| check_game(&network.label, engine))?;
        if let Method::Expert(Some(weights)) = &self.core.method {
            check_weights(weights, engine)?;
        }
        Ok(&self.core)
    }

    /// The same for each seat's, where it has one.
    pub fn lineup(
        bots: &[Option<PyRef<Self>>],
        engine: &Engine,
    ) -> PyResult<Vec<Option<core::Bot>>> {
        if bots.len() != engine.players {
            return Err(OptionError::new_err("Each seat needs a bot, or None."));
        }
        bots.iter()
            .map(|bot| bot.as_ref().map(|it| it.playing(engine).cloned()).transpose())
            .collect()
    }
}

/// Each move with its value and visits, then the simulations and the seconds.
pub type Analysis = (Vec<(Py<Move>, f64, u64)>, u64, f64);

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (method, seed, *, simulations=1, samples=1, seconds=None, threads=1, random_rollouts=false, caps_work=false, policy=None, temperature=0.0, evaluator=None, noise=0.0, weights=None, level=1))]
    #[expect(clippy::too_many_arguments, reason = "the settings of a search")]
    fn new(
        method: &str,
        seed: Option<&Bound<PyAny>>,
        simulations: u64,
        samples: u64,
        seconds: Option<f64>,
        threads: usize,
        random_rollouts: bool,
        caps_work: bool,
        policy: Option<&Network>,
        temperature: f32,
        evaluator: Option<&Network>,
        noise: f32,
        weights: Option<&Weights>,
        level: u8,
    ) -> PyResult<Self> {
        let networks = policy.iter().chain(&evaluator).map(|it| it.0.clone()).collect();
        let policy = policy.map(|it| NetworkPolicy { network: it.0.clone(), temperature });
        let rollout: Arc<dyn Policy> = match policy.clone() {
            Some(policy) => Arc::new(policy),
            None if random_rollouts => Arc::new(UniformPolicy),
            None => Arc::new(HeuristicPolicy),
        };
        let method = match (method, policy, evaluator) {
            ("random", ..) => Method::Random,
            ("heuristic", ..) => Method::Heuristic,
            ("policy", Some(policy), _) => Method::Network(policy),
            ("ismcts", _, Some(Network(network))) => {
                Method::Puct(network.clone(), Puct { batch: 1, noise, rollout: rollout.clone() })
            }
            ("ismcts", ..) => Method::Ismcts(rollout.clone()),
            ("pimc", ..) => Method::Pimc,
            ("level", ..) => Method::Level(level, rollout.clone()),
            ("expert", ..) => Method::Expert(weights.map(|it| it.0.clone())),
            _ => return Err(OptionError::new_err(format!("No bot is named {}.", quoted(method)))),
        };
        let limits = Limits {
            simulations: simulations.clamp(1, MAX_SIMULATIONS),
            samples: samples.clamp(1, MAX_SAMPLES),
            time: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            caps_work,
            threads: threads.clamp(1, MAX_THREADS),
        };
        Ok(Self {
            core: core::Bot { method, limits, seed: arguments::seed(seed)? },
            rollout,
            networks,
        })
    }

    #[pyo3(signature = (view, among=None))]
    fn choose(
        &self,
        py: Python,
        view: &Bound<PyAny>,
        among: Option<&Bound<PyAny>>,
    ) -> PyResult<Py<Move>> {
        let among = read_among(as_view(view)?, among)?;
        let View { owner, core: view, .. } = as_view(view)?;
        let engine = &owner.engine().core;
        let bot = self.playing(owner.engine())?;
        let mv = if bot.searches() || among.is_some() {
            interruptible(py, |stop| bot.choose(engine, view, among.as_deref(), stop))?
        } else {
            guarded(|| bot.choose(engine, view, None, &mut || false).raise())?
        };
        owner.engine().move_object(py, mv)
    }

    #[pyo3(signature = (view, among=None))]
    fn analyse(
        &self,
        py: Python,
        view: &Bound<PyAny>,
        among: Option<&Bound<PyAny>>,
    ) -> PyResult<Analysis> {
        let among = read_among(as_view(view)?, among)?;
        let View { owner, core: view, .. } = as_view(view)?;
        let bot = self.playing(owner.engine())?;
        let analysis = interruptible(py, |stop| {
            bot.analyse(&owner.engine().core, view, among.as_deref(), stop)
        })?;
        plain(py, owner.engine(), &analysis)
    }

    /// The moves that `choose` would pick from.
    #[staticmethod]
    fn choices(
        py: Python,
        view: &Bound<PyAny>,
        among: Option<&Bound<PyAny>>,
    ) -> PyResult<Vec<Py<Move>>> {
        let view = as_view(view)?;
        let seat = view.core.seat_to_act().raise()?;
        let every = || view.core.position().legal_moves(seat).into_vec();
        let moves = read_among(view, among)?.unwrap_or_else(every);
        moves.into_iter().map(|mv| view.owner.engine().move_object(py, mv)).collect()
    }
}

/// A user's `among` as legal moves in ascending order; `None` if it bars nothing.
pub fn read_among(view: &View, among: Option<&Bound<PyAny>>) -> PyResult<Option<Vec<game::Move>>> {
    let Some(among) = among else { return Ok(None) };
    let is_text = among.is_instance_of::<PyString>()
        || among.is_instance_of::<PyBytes>()
        || among.is_instance_of::<PyByteArray>();
    let items = among.try_iter().ok().filter(|_| !is_text).ok_or_else(|| {
        OptionError::new_err(format!("among takes a list of moves, not {}.", type_name(among)))
    })?;
    guarded(|| {
        let position = view.core.position();
        let seat = view.core.seat_to_act().raise()?;
        let mut named = Vec::new();
        for item in items {
            if named.len() == MAX_AMONG {
                return Err(OptionError::new_err(format!(
                    "among takes at most {MAX_AMONG} moves."
                )));
            }
            let mv = view.owner.engine().move_here(position, Some(seat), &item?).raise()?;
            position.check(Some(seat), mv).raise()?;
            named.push(mv);
        }
        if named.is_empty() {
            return Err(OptionError::new_err("among needs at least one move, or None for all."));
        }
        let legal = position.legal_moves(seat);
        let kept: Vec<_> = legal.iter().copied().filter(|mv| named.contains(mv)).collect();
        Ok((kept.len() < legal.len()).then_some(kept))
    })
}

pub fn plain(
    py: Python,
    engine: &Engine,
    analysis: &cardcore_search::Analysis,
) -> PyResult<Analysis> {
    let moves = analysis
        .moves
        .iter()
        .map(|tried| Ok((engine.move_object(py, tried.mv)?, tried.value, tried.visits)));
    Ok((moves.collect::<PyResult<_>>()?, analysis.simulations, analysis.time.as_secs_f64()))
}

pub fn as_view<'a>(value: &'a Bound<PyAny>) -> PyResult<&'a View> {
    value.cast::<View>().map(Bound::get).map_err(|_| {
        let given = type_name(value);
        OptionError::new_err(format!("A bot takes a View, from state.view(seat), not {given}."))
    })
}
