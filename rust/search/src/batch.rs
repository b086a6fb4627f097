//! Plays many deals at once. Each deal and each seat has its own random stream, so the results do
//! not depend on how the work is split.

use std::sync::Mutex;

use cardcore::belief::Sampler;
use cardcore::cards::{Random, Rng};
use cardcore::cpu::Cpu;
use cardcore::error::{Error, Result};
use cardcore::game::{Ending, Luck, Move, Outcome, Sampling, Seat, SeatSet};
use cardcore::table::{Deal, Shuffler, View};
use cardcore::threads::{Stop, check, parallel_map};
use cardcore_model::{Encoder, Watcher};

use crate::bot::{Bot, Method, QuickBots};
use crate::{Engine, Playout, Source, World};

/// Threads take this many deals at a time when no bot searches.
const QUICK_CHUNK: usize = 512;

/// The same, when a network plays.
const NETWORK_CHUNK: usize = 32;

/// The caller is asked whether to stop after about this many moves.
const MOVES_BETWEEN_CHECKS: usize = 20_000;

/// Deals `first..` of the series that `seed` starts.
pub struct Batch<'a> {
    /// The game.
    pub engine: &'a Engine,
    /// It fixes every deal of the series.
    pub seed: u64,
    /// The index in the series of the first deal to play.
    pub first: u64,
    /// Where each deal starts; `None` is a shuffle.
    pub source: Option<Source>,
    /// A move to make first, which is legal in every deal of the source.
    pub opening: Option<(Seat, Move)>,
    /// A bot for each seat. For `None`, the caller makes the moves.
    pub lineup: Vec<Option<Bot>>,
    /// How many deals go side by side, if there are external players. With more than one, those
    /// players are not asked for forced moves.
    pub together: usize,
    /// The most threads to use.
    pub threads: usize,
    /// The processor features to use.
    pub cpu: Cpu,
}

/// Where results go: a row a deal.
pub struct Results<'a> {
    /// Each seat's score.
    pub scores: &'a mut [i32],
    /// Each seat's payoff.
    pub payoffs: &'a mut [f64],
    /// The number of moves made.
    pub lengths: &'a mut [i32],
    /// Places in [`Ending::ALL`].
    pub endings: &'a mut [u8],
}

/// Gives a move for each view of a seat that has no bot; each comes with a seed of its own. It is
/// called only on the thread that began the batch.
pub type ExternalPlayers<'a> = &'a mut dyn FnMut(Vec<(View, u64)>) -> Result<Vec<Move>>;

