//! A Python game with its options fixed, and the engine that is built from it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use cardcore::cards::{CardSet, Rng};
use cardcore::cpu::Cpu;
use cardcore::game::{Board, Key, Luck, Move, MoveName, Sampling, Seat, Spec, Vocabulary, Zone};
use cardcore::table::{Ruleset, Shuffler, Table};
use cardcore_search::{Engine, Playout, Strategy, Tuning, World};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::board::OwnBoard;
use super::setup::Dealing;
use crate::card::{Card, card_list};
use crate::errors::{RulesError, guarded};

/// The codes below this are those of the bare cards.
pub const FIRST_CODE: u16 = 64;

/// Phases and kinds of move are kept for good, so there is a limit on them.
const MAX_WORDS: usize = 10_000;

/// A move in Python takes about as long as so many in Rust.
const MOVE_COST: usize = 100;

/// The spread of the payoffs is estimated from so many random deals, or so many moves.
const TRIAL_DEALS: u64 = 32;
const TRIAL_MOVES: usize = 1500;

/// What `cardcore._own_rules` has read from the class.
#[derive(FromPyObject)]
pub struct Description<'py> {
    rules: Py<PyAny>,
    players: usize,
    cards: Bound<'py, PyAny>,
    /// Each zone's kind and number, and how many cards it is dealt.
    shares: Vec<(String, Option<usize>, usize)>,
    moves: Vec<MoveDescription>,
    teams: bool,
    lowest_wins: bool,
    has_heuristic: bool,
    max_moves: usize,
}

#[derive(FromPyObject)]
struct MoveDescription {
    value: Py<PyAny>,
    text: String,
    kind: String,
    cards: Vec<Py<Card>>,
}

/// One move, as the class knows it.
pub struct OwnMove {
    pub value: Py<PyAny>,
    /// All the cards that it names.
    pub cards: CardSet,
}

pub struct OwnGame {
    /// An instance of the class.
    pub rules: Py<PyAny>,
    pub spec: Spec,
    pub zones_by_name: HashMap<String, usize>,
    pub moves: HashMap<Move, OwnMove>,
    /// From each move's value to its code.
    pub codes: Py<PyDict>,
    pub has_heuristic: bool,
    /// What each move was found to give away, by its public position.
    pub facts: Mutex<HashMap<Key, CardSet>>,
    /// The entries of the game's data that go into a tensor, each with the length of its list.
    pub features: OnceLock<Vec<(String, usize)>>,
}

/// The zone that views call by this kind and number.
fn read_zone(kind: &str, number: Option<usize>) -> Option<Zone> {
    let zones: &[Zone] = &match number.map(u8::try_from) {
        None => {
            vec![Zone::Stock, Zone::Turned, Zone::Table, Zone::Discard, Zone::Centre, Zone::Waste]
        }
        Some(number) => {
            let number = number.ok()?;
            let owned = [
                Zone::Hand,
                Zone::Taken,
                Zone::Passed,
                Zone::Buried,
                Zone::Pile,
                Zone::Shop,
                Zone::FaceDown,
                Zone::Dummy,
            ];
            let numbered = [Zone::Column, Zone::Beneath, Zone::Foundation, Zone::Place];
            let owned = owned.map(|zone| zone(Seat::at(number.into())));
            [&owned[..], &numbered.map(|zone| zone(number))].concat()
        }
    };
    zones.iter().copied().find(|zone| zone.kind() == kind)
}

/// The one lasting copy of a word, which the core's types need.
pub fn interned(word: &str) -> PyResult<&'static str> {
    static WORDS: LazyLock<Mutex<HashSet<&str>>> = LazyLock::new(Mutex::default);
    let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
    if !words.contains(word) && words.len() < MAX_WORDS && word.len() <= 100 {
        words.insert(String::leak(word.into()));
    }
    words.get(word).copied().ok_or_else(|| {
        RulesError::new_err("A phase or a kind of move is one of a few short words.")
    })
}

