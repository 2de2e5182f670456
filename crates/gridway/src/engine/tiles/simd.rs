//! Arithmetic on 16 totals at once. The compiler does not find these instructions by itself.
//!
//! Both versions of each operation give the same bits. No total is negative, or 2^63 or more.
#![allow(unsafe_code, reason = "queries on terrain are about twice as fast")]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::array::from_fn;

use super::fixed::Fixed;
use super::tiling::SIDE;
use crate::support::simd::with_simd_if;

pub(super) type Sixteen = [Fixed; SIDE];

#[inline(always)]
fn halves(totals: Sixteen) -> [u32; 2 * SIDE] {
    bytemuck::cast(totals)
}

/// Holds true only if the processor has AVX2. With `NARROW`, each total is a pair of 32-bit ones,
/// whose sums must not overflow.
#[derive(Clone, Copy)]
pub(super) struct Simd<const NARROW: bool = false>(bool);

/// Returns the AVX2 version of an operation, which sees each argument as four vectors.
macro_rules! if_avx2 {
    ($simd:expr, |$($argument:ident),+| $code:expr) => {
        if_avx2!($simd, {
            $(let $argument: [__m256i; 4] = bytemuck::cast($argument);)+
            $code
        });
    };
    ($simd:expr, $code:expr) => {
        #[cfg(target_arch = "x86_64")]
        if $simd.0 {
            // SAFETY: the processor has AVX2, and these instructions touch no memory.
            return bytemuck::cast(unsafe { $code });
        }
    };
}

/// An expression for each of the four vectors. A loop or a closure might not be inlined.
#[cfg(target_arch = "x86_64")]
macro_rules! four {
    (|$at:ident| $code:expr) => {
        [
            {
                let $at = 0;
                $code
            },
            {
                let $at = 1;
                $code
            },
            {
                let $at = 2;
                $code
            },
            {
                let $at = 3;
                $code
            },
        ]
    };
}

impl Simd {
    /// Calls `work`, which gains only as far as it is inlined here.
    #[inline(always)]
    pub fn with<R>(work: impl FnOnce(Self) -> R) -> R {
        with_simd_if(
            #[inline(always)]
            |has_avx2| work(Self(has_avx2)),
        )
    }

    #[inline(always)]
    pub fn narrow_if<const NARROW: bool>(self) -> Simd<NARROW> {
        Simd(self.0)
    }
}

impl<const NARROW: bool> Simd<NARROW> {
    #[inline(always)]
    pub fn add(self, one: Sixteen, other: Sixteen) -> Sixteen {
        if_avx2!(self, |one, other| four!(|at| _mm256_add_epi64(one[at], other[at])));
        from_fn(|lane| one[lane] + other[lane])
    }

    #[inline(always)]
    pub fn or(self, one: Sixteen, other: Sixteen) -> Sixteen {
        if_avx2!(self, |one, other| four!(|at| _mm256_or_si256(one[at], other[at])));
        from_fn(|lane| one[lane] | other[lane])
    }

    /// The lesser of two totals, of which `old` is at most `FAR`. AVX2 has no minimum of whole
    /// numbers, but positive floats order as their bits do, and a NaN gives the second.
    #[inline(always)]
    pub fn lesser(self, new: Sixteen, old: Sixteen) -> Sixteen {
        if NARROW {
            if_avx2!(self, |new, old| four!(|at| _mm256_min_epu32(new[at], old[at])));
            let [new, old] = [new, old].map(halves);
            return bytemuck::cast(from_fn::<_, { 2 * SIDE }, _>(|at| new[at].min(old[at])));
        }
        if_avx2!(self, |new, old| four!(|at| _mm256_min_pd(
            _mm256_castsi256_pd(new[at]),
            _mm256_castsi256_pd(old[at])
        )));
        from_fn(|lane| new[lane].min(old[lane]))
    }

