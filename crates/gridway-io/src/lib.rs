//! Files in and out for [Gridway](gridway): map readers, query lists, writers and generators.
//!
//! [`load`] reads any supported map, and tells the format from the content:
//!
//! ```
//! use gridway_io::{LoadOptions, load_bytes};
//!
//! let map = load_bytes("maze", b"S.#\n#..\n##G\n", &LoadOptions::default())?;
//! let cost = map.grid.path_cost(map.start.unwrap(), map.goal.unwrap())?;
//! assert_eq!(cost, Some(4.0));
//! # Ok::<(), gridway_io::Error>(())
//! ```

#[cfg(doctest)]
mod manual;

mod error;
mod explain;
mod frame;
pub mod generate;
mod load;
mod map;
mod openings;
mod prepared;
mod read;
mod render;
pub mod write;

pub use error::{Error, Result};
pub use explain::Explanation;
pub use frame::{Frame, FrameParts, Point};
pub use load::{LoadOptions, Unknown, load, load_bytes};
pub use map::{Format, Map};
pub use openings::Openings;
pub use read::mazes::Mazes;
pub use read::queries::{Queries, load_queries, load_world_queries};
pub use render::{Ink, Picture, Window};
pub use write::atomic::{check_destination, write_atomically};
