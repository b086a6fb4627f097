//! Many deals stepped together. Each environment has a stream of its own, so what it deals depends
//! on neither the threads nor how many others there are.

use std::sync::{Arc, Mutex};

use super::Encoder;
use super::encoder::shuffled;
use super::memory::Memory;
use crate::bot::{Bot, Method};
use crate::cards::{Random, Rng};
use crate::engine::{AnyBoard, AnyDeal, Engine};
use crate::error::{Error, Result};
use crate::game::{Ending, Event, Move, Seat};
use crate::threads::{Stop, check, spread};

pub const MAX_ENVS: usize = 1 << 18;

/// Threads take this many environments at a time when no bot searches.
const QUICK_CHUNK: usize = 256;

/// A deal that ends before the caller's first move is passed over, up to so many in a row.
const MOST_PASSED_OVER: usize = 1000;

/// The caller is asked whether to stop after so many moves of one deal.
const MOVES_BETWEEN_CHECKS: usize = 256;

/// Where a step's results go: a row an environment.
pub struct Step<'a> {
    pub observation: &'a mut [f32],
    pub legal: &'a mut [bool],
    pub seat: &'a mut [i64],
    pub reward: &'a mut [f32],
    pub done: &'a mut [bool],
    pub truncated: &'a mut [bool],
}

impl<'a> Step<'a> {
    /// Splits off the first `rows` rows, or all that are left.
    fn take(&mut self, rows: usize) -> Self {
        fn front<'a, T>(column: &mut &'a mut [T], rows: usize, of: usize) -> &'a mut [T] {
            let length = column.len() / of * rows;
            column.split_off_mut(..length).unwrap_or_default()
        }
        let (rows, of) = (rows.min(self.seat.len()), self.seat.len().max(1));
        Self {
            observation: front(&mut self.observation, rows, of),
            legal: front(&mut self.legal, rows, of),
            seat: front(&mut self.seat, rows, of),
            reward: front(&mut self.reward, rows, of),
            done: front(&mut self.done, rows, of),
            truncated: front(&mut self.truncated, rows, of),
        }
    }
}

pub struct VectorEnv {
    room: Room,
    tables: Vec<Table>,
    threads: usize,
    /// False before the first reset, and after a step that was cut short.
    is_ready: bool,
}

/// What all the environments share.
struct Room {
    encoder: Arc<Encoder>,
    /// `None` is a seat whose moves the caller makes.
    lineup: Vec<Option<Bot>>,
}

/// One environment.
struct Table {
    board: Box<dyn AnyBoard>,
    memory: Memory,
    /// It gives each deal its seed and its dealer.
    series: Rng,
    seed: u64,
    /// With the seed, these are enough to play the deal again.
    moves: Vec<(Seat, Move)>,
}

/// One thread's reused lists.
#[derive(Default)]
struct Scratch {
    events: Vec<Event>,
    legal: Vec<Move>,
}

impl VectorEnv {
    pub fn new(
        engine: &dyn Engine,
        encoder: Arc<Encoder>,
        lineup: Vec<Option<Bot>>,
        envs: usize,
        threads: usize,
    ) -> Result<Self> {
        if lineup.len() != engine.players() || lineup.iter().all(Option::is_some) {
            return Err(Error::Option("At least one seat must be left without a bot.".into()));
        }
        let board = engine.board(&shuffled(0, None))?;
        let table = |_| Table {
            board: board.copy(),
            memory: encoder.blank.clone(),
            series: Rng::new(0),
            seed: 0,
            moves: Vec::new(),
        };
        let tables = (0..envs.clamp(1, MAX_ENVS)).map(table).collect();
        let room = Room { encoder, lineup };
        Ok(Self { room, tables, threads, is_ready: false })
    }

    /// Starts the series of deals that this seed gives. A reset must follow.
    pub fn seed(&mut self, seed: u64) {
        for (table, index) in self.tables.iter_mut().zip(0..) {
            table.series = Rng::new(seed).stream(index);
        }
        self.is_ready = false;
    }

