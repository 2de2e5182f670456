"""Times a field over chunks on a local Dask cluster of two workers, by the wall clock.

    pip install . --group benchmarks
    python benchmarks/python_dask.py [peer] [large]

`peer` runs xarray-spatial on the same chunks of a 4096² raster. `large` finds a 16,384² field with
each worker capped at 1 GiB, and compares it with this process's own, for which it needs 5 GiB.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import dask.array as da
import numpy as np
import xarray
from dask.distributed import Client, LocalCluster, wait
from numpy.typing import NDArray
from xrspatial import cost_distance

import gridway
import gridway.dask
from measure import COLUMNS, header, report, row, show, status_bytes

Array = NDArray[Any]
WORKER_BYTES = 1 << 30


def start_cluster(memory_limit: int | None) -> Any:
    local = {"host": "127.0.0.1", "dashboard_address": None}
    return LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=memory_limit, **local)


def terrain(side: int) -> Array:
    return gridway.generate("terrain", (side, side), seed=1).to_costs().astype(np.float32)


def seconds_for(make: Callable[[], Any]) -> float:
    """The least time in three runs until the whole of an array is held by the workers."""
    times = []
    for _ in range(3):
        began = time.perf_counter()
        wait(make().persist())
        times.append(time.perf_counter() - began)
    return min(times)


def their_field(marks: Any, costs: Any) -> Any:
    axes = {"y": np.arange(len(costs)), "x": np.arange(len(costs))}
    return cost_distance(
        *(xarray.DataArray(each, axes, ("y", "x")) for each in (marks, costs))
    ).data


def peer() -> None:
    """The workers have no cap here, because xarray-spatial joins the chunks on one of them."""
    header(*COLUMNS)
    whole = terrain(4096)
    with start_cluster(None) as cluster, Client(cluster):
        for chunk in 512, 1024, 2048:
            for name, source in ("corner", (0, 0)), ("middle", (1900, 2200)):
                mask = np.zeros(whole.shape, np.uint8)
                mask[source] = 1
                marks, costs = (da.from_array(each, chunk).persist() for each in (mask, whole))
                ours = partial(gridway.dask.distance_field, costs, source, preset="gis")
                theirs = partial(their_field, marks, costs)
                assert np.allclose(ours().compute(), theirs().compute(), rtol=1e-6)
                job = f"4096² in chunks of {chunk}, from the {name}"
                report(job, "gis", seconds_for(ours), (seconds_for(theirs), "xarray-spatial"), 3)


def read_chunk(file: Path, block_info: Any) -> Array:
    place = tuple(slice(*span) for span in block_info[None]["array-location"])
    return np.array(np.load(file, mmap_mode="r")[place])


def large(side: int = 16384, chunk: int = 1024) -> None:
    header("Job", "Time", "One process", "A worker's peak", "Greatest relative difference")
    source = side // 3, side // 2
    with tempfile.TemporaryDirectory() as name, start_cluster(WORKER_BYTES) as cluster:
        file, out = Path(name, "costs.npy"), Path(name, "field")
        np.save(file, terrain(side))
        sides = ((chunk,) * (side // chunk),) * 2
        costs = da.map_blocks(read_chunk, file, chunks=sides, meta=np.ones((0, 0), np.float32))
        with Client(cluster) as client:
            began = time.perf_counter()
            field = gridway.dask.distance_field(costs, source, preset="gis")
            out.mkdir()
            field.map_blocks(write_chunk, out, chunks=(1, 1), meta=np.ones((0, 0))).compute()
            chunked, peak = (
                time.perf_counter() - began,
                max(client.run(status_bytes, "VmHWM").values()),
            )
        began = time.perf_counter()
        expected = gridway.Grid.from_costs(np.load(file), preset="gis").distance_field(source)
        alone, worst = time.perf_counter() - began, 0.0
        for top, left in np.ndindex(costs.numblocks):
            part = expected[top * chunk :, left * chunk :][:chunk, :chunk]
            difference = np.abs(np.load(out / f"{top}-{left}.npy") - part) / np.maximum(part, 1)
            worst = max(worst, difference.max())
    row(
        f"{side}² in chunks of {chunk}",
        show(chunked),
        show(alone),
        f"{peak >> 20} MiB",
        f"{worst:g}",
    )


def write_chunk(block: Array, folder: Path, block_id: tuple[int, int]) -> Array:
    np.save(folder / "{}-{}.npy".format(*block_id), block)
    return np.ones((1, 1))


if __name__ == "__main__":
    tables: dict[str, Callable[[], None]] = {"peer": peer, "large": large}
    for table in sys.argv[1:] or tables:
        tables[table]()
