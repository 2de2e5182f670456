//! A* over cells, one layer of F at a time, for uniform ground with walls too thick to jump past.
//!
//! A step raises F by one of six amounts, so the open list needs no heap. The first step that is
//! taken into a cell is a shortest one, so a cell needs no G, only that step's direction. That is
//! what earns this a loop of its own. With eight moves it follows canonical steps only, as
//! [jump point search](super::jumps) does.

mod marks;
mod open_list;
mod rises;

use marks::{Dense, Marks};
pub(crate) use marks::{Measured, Sparse};
use open_list::{Layers, Step};

use crate::Cell;
use crate::engine::Limits;
use crate::map::steps::{Around, squared_distance, steps_between};
use crate::map::{Ground, Id, Map, Mask, Metric, Movement, ones};
use crate::path::{Outcome, Path, Trail};
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;
use crate::support::simd::with_simd;
use crate::support::watch;

/// The mark of a closed cell, to which the direction of the step into it is added.
const CLOSED: u8 = 8;
/// A trial from each end closes a cell for every so many steps between them, within this range.
const STEPS_PER_TRIAL_CELL: usize = 8;
const TRIAL_CELLS: (usize, usize) = (8, 64);

#[derive(Default)]
pub(crate) struct LayerSearch<M> {
    pub marks: M,
    open_list: Layers,
    pub ends: (Id, Id),
    /// The cells at which it may stop, in order. They are its second end, or some equally far from that.
    goals: Vec<Id>,
    /// The lengths of the steps, as it counts them.
    pub metric: Metric,
    /// The step to take next.
    step: Step,
    /// How many cells have been closed.
    pub closed: usize,
    /// The one nearest to the goal, after its squared distance, in a search that pauses.
    nearest: (u64, Id),
}

/// A shortest path between two open cells. The search runs up to each of the `limits` on its closed
/// cells in turn, and is out of budget after the last.
pub(crate) fn route(
    map: &Map,
    ends: (Cell, Cell),
    limits: impl IntoIterator<Item = usize>,
) -> Fallible<Outcome> {
    let limits = &mut limits.into_iter();
    map.scratch.lend(|search: &mut LayerSearch<Dense>| search.route(map, &map.mask, ends, limits))
}

/// The same round the obstacles of `ground`.
pub(crate) fn route_on(
    ground: Ground,
    ends: (Cell, Cell),
    limits: impl IntoIterator<Item = usize>,
) -> Fallible<Outcome> {
    let (map, limits) = (ground.map, &mut limits.into_iter());
    map.scratch.lend(|search: &mut LayerSearch<Dense>| search.route(map, ground, ends, limits))
}

/// A shortest path to the nearest of some open cells that lie equally far from a `wall`. A search
/// that heads for the wall has the same H at each, so it closes the nearest first.
pub(crate) fn route_beside(
    ground: Ground,
    (start, wall): (Cell, Cell),
    goals: &[Cell],
    limits: Limits,
) -> Fallible<Outcome> {
    let (map, id) = (ground.map, |&cell: &Cell| ground.map.layout().id(cell));
    map.scratch.lend(|search: &mut LayerSearch<Dense>| {
        search.begin(map, (id(&start), id(&wall)))?;
        search.goals.splice(.., goals.iter().map(id));
        search.goals.sort_unstable();
        let ending = search.run_within(map, ground, limits)?;
        Ok(search.outcome(map, ending))
    })
}

/// The walls that a search goes round. A map's own are a little quicker to read than a ground's.
pub(crate) trait Walls: Copy {
    fn around(self, id: Id) -> Around;
}

impl Walls for &Mask {
    #[inline(always)]
    fn around(self, id: Id) -> Around {
        Mask::around(self, id)
    }
}

impl Walls for Ground<'_> {
    #[inline(always)]
    fn around(self, id: Id) -> Around {
        Ground::around(self, id)
    }
}

impl<M: Marks> LayerSearch<M> {
    /// A whole search, as [`route`] describes it. It may run from the goal to the start.
    pub fn route(
        &mut self,
        map: &Map,
        walls: impl Walls,
        ends: (Cell, Cell),
        limits: Limits,
    ) -> Fallible<Outcome> {
        let (start, goal) = (map.layout().id(ends.0), map.layout().id(ends.1));
        // A detour near the far end is met only after all that is cheaper has been searched. So a
        // long search begins at the end whose first cells raise F more.
        let trial_cells = (steps_between(ends.0, ends.1) / STEPS_PER_TRIAL_CELL).min(TRIAL_CELLS.1);
        let mut rise = |ends| {
            self.begin(map, ends)?;
            self.run(map, walls, trial_cells)?;
            Fallible::Ok(self.open_list.rise())
        };
        let is_backwards =
            trial_cells >= TRIAL_CELLS.0 && rise((start, goal))? < rise((goal, start))?;
        self.begin(map, if is_backwards { (goal, start) } else { (start, goal) })?;
        let ending = self.run_within(map, walls, limits)?;
        Ok(match ending {
            Some(true) if is_backwards => Outcome::Found(self.trail(map, start).finish(map)),
            ending => self.outcome(map, ending),
        })
    }

