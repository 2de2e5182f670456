//! Paths as GeoJSON, for GIS programs.

use std::io::{self, Write};

use gridway::{Crs, CrsKind, Frame, Grid, Path, Wrap};
use serde_json::{Map, Value, json};

use super::lines;
use crate::{Error, Result};

const WGS_84: u32 = 4326;
/// A line is cut at each turn round the globe, so far larger coordinates would never be written.
const LARGEST_ANGLE: f64 = 1080.0;
/// Without this, readers would take the coordinates of a local map for longitude and latitude.
const LOCAL_SYSTEM: &str = r#"LOCAL_CS["Unknown",UNIT["unknown",1]]"#;

/// Writes paths as a feature collection, in the coordinates of their grid's frame.
///
/// Any system but WGS 84 is named in the `crs` member of the 2008 specification, which GDAL and
/// QGIS read. A path over a seam or the antimeridian is cut there into a `MultiLineString`.
///
/// ```
/// use gridway::{Frame, Grid};
/// use gridway_io::write::GeoJson;
///
/// let grid = Grid::from_fn(1, 3, |_| true)?;
/// let frame = Frame::from_transform(grid.shape(), [10.0, 0.0, 0.0, 0.0, -10.0, 0.0])?;
/// let grid = grid.with_frame(frame)?;
/// let (writer, mut text) = (GeoJson::new(&grid)?, Vec::new());
/// let feature = writer.feature(grid.find_path((0, 0), (0, 2))?.path(), Default::default());
/// writer.write(&mut text, [feature])?;
/// assert!(String::from_utf8(text)?.contains("[[5.0,-5.0],[25.0,-5.0]]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GeoJson<'a> {
    frame: &'a Frame,
    wrap: Option<Wrap>,
    system: Option<String>,
}

impl<'a> GeoJson<'a> {
    /// Refuses a grid whose paths GeoJSON cannot place.
    pub fn new(grid: &'a Grid) -> Result<Self> {
        let refuse = |cause: &str| Error::Request(format!("GeoJSON cannot place a path {cause}"));
        let frame = grid.frame().ok_or_else(|| refuse("on a map with no world coordinates"))?;
        if grid.shape().layers().is_some() {
            return Err(refuse("on a map with layers"));
        }
        let (rows, cols) = (grid.rows(), grid.cols());
        let corners = [(0, 0), (0, cols), (rows, 0), (rows, cols)].map(|it| frame.to_world(it));
        let is_off_globe = corners.iter().any(|(x, y)| x.abs().max(y.abs()) > LARGEST_ANGLE);
        if frame.crs().kind == CrsKind::Degrees && is_off_globe {
            return Err(refuse("on a map that is said to be in degrees, but lies off the globe"));
        }
        let system = match frame.crs() {
            Crs { epsg: Some(WGS_84), .. } => None,
            Crs { epsg: Some(code), .. } => Some(format!("urn:ogc:def:crs:EPSG::{code}")),
            Crs { wkt: Some(text), .. } => Some(text.trim().to_owned()),
            Crs { geo_keys: Some(keys), .. } if names_system(&keys.directory) => {
                return Err(refuse(
                    "in a coordinate system that has no EPSG code; write CSV and give it the \
                     raster's system in your GIS, or reproject the raster",
                ));
            }
            Crs { kind: CrsKind::Degrees | CrsKind::MaybeDegrees, .. } => None,
            _ => Some(LOCAL_SYSTEM.to_owned()),
        };
        Ok(Self { frame, wrap: grid.rules().wrap, system })
    }

    /// One feature: a line through the centres of the path's waypoints, or no geometry.
    pub fn feature(&self, path: Option<&Path>, properties: Map<String, Value>) -> String {
        let geometry = path.map(|path| match &lines::of_path(path, self.frame, self.wrap)[..] {
            [line] => json!({"type": "LineString", "coordinates": line}),
            lines => json!({"type": "MultiLineString", "coordinates": lines}),
        });
        json!({"type": "Feature", "properties": properties, "geometry": geometry}).to_string()
    }

    /// Writes a whole collection of [features](Self::feature).
    pub fn write(
        &self,
        out: &mut dyn Write,
        features: impl IntoIterator<Item = String>,
    ) -> io::Result<()> {
        let features = Vec::from_iter(features).join(",\n");
        write!(out, "{}{features}{}", self.opening(), Self::CLOSING)
    }

    /// The text before the features, for a caller who writes them as they come, with commas between.
    pub fn opening(&self) -> String {
        let member =
            |name| format!(r#""crs":{},"#, json!({"type": "name", "properties": {"name": name}}));
        let system = self.system.as_ref().map(member).unwrap_or_default();
        format!(r#"{{"type":"FeatureCollection",{system}"features":["#)
    }

    /// The text after the features.
    pub const CLOSING: &'static str = "]}\n";
}

/// Whether a directory of GeoTIFF keys has any of those that define a coordinate system.
fn names_system(directory: &[u16]) -> bool {
    const FIRST_SYSTEM_KEY: u16 = 2048;
    directory.iter().step_by(4).skip(1).any(|&key| key >= FIRST_SYSTEM_KEY)
}
