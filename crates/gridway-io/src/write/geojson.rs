//! A path as GeoJSON, for GIS programs.

use std::io::{self, Write};

use gridway::Cell;
use serde_json::{Value, json};

use crate::Frame;

/// Writes a feature collection with one line through the centres of `waypoints`, or with no
/// geometry if there are none.
///
/// The coordinates are the frame's own. A known EPSG code goes in the `crs` member of the 2008
/// specification, which GDAL and QGIS read.
pub fn geojson(
    out: &mut dyn Write,
    frame: &Frame,
    waypoints: &[Cell],
    status: &str,
    cost: Option<f64>,
) -> io::Result<()> {
    let mut points: Vec<_> = waypoints.iter().map(|&cell| frame.to_world(cell)).collect();
    // A line needs two positions.
    if let [only] = points[..] {
        points.push(only);
    }
    let line = (!points.is_empty()).then(|| json!({"type": "LineString", "coordinates": points}));
    let mut collection = json!({"type": "FeatureCollection"});
    if let Some(code) = frame.crs().epsg.filter(|&code| code != 4326) {
        let name = format!("urn:ogc:def:crs:EPSG::{code}");
        collection["crs"] = json!({"type": "name", "properties": {"name": name}});
    }
    let properties = json!({"status": status, "cost": cost});
    let feature = json!({"type": "Feature", "properties": properties, "geometry": line});
    collection["features"] = Value::Array(vec![feature]);
    writeln!(out, "{collection}")
}
