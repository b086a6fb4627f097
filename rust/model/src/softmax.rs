//! Softmax in plain arithmetic, which gives the same bits on every platform.

use cardcore::cards::{Random, Rng};

/// `e^x` for `x` of at most 0, within a few parts in a million.
#[inline]
pub fn exp(x: f32) -> f32 {
    let twos = (x * std::f32::consts::LOG2_E).max(-126.0);
    let whole = (twos - 0.5) as i32;
    let rest = (twos - whole as f32) * std::f32::consts::LN_2;
    let series = [720.0, 120.0, 24.0, 6.0, 2.0, 1.0, 1.0f32];
    let taylor = series.iter().fold(0.0, |sum, factorial| sum * rest + 1.0 / factorial);
    taylor * f32::from_bits(((whole + 127) as u32) << 23)
}

/// Turns logits into probabilities. The temperature must be above 0.
pub fn softmax(logits: &mut [f32], temperature: f32) {
    let top = logits[best(logits)];
    logits.iter_mut().for_each(|logit| *logit = exp((*logit - top) / temperature));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
}

/// The place of the highest; of several, the first.
pub fn best(logits: &[f32]) -> usize {
    (1..logits.len()).fold(0, |best, place| if logits[place] > logits[best] { place } else { best })
}

/// Draws a place by these probabilities.
pub fn draw(probabilities: &[f32], rng: &mut Rng) -> usize {
    let mut left = rng.fraction() as f32;
    let is_reached = |probability: &f32| {
        left -= probability;
        left < 0.0
    };
    probabilities.iter().position(is_reached).unwrap_or_else(|| best(probabilities))
}

/// The best place at temperature 0, and otherwise one drawn from the softmax.
pub fn choose(logits: &mut [f32], temperature: f32, rng: &mut Rng) -> usize {
    if temperature == 0.0 {
        return best(logits);
    }
    softmax(logits, temperature);
    draw(logits, rng)
}

#[test]
fn exp_is_close_over_its_whole_range() {
    for x in (0..8000).map(|step| step as f32 / -100.0) {
        assert!((exp(x) / x.exp() - 1.0).abs() < 1e-5, "{x}");
    }
    assert!(exp(f32::NEG_INFINITY) < 1e-37);
}
