"""Times Gridway beside the other Python packages, on one thread, and prints Markdown tables.

    pip install . --group benchmarks
    python benchmarks/python_peers.py [one-call] [weighted] [repeated] [overhead] [memory]

Each row names the fastest peer that supports its rule. Every path is returned with all its cells.
On weighted ground the peers keep their set-up between queries, even where Gridway's row includes
its own. If GRIDWAY_DATA names the folder of public maps, the repeated queries run on those, and
otherwise on generated ones. The memory table needs Linux.
"""

import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import gridway
from measure import COLUMNS, Timing, best, header, report, row, show, status_bytes
from peers import (
    FIELD_PEERS,
    PATH_PEERS,
    RULES,
    WHOLE_STEPS,
    Array,
    Cell,
    Peer,
    Query,
    floats,
    zero_walls,
)

Pairs = list[tuple[Cell, Cell]]


def each(query: Query, pairs: Pairs) -> float:
    """The mean seconds for a query."""

    def run() -> None:
        for start, goal in pairs:
            query(start, goal)

    return best(run) / len(pairs)


def fastest(peers: list[Peer], costs: Array, rule: str, pairs: Pairs, *, reuse: bool) -> Timing:
    """The best peer's time for a query, which includes its set-up unless that is reused."""

    def time(peer: Peer, pairs: Pairs) -> float:
        setup = partial(peer.setup, peer.convert(costs), rule)
        return each(setup() if reuse else lambda start, goal: setup()(start, goal), pairs)

    # Only those that come near the lead on a few queries run them all.
    trial = {peer: time(peer, pairs[:10]) for peer in peers if rule in peer.rules}
    leaders = [peer for peer in trial if trial[peer] < 2 * min(trial.values())]
    return min((time(peer, pairs), peer.name) for peer in leaders)


def with_cells(find_path: Callable[[Cell, Cell], Any]) -> Query:
    return lambda start, goal: find_path(start, goal).cells


def one_call_query(array: Array, rule: str) -> Query:
    wall = 0 if array.dtype == np.uint8 else None
    return with_cells(partial(gridway.find_path, array, wall=wall, **RULES[rule]))


def scattered_walls(side: int) -> Array:
    costs = np.where(np.random.default_rng(side).random((side, side)) < 0.1, np.inf, 1)
    costs[:3, :5] = costs[-3:, -3:] = 1
    return costs


def random_pairs(grid: gridway.Grid, count: int) -> Pairs:
    """Pairs that are joined under every rule."""
    cells = np.random.default_rng(1).choice(np.argwhere(grid.to_walkable()), (20 * count, 2))
    joined = cells[np.isfinite(grid.copy(moves=4).path_costs(cells[:, 0], cells[:, 1]))]
    return [((a, b), (c, d)) for (a, b), (c, d) in joined[:count].tolist()]


def one_call() -> None:
    header(*COLUMNS)
    jobs = [
        ("32², corner to corner", scattered_walls(32), (31, 31), 3),
        ("1024², corner to corner", scattered_walls(1024), (1023, 1023), 3),
        ("1024², four steps", scattered_walls(1024), (0, 4), 2),
        ("1024² of costs 1-255, four steps", terrain("noise", 1024), (0, 4), 2),
    ]
    for job, costs, goal, target in jobs:
        arrays = [zero_walls(costs), floats(costs)]
        if gridway.Grid.from_costs(costs).is_uniform:
            arrays.insert(0, np.isfinite(costs))
        for rule in "4 moves", "8, diagonal 1":
            pairs = [((0, 0), goal)]
            peer = fastest(PATH_PEERS, costs, rule, pairs, reuse=False)
            for array in arrays:
                ours = each(one_call_query(array, rule), pairs)
                report(f"One call, {job}, {array.dtype}", rule, ours, peer, target)


def terrain(kind: str, side: int) -> Array:
    if kind != "raster":
        return gridway.generate(kind, (side, side), seed=7).to_costs()
    file = Path(os.environ["GRIDWAY_DATA"], "rasters/resistance_TestArea1.asc")
    # Its middle, without the rim that has no data, mirrored as often as it takes.
    middle = gridway.load(file).to_costs()[40:296, 40:296]
    return np.pad(middle, (0, max(0, side - 256)), "symmetric")[:side, :side]


