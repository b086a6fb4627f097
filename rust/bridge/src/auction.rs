//! The auction: which calls are legal, and the contract that they lead to.

use std::fmt;

use cardcore::error::{Refusal, refusal};
use cardcore::game::{Planes, Seat};

use crate::{Bid, Call, PLAYERS, Risk, left_of, side_of};

/// What an auction settles: the last bid, any double, and who plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contract {
    /// The level and the strain.
    pub bid: Bid,
    /// Undoubled, doubled or redoubled.
    pub risk: Risk,
    /// Of the side that bid it, the player who first named its strain.
    pub declarer: Seat,
}

impl Contract {
    /// `3NT`, `4Sx`, `6♥XX`.
    pub fn read(text: &str, declarer: Seat) -> Option<Self> {
        let bid = text.trim().trim_end_matches(['x', 'X', '*', 'х', 'Х', '×']);
        let risk = *Risk::ALL.get(text.trim()[bid.len()..].chars().count())?;
        Some(Self { bid: Call::read(bid)?.bid()?, risk, declarer })
    }
}

impl fmt::Display for Contract {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.bid, self.risk.sign())
    }
}

/// How an auction stands.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Auction {
    /// Who calls next.
    pub turn: Seat,
    /// What would be played if all passed now.
    pub contract: Option<Contract>,
    /// For each side and strain, who named it first.
    named: [[Option<Seat>; 5]; 2],
    passes_to_end: u8,
}

impl Auction {
    /// The most calls that an auction can have.
    pub const LONGEST: usize = 319;

    /// An auction in which nobody has called yet.
    #[inline(always)]
    pub fn new(dealer: Seat) -> Self {
        Self { turn: dealer, contract: None, named: [[None; 5]; 2], passes_to_end: 4 }
    }

    /// An auction that has ended in this contract.
    #[inline(always)]
    pub fn ended_in(contract: Contract) -> Self {
        Self { contract: Some(contract), passes_to_end: 0, ..Self::new(contract.declarer) }
    }

    /// Whether three passes have followed a call, or all four have passed.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.passes_to_end == 0
    }

    /// A bit for each legal call, by its index.
    #[inline(always)]
    pub fn legal(&self) -> u64 {
        const ALL: u64 = (1 << Call::COUNT) - 1;
        let Some(Contract { bid, risk, declarer }) = self.contract else { return ALL & !0b110 };
        let is_ours = side_of(declarer) == side_of(self.turn);
        let double = u64::from(!is_ours & (risk == Risk::Undoubled)) << Call::DOUBLE.index();
        let redouble = u64::from(is_ours & (risk == Risk::Doubled)) << Call::REDOUBLE.index();
        1 | double | redouble | ALL & !1 << Call::from(bid).index()
    }

    /// Whether the call is legal now.
    #[inline(always)]
    pub fn allows(&self, call: Call) -> bool {
        !self.is_over() && self.legal() >> call.index() & 1 != 0
    }

    /// Why an illegal call is refused.
    pub fn why_not(&self, call: Call) -> Refusal {
        match (call, self.contract) {
            _ if self.is_over() => refusal!("auction_over"),
            (Call::DOUBLE, _) => refusal!("cannot_double"),
            (Call::REDOUBLE, _) | (_, None) => refusal!("cannot_redouble"),
            (_, Some(Contract { bid, .. })) => {
                refusal!("insufficient_bid.last", call = call.to_string(), bid = bid.to_string())
            }
        }
    }

    /// The `calls` that led here, each credited to its seat, and the contract as it stands.
    pub fn features(&self, opener: Seat, calls: &[Call], planes: &mut Planes) {
        let passed = planes.blank("opening_passes", &[PLAYERS]);
        let bids = planes.blank("bids", &[PLAYERS, Bid::COUNT]);
        let doubles = planes.blank("doubles", &[PLAYERS, Bid::COUNT]);
        let row = |made| planes.row(opener.plus(made, PLAYERS));
        let passes = calls.iter().take_while(|&&call| call == Call::PASS).count();
        (0..passes).for_each(|made| passed[row(made)] = 1.0);
        let mut last = 0;
        // Both planes are written for every call, since a branch on it would be mispredicted.
        for (made, &call) in calls.iter().enumerate().skip(passes) {
            last = call.bid().map_or(last, Bid::index);
            let place = row(made) * Bid::COUNT + last;
            let is_double = call.bid().is_none() & (call != Call::PASS);
            bids[place] += f32::from(call.bid().is_some());
            doubles[place] += f32::from(is_double);
        }
        let part = |part: fn(Contract) -> usize| self.contract.map_or(usize::MAX, part);
        planes.choice("level", part(|contract| contract.bid.level() - 1), 7);
        planes.choice("strain", part(|contract| contract.bid.strain().index()), 5);
        planes.choice("risk", part(|contract| contract.risk as usize), 3);
        planes.seat("declarer", self.contract.map(|contract| contract.declarer));
    }

    /// Makes a legal call.
    #[inline(always)]
    pub fn make(&mut self, call: Call) {
        let seat = self.turn;
        self.turn = left_of(seat);
        self.passes_to_end = if call == Call::PASS { self.passes_to_end - 1 } else { 3 };
        if let Some(bid) = call.bid() {
            let declarer = *self.named[side_of(seat)][bid.strain().index()].get_or_insert(seat);
            self.contract = Some(Contract { bid, risk: Risk::Undoubled, declarer });
        } else if let Some(contract) = self.contract.as_mut().filter(|_| call != Call::PASS) {
            contract.risk = Risk::ALL[call.index()];
        }
    }
}
