//! All that training carries from one round to the next.

use cardcore::cards::Rng;
use cardcore::error::{Error, Result};
use cardcore_games::patience_network::{Network, Shape};
use cardcore_learn::gradient::{blank, initial};
use cardcore_model::network::file::{self, Label};
use cardcore_model::network::mlp::Mlp;
use cardcore_model::network::sparse::SparseMlp;

const MOMENTS: [&str; 2] = ["means", "squares"];

pub struct Checkpoint {
    pub network: Network,
    /// Adam's running means.
    pub moments: [SparseMlp; 2],
    /// The rounds that are done.
    pub rounds: usize,
}

impl Checkpoint {
    /// The start of training.
    pub fn new(shape: Shape) -> Self {
        let deep = initial(shape.deep, shape.phases, &mut Rng::new(0));
        Self {
            network: Network { wide: vec![0.0; shape.wide], deep },
            moments: MOMENTS.map(|_| blank(shape.deep, shape.phases)),
            rounds: 0,
        }
    }

    pub fn to_bytes(&self, label: &Label) -> Vec<u8> {
        let mut arrays = self.network.to_arrays();
        for (name, moment) in MOMENTS.iter().zip(&self.moments) {
            arrays.extend(moment.0.to_arrays(name));
        }
        arrays.push(("rounds".into(), vec![1], vec![self.rounds as f32]));
        file::write(label, &arrays)
    }

    /// It is an error unless the bytes were written with this label.
    pub fn from_bytes(bytes: &[u8], label: &Label, shape: Shape) -> Result<Self> {
        let (saved, arrays) = file::read(bytes)?;
        let rounds = arrays.iter().find(|(name, ..)| name == "rounds").and_then(|it| it.2.first());
        let Some(&rounds) = rounds.filter(|_| saved == *label) else {
            return Err(Error::Parse("It is from another recipe.".into()));
        };
        let [means, squares] =
            MOMENTS.map(|name| SparseMlp::new(Mlp::from_arrays(&arrays, name)?, shape.phases));
        Ok(Self {
            network: Network::from_arrays(&arrays, shape)?,
            moments: [means?, squares?],
            rounds: rounds as usize,
        })
    }
}
