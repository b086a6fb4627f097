//! One deal as the referee sees it, with every card known.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::observer::Observer;
use super::{Position, Start, Table, View};
use crate::cards::Card;
use crate::error::{Error, Result};
use crate::game::{Board, Chance, Concession, Event, Layout, Luck, Move, Seat, Sink};

/// The moves between copies of the board. An undo replays at most this many.
const CHECKPOINT_EVERY: usize = 64;

/// A deal's start, and moves made from it.
#[derive(Clone)]
pub(super) struct Record {
    pub layout: Layout,
    pub moves: Vec<(Seat, Move)>,
    pub picks: Vec<Pick>,
}

/// A card that chance picked, in the move that followed `moves_made` others.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub moves_made: usize,
    pub card: Card,
}

/// The record that leads to the root, the earliest position that undo can reach.
pub(super) enum Past {
    Known(Record),
    /// For a determinization it is worked out only when it is needed.
    Lazy(OnceLock<Record>, Box<dyn Fn() -> Result<Record> + Send + Sync>),
}

/// The deal as far as it has been replayed for one seat's views.
#[derive(Clone)]
struct Replay {
    board: Box<dyn Board>,
    moves_made: usize,
    observer: Observer,
}

/// One deal, with checked moves, undo and views.
///
/// A move reports no events, so it costs little. A view replays the moves made since the same
/// seat's last view, so it costs the same late in a deal as early.
///
/// ```
/// # use cardcore::table::{Deal, Start};
/// # let options = serde_json::json!({"players": 3, "deck": 36, "max_moves": 1000,
/// #     "lone_discard": true});
/// let table = cardcore_games::engine("chukhny", &options)?.table;
/// let mut deal = Deal::start(&table, &Start::shuffled(7, None))?;
/// let seat = deal.position().actor(None)?;
/// deal.play(Some(seat), deal.position().legal_moves(seat)[0])?;
/// deal.undo()?;
/// assert!(deal.history().is_empty());
/// # Ok::<(), cardcore::error::Error>(())
/// ```
pub struct Deal {
    position: Position,
    past: Arc<Past>,
    /// For a determinization, the view that it was drawn from.
    pub(super) source: Option<Arc<View>>,
    /// The moves since the root, which is the start unless this is a determinization.
    moves: Vec<(Seat, Move)>,
    luck: Luck,
    pub(super) picks: Vec<Pick>,
    checkpoints: Vec<Arc<dyn Board>>,
    /// For each seat, the last replay in each stretch between checkpoints.
    replays: Mutex<Vec<Arc<Replay>>>,
}

/// A copy of a finished deal leaves the replays out, since a match keeps thousands of them.
impl Clone for Deal {
    fn clone(&self) -> Self {
        let replays = self.position.turn().map(|_| self.replays().clone());
        Self {
            position: self.position.clone(),
            past: self.past.clone(),
            source: self.source.clone(),
            moves: self.moves.clone(),
            luck: self.luck,
            picks: self.picks.clone(),
            checkpoints: self.checkpoints.clone(),
            replays: Mutex::new(replays.unwrap_or_default()),
        }
    }
}

impl Deal {
    /// Shuffles or lays out the cards as `start` says.
    pub fn start(table: &Table, start: &Start) -> Result<Self> {
        let (layout, luck) = start.lay_out(&table.rules)?;
        Ok(Self::new(table, layout, luck))
    }

    /// A deal of cards that are already laid out.
    pub fn new(table: &Table, layout: Layout, luck: Luck) -> Self {
        let position = Position::opening(table, table.rules.begin(&layout, None));
        Self::rooted(
            position,
            luck,
            Past::Known(Record { layout, moves: Vec::new(), picks: Vec::new() }),
        )
    }

    /// A deal under way, with nothing to undo. `past` must lead to the position.
    pub(super) fn rooted(position: Position, luck: Luck, past: Past) -> Self {
        Self {
            position,
            past: Arc::new(past),
            source: None,
            moves: Vec::new(),
            luck,
            picks: Vec::new(),
            checkpoints: Vec::new(),
            replays: Mutex::default(),
        }
    }

    /// The present position, with every card in its true place.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The seed of all chance after the deal.
    pub fn luck(&self) -> Luck {
        self.luck
    }

