//! Straight lines at any angle: sight, and paths that are pulled tight.

mod margin;
mod sight;
mod smooth;

pub(super) use margin::Margin;
pub(crate) use sight::is_in_sight;
pub(super) use smooth::smooth;