    /// Each total, or what a step from another would make it if that is less.
    #[inline(always)]
    pub fn offer(self, totals: Sixteen, from: Sixteen, prices: Sixteen) -> Sixteen {
        self.lesser(self.add(from, prices), totals)
    }

    #[inline(always)]
    pub fn splat(self, total: Fixed) -> Sixteen {
        if_avx2!(self, [_mm256_set1_epi64x(total as i64); 4]);
        [total; SIDE]
    }

    /// The lanes in which `one` is less than `other`, as bits.
    #[inline(always)]
    pub fn less(self, one: Sixteen, other: Sixteen) -> u16 {
        if_avx2!(self, |one, other| {
            let bits = four!(|at| _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpgt_epi64(
                other[at], one[at]
            ))));
            (bits[0] | bits[1] << 4 | bits[2] << 8 | bits[3] << 12) as u16
        });
        (0..SIDE).map(|lane| u16::from(one[lane] < other[lane]) << lane).sum()
    }

    /// The same where none in `one` is greater, for 32 totals if they are narrow.
    #[inline(always)]
    pub fn unequal(self, one: Sixteen, other: Sixteen) -> u32 {
        if !NARROW {
            return self.less(one, other).into();
        }
        if_avx2!(self, |one, other| {
            let bits = four!(|at| _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(
                one[at], other[at]
            ))));
            !(bits[0] | bits[1] << 8 | bits[2] << 16 | bits[3] << 24)
        });
        let [one, other] = [one, other].map(halves);
        (0..2 * SIDE).map(|at| u32::from(one[at] != other[at]) << at).sum()
    }

    /// `bits`, with those in which two totals differ.
    #[inline(always)]
    pub fn changes(self, bits: [u64; 4], one: Sixteen, other: Sixteen) -> [u64; 4] {
        if_avx2!(self, |one, other| {
            let [a, b, c, d] = four!(|at| _mm256_xor_si256(one[at], other[at]));
            _mm256_or_si256(
                bytemuck::cast(bits),
                _mm256_or_si256(_mm256_or_si256(a, b), _mm256_or_si256(c, d)),
            )
        });
        [(0..SIDE).fold(bits[0], |bits, lane| bits | one[lane] ^ other[lane]), 0, 0, 0]
    }

    /// The totals in some lanes, given as bits, and `rest` in the others.
    #[inline(always)]
    pub fn only(self, lanes: u16, totals: Sixteen, rest: Sixteen) -> Sixteen {
        if_avx2!(self, |totals, rest| four!(|at| {
            let shifts = _mm256_setr_epi64x(
                63 - 4 * at as i64,
                62 - 4 * at as i64,
                61 - 4 * at as i64,
                60 - 4 * at as i64,
            );
            let signs = _mm256_sllv_epi64(_mm256_set1_epi64x(lanes.into()), shifts);
            _mm256_blendv_pd(
                _mm256_castsi256_pd(rest[at]),
                _mm256_castsi256_pd(totals[at]),
                _mm256_castsi256_pd(signs),
            )
        }));
        from_fn(|lane| if lanes >> lane & 1 != 0 { totals[lane] } else { rest[lane] })
    }

    /// The top halves of the totals times two, which is each total in coarse units.
    #[inline(always)]
    pub fn coarse(self, totals: Sixteen) -> [u32; SIDE] {
        if_avx2!(self, |totals| {
            let [a, b, c, d] =
                four!(|at| _mm256_castsi256_ps(_mm256_add_epi64(totals[at], totals[at])));
            let (low, high) = (_mm256_shuffle_ps::<0xdd>(a, b), _mm256_shuffle_ps::<0xdd>(c, d));
            [
                _mm256_permute4x64_pd::<0xd8>(_mm256_castps_pd(low)),
                _mm256_permute4x64_pd::<0xd8>(_mm256_castps_pd(high)),
            ]
        });
        totals.map(|total| (total >> super::fixed::COARSE_BITS) as u32)
    }
}
