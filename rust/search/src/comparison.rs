//! Tries a few moves side by side in the same worlds, and keeps what came of each. Reasons and
//! reviews are made of this.

use cardcore::cards::Rng;
use cardcore::error::Result;
use cardcore::game::{Board, Event, Move, Seat, Sink};
use cardcore::threads::{Stop, check};
use cardcore_model::softmax;

use crate::learned::{Recall, Runner, Scene};
use crate::{Belief, SearchRequest, World, endgame, learned_play};

/// A deal that runs longer than this is going round in circles, and counts as a draw.
pub const MAX_LINE: usize = 2000;

/// Named figures of one deal, the most telling first. What either happens or does not is 1 or 0.
pub type Measures = Vec<(&'static str, f64)>;

/// Gives a game's own measures for a seat: from the boards before and after, and the events between.
pub type Measurer<'a> = &'a dyn Fn([&dyn Board; 2], &[Event], Seat) -> Measures;

/// What came of one move in one world.
pub struct Trial {
    /// The seat's [`Utility`](crate::Utility).
    pub value: f64,
    /// The same names for every trial of a comparison.
    pub measures: Measures,
    /// The move, and as much as was played after it.
    pub line: Vec<(Seat, Move)>,
}

/// What is known of each of a request's choices, in their order.
pub enum Comparison {
    /// The seat knows every card. Each is its value with best play, where that was proved.
    Proved(Vec<Option<f64>>),
    /// Each world, with a trial of each move. A world does not depend on which moves are tried.
    Tried(Vec<(Box<dyn World>, Vec<Trial>)>),
}

impl Comparison {
    /// Tries the moves in `request.limits.samples` worlds.
    pub fn in_worlds(
        request: &SearchRequest,
        belief: &dyn Belief,
        try_all: &mut impl FnMut(&dyn World, &Rng, Stop) -> Result<Vec<Trial>>,
        stop: Stop,
    ) -> Result<Self> {
        let mut belief = belief.fork();
        let mut tried = Vec::new();
        for index in 0..request.limits.samples {
            check(stop)?;
            let mut rng = request.rng.stream(index);
            let mut world = request.world();
            belief.draw(&mut *world, &mut rng);
            let trials = try_all(&*world, &rng, stop)?;
            tried.push((world, trials));
        }
        Ok(Self::Tried(tried))
    }
}

/// Proves what it can of an endgame. Otherwise it plays each move out in `Expert`'s worlds, with
/// every seat following the learned policy, or else the rules of thumb.
pub fn by_playouts(request: &SearchRequest, measurer: Measurer, stop: Stop) -> Result<Comparison> {
    if let Some(values) = endgame::prove_each(request, stop)? {
        return Ok(Comparison::Proved(values));
    }
    let recall = request.weights.map(|_| request.view.log().fold(&Recall::default()));
    let belief = learned_play::belief(request, request.weights.zip(recall.as_ref()))?;
    let moves = request.choices();
    let mut runner = Runner::default();
    let mut try_all = |world: &dyn World, rng: &Rng, stop: Stop| {
        let trial = |&mv: &Move| {
            check(stop)?;
            Ok(play_out(request, world, mv, recall, &mut runner, &mut rng.clone(), measurer))
        };
        moves.iter().map(trial).collect()
    };
    Comparison::in_worlds(request, &*belief, &mut try_all, stop)
}

fn play_out(
    request: &SearchRequest,
    start: &dyn World,
    first: Move,
    mut recall: Option<Recall>,
    runner: &mut Runner,
    rng: &mut Rng,
    measurer: Measurer,
) -> Trial {
    let abstraction = request.tools.abstraction;
    let mut world = start.fork();
    let mut line = Vec::new();
    let mut events = Vec::new();
    let mut next = (request.seat, first);
    for _ in 0..request.position().moves_left().min(MAX_LINE) {
        line.push(next);
        let told = events.len();
        world.play_reported(next.0, next.1, &mut |_, chance| chance.pick(rng), &mut events);
        let Some(seat) = world.turn() else { break };
        let Some((weights, recall)) = request.weights.zip(recall.as_mut()) else {
            next = (seat, world.suggest(seat, rng));
            continue;
        };
        events[told..].iter().for_each(|&event| recall.record(event));
        let moves = abstraction.candidates(&*world, seat);
        let scene = Scene { board: &*world, seat, ..request.scene(recall) };
        // The policy is sampled, so that a slip that it always makes does not pass for a certainty.
        let chosen = (moves.len() > 1).then(|| {
            softmax::choose(runner.logits(weights, abstraction, &scene, &moves), 1.0, rng)
        });
        next = (seat, moves[chosen.unwrap_or(0)]);
    }
    let outcome = world.outcome();
    let own = request.seat.index();
    let table = &request.position().table;
    let mut measures = measurer([start, &*world], &events, request.seat);
    measures.push(match (request.tools.tuning.max_payoff <= 1.0, table.rules.spec.lowest_wins) {
        (true, true) => ("loses", f64::from(outcome.payoffs[own] < 0.0)),
        (true, false) => ("wins", f64::from(outcome.payoffs[own] > 0.0)),
        (false, true) => ("penalty", outcome.scores[own].into()),
        (false, false) => ("points", outcome.scores[own].into()),
    });
    let carried = abstraction.carried_worth(table, &*world, request.seat);
    Trial { value: request.utility().of(&outcome)[own] + carried, measures, line }
}
