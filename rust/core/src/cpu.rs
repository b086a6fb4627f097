//! Run-time dispatch on processor features. A search or batch detects them once, at its start.

/// Set this variable to `baseline` to use only what every processor of the architecture has, or to
/// `avx2` to leave out AVX-512.
const OVERRIDE: &str = "CARDCORE_CPU";

/// Which instructions beyond the baseline may run. The fields are private, since they may promise
/// only what was detected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    /// POPCNT, LZCNT and BMI.
    bit_instructions: bool,
    vectors: Vectors,
}

/// The widest vector registers in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vectors {
    /// SSE2 or NEON, which every processor of their architectures has.
    Baseline,
    /// 256 bits, with fused multiply-add.
    Avx2,
    /// 512 bits.
    Avx512,
}

impl Cpu {
    /// Asks the processor, unless `CARDCORE_CPU` says otherwise.
    pub fn detect() -> Self {
        Self::up_to(match std::env::var_os(OVERRIDE) {
            Some(value) if value == "baseline" => Vectors::Baseline,
            Some(value) if value == "avx2" => Vectors::Avx2,
            _ => Vectors::Avx512,
        })
    }

    /// What the processor has, up to this level.
    pub fn up_to(most: Vectors) -> Self {
        let bit_instructions = most != Vectors::Baseline && has_bit_instructions();
        let vectors = if bit_instructions { widest_vectors().min(most) } else { Vectors::Baseline };
        #[cfg(target_arch = "x86_64")]
        pdep::allow(bit_instructions);
        Self { bit_instructions, vectors }
    }

    /// Such as `popcnt+bmi2+avx2`, or `baseline`.
    pub fn name(self) -> &'static str {
        match self.vectors {
            Vectors::Avx512 => "popcnt+bmi2+avx512",
            Vectors::Avx2 => "popcnt+bmi2+avx2",
            Vectors::Baseline if self.bit_instructions => "popcnt+bmi2",
            Vectors::Baseline => "baseline",
        }
    }

    /// As [`Cpu::run`], for arithmetic on arrays. `work` is compiled once for each kind of register,
    /// and is told which.
    #[inline(always)]
    pub fn run_vectorized<R>(self, work: impl FnOnce(Vectors) -> R) -> R {
        // SAFETY: `up_to` found every feature that these functions are compiled for.
        #[allow(unsafe_code)]
        match self.vectors {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512 => unsafe { with_avx512(work) },
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2 => unsafe { with_avx2(work) },
            _ => work(Vectors::Baseline),
        }
    }

    /// Lists the places of the values that are not 0, and returns their number; `None` without
    /// AVX-512. Both slices must have the same length, a multiple of 16.
    #[inline(always)]
    pub fn list_non_zero(self, values: &[f32], places: &mut [u32]) -> Option<usize> {
        #[cfg(target_arch = "x86_64")]
        if self.vectors == Vectors::Avx512 {
            // SAFETY: `up_to` found AVX-512.
            #[allow(unsafe_code)]
            return Some(unsafe { compress(values, places) });
        }
        let _ = (values, places);
        None
    }

    /// Runs `work` with the best features present. Only code that is inlined into it gains, so the
    /// closure and what it calls must be `#[inline(always)]`.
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

    /// As [`Cpu::run`], but an x86-64 processor that lacks the features gets `None`. So `work` is
    /// compiled only once, and the caller falls back on code that all games share.
    #[inline(always)]
    pub fn try_run<R>(self, work: impl FnOnce() -> R) -> Option<R> {
        if cfg!(target_arch = "x86_64") && !self.bit_instructions {
            return None;
        }
        // SAFETY: on x86-64, `detect` found every feature that the function is compiled for.
        #[allow(unsafe_code, unused_unsafe)]
        Some(unsafe { with_bit_instructions(work) })
    }
}

#[inline]
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "popcnt,lzcnt,bmi1,bmi2"))]
fn with_bit_instructions<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,fma")]
fn with_avx2<R>(work: impl FnOnce(Vectors) -> R) -> R {
    work(Vectors::Avx2)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,fma,avx512f,avx512bw,avx512dq,avx512vl")]
fn with_avx512<R>(work: impl FnOnce(Vectors) -> R) -> R {
    work(Vectors::Avx512)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,avx512f")]
#[inline]
#[allow(unsafe_code)]
fn compress(values: &[f32], places: &mut [u32]) -> usize {
    use std::arch::x86_64::*;
    let mut line = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    let mut count = 0;
    for values in values.as_chunks::<16>().0 {
        let to = &mut places[count..count + 16];
        // SAFETY: each pointer is to sixteen numbers.
        unsafe {
            let mask = _mm512_cmpneq_ps_mask(_mm512_loadu_ps(values.as_ptr()), _mm512_setzero_ps());
            _mm512_storeu_si512(
                to.as_mut_ptr().cast(),
                _mm512_mask_compress_epi32(line, mask, line),
            );
            count += mask.count_ones() as usize;
        }
        line = _mm512_add_epi32(line, _mm512_set1_epi32(16));
    }
    count
}

fn widest_vectors() -> Vectors {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        let has_avx512 = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        return if has_avx512 { Vectors::Avx512 } else { Vectors::Avx2 };
    }
    Vectors::Baseline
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

/// Asks for a value to be brought into the cache, and does not wait for it.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(value)).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let line = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        // SAFETY: a prefetch reads nothing, and every x86-64 processor has it.
        #[allow(unsafe_code)]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(line)
        };
    }
    let _ = value;
}

/// PDEP: the low `bits`, scattered to the set bits of `mask`. `None` where it is absent or slow.
#[inline(always)]
pub(crate) fn deposit(bits: u64, mask: u64) -> Option<u64> {
    #[cfg(target_arch = "x86_64")]
    return pdep::deposit(bits, mask);
    #[cfg(not(target_arch = "x86_64"))]
    {
        let _ = (bits, mask);
        None
    }
}

/// PDEP is chosen by a flag at each use, since a third copy of every search would cost too much
/// code.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod pdep {
    use std::arch::x86_64::{__cpuid, _pdep_u64};
    use std::sync::LazyLock;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static IS_USED: AtomicBool = AtomicBool::new(false);

    /// On AMD before Zen 3, which is family 25, PDEP takes up to hundreds of cycles.
    static IS_QUICK: LazyLock<bool> = LazyLock::new(|| {
        // SAFETY: every x86-64 processor has CPUID. Later compilers know that.
        #[allow(unused_unsafe)]
        let (vendor, model) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
        vendor == u32::from_le_bytes(*b"Genu") || (model >> 8 & 0xf) + (model >> 20 & 0xff) >= 25
    });

    pub fn allow(is_present: bool) {
        let is_used = is_present && *IS_QUICK;
        if IS_USED.load(Relaxed) != is_used {
            IS_USED.store(is_used, Relaxed);
        }
    }

    #[inline(always)]
    pub fn deposit(bits: u64, mask: u64) -> Option<u64> {
        // SAFETY: the flag is set only after BMI2 was detected.
        if IS_USED.load(Relaxed) { Some(unsafe { _pdep_u64(bits, mask) }) } else { None }
    }
}
