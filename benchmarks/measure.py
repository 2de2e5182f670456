"""The one way of timing from Python, and of printing a table."""

import re
import time
import timeit
from collections.abc import Callable
from pathlib import Path

Timing = tuple[float, str]
COLUMNS = ("Job", "Rule", "Gridway", "Fastest peer", "Its time", "Ratio", "Target")


def best(work: Callable[[], object], seconds: float = 0.1) -> float:
    """The least CPU seconds for one call, over as many passes as fit."""
    timer = timeit.Timer(work, timer=time.process_time)
    first = timer.timeit(1)
    if first > 5 * seconds:
        return first
    calls = max(1, int(seconds / 20 / max(first, 1e-7)))
    passes = min(20, max(1, int(seconds / max(first, 1e-7))))
    return min(first, *(total / calls for total in timer.repeat(passes, calls)))


def status_bytes(name: str) -> int:
    """A measure of this process's memory on Linux, such as "VmRSS", or "VmHWM" for its peak."""
    text = Path("/proc/self/status").read_text()
    return 1024 * int(re.findall(rf"{name}:\s*(\d+)", text)[0])


def show(seconds: float) -> str:
    """Seconds, in the unit that suits them."""
    for scale, unit in (1e6, "µs"), (1e3, "ms"):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"


def header(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def report(job: str, rule: str, ours: float, peer: Timing, target: float) -> None:
    ratio = peer[0] / ours
    verdict = f"{target}×" + ("" if ratio >= target else " **missed**")
    row(job, rule, show(ours), peer[1], show(peer[0]), f"{ratio:.1f}×", verdict)
