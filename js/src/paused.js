import { amount } from "./cells.js";
import { readOutcome, readPath } from "./path.js";
import { Resident } from "./resident.js";

/** @import { Outcome } from "./types.js" */

/** A search that does as much work at a time as it is given. It answers for the map as it was when it began. */
export class PausedSearch {
  #store;
  #version;
  #resident;
  #workDone = 0;
  /** @type {Outcome | null} */
  #outcome = null;

  /**
   * Searches come from `grid.beginSearch`.
   * @param {any} store
   * @param {string | undefined} profile
   * @param {(grid: any) => any} begin
   */
  constructor(store, profile, begin) {
    this.#store = /** @type {import("./store.js").Store} */ (store);
    /** @type {import("./native.js").PausedSearch} */
    const native = store.version.read(profile, begin);
    this.#version = this.#store.borrow();
    // A search does not depend on how its work is sliced, so it can be brought back to where it was.
    this.#resident = new Resident(native, () => {
      const again = this.#version.read(profile, begin);
      again.advance(this.#workDone);
      return again;
    });
  }

  /**
   * Does at most `work` more work, where a unit is about one expanded cell.
   * @param {number} work
   * @returns {Outcome | null} The outcome once the search has finished, and until then `null`.
   */
  resume(work) {
    amount("work", work);
    if (this.#outcome) return this.#outcome;
    const numbers = this.#resident.native.advance(work);
    this.#workDone = this.#resident.native.workDone();
    if (numbers.length === 0) return null;
    this.#resident.free();
    this.#store.giveBack(this.#version);
    return (this.#outcome = readOutcome(numbers, this.#store.shape));
  }

  /** How much work has been done. */
  get workDone() {
    return this.#workDone;
  }

  /** A shortest path to the searched cell that is nearest to a goal, for a unit that wants to set off at once. */
  bestSoFar() {
    return this.#outcome ? this.#outcome.path : readPath(this.#resident.native.bestSoFar(), this.#store.shape);
  }
}
