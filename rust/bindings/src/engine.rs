use std::sync::{Arc, OnceLock};

use cardcore::batch::{Batch, Results};
use cardcore::cpu::Cpu;
use cardcore::engine::{self as core, AnyPosition, AnyView};
use cardcore::error::{Error, Refusal, Result};
use cardcore::game::{self, Position, Seat};
use cardcore::learning::Encoder;
use cardcore::table::{Cards, Saved, Start};
use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple};
use serde_json::Value;

use crate::arguments::{self, card_list, column_list, hand_list, integer, type_name};
use crate::bot::Bot;
use crate::card::{self, Card};
use crate::errors::{OptionError, ParseError, Raise};
use crate::moves::Move;
use crate::report::Forms;
use crate::signals::interruptible;
use crate::state::State;
use crate::values;
use crate::view::View;

/// The Rust half of a `Game`.
#[pyclass(frozen, module = "cardcore._core")]
pub struct Engine {
    pub core: Box<dyn core::Engine>,
    pub id: String,
    pub options: Value,
    pub players: usize,
    pub encoder: OnceLock<Result<Arc<Encoder>>>,
    /// By id. Each is made when it is first needed.
    moves: Vec<PyOnceLock<Py<Move>>>,
    pub forms: PyOnceLock<Forms>,
}

/// A `Game` and its engine, as every state and view holds them.
pub struct Owner {
    pub game: Py<PyAny>,
    engine: Py<Engine>,
}

impl Owner {
    pub fn new(engine: &Bound<Engine>, game: &Bound<PyAny>) -> Self {
        Self { game: game.clone().unbind(), engine: engine.clone().unbind() }
    }

    #[inline]
    pub fn engine(&self) -> &Engine {
        self.engine.get()
    }

    pub fn share(&self, py: Python) -> Self {
        Self { game: self.game.clone_ref(py), engine: self.engine.clone_ref(py) }
    }
}

type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[pymethods]
impl Engine {
    #[new]
    fn new(id: String, options: &str, mechanics: &str, settings: &str) -> PyResult<Self> {
        let read = |json| {
            serde_json::from_str(json)
                .map_err(|cause| OptionError::new_err(format!("Bad options: {cause}.")))
        };
        let (options, core) = (read(options)?, core::engine(mechanics, &read(settings)?).raise()?);
        let moves = core.vocabulary().names().iter().map(|_| PyOnceLock::new()).collect();
        let (encoder, forms) = (OnceLock::new(), PyOnceLock::new());
        Ok(Self { players: core.players(), core, id, options, encoder, moves, forms })
    }

    #[getter]
    fn num_moves(&self) -> usize {
        self.moves.len()
    }

    #[getter]
    fn sides(&self) -> Vec<Vec<usize>> {
        self.core.sides().into_iter().map(values::seats).collect()
    }

