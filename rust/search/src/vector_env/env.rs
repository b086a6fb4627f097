//! One environment: its episodes, its opponents' moves, and its row of a step.

use std::sync::Arc;

use cardcore::cards::{Random, Rng};
use cardcore::cpu::{Cpu, prefetch};
use cardcore::error::{Error, Result};
use cardcore::game::{Ending, Luck, MAX_SEATS, Move, Seat};
use cardcore::table::{Deal, Shuffler, Start};
use cardcore::threads::{Stop, check};
use cardcore_model::{Encoder, Tensors, Watcher};

use super::step::Step;
use crate::bot::{Bot, QuickBots};
use crate::{Engine, Source, World};

/// An episode that ends before the caller's first move is skipped, up to this many in a row.
const MAX_SKIPPED_DEALS: usize = 1000;

/// The caller is asked whether to stop after this many moves of one deal.
const MOVES_BETWEEN_CHECKS: usize = 256;

/// What an episode is.
pub enum Episodes {
    /// A shuffled deal.
    Deals,
    /// The rest of a deal, from one of these at random. Each comes with the engine of its deal.
    Positions(Vec<(Engine, Source)>),
    /// A whole match.
    Matches(Box<dyn Matches>),
}

/// Keeps a match for each environment.
pub trait Matches: Send + Sync {
    /// Starts an environment's next match.
    fn begin(&self, env: usize, seed: u64) -> Next;

    /// Goes on once these moves, each with its id, have ended the deal.
    fn resume(&self, env: usize, moves: Vec<(usize, usize)>) -> Next;
}

/// How a match goes on.
pub enum Next {
    /// With this deal, which this engine plays.
    Deal(Box<(Engine, Deal)>),
    /// It has ended.
    Over {
        /// By seat.
        payoffs: [f64; MAX_SEATS],
        /// Whether the move limit ended it.
        is_truncated: bool,
    },
}

#[derive(Clone, Copy)]
pub enum Action {
    Restart,
    Play(Move),
    Wait,
}

/// What all the environments share.
pub struct Shared {
    pub engine: Engine,
    pub encoder: Arc<Encoder>,
    /// `None` is a seat whose moves the caller makes.
    pub lineup: Vec<Option<Bot>>,
    pub episodes: Episodes,
}

pub struct Env {
    index: usize,
    world: Box<dyn World>,
    watcher: Watcher,
    luck: Luck,
    /// The caller's seat that is to act.
    turn: Seat,
    /// It gives each episode its seed, and its dealer or position.
    pub series: Rng,
    seed: u64,
    /// Which of the given positions it started from.
    pub position: usize,
    /// Where this deal started, unless that was the seed's shuffle.
    root: Option<Box<(Engine, Deal)>>,
    /// The moves since then.
    moves: Vec<(Seat, Move)>,
}

/// What one thread reuses.
pub struct Scratch<'a> {
    shared: &'a Shared,
    bots: QuickBots<'a>,
    /// By dealer.
    shufflers: Vec<Option<Box<Shuffler<'a>>>>,
    /// All zeros between uses. It stays in the cache, as the caller's arrays do not.
    tensor: Vec<f32>,
    cpu: Cpu,
}

impl<'a> Scratch<'a> {
    pub fn new(shared: &'a Shared, cpu: Cpu) -> Self {
        Self {
            shared,
            bots: QuickBots::new(&shared.lineup, cpu),
            shufflers: shared.lineup.iter().map(|_| None).collect(),
            tensor: vec![0.0; shared.encoder.size],
            cpu,
        }
    }
}

impl Env {
    pub fn new(shared: &Shared, index: usize) -> Self {
        Self {
            index,
            world: shared.engine.prototype.fork(),
            watcher: Watcher::new(&shared.encoder.blank),
            luck: Luck::NONE,
            turn: Seat::default(),
            series: Rng::new(0),
            seed: 0,
            position: 0,
            root: None,
            moves: Vec::new(),
        }
    }