impl Batch<'_> {
    /// Plays a deal for each row of the results.
    pub fn play(&self, results: Results, external: ExternalPlayers, stop: Stop) -> Result<()> {
        let players = self.engine.table.rules.spec.players;
        let deals = results.lengths.len();
        if [self.lineup.len() * deals, results.scores.len(), results.payoffs.len()]
            != [players * deals; 3]
            || results.endings.len() != deals
        {
            return Err(Error::Option(format!(
                "A batch needs a bot and a column for each of {players} seats."
            )));
        }
        if self.lineup.iter().any(Option::is_none) {
            return self.play_by_views(self.first, results, external, stop);
        }
        let searches = self.bots().any(Bot::searches);
        let network = self.bots().find_map(Bot::network);
        let size = match network {
            _ if searches => 1,
            Some(_) => NETWORK_CHUNK,
            None => QUICK_CHUNK,
        };
        let chunks = Mutex::new((self.first..).step_by(size).zip(results.chunks(size, players)));
        let next_chunk = || chunks.lock().ok()?.next();
        parallel_map(self.threads.min(deals.div_ceil(size)), stop, |_, stop| {
            while let Some((first, chunk)) = next_chunk() {
                if searches {
                    self.play_by_views(first, chunk, &mut |_| unreachable!("all are bots"), stop)?;
                } else if let Some(network) = network {
                    self.play_watched(&network.encoder, first, chunk, stop)?;
                } else {
                    self.cpu.run(
                        #[inline(always)]
                        || self.play_without_views(first, chunk, stop),
                    )?;
                }
            }
            Ok(())
        })
        .map(drop)
    }

    fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.lineup.iter().flatten()
    }

    /// Derives each seat's stream from the deal's, so that a seeded batch repeats even with
    /// unseeded bots.
    fn seat_streams(&self, deal: &Rng, streams: &mut Vec<Rng>) {
        streams.clear();
        streams.extend(self.lineup.iter().zip(0..).map(|(bot, seat)| {
            let own = deal.stream(seat);
            bot.as_ref().and_then(|bot| bot.seed).map_or(own.clone(), |seed| own.stream(seed))
        }));
    }

    /// The fastest path, for random play and rules of thumb. It builds no views: the conformance
    /// suite shows that these bots read nothing hidden. Deals go in pairs, to be played in lockstep.
    #[inline(always)]
    fn play_without_views(&self, first: u64, mut results: Results, stop: Stop) -> Result<()> {
        let rules = &*self.engine.table.rules;
        let is_uniform =
            self.bots().all(|bot| matches!(bot, Bot { method: Method::Random, seed: None, .. }));
        let by_heuristic: SeatSet = (Seat::all(self.lineup.len()).zip(self.bots()))
            .filter_map(|(seat, bot)| matches!(bot.method, Method::Heuristic).then_some(seat))
            .collect();
        let mut shuffler = Shuffler::new(&rules.spec, &*rules.setup, rules.spec.usual_dealer());
        let mut sampler = None;
        let opened = usize::from(self.opening.is_some());
        let max_moves =
            self.source.as_ref().map_or(rules.max_moves, |it| it.position().moves_left());
        let mut worlds = [0, 1].map(|_| self.engine.tools().prototype.fork());
        let mut streams = Vec::new();
        let mut unchecked_moves = 0;
        let series = Rng::new(self.seed);
        let rows = results.lengths.len();
        for row in (0..rows).step_by(2) {
            let mut rngs = [0, 1].map(|ahead| series.stream(first + row as u64 + ahead));
            for (world, rng) in worlds.iter_mut().zip(&mut rngs) {
                match &self.source {
                    None => world.begin(shuffler.deal(rng), None),
                    Some(source) => self.set_up(source, &mut sampler, &mut **world, rng)?,
                }
            }
            let mut playout =
                Playout { max_moves: max_moves - opened, luck: Luck::NONE, cpu: self.cpu };
            let [one, other] = &mut worlds;
            let made = if is_uniform {
                one.play_in_lockstep(&mut **other, &playout, &mut rngs)
            } else {
                0
            };
            playout.max_moves -= made;
            for ((row, world), rng) in (row..rows).zip(&mut worlds).zip(&mut rngs) {
                if rules.spec.has_luck {
                    playout.luck = Luck::seeded(rng);
                }
                let rest = if world.turn().is_none() {
                    0
                } else if is_uniform {
                    world.play_randomly(&playout, rng)
                } else {
                    self.seat_streams(&series.stream(first + row as u64), &mut streams);
                    world.play_by_heuristic(&playout, by_heuristic, &mut streams)
                };
                results.record(row, self.lineup.len(), &world.outcome(), opened + made + rest);
                unchecked_moves += made + rest + self.set_up_cost();
            }
            if unchecked_moves >= MOVES_BETWEEN_CHECKS {
                unchecked_moves = 0;
                check(stop)?;
            }
        }
        check(stop)
    }

    /// Puts the source's position on `world`, and makes the opening move. `samplers` are the view's
    /// own and one to draw with.
    fn set_up(
        &self,
        source: &Source,
        samplers: &mut Option<[Sampler; 2]>,
        world: &mut dyn World,
        rng: &mut Rng,
    ) -> Result<()> {
        match source {
            Source::Deal(deal) => world.copy_from(&*deal.position().board),
            Source::View(view) if view.is_sampled_in_place() => {
                let [original, sampler] = match samplers {
                    Some(both) => both,
                    None => samplers.insert([view.sampler()?, view.sampler()?]),
                };
                sampler.reset(original);
                self.cpu.run(
                    #[inline(always)]
                    || sampler.draw(&mut Source::stream(rng)),
                );
                world.determinize(&*view.position().board, sampler);
            }
            Source::View(_) => world.copy_from(&*source.deal(rng)?.position().board),
        }
        if let Some((seat, mv)) = self.opening {
            world.play(seat, mv, &mut |_, chance| chance.pick(rng));
        }
        Ok(())
    }

    /// In moves. A sample may take milliseconds.
    fn set_up_cost(&self) -> usize {
        let spec = &self.engine.table.rules.spec;
        match self.source {
            Some(Source::View(_)) if spec.is_scripted || spec.sampling == Sampling::Approximate => {
                MOVES_BETWEEN_CHECKS
            }
            Some(_) => 100,
            None => 0,
        }
    }

    /// The deal of one row, with its opening move made.
    fn deal(&self, shuffler: &mut Shuffler, rng: &mut Rng) -> Result<Deal> {
        let Some(source) = &self.source else {
            let layout = shuffler.deal(rng).clone();
            return Ok(Deal::new(&self.engine.table, layout, Luck::seeded(rng)));
        };
        let mut deal = source.deal(rng)?;
        self.opening.iter().try_for_each(|&(seat, mv)| deal.play(Some(seat), mv))?;
        Ok(deal)
    }

    /// The moves that were made before the batch began.
    fn moves_before(&self) -> usize {
        self.source.as_ref().map_or(0, |source| source.position().moves_made)
    }

    /// The path for networks, which need what each seat remembers but no views.
    fn play_watched(
        &self,
        encoder: &Encoder,
        first: u64,
        mut results: Results,
        stop: Stop,
    ) -> Result<()> {
        let table = &self.engine.table;
        let rules = &*table.rules;
        let mut shuffler = Shuffler::new(&rules.spec, &*rules.setup, rules.spec.usual_dealer());
        let mut bots = QuickBots::new(&self.lineup, self.cpu);
        let mut world = self.engine.prototype.fork();
        let mut watcher = Watcher::new(&encoder.blank);
        let mut streams = Vec::new();
        let cost = self.bots().filter_map(Bot::network).map(|it| it.cost()).max().unwrap_or(1);
        let between_checks = MOVES_BETWEEN_CHECKS.div_ceil(cost).next_power_of_two();
        for row in 0..results.lengths.len() {
            check(stop)?;
            let mut rng = Rng::new(self.seed).stream(first + row as u64);
            self.seat_streams(&rng, &mut streams);
            let luck = if self.source.is_some() {
                let deal = self.deal(&mut shuffler, &mut rng)?;
                watcher = Watcher::of_deal(&encoder.blank, &deal)?;
                world.copy_from(&*deal.position().board);
                deal.luck()
            } else {
                watcher.begin(&encoder.blank, &mut *world, shuffler.deal(&mut rng));
                Luck::seeded(&mut rng)
            };
            while let Some(seat) = world.turn().filter(|_| watcher.moves_made < rules.max_moves) {
                let made = watcher.moves_made;
                if (made + 1) & (between_checks - 1) == 0 {
                    check(stop)?;
                }
                let mut rng = streams[seat.index()].stream(made as u64);
                let mv = bots.choose(&watcher, table, &*world, seat, &mut rng);
                let pick = &mut |nth, chance| luck.pick(made, nth, chance);
                watcher.play(&mut *world, seat, mv.expect("no bot searches"), pick);
            }
            let length = watcher.moves_made - self.moves_before();
            results.record(row, self.lineup.len(), &world.outcome(), length);
        }
        Ok(())
    }

    /// The path for searches and external players.
    fn play_by_views(
        &self,
        first: u64,
        mut results: Results,
        external: ExternalPlayers,
        stop: Stop,
    ) -> Result<()> {
        let rules = &*self.engine.table.rules;
        let mut shuffler = Shuffler::new(&rules.spec, &*rules.setup, rules.spec.usual_dealer());
        let mut rows = 0..results.lengths.len();
        let mut going: Vec<Going> = Vec::new();
        let threads = if self.bots().any(Bot::searches) { self.threads } else { 1 };
        loop {
            for row in rows.by_ref().take(self.together - going.len()) {
                check(stop)?;
                let mut rng = Rng::new(self.seed).stream(first + row as u64);
                let mut streams = Vec::new();
                self.seat_streams(&rng, &mut streams);
                going.push(Going { row, deal: self.deal(&mut shuffler, &mut rng)?, streams });
            }
            if going.is_empty() {
                return Ok(());
            }
            let threads = threads.min(going.len());
            let queue = Mutex::new(going.iter_mut());
            let next = || queue.lock().ok()?.next();
            parallel_map(threads, stop, |_, stop| {
                std::iter::from_fn(next).try_for_each(|each| self.let_bots_play(each, stop))
            })?;
            going.retain(|Going { row, deal, .. }| {
                let position = deal.position();
                if position.turn().is_none() {
                    let length = position.moves_made - self.moves_before();
                    results.record(*row, self.lineup.len(), &position.outcome(), length);
                }
                position.turn().is_some()
            });
            if !going.is_empty() {
                let view = |going: &Going| {
                    let seat = going.deal.position().actor(None)?;
                    Ok((going.deal.view(Some(seat))?, going.rng(seat).word()))
                };
                let moves = external(going.iter().map(view).collect::<Result<_>>()?)?;
                going.iter_mut().zip(moves).try_for_each(|(each, mv)| each.deal.play(None, mv))?;
            }
        }
    }

    /// Plays until the deal ends, or an external player must be asked.
    fn let_bots_play(&self, going: &mut Going, stop: Stop) -> Result<()> {
        while let Some(seat) = going.deal.position().turn() {
            check(stop)?;
            let bot = &self.lineup[seat.index()];
            let mv = match (bot, going.deal.position().board.forced_move(seat)) {
                // A view costs more than the move, and would not be looked at.
                (_, Some(forced)) if bot.is_some() || self.together > 1 => forced,
                (Some(bot), _) => {
                    let view = going.deal.view(Some(seat))?;
                    bot.choose_with(self.engine, &view, None, &mut going.rng(seat), stop)?
                }
                (None, _) => break,
            };
            going.deal.play(Some(seat), mv)?;
        }
        Ok(())
    }
}

