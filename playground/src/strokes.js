// What a drag on the map does: it moves an end, or paints with the brush.

import { sameCell } from "./shared.js";

/** @import { Model } from "./model.js" */
/** @import { Cell, Stroke } from "./shared.js" */
/** @typedef {{changed(): void, keep(): void, discard(): void}} Listener */

/** The brush is at least this many pixels wide, however small the cells are. */
const BRUSH_PIXELS = 5;

/** An end passes over walls and the other end, and waits at the last cell where it could stand. @param {Model} model @param {"start" | "goal"} end @param {Listener} listener @returns {Stroke} */
export function dragEnd(model, end, listener) {
  const [first, other] = [model.state[end], model.state[end === "start" ? "goal" : "start"]];
  return {
    move(cells) {
      const cell = cells.filter((cell) => model.ground.cost(cell) < Infinity && !sameCell(cell, other)).at(-1);
      if (!cell) return;
      model.set({ ...model.state, [end]: cell });
      listener.changed();
    },
    end: () => (sameCell(first, model.state[end]) ? listener.discard() : listener.keep()),
    cancel: listener.discard,
  };
}

/** A stroke that begins on what the brush paints rubs out. @param {Model} model @param {Cell} first @param {number} brush @param {number} zoom @param {Listener} listener @returns {Stroke} */
export function paint(model, first, brush, zoom, listener) {
  const cost = model.ground.cost(first) === brush ? 1 : brush;
  const reach = Math.max(0, Math.round((BRUSH_PIXELS / zoom - 1) / 2));
  let [last, hasPainted] = [first, false];
  /** @param {Cell} middle */
  const dab = ([row, col]) => {
    for (let down = -reach; down <= reach; down++) {
      for (let across = -reach; across <= reach; across++) {
        const cell = /** @type {Cell} */ ([row + down, col + across]);
        const buriesEnd = cost === Infinity && (sameCell(cell, model.state.start) || sameCell(cell, model.state.goal));
        if (model.ground.has(cell) && !buriesEnd && model.paint(cell, cost)) hasPainted = true;
      }
    }
  };
  /** @param {Cell[]} cells */
  const move = (cells) => {
    for (const cell of cells) {
      // Squares that meet only at a corner would let a path through, or stop it, by the corner rule.
      if (!model.ground.hex) dab([last[0], cell[1]]);
      dab((last = cell));
    }
    listener.changed();
  };
  model.beginPainting(cost);
  move([first]);
  return { move, end: () => (hasPainted ? listener.keep() : listener.discard()), cancel: listener.discard };
}
