"""Checks that front ends give the library's own paths, cell for cell. See README.md."""

import argparse
import json
import math
import os
import pathlib
import subprocess
import sys
from typing import Any

HERE = pathlib.Path(__file__).parent
BUILDS = HERE.parent / os.environ.get("CARGO_TARGET_DIR", "target")
C_LIBRARY = {"darwin": "libgridway.dylib", "win32": "gridway.dll"}.get(
    sys.platform, "libgridway.so"
)
TABLE = (HERE / "cases.json").read_text(encoding="utf-8")

# Each reads the table on standard input, and prints a line of JSON for each search.
FRONT_ENDS: dict[str, list[str | pathlib.Path]] = {
    "python": [sys.executable, HERE / "print_paths.py"],
    "javascript": ["node", HERE / "print-paths.js"],
    "c": [sys.executable, HERE / "print_paths_c.py", BUILDS / "debug" / C_LIBRARY],
}


def answers(command: list[str | pathlib.Path]) -> list[dict[str, Any]]:
    run = subprocess.run(command, input=TABLE, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def is_as_stored(step: dict[str, Any], answer: dict[str, Any]) -> bool:
    is_same_cost = "cost" not in step or math.isclose(step["cost"], answer["cost"] or 0)
    return bool(step["status"] == answer["status"] and is_same_cost)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("front_ends", nargs="+", choices=FRONT_ENDS)
    names = parser.parse_args().front_ends

    # With --workspace, the library that the tests have built serves here too.
    build = ["cargo", "build", "--quiet", "--locked", "--workspace", "--exclude", "gridway-python"]
    subprocess.run(build, cwd=HERE, check=True)
    searches = [
        (f"{case['name']}, step {place}", step)
        for case in json.loads(TABLE)["cases"]
        for place, step in enumerate(case["steps"])
        if step["do"] == "search"
    ]
    expected = list(zip(searches, answers([BUILDS / "debug/gridway-conformance"]), strict=True))
    faults = [
        f"{where}: Rust gives {rust['status']} at {rust['cost']}, but the table has {step}"
        for (where, step), rust in expected
        if not is_as_stored(step, rust)
    ]
    for name in names:
        for ((where, _), rust), answer in zip(expected, answers(FRONT_ENDS[name]), strict=True):
            if answer != rust:
                faults.append(f"{where}:\n  {name} gives {answer}\n  Rust gives {rust}")
    print("\n".join(faults) or f"{len(searches)} paths are the same in rust, {', '.join(names)}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
