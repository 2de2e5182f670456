//! The cells within a cost limit, at a price that follows their number and not the map's size.

use super::open_ids;
use crate::engine::wave::{Task, Until, spread};
use crate::lattice::Travel;
use crate::map::{Map, within_limit};
use crate::{Cell, Error, Result};

pub(crate) fn range(
    map: &Map,
    cells: &[Cell],
    limit: f64,
    travel: Travel,
) -> Result<Vec<(Cell, f64)>> {
    if limit < 0.0 || limit.is_nan() {
        return Err(Error::BadLimit(limit));
    }
    let (sources, limit) = (open_ids(map, cells)?, within_limit(limit));
    Ok(spread(Task::new(map, &sources, travel, Until::Total(limit)), |totals| {
        let ids = totals.within(limit).into_iter();
        ids.map(|id| (map.layout().cell(id), totals.total(id))).collect()
    })?)
}
