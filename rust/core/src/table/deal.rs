use std::sync::{Arc, LazyLock};

use super::{Now, Record, Rules, View};
use crate::error::{Error, Result};
use crate::game::{Event, Game, Layout, Move, Seat, Silent};

/// Undo replays at most this many moves.
const CHECKPOINT_EVERY: usize = 64;

/// How the root came about. For a sampled world it is worked out only if someone asks.
type Past = LazyLock<Result<Record>, Box<dyn FnOnce() -> Result<Record> + Send>>;

/// One deal, with the referee's sight. It keeps only its moves; events are rebuilt on demand.
pub struct Deal<G: Game> {
    rules: Arc<Rules<G>>,
    past: Arc<Past>,
    moves_before_root: usize,
    moves: Vec<(Seat, Move)>,
    checkpoints: Vec<G::State>,
    state: G::State,
}

impl<G: Game> Clone for Deal<G> {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            past: self.past.clone(),
            moves: self.moves.clone(),
            checkpoints: self.checkpoints.clone(),
            ..*self
        }
    }
}

impl<G: Game> Deal<G> {
    pub fn new(rules: Arc<Rules<G>>, layout: Layout) -> Self {
        let state = rules.game.begin(&layout, &mut Silent);
        Self::rooted(rules, state, 0, || Ok(Record { layout, moves: Vec::new() }))
    }

    /// A deal under way, with nothing to undo. `past` must lead to `state` in `moves_made` moves.
    pub(super) fn rooted(
        rules: Arc<Rules<G>>,
        state: G::State,
        moves_made: usize,
        past: impl FnOnce() -> Result<Record> + Send + 'static,
    ) -> Self {
        Self {
            rules,
            past: Arc::new(LazyLock::new(Box::new(past))),
            moves_before_root: moves_made,
            moves: Vec::with_capacity(CHECKPOINT_EVERY),
            checkpoints: Vec::new(),
            state,
        }
    }

    pub(super) fn rules(&self) -> &Arc<Rules<G>> {
        &self.rules
    }

    #[inline]
    pub fn now(&self) -> Now<'_, G> {
        let moves_made = self.moves_before_root + self.moves.len();
        Now { rules: &self.rules, state: &self.state, moves_made }
    }

    /// The moves made since the root.
    pub fn history(&self) -> &[(Seat, Move)] {
        &self.moves
    }

    /// The start, and the moves that led from it to the root.
    pub(super) fn past(&self) -> Result<&Record> {
        LazyLock::force(&self.past).as_ref().map_err(Error::clone)
    }

    #[inline]
    pub fn play(&mut self, seat: Option<Seat>, mv: Move) -> Result<()> {
        let seat = self.now().check(seat, mv).map_err(Error::Illegal)?;
        if self.moves.len().is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push(self.state);
        }
        self.moves.push((seat, mv));
        self.rules.game.play(&mut self.state, seat, mv, &mut Silent);
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        self.moves.pop().ok_or_else(|| Error::Unable("There is no move to undo.".into()))?;
        let checkpoint = self.moves.len() / CHECKPOINT_EVERY;
        self.state = self.checkpoints[checkpoint];
        self.checkpoints.truncate(self.moves.len().div_ceil(CHECKPOINT_EVERY));
        for &(seat, mv) in &self.moves[checkpoint * CHECKPOINT_EVERY..] {
            self.rules.game.play(&mut self.state, seat, mv, &mut Silent);
        }
        Ok(())
    }

    /// What `seat` sees; `None` is a spectator.
    pub fn view(&self, seat: Option<Seat>) -> Result<View<G>> {
        let (game, past, now) = (&self.rules.game, self.past()?, self.now());
        let mut events = Vec::with_capacity(3 * now.moves_made + 32);
        past.layout.report(&mut events);
        let mut state = game.begin(&past.layout, &mut events);
        for &(actor, mv) in past.moves.iter().chain(&self.moves) {
            events.push(Event::Move { seat: actor, mv: Some(mv), secret: game.is_secret(&state) });
            game.play(&mut state, actor, mv, &mut events);
        }
        events.extend(now.outcome().ending.map(Event::Over));
        Ok(View::new(self.rules.clone(), seat, &past.layout, events, state, now.moves_made))
    }
}
