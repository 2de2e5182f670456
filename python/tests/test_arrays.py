"""Every kind of array gives the same grid, and an ambiguous one is refused."""

import numpy as np
import pytest

import gridway
from gridway import Grid
from reference import random_costs

NUMBERS = [*"bBhHiIlLqQ", "float16", "float32", "float64", "longdouble"]


def unaligned(array):
    memory = np.zeros(array.nbytes + 1, np.uint8)
    shifted = memory[1:].view(array.dtype).reshape(array.shape)
    shifted[:] = array
    return shifted


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


class Subclass(np.ndarray):
    pass


LAYOUTS = {
    "c": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "sliced": lambda a: np.pad(a, 3)[3:-3, 3:-3],
    "strided": lambda a: a.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "reversed": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "reversed fortran": lambda a: np.asfortranarray(a[::-1])[::-1],
    "byte-swapped": lambda a: a.astype(a.dtype.newbyteorder()),
    "unaligned": unaligned,
    "read-only": read_only,
    "masked nowhere": np.ma.masked_array,
    "subclass": lambda a: a.view(Subclass),
    "lists": lambda a: (a.astype(float) if a.dtype.kind == "f" else a).tolist(),
}
COSTS = random_costs(1, (9, 70))
OPEN = np.isfinite(COSTS)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_costs_of_every_type_and_layout(layout):
    for dtype in NUMBERS:
        array = LAYOUTS[layout](np.where(OPEN, COSTS, 0).astype(dtype))
        np.testing.assert_array_equal(Grid.from_costs(array, wall=0).to_costs(), COSTS, dtype)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_masks_of_every_type_and_layout(layout):
    for dtype in ["bool", *NUMBERS]:
        array = LAYOUTS[layout](OPEN.astype(dtype))
        np.testing.assert_array_equal(Grid.from_walkable(array).to_walkable(), OPEN, dtype)
        np.testing.assert_array_equal(Grid.from_walls(array).to_walkable(), ~OPEN, dtype)


@pytest.mark.parametrize("layout", ["c", "fortran", "strided", "byte-swapped"])
def test_large_arrays_are_read_whole(layout):
    costs = random_costs(2, (901, 703))
    array = LAYOUTS[layout](costs)
    np.testing.assert_array_equal(Grid.from_costs(array).to_costs(), costs)
    np.testing.assert_array_equal(Grid.from_walkable(array).to_walkable(), np.isfinite(costs))
    array[900, 5] = -2
    with pytest.raises(ValueError, match="row 900, column 5"):
        Grid.from_costs(array)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["bool", "int8", "int64", "float16", "float64"])
def test_masked_cells_are_walls_whatever_they_hide(dtype, order):
    for hidden in 0, 1, -5:
        ones = np.ma.masked_array(np.where(OPEN, 1, hidden).astype(dtype, order), ~OPEN)
        zeros = np.ma.masked_array(np.where(OPEN, 0, hidden).astype(dtype, order), ~OPEN)
        for grid in Grid.from_walkable(ones), Grid.from_walls(zeros), Grid.from_costs(ones, wall=0):
            np.testing.assert_array_equal(grid.to_walkable(), OPEN)


def test_rows_of_every_width():
    for cols in range(1, 200):
        costs = random_costs(cols, (9, cols), most=1, walls=0.5)
        for grid in Grid.from_costs(costs), Grid.from_walls(np.isinf(costs)):
            np.testing.assert_array_equal(grid.to_costs(), costs)


def test_masked_costs_keep_their_precision():
    costs = np.ma.masked_equal([[2**24 + 1, -1, 3]], -1)
    assert Grid.from_costs(costs).to_costs().tolist() == [[2**24 + 1, np.inf, 3]]


def test_a_bool_is_true_for_any_nonzero_byte():
    flags = np.array([[2, 0, 255] * 30], np.uint8).view(bool)
    assert Grid.from_walkable(flags).to_walkable().tolist() == [[True, False, True] * 30]


def test_nan_and_infinity_are_walls():
    for make, ground in (Grid.from_costs, 2), (Grid.from_walkable, 1), (Grid.from_walls, 0):
        assert make([[ground, np.nan, np.inf]]).to_walkable().tolist() == [[True, False, False]]


