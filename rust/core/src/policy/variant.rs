//! Rules of thumb for the trick games that are data: throw empty cards, guard counters, and lead
//! trumps only from strength.

use super::tricks::{LAST_CARDS, Sight, has_equal};
use super::{Judgement, Question, best_by};
use crate::cards::{CardSet, Rng};
use crate::cpu::Cpu;
use crate::error::Result;
use crate::game::{Game, Move, MoveSet, Seat};
use crate::games::tricks::variant::{
    DISCARDS, EXCHANGES, GIVES, PASS, Scoring, Stage, State, Variant,
};
use crate::search::Analysis;
use crate::search::endgame::weigh_worlds;
use crate::search::exact::Key;
use crate::threads::Stop;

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

    fn weigh_worlds(&self, question: &Question<Self>, stop: Stop) -> Option<Result<Analysis>> {
        self.is_two_sided(question.view.now().state).then(|| weigh_worlds(question, stop))
    }

    fn is_endgame(&self, state: &State) -> bool {
        self.is_last_part(state) && state.play.held().len() <= LAST_CARDS
    }

    fn prospects(&self, state: &State, seat: Seat) -> (f64, f64) {
        if !self.is_last_part(state) {
            return (f64::NEG_INFINITY, f64::INFINITY);
        }
        let (play, a_trick) = (&state.play, i32::from(self.rules.trick_points));
        let lead = self.points_of_side(state, seat)
            - self.points_of_side(state, seat.plus(1, self.players()));
        let counters = ((play.held() | play.trick.cards) & self.counters).into_iter();
        let tricks = play.hands.iter().map(|hand| hand.len() as i32).max().unwrap_or(0);
        let open = tricks * a_trick.abs()
            + counters.map(|card| self.card_points[card.index()].abs()).sum::<i32>();
        let (least, most) = (lead - open, lead + open);
        match self.rules.scoring {
            Scoring::Most => (f64::from(least) / 2.0, f64::from(most) / 2.0),
            Scoring::Fewest => (f64::from(-most) / 2.0, f64::from(-least) / 2.0),
            Scoring::Winner => (least.signum().into(), most.signum().into()),
        }
    }

    /// Which cards were taken no longer matters, nor by which partner unless a seat can leave.
    fn landmark(&self, state: &State) -> Option<Key> {
        if state.stage != Stage::Play || !self.rules.goals.is_empty() {
            return Some(Key::of(state));
        }
        (state.play.trick.played() == 0).then(|| {
            let points = [0, 1].map(|seat| self.points_of_side(state, Seat::at(seat)));
            let to_come = (state.parts_left, state.trump_leads_left, state.trump);
            Key::of(&(&state.play.hands, points, self.turn(state), to_come))
        })
    }

    fn rank(&self, state: &State, seat: Seat, _: Cpu, moves: &mut Vec<(i32, Move)>) {
        let (liked, ranking) = (self.suggest(state, seat, &mut Rng::new(0)), self.ranking(state));
        let cards = (state.play.hand(seat), state.play.held() | state.play.trick.cards);
        self.legal(state, seat).for_each(|mv| {
            if mv == liked {
                moves.push((1, mv));
            } else if !(self.is_last_part(state)
                && has_equal(mv.card(), cards, ranking, &self.card_points))
            {
                moves.push((0, mv));
            }
        });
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

impl Variant {
    /// Whether the cards in the hands are all that will be played.
    fn is_last_part(&self, state: &State) -> bool {
        state.stage == Stage::Play && state.parts_left == 0
    }
}
