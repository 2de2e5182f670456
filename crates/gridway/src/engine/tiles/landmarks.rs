//! When a map's landmarks are built, repaired and renewed. They change no path, only its speed.
//!
//! Searches earn *credit* by the time that they take, and a landmark is built when there is enough
//! to pay for it. No thread ever waits here: one that finds a repair under way does without.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{RwLock, RwLockReadGuard};

use super::Tiles;
use super::field::{Field, Pending};
use super::tiling::Tile;
use crate::Cell;
use crate::map::Map;
use crate::support::Fallible;
use crate::support::lazy::Lazy;

/// How many landmarks a live map has, and a prepared one at most.
pub(super) const LIVE_COUNT: usize = 16;
pub(super) const MOST_COUNT: usize = 64;
/// The credit for each tile of the map that pays for the first landmark, which needs every table.
/// Crossing a tile by its table earns 1.
const FIRST_PRICE: usize = 64;
/// The same for each later landmark, and for renewing one that edits have worn.
const LATER_PRICE: usize = 1;
const RENEWAL_PRICE: usize = 32;
/// If more than one tile in this many waits for repair, starting again is quicker.
const TILES_PER_REPAIR: usize = 4;

/// A search that must hide no set-up still repairs this many tiles.
const FEW_REPAIRS: usize = 16;

/// Which landmarks a search may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guidance {
    /// None, so that its work owes nothing to earlier queries.
    None,
    /// Those that have been built.
    Built,
    /// Also any that earlier searches have paid for, which it builds first.
    Earned,
}

#[derive(Clone, Default)]
pub(super) struct Fields {
    pub list: Vec<Lazy<Field>>,
    /// The tiles that have become cheaper since the fields were last repaired.
    cheaper: Vec<Tile>,
    /// How many edits there have been since a field was renewed, and how many renewals in all.
    wear: usize,
    renewals: usize,
}

#[derive(Default)]
pub(super) struct Landmarks {
    fields: RwLock<Fields>,
    /// How many fields some thread has set out to build.
    begun: AtomicUsize,
    credit: AtomicUsize,
}

impl Landmarks {
    pub fn new(fields: Vec<Lazy<Field>>) -> Self {
        let begun = fields.iter().filter(|field| field.get().is_some()).count().into();
        Self {
            fields: Fields { list: fields, ..Fields::default() }.into(),
            begun,
            credit: 0.into(),
        }
    }

    /// Landmarks that are yet to be earned.
    pub fn unbuilt() -> Self {
        Self::new(vec![Lazy::default(); LIVE_COUNT])
    }

    pub fn earn(&self, credit: usize) {
        self.credit.fetch_add(credit, Relaxed);
    }

    fn spend(&self, price: usize) -> bool {
        self.credit.fetch_update(Relaxed, Relaxed, |credit| (credit >= price).then_some(0)).is_ok()
    }

    /// Hears that an edit has made a tile cheaper.
    pub fn cheapen(&mut self, tile: Tile) {
        if *self.begun.get_mut() > 0
            && let Ok(Fields { cheaper, .. }) = self.fields.get_mut()
            && let Err(place) = cheaper.binary_search(&tile)
        {
            cheaper.insert(place, tile);
        }
    }

    /// Hears that an edit has been made, after the tiles that it made cheaper.
    pub fn note_edit(&mut self, tile_count: usize) {
        match self.fields.get_mut() {
            Ok(_) if *self.begun.get_mut() == 0 => {}
            Ok(fields) if fields.cheaper.len() <= LIVE_COUNT + tile_count / TILES_PER_REPAIR => {
                fields.wear += 1;
                // The many landmarks of a prepared map would be slow to keep in repair.
                fields.list.truncate(LIVE_COUNT);
            }
            _ => *self = Self::unbuilt(),
        }
    }

