use std::sync::{Arc, LazyLock};

use super::{Now, Pick, Record, Rules, View};
use crate::cards::Card;
use crate::error::{Error, Result};
use crate::game::{Chance, Event, Game, Layout, Luck, Move, Seat, Silent};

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
    pub(super) luck: Luck,
    pub(super) picks: Vec<Pick>,
    checkpoints: Vec<G::State>,
    state: G::State,
}

impl<G: Game> Clone for Deal<G> {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            past: self.past.clone(),
            moves: self.moves.clone(),
            picks: self.picks.clone(),
            checkpoints: self.checkpoints.clone(),
            ..*self
        }
    }
}

impl<G: Game> Deal<G> {
    pub fn new(rules: Arc<Rules<G>>, layout: Layout, luck: Luck) -> Self {
        let state = rules.game.begin(&layout, &mut Silent);
        Self::rooted(rules, state, 0, luck, || {
            Ok(Record { layout, moves: Vec::new(), picks: Vec::new() })
        })
    }

    /// A deal under way, with nothing to undo. `past` must lead to `state` in `moves_made` moves.
    pub(super) fn rooted(
        rules: Arc<Rules<G>>,
        state: G::State,
        moves_made: usize,
        luck: Luck,
        past: impl FnOnce() -> Result<Record> + Send + 'static,
    ) -> Self {
        Self {
            rules,
            past: Arc::new(LazyLock::new(Box::new(past))),
            moves_before_root: moves_made,
            moves: Vec::with_capacity(CHECKPOINT_EVERY),
            luck,
            picks: Vec::new(),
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

    /// The key to its later chance.
    pub fn luck(&self) -> Luck {
        self.luck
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
        self.play_with(seat, mv, &[])
    }

    /// Makes a move in which chance picks the `given` cards, as far as it can.
    #[inline]
    pub(super) fn play_with(&mut self, seat: Option<Seat>, mv: Move, given: &[Card]) -> Result<()> {
        let seat = self.now().check(seat, mv).map_err(Error::Illegal)?;
        if self.moves.len().is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push(self.state);
        }
        let moves_made = self.now().moves_made;
        self.moves.push((seat, mv));
        let pick = |nth: usize, chance: Chance| {
            let given = given.get(nth).copied().filter(|&card| chance.cards.contains(card));
            let card = given.unwrap_or_else(|| self.luck.pick(moves_made, nth, chance));
            self.picks.push(Pick { moves_made, card });
            card
        };
        self.rules.game.advance(&mut self.state, (seat, mv), pick, &mut Silent);
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        self.moves.pop().ok_or_else(|| Error::Unable("There is no move to undo.".into()))?;
        let checkpoint = self.moves.len() / CHECKPOINT_EVERY;
        let picks_in = |moves: usize| {
            self.picks.partition_point(|pick| pick.moves_made < self.moves_before_root + moves)
        };
        let (before, kept) = (picks_in(checkpoint * CHECKPOINT_EVERY), picks_in(self.moves.len()));
        self.picks.truncate(kept);
        self.state = self.checkpoints[checkpoint];
        self.checkpoints.truncate(self.moves.len().div_ceil(CHECKPOINT_EVERY));
        let mut pick = again(&self.picks[before..]);
        for &made in &self.moves[checkpoint * CHECKPOINT_EVERY..] {
            self.rules.game.advance(&mut self.state, made, &mut pick, &mut Silent);
        }
        Ok(())
    }

    /// What `seat` sees; `None` is a spectator.
    pub fn view(&self, seat: Option<Seat>) -> Result<View<G>> {
        let (game, past, now) = (&self.rules.game, self.past()?, self.now());
        let mut events = Vec::with_capacity(3 * now.moves_made + 32);
        past.layout.report(&mut events);
        let mut state = game.begin(&past.layout, &mut events);
        let mut pick = again(past.picks.iter().chain(&self.picks));
        for &(actor, mv) in past.moves.iter().chain(&self.moves) {
            events.push(Event::Move { seat: actor, mv: Some(mv), secret: game.is_secret(&state) });
            game.advance(&mut state, (actor, mv), &mut pick, &mut events);
        }
        events.extend(now.outcome().ending.map(Event::Over));
        Ok(View::new(self.rules.clone(), seat, &past.layout, events, state, now.moves_made))
    }
}

/// Chance that picks what it picked before.
pub(super) fn again<'a>(
    picks: impl IntoIterator<Item = &'a Pick>,
) -> impl FnMut(usize, Chance) -> Card {
    let mut picks = picks.into_iter();
    move |_, _| picks.next().expect("the same moves need the same picks").card
}
