//! The features that the trick games learn by. A card is told by its suit's role and by its place
//! among the cards still out, so that what is learned of one suit holds for the others.

use cardcore::cards::{Card, CardSet, Rank, Suit, best_by};
use cardcore::game::{MoveVec, Seat, SeatSet};
use cardcore::tricks::{Bids, Play, Ranking, Trick};
use cardcore_search::learned::features::{Feature, Inputs, bucket, category, count, flag, within};
use cardcore_search::learned::{CLUES, Counting, SEATS, Scene};

/// The name of these features.
pub const NAME: &str = "tricks 1";

/// Seats further to the left than this count as the last.
const PLACES: usize = 6;

/// What a seat is choosing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// A card to pass, give or put aside.
    Part,
    Bid,
    /// A bid, before it has seen its cards or the trumps.
    BidBlind,
    Play,
}

/// A move, as the features see it.
#[derive(Clone, Copy)]
pub enum Choice {
    /// A card, and a number below 8 for any special way to play it.
    Card(Card, usize),
    /// A bid, or a move that names no card.
    Bid(u8),
}

/// A position of any trick game.
pub struct TrickTable<'a> {
    pub hands: &'a [CardSet],
    pub tricks: &'a [u8],
    pub trick: &'a Trick,
    /// The cards that everyone has seen leave play.
    pub gone: CardSet,
    pub deck: CardSet,
    pub turned: CardSet,
    pub ranking: &'a Ranking,
    /// Each suit's cards, and then those of no suit.
    pub suits: [CardSet; 5],
    /// The cards of the suits whose role is odd, and of those whose role is 2 or 3. Plain suits have
    /// role 0, and trumps 1.
    pub roles: [CardSet; 2],
    /// The cards that are worth points.
    pub counters: CardSet,
    pub task: Task,
    /// Empty in a game without bids.
    pub bids: Option<&'a Bids<SEATS>>,
    pub has_teams: bool,
    /// Who makes the first lead.
    pub first: Seat,
    /// The points in the trick, below 16.
    pub pot: usize,
    /// Each seat's points so far, below 8.
    pub standing: [u8; SEATS],
    /// The game's own facts and options, each below 6.
    pub facts: [usize; 6],
    /// The cards that will be dealt later, from the first seat's.
    pub to_deal: &'a [Card],
}

impl<'a> TrickTable<'a> {
    /// A game with no bids, points or facts of its own.
    #[inline(always)]
    pub fn new<const N: usize>(
        play: &'a Play<N>,
        players: usize,
        deck: CardSet,
        ranking: &'a Ranking,
        trump: Option<Suit>,
    ) -> Self {
        let trumps = ranking.trumps;
        let mut suits = [trumps | CardSet::JOKERS; 5];
        Suit::ALL.into_iter().for_each(|suit| suits[suit as usize] = CardSet::suit(suit) - trumps);
        if let Some(trump) = trump {
            suits[trump as usize] = trumps;
            suits[4] = CardSet::JOKERS;
        }
        Self {
            hands: &play.hands[..players],
            tricks: &play.tricks[..players],
            trick: &play.trick,
            gone: play.gone(),
            deck,
            turned: CardSet::EMPTY,
            ranking,
            suits: suits.map(|suit| suit & deck),
            roles: [trumps | CardSet::JOKERS, CardSet::JOKERS],
            counters: CardSet::EMPTY,
            task: Task::Play,
            bids: None,
            has_teams: false,
            first: Seat::at(0),
            pot: 0,
            standing: [0; SEATS],
            facts: [0; 6],
            to_deal: &[],
        }
    }

    #[inline(always)]
    fn role(&self, cards: CardSet) -> Feature {
        category(
            usize::from(cards.meets(self.roles[0])) + 2 * usize::from(cards.meets(self.roles[1])),
            4,
        )
    }

    /// The role of a card's suit, and the cards of that suit above it and below it.
    #[inline(always)]
    fn place(&self, card: Card) -> (Feature, CardSet, CardSet) {
        let suit =
            if card.is_joker() { CardSet::JOKERS } else { self.ranking.suit_of(card) } & self.deck;
        let above = self.ranking.above(card) & suit;
        (self.role(CardSet::only(card)), above, (suit - above).without(card))
    }

