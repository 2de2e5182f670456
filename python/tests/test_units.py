"""Classes, profiles, views, bulk edits, and the options that games use."""

import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import gridway
from gridway import Grid
from reference import all_costs, open_cells, random_costs

WALKER, BOAT = {0: 1, 1: 3, 2: np.inf}, {2: 0.5}


@pytest.fixture
def ids():
    return np.random.default_rng(1).integers(0, 3, (9, 11))


def priced(ids, costs, default=np.inf):
    return np.vectorize(lambda each: costs.get(each, default), otypes=[float])(ids)


def test_profiles_follow_edits_made_through_any_of_them(ids):
    walker = Grid.from_classes(ids, WALKER, moves=4)
    boat = walker.profile(BOAT, default=9)
    walker.set_class([(0, 0), (4, 4)], 2)
    ids[[0, 4], [0, 4]] = 2
    boat.set_class(ids == 1, 0)
    ids[ids == 1] = 0
    assert_array_equal(walker.to_costs(), priced(ids, WALKER))
    assert_allclose(boat.distance_field((0, 0)), all_costs(priced(ids, BOAT, 9), moves=4)[0, 0])


def test_a_class_without_a_cost_is_an_error(ids):
    with pytest.raises(ValueError, match="class 2"):
        Grid.from_classes(ids, {0: 1, 1: 1})
    with pytest.raises(ValueError, match="class"):
        Grid.from_classes(ids, WALKER).profile(BOAT)
    with pytest.raises(ValueError, match="without classes"):
        Grid.from_walls(ids).profile(BOAT)
    with pytest.raises(TypeError, match=r"numpy\.inf"):
        Grid.from_classes(ids, {0: False}, default=1)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_grid_and_its_views_still_share_a_map_when_cloned_together(ids, clone):
    walker = Grid.from_classes(ids, WALKER)
    ship = walker.profile(BOAT, 9).view(size=2)
    new_walker, new_ship = clone((walker, ship))
    assert_array_equal(new_ship.to_costs(), ship.to_costs())
    new_walker.set_wall((1, 1))
    assert (new_ship.is_open((0, 0)), ship.is_open((0, 0))) == (False, True)


def test_a_copy_of_a_profile_is_independent(ids):
    boat = Grid.from_classes(ids, WALKER).profile(BOAT, 9)
    other = boat.copy(moves=4)
    other.set_wall((0, 0))
    assert (boat.is_open((0, 0)), other.moves, other.cost((0, 1))) == (True, 4, boat.cost((0, 1)))


def test_a_view_can_be_prepared_and_follows_edits():
    grid = gridway.generate("pillars", (48, 48), seed=2)
    large = grid.view(radius=1.5)
    cells = open_cells(large.to_costs(), 20, 1)
    large.prepare()
    grid.set_up()
    assert (large.is_prepared, grid.is_prepared) == (True, False)
    assert_allclose(
        large.path_costs(cells, cells[::-1]), grid.path_costs(cells, cells[::-1], radius=1.5)
    )
    grid.set_wall(cells[0] + 1)
    assert not large.is_open(cells[0])
    with pytest.raises(TypeError, match="radius, size, wall_cost"):
        grid.view(smooth=True)


def test_within_ends_beside_a_blocked_goal():
    costs = random_costs(2, (9, 9), walls=0.1)
    costs[0, 0], costs[6, 6] = 1, np.inf
    path = gridway.find_path(costs, (0, 0), (6, 6), within=2)
    assert (path.status, path.cost) == (
        "found",
        pytest.approx(all_costs(costs)[0, 0, 4:, 4:].min()),
    )


def test_a_unit_never_blocks_itself():
    grid, units = Grid.from_walkable(np.ones((2, 5)), moves=4), np.array([(0, 0), (0, 1)])
    assert [path.cost for path in grid.find_paths(units, (0, 4), obstacles=units)] == [6, 3]


