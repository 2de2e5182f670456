//! A search on a uniform map that keeps to a limit on its work, and can pause.
//!
//! A unit of work is about one expansion of a corner. How much a search needs depends on its
//! landmarks, and those on earlier queries and edits. So a limit that could end a search is applied
//! to one that does without them, and gives the same outcome whatever came before. A search with no
//! such limit uses whatever has been built: that changes how many slices it takes, but not its path.

use crate::Cell;
use crate::engine::jumps::{JumpSearch, Loan};
use crate::engine::layers::{LayerSearch, Sparse};
use crate::engine::uniform::CLOSED_CELLS_PER_WORK;
use crate::map::steps::squared_distance;
use crate::map::{Ground, Map};
use crate::path::{Outcome, Path};
use crate::planner::choose::{cells_among_specks, uniform_engine};
use crate::planner::{Engine, Planner};
use crate::support::Fallible;
use crate::support::scratch::with_scratch;

/// Finding the corners among this many cells of the map is a unit of work.
const SCANNED_CELLS_PER_WORK: u64 = 256;
/// A limit is lifted if it is about enough to search all of a map: with some to spare, a unit for
/// every so many cells, or so many for each corner where it jumps.
const AMPLE_CELLS_PER_WORK: u64 = 2;
const AMPLE_WORK_PER_CORNER: u64 = 4;
const AMPLE_SPARE_WORK: u64 = 1024;

/// It borrows nothing, so every call must be given the planner and the ground that it began with.
pub(crate) struct UniformSearch {
    ends: (Cell, Cell),
    /// `u64::MAX` where the limit cannot end the search.
    max_work: u64,
    /// The work that it has been given, and how much of that went towards finding the corners.
    given: u64,
    saved: u64,
    /// The work that the layers get before jumps take over, or 0 if they have no such trial.
    trial: u64,
    /// The best path of a trial that failed.
    tried: Option<Box<Path>>,
    stage: Stage,
}

enum Stage {
    Waiting,
    Layers(Box<LayerSearch<Sparse>>),
    Jumps(Box<JumpSearch>, Option<Loan>),
    /// With the work that it took, which may be a little more than has been given so far.
    Ended(Outcome, u64),
}

impl UniformSearch {
    /// A search between two open cells, which has done nothing yet.
    pub fn new(map: &Map, ends: (Cell, Cell), max_work: Option<u64>) -> Self {
        let ample = AMPLE_SPARE_WORK + map.layout().cells() as u64 / AMPLE_CELLS_PER_WORK;
        let max_work = max_work.filter(|&work| work < ample).unwrap_or(u64::MAX);
        Self { ends, max_work, given: 0, saved: 0, trial: 0, tried: None, stage: Stage::Waiting }
    }

    /// Does about `work` more, and gives the outcome if that settles it.
    pub fn resume(
        &mut self,
        planner: &Planner,
        ground: Ground,
        work: u64,
    ) -> Fallible<Option<Outcome>> {
        let (map, uniform) = (&planner.map, &planner.uniform);
        self.given = self.given.saturating_add(work);
        if matches!(self.stage, Stage::Waiting) {
            self.begin(planner, ground, work)?;
        }
        let until = (self.given - self.saved).min(self.max_work);
        let (outcome, work) = match &mut self.stage {
            Stage::Waiting => return Ok(None),
            Stage::Layers(search) => {
                let is_last = self.trial == 0 || until <= self.trial;
                let most_cells =
                    if is_last { until } else { self.trial }.saturating_mul(CLOSED_CELLS_PER_WORK);
                let ending =
                    search.run(map, ground, most_cells.try_into().unwrap_or(usize::MAX))?;
                if ending.is_none() && !is_last {
                    self.tried = Some(search.best_so_far(map).into());
                    self.begin_jumps(planner, work)?;
                    return self.resume(planner, ground, 0);
                }
                let work = (search.closed as u64).div_ceil(CLOSED_CELLS_PER_WORK);
                (search.outcome(map, ending), work)
            }
            Stage::Jumps(search, loan) => {
                let outcome = search.run(uniform.aids(map, loan.as_ref())?, until - self.trial)?;
                (outcome, self.trial + search.work())
            }
            Stage::Ended(outcome, work) => {
                (std::mem::replace(outcome, Outcome::OutOfBudget), *work)
            }
        };
        if outcome != Outcome::OutOfBudget {
            let is_paid = work <= until;
            let kept = if is_paid { Outcome::OutOfBudget } else { outcome.clone() };
            match std::mem::replace(&mut self.stage, Stage::Ended(kept, work)) {
                Stage::Layers(search) => with_scratch(|spare| *spare = Some(search)),
                Stage::Jumps(search, loan) => {
                    uniform.hand_back(map, loan, &search)?;
                    with_scratch(|spare| *spare = Some(search));
                }
                Stage::Waiting | Stage::Ended(..) => {}
            }
            if is_paid {
                self.given = self.saved + work;
                return Ok(Some(outcome));
            }
        }
        self.given = self.saved + until;
        Ok((until == self.max_work).then_some(Outcome::OutOfBudget))
    }

