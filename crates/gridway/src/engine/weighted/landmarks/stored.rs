//! The landmarks in a .gwi file. Any totals are safe to read, so only their number is checked.

use std::io::{self, Read};

use super::{COUNTS, Landmarks};
use crate::index::file::{Reader, Writer, damaged};
use crate::{Grid, Result};

impl Landmarks {
    pub fn write(&self, out: &mut Writer) -> io::Result<()> {
        out.list(&[self.count as u32])?;
        out.list(&[self.unit, self.slack])?;
        out.list(&self.store[self.totals.clone()])
    }

    pub fn read(grid: &Grid, file: &mut Reader<impl Read>) -> Result<Self> {
        let [count] = file.array::<u32, 1>()?.map(|count| count as usize);
        let [unit, slack] = file.array::<f64, 2>()?;
        let totals = file.list::<u16>()?;
        let fits = COUNTS.contains(&count)
            && totals.len() / count == grid.layout().id_count()
            && totals.len() % count == 0;
        if !(fits && unit.is_normal() && unit > 0.0 && slack >= 0.0) || grid.is_uniform() {
            return Err(damaged("its landmarks do not fit its grid"));
        }
        let mut landmarks = Self::zeroed(grid, count, unit, slack);
        landmarks.store[landmarks.totals.clone()].copy_from_slice(&totals);
        Ok(landmarks)
    }
}
