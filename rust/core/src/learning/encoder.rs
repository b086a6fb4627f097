//! A seat's tensor: what it remembers, what all can see, and what its game adds.

use super::memory::{Hands, Memory, Unturned};
use super::piles::{self, Kind};
use crate::cards::{Card, Suit};
use crate::engine::{AnyBoard, AnyView, Engine, Scene, Traits};
use crate::error::Result;
use crate::game::{Axes, Plane, Planes, Sampling, Seat, SeatSet, Zone, squashed};
use crate::table::{Cards, Start};

/// More values than any game's planes have.
const ROOM: usize = 1 << 16;

/// 1, 1/2, 1/3 and so on.
const RECIPROCALS: [f32; Card::COUNT] = {
    let (mut table, mut place) = ([0.0; Card::COUNT], 0);
    while place < Card::COUNT {
        table[place] = 1.0 / (place + 1) as f32;
        place += 1;
    }
    table
};

/// Writes the tensors of one game.
pub struct Encoder {
    pub(super) traits: Traits,
    pub(super) axes: Axes,
    /// The memory before the deal.
    pub(super) blank: Memory,
    pub(super) num_moves: usize,
    /// By seat.
    pub(super) sides: Vec<SeatSet>,
    kinds: Vec<Kind>,
    has_stock: bool,
    has_put_by: bool,
    planes: Vec<Plane>,
    size: usize,
}

pub(super) fn shuffled(seed: u64, dealer: Option<Seat>) -> Start {
    let dealer = dealer.map(|seat| seat.index() as i64);
    Start { cards: Cards::Shuffle, seed: Some(seed), dealer, first: None }
}

impl Encoder {
    pub fn new(engine: &dyn Engine) -> Result<Self> {
        let board = engine.board(&shuffled(0, None))?;
        let (traits, axes) = (board.traits(), Axes::new(engine.players(), &engine.deck()));
        let blank = match traits.sampling {
            Sampling::Unturned => Memory::Piles(Unturned::default()),
            _ => Memory::Hands(Hands::new(axes.deck(), axes.players)),
        };
        let is_put_by = |zone: &Zone| matches!(zone, Zone::Passed(_) | Zone::Buried(_));
        let mut sides = vec![SeatSet::EMPTY; axes.players];
        for side in engine.sides() {
            side.iter().for_each(|seat| sides[seat.index()] = side.iter().copied().collect());
        }
        let mut encoder = Self {
            num_moves: engine.vocabulary().names().len(),
            sides,
            kinds: Kind::all_of(&traits.zones),
            has_stock: traits.zones.contains(&Zone::Stock),
            has_put_by: traits.zones.iter().any(is_put_by),
            planes: Vec::new(),
            size: 0,
            traits,
            axes,
            blank,
        };
        // The planes are found by writing one tensor, so their list cannot disagree with the code.
        let (mut listed, mut room) = (Vec::new(), vec![0.0; ROOM]);
        let planes = Planes::new(&encoder.axes, Seat::at(0), &mut room, Some(&mut listed));
        encoder.fill(&*board, &encoder.blank, Seat::at(0), planes);
        encoder.size = listed.iter().map(|plane| plane.shape.iter().product::<usize>()).sum();
        encoder.planes = listed;
        Ok(encoder)
    }

    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// A spectator's tensor counts the seats from 0.
    pub fn tensor(&self, view: &dyn AnyView) -> Vec<f32> {
        let (Scene { board, events }, mut memory) = (view.scene(), self.blank.clone());
        memory.learn(events);
        let mut tensor = vec![0.0; self.size];
        self.write(&*board, &memory, view.seat().unwrap_or_default(), &mut tensor);
        tensor
    }

    pub(super) fn write(&self, board: &dyn AnyBoard, memory: &Memory, seat: Seat, to: &mut [f32]) {
        self.fill(board, memory, seat, Planes::new(&self.axes, seat, to, None));
    }

    fn fill(&self, board: &dyn AnyBoard, memory: &Memory, seat: Seat, mut planes: Planes) {
        match memory {
            Memory::Hands(hands) => {
                self.write_hands(hands, seat, &mut planes);
                planes.choice("trump", board.trump().map_or(4, |s| s as usize), Suit::ALL.len());
            }
            Memory::Piles(unturned) => piles::write(&self.kinds, board, unturned, &mut planes),
        }
        let scores = board.outcome().scores;
        planes.numbers("scores", |seat| scores[seat]);
        planes.blank("clock", &[1])[0] = board.moves_made() as f32 / self.traits.max_moves as f32;
        if self.axes.players > 1 {
            planes.seat("turn", board.turn());
            planes.seat("dealer", Some(board.dealer()));
            let totals = planes.blank("totals", &[self.axes.players]);
            for (seat, &total) in Seat::all(self.axes.players).zip(&self.traits.totals) {
                totals[planes.row(seat)] = squashed(total as f32 / 10.0);
            }
        }
        board.features(&mut planes);
    }

    fn write_hands(&self, memory: &Hands, viewer: Seat, planes: &mut Planes) {
        let axes @ &Axes { players, cards, .. } = &self.axes;
        let hands = planes.blank("hands", &[players, cards]);
        for (row, places) in hands.chunks_exact_mut(cards).zip(0..) {
            let seat = viewer.index() + places;
            let hand = Zone::Hand(Seat::at(if seat < players { seat } else { seat - players }));
            let (known, (count, possible)) =
                (memory.known(viewer, hand), memory.unknown(viewer, hand));
            if !known.is_empty() {
                axes.mark(row, known, 1.0);
            }
            if count > 0 {
                axes.mark(row, possible, count as f32 / possible.len().max(count) as f32);
            }
        }
        planes.numbers("hand_size", |seat| memory.count(Zone::Hand(Seat::at(seat))) as i32);
        if self.has_put_by {
            planes.cards("put_by", memory.known(viewer, Zone::Passed(viewer)));
        }
        planes.cards("table", memory.known(viewer, Zone::Table));
        planes.cards("discard", memory.known(viewer, Zone::Discard));
        if self.has_stock {
            planes.cards("unseen", memory.unseen(viewer));
            planes.cards("turned", memory.known(viewer, Zone::Turned));
            planes.number("stock_size", memory.count(Zone::Stock));
        }
        let played = planes.blank("played", &[players, cards]);
        let recency = planes.blank("recency", &[cards]);
        for (&(card, seat), value) in memory.played.iter().rev().zip(&RECIPROCALS) {
            let column = axes.column(card);
            played[planes.row(seat) * cards + column] = 1.0;
            recency[column] = *value;
        }
    }
}
