//! Spider: ten columns of two decks, from which runs of one suit from king to ace leave.

pub mod player;
pub mod solver;
mod strategy;
mod winnable;

use arrayvec::ArrayVec;
use cardcore::cards::{Card, CardList, CardSet, Suit};
use cardcore::error::{Error, Refusal, Result, refusal};
use cardcore::game::{
    Cause, Details, Ending, EventLog, Features, GivenPosition, Layout, Move, MoveName, Notation,
    Outcome, Rules, Sampling, Seat, Setup, Sink, Spec, Spot, Zone,
};
use serde::Deserialize;
use serde_json::json;

use crate::patience::columns::{PITCH, column};
use crate::patience::typed::Site;
use crate::patience::{
    KING, MoveList, PLAYER, RESIGN, TURN_MORE, Tableau, card_of, columns, ending, height, moves,
    outcome, report, stock_zone, typed,
};

/// The columns of the tableau.
pub const COLUMNS: usize = 10;
/// The cards in a finished run.
const RUN: usize = 13;
const RUNS: usize = 8;
const STOCK: usize = 5 * COLUMNS;

/// Spider, with its options fixed.
#[derive(Clone, Copy, Debug, Hash, Deserialize)]
pub struct Spider {
    /// How many suits the 104 cards have: 1, 2 or 4.
    pub suits: u8,
    /// Whether a row may be dealt while a column is empty.
    pub relaxed: bool,
    /// Whether the player sees the face-down cards.
    pub open: bool,
}

/// Spider's tableau.
pub type Columns = Tableau<COLUMNS, { RUN * RUNS }>;

/// A position.
#[derive(Clone, Copy, Debug, Hash)]
pub struct State {
    /// The columns.
    pub tableau: Columns,
    /// It is dealt from `dealt` to the end.
    stock: [Card; STOCK],
    dealt: u8,
    /// The suit of each run that has left.
    runs: [Suit; RUNS],
    runs_made: u8,
    /// Each costs a point.
    pub moves_made: u32,
    /// The move before this position, if it moved a run.
    pub last: Option<Shift>,
    ending: Option<Ending>,
}

/// The run headed by `card` goes from one column to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shift {
    /// The highest card that moves.
    pub card: Card,
    /// The column that it leaves.
    pub from: u8,
    /// The column that it joins.
    pub to: u8,
}

impl Shift {
    #[inline(always)]
    const fn new(card: Card, from: usize, to: usize) -> Self {
        Self { card, from: from as u8, to: to as u8 }
    }

    #[inline(always)]
    const fn of(mv: Move) -> Self {
        let way = (mv.0 / 64 - 1) as usize;
        Self::new(mv.card(), way / COLUMNS, way % COLUMNS)
    }

    #[inline(always)]
    const fn to_move(self) -> Move {
        Move::of(self.card).plus(64 * (1 + self.from as u16 * COLUMNS as u16 + self.to as u16))
    }

    /// How many cards it moves.
    #[inline(always)]
    pub fn count(self, tableau: &Columns) -> usize {
        tableau
            .top(self.from.into())
            .map_or(0, |top| usize::from(height(self.card) - height(top)) + 1)
    }
}

fn text_of(mv: Move) -> String {
    let Shift { card, from, to } = Shift::of(mv);
    format!("{card}@{from}>{to}")
}

/// Whether `card` lies on `under` as part of a run.
#[inline(always)]
pub fn is_linked(under: Card, card: Card) -> bool {
    height(under) == height(card) + 1 && under.suit() == card.suit()
}

/// The cards at the top of a column that may move together, bottom first.
#[inline(always)]
pub fn top_run(tableau: &Columns, number: usize) -> &[Card] {
    let up = tableau.face_up(number);
    let links = up.windows(2).rev().take_while(|pair| is_linked(pair[0], pair[1])).count();
    &up[up.len().saturating_sub(links + 1)..]
}