    /// The cards that would be winning the trick, if they were played now.
    #[inline(always)]
    pub fn winners(&self) -> CardSet {
        let best = self.trick.best_card();
        let trumps = self.ranking.trumps;
        let ruffs = if trumps.contains(best) { CardSet::EMPTY } else { trumps };
        let plain = match self.trick.best_strength() {
            _ if self.trick.played() == 0 => CardSet::ALL,
            Ranking::PAST_STRONGEST.. => CardSet::EMPTY,
            _ if best.is_joker() => self.trick.led | trumps,
            _ => self.ranking.above(best) | ruffs,
        };
        plain | CardSet::JOKERS
    }

    #[inline(always)]
    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.hands.len())
    }

    /// The tricks that a seat's side has yet to take.
    #[inline(always)]
    fn needs(&self, side: SeatSet) -> i32 {
        let taken: i32 = side.iter().map(|seat| i32::from(self.tricks[seat.index()])).sum();
        self.bids.map_or(0, |bids| i32::from(bids.contract(side))) - taken
    }

    /// A seat's bid, and what it has yet to take.
    #[inline(always)]
    fn contract(&self, seat: Seat) -> [Feature; 2] {
        let bid = self.bids.and_then(|bids| bids.of(seat));
        let bid_or_0 = bid.unwrap_or(0);
        let needs = i32::from(bid_or_0) - i32::from(self.tricks[seat.index()]);
        [category(bid_or_0.into(), 8).when(bid.is_some()), within(needs, -2, 5)]
    }

    /// What everyone can see.
    #[inline(always)]
    fn add_public(&self, scene: &Scene, inputs: &mut Inputs) {
        let players = self.hands.len();
        let place = |seat| category(scene.places_to(seat), PLACES);
        let left = self.hands[scene.seat.index()].len();
        let played = self.trick.played();
        let best = self.trick.best_card();
        let facts = self.facts.map(|fact| category(fact, 6));
        inputs.add(facts);
        inputs.add([
            category(self.task as usize, 4) * category(players - 2, 5),
            category(left, 14),
            category(players - 1 - played, 4) * category(played, 4),
            category(self.pot, 16),
            place(self.trick.winner()).when(played > 0),
            (self.role(self.trick.led) * self.role(CardSet::only(best))).when(played > 0),
            place(self.first).when(self.task != Task::Play || !self.to_deal.is_empty()),
            flag(self.ranking.trumps.is_empty()) * flag(self.has_teams),
            count(self.ranking.above(self.turned.first().unwrap_or(best)), 6)
                .when(!self.turned.is_empty()),
        ]);
        let counted = self.seats().filter(|_| !self.counters.is_empty());
        inputs.add_each(
            counted,
            scene.seat,
            #[inline(always)]
            |seat| [place(seat) * category(self.standing[seat.index()].into(), 8)],
        );
        let bidding = self.seats().filter(|_| self.bids.is_some());
        inputs.add_each(bidding, scene.seat, |seat| self.contract(seat).map(|it| place(seat) * it));
        inputs.add_each(
            self.bids,
            &Bids::NONE,
            #[inline(always)]
            |_| {
                let everyone = SeatSet::all(players);
                let ours = if self.has_teams {
                    SeatSet::alternate(scene.seat, players)
                } else {
                    SeatSet::only(scene.seat)
                };
                let needs = [ours, everyone - ours].map(|side| self.needs(side));
                let [own, theirs] = needs.map(|it| within(it, -3, 9));
                let [own_slack, their_slack] = needs.map(|it| within(left as i32 - it, -1, 8));
                [
                    own,
                    theirs,
                    own_slack,
                    their_slack,
                    within(left as i32 - needs[0] - needs[1], -4, 9),
                ]
            },
        );
    }

    /// The legal cards less their equivalents: of touching cards that are worth the same, only the
    /// lowest. It is for games whose ranks are in the usual order; `special` cards have no equals.
    #[inline(always)]
    pub fn distinct(legal: CardSet, out: CardSet, special: CardSet) -> CardSet {
        let plain = (legal - special).bits();
        let twos = CardSet::rank(Rank::TWO) | CardSet::JOKERS;
        let bridged = (!(out | legal | twos)).bits();
        // Adding makes a carry run up from each card, across the cards that are gone, to the next
        // one in play.
        let reached = (bridged + ((plain << 1) & !twos.bits())) & !bridged;
        legal - (CardSet::from(reached & plain) - twos)
    }

    /// For the policy.
    pub fn describe_choice(&self, scene: &Scene, choices: &[Choice], inputs: &mut Inputs) {
        scene.cpu.run(
            #[inline(always)]
            || self.add_choice(scene, choices, inputs),
        );
    }

    #[inline(always)]
    fn add_choice(&self, scene: &Scene, choices: &[Choice], inputs: &mut Inputs) {
        self.add_public(scene, inputs);
        let Scene { seat, recall, counting, .. } = *scene;
        let players = self.hands.len();
        let hand =
            if self.task == Task::BidBlind { CardSet::EMPTY } else { self.hands[seat.index()] };
        let top = |ranks: usize| {
            (0..ranks).fold(CardSet::EMPTY, |all, it| all | CardSet::rank_of(Card::at(12 - it)))
        };
        let counted = match counting {
            Counting::Fully => CardSet::ALL,
            Counting::HighCards => top(3) | self.roles[0] | self.counters,
            Counting::Barely => top(3) & (self.roles[0] | self.roles[1]) | CardSet::JOKERS,
        };
        let out = self.deck - hand - self.turned - self.trick.cards - (self.gone & counted);
        let remembers = counting == Counting::Fully;
        let next = [1, 2, 3].map(|places| {
            let other = seat.index() + places;
            let other = if other < players { other } else { other - players };
            if places < players && remembers { recall.lacks[other % SEATS] } else { CardSet::EMPTY }
        });
        let voids = |suit: CardSet| {
            let [one, two, three] =
                next.map(|lacks| flag((suit & (out - lacks)).is_empty() && lacks.meets(suit)));
            one * two * three
        };
        let given = if remembers { recall.given[seat.index()] - self.gone } else { CardSet::EMPTY };
        let given_to = category(
            if given.is_empty() { 0 } else { scene.places_to(recall.gave_to[seat.index()]) },
            4,
        );
        let winners = self.winners();
        let to_come = players - 1 - self.trick.played();
        inputs.add([
            category(counting as usize, 3),
            (count(out & winners & self.trick.led, 5) * count(out & (self.trick.led - winners), 6))
                .when(self.trick.played() > 0),
            voids(self.trick.led) * category(to_come, 4),
            count(hand & winners & self.trick.led, 3) * count(hand & (self.trick.led - winners), 3),
        ]);
        inputs.add_each(
            self.suits.into_iter().filter(|suit| !suit.is_empty()),
            hand,
            #[inline(always)]
            |suit| {
                let role = self.role(suit);
                [
                    role * count(hand & suit, 8)
                        * bucket((out & suit).len(), [1, 2, 3, 5, 7, 9, 11]),
                    role * voids(suit) * flag(hand.meets(suit)),
                ]
            },
        );
        inputs.add_each(
            hand,
            Card::at(0),
            #[inline(always)]
            |card| {
                let (role, above, below) = self.place(card);
                [
                    role * count(out & above, 6) * count(out & below, 5),
                    role * count(above, 13) * bucket((hand & below).len(), [1, 2, 4]),
                ]
            },
        );
        let watched = out & self.counters & self.roles[1] | out & CardSet::JOKERS;
        inputs.add_each(
            watched,
            Card::at(0),
            #[inline(always)]
            |card| [self.place(card).0 * given_to.when(given.contains(card))],
        );

        let cards = choices.iter().filter_map(|choice| match *choice {
            Choice::Card(card, way) => Some((card, way)),
            Choice::Bid(_) => None,
        });
        inputs.add_moves(
            cards,
            (Card::at(0), 0),
            #[inline(always)]
            |(card, way)| {
                let (role, above, below) = self.place(card);
                let suit = above | below;
                let kind = match self.trick.played() {
                    _ if self.task != Task::Play => 0,
                    0 => 1,
                    _ => {
                        2 + 2 * usize::from(!self.trick.led.contains(card))
                            + usize::from(to_come == 0)
                    }
                };
                let kind = category(kind, 6);
                let wins = flag(winners.contains(card));
                let lowest = (hand & suit).first().unwrap_or(card);
                let highest = (hand & suit).last().unwrap_or(card);
                let ends = count(out & self.ranking.above(highest), 4)
                    * count(out & (suit - self.ranking.above(lowest)), 5);
                [
                    kind * role * count(above, 13),
                    kind * wins * count(out & above, 8),
                    kind * wins * count(out & below, 8),
                    role * count(hand & above, 5) * count(hand & below, 5),
                    kind * role * count(hand & suit, 7),
                    role * count(out & suit, 12),
                    kind * voids(suit),
                    ends.when(hand.meets(suit)),
                    role * count(out & above & self.counters, 3)
                        * count(out & below & self.counters, 3),
                    given_to * count(given & above, 3) * count(given & below, 3),
                    category(way, 8) * flag(self.trick.played() == 0),
                ]
            },
        );
        let bids = choices.iter().filter_map(|choice| match *choice {
            Choice::Bid(bid) => Some(bid),
            Choice::Card(..) => None,
        });
        let left = self.hands[seat.index()].len() as i32;
        inputs.add_moves(
            bids,
            0,
            #[inline(always)]
            |bid| {
                let spare = left - self.needs(SeatSet::all(players)) - i32::from(bid);
                [
                    category(bid.into(), 14),
                    within(spare, -4, 9),
                    within(left - i32::from(bid), 0, 6),
                ]
            },
        );
    }

    /// For the value.
    pub fn describe_world(&self, scene: &Scene, inputs: &mut Inputs) {
        scene.cpu.run(
            #[inline(always)]
            || self.add_world(scene, inputs),
        );
    }

    #[inline(always)]
    fn add_world(&self, scene: &Scene, inputs: &mut Inputs) {
        self.add_public(scene, inputs);
        let players = self.hands.len();
        let mut hands = [CardSet::EMPTY; SEATS];
        self.seats()
            .for_each(|seat| hands[scene.places_to(seat) % SEATS] = self.hands[seat.index()]);
        let held = hands.iter().fold(CardSet::EMPTY, |all, &hand| all | hand);
        let places = hands[..players].iter().copied().enumerate();
        let cards = places
            .clone()
            .flat_map(|(place, hand)| hand.into_iter().map(move |card| (place, card)));
        inputs.add_each(
            cards,
            (0, Card::at(0)),
            #[inline(always)]
            |(place, card)| {
                let (role, above, below) = self.place(card);
                let hand = hands[place % SEATS];
                let holder = category(place, PLACES) * role;
                let others = held - hand;
                [
                    holder
                        * count(others & above, 5)
                        * bucket((others & below).len(), [1, 2, 3, 5]),
                    holder
                        * bucket(above.len(), [1, 2, 3, 4, 5, 7, 10])
                        * bucket((hand & below).len(), [1, 2, 3, 4]),
                ]
            },
        );
        let winners = self.winners();
        let following = places.clone().filter(|_| self.trick.played() > 0);
        inputs.add_each(
            following,
            (0, held),
            #[inline(always)]
            |(place, hand)| {
                let led = hand & self.trick.led;
                [category(place, PLACES)
                    * count(led & winners, 3)
                    * count(led - winners, 3)
                    * flag(hand.meets(winners - led))]
            },
        );
        inputs.add_each(
            self.suits.into_iter().filter(|suit| suit.meets(held)),
            held,
            #[inline(always)]
            |suit| {
                let [own, next, across, last] =
                    [0, 1, 2, 3].map(|place| bucket((hands[place] & suit).len(), [1, 2, 4]));
                [self.role(suit) * own * next * across * last]
            },
        );
        let to_deal = self.to_deal.iter().zip(
            SeatSet::all(players)
                .clockwise_from(self.first)
                .collect::<arrayvec::ArrayVec<_, 16>>()
                .into_iter()
                .cycle(),
        );
        inputs.add_each(
            to_deal,
            (&Card::at(0), scene.seat),
            #[inline(always)]
            |(&card, seat)| {
                let (role, above, _) = self.place(card);
                [category(scene.places_to(seat), 4) * flag(role.value > 0) * count(above, 11)]
            },
        );
    }

    /// For the belief.
    pub fn describe_holding(&self, scene: &Scene, holder: Seat, card: Card, inputs: &mut Inputs) {
        let Scene { seat, recall, .. } = *scene;
        let (role, above, below) = self.place(card);
        let own =
            if self.task == Task::BidBlind { CardSet::EMPTY } else { self.hands[seat.index()] };
        let out = self.deck - own - self.turned - self.gone;
        let played = recall.played[holder.index()];
        let gave_to_us = recall.gave_to[holder.index()] == seat;
        let got = if gave_to_us { recall.given[holder.index()] } else { CardSet::EMPTY };
        let [bid, needs] = self.contract(holder);
        let is_strong =
            |card: &Card| self.place(*card).1.len() < 2 || self.place(*card).0.value == 1;
        inputs.add([
            category(self.task as usize, 4),
            category(scene.places_to(holder), 4) * flag(self.has_teams),
            role * count(above, 13),
            role * count(out & above, 6),
            count(out & below, 6),
            count(self.hands[holder.index()], 14),
            count(played, 13),
            role * count(played & above, 4) * count(played & below, 4),
            category(played.into_iter().filter(is_strong).count(), 6),
            category(own.into_iter().filter(is_strong).count(), 6),
            (count(got & above, 3) * count(got & below, 3)).when(!got.is_empty()),
            bid,
            needs,
            category(self.standing[holder.index()].into(), 8),
            category(self.facts[0], 6),
            category(self.hands.len() - 2, 5) * flag(self.ranking.trumps.is_empty()),
        ]);
    }

    /// A beginner's card. He sees only the trick on the table, and remembers nothing.
    pub fn beginners_card(
        &self,
        seat: Seat,
        legal: CardSet,
        wants_it: bool,
        points: impl Fn(Card) -> i32,
    ) -> Card {
        let strength =
            |card: Card| if card.is_joker() { 99 } else { i32::from(self.ranking.strength(card)) };
        let plain = legal - self.ranking.trumps - CardSet::JOKERS;
        let winners = legal & self.winners();
        let played = self.trick.played();
        let is_partners =
            self.has_teams && played >= 2 && self.trick.winner().index() % 2 == seat.index() % 2;
        match (wants_it, played) {
            _ if self.task == Task::Part => best_by(legal, |card| card.rank().index() as i32),
            (true, 0) => best_by(plain.or_if_empty(legal), strength),
            (true, _) if !winners.is_empty() && !is_partners => {
                best_by(winners, |card| -strength(card))
            }
            (true, _) => best_by(legal, |card| -2 * points(card) - strength(card)),
            (false, 1..) if winners != legal => {
                best_by(legal - winners, |card| 2 * points(card) + strength(card))
            }
            (false, _) => best_by(legal, |card| -2 * points(card) - strength(card)),
        }
    }

    /// What playing this card says of the others: each kind is a way in which another could have
    /// been played instead.
    pub fn clues(&self, card: Card) -> [CardSet; CLUES] {
        let (_, above, below) = self.place(card);
        let winners = self.winners();
        let led = self.trick.led;
        let is_last = self.trick.played() + 1 == self.hands.len();
        let stronger = || {
            self.deck
                .into_iter()
                .filter(|&it| self.ranking.strength(it) > self.ranking.strength(card))
        };
        let (first, sets) = if self.trick.played() == 0 {
            (0, vec![below, above])
        } else if winners.contains(card) {
            (2, vec![below & winners, above, led - winners])
        } else if led.contains(card) {
            let ducked = led & winners | CardSet::JOKERS;
            let ducked = if is_last { [CardSet::EMPTY, ducked] } else { [ducked, CardSet::EMPTY] };
            (5, vec![ducked[0], ducked[1], above - winners, below])
        } else {
            (9, vec![above, below, stronger().collect(), self.counters, winners])
        };
        let mut clues = [CardSet::EMPTY; CLUES];
        clues[first..first + sets.len()].copy_from_slice(&sets);
        clues
    }
}

/// The moves that play these cards.
#[inline(always)]
pub fn moves_of(cards: CardSet) -> MoveVec {
    cards.into_iter().map(cardcore::game::Move::of).collect()
}
