// Frees WebAssembly memory, so that users never have to.
//
// A finalizer frees what the collector finds to be dead. That is not enough: finalizers never run
// during a synchronous loop, and the collector cannot see how much a small object holds here. So
// whenever this memory has grown by `SWEEP_BYTES`, each idle object is *parked*: it is freed, and only
// the means to make it again are kept, in JavaScript's own heap. If the owner is dead the collector
// takes those too, and otherwise its next call remakes the object, which then answers as before.

import { bytesInUse } from "./native.js";

const SWEEP_BYTES = 48 << 20;

/**
 * What is known of an object without keeping its owner alive.
 * @typedef {object} Slot
 * @property {any} native
 * @property {((native: any) => Uint8Array) | undefined} save
 * @property {Uint8Array | undefined} saved
 * @property {number} idle The sweeps since it was last used.
 * @property {number} patience The sweeps that it may lie idle.
 */

/** @type {Set<Slot>} */
const slots = new Set();
const finalizer = new FinalizationRegistry(release);
let leastBytes = 0;

/** @param {Slot} slot */
function release(slot) {
  finalizer.unregister(slot);
  slots.delete(slot);
  slot.native?.free();
  slot.native = undefined;
}

function sweepIfGrown() {
  const bytes = bytesInUse();
  leastBytes = Math.min(leastBytes, bytes);
  if (bytes < leastBytes + SWEEP_BYTES) return;
  for (const slot of slots) {
    if (slot.idle++ < slot.patience) continue;
    slot.saved = slot.save?.(slot.native);
    release(slot);
  }
  leastBytes = bytesInUse();
}

/**
 * The owner of one object in WebAssembly's memory.
 * @template {{ free(): void }} Native
 */
export class Resident {
  /** @type {Slot} */
  #slot;
  #remake;

  /**
   * @param {Native} native
   * @param {(saved: Uint8Array) => Native} remake
   * @param {(native: Native) => Uint8Array} [save] It must not refer to the owner.
   */
  constructor(native, remake, save) {
    this.#slot = { native, save, saved: undefined, idle: 0, patience: 1 };
    this.#remake = remake;
    this.#enter();
    sweepIfGrown();
  }

  /** @returns {Native} */
  get native() {
    const slot = this.#slot;
    slot.idle = 0;
    if (slot.native === undefined) {
      slot.native = this.#remake(/** @type {Uint8Array} */ (slot.saved));
      slot.saved = undefined;
      // It has proved to be alive, so parking it again soon would be a waste.
      slot.patience *= 4;
      this.#enter();
    }
    return slot.native;
  }

  free() {
    release(this.#slot);
  }

  #enter() {
    slots.add(this.#slot);
    finalizer.register(this, this.#slot, this.#slot);
  }
}
