//! Hints to the system and the processor about memory. None of them changes a result.
#![allow(unsafe_code, reason = "each use has its reason and its gain beside it")]

/// Asks for large pages behind a large vector that is about to be written all over.
pub(crate) fn prefer_large_pages<T>(values: &mut Vec<T>) {
    const LARGE_PAGE: usize = 2 << 20;
    let (first, bytes) = (values.as_mut_ptr().cast::<u8>(), values.capacity() * size_of::<T>());
    let skipped = first.addr().wrapping_neg() % LARGE_PAGE;
    let length = bytes.saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
    if length > 0 {
        #[cfg(target_os = "linux")]
        // SAFETY: the range lies within the vector's allocation, and this advice leaves its contents
        // as they are. Gain: a field of 2048 × 2048 is 1.2 to 1.5 times as fast.
        unsafe {
            libc::madvise(first.add(skipped).cast(), length, libc::MADV_HUGEPAGE)
        };
    }
}

/// Starts to bring `values[index]` into the cache. Any index will do.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], index: usize) {
    let _address = values.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing and cannot fault.
    // Gain: terrain queries on a map of 1024 × 1024 are up to 1.2 times as fast.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as on x86. Stable Rust has no intrinsic for this instruction.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) _address,
            options(nostack, readonly, preserves_flags)
        );
    }
    #[cfg(target_family = "wasm")]
    if index < values.len() {
        // SAFETY: the byte is within the slice, and may be padding. WebAssembly has no prefetch, but
        // loads that nothing waits for overlap. Gain: terrain queries from 512 × 512 up are
        // 1.25 times as fast.
        unsafe { _address.cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
    }
}
