//! What a call means where the system gives it no meaning. It lies beneath every system, so that no
//! auction is outside it.
//!
//! Each meaning is the least that a player would take for granted: a suit that is long enough with
//! partner's, and points that fit the level. A pass or a part score denies the values for game.

use std::sync::LazyLock;

use cardcore::cards::Suit;

use super::course::{Course, Meaning};
use super::promise::{Force, HCP, Promise};
use super::suits::{SuitSet, Suits};
use super::system::{Rule, Term};
use crate::hand::MAX_POINTS;
use crate::{Bid, Call, Risk, Strain};

/// The most points that a side can be sure of and still stop below game, or below slam.
const BELOW_GAME: u8 = 25;
const BELOW_SLAM: u8 = 33;

/// The fewest high-card points with which a side bids to each level, in a suit and in no trump.
const NEEDED: [[u8; 7]; 2] = [[13, 15, 18, 20, 22, 26, 30], [18, 21, 24, 26, 28, 31, 35]];

/// A force below game promises the values to invite it, and a cue bid those to bid it.
const TO_INVITE: u8 = 22;
const TO_CUE_BID: u8 = 23;

static STOPPED: LazyLock<Vec<Term>> =
    LazyLock::new(|| Term::read("stop:e", None).into_iter().collect());

/// The calls that are worth weighing: in each strain the cheapest bid, an invitation, game and slam.
pub fn calls(course: &Course) -> impl Iterator<Item = Call> {
    let is_settled = course.is_ours() && course.risk() == Risk::Undoubled && !course.must_act();
    let is_over = is_settled && course.pending() == Force::SignsOff;
    let has_game = is_settled && course.last_bid().is_some_and(Bid::is_game);
    // A known fit in a major is played there, and not in three no trump.
    let has_major = [Suit::Hearts, Suit::Spades].iter().any(|&suit| course.fit(suit as usize) >= 8);
    let is_worthwhile = move |bid: Bid| {
        let strain = bid.strain();
        let game = strain.game_level();
        let is_cheapest = course.jump(bid.into()) == 0;
        if is_cue_bid(course, strain) {
            is_cheapest && bid.level() <= 3 && course.has_acted(2) && course.fit(strain.index()) < 4
        } else if strain == Strain::NO_TRUMP && bid.level() == game && has_major {
            false
        } else if bid.level() == game || bid.level() >= 6 {
            true
        } else if bid.level() > game {
            is_cheapest && !has_game && (strain != Strain::NO_TRUMP || course.must_act())
        } else {
            !has_game && (is_cheapest || bid.level() == game.min(4) - 1 && course.has_acted(2))
        }
    };
    Call::all().filter(move |&call| {
        course.auction.allows(call)
            && match call.bid() {
                Some(bid) => !is_over && is_worthwhile(bid),
                None => call != Call::REDOUBLE,
            }
    })
}

fn is_cue_bid(course: &Course, strain: Strain) -> bool {
    let suit = strain.index();
    course.their_suits().contains(suit)
        && course.own().least(suit).max(course.partner().least(suit)) < 5
}

/// The meaning of any legal call.
pub fn rule(course: &Course, call: Call) -> Rule<'static> {
    let mut natural = Natural { course, promise: Promise::ANYTHING };
    let (force, words) = match (call.bid(), call) {
        (Some(bid), _) if bid.strain() == Strain::NO_TRUMP => natural.no_trump(bid),
        (Some(bid), _) if is_cue_bid(course, bid.strain()) => natural.cue_bid(),
        (Some(bid), _) => natural.suit(bid),
        (_, Call::PASS) => natural.pass(),
        (_, Call::DOUBLE) => natural.double(),
        _ => {
            natural.at_least(NEEDED[1][1]);
            (Force::None, "expects to make the contract")
        }
    };
    let suits = Suits::new(course.our_suits(), course.their_suits());
    let jump = course.jump(call);
    let is_no_trump = |call: Call| call.bid().is_some_and(|it| it.strain() == Strain::NO_TRUMP);
    let is_stopped =
        course.said(2).is_some_and(|said| is_no_trump(said.call) && said.label.is_empty());
    Rule {
        meaning: Meaning { call, promise: natural.promise, force, label: "", jump, words, suits },
        tests: if is_no_trump(call) && !is_stopped { &STOPPED } else { &[] },
        is_firm: false,
    }
}

