//! A seat's tensor: what it remembers, what all can see, and what its game adds.

use std::hash::Hasher;

use cardcore::cards::{Card, Suit};
use cardcore::game::{Axes, Board, Cell, Key, Plane, Planes, Sampling, Seat, Zone, squashed};
use cardcore::table::{Table, View};

use crate::memory::{HandMemory, Memory, UnseenCounts};
use crate::{Watcher, piles};

/// It goes up whenever a plane changes its meaning, so that older networks are refused.
pub const ENCODER_VERSION: u32 = 1;

/// An upper bound on the size of any game's tensor.
const MAX_SIZE: usize = 1 << 16;

/// 1, 1/2, 1/3 and so on.
const RECIPROCALS: [f32; Card::COUNT] = {
    let mut table = [0.0; Card::COUNT];
    let mut place = 0;
    while place < Card::COUNT {
        table[place] = 1.0 / (place + 1) as f32;
        place += 1;
    }
    table
};

/// Writes the tensors of one game.
pub struct Encoder {
    /// The seats and cards that planes run over.
    pub axes: Axes,
    /// The memory before the deal.
    pub blank: Memory,
    /// The number of move ids.
    pub num_moves: usize,
    /// A hash of the deck, the planes and the moves: all that a network must agree with.
    pub signature: Key,
    /// The parts of a tensor, in order.
    pub planes: Vec<Plane>,
    /// The length of a tensor.
    pub size: usize,
    /// The zones, grouped by kind.
    kinds: Vec<Vec<Zone>>,
    /// The length of the planes that [`Encoder::write_hands`] fills, which come first.
    hands_size: usize,
    has_stock: bool,
    has_set_aside: bool,
}

impl Encoder {
    /// The encoder of a table's game, for any match.
    pub fn new(table: &Table) -> Self {
        let spec = &table.rules.spec;
        let is_set_aside = |zone: &Zone| matches!(zone, Zone::Passed(_) | Zone::Buried(_));
        let mut encoder = Self {
            axes: Axes::new(spec.players, &spec.cards),
            blank: match spec.sampling {
                Sampling::ShuffleUnseen => Memory::Piles(UnseenCounts::default()),
                _ => Memory::Hands(HandMemory::new(spec.deck, spec.players)),
            },
            num_moves: table.rules.vocabulary.names().len(),
            signature: Key::BLANK,
            planes: Vec::new(),
            size: 0,
            hands_size: 0,
            kinds: piles::group_by_kind(&spec.zones),
            has_stock: spec.zones.contains(&Zone::Stock),
            has_set_aside: spec.zones.iter().any(is_set_aside),
        };
        // The planes are found by writing one tensor, so their list cannot disagree with the code.
        let mut listed = Vec::new();
        let mut scratch = vec![0.0; MAX_SIZE];
        let planes = Planes::new(&encoder.axes, Seat::at(0), &mut scratch, Some(&mut listed));
        encoder.fill(
            &Watcher::new(&encoder.blank),
            table,
            &*table.rules.prototype,
            Seat::at(0),
            planes,
        );
        encoder.size = listed.iter().map(|plane| plane.shape.iter().product::<usize>()).sum();
        let sizes = listed.iter().map(|plane| plane.shape.iter().product::<usize>());
        let hands = listed.iter().position(|plane| plane.name == "recency").map_or(0, |it| it + 1);
        encoder.hands_size = sizes.take(hands).sum();
        // Files hold it, so it is made from text alone.
        let mut texts: Vec<_> = spec.cards.iter().map(Card::to_string).collect();
        texts.extend(listed.iter().map(|plane| format!("{} {:?}", plane.name, plane.shape)));
        texts.extend(table.rules.vocabulary.names().iter().map(|name| name.text.clone()));
        encoder.signature.write(texts.join(",").as_bytes());
        encoder.planes = listed;
        encoder
    }

    /// A view's tensor. A spectator's counts the seats from 0.
    pub fn tensor(&self, view: &View) -> Vec<f32> {
        let mut tensor = vec![0.0; self.size];
        self.write_view(view, &mut tensor);
        tensor
    }

    /// Writes a view's tensor into `to`, which is all zeros.
    pub fn write_view(&self, view: &View, to: &mut [f32]) {
        let position = view.position();
        let seat = view.seat().unwrap_or_default();
        self.write(
            &Watcher::of_view(&self.blank, view),
            &position.table,
            &*position.board,
            seat,
            to,
        );
    }

