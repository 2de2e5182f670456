//! The cells as coloured pixels: walls, costs or a field, and the tint of a search.

use std::ops::Range;

use gridway::Cell;
use image::RgbImage;

use super::layout::Layout;
use super::palette::{Colour, GROUND, HEX_OUTLINE, OUTSIDE, SEARCHED, UNREACHED, WALL, blend};
use super::{Picture, Scale};

/// Hexes of fewer pixels than this have no outline.
pub(super) const LEAST_OUTLINED_HEX: f64 = 8.0;
/// Where hexes or layers are shrunk, a pixel is the mean of up to this many samples each way.
const MOST_SAMPLES: f64 = 4.0;

/// One side of the map, cut into pixels or characters.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub cells: usize,
    pub pixels: usize,
}

impl Axis {
    /// The cells under a pixel: at least one.
    #[inline]
    fn cells_under(self, pixel: usize) -> Range<usize> {
        let edge = |pixel: usize| (pixel as u64 * self.cells as u64 / self.pixels as u64) as usize;
        edge(pixel)..edge(pixel + 1).max(edge(pixel) + 1)
    }

    /// The pixels for each cell.
    #[inline]
    pub fn zoom(self) -> f64 {
        self.pixels as f64 / self.cells as f64
    }

    /// The same side with no more than one pixel a cell.
    pub fn unmagnified(self) -> Self {
        Self { pixels: self.pixels.min(self.cells), ..self }
    }
}

impl Picture<'_> {
    /// Each pixel is the mean colour of the cells under it.
    pub(super) fn ground(
        &self,
        layout: &Layout,
        down: Axis,
        across: Axis,
        scale: Option<&Scale>,
    ) -> RgbImage {
        if !layout.is_plain() {
            return self.sampled_ground(layout, down, across, scale);
        }
        let columns: Vec<_> = (0..across.pixels).map(|x| across.cells_under(x)).collect();
        let mut image = RgbImage::new(across.pixels as u32, down.pixels as u32);
        let (pixels, _) = image.as_chunks_mut::<3>();
        for y in 0..down.pixels {
            let (rows, line) = (down.cells_under(y), y * across.pixels);
            if y > 0 && rows == down.cells_under(y - 1) {
                pixels.copy_within(line - across.pixels..line, line);
                continue;
            }
            for (pixel, cols) in pixels[line..].iter_mut().zip(&columns) {
                *pixel = match rows.len() * cols.len() {
                    1 => self.colour((rows.start, cols.start), scale),
                    _ => self.mean_colour(&rows, cols, scale),
                };
            }
        }
        image
    }

    /// The ground of hexes or layers, whose pixels do not each cover a rectangle of cells.
    fn sampled_ground(
        &self,
        layout: &Layout,
        down: Axis,
        across: Axis,
        scale: Option<&Scale>,
    ) -> RgbImage {
        let zoom = across.zoom().min(down.zoom());
        let least_samples = if layout.hex.is_some() { 2.0 } else { 1.0 };
        let samples = zoom.recip().ceil().clamp(least_samples, MOST_SAMPLES) as u32;
        let colour_at = |point| match layout.cell_at(point) {
            None => OUTSIDE,
            Some((cell, depth)) if zoom >= LEAST_OUTLINED_HEX && depth * zoom < 0.5 => {
                blend(self.colour(cell, scale), HEX_OUTLINE, 0.6)
            }
            Some((cell, _)) => self.colour(cell, scale),
        };
        RgbImage::from_fn(across.pixels as u32, down.pixels as u32, |x, y| {
            let position = |pixel: u32, sample: u32, axis: Axis| {
                (f64::from(pixel * samples + sample) + 0.5) / f64::from(samples) / axis.zoom()
            };
            let mut sums = [0; 3];
            for sample in 0..samples * samples {
                let point =
                    [position(x, sample % samples, across), position(y, sample / samples, down)];
                sums.iter_mut()
                    .zip(colour_at(point))
                    .for_each(|(sum, level)| *sum += u32::from(level));
            }
            sums.map(|sum| (sum / (samples * samples)) as u8).into()
        })
    }

    fn mean_colour(
        &self,
        rows: &Range<usize>,
        cols: &Range<usize>,
        scale: Option<&Scale>,
    ) -> Colour {
        let mut sums = [0_u64; 3];
        for row in rows.clone() {
            for col in cols.clone() {
                let colour = self.colour((row, col), scale);
                sums = [0, 1, 2].map(|channel| sums[channel] + u64::from(colour[channel]));
            }
        }
        sums.map(|sum| (sum / (rows.len() * cols.len()) as u64) as u8)
    }

    #[inline(always)]
    pub(super) fn colour(&self, cell: Cell, scale: Option<&Scale>) -> Colour {
        let place = self.grid.shape().index(cell);
        let open = self.grid.is_open(cell);
        let colour = match (self.field, scale) {
            // Indexed, because a branch on scattered walls is mispredicted.
            (None, None) => [WALL, GROUND][usize::from(open)],
            _ if !open => WALL,
            (None, Some(scale)) => scale.colour_of(self.grid, cell),
            (Some(values), Some(scale)) if values[place].is_finite() => scale.colour(values[place]),
            (Some(_), _) => UNREACHED,
        };
        if self.searched.get(place) == Some(&true) { blend(colour, SEARCHED, 0.55) } else { colour }
    }
}
