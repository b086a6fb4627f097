//! What the networks see of Durak. A card is told by its rank, by whether it is a trump, and by how
//! it stands to the cards still out.

use cardcore::cards::{Card, CardSet, Rank, Suit};
use cardcore::game::{Board, Game, Move, MoveVec, Rules, Seat};
use cardcore_search::learned::features::{Feature, Inputs, bucket, category, count, flag, within};
use cardcore_search::learned::{Abstraction, CLUES, Counting, Scene};

use super::{Durak, Phase, State};
use crate::bouts::Covers;
use crate::bouts::moves::{self, Action, PASS};
use crate::common::TAKE;
use crate::common::tactics::hardest;

/// Seats further to the left than this count as the last.
const PLACES: usize = 6;

/// Its rank from the six up, with jokers above the ace, and whether it is a trump.
#[inline(always)]
fn face(card: Card, trumps: CardSet) -> Feature {
    let rank = if card.is_joker() { 13 } else { card.rank().index() as i32 };
    flag(trumps.contains(card)) * within(rank, 3, 13)
}

/// The cards that cover everything with the fewest trumps, if any do.
#[inline(always)]
pub(super) fn cheapest_covers(
    hand: CardSet,
    mut open: CardSet,
    trumps: CardSet,
    rule: Covers,
) -> Option<CardSet> {
    let mut left = hand;
    while let Some(target) = hardest(open, trumps) {
        let card = (left & CardSet::above(target)).or_if_empty(left & rule.of(target));
        left = left.without(card.first()?);
        open = open.without(target);
    }
    Some(hand - left)
}

/// The cards that are cheaper than this one: plain cards by rank, and then trumps.
fn cheaper(card: Card, trumps: CardSet) -> CardSet {
    let lower: CardSet = Rank::all().take(card.rank().index()).flat_map(CardSet::rank).collect();
    if trumps.contains(card) { !trumps | lower } else { lower - trumps }
}

impl Durak {
    /// The cards that one of these could cover.
    #[inline(always)]
    pub(super) fn covered_by(&self, cards: CardSet, trumps: CardSet) -> CardSet {
        let mut covered = if cards.meets(trumps) { !trumps } else { CardSet::EMPTY };
        if self.options.spades_only {
            covered -= CardSet::suit(Suit::Spades);
        }
        for suit in Suit::ALL {
            covered |= cards.in_suit(suit).last().map_or(CardSet::EMPTY, CardSet::below);
        }
        covered
    }

    /// Visits the moves that are worth weighing. The hardest card is covered first, and none unless
    /// all can be: no other order does better.
    #[inline(always)]
    pub(super) fn for_each_candidate(
        &self,
        state: &State,
        seat: Seat,
        mut visit: impl FnMut(Move),
    ) {
        let hand = state.held.hand(seat);
        if state.phase != Phase::Defend {
            (hand & state.ranks).into_iter().map(Move::of).for_each(&mut visit);
            return (!state.table.is_empty()).then_some(PASS).into_iter().for_each(visit);
        }
        // Only a joker has no rank, and it is led alone.
        let target = hardest(state.open, state.held.trumps).unwrap_or(Card::BLACK_JOKER);
        let legal = self.legal(state, seat);
        let rule = self.covers(state);
        visit(TAKE);
        legal.transfers.into_iter().map(moves::transfer).for_each(&mut visit);
        legal.shows.into_iter().map(moves::show).for_each(&mut visit);
        // With a joker, there may be a way to cover all where the cheapest way fails.
        if hand.meets(CardSet::JOKERS)
            || cheapest_covers(hand, state.open, state.held.trumps, rule).is_some()
        {
            (hand & rule.of(target)).into_iter().for_each(|card| visit(moves::cover(card, target)));
        }
    }

    /// 0 for the defender, 1 for the first attacker, 2 for the defender's partner, and 3 for the rest.
    #[inline(always)]
    fn part(&self, state: &State, seat: Seat) -> Feature {
        let part = match seat {
            _ if seat == state.defender => 0,
            _ if seat == state.attacker => 1,
            _ => 3 - usize::from(self.side(state.defender).contains(seat)),
        };
        category(part, 4)
    }

