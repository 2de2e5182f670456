//! Single-band GeoTIFF. The `tiff` crate decodes the samples, and the tags of the OGC GeoTIFF
//! standard place them in the world.

use std::io::Cursor;

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::raster::{self, Meaning};
use super::{MAX_COMPRESSED_CELLS, check_memory, limited_cell_count};
use crate::error::quote;
use crate::frame::{Corner, Unit};
use crate::{Error, Format, Frame, LoadOptions, Map, Result};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

const MODEL_TYPE: u16 = 1024;
const MODEL_GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const GEOGRAPHIC_CODE: u16 = 2048;
const PROJECTED_CODE: u16 = 3072;
const USER_DEFINED: u16 = 32767;
const WHITE_IS_ZERO: u16 = 0;

pub(crate) fn recognises(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

fn damaged(error: TiffError) -> Error {
    Error::invalid(match error {
        TiffError::UnsupportedError(feature) => format!(
            "this kind of TIFF is not supported ({feature}); \
             convert it with `gdal_translate -b 1 -ot Float32 -co COMPRESS=DEFLATE`"
        ),
        other => format!("the TIFF cannot be decoded: {other}"),
    })
}

pub(crate) fn read(bytes: &[u8], options: &LoadOptions) -> Result<Map> {
    let mut tiff = Decoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (cols, rows) = tiff.dimensions().map_err(damaged)?;
    let size = (rows as usize, cols as usize);
    let cells = limited_cell_count(size.0, size.1, MAX_COMPRESSED_CELLS)?;
    let bits = sample_bits(&mut tiff)?;
    let frame = frame(&mut tiff, size)?;
    let no_data = no_data(&mut tiff)?;
    check_memory(cells.saturating_mul(bits / 8 + 1))?;
    let mut limits = Limits::default();
    limits.decoding_buffer_size = cells.saturating_mul(8).max(limits.decoding_buffer_size);
    limits.intermediate_buffer_size = bytes.len().max(limits.intermediate_buffer_size);
    macro_rules! build {
        ($values:expr) => {
            raster::build(&$values, size, no_data, Meaning::Costs, options)?
        };
    }
    let grid = match tiff.with_limits(limits).read_image().map_err(damaged)? {
        DecodingResult::U8(values) => build!(values),
        DecodingResult::U16(values) => build!(values),
        DecodingResult::U32(values) => build!(values),
        DecodingResult::U64(values) => build!(values),
        DecodingResult::I8(values) => build!(values),
        DecodingResult::I16(values) => build!(values),
        DecodingResult::I32(values) => build!(values),
        DecodingResult::I64(values) => build!(values),
        DecodingResult::F16(values) => {
            build!(values.iter().map(|v| v.to_f32()).collect::<Vec<_>>())
        }
        DecodingResult::F32(values) => build!(values),
        DecodingResult::F64(values) => build!(values),
    };
    Ok(Map { frame, ..Map::new(grid, Format::GeoTiff) })
}

/// The width of a sample, if the decoder will give one plain number a cell.
fn sample_bits(tiff: &mut Tiff) -> Result<usize> {
    let mut number = |tag| tiff.find_tag_unsigned::<u16>(tag).map_err(damaged);
    let bands = number(Tag::SamplesPerPixel)?.unwrap_or(1);
    // The decoder would invert such samples, as is right for a picture but not for costs.
    let inverted = number(Tag::PhotometricInterpretation)? == Some(WHITE_IS_ZERO);
    // The decoder would take the file's first bytes for a block that GDAL left out as empty.
    for tag in [Tag::StripByteCounts, Tag::TileByteCounts] {
        if tiff
            .find_tag_unsigned_vec::<u64>(tag)
            .map_err(damaged)?
            .is_some_and(|sizes| sizes.contains(&0))
        {
            return Err(Error::invalid(
                "the TIFF is sparse; write it in full with `gdal_translate`",
            ));
        }
    }
    if bands != 1 {
        return Err(Error::invalid(format!(
            "the TIFF has {bands} bands, but a cost raster has one; pick it with `gdal_translate -b 1`"
        )));
    }
    match tiff.colortype().map_err(damaged)? {
        ColorType::Gray(bits @ (8 | 16 | 32 | 64)) if !inverted => Ok(bits.into()),
        _ => Err(Error::invalid(
            "the TIFF's samples are not plain numbers; convert it with `gdal_translate -ot Float32`",
        )),
    }
}

fn no_data(tiff: &mut Tiff) -> Result<Option<f64>> {
    let Some(tag) = tiff.find_tag(Tag::GdalNodata).map_err(damaged)? else { return Ok(None) };
    let text = tag.into_string().map_err(damaged)?;
    let cause = || Error::invalid(format!("the no-data value {} is not a number", quote(&text)));
    super::fields::parse(text.trim()).map(Some).ok_or_else(cause)
}

fn frame(tiff: &mut Tiff, (rows, cols): (usize, usize)) -> Result<Option<Frame>> {
    let directory = tiff.find_tag_unsigned_vec::<u16>(Tag::GeoKeyDirectoryTag).map_err(damaged)?;
    // After a header, each entry is a key, a place (0: in the entry), a count and a value.
    let key = |key: u16| {
        let mut entries = directory.as_ref()?.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, 0]).map(|entry| entry[3])
    };
    let mut numbers = |tag| {
        let found =
            tiff.find_tag(tag).and_then(|value| value.map(|v| v.into_f64_vec()).transpose());
        found.map(Option::unwrap_or_default).map_err(damaged)
    };
    let matrix = numbers(Tag::ModelTransformationTag)?;
    let (scale, tie) = (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?);
    let (mut origin, col_step, row_step) = match (&matrix[..], &scale[..], &tie[..]) {
        (&[a, b, _, x, c, d, _, y, ..], _, _) => ((x, y), (a, c), (b, d)),
        (_, &[width, height, ..], &[col, row, _, x, y, ..]) => {
            ((x - col * width, y + row * height), (width, 0.0), (0.0, -height))
        }
        _ => return Ok(None),
    };
    if key(RASTER_TYPE) == Some(PIXEL_IS_POINT) {
        origin.0 -= (col_step.0 + row_step.0) / 2.0;
        origin.1 -= (col_step.1 + row_step.1) / 2.0;
    }
    let in_degrees = match key(MODEL_TYPE) {
        Some(model) => model == MODEL_GEOGRAPHIC,
        None => key(GEOGRAPHIC_CODE).is_some() && key(PROJECTED_CODE).is_none(),
    };
    let (unit, code) =
        if in_degrees { (Unit::Degrees, GEOGRAPHIC_CODE) } else { (Unit::Length, PROJECTED_CODE) };
    let epsg = key(code).filter(|code| (1..USER_DEFINED).contains(code));
    let corner = Corner::TopLeft;
    Frame { rows, cols, origin, corner, col_step, row_step, unit, epsg }.checked().map(Some)
}
