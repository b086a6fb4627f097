//! The built-in bots. Each gets a view and nothing else.

use std::sync::Arc;

use cardcore::cards::{Random, Rng, fresh_seed};
use cardcore::cpu::Cpu;
use cardcore::error::{Error, Result};
use cardcore::game::{Move, Seat};
use cardcore::table::{Deal, Table, View};
use cardcore::threads::{Stop, check};
use cardcore_model::Watcher;
use cardcore_model::network::Network;

use crate::comparison::Comparison;
use crate::learned::Weights;
use crate::puct::Puct;
use crate::{
    Analysis, Engine, HeuristicPolicy, Inference, Limits, NetworkPolicy, Policy, SearchRequest,
    World, ismcts,
};

/// The simulations for each move that is left, when the rules of thumb name a barred one.
const FALLBACK_SIMULATIONS: u64 = 32;

/// How a bot chooses.
#[derive(Clone)]
pub enum Method {
    /// Any legal move.
    Random,
    /// The game's rules of thumb.
    Heuristic,
    /// A network's choice, with no search.
    Network(NetworkPolicy),
    /// ISMCTS, with this rollout policy.
    Ismcts(Arc<dyn Policy>),
    /// PUCT, led by a network.
    Puct(Arc<Network>, Puct),
    /// The game's [`Strategy::pimc`](crate::Strategy::pimc).
    Pimc,
    /// The game's [`Strategy::level`](crate::Strategy::level) of this number, and a rollout policy.
    Level(u8, Arc<dyn Policy>),
    /// The game's [`Strategy::expert`](crate::Strategy::expert), with these weights or its own.
    Expert(Option<Arc<Weights>>),
}

/// A bot's settings. It keeps no state. `cardcore_bridge::engine` shows one playing a whole deal.
///
/// ```
/// # use cardcore_search::bot::{Bot, Method};
/// # use cardcore_search::{HeuristicPolicy, Limits};
/// let limits = Limits { simulations: 500, samples: 1, time: None, caps_work: false, threads: 1 };
/// let method = Method::Ismcts(std::sync::Arc::new(HeuristicPolicy));
/// let bot = Bot { method, limits, seed: Some(1) };
/// assert!(bot.searches());
/// ```
#[derive(Clone)]
pub struct Bot {
    /// How it chooses.
    pub method: Method,
    /// How long it may search.
    pub limits: Limits,
    /// With a seed, its move depends only on the view.
    pub seed: Option<u64>,
}

impl Bot {
    /// Whether it searches, and so may take a while.
    pub fn searches(&self) -> bool {
        !matches!(self.method, Method::Random | Method::Heuristic | Method::Network(_))
    }

    /// Its network, if it plays by one with no search.
    pub fn network(&self) -> Option<&Network> {
        if let Method::Network(policy) = &self.method { Some(&policy.network) } else { None }
    }

    /// A move for the view's seat. `among` is as [`SearchRequest::among`].
    pub fn choose(
        &self,
        engine: &Engine,
        view: &View,
        among: Option<&[Move]>,
        stop: Stop,
    ) -> Result<Move> {
        self.choose_with(engine, view, among, &mut self.stream_for(view)?, stop)
    }

    /// The same, with the caller's randomness.
    pub(crate) fn choose_with(
        &self,
        engine: &Engine,
        view: &View,
        among: Option<&[Move]>,
        rng: &mut Rng,
        stop: Stop,
    ) -> Result<Move> {
        let seat = view.seat_to_act()?;
        let mut world = engine.prototype.fork();
        world.copy_from(&*view.position().board);
        Ok(match (&self.method, among) {
            (_, Some(&[only])) => only,
            (Method::Network(policy), _) => policy.choose(view, seat, among, rng),
            (Method::Heuristic, _) => match (world.suggest(seat, rng), among) {
                (suggested, Some(among)) if !among.contains(&suggested) => {
                    self.second_best(engine, view, among, stop)?
                }
                (suggested, _) => suggested,
            },
            _ if self.searches() && world.forced_move(seat).is_none() && !world.is_blind() => {
                let request = SearchRequest::new(engine.tools(), view, self.limits, rng)?;
                let request = SearchRequest { among, is_for_choosing: true, ..request };
                self.search(engine, &request, stop)?.moves[0].mv
            }
            (_, Some(among)) => among[rng.below(among.len())],
            (_, None) => world.random_move(seat, rng),
        })
    }

    /// Rules of thumb name one move and rank no others, so those are played out by the same rules.
    /// The seed is fixed, as the rules' own answer is.
    fn second_best(
        &self,
        engine: &Engine,
        view: &View,
        among: &[Move],
        stop: Stop,
    ) -> Result<Move> {
        let limits =
            Limits { simulations: FALLBACK_SIMULATIONS * among.len() as u64, ..self.limits };
        let bot = Self { method: Method::Ismcts(Arc::new(HeuristicPolicy)), limits, seed: Some(0) };
        bot.choose(engine, view, Some(among), stop)
    }

