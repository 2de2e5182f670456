//! The open cells that are nearest to some others in a straight line.

use crate::Cell;
use crate::map::steps::squared_distance;
use crate::map::{Ground, Id, Rectangle, WINDOW, ones};

/// Radii that double until they take in the whole map. Looking that far in turn keeps the work in
/// line with the distance that is found.
pub(super) fn radii(ground: Ground) -> impl Iterator<Item = usize> + use<> {
    let across = ground.map.layout().rows() + ground.map.layout().cols();
    std::iter::successors(Some(2), move |&radius| (radius < across).then(|| 2 * radius))
}

/// All the open cells that tie for nearest to any of `centres`, in reading order.
pub(super) fn nearest_open(ground: Ground, centres: &[Cell]) -> Vec<Cell> {
    let within = |radius| nearest_within(ground, centres, radius, |_| true);
    radii(ground).map(within).find(|cells| !cells.is_empty()).unwrap_or_default()
}

/// The same, no farther than `radius`, and among the cells that pass a test. The test must be the
/// same all along a run of open cells in a row, as only the nearest cell of each run is tried.
pub(super) fn nearest_within(
    ground: Ground,
    centres: &[Cell],
    radius: usize,
    passes: impl Fn(Id) -> bool,
) -> Vec<Cell> {
    let layout = ground.map.layout();
    let (mut least, mut nearest) = ((radius as u64).pow(2), Vec::new());
    for &centre in centres {
        let point = Rectangle::of_cell(centre);
        for row in point.grown(radius, radius, layout).rows {
            let Some(spare) = least.checked_sub(point.gap((row, 0)).0.pow(2)) else { continue };
            let half = spare.isqrt() as usize;
            let cols = point.grown(half, half, layout).cols;
            for left in cols.clone().step_by(WINDOW as usize) {
                let count = (cols.end - left).min(WINDOW as usize);
                let open = ground.window(layout.id((row, left)), count as u32);
                for (first, last) in ones(open & !(open << 1)).zip(ones(open & !(open >> 1))) {
                    let cell = (row, centre.1.clamp(left + first, left + last));
                    let distance = squared_distance(cell, centre);
                    if distance <= least && passes(layout.id(cell)) {
                        if distance < least {
                            nearest.clear();
                        }
                        least = distance;
                        nearest.push(cell);
                    }
                }
            }
        }
    }
    nearest.sort_unstable();
    nearest.dedup();
    nearest
}

/// The open cells that are just as near to one of `centres` as `cell` is, in reading order.
pub(super) fn as_near_as(ground: Ground, centres: &[Cell], cell: Cell) -> Vec<Cell> {
    let layout = ground.map.layout();
    let square = centres.iter().map(|&centre| squared_distance(cell, centre)).min().unwrap_or(0);
    let (radius, mut ring) = (square.isqrt() as usize, Vec::new());
    for &centre in centres {
        for row in Rectangle::of_cell(centre).grown(radius, radius, layout).rows {
            let half = (square - squared_distance((row, centre.1), centre)).isqrt() as usize;
            let sides = [(row, centre.1.wrapping_sub(half)), (row, centre.1 + half)];
            ring.extend(sides.into_iter().filter(|&side| {
                layout.contains(side)
                    && ground.is_open(layout.id(side))
                    && squared_distance(side, centre) == square
            }));
        }
    }
    ring.sort_unstable();
    ring.dedup();
    ring
}