    /// Picks an engine, unless the corners have yet to be paid for.
    fn begin(&mut self, planner: &Planner, ground: Ground, slice: u64) -> Fallible<()> {
        let (map, uniform, layout) = (&planner.map, &planner.uniform, planner.map.layout());
        let scanning_work = layout.cells() as u64 / SCANNED_CELLS_PER_WORK;
        // Layers need no set-up at all, and can go round obstacles as they are.
        let engine = if self.max_work < scanning_work || !ground.is_bare() {
            Engine::Layers
        } else if uniform.has_sweeper() || self.given >= scanning_work {
            uniform_engine(planner)?
        } else {
            self.saved = self.given;
            return Ok(());
        };
        if engine == Engine::Labels
            && let Some(labels) = uniform.labels()
        {
            let path = labels.route(map, uniform.sweeper(map)?, self.ends);
            self.stage = Stage::Ended(Outcome::of(path), 1);
            return Ok(());
        } else if engine != Engine::Layers {
            let Some(cells) = cells_among_specks(planner, self.ends)? else {
                return self.begin_jumps(planner, slice);
            };
            self.trial = cells as u64 / CLOSED_CELLS_PER_WORK;
        }
        let mut search: Box<LayerSearch<_>> = with_scratch(Option::take).unwrap_or_default();
        search.begin(map, (layout.id(self.ends.0), layout.id(self.ends.1)))?;
        self.stage = Stage::Layers(search);
        Ok(())
    }

    fn begin_jumps(&mut self, planner: &Planner, slice: u64) -> Fallible<()> {
        let (map, uniform) = (&planner.map, &planner.uniform);
        let scanning_work = map.layout().cells() as u64 / SCANNED_CELLS_PER_WORK;
        let corners = uniform.sweeper(map)?.stops.corner_count as u64;
        let ample = AMPLE_SPARE_WORK + self.trial + scanning_work + AMPLE_WORK_PER_CORNER * corners;
        if self.max_work >= ample {
            self.max_work = u64::MAX;
        }
        let uses_graph = uniform_engine(planner)? != Engine::Jumps && self.max_work == u64::MAX;
        let loan = if uses_graph { uniform.borrow_graph(map, slice)? } else { None };
        let mut search: Box<JumpSearch> = with_scratch(Option::take).unwrap_or_default();
        search.begin(uniform.aids(map, loan.as_ref())?, self.ends, true);
        self.stage = Stage::Jumps(search, loan);
        Ok(())
    }

    /// The work that it has used.
    pub fn work(&self) -> u64 {
        self.given
    }

    /// A path to the nearest place to the goal that it has expanded. `None` before any work.
    pub fn best_so_far(&self, map: &Map) -> Option<Path> {
        (self.given > 0).then(|| match &self.stage {
            Stage::Layers(search) => search.best_so_far(map),
            Stage::Jumps(search, _) => {
                let gap = |path: &Path| squared_distance(path.end(), self.ends.1);
                self.tried
                    .as_deref()
                    .cloned()
                    .into_iter()
                    .fold(search.best_so_far(map), |one, other| {
                        std::cmp::min_by_key(one, other, gap)
                    })
            }
            Stage::Ended(Outcome::Found(path), _) => path.clone(),
            Stage::Waiting | Stage::Ended(..) => Path::even(map, vec![self.ends.0], 0.0),
        })
    }
}