    pub fn reset(&mut self, step: Step, stop: Stop) -> Result<()> {
        self.check_room(&step)?;
        self.advance(None, step, stop)
    }

    /// Makes a move, given by its id, in each environment; or none, if any is illegal.
    pub fn step(&mut self, actions: &[i64], step: Step, stop: Stop) -> Result<()> {
        self.check_ready()?;
        self.check_room(&step)?;
        if actions.len() != self.tables.len() {
            return Err(Error::Option("Each environment needs one action.".into()));
        }
        let vocabulary = self.tables[0].board.engine().vocabulary();
        let mut moves = Vec::with_capacity(actions.len());
        for (index, (table, &id)) in self.tables.iter().zip(actions).enumerate() {
            let checked = vocabulary.with_id(id).and_then(|mv| table.board.check(mv).map(|()| mv));
            let blame = || format!("Action {id} is illegal in environment {index}.");
            moves.push(checked.map_err(|error| error.prefixed(&blame()))?);
        }
        self.advance(Some(&moves), step, stop)
    }

    /// The deal under way in one environment.
    pub fn deal(&self, index: usize) -> Result<Box<dyn AnyDeal>> {
        self.check_ready()?;
        let missing = || Error::Option(format!("There is no environment {index}."));
        self.tables.get(index).ok_or_else(missing)?.replay()
    }

    fn check_ready(&self) -> Result<()> {
        let advice = "Call reset() first, and again after a call that was interrupted.";
        if self.is_ready { Ok(()) } else { Err(Error::Unable(advice.into())) }
    }

    fn check_room(&self, step: &Step) -> Result<()> {
        let Step { observation, legal, seat, reward, done, truncated } = step;
        let given =
            [observation.len(), legal.len(), seat.len(), reward.len(), done.len(), truncated.len()];
        let Room { encoder, lineup } = &self.room;
        let widths = [encoder.size(), encoder.num_moves, 1, lineup.len(), 1, 1];
        if given != widths.map(|width| width * self.tables.len()) {
            return Err(Error::Option("The arrays need a row for each environment.".into()));
        }
        Ok(())
    }

    fn advance(&mut self, moves: Option<&[Move]>, mut step: Step, stop: Stop) -> Result<()> {
        self.is_ready = false;
        let room = &self.room;
        let searches = room.lineup.iter().flatten().any(|bot| bot.method.searches());
        let size = if searches { 1 } else { QUICK_CHUNK };
        let threads = self.threads.min(self.tables.len() / size);
        let chunks = self.tables.chunks_mut(size).zip((0..).step_by(size));
        let chunks = Mutex::new(chunks.map(|(tables, first)| (tables, first, step.take(size))));
        let next_chunk = || chunks.lock().ok()?.next();
        spread(threads, stop, |_, stop| {
            let mut scratch = Scratch::default();
            while let Some((tables, first, mut rows)) = next_chunk() {
                check(stop)?;
                for (row, table) in tables.iter_mut().enumerate() {
                    let mv = moves.map(|moves| moves[first + row]);
                    table.step(room, mv, (&mut rows, row), &mut scratch, stop)?;
                }
            }
            Ok(())
        })?;
        self.is_ready = true;
        Ok(())
    }
}