    /// What everyone can see.
    #[inline(always)]
    fn add_public(&self, scene: &Scene, state: &State, inputs: &mut Inputs) {
        let held = &state.held;
        let options = &self.options;
        let trumps = held.trumps | CardSet::JOKERS;
        let stock = held.stock.len();
        let place = |seat| category(scene.places_to(seat), PLACES);
        let short = |seat| options.full_hand().saturating_sub(held.hand(seat).len());
        let turned = held.stock.turned();
        inputs.add([
            category(state.phase as usize, 4)
                * flag(state.table.is_empty())
                * self.part(state, scene.seat),
            flag(options.transfer) * flag(options.show_trump) * flag(options.teams),
            category(held.playing.len().saturating_sub(2), 5) * flag(stock == 0),
            flag(options.throw_after_take) * flag(self.joins_ranks.is_empty()),
            bucket(stock, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 23]),
            // Who will draw the turned card.
            (category(stock, 8) * category(short(state.attacker), 5)).when(stock < 8),
            within(stock as i32 - held.playing.iter().map(short).sum::<usize>() as i32, -4, 8),
            face(turned.unwrap_or(Card::at(0)), trumps).when(turned.is_some()),
            category(state.room.into(), 7),
            count(state.open, 5) * count(state.table - state.open, 11),
            place(state.defender),
            place(state.attacker),
            category(state.asked.without(scene.seat).len(), 3)
                .when(matches!(state.phase, Phase::Throw | Phase::Take)),
        ]);
        inputs.add_each(
            held.playing.iter(),
            scene.seat,
            #[inline(always)]
            |seat| {
                let size = bucket(held.hand(seat).len(), [1, 2, 3, 4, 5, 6, 7, 8, 10, 13]);
                [place(seat) * size, self.part(state, seat) * size * flag(stock == 0)]
            },
        );
        inputs.add_each(
            state.table,
            Card::at(0),
            #[inline(always)]
            |card| [flag(state.open.contains(card)) * face(card, trumps)],
        );
    }

    #[inline(always)]
    fn add_choice(&self, scene: &Scene, moves: &[Move], inputs: &mut Inputs) {
        let state = Self::state(scene.board);
        self.add_public(scene, state, inputs);
        let Scene { seat, recall, counting, .. } = *scene;
        let held = &state.held;
        let hand = held.hand(seat);
        let trumps = held.trumps | CardSet::JOKERS;
        let stock = held.stock.len();
        let turned: CardSet = held.stock.turned().into_iter().collect();
        let honours =
            CardSet::rank(Rank::ACE) | CardSet::rank(Rank::KING) | CardSet::rank(Rank::QUEEN);
        let counted = match counting {
            Counting::Fully => CardSet::ALL,
            Counting::HighCards => trumps | honours,
            Counting::Barely => trumps & honours,
        };
        let out = self.dealing.deck - hand - state.table - turned - (held.discard & counted);
        let foe = if seat == state.defender { state.attacker } else { state.defender };
        let is_open = stock == turned.len() && held.playing.len() == 2;
        let known = if is_open { out } else { recall.known[foe.index()] } & counted;
        let known = if counting == Counting::Barely { CardSet::EMPTY } else { known };
        let placed = recall.known.iter().fold(known, |all, &it| all | it & counted);
        let unseen = out - placed;
        let elsewhere = out & (placed - known);
        let weak = self.covered_by(known, trumps) & hand;
        let safe = self.covered_by(hand, trumps);
        let spent = cheapest_covers(hand, state.open, held.trumps, self.covers(state))
            .filter(|_| state.phase == Phase::Defend);
        let era = bucket(stock, [1, 6]);
        inputs.add([
            category(counting as usize, 3) * flag(is_open),
            count(known & trumps, 5) * count(unseen & trumps, 8),
            count(hand & trumps, 6) * count(hand - trumps, 8),
            category(hand.rank_count(), 7) * category(weak.rank_count(), 6),
            count(known - safe, 4) * count(unseen - safe, 6),
            count(known & state.ranks, 3) * count(unseen & state.ranks, 7),
            category(held.hand(foe).len().saturating_sub(known.len()), 7)
                * category(known.rank_count(), 6),
            count(spent.unwrap_or_default() & trumps, 3).when(spent.is_some())
                * count(hand & state.ranks, 4),
        ]);
        inputs.add_each(
            hand,
            Card::at(0),
            #[inline(always)]
            |card| {
                let mates = count((hand & CardSet::rank_of(card)).without(card), 3);
                [
                    face(card, trumps) * mates,
                    flag(trumps.contains(card))
                        * count(out & CardSet::above(card), 5)
                        * count(out & CardSet::below(card), 4),
                ]
            },
        );
        inputs.add_each(
            known,
            Card::at(0),
            #[inline(always)]
            |card| [face(card, trumps) * flag(safe.contains(card))],
        );
        inputs.add_moves(
            moves.iter().copied(),
            TAKE,
            #[inline(always)]
            |mv| {
                let (kind, card) = match mv.into() {
                    Action::Lay(card) if state.table.is_empty() => (0, card),
                    Action::Lay(card) if state.phase == Phase::Lead => (1, card),
                    Action::Lay(card) => (2 + usize::from(state.phase == Phase::Take), card),
                    Action::Cover { card, .. } => (4, card),
                    Action::Transfer(card) => (5, card),
                    Action::Show(card) => (6, card),
                    Action::Take => (7, Card::at(0)),
                    Action::Pass => (8, Card::at(0)),
                };
                let has_card = kind < 7;
                let rank = CardSet::rank_of(card);
                let above = CardSet::above(card);
                let below = CardSet::below(card);
                let rest = hand.without(card);
                let is_trump = flag(trumps.contains(card));
                let play = category(kind, 7) * is_trump;
                // How the known cards could cover it: not at all, only with a trump, or in its suit.
                let answer =
                    category(usize::from(weak.contains(card)) + usize::from(known.meets(above)), 3);
                let is_lowest = (rest - trumps - rank)
                    .lowest_rank()
                    .first()
                    .is_none_or(|it| it.rank() > card.rank());
                let is_old = flag(state.ranks.contains(card));
                let of_card = |feature: Feature| feature.when(has_card);
                [
                    category(kind, 9) * era,
                    of_card(category(kind, 7) * face(card, trumps)),
                    of_card(
                        play * count(rest & (rank - trumps), 4)
                            * flag((rest & rank).meets(trumps))
                            * flag(is_lowest),
                    ),
                    of_card(play * answer * count(unseen & above, 5)),
                    of_card(
                        play * count(unseen & rank, 4)
                            * count((known | elsewhere) & rank, 3)
                            * is_old,
                    ),
                    of_card(is_trump * count(rest & above, 4) * count(rest & below, 4)),
                    of_card(is_trump * count(out & above, 7) * count(out & below, 7)),
                    of_card(
                        category((weak - rank).rank_count(), 4)
                            * count(weak & rank, 3)
                            * category((hand - rank).rank_count(), 5),
                    ),
                    of_card(
                        count(known & (safe - self.covered_by(rest, trumps)), 3)
                            * count(known & above, 3)
                            * count(known & rank, 3),
                    ),
                ]
            },
        );
    }

    #[inline(always)]
    fn add_world(&self, scene: &Scene, inputs: &mut Inputs) {
        let state = Self::state(scene.board);
        self.add_public(scene, state, inputs);
        let held = &state.held;
        let trumps = held.trumps | CardSet::JOKERS;
        let in_play = self.dealing.deck - held.discard;
        let [attack, defence] = [state.attacker, state.defender].map(|seat| held.hand(seat));
        let [by_attack, by_defence] = [attack, defence].map(|hand| self.covered_by(hand, trumps));
        let place = |seat| category(scene.places_to(seat), PLACES);
        let cards = held
            .playing
            .iter()
            .flat_map(|seat| held.hand(seat).into_iter().map(move |card| (seat, card)));
        inputs.add_each(
            cards,
            (scene.seat, Card::at(0)),
            #[inline(always)]
            |(seat, card)| {
                let mates = count((held.hand(seat) & CardSet::rank_of(card)).without(card), 3);
                let is_covered =
                    if seat == state.defender { by_attack } else { by_defence }.contains(card);
                let above = count(in_play & CardSet::above(card), 5);
                [
                    place(seat) * face(card, trumps) * mates,
                    place(seat)
                        * flag(trumps.contains(card))
                        * above
                        * flag(is_covered)
                        * flag(state.ranks.contains(card) && !state.table.is_empty()),
                ]
            },
        );
        inputs.add_each(
            held.playing.iter(),
            scene.seat,
            #[inline(always)]
            |seat| {
                let hand = held.hand(seat);
                let covered = hand & if seat == state.defender { by_attack } else { by_defence };
                [
                    place(seat) * count(hand & trumps, 6),
                    place(seat)
                        * category(hand.rank_count(), 7)
                        * category(covered.rank_count(), 6),
                ]
            },
        );
        let spent = cheapest_covers(defence, state.open, held.trumps, self.covers(state));
        let dearest = spent.and_then(|spent| hardest(spent, trumps));
        let cost = face(dearest.unwrap_or(Card::at(0)), trumps).when(dearest.is_some());
        inputs.add([cost * flag(spent.is_some()) * flag(state.phase == Phase::Take)]);
        let next = held.stock.face_down().into_iter().take(8).enumerate();
        inputs.add_each(
            next,
            (0, Card::at(0)),
            #[inline(always)]
            |(depth, card)| {
                // Whose it is, if the bout ends now and the attacker draws first.
                let is_attackers = depth + attack.len() < self.options.full_hand();
                [category(if is_attackers { 0 } else { 1 + depth / 2 }, 5) * face(card, trumps)]
            },
        );
    }
}

