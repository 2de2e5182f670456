//! Seeded maps and queries. The same recipe gives the same map on every machine.
//!
//! ```
//! use gridway_io::generate::{Kind, Recipe, queries};
//!
//! let grid = Recipe::new(Kind::Rooms, 64, 64).seed(7).build()?;
//! for (start, goal) in queries(&grid, 10, 7) {
//!     assert!(grid.path_cost(start, goal)?.is_some());
//! }
//! # Ok::<(), gridway_io::Error>(())
//! ```

mod layers;
mod noise;
mod queries;
mod terrain;
mod walls;

use std::fmt;
use std::str::FromStr;

use fastrand::Rng;
use gridway::{Grid, Hex, Moves, Rules, Shape};

pub use queries::queries;

use crate::{Error, Result};

/// The kinds of map. "Scale" and "density" are those of the [`Recipe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A maze with one way between any two places, and corridors `scale` wide (1).
    Maze,
    /// Square rooms `scale` wide (8), joined by doors.
    Rooms,
    /// Single walls at random, on `density` of the cells (0.25), but clear of two corners.
    Random,
    /// A jagged game map of caves about `scale` wide (32), with `density` of it rock (0.4).
    Caves,
    /// Smooth costs from 1 to 10, with hills about `scale` wide (32).
    Terrain,
    /// Independent whole costs from 1 to 255.
    Noise,
    /// Ground of cost 1 with patches of 2, 3 and 5 and of walls, about `scale` wide (24).
    Patches,
    /// No walls.
    Empty,
    /// One corridor, `scale` wide (1), that winds to the centre.
    Spiral,
    /// Alternate squares, `scale` wide (1), are walls.
    Checkerboard,
    /// Diagonal walls `scale` apart (8), with gaps.
    Stripes,
    /// Scattered pillars, one in each square of `scale` (8).
    Pillars,
    /// Closed cells of `scale` × `scale` (3), none joined to another.
    Regions,
    /// Floors (3) of rooms `scale` wide (8), with stairs as links between them.
    Building,
    /// Caves about `scale` wide (8) in layers (as many as rows), with `density` of it rock (0.4).
    Volume,
}

impl Kind {
    /// The kinds that always have layers.
    pub const LAYERED: [Self; 2] = [Self::Building, Self::Volume];

    /// Every other kind. Each is flat unless its recipe asks for layers.
    pub const ALL: [Self; 13] = [
        Self::Maze,
        Self::Rooms,
        Self::Random,
        Self::Caves,
        Self::Terrain,
        Self::Noise,
        Self::Patches,
        Self::Empty,
        Self::Spiral,
        Self::Checkerboard,
        Self::Stripes,
        Self::Pillars,
        Self::Regions,
    ];

    /// Whether its cells have different costs.
    pub fn is_weighted(self) -> bool {
        matches!(self, Self::Terrain | Self::Noise | Self::Patches)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let kinds = || Self::ALL.into_iter().chain(Self::LAYERED);
        let names: Vec<_> = kinds().map(|kind| kind.to_string()).collect();
        let cause = || Error::Request(format!("the kinds of map are {}", names.join(", ")));
        kinds().find(|kind| kind.to_string().eq_ignore_ascii_case(text)).ok_or_else(cause)
    }
}

/// All that decides a generated map.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Recipe {
    kind: Kind,
    rows: usize,
    cols: usize,
    seed: u64,
    density: Option<f64>,
    scale: Option<usize>,
    layers: Option<usize>,
    hex: Option<Hex>,
}

impl Recipe {
    /// A map of this kind and size, with seed 0 and the kind's own density and scale.
    pub fn new(kind: Kind, rows: usize, cols: usize) -> Self {
        Self { kind, rows, cols, seed: 0, density: None, scale: None, layers: None, hex: None }
    }

    /// The same for a shape that may have layers. A flat kind is drawn afresh for each layer.
    pub fn with_shape(kind: Kind, shape: Shape) -> Self {
        Self { layers: shape.layers(), ..Self::new(kind, shape.rows(), shape.cols()) }
    }

