//! Loops over particles are written one number at a time, for the compiler to do as many at once as the processor can.

/// The particles that each loop of a step takes in turn, so that they stay in the nearest cache for the next.
pub(crate) const BATCH: usize = 512;

/// Runs `work` with eight numbers at once where the processor has that, and not x86-64's usual four. That needs it
/// inlined. No sum is reordered or fused, so the result is the same.
#[inline(always)]
pub(crate) fn widely(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        // SAFETY: the processor has just been found to have AVX2.
        return unsafe { with_avx2(work) };
    }
    work();
}
