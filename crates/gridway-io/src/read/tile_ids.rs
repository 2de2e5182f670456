//! Tiled keeps a tile's flips in the top four bits of its id.

use gridway::ClassCosts;

pub(super) const TILE_ID_BITS: u32 = u32::MAX >> 4;

/// A table's class without any flips, unless the costs list it as it is. Tiled's CSV files write
/// the 32 bits as a signed number, and -1 for an empty cell.
pub(super) fn without_flips(class: f64, costs: &ClassCosts) -> f64 {
    let whole = class as i64;
    let (most, least) = (i64::from(TILE_ID_BITS), -i64::from(TILE_ID_BITS / 2));
    let has_flips =
        (most + 1..=u32::MAX.into()).contains(&whole) || (i32::MIN.into()..least).contains(&whole);
    let is_flipped = has_flips && whole as f64 == class && costs.listed(whole).is_none();
    if is_flipped { (whole as u32 & TILE_ID_BITS).into() } else { class }
}
