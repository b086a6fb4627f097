//! From what a user asks for to the cards as they lie.

use crate::cards::{Card, CardList, Entropy, Given, Random, Rng};
use crate::error::{Error, Result};
use crate::game::{Game, Layout, Luck, Origin, Position, Seat, Zone};

pub enum Cards {
    Shuffle,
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
    /// It fixes the shuffle and all later chance. With none, both are secure.
    pub seed: Option<u64>,
    pub dealer: Option<i64>,
    pub first: Option<i64>,
}

type Suits<'a> = &'a mut dyn FnMut(&Layout) -> Result<bool>;

impl Start {
    pub fn lay_out<G: Game>(&self, game: &G) -> Result<(Layout, Luck)> {
        self.lay_out_first(game, &mut |_| Ok(true))
    }

    /// A shuffle is made again and again, until one `suits`.
    pub fn lay_out_first<G: Game>(&self, game: &G, suits: Suits) -> Result<(Layout, Luck)> {
        let players = game.players();
        let named =
            self.dealer.map(|dealer| Seat::checked(dealer, players, "dealer")).transpose()?;
        let dealer = named.unwrap_or(usual_dealer(game));
        if let Some(fixed) = game.dealer().filter(|&fixed| fixed != dealer) {
            return Err(Error::Option(format!("With these options, seat {fixed} must deal.")));
        }
        let (mut layout, luck) = match (&self.cards, self.seed) {
            (Cards::Drawn(words), _) => {
                self.deal(game, dealer, &mut Given::new(words), Luck::secret, suits)?
            }
            (_, Some(seed)) => self.deal(game, dealer, &mut Rng::new(seed), Luck::seeded, suits)?,
            (_, None) => self.deal(game, dealer, &mut Entropy::new()?, Luck::secret, suits)?,
        };
        layout.first =
            self.first.map(|first| Seat::checked(first, players, "first")).transpose()?;
        Ok((layout, luck))
    }

    fn deal<G: Game, R: Random>(
        &self,
        game: &G,
        dealer: Seat,
        rng: &mut R,
        luck: fn(&mut R) -> Luck,
        suits: Suits,
    ) -> Result<(Layout, Luck)> {
        let layout = match &self.cards {
            Cards::Shuffle | Cards::Drawn(_) => {
                let mut shuffler = Shuffler::new(game, dealer);
                while !suits(shuffler.deal(game, rng))? {}
                shuffler.layout
            }
            Cards::Deck { order, shuffled } => deal_deck(game, order, *shuffled, dealer)?,
            Cards::Position(position) => {
                let has_columns = !position.columns.is_empty() || !position.waste.is_empty();
                if has_columns && !game.zones().contains(&Zone::Column(0)) {
                    return Err(Error::Option("This game takes no columns= or waste=.".into()));
                }
                game.lay_out(position, dealer)?
            }
        };
        Ok((layout, luck(rng)))
    }
}

/// The last seat, so that seat 0 is eldest, unless the options say who deals.
pub fn usual_dealer(game: &impl Game) -> Seat {
    game.dealer().unwrap_or(Seat::at(game.players() - 1))
}

fn deal_deck<G: Game>(game: &G, order: &[Card], shuffled: bool, dealer: Seat) -> Result<Layout> {
    if let Some(missing) = Position::rest_of(&game.cards(), order)?.first() {
        return Err(Error::Option(format!(
            "The deck needs all {} cards, not {}: {missing} is missing.",
            game.cards().len(),
            order.len()
        )));
    }
    let origin = if shuffled { Origin::Shuffle } else { Origin::Deck };
    let mut order = order.to_vec();
    game.sort_out(&mut order);
    let layout = Layout::dealt(origin, dealer, &order, &game.deal_order(dealer));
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
        let sorted = game.cards();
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
