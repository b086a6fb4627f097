//! Trains the value networks of Klondike and Spider by self-play.
//!
//! `cargo run --release --bin train_patience -- NETWORK FILE ROUND/ROUNDS DEALS` plays one round of
//! so many deals. Round 1 starts anew, and each later one goes on from the file. The learning rate
//! falls over all the rounds. The file's metadata lists the commands that made it.

mod episode;
mod file;
mod klondike;
mod learner;
mod spider;

use std::error::Error;

use cardcore::cards::Rng;
use cardcore_games::patience_network::{Network, Shape};
use cardcore_search::NodeBudget;
use learner::Learner;

const USAGE: &str = "Give a network (klondike, klondike_limited or spider), a file, \
    a round such as 1/4, and the number of deals.";

/// The options of one deal.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Variant {
    Klondike { draw: u8, passes: Option<u8> },
    Spider { suits: u8 },
}

/// How one network is trained.
struct Course {
    game: &'static str,
    /// The options that it learns, as JSON.
    options: &'static str,
    shape: Shape,
    /// Each variant, with its number of deals in one turn of them all.
    variants: Vec<(Variant, usize)>,
    /// The first learning rate.
    rate: f32,
}

fn course(name: &str) -> Option<Course> {
    let klondike = |options, variants: &[(u8, Option<u8>, usize)]| Course {
        game: "klondike",
        options,
        shape: cardcore_games::klondike::solver::SHAPE,
        variants: variants
            .iter()
            .map(|&(draw, passes, share)| (Variant::Klondike { draw, passes }, share))
            .collect(),
        rate: 0.002,
    };
    match name {
        "klondike" => {
            Some(klondike(r#"{"draw": [1, 3], "passes": [null]}"#, &[(3, None, 19), (1, None, 1)]))
        }
        "klondike_limited" => Some(klondike(
            r#"{"draw": [1, 3], "passes": [1, 3]}"#,
            &[(3, Some(3), 3), (1, Some(3), 1), (1, Some(1), 2), (3, Some(1), 1)],
        )),
        "spider" => Some(Course {
            game: "spider",
            options: r#"{"suits": [1, 2, 4]}"#,
            shape: cardcore_games::spider::player::SHAPE,
            variants: [(1, 2), (2, 9), (4, 9)]
                .map(|(suits, share)| (Variant::Spider { suits }, share))
                .into(),
            rate: 0.001,
        }),
        _ => None,
    }
}

/// Plays a round, and prints how each variant fares as it goes.
fn train(course: &Course, network: Network, round: Round, rng: &mut Rng) -> Network {
    let turn: Vec<usize> = (0..course.variants.len())
        .flat_map(|index| std::iter::repeat_n(index, course.variants[index].1))
        .collect();
    let mut learner = Learner::new(network);
    let mut stop = || false;
    let mut budget = NodeBudget::new(u64::MAX, None, &mut stop);
    let mut played = vec![0u32; course.variants.len()];
    let mut won = played.clone();
    for deal in 0..round.deals {
        let done = ((round.number - 1) as f32 + deal as f32 / round.deals as f32) / round.of as f32;
        let index = turn[deal % turn.len()];
        let network = &learner.network;
        let episode = match course.variants[index].0 {
            Variant::Klondike { draw, passes } => {
                klondike::play(draw, passes, network, rng, &mut budget)
            }
            Variant::Spider { suits } => spider::play(suits, done, network, rng, &mut budget),
        };
        played[index] += 1;
        won[index] += u32::from(episode.is_won);
        learner.learn(episode, course.rate * (1.0 - 0.98 * done), rng);
        if (deal + 1) % round.deals.div_ceil(4) == 0 {
            for (index, (variant, _)) in course.variants.iter().enumerate() {
                let share = 100.0 * f64::from(won[index]) / f64::from(played[index]);
                print!("{variant:?} {share:.1}%  ");
            }
            println!();
            played.fill(0);
            won.fill(0);
        }
    }
    learner.network
}

#[derive(Clone, Copy)]
struct Round {
    /// From 1.
    number: u64,
    of: u64,
    deals: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, path, round, deals] = &arguments[..] else { return Err(USAGE.into()) };
    let course = course(name).ok_or(USAGE)?;
    let (number, of) = round.split_once('/').ok_or(USAGE)?;
    let round = Round { number: number.parse()?, of: of.parse()?, deals: deals.parse()? };
    if !(1..=round.of).contains(&round.number) {
        return Err(USAGE.into());
    }
    // No reported figure uses this seed.
    let mut rng = Rng::new(u64::MAX).stream(round.number);
    let mut command = format!("train_patience {}", arguments.join(" "));
    let network = if round.number == 1 {
        learner::untrained(course.shape, &mut rng)
    } else {
        let old = std::fs::read(path)?;
        let unfit = || format!("{path} holds no earlier round of {name}.");
        command = format!("{} && {command}", file::recipe(&old).ok_or_else(unfit)?);
        Network::read(&old, course.shape).ok_or_else(unfit)?
    };
    let network = train(&course, network, round, &mut rng);
    let metadata = [("game", course.game), ("options", course.options), ("command", &command)];
    Ok(std::fs::write(path, file::bytes(&network, metadata)?)?)
}
