"""A field over chunks equals the one over the whole array."""

import gc

import dask
import dask.array as da
import numpy as np
import pytest
import xarray
from dask.distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal

import gridway
import gridway.dask
from gridway import Grid
from reference import LATTICES, open_cells, random_costs


@pytest.fixture(autouse=True)
def _on_this_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


def whole(costs, sources, initial=None, **rules):
    return Grid.from_costs(costs, **rules).distance_field(sources, initial=initial)


@pytest.mark.parametrize(("shape", "rules"), LATTICES, ids=str)
def test_every_lattice(shape, rules):
    costs = random_costs(1, (*shape[:-2], 14, 16), walls=0.15) / 3
    sources, initial = open_cells(costs, 3, 2), [0, -4, 2.5]
    chunked = da.from_array(costs, chunks=(2, (5, 1, 8), 7)[-costs.ndim :])
    field = gridway.dask.distance_field(chunked, sources, initial=initial, **rules)
    assert field.chunks == chunked.chunks
    assert_allclose(
        field.compute(), whole(costs, sources, initial, **rules), rtol=1e-13, atol=1e-13
    )


def test_a_path_that_enters_each_chunk_many_times():
    walkable = gridway.generate("spiral", (21, 21)).to_walkable()
    start = np.argwhere(walkable)[0]
    field = gridway.dask.distance_field(da.from_array(walkable, chunks=8), start, wall=0)
    assert_array_equal(field.compute(), whole(walkable, start, wall=0))


def test_walls_and_sources_in_every_spelling():
    costs = np.random.default_rng(1).integers(0, 9, (9, 9), np.uint8)
    mask = costs == 8
    labelled = xarray.DataArray(costs[None], attrs={"_FillValue": 0}).chunk(4)
    for given, sources, rules in [
        (da.from_array(costs, chunks=4), da.from_array(mask, chunks=5), {"wall": 0}),
        (da.ma.masked_equal(da.from_array(costs, chunks=4), 0), mask, {}),
        (labelled, np.argwhere(mask).tolist(), {}),
    ]:
        field = gridway.dask.distance_field(given, sources, **rules)
        assert_allclose(field.compute(), whole(costs, mask, wall=0), rtol=1e-13)


def test_errors():
    costs = da.from_array(np.array([[2, np.inf, np.inf, 2, -1]]), chunks=2)
    for sources, rules, error, cause in [
        ((0, 5), {}, IndexError, "outside"),
        ((0, 1), {}, ValueError, "every source is a wall"),
        ((0, 0), {"moves": 5}, ValueError, "moves"),
        ((0, 3), {}, ValueError, r"counting from cell \(-1, 1\), the cost at row 1, column 3"),
        (np.nonzero([[1, 1]]), {}, ValueError, "mask itself"),
    ]:
        with pytest.raises(error, match=cause):
            gridway.dask.distance_field(costs, sources, **rules)


def test_on_a_cluster():
    costs = random_costs(1, (60, 60), walls=0)
    cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client, dask.config.set(scheduler=client):
        field = gridway.dask.distance_field(da.from_array(costs, chunks=25).persist(), (3, 4))
        gc.collect()  # Only the field now refers to the persisted chunks.
        assert_allclose(field.compute(), whole(costs, (3, 4)), rtol=1e-13)
