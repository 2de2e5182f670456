//! A picture as PNG.
//!
//! A shape is drawn from each pixel's distance to its edge, which smooths it. The work follows the
//! area that the path covers, however many turns it has.

use base64::Engine;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage, imageops};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::Picture;
use super::palette::{Colour, GROUND, PATH, WALL, blend};
use super::plan::{LEGEND_HEIGHT, Legend, Plan, Point};

impl Picture<'_> {
    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let plan = Plan::new(self);
        let mut image = self.ground(plan.down, plan.across, plan.scale());
        let mut points: Vec<Point> = self.waypoints.iter().map(|&cell| plan.point(cell)).collect();
        // Turns within half a pixel of the last one cannot be seen.
        points.dedup_by(|next, kept| (next[0] - kept[0]).abs() + (next[1] - kept[1]).abs() < 0.5);
        for (grow, colour) in [(plan.halo, GROUND), (0.0, PATH)] {
            for leg in points.windows(2) {
                line(&mut image, leg[0], leg[1], plan.stroke + grow, colour);
            }
        }
        for (grow, colour) in [(plan.halo * 1.5, GROUND), (0.0, PATH)] {
            for point in self.starts.iter().map(|&cell| plan.point(cell)) {
                line(&mut image, point, point, plan.marker + grow, colour);
            }
            for [x, y] in self.goals.iter().map(|&cell| plan.point(cell)) {
                let half = plan.marker * 0.9 + grow;
                let inside = |at: Point| half - (at[0] - x).abs().max((at[1] - y).abs());
                paint(&mut image, [x, y], [x, y], half, colour, inside);
            }
        }
        if let Some(legend) = &plan.legend {
            let mut pixels =
                RgbImage::from_pixel(plan.width as u32, plan.height as u32, Rgb(GROUND));
            imageops::replace(&mut pixels, &image, 0, 0);
            imageops::replace(&mut pixels, &legend_strip(legend), 0, plan.down.pixels as i64);
            image = pixels;
        }
        encode(&image)
    }
}

/// A line with round ends, in short pieces so that a slanting one does not visit its whole box.
fn line(image: &mut RgbImage, from: Point, to: Point, radius: f64, colour: Colour) {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let squared = (dx * dx + dy * dy).max(1e-12);
    let inside = |at: Point| {
        let [x, y] = [at[0] - from[0], at[1] - from[1]];
        let along = ((x * dx + y * dy) / squared).clamp(0.0, 1.0);
        radius - ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt()
    };
    let pieces = (dx.abs().min(dy.abs()) / 32.0) as usize + 1;
    let joint = |piece: usize| {
        let share = piece as f64 / pieces as f64;
        [from[0] + share * dx, from[1] + share * dy]
    };
    for piece in 0..pieces {
        paint(image, joint(piece), joint(piece + 1), radius, colour, inside);
    }
}

/// Colours the pixels within `reach` of the box between two points, by how far `inside` they are.
fn paint(
    image: &mut RgbImage,
    one: Point,
    other: Point,
    reach: f64,
    colour: Colour,
    inside: impl Fn(Point) -> f64,
) {
    let span = |axis: usize, limit: u32| {
        let (least, most) = (one[axis].min(other[axis]), one[axis].max(other[axis]));
        (least - reach) as u32..((most + reach + 1.0) as u32).min(limit)
    };
    for y in span(1, image.height()) {
        for x in span(0, image.width()) {
            let pixel = &mut image[(x, y)].0;
            if *pixel != colour {
                let cover = inside([f64::from(x) + 0.5, f64::from(y) + 0.5]) + 0.5;
                *pixel = blend(*pixel, colour, cover.clamp(0.0, 1.0) as f32);
            }
        }
    }
}

fn legend_strip(legend: &Legend) -> RgbImage {
    let [left, top, width, height] = legend.bar();
    let mut strip = RgbImage::from_pixel(legend.width as u32, LEGEND_HEIGHT as u32, Rgb(GROUND));
    let bar = RgbImage::from_fn(width as u32, height as u32, |x, _| {
        Rgb(legend.scale.colour_at(f64::from(x) / (width - 1) as f64))
    });
    imageops::replace(&mut strip, &bar, left as i64, top as i64);
    let (weight, size) = (FontWeight::Regular, RasterHeight::Size16);
    let letter_width = get_raster_width(weight, size);
    for (text, left, top) in legend.texts(letter_width) {
        let letters = text.chars().filter_map(|letter| get_raster(letter, weight, size));
        for (place, letter) in letters.enumerate() {
            for (y, line) in letter.rows().enumerate() {
                for (x, &ink) in line.iter().enumerate() {
                    let at = ((left + place * letter_width + x) as u32, (top + y) as u32);
                    strip[at] = Rgb(blend(GROUND, WALL, f32::from(ink) / 255.0));
                }
            }
        }
    }
    let zoom = legend.zoom as u32;
    RgbImage::from_fn(strip.width() * zoom, strip.height() * zoom, |x, y| {
        strip[(x / zoom, y / zoom)]
    })
}

fn encode(image: &RgbImage) -> Vec<u8> {
    // Small pictures are the ones put in pages and notebooks; large ones are waited for.
    let effort = if image.len() <= 3 * 800 * 800 {
        CompressionType::Level(3)
    } else {
        CompressionType::Fast
    };
    let mut bytes = Vec::new();
    image
        .write_with_encoder(PngEncoder::new_with_quality(&mut bytes, effort, FilterType::Up))
        .expect("an image with pixels can be encoded into memory");
    bytes
}

/// The image as a `data:` address, for a page or an SVG file to hold.
pub(super) fn data_address(image: &RgbImage) -> String {
    let mut address = String::from("data:image/png;base64,");
    base64::prelude::BASE64_STANDARD.encode_string(encode(image), &mut address);
    address
}
