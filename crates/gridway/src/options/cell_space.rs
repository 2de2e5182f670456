//! The ground as a graph for the best-first loop, with several goals and sparse node numbers.

use std::cell::RefCell;
use std::f64::consts::SQRT_2;

use super::Ground;
use super::rectangle::Rectangle;
use super::tiles::Tiles;
use crate::grid::steps::{STEPS, direction};
use crate::grid::{Layout, Metric, Movement, ones};
use crate::path::heading;
use crate::search::{Node, Price, Prices, Space};
use crate::{Cell, Grid, MAX_CELLS, Moves};

/// Past this many goals, one estimate for all of them is cheaper than the least of many.
const SEPARATE_GOALS: usize = 8;

/// The finest units of length that suit a grid, so that a cost limit converts without a loss that
/// matters.
pub(super) fn fine_metric(grid: &Grid) -> Metric {
    let is_root_two = grid.rules.moves == Moves::Eight && grid.rules.diagonal_cost == SQRT_2;
    // That is exact on uniform ground too, for paths of fewer steps than its numbers.
    if is_root_two && (!grid.is_uniform() || grid.layout().cells() < 1 << 26) {
        return Metric::ROOT_TWO;
    }
    Metric::new(&grid.rules, MAX_CELLS)
}

/// What a search is heading for.
#[derive(Default)]
pub(super) struct Aim {
    /// In reading order.
    pub goals: Vec<Cell>,
    /// Every goal is in one of these, and H is the distance to the nearest.
    areas: Vec<Rectangle>,
}

impl Aim {
    /// Takes new goals, which must be in reading order.
    pub fn set(&mut self, goals: &[Cell]) {
        goals.clone_into(&mut self.goals);
        let points = goals.iter().copied().map(Rectangle::of_cell);
        self.areas.clear();
        if goals.len() > SEPARATE_GOALS {
            self.areas.extend(points.reduce(Rectangle::joined));
        } else {
            self.areas.extend(points);
        }
    }

    /// Makes H zero everywhere, so that cells are closed in order of cost.
    pub fn spread(&mut self, layout: Layout) {
        self.areas = vec![Rectangle { rows: 0..layout.rows(), cols: 0..layout.cols() }];
    }
}

pub(super) struct CellSpace<'a, C> {
    pub ground: Ground<'a>,
    pub tiles: RefCell<&'a mut Tiles>,
    pub movement: Movement,
    pub offsets: [u32; 8],
    aim: &'a Aim,
    /// The goal, if there is just one and H leads to it.
    pub sole_goal: Option<Cell>,
    pub prices: Prices<'a>,
    /// Whether a detour is always dearer, so that canonical steps are enough, as in jump search.
    prunes: bool,
    price: std::marker::PhantomData<C>,
}

impl<'a, C: Price> CellSpace<'a, C> {
    pub fn new(ground: Ground<'a>, tiles: &'a mut Tiles, aim: &'a Aim, metric: Metric) -> Self {
        let grid = ground.grid;
        let ties = [metric.straight, 2 * metric.straight].contains(&metric.diagonal);
        Self {
            ground,
            tiles: RefCell::new(tiles),
            movement: grid.movement(),
            offsets: grid.layout().offsets(),
            aim,
            sole_goal: match &aim.areas[..] {
                [area] if area.rows.len() * area.cols.len() == 1 => aim.goals.first().copied(),
                _ => None,
            },
            prices: Prices::new::<C>(grid, metric),
            prunes: grid.is_uniform() && (!ties || grid.movement() == Movement::Four),
            price: std::marker::PhantomData,
        }
    }

    #[inline(always)]
    pub fn estimate_at(&self, cell: Cell) -> C {
        let length = |area: &Rectangle| {
            let (rows, cols) = area.gap(cell);
            self.prices.metric.across(rows, cols)
        };
        let least = match self.sole_goal {
            Some(goal) => self.prices.metric.between(cell, goal),
            None => self.aim.areas.iter().map(length).min().unwrap_or(0),
        };
        C::of_length(&self.prices, least)
    }
}

impl<C: Price> Space for CellSpace<'_, C> {
    type Cost = C;

    #[inline]
    fn is_goal(&self, node: Node) -> bool {
        let cell = self.tiles.borrow().cell(node);
        self.sole_goal
            .map_or_else(|| self.aim.goals.binary_search(&cell).is_ok(), |goal| goal == cell)
    }

    #[inline(always)]
    fn estimate(&self, node: Node) -> C {
        self.estimate_at(self.tiles.borrow().cell(node))
    }

    #[inline]
    fn successors(&self, node: Node, parent: Node, mut visit: impl FnMut(Node, C)) {
        let cell = self.tiles.borrow().cell(node);
        let id = self.ground.grid.layout().id(cell);
        let around = self.ground.around(id);
        let (down, right) = heading(self.tiles.borrow().cell(parent), cell);
        let directions = match direction(down, right) {
            _ if parent == node => self.movement.legal(around),
            last if self.prunes => self.movement.canonical(around, last),
            // The parent had a straight step to each of the three cells behind, or is that cell.
            last => self.movement.legal(around) & 0b1100_0111_u8.rotate_left(last as u32),
        };
        let nearby = self.tiles.borrow().offsets_within(node);
        for direction in ones(directions).map(|direction| direction % 8) {
            let next = match nearby {
                Some(offsets) => node.wrapping_add_signed(offsets[direction].into()),
                None => self.tiles.borrow_mut().beside(node, cell, STEPS[direction]),
            };
            let to = id.wrapping_add(self.offsets[direction]);
            visit(next, C::of_step(&self.prices, id, to, direction % 2 == 1));
        }
    }
}
