//! Pictures as maps: dark is wall, and transparent ground is open.

use std::io::Cursor;

use gridway::{Grid, Mask};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::raster::{self, Meaning};
use super::{MAX_COMPRESSED_CELLS, check_memory, limited_cell_count};
use crate::{Error, Format, LoadOptions, Map, Result};

const DEFAULT_THRESHOLD: u8 = 128;

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    // A table's title may start with the two letters that mark BMP and PGM, so look further.
    match (image::guess_format(bytes).ok()?, bytes) {
        (format @ (ImageFormat::Png | ImageFormat::Jpeg), _) => Some(format),
        (ImageFormat::Bmp, _) if bytes.iter().take(18).any(|&b| b == 0) => Some(ImageFormat::Bmp),
        (ImageFormat::Pnm, [_, _, rest @ ..]) => {
            let next = rest.trim_ascii_start().first()?;
            (rest[0].is_ascii_whitespace() && matches!(next, b'#' | b'0'..=b'9'))
                .then_some(ImageFormat::Pnm)
        }
        _ => None,
    }
}

pub(crate) fn recognises(bytes: &[u8]) -> bool {
    format_of(bytes).is_some()
}

pub(crate) fn read(bytes: &[u8], options: &LoadOptions) -> Result<Map> {
    let picture = Picture::decode(bytes)?;
    let grid = if options.costs { costs(&picture, options)? } else { walls(&picture, options)? };
    Ok(Map::new(grid, Format::Picture))
}

/// A pixel's brightness, by the weights of ITU-R BT.601.
fn luma([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

fn walls(picture: &Picture, options: &LoadOptions) -> Result<Grid> {
    let threshold = options.threshold.unwrap_or(DEFAULT_THRESHOLD);
    // Laying the picture on the colour of open ground makes transparent ground open.
    let ground = if options.invert { 0 } else { 255 };
    picture.to_grid(|colour, alpha| {
        let alpha = u16::from(alpha);
        let grey = (u16::from(luma(colour)) * alpha + ground * (255 - alpha)) / 255;
        (grey >= u16::from(threshold)) != options.invert
    })
}

fn costs(picture: &Picture, options: &LoadOptions) -> Result<Grid> {
    let flip = if options.invert { 255 } else { 0 };
    let cost = |colour, alpha| if alpha == 0 { 1 } else { luma(colour) ^ flip };
    raster::build(&picture.to_values(cost), picture.size(), None, Meaning::Costs, options)
}

/// A decoded picture, upright, with 8 bits a channel.
pub(super) struct Picture(DynamicImage);

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let damaged = |error| Error::invalid(format!("the picture cannot be decoded: {error}"));
        let format = format_of(bytes)
            .ok_or_else(|| Error::invalid("this is not a PNG, JPEG, PGM or BMP picture"))?;
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        // This bounds the decoder's own tables and text. The pixels are bounded below.
        let mut limits = Limits::default();
        limits.max_alloc = Some(128 << 20);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (cols, rows) = decoder.dimensions();
        let cells = limited_cell_count(rows as usize, cols as usize, MAX_COMPRESSED_CELLS)?;
        // No picture holds more pixels in a byte than this. A JPEG decoder would invent the rest.
        let densest = if format == ImageFormat::Jpeg { 1024 } else { 8 * 1032 };
        if cells / densest > bytes.len() {
            return Err(Error::invalid(format!(
                "the picture is cut short: {} bytes cannot hold {rows} x {cols} pixels",
                bytes.len()
            )));
        }
        let copies = if format == ImageFormat::Jpeg { 3 } else { 1 };
        check_memory((decoder.total_bytes() as usize + cells / 2).saturating_mul(copies))?;
        let orientation = decoder.orientation();
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        if let Ok(orientation) = orientation {
            image.apply_orientation(orientation);
        }
        if image.color().bytes_per_pixel() != image.color().channel_count() {
            check_memory(4 * cells)?;
            image = image.into_rgba8().into();
        }
        Ok(Self(image))
    }

    /// As (rows, cols).
    pub fn size(&self) -> (usize, usize) {
        (self.0.height() as usize, self.0.width() as usize)
    }

    /// The grid that is open where `is_open` says so of a pixel's colour and alpha.
    pub fn to_grid(&self, is_open: impl Fn([u8; 3], u8) -> bool) -> Result<Grid> {
        let (rows, cols) = self.size();
        let mut mask = Mask::new(rows, cols)?;
        self.for_each_row(is_open, |row, open| mask.set_row(row, open, |open| open));
        Ok(Grid::from_mask(mask))
    }

    /// Every pixel's value, row by row.
    pub fn to_values<T: Copy>(&self, value: impl Fn([u8; 3], u8) -> T) -> Vec<T> {
        let mut values = Vec::new();
        self.for_each_row(value, |_, row| values.extend_from_slice(row));
        values
    }

    fn for_each_row<T: Copy>(
        &self,
        value: impl Fn([u8; 3], u8) -> T,
        mut visit: impl FnMut(usize, &[T]),
    ) {
        let channels = usize::from(self.0.color().channel_count());
        let of_grey: [T; 256] = std::array::from_fn(|grey| value([grey as u8; 3], 255));
        let mut values = Vec::new();
        for (row, bytes) in self.0.as_bytes().chunks_exact(self.size().1 * channels).enumerate() {
            values.clear();
            match channels {
                1 => values.extend(bytes.iter().map(|&grey| of_grey[usize::from(grey)])),
                2 => {
                    values.extend(bytes.as_chunks().0.iter().map(|&[grey, a]| value([grey; 3], a)))
                }
                3 => values.extend(bytes.as_chunks().0.iter().map(|&colour| value(colour, 255))),
                _ => values
                    .extend(bytes.as_chunks().0.iter().map(|&[r, g, b, a]| value([r, g, b], a))),
            }
            visit(row, &values);
        }
    }
}
