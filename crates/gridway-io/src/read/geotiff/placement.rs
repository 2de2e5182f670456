//! Where a raster lies in the world, by the tags of the OGC GeoTIFF standard.

use gridway::{Crs, CrsKind, GeoKeys, Shape};
use tiff::decoder::ifd::Value;
use tiff::tags::Tag;

use super::file::Tiff;
use super::metadata::Metadata;
use crate::read::projection;
use crate::{Frame, Point, Result};

const MODEL_TYPE: u16 = 1024;
const MODEL_GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_AREA: u16 = 1;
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

    /// The system that the keys describe, if they describe one.
    fn system(&self, tiff: &mut Tiff) -> Result<Option<Crs>> {
        let in_degrees =
            match [MODEL_TYPE, PROJECTED_CODE, GEOGRAPHIC_CODE].map(|key| self.get(key)) {
                [None, None, None] => return Ok(None),
                [Some(model), ..] => model == MODEL_GEOGRAPHIC,
                [None, projected, _] => projected.is_none(),
            };
        let mut directory = self.0.clone();
        // A frame always measures from a cell's corner, so keys that are written with it must say so.
        let entries = directory.as_chunks_mut::<4>().0.iter_mut().skip(1);
        entries.filter(|entry| entry[0] == RASTER_TYPE).for_each(|entry| entry[3] = PIXEL_IS_AREA);
        let doubles = tiff.tag(Tag::GeoDoubleParamsTag, Value::into_f64_vec)?.unwrap_or_default();
        // This tag holds only names, so a raster whose names are not UTF-8 is still read.
        let ascii =
            tiff.tag(Tag::GeoAsciiParamsTag, Value::into_string).ok().flatten().unwrap_or_default();
        let geo_keys = Some(GeoKeys { directory, doubles, ascii: ascii.clone() });
        // Esri's programs store a system that has no keys of its own as text.
        if let Some((_, text)) = ascii.split_once("ESRI PE String = ") {
            let crs = projection::from_text(text.split('|').next().unwrap_or_default());
            let code = self.get(PROJECTED_CODE).filter(|code| (1..USER_DEFINED).contains(code));
            return Ok(Some(Crs { epsg: code.map(u32::from).or(crs.epsg), geo_keys, ..crs }));
        }
        let (kind, code) = match in_degrees {
            true => (CrsKind::Degrees, GEOGRAPHIC_CODE),
            false if projection::names_web_mercator(&ascii) => {
                (CrsKind::WebMercator, PROJECTED_CODE)
            }
            false => (CrsKind::Lengths, PROJECTED_CODE),
        };
        let epsg = self.get(code).filter(|code| (1..USER_DEFINED).contains(code)).map(u32::from);
        Ok(Some(Crs { kind, epsg, wkt: None, geo_keys }))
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
    let transform = [col_step.0, row_step.0, origin.0, col_step.1, row_step.1, origin.1];
    let frame = Frame::from_transform(Shape::flat(rows, cols), transform)?;
    let own = keys.system(tiff)?.map(|crs| frame.clone().with_crs(crs).crs().clone());
    Ok(Some(match (own, metadata.projection.as_deref().map(projection::from_text)) {
        // ArcGIS repeats the file's own system in the .aux.xml file, without its code.
        (Some(own), Some(outer))
            if own.kind == outer.kind && outer.epsg.is_none_or(|_| outer.epsg == own.epsg) =>
        {
            frame.with_crs(Crs { wkt: outer.wkt, ..own })
        }
        (_, Some(crs)) | (Some(crs), None) => frame.with_crs(crs),
        (None, None) => projection::unstated(frame),
    }))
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
