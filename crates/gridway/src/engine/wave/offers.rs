//! Works out what each cell of a batch can offer its neighbours, four neighbours at a time.
//!
//! A cell's neighbours lie in a few short runs of ids, called *windows*: three on a flat map, and
//! nine with 26 moves. Each window is priced and compared with its totals as one SIMD vector, with
//! no branch that depends on the map. A step into a wall costs infinity or NaN, and so improves
//! nothing. A lattice is only a list of windows and lengths, so this one loop serves them all.

use super::moves::{DIRECTIONS, Moves};
use super::task::Task;
use super::totals::decode;
use crate::lattice::Travel;
use crate::map::{self, Charge, Corners, Costs, Id, ones, with_values};
use crate::support::hints::prefetch;
use crate::support::simd::with_simd;

const LANES: usize = 4;
const MOST_WINDOWS: usize = 9;
/// How many cells ahead the memory is asked for.
const LOOK_AHEAD: usize = 12;
/// How far above a total an offer may be, as a share of it, and still be looked at more closely.
const NEAR_MISS: f64 = 1e-9;

/// One cell's offer to each neighbour.
pub(super) type Offers = [[f64; LANES]; MOST_WINDOWS];

#[derive(Clone, Copy, Default)]
struct Window {
    lengths: [f64; LANES],
    /// Each lane's direction as a bit, or 0 if no step leads there.
    bits: [u64; LANES],
    directions: [u8; LANES],
    /// What its first lane adds to an id, with wrapping.
    offset: u32,
}

/// A stored cost that converts without a table, so that the compiler converts four at once.
trait Lane: Copy {
    fn cost(self) -> f64;
}

impl Lane for u8 {
    #[inline(always)]
    fn cost(self) -> f64 {
        let cost = f64::from(i32::from(self));
        if cost == 0.0 { f64::INFINITY } else { cost }
    }
}

impl Lane for f32 {
    #[inline(always)]
    fn cost(self) -> f64 {
        self.into()
    }
}

impl Lane for f64 {
    #[inline(always)]
    fn cost(self) -> f64 {
        self
    }
}

/// Stands in for the costs where every step is offered at one rate.
impl Lane for () {
    #[inline(always)]
    fn cost(self) -> f64 {
        1.0
    }
}

pub(super) struct Pricer {
    windows: [Window; MOST_WINDOWS],
    window_count: usize,
    /// Where each direction's offer is among a cell's [`Offers`].
    pub lanes: [u8; DIRECTIONS],
    /// False for slopes and knight's steps, whose price takes more than the costs at their ends.
    /// Their offers are at the least rate, and only pick out the steps that are worth pricing.
    pub is_exact: bool,
    /// The rate of every step, unless the costs are read.
    rate: Option<f64>,
    /// What the cost of the cell expanded, and that of its neighbour, count for in a step.
    shares: [f64; 2],
    /// Whether the costs alone show which steps are illegal.
    costs_show_walls: bool,
    near_miss: f64,
}

impl Pricer {
    pub fn new(task: &Task, moves: &Moves) -> Self {
        let (map, geometry) = (task.ground.map, moves.lattice.map(|it| it.geometry));
        let is_exact = map.relief().is_none() && map.rules.moves != map::Moves::Sixteen;
        let rate = match (&map.costs, geometry) {
            (_, Some(geometry)) if !is_exact => Some(geometry.least_rate(map)),
            (Costs::Uniform(cost), _) => Some(*cost),
            _ => None,
        };
        let shares = match (rate, map.rules.charge, task.travel) {
            (Some(rate), ..) => [0.0, rate],
            (_, Charge::Mean, _) => [0.5, 0.5],
            (_, Charge::Entered, Travel::Outward) => [0.0, 1.0],
            (_, Charge::Entered, Travel::Inward) => [1.0, 0.0],
        };
        let passes_corners = map.rules.corners == Corners::Squeeze
            || matches!(map.rules.moves, map::Moves::Four | map::Moves::Six)
            || matches!(&map.costs, Costs::PerCell(table) if !table.may_have_walls);
        let mut pricer = Self {
            windows: Default::default(),
            window_count: 0,
            lanes: [0; DIRECTIONS],
            is_exact,
            rate,
            shares,
            costs_show_walls: rate.is_none() && task.ground.is_bare() && passes_corners,
            near_miss: if is_exact && !moves.has_needless_diagonals { 0.0 } else { NEAR_MISS },
        };
        for direction in ones(moves.directions) {
            let length = match geometry {
                Some(geometry) => geometry.stencil.row_lengths(0)[direction],
                None => task.lengths[direction % 2],
            };
            pricer.add(direction, moves, length);
        }
        pricer
    }

