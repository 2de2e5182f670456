//! Distances along shortest paths to one goal, in memory that follows their length.

use gridway::{Cell, Options, Result, Revision};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::graph::{Graph, NOWHERE, Price, Step, Vertex};
use crate::support::reserve;

/// A cell of a path.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Stop {
    at: Vertex,
    /// The price that is left from it.
    left: Price,
    next: Vertex,
}

impl Stop {
    fn goal(at: Vertex) -> Self {
        Self { at, left: 0, next: NOWHERE }
    }
}

/// The paths that an agent has needed so far. A cell beside one is priced by the step onto it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "(Vertex, Vec<Stop>, Vec<Cell>)")]
pub struct Route {
    goal: Vertex,
    /// The goal, and then each path from its end back to its start.
    stops: Vec<Stop>,
    /// The place of each cell among the stops.
    #[serde(skip)]
    places: FxHashMap<Vertex, u32>,
    /// Copies of the stops that the agent is about to pass. The routes of thousands of agents do not
    /// fit in the processor's cache, but these do.
    #[serde(skip)]
    ahead: [Stop; 6],
    /// The state of the map on which all the paths were found, if it is known.
    #[serde(skip)]
    found_on: Option<Revision>,
    /// Cells that the paths keep off.
    obstacles: Vec<Cell>,
}

impl From<(Vertex, Vec<Stop>, Vec<Cell>)> for Route {
    fn from((goal, stops, obstacles): (Vertex, Vec<Stop>, Vec<Cell>)) -> Self {
        let places = stops.iter().map(|stop| stop.at).zip(0..).collect();
        Self { goal, stops, places, ahead: [Stop::goal(goal); 6], found_on: None, obstacles }
    }
}

impl Route {
    pub fn to(goal: Vertex) -> Self {
        (goal, vec![Stop::goal(goal)], Vec::new()).into()
    }

    pub fn avoiding(self, obstacles: Vec<Cell>) -> Self {
        Self { obstacles, ..self }
    }

    #[inline]
    fn stop_ahead(&self, at: Vertex) -> Option<Stop> {
        self.ahead.iter().find(|stop| stop.at == at).copied()
    }

    #[inline]
    fn stop(&self, at: Vertex) -> Option<Stop> {
        self.stop_ahead(at).or_else(|| Some(self.stops[*self.places.get(&at)? as usize]))
    }

    /// The stop at a cell, after which the next few are kept at hand.
    fn look_ahead(&mut self, at: Vertex) -> Option<Stop> {
        let onward = self.stops[..=*self.places.get(&at)? as usize].iter().rev();
        self.ahead.iter_mut().zip(onward).for_each(|(copy, stop)| *copy = *stop);
        Some(self.ahead[0])
    }

    pub fn next(&self, at: Vertex) -> Vertex {
        self.stop(at).map_or(NOWHERE, |stop| stop.next)
    }

    pub fn left(&self, graph: &Graph, at: Vertex) -> Option<Price> {
        self.stop(at).map(|stop| stop.left).or_else(|| {
            let onto = |step: &Step| Some(self.stop(step.to)?.left + Price::from(step.price));
            graph.steps(at).iter().filter_map(onto).min()
        })
    }

    /// A cell farther from the paths is priced by the step back, if there is one.
    pub fn after(&self, graph: &Graph, from: Vertex, left: Price, step: Step) -> Option<Price> {
        let back = || Some(left + Price::from(graph.step(step.to, from)?.price));
        self.left(graph, step.to).or_else(back)
    }

    /// Adds a path from a cell that is not on one, and returns whether the goal can be reached.
    pub fn cover(&mut self, graph: &Graph, at: Vertex) -> Result<bool> {
        let revision = Some(graph.grid.revision());
        if let Some(Stop { next, .. }) = self.stop_ahead(at).or_else(|| self.look_ahead(at)) {
            if self.found_on == revision || next == NOWHERE || graph.step(at, next).is_some() {
                return Ok(true);
            }
            // The map has changed under the path.
            *self = Self::to(self.goal).avoiding(std::mem::take(&mut self.obstacles));
        } else if self.stops.len() > 1 && self.left(graph, at).is_some() {
            // An agent that has stepped aside finds its own way back.
            return Ok(true);
        }
        self.found_on = revision.filter(|_| self.stops.len() == 1 || self.found_on == revision);
        self.add_path(graph, at)
    }

    /// Adds a shortest path up to where it joins an earlier one, and returns whether there is one.
    fn add_path(&mut self, graph: &Graph, from: Vertex) -> Result<bool> {
        let options = Options { obstacles: &self.obstacles, ..Options::default() };
        let answer =
            graph.grid.find_path_with(graph.cell(from), &[graph.cell(self.goal)], &options)?;
        let Some(path) = answer.path() else { return Ok(false) };
        let cells: Vec<Vertex> = path.cells().map(|cell| graph.vertex(cell)).collect();
        let joins = cells.iter().enumerate().find_map(|(count, &it)| Some((count, self.stop(it)?)));
        let (count, mut stop) = joins.expect("the path ends at the goal");
        reserve(&mut self.stops, count)?;
        self.places.try_reserve(count).map_err(|_| gridway::Error::OutOfMemory)?;
        for &at in cells[..count].iter().rev() {
            let left = stop.left + graph.scale.step_price(graph.exact_cost(at, stop.at));
            stop = Stop { at, left, next: stop.at };
            self.places.insert(at, self.stops.len() as u32);
            self.stops.push(stop);
        }
        Ok(true)
    }

    /// Whether a route that was read from bytes can be used on a map of so many cells.
    pub fn fits(&self, cells: usize) -> bool {
        let is_sound =
            |it: &Stop| (it.at as usize) < cells && (0..Price::MAX / 4).contains(&it.left);
        self.places.contains_key(&self.goal) && self.stops.iter().all(is_sound)
    }

    pub fn meets(&self, cells: &FxHashSet<Vertex>) -> bool {
        if cells.len() < self.stops.len() {
            cells.iter().any(|cell| self.places.contains_key(cell))
        } else {
            self.stops.iter().any(|stop| cells.contains(&stop.at))
        }
    }
}
