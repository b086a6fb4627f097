//! Small networks: their arithmetic, their files, and the game that each is for.

pub mod file;
pub mod matrix;
pub mod mlp;
pub mod sparse;

use std::sync::Arc;

use cardcore::error::{Error, Result};
use file::{Label, hex};
use mlp::Mlp;

use crate::{ENCODER_VERSION, Encoder};

/// A network that plays one game. It takes a seat's tensor. It gives a logit for each move id, and
/// then perhaps each seat's expected payoff, clockwise from that seat.
pub struct Network {
    /// Its weights.
    pub mlp: Mlp,
    /// What writes its inputs.
    pub encoder: Arc<Encoder>,
    /// The outputs that are values; empty if it has none.
    pub value_ids: Vec<u32>,
    /// What its file says of it.
    pub label: Label,
}

impl Network {
    /// It is an error unless the label and the weights both fit the encoder.
    pub fn new(mlp: Mlp, encoder: Arc<Encoder>, label: Label) -> Result<Self> {
        if label.encoder != ENCODER_VERSION {
            return Err(Error::Option(format!(
                "The network is for encoder version {}, and this cardcore has version \
                 {ENCODER_VERSION}.",
                label.encoder
            )));
        }
        if label.signature != hex(encoder.signature) {
            let message = "The network is for an encoder with other cards, planes or moves.";
            return Err(Error::Option(message.into()));
        }
        let widths = mlp.widths();
        let outputs = widths[widths.len() - 1];
        let Encoder { size, num_moves, .. } = *encoder;
        let players = encoder.axes.players;
        if widths[0] != size || ![num_moves, num_moves + players].contains(&outputs) {
            return Err(Error::Option(format!(
                "This game's network takes {size} inputs and gives {num_moves} logits, with or \
                 without {players} values. This one takes {} and gives {outputs}.",
                widths[0]
            )));
        }
        Ok(Self { mlp, encoder, value_ids: (num_moves as u32..outputs as u32).collect(), label })
    }

    /// About how many moves of a playout one position costs.
    pub fn cost(&self) -> usize {
        20 + self.mlp.hidden.iter().map(|layer| layer.weights.len()).sum::<usize>() / 4000
    }
}
