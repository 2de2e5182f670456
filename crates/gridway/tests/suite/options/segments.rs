//! Exact geometry of a line between two cells' centres, by a look at every cell near it.

use gridway::{Cell, Charge, Corners, Moves};

use crate::oracle::Map;

/// Twice the signed area between a line and the top left corner of a cell: 0 if it is on the line.
fn side(from: Cell, to: Cell, corner: Cell) -> i64 {
    let doubled = |place: usize, origin: usize| 2 * (place as i64 - origin as i64);
    (doubled(corner.0, from.0) - 1) * doubled(to.1, from.1)
        - (doubled(corner.1, from.1) - 1) * doubled(to.0, from.0)
}

fn bounding_cells(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let cols = from.1.min(to.1)..=from.1.max(to.1);
    (from.0.min(to.0)..=from.0.max(to.0))
        .flat_map(move |row| cols.clone().map(move |col| (row, col)))
}

/// Whether a line enters no wall, and passes no corner that the rule forbids.
pub fn crosses_no_wall(map: &Map, from: Cell, to: Cell) -> bool {
    let (top, left) = (from.0.min(to.0), from.1.min(to.1));
    let is_falling = (from.0 < to.0) == (from.1 < to.1);
    map.is_open(from)
        && bounding_cells(from, to).all(|(row, col)| {
            let corners = [(row, col), (row + 1, col), (row, col + 1), (row + 1, col + 1)];
            let sides = corners.map(|corner| side(from, to, corner));
            let is_entered =
                sides.iter().any(|&side| side < 0) && sides.iter().any(|&side| side > 0);
            if is_entered && !map.is_open((row, col)) {
                return false;
            }
            if sides[0] != 0 || row == top || col == left {
                return true;
            }
            let beside = [[(row - 1, col - 1), (row, col)], [(row - 1, col), (row, col - 1)]];
            let open =
                beside[usize::from(is_falling)].into_iter().filter(|&cell| map.is_open(cell));
            open.count()
                >= match (map.rules.moves, map.rules.corners) {
                    (Moves::Four, _) | (_, Corners::Strict) => 2,
                    (_, Corners::Cut) => 1,
                    (_, Corners::Squeeze) => 0,
                }
        })
}

/// The cost of a clear line, by clipping it to each cell.
pub fn cost(map: &Map, from: Cell, to: Cell) -> f64 {
    let inside = |from: usize, to: usize, place: usize| {
        let (span, offset) = (to as f64 - from as f64, place as f64 - from as f64);
        let (one, other) = ((offset - 0.5) / span, (offset + 0.5) / span);
        (one.min(other).max(0.0), one.max(other).min(1.0))
    };
    let open = bounding_cells(from, to).filter(|&cell| map.is_open(cell));
    let parts = open.map(|cell| {
        let (rows, cols) = (inside(from.0, to.0, cell.0), inside(from.1, to.1, cell.1));
        let paid = if cell == from && map.rules.charge == Charge::Entered { to } else { cell };
        (rows.1.min(cols.1) - rows.0.max(cols.0)).max(0.0) * map.costs[map.index(paid)]
    });
    let (rows, cols) = (from.0.abs_diff(to.0) as f64, from.1.abs_diff(to.1) as f64);
    let diagonal = if map.rules.moves == Moves::Four { 2.0 } else { map.rules.diagonal_cost };
    let squash = (diagonal * diagonal - 1.0).min(1.0);
    parts.sum::<f64>() * rows.max(cols).hypot(rows.min(cols) * squash.sqrt())
}

/// The least distance between a cell's centre and a line.
pub fn distance(from: Cell, to: Cell, cell: Cell) -> f64 {
    let offset = |(row, col): Cell| (row as f64 - from.0 as f64, col as f64 - from.1 as f64);
    let (line, point) = (offset(to), offset(cell));
    let share = (point.0 * line.0 + point.1 * line.1) / (line.0 * line.0 + line.1 * line.1);
    let share = share.clamp(0.0, 1.0);
    (point.0 - share * line.0).hypot(point.1 - share * line.1)
}