    /// Writes a seat's tensor into `to`, which is all zeros. Only what is public is read from the
    /// board.
    pub fn write(
        &self,
        watcher: &Watcher,
        table: &Table,
        board: &dyn Board,
        seat: Seat,
        to: &mut [f32],
    ) {
        self.fill(watcher, table, board, seat, Planes::new(&self.axes, seat, to, None));
    }

    /// The same in int8. Most planes are written as they are, and the rest by way of `scratch`, which
    /// must be as long as a tensor and all zeros, and is left so.
    #[inline(always)]
    pub fn write_int8(
        &self,
        seen: (&Watcher, &Table, &dyn Board),
        seat: Seat,
        to: &mut [i8],
        scratch: &mut [f32],
    ) {
        let (watcher, table, board) = seen;
        let (hands, rest) = to.split_at_mut(self.hands_size);
        if let Memory::Hands(memory) = &watcher.memory {
            self.write_hands(memory, seat, &mut Planes::new(&self.axes, seat, hands, None));
        }
        self.fill_rest(watcher, table, board, Planes::new(&self.axes, seat, scratch, None));
        rest.iter_mut().zip(scratch).for_each(|(to, from)| *to = i8::of(std::mem::take(from)));
    }

    fn fill(
        &self,
        watcher: &Watcher,
        table: &Table,
        board: &dyn Board,
        seat: Seat,
        mut planes: Planes,
    ) {
        if let Memory::Hands(memory) = &watcher.memory {
            self.write_hands(memory, seat, &mut planes);
        }
        self.fill_rest(watcher, table, board, planes);
    }

    fn fill_rest(&self, watcher: &Watcher, table: &Table, board: &dyn Board, mut planes: Planes) {
        let &Watcher { ref memory, dealer, moves_made } = watcher;
        match memory {
            Memory::Hands(_) => {
                planes.choice("trump", board.trump().map_or(4, |s| s as usize), Suit::ALL.len());
            }
            Memory::Piles(unseen_counts) => {
                piles::write(&self.kinds, board, unseen_counts, &mut planes)
            }
        }
        let scores = board.outcome().scores;
        planes.numbers("scores", |seat| scores[seat]);
        planes.blank("clock", &[1])[0] = moves_made as f32 / table.rules.max_moves as f32;
        if self.axes.players > 1 {
            planes.seat("turn", board.turn().filter(|_| moves_made < table.rules.max_moves));
            planes.seat("dealer", Some(dealer));
            let totals = planes.blank("totals", &[self.axes.players]);
            let so_far = table.context.iter().flat_map(|context| &context.totals);
            for (seat, &total) in Seat::all(self.axes.players).zip(so_far) {
                totals[planes.row(seat)] = squashed(total as f32 / 10.0);
            }
        }
        board.features(&mut planes);
    }

    #[inline(always)]
    fn write_hands<T: Cell>(&self, memory: &HandMemory, viewer: Seat, planes: &mut Planes<T>) {
        let axes @ &Axes { players, cards, .. } = &self.axes;
        let hands = planes.blank("hands", &[players, cards]);
        for (row, places) in hands.chunks_exact_mut(cards).zip(0..) {
            let seat = viewer.index() + places;
            let hand = Zone::Hand(Seat::at(if seat < players { seat } else { seat - players }));
            let known = memory.known(viewer, hand);
            let (count, possible) = memory.unknown(viewer, hand);
            if count == 0 {
                axes.mark(row, known, 1.0);
            } else {
                axes.mark(row, possible, count as f32 / possible.len().max(count) as f32);
                known.into_iter().for_each(|card| row[axes.column(card)] = T::of(1.0));
            }
        }
        planes.numbers("hand_size", |seat| memory.count(Zone::Hand(Seat::at(seat))) as i32);
        if self.has_set_aside {
            planes.cards("put_by", memory.known(viewer, Zone::Passed(viewer)));
        }
        planes.cards("table", memory.known(viewer, Zone::Table));
        if self.has_stock {
            planes.cards("discard", memory.known(viewer, Zone::Discard));
            planes.cards("unseen", memory.unseen(viewer));
            planes.cards("turned", memory.known(viewer, Zone::Turned));
            planes.number("stock_size", memory.count(Zone::Stock));
        }
        let played = planes.blank("played", &[players, cards]);
        let recency = planes.blank("recency", &[cards]);
        for (&(card, seat), value) in memory.played.iter().rev().zip(&RECIPROCALS) {
            let column = axes.column(card);
            played[planes.row(seat) * cards + column] = T::of(1.0);
            recency[column] = T::of(*value);
        }
    }
}
