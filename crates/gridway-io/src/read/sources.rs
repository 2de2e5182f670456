//! The sources of a field: a list of places, GeoJSON points, or the marked cells of a raster.

use std::path::Path;

use gridway::{Cell, Slope};

use super::columns::{Columns, Extra, ExtraKind, Wanted};
use super::sheet::Sheet;
use super::signature::Signature;
use super::{esri, geojson, json, text};
use crate::load::{aligned, parse};
use crate::{Error, LoadOptions, Map, Result, SlopeSource};

/// What a source's starting cost may be called.
pub(super) const INITIAL: Extra =
    Extra { names: &["initial", "initial_cost", "start_cost"], kind: ExtraKind::Optional };

/// Where a field starts.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sources {
    /// In the file's order, which for a raster is reading order.
    pub cells: Vec<Cell>,
    /// Each source's starting cost, if the file gives any.
    pub initial: Option<Vec<f64>>,
}

impl Sources {
    pub(super) fn push(&mut self, cell: Cell, initial: Option<f64>) {
        if initial.is_some() || self.initial.is_some() {
            let costs = self.initial.get_or_insert_with(|| vec![0.0; self.cells.len()]);
            costs.push(initial.unwrap_or(0.0));
        }
        self.cells.push(cell);
    }
}

/// Reads sources on a map: a table of `row,col`, or of `x,y` if `in_world`; GeoJSON points; or a
/// raster that lines up with the map, whose cells with a value above 0 are the sources.
pub fn load_sources(path: impl AsRef<Path>, map: &Map, in_world: bool) -> Result<Sources> {
    let path = path.as_ref();
    Sources::read(&super::name(path), &super::file(path)?, Some(path), map, in_world)
}

impl Sources {
    /// [`load_sources`] from memory. `name` stands for the file in messages.
    pub fn from_bytes(name: &str, bytes: &[u8], map: &Map, in_world: bool) -> Result<Self> {
        Self::read(name, bytes, None, map, in_world)
    }

    fn read(
        name: &str,
        bytes: &[u8],
        path: Option<&Path>,
        map: &Map,
        in_world: bool,
    ) -> Result<Self> {
        let listed = match Signature::of(bytes) {
            Some(_) => Ok(None),
            None => text::decode(bytes).and_then(|text| from_text(&text, map, in_world)),
        };
        let sources = listed.and_then(|listed| match listed {
            Some(sources) => Ok(sources),
            None => from_raster(bytes, path, map),
        });
        let sources = sources.and_then(|sources| match sources.cells.is_empty() {
            true => Err(Error::invalid("the file has no sources")),
            false => Ok(sources),
        });
        sources.map_err(|error| error.in_file(name))
    }
}

/// `None` if the text is a raster.
fn from_text(text: &str, map: &Map, in_world: bool) -> Result<Option<Sources>> {
    if json::recognises(text) {
        return geojson::points(text, map).map(Some);
    }
    let shape = map.grid.shape();
    let wanted =
        Wanted { places: 1, extras: &[INITIAL], has_layers: shape.layers().is_some(), in_world };
    if esri::recognises(text) {
        return Ok(None);
    }
    if let (None, Some(sheet)) = (Columns::by_header(text, wanted)?, Sheet::find(text)) {
        let width = sheet.rows().next().map_or(0, |line| sheet.separator.split(line.text).len());
        let width = width.saturating_sub(sheet.skip);
        let has_size = (width, sheet.rows().count()) == (shape.cols(), shape.rows());
        let list_width = wanted.required().count();
        if has_size && width == list_width {
            return Err(Error::invalid(
                "the table has the map's size, so it may be a list of places or a raster; give a \
                 list the header row,col, or save a raster as .npy",
            ));
        }
        // A table with one column too many is likelier a list, and gets a list's message.
        if has_size || width > list_width + 1 && sheet.header().is_none() {
            return Ok(None);
        }
    }
    let no_frame = || Error::Request("this map has no world coordinates".into());
    let frame = in_world.then(|| map.frame.as_ref().ok_or_else(no_frame)).transpose()?;
    let mut sources = Sources::default();
    for record in Columns::find(text, wanted)?.iter().flat_map(Columns::records) {
        let record = record?;
        sources.push(record.place(0, Some(shape), frame)??, record.extra(0)?);
    }
    Ok(Some(sources))
}

fn from_raster(bytes: &[u8], path: Option<&Path>, map: &Map) -> Result<Sources> {
    // Heights are a file's own numbers, of any sign, with NaN for no data or a transparent pixel.
    let slope = Some(SlopeSource::Given(Slope::Tobler));
    let marks = parse(bytes, path, &LoadOptions { slope, ..LoadOptions::default() })?;
    if marks.heights.is_empty() {
        let kind = marks.format.described();
        let cause = format!("sources are a table, GeoJSON points or a raster, but this is {kind}");
        return Err(Error::invalid(cause));
    }
    aligned(&marks, map)?;
    let cells = marks.grid.shape().cells().zip(marks.heights);
    let is_marked = |&(_, value): &(Cell, f64)| value > 0.0 && value.is_finite();
    Ok(Sources { cells: cells.filter(is_marked).map(|it| it.0).collect(), initial: None })
}
