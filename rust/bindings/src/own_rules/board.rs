//! The board of a Python game. Its methods cannot fail, so an exception in the rules abandons the
//! whole call, and leaves the board as it was.

use std::any::Any;
use std::sync::Arc;

use cardcore::belief::Sampler;
use cardcore::cards::{Card, CardList, Random, Rng, Suit};
use cardcore::error::{Refusal, Result, refusal};
use cardcore::game::{
    Board, Details, Ending, Event, EventLog, Fact, Key, Layout, Move, MoveVec, Outcome, Picker,
    Planes, Sampling, Seat, SeatSet, Sink, Zone,
};
use cardcore::sort::insertion_sort;
use cardcore_search::{Decision, MoveMask, Playout, World};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value;

use super::data::{self, VALUE_WIDTH};
use super::facts;
use super::game::{FIRST_CODE, OwnGame, OwnMove};
use super::position::{Position, moved_face_down};
use super::table::{Access, Table};
use crate::errors::{RulesError, in_python};

/// A move may draw so many cards by chance. Each has a random stream of its own.
const MAX_PICKS: usize = 200;

#[derive(Clone)]
pub struct OwnBoard {
    pub game: Arc<OwnGame>,
    pub position: Position,
    /// It is never changed: each call of the rules gets a copy.
    data: Arc<Py<PyDict>>,
    /// Once the deal is over.
    outcome: Option<Arc<Outcome>>,
}

impl OwnBoard {
    /// The board once the rules have started the deal.
    pub fn dealt(game: Arc<OwnGame>, layout: &Layout, mut sink: Option<&mut dyn Sink>) -> Self {
        in_python(|py| {
            let position = Position::dealt(&game.spec, layout);
            let mut board =
                Self { game, position, data: Arc::new(PyDict::new(py).unbind()), outcome: None };
            let table = board.table(py, Access::Start)?;
            board.game.rules.call_method1(py, intern!(py, "start"), (&table,))?;
            table.borrow().events.iter().for_each(|&event| sink.record(event));
            board.commit(&table)?;
            Ok(board)
        })
    }

