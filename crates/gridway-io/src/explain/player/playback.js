// Time: which step is shown, and how playing moves it on.

import { clamp } from "./geometry.js";

/** Steps a second. */
export const SPEEDS = [1, 2, 5, 20, 100, 1000, 10000];
/** A search opens at the slowest speed, but for the first, that plays it all within this many seconds. */
const LONGEST_PLAY = 120;
/** A pause in the frames, as when the tab was hidden, counts as no more than this many milliseconds. */
const LONGEST_FRAME = 250;

export class Playback {
  step = 0;
  last = 0;
  speed = SPEEDS[1];
  /** @type {number | null} The frame that is asked for, while playing. */
  #frame = null;
  #isSpeedChosen = false;

  /** @param {(before: number) => void} onChange Called when the step changes, or playing starts or stops. */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Takes up a search of this many steps. @param {number} last */
  reset(last) {
    this.last = last;
    if (this.#isSpeedChosen) return;
    this.speed = SPEEDS.slice(1).find((speed) => last / speed <= LONGEST_PLAY) ?? Math.max(...SPEEDS);
  }

  /** A speed that the user chose is kept for later searches. @param {number} speed */
  chooseSpeed(speed) {
    this.speed = speed;
    this.#isSpeedChosen = true;
  }

  isPlaying() {
    return this.#frame !== null;
  }

  /** @param {number} step */
  pauseAt(step) {
    if (this.#frame !== null) cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#moveTo(step);
  }

  toggle() {
    if (this.isPlaying()) return this.pauseAt(this.step);
    let [clock, owed] = [performance.now(), 0];
    const advance = () => {
      const now = performance.now();
      owed += (Math.min(now - clock, LONGEST_FRAME) * this.speed) / 1000;
      const step = this.step + Math.floor(owed);
      [clock, owed] = [now, owed % 1];
      if (step >= this.last) return this.pauseAt(this.last);
      if (step > this.step) this.#moveTo(step);
      this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
    this.#moveTo(this.step === this.last ? 0 : this.step);
  }

  /** @param {number} step */
  #moveTo(step) {
    const before = this.step;
    this.step = clamp(step, 0, this.last);
    this.onChange(before);
  }
}
