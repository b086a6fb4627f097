//! The features of the learned rollout policy for Hearts.

use cardcore::cards::{Card, CardSet, Rank, Suit};
use cardcore::game::{Move, Rules, Seat};
use cardcore_search::linear::{
    Feature, LinearPolicy, PublicMemory, Weights, bucket, category, count, flag, patterns,
    weights_from,
};

use super::{HEARTS, Hearts, JACK, Moon, PENALTIES, PLAYERS, Phase, QUEEN, State, penalty};

static WEIGHTS: &Weights = weights_from(include_bytes!("weights.bin"));

const SPADES: CardSet = CardSet::suit(Suit::Spades);

impl LinearPolicy for Hearts {
    const PAYOFF_PER_UNIT: f64 = 0.1;
    const RESAMPLE_CANDIDATES: usize = 6;

    #[inline(always)]
    fn weights(&self) -> &Weights {
        WEIGHTS
    }

    #[inline(always)]
    fn for_each_candidate(
        &self,
        state: &State,
        memory: &PublicMemory,
        seat: Seat,
        mut visit: impl FnMut(Move, &[usize]),
    ) {
        let legal = self.legal(state, seat);
        let others = self.others(state, seat);
        let cards = self.distinct_cards(state, legal, others);
        if let (Some(card), 1) = (cards.first(), cards.len()) {
            return visit(Move::of(card), &[]);
        }
        let shared = SharedFeatures::new(self, state, memory, seat, others);
        for card in cards {
            visit(Move::of(card), &shared.patterns(card));
        }
    }

    #[inline(always)]
    fn representative(&self, state: &State, seat: Seat, mv: Move) -> Move {
        let cards = self.distinct_cards(state, self.legal(state, seat), self.others(state, seat));
        (cards & CardSet::below(mv.card()).with(mv.card())).last().map_or(mv, Move::of)
    }

    #[inline(always)]
    fn hand_mut(state: &mut State, seat: Seat) -> &mut CardSet {
        state.play.hand_mut(seat)
    }
}

impl Hearts {
    /// The cards that the other three hold between them, or have been passed.
    #[inline(always)]
    fn others(&self, state: &State, seat: Seat) -> CardSet {
        !CardSet::JOKERS - state.play.hand(seat) - state.play.gone()
    }

    /// The legal cards less their equivalents: of each sequence, only the lowest is kept.
    #[inline(always)]
    fn distinct_cards(&self, state: &State, legal: CardSet, others: CardSet) -> CardSet {
        if state.phase == Phase::Passing {
            return legal;
        }
        let special = CardSet::only(QUEEN) | self.prize();
        let plain = (legal - special).bits();
        let twos = CardSet::rank(Rank::TWO);
        let bridged = (!(others | state.play.trick.cards | legal | twos)).bits();
        // Adding makes a carry run up from each card, across the cards that are gone, to the next
        // one in play.
        let reached = (bridged + ((plain << 1) & !twos.bits())) & !bridged;
        legal - (CardSet::from(reached & plain) - twos)
    }
}

/// The features that all the cards of one decision share.
struct SharedFeatures {
    hand: CardSet,
    others: CardSet,
    /// The cards that would be winning the trick.
    winners: CardSet,
    /// The cards that each player still to come is known to lack.
    lacks: [CardSet; PLAYERS - 1],
    /// Passing, leading, following in each place, or discarding.
    role: Feature,
    /// Where the queen of spades is: gone, in hand, in another hand, or on the table.
    queen: Feature,
    jack: Feature,
    pot: Feature,
    /// Who can still shoot the moon: anyone, this seat, another, the one winning this trick, or no
    /// one.
    moon: Feature,
    points_taken: Feature,
    /// How near the hand is to winning every trick.
    losers: Feature,
    /// The suits in which the lead can be given up safely.
    exits: Feature,
    spades: Feature,
}