    fn table<'py>(&self, py: Python<'py>, access: Access) -> PyResult<Bound<'py, Table>> {
        let table = Table {
            game: self.game.clone(),
            position: self.position.clone(),
            access,
            events: Vec::new(),
            picks: Vec::new(),
            due: None,
            has_set_turn: false,
        };
        let table = Bound::new(py, table)?;
        table.setattr(intern!(py, "__dict__"), data::copied(self.data.bind(py))?)?;
        Ok(table)
    }

    /// Takes over what the rules have done to a table, and scores the deal if it is over.
    fn commit(&mut self, table: &Bound<Table>) -> PyResult<()> {
        let py = table.py();
        let data = data::copied(table.getattr(intern!(py, "__dict__"))?.cast()?)?;
        if data.len() != self.data.bind(py).len() {
            for name in data.keys().iter().map(|name| name.to_string()) {
                if table.get_type().hasattr(&name)? {
                    return Err(RulesError::new_err(format!(
                        "table.{name} is a method of the table."
                    )));
                }
            }
        }
        let mut table = table.try_borrow_mut()?;
        table.access = Access::Ended;
        let mut next = Self {
            game: self.game.clone(),
            position: table.position.clone(),
            data: Arc::new(data.unbind()),
            outcome: None,
        };
        if next.position.turn.is_none() {
            let result = self.game.rules.call_method1(
                py,
                intern!(py, "_result"),
                (next.table(py, Access::Read)?,),
            )?;
            let (scores, payoffs): (Vec<i32>, Vec<f64>) = result.extract(py)?;
            let mut outcome = Outcome::void(Ending::PlayedOut);
            outcome.scores.iter_mut().zip(scores).for_each(|(to, score)| *to = score);
            outcome.payoffs.iter_mut().zip(payoffs).for_each(|(to, paid)| *to = paid);
            next.outcome = Some(Arc::new(outcome));
        }
        *self = next;
        Ok(())
    }

    fn code_of(&self, value: &Bound<PyAny>, method: &str) -> PyResult<Move> {
        // Hashing a card would take longer than all the rest.
        if let Ok(card) = value.cast_exact::<crate::card::Card>()
            && self.game.spec.deck.contains(card.get().0)
        {
            return Ok(Move::of(card.get().0));
        }
        let code = self.game.codes.bind(value.py()).get_item(value).ok().flatten();
        let unknown = || {
            RulesError::new_err(format!(
                "{method} gave {value:?}, which is neither a Card of the deck nor listed by moves()."
            ))
        };
        Ok(Move(code.ok_or_else(unknown)?.extract()?))
    }

    /// The moves that the rules allow, which may be none.
    pub fn try_legal(&self, py: Python, seat: Seat) -> PyResult<MoveVec> {
        let arguments = (self.table(py, Access::Read)?, seat.index());
        let given = self.game.rules.bind(py).call_method1(intern!(py, "legal"), arguments)?;
        let no_list =
            |_| RulesError::new_err(format!("legal must give a list of moves, not {given:?}."));
        let mut moves = MoveVec::new();
        for value in given.try_iter().map_err(no_list)? {
            let mv = self.code_of(&value?, "legal")?;
            if let Err(place) = moves.binary_search(&mv) {
                moves.insert(place, mv);
            }
        }
        Ok(moves)
    }

    fn try_play(
        &mut self,
        py: Python,
        seat: Seat,
        mv: Move,
        pick: Picker,
        mut sink: Option<&mut dyn Sink>,
    ) -> PyResult<()> {
        if sink.is_some() && !self.position.is_secret {
            let lacked = facts::lacked(py, self, seat, mv)?;
            (!lacked.is_empty())
                .then(|| sink.record(Event::Known(Zone::Hand(seat), Fact::Lacks(lacked))));
        }
        let mut picks = Vec::new();
        let mut reported = 0;
        // Python cannot be lent the picker. So a move that needs chance is stopped, and made again.
        while picks.len() <= MAX_PICKS {
            let table = self.table(py, Access::Play)?;
            table.borrow_mut().picks = picks.iter().rev().copied().collect();
            let arguments = (&table, seat.index(), &self.game.moves[&mv].value);
            let played = self.game.rules.call_method1(py, intern!(py, "play"), arguments);
            let mut done = table.try_borrow_mut()?;
            if done.due.is_none() {
                played?;
                self.check_nothing_leaks(&done, mv)?;
            }
            done.events.iter().skip(reported).for_each(|&event| sink.record(event));
            reported = done.events.len();
            let Some(chance) = done.due else {
                if !done.has_set_turn {
                    done.position.turn = Some(seat.plus(1, self.game.spec.players));
                }
                drop(done);
                return self.commit(&table);
            };
            picks.push(pick(picks.len(), chance));
        }
        Err(RulesError::new_err(format!("One move drew more than {MAX_PICKS} cards by chance.")))
    }

    /// A move is told to everyone, so it must not name a card that it moves face down.
    fn check_nothing_leaks(&self, table: &Table, mv: Move) -> PyResult<()> {
        if self.position.is_secret
            || !moved_face_down(&table.events).meets(self.game.moves[&mv].cards)
        {
            return Ok(());
        }
        Err(RulesError::new_err(
            "A move names a card that it moves face down. Set table.is_secret before that turn, or \
             move the card with face_up=True.",
        ))
    }

    fn data(&self) -> Value {
        in_python(|py| data::to_json(self.data.bind(py)))
    }
}

impl Board for OwnBoard {
    fn boxed(&self) -> Box<dyn Board> {
        Box::new(self.clone())
    }

    fn copy_from(&mut self, other: &dyn Board) {
        self.clone_from((other as &dyn Any).downcast_ref().expect("a board of this game"));
    }

