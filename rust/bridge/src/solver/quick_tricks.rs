//! Quick tricks: sure winners and losers, which give a cutoff without a search. Each count comes
//! with the top cards that it depends on.
//!
//! A number of cards is kept as so many of its suit's top bits. So `&` is the lesser of two and `|`
//! the greater, for all four suits at once.

use std::hint::select_unpredictable;

use super::position::{Cards, TOPS, count, down_to, highest, lane, lanes_of, top_run};

/// What one hand can cash in each suit, and what his partner can after that.
struct Cash {
    /// The rounds that the first hand wins, and those that the two win in all.
    first: Cards,
    both: Cards,
    /// The suits in which the first hand has a card left to lead to the second's.
    entries: Cards,
    /// The top cards that each count rests on.
    first_tops: Cards,
    both_tops: Cards,
}

impl Cash {
    /// For the hand at place 0 or 2.
    #[inline(always)]
    fn of(hands: &[Cards; 4], lengths: &[Cards; 4], place: usize) -> Self {
        let (own, partner) = (lengths[place], lengths[2 - place]);
        let enemy = lengths[1] | lengths[3];
        let run = top_run(hands[place]);
        let first = run | own & !lanes_of((enemy | partner) & !run);
        let joint = top_run(run | hands[2 - place]) & (partner | run);
        let goes_on = lanes_of(joint & !run);
        let both = first | joint | partner & goes_on & !lanes_of((enemy | own) & !joint);
        let first_tops = first & (enemy | partner);
        let both_tops = first_tops | joint & goes_on & (enemy | own);
        Self { first, both, entries: lanes_of(own & !run), first_tops, both_tops }
    }
}

/// The first `most` of some top cards of one suit.
#[inline(always)]
fn at_most(most: i32, cards: Cards) -> Cards {
    cards & ((TOPS << most) - TOPS)
}

/// The tricks that a hand's trumps are sure of, up to `most`, and the top cards that show it. Each
/// wins its trick unless a higher trump of the `enemy` is spent on it.
#[inline(always)]
fn sure_trumps(hand: Cards, enemy: Cards, most: i32) -> (i32, Cards) {
    let mut best = (count(hand) - count(enemy), 0);
    let mut left = hand;
    while left != 0 && best.0 < most {
        let tops = down_to(highest(left));
        let sure = count(hand & tops) - count(enemy & tops);
        best = select_unpredictable(sure > best.0, (sure, tops), best);
        left &= left - 1;
    }
    best
}

/// The top cards that let the leader's side cash `target` tricks at once, if it can.
#[inline(always)]
pub fn winners(
    hands: &[Cards; 4],
    lengths: &[Cards; 4],
    trumps: Cards,
    target: i32,
) -> Option<Cards> {
    let mut cash = Cash::of(hands, lengths, 0);
    let [own, left, partner, right] = lengths.map(|length| length & trumps);
    let theirs = (hands[1] | hands[3]) & trumps;
    let (first, enemy) = (cash.first & trumps, left | right);
    let mut has_entry = cash.both & !first & cash.entries & trumps != 0;
    let mut tricks = count(own | partner);
    let mut tops = enemy;
    // The side winners that no opponent can ruff, and how many we can cash before we must ruff one.
    let mut rounds = !trumps;
    let mut room = 13;
    if enemy & !first == 0 {
        has_entry = false;
    } else if has_entry && enemy & !cash.both == 0 {
        cash = Cash::of(hands, lengths, 2);
        has_entry = false;
    } else {
        // Partner's low trumps are not sure while he may have to ruff before he can draw.
        tops = cash.both & top_run(first | hands[2]) & trumps;
        tricks = count(tops);
        for place in [0, 2] {
            let (sure, shown) = sure_trumps(hands[place] & trumps, theirs, target);
            (tricks, tops) =
                select_unpredictable(sure > tricks, (sure, tops | shown), (tricks, tops));
        }
        let followed = |place: usize| {
            select_unpredictable(lengths[place] & trumps & !first != 0, lengths[place], !0)
        };
        rounds &= followed(1) & followed(3);
        let plain = |place: usize| {
            let keeps_a_trump = lengths[place] & trumps & !first != 0;
            select_unpredictable(keeps_a_trump, count(lengths[place] & !trumps), 13)
        };
        room = plain(0).min(plain(2));
    }
    let mut wanted = target - tricks;
    if wanted <= 0 {
        return Some(if target <= count(first & enemy) { at_most(target, trumps) } else { tops });
    }
    let (first, both) = (cash.first & rounds, cash.both & rounds);
    let entries = both & !first & cash.entries;
    let is_alone = count(first) >= wanted;
    let is_together = (has_entry | (entries != 0)) & (count(both) >= wanted);
    if (wanted > room) | !(is_alone | is_together) {
        return None;
    }
    if is_alone {
        for suit in (0..4).map(lane) {
            let cashed = at_most(wanted, first & suit);
            tops |= cashed & cash.first_tops;
            wanted -= count(cashed);
        }
        return Some(tops);
    }
    for suit in (0..4).map(lane) {
        let cashed = select_unpredictable((wanted > 0) | !has_entry, both & suit, 0);
        tops |= cashed & cash.both_tops;
        wanted -= count(cashed);
        has_entry |= cashed & entries != 0;
    }
    Some(tops)
}

/// The top cards that make the leader's side lose `many` tricks, if it must.
#[inline(always)]
pub fn losers(hands: &[Cards; 4], lengths: &[Cards; 4], trumps: Cards, many: i32) -> Option<Cards> {
    let theirs = hands[1] | hands[3];
    let [own, left, partner, right] = lengths.map(|length| length & trumps);
    if own | left | partner | right == 0 {
        let tops = lengths[0] & TOPS;
        return ((many == 1) & (tops & !theirs == 0)).then_some(tops);
    }
    let ours = (hands[0] | hands[2]) & trumps;
    let longest = left | right;
    if count(longest) - count(ours) >= many {
        return Some(0);
    }
    if count(top_run(theirs) & longest) >= many {
        return Some(at_most(many, trumps));
    }
    for place in [1, 3].into_iter().filter(|&place| count(lengths[place] & trumps) >= many) {
        let (sure, shown) = sure_trumps(hands[place] & trumps, ours, many);
        if sure >= many {
            return Some(shown);
        }
    }
    // A guarded king makes if he sits over the ace, or the ace is bare.
    let (ace, king) = (TOPS & trumps, TOPS << 1 & trumps);
    let makes = |place: usize| {
        let is_safe = (hands[place - 1] & ace != 0) | (hands[(place + 1) % 4] & trumps == ace);
        (hands[place] & lengths[place] & king != 0) & is_safe
    };
    ((many == 1) & (makes(1) | makes(3))).then_some(ace | king)
}
