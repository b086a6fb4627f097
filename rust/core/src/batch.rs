//! Many deals at once. Each deal and each seat has a stream of its own, so the results do not
//! depend on how the work is split.

use std::sync::{Arc, Mutex};

use crate::bot::{Bot, Method};
use crate::cards::Rng;
use crate::cpu::Cpu;
use crate::error::{Error, Result};
use crate::game::{Ending, Game, Luck, MAX_SEATS, Move, MoveSet, Outcome, Seat, SeatSet, Silent};
use crate::policy::{Heuristic, Judgement, Policy, Uniform, play_out};
use crate::table::{Deal, Rules, Shuffler, View, usual_dealer};
use crate::threads::{Stop, check, spread};

/// Threads take this many deals at a time when no bot searches.
const QUICK_CHUNK: usize = 512;

/// The caller is asked whether to stop after about this many moves.
const MOVES_BETWEEN_CHECKS: usize = 20_000;

/// Deals `first..` of the series that `seed` starts.
pub struct Batch {
    pub seed: u64,
    pub first: u64,
    /// A bot for each seat. `None` is a guest, whose moves the caller makes.
    pub lineup: Vec<Option<Bot>>,
    pub threads: usize,
    pub cpu: Cpu,
}

/// Where results go: a row a deal.
pub struct Results<'a> {
    pub scores: &'a mut [i32],
    pub payoffs: &'a mut [f64],
    pub lengths: &'a mut [i32],
    /// Places in [`Ending::ALL`].
    pub endings: &'a mut [u8],
}

/// Makes a guest's move. It is called only on the thread that started the batch.
pub type Guests<'a, G> = &'a mut dyn FnMut(View<G>) -> Result<Move>;

impl Batch {
    pub fn play<G: Judgement>(
        &self,
        rules: &Arc<Rules<G>>,
        results: Results,
        guests: Guests<G>,
        stop: Stop,
    ) -> Result<()> {
        let (players, deals) = (rules.game.players(), results.lengths.len());
        if [self.lineup.len() * deals, results.scores.len(), results.payoffs.len()]
            != [players * deals; 3]
            || results.endings.len() != deals
        {
            return Err(Error::Option(format!(
                "A batch needs a bot and a column for each of {players} seats."
            )));
        }
        if self.lineup.iter().any(Option::is_none) {
            return self.play_by_views(rules, self.first, results, guests, stop);
        }
        let searches = self.bots().any(|bot| bot.method.searches());
        let size = if searches { 1 } else { QUICK_CHUNK };
        let chunks = Mutex::new((self.first..).step_by(size).zip(results.chunks(size, players)));
        let next_chunk = || chunks.lock().ok()?.next();
        spread(self.threads.min(deals.div_ceil(size)), stop, |_, stop| {
            while let Some((first, chunk)) = next_chunk() {
                if searches {
                    self.play_by_views(
                        rules,
                        first,
                        chunk,
                        &mut |_| unreachable!("no guests"),
                        stop,
                    )?;
                } else {
                    self.play_quickly(rules, first, chunk, stop)?;
                }
            }
            Ok(())
        })
        .map(drop)
    }

    fn bots(&self) -> impl Iterator<Item = &Bot> {
        self.lineup.iter().flatten()
    }

    /// A bot with no seed follows the batch's, so that a seeded batch can be repeated.
    #[inline(always)]
    fn seat_streams(&self, deal: &Rng) -> [Rng; MAX_SEATS] {
        let mut streams = std::array::from_fn(|_| deal.clone());
        for (seat, (stream, bot)) in streams.iter_mut().zip(&self.lineup).enumerate() {
            let own = deal.stream(seat as u64);
            *stream = bot.and_then(|bot| bot.seed).map_or(own.clone(), |seed| own.stream(seed));
        }
        streams
    }

    /// Bots that do not search need no views: they are shown to read nothing hidden.
    fn play_quickly<G: Judgement>(
        &self,
        rules: &Rules<G>,
        first: u64,
        results: Results,
        stop: Stop,
    ) -> Result<()> {
        if self.bots().all(|bot| matches!(bot, Bot { method: Method::Random, seed: None })) {
            if G::HAS_TRICKS && !G::HAS_LUCK {
                return self.cpu.run(
                    #[inline(always)]
                    || self.play_out_in_pairs(rules, first, results, stop),
                );
            }
            let uniform = |_: &Rng| Uniform;
            return self.cpu.run(
                #[inline(always)]
                || self.play_out_each(rules, first, results, uniform, stop),
            );
        }
        let heuristic = (Seat::all(self.lineup.len()).zip(self.bots()))
            .filter_map(|(seat, bot)| matches!(bot.method, Method::Heuristic).then_some(seat))
            .collect();
        let mixed = |deal: &Rng| Mixed { heuristic, streams: self.seat_streams(deal) };
        self.cpu.run(
            #[inline(always)]
            || self.play_out_each(rules, first, results, mixed, stop),
        )
    }

