//! Saves a fleet, so that it goes on exactly as it would have.
//!
//! The bytes are a tag with the version, the map's size and the state in the postcard format, and a
//! CRC-32 of all that.

use gridway::{Error, Grid, Result};
use rustc_hash::FxHashSet;

use super::Fleet;
use super::state::{Destination, Member, State};
use super::tick::{OUTLOOK, RING};
use crate::distance::Table;
use crate::graph::{Graph, NOWHERE, Price, Vertex, check_grid};
use crate::pibt::{Lookahead, Window};

const TAG: &[u8] = b"gridway fleet 1\n";

type Saved = ([u64; 3], State, Option<Vec<Window<RING>>>);

impl Fleet {
    /// The whole fleet as bytes, without its grid.
    pub fn to_bytes(&self, grid: &Grid) -> Vec<u8> {
        let mut state = self.state.clone();
        state.note_edits(grid, self.revision);
        let windows = self.lookahead.as_ref().map(|lookahead| lookahead.windows().to_vec());
        let saved: Saved = (sides(self.shape), state, windows);
        let mut bytes = postcard::to_extend(&saved, TAG.to_vec()).expect("all lengths are known");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The fleet that [`to_bytes`](Self::to_bytes) saved. `grid` must be as it was then, or a copy.
    ///
    /// ```
    /// use gridway_agents::Fleet;
    ///
    /// let grid = gridway::Grid::from_fn(9, 9, |_| true)?;
    /// let mut fleet = Fleet::new(&grid, &[(0, 0), (8, 8)], &[(8, 8), (0, 0)])?;
    /// let mut copy = Fleet::from_bytes(&grid, &fleet.to_bytes(&grid))?;
    /// assert_eq!(copy.step(&grid, &[])?, fleet.step(&grid, &[])?);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn from_bytes(grid: &Grid, bytes: &[u8]) -> Result<Self> {
        check_grid(grid)?;
        let damaged = || Error::Invalid("these bytes are not a saved fleet, or are damaged".into());
        let (body, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        let is_whole = crc32fast::hash(body).to_le_bytes() == *sum;
        let body = body.strip_prefix(TAG).filter(|_| is_whole).ok_or_else(damaged)?;
        let (shape, state, windows): Saved = postcard::from_bytes(body).map_err(|_| damaged())?;
        if shape != sides(grid.shape()) {
            return Err(Error::Invalid("the fleet was saved on a grid of another size".into()));
        }
        let graph = Graph::new(grid, state.scale, None);
        if !fits(&state, windows.as_deref(), graph.vertex_count()) {
            return Err(damaged());
        }
        let lookahead =
            windows.map(|it| Lookahead::with_windows(&graph, OUTLOOK, it)).transpose()?;
        Ok(Self { lookahead, ..Self::with_state(grid, state)? })
    }
}

fn sides(shape: gridway::Shape) -> [u64; 3] {
    [shape.layers().unwrap_or(0), shape.rows(), shape.cols()].map(|side| side as u64)
}

/// Whether a saved fleet names only cells, agents and destinations that exist, has no two agents on
/// one cell, and holds no number that could overflow a price.
fn fits(state: &State, windows: Option<&[Window<RING>]>, cells: usize) -> bool {
    let is_cell = |vertex: &Vertex| (*vertex as usize) < cells;
    let is_cell_or_none = |vertex: &Vertex| is_cell(vertex) || *vertex == NOWHERE;
    let table_fits = |table: &Table| match table {
        Table::Hops(_) => false,
        Table::Prices(prices) => prices.len() == cells,
        Table::Route(route) => route.fits(cells),
        _ => true,
    };
    let member_fits = |member: &Member| {
        let destination = state.destinations.get(member.destination as usize);
        let has_destination =
            state.has_new_goals || destination.is_some_and(|it| it.goal == member.goal);
        is_cell(&member.at)
            && [member.goal, member.promised].iter().all(is_cell_or_none)
            && member.route.iter().chain(&member.script).all(is_cell)
            && member.detour.iter().all(table_fits)
            && (0..Price::MAX / 2).contains(&member.setback)
            && (has_destination && member.goal != NOWHERE || !member.has_way())
    };
    let agents = state.members.len();
    let destination_fits = |(place, destination): (u32, &Destination)| {
        let is_bound_there = |&agent: &u32| {
            state.members.get(agent as usize).is_some_and(|it| it.destination == place)
        };
        is_cell(&destination.goal)
            && table_fits(&destination.table)
            && (state.has_new_goals || destination.agents.iter().all(is_bound_there))
    };
    let positions: FxHashSet<Vertex> = state.members.iter().map(|member| member.at).collect();
    let mut order = state.order.clone();
    order.sort_unstable();
    order.into_iter().eq(0..agents as u32)
        && state.members.iter().all(member_fits)
        && positions.len() == agents
        && state.ticks < u64::MAX / 2
        && (state.scale.unit_cost > 0.0 && state.scale.unit_cost.is_finite())
        && (0..).zip(&state.destinations).all(destination_fits)
        && windows
            .is_none_or(|it| it.len() == agents && it.as_flattened().iter().all(is_cell_or_none))
}
