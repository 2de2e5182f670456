//! Best-first search: the loop, its open lists and scratch, and the textbook A* over cells.

mod best_first;
mod buckets;
mod cells;
mod heuristic;
mod nodes;
mod open_list;
mod prices;
mod scratch;
mod textbook;

pub(crate) use best_first::{Cost, Observer, Search, Space, Stop};
pub(crate) use buckets::Buckets;
pub use heuristic::Heuristic;
pub(crate) use nodes::{Node, Nodes};
pub use open_list::OpenList;
pub(crate) use open_list::{Entry, Heap, Queue};
pub(crate) use prices::{Price, Prices};
pub(crate) use scratch::with_scratch;
pub use textbook::{AStar, Event, EventKind};
