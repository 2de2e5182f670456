// The results of the searches, as figures and as a sentence.

import { grouped, toFigures } from "./shared.js";

/** @import { Search } from "./model.js" */
/** @typedef {Search & {milliseconds?: number}} Result */

const WAITING = "…";
/** Costs that differ by less than this share are the same but for rounding. */
const SAME_COST = 1e-6;

/** @param {number} cost */
const costText = (cost) => (cost < Infinity ? grouped(Number(cost.toFixed(2))) : "no path");

/** @param {number} milliseconds */
const timeText = (milliseconds) => (milliseconds < 1 ? `${grouped(toFigures(milliseconds * 1000, 2))} µs` : `${grouped(toFigures(milliseconds, 2))} ms`);

/** Without `isWhole`, only the cost is known yet. @param {Result} result @param {boolean} isWhole @returns {[string, string][]} */
export const figuresOf = ({ cost, closed, milliseconds }, isWhole) => [
  ["cost", costText(cost)],
  ["closed", isWhole ? grouped(closed.length) : WAITING],
  ["time", milliseconds === undefined ? WAITING : timeText(milliseconds)],
];

/** @param {Result | null} textbook @param {Result} own @param {boolean} isComparing */
export function verdictOf(textbook, own, isComparing) {
  if (own.status.endsWith("blocked")) return `The ${own.status.split("_")[0]} is on a wall. Drag it to open ground.`;
  if (!textbook) return own.cost < Infinity ? "This is Gridway's path. The textbook search is too slow to keep up here, and runs when you stop." : "There is no path.";
  const closed = `${grouped(textbook.closed.length)} ${textbook.closed.length === 1 ? "cell" : "cells"}`;
  if (own.cost === Infinity) return `There is no path. A* closed ${closed}, all that it can reach, to be sure of that.`;
  if (textbook.cost > own.cost * (1 + SAME_COST)) {
    return `This heuristic overestimates under these rules, so A* missed the shortest path: its path costs ${costText(textbook.cost)}, and the shortest ${costText(own.cost)}.`;
  }
  if (!isComparing) return `A* closed ${closed} to find this shortest path of ${grouped(textbook.steps)} steps.`;
  if (textbook.milliseconds === undefined || own.milliseconds === undefined) return "Both paths are shortest.";
  const ratio = grouped(toFigures(textbook.milliseconds / own.milliseconds, 2));
  const reason = 2 * own.closed.length < textbook.closed.length ? " It passes over most cells without closing them." : "";
  return `Both paths are shortest, and after its set-up Gridway is ${ratio} times as fast.${reason}`;
}
