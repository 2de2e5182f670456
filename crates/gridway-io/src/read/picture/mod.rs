//! Pictures as maps: dark is wall, and transparent ground and coloured marks are open.

mod decode;
mod marks;

use gridway::Shape;

use super::raster::{Builder, Meaning, uniform};
use crate::openings::{Outline, WallCounts};
use crate::{Format, LoadOptions, Map, Result};
use decode::Levels;
pub(super) use decode::Picture;

const DEFAULT_THRESHOLD: u8 = 128;

pub(crate) fn read(bytes: &[u8], options: &LoadOptions) -> Result<Map> {
    if options.reads_values() {
        levels(&Levels::decode(bytes)?, options)
    } else {
        maze(Picture::decode(bytes)?, options)
    }
}

/// A pixel's brightness, by the weights of ITU-R BT.601. That of a grey pixel is its level.
fn luma<T: Into<u32>>([red, green, blue]: [T; 3]) -> u16 {
    ((77 * red.into() + 150 * green.into() + 29 * blue.into() + 128) >> 8) as u16
}

fn maze(picture: Picture, options: &LoadOptions) -> Result<Map> {
    let (threshold, invert) = (options.threshold.unwrap_or(DEFAULT_THRESHOLD), options.invert);
    // Laying the picture on the colour of open ground makes transparent ground open.
    let ground = if invert { 0 } else { 255 };
    let is_open = move |colour: [u8; 3], alpha| {
        let (grey, alpha, threshold) = (luma(colour), u16::from(alpha), u16::from(threshold));
        let is_light = match alpha {
            255 => grey >= threshold,
            _ => grey * alpha + ground * (255 - alpha) >= 255 * threshold,
        };
        u8::from(is_light != invert)
    };
    let [start, goal] = marks::find_marks(&picture).unwrap_or_default();
    let cols = picture.size().1;
    let mut open = picture.into_values(is_open);
    start.iter().chain(&goal).for_each(|(row, col)| open[row * cols + col] = 1);
    let grid_of = |open: &[u8]| uniform(open, cols, |open| open == 1);
    let mut map = Map::new(grid_of(&open)?, Format::Picture);
    (map.start, map.goal) = (marks::centre(&start), marks::centre(&goal));
    let mut counts = WallCounts::new(cols);
    open.chunks(cols).for_each(|row| counts.add_row(row));
    if let Some(outline) = Outline::new(&map.grid, counts) {
        // Filling these bytes is ten times as quick as editing the grid.
        map.enclose(&outline, options.margin, |_, blocks| {
            for (down, across) in blocks {
                down.for_each(|row| open[row * cols..][across.clone()].fill(0));
            }
            grid_of(&open)
        })?;
    }
    Ok(map)
}

fn levels(picture: &Levels, options: &LoadOptions) -> Result<Map> {
    let (rows, cols) = picture.size();
    let level = |colour| {
        if options.invert { picture.white.saturating_sub(luma(colour)) } else { luma(colour) }
    };
    let mut builder = Builder::new(Shape::flat(rows, cols), None, Meaning::Costs, options)?;
    if options.classes.is_some() || options.slope.is_some() {
        // A transparent pixel has no class and no height.
        let value = |colour, is_clear| if is_clear { f32::NAN } else { level(colour).into() };
        picture.for_each_row(value, |row| builder.push(row))?;
    } else {
        let cost = |colour, is_clear| if is_clear { 1 } else { level(colour) };
        picture.for_each_row(cost, |row| builder.push(row))?;
    }
    builder.finish(Format::Picture)
}