/// Every move of a run, in the order of their codes.
#[inline(always)]
pub fn each_shift(tableau: &Columns, mut visit: impl FnMut(Shift)) {
    let tops: [_; COLUMNS] = std::array::from_fn(|number| tableau.top(number).map(height));
    for from in 0..COLUMNS {
        let run = top_run(tableau, from);
        let Some(head) = run.first().copied().map(height) else { continue };
        for to in (0..COLUMNS).filter(|&to| to != from) {
            let shift = |card| Shift::new(card, from, to);
            match tops[to].map(|top| usize::from((head + 1).wrapping_sub(top))) {
                None => CardSet::from(run).into_iter().map(shift).for_each(&mut visit),
                Some(depth) => run.get(depth).copied().map(shift).into_iter().for_each(&mut visit),
            }
        }
    }
}

impl State {
    /// Top first.
    #[inline(always)]
    pub fn stock(&self) -> &[Card] {
        &self.stock[self.dealt.into()..]
    }
}

impl Spider {
    /// Refuses options that are out of range.
    pub fn new(options: Self) -> Result<Self> {
        let is_sound = [1, 2, 4].contains(&options.suits);
        is_sound.then_some(options).ok_or_else(|| Error::Option("suits is 1, 2 or 4.".into()))
    }

    /// Whether a row may be dealt: no column is empty, or `relaxed` is on. The stock is not checked.
    #[inline(always)]
    pub fn allows_deal(&self, tableau: &Columns) -> bool {
        self.relaxed || (0..COLUMNS).all(|number| tableau.top(number).is_some())
    }

    /// Whether so few `cards` in the columns cannot fill them all, with `deals` rows still to deal.
    #[inline(always)]
    fn strands_the_stock(&self, cards: usize, deals: usize) -> bool {
        deals > 0 && cards < COLUMNS && !self.relaxed
    }

    /// Whether a move finishes a run, and leaves too few cards ever to deal again.
    #[inline(always)]
    fn would_strand(&self, state: &State, shift: Shift) -> bool {
        let tableau = &state.tableau;
        let finishes = || match *top_run(tableau, shift.to.into()) {
            ref run @ [.., top] => {
                is_linked(top, shift.card) && run.len() + shift.count(tableau) == RUN
            }
            [] => false,
        };
        self.strands_the_stock(tableau.len().saturating_sub(RUN), state.stock().len() / COLUMNS)
            && finishes()
    }

    #[inline(always)]
    fn can_deal(&self, state: &State) -> bool {
        !state.stock().is_empty() && self.allows_deal(&state.tableau)
    }

    /// Takes a finished run off a column, and turns up what is bared.
    #[inline(always)]
    fn remove_finished_run(&self, state: &mut State, number: usize, sink: &mut impl Sink) {
        if let run @ [king, ..] = top_run(&state.tableau, number)
            && run.len() == RUN
        {
            let foundation = Zone::Foundation(state.runs_made);
            for &card in run {
                report(sink, Cause::Discard, column(number), foundation, card);
            }
            state.runs[usize::from(state.runs_made)] = king.suit();
            state.runs_made += 1;
            state.tableau.remove(number, RUN);
        }
        state.tableau.turn_bared(number, self.open, sink);
    }

    #[inline(always)]
    fn update_ending(&self, state: &mut State) {
        let can_move = || {
            let mut found = self.can_deal(state);
            if !found {
                each_shift(&state.tableau, |_| found = true);
            }
            found
        };
        state.ending = ending(usize::from(state.runs_made) == RUNS, can_move);
    }
}

impl Rules for Spider {
    type State = State;
    type Moves = MoveList;

    fn spec(&self) -> Spec {
        let top_row =
            [stock_zone(self.open)].into_iter().chain((0..RUNS as u8).map(Zone::Foundation));
        let zones = top_row.chain(columns::zones(COLUMNS, self.open)).collect();
        let deck = Suit::ALL.into_iter().rev().take(self.suits.into()).flat_map(CardSet::suit);
        Spec {
            sampling: Sampling::ShuffleUnseen,
            ..Spec::new(1, deck.collect(), zones).with_decks(RUNS / usize::from(self.suits))
        }
    }

