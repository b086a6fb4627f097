//! Estimates double-dummy tricks in about a microsecond, by a small network that learned from the
//! solver's tables.

use cardcore::cards::CardSet;
use cardcore::cpu::Cpu;
use cardcore::game::Seat;
use cardcore_model::network::sparse::SparseMlp;
use cardcore_search::learned::Runner;
use cardcore_search::learned::features::{Inputs, category, flag, within};

use crate::hand::Holding;
use crate::{Contract, PLAYERS, Strain, TRICKS, side_of};

/// The network gives the tricks above this many, in units of this many.
pub const MEAN_TRICKS: f32 = 6.5;
/// See [`MEAN_TRICKS`].
pub const TRICK_UNIT: f32 = 2.0;

/// The standard error of an estimate, in a suit and in no trump.
const ERROR: [f32; 2] = [0.62, 0.95];

/// The equally likely results that are given for a contract.
pub const OUTCOMES: usize = 5;

/// The middles of five equally likely parts of the normal distribution, spread to its variance.
const LUCK: [f32; OUTCOMES] = [-1.45, -0.6, 0.0, 0.6, 1.45];

/// How one suit lies between a side's two hands and the others'.
struct Split {
    long: u8,
    short: u8,
    /// The other side's longer holding.
    against: u8,
    /// A bit for each of the top five cards that the side holds.
    honours: u16,
    /// The cards that it holds from the ace down, without a gap.
    tops: u8,
}

impl Split {
    fn new(hands: &[Holding; PLAYERS], side: usize, suit: usize) -> Self {
        let [one, other, left, right] = [0, 2, 1, 3].map(|it| &hands[(side + it) % PLAYERS]);
        let cards = one.top(suit, 13) | other.top(suit, 13);
        Self {
            long: one.shape[suit].max(other.shape[suit]),
            short: one.shape[suit].min(other.shape[suit]),
            against: left.shape[suit].max(right.shape[suit]),
            honours: cards >> 8,
            tops: (cards << 3).leading_ones() as u8,
        }
    }

    /// The tricks that it can cash, if nobody ruffs.
    fn cashed(&self) -> u8 {
        if self.tops >= self.against { self.long } else { self.tops.min(self.long) }
    }

    /// The tricks that it takes once it has driven out the other side's high cards.
    fn established(&self) -> u8 {
        let rounds = self.against.min(self.long).min(5);
        let lost = rounds - (self.honours >> (5 - rounds)).count_ones() as u8;
        self.long - lost
    }
}

/// `hands` start with the declarer's. The trumps are 4 for none.
fn describe(hands: &[Holding; PLAYERS], trumps: usize, inputs: &mut Inputs) {
    let number = |value: u8, size| category(value.into(), size);
    let no_trump = flag(trumps == 4);
    let splits = [0, 1, 2, 3].map(|suit| [0, 1].map(|side| Split::new(hands, side, suit)));
    let role =
        |suit: usize| category(usize::from(suit == trumps) + 2 * usize::from(trumps == 4), 3);
    let plain = || (0..4).filter(|&suit| suit != trumps);
    let sum = |value: &dyn Fn(&Split) -> u8, side: usize| {
        plain().map(|suit| value(&splits[suit][side])).sum::<u8>()
    };
    inputs.add_each(0..4, 0, |suit| {
        let [ours, theirs] = &splits[suit];
        let role = role(suit);
        // Whether the highest missing honour lies in front of our next one, and so can be finessed.
        let holder =
            |rank: u8| hands.iter().position(|it| it.top(suit, usize::from(rank) + 1) & 1 == 1);
        let onside = |rank: u8| {
            let next = |places| holder(rank).map(|seat| (seat + places) % PLAYERS);
            let covers = [rank.saturating_sub(1), rank + 1].map(holder);
            flag(covers.contains(&next(1))) * flag(covers.contains(&next(3)))
        };
        let top = ours.tops.max(theirs.tops).min(4);
        [
            role * number(ours.long, 8) * number(ours.short, 5),
            role * number(ours.long + ours.short, 12) * number(ours.against, 7),
            role * category(ours.honours.into(), 32),
            role * category((ours.honours >> 2).into(), 8) * number(ours.short, 4),
            role * category((ours.honours >> 2).into(), 8) * number(ours.long.saturating_sub(2), 5),
            role * number(ours.cashed(), 7),
            role * number(theirs.cashed(), 7) * number(ours.short, 3),
            role * number(ours.established(), 7) * number(theirs.tops, 3),
            role * number(theirs.established(), 6) * number(ours.tops, 3),
            role * flag(ours.tops > 0) * number(top, 5) * onside(top),
        ]
    });
    let holdings = (0..4).flat_map(|suit| (0..PLAYERS).map(move |seat| (suit, seat)));
    inputs.add_each(holdings, (0, 0), |(suit, seat)| {
        let hand = &hands[seat];
        let length = hand.shape[suit];
        let ruffs = if suit == trumps || trumps == 4 { 0 } else { hand.shape[trumps] };
        [
            role(suit)
                * flag(seat % 2 == 0)
                * category(hand.top(suit, 3).into(), 8)
                * number(length, 4),
            flag(seat % 2 == 0) * number(length, 4) * number(ruffs, 6),
            role(suit) * category(seat, PLAYERS) * category(hand.top(suit, 2).into(), 4),
        ]
    });
    let hcp = hands[0].hcp + hands[2].hcp;
    inputs.add([
        no_trump * within(i32::from(hcp) / 2, 4, 16),
        no_trump * number(hands[0].hcp.min(hands[2].hcp) / 3, 5),
        no_trump * number(hands[1].hcp.min(hands[3].hcp) / 3, 5),
        no_trump * number(sum(&Split::cashed, 0), 14),
        no_trump * number(sum(&Split::cashed, 1), 14),
        no_trump * number(sum(&Split::established, 0), 14),
        no_trump * number(sum(&Split::established, 1), 14),
        no_trump * number(quick_losers(hands, trumps), 7),
    ]);
    inputs.starts.push(inputs.ones.len());
}

