//! What each game's network is trained on.

use cardcore_games::patience_network::Shape;
use cardcore_games::{klondike, spider};
use cardcore_model::ENCODER_VERSION;
use cardcore_model::network::file::Label;
use serde_json::{Map, Value};

/// The options of one deal.
#[derive(Clone, Copy)]
pub enum Variant {
    Klondike { draw: u8, passes: Option<u8> },
    Spider { suits: u8 },
}

impl Variant {
    pub fn options(self) -> Map<String, Value> {
        match self {
            Self::Klondike { draw, passes } => {
                Map::from_iter([("draw".into(), draw.into()), ("passes".into(), passes.into())])
            }
            Self::Spider { suits } => Map::from_iter([("suits".into(), suits.into())]),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub game: &'static str,
    /// Where its weights go, from the root of the repository.
    pub path: &'static str,
    pub shape: Shape,
    /// Each variant, after its share of the deals.
    pub variants: &'static [(usize, Variant)],
    pub rounds: usize,
    pub deals_per_round: usize,
}

pub const RECIPES: [Recipe; 2] = [
    Recipe {
        game: "klondike",
        path: "rust/games/src/klondike/solver/weights.safetensors",
        shape: klondike::solver::SHAPE,
        variants: &[
            (13, Variant::Klondike { draw: 3, passes: None }),
            (1, Variant::Klondike { draw: 1, passes: None }),
            (3, Variant::Klondike { draw: 3, passes: Some(3) }),
            (1, Variant::Klondike { draw: 1, passes: Some(3) }),
            (1, Variant::Klondike { draw: 3, passes: Some(1) }),
            (1, Variant::Klondike { draw: 1, passes: Some(1) }),
        ],
        rounds: 12,
        deals_per_round: 20_000,
    },
    Recipe {
        game: "spider",
        path: "rust/games/src/spider/player/weights.safetensors",
        shape: spider::player::SHAPE,
        variants: &[
            (5, Variant::Spider { suits: 2 }),
            (1, Variant::Spider { suits: 1 }),
            (4, Variant::Spider { suits: 4 }),
        ],
        rounds: 15,
        deals_per_round: 10_000,
    },
];

impl Recipe {
    /// What the file says of its weights.
    pub fn label(&self) -> Label {
        let mut variants: Vec<_> = self.variants.iter().map(|(_, it)| it.options()).collect();
        let shares: Vec<_> = self.variants.iter().map(|(share, _)| share).collect();
        let Self { game, rounds, deals_per_round, .. } = self;
        Label {
            game: self.game.into(),
            options: variants.remove(0),
            encoder: ENCODER_VERSION,
            signature: format!("{game} exits"),
            recipe: format!(
                "train_patience {game}: TD(lambda) from nothing, by self-play in {rounds} rounds \
                 of {deals_per_round} deals, shared among the options as {shares:?}"
            ),
            variants,
        }
    }
}
