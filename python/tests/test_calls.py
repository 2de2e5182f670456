"""Calls that are easy to get subtly wrong: limits, wall values, ties, memory and forks."""

import pickle
import sys

import numpy as np
import pytest

import gridway
from gridway import Grid

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, /proc and limits")


def open_ground(side, **rules):
    return Grid.from_walkable(np.ones((side, side), bool), **rules)


def test_a_limit_equal_to_the_cost_passes():
    assert (
        open_ground(200, diagonal_cost=1.1).search((0, 0), (10, 10), max_cost=11).status == "found"
    )
    row = Grid.from_costs([[0.2] * 20])
    assert row.find_path((0, 0), (0, 15), max_cost=3)
    assert row.range_from((0, 0), 3)[0][-1].tolist() == [0, 15]


@pytest.mark.parametrize("wall", [0, 255])
def test_a_grid_remembers_its_wall_value(wall):
    made = Grid.from_costs([[1, 2, 3]], wall=wall)
    for grid in made.copy(), pickle.loads(pickle.dumps(made)):
        grid.set_cost((0, 0), wall)
        grid.fill(slice(1), slice(1, 3), [[wall, 7]])
        assert grid.to_costs().tolist() == [[np.inf, np.inf, 7]]


@pytest.mark.parametrize("cost", [False, True, np.False_, [False], np.zeros(1, bool)], ids=repr)
def test_a_bool_is_no_cost(cost):
    grid = open_ground(1)
    with pytest.raises(TypeError, match=r"numpy\.inf"):
        grid.set_cost((0, 0), cost)
    with pytest.raises(TypeError, match=r"numpy\.inf"):
        grid.fill(slice(1), slice(1), cost)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_axes_from_nonzero_are_not_taken_for_cells(count):
    mask = np.zeros((5, 5), bool)
    mask[:count, 4] = True
    with pytest.raises(ValueError, match="pass the mask itself, an n × 2 array"):
        open_ground(5).distance_field(np.nonzero(mask))


def test_a_field_from_walls_alone_is_an_error():
    with pytest.raises(ValueError, match=r"wall|blocked"):
        Grid.from_walls([[1, 0, 1]]).distance_field([(0, 0), (0, 2)])


def test_ties_give_a_straight_line():
    grid, weighted = open_ground(11, diagonal_cost=1), open_ground(11, diagonal_cost=1)
    weighted.set_cost((0, 0), 2)
    paths = [
        grid.field_to((5, 10)).path((5, 0)),
        weighted.find_path((5, 0), (5, 10)),
    ]
    assert [path.waypoints.tolist() for path in paths] == [[[5, 0], [5, 10]]] * 2


def test_ties_give_a_straight_line_within_a_work_budget():
    path = open_ground(11, diagonal_cost=1).find_path((5, 0), (5, 10), max_work=10**6)
    assert path.waypoints.tolist() == [[5, 0], [5, 10]]


def test_an_edited_grid_and_its_copies_give_the_same_paths(tmp_path):
    grid = gridway.generate("rooms", (128, 128), seed=1)
    grid.set_up()
    grid.set_cost(np.argwhere(~grid.to_walkable())[900], 1)
    grid.save(tmp_path / "rooms.gwi")
    ends = np.random.default_rng(1).choice(np.argwhere(grid.to_walkable()), (2, 500))
    for other in pickle.loads(pickle.dumps(grid)), gridway.load(tmp_path / "rooms.gwi"):
        assert other.find_paths(*ends) == grid.find_paths(*ends)


def test_fewest_turns_where_everything_is_free():
    walkable = gridway.generate("caves", (48, 48), seed=1, scale=8).to_walkable()
    free = Grid.from_costs(np.where(walkable, 0, np.inf), wall=np.inf, moves=4)
    for start, goal in np.random.default_rng(1).choice(np.argwhere(walkable), (10, 2)):
        if path := free.find_path(start, goal, fewest_turns=True):
            assert len(path.waypoints) - 1 == straight_legs(walkable, start, goal)


def straight_legs(walkable, start, goal):
    """How many straight lines lead from the start to the goal, by flooding whole runs at a time."""
    runs = [
        np.cumsum(~walkable, axis) * 99 + np.indices(walkable.shape)[1 - axis] for axis in (0, 1)
    ]
    reached, legs = np.zeros_like(walkable), 0
    reached[tuple(start)] = True
    while not reached[tuple(goal)]:
        reached = walkable & np.any([np.isin(each, each[reached]) for each in runs], axis=0)
        legs += 1
    return legs


