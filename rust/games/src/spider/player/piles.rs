//! Spider's columns as the player sees them: stacks of runs, which share their lower parts. A move
//! makes at most two new piles, and copies nothing.

use cardcore::cards::Card;

use crate::patience::key_map::mix;
use crate::patience::{KING, height};
use crate::spider::{COLUMNS, Columns, is_linked};

/// The index of a pile in [`Piles`].
pub type PileId = u32;

/// The pile of each column.
pub type Tops = [PileId; COLUMNS];

/// Cards of one suit in sequence, from `high` down to `low`.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub suit: u8,
    pub high: u8,
    pub low: u8,
}

/// How a run lies on what is beneath it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    /// At the foot of a column.
    Foot,
    OnFaceDown,
    /// On the next rank, of another suit.
    OffSuit,
    /// On a higher card that does not fit.
    OnHigher,
    /// On a card that is no higher.
    OnLower,
}

/// A column: a run, and the pile beneath it. With no `runs` it is a space, or face-down cards alone.
#[derive(Clone, Copy)]
pub struct Pile {
    pub key: u64,
    pub below: PileId,
    /// The sum of the costs of its joints.
    pub disorder: i16,
    pub run: Run,
    pub joint: Joint,
    pub runs: u8,
    pub face_down: u8,
    pub cards: u8,
}

impl Pile {
    #[inline(always)]
    pub fn is_space(&self) -> bool {
        self.cards == 0
    }

    /// Whether its top card is about to be turned up.
    #[inline(always)]
    pub fn is_bared(&self) -> bool {
        self.runs == 0 && self.face_down > 0
    }

    /// Whether `run` would extend its top run.
    #[inline(always)]
    pub fn links(&self, run: Run) -> bool {
        self.runs > 0 && self.run.suit == run.suit && self.run.low == run.high + 1
    }

    /// Whether `run` would extend its top run from the king to the ace.
    #[inline(always)]
    pub fn is_finished_by(&self, run: Run) -> bool {
        self.links(run) && self.run.high == KING && run.low == 0
    }

    /// The pile with `run` on it as a run of its own, but for its `key` and `below`.
    #[inline(always)]
    pub fn under(&self, run: Run) -> Self {
        let (joint, cost) = match self.runs {
            0 if self.face_down > 0 => (Joint::OnFaceDown, 110),
            0 => (Joint::Foot, if run.high == KING { 25 } else { 0 }),
            _ if self.run.low == run.high + 1 => (Joint::OffSuit, 125),
            _ if self.run.low > run.high => (Joint::OnHigher, 65),
            _ => (Joint::OnLower, 85),
        };
        let cards = self.cards + run.high - run.low + 1;
        Self { disorder: self.disorder + cost, run, joint, runs: self.runs + 1, cards, ..*self }
    }

    /// What guides the search: less disorder, and columns that are nearly cleared. The numbers here
    /// and in `under` are fitted to lead a short search to good exits. They are no measure of worth.
    #[inline(always)]
    pub fn tidiness(&self) -> i32 {
        const BY_RUNS: [[i32; 5]; 2] = [[125, 22, -6, -8, 0], [72, 45, 21, 17, 0]];
        let by_runs = BY_RUNS[usize::from(self.face_down > 0)];
        by_runs[usize::from(self.runs.min(4))] - i32::from(self.disorder)
    }
}

/// Every pile that a search has made.
#[derive(Default)]
pub struct Piles(Vec<Pile>);

impl std::ops::Index<PileId> for Piles {
    type Output = Pile;

    #[inline(always)]
    fn index(&self, id: PileId) -> &Pile {
        &self.0[id as usize]
    }
}

impl Piles {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds the columns of a tableau. Of the face-down cards it reads only their number.
    pub fn add_columns(&mut self, tableau: &Columns) -> Tops {
        std::array::from_fn(|column| {
            let face_down = tableau.face_down(column) as u8;
            let foot = self.add(Pile {
                key: mix(u64::from(face_down) + 1),
                below: 0,
                disorder: 0,
                run: Run::default(),
                joint: Joint::Foot,
                runs: 0,
                face_down,
                cards: face_down,
            });
            let run_of = |cards: &[Card]| Run {
                suit: cards[0].suit() as u8,
                high: height(cards[0]),
                low: height(cards[cards.len() - 1]),
            };
            let runs = tableau.face_up(column).chunk_by(|&under, &card| is_linked(under, card));
            runs.map(run_of).fold(foot, |below, run| self.stack(below, run))
        })
    }

    /// A pile without the cards of its top run from rank `high` down.
    #[inline(always)]
    pub fn lift(&mut self, id: PileId, high: u8) -> PileId {
        let Pile { below, run, .. } = self[id];
        if run.high == high { below } else { self.stack(below, Run { low: high + 1, ..run }) }
    }

    /// A pile with a run put on it. If that finishes a suit, the suit leaves.
    #[inline(always)]
    pub fn put(&mut self, id: PileId, run: Run) -> PileId {
        let pile = self[id];
        if !pile.links(run) {
            self.stack(id, run)
        } else if pile.is_finished_by(run) {
            pile.below
        } else {
            self.stack(pile.below, Run { high: pile.run.high, ..run })
        }
    }

    /// A pile and those beneath it that have a run, top first.
    #[inline(always)]
    pub fn downwards(&self, id: PileId) -> impl Iterator<Item = &Pile> {
        std::iter::successors(Some(&self[id]), |pile| Some(&self[pile.below]))
            .take(self[id].runs.into())
    }

    /// A hash that leaves out the order of the columns, which matters only to one who knows the stock.
    #[inline(always)]
    pub fn key(&self, tops: &Tops) -> u64 {
        tops.iter().fold(0, |key, &id| key.wrapping_add(self[id].key))
    }

    #[inline(always)]
    fn stack(&mut self, below: PileId, run: Run) -> PileId {
        let pile = self[below];
        let code = u32::from_le_bytes([run.suit, run.high, run.low, 1]);
        self.add(Pile { key: mix(pile.key ^ u64::from(code)), below, ..pile.under(run) })
    }

    #[inline(always)]
    fn add(&mut self, pile: Pile) -> PileId {
        self.0.push(pile);
        self.0.len() as PileId - 1
    }
}
