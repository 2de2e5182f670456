//! Each cell's squared distance to the nearest wall: an exact distance transform in linear time.
//!
//! One pass finds the nearest wall in each column. Along each other axis in turn, the distances so
//! far make parabolas, whose lower envelope is the next distance (Felzenszwalb and Huttenlocher
//! 2012). Only walls within a given distance count, so an edit is followed by looking near it.

use std::array::from_fn;

use super::distances::Distances;
use super::space::Block;
use crate::map::Mask;
use crate::support::Fallible;
use crate::support::memory::filled;

pub(super) struct Clearance {
    /// In the points of `Distances`. On hexes, half of those are not the centre of any cell.
    points: Block,
    squares: Vec<f64>,
}

impl Clearance {
    /// For the cells of `area`. A result that is past `distance` may be too large.
    pub fn new(distances: &Distances, mask: &Mask, area: &Block, distance: f64) -> Fallible<Self> {
        let (space, reach) = (&distances.space, distances.reach(area, distance));
        // One line of the outside hides all that is beyond it.
        let outside = from_fn(|axis| if space.wraps[axis] { i64::from(i32::MAX) * 4 } else { 1 });
        let seen = area.grown(reach, reach).within(&space.whole().grown(outside, outside));
        let corners = [0, 1].map(|end| from_fn(|it| [seen.0[it].start, seen.0[it].end - 1][end]));
        let [first, last] = corners.map(|corner| Block::of(distances.point(corner)));
        let shift = [0, distances.is_hex().into(), distances.is_hex().into()];
        let points = first.joined(last).grown(shift, shift);
        let mut squares = filled(points.count(), f64::INFINITY)?;
        for (layer, row) in seen.rows() {
            for (col, id) in seen.cols().zip(space.ids((layer, row), seen.cols())) {
                if !id.is_some_and(|id| mask.open.get(id)) {
                    squares[points.index(distances.point([layer, row, col]))] = 0.0;
                }
            }
        }
        let mut clearance = Self { points, squares };
        clearance.measure(distances, area, distance * distance);
        Ok(clearance)
    }

    /// The squared distance at a point.
    #[inline]
    pub fn at(&self, point: [i64; 3]) -> f64 {
        self.squares[self.points.index(point)]
    }

    fn measure(&mut self, distances: &Distances, area: &Block, limit: f64) {
        let ([layers, rows, cols], top) = (self.points.sides(), self.points.0[1].start);
        for layer in self.squares.chunks_mut(rows * cols) {
            // Distances run down the columns and then up them.
            for (row, is_down) in
                (1..rows).map(|it| (it, true)).chain((1..rows).rev().map(|it| (it, false)))
            {
                let gap = distances.row_gap(top + row as i64 - 1);
                let (above, below) = layer[(row - 1) * cols..][..2 * cols].split_at_mut(cols);
                let (known, next) = if is_down { (above, below) } else { (below, above) };
                for (next, &mut known) in next.iter_mut().zip(known) {
                    *next = if known + gap < *next { known + gap } else { *next };
                }
            }
            let weight = distances.weight(1, top);
            layer.iter_mut().for_each(|steps| *steps = steps.powi(2) * weight);
        }
        let mut envelope = Envelope { parabolas: Vec::new(), limit };
        if distances.is_volume && layers > 1 {
            for first in 0..rows * cols {
                envelope.spread(&mut self.squares[first..], rows * cols, distances.weight(0, top));
            }
        }
        for ((layer, row), squares) in self.points.rows().zip(self.squares.chunks_mut(cols)) {
            if area.0[0].contains(&layer) && (distances.is_hex() || area.0[1].contains(&row)) {
                envelope.spread(squares, 1, distances.weight(2, row));
            }
        }
    }
}

/// The squared distance from each point of a line to one wall, which is nearest to `place`.
#[derive(Clone, Copy)]
struct Parabola {
    place: f64,
    lift: f64,
}

impl Parabola {
    #[inline]
    fn at(self, place: f64, weight: f64) -> f64 {
        (place - self.place).powi(2) * weight + self.lift
    }

    /// Whether, at every place, one of its neighbours is as low.
    #[inline]
    fn is_hidden(self, left: Self, right: Self, weight: f64) -> bool {
        let (near, far) = (self.place - left.place, right.place - self.place);
        let rise = far * (self.lift - left.lift) + near * (self.lift - right.lift);
        rise >= near * far * (near + far) * weight
    }
}

struct Envelope {
    /// Those that are lowest somewhere, from left to right.
    parabolas: Vec<Parabola>,
    /// A wall whose squared distance is past this does not count.
    limit: f64,
}

impl Envelope {
    /// Lets every `stride`th square take a nearer wall from the others.
    #[inline]
    fn spread(&mut self, squares: &mut [f64], stride: usize, weight: f64) {
        let (parabolas, limit) = (&mut self.parabolas, self.limit.min(f64::MAX));
        parabolas.clear();
        for (place, &lift) in
            (0u32..).zip(squares.iter().step_by(stride)).filter(|it| *it.1 <= limit)
        {
            let next = Parabola { place: f64::from(place), lift };
            while matches!(parabolas[..], [.., left, last] if last.is_hidden(left, next, weight)) {
                parabolas.pop();
            }
            parabolas.push(next);
        }
        let Some((&(mut lowest), mut rest)) = parabolas.split_first() else { return };
        for (place, square) in (0u32..).map(f64::from).zip(squares.iter_mut().step_by(stride)) {
            while let [next, later @ ..] = rest
                && next.at(place, weight) <= lowest.at(place, weight)
            {
                (lowest, rest) = (*next, later);
            }
            *square = lowest.at(place, weight);
        }
    }
}
