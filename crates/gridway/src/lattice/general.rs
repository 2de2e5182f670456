//! Any map that is not square, stepped over by its stencil.
//!
//! Most cells are regular: a step is a fixed offset, and is legal if the right neighbours are open.
//! The few irregular cells, at seams, links and barred steps, are worked out by their coordinates.

use super::{LINK, Lattice, Step, Travel};
use crate::Cell;
use crate::map::{Corners, Geometry, Ground, Id, ones};

#[derive(Clone, Copy)]
pub(crate) struct General<'a> {
    pub ground: Ground<'a>,
    pub geometry: &'a Geometry,
}

impl<'a> General<'a> {
    /// `None` on a square map.
    #[inline]
    pub fn of(ground: Ground<'a>) -> Option<Self> {
        Some(Self { ground, geometry: ground.map.geometry.as_deref()? })
    }

    /// The directions of the legal steps from a regular cell, which are also those into it.
    #[inline(always)]
    pub fn legal(self, id: Id) -> u32 {
        let (ground, stencil, layout) =
            (self.ground, &self.geometry.stencil, self.ground.map.layout());
        let layer = |id: Id| u32::from(ground.around(id).0);
        let mut open = layer(id) << 9;
        if ground.map.rules.is_volume() {
            open |= layer(id - layout.layer_stride()) | layer(id + layout.layer_stride()) << 18;
        }
        let is_legal = |&direction: &usize| {
            let stride = &stencil.strides[direction];
            stride.needs.iter().any(|&needed| open & needed == needed)
                && (direction < 8 || ground.is_open(id.wrapping_add(stride.offset)))
        };
        ones(stencil.directions(layout, id)).filter(is_legal).fold(0, |legal, it| legal | 1 << it)
    }

    /// The price of a legal step, which is not a link.
    #[inline(always)]
    fn price(self, (from, to): (Id, Id), direction: usize) -> f64 {
        let (layout, stencil) = (self.ground.map.layout(), &self.geometry.stencil);
        self.geometry.price(self.ground.map, (from, to), direction, || {
            let route = &stencil.strides[direction].routes[0];
            let crossed =
                |delta| stencil.moved(layout.cell(from), delta).expect("the step is legal");
            [route[0], route[1]].map(|delta| layout.id(crossed(delta)))
        })
    }

    /// The direction in which a traveller takes the step between a cell and a neighbour.
    #[inline(always)]
    fn heading(self, direction: usize, travel: Travel) -> usize {
        match travel {
            Travel::Outward => direction,
            Travel::Inward => self.geometry.stencil.strides[direction].opposite.into(),
        }
    }

    #[inline(never)]
    fn irregular_steps(self, id: Id, travel: Travel, visit: &mut dyn FnMut(Step)) {
        let (layout, geometry) = (self.ground.map.layout(), self.geometry);
        let cell = layout.cell(id);
        for (direction, other) in geometry.stencil.neighbours(layout, cell) {
            let (neighbour, heading) = (layout.id(other), self.heading(direction, travel));
            if other != cell
                && self.ground.is_open(neighbour)
                && self.is_clear(travel.order(cell, other), heading)
            {
                let price = self.price(travel.order(id, neighbour), heading);
                visit(Step { direction: direction as u8, neighbour, price });
            }
        }
        for (neighbour, price) in geometry.passages.links_at(id, travel == Travel::Inward) {
            if self.ground.is_open(neighbour) {
                visit(Step { direction: LINK, neighbour, price });
            }
        }
    }

    /// Whether the corner rule and the barred steps allow a step between two open cells.
    fn is_clear(self, (from, to): (Cell, Cell), direction: usize) -> bool {
        let (map, Geometry { stencil, passages, .. }) = (self.ground.map, self.geometry);
        let [from_id, to_id] = [from, to].map(|cell| map.layout().id(cell));
        let is_route_clear = |route: &Vec<_>| {
            let last = route.iter().try_fold(from_id, |last, &delta| {
                let next = map.layout().id(stencil.moved(from, delta)?);
                (self.ground.is_open(next) && !passages.is_barred(last, next)).then_some(next)
            });
            last.is_some_and(|last| !passages.is_barred(last, to_id))
        };
        let mut routes = stencil.strides[direction].routes.iter();
        !passages.is_barred(from_id, to_id)
            && match map.rules.corners {
                Corners::Cut if routes.len() > 0 => routes.any(is_route_clear),
                _ => routes.all(is_route_clear),
            }
    }
}

impl Lattice for General<'_> {
    #[inline(always)]
    fn steps(self, id: Id, travel: Travel, mut visit: impl FnMut(Step)) {
        if self.geometry.is_irregular(id) {
            return self.irregular_steps(id, travel, &mut visit);
        }
        for direction in ones(self.legal(id)) {
            let neighbour = id.wrapping_add(self.geometry.stencil.strides[direction].offset);
            let price = self.price(travel.order(id, neighbour), self.heading(direction, travel));
            visit(Step { direction: direction as u8, neighbour, price });
        }
    }

    #[inline]
    fn step_between(self, from: Id, to: Id) -> Step {
        let (stencil, layout) = (&self.geometry.stencil, self.ground.map.layout());
        if self.geometry.is_irregular(from) {
            return super::cheapest_step(self, from, to);
        }
        // On a very narrow map two directions can have one offset, of which one leads off the map.
        let mut fits = ones(stencil.directions(layout, from))
            .filter(|&direction| from.wrapping_add(stencil.strides[direction].offset) == to);
        match (fits.next(), fits.next()) {
            (Some(direction), None) => Step {
                direction: direction as u8,
                neighbour: to,
                price: self.price((from, to), direction),
            },
            _ => super::cheapest_step(self, from, to),
        }
    }
}
