//! The order in which Spider's search tries moves: by the tidiness that they lead to, less the effort
//! of getting there.

use super::piles::Pile;

/// What is added to the tidiness of a position, to rank it.
#[derive(Clone, Copy)]
pub struct Ranking {
    per_space: i32,
    /// For every 16 units of effort.
    per_effort: i32,
}

pub const OPEN_LISTS: [Ranking; 2] =
    [Ranking { per_space: 43, per_effort: -31 }, Ranking { per_space: -48, per_effort: -45 }];
/// With nothing hidden the only exit is the win, which is too far off for a broad search.
pub const OPEN_LISTS_FOR_WINNING: [Ranking; 2] =
    [Ranking { per_space: 40, per_effort: -4 }, Ranking { per_space: 0, per_effort: -12 }];
pub const TURNS: Ranking = Ranking { per_space: -30, per_effort: -26 };
pub const DEALS: Ranking = Ranking { per_space: 0, per_effort: -12 };

/// A move that raises the tidiness by more than this needs no other reason.
const GAIN: i32 = 30;

/// What ranks a position.
#[derive(Clone, Copy)]
pub struct Merit {
    pub tidiness: i32,
    pub spaces: i32,
    pub effort: i32,
}

impl Merit {
    #[inline(always)]
    pub fn rank(self, ranking: Ranking) -> i32 {
        self.tidiness + ranking.per_space * self.spaces + ((ranking.per_effort * self.effort) >> 4)
    }

    /// The merit once the pile `old` has become `new`.
    #[inline(always)]
    pub fn with(self, old: &Pile, new: &Pile) -> Self {
        Self {
            tidiness: self.tidiness + new.tidiness() - old.tidiness(),
            spaces: self.spaces + i32::from(new.is_space()) - i32::from(old.is_space()),
            ..self
        }
    }

    #[inline(always)]
    pub fn gains_on(self, before: Self) -> bool {
        let worth = |merit| Self { effort: 0, ..merit }.rank(OPEN_LISTS[0]);
        worth(self) > worth(before) + GAIN
    }
}

/// The move that led to a position.
#[derive(Clone, Copy)]
pub struct LastMove {
    pub from: usize,
    pub to: usize,
    pub gained: bool,
}

impl LastMove {
    /// What stands for it at the root.
    pub const NONE: Self = Self { from: usize::MAX, to: usize::MAX, gained: true };

    /// The effort of the next move. A move that gained nothing is worth making only for what it
    /// allows, so turning to other columns after it is dear. That keeps the search from trying every
    /// combination of idle moves.
    #[inline(always)]
    pub fn effort_of(self, from: usize, to: usize) -> u8 {
        let follows =
            from == self.from || to == self.from || to == self.to || from == self.to && self.gained;
        match (follows, self.gained) {
            (true, true) => 2,
            (true, false) => 10,
            (false, true) => 26,
            (false, false) => 60,
        }
    }
}

/// The further effort of a move that splits a run, by whether its cards join another of their suit.
#[inline(always)]
pub fn effort_of_splitting(links: bool) -> u8 {
    if links { 57 } else { 125 }
}
