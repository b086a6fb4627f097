//! Tunes the costs of Spider's solver by SPSA: each deal is searched with a random perturbation and with its
//! opposite, and the costs move towards the better of the two.
//!
//! `cargo run --release --bin tune_spider -- DEALS` prints them.
//!
//! Spall, "Multivariate Stochastic Approximation Using a Simultaneous Perturbation Gradient
//! Approximation", 1992.

use cardcore::cards::{Random, Rng};
use cardcore::game::{Layout, Origin, Rules, Seat, Setup, Silent};
use cardcore_games::spider::solver::{Costs, Disorder, FOR_SOLVING};
use cardcore_games::spider::{COLUMNS, Spider, State, is_linked};
use cardcore_search::NodeBudget;
use cardcore_search::puzzle::{Beam, Verdict};

/// The largest perturbation of one cost.
const PERTURBATION: f64 = 9.0;

/// The loss: the number of runs in the columns, plus the cards that are still face down.
fn undone(state: &State) -> usize {
    let runs = |column| {
        state.tableau.column(column).chunk_by(|&under, &card| is_linked(under, card)).count()
    };
    (0..COLUMNS).map(runs).sum::<usize>() + state.tableau.all_face_down() + state.stock().len()
}

fn solving(game: &Spider, costs: &Costs, state: State) -> usize {
    let puzzle = Disorder { game, costs, sees_all: true, is_approximate: true };
    let mut stop = || false;
    let mut beam = Beam::new(&puzzle, &state, &[], 0, cardcore::cpu::Cpu::detect());
    match beam.run(300, &mut NodeBudget::new(u64::MAX, None, &mut stop)) {
        Verdict::Won(_) => 0,
        _ => beam.nodes().map(undone).min().unwrap_or(0),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, deals] = &arguments[..] else {
        return Err("Give the number of deals.".into());
    };
    let deals: u32 = deals.parse()?;
    let game = Spider { suits: 4, relaxed: false, open: false };
    let mut costs = FOR_SOLVING.0.map(f64::from);
    // No reported figure uses this seed.
    let mut rng = Rng::new(u64::MAX);
    let mut total = 0usize;
    for done in 1..=deals {
        let mut deck = game.spec().cards;
        rng.shuffle(&mut deck);
        let state = game.begin(
            &Layout::dealt(Origin::Shuffle, Seat::at(0), &deck, &game.deal_order(Seat::at(0))),
            &mut Silent,
        );
        let change = costs.map(|_| PERTURBATION * (2.0 * rng.fraction() - 1.0));
        let changed = |sign: f64| {
            Costs(std::array::from_fn(|at| (costs[at] + sign * change[at]).round() as i32))
        };
        let [with, against] = [1.0, -1.0].map(|sign| solving(&game, &changed(sign), state));
        let step =
            (against as f64 - with as f64) * 0.004 * (1.1 - f64::from(done) / f64::from(deals));
        costs.iter_mut().zip(change).for_each(|(cost, change)| *cost += step * change);
        total += with + against;
        if done % (deals / 10).max(1) == 0 {
            println!(
                "{:.1} undone: {:?}",
                5.0 * total as f64 / f64::from(deals),
                costs.map(|cost| cost.round() as i32)
            );
            total = 0;
        }
    }
    Ok(())
}
