//! The visibility graph of one body on one map, which grows as queries need it and follows edits.
//!
//! A shortest line bends only at corners, so it is a path in the graph whose edges join the corners
//! that see each other. Nothing but the mesh is built ahead of the first query. Joins are kept as
//! searches find them, and once searches have done about as much work as it takes, the graph is
//! finished and given landmarks. None of that changes a line.

mod joins;
mod landmarks;
mod open_list;
mod search;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use arc_swap::ArcSwapOption;
use gridway::{Cell, Change, Grid, Point, Result, Revision, checkpoint};
use joins::Joins;
use landmarks::Landmarks;
use search::Search;

use crate::mesh::{Body, Heading, Mesh, Scanner, Spot};

/// A line counts as taut if it misses by no more than this angle, which covers rounding.
const TAUT_MARGIN: f32 = 1e-6;

/// The work of searches, for each portal of the mesh, after which the graph is set up.
const WORK_BEFORE_SET_UP: usize = 64;

/// Landmarks that were measured before some walls were added are this many times slower to renew.
const PATIENCE_WITH_WORN_LANDMARKS: usize = 16;

/// The most work, for each portal, that goes on joins that no search has asked for. It is ample on
/// the Moving AI maps. Among scattered pillars, the whole graph takes quadratic time.
const WORK_ON_JOINS: usize = 1024;

/// Following an edit takes about as long as building this many portals afresh.
const PORTALS_PER_EDIT: usize = 64;

pub(crate) struct Graph {
    pub revision: Revision,
    pub mesh: Arc<Mesh>,
    /// A copy of the mesh that a query has finished with, to save the next from making one.
    spare: Mutex<Option<Mesh>>,
    joins: Joins,
    landmarks: ArcSwapOption<Landmarks>,
    /// The work of searches that the lack of good landmarks has slowed.
    work: AtomicUsize,
    /// How many numbers edits may give to corners before the mesh is built afresh.
    most_indices: usize,
}

impl Graph {
    pub fn new(grid: &Grid, body: Body) -> Result<Self> {
        let (mesh, mut joins) = (Arc::new(Mesh::new(grid, body)?), Joins::default());
        joins.fit(&mesh)?;
        let (revision, most_indices) = (grid.revision(), 2 * mesh.index_count() + 1024);
        let (spare, landmarks, work) = Default::default();
        Ok(Self { revision, mesh, spare, joins, landmarks, work, most_indices })
    }

    /// The graph of the same body on the grid as it is now.
    pub fn updated(self: Arc<Self>, grid: &Grid) -> Result<Self> {
        let cell = |change| if let Change::Cell(cell) = change { Some(cell) } else { None };
        let edits = grid.edits_since(self.revision).map(|it| Vec::from_iter(it.filter_map(cell)));
        let is_few = |cells: &Vec<Cell>| cells.len() <= 8 + self.mesh.size() / PORTALS_PER_EDIT;
        let cells = edits.filter(is_few).filter(|_| self.mesh.index_count() <= self.most_indices);
        let body = self.mesh.body;
        let (Some(cells), Ok(mut graph)) = (cells, Arc::try_unwrap(self)) else {
            return Self::new(grid, body);
        };
        (graph.revision, graph.spare) = (grid.revision(), None.into());
        if Arc::strong_count(&graph.mesh) > 1 {
            graph.mesh = graph.mesh.try_clone()?.into();
        }
        let mesh = Arc::make_mut(&mut graph.mesh);
        let bands = mesh.repair(grid, &[], &cells)?;
        graph.joins.fit(mesh)?;
        for &cell in cells.iter().filter(|_| !bands.is_empty()) {
            mesh.sides_that_see(cell, |side| graph.joins.forget(side));
        }
        let holds = |it: &Landmarks| bands.iter().all(|&band| mesh.is_within(&it.mesh, band));
        if !bands.is_empty() && !graph.landmarks.load().as_deref().is_some_and(holds) {
            (graph.landmarks, graph.work) = (None.into(), 0.into());
        }
        Ok(graph)
    }

    /// A copy of the mesh, to which a query may add its obstacles.
    pub fn copy_mesh(&self) -> Result<Mesh> {
        let spare = self.spare.try_lock().ok().and_then(|mut spare| spare.take());
        spare.map_or_else(|| self.mesh.try_clone(), Ok)
    }

    /// Keeps a copy of the mesh that is rid of its obstacles, for a later query.
    pub fn keep_spare(&self, mesh: Mesh) {
        if let Ok(mut spare) = self.spare.try_lock() {
            *spare = Some(mesh).filter(|mesh| mesh.index_count() <= self.most_indices);
        }
    }

    /// Measures the landmarks, and finds the joins that searches have not.
    pub fn set_up(&self) -> Result<()> {
        if !self.has_fresh(self.landmarks.load().as_deref()) {
            self.landmarks.store(Some(Landmarks::new(Arc::clone(&self.mesh))?.into()));
        }
        let (mut scanner, mut found) = (Scanner::default(), Vec::new());
        for (done, corner) in self.mesh.corners().enumerate() {
            if self.joins.is_full() || scanner.work > WORK_ON_JOINS * self.mesh.size() {
                break;
            } else if done.is_multiple_of(256) {
                checkpoint(done as f64 / self.mesh.index_count() as f64)?;
            }
            for side in Heading::BOTH.map(|heading| corner.side(heading)) {
                if self.joins.get(side).is_none() {
                    self.joins.keep(&mut scanner, &self.mesh, side, &mut found)?;
                }
            }
        }
        Ok(())
    }

    fn has_fresh(&self, landmarks: Option<&Landmarks>) -> bool {
        landmarks.is_some_and(|landmarks| Arc::ptr_eq(&landmarks.mesh, &self.mesh))
    }

    /// The bends of a shortest line between two spots, if there is one within `limit`. The mesh is
    /// the graph's own, or a copy of it with more walls.
    pub fn bends(&self, mesh: &Mesh, ends: [&Spot; 2], limit: f64) -> Result<Option<Vec<Point>>> {
        if mesh.sees(ends[0], ends[1]) {
            return Ok(Some(Vec::new()));
        }
        // Of threads that find the set-up due, one takes the count and the others search on.
        let due = WORK_BEFORE_SET_UP * self.mesh.size();
        if self.work.load(Relaxed) > due && self.work.swap(0, Relaxed) > due {
            self.set_up()?;
        }
        let landmarks = self.landmarks.load();
        let joins = std::ptr::eq(mesh, &*self.mesh).then_some(&self.joins);
        let (bends, work) =
            Search { mesh, joins, landmarks: landmarks.as_deref() }.run(ends, limit)?;
        if !self.has_fresh(landmarks.as_deref()) {
            let patience = if landmarks.is_some() { PATIENCE_WITH_WORN_LANDMARKS } else { 1 };
            self.work.fetch_add(work / patience, Relaxed);
        }
        Ok(bends)
    }
}
