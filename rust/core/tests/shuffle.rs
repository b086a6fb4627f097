//! Card against position over ten million shuffles, which is too many to make through Python.

use cardcore::cards::{Random, Rng};

const CARDS: usize = 52;
const SHUFFLES: u64 = 10_000_000;

#[test]
fn no_card_favours_any_position_over_neighbouring_seeds() {
    let mut counts = [[0u32; CARDS]; CARDS];
    for seed in 0..SHUFFLES {
        let mut deck: [usize; CARDS] = std::array::from_fn(|card| card);
        Rng::new(seed).shuffle(&mut deck);
        for (position, card) in deck.into_iter().enumerate() {
            counts[position][card] += 1;
        }
    }
    let (cards, expected) = (CARDS as f64, SHUFFLES as f64 / CARDS as f64);
    let squares: f64 = counts.iter().flatten().map(|&n| (f64::from(n) - expected).powi(2)).sum();
    // Each shuffle fills every row and column once, which widens the spread by 52 / 51.
    let chi_squared = squares / expected * (cards - 1.0) / cards;
    let freedom = (cards - 1.0).powi(2);
    let deviations = (chi_squared - freedom) / (2.0 * freedom).sqrt();
    println!("chi-squared {chi_squared:.0} on {freedom} degrees of freedom");
    assert!(deviations.abs() < 3.0, "{deviations} standard deviations from even");
}