impl SharedFeatures {
    #[inline(always)]
    fn new(
        game: &Hearts,
        state: &State,
        memory: &PublicMemory,
        seat: Seat,
        others: CardSet,
    ) -> Self {
        let hand = state.play.hand(seat);
        let trick = &state.play.trick;
        let role = match trick.played() {
            _ if state.phase == Phase::Passing => 0,
            played if played == 0 || hand.meets(trick.led) => 1 + played,
            _ => 5,
        };
        let place = |cards: CardSet| {
            let [own, other, table] = [hand, others, trick.cards].map(|set| set.meets(cards));
            category(usize::from(own) + 2 * usize::from(other) + 3 * usize::from(table), 4)
        };
        let taken = (state.play.gone() - trick.cards) & PENALTIES;
        let has_all = |seat: Seat| state.play.taken[seat.index() % PLAYERS] & PENALTIES == taken;
        let moon = match () {
            _ if game.moon == Moon::Off => 4,
            _ if taken.is_empty() => 0,
            _ if has_all(seat) => 1,
            _ if trick.played() > 0 && has_all(trick.winner()) => 3,
            _ if Seat::all(PLAYERS).any(has_all) => 2,
            _ => 4,
        };
        let mut losers = CardSet::EMPTY;
        let mut exits = 0;
        for suit in Suit::ALL {
            let own = hand.in_suit(suit);
            let theirs = others.in_suit(suit);
            losers |= own & theirs.last().map_or(CardSet::EMPTY, CardSet::below);
            let under = own.first().map_or(theirs, |low| theirs & CardSet::below(low));
            exits += usize::from(under.len() < 2 && under != theirs);
        }
        let mut lacks = [CardSet::EMPTY; PLAYERS - 1];
        for (places, lacks) in lacks.iter_mut().enumerate() {
            if trick.played() + places < PLAYERS - 1 {
                *lacks = memory.lacks[seat.plus(places + 1, PLAYERS).index() % PLAYERS];
            }
        }
        Self {
            hand,
            others,
            winners: if role < 2 { hand } else { CardSet::above(trick.best_card()) },
            lacks,
            role: category(role, 6),
            queen: place(CardSet::only(QUEEN)),
            jack: place(game.prize()),
            pot: bucket(penalty(trick.cards) as usize, [1, 2, 13]),
            moon: category(moon, 5),
            points_taken: bucket(penalty(taken) as usize, [4, 13, 18]),
            losers: bucket(losers.len(), [1, 2, 3, 4, 6]) * flag(losers.meets(HEARTS)),
            exits: category(exits, 3),
            spades: count(hand & CardSet::below(QUEEN), 5)
                * flag(hand.meets(CardSet::above(QUEEN))),
        }
    }

    #[inline(always)]
    fn patterns(&self, card: Card) -> [usize; 12] {
        let Self { hand, others, role, queen, pot, moon, .. } = *self;
        let suit = CardSet::suit_of(card);
        let below = CardSet::below(card);
        let above = CardSet::above(card);
        let own = hand & suit;
        let under = others & below;
        let over = others & above;
        let is_live_spade = SPADES.contains(card) && queen.value != 0;
        // Plain, a heart, or a spade under the queen, herself, or over her.
        let class = usize::from(HEARTS.contains(card))
            + usize::from(is_live_spade)
                * (2 + usize::from(card >= QUEEN) + usize::from(card > QUEEN));
        let cost = category(usize::from(HEARTS.contains(card)) + 2 * usize::from(card == QUEEN), 3);
        let class = role * category(class, 5);
        let wins = self.winners.contains(card);
        let alike = if wins { self.winners } else { !self.winners };
        let is_top =
            flag(!over.first().is_some_and(|next| (own & alike).meets(CardSet::above(next))));
        let voids = self.lacks.iter().map(|lacks| usize::from((suit - *lacks).is_empty())).sum();
        let floor = others & own.first().map_or(CardSet::EMPTY, CardSet::below);
        let to_jack = usize::from(suit.contains(JACK))
            * (1 + usize::from(card >= JACK) + usize::from(card > JACK));
        let class_wins = class * flag(wins);
        let wins = role * flag(wins);
        patterns([
            class_wins * count(under, 10) * count(over, 5),
            class_wins * count(own, 6) * count(own & below, 3) * is_top,
            class_wins * queen * count(others & suit, 11),
            class_wins * queen * self.spades,
            class_wins * pot * count(under, 4) * is_top,
            wins * pot * moon * cost * count(over, 3),
            wins * category(voids, 3)
                * queen
                * count(over, 3)
                * count(under, 4)
                * flag(suit == HEARTS),
            wins * moon * self.points_taken * cost * count(over, 3),
            wins * category(moon.value, 3) * self.losers * cost * count(over, 2),
            wins * bucket(hand.len(), [4, 7, 10, 13])
                * count(under, 5)
                * self.exits
                * category(pot.value, 2),
            class * count(floor, 6) * count(own, 5) * bucket(under.len(), [1, 3, 5, 7]),
            wins * self.jack * category(to_jack, 4) * count(over, 3),
        ])
    }
}
