//! Barred steps, for a unit that covers more than one cell.
//!
//! Its step is barred if that of any cell under it is. Nor can it stand across a thin wall, which is
//! a step that is barred both ways, though it can stand across a ledge while it goes over.

use std::array::from_fn;

use super::Agent;
use super::space::{Block, Place};
use crate::Result;
use crate::map::{Edit, Id, Map};

impl Agent {
    /// The steps that some cell under the agent makes with this one, or the other way round.
    fn shifted(&self, (from, to): (Id, Id), sign: i64) -> impl Iterator<Item = (Id, Id)> {
        let space = self.distances.space;
        let ends = [from, to].map(|id| space.place(space.layout.cell(id)));
        Block::of([0; 3]).grown([0; 3], self.overhang).places().filter_map(move |shift| {
            let [from, to] =
                ends.map(|end| space.id(from_fn(|axis| end[axis] + sign * shift[axis])));
            from.zip(to)
        })
    }

    /// The edits of its view's passages that follow from one of the map's.
    pub fn passage_edits(&self, map: &Map, edit: Edit) -> Vec<Edit> {
        let Edit::Step { from, to, is_barred } = edit else { return vec![edit] };
        let is_barred_on_map =
            |(from, to)| map.geometry.as_ref().is_some_and(|it| it.passages.is_barred(from, to));
        let edit = |(from, to)| {
            let is_barred = is_barred || self.shifted((from, to), 1).any(is_barred_on_map);
            Edit::Step { from, to, is_barred }
        };
        self.shifted((from, to), -1).map(edit).collect()
    }

    /// Bars every step of a new view that a barred step of the map takes from the agent.
    pub(super) fn bar_all(&self, map: &Map, view: &mut Map) -> Result<()> {
        let barred = map.geometry.iter().flat_map(|geometry| geometry.passages.barred());
        let mut taken = barred.flat_map(|step| self.shifted(step, -1));
        taken.try_for_each(|step| view.set_barred(step, true).map(drop))
    }

    /// Walls each place of a block where the agent would stand across a thin wall in that block.
    pub(super) fn block_straddling(&self, map: &Map, block: &Block, costs: &mut [f64]) {
        let Some(geometry) = map.geometry.as_deref().filter(|_| self.body.size > 1) else { return };
        let (space, passages) = (&self.distances.space, &geometry.passages);
        for one in block.places().take_while(|_| !passages.is_empty()) {
            let Some(id) = space.id(one).filter(|&id| geometry.is_irregular(id)) else { continue };
            for stride in &geometry.stencil.strides {
                let other: Place = from_fn(|axis| one[axis] + i64::from(stride.delta[axis]));
                let is_wall = |far| passages.is_barred(id, far) && passages.is_barred(far, id);
                if space.id(other).is_some_and(is_wall) {
                    let [over_one, over_other] =
                        [one, other].map(|end| Block::of(end).grown(self.overhang, [0; 3]));
                    let across = over_one.within(&over_other).within(block);
                    across.places().for_each(|place| costs[block.index(place)] = f64::INFINITY);
                }
            }
        }
    }
}
