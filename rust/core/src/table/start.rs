//! From what a user asks for to the cards as they lie.

use crate::cards::{Card, CardList, Entropy, Given, Random, Rng};
use crate::error::{Error, Result};
use crate::game::{Game, Layout, Origin, Position, Seat};

pub enum Cards {
    /// With no seed, the shuffle is secure.
    Shuffle {
        seed: Option<u64>,
    },
    /// A shuffle drawn from these random words.
    Drawn(Vec<u64>),
    /// The whole deck, top card first. `shuffled` vouches that it is a shuffle that stood.
    Deck {
        order: Vec<Card>,
        shuffled: bool,
    },
    Position(Position),
}

pub struct Start {
    pub cards: Cards,
    pub dealer: Option<i64>,
    pub first: Option<i64>,
}

impl Start {
    pub fn lay_out<G: Game>(&self, game: &G) -> Result<Layout> {
        let players = game.players();
        let named =
            self.dealer.map(|dealer| Seat::checked(dealer, players, "dealer")).transpose()?;
        let dealer = named.unwrap_or(usual_dealer(game));
        if let Some(fixed) = game.dealer().filter(|&fixed| fixed != dealer) {
            return Err(Error::Option(format!("With these options, seat {fixed} must deal.")));
        }
        let mut layout = match &self.cards {
            Cards::Shuffle { seed: Some(seed) } => {
                Shuffler::new(game, dealer).deal(game, &mut Rng::new(*seed)).clone()
            }
            Cards::Shuffle { seed: None } => {
                Shuffler::new(game, dealer).deal(game, &mut Entropy::new()?).clone()
            }
            Cards::Drawn(words) => {
                Shuffler::new(game, dealer).deal(game, &mut Given::new(words)).clone()
            }
            Cards::Deck { order, shuffled } => deal_deck(game, order, *shuffled, dealer)?,
            Cards::Position(position) => game.lay_out(position, dealer)?,
        };
        layout.first =
            self.first.map(|first| Seat::checked(first, players, "first")).transpose()?;
        Ok(layout)
    }
}

/// The last seat, so that seat 0 is eldest, unless the options say who deals.
pub fn usual_dealer(game: &impl Game) -> Seat {
    game.dealer().unwrap_or(Seat::at(game.players() - 1))
}

fn deal_deck<G: Game>(game: &G, order: &[Card], shuffled: bool, dealer: Seat) -> Result<Layout> {
    if let Some(missing) = Position::rest_of(game.deck(), order)?.first() {
        return Err(Error::Option(format!(
            "The deck needs all {} cards, not {}: {missing} is missing.",
            game.deck().len(),
            order.len()
        )));
    }
    let origin = if shuffled { Origin::Shuffle } else { Origin::Deck };
    let layout = Layout::dealt(origin, dealer, order, &game.deal_order(dealer));
    if shuffled && !game.stands(&layout) {
        return Err(Error::Option("These rules would not let that shuffle stand.".into()));
    }
    Ok(layout)
}

/// Makes deal after deal with no allocation.
///
/// It shuffles the cards where they lie, zone after zone: for a fair shuffle, that is the same as
/// dealing them one at a time.
pub struct Shuffler {
    sorted: CardList,
    layout: Layout,
}

impl Shuffler {
    pub fn new<G: Game>(game: &G, dealer: Seat) -> Self {
        let sorted: CardList = game.deck().into_iter().collect();
        let layout = Layout::dealt(Origin::Shuffle, dealer, &sorted, &game.deal_order(dealer));
        Self { sorted, layout }
    }

    #[inline(always)]
    pub fn deal<G: Game>(&mut self, game: &G, rng: &mut impl Random) -> &Layout {
        loop {
            self.layout.cards_mut().copy_from_slice(&self.sorted);
            rng.shuffle(self.layout.cards_mut());
            game.settle(&mut self.layout, rng);
            if game.stands(&self.layout) {
                return &self.layout;
            }
        }
    }
}