    #[inline(always)]
    fn play_out_each<G: Game, P: Policy<G>>(
        &self,
        rules: &Rules<G>,
        first: u64,
        mut results: Results,
        policy_for: impl Fn(&Rng) -> P,
        stop: Stop,
    ) -> Result<()> {
        let (game, series) = (&rules.game, Rng::new(self.seed));
        let mut shuffler = Shuffler::new(game, usual_dealer(game));
        let mut unchecked_moves = 0;
        for row in 0..results.lengths.len() {
            let mut rng = series.stream(first + row as u64);
            let mut policy = policy_for(&rng);
            let mut state = game.begin(shuffler.deal(game, &mut rng), &mut Silent);
            let length = play_out(game, &mut state, rules.max_moves, &mut policy, &mut rng);
            results.record(row, game.players(), &game.outcome(&state), length);
            unchecked_moves += length;
            if unchecked_moves >= MOVES_BETWEEN_CHECKS {
                unchecked_moves = 0;
                check(stop)?;
            }
        }
        check(stop)
    }

    /// Two deals of a trick game keep in step, so the processor can work on one while it waits for
    /// the other. The results are those of [`Self::play_out_each`], and a chunk is over at once.
    #[inline(always)]
    fn play_out_in_pairs<G: Game>(
        &self,
        rules: &Rules<G>,
        first: u64,
        mut results: Results,
        stop: Stop,
    ) -> Result<()> {
        let (game, series, rows) = (&rules.game, Rng::new(self.seed), results.lengths.len());
        let mut shuffler = Shuffler::new(game, usual_dealer(game));
        for row in (0..rows).step_by(2) {
            let mut rngs = [0, 1].map(|ahead| series.stream(first + row as u64 + ahead));
            let mut one = game.begin(shuffler.deal(game, &mut rngs[0]), &mut Silent);
            let mut other = game.begin(shuffler.deal(game, &mut rngs[1]), &mut Silent);
            let mut made = 0;
            while made < rules.max_moves
                && let (Some(seat), Some(other_seat)) = (game.turn(&one), game.turn(&other))
            {
                let mv = Uniform.choose(game, &one, seat, &mut rngs[0]);
                let other_mv = Uniform.choose(game, &other, other_seat, &mut rngs[1]);
                game.play(&mut one, seat, mv, &mut Silent);
                game.play(&mut other, other_seat, other_mv, &mut Silent);
                made += 1;
            }
            for ((row, mut state), mut rng) in (row..rows).zip([one, other]).zip(rngs) {
                let rest =
                    play_out(game, &mut state, rules.max_moves - made, &mut Uniform, &mut rng);
                results.record(row, game.players(), &game.outcome(&state), made + rest);
            }
        }
        check(stop)
    }

    fn play_by_views<G: Judgement>(
        &self,
        rules: &Arc<Rules<G>>,
        first: u64,
        mut results: Results,
        guests: Guests<G>,
        stop: Stop,
    ) -> Result<()> {
        let game = &rules.game;
        let mut shuffler = Shuffler::new(game, usual_dealer(game));
        for row in 0..results.lengths.len() {
            let mut rng = Rng::new(self.seed).stream(first + row as u64);
            let streams = self.seat_streams(&rng);
            let layout = shuffler.deal(game, &mut rng).clone();
            let mut deal = Deal::new(rules.clone(), layout, Luck::seeded(&mut rng));
            while let Some(seat) = deal.now().turn() {
                check(stop)?;
                let legal = game.legal(deal.now().state, seat);
                let mv = match self.lineup[seat.index()] {
                    // A view costs more than the move, and a built-in bot would not look at it.
                    Some(_) if legal.count() == 1 => legal.pick(&mut rng),
                    Some(bot) => {
                        let mut rng = streams[seat.index()].stream(deal.now().moves_made as u64);
                        bot.method.choose(&deal.view(Some(seat))?, &mut rng, stop)?
                    }
                    None => guests(deal.view(Some(seat))?)?,
                };
                deal.play(Some(seat), mv)?;
            }
            results.record(row, game.players(), &deal.now().outcome(), deal.now().moves_made);
        }
        Ok(())
    }
}

/// Heuristic players in some seats and random ones in the rest.
struct Mixed {
    heuristic: SeatSet,
    streams: [Rng; MAX_SEATS],
}

impl<G: Judgement> Policy<G> for Mixed {
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, seat: Seat, _: &mut Rng) -> Move {
        let rng = &mut self.streams[seat.index()];
        if self.heuristic.contains(seat) {
            Heuristic.choose(game, state, seat, rng)
        } else {
            Uniform.choose(game, state, seat, rng)
        }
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
        self.scores[row * players..][..players].copy_from_slice(&outcome.scores[..players]);
        self.payoffs[row * players..][..players].copy_from_slice(&outcome.payoffs[..players]);
        self.lengths[row] = length as i32;
        self.endings[row] = outcome.ending.unwrap_or(Ending::MoveLimit) as u8;
    }
}