    /// The fields, after any work that is due, unless another thread is repairing them.
    pub fn ready(
        &self,
        tiles: &Tiles,
        map: &Map,
        guidance: Guidance,
    ) -> Fallible<Option<RwLockReadGuard<'_, Fields>>> {
        let count = tiles.tiling.count();
        let may_build = guidance == Guidance::Earned;
        let needs_repair = |fields: &Fields| {
            !fields.cheaper.is_empty() && (may_build || fields.cheaper.len() <= FEW_REPAIRS)
        };
        let is_worn = |fields: &Fields| {
            may_build
                && fields.wear > count / LIVE_COUNT
                && self.credit.load(Relaxed) >= RENEWAL_PRICE * count
        };
        if self.fields.try_read().is_ok_and(|fields| needs_repair(&fields) || is_worn(&fields))
            && let Ok(mut fields) = self.fields.try_write()
        {
            fields.repair(tiles, map)?;
            if is_worn(&fields) && self.spend(0) {
                let number = fields.renewals % fields.list.len();
                fields.list[number] = Lazy::new(field(tiles, map, number)?);
                (fields.wear, fields.renewals) = (0, number + 1);
            }
        }
        let Some(fields) = self.fields.try_read().ok().filter(|fields| fields.cheaper.is_empty())
        else {
            return Ok(None);
        };
        let begun = self.begun.load(Relaxed);
        if may_build
            && begun < fields.list.len()
            && self.spend(count * if begun == 0 { FIRST_PRICE } else { LATER_PRICE })
        {
            if begun == 0 {
                tiles.build_tables(map, 0..count)?;
            }
            let number = self.begun.fetch_add(1, Relaxed) % fields.list.len();
            fields.list[number].get_or_build(|| field(tiles, map, number)).inspect_err(|_| {
                self.begun.fetch_min(number, Relaxed);
            })?;
        }
        Ok(Some(fields))
    }

    /// Whether all are built, and no edit has worn them.
    pub fn is_whole(&self) -> bool {
        let is_whole = |fields: &Fields| {
            fields.wear + fields.renewals == 0 && fields.list.iter().all(|it| it.get().is_some())
        };
        self.fields.try_read().is_ok_and(|fields| is_whole(&fields))
    }

    pub fn memory_bytes(&self) -> usize {
        let bytes = |fields: &Fields| {
            fields.list.iter().filter_map(Lazy::get).map(Field::memory_bytes).sum()
        };
        self.fields.try_read().map_or(0, |fields| bytes(&fields))
    }
}

impl Clone for Landmarks {
    fn clone(&self) -> Self {
        let Ok(fields) = self.fields.try_read() else { return Self::unbuilt() };
        let [begun, credit] = [&self.begun, &self.credit].map(|count| count.load(Relaxed).into());
        Self { fields: fields.clone().into(), begun, credit }
    }
}

impl Fields {
    fn repair(&mut self, tiles: &Tiles, map: &Map) -> Fallible<()> {
        let mut pending = Pending::new(tiles)?;
        tiles.build_tables(map, self.cheaper.iter().map(|&tile| tile as usize))?;
        for slot in &mut self.list {
            // A field whose repair is cut short is lost, rather than left wrong.
            let mut held = std::mem::take(slot);
            if let Some(field) = held.get_mut() {
                field.repair(tiles, map, &self.cheaper, &mut pending)?;
            }
            *slot = held;
        }
        self.cheaper.clear();
        Ok(())
    }
}

/// The field of one landmark. They lie round the edge of the map, each in the widest gap so far.
pub(super) fn field(tiles: &Tiles, map: &Map, number: usize) -> Fallible<Field> {
    let turn = usize::from((number as u8).reverse_bits());
    let (side, along, layout) = (turn / 64, turn % 64, map.layout());
    let (down, right): Cell = [(0, along), (along, 64), (64, 64 - along), (64 - along, 0)][side];
    Field::new(tiles, map, (layout.rows() * down / 64, layout.cols() * right / 64))
}
