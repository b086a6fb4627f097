//! A view as plain data, for frontends.

use super::{Deal, View};
use crate::cards::{Card, CardSet, Suit};
use crate::error::{Result, refusal};
use crate::game::{
    Board, Cause, Details, Ending, Event, Move, MoveName, Sampling, Seat, Spot, Zone,
};

/// An event as frontends are told of it. What does not apply to its kind is left empty.
#[derive(Default)]
pub struct TableEvent {
    /// "move", "show", "trump", "out", "end", or the name of a [`Cause`] or of a concession.
    pub kind: &'static str,
    /// Who moved or went out, or who owns the cards' source or else their target.
    pub seat: Option<Seat>,
    /// `None` for another seat's secret move.
    pub mv: Option<Move>,
    /// Empty where the cards moved face down.
    pub cards: CardSet,
    /// How many cards moved, seen or not; or the tricks of a claim.
    pub count: usize,
    /// Where the cards came from, or were shown.
    pub source: Option<Zone>,
    /// Where they went.
    pub target: Option<Zone>,
    /// The suit that became trumps.
    pub suit: Option<Suit>,
    /// How the deal ended.
    pub ending: Option<Ending>,
}

impl TableEvent {
    fn of(event: Event) -> Option<Self> {
        let bare = |kind| Self { kind, ..Self::default() };
        Some(match event {
            Event::Move { seat, mv, .. } => Self { seat: Some(seat), mv, ..bare("move") },
            Event::Cards { cause, from, to, cards, count } => Self {
                seat: from.owner().or(to.owner()),
                cards,
                count: count.into(),
                source: Some(from),
                target: Some(to),
                ..bare(cause.name())
            },
            Event::Shown { zone, cards } => Self {
                seat: zone.owner(),
                cards,
                count: cards.len(),
                source: Some(zone),
                ..bare("show")
            },
            Event::Trump(suit) => Self { suit: Some(suit), ..bare("trump") },
            Event::Out(seat) => Self { seat: Some(seat), ..bare("out") },
            Event::Conceded(seat, concession) => Self {
                seat: Some(seat),
                count: concession.tricks().into(),
                ..bare(concession.name())
            },
            Event::Over(ending) => Self { ending: Some(ending), ..bare("end") },
            // Deductions are for the sampler; nothing happened at the table.
            Event::Known(..) => return None,
        })
    }
}

impl Deal {
    /// Refuses a move that `seat` chose when its view's clock was `seen`, if the table has changed.
    /// Seats that may act at once do not get in each other's way by a secret move, or by one that
    /// moves no card.
    pub fn check_fresh(&self, seat: Option<Seat>, seen: usize) -> Result<()> {
        let view = self.view(seat)?;
        let news = view.table_events(seen);
        let is_move = |it: &&TableEvent| it.kind == "move";
        let is_harmless = |it: &TableEvent| match it.kind {
            "move" => it.seat != seat,
            _ => it.target.is_some() && it.cards.is_empty(),
        };
        let could_act_then = || {
            let mut then = self.clone();
            news.iter().filter(is_move).all(|_| then.undo().is_ok())
                && then.position().actor(seat).is_ok()
        };
        let is_fresh = seen <= view.clock()
            && news.first().is_none_or(|first| is_move(&first))
            && news.iter().all(is_harmless)
            && (news.iter().all(|it| it.mv.is_none()) || could_act_then());
        if is_fresh { Ok(()) } else { Err(refusal!("stale").into()) }
    }
}

/// What a frontend draws, beyond the turn, the phase and the outcome.
pub struct Report {
    /// In the order of the game's zones.
    pub zones: Vec<ZoneReport>,
    /// Those of the view's own seat.
    pub legal_moves: Vec<MoveReport>,
    /// In a trick game, the finished tricks and then the one on the table.
    pub tricks: Vec<TrickReport>,
    /// The game's own keys.
    pub details: Details,
}

/// One zone, as the seat sees it.
pub struct ZoneReport {
    /// Which zone it is.
    pub zone: Zone,
    /// Where to draw it, if the game has a fixed layout.
    pub spot: Option<Spot>,
    /// How many cards it holds.
    pub count: usize,
    /// Whether the seat sees them.
    pub visible: bool,
    /// Empty unless it is visible.
    pub cards: Vec<Card>,
    /// The hidden cards that the seat knows to be in it.
    pub known: Vec<Card>,
}

impl ZoneReport {
    /// Whether the seat sees faces. It may also know the cards of a zone that lies face down.
    pub fn is_face_up(&self) -> bool {
        let is_laid_aside = matches!(self.zone, Zone::Passed(_) | Zone::Buried(_));
        self.visible && !self.zone.is_face_down() && !is_laid_aside
    }
}

/// The cards that a legal move itself moves, without consequences such as a refill.
pub struct MoveReport {
    /// The move.
    pub mv: Move,
    /// The zone of the card that it names, or else the one zone that all its cards leave.
    pub source: Option<Zone>,
    /// The one zone that all its cards go to, if the seat can tell.
    pub destination: Option<Zone>,
    /// Only those that the seat sees now.
    pub cards: Vec<(Card, Zone)>,
}

/// Cards that went from one zone to another.
#[derive(Clone, Copy)]
struct Transfer {
    cause: Cause,
    from: Zone,
    to: Zone,
    cards: CardSet,
}

