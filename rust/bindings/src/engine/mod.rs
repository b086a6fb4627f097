//! A game as the extension holds it, and its moves as Python objects.

pub mod forms;

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use cardcore::cards::with_each_joker;
use cardcore::error::{Error, Result, phrase, refusal};
use cardcore::game;
use cardcore::game::{MoveVec, Seat, Vocabulary};
use cardcore::table::Position;
use cardcore_model::Encoder;
use forms::Forms;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};
use serde_json::Value;

use crate::arguments::{described, integer, type_name};
use crate::card::Card;
use crate::errors::{Raise, guarded, in_english};
use crate::moves::Move;
use crate::{arguments, card};

/// The Rust half of a `Game`.
#[pyclass(frozen, module = "cardcore._core")]
pub struct Engine {
    pub core: cardcore_search::Engine,
    /// The match's context as it was given, or null.
    pub context: Value,
    /// A hash of the game, its options and the context.
    pub key: game::Key,
    pub shared: Arc<Shared>,
}

/// What a game's engines share through all the deals of a match.
pub struct Shared {
    pub id: String,
    /// All but the context.
    pub options: Value,
    pub players: usize,
    pub encoder: OnceLock<Arc<Encoder>>,
    pub forms: PyOnceLock<Forms>,
    /// By id. Each is made when it is first needed.
    pub moves: Vec<PyOnceLock<Py<Move>>>,
}

impl Deref for Engine {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.shared
    }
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

    pub fn is_same(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok(self.game.is(&other.game) || self.game.bind(py).eq(&other.game)?)
    }

    pub fn share(&self, py: Python) -> Self {
        Self { game: self.game.clone_ref(py), engine: self.engine.clone_ref(py) }
    }
}

/// An optional argument from Python, not yet checked.
pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Converts to the engine's shared Python object for this move, and not to a new one.
struct Interned<'a>(&'a Engine, game::Move);

impl<'py> IntoPyObject<'py> for Interned<'_> {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(self.0.move_object(py, self.1)?.into_bound(py))
    }
}

/// Those of one of the `legal_moves` of a view's dict.
fn text_and_kind(named: &Bound<PyAny>) -> Option<[String; 2]> {
    let entry = |key| named.cast::<PyDict>().ok()?.get_item(key).ok()??.extract().ok();
    Some([entry("text")?, entry("kind")?])
}

#[inline(never)]
fn guarded_moves(position: &Position, seat: Option<Seat>) -> PyResult<MoveVec> {
    let listed = |seat| position.legal_moves(seat);
    guarded(|| Ok(seat.or_else(|| position.turn()).map(listed).unwrap_or_default()))
}

impl Engine {
    /// It is set up when it is first needed.
    pub fn encoder(&self) -> PyResult<&Arc<Encoder>> {
        // No lock is held meanwhile, since rules in Python may let another thread take the GIL.
        self.encoder.get().map(Ok).unwrap_or_else(|| {
            let encoder = guarded(|| Ok(Encoder::new(&self.core.table)))?;
            Ok(self.encoder.get_or_init(|| Arc::new(encoder)))
        })
    }

