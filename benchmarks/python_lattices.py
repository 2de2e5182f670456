"""Times volumes and hexes beside dijkstra3d and w9-pathfinding, on one thread.

    pip install . --group benchmarks
    python benchmarks/python_lattices.py [volumes] [memory] [hexes]

Each row names the fastest peer, in its fastest exact mode, and every cost is checked against the
peer's. Gridway's times on volumes include reading the array. The memory table needs Linux.
"""

import multiprocessing
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import dijkstra3d
import numpy as np
from w9_pathfinding import envs, pf

import gridway
from gridway import Grid
from measure import COLUMNS, Timing, best, header, report, row, status_bytes
from peers import Array, lists

# These are dijkstra3d's rules.
RULES: dict[int, dict[str, Any]] = {6: {"moves": 6}, 26: {"corners": "squeeze", "diagonal_cost": 1}}
SIDES = 128, 256


def weighted_volume(side: int) -> Array:
    return np.random.default_rng(1).integers(1, 11, (side,) * 3, np.uint8).astype(np.float32)


def walled_volume(side: int) -> Array:
    costs = np.where(np.random.default_rng(1).random((side,) * 3) < 0.2, np.float32("inf"), 1)
    costs[:2, :2, :2] = costs[-2:, -2:, -2:] = 1
    return costs


def fastest(finders: dict[str, Callable[[], Any]], costs: Array, expected: float) -> Timing:
    """The best time among peers that each return the cells of a path of the expected cost."""
    for name, find in finders.items():
        assert np.isclose(costs[tuple(np.transpose(find()[1:]))].sum(), expected), name
    return min((best(find), name) for name, find in finders.items())


def volume_path(job: str, costs: Array, moves: int) -> None:
    ends = (0, 0, 0), tuple(side - 1 for side in costs.shape)
    is_uniform, columns = Grid.from_costs(costs).is_uniform, np.asfortranarray(costs)
    search = partial(dijkstra3d.dijkstra, columns, *ends, connectivity=moves)
    finders: dict[str, Callable[[], Any]] = {
        "dijkstra3d": search,
        "dijkstra3d, compass": partial(search, compass=True),
        "dijkstra3d, bidirectional": partial(search, bidirectional=True),
    }
    if moves == 6 and is_uniform:
        finders["w9-pathfinding"] = partial(pf.AStar(envs.Grid3D(lists(costs))).find_path, *ends)
    array = np.isfinite(costs) if is_uniform else costs
    find: Callable[[], Any] = partial(gridway.find_path, array, *ends, **RULES[moves])
    peer = fastest(finders, costs, find().cost)
    report(f"{job}, path", f"{moves} moves", best(lambda: find().cells), peer, 4)


def field_of(costs: Array, moves: int) -> Array:
    return Grid.from_costs(costs, **RULES[moves]).distance_field((0, 0, 0))


def volume_field(job: str, costs: Array, moves: int) -> None:
    peer = partial(dijkstra3d.distance_field, np.asfortranarray(costs), (0, 0, 0), moves)
    assert np.array_equal(field_of(costs, moves), peer())
    ours = best(partial(field_of, costs, moves))
    report(f"{job}, field", f"{moves} moves", ours, (best(peer), "dijkstra3d"), 4)


def volumes() -> None:
    header(*COLUMNS)
    for side in SIDES:
        for name, costs in (
            ("costs 1-10", weighted_volume(side)),
            ("20% walls", walled_volume(side)),
        ):
            for moves in RULES:
                volume_path(f"{side}³, {name}", costs, moves)
                volume_field(f"{side}³, {name}", costs, moves)


def peak_bytes(side: int, moves: int, job: str) -> int:
    """How far a query raises the memory of a process that has already made its grid."""
    grid = Grid.from_costs(weighted_volume(side), **RULES[moves])
    Path("/proc/self/clear_refs").write_text("5")  # This resets the peak.
    before = status_bytes("VmRSS")
    grid.distance_field((0, 0, 0)) if job == "field" else grid.find_path((0,) * 3, (side - 1,) * 3)
    return status_bytes("VmHWM") - before


def memory() -> None:
    header("Job", "Rule", "Bytes a voxel beyond the costs", "Target")
    for side in SIDES:
        for moves in RULES:
            for job in "path", "field":
                with multiprocessing.get_context("spawn").Pool(1) as pool:
                    each = pool.apply(peak_bytes, (side, moves, job)) / side**3
                verdict = "12" if each <= 12 else "12 **missed**"
                row(f"{side}³, {job}", f"{moves} moves", f"{each:.1f}", verdict)


def hex_paths(job: str, costs: Array) -> None:
    grid = Grid.from_costs(costs, hex="odd-r")
    cells = np.random.default_rng(1).choice(np.argwhere(np.isfinite(costs)), (400, 2))
    pairs = cells[np.isfinite(grid.path_costs(cells[:, 0], cells[:, 1]))][:50].tolist()
    # w9-pathfinding's cells are (x, y), so on transposed lists its columns are these rows.
    world = envs.HexGrid(lists(costs), layout=envs.HexLayout.odd_q)

    def find_all(find: Callable[[Any, Any], Any]) -> list[Any]:
        return [find(tuple(start), tuple(goal)) for start, goal in pairs]

    times = []
    for finder in pf.AStar(world), pf.BiAStar(world):
        theirs = [costs[tuple(np.transpose(path))][1:].sum() for path in find_all(finder.find_path)]
        assert np.allclose(theirs, find_all(grid.path_cost))
        times.append((best(partial(find_all, finder.find_path)), f"w9 {type(finder).__name__}"))
    ours = best(lambda: [path.cells for path in find_all(grid.find_path)])
    seconds, name = min(times)
    report(job, "odd-r", ours / len(pairs), (seconds / len(pairs), name), 10)


def hexes() -> None:
    header(*COLUMNS)
    for kind in "caves", "random", "rooms", "patches", "terrain":
        hex_paths(f"512², {kind}", gridway.generate(kind, (512, 512), seed=1).to_costs())


if __name__ == "__main__":
    tables = {"volumes": volumes, "memory": memory, "hexes": hexes}
    for table in sys.argv[1:] or tables:
        tables[table]()
