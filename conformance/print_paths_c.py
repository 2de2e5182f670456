"""Prints the C library's answer to each query in the table. README.md has both formats.

C has no JSON reader, so this calls the shared library, whose path is the argument, through ctypes.
"""

import ctypes
import json
import math
import sys
from collections.abc import Sequence
from ctypes import byref, c_bool, c_double, c_size_t, c_void_p
from typing import Any

STATUSES = ["found", "partial", "unreachable", "start_blocked", "goal_blocked", "out_of_budget"]

library = ctypes.CDLL(sys.argv[1])
library.gridway_last_error.restype = ctypes.c_char_p


class Cell(ctypes.Structure):
    """Also serves as a shape, which is laid out in the same way."""

    _fields_ = (("row", ctypes.c_int32), ("col", ctypes.c_int32), ("layer", ctypes.c_int32))


class Outcome(ctypes.Structure):
    _fields_ = (("status", ctypes.c_int), ("cost", c_double))


def call(name: str, *arguments: object) -> None:
    if getattr(library, f"gridway_{name}")(*arguments):
        raise RuntimeError(library.gridway_last_error().decode())


def cell(place: Sequence[int]) -> Cell:
    return Cell(*place[-2:], *place[:-2])


def counted(kind: Any, items: Sequence[object]) -> tuple[object, c_size_t]:
    return (kind * len(items))(*items), c_size_t(len(items))


def settings(values: dict[str, Any]) -> c_void_p:
    handle = c_void_p()
    call("settings_new", byref(handle))
    for name, value in values.items():
        named = (handle, name.encode())
        if isinstance(value, str):
            call("settings_set_choice", *named, value.encode())
        elif name == "obstacles":
            call("settings_set_cells", *named, *counted(Cell, [cell(it) for it in value]))
        elif isinstance(value, list):
            call("settings_set_numbers", *named, *counted(c_double, value))
        else:
            call("settings_set_number", *named, c_double(value))
    return handle


def cells_of(name: str, path: c_void_p, axes: int) -> list[list[int]]:
    count = c_size_t()
    call(name, path, None, c_size_t(0), byref(count))
    cells = (Cell * count.value)()
    call(name, path, cells, count, byref(count))
    return [[it.layer, it.row, it.col][-axes:] for it in cells]


def search(grid: c_void_p, step: dict[str, Any]) -> dict[str, Any]:
    path, outcome, axes = c_void_p(), Outcome(), len(step["start"])
    goals, options = [cell(goal) for goal in step["goals"]], settings(step.get("options", {}))
    call("find_path", grid, cell(step["start"]), *counted(Cell, goals), options, byref(path))
    call("path_outcome", path, byref(outcome))
    cells = cells_of("path_cells", path, axes)
    return {
        "status": STATUSES[outcome.status],
        "cost": outcome.cost if cells else None,
        "cells": cells or None,
        "waypoints": cells_of("path_waypoints", path, axes) or None,
    }


def change(grid: c_void_p, step: dict[str, Any]) -> None:
    if "cell" in step:
        cost = c_double(step.get("cost", math.inf))
        call("grid_set_costs", grid, byref(cell(step["cell"])), byref(cost), c_size_t(1))
        return
    ends = [cell(step[end]) for end in ("from", "to") if end in step]
    costs = [c_double(step["cost"])] if "cost" in step else []
    ways = [c_bool(step.get("one_way", False))] if step["do"] in ("add_link", "block_step") else []
    call(f"grid_{step['do']}", grid, *ends, *costs, *ways)


def main() -> None:
    table = json.load(sys.stdin)
    for case in table["cases"]:
        drawn, grid = table["maps"][case["map"]], c_void_p()
        costs = [math.inf if letter == "#" else int(letter) for letter in "".join(drawn["rows"])]
        values, rules = counted(c_double, costs)[0], settings(case["rules"])
        call("grid_from_costs", cell(drawn["shape"]), values, rules, byref(grid))
        for step in case["steps"]:
            if step["do"] == "search":
                print(json.dumps(search(grid, step)))
            else:
                change(grid, step)


if __name__ == "__main__":
    main()
