"""The other Python packages, each called in its fastest exact way, under rules that it supports.

A peer's `convert` makes the array that it likes best, and is never timed. Its `setup` does what
can be done once for a map, and returns the function that answers a query with every cell of a path.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from skimage.graph import MCP_Geometric
from w9_pathfinding import envs, pf

Array = NDArray[Any]
Cell = tuple[int, int]
Query = Callable[[Cell, Cell], Any]

RULES: dict[str, dict[str, Any]] = {
    "4 moves": {"moves": 4},
    "8, diagonal 1": {"corners": "squeeze", "diagonal_cost": 1},
    "8, diagonal √2": {"corners": "squeeze"},
    "8, strict": {},
    "8, mean": {"corners": "squeeze", "charge": "mean"},
}
DIAGONAL = {"4 moves": 0, "8, diagonal 1": 1, "8, diagonal √2": 2**0.5}


@dataclass(frozen=True)
class Peer:
    name: str
    rules: tuple[str, ...]
    convert: Callable[[Array], Any]
    setup: Callable[[Any, str], Query]


def floats(costs: Array) -> Array:
    return costs.astype(np.float32)


def zero_walls(costs: Array) -> Array:
    """Bytes if the costs are whole, with 0 for a wall."""
    costs = np.where(np.isinf(costs), 0, costs)
    return costs.astype(np.uint8 if (costs % 1 == 0).all() else np.float32)


def whole(costs: Array) -> Array:
    """As `zero_walls`, but with fractional costs rounded to hundredths."""
    costs = zero_walls(costs)
    return costs if costs.dtype == np.uint8 else (costs * 100).round().astype(np.int32)


def columns(costs: Array) -> Array:
    return np.asfortranarray(floats(costs))


def lists(costs: Array) -> Any:
    return np.where(np.isinf(costs), -1, costs).T.tolist()


def connectivity(rule: str) -> int:
    return 4 if rule == "4 moves" else 8


def pyastar2d_path(costs: Array, rule: str) -> Query:
    return lambda start, goal: pyastar2d.astar_path(costs, start, goal, rule != "4 moves")


def tcod_astar(costs: Array, rule: str) -> Query:
    finder = tcod.path.AStar(costs, DIAGONAL[rule])
    return lambda start, goal: finder.get_path(*start, *goal)


def tcod_steps(rule: str) -> dict[str, int]:
    cardinal = 70 if rule == "8, diagonal √2" else 1
    return {"cardinal": cardinal, "diagonal": round(cardinal * DIAGONAL[rule])}


def tcod_pathfinder(costs: Array, rule: str) -> Query:
    graph = tcod.path.SimpleGraph(cost=costs, **tcod_steps(rule))

    def query(start: Cell, goal: Cell) -> Array:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    return query


def dijkstra3d_path(costs: Array, rule: str) -> Query:
    moves = connectivity(rule)
    return lambda start, goal: dijkstra3d.dijkstra(costs, start, goal, connectivity=moves)


def scikit_image_path(costs: Array, rule: str) -> Query:
    finder = MCP_Geometric(costs, fully_connected=rule != "4 moves")

    def query(start: Cell, goal: Cell) -> Any:
        finder.find_costs([start], [goal])
        return finder.traceback(goal)

    return query


def w9_path(costs: Any, rule: str) -> Query:
    movement = {"4 moves": "never", "8, strict": "only_when_no_obstacle"}.get(rule, "always")
    grid = envs.Grid(
        costs,
        diagonal_movement=envs.DiagonalMovement[movement],
        diagonal_movement_cost_multiplier=1 if rule == "8, diagonal 1" else 2**0.5,
    )
    query: Query = pf.AStar(grid).find_path
    return query


def dijkstra3d_field(costs: Array, rule: str) -> Query:
    moves = connectivity(rule)
    return lambda source, _: dijkstra3d.distance_field(costs, source, connectivity=moves)


def tcod_field(costs: Array, rule: str) -> Query:
    def query(source: Cell, _: Cell) -> Array:
        field, steps = tcod.path.maxarray(costs.shape), tcod_steps(rule)
        field[source] = 0
        return tcod.path.dijkstra2d(field, costs, steps["cardinal"], steps["diagonal"], out=field)

    return query


def scikit_image_field(costs: Array, rule: str) -> Query:
    finder = MCP_Geometric(costs, fully_connected=rule != "4 moves")
    return lambda source, _: finder.find_costs([source])


WHOLE_STEPS = ("4 moves", "8, diagonal 1")
PATH_PEERS = [
    Peer("pyastar2d", WHOLE_STEPS, floats, pyastar2d_path),
    Peer("tcod AStar", tuple(DIAGONAL), zero_walls, tcod_astar),
    Peer("tcod Pathfinder", tuple(DIAGONAL), whole, tcod_pathfinder),
    Peer("dijkstra3d", WHOLE_STEPS, columns, dijkstra3d_path),
    Peer("scikit-image", ("4 moves", "8, mean"), np.array, scikit_image_path),
    Peer("w9-pathfinding", (*DIAGONAL, "8, strict"), lists, w9_path),
]
FIELD_PEERS = [
    Peer("dijkstra3d", WHOLE_STEPS, columns, dijkstra3d_field),
    Peer("tcod dijkstra2d", tuple(DIAGONAL), whole, tcod_field),
    Peer("scikit-image", ("4 moves", "8, mean"), np.array, scikit_image_field),
]
