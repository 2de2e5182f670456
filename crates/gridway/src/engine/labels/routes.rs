//! The way from each corner to each hub, as the waypoints that a query copies out.
//!
//! Corners that a path can pass in one hop are left out, and each tree is laid out so that most
//! ways through it run straight down memory.

use super::hubs::{Hubs, depth_first};
use super::{pack, unpack};
use crate::Cell;
use crate::engine::jumps::{Sweeper, Target};
use crate::map::steps::{heading, steps_between};

/// Returns the waypoints as (cell, next), and for each `used` place in the trees, its waypoint.
pub(super) fn routes(sweeper: Sweeper, hubs: Hubs, used: &[bool]) -> (Vec<[u32; 2]>, Vec<u32>) {
    // Memory peaks here, so each list is freed as soon as it has served.
    let (Hubs { corners, metric, trees, labels, branches, .. }, movement) =
        (hubs, sweeper.movement);
    drop((labels, branches));
    let cell = |branch: u32| corners.cells[trees[branch as usize].corner as usize];
    let is_clear = |from: Cell, to: Cell| {
        let radius = steps_between(from, to) as u32;
        Target::new(&sweeper, to, radius).is_reached_from(&sweeper, from)
    };

    let mut hops: Vec<u32> = trees.iter().map(|branch| branch.parent).collect();
    for branch in with_ancestors(used, &hops) {
        let (here, distance) = (cell(branch), trees[branch as usize].distance);
        let mut hop = hops[branch as usize];
        while let further = hops[hop as usize]
            && further != hop
            && metric.between(here, cell(further))
                == (distance - trees[further as usize].distance).into()
            && (is_clear(here, cell(further)) || is_clear(cell(further), here))
        {
            hop = further;
        }
        hops[branch as usize] = hop;
    }

    let (mut waypoints, mut firsts) = (Waypoints(Vec::new()), vec![0; trees.len()]);
    for branch in with_ancestors(used, &hops) {
        let (here, hop) = (cell(branch), hops[branch as usize]);
        if hop == branch {
            firsts[branch as usize] = waypoints.0.len() as u32;
            waypoints.0.push([pack(here), firsts[branch as usize]]);
            continue;
        }
        let (there, next) = (cell(hop), firsts[hop as usize]);
        let (forward, backward) =
            (movement.canonical_turn(here, there), movement.canonical_turn(there, here));
        // Of the two orders of the steps, one may run on into the next leg, which saves a turn.
        let turn = if !is_clear(here, there)
            || waypoints.runs_into(backward, next) && is_clear(there, here)
        {
            backward
        } else {
            forward
        };
        let next = if turn == here || turn == there { next } else { waypoints.add(turn, next) };
        firsts[branch as usize] = waypoints.add(here, next);
    }

    drop((trees, hops));
    let (places, _) = depth_first(&waypoints.0.iter().map(|&[_, next]| next).collect::<Vec<_>>());
    let mut laid_out = vec![[0; 2]; places.len()];
    for (&[cell, next], &place) in waypoints.0.iter().zip(&places) {
        laid_out[place as usize] = [cell, places[next as usize]];
    }
    firsts.iter_mut().for_each(|first| *first = places.get(*first as usize).copied().unwrap_or(0));
    (laid_out, firsts)
}

/// The `used` nodes of a forest and all their ancestors, parents first.
fn with_ancestors(used: &[bool], parents: &[u32]) -> impl Iterator<Item = u32> + use<> {
    let mut needed = used.to_vec();
    for (node, &parent) in parents.iter().enumerate().rev() {
        needed[parent as usize] |= needed[node];
    }
    (0..).zip(needed).filter_map(|(node, needed)| needed.then_some(node))
}

struct Waypoints(Vec<[u32; 2]>);

impl Waypoints {
    /// Whether a line from a cell to a waypoint carries on without a turn there.
    fn runs_into(&self, cell: Cell, waypoint: u32) -> bool {
        let [at, next] = self.0[waypoint as usize];
        heading(cell, unpack(at)) == heading(unpack(at), unpack(self.0[next as usize][0]))
    }

    fn add(&mut self, cell: Cell, next: u32) -> u32 {
        let next = if self.runs_into(cell, next) { self.0[next as usize][1] } else { next };
        self.0.push([pack(cell), next]);
        self.0.len() as u32 - 1
    }
}