    /// Picks another map of the same kind.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The share of the cells that are walls, from 0 to 1, for random maps, caves and volumes.
    pub fn density(self, density: f64) -> Self {
        Self { density: Some(density), ..self }
    }

    /// The size of the map's features, in cells. Random, noise and empty maps have none.
    pub fn scale(self, scale: usize) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Makes the cells hexes. Any layers are then floors, with stairs between them.
    pub fn hex(self, hex: Hex) -> Self {
        Self { hex: Some(hex), ..self }
    }

    /// Makes the map. It has the default rules, except for any hexes, and 8 moves in a building.
    pub fn build(&self) -> Result<Grid> {
        let (rows, cols) = (self.rows, self.cols);
        let shape = match (self.layers, self.kind) {
            (Some(layers), _) => Shape::layered(layers, rows, cols),
            (None, Kind::Building) => Shape::layered(3, rows, cols),
            (None, Kind::Volume) => Shape::layered(rows, rows, cols),
            (None, _) => Shape::flat(rows, cols),
        };
        crate::read::check_shape(shape).map_err(|error| match error {
            Error::Invalid { cause, .. } => Error::Request(cause),
            other => other,
        })?;
        if self.density.is_some_and(|density| !(0.0..=1.0).contains(&density)) {
            return Err(Error::Request("the density must be from 0 to 1".into()));
        }
        if self.scale == Some(0) {
            return Err(Error::Request("the scale must be at least 1".into()));
        }
        self.check_settings_apply()?;
        let rng = &mut Rng::with_seed(self.seed);
        let mut grid = match (self.kind, shape.layers()) {
            (Kind::Volume, _) => {
                layers::caverns(shape, self.scale_or(8), self.density.unwrap_or(0.4), rng)
            }
            (_, Some(_)) => layers::stack(shape, || self.floor(rng)),
            (_, None) => self.floor(rng),
        }?;
        if self.kind == Kind::Building || self.hex.is_some() {
            grid =
                grid.with_rules(Rules { moves: Moves::Eight, hex: self.hex, ..Rules::default() })?;
            layers::add_stairs(&mut grid, rng)?;
        }
        Ok(grid)
    }

    fn check_settings_apply(&self) -> Result<()> {
        let name = match self.kind {
            Kind::Random | Kind::Noise | Kind::Empty if self.scale.is_some() => "scale",
            Kind::Random | Kind::Caves | Kind::Volume => return Ok(()),
            _ if self.density.is_some() => "density",
            _ => return Ok(()),
        };
        Err(Error::Request(format!("the kind `{}` has no {name}, so leave that out", self.kind)))
    }

    fn scale_or(&self, default: usize) -> usize {
        self.scale.unwrap_or(default).min(gridway::MAX_CELLS)
    }

    /// One flat layer.
    fn floor(&self, rng: &mut Rng) -> gridway::Result<Grid> {
        let size @ (rows, cols) = (self.rows, self.cols);
        let scale = |default| self.scale_or(default);
        let density = |default| self.density.unwrap_or(default);
        match self.kind {
            Kind::Maze => walls::maze(size, scale(1), rng),
            Kind::Rooms | Kind::Building => walls::rooms(size, scale(8), rng),
            Kind::Random => walls::random(size, density(0.25), rng),
            Kind::Caves | Kind::Volume => terrain::caves(size, scale(32), density(0.4), rng),
            Kind::Terrain => terrain::smooth(size, scale(32), rng),
            Kind::Noise => terrain::white_noise(size, rng),
            Kind::Patches => terrain::patches(size, scale(24), rng),
            Kind::Empty => Grid::from_fn(rows, cols, |_| true),
            Kind::Spiral => walls::spiral(size, scale(1)),
            Kind::Checkerboard => walls::checkerboard(size, scale(1)),
            Kind::Stripes => walls::stripes(size, scale(8), rng),
            Kind::Pillars => walls::pillars(size, scale(8), rng),
            Kind::Regions => walls::regions(size, scale(3)),
        }
    }
}

/// A number below `limit`, drawn the same way on 32-bit and 64-bit machines.
fn below(rng: &mut Rng, limit: usize) -> usize {
    rng.u32(..limit as u32) as usize
}