@pytest.mark.parametrize(
    ("dtype", "wall"),
    [
        ("int16", -9999),
        ("uint8", 255),
        ("int64", 2**63 - 1),
        ("uint64", 2**64 - 1),
        ("float16", 0.1),
        ("float32", -9999.9),
        ("float32", -3.4028235e38),
        ("float64", -np.inf),
    ],
)
def test_the_wall_value_matches_as_the_array_stores_it(dtype, wall):
    costs = np.array([[2, wall, 0]], dtype)
    assert Grid.from_costs(costs, wall=wall).to_costs().tolist() == [[2, np.inf, 0]]


@pytest.mark.parametrize("wall", [256 + 2, 2.5, -254])
def test_a_wall_value_that_the_type_cannot_hold_matches_nothing(wall):
    assert Grid.from_costs(np.array([[2, 3]], np.uint8), wall=wall).to_walkable().all()


@pytest.mark.parametrize("dtype", [int, np.uint8, float])
def test_zeros_and_ones_are_refused_with_both_spellings(dtype):
    maze = np.array([[0, 1], [0, 0]], dtype)
    for call in lambda: gridway.find_path(maze, (0, 0), (1, 1)), lambda: Grid.from_costs(maze):
        with pytest.raises(ValueError, match=r"(?s)1 is a wall.*from_walls.*0 is a wall.*walkable"):
            call()
    assert gridway.find_path(maze == 0, (0, 0), (1, 1)).cost == 2
    assert gridway.find_path(1 - maze, (0, 0), (1, 1), wall=0).cost == 2


def test_bools_as_costs_need_the_wall_named():
    flags = np.array([[True, False]])
    with pytest.raises(ValueError, match="from_walkable"):
        Grid.from_costs(flags)
    assert Grid.from_costs(flags, wall=False).to_costs().tolist() == [[1, np.inf]]
    assert Grid.from_costs(flags, wall=True).to_costs().tolist() == [[np.inf, 1]]


def test_zero_needs_a_choice():
    costs = [[2, 0, 3]]
    with pytest.raises(ValueError, match=r"row 0, column 1 is 0.*wall=0.*free"):
        gridway.find_path(costs, (0, 0), (0, 2))
    assert gridway.find_path(costs, (0, 0), (0, 2), wall=0) is None
    assert gridway.find_path(costs, (0, 0), (0, 2), wall=np.inf).cost == 3


def test_a_grid_does_not_follow_its_array():
    costs = np.array([[1.0, 2.0, 3.0]])
    grid = Grid.from_costs(costs)
    costs[0, 1] = np.inf
    assert grid.path_cost((0, 0), (0, 2)) == 5


@pytest.mark.parametrize(
    ("array", "error", "cause"),
    [
        (np.ones(3), ValueError, r"two dimensions.*\[3\]"),
        (np.ones((2, 2, 2, 3)), ValueError, r"two dimensions.*\[2, 2, 2, 3\]"),
        (5, ValueError, "two dimensions"),
        (np.ones((0, 4)), ValueError, "at least one row"),
        ([[]], ValueError, "at least one row"),
        ([[1, 1], [1]], ValueError, "inhomogeneous"),
        (np.broadcast_to(1.0, (10**6, 10**6)), ValueError, "past the limit"),
        (np.ones((2, 2), complex), TypeError, "complex128"),
        ([["#", "."]], TypeError, "bools, integers or floats"),
        ([[1, None]], TypeError, "object"),
        (None, TypeError, "NoneType"),
    ],
)
def test_bad_arrays(array, error, cause):
    for make in Grid.from_costs, Grid.from_walls, lambda a: gridway.find_path(a, (0, 0), (0, 0)):
        with pytest.raises(error, match=cause):
            make(array)


@pytest.mark.parametrize("wall", [0.1, -3.4028235e38])
def test_the_wall_of_a_float32_array_is_known_in_edits(wall):
    grid = gridway.Grid.from_costs(np.array([[1, 1, 1, wall]], np.float32), wall=wall)
    for given in (wall, np.float32(wall)):
        grid.set_cost((0, 1), 2)
        assert grid.find_path((0, 0), (0, 2)).cost == 3
        grid.set_cost((0, 1), given)
        assert not grid.connected((0, 0), (0, 2))