impl Table {
    /// With no move, it gives up the deal under way.
    fn step(
        &mut self,
        room: &Room,
        mv: Option<Move>,
        (step, row): (&mut Step, usize),
        scratch: &mut Scratch,
        stop: Stop,
    ) -> Result<()> {
        let (players, size) = (room.lineup.len(), room.encoder.size());
        let reward = &mut step.reward[row * players..][..players];
        reward.fill(0.0);
        let (mut next, mut ending) = (None, None);
        if let Some((seat, mv)) = self.board.turn().zip(mv) {
            self.play(seat, mv, scratch);
            next = self.let_bots_play(room, scratch, stop)?;
            if next.is_none() {
                let outcome = self.board.outcome();
                reward.iter_mut().zip(outcome.payoffs).for_each(|(to, paid)| *to = paid as f32);
                ending = outcome.ending;
            }
        }
        let seat = next.map_or_else(|| self.deal_again(room, scratch, stop), Ok)?;
        step.seat[row] = seat.index() as i64;
        step.done[row] = ending.is_some();
        step.truncated[row] = ending == Some(Ending::MoveLimit);

        let tensor = &mut step.observation[row * size..][..size];
        room.encoder.write(&*self.board, &self.memory, seat, tensor);
        let mask = &mut step.legal[row * room.encoder.num_moves..][..room.encoder.num_moves];
        mask.fill(false);
        self.board.legal(seat, &mut scratch.legal);
        let vocabulary = self.board.engine().vocabulary();
        scratch.legal.iter().for_each(|&mv| mask[vocabulary.id(mv)] = true);
        Ok(())
    }

    fn play(&mut self, seat: Seat, mv: Move, scratch: &mut Scratch) {
        scratch.events.clear();
        self.board.play(seat, mv, &mut scratch.events);
        self.moves.push((seat, mv));
        self.memory.learn(&scratch.events);
    }

    /// Returns the caller's seat that is then on turn, or `None` if the deal is over.
    fn let_bots_play(
        &mut self,
        room: &Room,
        scratch: &mut Scratch,
        stop: Stop,
    ) -> Result<Option<Seat>> {
        while let Some(seat) = self.board.turn() {
            let Some(bot) = room.lineup[seat.index()] else { return Ok(Some(seat)) };
            if self.moves.len() % MOVES_BETWEEN_CHECKS == MOVES_BETWEEN_CHECKS - 1 {
                check(stop)?;
            }
            let own = Rng::new(self.seed).stream(bot.seed.unwrap_or(0));
            let mut rng = own.stream(self.moves.len() as u64);
            self.board.legal(seat, &mut scratch.legal);
            let mv = match (bot.method, &scratch.legal[..]) {
                (_, &[only]) => only,
                (Method::Random, legal) => legal[rng.below(legal.len())],
                (Method::Heuristic, _) => self.board.suggest(seat, &mut rng),
                _ => {
                    check(stop)?;
                    let view = self.replay()?.view(Some(seat))?;
                    view.choose(&Bot { seed: Some(rng.word()), ..bot }, stop)?
                }
            };
            self.play(seat, mv, scratch);
        }
        Ok(None)
    }

    /// Returns the caller's seat that acts first in the new deal.
    fn deal_again(&mut self, room: &Room, scratch: &mut Scratch, stop: Stop) -> Result<Seat> {
        let players = room.lineup.len();
        // A caller who keeps one seat should meet every place at the table.
        let draws = room.lineup.iter().any(Option::is_some) && room.encoder.traits.dealer.is_none();
        for _ in 0..MOST_PASSED_OVER {
            self.seed = self.series.word();
            let dealer = draws.then(|| Seat::at(self.series.below(players)));
            scratch.events.clear();
            self.moves.clear();
            self.board.deal(&shuffled(self.seed, dealer), &mut scratch.events)?;
            self.memory.copy_from(&room.encoder.blank);
            self.memory.learn(&scratch.events);
            if let Some(seat) = self.let_bots_play(room, scratch, stop)? {
                return Ok(seat);
            }
        }
        Err(Error::Option(format!(
            "Your seats had no move in {MOST_PASSED_OVER} deals in a row: take another seat."
        )))
    }

    fn replay(&self) -> Result<Box<dyn AnyDeal>> {
        let mut deal = self.board.engine().deal(&shuffled(self.seed, Some(self.board.dealer())))?;
        self.moves.iter().try_for_each(|&(seat, mv)| deal.play(Some(seat), mv))?;
        Ok(deal)
    }
}
