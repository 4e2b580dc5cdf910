//! Lets one executable run on any x86-64 processor and still use AVX2 or AVX-512 where they exist.

/// What this processor can do.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Level);

/// Each has all the instructions of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Portable,
    Avx2,
    Avx512,
}

impl Cpu {
    /// Uses no instruction that some processor lacks.
    pub const PORTABLE: Self = Self(Level::Portable);

    /// The processor that this runs on.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            // Asking for VBMI2 leaves out the first processors with AVX-512, which slow down for it.
            let has_avx512 = is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vbmi2")
                && is_x86_feature_detected!("avx512vnni");
            return Self(if has_avx512 { Level::Avx512 } else { Level::Avx2 });
        }
        Self::PORTABLE
    }

    /// This processor as each plainer one would be, and as it is.
    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        let levels = [Level::Portable, Level::Avx2, Level::Avx512].into_iter();
        levels.filter(|&level| level <= Self::detect().0).map(Self)
    }

    /// Whether AVX2 instructions may be used.
    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.0 >= Level::Avx2
    }

    /// Whether AVX-512 instructions may be used, with those for bytes, words and VNNI.
    #[inline(always)]
    pub fn has_avx512(self) -> bool {
        self.0 == Level::Avx512
    }

    /// Runs `work`, which is compiled twice from the same source, in its faster form if it can.
    /// Only what is inlined into `work` gains, so mark the closure `#[inline(always)]`.
    ///
    /// It stops at AVX2. With AVX-512 the compiler turns table look-ups into gathers, which lose.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        self.run_up_to_avx2(
            #[inline(always)]
            |_| work(),
        )
    }

    /// As [`Cpu::run`], for `work` on whole vectors, which is compiled for AVX-512 too. It may
    /// choose kernels by its argument at no cost.
    #[inline(always)]
    pub fn run_kernels<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx512() {
            #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
            #[target_feature(enable = "avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vnni")]
            fn with_avx512<T>(work: impl FnOnce(Cpu) -> T) -> T {
                work(Cpu(Level::Avx512))
            }
            // SAFETY: only `detect` finds a level, and it has found each of these features.
            return unsafe { with_avx512(work) };
        }
        self.run_up_to_avx2(work)
    }

    #[inline(always)]
    fn run_up_to_avx2<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2() {
            #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
            fn with_avx2<T>(work: impl FnOnce(Cpu) -> T) -> T {
                work(Cpu(Level::Avx2))
            }
            // SAFETY: only `detect` finds a level, and it has found each of these features.
            return unsafe { with_avx2(work) };
        }
        #[inline(never)]
        fn portably<T>(work: impl FnOnce(Cpu) -> T) -> T {
            work(Cpu::PORTABLE)
        }
        portably(work)
    }
}

/// Starts to load `item` into the cache, so that a later read need not wait.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on the cache.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    let _ = item;
}
