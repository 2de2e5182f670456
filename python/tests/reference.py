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


def random_costs(seed, shape=(17, 23), most=9, walls=0.25):
    """Whole costs from 1 to `most`, and infinity for a wall."""
    random = np.random.default_rng(seed)
    costs = random.integers(1, most + 1, shape).astype(float)
    costs[random.random(shape) < walls] = np.inf
    return costs


def open_cells(costs, count, seed):
    return np.random.default_rng(seed).choice(np.argwhere(np.isfinite(costs)), count)


def step_cost(costs, a, b, moves=8, corners="strict", diagonal_cost=2**0.5, charge="entered"):
    """The cost of one step, or infinity if it is illegal."""
    change = sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))
    if change[1] != 1 or math.isinf(costs[a]):
        return math.inf
    cost = costs[b] if charge == "entered" else (costs[a] + costs[b]) / 2
    if change[0] == 0:
        return cost
    open_sides = math.isfinite(costs[a[0], b[1]]) + math.isfinite(costs[b[0], a[1]])
    legal = moves == 8 and open_sides >= {"strict": 2, "cut": 1, "squeeze": 0}[corners]
    return cost * diagonal_cost if legal else math.inf


def walked_cost(costs, cells, **rules):
    steps = itertools.pairwise(map(tuple, cells))
    return sum(step_cost(costs, a, b, **rules) for a, b in steps)


def all_costs(costs, **rules):
    """The cost between every two open cells, indexed by [*start, *goal]."""
    rows, cols = costs.shape
    steps = np.zeros(costs.shape * 2)
    for a in np.ndindex(rows, cols):
        for b in itertools.product(range(a[0] - 1, a[0] + 2), range(a[1] - 1, a[1] + 2)):
            if 0 <= b[0] < rows and 0 <= b[1] < cols:
                steps[a + b] = step_cost(costs, a, b, **rules)
    steps[np.isinf(steps)] = 0
    return dijkstra(csr_array(steps.reshape(costs.size, costs.size))).reshape(steps.shape)
