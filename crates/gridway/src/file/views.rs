//! The views that a grid keeps. One is built again on reading, unless it has an index: then it is
//! stored whole, as a .gwi file within this one.

use std::io::{self, Read};

use super::classes::{read_costs, write_costs};
use crate::Result;
use crate::planner::Planner;
use crate::query::{View, WallCost};
use crate::support::lists::{Reader, Writer};

/// A kept view, with its planner if that has an index.
pub(crate) type KeptView<'a> = (View, Option<&'a Planner>);

/// The same as it is read, with the bytes of that planner's file, or none.
pub(crate) type StoredView = (View, Vec<u8>);

pub(super) fn write(views: &[KeptView], out: &mut Writer) -> io::Result<()> {
    out.list(&[views.len() as u32])?;
    views.iter().try_for_each(|(View { profile, radius, size, wall_cost, world }, planner)| {
        write_costs(profile.as_ref(), out)?;
        out.list(&[*radius, *size as f64, f64::from(*world)])?;
        out.list(wall_cost.map(|cost| [cost.extra, cost.range]).as_slice())?;
        let mut bytes = Vec::new();
        planner.iter().try_for_each(|planner| super::write(planner, &[], &mut bytes))?;
        out.list(&bytes)
    })
}

pub(super) fn read(file: &mut Reader<impl Read>) -> Result<Vec<StoredView>> {
    let [count] = file.array::<u32, 1>()?;
    let view = |_| {
        let (profile, [radius, size, world]) = (read_costs(file)?, file.array::<f64, 3>()?);
        let wall_cost =
            file.list()?.pop().map(|[extra, range]: [f64; 2]| WallCost { extra, range });
        let view = View { profile, radius, size: size as usize, wall_cost, world: world != 0.0 };
        Ok((view, file.list()?))
    };
    (0..count).map(view).collect()
}