def test_a_goal_that_is_ringed_by_obstacles_takes_little_work():
    grid = Grid.from_costs(np.random.default_rng(1).integers(1, 4, (1024, 1024)))
    ring = [(500 + row, 508 + col) for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]
    path = grid.find_path((500, 500), (500, 508), obstacles=ring, nearest=True, max_work=2000)
    assert (path.status, np.hypot(*np.subtract(path.end, (500, 508)))) == ("partial", 2)
    search = grid.begin_search((500, 500), (500, 508), obstacles=ring, nearest=True)
    assert search.resume(2000).path.cost == path.cost


@linux_only
def test_a_field_that_does_not_fit_raises_memory_error(run_python):
    script = """if True:
        import resource, numpy as np, gridway
        grid = gridway.Grid.from_walkable(np.broadcast_to(True, (9000, 9000)))
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (300 << 20),) * 2)
        for call in lambda: grid.distance_field((0, 0)), grid.to_costs:
            try:
                call()
            except MemoryError:
                print("refused", grid.is_open((0, 0)))
    """
    assert run_python("-c", script).splitlines() == ["refused True"] * 2


@linux_only
def test_a_long_search_by_jumps_can_be_refused_its_memory(run_python):
    script = """if True:
        import resource, gridway
        # A map this wide has no stored graph, so the search's own records are all that grows.
        grid = gridway.generate("rooms", (600, 70_000))
        grid.set_up()
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (12 << 20),) * 2)
        try:
            grid.find_path((1, 1), (598, 69_998), snap=True)
        except MemoryError:
            print("refused", grid.engine)
    """
    assert run_python("-c", script).split() == ["refused", "jumps"]


@linux_only
@pytest.mark.parametrize(("side", "release"), [(3162, "del grid"), (2000, "grid.free_scratch()")])
def test_scratch_is_given_back(run_python, side, release):
    script = f"""if True:
        import resource, numpy as np, gridway
        resident = lambda: int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize()
        costs = np.random.default_rng(1).integers(1, 4, ({side}, {side}), np.uint8)
        # With 16 moves it builds no tables, so nearly all that a search adds is scratch.
        before, grid = resident(), gridway.Grid.from_costs(costs, moves=16)
        grid.path_cost((0, 0), ({side} - 1, 99)), grid.path_cost((0, 0), (99, {side} - 1))
        during = resident()
        {release}
        print((resident() - before) / (during - before))
    """
    assert float(run_python("-c", script)) < 0.5


@linux_only
@pytest.mark.parametrize(
    "work",
    [
        "grid.fill(slice(None), slice(1, None), 2 + turn % 2)",
        "grid.set_wall((50, 50 + turn % 400)), grid.path_cost((9, 9), (90, 90), radius=turn % 40)",
        "globals().update(grid=new()), grid.path_cost((0, 0), (499, 499))",
    ],
)
def test_a_child_answers_though_it_was_forked_during_other_work(run_python, work):
    script = f"""if True:
        import itertools, os, signal, threading, time, gridway
        new = lambda: gridway.generate("pillars", (500, 500))
        grid = new()
        def work():
            for turn in itertools.count():
                {work}
        threading.Thread(target=work, daemon=True).start()
        for _ in range(8):
            time.sleep(0.01)
            if (child := os.fork()) == 0:
                signal.alarm(60)
                grid.path_cost((0, 0), (499, 0)), grid.path_cost((9, 9), (90, 90), radius=1)
                os._exit(grid.cost((0, 1)) != grid.cost((499, 499)))
            print(os.waitpid(child, 0)[1], flush=True)
        os._exit(0)
    """
    assert run_python("-W", "ignore", "-c", script).split() == ["0"] * 8


@pytest.mark.parametrize("dtype", ["u1", "i2", "i8", "f4", "f8"])
def test_one_short_call_on_a_large_array_minds_all_of_it(dtype):
    costs = np.ones((600, 600), dtype)
    costs[:, 300] = 100
    path = gridway.find_path(costs, (200, 299), (200, 301))
    assert (path.cost, list(path)) == (101, [(200, 299), (200, 300), (200, 301)])
    assert path.costs.tolist() == [0, 100, 101]
    costs[230, 300] = 1
    assert gridway.find_path(costs, (200, 299), (200, 301), moves=4).cost == 62
    assert gridway.find_path(costs, (200, 299), (200, 301), moves=4, wall=100).cost == 62
    costs[599, 599] = 0
    with pytest.raises(ValueError, match="row 599, column 599 is 0"):
        gridway.find_path(costs, (9, 9), (9, 12))
    assert gridway.find_path(costs, (9, 9), (9, 12), wall=0).cost == 3


@pytest.mark.parametrize("cost", [-1, -np.inf, 1e300])
def test_one_short_call_refuses_a_bad_cost_far_away(cost):
    costs = np.ones((600, 600))
    costs[500, 7] = cost
    with pytest.raises(ValueError, match="row 500, column 7"):
        gridway.find_path(costs, (9, 9), (9, 12))