    /// Gives the rest of the deal other luck.
    pub fn set_luck(&mut self, luck: Luck) {
        self.luck = luck;
    }

    /// The moves that can be undone.
    pub fn history(&self) -> &[(Seat, Move)] {
        &self.moves
    }

    /// The start, and the moves that led from it to the root.
    pub(super) fn past(&self) -> Result<&Record> {
        match &*self.past {
            Past::Known(record) => Ok(record),
            // No lock is held meanwhile, since rules in Python need the GIL.
            Past::Lazy(record, work_out) => {
                record.get().map_or_else(|| work_out().map(|it| record.get_or_init(|| it)), Ok)
            }
        }
    }

    fn replays(&self) -> MutexGuard<'_, Vec<Arc<Replay>>> {
        self.replays.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a move for the seat named, or else the one on turn. An illegal move changes nothing.
    #[inline(always)]
    pub fn play(&mut self, seat: Option<Seat>, mv: Move) -> Result<()> {
        self.play_with(seat, mv, &[])
    }

    /// Makes a move in which chance picks the `given` cards, as far as it can.
    #[inline(always)]
    pub(super) fn play_with(&mut self, seat: Option<Seat>, mv: Move, given: &[Card]) -> Result<()> {
        let seat = self.position.check(seat, mv)?;
        if self.moves.len().is_multiple_of(CHECKPOINT_EVERY) {
            self.moves.reserve(CHECKPOINT_EVERY);
            self.checkpoints.push(self.position.board.clone().into());
        }
        let moves_made = self.position.moves_made;
        self.position.board.play(seat, mv, &mut |nth, chance| {
            let given = given.get(nth).copied().filter(|&card| chance.cards.contains(card));
            let card = given.unwrap_or_else(|| self.luck.pick(moves_made, nth, chance));
            self.picks.push(Pick { moves_made, card });
            card
        });
        self.moves.push((seat, mv));
        self.position.moves_made += 1;
        Ok(())
    }

    /// Ends the deal by a seat's concession. A claim is not checked here.
    pub fn concede(&mut self, seat: Seat, concession: Concession) -> Result<()> {
        self.position.actor(None)?;
        self.position.conceded = Some((seat, concession));
        Ok(())
    }

    /// Takes back the concession, or else the last move.
    pub fn undo(&mut self) -> Result<()> {
        if self.position.conceded.take().is_some() {
            return Ok(());
        }
        let none = || Error::Unable("There is no move to undo.".into());
        let kept = self.moves.len().checked_sub(1).ok_or_else(none)?;
        let now = self.position.moves_made - 1;
        let replayed = kept % CHECKPOINT_EVERY;
        // Nothing changes until the rules have replayed every move.
        let mut board = self.checkpoints[kept / CHECKPOINT_EVERY].boxed();
        let mut pick = repeat_picks(picks_from(&self.picks, now - replayed));
        for &(seat, mv) in &self.moves[kept - replayed..kept] {
            board.play(seat, mv, &mut pick);
        }
        drop(pick);
        self.position.board = board;
        self.position.moves_made = now;
        self.moves.pop();
        self.replays().retain(|replay| replay.moves_made <= now);
        self.picks.truncate(self.picks.len() - picks_from(&self.picks, now).len());
        self.checkpoints.truncate(kept.div_ceil(CHECKPOINT_EVERY));
        Ok(())
    }

    /// What `seat` sees; `None` is a spectator.
    pub fn view(&self, seat: Option<Seat>) -> Result<View> {
        let mut replay = match self.last_replay(seat).or_else(|| self.replay_at_root(seat)) {
            Some(replay) => replay,
            None => {
                let mut observer = Observer::new(self.position.spec(), seat, []);
                let board = self.replay_to_root(&mut observer)?;
                Replay { board, moves_made: self.root_moves(), observer }
            }
        };
        let Replay { board, moves_made, observer } = &mut replay;
        let moves = &self.moves[*moves_made - self.root_moves()..];
        replay_moves(&mut **board, moves, picks_from(&self.picks, *moves_made), observer);
        *moves_made = self.position.moves_made;
        let view = View::new(self.position.clone(), self.start_layout()?, observer.clone());
        if self.position.turn().is_some() {
            self.replays().push(Arc::new(replay));
        }
        Ok(view)
    }