    #[inline(always)]
    fn begin(&self, layout: &Layout, _sink: &mut impl Sink) -> State {
        let given = layout.cards_in(stock_zone(self.open));
        let mut state = State {
            tableau: Tableau::of(layout, self.open),
            stock: [Card::at(0); STOCK],
            dealt: (STOCK - given.len()) as u8,
            runs: [Suit::Spades; RUNS],
            runs_made: 0,
            moves_made: 0,
            last: None,
            ending: None,
        };
        self.put(&mut state, Zone::Stock, given);
        while let [ace, ..] = layout.cards_in(Zone::Foundation(state.runs_made)) {
            state.runs[usize::from(state.runs_made)] = ace.suit();
            state.runs_made += 1;
        }
        self.update_ending(&mut state);
        state
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> Option<Seat> {
        state.ending.is_none().then_some(PLAYER)
    }

    #[inline(always)]
    fn legal(&self, state: &State, _seat: Seat) -> MoveList {
        let mut moves = MoveList::default();
        each_shift(&state.tableau, |shift| moves.0.push(shift.to_move()));
        moves.close(self.can_deal(state));
        moves
    }

    #[inline(always)]
    fn play(&self, state: &mut State, _seat: Seat, mv: Move, sink: &mut impl Sink) {
        match mv {
            RESIGN => return state.ending = Some(Ending::Resigned),
            TURN_MORE => {
                for number in 0..COLUMNS {
                    let card = state.stock()[number];
                    report(sink, Cause::Draw, stock_zone(self.open), column(number), card);
                    state.tableau.push(number, card);
                }
                state.dealt += COLUMNS as u8;
                state.last = None;
                (0..COLUMNS).for_each(|number| self.remove_finished_run(state, number, sink));
            }
            _ => {
                let shift = Shift::of(mv);
                let (from, to) = (shift.from.into(), shift.to.into());
                state.tableau.move_run(from, shift.count(&state.tableau), to, sink);
                state.tableau.turn_bared(from, self.open, sink);
                state.last = Some(shift);
                self.remove_finished_run(state, to, sink);
            }
        }
        state.moves_made += 1;
        self.update_ending(state);
    }

    #[inline(always)]
    fn outcome(&self, state: &State) -> Outcome {
        outcome(state.ending, 500 - state.moves_made as i32 + 100 * i32::from(state.runs_made))
    }

    fn cards_in(&self, state: &State, zone: Zone) -> CardList {
        match zone {
            Zone::Stock | Zone::OpenStock => state.stock().iter().copied().collect(),
            Zone::Foundation(run) if run < state.runs_made => {
                (0..=KING).map(|up| card_of(state.runs[usize::from(run)] as usize, up)).collect()
            }
            _ => state.tableau.cards_in(zone),
        }
    }

    #[inline(always)]
    fn put(&self, state: &mut State, zone: Zone, cards: &[Card]) {
        match zone {
            Zone::Beneath(number) => state.tableau.replace_face_down(number.into(), cards),
            _ => state.stock[state.dealt.into()..][..cards.len()].copy_from_slice(cards),
        }
    }
}

impl Setup for Spider {
    fn deal_order(&self, _dealer: Seat) -> Vec<Zone> {
        columns::deal_order(&[6, 6, 6, 6, 5, 5, 5, 5, 5, 5], RUN * RUNS, self.open)
    }

    fn lay_out(&self, position: &GivenPosition, _dealer: Seat) -> Result<Layout> {
        let wrong = |message: String| Err(Error::Option(message));
        let (mut layout, mut unnamed) =
            columns::lay_out(position, &self.spec().cards, COLUMNS, self.open)?;
        let stock = position.stock().count();
        if !position.waste.is_empty() {
            return wrong("Spider has no waste.".into());
        }
        if stock > STOCK || !stock.is_multiple_of(COLUMNS) {
            return wrong(format!(
                "The stock holds up to five deals of ten cards, not {stock} cards."
            ));
        }
        let is_whole = |run: &[Card]| run.windows(2).all(|pair| is_linked(pair[0], pair[1]));
        if let Some(number) =
            position.columns.iter().position(|given| given.face_up.windows(RUN).any(is_whole))
        {
            return wrong(format!("Column {number} holds a finished run, which would have left."));
        }
        for made in 0..RUNS as u8 {
            let Some(&stray) = unnamed.first() else { break };
            let run: ArrayVec<Card, RUN> =
                (0..=KING).map(|up| card_of(stray.suit() as usize, up)).collect();
            let Ok(rest) = GivenPosition::rest_of(&unnamed, &run) else {
                let copies = |card: &&Card| unnamed.iter().filter(|other| other == card).count();
                let card = run.iter().max_by_key(copies).unwrap_or(&stray);
                return wrong(format!(
                    "{card} is missing. Cards left out must make up whole runs."
                ));
            };
            unnamed = rest;
            layout.add(Zone::Foundation(made), run);
        }
        Ok(layout)
    }