    #[inline]
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.core.table.rules.vocabulary
    }

    /// Every option, with the context if there is one.
    pub fn all_options(&self) -> Cow<'_, Value> {
        let mut options = Cow::Borrowed(&self.options);
        if !self.context.is_null() {
            options.to_mut()["context"] = self.context.clone();
        }
        options
    }

    #[inline(always)]
    fn interned(&self, py: Python, id: usize) -> PyResult<&Py<Move>> {
        self.moves[id].get_or_try_init(py, || {
            let name = &self.vocabulary().names()[id];
            let object = |card: Option<_>| card.map(|card| card::interned(py, card)).transpose();
            let card = object(name.card)?;
            let target = object(name.target)?;
            Py::new(py, Move { id, kind: name.kind.into(), card, target, text: name.text.clone() })
        })
    }

    #[inline(always)]
    pub fn move_object(&self, py: Python, mv: game::Move) -> PyResult<Py<Move>> {
        Ok(self.interned(py, self.vocabulary().id(mv))?.clone_ref(py))
    }

    /// With no seat, those of the one on turn.
    #[inline(always)]
    pub fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
        seat: Option<Seat>,
    ) -> PyResult<Bound<'py, PyList>> {
        let mut moves = MoveVec::new();
        // The guard would slow the usual call, in the games that cannot raise.
        if seat.is_some() || position.spec().is_scripted {
            moves = guarded_moves(position, seat)?;
        } else if let Some(turn) = position.turn() {
            position.board.add_legal_moves(turn, &mut moves);
        }
        PyList::new(py, moves.iter().map(|&mv| Interned(self, mv)))
    }

    /// The move that a `Move`, id, `Card` or text names, and whether it was typed loosely.
    #[inline]
    pub fn read_move(&self, named: &Bound<PyAny>) -> Result<(game::Move, bool)> {
        let vocabulary = self.vocabulary();
        if let Ok(object) = named.cast_exact::<Move>() {
            // Ids differ from game to game, so another game's move goes by its text.
            let Move { text, kind, .. } = object.get();
            Ok((vocabulary.with_text_and_kind(text, kind)?, false))
        } else if let Ok(text) = named.cast::<PyString>() {
            Ok((vocabulary.read(&text.to_string_lossy())?, true))
        } else if let Ok(card) = named.cast_exact::<Card>() {
            Ok((vocabulary.with_text(&card.get().0.to_string())?, true))
        } else if let Some(id) = integer(named) {
            Ok((vocabulary.with_id(id.try_into().unwrap_or(-1))?, false))
        } else if let Some([text, kind]) = text_and_kind(named) {
            Ok((vocabulary.with_text_and_kind(&text, &kind)?, false))
        } else {
            Err(Error::Unreadable(refusal!("unreadable.type", text = type_name(named))))
        }
    }

    /// What `named` means in this position. It may still be illegal.
    #[inline(always)]
    pub fn move_here(
        &self,
        position: &Position,
        seat: Option<Seat>,
        named: &Bound<PyAny>,
    ) -> Result<game::Move> {
        match self.own_move(named) {
            Some(mv) => Ok(mv),
            None => self.typed_move_here(position, seat, named),
        }
    }

    /// The quick case: one of this game's own `Move` objects.
    #[inline(always)]
    fn own_move(&self, named: &Bound<PyAny>) -> Option<game::Move> {
        let object = named.cast_exact::<Move>().ok()?;
        let id = object.get().id;
        self.moves.get(id)?.get(named.py())?.is(object).then(|| self.vocabulary().names()[id].mv)
    }

    fn typed_move_here(
        &self,
        position: &Position,
        seat: Option<Seat>,
        named: &Bound<PyAny>,
    ) -> Result<game::Move> {
        if self.players == 1
            && (named.is_instance_of::<PyString>() || named.is_instance_of::<Card>())
            && let Some(meant) = position.board.parse_shorthand(&named.to_string())
        {
            return position.actor(None).and(meant);
        }
        let (mv, loose) = match self.read_move(named) {
            Ok(read) => read,
            Err(error) => return self.some_joker(position, seat, named).unwrap_or(Err(error)),
        };
        if !loose {
            return Ok(mv);
        }
        position.meaning(
            seat,
            if named.is_instance_of::<PyString>() { position.board.disambiguate(mv) } else { mv },
        )
    }

    /// What text means that names a joker but not its colour: the one that can be played so.
    fn some_joker(
        &self,
        position: &Position,
        seat: Option<Seat>,
        named: &Bound<PyAny>,
    ) -> Option<Result<game::Move>> {
        let texts = with_each_joker(&named.cast::<PyString>().ok()?.to_string_lossy())?;
        let actor = position.actor(seat).ok()?;
        let meant = |text: &String| position.meaning(seat, self.vocabulary().read(text)?);
        let read: Vec<_> = texts.iter().filter_map(|text| meant(text).ok()).collect();
        let mut legal = read.clone();
        legal.retain(|&mv| position.board.allows(actor, mv));
        // In a trick, one joker is as good as the other.
        if legal.len() > 1 && !position.spec().has_tricks {
            let moves: Vec<_> = legal.iter().map(|&mv| &*self.vocabulary().name(mv).text).collect();
            return Some(Err(refusal!("ambiguous.moves", moves).into()));
        }
        legal.first().or(read.first()).copied().map(Ok)
    }

    /// A refusal, with a word on what a newcomer may have meant: an id for a place in a list, or a
    /// move for another of several seats that may act.
    #[cold]
    pub fn explained(
        &self,
        mut error: Error,
        position: &Position,
        seat: Option<Seat>,
        named: &Bound<PyAny>,
    ) -> Error {
        if let Some(turn) =
            position.turn().filter(|_| seat.is_none() && position.actors().len() > 1)
        {
            error = error.prefixed(&phrase!("from.turn", seat = turn));
        }
        let choices = || position.actor(seat).map_or(0, |seat| position.legal_moves(seat).len());
        match integer(named) {
            Some(id) if id < choices() as i128 => error.prefixed(&phrase!("from.id")),
            _ => error,
        }
    }

    /// The seat named for a move. One that the table lacks is refused as the move would be.
    #[inline]
    pub fn acting_seat(&self, seat: Given) -> Result<Option<Seat>> {
        arguments::seat(seat, "seat", self.players).map_err(|_| {
            let text = seat.map(described).unwrap_or_default();
            refusal!("no_such_seat.number", last = self.players - 1, text).into()
        })
    }

    /// The rule that a move would break, in words.
    pub fn why_not(
        &self,
        position: &Position,
        seat: Result<Option<Seat>>,
        named: &Bound<PyAny>,
    ) -> PyResult<Option<String>> {
        let checked = guarded(|| {
            Ok(seat.and_then(|seat| {
                let checked = position.check(seat, self.move_here(position, seat, named)?);
                checked.map_err(|error| self.explained(error, position, seat, named))
            }))
        })?;
        match checked {
            Err(Error::Illegal(refusal) | Error::Unreadable(refusal)) => {
                in_english(named.py(), &refusal.phrase).map(Some)
            }
            other => other.map(|_| None).raise(),
        }
    }
}
