"""Prints the Python package's answer to each query in the table. README.md has both formats."""

import json
import sys
from typing import Any

import numpy as np

import gridway


def search(grid: gridway.Grid, step: dict[str, Any]) -> dict[str, Any]:
    outcome = grid.search(step["start"], step["goals"], **step.get("options", {}))
    path = outcome.path
    return {
        "status": outcome.status,
        "cost": None if path is None else path.cost,
        "cells": None if path is None else path.cells.tolist(),
        "waypoints": None if path is None else path.waypoints.tolist(),
    }


def main() -> None:
    table = json.load(sys.stdin)
    for case in table["cases"]:
        drawn = table["maps"][case["map"]]
        costs = [np.inf if letter == "#" else int(letter) for letter in "".join(drawn["rows"])]
        grid = gridway.Grid.from_costs(np.reshape(costs, drawn["shape"]), **case["rules"])
        for step in case["steps"]:
            if step["do"] == "search":
                print(json.dumps(search(grid, step)))
            else:
                arguments = [step[name] for name in ("cell", "from", "to", "cost") if name in step]
                getattr(grid, step["do"])(
                    *arguments, **({"one_way": True} if step.get("one_way") else {})
                )


if __name__ == "__main__":
    main()
