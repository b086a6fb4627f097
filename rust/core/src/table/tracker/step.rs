//! The deal or one move, played again and again until each card that it shows is the true one.

use super::{Question, Subject};
use crate::cards::{Card, CardSet};
use crate::game::{Event, Fact, Game, Layout, Move, Seat, Zone};

pub(super) enum Act<G: Game> {
    Deal(Box<Layout>),
    Move { before: G::State, seat: Seat, mv: Move },
}

pub(super) struct Step<G: Game> {
    pub act: Act<G>,
    pub after: G::State,
    pub told: Told,
}

/// What the act caused when it was last played, and how much of that the seat has confirmed.
#[derive(Clone)]
pub(super) struct Told {
    viewer: Seat,
    entry: usize,
    /// With the referee's sight, and so with stand-ins.
    events: Vec<Event>,
    /// The cards that are still stand-ins.
    pub unnamed: CardSet,
    /// Each card that has been named, with the entry that did so.
    named: Vec<(Card, usize)>,
    /// The entry that said who starts.
    pub opener: Option<usize>,
}

/// Stand-ins that came into sight, in order.
pub(super) struct Sight {
    pub from: Zone,
    pub to: Zone,
    pub cards: Vec<Card>,
}

impl<G: Game> Clone for Step<G> {
    fn clone(&self) -> Self {
        let act = match self.act {
            Act::Deal(ref layout) => Act::Deal(layout.clone()),
            Act::Move { before, seat, mv } => Act::Move { before, seat, mv },
        };
        Self { act, after: self.after, told: self.told.clone() }
    }
}

impl<G: Game> Act<G> {
    fn play(&self, game: &G) -> (G::State, Vec<Event>) {
        let mut events = Vec::new();
        let state = match *self {
            Self::Deal(ref layout) => {
                layout.report(&mut events);
                game.begin(layout, &mut events)
            }
            Self::Move { before: mut state, seat, mv } => {
                events.push(Event::Move { seat, mv: Some(mv), secret: game.is_secret(&state) });
                game.play(&mut state, seat, mv, &mut events);
                state
            }
        };
        (state, events)
    }
}

impl<G: Game> Step<G> {
    /// A card that a move plays openly must already be in its player's hand.
    pub fn new(game: &G, viewer: Seat, act: Act<G>, entry: usize, played: Option<Card>) -> Self {
        let hidden = match &act {
            Act::Deal(_) => game.deck(),
            Act::Move { before, .. } => hidden_cards(game, before, viewer),
        };
        let ((after, events), unnamed) = (act.play(game), hidden - played.into_iter().collect());
        Self {
            act,
            after,
            told: Told { viewer, entry, events, unnamed, named: Vec::new(), opener: None },
        }
    }

    /// The same deal, had nobody been chosen to start.
    pub fn left_to_the_rules(&self, game: &G) -> Self {
        let mut step = self.clone();
        if let Act::Deal(layout) = &mut step.act {
            layout.first = None;
        }
        (step.after, step.told.events) = step.act.play(game);
        step
    }

    /// Plays it again with two unnamed cards in each other's places.
    pub fn trade(&mut self, game: &G, one: Card, other: Card) {
        match &mut self.act {
            Act::Deal(layout) => trade_in(layout.cards_mut(), one, other),
            Act::Move { before, mv, .. } => {
                trade_hidden(game, before, self.told.viewer, one, other);
                // A secret move goes with its stand-in.
                if game.is_secret(before) && mv.0 % 64 < Card::COUNT as u16 {
                    let mut card = [mv.card()];
                    trade_in(&mut card, one, other);
                    *mv = Move::of(card[0]).plus(mv.0 - mv.0 % 64);
                }
            }
        }
        (self.after, self.told.events) = self.act.play(game);
    }

    /// Puts unnamed `cards` in the places of as many stand-ins.
    pub fn name(&mut self, game: &G, mut stand_ins: Vec<Card>, cards: &[Card], entry: usize) {
        for (place, &card) in cards.iter().enumerate() {
            let stand_in = stand_ins[place];
            self.trade(game, stand_in, card);
            trade_in(&mut stand_ins, stand_in, card);
            self.told.unnamed = self.told.unnamed.without(card);
            self.told.named.push((card, entry));
        }
    }
}

impl Told {
    pub fn close_start(&mut self) {
        self.named.clear();
        self.entry = 0;
    }

    pub fn question(&self) -> Option<Question> {
        match self.sights().iter().min_by_key(|sight| sight.to != Zone::Turned) {
            Some(&Sight { from, to, ref cards }) => {
                Some(Question::about_cards(from, to, cards.len() + self.picked_up(to).len()))
            }
            None => self.question_of_who_starts(),
        }
    }