    fn key(&self) -> Key {
        Key::of(&(&self.position, self.data().to_string()))
    }

    fn begin(&mut self, layout: &Layout, sink: Option<&mut dyn Sink>) {
        *self = Self::dealt(self.game.clone(), layout, sink);
    }

    fn turn(&self) -> Option<Seat> {
        self.position.turn
    }

    fn actors(&self) -> SeatSet {
        self.position.turn.into_iter().collect()
    }

    fn add_legal_moves(&self, seat: Seat, moves: &mut MoveVec) {
        moves.extend(in_python(|py| {
            let none = || {
                RulesError::new_err(format!(
                    "Seat {seat} has no legal move. Allow it to pass, skip its turn, or call table.end()."
                ))
            };
            Some(self.try_legal(py, seat)?).filter(|moves| !moves.is_empty()).ok_or_else(none)
        }));
    }

    fn allows(&self, seat: Seat, mv: Move) -> bool {
        self.position.turn == Some(seat) && self.legal_moves(seat).contains(&mv)
    }

    fn forced_move(&self, seat: Seat) -> Option<Move> {
        if let [only] = self.legal_moves(seat)[..] { Some(only) } else { None }
    }

    fn random_move(&self, seat: Seat, rng: &mut Rng) -> Move {
        let legal = self.legal_moves(seat);
        legal[rng.below(legal.len())]
    }

    fn play(&mut self, seat: Seat, mv: Move, pick: Picker) {
        in_python(|py| self.try_play(py, seat, mv, pick, None));
    }

    fn play_reported(&mut self, seat: Seat, mv: Move, pick: Picker, sink: &mut dyn Sink) {
        in_python(|py| self.try_play(py, seat, mv, pick, Some(sink)));
    }

    fn is_secret(&self) -> bool {
        self.position.is_secret
    }

    fn outcome(&self) -> Outcome {
        self.outcome.as_deref().copied().unwrap_or_default()
    }

    fn conceded(&self, _: Seat, _: u8) -> Option<Outcome> {
        None
    }

    fn cards_in(&self, zone: Zone) -> CardList {
        let mut cards: CardList = self.position.cards_in(zone).iter().rev().copied().collect();
        if !zone.is_ordered() {
            insertion_sort(&mut cards, |&card| card);
        }
        cards
    }

    fn put(&mut self, zone: Zone, cards: &[Card]) {
        self.position
            .piles
            .iter_mut()
            .filter(|pile| pile.zone == zone)
            .for_each(|pile| pile.put(cards));
    }

    fn trump(&self) -> Option<Suit> {
        self.position.trump
    }

    fn parse_shorthand(&self, _: &str) -> Option<Result<Move>> {
        None
    }

    fn disambiguate(&self, mv: Move) -> Move {
        mv
    }

    fn why_not(&self, seat: Seat, mv: Move) -> Refusal {
        let OwnGame { rules, moves, .. } = &*self.game;
        let OwnMove { value, cards } = &moves[&mv];
        let owned = self.position.piles.iter().map(|pile| (pile.zone, &pile.cards));
        let is_held = owned
            .filter(|(zone, _)| zone.owner() == Some(seat) && zone.is_open_to(Some(seat)))
            .any(|(_, held)| cards.meets(held[..].into()));
        if mv.0 < FIRST_CODE && self.game.spec.players > 1 && !is_held {
            return refusal!("not_held.seat", seat);
        }
        let words = in_python(|py| {
            let arguments = (self.table(py, Access::Read)?, seat.index(), value);
            let words = rules.bind(py).call_method1(intern!(py, "why_not"), arguments)?;
            Ok(words.is_truthy()?.then(|| words.to_string()))
        });
        words.map_or_else(|| refusal!("illegal"), |text| refusal!("illegal.own", text))
    }

