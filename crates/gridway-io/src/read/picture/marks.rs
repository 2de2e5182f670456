//! Finds a start and a goal that are painted on a maze.
//!
//! A mark is all of a picture's red, green or blue, if that lies in one small spot. A picture has
//! two marks or none, so coloured walls and a lone coloured obstacle stay as they are.

use gridway::Cell;

use super::Picture;
use crate::read::raster::find;

/// A pixel has a hue if one channel exceeds both others by this much. JPEG noise stays below it.
const LEAST_CHROMA: u8 = 64;
/// A mark spans at most this fraction of the picture's longer side: one cell of a 3 × 3 maze.
const SPOTS_PER_SIDE: usize = 3;

/// A bit for green, blue or red, if the pixel has that hue. Of two marks, the one that comes first
/// in that order is the start.
fn hue([red, green, blue]: [u8; 3], alpha: u8) -> u8 {
    let leads = |channel: u8, a: u8, b: u8| {
        u8::from((channel.saturating_sub(a.max(b)) >= LEAST_CHROMA) & (alpha >= 128))
    };
    leads(green, red, blue) | leads(blue, red, green) << 1 | leads(red, green, blue) << 2
}

/// The pixels of one hue.
#[derive(Default)]
struct Spot {
    /// In reading order. Empty if they are too far apart to be a mark.
    cells: Vec<Cell>,
    /// The first and the last column.
    span: Option<(usize, usize)>,
    is_spread: bool,
}

impl Spot {
    fn add(&mut self, (row, col): Cell, longest_side: usize) {
        let (left, right) = self.span.map_or((col, col), |(a, b)| (a.min(col), b.max(col)));
        let top = self.cells.first().map_or(row, |first| first.0);
        self.span = Some((left, right));
        self.is_spread |= (right - left).max(row - top) >= longest_side;
        if self.is_spread { self.cells.clear() } else { self.cells.push((row, col)) }
    }
}

/// The pixels of the start's mark and of the goal's, each in reading order.
pub(super) fn find_marks(picture: &Picture) -> Option<[Vec<Cell>; 2]> {
    let (rows, cols) = picture.size();
    let longest_side = (rows.max(cols) / SPOTS_PER_SIDE).max(1);
    let (mut spots, mut hues) = (<[Spot; 3]>::default(), Vec::new());
    for row in picture.coloured_rows(LEAST_CHROMA) {
        picture.read_row(row, hue, &mut hues);
        for (spot, bit) in spots.iter_mut().zip([1, 2, 4]).filter(|it| !it.0.is_spread) {
            let first = find(&hues, |hue| hue == bit).unwrap_or(cols);
            let painted = (first..cols).filter(|&col| hues[col] == bit);
            painted.for_each(|col| spot.add((row, col), longest_side));
        }
        // Only one hue is left, and one mark is none.
        if spots.iter().filter(|spot| spot.is_spread).count() > 1 {
            return None;
        }
    }
    let marks = spots.into_iter().map(|spot| spot.cells).filter(|cells| !cells.is_empty());
    marks.collect::<Vec<_>>().try_into().ok()
}

/// The pixel of a mark that is nearest to its centre of mass.
pub(super) fn centre(mark: &[Cell]) -> Option<Cell> {
    let mean = |axis: fn(&Cell) -> usize| {
        mark.iter().map(|cell| axis(cell) as f64).sum::<f64>() / mark.len() as f64
    };
    let (row, col) = (mean(|cell| cell.0), mean(|cell| cell.1));
    let distance = |cell: &Cell| (cell.0 as f64 - row).hypot(cell.1 as f64 - col);
    mark.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