def weighted() -> None:
    header(*COLUMNS)
    kinds = ["terrain", "noise", "patches", *(["raster"] if "GRIDWAY_DATA" in os.environ else [])]
    small = [(side, 100, WHOLE_STEPS) for side in (32, 64)]
    for side, count, rules in *small, (512, 20, RULES), (2048, 3, WHOLE_STEPS):
        for kind in *kinds, "caves":
            costs, name = floats(terrain(kind, side)), f"{kind} {side}²"
            pairs = random_pairs(gridway.Grid.from_costs(costs), count)
            for rule in (rule for rule in rules if rule != "8, strict"):
                peer = fastest(FIELD_PEERS, costs, rule, pairs[:1], reuse=True)
                ours = best(partial(field_from_array, costs, pairs[0][0], rule))
                report(f"Field, {name}", rule, ours, peer, 3)
                if kind in kinds:
                    grid = gridway.Grid.from_costs(costs, **RULES[rule])
                    peer = fastest(PATH_PEERS, costs, rule, pairs, reuse=True)
                    report(f"Path, {name}", rule, each(with_cells(grid.find_path), pairs), peer, 3)
                    ours = each(one_call_query(costs, rule), pairs)
                    report(f"One call, {name}", rule, ours, peer, 3)


def field_from_array(costs: Array, source: Cell, rule: str) -> Array:
    return gridway.Grid.from_costs(costs, **RULES[rule]).distance_field(source)


def game_maps() -> dict[str, gridway.Grid]:
    if folder := os.environ.get("GRIDWAY_DATA"):
        names = ["dao/brc202d", "bg512/AR0011SR", "sc1/Aftershock", "street/Boston_0_512"]
        files = [Path(folder, "movingai", f"{name}.map") for name in names]
        return {file.stem: gridway.load(file) for file in files}
    return {f"caves {seed}": gridway.generate("caves", (512, 512), seed=seed) for seed in (1, 2)}


def repeated() -> None:
    header(*COLUMNS)
    for name, loaded in game_maps().items():
        pairs = random_pairs(loaded, 400)
        for rule in "4 moves", "8, strict":
            peer = fastest(PATH_PEERS, loaded.to_costs(), rule, pairs, reuse=True)
            grid = loaded.copy(**RULES[rule])
            report(f"Live, {name}", rule, each(with_cells(grid.find_path), pairs), peer, 30)
            grid.prepare()
            report(f"Prepared, {name}", rule, each(with_cells(grid.find_path), pairs), peer, 500)


def overhead() -> None:
    """A query from a cell to itself is nearly all overhead, and bounds it from above."""
    header("Call, on a query of no length", "Whole time", "Target")
    grid, cell = gridway.generate("empty", (512, 512)), (5, 5)
    calls: dict[str, Callable[[], object]] = {
        "path_cost": lambda: grid.path_cost(cell, cell),
        "find_path": lambda: grid.find_path(cell, cell),
        "find_path, and its cells": partial(with_cells(grid.find_path), cell, cell),
    }
    for name, call in calls.items():
        seconds = best(call)
        row(name, show(seconds), "2 µs" + ("" if seconds < 2e-6 else " **missed**"))


def growth(setup: Callable[[Any, str], Query], file: Path) -> int:
    """How far a new process's peak rises as it loads a map and crosses it."""
    before = status_bytes("VmHWM")
    setup(np.load(file), "4 moves")((0, 0), (4095, 4095))
    return status_bytes("VmHWM") - before


def memory() -> None:
    header("One call on 4096², with its array", "Peak, MiB", "Over Gridway's (target 2×)")
    costs, ours = scattered_walls(4096), 0
    gridway_itself = Peer("Gridway", (), np.isfinite, one_call_query)
    # The last two peers keep several floats for each cell, so neither can be the leanest.
    for peer in gridway_itself, *PATH_PEERS[:-2]:
        with tempfile.TemporaryDirectory() as folder:
            np.save(file := Path(folder, "map.npy"), peer.convert(costs))
            with multiprocessing.get_context("spawn").Pool(1) as process:
                peak = process.apply(growth, (peer.setup, file))
        ours = ours or peak
        row(peer.name, f"{peak / 2**20:.0f}", f"{peak / ours:.1f}×")


if __name__ == "__main__":
    tables = [one_call, weighted, repeated, overhead, memory]
    by_name = {table.__name__.replace("_", "-"): table for table in tables}
    for name in sys.argv[1:] or by_name:
        by_name[name]()
