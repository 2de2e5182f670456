import { after, isCell, number, numbers, place, readCells, sent, writeCell, writeCells, writePair } from "./cells.js";
import { GridwayError } from "./error.js";
import { Field } from "./field.js";
import { readOutcome, readPath } from "./path.js";
import { PausedSearch } from "./paused.js";
import { writeOptions } from "./settings.js";
import { Store } from "./store.js";

/** @import { Cell, Cells, FieldOptions, Options, Outcome, Range, RangeOptions } from "./types.js" */

/** The queries that a grid and its profiles share. A cell outside the grid is an error in each. */
export class ReadonlyGrid {
  #store;
  #profile;
  #shape;

  /**
   * Grids come from `Grid.fromWalkable` and its like, and profiles from `grid.profile`.
   * @param {unknown} store
   * @param {string} [profile]
   */
  constructor(store, profile) {
    if (!(store instanceof Store)) throw new GridwayError("bad_value", "make a grid with Grid.fromWalkable, Grid.fromWalls or Grid.fromCosts, and not with new");
    this.#store = store;
    this.#profile = profile;
    this.#shape = store.shape;
  }

  /** `[rows, cols]`, or `[layers, rows, cols]`. */
  get shape() {
    return [...this.#shape];
  }

  /**
   * The cost of a cell, which is `Infinity` for a wall.
   * @param {Cell} cell
   * @returns {number}
   */
  cost(cell) {
    return this.#read((grid) => grid.cost(...place(cell, this.#shape)));
  }

  /**
   * Whether a cell is on the grid and not a wall.
   * @param {Cell} cell
   */
  isOpen(cell) {
    return writeCell(cell, this.#shape).every((at, axis) => !(at < 0 || at >= this.#shape[axis])) && this.cost(cell) < Infinity;
  }

  /**
   * The cost of every cell, row by row.
   * @returns {Float64Array}
   */
  toCosts() {
    return this.#read((grid) => grid.costs());
  }

  /**
   * A shortest path to the goal, or to the cheapest of several to reach. `null` if there is none.
   * @param {Cell} start
   * @param {Cells} goal
   * @param {Options} [options]
   */
  findPath(start, goal, options) {
    const shape = this.#shape;
    const isPlain = options === undefined && this.#profile === undefined && shape.length === 2;
    if (!(isPlain && isCell(start, shape) && isCell(goal, shape))) return this.search(start, goal, options).path;
    return readPath(this.#store.version.resident.native.findPath(start[0], start[1], goal[0], goal[1]), shape);
  }

  /**
   * `findPath`, with the reason when there is no path, and what `snap` moved.
   * @param {Cell} start
   * @param {Cells} goal
   * @param {Options} [options]
   * @returns {Outcome}
   */
  search(start, goal, options) {
    return readOutcome(this.#read((grid) => grid.search(this.#ends(start, goal), writeOptions(options, this.#shape))), this.#shape);
  }

  /**
   * The cost of that path, or `Infinity`.
   * @param {Cell} start
   * @param {Cells} goal
   * @param {Options} [options]
   * @returns {number}
   */
  pathCost(start, goal, options) {
    return this.#read((grid) => grid.pathCost(this.#ends(start, goal), writeOptions(options, this.#shape)));
  }

  /**
   * That search, paused before its first step, to be spread over frames.
   * @param {Cell} start
   * @param {Cells} goal
   * @param {Options} [options]
   */
  beginSearch(start, goal, options) {
    const [ends, settings] = [this.#ends(start, goal), writeOptions(options, this.#shape)];
    return new PausedSearch(this.#store, this.#profile, (grid) => grid.beginSearch(ends, settings));
  }

  /**
   * A path from each start to the goal at the same index in its list. One start or goal serves all.
   * @param {Cells} starts
   * @param {Cells} goals
   * @param {Options} [options]
   */
  findPaths(starts, goals, options) {
    const list = this.#read((grid) => grid.findPaths(...this.#pairs(starts, goals), writeOptions(options, this.#shape)));
    const paths = [];
    for (let at = 0; at < list.length; at = after(list, at)) paths.push(readPath(list.subarray(at + 1, after(list, at)), this.#shape));
    return paths;
  }

  /**
   * The costs of those paths.
   * @param {Cells} starts
   * @param {Cells} goals
   * @param {Options} [options]
   * @returns {Float64Array}
   */
  pathCosts(starts, goals, options) {
    return this.#read((grid) => grid.pathCosts(...this.#pairs(starts, goals), writeOptions(options, this.#shape)));
  }

  /**
   * The cost from every start to every goal, with a row for each start.
   * @param {Cells} starts
   * @param {Cells} goals
   * @param {RangeOptions} [options]
   * @returns {Float64Array[]}
   */
  costMatrix(starts, goals, options) {
    const [from, to] = [this.#cells(starts), this.#cells(goals)];
    const costs = this.#read((grid) => grid.costMatrix(from, to, writeOptions(options, this.#shape)));
    const width = to.length / this.#shape.length;
    return Array.from({ length: from.length / this.#shape.length }, (_, row) => costs.subarray(row * width, (row + 1) * width));
  }

  /**
   * The cost from every cell to the nearest target: a flow field, which any number of units can follow.
   * @param {Cells} targets
   * @param {FieldOptions} [options]
   */
  fieldTo(targets, options) {
    return this.#field(true, targets, options);
  }

  /**
   * The cost from the nearest source to every cell.
   * @param {Cells} sources
   * @param {FieldOptions} [options]
   */
  fieldFrom(sources, options) {
    return this.#field(false, sources, options);
  }

  /**
   * Every cell that can be reached from a source for at most `limit`: a unit's movement range.
   * @param {Cells} sources
   * @param {number} limit
   * @param {RangeOptions} [options]
   */
  rangeFrom(sources, limit, options) {
    return this.#range(false, sources, limit, options);
  }

  /**
   * Every cell from which a target can be reached for at most `limit`.
   * @param {Cells} targets
   * @param {number} limit
   * @param {RangeOptions} [options]
   */
  rangeTo(targets, limit, options) {
    return this.#range(true, targets, limit, options);
  }

  /**
   * Whether the straight line between the centres of two cells meets no wall.
   * @param {Cell} from
   * @param {Cell} to
   * @returns {boolean}
   */
  lineOfSight(from, to) {
    return this.#read((grid) => grid.lineOfSight(writePair(from, to, this.#shape)));
  }

  /**
   * Whether there is a path from one cell to another.
   * @param {Cell} from
   * @param {Cell} to
   * @returns {boolean}
   */
  connected(from, to) {
    return this.#read((grid) => grid.connected(writePair(from, to, this.#shape)));
  }

  /**
   * The number of each cell's connected region, row by row.
   * @returns {Int32Array}
   */
  regions() {
    return this.#read((grid) => grid.regions());
  }

  /**
   * @template Result
   * @param {(grid: import("./native.js").Grid) => Result} work
   */
  #read(work) {
    return this.#store.version.read(this.#profile, work);
  }

  /** @param {Cells} cells */
  #cells(cells) {
    return sent(writeCells(cells, this.#shape));
  }

  /** @type {(start: Cell, goals: Cells) => Float64Array} */
  #ends(start, goals) {
    return sent(writeCells(goals, this.#shape, writeCell(start, this.#shape)));
  }

  /** @type {(starts: Cells, goals: Cells) => [Float64Array, Float64Array]} */
  #pairs(starts, goals) {
    const [from, to, axes] = [this.#cells(starts), this.#cells(goals), this.#shape.length];
    if (from.length === to.length) return [from, to];
    if (from.length === axes) return [to.map((_, at) => from[at % axes]), to];
    if (to.length === axes) return [from, from.map((_, at) => to[at % axes])];
    throw new GridwayError("bad_shape", `there are ${from.length / axes} starts and ${to.length / axes} goals; give as many of each, or one of either`);
  }

  /** @type {(isInward: boolean, cells: Cells, options?: FieldOptions) => Field} */
  #field(isInward, cells, options) {
    const [list, settings] = [this.#cells(cells), writeOptions(options, this.#shape, ["initial"])];
    const initial = options?.initial === undefined ? undefined : sent(numbers("initial", options.initial));
    return new Field(this.#store, this.#profile, (grid) => grid.field(isInward, list, initial, settings));
  }

  /** @type {(isInward: boolean, cells: Cells, limit: number, options?: RangeOptions) => Range} */
  #range(isInward, cells, limit, options) {
    const list = this.#read((grid) => grid.range(isInward, this.#cells(cells), number("the limit", limit), writeOptions(options, this.#shape)));
    return { cells: readCells(list, 0, this.#shape), costs: list.slice(after(list, 0)) };
  }
}
