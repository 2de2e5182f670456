//! Best-first search: the loop, its open lists and records, and the textbook A* over cells.

mod best_first;
mod buckets;
mod cells;
mod goals;
mod heuristic;
mod nodes;
mod numbering;
mod open_list;
mod prices;
mod textbook;

pub(crate) use best_first::{Cost, Observer, Search, Space, Stop};
pub(crate) use buckets::Buckets;
pub(crate) use cells::{Aim, Cells};
pub(crate) use goals::Goals;
pub use heuristic::Heuristic;
pub(crate) use nodes::{Node, Nodes};
pub(crate) use numbering::{BLOCK_CELLS, Blocks, Numbering, Sparse};
pub use open_list::OpenList;
pub(crate) use open_list::{Entry, Heap, Queue};
pub(crate) use prices::{Price, Prices};
pub use textbook::{AStar, Event, EventKind};
