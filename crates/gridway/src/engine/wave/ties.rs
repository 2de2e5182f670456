//! Where a diagonal step is as short as a straight one, many ways tie, and most of them zigzag.
//! After the search, a cell that a straighter step reaches at the same total is given that step.

use std::hint::select_unpredictable;

use super::moves::{DIRECTIONS, Moves};
use super::task::Task;
use super::totals::Totals;
use crate::map::{Id, ones};

/// Totals that differ by less than this share are the same prices added up in another order.
const ROUNDING: f64 = 1e-15;
/// The most ways to undo some of a step's axes, but not all.
const MOST_PARTS: usize = 6;
/// A direction that no lattice has, and that leads nowhere.
const NOWHERE: u8 = DIRECTIONS as u8 - 1;

pub(super) struct Straightener<'a> {
    /// The search's moves, turned round.
    back: Moves<'a>,
    /// For each direction, the ways back that undo only some of its axes, with the straightest last.
    parts: [[u8; MOST_PARTS]; DIRECTIONS],
    part_count: usize,
    length: f64,
}

impl<'a> Straightener<'a> {
    /// `None` if the rules give no such ties.
    #[inline]
    pub fn new(task: &Task<'a>) -> Option<Self> {
        let rules = &task.ground.map.rules;
        if rules.diagonal_cost != 1.0 || rules.hex.is_some() {
            return None;
        }
        let back = Moves::new(task, task.travel.reversed());
        let mut parts = [[NOWHERE; MOST_PARTS]; DIRECTIONS];
        let mut part_count = 0;
        for direction in ones(back.directions & !back.by_axes[2]) {
            let (whole, mut count) = (back.delta(direction), 0);
            for way in back.by_axes.into_iter().flat_map(|group| ones(group & back.directions)) {
                let part = back.delta(way).map(|size| -size);
                if part != whole && (0..3).all(|axis| part[axis] == 0 || part[axis] == whole[axis])
                {
                    (parts[direction][count], count) = (way as u8, count + 1);
                }
            }
            part_count = part_count.max(count);
        }
        Some(Self { length: back.length(0), back, parts, part_count })
    }

    #[inline(always)]
    pub fn straighten(&self, id: Id, totals: &mut Totals) {
        let (back, total) = (&self.back, totals.total(id));
        let Some(direction) = totals.parents.direction(id).filter(|_| total.is_finite()) else {
            return;
        };
        let (costs, [own_share, share]) = (&back.ground.map.costs, back.shares);
        let (own, most, mut best) =
            (own_share * costs.get(id), total + ROUNDING * total.abs(), NOWHERE);
        for &way in &self.parts[usize::from(direction)][..self.part_count] {
            let neighbour = id.wrapping_add(back.offsets[usize::from(way) % DIRECTIONS]);
            let before = totals.total(neighbour);
            let offer = before + (own + share * costs.get(neighbour)) * self.length;
            // The step must cost something, or two cells could become each other's parent.
            best = select_unpredictable((before < total) & (offer <= most), way, best);
        }
        // That price took no account of slopes, corners or barred steps.
        if best != NOWHERE && !back.is_irregular(id) {
            let (way, step) = (usize::from(best), back.step(id, best.into()));
            let is_legal = back.by_axes[2] >> way & 1 != 0 || back.legal(id, 1 << way) != 0;
            if is_legal && totals.total(step.neighbour) + step.price <= most {
                totals.parents.set(id, Some((back.opposite(way), step.neighbour)));
            }
        }
    }
}
