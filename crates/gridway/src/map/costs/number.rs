//! The types that costs can be given in. Nothing here branches, so loops over them are vectorised.

use crate::MAX_COST;

/// A number that costs can be given in: `f32`, `f64`, or an integer of up to 64 bits.
pub trait CostValue: Number {}

/// It cannot be named outside the crate, which seals [`CostValue`].
pub trait Number: Copy + PartialOrd + Default {
    /// The value that stands for `double` in this type, if one does.
    fn from_double(double: f64) -> Option<Self>;

    /// False for NaN too.
    fn is_below_infinity(self) -> bool;

    /// For a finite number: whether it is above 0 and at most [`MAX_COST`].
    fn is_plain(self) -> bool;

    /// The number as a byte, and whether it is a whole number from 1 to 255.
    fn to_byte(self) -> (u8, bool);

    /// The number as an `f32`, and whether that is known to be exact.
    fn to_single(self) -> (f32, bool);

    fn to_double(self) -> f64;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl CostValue for $integer {}

        impl Number for $integer {
            fn from_double(double: f64) -> Option<Self> {
                Some(double as Self).filter(|&whole| whole as f64 == double)
            }

            #[inline(always)]
            fn is_below_infinity(self) -> bool {
                true
            }

            #[inline(always)]
            fn is_plain(self) -> bool {
                self > 0
            }

            #[inline(always)]
            fn to_byte(self) -> (u8, bool) {
                (self as u8, (self > 0) & (self as u64 <= 255))
            }

            #[inline(always)]
            fn to_single(self) -> (f32, bool) {
                (self as i32 as f32, self as u64 <= 1 << f32::MANTISSA_DIGITS)
            }

            #[inline(always)]
            fn to_double(self) -> f64 {
                self as f64
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, i8, i16, i32, i64, usize, isize);

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl CostValue for $float {}

        // Adding zero turns -0 into 0.
        impl Number for $float {
            fn from_double(double: f64) -> Option<Self> {
                Some(double as Self)
            }

            #[inline(always)]
            fn is_below_infinity(self) -> bool {
                self < Self::INFINITY
            }

            #[inline(always)]
            fn is_plain(self) -> bool {
                (self > 0.0) & (self <= MAX_COST as Self)
            }

            #[inline(always)]
            fn to_byte(self) -> (u8, bool) {
                // Adding this leaves the nearest whole number in the lowest bits.
                const SHIFT: $float = 1.0 / <$float>::EPSILON;
                let shifted = self + SHIFT;
                (shifted.to_bits() as u8, (shifted - SHIFT == self) & (self > 0.5) & (self < 255.5))
            }

            #[inline(always)]
            fn to_single(self) -> (f32, bool) {
                (self as f32 + 0.0, self as f32 as Self == self)
            }

            #[inline(always)]
            fn to_double(self) -> f64 {
                f64::from(self) + 0.0
            }
        }
    )*};
}
floats!(f32, f64);
