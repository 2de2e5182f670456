//! Files out: maps, arrays and paths as text or binary.
//!
//! Each writer takes any [`Write`](std::io::Write), so it serves standard output and
//! [`write_atomically`](crate::write_atomically) alike.

mod arrays;
#[cfg(feature = "files")]
pub(crate) mod atomic;
mod geojson;
mod maps;
mod text;

pub use crate::prepared::index;
pub use arrays::{csv, esri, npy};
pub use geojson::geojson;
pub use maps::{MapStyle, map, scenario};
pub use text::{push_integer, push_number};
