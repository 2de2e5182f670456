// What the mouse, fingers and keyboard do on a map view.

import { distance, sameCell } from "./geometry.js";

/** @import { Point } from "./geometry.js" */
/** @import { MapView } from "./map-view.js" */

/** A press that moves fewer pixels than this is a tap. */
const TAP_PIXELS = 6;
/** The factor of one press of a zoom key or button. */
export const ZOOM_STEP = 1.5;

/** @type {Record<string, [rows: number, cols: number] | undefined>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** One pointer makes a stroke, or taps, or drags the map. Two pinch. @param {MapView} view */
export function listenToPointers(view) {
  const { canvas } = view;
  /** @type {Map<number, Point>} Where each pointer that is down was last seen. */
  const pointers = new Map();
  /** @type {Point | null} Where the press began, while it can still be a tap. */
  let tap = null;
  /** @param {MouseEvent} event @returns {Point} */
  const under = (event) => [event.offsetX, event.offsetY];
  const grip = () => {
    const [one, other = one] = pointers.values();
    return { middle: /** @type {Point} */ ([(one[0] + other[0]) / 2, (one[1] + other[1]) / 2]), spread: distance(one, other) };
  };

  canvas.addEventListener("pointerdown", (event) => {
    const pixel = under(event);
    // A press leaves the focus nowhere, so that the arrow keys and Space go on working a player.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixel);
    // The first finger of a pinch lands alone, and was not meant to draw.
    view.endStroke("cancel");
    tap = pointers.size === 1 && event.button === 0 ? pixel : null;
    const cell = view.cellAt(pixel);
    if (tap && cell && view.beginStroke(cell, view.endNear(pixel))) tap = null;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [pixel, { camera }] = [under(event), view];
    if (pointers.size === 0) return view.point(view.cellAt(pixel));
    if (!pointers.has(event.pointerId) || (tap && distance(tap, pixel) < TAP_PIXELS)) return;
    const before = grip();
    pointers.set(event.pointerId, pixel);
    tap = null;
    if (view.isStroking()) return view.extendStroke(camera.cellAt(pixel));
    const [held, after] = [camera.pointAt(before.middle), grip()];
    if (before.spread > 0) camera.zoomTo((camera.zoom * after.spread) / before.spread);
    camera.pin(held, after.middle);
    view.refresh();
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      view.endStroke(type === "pointerup" ? "end" : "cancel");
      if (tap && type === "pointerup") {
        const cell = view.cellAt(tap);
        view.select(sameCell(cell, view.selected) ? null : cell);
      }
      tap = null;
    });
  }
  canvas.addEventListener("pointerleave", () => view.point(null));
  canvas.addEventListener("mousedown", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    view.zoomBy(2 ** Math.max(-0.4, Math.min(0.4, -event.deltaY / 250)), under(event));
  }, { passive: false });
}

/** The arrows move the selected cell, and Enter begins and ends a stroke there. @param {MapView} view */
export function listenToKeys(view) {
  const { canvas } = view;
  /** @type {Record<string, (() => void) | undefined>} */
  const commands = {
    Enter() {
      if (view.isStroking()) view.endStroke("end");
      else if (view.selected) view.beginStroke(view.selected, view.endNear(view.camera.middle(view.selected), 0));
    },
    Escape: () => (view.isStroking() ? view.endStroke("cancel") : view.select(null)),
    "+": () => view.zoomBy(ZOOM_STEP),
    "=": () => view.zoomBy(ZOOM_STEP),
    "-": () => view.zoomBy(1 / ZOOM_STEP),
  };
  canvas.addEventListener("keydown", (event) => {
    const [arrow, command] = [ARROWS[event.key], commands[event.key]];
    if (!(arrow || command) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (arrow) view.moveSelection(...arrow);
    command?.();
  });
  canvas.addEventListener("focus", () => view.moveSelection(0, 0));
  canvas.addEventListener("blur", () => view.endStroke("end"));
}
