//! Runs a hot loop with AVX2 and the bit instructions, on the x86 processors that have them.
//!
//! Published builds cannot assume those, so the choice is made at run time. Fused multiply-add is
//! left out, so both versions round alike and give the same results.

/// Calls `work`, which gains only as far as it is inlined here.
#[inline(always)]
pub(crate) fn wide<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        static SUPPORTED: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
        });
        if *SUPPORTED {
            // SAFETY: the processor has every feature that the function was compiled for.
            #[expect(unsafe_code, reason = "GAIN")]
            return unsafe { with_features(work) };
        }
    }
    work()
}