impl Abstraction for Durak {
    fn name(&self) -> &'static str {
        "durak 1"
    }

    fn candidates(&self, board: &dyn Board, seat: Seat) -> MoveVec {
        let mut moves = MoveVec::new();
        self.for_each_candidate(Self::state(board), seat, |mv| moves.push(mv));
        moves
    }

    fn describe_choice(&self, scene: &Scene, moves: &[Move], inputs: &mut Inputs) {
        scene.cpu.run(
            #[inline(always)]
            || self.add_choice(scene, moves, inputs),
        );
    }

    fn describe_world(&self, scene: &Scene, inputs: &mut Inputs) {
        scene.cpu.run(
            #[inline(always)]
            || self.add_world(scene, inputs),
        );
    }

    fn describe_holding(&self, scene: &Scene, holder: Seat, card: Card, inputs: &mut Inputs) {
        let state = Self::state(scene.board);
        let held = &state.held;
        let trumps = held.trumps | CardSet::JOKERS;
        let known = scene.recall.known[holder.index()];
        let played = scene.recall.played[holder.index()];
        inputs.add([
            face(card, trumps),
            bucket(held.stock.len(), [1, 3, 6, 10, 14, 18, 22]),
            category(self.options.players - 2, 5) * flag(self.options.transfer),
            self.part(state, holder) * category(state.phase as usize, 4),
            category(held.hand(holder).len().saturating_sub(known.len()), 7),
            bucket(scene.recall.drawn[holder.index()].into(), [1, 2, 3, 5, 8, 12]),
            count(played & trumps, 5),
            count(known & CardSet::rank_of(card), 3) * count(known & CardSet::suit_of(card), 3),
            count(played & CardSet::rank_of(card), 3),
        ]);
    }

    fn clues(&self, board: &dyn Board, _: Seat, mv: Move) -> [CardSet; CLUES] {
        let state = Self::state(board);
        let trumps = state.held.trumps;
        let rule = self.covers(state);
        let matching = state.ranks;
        let (first, sets) = match mv.into() {
            Action::Lay(card) if state.table.is_empty() => (0, vec![cheaper(card, trumps)]),
            Action::Lay(card) => (1, vec![matching & cheaper(card, trumps)]),
            Action::Pass if state.phase == Phase::Lead => (2, vec![matching]),
            Action::Pass if state.phase == Phase::Take => (3, vec![matching]),
            Action::Pass => (4, vec![matching]),
            Action::Cover { card, target } => {
                let transfers = if self.options.transfer && state.table == state.open {
                    matching
                } else {
                    CardSet::EMPTY
                };
                (
                    5,
                    vec![
                        rule.of(target) & cheaper(card, trumps),
                        rule.of(target) & matching,
                        transfers,
                    ],
                )
            }
            Action::Take => {
                let covers = hardest(state.open, trumps).map_or(CardSet::EMPTY, |it| rule.of(it));
                let transfers = if self.options.transfer && state.table == state.open {
                    matching
                } else {
                    CardSet::EMPTY
                };
                let first = if state.open.len() > 1 {
                    8
                } else if state.table.len() > 3 {
                    10
                } else {
                    12
                };
                (first, vec![covers, transfers])
            }
            Action::Transfer(_) | Action::Show(_) => (0, Vec::new()),
        };
        let mut clues = [CardSet::EMPTY; CLUES];
        clues[first..first + sets.len()].copy_from_slice(&sets);
        clues
    }
}
