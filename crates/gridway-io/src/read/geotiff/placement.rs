//! Where a raster lies in the world, by the tags of the OGC GeoTIFF standard.

use tiff::decoder::ifd::Value;
use tiff::tags::Tag;

use super::file::Tiff;
use super::metadata::Metadata;
use crate::read::esri::unit_of_projection;
use crate::{Frame, Point, Result};
use gridway::{Crs, CrsKind, Shape};

const MODEL_TYPE: u16 = 1024;
const MODEL_GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const GEOGRAPHIC_CODE: u16 = 2048;
const PROJECTED_CODE: u16 = 3072;
const USER_DEFINED: u16 = 32767;

/// The directory of GeoTIFF keys. After a header, each entry is a key, a place (0: in the entry),
/// a count and a value.
struct Keys(Vec<u16>);

impl Keys {
    fn get(&self, key: u16) -> Option<u16> {
        let mut entries = self.0.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, 0]).map(|entry| entry[3])
    }

    /// The unit of the coordinates, and their EPSG code.
    fn system(&self) -> (CrsKind, Option<u16>) {
        let in_degrees = match self.get(MODEL_TYPE) {
            Some(model) => model == MODEL_GEOGRAPHIC,
            None => self.get(GEOGRAPHIC_CODE).is_some() && self.get(PROJECTED_CODE).is_none(),
        };
        let (unit, code) = match in_degrees {
            true => (CrsKind::Degrees, GEOGRAPHIC_CODE),
            false => (CrsKind::Lengths, PROJECTED_CODE),
        };
        (unit, self.get(code).filter(|code| (1..USER_DEFINED).contains(code)))
    }
}

pub(super) fn frame(
    tiff: &mut Tiff,
    (rows, cols): (usize, usize),
    metadata: &Metadata,
) -> Result<Option<Frame>> {
    let keys = Keys(tiff.tag(Tag::GeoKeyDirectoryTag, Value::into_u16_vec)?.unwrap_or_default());
    let placed = match metadata.transform {
        Some([x, a, b, y, c, d]) => Some([(x, y), (a, c), (b, d)]),
        None => transform(tiff, &keys)?,
    };
    let Some([origin, col_step, row_step]) = placed else { return Ok(None) };
    let (mut unit, mut epsg) = keys.system();
    if let Some(text) = &metadata.projection {
        // ArcGIS repeats the file's own system there, without its code.
        let own = epsg.filter(|_| unit == unit_of_projection(text));
        (unit, epsg) = (unit_of_projection(text), epsg_of_projection(text).or(own));
    }
    let transform = [col_step.0, row_step.0, origin.0, col_step.1, row_step.1, origin.1];
    let crs = Crs { kind: unit, epsg: epsg.map(u32::from), ..Crs::default() };
    Ok(Some(Frame::from_transform(Shape::flat(rows, cols), transform)?.with_crs(crs)))
}

/// The top left corner, one step along a row, and one step down a column.
fn transform(tiff: &mut Tiff, keys: &Keys) -> Result<Option<[Point; 3]>> {
    let mut numbers = |tag| tiff.tag(tag, Value::into_f64_vec).map(Option::unwrap_or_default);
    let matrix = numbers(Tag::ModelTransformationTag)?;
    let (scale, tie) = (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?);
    let (mut origin, col_step, row_step) = match (&matrix[..], &scale[..], &tie[..]) {
        (&[a, b, _, x, c, d, _, y, ..], _, _) => ((x, y), (a, c), (b, d)),
        (_, &[width, height, ..], &[col, row, _, x, y, ..]) => {
            ((x - col * width, y + row * height), (width, 0.0), (0.0, -height))
        }
        _ => return Ok(None),
    };
    if keys.get(RASTER_TYPE) == Some(PIXEL_IS_POINT) {
        origin.0 -= (col_step.0 + row_step.0) / 2.0;
        origin.1 -= (col_step.1 + row_step.1) / 2.0;
    }
    Ok(Some([origin, col_step, row_step]))
}

/// Well-known text ends with the whole system's code, as in `AUTHORITY["EPSG","32632"]]`.
fn epsg_of_projection(text: &str) -> Option<u16> {
    let (_, code) = text.trim_end().strip_suffix("]]")?.rsplit_once("\"EPSG\",")?;
    code.trim_matches('"').parse().ok()
}
