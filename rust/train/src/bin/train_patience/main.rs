//! Trains the value network of Klondike or Spider by self-play: `train_patience GAME`.
//!
//! `make weights GAME=spider` runs it. After each round it saves a `.partial` file beside the weights,
//! and it goes on from that file. It writes the same bytes on any machine, stopped or not.

mod checkpoint;
mod episode;
mod klondike;
mod learner;
mod recipe;
mod spider;

use std::error::Error;
use std::fs;
use std::process::ExitCode;

use cardcore::cards::Rng;
use cardcore_model::network::file;
use cardcore_search::NodeBudget;
use checkpoint::Checkpoint;
use learner::Learner;
use recipe::{RECIPES, Recipe, Variant};
use serde_json::Value;

/// Plays and learns the next round, and returns the share that each variant won.
fn train_round(recipe: &Recipe, checkpoint: &mut Checkpoint) -> Vec<f64> {
    // No reported figure uses these seeds.
    let rng = &mut Rng::new(u64::MAX - checkpoint.rounds as u64);
    let schedule: Vec<usize> = (0..recipe.variants.len())
        .flat_map(|index| std::iter::repeat_n(index, recipe.variants[index].0))
        .collect();
    let first = checkpoint.rounds * recipe.deals_per_round;
    checkpoint.rounds += 1;
    let mut learner = Learner::new(checkpoint);
    let mut stop = || false;
    let mut budget = NodeBudget::new(u64::MAX, None, &mut stop);
    let mut played = vec![0u32; recipe.variants.len()];
    let mut won = played.clone();
    for deal in first..first + recipe.deals_per_round {
        let trained = deal as f32 / (recipe.rounds * recipe.deals_per_round) as f32;
        let index = schedule[deal % schedule.len()];
        let network = learner.network();
        let episode = match recipe.variants[index].1 {
            Variant::Klondike { draw, passes } => {
                klondike::play(draw, passes, network, rng, &mut budget)
            }
            Variant::Spider { suits } => spider::play(suits, trained, network, rng, &mut budget),
        };
        played[index] += 1;
        won[index] += u32::from(episode.is_won);
        learner.learn(episode, 1.0 - 0.98 * trained, rng);
    }
    won.into_iter().zip(played).map(|(won, played)| f64::from(won) / f64::from(played)).collect()
}

fn train(recipe: &Recipe) -> Result<(), Box<dyn Error>> {
    let label = recipe.label();
    let partial = format!("{}.partial", recipe.path);
    let mut checkpoint = if fs::exists(&partial)? {
        Checkpoint::from_bytes(&fs::read(&partial)?, &label, recipe.shape)
            .map_err(|cause| format!("Delete {partial} to start anew. {cause}"))?
    } else {
        Checkpoint::new(recipe.shape)
    };
    while checkpoint.rounds < recipe.rounds {
        let shares = train_round(recipe, &mut checkpoint);
        replace(&partial, &checkpoint.to_bytes(&label))?;
        print!("Round {} of {}:", checkpoint.rounds, recipe.rounds);
        for ((_, variant), share) in recipe.variants.iter().zip(shares) {
            print!("  {} {:.1}%", Value::from(variant.options()), 100.0 * share);
        }
        println!();
    }
    replace(recipe.path, &file::write_rounded(&label, checkpoint.network.to_arrays()))?;
    Ok(fs::remove_file(partial)?)
}

/// Writes a file in such a way that a stop leaves either the old one or the new.
fn replace(path: &str, bytes: &[u8]) -> Result<(), String> {
    let draft = format!("{path}.new.partial");
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .map_err(|cause| format!("Cannot write {path} from this folder: {cause}."))
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let done = match RECIPES.iter().find(|recipe| arguments == [recipe.game]) {
        Some(recipe) => train(recipe),
        None => Err("Name one game: klondike or spider.".into()),
    };
    done.inspect_err(|cause| eprintln!("{cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[test]
fn a_run_that_is_stopped_after_a_round_learns_the_same_weights() {
    let recipe = Recipe { rounds: 2, deals_per_round: 400, ..RECIPES[0] };
    let label = recipe.label();
    let mut whole = Checkpoint::new(recipe.shape);
    train_round(&recipe, &mut whole);
    assert!(whole.network.wide.iter().any(|&weight| weight != 0.0));
    let saved = whole.to_bytes(&label);
    let mut resumed = Checkpoint::from_bytes(&saved, &label, recipe.shape).unwrap();
    train_round(&recipe, &mut whole);
    train_round(&recipe, &mut resumed);
    assert!(whole.to_bytes(&label) == resumed.to_bytes(&label));

    let longer = Recipe { rounds: 3, ..recipe }.label();
    assert!(Checkpoint::from_bytes(&saved, &longer, recipe.shape).is_err());
}