type Sense = (Force, &'static str);

/// A promise that is being put together.
struct Natural<'a> {
    course: &'a Course<'a>,
    promise: Promise,
}

impl Natural<'_> {
    /// Enough points for this total, if partner has a little more than he has shown.
    fn at_least(&mut self, total: u8) {
        let partner = self.course.partner();
        let hoped = if self.course.has_acted(2) { partner.worth + 3 } else { 8 };
        let least = total.saturating_sub(hoped.min(partner.hcp().1));
        self.promise.narrow(HCP, (least.min(self.course.own().hcp().1), MAX_POINTS));
    }

    /// Enough for this total, whatever partner has.
    fn surely(&mut self, total: u8) {
        self.promise.narrow(HCP, (total.saturating_sub(self.course.partner().worth), MAX_POINTS));
    }

    /// Too few to be sure of more than this total. A minimum hand can always say so.
    fn at_most(&mut self, total: u8) {
        let most = total.saturating_sub(self.course.partner().worth);
        let least = self.promise.hcp().0.max(self.course.own().worth.saturating_sub(1));
        self.promise.narrow(HCP, (0, most.max(least)));
    }

    fn long(&mut self, suit: usize, least: u8) {
        self.promise.narrow(suit, (least, 13));
    }

    /// The suit of the last bid, if it is theirs and is of a suit.
    fn their_trumps(&self) -> Option<usize> {
        let bid = self.course.last_bid().filter(|_| !self.course.is_ours())?;
        bid.strain().suit().map(|suit| suit as usize)
    }

    fn pass(&mut self) -> Sense {
        let course = self.course;
        let is_game = course.last_bid().is_some_and(Bid::is_game);
        let level = course.last_bid().map_or(0, Bid::level);
        match (course.is_ours(), course.risk()) {
            (false, Risk::Doubled) if course.pending() == Force::Takeout => {
                if let Some(suit) = self.their_trumps() {
                    self.long(suit, [5, 5, 4, 3, 2][level.min(4)]);
                }
                self.promise.narrow(HCP, (if level <= 2 { 6 } else { 0 }, MAX_POINTS));
                return (Force::None, "turns the double into a penalty");
            }
            (_, Risk::Doubled | Risk::Redoubled) => {}
            (true, _) if course.pending() == Force::SignsOff || level >= 6 => {}
            (true, _) if is_game => self.at_most(BELOW_SLAM),
            (false, _) if is_game || course.is_forced_to_game() => {}
            _ => self.at_most(BELOW_GAME),
        }
        (Force::None, if course.is_ours() { "content to play here" } else { "nothing more to say" })
    }

    fn double(&mut self) -> Sense {
        let course = self.course;
        let level = course.last_bid().map_or(0, Bid::level);
        let partner = course.partner();
        // Partner has described his hand, or we have found our suit, so there is nothing to ask.
        let is_known = partner.balanced
            || (0..4).any(|suit| course.is_agreed(suit) || partner.least(suit) >= 6)
            || course.meanings.iter().rev().skip(1).step_by(2).any(|it| it.call == Call::REDOUBLE);
        let is_last = course.is_last_chance();
        let is_low =
            level <= 3 || !course.has_acted(2) && !course.last_bid().is_some_and(Bid::is_game);
        match self.their_trumps() {
            Some(suit) if is_low && !is_known && !course.is_forced_to_game() => {
                self.at_least(16 + level as u8 + 2 * u8::from(course.has_acted(2)));
                self.promise.narrow(suit, (0, 2 + u8::from(course.has_acted(2) && is_last)));
                (Force::Takeout, "for takeout")
            }
            trumps => {
                self.at_least(if level <= 3 { 20 } else { 16 });
                trumps
                    .into_iter()
                    .for_each(|suit| self.long(suit, 5u8.saturating_sub(level as u8)));
                (Force::None, "for penalties")
            }
        }
    }

    fn cue_bid(&mut self) -> Sense {
        self.surely(TO_CUE_BID);
        (Force::OneRound, "a cue bid: strong, and asks partner to describe his hand")
    }

    /// The points of a bid that names a contract.
    fn contract(&mut self, bid: Bid, has_fit: bool) -> Sense {
        let course = self.course;
        let is_no_trump = bid.strain() == Strain::NO_TRUMP;
        let is_cheapest = course.jump(bid.into()) == 0;
        let is_asked = course.must_act() || course.pending() == Force::Takeout;
        let is_running = course.is_ours() && course.risk() != Risk::Undoubled;
        let is_correcting =
            course.is_ours() && course.last_bid().map(Bid::level) == Some(bid.level());
        if !(is_cheapest && (is_asked || is_running || is_correcting)) {
            // With a fit, it may pay to outbid the opponents and go down.
            let sacrifice = if has_fit && course.is_contested() && bid.level() < 6 { 5 } else { 0 };
            self.at_least(NEEDED[usize::from(is_no_trump)][bid.level() - 1] - sacrifice);
        }
        let is_raise = course.is_ours() && course.last_bid().map(Bid::strain) == Some(bid.strain());
        let is_limited = course.partner().hcp().1 <= course.partner().worth + 4;
        let is_free_two = is_no_trump && bid.level() == 2 && !is_asked;
        if bid.level() >= 6 {
            (if is_limited { Force::SignsOff } else { Force::None }, "a slam")
        } else if bid.is_game() {
            self.at_most(BELOW_SLAM);
            (Force::None, "to play")
        } else if course.is_forced_to_game() {
            (Force::ToGame, "natural, on the way to game")
        } else if !is_cheapest || is_free_two || is_raise && !is_running && !is_asked {
            self.at_least(TO_INVITE + u8::from(is_no_trump));
            self.at_most(BELOW_GAME);
            (Force::Invites, "invites game")
        } else {
            self.at_most(BELOW_GAME);
            (Force::None, if course.is_ours() { "natural, and not forcing" } else { "competes" })
        }
    }

    fn no_trump(&mut self, bid: Bid) -> Sense {
        for suit in (!self.course.suits_of(2)).iter() {
            self.long(suit, 1);
        }
        self.contract(bid, false)
    }

    fn suit(&mut self, bid: Bid) -> Sense {
        let course = self.course;
        let suit = bid.strain().index();
        let own = course.own().least(suit);
        let partners = course.partner().least(suit);
        let is_cheapest = course.jump(bid.into()) == 0;
        let is_asked = is_cheapest && (course.must_act() || course.pending() == Force::Takeout);
        let is_new = !course.our_suits().contains(suit);
        let is_low = bid.level() <= 3 && is_cheapest;
        if course.is_ours()
            && course.risk() == Risk::Undoubled
            && is_new
            && is_low
            && course.own().hcp().1 + course.partner().worth > BELOW_GAME
            && !course.is_forced_to_game()
        {
            self.long(suit, 4);
            self.surely(TO_INVITE);
            return (Force::OneRound, "a new suit");
        }
        // A preference between partner's suits may be for a fit of seven cards.
        let has_choice = course.suits_of(2) & !SuitSet::only(suit) != SuitSet::NONE;
        let is_preference = course.is_ours() && is_cheapest && has_choice;
        let trumps =
            if is_asked || is_preference || partners >= 5 && bid.is_game() && bid.level() < 6 {
                7
            } else {
                8
            };
        let in_support = u8::saturating_sub(trumps, partners);
        let alone = match is_new {
            true if is_asked && course.pending() == Force::Takeout && !course.has_acted(0) => 3,
            true if is_asked || is_low && course.has_acted(0) => 4,
            true if is_cheapest && bid.level() <= 4 => 5,
            false if is_asked && is_low => own.clamp(5, 6),
            true if bid.level() >= 5 => 7,
            _ => 6,
        };
        self.long(suit, in_support.min(alone));
        self.contract(bid, partners >= 3 || course.is_agreed(suit))
    }
}
