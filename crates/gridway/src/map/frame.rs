//! Where a map's cells lie in the world: an affine map from (row, col) to (x, y).

use super::{Crs, CrsKind, Layout, Map, Rules, Shape, Spacing};
use crate::{Cell, Error, Result};

/// A place in the world, as (x, y).
pub type WorldPoint = (f64, f64);

/// Rounding in a file's header is allowed this relative difference between a cell's sides.
const SQUARE_TOLERANCE: f64 = 1e-6;
/// Two rasters line up if their corners are within this share of a cell.
const ALIGNMENT_TOLERANCE: f64 = 0.01;
/// A point this near a cell's edge, in cells, is on it: 0.3 / 0.1 must give cell 3, not 2.
const EDGE_TOLERANCE: f64 = 1e-7;

/// What a map's file says besides its cells.
#[derive(Clone, Default)]
pub(crate) struct Places {
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    pub frame: Option<Frame>,
}

/// The world coordinates of a robot map or a raster.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    rows: usize,
    cols: usize,
    /// The corner of the map that its format measures from.
    origin: WorldPoint,
    corner: Corner,
    /// One cell along a row, and one cell away from the origin along a column.
    col_step: WorldPoint,
    row_step: WorldPoint,
    crs: Crs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Corner {
    TopLeft,
    BottomLeft,
}

impl Frame {
    /// From an affine transform `[a, b, c, d, e, f]` in rasterio's order: the top left corner of
    /// the cell at `row` and `col` is at x = a·col + b·row + c, y = d·col + e·row + f.
    pub fn from_transform(shape: Shape, [a, b, c, d, e, f]: [f64; 6]) -> Result<Self> {
        Self::new(shape, Corner::TopLeft, [(c, f), (a, d), (b, e)])
    }

    /// From a ROS map's origin `[x, y, yaw]` and resolution. The origin is at the bottom left of
    /// the map's picture. For the rows of a message, which begin there, use [`flipped`](Self::flipped).
    pub fn from_ros(shape: Shape, [x, y, yaw]: [f64; 3], resolution: f64) -> Result<Self> {
        Error::require(resolution > 0.0, "resolution", resolution, "above 0")?;
        let (sine, cosine) = (resolution * libm::sin(yaw), resolution * libm::cos(yaw));
        Self::new(shape, Corner::BottomLeft, [(x, y), (cosine, sine), (-sine, cosine)])
    }

    /// From the bottom left corner of a map whose top is north, and a cell's width and height.
    pub fn from_bottom_left(
        shape: Shape,
        origin: WorldPoint,
        (width, height): (f64, f64),
    ) -> Result<Self> {
        Self::new(shape, Corner::BottomLeft, [origin, (width, 0.0), (0.0, height)])
    }

    fn new(
        shape: Shape,
        corner: Corner,
        [origin, col_step, row_step]: [WorldPoint; 3],
    ) -> Result<Self> {
        Layout::new(shape)?;
        let (rows, cols, crs) = (shape.rows(), shape.cols(), Crs::default());
        Self { rows, cols, origin, corner, col_step, row_step, crs }.checked()
    }

    /// The same frame in a coordinate system.
    pub fn with_crs(self, crs: Crs) -> Self {
        Self { crs: Crs { kind: crs.kind.with_epsg(crs.epsg), ..crs }, ..self }
    }

    /// The frame of the same ground with its rows in the opposite order.
    pub fn flipped(self) -> Self {
        let corner =
            if self.corner == Corner::TopLeft { Corner::BottomLeft } else { Corner::TopLeft };
        Self { corner, ..self }
    }

    /// Its coordinate system.
    pub fn crs(&self) -> &Crs {
        &self.crs
    }

    /// Its rows and columns. On a grid with layers, each layer lies in the same place.
    pub fn shape(&self) -> Shape {
        Shape::flat(self.rows, self.cols)
    }

    /// The affine transform that [`from_transform`](Self::from_transform) takes.
    pub fn transform(&self) -> [f64; 6] {
        let Self { origin: (x, y), col_step: (a, d), row_step: (b, e), .. } = *self;
        match (self.corner, self.rows as f64) {
            (Corner::TopLeft, _) => [a, b, x, d, e, y],
            // Subtracting from 0 gives 0 where negating would give −0.
            (Corner::BottomLeft, rows) => [a, 0.0 - b, x + rows * b, d, 0.0 - e, y + rows * e],
        }
    }

