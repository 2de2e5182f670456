"""Pickles that the first release made open whole."""

import pathlib
import pickle

import pytest

import gridway


@pytest.fixture(scope="module")
def old():
    return pickle.loads((pathlib.Path(__file__).parent / "released/4446991.pickle").read_bytes())


def test_grids(old):
    raster, maze, prepared = old["raster"], old["maze"], old["prepared"]
    assert (raster.to_costs().tolist(), raster.charge) == ([[1, 9, 1], [1, 2, 1]], "mean")
    assert raster.frame == old["frame"]
    assert raster.world.path_cost((5005, 9005), (5015, 9005)) == 15
    assert (maze.start, maze.goal, maze.moves) == ((0, 0), (2, 3), 4)
    assert (prepared.is_prepared, prepared.to_walkable().sum()) == (True, 496)
    assert prepared.path_cost((1, 1), (22, 22)) == pytest.approx(35.55634918610404)


def test_paths(old):
    path, smoothed = old["path"], old["smoothed"]
    assert path == old["maze"].find_path((0, 0), (2, 3))
    assert (path.costs.tolist(), path.truncate(2).end) == ([0, 1, 2, 3, 4, 5], (1, 1))
    assert (smoothed.waypoints.tolist(), smoothed.cost) == ([[1, 0], [0, 4]], 17**0.5)
    assert list(smoothed) == [(1, 0), (1, 1), (0, 2), (0, 3), (0, 4)]
    assert (old["partial"].status, old["partial"].end) == ("partial", (2, 3))
    assert pickle.loads(pickle.dumps(path)) == path
    assert old["maze"].to_png(path)


def test_outcomes(old):
    snapped, blocked = old["snapped"], old["blocked"]
    assert (snapped.moved_start, snapped.moved_goals) == ((0, 1), {(2, 4): (2, 3)})
    assert (snapped.status, snapped.path.end) == ("found", (2, 3))
    assert (blocked.status, blocked.path, blocked.moved_start) == ("start_blocked", None, None)


def test_a_saved_grid_keeps_its_frame_and_ends(old, tmp_path):
    for grid in old["raster"], old["maze"]:
        grid.save(tmp_path / "grid.gwi")
        loaded = gridway.load(tmp_path / "grid.gwi")
        assert (loaded.frame, loaded.start, loaded.goal) == (grid.frame, grid.start, grid.goal)
