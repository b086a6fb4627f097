use super::Merits;
use crate::game::{Move, Zone};
use crate::games::patience::TURN_MORE;
use crate::games::patience::mahjong::{self, Mahjong};
use crate::games::patience::pyramid::{self, Goal, Pyramid};

impl Merits for Pyramid {
    /// Kings, then pairs within the pyramid, from the bottom row up, then with the stock.
    #[inline(always)]
    fn merits(&self, state: &pyramid::State) -> impl Fn(Move) -> Option<i32> {
        let free = self.free(state);
        move |mv| {
            let merit = |zone: Zone| zone.number().map_or(0, |place| 100 + i32::from(place));
            Some(match (mv != TURN_MORE).then(|| free.zones_of(mv)) {
                None => 0,
                Some([one, other]) if one == other => 1000,
                Some([one, other]) => {
                    merit(one) + merit(other) + if self.goal == Goal::All { 1 } else { -1 }
                }
            })
        }
    }
}

impl Merits for Mahjong {
    /// The last pair of a kind, and then the pair that leaves the most cards free, highest first.
    #[inline(always)]
    fn merits(&self, state: &mahjong::State) -> impl Fn(Move) -> Option<i32> {
        let (free, mut counts) = (self.free(state), [0; 26]);
        state.left.iter().for_each(|place| counts[self.kind(state.cards[place])] += 1);
        move |mv| {
            let places = (mv != TURN_MORE)
                .then(|| free.zones_of(mv).map(|zone| zone.number().map_or(0, usize::from)));
            Some(places.map_or(0, |[one, other]| {
                let freed = self.shape.free(state.left.without(one).without(other)).len() as i32;
                let layers =
                    i32::from(self.shape.points[one][2]) + i32::from(self.shape.points[other][2]);
                2 * freed + 3 * layers + 1000 * i32::from(counts[self.kind(state.cards[one])] == 2)
            }))
        }
    }
}
