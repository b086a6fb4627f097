//! What Python asks of an `Engine`: to deal, and to restore.

use std::sync::{Arc, OnceLock};

use cardcore::game::{GivenPosition, Key, Seat};
use cardcore::table::{self, Cards, Deal, Saved, Start};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};
use serde_json::Value;

use crate::arguments;
use crate::card::{self, card_list, column_list, hand_list};
use crate::engine::{Engine, Given, Owner, Shared};
use crate::errors::{OptionError, ParseError, Raise, guarded};
use crate::moves::Move;
use crate::own_rules::{self, Description};
use crate::signals::interruptible;
use crate::table::{State, View};
use crate::training::WeightsFile;
use crate::values;

fn bad_options(cause: serde_json::Error) -> PyErr {
    OptionError::new_err(format!("Bad options: {cause}."))
}

impl Engine {
    fn holding(core: cardcore_search::Engine, id: String, options: &str) -> PyResult<Self> {
        let rules = &core.table.rules;
        let key = Key::of(&(&id, options));
        let shared = Shared {
            id,
            options: serde_json::from_str(options).map_err(bad_options)?,
            players: rules.spec.players,
            encoder: OnceLock::new(),
            forms: PyOnceLock::new(),
            moves: rules.vocabulary.names().iter().map(|_| PyOnceLock::new()).collect(),
        };
        Ok(Self { core, context: Value::Null, key, shared: Arc::new(shared) })
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        id: String,
        options: &str,
        mechanics: &str,
        settings: &str,
        weights: Option<&WeightsFile>,
    ) -> PyResult<Self> {
        let settings = serde_json::from_str(settings).map_err(bad_options)?;
        let mut core = cardcore_games::engine(mechanics, &settings).raise()?;
        core.weights = weights.map(|file| file.0.clone());
        Self::holding(core, id, options)
    }

    /// The engine of a game that is written in Python.
    #[staticmethod]
    fn of_rules(py: Python, id: String, options: &str, game: Description) -> PyResult<Self> {
        Self::holding(own_rules::engine(py, game)?, id, options)
    }

    /// The same game, for a deal of a match. It shares all else with this one.
    fn in_match(&self, context: &str) -> PyResult<Self> {
        let read = serde_json::from_str(context).map_err(bad_options)?;
        let mut core = self.core.clone();
        core.table = core.table.in_match(read).raise()?;
        let key = Key::of(&(self.key, context));
        let context = serde_json::from_str(context).map_err(bad_options)?;
        Ok(Self { core, context, key, shared: self.shared.clone() })
    }

    /// The seats that have the best of these totals.
    fn leaders(&self, totals: Vec<i64>) -> Vec<usize> {
        values::seats(table::leaders(&self.core.table.rules.spec, totals.into_iter()).iter())
    }

    /// Whether the context says that a deal with these scores ends the match.
    fn ends_match(&self, scores: Vec<i32>) -> bool {
        let table = &self.core.table;
        table.context.iter().any(|context| !context.winners(&table.rules.spec, &scores).is_empty())
    }

    #[getter]
    fn num_moves(&self) -> usize {
        self.moves.len()
    }

    #[getter]
    fn sides(&self) -> Vec<Vec<usize>> {
        let spec = &self.core.table.rules.spec;
        Seat::all(spec.sides()).map(|seat| values::seats(spec.side(seat).iter())).collect()
    }

    #[getter]
    fn deck<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card::tuple(py, self.core.table.rules.spec.cards.clone())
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
        zones: Option<Vec<(String, Bound<PyAny>)>>,
        winnable: bool,
    ) -> PyResult<State> {
        let is_position = hands.is_some() || columns.is_some() || zones.is_some();
        let zone = |(name, cards)| Ok((name, card_list(&cards)?));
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
            (None, true) => Cards::Position(GivenPosition {
                zones: zones.into_iter().flatten().map(zone).collect::<PyResult<_>>()?,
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
            guarded(|| Deal::start(&engine.core.table, &start).raise())?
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
        let deal = guarded(|| Deal::start(&slf.get().core.table, &start).raise())?;
        Ok(State::new(Owner::new(slf, game), deal))
    }

    /// The state that a saved game's start and moves lead to.
    /// Whether a deal is only won, drawn or lost, and has no points.
    #[getter]
    fn is_won_or_lost(&self) -> PyResult<bool> {
        guarded(|| Ok(self.core.strategy.tuning().max_payoff <= 1.0))
    }

    /// Whether the lowest total wins a match.
    #[getter]
    fn lowest_wins(&self) -> bool {
        self.core.table.rules.spec.lowest_wins
    }

    fn restore(slf: &Bound<Self>, game: &Bound<PyAny>, start_and_moves: &str) -> PyResult<State> {
        let saved = Saved::read(start_and_moves).raise()?;
        let deal = guarded(|| saved.restore(&slf.get().core.table).raise())?;
        if deal.position().conceded.is_some() {
            interruptible(slf.py(), |stop| cardcore_bridge::check_claim(&deal, stop))?;
        }
        Ok(State::new(Owner::new(slf, game), deal))
    }

    fn unpack_view(
        slf: &Bound<Self>,
        game: &Bound<PyAny>,
        packed: &Bound<PyString>,
    ) -> PyResult<View> {
        let packed = packed.to_str().map_err(|_| ParseError::new_err("This view is damaged."))?;
        Ok(View::new(
            Owner::new(slf, game),
            guarded(|| table::View::unpack(&slf.get().core.table, packed).raise())?,
        ))
    }
}