    pub fn sights(&self) -> Vec<Sight> {
        let mut sights: Vec<Sight> = Vec::new();
        for (from, to, cards) in self.events.iter().filter_map(|&event| self.sight_in(event)) {
            match sights.iter_mut().find(|sight| (sight.from, sight.to) == (from, to)) {
                Some(sight) => sight.cards.extend(cards),
                None => sights.push(Sight { from, to, cards: cards.into_iter().collect() }),
            }
        }
        sights
    }

    fn sight_in(&self, event: Event) -> Option<(Zone, Zone, CardSet)> {
        let Event::Cards { from, to, cards, .. } = event else { return None };
        let is_open = |zone: Zone| zone.is_open_to(Some(self.viewer));
        (!is_open(from) && is_open(to) && cards.meets(self.unnamed)).then_some((from, to, cards))
    }

    /// The turned card, if it goes to this zone: a player counts it among those that he got.
    pub fn picked_up(&self, zone: Zone) -> CardSet {
        let turned = |event: &Event| match *event {
            Event::Cards { from: Zone::Turned, to, cards, .. } if to == zone => Some(cards),
            _ => None,
        };
        self.events.iter().find_map(turned).unwrap_or_default()
    }

    /// The card that was shown to claim the start, and whose it is.
    pub fn shown(&self) -> Option<(Zone, Card)> {
        self.events.iter().find_map(|event| match *event {
            Event::Shown { zone, cards } => Some((zone, cards.first()?)),
            _ => None,
        })
    }

    fn question_of_who_starts(&self) -> Option<Question> {
        self.events.iter().find(|&&event| self.tells_who_starts(event))?;
        let lacked = self.events.iter().find_map(|event| match *event {
            Event::Known(Zone::Hand(_), Fact::Lacks(cards)) => Some(cards),
            _ => None,
        });
        Some(
            match lacked
                .filter(|cards| cards.len() == 1 && self.shown().is_none())
                .and_then(CardSet::first)
            {
                Some(card) => Question::new(Subject::Lead(card), None, 0),
                None => Question::new(Subject::LowestTrump, None, 1),
            },
        )
    }

    /// Whether the rules looked into a hand that made no move, and what they found there hangs on
    /// a stand-in. They do so only to choose who starts.
    fn tells_who_starts(&self, event: Event) -> bool {
        let (Event::Shown { zone, cards } | Event::Known(zone @ Zone::Hand(_), Fact::Lacks(cards))) =
            event
        else {
            return false;
        };
        let is_movers = matches!(self.events[0], Event::Move { seat, secret: false, .. } if zone.owner() == Some(seat));
        self.opener.is_none() && !is_movers && cards.meets(self.unnamed)
    }

    /// What the seat saw before the first thing that it has yet to confirm, each with its entry.
    pub fn settled(&self) -> Vec<(Event, usize)> {
        let is_sure =
            |event: &&Event| self.sight_in(**event).is_none() && !self.tells_who_starts(**event);
        let with_entry = |event: &Event| {
            let event = event.seen_by(Some(self.viewer));
            let named = match event {
                Event::Cards { cards, .. } => {
                    self.named.iter().find(|named| cards.contains(named.0)).map(|named| named.1)
                }
                Event::Shown { .. } | Event::Known(..) => self.opener,
                _ => None,
            };
            (event, named.unwrap_or(self.entry))
        };
        self.events.iter().take_while(is_sure).map(with_entry).collect()
    }

    /// Every event in which no stand-in shows.
    pub fn without_stand_ins(&self) -> Vec<(Event, usize)> {
        let mut sure = self.clone();
        sure.events
            .retain(|&event| self.sight_in(event).is_none() && !self.tells_who_starts(event));
        sure.settled()
    }
}

fn hidden_zones<G: Game>(game: &G, viewer: Seat) -> impl Iterator<Item = Zone> {
    game.zones().into_iter().filter(move |zone| !zone.is_open_to(Some(viewer)))
}

pub(super) fn hidden_cards<G: Game>(game: &G, state: &G::State, viewer: Seat) -> CardSet {
    hidden_zones(game, viewer).flat_map(|zone| game.cards_in(state, zone)).collect()
}

/// Both cards must be hidden.
pub(super) fn trade_hidden<G: Game>(
    game: &G,
    state: &mut G::State,
    viewer: Seat,
    one: Card,
    other: Card,
) {
    for zone in hidden_zones(game, viewer) {
        let mut cards = game.cards_in(state, zone);
        if cards.contains(&one) || cards.contains(&other) {
            trade_in(&mut cards, one, other);
            game.put(state, zone, &cards);
        }
    }
}

fn trade_in(cards: &mut [Card], one: Card, other: Card) {
    for card in cards.iter_mut().filter(|card| [one, other].contains(card)) {
        *card = if *card == one { other } else { one };
    }
}
