//! Follows a deal move by move, so that any seat's tensor can be written at once.

use cardcore::error::Result;
use cardcore::game::{Board, Layout, Move, Picker, Seat};
use cardcore::table::{Deal, View};

use crate::Memory;

/// All that a tensor needs beyond the board.
#[derive(Clone)]
pub struct Watcher {
    /// What the seats remember.
    pub memory: Memory,
    /// The seat that dealt.
    pub dealer: Seat,
    /// The moves since the deal.
    pub moves_made: usize,
}

impl Watcher {
    /// Before the deal. Here and below, `blank` is the encoder's.
    pub fn new(blank: &Memory) -> Self {
        Self { memory: blank.clone(), dealer: Seat::at(0), moves_made: 0 }
    }

    /// It knows what the view's seat knows. Another seat has yet to see its own cards.
    pub fn of_view(blank: &Memory, view: &View) -> Self {
        let memory = view.log().fold(blank);
        Self { memory, dealer: view.dealer(), moves_made: view.position().moves_made }
    }

    /// It knows what every seat knows.
    pub fn of_deal(blank: &Memory, deal: &Deal) -> Result<Self> {
        let mut memory = blank.clone();
        deal.report(&mut memory)?;
        Ok(Self { memory, dealer: deal.dealer()?, moves_made: deal.position().moves_made })
    }

    /// Starts a new deal on the board.
    pub fn begin(&mut self, blank: &Memory, board: &mut dyn Board, layout: &Layout) {
        self.memory.copy_from(blank);
        layout.report(&mut self.memory);
        board.begin(layout, Some(&mut self.memory));
        self.dealer = layout.dealer;
        self.moves_made = 0;
    }

    /// Makes a legal move on the board.
    #[inline]
    pub fn play(&mut self, board: &mut dyn Board, seat: Seat, mv: Move, pick: Picker) {
        board.play_reported(seat, mv, pick, &mut self.memory);
        self.moves_made += 1;
    }

    /// As `clone_from`, with no allocation.
    pub fn copy_from(&mut self, other: &Self) {
        self.memory.copy_from(&other.memory);
        self.dealer = other.dealer;
        self.moves_made = other.moves_made;
    }
}