    fn run_within(
        &mut self,
        map: &Map,
        walls: impl Walls,
        mut limits: Limits,
    ) -> Fallible<Option<bool>> {
        (&mut limits).find_map(|limit| self.run(map, walls, limit).transpose()).transpose()
    }

    /// Starts a search between two open cells.
    pub fn begin(&mut self, map: &Map, ends: (Id, Id)) -> Fallible<()> {
        (self.ends, self.step) = (ends, Step { id: ends.0, direction: 0 });
        (self.closed, self.nearest) = (0, (u64::MAX, ends.0));
        self.goals.clear();
        self.goals.push(ends.1);
        // With diagonals at 1, no straight step is ruled out by a tie, so ties can stay as they are.
        let level = Metric { straight: 1, diagonal: 1 };
        self.metric = if map.rules.has_cheap_diagonals() { level } else { map.metric };
        self.open_list.begin(rises::lengths(self.metric));
        self.marks.clear(map.layout())
    }

    /// Goes on until it has closed `most_cells` in all. If it ends sooner, it says whether it
    /// reached the goal.
    pub fn run(
        &mut self,
        map: &Map,
        walls: impl Walls,
        most_cells: usize,
    ) -> Fallible<Option<bool>> {
        match map.movement() {
            Movement::Four => with_simd(
                #[inline(always)]
                || self.run_moves::<true>(map, walls, most_cells),
            ),
            _ => with_simd(
                #[inline(always)]
                || self.run_moves::<false>(map, walls, most_cells),
            ),
        }
    }

    #[inline(always)]
    fn run_moves<const FOUR: bool>(
        &mut self,
        map: &Map,
        walls: impl Walls,
        most_cells: usize,
    ) -> Fallible<Option<bool>> {
        let (layout, offsets, movement) = (map.layout(), map.layout().offsets(), map.movement());
        let Self { marks, open_list, ends: (start, end), goals, .. } = self;
        let (start, target, mut step) = (*start, layout.cell(*end), self.step);
        let near_goals = goals[0]..goals[goals.len() - 1] + 1;
        let (metric, first_f) = (self.metric, self.metric.between(layout.cell(start), target));
        for turn in self.closed..most_cells {
            Checkpoint::at(turn)?;
            let Step { id, direction } = step;
            marks.set(id, CLOSED | direction);
            let (cell, around) = (layout.cell(id), walls.around(id));
            marks.measure(id, cell, first_f + open_list.rise(), metric.between(cell, target));
            watch::expanded(|| [cell]);
            if M::PAUSES && squared_distance(cell, target) < self.nearest.0 {
                self.nearest = (squared_distance(cell, target), id);
            }
            if near_goals.contains(&id) && goals.contains(&id) {
                (*end, self.closed) = (id, turn + 1);
                return Ok(Some(true));
            }
            let outlook = rises::outlook::<FOUR>(
                target.0 as i32 - cell.0 as i32,
                target.1 as i32 - cell.1 as i32,
            );
            let steps = if FOUR {
                // Free to turn, the search mostly dives straight to the goal in its last layer.
                let is_new =
                    |to: usize| u8::from(marks.get(id.wrapping_add(offsets[to])) == 0) << to;
                movement.legal(around) & (is_new(0) | is_new(2) | is_new(4) | is_new(6))
            } else if id == start {
                movement.legal(around)
            } else {
                movement.canonical(around, direction.into())
            };
            // The open list gives back the latest of equal steps first. So the step that points
            // most nearly at the goal is added after all the others.
            let first = usize::from(outlook.towards_goal) + 1;
            for direction in ones(steps.rotate_right(first as u32)).map(|turn| (first + turn) % 8) {
                let next =
                    Step { id: id.wrapping_add(offsets[direction]), direction: direction as u8 };
                open_list.push(outlook.rises[direction], next);
            }
            while marks.get(step.id) != 0 {
                let Some(next) = open_list.pop() else {
                    self.closed = turn + 1;
                    return Ok(Some(false));
                };
                step = next;
            }
        }
        (self.step, self.closed) = (step, self.closed.max(most_cells));
        Ok(None)
    }

    /// What [`run`](Self::run) returning `ending` means.
    pub fn outcome(&self, map: &Map, ending: Option<bool>) -> Outcome {
        match ending {
            Some(true) => Outcome::Found(self.trail(map, self.ends.1).finish_reversed(map)),
            Some(false) => Outcome::Unreachable,
            None => Outcome::OutOfBudget,
        }
    }

    /// A shortest path to the closed cell that is nearest to the goal.
    pub fn best_so_far(&self, map: &Map) -> Path {
        self.trail(map, self.nearest.1).finish_reversed(map)
    }

    /// The way back from a closed cell to where the search began.
    fn trail(&self, map: &Map, mut id: Id) -> Trail {
        let (layout, offsets) = (map.layout(), map.layout().offsets());
        let mut trail = Trail::new(layout.cell(id));
        while id != self.ends.0 {
            let mark = self.marks.get(id);
            while id != self.ends.0 && self.marks.get(id) == mark {
                id = id.wrapping_sub(offsets[usize::from(mark % 8)]);
            }
            trail.line_to(layout.cell(id));
        }
        trail
    }
}
