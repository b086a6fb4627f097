//! How a game describes its positions to the networks that learn it.

use cardcore::cards::{Card, CardSet};
use cardcore::cpu::Cpu;
use cardcore::game::{Board, Move, MoveVec, Seat, Zone};
use cardcore::table::Table;

use super::features::{Inputs, category, count, flag};
use super::recall::{CLUES, Recall, SEATS};

/// How well a player counts the cards that are gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Only the few that everyone watches for.
    Barely,
    /// The high cards and the trumps, but not who lacks what or who picked up what.
    HighCards,
    /// Every one.
    Fully,
}

/// A position, and the seat that looks at it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The game.
    pub table: &'a Table,
    /// The position.
    pub board: &'a dyn Board,
    /// What is remembered.
    pub recall: &'a Recall,
    /// Other seats are counted from this one.
    pub seat: Seat,
    /// How much of the past its choice may use.
    pub counting: Counting,
    /// The processor features to use.
    pub cpu: Cpu,
}

impl Scene<'_> {
    /// How many places to the left a seat is.
    #[inline(always)]
    pub fn places_to(&self, other: Seat) -> usize {
        let places = other.index().wrapping_sub(self.seat.index());
        places.min(places.wrapping_add(self.table.rules.spec.players))
    }
}

/// A game's features. Those that leave out what does not matter, such as the name of a plain suit,
/// are learned from far fewer deals than a tensor is.
pub trait Abstraction: Sync {
    /// Weights are for features of one name, so it must change whenever they do.
    fn name(&self) -> &'static str;

    /// The legal moves that are worth weighing; at least one.
    fn candidates(&self, board: &dyn Board, seat: Seat) -> MoveVec {
        board.legal_moves(seat)
    }

    /// The candidate that stands for `mv`, where several legal moves are equivalent.
    fn representative(&self, _board: &dyn Board, _seat: Seat, mv: Move) -> Move {
        mv
    }

    /// For the policy: the position and some legal moves, from what the seat may know.
    fn describe_choice(&self, scene: &Scene, moves: &[Move], inputs: &mut Inputs);

    /// For the value: the position, with every card known.
    fn describe_world(&self, scene: &Scene, inputs: &mut Inputs);

    /// For the belief: another seat's holding an unseen card, from what the seat may know.
    fn describe_holding(&self, scene: &Scene, holder: Seat, card: Card, inputs: &mut Inputs);

    /// By kind, the cards that an open move says something about. Only what is public may be read.
    fn clues(&self, _board: &dyn Board, _seat: Seat, _mv: Move) -> [CardSet; CLUES] {
        [CardSet::EMPTY; CLUES]
    }

    /// Where all choose in secret at once, it takes back what the other seats have chosen, and
    /// returns true. They must then be able to finish choosing while `seat` waits.
    fn take_back_secrets(&self, _board: &mut dyn Board, _seat: Seat) -> bool {
        false
    }

    /// Whether training begins by copying the rules of thumb. A move that fails until it is played
    /// well, such as a bid of nil, would otherwise be given up before it is learned.
    fn starts_by_imitation(&self) -> bool {
        false
    }

    /// What a finished deal will be worth to a seat in later ones, which no payoff shows.
    fn carried_worth(&self, _table: &Table, _board: &dyn Board, _seat: Seat) -> f64 {
        0.0
    }
}

/// The features of a game that gives none: which cards lie in each zone, and the names of the moves.
pub struct ByZones;

impl ByZones {
    fn add_zones(scene: &Scene, sees_all: bool, inputs: &mut Inputs) {
        let Scene { table, board, seat, .. } = *scene;
        let spec = &table.rules.spec;
        let trump = board.trump();
        // A seat's zones take the place of those of the seat that is as far from seat 0.
        let place = |zone: Zone| {
            let owner = zone.owner().map(|owner| Seat::at(scene.places_to(owner)));
            let is_it = |it: &Zone| {
                it.kind() == zone.kind() && it.owner() == owner && it.number() == zone.number()
            };
            category(spec.zones.iter().position(is_it).unwrap_or(0), spec.zones.len())
        };
        let zones: Vec<_> =
            spec.zones.iter().map(|&it| (it, place(it), board.cards_in(it))).collect();
        let seen = zones
            .iter()
            .filter(|it| it.0.is_open_to(Some(seat)) || sees_all && it.0.owner().is_some());
        let cards = seen.flat_map(|(zone, place, cards)| {
            cards
                .iter()
                .enumerate()
                .map(move |(depth, &card)| (*place, card, depth == 0 && zone.is_ordered()))
        });
        inputs.add_each(cards, (zones[0].1, Card::at(0), false), |(place, card, is_top)| {
            let is_trump = flag(!card.is_joker() && Some(card.suit()) == trump);
            [
                place * category(card.index(), Card::COUNT),
                place * flag(is_top) * is_trump * category(card.rank().index(), 14),
            ]
        });
        let sizes = zones.iter().map(|(_, place, cards)| (*place, cards.len()));
        inputs.add_each(sizes, (zones[0].1, 0), |(place, size)| [place * category(size, 14)]);
        let phase = board.phase().bytes().fold(0, |sum, byte| (31 * sum + usize::from(byte)) % 61);
        inputs.add([category(trump.map_or(4, |suit| suit as usize), 5), category(phase, 61)]);
    }
}

impl Abstraction for ByZones {
    fn name(&self) -> &'static str {
        "zones 1"
    }

    fn describe_choice(&self, scene: &Scene, moves: &[Move], inputs: &mut Inputs) {
        Self::add_zones(scene, false, inputs);
        let vocabulary = &scene.table.rules.vocabulary;
        let own = Zone::Hand(scene.seat);
        let hand = if scene.table.rules.spec.zones.contains(&own) {
            scene.board.cards_in(own)[..].into()
        } else {
            CardSet::EMPTY
        };
        let trump = scene.board.trump();
        inputs.add_moves(moves.iter().copied(), vocabulary.names()[0].mv, |mv| {
            let name = vocabulary.name(mv);
            let card = name.card.unwrap_or(Card::BLACK_JOKER);
            let is_trump = flag(!card.is_joker() && Some(card.suit()) == trump);
            let mates =
                count(hand & CardSet::suit_of(card), 7) * count(hand & CardSet::rank_of(card), 5);
            [
                category(vocabulary.id(mv), vocabulary.names().len()),
                (flag(name.target.is_some()) * is_trump * category(card.rank().index(), 14))
                    .when(name.card.is_some()),
                (is_trump * mates).when(name.card.is_some()),
            ]
        });
    }

    fn describe_world(&self, scene: &Scene, inputs: &mut Inputs) {
        Self::add_zones(scene, true, inputs);
    }

    fn describe_holding(&self, scene: &Scene, holder: Seat, card: Card, inputs: &mut Inputs) {
        let played = scene.recall.played[holder.index()];
        let is_trump = flag(!card.is_joker() && Some(card.suit()) == scene.board.trump());
        inputs.add([
            category(scene.places_to(holder), SEATS),
            is_trump * category(card.index(), Card::COUNT),
            count(played, 14),
            count(played & CardSet::above(card), 4) * count(played & CardSet::below(card), 4),
        ]);
    }
}
