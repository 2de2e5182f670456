//! Which steps can be part of a shortest path, for many cells of a row at once.
//!
//! A finished A* tells what each cell must cost to reach if it is on a shortest path, its *level*:
//! its G if it is closed, and otherwise the total less its H, since every cell with a lower F is
//! closed. The shortest paths are just those whose every step makes up the difference in level.
//!
//! Open ground has a vast *plateau* of cells whose F is the total, and A* closes few of them. There
//! a step keeps the level only if it heads for the goal, which is tested a word of cells at a time.

use std::ops::Range;

use crate::Cell;
use crate::map::steps::{STEPS, moved};
use crate::map::{Bits, Ground, Id, Layout, Metric, Movement, WINDOW, ones};
use crate::search::{Aim, Goals, Price, Prices};

/// Some cells of one row: bit `i` is for the column `left + i`, and is 0 if that is off the map.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub row: usize,
    pub left: isize,
    pub cells: u64,
}

impl Strip {
    /// With room on both sides.
    pub fn of_cell((row, col): Cell) -> Self {
        Self { row, left: col as isize - WINDOW as isize / 2, cells: 1 << (WINDOW / 2) }
    }

    #[inline(always)]
    pub fn id(self, layout: Layout) -> Id {
        layout.id((self.row, 0)).wrapping_add(self.left as u32)
    }

    /// The bits for a range of columns.
    #[inline(always)]
    pub fn within(self, cols: Range<isize>) -> u64 {
        let below = |col: isize| (1 << (col - self.left).clamp(0, WINDOW as isize)) - 1;
        below(cols.end) & !below(cols.start)
    }

    #[inline(always)]
    fn cell(self, bit: usize) -> Cell {
        (self.row, bit.wrapping_add_signed(self.left))
    }
}

/// Past any column, with room to spare for arithmetic.
const FAR: isize = isize::MAX / 2;

/// Bounds on the row, the column, their sum and their difference, ends included.
struct Octagon([(isize, isize); 4]);

impl Octagon {
    /// Room for every path that steps from one of `cells` on to the plateau, and then heads for
    /// another. Such a path never turns back along the axes that the metric measures.
    fn around(cells: impl Iterator<Item = Cell>, metric: Metric) -> Self {
        let mut bounds = [(FAR, -FAR); 4];
        for (row, col) in cells.map(|(row, col)| (row as isize, col as isize)) {
            for (bound, place) in bounds.iter_mut().zip([row, col, col + row, col - row]) {
                *bound = (bound.0.min(place - 2), bound.1.max(place + 2));
            }
        }
        if metric.diagonal == metric.straight {
            bounds[..2].fill((-FAR, FAR));
        } else if metric.diagonal == 2 * metric.straight {
            bounds[2..].fill((-FAR, FAR));
        }
        Self(bounds)
    }

    #[inline(always)]
    fn cells_in(&self, strip: Strip) -> u64 {
        let (row, [rows, cols, sums, differences]) = (strip.row as isize, self.0);
        let first = cols.0.max(sums.0 - row).max(differences.0 + row);
        let last = cols.1.min(sums.1 - row).min(differences.1 + row);
        if (rows.0..=rows.1).contains(&row) { strip.within(first..last + 1) } else { 0 }
    }
}

/// A finished search.
pub(crate) struct Searched<'a, C> {
    pub ground: Ground<'a>,
    pub prices: Prices<'a>,
    pub aim: &'a Goals,
    pub start: Cell,
    pub total: C,
    /// The G of a closed cell.
    pub g: &'a dyn Fn(Cell) -> C,
    /// The goal that the plateau slopes to, if there is just one.
    pub goal: Option<Cell>,
}

impl<C: Price> Searched<'_, C> {
    /// Lends the steps to `read`. `inner` is scratch for the `closed` cells, and is empty before and after.
    pub(super) fn with_steps<R>(
        &self,
        closed: impl Iterator<Item = Cell> + Clone,
        inner: &mut Bits,
        read: impl FnOnce(&ShortestSteps<C>) -> R,
    ) -> R {
        let &Self { ground, prices, aim, start, total, g, goal } = self;
        let (layout, movement) = (ground.map.layout(), ground.map.movement());
        closed.clone().for_each(|cell| inner.set(layout.id(cell), true));
        let plateau = goal.map(|goal| {
            (goal, Octagon::around(closed.clone().chain([start, goal]), prices.metric))
        });
        let steps = ShortestSteps {
            ground,
            layout,
            movement,
            prices,
            aim,
            start,
            total,
            g,
            inner,
            plateau,
        };
        let result = read(&steps);
        closed.for_each(|cell| inner.set(layout.id(cell), false));
        result
    }
}

pub(super) struct ShortestSteps<'a, C> {
    pub ground: Ground<'a>,
    layout: Layout,
    movement: Movement,
    prices: Prices<'a>,
    aim: &'a Goals,
    pub start: Cell,
    pub total: C,
    g: &'a dyn Fn(Cell) -> C,
    inner: &'a Bits,
    plateau: Option<(Cell, Octagon)>,
}