    #[getter]
    fn deck<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card::tuple(py, self.core.deck())
    }

    /// The move with this id or text, legal or not.
    fn find_move(&self, named: &Bound<PyAny>) -> PyResult<Py<Move>> {
        let (mv, _) = self.read_move(named).raise()?;
        self.move_object(named.py(), mv)
    }

    #[expect(clippy::too_many_arguments, reason = "the keywords of Game.deal")]
    fn deal(
        slf: &Bound<Self>,
        game: &Bound<PyAny>,
        seed: Given,
        dealer: Given,
        first: Given,
        deck: Given,
        hands: Given,
        stock: Given,
        trump: Given,
        columns: Given,
        waste: Given,
        winnable: bool,
    ) -> PyResult<State> {
        let is_position = hands.is_some() || columns.is_some();
        if !is_position && (stock.is_some() || trump.is_some() || waste.is_some()) {
            return Err(OptionError::new_err(
                "stock, waste and trump belong to a position: give hands too, or columns.",
            ));
        }
        if winnable && (is_position || deck.is_some()) {
            return Err(OptionError::new_err(
                "winnable picks a shuffle, so it takes no deck or position.",
            ));
        }
        let seed = arguments::seed(seed)?;
        let cards = match (deck, is_position) {
            (None, false) => Cards::Shuffle,
            (Some(deck), false) => Cards::Deck { order: card_list(deck)?, shuffled: false },
            (None, true) => Cards::Position(Position {
                hands: hands.map(hand_list).transpose()?.unwrap_or_default(),
                stock: stock.map(card_list).transpose()?,
                trump: trump.map(arguments::suit).transpose()?,
                columns: columns.map(column_list).transpose()?.unwrap_or_default(),
                waste: waste.map(card_list).transpose()?.unwrap_or_default(),
            }),
            (Some(_), true) => {
                return Err(OptionError::new_err(
                    "Give deck or a position (hands or columns), not both.",
                ));
            }
        };
        let engine = slf.get();
        let seat = |value, name| {
            let seat = arguments::seat(value, name, engine.players).raise()?;
            PyResult::Ok(seat.map(|seat| seat.index() as i64))
        };
        let start =
            Start { cards, seed, dealer: seat(dealer, "dealer")?, first: seat(first, "first")? };
        let deal = if winnable {
            interruptible(slf.py(), |stop| engine.core.deal_winnable(&start, stop))?
        } else {
            engine.core.deal(&start).raise()?
        };
        Ok(State::new(Owner::new(slf, game), deal))
    }

    /// Deals a shuffle drawn from the given random words.
    fn deal_drawn(
        slf: &Bound<Self>,
        game: &Bound<PyAny>,
        words: Vec<u64>,
        dealer: Option<i64>,
        first: Option<i64>,
    ) -> PyResult<State> {
        let start = Start { cards: Cards::Drawn(words), seed: None, dealer, first };
        Ok(State::new(Owner::new(slf, game), slf.get().core.deal(&start).raise()?))
    }

    /// The state that a saved game's start and moves lead to.
    fn restore(slf: &Bound<Self>, game: &Bound<PyAny>, start_and_moves: &str) -> PyResult<State> {
        let saved = Saved::read(start_and_moves).raise()?;
        Ok(State::new(Owner::new(slf, game), slf.get().core.restore(&saved).raise()?))
    }

    /// Plays deals `first..` of a seeded series into the arrays, a row a deal. Each seat has a
    /// `Bot`, or a callable that takes a view and returns a move.
    #[expect(clippy::too_many_arguments, reason = "each is a column of the results")]
    fn play_batch(
        slf: &Bound<Self>,
        game: &Bound<PyAny>,
        players: Vec<Py<PyAny>>,
        seed: u64,
        first: u32,
        threads: usize,
        mut scores: PyReadwriteArray2<i32>,
        mut payoffs: PyReadwriteArray2<f64>,
        mut lengths: PyReadwriteArray1<i32>,
        mut endings: PyReadwriteArray1<u8>,
    ) -> PyResult<()> {
        let (py, owner) = (slf.py(), Owner::new(slf, game));
        let built_in =
            |player: &Py<PyAny>| player.bind(py).cast::<Bot>().ok().map(|bot| bot.get().0);
        let lineup = players.iter().map(built_in).collect();
        let batch = Batch { seed, first: first.into(), lineup, threads, cpu: Cpu::detect() };
        let results = Results {
            scores: scores.as_slice_mut()?,
            payoffs: payoffs.as_slice_mut()?,
            lengths: lengths.as_slice_mut()?,
            endings: endings.as_slice_mut()?,
        };
        let mut raised = None;
        let mut guests = |view| {
            Python::attach(|py| ask_guest(py, &owner, &players, view)).map_err(|error| {
                raised = Some(error);
                Error::Interrupted
            })
        };
        let played = interruptible(py, |stop| {
            owner.engine().core.play_batch(&batch, results, &mut guests, stop)
        });
        raised.map_or(played, Err)
    }

    fn unpack_view(
        slf: &Bound<Self>,
        game: &Bound<PyAny>,
        packed: &Bound<PyString>,
    ) -> PyResult<View> {
        let packed = packed.to_str().map_err(|_| ParseError::new_err("This view is damaged."))?;
        Ok(View::new(Owner::new(slf, game), slf.get().core.unpack_view(packed).raise()?))
    }
}

fn ask_guest(
    py: Python,
    owner: &Owner,
    players: &[Py<PyAny>],
    view: Box<dyn AnyView>,
) -> PyResult<game::Move> {
    let seat = view.seat();
    let view = Bound::new(py, View::new(owner.share(py), view))?;
    let answer = players[seat.map_or(0, Seat::index)].bind(py).call1((&view,))?;
    let position: &dyn AnyPosition = &*view.get().core;
    let mv = owner.engine().move_here(position, seat, &answer);
    let blame = || format!("The bot in seat {} chose badly.", seat.unwrap_or_default());
    let checked = mv.and_then(|mv| position.check(seat, mv).map(|()| mv));
    checked.map_err(|error| error.prefixed(&blame())).raise()
}

