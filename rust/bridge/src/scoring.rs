//! What a contract is worth, by the Laws of duplicate and of rubber bridge.

use cardcore::cards::{CardSet, Rank};

use crate::{Bid, Risk, Strain};

/// The trick points that make a game.
pub(crate) const GAME: i32 = 100;

/// The points that duplicate and rubber bridge score alike. All but `penalty` go to the declarer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points {
    /// For the tricks bid and made: these alone count towards game.
    pub contract: i32,
    /// For the tricks over the contract.
    pub overtricks: i32,
    /// For making a doubled contract.
    pub insult: i32,
    /// For bidding and making six or seven.
    pub slam: i32,
    /// What the defenders score for undertricks.
    pub penalty: i32,
}

impl Points {
    /// What the declaring side gains by them all.
    #[inline(always)]
    pub fn total(&self) -> i32 {
        self.contract + self.overtricks + self.insult + self.slam - self.penalty
    }

    /// The points when the declarer takes `tricks` tricks in all.
    #[inline(always)]
    pub fn of(bid: Bid, risk: Risk, tricks: usize, vulnerable: bool) -> Self {
        let over = tricks as i32 - bid.tricks() as i32;
        let times = 1 << risk as i32;
        let when = |not: i32, is: i32| if vulnerable { is } else { not };
        if over < 0 {
            let under = -over;
            let doubled = when((200 * under - 100).max(300 * under - 400), 300 * under - 100);
            let penalty =
                if risk == Risk::Undoubled { under * when(50, 100) } else { doubled * times / 2 };
            return Self { penalty, ..Self::default() };
        }
        let each = if bid.strain().index() < 2 { 20 } else { 30 };
        let first_extra = if bid.strain() == Strain::NO_TRUMP { 10 } else { 0 };
        Self {
            contract: (each * bid.level() as i32 + first_extra) * times,
            overtricks: over * if risk == Risk::Undoubled { each } else { when(50, 100) * times },
            insult: 50 * risk as i32,
            slam: match bid.level() {
                6 => when(500, 750),
                7 => when(1000, 1500),
                _ => 0,
            },
            penalty: 0,
        }
    }
}

/// What a game scores at once, in duplicate and in Chicago.
#[inline(always)]
pub fn game_bonus(vulnerable: bool) -> i32 {
    if vulnerable { 500 } else { 300 }
}

/// The declaring side's duplicate score.
#[inline(always)]
pub fn duplicate(bid: Bid, risk: Risk, tricks: usize, vulnerable: bool) -> i32 {
    let points = Points::of(bid, risk, tricks, vulnerable);
    let bonus = match points.contract {
        0 => 0,
        GAME.. => game_bonus(vulnerable),
        _ => 50,
    };
    points.total() + bonus
}

/// The IMPs for a difference in points, with its sign.
pub fn imps(difference: i32) -> i32 {
    /// The least difference that earns each.
    const SCALE: [u32; 24] = [
        20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750,
        2000, 2250, 2500, 3000, 3500, 4000,
    ];
    SCALE.partition_point(|&least| least <= difference.unsigned_abs()) as i32 * difference.signum()
}

/// What one hand scores for its honours in rubber bridge, whichever side declares.
pub fn honours(hand: CardSet, strain: Strain) -> i32 {
    if strain == Strain::NO_TRUMP {
        return if (CardSet::rank(Rank::ACE) - hand).is_empty() { 150 } else { 0 };
    }
    match (hand & strain.trumps()).into_iter().filter(|card| card.rank() >= Rank::TEN).count() {
        5 => 150,
        4 => 100,
        _ => 0,
    }
}
