//! Numbers rounded for reading. The text and the page both take theirs from here.

use super::steps::Change;

/// The decimals to show of a number: two, or enough for three figures below 0.1.
fn decimals(value: f64) -> i32 {
    if 0.0 < value && value < 0.1 { 2 - value.log10().floor() as i32 } else { 2 }
}

fn to_decimals(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals.abs());
    let rounded = match decimals {
        0.. => (value * scale).round() / scale,
        _ => (value / scale).round() * scale,
    };
    // The scale overflows at the far ends of the range of a float.
    if rounded.is_finite() { rounded } else { value }
}

pub(super) fn rounded(value: f64) -> f64 {
    to_decimals(value, decimals(value))
}

pub(super) fn to_figures(value: f64, figures: i32) -> f64 {
    if value == 0.0 { 0.0 } else { to_decimals(value, figures - 1 - value.log10().floor() as i32) }
}

impl Change {
    /// F, G and H, rounded so that they still add up.
    ///
    /// F is rounded on its own, so that equal Fs look equal and the heap looks ordered. G is rounded
    /// to the same place. H is only an estimate, so it takes what is left, and its last digit can be
    /// one off.
    pub(super) fn shown(&self) -> [f64; 3] {
        let decimals = decimals(self.f);
        let [f, g] = [self.f, self.g].map(|value| to_decimals(value, decimals));
        [f, g, to_decimals(f - g, decimals)]
    }
}
