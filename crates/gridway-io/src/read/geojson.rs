//! The points of a GeoJSON file, as sources.

use gridway::{Crs, CrsKind, Frame};
use serde_json::Value;

use super::json::{self, items};
use super::sources::{INITIAL, Sources};
use crate::error::quote;
use crate::{Error, Map, Point, Result};

const REPROJECT: &str = "convert the points to the map's coordinates with `ogr2ogr -t_srs`";
/// The radius of Web Mercator's sphere, in metres.
const MERCATOR_RADIUS: f64 = 6_378_137.0;

pub(super) fn points(text: &str, map: &Map) -> Result<Sources> {
    let root = json::parse(text)?;
    let frame = map.frame.as_ref().ok_or_else(|| {
        Error::invalid(
            "GeoJSON holds world coordinates, but the map has none; list row,col instead",
        )
    })?;
    if map.grid.shape().layers().is_some() {
        return Err(Error::invalid("GeoJSON points name no layer; list layer,row,col instead"));
    }
    let mut points = Vec::new();
    collect(&root, None, &mut points)?;
    let are_angles = points.iter().all(|((x, y), _)| x.abs() <= 180.0 && y.abs() <= 90.0);
    let convert = conversion(root["crs"]["properties"]["name"].as_str(), are_angles, frame)?;
    let mut sources = Sources::default();
    for (point, initial) in points {
        sources.push(frame.to_cell(convert(point))?, initial);
    }
    Ok(sources)
}

/// Adds each point within `value`, with the starting cost of its feature.
fn collect(
    value: &Value,
    initial: Option<f64>,
    points: &mut Vec<(Point, Option<f64>)>,
) -> Result<()> {
    let positions = match value["type"].as_str().unwrap_or_default() {
        "Point" => std::slice::from_ref(&value["coordinates"]),
        "MultiPoint" => items(&value["coordinates"]),
        "Feature" => return collect(&value["geometry"], initial_cost(value)?, points),
        "FeatureCollection" | "GeometryCollection" => {
            let mut members = items(&value["features"]).iter().chain(items(&value["geometries"]));
            return members.try_for_each(|member| collect(member, initial, points));
        }
        "" => return Err(Error::invalid("expected GeoJSON points, but found no geometry")),
        other => {
            return Err(Error::invalid(format!(
                "sources are points, not a {}; burn it into a raster with `gdal_rasterize`",
                quote(other)
            )));
        }
    };
    for position in positions {
        let point = position[0].as_f64().zip(position[1].as_f64());
        points.push((point.ok_or_else(|| Error::invalid("a point needs two numbers"))?, initial));
    }
    Ok(())
}

/// The property is named as a table's column is. Tools that convert a table may leave it as text.
fn initial_cost(feature: &Value) -> Result<Option<f64>> {
    let mut properties = feature["properties"].as_object().into_iter().flatten();
    let Some((name, value)) = properties.find(|it| INITIAL.is_named(it.0)) else { return Ok(None) };
    let cost = match value.as_str().map(str::trim) {
        None if value.is_null() => return Ok(None),
        Some("") => return Ok(None),
        Some(text) => text.parse().ok().filter(|cost: &f64| cost.is_finite()),
        None => value.as_f64(),
    };
    let not_number = || Error::invalid(format!("a feature's {} is not a number", quote(name)));
    cost.map(Some).ok_or_else(not_number)
}

/// What brings the file's points into the map's coordinates.
///
/// GeoJSON that names no system is in degrees by its standard. But people also write a map's own
/// coordinates in it, which shows when they are too large for angles, or the map names no system.
fn conversion(name: Option<&str>, are_angles: bool, frame: &Frame) -> Result<fn(Point) -> Point> {
    let crs = frame.crs();
    let code = name.and_then(|name| name.rsplit([':', '/']).next());
    let in_degrees = code.map_or(are_angles, |code| matches!(code, "CRS84" | "4326"));
    let epsg = code.and_then(|code| code.parse().ok());
    let kind = frame.clone().with_crs(Crs { epsg, ..Crs::default() }).crs().kind;
    let is_same = match crs.kind {
        CrsKind::WebMercator if in_degrees => return Ok(to_web_mercator),
        CrsKind::WebMercator => code.is_none() || kind == CrsKind::WebMercator,
        CrsKind::Lengths if in_degrees => !super::projection::is_stated(crs),
        _ => in_degrees || code.is_none() || crs.epsg.is_none() || crs.epsg == epsg,
    };
    if is_same {
        return Ok(|point| point);
    }
    let system = name.filter(|_| !in_degrees).map_or("degrees".to_owned(), quote);
    Err(Error::invalid(format!("the points are in {system}, but the map is not; {REPROJECT}")))
}

fn to_web_mercator((longitude, latitude): Point) -> Point {
    (
        MERCATOR_RADIUS * longitude.to_radians(),
        MERCATOR_RADIUS * latitude.to_radians().tan().asinh(),
    )
}
