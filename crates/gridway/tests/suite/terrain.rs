//! Seeded weighted maps for the property tests.

use fastrand::Rng;
use gridway::Charge;

use crate::maps::{random_cell, random_map};
use crate::oracle::Map;

/// Costs of one kind, so that each way of storing and of sorting them gets its turn.
fn random_cost(random: &mut Rng, kind: usize) -> f64 {
    match kind {
        0 => f64::from(random.u8(1..)),
        1 => f64::from(random.u8(1..4)),
        2 => f64::from(random.u8(..3)),
        3 => f64::from(1.0 + 9.0 * random.f32()),
        4 => random.f64(),
        5 => 10f64.powf(15.0 * random.f64() - 6.0),
        6 => [0.0, -0.0, 1e-6, 1.0, 1e9][random.usize(..5)],
        7 => [1e-300, 1e-30, 1.0, 1e30, gridway::MAX_COST][random.usize(..5)],
        8 => 1.0 + 1e-9 * random.f64(),
        _ => [1.0, 1.0, 1.0, 0.5, 4.0, 1e6][random.usize(..6)],
    }
}

/// Walls or none, under any rules, with a cost for each cell or with patches on even ground.
pub fn random_terrain(random: &mut Rng, longest_side: usize) -> Map {
    let mut map = random_map(random, longest_side);
    map.rules.charge = if random.bool() { Charge::Entered } else { Charge::Mean };
    if random.u8(..4) == 0 {
        map.costs.fill(1.0);
    }
    let kind = random.usize(..10);
    let mut costs = vec![random_cost(random, kind); map.costs.len()];
    if random.bool() {
        costs.fill_with(|| random_cost(random, kind));
    } else {
        for _ in 0..random.usize(..8) {
            let ((top, left), cost) = (random_cell(random, &map), random_cost(random, kind));
            let bottom = map.rows.min(top + random.usize(1..=map.rows / 2 + 1));
            let right = map.cols.min(left + random.usize(1..=map.cols / 2 + 1));
            (top..bottom).for_each(|row| costs[row * map.cols..][left..right].fill(cost));
        }
    }
    let open = map.costs.iter_mut().zip(costs).filter(|(old, _)| old.is_finite());
    open.for_each(|(old, cost)| *old = cost);
    map
}
