//! The defenders' agreements: standard leads, and attitude and count signals.

use cardcore::cards::{Card, CardSet, Rank};

/// The card to lead from a holding in one suit. `is_fresh` says that it has not been played yet.
pub fn lead(holding: CardSet, has_trumps: bool, is_fresh: bool) -> Option<Card> {
    let mut cards: arrayvec::ArrayVec<Card, 13> = holding.into_iter().collect();
    cards.reverse();
    let top = *cards.first()?;
    let is_honour = |place: usize| cards.get(place).is_some_and(|it| it.rank() >= Rank::TEN);
    let gap = |place: usize| Some(cards[place].index() - cards.get(place + 1)?.index());
    let heads_sequence = |place: usize| is_honour(place) && gap(place) == Some(1);
    // In no trump a long suit needs three high cards to lead one of them.
    let is_solid = heads_sequence(0) && (has_trumps || cards.len() < 4 || gap(1) <= Some(2));
    Some(match cards.len() {
        1 | 2 => top,
        _ if is_solid || has_trumps && top.rank() == Rank::ACE => top,
        _ if heads_sequence(1) => cards[1],
        _ if !has_trumps && heads_sequence(2) => cards[2],
        3 if !is_honour(0) && !has_trumps && is_fresh => top,
        3 => cards[2],
        _ => cards[3],
    })
}

/// Why a defender who is not trying to win the trick chooses among his small cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// On partner's lead: high encourages.
    Attitude,
    /// On declarer's lead: high shows an even number.
    Count,
    /// A discard, which is low from a suit that he does not want.
    Discard,
}

/// The small card that gives a signal, from a holding in one suit that has two or more. `led` is the
/// card that was led.
pub fn signal(holding: CardSet, signal: Signal, led: Card, has_trumps: bool) -> Option<Card> {
    let spots: CardSet = holding.into_iter().filter(|card| card.rank() < Rank::TEN).collect();
    let has = |least: Rank| holding.last().is_some_and(|top| top.rank() >= least);
    let is_high = match signal {
        Signal::Count => holding.len().is_multiple_of(2),
        // A doubleton can ruff the third round, under partner's ace and king.
        Signal::Attitude => {
            has(if led.rank() == Rank::QUEEN { Rank::TEN } else { Rank::QUEEN })
                || has_trumps && holding.len() == 2 && led.rank() >= Rank::KING
        }
        Signal::Discard => has(Rank::KING) && holding.len() > 3,
    };
    if is_high { spots.last() } else { spots.first() }.filter(|_| spots.len() >= 2)
}

#[cfg(test)]
mod tests {
    use cardcore::cards::read_card;

    use super::*;

    fn spades(ranks: &str) -> CardSet {
        ranks.chars().map(|rank| read_card(&format!("{rank}S")).unwrap()).collect()
    }

    #[test]
    fn the_leads_are_those_of_the_manual() {
        // Each holding, with its lead against a suit and against no trump.
        let table = "KQT86 KK, QJT9 QQ, 82 88, AK53 A3, A853 A3, KJT4 JJ, KT94 TT, Q853 33, \
                     K8532 33, Q83 33, 853 38, QJ53 Q3, JT94 JJ, AQJ53 AQ, AQT94 AT, K2 KK";
        for row in table.split(", ") {
            let (holding, leads) = row.split_once(' ').unwrap();
            for (has_trumps, rank) in [true, false].into_iter().zip(leads.chars()) {
                let expected = spades(&rank.to_string()).first();
                assert_eq!(lead(spades(holding), has_trumps, true), expected, "{row}");
            }
        }
    }
}
