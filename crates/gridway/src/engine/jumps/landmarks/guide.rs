//! What the landmarks tell one query: a bound on the way from any corner to its goal.

use super::{Bearings, GROUP, Group, LONGEST, Landmarks};
use crate::Cell;
use crate::engine::jumps::sweep::Jump;
use crate::map::Metric;
use crate::search::Node;
use crate::support::hints::prefetch;
use crate::support::scratch::with_scratch;
use crate::support::simd::with_simd;

pub(in crate::engine::jumps) struct Guide<'a> {
    pub(super) landmarks: &'a Landmarks,
    pub(super) region: u32,
    /// The one or two groups in use: the corners' bearings, and the goal's.
    first: (&'a [Bearings], Bearings),
    second: Option<(&'a [Bearings], Bearings)>,
    /// The search's units in one of the landmarks', times 2^30.
    scale: u64,
}

impl Landmarks {
    /// Bounds on the way to `goal`, in the step lengths of `metric`, for a search that begins near
    /// the corner `near`. `None` if the goal's sweep meets no corner, or passes `radius`.
    pub(in crate::engine::jumps) fn guide<'a>(
        &'a self,
        near: Node,
        goal: Cell,
        metric: Metric,
        radius: u32,
    ) -> Option<Guide<'a>> {
        with_scratch(|jumps: &mut Vec<Jump>| {
            let reach = self.sweeper().sweep_all(goal, radius, jumps);
            let far = self.numbers.rank(jumps.first().filter(|_| reach <= radius)?.id);
            let region = self.regions[far as usize];
            // The groups that lie most nearly in line with the ends give nearly all of the bound.
            let best = |except| {
                let gap = |group: &Group| {
                    gaps(group.bearings[near as usize], group.bearings[far as usize])
                        .into_iter()
                        .max()
                };
                let others =
                    self.groups.iter().enumerate().filter(|&(place, _)| Some(place) != except);
                others.max_by_key(|(_, group)| gap(group))
            };
            let (place, first) = best(None)?;
            let located =
                |group: &'a Group| (&group.bearings[..], self.bearings(group, region, goal, jumps));
            let (first, second) =
                (located(first), best(Some(place)).map(|(_, group)| located(group)));
            // No step may come out longer in the landmarks' units, or the bound could overestimate.
            let scale = match metric == self.units {
                true => 1 << 30,
                false => ((metric.straight << 30) / self.units.straight)
                    .min((metric.diagonal << 30) / self.units.diagonal),
            };
            Some(Guide { landmarks: self, region, first, second, scale })
        })
    }

    /// The bearings of any open cell, from all the `jumps` of its sweep.
    pub(super) fn bearings(
        &self,
        group: &Group,
        region: u32,
        cell: Cell,
        jumps: &[Jump],
    ) -> Bearings {
        let mut bearings = [LONGEST as i32; GROUP];
        with_simd(
            #[inline(always)]
            || {
                for jump in jumps {
                    let beyond = group.bearings[self.numbers.rank(jump.id) as usize];
                    let length = jump.length(self.units).min(LONGEST) as i32;
                    bearings =
                        std::array::from_fn(|lane| bearings[lane].min(beyond[lane] + length));
                }
            },
        );
        bearings[group.targets.len()..].fill(0);
        // A landmark may also be in plain view, unless some corner is too far from it for that.
        let nearby = jumps.first().map(|jump| {
            (group.bearings[self.numbers.rank(jump.id) as usize], jump.length(self.units))
        });
        let (beyond, length) = nearby.unwrap_or_default();
        for ((bearing, targets), beyond) in bearings.iter_mut().zip(&group.targets).zip(beyond) {
            let target = &targets[region as usize];
            let direct = self.units.between(cell, target.cell);
            if beyond as u64 <= direct + length && target.is_reached_from(&self.sweeper(), cell) {
                *bearing = direct.min(LONGEST) as i32;
            }
        }
        bearings
    }
}

impl Guide<'_> {
    /// A length that no path from this corner of the unedited map to the goal is below.
    #[inline(always)]
    pub fn bound(&self, corner: Node) -> u64 {
        let of = |(corners, goal): &(&[Bearings], Bearings)| gaps(corners[corner as usize], *goal);
        let mut widest = of(&self.first);
        if let Some(second) = &self.second {
            let gaps = of(second);
            widest = std::array::from_fn(|lane| widest[lane].max(gaps[lane]));
        }
        self.scaled(widest)
    }

    /// The same for a cell with these bearings, where there is only one group.
    #[inline(always)]
    pub(super) fn bound_from(&self, bearings: Bearings) -> u64 {
        self.scaled(gaps(bearings, self.first.1))
    }

    #[inline(always)]
    fn scaled(&self, gaps: Bearings) -> u64 {
        let gap = gaps.into_iter().fold(0, i32::max);
        ((u128::from(gap as u32) * u128::from(self.scale)) >> 30) as u64
    }

    #[inline(always)]
    pub fn prefetch(&self, corner: Node) {
        prefetch(self.first.0, corner as usize);
        self.second.inspect(|second| prefetch(second.0, corner as usize));
    }
}

#[inline(always)]
fn gaps(one: Bearings, other: Bearings) -> Bearings {
    std::array::from_fn(|lane| (one[lane] - other[lane]).abs())
}
