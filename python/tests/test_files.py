"""Loading, saving, pickling and pictures."""

import copy
import io
import pickle

import numpy as np
import PIL.Image
import pytest

import gridway


def round_trip(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture
def robot_map(tmp_path):
    """Free, unknown and occupied cells in a row, under a free row."""
    (tmp_path / "map.pgm").write_text("P2 3 2 255\n254 254 254\n254 205 0\n")
    settings = "resolution: 0.5\norigin: [-1, 10, 0]\nnegate: 0\n"
    thresholds = "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    (tmp_path / "map.yaml").write_text(f"image: map.pgm\n{settings}{thresholds}")
    return tmp_path / "map.yaml"


def test_load_a_robot_map(robot_map):
    grid = gridway.load(robot_map)
    assert grid.to_walkable()[1].tolist() == [True, False, False]
    assert gridway.load(str(robot_map), unknown="open").is_open((1, 1))
    assert (grid.frame.to_cell((-0.9, 10.1)), grid.frame.cell_size) == ((1, 0), 0.5)
    assert grid.frame.to_world((0, 2)).tolist() == [[0.25, 10.75]]
    assert round_trip(grid).frame == grid.frame


def test_load_passes_on_its_options(tmp_path):
    np.save(tmp_path / "costs.npy", [[2, -1, 3]])
    rules = {"moves": 4, "corners": "cut", "diagonal_cost": 1.5, "charge": "mean"}
    grid = gridway.load(tmp_path / "costs.npy", costs=True, wall=-1, **rules)
    assert grid.to_costs().tolist() == [[2, np.inf, 3]]
    assert {name: getattr(grid, name) for name in rules} == rules
    assert (grid.start, grid.goal, grid.frame) == (None, None, None)
    PIL.Image.fromarray(np.array([[0, 100, 255]], np.uint8)).save(tmp_path / "map.png")
    grid = gridway.load(tmp_path / "map.png", threshold=50, invert=True)
    assert grid.to_walkable().tolist() == [[True, False, False]]


def test_load_errors(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.map"):
        gridway.load(tmp_path / "absent.map")
    (tmp_path / "ragged.csv").write_text("0,1,0\n0,1,0\n0,1\n")
    with pytest.raises(ValueError, match=r"ragged\.csv: line 3"):
        gridway.load(tmp_path / "ragged.csv")


@pytest.mark.parametrize("options", [{}, {"smooth": True}, {"max_cost": 9, "nearest": True}])
def test_paths_and_outcomes_pickle(options):
    outcome = gridway.generate("pillars", (40, 40)).search((0, 0), (39, 30), snap=True, **options)
    path, restored = outcome.path, round_trip(outcome)
    assert round_trip(path) == copy.deepcopy(path) == restored.path == path
    np.testing.assert_array_equal(restored.path.cells, path.cells)
    assert (restored.status, restored.moved_goals) == (outcome.status, outcome.moved_goals)


@pytest.mark.parametrize("is_prepared", [False, True])
@pytest.mark.parametrize(("kind", "rules"), [("caves", {}), ("terrain", {"charge": "mean"})])
def test_grids_survive_files_and_pickles(kind, rules, is_prepared, tmp_path):
    grid = gridway.generate(kind, (50, 70), **rules)
    grid.set_wall((25, 25))
    grid.prepare() if is_prepared else grid.set_up()
    grid.save(tmp_path / "grid.gwi")
    ends = np.random.default_rng(1).integers(0, grid.shape, (2, 50, 2))
    for restored in round_trip(grid), copy.deepcopy(grid), gridway.load(tmp_path / "grid.gwi"):
        assert (repr(restored), restored.engine) == (repr(grid), grid.engine)
        np.testing.assert_array_equal(restored.to_costs(), grid.to_costs())
        assert restored.find_paths(*ends) == grid.find_paths(*ends)


def test_damage_is_an_error(tmp_path):
    grid, file = gridway.Grid.from_walls([[0, 1], [0, 0]]), tmp_path / "grid.gwi"
    grid.save(file)
    whole = file.read_bytes()
    file.write_bytes(whole[:-3])
    with pytest.raises(ValueError, match="damaged"):
        gridway.load(file)
    with pytest.raises(ValueError, match="damaged"):
        pickle.loads(pickle.dumps(grid).replace(whole, whole[:-1] + bytes([whole[-1] ^ 1])))
    with pytest.raises(FileNotFoundError):
        grid.save(tmp_path / "absent" / "grid.gwi")


def colours(png):
    return set(map(tuple, np.array(PIL.Image.open(io.BytesIO(png)).convert("RGB")).reshape(-1, 3)))


def test_pictures():
    grid = gridway.generate("maze", (9, 15))
    plain = colours(grid._repr_png_())
    assert len(plain) >= 2
    assert colours(grid.to_png(grid.find_path((0, 0), (8, 14)), size=100)) - plain
    assert colours(grid.to_png(field=grid.field_from((0, 0)), size=100)) - plain
    smaller = gridway.generate("empty", (3, 3))
    with pytest.raises(ValueError, match="another shape"):
        smaller.to_png(field=grid.field_from((0, 0)))
    with pytest.raises(IndexError, match="outside"):
        smaller.to_png(grid.find_path((0, 0), (8, 14)))


def test_a_maze_pictures_margin_is_closed_with_a_warning(tmp_path):
    rows = [".......", ".#.#.#.", ".#.#.#.", ".#...#.", ".#####.", "......."]
    levels = " ".join("0" if symbol == "#" else "1" for symbol in "".join(rows))
    (tmp_path / "maze.pgm").write_text(f"P2 7 6 1 {levels}")
    with pytest.warns(UserWarning, match="outer wall"):
        maze = gridway.load(tmp_path / "maze.pgm", moves=4)
    assert maze.path_cost(maze.start, maze.goal) == 6
    maze = gridway.load(tmp_path / "maze.pgm", moves=4, margin="open")
    assert maze.path_cost(maze.start, maze.goal) == 4


def test_a_doubtful_header_is_settled_by_an_option(tmp_path):
    (tmp_path / "t.csv").write_text("0,1,2\n7,5,5\n")
    with pytest.raises(ValueError, match="header=True"):
        gridway.load(tmp_path / "t.csv", costs=True)
    assert gridway.load(tmp_path / "t.csv", costs=True, header=True, row_labels=True).shape == (
        1,
        2,
    )
