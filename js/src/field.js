import { place } from "./cells.js";
import { readPath } from "./path.js";
import { Resident } from "./resident.js";
import { cellAt } from "./values.js";

/** @import { Cell } from "./types.js" */

/** The cost between some cells and every other. It describes the grid as it was until `update` is called. */
export class Field {
  #store;
  #profile;
  #version;
  #resident;
  /** @type {Float64Array | undefined} */
  #costs;
  /** @type {Int32Array | undefined} */
  #nearest;

  /**
   * Fields come from `grid.fieldTo` and `grid.fieldFrom`.
   * @param {any} store
   * @param {string | undefined} profile
   * @param {(grid: any) => any} make
   */
  constructor(store, profile, make) {
    this.#store = /** @type {import("./store.js").Store} */ (store);
    this.#profile = profile;
    /** @type {import("./native.js").Field} */
    const native = store.version.read(profile, make);
    this.#version = this.#store.borrow();
    this.#resident = new Resident(native, () => this.#version.read(profile, make));
  }

  /**
   * The cost at every cell, row by row: `Infinity` at walls and where there is no path.
   * @returns {Float64Array}
   */
  get costs() {
    return (this.#costs ??= this.#resident.native.costs());
  }

  /**
   * For every cell, row by row, the index of its nearest source or target, or -1.
   * @returns {Int32Array}
   */
  get nearest() {
    return (this.#nearest ??= this.#resident.native.nearest());
  }

  /**
   * The cost at one cell.
   * @param {Cell} cell
   * @returns {number}
   */
  cost(cell) {
    return this.#resident.native.cost(...place(cell, this.#store.shape));
  }

  /**
   * The next cell towards the nearest source or target: `null` at one, and where there is no path.
   * @param {Cell} cell
   */
  nextStep(cell) {
    const index = this.#resident.native.nextStep(...place(cell, this.#store.shape));
    return index === undefined ? null : cellAt(index, this.#store.shape);
  }

  /**
   * A shortest path from the nearest source to `cell`, or from `cell` to the nearest target.
   * @param {Cell} cell
   */
  path(cell) {
    return readPath(this.#resident.native.path(...place(cell, this.#store.shape)), this.#store.shape);
  }

  /** Catches up with the edits to its grid, which is quicker than making a new field when they are few. */
  update() {
    if (this.#version === this.#store.version) return;
    this.#store.version.read(this.#profile, (grid) => this.#resident.native.update(grid));
    this.#store.giveBack(this.#version);
    this.#version = this.#store.borrow();
    this.#costs = this.#nearest = undefined;
  }
}
