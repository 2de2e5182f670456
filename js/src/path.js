import { after, amount, readCells, sent } from "./cells.js";
import { pathCells, pathCosts, statusName, truncatePath } from "./native.js";

/** @import { Outcome, Status } from "./types.js" */

/** Where the list of waypoints begins among a path's numbers. */
const WAYPOINTS = 2;

/** A path, with both of its ends. It does not change when its grid does. */
export class Path {
  #numbers;
  #shape;
  /** @type {number[][] | undefined} */
  #cells;
  /** @type {Float64Array | undefined} */
  #costs;

  /**
   * Paths come from queries, such as `grid.findPath`.
   * @param {Float64Array} numbers
   * @param {readonly number[]} shape
   */
  constructor(numbers, shape) {
    this.#numbers = numbers;
    this.#shape = shape;
    /** The total cost of its steps. */
    this.cost = numbers[0];
    /** Its two ends, its turning points, and both ends of each link or seam that it crosses. */
    this.waypoints = readCells(numbers, WAYPOINTS, shape);
  }

  /** Every cell, from the start to the end. The list is made when it is first read. */
  get cells() {
    if (this.#cells) return this.#cells;
    const rates = after(this.#numbers, after(this.#numbers, WAYPOINTS));
    const isListed = this.#numbers[rates] === 0;
    const list = isListed ? this.#numbers : pathCells(sent(this.#shape), this.#numbers);
    return (this.#cells = readCells(list, isListed ? rates + 1 : 0, this.#shape));
  }

  /**
   * The cost up to each of its `cells`, which starts at 0.
   * @returns {Float64Array}
   */
  get costs() {
    return (this.#costs ??= pathCosts(sent(this.#shape), this.#numbers));
  }

  /** Whether the options leave it a shortest path between its ends. */
  get isShortest() {
    return this.#numbers[1] !== 0;
  }

  /** Whether `waypoints` and `cost` are those of a line at any angle. `cells` is still the grid path. */
  get isSmoothed() {
    return this.#numbers[after(this.#numbers, WAYPOINTS)] > 0;
  }

  /**
   * The longest beginning that costs no more than `budget`, such as this turn's move.
   * @param {number} budget
   * @returns {Path}
   */
  truncate(budget) {
    return new Path(truncatePath(sent(this.#shape), this.#numbers, amount("the budget", budget)), this.#shape);
  }

  /** Its cost, cells and waypoints as a plain object, for `JSON.stringify` or `postMessage`. */
  toJSON() {
    return { cost: this.cost, cells: this.cells, waypoints: this.waypoints };
  }
}

/**
 * @param {Float64Array} numbers None if there is no path.
 * @param {readonly number[]} shape
 */
export const readPath = (numbers, shape) => (numbers.length === 0 ? null : new Path(numbers, shape));

/** @type {Status[]} */
const statuses = [];

/**
 * @param {Float64Array} numbers
 * @param {readonly number[]} shape
 * @returns {Outcome}
 */
export function readOutcome(numbers, shape) {
  const start = after(numbers, 1);
  const goals = readCells(numbers, after(numbers, start), shape);
  return {
    status: (statuses[numbers[0]] ??= /** @type {Status} */ (statusName(numbers[0]))),
    path: readPath(numbers.subarray(2, start), shape),
    movedStart: readCells(numbers, start, shape)[0] ?? null,
    movedGoals: goals.flatMap((from, at) => (at % 2 === 0 ? [{ from, to: goals[at + 1] }] : [])),
  };
}
