//! Chooses among the calls that a hand may make, by a network that learned in self-play which wins
//! most IMPs. It sees the hand, and only what the calls have promised, so it suits any system.

use cardcore::cpu::Cpu;
use cardcore_model::network::sparse::SparseMlp;
use cardcore_search::learned::Runner;
use cardcore_search::learned::features::{Feature, Inputs, bucket, category, flag, within};

use super::course::{Course, Meaning};
use super::promise::{ACES, Force, KINGS};
use crate::hand::{Holding, is_balanced};
use crate::{Bid, Call, Strain};

/// The logit of each call.
pub fn logits<'r>(
    runner: &'r mut Runner,
    network: &SparseMlp,
    course: &Course,
    hand: &Holding,
    calls: &[Meaning],
) -> &'r mut [f32] {
    runner.inputs.clear();
    Sight { course, hand }.describe(calls, &mut runner.inputs);
    runner.run(network, calls.len(), 1, Cpu::detect());
    &mut runner.outputs
}

/// The number of inputs of the network.
pub fn width(course: &Course, any: Meaning) -> usize {
    let mut inputs = Inputs::default();
    let hand = &cardcore::cards::CardSet::EMPTY.into();
    Sight { course, hand }.describe(&[any], &mut inputs);
    inputs.width
}

fn number(value: u8, size: usize) -> Feature {
    category(value.into(), size)
}

fn force(force: Force) -> Feature {
    category(force as usize, 6)
}

/// Pass, double, redouble, a bid in a suit, or one in no trump.
fn kind(call: Call) -> Feature {
    category(call.bid().map_or(call.index(), |bid| 3 + bid.strain().index() / 4), 5)
}

/// Minor, major or no trump.
fn class(bid: Bid) -> Feature {
    category(bid.strain().index() / 2, 3)
}

/// What the seat on turn knows.
struct Sight<'a> {
    course: &'a Course<'a>,
    hand: &'a Holding,
}

