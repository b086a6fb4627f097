//! The Rust half of `rl.VectorEnv`.

use cardcore::game::MAX_SEATS;
use cardcore_model::Tensors;
use cardcore_search::vector_env::{self as core, Episodes, Next};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use crate::batch::source_of;
use crate::bot::Bot;
use crate::engine::{Engine, Owner};
use crate::errors::{OptionError, Raise, guarded, in_python};
use crate::signals::interruptible;
use crate::table::State;

/// Many deals, stepped together.
#[pyclass(module = "cardcore._core")]
pub struct VectorEnv(core::VectorEnv);

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// The fields of `rl.Step`.
type Arrays<'py> = (
    Bound<'py, PyAny>,
    Array<'py, bool>,
    Array<'py, i64>,
    Array<'py, f32>,
    Array<'py, bool>,
    Array<'py, bool>,
);

fn writable<'py, T: Element>(array: &Array<'py, T>) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let refusal = "The arrays of out must not overlap each other, or be in use by another call.";
    array.try_readwrite().map_err(|_| OptionError::new_err(refusal))
}

/// An array of observations. Half-precision numbers come as their bits.
enum Observations<'py> {
    Float32(PyReadwriteArrayDyn<'py, f32>),
    Float16(PyReadwriteArrayDyn<'py, u16>),
    Int8(PyReadwriteArrayDyn<'py, i8>),
}

impl<'py> Observations<'py> {
    fn of(array: &Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(match (array.cast(), array.cast()) {
            (Ok(array), _) => Self::Float32(writable(array)?),
            (_, Ok(array)) => Self::Float16(writable(array)?),
            _ => Self::Int8(writable(array.cast()?)?),
        })
    }

    fn tensors(&mut self) -> PyResult<Tensors<'_>> {
        Ok(match self {
            Self::Float32(array) => Tensors::Float32(array.as_slice_mut()?),
            Self::Float16(array) => Tensors::Float16(array.as_slice_mut()?),
            Self::Int8(array) => Tensors::Int8(array.as_slice_mut()?),
        })
    }
}

/// An object of `cardcore.rl` that scores matches and deals for them.
struct Matches(Py<PyAny>);

impl Matches {
    /// The answer is a `State`, or else the payoffs and whether the match was cut short.
    fn next(answer: Bound<PyAny>) -> PyResult<Next> {
        if let Ok(state) = answer.cast::<State>() {
            let state = state.try_borrow()?;
            return Ok(Next::Deal(Box::new((
                state.owner.engine().core.clone(),
                state.deal.clone(),
            ))));
        }
        let (paid, is_truncated): (Vec<f64>, bool) = answer.extract()?;
        let mut payoffs = [0.0; MAX_SEATS];
        payoffs.iter_mut().zip(paid).for_each(|(to, paid)| *to = paid);
        Ok(Next::Over { payoffs, is_truncated })
    }
}

impl core::Matches for Matches {
    fn begin(&self, env: usize, seed: u64) -> Next {
        in_python(|py| Self::next(self.0.bind(py).call_method1("begin", (env, seed))?))
    }

    fn resume(&self, env: usize, moves: Vec<(usize, usize)>) -> Next {
        in_python(|py| Self::next(self.0.bind(py).call_method1("resume", (env, moves))?))
    }
}

#[pymethods]
impl VectorEnv {
    /// The `positions` must have the engine's tensor and moves, as must the deals of `matches`.
    #[new]
    fn new(
        engine: &Engine,
        lineup: Vec<Option<PyRef<Bot>>>,
        positions: Vec<Bound<PyAny>>,
        matches: Option<Py<PyAny>>,
        envs: usize,
        threads: usize,
    ) -> PyResult<Self> {
        let lineup = Bot::lineup(&lineup, engine)?;
        let encoder = engine.encoder()?.clone();
        let episodes = match matches {
            Some(matches) => Episodes::Matches(Box::new(Matches(matches))),
            None if positions.is_empty() => Episodes::Deals,
            None => Episodes::Positions(positions.iter().map(source_of).collect::<PyResult<_>>()?),
        };
        let engine = engine.core.clone();
        guarded(|| core::VectorEnv::new(engine, encoder, lineup, episodes, envs, threads).raise())
            .map(Self)
    }

    fn seed(&mut self, seed: u64) {
        self.0.seed(seed);
    }

    /// A step, or with no actions a reset. `last` gets the final observations.
    #[pyo3(signature = (actions, out, idle=None, last=None))]
    fn advance(
        &mut self,
        py: Python,
        actions: Option<PyReadonlyArray1<i64>>,
        out: Arrays,
        idle: Option<PyReadonlyArray1<bool>>,
        last: Option<&Bound<PyAny>>,
    ) -> PyResult<()> {
        let actions = actions.map(|actions| actions.as_array().to_vec());
        let idle = idle.map_or(Vec::new(), |idle| idle.as_array().to_vec());
        let mut observation = Observations::of(&out.0)?;
        let mut last = last.map(Observations::of).transpose()?;
        let mut legal = writable(&out.1)?;
        let mut seat = writable(&out.2)?;
        let mut reward = writable(&out.3)?;
        let mut done = writable(&out.4)?;
        let mut truncated = writable(&out.5)?;
        let step = core::Step {
            observation: observation.tensors()?,
            last: last.as_mut().map(Observations::tensors).transpose()?,
            legal: legal.as_slice_mut()?,
            seat: seat.as_slice_mut()?,
            reward: reward.as_slice_mut()?,
            done: done.as_slice_mut()?,
            truncated: truncated.as_slice_mut()?,
        };
        interruptible(py, |stop| match actions {
            Some(actions) => self.0.step(&actions, &idle, step, stop),
            None => self.0.reset(step, stop),
        })
    }

    /// One environment's deal. `game` must be the one that it is played with.
    fn state(&self, index: usize, engine: &Bound<Engine>, game: &Bound<PyAny>) -> PyResult<State> {
        Ok(State::new(Owner::new(engine, game), guarded(|| self.0.deal(index).raise())?))
    }

    /// Which of the positions an environment's deal started from.
    fn position(&self, index: usize) -> PyResult<usize> {
        self.0.position(index).raise()
    }
}
