//! A layer of rectangles as walls. Every cell that a rectangle covers any part of is a wall.

use std::ops::Range;

use gridway::Mask;

use super::{Attributes, Header, Orientation};
use crate::read::check_memory;
use crate::{Error, Result};

/// The shapes that an object can have besides a rectangle.
pub(super) const OTHER_SHAPES: [&str; 6] =
    ["ellipse", "capsule", "point", "polygon", "polyline", "text"];
/// A rectangle that reaches no farther than this into a cell, in cells, only touches it.
const TOUCH: f64 = 1e-3;

pub(super) struct Object {
    id: f64,
    /// Its top left corner, and its width and height, in pixels.
    corner: [f64; 2],
    size: [f64; 2],
    /// What it is, if not an upright rectangle.
    other_shape: Option<&'static str>,
}

impl Object {
    pub fn read(object: &impl Attributes, shape: Option<&'static str>) -> Self {
        let number = |key| object.number(key).unwrap_or(0.0);
        let (corner, size) = (["x", "y"].map(number), ["width", "height"].map(number));
        // The outline of a tile or a template is settled in another file.
        let faults = [
            (object.number("gid").is_some(), "tile"),
            (object.text("template").is_some(), "template"),
            (number("rotation") % 360.0 != 0.0, "rotated shape"),
            (!size.iter().all(|side| *side > 0.0), "shape with no area"),
        ];
        let other_shape = shape.or(faults.into_iter().find(|it| it.0).map(|it| it.1));
        Self { id: number("id"), corner, size, other_shape }
    }
}

pub(super) fn mask(objects: &[Object], [right, down]: [f64; 2], header: &Header) -> Result<Mask> {
    let [width, height] = header.tile;
    let (tile, offset) = match header.orientation {
        Orientation::Orthogonal => ([width, height], [right, down]),
        // Objects lie along the map's own axes, on which a tile is as long as it is high on screen.
        Orientation::Isometric => {
            ([height; 2], [down + right * height / width, down - right * height / width])
        }
        Orientation::Hexagonal(_) => {
            return Err(Error::invalid("rectangles do not fit hexes; paint the walls as tiles"));
        }
    };
    let (rows, cols) = (header.shape.rows(), header.shape.cols());
    // Each rectangle begins at one row and ends at another, so the work does not follow its area.
    let mut edges = Vec::new();
    for object in objects {
        if let Some(shape) = object.other_shape {
            return Err(Error::invalid(format!(
                "object {} is of the kind `{shape}`, but only upright rectangles are read as walls; \
                 redraw it, or paint the walls as tiles",
                object.id
            )));
        }
        let span = |axis: usize, count: usize| -> Range<usize> {
            let start = (object.corner[axis] + offset[axis]) / tile[axis];
            let end = start + object.size[axis] / tile[axis];
            ((start + TOUCH) as usize).min(count)..((end - TOUCH).ceil() as usize).min(count)
        };
        let (across, down) = (span(0, cols), span(1, rows));
        if !across.is_empty() && !down.is_empty() {
            edges.extend([(down.start, across.clone(), 1), (down.end, across, -1)]);
        }
    }
    edges.sort_by_key(|edge| edge.0);
    let mut edges = edges.into_iter().peekable();
    check_memory(2 * cols * size_of::<i32>())?;
    let (mut mask, mut changes) = (Mask::new(rows, cols)?, vec![0_i32; cols + 1]);
    let mut covers = vec![0; cols];
    for row in 0..rows {
        while let Some((_, across, change)) = edges.next_if(|edge| edge.0 == row) {
            changes[across.start] += change;
            changes[across.end] -= change;
        }
        let mut count = 0;
        for (cover, change) in covers.iter_mut().zip(&changes) {
            count += change;
            *cover = count;
        }
        mask.set_row(row, &covers, |cover| cover == 0);
    }
    Ok(mask)
}
