//! Rules of thumb for the trick games that are data: throw empty cards, guard counters, and lead
//! trumps only from strength.

use super::tricks::Sight;
use super::{Judgement, best_by};
use crate::cards::{CardSet, Rng};
use crate::game::{Game, Move, Seat};
use crate::games::tricks::variant::{
    DISCARDS, EXCHANGES, GIVES, PASS, Scoring, Stage, State, Variant,
};

impl Judgement for Variant {
    fn exploration(&self) -> f32 {
        if self.rules.scoring == Scoring::Winner {
            return 0.7;
        }
        // About what one trick is worth, more in a long deal.
        let tricks = f32::from(self.rules.hand) * f32::from(self.rules.parts);
        let counted: i32 =
            self.counters.into_iter().map(|card| self.card_points[card.index()].abs()).sum();
        let a_trick = f32::from(self.rules.trick_points).abs() + counted as f32 / tricks;
        (0.4 * tricks.sqrt() * a_trick).max(0.1)
    }

    fn points_are_bad(&self) -> bool {
        self.rules.scoring == Scoring::Fewest
    }

    #[inline(always)]
    fn suggest(&self, state: &State, seat: Seat, _rng: &mut Rng) -> Move {
        let (hand, trick) = (state.play.hand(seat), &state.play.trick);
        let legal = CardSet::from(self.legal(state, seat).bits());
        let turned: CardSet = state.undealt.turned.into_iter().collect();
        let buried = if state.buried.0 == seat { state.buried.1 } else { CardSet::EMPTY };
        let to_play = state.playing.len() - 1 - trick.played();
        let sight = Sight {
            ranking: self.ranking(state),
            card_points: &self.card_points,
            trick,
            hand,
            legal,
            unseen: self.deck() - hand - state.play.gone() - turned - buried,
            behind: if self.rules.teams { to_play.div_ceil(2) } else { to_play },
        };
        let unwanted = || match self.points_are_bad() {
            true => best_by(legal, |card| sight.ranking.strength(card).into()),
            false => sight.cheapest(legal),
        };
        match state.stage {
            Stage::Discard => Move::of(unwanted()).plus(DISCARDS),
            Stage::Tribute { .. } | Stage::Return => Move::of(unwanted()).plus(GIVES),
            Stage::Exchange if (hand - sight.ranking.trumps).is_empty() => PASS,
            Stage::Exchange => Move::of(unwanted()).plus(EXCHANGES),
            _ if legal.len() == 1 => Move::of(best_by(legal, |_| 0)),
            _ if self.points_are_bad() => Move::of(sight.play_to_lose()),
            _ if trick.played() > 0 && self.side(seat).contains(trick.winner()) => {
                Move::of(sight.play_under_partner())
            }
            _ => Move::of(sight.play_to_win()),
        }
    }
}