impl MoveReport {
    /// `caused` is what the move does with stand-ins for the hidden cards.
    fn new(name: &MoveName, caused: &[Event], zones: &[ZoneReport]) -> Self {
        let is_in_sight =
            |card, zone| zones.iter().any(|it| it.zone == zone && it.cards.contains(&card));
        let transfers = own_transfers(name, caused);
        let Some(first) = transfers.first() else {
            // A card that is shown, or only pointed at, stays where it is.
            let home = |card| Some((card, zones.iter().find(|it| it.cards.contains(&card))?.zone));
            let named = name.card.and_then(home);
            let source = named.map(|(_, zone)| zone);
            return Self { mv: name.mv, source, destination: None, cards: Vec::from_iter(named) };
        };
        let moved = transfers.iter().flat_map(|it| it.cards.into_iter().map(|c| (c, it.from)));
        let cards: Vec<_> = moved.filter(|&(card, zone)| is_in_sight(card, zone)).collect();
        let named = cards.iter().find(|&&(card, _)| Some(card) == name.card);
        let only_source = transfers.iter().all(|it| it.from == first.from).then_some(first.from);
        Self {
            mv: name.mv,
            source: named.map(|&(_, zone)| zone).or(only_source),
            destination: transfers.iter().all(|it| it.to == first.to).then_some(first.to),
            cards,
        }
    }
}

/// The transfers that are the move itself, and not its consequences. They start at the first, or
/// for a move with no card at the first whose cause has the move's name. Similar ones that follow
/// count too, since a pair comes from two zones and a dealt row goes to many.
fn own_transfers(name: &MoveName, caused: &[Event]) -> Vec<Transfer> {
    if matches!(name.kind, "pass" | "bid" | "show") {
        return Vec::new();
    }
    let transfers = caused.iter().filter_map(|event| match *event {
        Event::Cards { cause, from, to, cards, .. } => Some(Transfer { cause, from, to, cards }),
        _ => None,
    });
    let namesake = transfers.clone().position(|it| it.cause.name() == name.kind);
    let mut transfers =
        transfers.skip(namesake.filter(|_| name.card.is_none()).unwrap_or(0)).peekable();
    let Some(&first) = transfers.peek() else { return Vec::new() };
    let is_like = |it: &Transfer| {
        let fans_out = name.card.is_none() && it.from == first.from;
        it.cause == first.cause && (it.to == first.to || fans_out)
    };
    transfers.take_while(is_like).collect()
}

/// One trick, finished or not.
#[derive(Default)]
pub struct TrickReport {
    /// Each card with its player, from the lead.
    pub plays: Vec<(Option<Seat>, Card)>,
    /// `None` while it is on the table.
    pub winner: Option<Seat>,
}

fn tricks_in(events: &[Event]) -> Vec<TrickReport> {
    let mut tricks = Vec::new();
    let mut plays = Vec::new();
    for event in events {
        match *event {
            Event::Cards { cause: Cause::Play, from, to: Zone::Table, cards, .. } => {
                plays.extend(cards.into_iter().map(|card| (from.owner(), card)));
            }
            Event::Cards { cause: Cause::Trick, to, .. } => {
                tricks.push(TrickReport { plays: std::mem::take(&mut plays), winner: to.owner() });
            }
            _ => {}
        }
    }
    tricks.push(TrickReport { plays, winner: None });
    tricks
}

impl View {
    /// The number of events that frontends have been told of.
    pub fn clock(&self) -> usize {
        self.observer.clock
    }

    /// Those events, from the one with index `since`.
    pub fn table_events(&self, since: usize) -> Vec<TableEvent> {
        let latest = self.observer.log.latest_first().filter_map(TableEvent::of);
        let mut events: Vec<_> = latest.take(self.clock().saturating_sub(since)).collect();
        events.reverse();
        events
    }

    /// The zones, moves and tricks, for a frontend to draw.
    pub fn report(&self) -> Report {
        let position = self.position();
        let zone = |(&zone, known): (&Zone, Vec<Card>)| ZoneReport {
            zone,
            spot: position.table.rules.setup.spot(zone),
            count: position.board.cards_in(zone).len(),
            visible: zone.is_open_to(self.seat()),
            cards: self.cards_in(zone),
            known,
        };
        let zones: Vec<_> = position.spec().zones.iter().zip(self.known()).map(zone).collect();
        Report {
            legal_moves: self.seat().map(|seat| self.try_moves(seat, &zones)).unwrap_or_default(),
            zones,
            tricks: if position.spec().has_tricks { tricks_in(self.events()) } else { Vec::new() },
            details: position.board.details(&self.observer.log),
        }
    }

    /// Tries each legal move on the view's own board, so that no result reveals a hidden card.
    fn try_moves(&self, seat: Seat, zones: &[ZoneReport]) -> Vec<MoveReport> {
        let position = self.position();
        let mut caused = Vec::new();
        let mut scratch = position.board.clone();
        let mut tried = |board: &dyn Board, mv| {
            caused.clear();
            scratch.copy_from(board);
            scratch.play_reported(seat, mv, &mut |_, chance| chance.first(), &mut caused);
            MoveReport::new(position.table.rules.vocabulary.name(mv), &caused, zones)
        };
        let report = |mv| {
            let mut report = tried(&*position.board, mv);
            // The card drawn may decide where it goes, as a trump does in Gypsy's ring.
            let spec = position.spec();
            if report.source == Some(Zone::Stock) && spec.sampling != Sampling::ShuffleUnseen {
                let mut board = position.board.clone();
                let mut stock = board.cards_in(Zone::Stock);
                for card in spec.hidden_zones(Some(seat)).flat_map(|it| position.board.cards_in(it))
                {
                    stock.iter_mut().take(1).for_each(|top| *top = card);
                    board.put(Zone::Stock, &stock);
                    let destination = tried(&*board, mv).destination;
                    report.destination.take_if(|zone| destination != Some(*zone));
                }
            }
            report
        };
        position.legal_moves(seat).into_iter().map(report).collect()
    }
}