    fn hand_order(&self, _: Option<Seat>, card: Card) -> [u64; 3] {
        [
            card.is_joker().into(),
            (self.position.trump == Some(card.suit())).into(),
            card.index() as u64,
        ]
    }

    fn phase(&self) -> &'static str {
        self.position.phase
    }

    fn details(&self, _: &EventLog) -> Details {
        vec![("data", self.data())]
    }

    fn features(&self, planes: &mut Planes) {
        let players = self.game.spec.players;
        // The encoder knows the zones of a patience.
        let is_patience = self.game.spec.sampling == Sampling::ShuffleUnseen;
        for pile in self.position.piles.iter().filter(|pile| !is_patience && !pile.is_hidden()) {
            if pile.zone.is_ordered() {
                planes.cards("pile", pile.cards[..].into());
                planes.cards("top", pile.cards.last().copied().into_iter().collect());
            }
        }
        planes.flag("is_secret", self.position.is_secret);
        data::encode(&self.position.phase.into(), planes.blank("phase", &[VALUE_WIDTH]));
        let data = self.data();
        let entries = self.game.features.get_or_init(|| {
            let length =
                |value: &Value| value.as_array().map_or(0, |items| items.len().max(players));
            data.as_object()
                .into_iter()
                .flatten()
                .map(|(name, value)| (name.clone(), length(value)))
                .collect()
        });
        let values = entries.iter().map(|(_, length)| 1 + length).sum();
        let mut rows = planes.blank("data", &[values, VALUE_WIDTH]).chunks_mut(VALUE_WIDTH);
        for (name, length) in entries {
            let items = (0..*length).map(|place| &data[name][place]);
            [&data[name]]
                .into_iter()
                .chain(items)
                .zip(&mut rows)
                .for_each(|(it, row)| data::encode(it, row));
        }
    }
}

impl World for OwnBoard {
    fn fork(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn determinize(&mut self, root: &dyn Board, sampler: &Sampler) {
        self.copy_from(root);
        sampler.zones().for_each(|(zone, cards)| self.put(zone, cards));
    }

    fn suggest(&self, seat: Seat, rng: &mut Rng) -> Move {
        if !self.game.has_heuristic {
            return self.random_move(seat, rng);
        }
        let legal = self.legal_moves(seat);
        in_python(|py| {
            let values: Vec<_> = legal.iter().map(|mv| &self.game.moves[mv].value).collect();
            let arguments = (self.table(py, Access::Read)?, seat.index(), values);
            let liked = self.game.rules.bind(py).call_method1(intern!(py, "suggest"), arguments)?;
            if liked.is_none() {
                return Ok(legal[rng.below(legal.len())]);
            }
            let illegal =
                || RulesError::new_err(format!("suggest gave {liked:?}, which is not legal."));
            Some(self.code_of(&liked, "suggest")?)
                .filter(|mv| legal.contains(mv))
                .ok_or_else(illegal)
        })
    }

    fn is_blind(&self) -> bool {
        false
    }

    fn decision(&self, searcher: Seat, _: bool, moves: &mut MoveMask) -> Option<Decision> {
        let seat = self.position.turn?;
        moves.set(&&self.legal_moves(seat)[..]);
        Some(Decision { seat, branches: seat == searcher || !self.position.is_secret })
    }

    fn play_randomly(&mut self, playout: &Playout, rng: &mut Rng) -> usize {
        self.play_by_heuristic(playout, SeatSet::EMPTY, std::slice::from_mut(rng))
    }

    fn play_by_heuristic(&mut self, playout: &Playout, seats: SeatSet, rngs: &mut [Rng]) -> usize {
        // The GIL is taken once for the whole playout.
        Python::attach(|_| <dyn World>::play_out_by_heuristic(self, playout, seats, rngs))
    }

    fn play_in_lockstep(&mut self, _: &mut dyn World, _: &Playout, _: &mut [Rng; 2]) -> usize {
        0
    }
}