/// The tricks that the defenders can take at once, by their top cards.
fn quick_losers(hands: &[Holding; PLAYERS], trumps: usize) -> u8 {
    let lost = |suit: usize| {
        let [ours, theirs] = [0, 1].map(|side| Split::new(hands, side, suit));
        let followed = if trumps == 4 || suit == trumps { theirs.long } else { ours.short };
        theirs.tops.min(theirs.long).min(followed)
    };
    (0..4).map(lost).sum()
}

/// The network's output for a declarer. The runner keeps the inputs and units, for training.
pub fn output(
    hands: &[CardSet; PLAYERS],
    strain: Strain,
    declarer: Seat,
    network: &SparseMlp,
    runner: &mut Runner,
) -> f32 {
    runner.inputs.clear();
    describe(&from_declarer(hands, declarer), strain.index(), &mut runner.inputs);
    runner.run(network, 1, 1, Cpu::detect());
    runner.outputs[0]
}

fn from_declarer(hands: &[CardSet; PLAYERS], declarer: Seat) -> [Holding; PLAYERS] {
    [0, 1, 2, 3].map(|places| hands[declarer.plus(places, PLAYERS).index()].into())
}

/// The number of inputs of the network.
pub fn network_width() -> usize {
    let mut inputs = Inputs::default();
    describe(&[CardSet::EMPTY.into(); PLAYERS], 0, &mut inputs);
    inputs.width
}

/// The estimates for one deal, each made when it is first needed.
pub struct Outlook<'a> {
    hands: [CardSet; PLAYERS],
    network: &'a SparseMlp,
    tricks: [[Option<[usize; OUTCOMES]>; PLAYERS]; 5],
}

impl<'a> Outlook<'a> {
    /// It estimates nothing yet.
    pub fn new(hands: [CardSet; PLAYERS], network: &'a SparseMlp) -> Self {
        Self { hands, network, tricks: Default::default() }
    }

    /// Equally likely results, from North-South's worst luck to their best. Any two contracts can
    /// therefore be compared place by place.
    pub fn results(
        &mut self,
        contract: Option<Contract>,
        runner: &mut Runner,
    ) -> [Option<(Contract, usize)>; OUTCOMES] {
        contract
            .map_or([None; OUTCOMES], |it| self.tricks(it, runner).map(|tricks| Some((it, tricks))))
    }

    fn tricks(&mut self, contract: Contract, runner: &mut Runner) -> [usize; OUTCOMES] {
        let Contract { bid, declarer, .. } = contract;
        let strain = bid.strain();
        *self.tricks[strain.index()][declarer.index()].get_or_insert_with(|| {
            let output = output(&self.hands, strain, declarer, self.network, runner);
            let error = ERROR[strain.index() / 4] * if side_of(declarer) == 0 { 1.0 } else { -1.0 };
            let lost = quick_losers(&from_declarer(&self.hands, declarer), strain.index());
            let most = TRICKS.saturating_sub(lost.into());
            LUCK.map(|luck| {
                ((MEAN_TRICKS + TRICK_UNIT * output + error * luck + 0.5) as usize).min(most)
            })
        })
    }
}
