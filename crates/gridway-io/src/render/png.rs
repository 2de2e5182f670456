//! A picture as PNG: the ground, the overlay, and the legend below them.

use image::{Rgb, RgbImage, imageops};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::palette::{GROUND, WALL, blend};
use super::plan::{LEGEND_HEIGHT, Legend, Plan};
use super::{Picture, encode, overlay};

const WEIGHT: FontWeight = FontWeight::Regular;
const SIZE: RasterHeight = RasterHeight::Size16;

impl Picture<'_> {
    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let plan = Plan::new(self);
        let mut image = self.ground(&plan.layout, plan.down, plan.across, plan.scale());
        write_texts(&mut image, plan.labels());
        overlay::draw(self, &plan, &mut image);
        if let Some(legend) = &plan.legend {
            let mut pixels =
                RgbImage::from_pixel(plan.width as u32, plan.height as u32, Rgb(GROUND));
            imageops::replace(&mut pixels, &image, 0, 0);
            imageops::replace(&mut pixels, &legend_strip(legend), 0, plan.down.pixels as i64);
            image = pixels;
        }
        encode::png(&image)
    }
}

/// Each text has its left and top.
fn write_texts(image: &mut RgbImage, texts: Vec<(String, usize, usize)>) {
    let letter_width = get_raster_width(WEIGHT, SIZE);
    for (text, left, top) in texts {
        let letters = text.chars().filter_map(|letter| get_raster(letter, WEIGHT, SIZE));
        for (place, letter) in letters.enumerate() {
            for (y, line) in letter.rows().enumerate() {
                for (x, &ink) in line.iter().enumerate() {
                    let pixel =
                        &mut image[((left + place * letter_width + x) as u32, (top + y) as u32)];
                    pixel.0 = blend(pixel.0, WALL, f32::from(ink) / 255.0);
                }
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
    write_texts(&mut strip, legend.texts(get_raster_width(WEIGHT, SIZE)));
    let zoom = legend.zoom as u32;
    RgbImage::from_fn(strip.width() * zoom, strip.height() * zoom, |x, y| {
        strip[(x / zoom, y / zoom)]
    })
}
