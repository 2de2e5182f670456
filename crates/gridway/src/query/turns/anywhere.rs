//! The fewest turns on any lattice and at any costs, a cell at a time.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::Cell;
use crate::lattice::{LINK, Lattice, Travel, with_lattice};
use crate::map::{Ground, Hex, Id, Map};
use crate::path::{Path, trace};
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;

/// How the rays have met a cell.
struct Met {
    round: usize,
    /// The headings of the rays that have passed it, as bits.
    headings: u32,
}

/// A path to one of `ends` that costs `cost`. `total` gives the cost from the start to a cell, and
/// knows every cell of every such path.
pub(in crate::query) fn fewest_turns_anywhere(
    ground: Ground,
    start: Cell,
    ends: &[Cell],
    cost: f64,
    total: impl Fn(Cell) -> Option<f64>,
) -> Fallible<Path> {
    let (map, layout, mut checkpoint) = (ground.map, ground.map.layout(), Checkpoint::default());
    let ties = |one: f64, other: f64| (one - other).abs() <= 64.0 * f64::EPSILON * cost;
    // Each cell of each ray, with the place of the next cell towards the end.
    let mut rays: Vec<(Id, Option<usize>)> = Vec::new();
    let (mut met, mut fresh) = (FxHashMap::default(), Vec::new());
    for &end in ends.iter().filter(|&&end| total(end).is_some_and(|total| ties(total, cost))) {
        met.insert(layout.id(end), Met { round: 0, headings: u32::MAX });
        fresh.push(rays.len());
        rays.push((layout.id(end), None));
    }
    for round in 1.. {
        if let Some(&first) = fresh.iter().find(|&&place| rays[place].0 == layout.id(start)) {
            let places: Vec<_> =
                std::iter::successors(Some(first), |&place| rays[place].1).collect();
            return Ok(trace(ground, places.iter().rev().map(|&place| layout.cell(rays[place].0))));
        }
        assert!(!fresh.is_empty(), "the search's own path keeps its totals");
        let mut tips: Vec<_> = fresh.drain(..).map(|place| (place, None)).collect();
        while let Some((place, heading)) = tips.pop() {
            checkpoint.tick()?;
            let id = rays[place].0;
            let here = total(layout.cell(id)).expect("rays keep to known cells");
            with_lattice!(ground, lattice => lattice.steps(id, Travel::Inward, |step| {
                let back = straight_on(map, id, step.direction);
                let before = || total(layout.cell(step.neighbour));
                if heading.is_some_and(|heading| heading != back) || !before().is_some_and(|it| ties(it + step.price, here)) {
                    return;
                }
                let seen = match met.entry(step.neighbour) {
                    Entry::Occupied(seen) => seen.into_mut(),
                    Entry::Vacant(unseen) => {
                        fresh.push(rays.len());
                        unseen.insert(Met { round, headings: 0 })
                    }
                };
                if seen.round == round && seen.headings & 1 << back == 0 {
                    seen.headings |= 1 << back;
                    // A link is a leg by itself.
                    tips.extend((back != LINK).then_some((rays.len(), Some(back))));
                    rays.push((step.neighbour, Some(place)));
                }
            }));
        }
    }
    unreachable!("a ray reaches the start")
}

/// A direction as a number that stays the same along a straight line. Between shifted rows of
/// hexes, a step that keeps its column slants the other way from the diagonal beside it.
fn straight_on(map: &Map, id: Id, direction: u8) -> u8 {
    let is_shifted = map.rules.hex.is_some_and(|hex| hex != Hex::Axial) && direction != LINK;
    let Some(geometry) = map.geometry.as_ref().filter(|_| is_shifted) else { return direction };
    let has = |turn: u8| {
        geometry.stencil.directions(map.layout(), id) >> ((direction + turn) % 8) & 1 != 0
    };
    match (has(7), has(1)) {
        (false, true) => (direction + 7) % 8,
        (true, false) => (direction + 1) % 8,
        _ => direction,
    }
}