def test_a_path_that_is_cut_short_is_partial():
    path = gridway.find_path([[1, 2, 1, 5]], (0, 0), (0, 3))
    assert [path.truncate(cost).status for cost in (0, 7.9, 8)] == ["partial", "partial", "found"]
    with pytest.raises(ValueError, match="0 or more"):
        path.truncate(-1)


def test_snap_takes_a_click_off_the_map():
    grid = Grid.from_walls([[0, 0, 0, 1]])
    outcome = grid.search((-5, 0), (7, 99), snap=True)
    assert (outcome.moved_start, outcome.moved_goals) == ((0, 0), {(7, 99): (0, 2)})
    assert grid.path_costs((0, -1), [(0, 9)], snap=True).tolist() == [2]
    assert grid.distance_field((-1, -1), snap=True)[0, 2] == 2
    with pytest.raises(IndexError):
        grid.find_path((0, 0), (0, 99), snap=True, snap_distance=3)


def test_a_bulk_edit_is_whole_or_not_at_all():
    grid = Grid.from_costs(np.full((2, 2, 2), 3))
    with pytest.raises(ValueError, match="-1"):
        grid.set_cost([(0, 0, 0), (1, 1, 1)], [5, -1])
    with pytest.raises(ValueError, match="-1"):
        grid.fill(slice(None), slice(None), slice(None), [[[5]], [[-1]]])
    with pytest.raises(ValueError, match=r"shape \[3\]"):
        grid.set_cost([(0, 0, 0), (1, 1, 1)], [5, 5, 5])
    assert (grid.to_costs() == 3).all()


def test_fill_takes_any_array_of_numbers():
    grid, values = Grid.from_costs(np.full((3, 4), 3)), np.arange(1, 7).reshape(2, 3)
    for array in values, np.asfortranarray(values), values.astype(">f4"), values.tolist():
        grid.fill(slice(None), slice(None), np.float32(9))
        grid.fill(slice(1, 3), slice(1, 4), array)
        assert_array_equal(grid.to_costs()[1:, 1:], values)
    grid.fill(slice(1), slice(2), np.ma.masked_array([[4, 4]], [[True, False]]))
    assert grid.to_costs()[0, :2].tolist() == [np.inf, 4]


def test_load_takes_classes_and_links(tmp_path):
    (tmp_path / "tiles.csv").write_text("4,7,4\n4,7,4\n")
    (tmp_path / "links.csv").write_text("from_row,from_col,to_row,to_col,cost\n1,0,1,2,5\n")
    options = {"classes": {7: np.inf}, "default": 2, "links": tmp_path / "links.csv", "moves": 4}
    grid = gridway.load(tmp_path / "tiles.csv", **options)
    assert grid.path_cost((0, 0), (0, 2)) == 9
    assert grid.profile({}, default=1).path_cost((0, 0), (0, 2)) == 2


def test_load_a_layer_of_a_tiled_map(tmp_path):
    layers = "".join(
        f'<layer name="{name}" width="2" height="1"><data encoding="csv">{tiles}</data></layer>'
        for name, tiles in [("left", "1,0"), ("right", "0,1")]
    )
    sizes = 'width="2" height="1" tilewidth="8" tileheight="8"'
    tiles = '<tileset firstgid="1" source="absent.tsx"/>'
    text = f'<map version="1.10" orientation="orthogonal" {sizes}>{tiles}{layers}</map>'
    (tmp_path / "level.tmx").write_text(text)
    assert gridway.load(tmp_path / "level.tmx", layer="right").to_walkable().tolist() == [
        [True, False]
    ]
    with pytest.raises(ValueError, match=r"left.*right"):
        gridway.load(tmp_path / "level.tmx")


def test_classes_may_be_whole_floats():
    cover = np.float32([[10, 20, np.nan]])
    grid = Grid.from_classes(cover, {cover[0, 0]: 1, 20.0: 3})
    assert grid.to_costs().tolist() == [[1, 3, np.inf]]
    with pytest.raises(TypeError, match="whole number"):
        grid.set_class((0, 0), 10.5)
