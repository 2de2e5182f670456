//! Whether a line keeps an agent's radius from the walls all along, and not just at cell centres.

use std::array::from_fn;
use std::ops::Range;

use crate::Cell;
use crate::map::{Mask, WINDOW, ones};
use crate::query::view::{Agent, Block, Place};

/// The distance that an agent keeps, and from what.
pub(crate) struct Margin<'a> {
    agent: &'a Agent,
    walls: &'a Mask,
    obstacles: &'a [Cell],
    /// The cells under the agent that outline what it sweeps: a square's corners, or a cube's edges.
    outline: Vec<Place>,
}

impl<'a> Margin<'a> {
    /// `None` for an agent with no radius.
    pub fn of(agent: &'a Agent, walls: &'a Mask, obstacles: &'a [Cell]) -> Option<Self> {
        let is_outline = |cell: &Place| {
            let inner = (0..3).filter(|&axis| 0 < cell[axis] && cell[axis] < agent.overhang[axis]);
            inner.count() <= usize::from(agent.distances.is_volume)
        };
        (agent.radius > 0.0).then(|| {
            let under = Block::of([0; 3]).grown([0; 3], agent.overhang).places();
            Self { agent, walls, obstacles, outline: under.filter(is_outline).collect() }
        })
    }

    /// Whether the agent keeps its distance along a line whose cells are all open to it.
    pub(super) fn is_kept(&self, from: Place, to: Place) -> bool {
        let Agent { distances, radius, overhang, .. } = self.agent;
        let (space, way) = (&distances.space, from_fn::<_, 3, _>(|axis| to[axis] - from[axis]));
        let steps = way.into_iter().map(i64::abs).fold(0, i64::max);
        // Such a line is made of the grid's own steps.
        if !distances.is_hex() && way.iter().all(|size| [0, steps].contains(&size.abs())) {
            return true;
        }
        let line = Block::of(from).joined(Block::of(to));
        let reach = distances.reach(&line.grown([0; 3], *overhang), *radius);
        // Beside a slanted line, a cell can be less than a whole one farther along an axis.
        let before: Place = from_fn(|axis| reach[axis] + i64::from(axis > 0 || way[0] != 0));
        let after: Place = from_fn(|axis| before[axis] + overhang[axis]);
        let is_near = |wall| self.is_near((from, to), wall);
        let has_near_wall = |(layer, row): (i64, i64)| {
            // The shares of the line at which it is within reach of this row.
            let mut shares = [0.0f64, 1.0];
            for (axis, at) in [(0, layer), (1, row)].into_iter().filter(|it| way[it.0] != 0) {
                let [one, other] = [-after[axis], before[axis]]
                    .map(|gap| (at + gap - from[axis]) as f64 / way[axis] as f64);
                shares = [shares[0].max(one.min(other)), shares[1].min(one.max(other))];
            }
            let [one, other] = shares.map(|share| from[2] + (share * way[2] as f64) as i64);
            let cols = one.min(other) - before[2] - 1..one.max(other) + after[2] + 2;
            shares[0] <= shares[1] && self.has_wall((layer, row), cols, is_near)
        };
        let area = line.grown(before, after);
        let has_near_image = |&obstacle: &Cell| {
            space.images(space.place(obstacle)).any(|image| area.contains(image) && is_near(image))
        };
        !area.rows().any(has_near_wall) && !self.obstacles.iter().any(has_near_image)
    }

    /// Whether some columns of a row have a wall, or a place off the map, that passes a test.
    #[inline]
    fn has_wall(
        &self,
        (layer, row): (i64, i64),
        cols: Range<i64>,
        test: impl Fn(Place) -> bool,
    ) -> bool {
        let (space, open) = (&self.agent.distances.space, &self.walls.open);
        match space.id([layer, row, 0]).filter(|_| cols.start >= 0 && cols.end <= space.sides[2]) {
            Some(first) => cols.clone().step_by(WINDOW as usize).any(|left| {
                let wanted = (1 << (cols.end - left).min(WINDOW.into())) - 1;
                let walls = !open.window(first + left as u32) & wanted;
                ones(walls).any(|bit| test([layer, row, left + bit as i64]))
            }),
            None => (cols.clone().zip(space.ids((layer, row), cols)))
                .any(|(col, id)| !id.is_some_and(|id| open.get(id)) && test([layer, row, col])),
        }
    }

    /// Whether the agent comes within its radius of a wall on its way along a line.
    fn is_near(&self, (from, to): (Place, Place), wall: Place) -> bool {
        let Agent { distances, radius, .. } = self.agent;
        let dot =
            |one: [f64; 3], other: [f64; 3]| (0..3).map(|it| one[it] * other[it]).sum::<f64>();
        let line = distances.offset(from, to, wall[1]);
        self.outline.iter().any(|under| {
            let beside = distances.offset(from_fn(|axis| from[axis] + under[axis]), wall, wall[1]);
            let share = (dot(beside, line) / dot(line, line)).clamp(0.0, 1.0);
            let gap = from_fn(|axis| beside[axis] - share * line[axis]);
            dot(gap, gap) <= radius * radius
        })
    }
}
