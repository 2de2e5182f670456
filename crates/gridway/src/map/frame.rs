//! Where a map's cells lie in the world: an affine map from (row, col) to (x, y).
//!
//! Any such frame can place a cell. Only one with square cells in a unit of length can turn a cost
//! in cells into a distance, so [`Frame::cell_size`] refuses the others.

use gridway::Cell;

use crate::{Error, Result};

/// A place in the world, as (x, y).
pub type Point = (f64, f64);

/// Rounding in a file's header is allowed this relative difference between a cell's sides.
const SQUARE_TOLERANCE: f64 = 1e-6;
/// A point this near a cell's edge, in cells, is on it: 0.3 / 0.1 must give cell 3, not 2.
const EDGE_TOLERANCE: f64 = 1e-7;

/// What a frame's coordinates measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Length,
    Degrees,
    /// The file does not say, but its numbers look like longitude and latitude.
    ProbablyDegrees,
}

/// The world coordinates of a robot map or a raster.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// The corner of the map that its format measures from.
    pub(crate) origin: Point,
    pub(crate) corner: Corner,
    /// One cell along a row, and one cell away from the origin along a column.
    pub(crate) col_step: Point,
    pub(crate) row_step: Point,
    pub(crate) unit: Unit,
    pub(crate) epsg: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Corner {
    TopLeft,
    BottomLeft,
}

impl Frame {
    /// Refuses a frame that is not finite, or that has cells of no area.
    pub(crate) fn checked(self) -> Result<Self> {
        let far = self.to_world((0, self.cols));
        let near = self.to_world((self.rows, 0));
        let finite = [far.0, far.1, near.0, near.1].iter().all(|value| value.is_finite());
        if finite && self.determinant().is_normal() {
            Ok(self)
        } else {
            Err(Error::invalid("the origin must be finite, and the cell size above zero"))
        }
    }

    fn determinant(&self) -> f64 {
        self.col_step.0 * self.row_step.1 - self.col_step.1 * self.row_step.0
    }

    /// The bottom left corner, and a cell's width and height, if the top of the map is north.
    pub(crate) fn upright(&self) -> Option<(Point, (f64, f64))> {
        let (bottom, height) = match self.corner {
            Corner::BottomLeft => (self.origin.1, self.row_step.1),
            Corner::TopLeft => {
                (self.origin.1 + self.rows as f64 * self.row_step.1, -self.row_step.1)
            }
        };
        let width = self.col_step.0;
        let upright =
            (self.col_step.1, self.row_step.0) == (0.0, 0.0) && width > 0.0 && height > 0.0;
        upright.then_some(((self.origin.0, bottom), (width, height)))
    }

    /// The centre of a cell.
    pub fn to_world(&self, (row, col): Cell) -> Point {
        let across = col as f64 + 0.5;
        let along = match self.corner {
            Corner::TopLeft => row as f64 + 0.5,
            Corner::BottomLeft => self.rows as f64 - row as f64 - 0.5,
        };
        (
            self.origin.0 + across * self.col_step.0 + along * self.row_step.0,
            self.origin.1 + across * self.col_step.1 + along * self.row_step.1,
        )
    }

    /// The cell that holds a point. A point off the map is an error that states the map's extent.
    pub fn to_cell(&self, point: Point) -> Result<Cell> {
        let (x, y) = (point.0 - self.origin.0, point.1 - self.origin.1);
        let across = (x * self.row_step.1 - y * self.row_step.0) / self.determinant();
        let along = (y * self.col_step.0 - x * self.col_step.1) / self.determinant();
        let index = |position: f64, count: usize| {
            let inside = (-EDGE_TOLERANCE..=count as f64 + EDGE_TOLERANCE).contains(&position);
            inside.then(|| ((position + EDGE_TOLERANCE) as usize).min(count - 1))
        };
        match (index(along, self.rows), index(across, self.cols), self.corner) {
            (Some(row), Some(col), Corner::TopLeft) => Ok((row, col)),
            (Some(row), Some(col), Corner::BottomLeft) => Ok((self.rows - 1 - row, col)),
            _ => {
                let first = self.to_world((self.rows - 1, 0));
                let last = self.to_world((0, self.cols - 1));
                Err(Error::Request(format!(
                    "the point {},{} is off the map, whose {} x {} cells run from {:.3},{:.3} at \
                     the bottom left to {:.3},{:.3} at the top right",
                    point.0, point.1, self.rows, self.cols, first.0, first.1, last.0, last.1
                )))
            }
        }
    }

    /// The side of a cell: a cost in cells times this is a cost in the frame's unit of length.
    ///
    /// Cells that are not square, or are measured in degrees, give an error with the reason.
    pub fn cell_size(&self) -> Result<f64> {
        let width = self.col_step.0.hypot(self.col_step.1);
        let height = self.row_step.0.hypot(self.row_step.1);
        let skew = self.col_step.0 * self.row_step.0 + self.col_step.1 * self.row_step.1;
        let reason = if self.unit == Unit::Degrees {
            "the raster is in degrees of longitude and latitude, so its cells are not squares on \
             the ground; reproject it to metres, for example with `gdalwarp -t_srs`"
                .to_owned()
        } else if self.unit == Unit::ProbablyDegrees {
            "the raster seems to be in degrees of longitude and latitude, so its cells are not \
             squares on the ground; reproject it to metres or, if it is projected already, keep \
             its .prj file beside it"
                .to_owned()
        } else if (width - height).abs() > SQUARE_TOLERANCE * width {
            format!(
                "the raster's cells are not square ({width} wide, {height} high); resample it, \
                 for example with `gdalwarp -tr {width} {width}`"
            )
        } else if skew.abs() > SQUARE_TOLERANCE * width * height {
            "the raster's cells are sheared, not square; resample it with `gdalwarp`".to_owned()
        } else {
            return Ok(width);
        };
        Err(Error::Request(reason))
    }
}

/// A frame as plain numbers: its shape, origin and steps, corner and unit, and EPSG code.
#[doc(hidden)]
pub type FrameParts = ([usize; 2], [Point; 3], (bool, u8), Option<u16>);

/// For Python's pickles.
#[doc(hidden)]
impl Frame {
    pub fn to_parts(&self) -> FrameParts {
        let Self { rows, cols, origin, corner, col_step, row_step, unit, epsg } = *self;
        ([rows, cols], [origin, col_step, row_step], (corner == Corner::TopLeft, unit as u8), epsg)
    }

    pub fn from_parts(parts: FrameParts) -> Result<Self> {
        let ([rows, cols], [origin, col_step, row_step], (from_top, unit), epsg) = parts;
        crate::read::cell_count(rows, cols)?;
        let corner = if from_top { Corner::TopLeft } else { Corner::BottomLeft };
        let units = [Unit::Length, Unit::Degrees, Unit::ProbablyDegrees];
        let unit = units.into_iter().find(|&known| known as u8 == unit);
        let unit = unit.ok_or_else(|| Error::invalid("unknown unit"))?;
        Self { rows, cols, origin, corner, col_step, row_step, unit, epsg }.checked()
    }
}
