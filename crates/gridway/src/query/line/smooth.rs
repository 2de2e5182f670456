//! Pulls a path tight, into a line at any angle.
//!
//! Each bend in turn is dropped, moved, or cut into two, until none can be. A change is kept only
//! if its new lines are clear and cost no more, so the result is legal and never dearer.

use super::Margin;
use super::sight::{length, line_cost};
use crate::Cell;
use crate::map::Ground;
use crate::map::steps::{STEPS, steps_between};
use crate::path::Path;

/// Costs within this share of each other are equal, apart from rounding.
const ROUNDING: f64 = 1e-12;

/// A bend that adds less than this share to a straight line is not worth moving.
const NEARLY_STRAIGHT: f64 = 0.004;

/// Later rounds gain next to nothing, and a limit keeps the time in line with the path.
const ROUNDS: usize = 6;

#[derive(Clone, Copy)]
struct Bend {
    cell: Cell,
    /// The cost of the line that leads to it.
    cost: f64,
    /// Whether it has been found to be at its best, since it or a neighbour last changed.
    is_settled: bool,
}

impl Bend {
    fn new(cell: Cell, cost: f64) -> Self {
        Self { cell, cost, is_settled: false }
    }
}

pub(crate) fn smooth(path: &mut Path, ground: Ground, margin: Option<Margin>) {
    let leg = |leg: &[Cell]| {
        Bend::new(leg[1], line_cost(ground, leg[0], leg[1]).expect("the path is legal"))
    };
    let mut line = vec![Bend::new(path.waypoints[0], 0.0)];
    line.extend(path.waypoints.windows(2).map(leg));
    let puller = Puller { ground, margin };
    while puller.drop_bends(&mut line) {}
    for _ in 0..ROUNDS {
        if !puller.move_bends(&mut line) {
            break;
        }
    }
    while puller.drop_bends(&mut line) {}
    path.cost = path.cost.min(line.iter().map(|bend| bend.cost).sum());
    path.line = Some(line.iter().map(|bend| bend.cell).collect());
}

struct Puller<'a> {
    ground: Ground<'a>,
    margin: Option<Margin<'a>>,
}

impl Puller<'_> {
    /// The cost of each line through `cells`, if all are legal and the sum is within `limit`. The
    /// first cell is open, and leads nowhere from itself.
    fn price<const N: usize>(&self, from: Cell, cells: [Cell; N], limit: f64) -> Option<[Bend; N]> {
        let map = self.ground.map;
        let before = |place: usize| if place == 0 { from } else { cells[place - 1] };
        let lengths = (0..N).map(|place| length(&map.rules, before(place), cells[place]));
        if lengths.sum::<f64>() * map.least_rate() > limit {
            return None;
        }
        let (mut bends, mut spent) = (cells.map(|cell| Bend::new(cell, 0.0)), 0.0);
        for (place, bend) in bends.iter_mut().enumerate() {
            bend.cost = line_cost(self.ground, before(place), bend.cell)?;
            spent += bend.cost;
            (spent <= limit).then_some(())?;
        }
        let keeps =
            |margin: Margin| (0..N).all(|place| margin.is_kept(before(place), cells[place]));
        self.margin.is_none_or(keeps).then_some(bends)
    }

    /// The line that replaces a bend, if it is as cheap.
    fn shortcut(&self, from: Cell, bend: Bend, to: Bend) -> Option<Bend> {
        self.price(from, [to.cell], (bend.cost + to.cost) * (1.0 + ROUNDING)).map(|[to]| to)
    }

    /// Drops bends, but no two in a row. Lines then double in length with each call, where growing
    /// one a bend at a time would take quadratic time. Returns whether any was dropped.
    fn drop_bends(&self, line: &mut Vec<Bend>) -> bool {
        let (count, mut kept, mut place) = (line.len(), 1, 1);
        while place < count {
            let shortcut = (place + 1 < count && !line[place].is_settled)
                .then(|| self.shortcut(line[kept - 1].cell, line[place], line[place + 1]))
                .flatten();
            line[kept] = shortcut.unwrap_or(line[place]);
            (kept, place) = (kept + 1, place + 1 + usize::from(shortcut.is_some()));
        }
        line.truncate(kept);
        kept < count
    }

    /// Improves each bend that is not settled. Returns whether any changed.
    fn move_bends(&self, line: &mut Vec<Bend>) -> bool {
        let mut ahead = std::mem::take(line).into_iter();
        line.extend(ahead.by_ref().take(2));
        let mut has_changed = false;
        for mut to in ahead {
            let mut bend = line.pop().expect("a bend");
            let from = line.last_mut().expect("the start");
            if bend.is_settled {
                line.extend([bend, to]);
                continue;
            }
            if let Some(to) = self.shortcut(from.cell, bend, to) {
                (from.is_settled, has_changed) = (false, true);
                line.push(to);
                continue;
            }
            let before = bend.cell;
            let map = self.ground.map;
            let least = length(&map.rules, from.cell, to.cell) * map.least_rate();
            let mut cut = None;
            if bend.cost + to.cost > least * (1.0 + NEARLY_STRAIGHT) {
                self.slide(from.cell, &mut bend, &mut to);
                cut = self.cut(from.cell, bend, to);
            }
            bend.is_settled = bend.cell == before && cut.is_none();
            from.is_settled &= bend.is_settled;
            has_changed |= !bend.is_settled;
            match cut {
                Some(bends) => line.extend(bends),
                None => line.extend([bend, to]),
            }
        }
        has_changed
    }

    /// Moves a bend along each of its lines in halving strides, and then to a neighbour.
    fn slide(&self, from: Cell, bend: &mut Bend, to: &mut Bend) {
        let end = to.cell;
        let mut try_at = |bend: &mut Bend, cell: Cell| {
            let limit = (bend.cost + to.cost) * (1.0 - ROUNDING);
            if self.ground.map.is_open(cell)
                && let Some(better) = self.price(from, [cell, end], limit)
            {
                [*bend, *to] = better;
            }
        };
        for end in [from, end] {
            for stride in strides(steps_between(bend.cell, end)) {
                try_at(bend, along(bend.cell, end, stride));
            }
        }
        for (down, right) in STEPS {
            let (row, col) = bend.cell;
            try_at(bend, (row.wrapping_add(down as usize), col.wrapping_add(right as usize)));
        }
    }

    /// Replaces a bend by one on each of its lines, as far from it as will do.
    fn cut(&self, from: Cell, bend: Bend, to: Bend) -> Option<[Bend; 3]> {
        let room = steps_between(from, bend.cell).min(steps_between(bend.cell, to.cell));
        strides(room).find_map(|stride| {
            let [one, other] = [from, to.cell].map(|end| along(bend.cell, end, stride));
            self.price(from, [one, other, to.cell], (bend.cost + to.cost) * (1.0 - ROUNDING))
        })
    }
}

/// Half of a distance, a quarter, and so on down to 1.
fn strides(steps: usize) -> impl Iterator<Item = usize> {
    let half = |&steps: &usize| (steps > 1).then_some(steps / 2);
    std::iter::successors(half(&steps), half)
}

/// The cell nearest to the line from `from` to `to`, so many steps along it.
fn along(from: Cell, to: Cell, steps: usize) -> Cell {
    let share = (steps as f64 / steps_between(from, to).max(1) as f64).min(1.0);
    let part =
        |from: usize, to: usize| (from as f64 + share * (to as f64 - from as f64) + 0.5) as usize;
    (part(from.0, to.0), part(from.1, to.1))
}