    /// The seat that dealt.
    pub fn dealer(&self) -> Result<Seat> {
        Ok(self.start_layout()?.dealer)
    }

    /// Reports every event since the deal, with nothing hidden.
    pub fn report(&self, sink: &mut dyn Sink) -> Result<()> {
        replay_moves(&mut *self.replay_to_root(sink)?, &self.moves, &self.picks, sink);
        Ok(())
    }

    /// Whether another deal of this game has the same past, the same cards and the same luck.
    pub fn is_same(&self, other: &Self) -> Result<bool> {
        let spec = self.position.spec();
        let cards = |deal: &Self, zone| deal.position.cards_in(zone);
        if self.moves != other.moves
            || self.position.conceded != other.position.conceded
            || spec.has_luck && self.luck != other.luck
            || spec.zones.iter().any(|&zone| cards(self, zone) != cards(other, zone))
        {
            return Ok(false);
        }
        let story = |deal: &Self| -> Result<_> {
            let Layout { origin, dealer, trump, first, .. } = *deal.start_layout()?;
            let mut events = Vec::new();
            deal.report(&mut events)?;
            Ok((origin, dealer, trump, first, events))
        };
        Ok(Arc::ptr_eq(&self.past, &other.past) || story(self)? == story(other)?)
    }

    /// The start, which may lack its cards.
    fn start_layout(&self) -> Result<&Layout> {
        self.source.as_ref().map_or_else(|| Ok(&self.past()?.layout), |view| Ok(&view.start))
    }

    /// The moves that were made before the root.
    fn root_moves(&self) -> usize {
        self.position.moves_made - self.moves.len()
    }

    fn replay_to_root(&self, sink: &mut dyn Sink) -> Result<Box<dyn Board>> {
        let past = self.past()?;
        let mut board = self.position.table.rules.begin(&past.layout, Some(sink));
        replay_moves(&mut *board, &past.moves, &past.picks, sink);
        Ok(board)
    }

    /// The seat whose view this deal was sampled from has seen just what it had then.
    fn replay_at_root(&self, seat: Option<Seat>) -> Option<Replay> {
        let view = self.source.as_ref().filter(|view| view.seat() == seat)?;
        // The view of a finished deal has an event that a replay must lack.
        view.position().turn()?;
        let board = self.checkpoints.first().map_or(&*self.position.board, |root| &**root).boxed();
        Some(Replay { board, moves_made: self.root_moves(), observer: view.observer.clone() })
    }

    /// Takes a seat's latest replay. If a checkpoint has passed since, a copy stays for undo.
    fn last_replay(&self, seat: Option<Seat>) -> Option<Replay> {
        let mut replays = self.replays();
        let place = replays.iter().rposition(|replay| replay.observer.seat == seat)?;
        let stretch = |moves_made| moves_made / CHECKPOINT_EVERY;
        Some(if stretch(replays[place].moves_made) == stretch(self.position.moves_made) {
            Arc::unwrap_or_clone(replays.remove(place))
        } else {
            Replay::clone(&replays[place])
        })
    }
}

/// Makes recorded moves again, and reports each with what it causes.
fn replay_moves(
    board: &mut dyn Board,
    moves: &[(Seat, Move)],
    picks: &[Pick],
    sink: &mut dyn Sink,
) {
    let mut pick = repeat_picks(picks);
    for &(seat, mv) in moves {
        sink.record(Event::Move { seat, mv: Some(mv), secret: board.is_secret() });
        board.play_reported(seat, mv, &mut pick, sink);
    }
}

/// The picks made after the first `moves_made` moves.
pub(super) fn picks_from(picks: &[Pick], moves_made: usize) -> &[Pick] {
    &picks[picks.partition_point(|pick| pick.moves_made < moves_made)..]
}

/// A source of chance that repeats recorded picks.
pub(super) fn repeat_picks<'a>(
    picks: impl IntoIterator<Item = &'a Pick>,
) -> impl FnMut(usize, Chance) -> Card {
    let mut picks = picks.into_iter();
    move |_, _| picks.next().expect("the same moves need the same picks").card
}
