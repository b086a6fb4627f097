use std::time::Duration;

use cardcore::bot::{self as core, BRISK_CHECKS, BRISK_WORK, Method};
use cardcore::search::{self, Ismcts, MAX_SAMPLES, MAX_SIMULATIONS, Pimc, Rollout};
use cardcore::threads::MAX_THREADS;
use pyo3::prelude::*;

use crate::arguments::{self, type_name};
use crate::engine::Engine;
use crate::errors::{OptionError, Raise};
use crate::moves::Move;
use crate::signals::interruptible;
use crate::view::View;

/// The Rust half of a built-in bot.
#[pyclass(frozen, module = "cardcore._core")]
pub struct Bot(pub core::Bot);

/// Each move with its value and visits, then the simulations and the seconds.
pub type Analysis = (Vec<(Py<Move>, f64, u64)>, u64, f64);

#[pymethods]
impl Bot {
    #[staticmethod]
    fn random(seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        Self::new(Method::Random, seed)
    }

    #[staticmethod]
    fn heuristic(seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        Self::new(Method::Heuristic, seed)
    }

    #[staticmethod]
    fn ismcts(
        seed: Option<&Bound<PyAny>>,
        simulations: u64,
        seconds: Option<f64>,
        threads: usize,
        random_rollouts: bool,
    ) -> PyResult<Self> {
        let search = Ismcts {
            simulations: simulations.clamp(1, MAX_SIMULATIONS),
            time: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            work: u64::MAX,
            threads: threads.clamp(1, MAX_THREADS),
            rollout: if random_rollouts { Rollout::Random } else { Rollout::Heuristic },
        };
        Self::new(Method::Ismcts(search), seed)
    }

    #[staticmethod]
    fn pimc(
        seed: Option<&Bound<PyAny>>,
        samples: u64,
        seconds: Option<f64>,
        threads: usize,
    ) -> PyResult<Self> {
        let search = Pimc {
            samples: samples.clamp(1, MAX_SAMPLES),
            time: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            checks: u64::MAX,
            threads: threads.clamp(1, MAX_THREADS),
        };
        Self::new(Method::Pimc(search), seed)
    }

    /// A bot that suits its search to the game, within the limits of those two.
    #[staticmethod]
    fn suited(pimc: &Bot, ismcts: &Bot, is_expert: bool, is_brisk: bool) -> PyResult<Self> {
        let (Method::Pimc(mut search), Method::Ismcts(mut tree)) = (pimc.0.method, ismcts.0.method)
        else {
            return Err(OptionError::new_err("It takes a PIMC and an ISMCTS."));
        };
        if is_brisk {
            tree.work = BRISK_WORK;
            // Threads share out the samples as they come, so a cap on each would depend on timing.
            search.checks = if search.threads == 1 { BRISK_CHECKS } else { u64::MAX };
        }
        let method = if is_expert { Method::Expert } else { Method::Level };
        Ok(Self(core::Bot { method: method(search, tree), seed: ismcts.0.seed }))
    }

    fn choose(&self, py: Python, view: &Bound<PyAny>) -> PyResult<Py<Move>> {
        let view = as_view(view)?;
        let mv = match self.0.method {
            method if method.searches() => {
                interruptible(py, |stop| view.core.choose(&self.0, stop))?
            }
            _ => view.core.choose(&self.0, &mut || false).raise()?,
        };
        view.owner.engine().move_object(py, mv)
    }

    fn analyse(&self, py: Python, view: &Bound<PyAny>) -> PyResult<Analysis> {
        let view = as_view(view)?;
        let analysis = interruptible(py, |stop| view.core.analyse(&self.0, stop))?;
        plain(py, view.owner.engine(), &analysis)
    }
}

impl Bot {
    fn new(method: Method, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        Ok(Self(core::Bot { method, seed: arguments::seed(seed)? }))
    }
}

pub fn plain(py: Python, engine: &Engine, analysis: &search::Analysis) -> PyResult<Analysis> {
    let moves = analysis
        .moves
        .iter()
        .map(|verdict| Ok((engine.move_object(py, verdict.mv)?, verdict.value, verdict.visits)));
    Ok((moves.collect::<PyResult<_>>()?, analysis.simulations, analysis.time.as_secs_f64()))
}

pub fn as_view<'a>(value: &'a Bound<PyAny>) -> PyResult<&'a View> {
    value.cast::<View>().map(Bound::get).map_err(|_| {
        let given = type_name(value);
        OptionError::new_err(format!("A bot takes a View, from state.view(seat), not {given}."))
    })
}