    /// Refuses a frame that is not finite, or that has cells of no area.
    fn checked(self) -> Result<Self> {
        let far = self.to_world((0, self.cols));
        let near = self.to_world((self.rows, 0));
        let finite = [far.0, far.1, near.0, near.1].iter().all(|value| value.is_finite());
        if finite && self.determinant().is_normal() {
            Ok(self)
        } else {
            Err(Error::Invalid("the origin must be finite, and the cell size above zero".into()))
        }
    }

    fn determinant(&self) -> f64 {
        self.col_step.0 * self.row_step.1 - self.col_step.1 * self.row_step.0
    }

    /// The bottom left corner, and a cell's width and height, if the top of the map is north.
    pub fn upright(&self) -> Option<(WorldPoint, (f64, f64))> {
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
    pub fn to_world(&self, (row, col): Cell) -> WorldPoint {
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
    pub fn to_cell(&self, point: WorldPoint) -> Result<Cell> {
        let (along, across) = self.position(point);
        let is_within = |position: f64, count: usize| {
            (-EDGE_TOLERANCE..=count as f64 + EDGE_TOLERANCE).contains(&position)
        };
        if is_within(along, self.rows) && is_within(across, self.cols) {
            return self.nearest_cell(point);
        }
        let [(x, y), (first_x, first_y), (last_x, last_y)] =
            [point, self.to_world((0, 0)), self.to_world((self.rows - 1, self.cols - 1))];
        Err(Error::OffMap(format!(
            "the point {x},{y} is off the map, whose {} cells have their centres from \
             {first_x:.3},{first_y:.3} to {last_x:.3},{last_y:.3}",
            self.shape()
        )))
    }

    /// The cell that holds a point or, if it is off the map, the cell at the edge beside it.
    pub fn nearest_cell(&self, point: WorldPoint) -> Result<Cell> {
        let (along, across) = self.position(point);
        Error::require((along + across).is_finite(), "point", point.0 + point.1, "finite")?;
        let index =
            |position: f64, count: usize| ((position + EDGE_TOLERANCE) as usize).min(count - 1);
        let (row, col) = (index(along, self.rows), index(across, self.cols));
        Ok((if self.corner == Corner::TopLeft { row } else { self.rows - 1 - row }, col))
    }

    /// Refuses this raster if its cells do not lie on those of `map`, so that the two cannot be
    /// read cell by cell together.
    pub fn check_lines_up_with(&self, map: &Self) -> Result<()> {
        let shorter_side = map.sides().into_iter().fold(f64::INFINITY, f64::min);
        let is_apart = |cell| {
            let (here, there) = (self.to_world(cell), map.to_world(cell));
            libm::hypot(here.0 - there.0, here.1 - there.1) > ALIGNMENT_TOLERANCE * shorter_side
        };
        let fault = match self.crs.epsg.zip(map.crs.epsg) {
            _ if self.shape() != map.shape() => {
                format!("it has {} cells, and the map {}", self.shape(), map.shape())
            }
            Some((one, other)) if one != other => {
                format!("it is in EPSG:{one}, and the map in EPSG:{other}")
            }
            _ if [(0, 0), (self.rows, 0), (0, self.cols)].into_iter().any(is_apart) => {
                "its corners are elsewhere".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Error::Invalid(format!(
            "the raster does not line up with the map: {fault}; resample it with `gdalwarp -te -ts`"
        )))
    }

    /// How many rows and columns a point is from the origin.
    fn position(&self, point: WorldPoint) -> (f64, f64) {
        let (mut x, y) = (point.0 - self.origin.0, point.1 - self.origin.1);
        let width = self.cols as f64 * self.col_step.0;
        if self.crs.kind == CrsKind::Degrees && (x - width / 2.0).abs() > 180.0 + EDGE_TOLERANCE {
            // Longitudes are written from −180 to 180, and from 0 to 360.
            x -= 360.0 * ((x - width / 2.0) / 360.0).round();
        }
        let across = (x * self.row_step.1 - y * self.row_step.0) / self.determinant();
        ((y * self.col_step.0 - x * self.col_step.1) / self.determinant(), across)
    }

    /// The side of a cell on the ground. It is an error if the cells are not squares of one size.
    pub fn cell_size(&self) -> Result<f64> {
        let Spacing { row: height, col: width, .. } = self.spacing()?;
        Err(Error::Invalid(match self.crs.kind {
            CrsKind::Lengths if width == height => return Ok(width),
            CrsKind::Lengths => format!("the raster's cells are not square ({width} wide, {height} high)"),
            CrsKind::WebMercator => "the raster is in Web Mercator, so each row's cells have another size on the ground".into(),
            _ => "the raster is in degrees of longitude and latitude, so its cells are not squares on the ground".into(),
        }))
    }

    /// The width and the height of a cell, in the frame's own unit.
    fn sides(&self) -> [f64; 2] {
        [self.col_step, self.row_step].map(|(x, y)| libm::hypot(x, y))
    }

    /// The same as a spacing, if the cells are rectangles and their unit is not in doubt.
    fn spacing(&self) -> Result<Spacing> {
        let [width, height] = self.sides();
        let skew = self.col_step.0 * self.row_step.0 + self.col_step.1 * self.row_step.1;
        let reason = if self.crs.kind == CrsKind::MaybeDegrees {
            "the raster seems to be in degrees of longitude and latitude, but does not say; keep \
             its .prj file beside it, or state whether it is in degrees"
        } else if skew.abs() > SQUARE_TOLERANCE * width * height {
            "the raster's cells are sheared, not rectangles; resample it with `gdalwarp`"
        } else if (width - height).abs() > SQUARE_TOLERANCE * width {
            return Ok(Spacing { layer: None, row: height, col: width });
        } else {
            return Ok(Spacing::even(width));
        };
        Err(Error::Invalid(reason.into()))
    }

    /// The height and the width in metres of each row's cells, in degrees or Web Mercator.
    fn row_sizes(&self) -> Result<Vec<[f64; 2]>> {
        let fault = |reason: &str| {
            Error::Invalid(format!("lengths on the ground are not known for {reason}"))
        };
        if (self.col_step.1, self.row_step.0) != (0.0, 0.0) {
            return Err(fault(
                "a rotated raster in degrees or Web Mercator; resample it with `gdalwarp`",
            ));
        }
        let size = |row| {
            let [north, east] = self.crs.kind.metres_per_unit(self.to_world((row, 0)).1)?;
            Some([north * self.row_step.1.abs(), east * self.col_step.0.abs()])
        };
        (0..self.rows).map(size).collect::<Option<_>>().ok_or_else(|| fault("latitudes past 90°"))
    }
}

impl Map {
    /// Measures its steps in its frame's unit or, for degrees and Web Mercator, in metres.
    pub fn measure_on_ground(&mut self) -> Result<()> {
        let frame = self.places.as_ref().and_then(|places| places.frame.as_ref());
        let frame =
            frame.ok_or_else(|| Error::Invalid("this map has no world coordinates".into()))?;
        let (spacing, row_sizes) = match (frame.spacing()?, frame.crs.kind) {
            (spacing, CrsKind::Lengths) => (Some(spacing), None),
            _ => (None, Some(frame.row_sizes()?.into())),
        };
        let sides = |spacing: Option<Spacing>| spacing.map(|it| (it.row, it.col));
        let differs = self.rules.spacing.is_some() && sides(self.rules.spacing) != sides(spacing);
        Error::forbid(differs, "world units", "a spacing that differs from the frame's")?;
        let rules = Rules { spacing: self.rules.spacing.or(spacing), ..self.rules };
        self.reshape(rules, self.relief().cloned(), row_sizes)
    }
}

/// A frame as plain numbers: its shape, origin and steps, corner and kind, and EPSG code.
#[doc(hidden)]
pub type FrameParts = ([usize; 2], [WorldPoint; 3], (bool, u8), Option<u32>);

/// For files and Python's pickles, which keep the rest of the coordinate system beside these.
#[doc(hidden)]
impl Frame {
    pub fn to_parts(&self) -> FrameParts {
        let Self { rows, cols, origin, corner, col_step, row_step, ref crs } = *self;
        (
            [rows, cols],
            [origin, col_step, row_step],
            (corner == Corner::TopLeft, crs.kind as u8),
            crs.epsg,
        )
    }

    pub fn from_parts(([rows, cols], points, (from_top, kind), epsg): FrameParts) -> Result<Self> {
        let corner = if from_top { Corner::TopLeft } else { Corner::BottomLeft };
        let kind = CrsKind::STORED.get(usize::from(kind)).copied();
        let kind = kind.ok_or_else(|| Error::Invalid("unknown kind of coordinates".into()))?;
        Ok(Self::new(Shape::flat(rows, cols), corner, points)?.with_crs(Crs {
            kind,
            epsg,
            ..Crs::default()
        }))
    }
}
