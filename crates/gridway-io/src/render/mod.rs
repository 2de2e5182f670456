//! Pictures of a map, with a path or a field on it: PNG, SVG and terminal text.
//!
//! All three paint the same ground from the same palette. Where there are more cells than pixels,
//! a pixel is the mean of its cells, and the path is drawn afterwards at the picture's own scale,
//! so that it never shrinks out of sight.

mod encode;
#[cfg(feature = "pictures")]
mod ground;
#[cfg(feature = "pictures")]
mod overlay;
mod palette;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "pictures")]
mod plan;
#[cfg(feature = "pictures")]
mod png;
mod scale;
#[cfg(feature = "pictures")]
mod svg;
#[cfg(feature = "pictures")]
mod terminal;

#[cfg(feature = "pictures")]
pub use picture::Picture;
#[cfg(feature = "pictures")]
use scale::Scale;
#[cfg(feature = "pictures")]
pub use terminal::{Ink, Window};