impl<C: Price> ShortestSteps<'_, C> {
    #[inline(always)]
    pub fn level(&self, cell: Cell) -> Option<C> {
        if self.inner.get(self.layout.id(cell)) {
            return Some((self.g)(cell));
        }
        let least = C::of_length(&self.prices, self.prices.metric.between(self.start, cell));
        let level = self.total.minus(self.aim.estimate(&self.prices, cell))?;
        (least < level || least.ties(level, self.total)).then_some(level)
    }

    /// The first cell that is wanted, of those to which a shortest path can run straight from `from`.
    pub fn find_ahead(&self, from: Cell, is_wanted: &mut dyn FnMut(Id) -> bool) -> Option<Cell> {
        let legal = |id| self.movement.legal(self.ground.around(id));
        let first = (from, self.layout.id(from), self.level(from)?);
        ones(legal(first.1)).find_map(|direction| {
            let (mut cell, mut id, mut before) = first;
            loop {
                cell = moved(cell, direction, 1);
                let (to, after) = (self.layout.id(cell), self.level(cell)?);
                let step = C::of_step(&self.prices, id, to, direction % 2 == 1);
                after.ties(before + step, self.total).then_some(())?;
                if is_wanted(to) {
                    return Some(cell);
                }
                (legal(to) >> direction & 1 != 0).then_some(())?;
                (id, before) = (to, after);
            }
        })
    }

    /// Whether a legal step makes up the difference in level.
    #[inline(always)]
    fn keeps_level(&self, from: Cell, to: Cell, is_diagonal: bool) -> bool {
        let step = C::of_step(&self.prices, self.layout.id(from), self.layout.id(to), is_diagonal);
        let (Some(before), Some(after)) = (self.level(from), self.level(to)) else { return false };
        after.ties(before + step, self.total)
    }

    /// The cells one step in a direction from those of a strip, from which a shortest path can step
    /// back to them. Those in `skipped` are left out.
    #[inline(always)]
    pub fn before(&self, strip: Strip, direction: usize, skipped: &Bits) -> Strip {
        let (down, right) = STEPS[direction % 8];
        let (id, offset) = (strip.id(self.layout), self.layout.offset(direction));
        let open = |offset: u32| self.ground.window(id.wrapping_add(offset), WINDOW);
        let mut cells = strip.cells & open(offset) & !skipped.window(id.wrapping_add(offset));
        if direction % 2 == 1 && !self.movement.allows_diagonal(false, false) {
            let (one, other) = (open(right as u32), open(offset.wrapping_sub(right as u32)));
            cells &=
                if self.movement.allows_diagonal(true, false) { one | other } else { one & other };
        }
        let (row, left) = (strip.row.wrapping_add(down as usize), strip.left + right as isize);
        let mut next = Strip { row, left, cells };
        if cells == 0 {
            return next;
        }
        let mut doubtful = cells;
        if let Some((goal, area)) = &self.plateau {
            let (inner, next_inner) =
                (self.inner.window(id), self.inner.window(id.wrapping_add(offset)));
            let outward = match cells & !inner & !next_inner {
                0 => 0,
                _ => self.outward(strip, *goal, direction) & area.cells_in(next),
            };
            if C::IS_EXACT {
                // F never falls along a path, so no path goes from the plateau to an inner cell.
                next.cells &= next_inner | outward & !inner;
                doubtful = next.cells & next_inner;
            } else {
                next.cells &= next_inner | outward | inner;
                doubtful = next.cells;
            }
        }
        for bit in ones(doubtful) {
            next.cells ^=
                u64::from(!self.keeps_level(next.cell(bit), strip.cell(bit), direction % 2 == 1))
                    << bit;
        }
        next
    }

    /// The cells of a strip's row that a ray along the plateau can run through unchecked.
    #[inline(always)]
    pub fn plain(&self, strip: Strip) -> u64 {
        let (ground, Some((_, area))) = (self.ground, &self.plateau) else { return 0 };
        let id = strip.id(ground.map.layout());
        let plain = ground.window(id, WINDOW) & !self.inner.window(id) & area.cells_in(strip);
        if C::IS_EXACT { plain } else { 0 }
    }

    /// The cells of a strip's row from which a step in this direction adds its full length to H.
    #[inline(always)]
    fn outward(&self, strip: Strip, goal: Cell, direction: usize) -> u64 {
        let (metric, (down, right)) = (self.prices.metric, STEPS[direction % 8]);
        let (rows, col) = (strip.row as isize - goal.0 as isize, goal.1 as isize);
        let ahead = down as isize * rows;
        let beyond = |gap: isize| match right {
            0 => 0,
            1 => strip.within(col + gap..FAR),
            _ => strip.within(-FAR..col - gap + 1),
        };
        let is_diagonal = direction % 2 == 1;
        if metric.diagonal == 2 * metric.straight
            || is_diagonal && metric.diagonal > metric.straight
        {
            // Every step counts that does not lead back towards the goal's row or column.
            let cells = if right == 0 { u64::MAX } else { beyond(0) };
            if ahead < 0 { 0 } else { cells }
        } else {
            // The step must add to the greater of the two distances.
            beyond(rows.abs())
                | if down == 0 { 0 } else { strip.within(col - ahead..col + ahead + 1) }
        }
    }
}
