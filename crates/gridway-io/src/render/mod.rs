//! Pictures of a map, with a path or a field on it: PNG, SVG and terminal text.
//!
//! All three paint the same ground from the same palette. Where there are more cells than pixels,
//! a pixel is the mean of its cells, and the path is drawn afterwards at the picture's own scale,
//! so that it never shrinks out of sight.

mod characters;
mod encode;
mod ground;
mod layout;
mod lines;
mod overlay;
mod palette;
mod picture;
mod plan;
mod png;
mod scale;
mod svg;
mod terminal;

pub use picture::Picture;
use scale::Scale;
pub use terminal::{Ink, Window};
