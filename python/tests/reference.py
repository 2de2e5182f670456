"""Seeded maps, and an independent answer for them from SciPy's Dijkstra."""

import itertools
import math

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

RULES = [
    {"moves": 4},
    {"moves": 4, "charge": "mean"},
    {"corners": "strict"},
    {"corners": "cut", "diagonal_cost": 1.0},
    {"corners": "squeeze", "diagonal_cost": 2.0},
    {"corners": "squeeze", "charge": "mean"},
]

FLAT, LAYERED = (8, 10), (3, 4, 6)
LATTICES = [
    (FLAT, {}),
    *((FLAT, {"hex": layout}) for layout in ("odd-r", "even-r", "odd-q", "even-q", "axial")),
    (FLAT, {"hex": "odd-r", "wrap": "both", "charge": "mean"}),
    (FLAT, {"wrap": "cols"}),
    (FLAT, {"wrap": "rows", "corners": "cut"}),
    (FLAT, {"spacing": (2, 0.5)}),
    (FLAT, {"spacing": 30, "moves": 4}),
    (FLAT, {"moves": 16}),
    (FLAT, {"moves": 16, "charge": "mean", "corners": "squeeze"}),
    (LAYERED, {}),
    (LAYERED, {"moves": 6, "wrap": "cols"}),
    (LAYERED, {"moves": 18, "corners": "cut", "spacing": (3, 1, 2)}),
    (LAYERED, {"corners": "squeeze", "diagonal_cost": 1}),
    (LAYERED, {"moves": 8}),
    (LAYERED, {"hex": "even-q"}),
]


def random_costs(seed, shape=(17, 23), most=9, walls=0.25):
    """Whole costs from 1 to `most`, and infinity for a wall."""
    random = np.random.default_rng(seed)
    costs = random.integers(1, most + 1, shape).astype(float)
    costs[random.random(shape) < walls] = np.inf
    return costs


def open_cells(costs, count, seed):
    return np.random.default_rng(seed).choice(np.argwhere(np.isfinite(costs)), count)


def hex_centre(layout, row, col):
    """Where a hex is drawn, so that its neighbours are those at a distance of 1."""
    if layout == "axial":
        return row * 3**0.5 / 2, col + row / 2
    line, along = (row, col) if layout.endswith("r") else (col, row)
    return line * 3**0.5 / 2, along + (line % 2 == layout.startswith("odd")) / 2


class World:
    """A map of any shape, with each step priced straight from the documented rules."""

    def __init__(self, costs, *, moves=None, corners="strict", diagonal_cost=2**0.5, **rules):
        self.costs, self.corners, self.diagonal_cost = costs, corners, diagonal_cost
        self.moves = moves or (26 if costs.ndim == 3 else 8)
        self.charge, self.hex = rules.pop("charge", "entered"), rules.pop("hex", None)
        self.spacing, wrap = rules.pop("spacing", None), rules.pop("wrap", None)
        self.wraps = [False, wrap in ("rows", "both"), wrap in ("cols", "both")][-costs.ndim :]
        self.links, self.barred = {}, set()
        assert not rules

    def moved(self, cell, change):
        """The open cell that is this far on, or None."""
        parts = zip(cell, change, self.costs.shape, self.wraps, strict=True)
        end = tuple((at + by) % side if wraps else at + by for at, by, side, wraps in parts)
        is_inside = all(0 <= at < side for at, side in zip(end, self.costs.shape, strict=True))
        return end if is_inside and math.isfinite(self.costs[end]) else None

    def is_move(self, cell, change):
        sizes = sorted(abs(by) for by in change if by)
        if len(change) == 3 and change[0] and (self.hex or self.moves in (4, 8, 16)):
            return False
        if self.hex:
            end = np.add(cell, change)
            apart = math.dist(hex_centre(self.hex, *cell[-2:]), hex_centre(self.hex, *end[-2:]))
            return math.isclose(apart, 1)
        axes = {4: 1, 6: 1, 26: 3}.get(self.moves, 2)
        return sizes in [[1], [1, 1], [1, 1, 1]][:axes] or (self.moves, sizes) == (16, [1, 2])

    def is_clear(self, cell, change, axes):
        """Whether a diagonal step can be made by straight steps along these axes in turn."""
        for axis in axes:
            end = self.moved(cell, [by * (each == axis) for each, by in enumerate(change)])
            if end is None or (cell, end) in self.barred:
                return False
            cell = end
        return True

    def price(self, cell, change):
        end = self.moved(cell, change) if self.is_move(cell, change) else None
        if end is None or (cell, end) in self.barred:
            return math.inf
        paid, axes = [end, cell][: 1 + (self.charge == "mean")], np.flatnonzero(change)
        if max(map(abs, change)) == 2:
            for rounded in math.floor, math.ceil:
                paid.append(self.moved(cell, [rounded(by / 2) for by in change]))
        elif len(axes) > 1 and not self.hex and self.corners != "squeeze":
            ways = [self.is_clear(cell, change, way) for way in itertools.permutations(axes)]
            paid += [] if (all if self.corners == "strict" else any)(ways) else [None]
        if None in paid:
            return math.inf
        return self.length(change) * sum(self.costs[each] for each in paid) / len(paid)

    def length(self, change):
        if self.hex:
            return self.spacing or 1
        if self.diagonal_cost != 2**0.5 and np.count_nonzero(change) > 1:
            return self.diagonal_cost * (self.spacing or 1)
        return math.hypot(*np.multiply(change, self.spacing or 1))

    def steps(self, cell):
        """The cost of the step from a cell to each other that it can reach."""
        if math.isinf(self.costs[cell]):
            return {}
        steps = {b: cost for (a, b), cost in self.links.items() if a == cell}
        reach = range(-2, 3) if self.moves == 16 else range(-1, 2)
        for change in itertools.product(reach, repeat=len(cell)):
            if math.isfinite(cost := self.price(cell, change)):
                end = self.moved(cell, change)
                steps[end] = min(cost, steps.get(end, cost))
        return {end: cost for end, cost in steps.items() if math.isfinite(self.costs[end])}

    def walked_cost(self, cells):
        steps = itertools.pairwise(map(tuple, cells))
        return sum(self.steps(a).get(b, math.inf) for a, b in steps)

    def all_costs(self):
        """The cost between every two open cells, indexed by [*start, *goal]."""
        steps, size = np.zeros(self.costs.shape * 2), self.costs.size
        for a in np.ndindex(self.costs.shape):
            for b, cost in self.steps(a).items():
                steps[a + b] = cost
        return dijkstra(csr_array(steps.reshape(size, size))).reshape(steps.shape)


def walked_cost(costs, cells, **rules):
    return World(costs, **rules).walked_cost(cells)


def all_costs(costs, **rules):
    return World(costs, **rules).all_costs()