/// The engine of a Python game.
pub fn engine(py: Python, described: Description) -> PyResult<Engine> {
    let Description { players, max_moves, .. } = described;
    let share = |(kind, number, count): &(String, Option<usize>, usize)| {
        let unknown = || RulesError::new_err(format!("There is no zone {kind}."));
        PyResult::Ok((read_zone(kind, *number).ok_or_else(unknown)?, *count))
    };
    let shares = described.shares.iter().map(share).collect::<PyResult<Vec<_>>>()?;
    let cards = card_list(&described.cards)?;
    let zones: Vec<Zone> = shares.iter().map(|share| share.0).collect();
    let is_patience = players == 1 && zones.iter().all(|zone| zone.owner().is_none());
    if !is_patience && CardSet::from(&cards[..]).len() < cards.len() {
        return Err(RulesError::new_err("Only a patience may have a card twice."));
    }
    let spec = Spec {
        cards: cards.iter().copied().collect(),
        sampling: if is_patience { Sampling::ShuffleUnseen } else { Sampling::Exact },
        has_teams: described.teams,
        has_luck: true,
        is_scripted: true,
        has_tricks: zones.contains(&Zone::Table) && zones.contains(&Zone::Taken(Seat::at(0))),
        lowest_wins: described.lowest_wins,
        ..Spec::new(players, cards[..].into(), zones.clone())
    };
    let codes = PyDict::new(py);
    let mut names = Vec::new();
    let mut moves = HashMap::new();
    for (code, MoveDescription { value, text, kind, cards }) in (FIRST_CODE..).zip(described.moves)
    {
        let cards: Vec<_> = cards.iter().map(|card| card.get().0).collect();
        let mv =
            if value.bind(py).is_instance_of::<Card>() { Move::of(cards[0]) } else { Move(code) };
        codes.set_item(&value, mv.0)?;
        names.push(MoveName {
            mv,
            kind: interned(&kind)?,
            card: cards.first().copied(),
            target: cards.get(1).copied(),
            text,
        });
        moves.insert(mv, OwnMove { value, cards: cards[..].into() });
    }
    let game = Arc::new(OwnGame {
        rules: described.rules,
        spec: spec.clone(),
        zones_by_name: zones.iter().map(Zone::to_string).zip(0..).collect(),
        moves,
        codes: codes.unbind(),
        has_heuristic: described.has_heuristic,
        facts: Mutex::default(),
        features: OnceLock::new(),
    });
    let setup = Arc::new(Dealing { players, cards: spec.cards.clone(), shares });
    let layout = Shuffler::new(&spec, &*setup, spec.usual_dealer()).deal(&mut Rng::new(0)).clone();
    let board = guarded(|| Ok(OwnBoard::dealt(game, &layout, None)))?;
    let vocabulary = Vocabulary::new(names, |_| None);
    let rules = Arc::new(Ruleset { spec, vocabulary, max_moves, setup, prototype: board.boxed() });
    let strategy = Arc::new(OwnStrategy {
        rules: rules.clone(),
        board: board.clone(),
        tuning: OnceLock::new(),
    });
    Ok(Engine {
        table: Table { rules, context: None },
        strategy,
        prototype: Arc::new(board),
        weights: None,
    })
}

/// ISMCTS, with an exploration constant that is fitted to the game's payoffs.
struct OwnStrategy {
    rules: Arc<Ruleset>,
    board: OwnBoard,
    tuning: OnceLock<Tuning>,
}

impl OwnStrategy {
    /// The root mean square of the payoffs of random play.
    fn payoff_scale(&self) -> f64 {
        let Ruleset { spec, setup, max_moves, .. } = &*self.rules;
        let mut shuffler = Shuffler::new(spec, &**setup, spec.usual_dealer());
        let mut world = self.board.clone();
        let mut squares = Vec::new();
        let mut left = TRIAL_MOVES;
        for mut rng in (0..TRIAL_DEALS).map(Rng::new) {
            if left == 0 {
                break;
            }
            world.begin(shuffler.deal(&mut rng), None);
            let playout = Playout {
                max_moves: left.min(*max_moves),
                luck: Luck::seeded(&mut rng),
                cpu: Cpu::detect(),
            };
            left -= world.play_randomly(&playout, &mut rng);
            let outcome = world.outcome();
            squares.extend(
                outcome.payoffs[..spec.players]
                    .iter()
                    .filter(|_| outcome.ending.is_some())
                    .map(|paid| paid * paid),
            );
        }
        (squares.iter().sum::<f64>() / squares.len().max(1) as f64).sqrt()
    }
}

impl Strategy for OwnStrategy {
    fn tuning(&self) -> Tuning {
        // It is not worked out under the lock, since another thread may wait there with the GIL.
        self.tuning.get().copied().unwrap_or_else(|| {
            let scale = Some(self.payoff_scale()).filter(|&scale| scale > 0.0).unwrap_or(1.0);
            *self.tuning.get_or_init(|| Tuning {
                move_cost: MOVE_COST,
                ..Tuning::exploring(0.7 * scale as f32)
            })
        })
    }
}
