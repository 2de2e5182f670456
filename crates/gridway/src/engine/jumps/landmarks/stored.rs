//! Landmarks in a file. Loading checks whatever a query relies on to stay in bounds.

use std::io::{self, Read};

use super::{Bearings, GROUP, Group, LONGEST, Landmarks, MOST_GROUPS};
use crate::Result;
use crate::engine::jumps::{Sweeper, Target};
use crate::map::{Map, Metric};
use crate::support::lists::{Reader, Writer, damaged};

const UNSUITED: &str = "its landmarks do not suit its map";

impl Landmarks {
    pub fn write(&self, out: &mut Writer) -> io::Result<()> {
        let Metric { straight, diagonal } = self.units;
        out.list(&[
            self.groups.len() as u32,
            straight as u32,
            diagonal as u32,
            self.are_exact.into(),
        ])?;
        out.list(&self.regions)?;
        self.groups.iter().try_for_each(|Group { targets, bearings }| {
            let cells = targets.iter().flatten().map(|it| [it.cell.0 as u32, it.cell.1 as u32]);
            out.list(&cells.collect::<Vec<_>>())?;
            out.list(bearings)
        })
    }

    pub fn read(map: &Map, sweeper: Sweeper, file: &mut Reader<impl Read>) -> Result<Self> {
        let [groups, straight, diagonal, are_exact] = file.array::<u32, 4>()?;
        let units = Metric { straight: straight.into(), diagonal: diagonal.into() };
        let mut this =
            Self { are_exact: are_exact != 0, ..Self::empty(sweeper, units, file.list()?)? };
        let is_sound = (1..=MOST_GROUPS).contains(&(groups as usize))
            && units.is_plausible()
            && this.regions.len() == this.numbers.len()
            && map.is_uniform();
        let last_region =
            this.regions.iter().max().filter(|_| is_sound).ok_or(damaged(UNSUITED))?;
        let group =
            |_| Group::read(map, sweeper, file, this.numbers.len(), *last_region as usize + 1);
        this.groups = (0..groups).map(group).collect::<Result<_>>()?;
        Ok(this)
    }
}

impl Group {
    fn read(
        map: &Map,
        sweeper: Sweeper,
        file: &mut Reader<impl Read>,
        corners: usize,
        regions: usize,
    ) -> Result<Self> {
        let cells = file.list::<[u32; 2]>()?.into_iter();
        let cells: Vec<_> = cells.map(|[row, col]| (row as usize, col as usize)).collect();
        let bearings = file.list::<Bearings>()?;
        let is_sound = cells.len() == GROUP.saturating_mul(regions)
            && cells.iter().all(|&cell| map.is_open(cell))
            && bearings.len() == corners
            && bearings.as_flattened().iter().fold(0, |bits, &it| bits | it as u64) <= LONGEST;
        if !is_sound {
            return Err(damaged(UNSUITED));
        }
        let target = |&cell| Target::new(&sweeper, cell, u32::MAX);
        let targets = cells.chunks(regions).map(|cells| cells.iter().map(target).collect());
        Ok(Self { targets: targets.collect(), bearings })
    }
}