    fn spot(&self, zone: Zone) -> Option<Spot> {
        match zone {
            Zone::Stock | Zone::OpenStock => Some(Spot::stack(0.0, 0.0)),
            Zone::Foundation(run) => Some(Spot::stack(f32::from(2 + run) * PITCH, 0.0)),
            _ => columns::spot(zone, self.open),
        }
    }
}

impl Notation for Spider {
    fn vocabulary(&self) -> Vec<MoveName> {
        let ways = (0..COLUMNS).flat_map(|from| (0..COLUMNS).map(move |to| (from, to)));
        let shifts = ways.filter(|(from, to)| from != to).flat_map(|(from, to)| {
            self.spec().deck.into_iter().map(move |card| Shift::new(card, from, to).to_move())
        });
        let name =
            |mv: Move| MoveName { mv, text: text_of(mv), ..MoveName::card("column", mv.card()) };
        shifts.map(name).chain(moves::words("deal")).collect()
    }

    fn read_move(text: &str) -> Option<Move> {
        let (what, target) = typed::sides(text, '>')?;
        match (what.at?, target.filter(|target| target.card.is_none())?.at?) {
            (Site::Number(from @ 0..COLUMNS), Site::Number(to @ 0..COLUMNS)) if from != to => {
                Some(Shift::new(what.card?, from, to).to_move())
            }
            _ => None,
        }
    }

    fn parse_shorthand(&self, state: &State, text: &str) -> Option<Result<Move>> {
        let (what, target) = typed::sides(text, '>').filter(|_| Self::read_move(text).is_none())?;
        let sites = [what.at, target.and_then(|target| target.at)];
        if sites.iter().any(|site| matches!(site, Some(Site::Number(COLUMNS..)))) {
            return Some(Err(typed::no_such_column(COLUMNS)));
        }
        let leads_to = |to: usize, target: typed::Side| {
            let top = state.tableau.top(to);
            top.map_or(target.at == Some(Site::Number(to)), |top| target.fits(top, column(to)))
        };
        let fits = |mv: Move| {
            let Shift { card, from, to } = Shift::of(mv);
            what.fits(card, Zone::Column(from))
                && target.is_none_or(|target| leads_to(to.into(), target))
        };
        let refusal = || {
            let holds = |&from: &usize| {
                top_run(&state.tableau, from).iter().any(|&card| what.fits(card, column(from)))
            };
            match ((0..COLUMNS).find(holds), what.card, sites[1]) {
                (Some(from), Some(card), Some(Site::Number(to))) if from != to => {
                    Ok(Shift::new(card, from, to).to_move())
                }
                (None, Some(_), _) => Err(refusal!("not_free").into()),
                _ => Err(refusal!("no_move").into()),
            }
        };
        Some(typed::only_one(&self.legal(state, PLAYER), fits, text_of).unwrap_or_else(refusal))
    }

    fn why_not(&self, state: &State, _seat: Seat, mv: Move) -> Refusal {
        if mv == TURN_MORE {
            let space = (0..COLUMNS).find(|&number| state.tableau.top(number).is_none());
            return match space.filter(|_| !state.stock().is_empty()) {
                Some(number) => refusal!("empty_column.number", number),
                None => refusal!("stock_empty"),
            };
        }
        let Shift { card, from, to } = Shift::of(mv);
        match state.tableau.top(to.into()) {
            _ if !state.tableau.face_up(from.into()).contains(&card) => refusal!("not_free"),
            Some(top) if top_run(&state.tableau, from.into()).contains(&card) => {
                refusal!("does_not_fit.rank", card, top)
            }
            _ => refusal!("not_a_run.card", card),
        }
    }

    fn phase(&self, _state: &State) -> &'static str {
        "play"
    }

    fn details(&self, state: &State, _events: &EventLog) -> Details {
        vec![("runs", json!(state.runs_made))]
    }
}

impl Features for Spider {}
