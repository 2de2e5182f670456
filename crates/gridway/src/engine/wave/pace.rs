//! How wide the buckets are and how large the batches, tuned from what the search has done so far.
//!
//! Wide buckets make large batches, which are quick, but expand more cells too early. With costs of
//! very different sizes the width shrinks until the heap behind the buckets does all the sorting.
//! Only counts go into this, so a query always takes the same course.

use super::batch::BATCH;
use super::task::Task;
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;

/// The expansions between two reviews of the width, unless much work is being wasted.
const REVIEW: usize = 192;

pub(super) struct Pace {
    pub width: f64,
    pub expanded: usize,
    /// About how many steps the path has, if the search should dive for it.
    dive: Option<usize>,
    /// How many cells had been expanded when the current bucket was reached.
    before_bucket: usize,
    /// Since the last review: the cells that were opened again, and the buckets that were emptied.
    reopened: usize,
    buckets: usize,
    reviewed_at: usize,
    review_after: usize,
    checkpoint_at: usize,
}

impl Pace {
    pub fn new(task: &Task) -> Self {
        Self {
            width: bounded(task.width),
            expanded: 0,
            dive: task.dive,
            before_bucket: 0,
            reopened: 0,
            buckets: 0,
            reviewed_at: 0,
            review_after: REVIEW,
            checkpoint_at: 0,
        }
    }

    #[inline(always)]
    pub fn count(&mut self, expanded: usize, reopened: usize) {
        self.expanded += expanded;
        self.reopened += reopened;
    }

    #[inline(always)]
    pub fn next_bucket(&mut self) {
        self.buckets += 1;
        self.before_bucket = self.expanded;
    }

    /// The most cells to expand at once.
    ///
    /// On even ground, A* ties over all the cells between the start and the goal. Taking only the
    /// newest few dives through them. A batch of `n` may then cost `n` cells for each step of the
    /// path, so it grows only with the work that has been done anyway.
    #[inline(always)]
    pub fn batch_size(&self) -> usize {
        match self.dive {
            Some(steps) if self.before_bucket == 0 && self.expanded <= 3 * steps => 1,
            Some(steps) => BATCH.min(6 + (4 * self.before_bucket + self.expanded) / (steps + 1)),
            None => BATCH,
        }
    }

    /// Whether the width has just changed.
    #[inline(always)]
    pub fn review(&mut self) -> Fallible<bool> {
        let expanded = self.expanded - self.reviewed_at;
        if expanded < self.review_after && 4 * self.reopened < self.review_after {
            return Ok(false);
        }
        if self.expanded - self.checkpoint_at >= 1 << 16 {
            self.checkpoint_at = self.expanded;
            Checkpoint::now()?;
        }
        let old = self.width;
        if 8 * self.reopened > expanded {
            self.width = bounded(old / if 3 * self.reopened > expanded { 16.0 } else { 3.0 });
        } else if 40 * self.reopened < expanded && expanded < 32 * self.buckets {
            self.width = bounded(old * if expanded < 4 * self.buckets { 8.0 } else { 2.0 });
        }
        (self.reviewed_at, self.reopened, self.buckets) = (self.expanded, 0, 0);
        Ok(self.width != old)
    }

    /// Spaces the reviews so that the expansions between them pay for sorting the open list anew.
    pub fn refiled(&mut self, open: usize) {
        self.review_after = REVIEW + 2 * open;
    }
}

/// A width that is finite, and whose reciprocal is.
fn bounded(width: f64) -> f64 {
    width.clamp(f64::MIN_POSITIVE, f64::MAX)
}
