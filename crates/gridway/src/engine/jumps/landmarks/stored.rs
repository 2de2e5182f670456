//! Landmarks in a file. Loading checks whatever a query relies on to stay in bounds.

use std::io::{self, Read};

use super::{GROUP, LONGEST, Landmarks, MOST_GROUPS};
use crate::engine::jumps::Target;
use crate::grid::Metric;
use crate::index::file::{Reader, Writer, damaged};
use crate::{Cell, Grid, Result};

impl Landmarks {
    pub fn write(&self, out: &mut Writer) -> io::Result<()> {
        let Metric { straight, diagonal } = self.units;
        out.list(&[
            self.targets.len() as u32,
            straight as u32,
            diagonal as u32,
            self.are_exact.into(),
        ])?;
        let cells = self
            .targets
            .iter()
            .flatten()
            .map(|target| [target.cell.0 as u32, target.cell.1 as u32]);
        out.list(&cells.collect::<Vec<_>>())?;
        out.list(&self.regions)?;
        out.list(&self.distances)
    }

    pub fn read(grid: &Grid, file: &mut Reader<impl Read>) -> Result<Self> {
        let [rounds, straight, diagonal, are_exact] = file.array::<u32, 4>()?;
        let (rounds, units) =
            (rounds as usize, Metric { straight: straight.into(), diagonal: diagonal.into() });
        let cells =
            file.list::<[u32; 2]>()?.into_iter().map(|[row, col]| (row as usize, col as usize));
        let cells: Vec<Cell> = cells.collect();
        let mut this = Self::empty(grid, units, rounds, file.list()?);
        (this.distances, this.are_exact) = (file.list()?, are_exact != 0);
        let is_sound = (1..=cells.len().min(GROUP * MOST_GROUPS)).contains(&rounds)
            && cells.len().is_multiple_of(rounds)
            && cells.iter().all(|&cell| grid.is_open(cell))
            && units.is_plausible()
            && this.regions.len() == this.numbers.len()
            && this.regions.iter().all(|&region| (region as usize) < cells.len() / rounds)
            && this.distances.len() == this.groups * this.numbers.len()
            && this
                .distances
                .as_flattened()
                .iter()
                .fold(0, |bits, &distance| bits | distance as u64)
                <= LONGEST
            && grid.is_uniform();
        if !is_sound {
            return Err(damaged("its landmarks do not suit its grid"));
        }
        let target = |&cell: &Cell| Target::new(&grid.sweeper(), cell, u32::MAX);
        this.targets = cells
            .chunks(cells.len() / rounds)
            .map(|round| round.iter().map(target).collect())
            .collect();
        Ok(this)
    }
}
