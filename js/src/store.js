// A grid's map through its edits. A field or a paused search *borrows* the map as it is, since it
// may have to be made again from it. The first edit to a borrowed map is made to a copy.

import { Grid as NativeGrid } from "./native.js";
import { Resident } from "./resident.js";

/** @param {NativeGrid} native */
const save = (native) => native.toBytes();

/** One copy of the map, which is edited in place until something borrows it. */
export class Version {
  borrowers = 0;

  /** @param {NativeGrid} native */
  constructor(native) {
    this.resident = new Resident(native, NativeGrid.fromBytes, save);
  }

  /**
   * Calls `work` with the map, or with its profile for a table of classes.
   * @template Result
   * @param {string | undefined} profile
   * @param {(native: NativeGrid) => Result} work
   */
  read(profile, work) {
    if (profile === undefined) return work(this.resident.native);
    // The library keeps the profile up to date, but only while nothing else holds it.
    const native = this.resident.native.profile(profile);
    try {
      return work(native);
    } finally {
      native.free();
    }
  }
}

/** What a grid and its profiles share. */
export class Store {
  /** @param {NativeGrid} native */
  constructor(native) {
    /** @type {readonly number[]} */
    this.shape = Array.from(native.sides(), (side) => side | 0);
    this.version = new Version(native);
  }

  borrow() {
    this.version.borrowers++;
    return this.version;
  }

  /** @param {Version} version */
  giveBack(version) {
    if (--version.borrowers === 0 && version !== this.version) version.resident.free();
  }

  /** The map, to be changed. */
  edit() {
    if (this.version.borrowers > 0) this.version = new Version(this.version.resident.native.share());
    return this.version.resident.native;
  }
}
