//! The cells as coloured pixels: walls, costs or a field, and the tint of a search.

use std::ops::Range;

use gridway::Cell;
use image::RgbImage;

use super::palette::{Colour, GROUND, SEARCHED, UNREACHED, WALL, blend};
use super::{Picture, Scale};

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

    /// Where the centre of a cell falls, in pixels.
    #[inline]
    pub fn centre(self, cell: usize) -> f64 {
        (cell as f64 + 0.5) * self.pixels as f64 / self.cells as f64
    }

    /// The same side with no more than one pixel a cell.
    pub fn unmagnified(self) -> Self {
        Self { pixels: self.pixels.min(self.cells), ..self }
    }
}

impl Picture<'_> {
    /// Each pixel is the mean colour of the cells under it.
    pub(super) fn ground(&self, down: Axis, across: Axis, scale: Option<&Scale>) -> RgbImage {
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
        let place = cell.0 * self.grid.cols() + cell.1;
        let open = self.grid.is_open(cell);
        let colour = match (self.field, scale) {
            // Indexed, because a branch on scattered walls is mispredicted.
            (None, None) => [WALL, GROUND][usize::from(open)],
            _ if !open => WALL,
            (None, Some(scale)) => scale.colour(self.grid.cost(cell)),
            (Some(values), Some(scale)) if values[place].is_finite() => scale.colour(values[place]),
            (Some(_), _) => UNREACHED,
        };
        if self.searched.get(place) == Some(&true) { blend(colour, SEARCHED, 0.55) } else { colour }
    }
}
