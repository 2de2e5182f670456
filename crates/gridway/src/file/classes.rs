//! The classes of a map's cells, and lists of costs by class.

use std::io::{self, Read};

use crate::Result;
use crate::map::{ClassCosts, Classes, Map, Slot};
use crate::support::lists::{Reader, Writer, damaged};

/// The bytes of a slot, given the number of classes.
fn slot_width(classes: usize) -> usize {
    (classes.max(1).ilog2() as usize / 8 + 1).next_power_of_two()
}

pub(super) fn write_costs(costs: Option<&ClassCosts>, out: &mut Writer) -> io::Result<()> {
    out.list(&[u32::from(costs.is_some())])?;
    let Some(ClassCosts { listed, default }) = costs else { return Ok(()) };
    let (classes, costs): (Vec<i64>, Vec<f64>) = listed.iter().copied().unzip();
    out.list(&classes)?;
    out.list(&costs)?;
    out.list(default.as_slice())
}

pub(super) fn read_costs(file: &mut Reader<impl Read>) -> Result<Option<ClassCosts>> {
    if file.array::<u32, 1>()? == [0] {
        return Ok(None);
    }
    let listed = file.list::<i64>()?.into_iter().zip(file.list::<f64>()?);
    ClassCosts::new(listed, file.list()?.pop()).map(Some)
}

pub(super) fn write(map: &Map, out: &mut Writer) -> io::Result<()> {
    write_costs(map.classes.as_ref().map(|classes| &classes.costs), out)?;
    let Some(classes) = &map.classes else { return Ok(()) };
    let palette: Vec<i64> = classes.palette().collect();
    let width = slot_width(palette.len());
    let slots = map.shape().cells().map(|cell| classes.slot(map.layout().id(cell)));
    out.list(&palette)?;
    out.list(&Vec::from_iter(slots.flat_map(|slot| slot.to_le_bytes().into_iter().take(width))))
}

pub(super) fn read(file: &mut Reader<impl Read>, map: &mut Map) -> Result<()> {
    let Some(costs) = read_costs(file)? else { return Ok(()) };
    let (mut classes, palette) = (Classes::new(map.layout(), costs)?, file.list::<i64>()?);
    let (width, bytes) = (slot_width(palette.len()), file.list::<u8>()?);
    if bytes.len() != width * map.shape().cell_count() {
        return Err(damaged("its classes do not fill its grid"));
    }
    let mut last_slot = 0;
    for class in palette {
        last_slot = classes.slot_for(class)?.max(last_slot);
    }
    for (cell, bytes) in map.shape().cells().zip(bytes.chunks(width)) {
        let slot = bytes.iter().rfold(0, |slot: Slot, &byte| slot << 8 | Slot::from(byte));
        if slot > last_slot {
            return Err(damaged("a cell has an unknown class"));
        }
        classes.set(map.layout().id(cell), slot);
    }
    map.classes = Some(classes.into());
    Ok(())
}