    /// Gives a direction its lane. A window begins one column to the left, or else at the step.
    #[inline(always)]
    fn add(&mut self, direction: usize, moves: &Moves, length: f64) {
        let lane = (moves.delta(direction)[2] + 1).max(0) as usize;
        let offset = moves.offsets[direction].wrapping_sub(lane as u32);
        // On a very narrow map, windows in different rows can begin at the same offset.
        let fits = |window: &Window| window.offset == offset && window.bits[lane] == 0;
        let place = self.windows[..self.window_count].iter().position(fits);
        let place = place.unwrap_or(self.window_count);
        self.window_count = self.window_count.max(place + 1);
        let window = &mut self.windows[place];
        (window.offset, window.lengths[lane]) = (offset, length);
        (window.bits[lane], window.directions[lane]) = (1 << direction, direction as u8);
        self.lanes[direction] = (LANES * place + lane) as u8;
    }

    /// For as many of the regular `cells` as there are `offers`: works these out, and the legal
    /// directions in which they may lower a total.
    #[inline(always)]
    pub fn offer(
        &self,
        moves: &Moves,
        (cells, totals): (&[Id], &[u64]),
        offers: &mut [Offers],
        hopeful: &mut [u32],
    ) {
        let (map, count) = (moves.ground.map, offers.len());
        match &map.costs {
            Costs::PerCell(table) if self.rate.is_none() => with_values!(&table.values, costs => {
                self.offer_over(moves, costs, (cells, totals), offers, hopeful)
            }),
            _ => self.offer_over(moves, &vec![(); totals.len()], (cells, totals), offers, hopeful),
        }
        let pairs = cells[..count].iter().zip(hopeful);
        match moves.lattice {
            _ if !self.costs_show_walls => {
                for (&id, hopeful) in pairs {
                    *hopeful = moves.legal(id, *hopeful);
                }
            }
            Some(lattice) if map.rules.hex.is_some() => {
                for (&id, hopeful) in pairs {
                    *hopeful &= lattice.geometry.stencil.directions(map.layout(), id);
                }
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn offer_over<C: Lane>(
        &self,
        moves: &Moves,
        costs: &[C],
        cells_and_totals: (&[Id], &[u64]),
        offers: &mut [Offers],
        hopeful: &mut [u32],
    ) {
        let map = moves.ground.map;
        with_simd(
            #[inline(always)]
            || match map.geometry.as_deref().filter(|it| it.row_sizes.is_some()) {
                None => self.scan(costs, cells_and_totals, offers, hopeful, |_| |it| it.lengths),
                Some(geometry) => self.scan(costs, cells_and_totals, offers, hopeful, |id| {
                    let lengths = geometry.stencil.row_lengths(map.layout().cell(id).0);
                    move |it| std::array::from_fn(|lane| lengths[usize::from(it.directions[lane])])
                }),
            },
        );
    }

    #[inline(always)]
    fn scan<'a, C: Lane, L: Fn(&'a Window) -> [f64; LANES]>(
        &'a self,
        costs: &[C],
        (cells, totals): (&[Id], &[u64]),
        offers: &mut [Offers],
        hopeful: &mut [u32],
        lengths_at: impl Fn(Id) -> L,
    ) {
        // With one length, a single bounds check serves both slices.
        let ids = costs.len().min(totals.len());
        let (costs, totals) = (&costs[..ids], &totals[..ids]);
        let ([own_share, share], windows) = (self.shares, &self.windows[..self.window_count]);
        for (place, ((&id, offers), hopeful)) in cells.iter().zip(offers).zip(hopeful).enumerate() {
            let later = cells[(place + LOOK_AHEAD).min(cells.len() - 1)];
            let (here, own) = (decode(totals[id as usize]), own_share * costs[id as usize].cost());
            let (lengths_of, mut bits) = (lengths_at(id), [0; LANES]);
            let slack = self.near_miss * (here.abs() + costs[id as usize].cost());
            for (window, offers) in windows.iter().zip(offers) {
                let ahead = later.wrapping_add(window.offset).wrapping_add(1) as usize;
                prefetch(totals, ahead);
                if size_of::<C>() > 0 {
                    prefetch(costs, ahead);
                }
                let first = id.wrapping_add(window.offset) as usize;
                // Only a knight's step can lead past the padding.
                let Some(totals) = totals.get(first..first + LANES) else { continue };
                let (costs, lengths) = (&costs[first..first + LANES], lengths_of(window));
                let mut prices = [0.0; LANES];
                for lane in 0..LANES {
                    prices[lane] = here + (own + share * costs[lane].cost()) * lengths[lane];
                    let may_lower = prices[lane] - slack < decode(totals[lane]);
                    bits[lane] |= window.bits[lane] & u64::from(may_lower).wrapping_neg();
                }
                *offers = prices;
            }
            *hopeful = bits.into_iter().fold(0, |all, bits| all | bits) as u32;
        }
    }
}