    /// Asks for its data to be brought into the cache.
    #[inline]
    pub fn prefetch(&self) {
        prefetch(self);
        self.prefetch_board();
        self.moves.last().into_iter().for_each(prefetch);
        self.watcher.memory.prefetch();
    }

    #[inline]
    pub fn prefetch_board(&self) {
        prefetch(&*self.world);
    }

    fn engine<'a>(&'a self, shared: &'a Shared) -> &'a Engine {
        self.root.as_ref().map_or(&shared.engine, |root| &root.0)
    }

    /// The move with this id, if it is legal.
    #[inline]
    pub fn check(&self, shared: &Shared, id: i64) -> Result<Move> {
        let mv = self.engine(shared).table.rules.vocabulary.with_id(id)?;
        if self.world.allows(self.turn, mv) {
            Ok(mv)
        } else {
            Err(self.world.why_not(self.turn, mv).into())
        }
    }

    /// Acts, and writes its row, which must have been cleared.
    pub fn step(
        &mut self,
        scratch: &mut Scratch,
        action: Action,
        step: &mut Step,
        row: usize,
        stop: Stop,
    ) -> Result<()> {
        let shared = scratch.shared;
        step.done[row] = false;
        step.truncated[row] = false;
        if let Action::Play(mv) = action {
            self.play(self.turn, mv);
            if let Some((payoffs, is_truncated)) = self.play_on(scratch, stop)? {
                let players = shared.lineup.len();
                let reward = &mut step.reward[row * players..][..players];
                reward.iter_mut().zip(payoffs).for_each(|(to, paid)| *to = paid as f32);
                step.done[row] = true;
                step.truncated[row] = is_truncated;
                step.last.iter_mut().for_each(|last| self.observe(scratch, last, row));
            }
        }
        if step.done[row] || matches!(action, Action::Restart) {
            self.restart(scratch, stop)?;
        }
        step.seat[row] = self.turn.index() as i64;
        self.observe(scratch, &mut step.observation, row);
        let mask = &mut step.legal[row * shared.encoder.num_moves..][..shared.encoder.num_moves];
        let vocabulary = &self.engine(shared).table.rules.vocabulary;
        self.world.mark_legal(self.turn, vocabulary, mask);
        Ok(())
    }

    fn observe(
        &self,
        Scratch { shared, tensor, cpu, .. }: &mut Scratch,
        to: &mut Tensors,
        row: usize,
    ) {
        let table = &self.engine(shared).table;
        to.write(
            row,
            &shared.encoder,
            (&self.watcher, table, &*self.world),
            self.turn,
            tensor,
            *cpu,
        );
    }

    fn play(&mut self, seat: Seat, mv: Move) {
        let made = self.watcher.moves_made;
        let pick = &mut |nth, chance| self.luck.pick(made, nth, chance);
        self.watcher.play(&mut *self.world, seat, mv, pick);
        self.moves.push((seat, mv));
    }

    /// Lets the bots play up to the caller's turn. If the episode ends first, it returns the payoffs,
    /// and whether the move limit ended it.
    #[inline]
    fn play_on(
        &mut self,
        scratch: &mut Scratch,
        stop: Stop,
    ) -> Result<Option<([f64; MAX_SEATS], bool)>> {
        let shared = scratch.shared;
        loop {
            let rules = &self.engine(shared).table.rules;
            if let Some(seat) =
                self.world.turn().filter(|_| self.watcher.moves_made < rules.max_moves)
            {
                let Some(bot) = &shared.lineup[seat.index()] else {
                    self.turn = seat;
                    return Ok(None);
                };
                let mv = self.ask(bot, seat, scratch, stop)?;
                self.play(seat, mv);
                continue;
            }
            let Episodes::Matches(matches) = &shared.episodes else {
                let outcome = self.world.outcome();
                let is_truncated = outcome.ending.is_none_or(|it| it == Ending::MoveLimit);
                return Ok(Some((outcome.payoffs, is_truncated)));
            };
            let moves =
                self.moves.iter().map(|&(seat, mv)| (seat.index(), rules.vocabulary.id(mv)));
            match matches.resume(self.index, moves.collect()) {
                Next::Deal(root) => self.take_up(shared, root)?,
                Next::Over { payoffs, is_truncated } => return Ok(Some((payoffs, is_truncated))),
            }
            self.seed = self.series.word();
        }
    }

