//! Pixels to PNG bytes. Most pictures have few colours, and with a palette they are several times
//! smaller, and quicker to compress.

use base64::Engine;
use image::RgbImage;
use png::{ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use super::palette::Colour;

/// Small pictures are the ones put in pages and notebooks. Larger ones are compressed for speed.
const SMALL_BYTES: usize = 2 << 20;

pub(super) fn png(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(image, &mut bytes).expect("an image with pixels can be encoded into memory");
    bytes
}

/// The image as a `data:` address, for a page or an SVG file to hold.
pub(super) fn data_address(image: &RgbImage) -> String {
    let mut address = String::from("data:image/png;base64,");
    base64::prelude::BASE64_STANDARD.encode_string(png(image), &mut address);
    address
}

fn write(image: &RgbImage, bytes: &mut Vec<u8>) -> Result<(), EncodingError> {
    let indexed = indexed(image.as_chunks().0);
    let mut encoder = Encoder::new(bytes, image.width(), image.height());
    encoder.set_color(if indexed.is_some() { ColorType::Indexed } else { ColorType::Rgb });
    let data = indexed.as_ref().map_or(image.as_raw(), |(palette, indices)| {
        encoder.set_palette(palette.as_flattened());
        indices
    });
    encoder.set_deflate_compression(match data.len() {
        ..SMALL_BYTES => DeflateCompression::Level(2),
        _ => DeflateCompression::FdeflateUltraFast,
    });
    encoder.set_filter(Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data)?;
    writer.finish()
}

/// The colours, and each pixel's place among them; `None` if there are over 256.
fn indexed(pixels: &[Colour]) -> Option<(Vec<Colour>, Vec<u8>)> {
    let (mut palette, mut indices) = (Vec::new(), vec![0; pixels.len()]);
    // The last colour seen with each hash, and its place, so that the palette is seldom searched.
    let mut recent = [(u32::MAX, 0); 1 << 12];
    for (index, &[red, green, blue]) in indices.iter_mut().zip(pixels) {
        let key = u32::from_le_bytes([red, green, blue, 0]);
        let slot = &mut recent[(key.wrapping_mul(0x9E37_79B1) >> 20) as usize];
        if slot.0 != key {
            let place = palette.iter().position(|&colour| colour == [red, green, blue]);
            *slot = (key, u8::try_from(place.unwrap_or(palette.len())).ok()?);
            palette.extend(place.is_none().then_some([red, green, blue]));
        }
        *index = slot.1;
    }
    Some((palette, indices))
}