/// A deal under way, and each seat's randomness.
struct Going {
    row: usize,
    deal: Deal,
    streams: Vec<Rng>,
}

impl Going {
    fn rng(&self, seat: Seat) -> Rng {
        self.streams[seat.index()].stream(self.deal.position().moves_made as u64)
    }
}

impl<'a> Results<'a> {
    fn chunks(self, rows: usize, players: usize) -> impl Iterator<Item = Results<'a>> {
        let by_seat =
            self.scores.chunks_mut(rows * players).zip(self.payoffs.chunks_mut(rows * players));
        let by_deal = self.lengths.chunks_mut(rows).zip(self.endings.chunks_mut(rows));
        by_seat.zip(by_deal).map(|((scores, payoffs), (lengths, endings))| Results {
            scores,
            payoffs,
            lengths,
            endings,
        })
    }

    /// A deal that stopped before its end has hit the move limit.
    #[inline(always)]
    fn record(&mut self, row: usize, players: usize, outcome: &Outcome, length: usize) {
        for seat in 0..players {
            self.scores[row * players + seat] = outcome.scores[seat];
            self.payoffs[row * players + seat] = outcome.payoffs[seat];
        }
        self.lengths[row] = length as i32;
        self.endings[row] = outcome.ending.unwrap_or(Ending::MoveLimit) as u8;
    }
}
