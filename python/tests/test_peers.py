"""The same costs as other packages, under the options that match their rules."""

import dijkstra3d
import numpy as np
import pyastar2d
import pytest
import tcod.path
from skimage.graph import MCP_Geometric

import gridway
from reference import RULES, all_costs, open_cells, random_costs, walked_cost

pytestmark = pytest.mark.parametrize(("seed", "most"), [(1, 1), (2, 1), (3, 9), (4, 255)])
UNIT_DIAGONAL = {"corners": "squeeze", "diagonal_cost": 1}


def pairs(costs, seed):
    ends = [tuple(cell) for cell in open_cells(costs, 40, seed).tolist()]
    return [(a, b) for a, b in zip(ends[:20], ends[20:], strict=True) if a != b]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_scipy(seed, most, rules):
    costs = random_costs(seed, most=most)
    expected = all_costs(costs, **rules)
    grid = gridway.Grid.from_costs(costs, **rules)
    prepared = grid.copy()
    prepared.prepare()
    for start, goal in pairs(costs, seed):
        cost = pytest.approx(expected[start + goal], rel=1e-12)
        assert grid.path_cost(start, goal) == cost == prepared.path_cost(start, goal)
        one_call = gridway.find_path(costs, start, goal, **rules)
        for path in one_call, grid.find_path(start, goal), prepared.find_path(start, goal):
            assert (path.cost if path else np.inf) == cost
            if path:
                assert (path.start, path.end) == (start, goal)
                assert walked_cost(costs, path.cells, **rules) == cost
        np.testing.assert_allclose(grid.distance_field(start), expected[start])
        np.testing.assert_allclose(grid.field_to(goal).costs, expected[..., goal[0], goal[1]])


@pytest.mark.parametrize("moves", [4, 8])
def test_pyastar2d(seed, most, moves):
    costs = random_costs(seed, most=most).astype(np.float32)
    grid = gridway.Grid.from_costs(costs, moves=moves, **UNIT_DIAGONAL)
    for start, goal in pairs(costs, seed):
        cells = pyastar2d.astar_path(costs, start, goal, allow_diagonal=moves == 8)
        expected = np.inf if cells is None else costs[tuple(cells[1:].T)].sum()
        assert grid.path_cost(start, goal) == expected


@pytest.mark.parametrize(("moves", "diagonal"), [(4, 0), (8, 2), (8, 3)])
def test_tcod(seed, most, moves, diagonal):
    costs = random_costs(seed, most=most)
    whole = np.where(np.isinf(costs), 0, costs).astype(np.int32)
    rules = {"moves": moves, "corners": "squeeze", "diagonal_cost": max(1, diagonal / 2)}
    grid = gridway.Grid.from_costs(whole, wall=0, **rules)
    graph = tcod.path.SimpleGraph(cost=whole, cardinal=2, diagonal=diagonal)
    for start, goal in pairs(costs, seed):
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        finder.resolve(goal)
        doubled = finder.distance[goal]
        expected = np.inf if doubled == np.iinfo(np.int32).max else doubled / 2
        assert grid.path_cost(start, goal) == expected
        cells = tcod.path.AStar(whole, diagonal / 2).get_path(*start, *goal)
        assert (walked_cost(costs, [start, *cells], **rules) if cells else np.inf) == expected


@pytest.mark.parametrize("moves", [4, 8])
def test_scikit_image(seed, most, moves):
    costs = random_costs(seed, most=most)
    sources = open_cells(costs, 3, seed)
    expected, _ = MCP_Geometric(costs, fully_connected=moves == 8).find_costs(sources)
    grid = gridway.Grid.from_costs(costs, moves=moves, corners="squeeze", charge="mean")
    np.testing.assert_allclose(grid.distance_field(sources), expected, rtol=1e-12)


@pytest.mark.parametrize("moves", [4, 8])
def test_dijkstra3d(seed, most, moves):
    costs = random_costs(seed, most=most).astype(np.float32)
    grid = gridway.Grid.from_costs(costs, moves=moves, **UNIT_DIAGONAL)
    for source, _ in pairs(costs, seed)[:3]:
        expected = dijkstra3d.distance_field(costs, source, connectivity=moves)
        np.testing.assert_array_equal(grid.distance_field(source), expected)
