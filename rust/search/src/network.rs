//! A network at the table: as a bot, and as the policy of rollouts.

use std::sync::Arc;

use cardcore::cards::Rng;
use cardcore::cpu::Cpu;
use cardcore::game::{Board, Event, Move, Seat, Sink};
use cardcore::table::{Table, View};
use cardcore_model::network::Network;
use cardcore_model::network::mlp::{Activations, Mlp};
use cardcore_model::{Watcher, softmax};

use crate::{Player, Playout, Policy, SearchRequest, World};

/// Runs a network on one thread, one position at a time.
pub struct Inference<'a> {
    mlp: &'a Mlp,
    activations: Activations,
    ids: Vec<u32>,
    outputs: Vec<f32>,
}

impl<'a> Inference<'a> {
    /// Sets aside the room that it needs.
    pub fn new(mlp: &'a Mlp, cpu: Cpu) -> Self {
        Self { mlp, activations: mlp.activations(cpu), ids: Vec::new(), outputs: Vec::new() }
    }

    /// Runs the hidden layers on the input that `write` fills in.
    pub fn run(&mut self, write: impl FnOnce(&mut [f32])) {
        write(self.activations.blank_input());
        self.mlp.forward(&mut self.activations);
    }

    /// These outputs of the last run.
    pub fn outputs(&mut self, ids: &[u32]) -> &mut [f32] {
        self.outputs.clear();
        self.mlp.outputs(&self.activations, ids, &mut self.outputs);
        &mut self.outputs
    }

    /// Runs the network on the input that `write` fills in, and returns the logits of `moves`.
    pub fn logits(
        &mut self,
        table: &Table,
        moves: &[Move],
        write: impl FnOnce(&mut [f32]),
    ) -> &mut [f32] {
        self.ids.clear();
        self.ids.extend(moves.iter().map(|&mv| table.rules.vocabulary.id(mv) as u32));
        self.mlp.prefetch(&self.ids);
        self.run(write);
        self.outputs.clear();
        self.mlp.outputs(&self.activations, &self.ids, &mut self.outputs);
        &mut self.outputs
    }
}

/// Moves drawn from the softmax of a network's logits.
#[derive(Clone)]
pub struct NetworkPolicy {
    /// It must fit the game.
    pub network: Arc<Network>,
    /// At 0, the move with the highest logit is made.
    pub temperature: f32,
}

impl NetworkPolicy {
    /// Its move for the view's seat.
    pub(crate) fn choose(
        &self,
        view: &View,
        seat: Seat,
        among: Option<&[Move]>,
        rng: &mut Rng,
    ) -> Move {
        let position = view.position();
        let legal = position.legal_moves(seat);
        let mut inference = Inference::new(&self.network.mlp, Cpu::detect());
        let moves = among.unwrap_or(&legal);
        let write = |input: &mut _| self.network.encoder.write_view(view, input);
        moves[softmax::choose(
            inference.logits(&position.table, moves, write),
            self.temperature,
            rng,
        )]
    }

    /// Its move in a deal that is being watched.
    pub(crate) fn choose_watched(
        &self,
        inference: &mut Inference,
        watcher: &Watcher,
        table: &Table,
        board: &dyn Board,
        seat: Seat,
        rng: &mut Rng,
    ) -> Move {
        let legal = board.legal_moves(seat);
        if let [only] = legal[..] {
            return only;
        }
        let write = |input: &mut _| self.network.encoder.write(watcher, table, board, seat, input);
        legal[softmax::choose(inference.logits(table, &legal, write), self.temperature, rng)]
    }
}

impl Policy for NetworkPolicy {
    fn player<'a>(&'a self, request: &SearchRequest<'a>) -> Box<dyn Player + 'a> {
        let root = Watcher::of_view(&self.network.encoder.blank, request.view);
        Box::new(NetworkPlayer {
            policy: self,
            table: &request.position().table,
            inference: Inference::new(&self.network.mlp, request.cpu),
            watcher: root.clone(),
            root,
        })
    }

    fn cost(&self) -> usize {
        self.network.cost()
    }
}

struct NetworkPlayer<'a> {
    policy: &'a NetworkPolicy,
    table: &'a Table,
    inference: Inference<'a>,
    root: Watcher,
    watcher: Watcher,
}

impl Player for NetworkPlayer<'_> {
    fn enter(&mut self, world: &dyn World, moves: usize, events: &[Event]) {
        self.watcher.copy_from(&self.root);
        self.watcher.moves_made += moves;
        events.iter().for_each(|&event| self.watcher.memory.record(event));
        for seat in Seat::all(self.table.rules.spec.players) {
            self.watcher.memory.see_own_cards(seat, world);
        }
    }

    fn choose(&mut self, world: &dyn World, seat: Seat, rng: &mut Rng) -> Move {
        self.policy.choose_watched(&mut self.inference, &self.watcher, self.table, world, seat, rng)
    }

    fn play(&mut self, world: &mut dyn World, seat: Seat, mv: Move, rng: &mut Rng) {
        self.watcher.play(world, seat, mv, &mut |_, chance| chance.pick(rng));
    }

    fn rollout(&mut self, world: &mut dyn World, playout: &Playout, rng: &mut Rng) -> usize {
        for made in 0..playout.max_moves {
            let Some(seat) = world.turn() else { return made };
            let mv = self.choose(world, seat, rng);
            self.play(world, seat, mv, rng);
        }
        playout.max_moves
    }
}