    fn ask(&self, bot: &Bot, seat: Seat, scratch: &mut Scratch, stop: Stop) -> Result<Move> {
        if self.moves.len() % MOVES_BETWEEN_CHECKS == MOVES_BETWEEN_CHECKS - 1 {
            check(stop)?;
        }
        let engine = self.engine(scratch.shared);
        let own = Rng::new(self.seed).stream(bot.seed.unwrap_or(0));
        let mut rng = own.stream(self.moves.len() as u64);
        if let Some(mv) =
            scratch.bots.choose(&self.watcher, &engine.table, &*self.world, seat, &mut rng)
        {
            return Ok(mv);
        }
        check(stop)?;
        bot.choose_with(
            engine,
            &self.replay(scratch.shared)?.view(Some(seat))?,
            None,
            &mut rng,
            stop,
        )
    }

    /// Starts an episode, and plays up to the caller's first move.
    fn restart(&mut self, scratch: &mut Scratch, stop: Stop) -> Result<()> {
        let shared = scratch.shared;
        for _ in 0..MAX_SKIPPED_DEALS {
            self.seed = self.series.word();
            match &shared.episodes {
                Episodes::Deals => self.shuffle(scratch),
                Episodes::Positions(sources) => {
                    check(stop)?;
                    self.position = self.series.below(sources.len());
                    let (engine, source) = &sources[self.position];
                    let deal = source.deal(&Rng::new(self.seed))?;
                    self.take_up(shared, Box::new((engine.clone(), deal)))?;
                }
                Episodes::Matches(matches) => match matches.begin(self.index, self.seed) {
                    Next::Deal(root) => self.take_up(shared, root)?,
                    Next::Over { .. } => continue,
                },
            }
            if self.play_on(scratch, stop)?.is_none() {
                return Ok(());
            }
        }
        Err(Error::Option(format!(
            "Your seats had no move in {MAX_SKIPPED_DEALS} deals in a row: take another seat."
        )))
    }

    fn shuffle(&mut self, Scratch { shared, shufflers, .. }: &mut Scratch) {
        let rules = &*shared.engine.table.rules;
        // Against bots the dealer is random, so that the caller's seat plays from every position.
        let is_random = shared.lineup.iter().any(Option::is_some) && rules.spec.dealer.is_none();
        let dealer = if is_random {
            Seat::at(self.series.below(rules.spec.players))
        } else {
            rules.spec.usual_dealer()
        };
        let shuffler = shufflers[dealer.index()]
            .get_or_insert_with(|| Box::new(Shuffler::new(&rules.spec, &*rules.setup, dealer)));
        let mut rng = Rng::new(self.seed);
        self.watcher.begin(&shared.encoder.blank, &mut *self.world, shuffler.deal(&mut rng));
        self.luck = Luck::seeded(&mut rng);
        self.moves.clear();
    }

    fn take_up(&mut self, shared: &Shared, root: Box<(Engine, Deal)>) -> Result<()> {
        let (engine, deal) = &*root;
        self.world = engine.tools().world(&*deal.position().board);
        self.watcher = Watcher::of_deal(&shared.encoder.blank, deal)?;
        self.luck = deal.luck();
        self.moves.clear();
        self.root = Some(root);
        Ok(())
    }

    /// The deal under way.
    pub fn replay(&self, shared: &Shared) -> Result<Deal> {
        let start = Start::shuffled(self.seed, Some(self.watcher.dealer));
        let mut deal = match &self.root {
            Some(root) => root.1.clone(),
            None => Deal::start(&shared.engine.table, &start)?,
        };
        self.moves.iter().try_for_each(|&(seat, mv)| deal.play(Some(seat), mv))?;
        Ok(deal)
    }
}
