//! A picture as PNG: the ground, the overlay, and the legend below them.

use image::{Rgb, RgbImage, imageops};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::palette::{GROUND, WALL, blend};
use super::plan::{LEGEND_HEIGHT, Legend, Plan};
use super::{Picture, encode, overlay};

impl Picture<'_> {
    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let plan = Plan::new(self);
        let mut image = self.ground(plan.down, plan.across, plan.scale());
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
