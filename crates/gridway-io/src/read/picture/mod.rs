//! Pictures as maps: dark is wall, and transparent ground and coloured marks are open.

mod decode;
mod marks;

use gridway::{Grid, Mask, Shape};

use super::raster::{Builder, Meaning};
use crate::openings::{Outline, WallCounts};
use crate::{Format, LoadOptions, Map, Result};
use decode::Levels;
pub(super) use decode::Picture;

const DEFAULT_THRESHOLD: u8 = 128;

pub(crate) fn read(bytes: &[u8], options: &LoadOptions) -> Result<Map> {
    if options.reads_values() {
        levels(&Levels::decode(bytes)?, options)
    } else {
        maze(&Picture::decode(bytes)?, options)
    }
}

/// A pixel's brightness, by the weights of ITU-R BT.601. That of a grey pixel is its level.
fn luma<T: Into<u32>>([red, green, blue]: [T; 3]) -> u16 {
    ((77 * red.into() + 150 * green.into() + 29 * blue.into() + 128) >> 8) as u16
}

fn maze(picture: &Picture, options: &LoadOptions) -> Result<Map> {
    let threshold = options.threshold.unwrap_or(DEFAULT_THRESHOLD);
    // Laying the picture on the colour of open ground makes transparent ground open.
    let ground = if options.invert { 0 } else { 255 };
    let is_open = |colour: [u8; 3], alpha| {
        let alpha = u16::from(alpha);
        let grey = (luma(colour) * alpha + ground * (255 - alpha)) / 255;
        (grey >= u16::from(threshold)) != options.invert
    };
    let [start, goal] = marks::find_marks(picture)?.unwrap_or_default();
    let mut marked = [&start, &goal].map(|mark| mark.iter().peekable());
    let (rows, cols) = picture.size();
    let (mut mask, mut counts) = (Mask::new(rows, cols)?, WallCounts::new(cols));
    picture.for_each_row(is_open, |row, open| {
        for mark in &mut marked {
            while let Some(&(_, col)) = mark.next_if(|cell| cell.0 == row) {
                open[col] = true;
            }
        }
        counts.add_row(open);
        mask.set_row(row, open, |open| open);
        Ok(())
    })?;
    let mut map = Map::new(Grid::from_mask(mask), Format::Picture);
    (map.start, map.goal) = (marks::centre(&start), marks::centre(&goal));
    if let Some(outline) = Outline::new(&map.grid, &counts) {
        map.enclose(&outline, options.margin)?;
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
