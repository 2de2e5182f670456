//! Decodes a picture, and hands over its pixels.

use std::io::Cursor;

use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::read::{MAX_COMPRESSED_CELLS, check_memory, limited_cell_count};
use crate::{Error, Result};

/// So many bytes are tested at once. They are whole pixels of three channels or of four.
const BLOCK: usize = 12 * 128;

fn damaged(error: ImageError) -> Error {
    Error::invalid(format!("the picture cannot be decoded: {error}"))
}

/// A decoded picture, upright, with 8 bits a channel.
pub(in crate::read) struct Picture(DynamicImage);

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut image = decode(bytes)?;
        if is_deep(&image) {
            check_memory(4 * image.width() as usize * image.height() as usize)?;
            image = image.into_rgba8().into();
        }
        Ok(Self(image))
    }

    /// As (rows, cols).
    pub fn size(&self) -> (usize, usize) {
        (self.0.height() as usize, self.0.width() as usize)
    }

    /// The rows in which red or blue differs from green by `least` somewhere. It compares bytes
    /// where they lie, which is several times as quick as a look at each pixel.
    pub fn coloured_rows(&self, least: u8) -> impl Iterator<Item = usize> {
        let (channels, (rows, cols)) = (self.channels(), self.size());
        let is_red_or_green = |place: usize| if place % channels < 2 { u8::MAX } else { 0 };
        let mask: Vec<u8> = (0..BLOCK).map(is_red_or_green).collect();
        (0..if self.0.color().has_color() { rows } else { 0 }).filter(move |row| {
            let bytes = &self.0.as_bytes()[row * cols * channels..][..cols * channels];
            bytes.chunks(BLOCK).any(|block| {
                let pairs = block.iter().zip(&block[1..]).zip(&mask);
                pairs.fold(0, |most, ((a, b), mask)| most.max(a.abs_diff(*b) & mask)) >= least
            })
        })
    }

    fn channels(&self) -> usize {
        self.0.color().channel_count().into()
    }

    /// Replaces `values` with the `value` of the colour and alpha of each pixel in a row.
    pub fn read_row<T>(&self, row: usize, value: impl Fn([u8; 3], u8) -> T, values: &mut Vec<T>) {
        let length = self.size().1 * self.channels();
        read_pixels(&self.0.as_bytes()[row * length..][..length], self.channels(), value, values);
    }

    /// The `value` of every pixel in reading order, in the picture's own memory.
    pub fn into_values(self, value: impl Fn([u8; 3], u8) -> u8) -> Vec<u8> {
        let (channels, (rows, cols)) = (self.channels(), self.size());
        let (mut bytes, mut values) = (self.0.into_bytes(), Vec::new());
        if channels == 1 {
            bytes.iter_mut().for_each(|grey| *grey = value([*grey; 3], 255));
            return bytes;
        }
        for first in (0..rows * cols).step_by(cols) {
            let pixels = &bytes[first * channels..][..cols * channels];
            read_pixels(pixels, channels, &value, &mut values);
            bytes[first..][..cols].copy_from_slice(&values);
        }
        bytes.truncate(rows * cols);
        bytes
    }
}

fn read_pixels<T>(
    bytes: &[u8],
    channels: usize,
    value: impl Fn([u8; 3], u8) -> T,
    values: &mut Vec<T>,
) {
    values.clear();
    match channels {
        1 => values.extend(bytes.iter().map(|&grey| value([grey; 3], 255))),
        2 => values.extend(bytes.as_chunks().0.iter().map(|&[grey, a]| value([grey; 3], a))),
        3 => values.extend(bytes.as_chunks().0.iter().map(|&colour| value(colour, 255))),
        _ => values.extend(bytes.as_chunks().0.iter().map(|&pixel| {
            // Taking the channels out of one word compiles to vector code.
            let [r, g, b, a] = [0, 8, 16, 24].map(|bit| (u32::from_le_bytes(pixel) >> bit) as u8);
            value([r, g, b], a)
        })),
    }
}

/// A picture whose levels are the numbers that its file stores. Decoders stretch those to fill 8
/// or 16 bits, which is right for brightness but not for costs.
pub(super) struct Levels {
    image: DynamicImage,
    /// The level of white.
    pub white: u16,
    /// What the decoder has multiplied each level by.
    stretch: u16,
}

impl Levels {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if let Ok(decoder) = PnmDecoder::new(bytes) {
            let (samples, header) = decoder.into_inner();
            let white = header.maximal_sample() as u16;
            if header.as_bitmap().is_some() {
                return Ok(Self { image: decode(bytes)?, white, stretch: 255 });
            }
            // A header that claims the full range has its samples decoded unchanged.
            let magic = String::from_utf8_lossy(header.subtype().magic_constant());
            let full = if white > 255 { u16::MAX } else { 255 };
            let header = format!("{magic} {} {} {full}\n", header.width(), header.height());
            let image = decode(&[header.as_bytes(), samples].concat())?;
            return Ok(Self { image, white, stretch: 1 });
        }
        let image = decode(bytes)?;
        let full = if is_deep(&image) { u16::MAX } else { 255 };
        // A PNG's header has its bit depth here, and then a colour type of 0 for grey.
        let white = match bytes.get(24..26) {
            Some(&[bits @ (1 | 2 | 4), 0]) if bytes.starts_with(b"\x89PNG") => (1 << bits) - 1,
            _ => full,
        };
        Ok(Self { image, white, stretch: full / white })
    }

    pub fn size(&self) -> (usize, usize) {
        (self.image.height() as usize, self.image.width() as usize)
    }

    /// Gives `visit` the `value` of each pixel's levels and whether it is fully transparent.
    pub fn for_each_row<T>(
        &self,
        value: impl Fn([u16; 3], bool) -> T,
        mut visit: impl FnMut(&[T]) -> Result<()>,
    ) -> Result<()> {
        let colour = self.image.color();
        let row_bytes = self.size().1 * usize::from(colour.bytes_per_pixel());
        let (mut levels, mut values) = (Vec::new(), Vec::new());
        for bytes in self.image.as_bytes().chunks_exact(row_bytes) {
            levels.clear();
            if is_deep(&self.image) {
                levels.extend(bytes.as_chunks().0.iter().map(|&pair| u16::from_ne_bytes(pair)));
            } else {
                levels.extend(bytes.iter().map(|&byte| u16::from(byte)));
            }
            if self.stretch > 1 {
                levels.iter_mut().for_each(|level| *level /= self.stretch);
            }
            values.clear();
            let pixels = levels.chunks_exact(colour.channel_count().into());
            values.extend(pixels.map(|pixel| match *pixel {
                [red, green, blue, ref alpha @ ..] => value([red, green, blue], alpha == [0]),
                _ => value([pixel[0]; 3], pixel[1..] == [0]),
            }));
            visit(&values)?;
        }
        Ok(())
    }
}

/// Whether a channel has 16 bits.
fn is_deep(image: &DynamicImage) -> bool {
    image.color().bytes_per_pixel() != image.color().channel_count()
}

fn decode(bytes: &[u8]) -> Result<DynamicImage> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format =
        format.ok_or_else(|| Error::invalid("this is not a PNG, JPEG, GIF, PGM or BMP picture"))?;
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
    Ok(image)
}