impl Sight<'_> {
    /// Whose a suit is: nobody's, own, partner's, the left opponent's, the right one's, or ours.
    fn owner(&self, suit: usize) -> Feature {
        let has = |places| self.course.suits_of(places).contains(suit);
        let owner = [2, 3, 1, 0].into_iter().find(|&places| has(places)).map_or(0, |it| it + 1);
        category(if self.course.is_agreed(suit) { 5 } else { owner }, 6)
    }

    fn their_length(&self, suit: usize) -> u8 {
        [1, 3].iter().map(|&places| self.course.shown[self.course.seat(places)].least(suit)).sum()
    }

    /// Our points, if partner has his least; and if he has as many as he is likely to.
    fn totals(&self) -> [i32; 2] {
        let partner = self.course.partner();
        let shown = |places| self.course.shown[self.course.seat(places)].worth;
        let spare = 40u8.saturating_sub(self.hand.hcp + shown(1) + shown(2) + shown(3));
        let likely = (spare / 3).min(partner.hcp().1.saturating_sub(partner.worth) / 2);
        [0, likely].map(|more| i32::from(self.hand.hcp + partner.worth + more))
    }

    fn describe(&self, calls: &[Meaning], inputs: &mut Inputs) {
        let Self { course, hand } = *self;
        let partner = course.partner();
        let [least, likely] = self.totals();
        let ours = flag(course.is_ours());
        let side = course.side();
        let vulnerable = flag(course.vulnerable[side]) * flag(course.vulnerable[1 - side]);
        let last = course.last_bid().unwrap_or(Bid::LOWEST);
        let level = category(last.level() - 1, 7);
        let risk = category(course.risk() as usize, 3);
        let hcp = i32::from(hand.hcp);
        let aces = hand.aces();
        let has_told = |place: usize| flag(partner.spans[place] != (0, 4));
        inputs.add([
            within(hcp, 2, 23),
            within(hcp - i32::from(course.own().worth), -3, 9),
            within(i32::from(course.own().hcp().1) - hcp, 0, 7),
            within(least, 10, 37),
            within(likely, 14, 37),
            number(hand.losers(), 12),
            number(2 * aces + hand.kings(), 10),
            number(aces + partner.spans[ACES].0, 5) * has_told(ACES),
            number(hand.kings() + partner.spans[KINGS].0, 5) * has_told(KINGS),
            number(hand.length_points() - hand.hcp, 4) * flag(is_balanced(hand.shape)),
            vulnerable * ours,
            (ours * level * class(last)).when(course.last_bid().is_some()),
            ours * risk * flag(course.is_last_chance()) * flag(course.is_contested()),
            force(course.pending()) * flag(course.is_forced_to_game()) * ours,
        ]);
        // Counted as well as named, so that what is learned at one total holds for the next.
        inputs.add_each(14..likely.min(36), 0, |step| [category(step as usize / 4, 9)]);
        inputs.add_each(0..4, 0, |places| {
            let place = category(places, 4);
            let shown = &course.shown[course.seat(places)];
            let said = course.said(4 - places);
            let earlier = course.said(8 - places);
            let manner = |said: Option<&Meaning>| {
                let said = said.map(|it| (it.call, it.force, it.jump));
                let (call, its_force, jump) = said.unwrap_or((Call::PASS, Force::None, 0));
                (kind(call) * force(its_force) * flag(jump > 0)).when(said.is_some())
            };
            let last_level = said.and_then(|it| it.call.bid()).map_or(0, Bid::level);
            [
                place * number(shown.worth, 23),
                place * bucket(shown.hcp().1.into(), [6, 8, 10, 12, 13, 15, 16, 18, 20, 22]),
                place * number(course.actions[course.seat(places)], 4) * flag(shown.balanced),
                place * manner(said),
                place * manner(earlier),
                place * category(last_level, 7),
            ]
        });
        inputs.add_each(0..4, 0, |suit| {
            let length = number(hand.shape[suit], 8);
            let owner = self.owner(suit);
            let points = bucket(hand.hcp_in(suit).into(), [1, 3, 4, 5, 7]);
            [
                length * number(partner.least(suit), 7) * flag(suit >= 2),
                length * number(self.their_length(suit), 10),
                owner * points * number(hand.shape[suit], 5),
                points * number(partner.spans[suit].1, 4),
                category(hand.top(suit, 3).into(), 8) * number(hand.shape[suit], 4),
            ]
        });
        let trumps = last.strain().suit().map(|suit| suit as usize);
        inputs.add_each(trumps, 0, |suit| {
            let length = number(hand.shape[suit], 7);
            let fit = hand.shape[suit] + partner.least(suit);
            [
                ours * length * number(hand.of_top(suit, 5), 4) * self.owner(suit),
                ours * level * number(fit, 11),
                ours * level * number(self.their_length(suit), 10),
                ours * risk * number(fit, 11),
            ]
        });
        let Some(&any) = calls.first() else { return };
        inputs.add_moves(calls.iter().copied(), any, |meaning| {
            let call = kind(meaning.call);
            let contract = meaning.call.bid().unwrap_or(last);
            // Whether we would declare, defend, or defend doubled.
            let role = match meaning.call.bid() {
                None if meaning.call == Call::DOUBLE => 2,
                None if !course.is_ours() => 1 + usize::from(course.risk() as usize > 0),
                _ => 0,
            };
            let role = category(role, 3);
            let level = category(contract.level() - 1, 7);
            let is_no_trump = contract.strain() == Strain::NO_TRUMP;
            let suit = contract.strain().index() % 4;
            let length = hand.shape[suit];
            let fit = length + partner.least(suit);
            let in_suit = |feature: Feature| feature.when(!is_no_trump);
            let for_shape = match is_no_trump {
                true => (hand.length_points() - hand.hcp) / 2,
                false if fit >= 8 => hand.dummy_points(suit) - hand.hcp + fit - 8,
                false => length.saturating_sub(5),
            };
            let points = likely + i32::from(for_shape);
            let needed = 13 + 3 * contract.level() as i32 + i32::from(is_no_trump) * 3;
            let is_open = |suit: &usize| !hand.stops(*suit) && partner.least(*suit) < 4;
            let open =
                |suits: super::suits::SuitSet| category(suits.iter().filter(is_open).count(), 3);
            let lacks_control = |&it: &usize| hand.shape[it] >= 2 && hand.of_top(it, 2) == 0;
            [
                call * force(meaning.force) * category(meaning.jump, 3),
                call * role * level * class(contract),
                role * vulnerable * flag(contract.is_game()) * flag(meaning.call == Call::PASS),
                role * flag(is_no_trump) * within(points - needed, -10, 7),
                role * level * class(contract) * within(points / 2, 8, 18),
                in_suit(role * level * within(fit.into(), 5, 11)),
                in_suit(role * number(length, 9) * number(partner.least(suit), 7)),
                in_suit(role * number(length, 8) * number(hand.of_top(suit, 5), 5)),
                in_suit(role * self.owner(suit) * number(partner.spans[suit].1, 5)),
                in_suit(role * within(hand.losers() as i32 + contract.level() as i32, 6, 14)),
                (role * open(course.their_suits()) * open(!course.their_suits())).when(is_no_trump),
                role * level * category((0..4).filter(lacks_control).count(), 4),
                call * within(hcp - i32::from(meaning.promise.hcp().0), 0, 7),
                call * force(meaning.force) * flag(meaning.label.is_empty()) * ours,
                in_suit(call * number(length.saturating_sub(course.own().least(suit)), 5)),
            ]
        });
    }
}