    /// The value of every legal move, or of those in `among`.
    pub fn analyse(
        &self,
        engine: &Engine,
        view: &View,
        among: Option<&[Move]>,
        stop: Stop,
    ) -> Result<Analysis> {
        let rng = self.stream_for(view)?;
        let request = SearchRequest::new(engine.tools(), view, self.limits, &rng)?;
        self.search(engine, &SearchRequest { among, ..request }, stop)
    }

    fn stream_for(&self, view: &View) -> Result<Rng> {
        Ok(Rng::new(fresh_seed(self.seed)?).stream(view.fingerprint()))
    }

    fn search(&self, engine: &Engine, request: &SearchRequest, stop: Stop) -> Result<Analysis> {
        let strategy = &engine.strategy;
        match &self.method {
            Method::Ismcts(rollout) => ismcts::search_uniformly(request, &**rollout, stop),
            Method::Puct(network, puct) => puct.with_network(request, network, stop),
            Method::Pimc => strategy.pimc(request, stop),
            Method::Level(level, rollout) => {
                let request =
                    SearchRequest { level: Some(*level), weights: engine.weights()?, ..*request };
                strategy.level(&request, &**rollout, stop)
            }
            Method::Expert(given) => {
                let weights = if given.is_some() { given.as_deref() } else { engine.weights()? };
                strategy.expert(&SearchRequest { weights, ..*request }, stop)
            }
            _ => Err(Error::Option("Only a searching bot can analyse.".into())),
        }
    }
}

/// Tries legal moves, given in ascending order, in so many worlds. It depends only on its arguments.
pub fn compare(
    engine: &Engine,
    view: &View,
    moves: &[Move],
    samples: u64,
    seed: u64,
    stop: Stop,
) -> Result<Comparison> {
    let limits = Limits { simulations: 1, samples, time: None, caps_work: false, threads: 1 };
    let rng = Rng::new(seed).stream(view.fingerprint());
    let request = SearchRequest::new(engine.tools(), view, limits, &rng)?;
    let request = SearchRequest { among: Some(moves), weights: engine.weights()?, ..request };
    engine.strategy.compare(&request, stop)
}

/// Lets the bots play until the deal ends, or a seat with no bot is on turn.
pub fn run(engine: &Engine, deal: &mut Deal, lineup: &[Option<Bot>], stop: Stop) -> Result<()> {
    let mut world = engine.prototype.fork();
    let mut rng = Rng::new(fresh_seed(None)?);
    while let Some(seat) = deal.position().turn()
        && let Some(bot) = &lineup[seat.index()]
    {
        check(stop)?;
        world.copy_from(&*deal.position().board);
        // A seeded bot's move depends on its view. The others need one only to search.
        let mv = match (world.forced_move(seat), &bot.method, bot.seed) {
            (Some(forced), ..) => forced,
            (_, Method::Random, None) => world.random_move(seat, &mut rng),
            (_, Method::Heuristic, None) => world.suggest(seat, &mut rng),
            _ => bot.choose(engine, &deal.view(Some(seat))?, None, stop)?,
        };
        deal.play(Some(seat), mv)?;
    }
    Ok(())
}

/// One thread's means to move for the bots that do not search. It builds no views: the conformance
/// suite shows that they read nothing hidden.
pub(crate) struct QuickBots<'a> {
    lineup: &'a [Option<Bot>],
    inferences: Vec<Option<Inference<'a>>>,
}

impl<'a> QuickBots<'a> {
    pub fn new(lineup: &'a [Option<Bot>], cpu: Cpu) -> Self {
        let inference =
            |bot: &'a Option<Bot>| Some(Inference::new(&bot.as_ref()?.network()?.mlp, cpu));
        Self { lineup, inferences: lineup.iter().map(inference).collect() }
    }

    /// The move of the seat's bot, or `None` if it would have to search.
    pub fn choose(
        &mut self,
        watcher: &Watcher,
        table: &Table,
        world: &dyn World,
        seat: Seat,
        rng: &mut Rng,
    ) -> Option<Move> {
        match &self.lineup[seat.index()].as_ref()?.method {
            Method::Heuristic => Some(world.suggest(seat, rng)),
            Method::Random => {
                let legal = world.legal_moves(seat);
                Some(legal[rng.below(legal.len())])
            }
            Method::Network(policy) => {
                let inference = self.inferences[seat.index()].as_mut()?;
                Some(policy.choose_watched(inference, watcher, table, world, seat, rng))
            }
            _ => world.forced_move(seat),
        }
    }
}
