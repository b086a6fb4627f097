use std::any::Any;
use std::sync::Arc;

use super::Engine;
use crate::cards::{CardList, Rng, Suit};
use crate::error::{Error, Result};
use crate::game::{
    Event, Luck, Move, MoveSet, Outcome, Planes, Sampling, Seat, SeatSet, Silent, Zone,
};
use crate::knowledge::Sampler;
use crate::policy::Judgement;
use crate::table::{Now, Rules, Start, View};

/// A bare position, with no history, that is played on in place. It is all that is compiled for
/// each game of what tensors, environments and guided search need.
pub trait AnyBoard: Any + Send + Sync {
    fn engine(&self) -> &dyn Engine;

    fn traits(&self) -> Traits;

    fn copy(&self) -> Box<dyn AnyBoard>;

    /// Starts a new deal, the one that [`Engine::deal`] would.
    fn deal(&mut self, start: &Start, events: &mut Vec<Event>) -> Result<()>;

    /// Becomes `root`, a board of the same game, with the sampler's last world for hidden cards.
    fn imagine(&mut self, root: &dyn AnyBoard, world: &Sampler, luck: Luck);

    fn dealer(&self) -> Seat;

    fn moves_made(&self) -> usize;

    fn turn(&self) -> Option<Seat>;

    /// Every seat that may act, if the moves made now are hidden from the others.
    fn secret_actors(&self) -> SeatSet;

    fn is_blind(&self) -> bool;

    /// Replaces `moves` with those of one of the actors, in order.
    fn legal(&self, seat: Seat, moves: &mut Vec<Move>);

    /// Whether the seat on turn may make the move.
    fn check(&self, mv: Move) -> Result<()>;

    fn suggest(&self, seat: Seat, rng: &mut Rng) -> Move;

    /// Makes a legal move, and adds its consequences to `events`.
    fn play(&mut self, seat: Seat, mv: Move, events: &mut Vec<Event>);

    fn outcome(&self) -> Outcome;

    fn trump(&self) -> Option<Suit>;

    fn cards_in(&self, zone: Zone) -> CardList;

    fn features(&self, planes: &mut Planes);
}

/// What holds for every deal of a game.
pub struct Traits {
    pub zones: Vec<Zone>,
    pub sampling: Sampling,
    pub max_moves: usize,
    /// The dealer, where the options leave no choice.
    pub dealer: Option<Seat>,
    /// The scores so far in a match; empty outside one.
    pub totals: Vec<i64>,
    pub exploration: f32,
    pub is_searched_flat: bool,
}

/// A view's position, with stand-ins for its hidden cards, and the events that led to it.
pub struct Scene<'a> {
    pub board: Box<dyn AnyBoard>,
    pub events: &'a [Event],
}

pub(super) struct Board<G: Judgement> {
    rules: Arc<Rules<G>>,
    state: G::State,
    dealer: Seat,
    luck: Luck,
    moves_made: usize,
}

impl<G: Judgement> Board<G> {
    pub(super) fn dealt(rules: &Arc<Rules<G>>, start: &Start) -> Result<Box<dyn AnyBoard>> {
        let (layout, luck) = start.lay_out(&rules.game)?;
        let (state, dealer) = (rules.game.begin(&layout, &mut Silent), layout.dealer);
        Ok(Box::new(Self { rules: rules.clone(), state, dealer, luck, moves_made: 0 }))
    }

    pub(super) fn scene(view: &View<G>) -> Scene<'_> {
        let Now { state: &state, moves_made, .. } = view.now();
        let (rules, dealer) = (view.rules().clone(), view.dealer());
        let board = Box::new(Self { rules, state, dealer, luck: Luck::NONE, moves_made });
        Scene { board, events: view.events() }
    }

    fn now(&self) -> Now<'_, G> {
        Now { rules: &self.rules, state: &self.state, moves_made: self.moves_made }
    }
}

impl<G: Judgement> AnyBoard for Board<G> {
    fn engine(&self) -> &dyn Engine {
        &self.rules
    }

    fn traits(&self) -> Traits {
        let Rules { game, max_moves, stakes, .. } = &*self.rules;
        Traits {
            zones: game.zones(),
            sampling: game.sampling(),
            max_moves: *max_moves,
            dealer: game.dealer(),
            totals: stakes.as_ref().map_or_else(Vec::new, |stakes| stakes.totals.clone()),
            exploration: game.exploration(),
            is_searched_flat: game.is_searched_flat(),
        }
    }

    fn copy(&self) -> Box<dyn AnyBoard> {
        Box::new(Self { rules: self.rules.clone(), ..*self })
    }

    fn deal(&mut self, start: &Start, events: &mut Vec<Event>) -> Result<()> {
        let (layout, luck) = start.lay_out(&self.rules.game)?;
        layout.report(events);
        self.state = self.rules.game.begin(&layout, events);
        (self.dealer, self.luck, self.moves_made) = (layout.dealer, luck, 0);
        Ok(())
    }

    fn imagine(&mut self, root: &dyn AnyBoard, world: &Sampler, luck: Luck) {
        let root: &Self = (root as &dyn Any).downcast_ref().expect("a board of the same game");
        (self.state, self.luck, self.moves_made) = (root.state, luck, root.moves_made);
        for (zone, cards) in world.zones() {
            self.rules.game.put(&mut self.state, zone, cards);
        }
    }

    fn dealer(&self) -> Seat {
        self.dealer
    }

    fn moves_made(&self) -> usize {
        self.moves_made
    }

    fn turn(&self) -> Option<Seat> {
        self.now().turn()
    }

    fn secret_actors(&self) -> SeatSet {
        let game = &self.rules.game;
        if game.is_secret(&self.state) { game.actors(&self.state) } else { SeatSet::EMPTY }
    }

    fn is_blind(&self) -> bool {
        self.rules.game.is_blind(&self.state)
    }

    fn legal(&self, seat: Seat, moves: &mut Vec<Move>) {
        moves.clear();
        self.rules.game.legal(&self.state, seat).for_each(|mv| moves.push(mv));
    }

    fn check(&self, mv: Move) -> Result<()> {
        self.now().check(None, mv).map(drop).map_err(Error::Illegal)
    }

    fn suggest(&self, seat: Seat, rng: &mut Rng) -> Move {
        self.rules.game.suggest(&self.state, seat, rng)
    }

    fn play(&mut self, seat: Seat, mv: Move, events: &mut Vec<Event>) {
        let pick = |nth, chance| self.luck.pick(self.moves_made, nth, chance);
        self.rules.game.advance(&mut self.state, (seat, mv), pick, events);
        self.moves_made += 1;
    }

    fn outcome(&self) -> Outcome {
        self.now().outcome()
    }

    fn trump(&self) -> Option<Suit> {
        self.rules.game.trump(&self.state)
    }

    fn cards_in(&self, zone: Zone) -> CardList {
        self.rules.game.cards_in(&self.state, zone)
    }

    fn features(&self, planes: &mut Planes) {
        self.rules.game.features(&self.state, planes);
    }
}