impl Engine {
    #[inline]
    fn interned(&self, py: Python, id: usize) -> PyResult<&Py<Move>> {
        self.moves[id].get_or_try_init(py, || {
            let name = &self.core.vocabulary().names()[id];
            let object = |card: Option<_>| card.map(|card| card::interned(py, card)).transpose();
            let (card, target) = (object(name.card)?, object(name.target)?);
            Py::new(py, Move { id, kind: name.kind.into(), card, target, text: name.text.clone() })
        })
    }

    pub fn move_object(&self, py: Python, mv: game::Move) -> PyResult<Py<Move>> {
        Ok(self.interned(py, self.core.vocabulary().id(mv))?.clone_ref(py))
    }

    pub fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        position: &dyn AnyPosition,
        seat: Option<Seat>,
    ) -> PyResult<Bound<'py, PyList>> {
        let ids = seat.map(|seat| position.legal_ids(seat)).unwrap_or_default();
        ids.iter().try_for_each(|&id| self.interned(py, id.into()).map(drop))?;
        PyList::new(py, ids.iter().map(|&id| self.moves[usize::from(id)].get(py)))
    }

    /// The move that a `Move`, id, `Card` or text names, and whether it was typed loosely.
    #[inline]
    fn read_move(&self, named: &Bound<PyAny>) -> Result<(game::Move, bool)> {
        let vocabulary = self.core.vocabulary();
        if let Ok(object) = named.cast_exact::<Move>() {
            let Move { id, text, kind, .. } = object.get();
            let is_ours = self
                .moves
                .get(*id)
                .and_then(|cell| cell.get(named.py()))
                .is_some_and(|own| own.is(object));
            // Ids differ from game to game, so another game's move goes by its text.
            Ok((
                if is_ours {
                    vocabulary.names()[*id].mv
                } else {
                    vocabulary.with_text_and_kind(text, kind)?
                },
                false,
            ))
        } else if let Ok(text) = named.cast::<PyString>() {
            Ok((vocabulary.read(&text.to_string_lossy())?, true))
        } else if let Ok(card) = named.cast_exact::<Card>() {
            Ok((vocabulary.with_text(&card.get().0.to_string())?, true))
        } else if let Some(id) = integer(named) {
            Ok((vocabulary.with_id(id.try_into().unwrap_or(-1))?, false))
        } else {
            let message =
                format!("A move is a Move, an id, a Card or text, not {}.", type_name(named));
            Err(Error::Unreadable(Refusal::new("unreadable", message)))
        }
    }

    /// What `named` means in this position. It may still be illegal.
    #[inline]
    pub fn move_here(
        &self,
        position: &dyn AnyPosition,
        seat: Option<Seat>,
        named: &Bound<PyAny>,
    ) -> Result<game::Move> {
        if self.players == 1
            && (named.is_instance_of::<PyString>() || named.is_instance_of::<Card>())
            && let Some(meant) = position.interpret(&named.to_string())
        {
            return meant;
        }
        let (mv, loose) = self.read_move(named)?;
        if !loose {
            return Ok(mv);
        }
        position.meaning(
            seat,
            if named.is_instance_of::<PyString>() { position.heard_as(mv) } else { mv },
        )
    }

    /// The seat named for a move. One that the table lacks is refused as the move would be.
    #[inline]
    pub fn acting_seat(&self, seat: Given) -> Result<Option<Seat>> {
        arguments::seat(seat, "seat", self.players)
            .map_err(|cause| Error::Illegal(Refusal::new("no_such_seat", cause.to_string())))
    }

    /// The rule that a move would break, in words.
    pub fn why_not(
        &self,
        position: &dyn AnyPosition,
        seat: Result<Option<Seat>>,
        named: &Bound<PyAny>,
    ) -> Option<String> {
        let checked =
            seat.and_then(|seat| position.check(seat, self.move_here(position, seat, named)?));
        checked.err().map(|error| error.to_string())
    }
}
