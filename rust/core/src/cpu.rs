//! The choice of processor features, made at the top of a search or batch.

/// Set this variable to `baseline` to use only what every processor of the architecture has.
const OVERRIDE: &str = "CARDCORE_CPU";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    /// True only if the features were detected, which is why the field is private.
    bit_instructions: bool,
}

impl Cpu {
    pub const BASELINE: Self = Self { bit_instructions: false };

    pub fn detect() -> Self {
        let held_back = std::env::var_os(OVERRIDE).is_some_and(|value| value == "baseline");
        Self { bit_instructions: !held_back && has_bit_instructions() }
    }

    pub fn name(self) -> &'static str {
        if self.bit_instructions { "popcnt+bmi2" } else { "baseline" }
    }

    /// Runs `work`, which gains only as far as it is `#[inline(always)]` all the way down.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.bit_instructions {
            // SAFETY: `detect` found every feature that the function is compiled for.
            #[allow(unsafe_code)]
            return unsafe { with_bit_instructions(work) };
        }
        work()
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2")]
fn with_bit_instructions<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
fn has_bit_instructions() -> bool {
    is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_bit_instructions() -> bool {
    false
}
