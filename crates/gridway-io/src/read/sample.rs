//! The types of number that files hold, and their markers for no data.

use gridway::CostValue;

/// A type of number that files hold.
pub(super) trait Sample: CostValue + Default + PartialEq {
    const ONE: Self;

    fn widen(self) -> f64;

    fn is_bit(self) -> bool {
        (self == Self::default()) | (self == Self::ONE)
    }

    /// A marker such as 0.1 or -3.4e38 as the file would store it.
    fn stored(marker: f64) -> f64 {
        marker
    }

    /// The number of this type that is nearest to `value`.
    fn nearest(value: f64) -> f64;
}

/// The value that marks cells with no data, compared at the precision that the file holds.
#[derive(Clone, Copy)]
pub(super) struct NoData {
    least: f64,
    most: f64,
}

impl NoData {
    /// For values of type `T`.
    pub fn of<T: Sample>(marker: f64) -> Self {
        // A type's extreme is a usual marker, and programs round it in many ways when they print it.
        const PRINTED_ROUNDING: f64 = 0.999;
        let is_single = T::stored(0.1) != 0.1;
        let extreme = PRINTED_ROUNDING * if is_single { f32::MAX.into() } else { f64::MAX };
        let (least, most) = match marker as f32 {
            _ if marker >= extreme => (extreme, f64::INFINITY),
            _ if marker <= -extreme => (f64::NEG_INFINITY, -extreme),
            single if is_single => {
                let halfway = |neighbour: f32| f64::midpoint(single.into(), neighbour.into());
                (halfway(single.next_down()), halfway(single.next_up()))
            }
            _ => (marker, marker),
        };
        Self { least, most }
    }

    #[inline]
    pub fn matches(self, value: f64) -> bool {
        (self.least <= value) & (value <= self.most)
    }
}

macro_rules! samples {
    ($($type:ty),*) => {$(
        impl Sample for $type {
            const ONE: Self = 1 as $type;

            #[inline]
            fn widen(self) -> f64 {
                self as f64
            }

            fn nearest(value: f64) -> f64 {
                value.round() as Self as f64
            }
        }
    )*};
}
samples!(u8, u16, u32, u64, i8, i16, i32, i64);

impl Sample for f64 {
    const ONE: Self = 1.0;

    #[inline]
    fn widen(self) -> f64 {
        self
    }

    fn nearest(value: f64) -> f64 {
        value
    }
}

impl Sample for f32 {
    const ONE: Self = 1.0;

    #[inline]
    fn widen(self) -> f64 {
        self.into()
    }

    fn stored(marker: f64) -> f64 {
        (marker as f32).into()
    }

    fn nearest(value: f64) -> f64 {
        Self::stored(value)
    }
}
