// The brushes and the zoom buttons.

import { ZOOM_STEP, find } from "./shared.js";

/** @import { Panes } from "./panes.js" */

/** @param {string} selector @param {() => void} act */
export const onClick = (selector, act) => find(document, selector, HTMLButtonElement).addEventListener("click", act);

/** Whether a key or a paste is meant for a field or a dialog. @param {Event} event */
export const isForField = ({ target }) => target instanceof Element && target.closest("select, dialog[open]") !== null;

export class Toolbar {
  /** @type {number | null} The cost that a drag paints. With none, it moves the map. */
  brush = null;

  /** @param {Panes} panes */
  constructor(panes) {
    const brushes = [...find(document, "#brushes", HTMLElement).querySelectorAll("button")];
    /** @param {HTMLButtonElement} chosen */
    const choose = (chosen) => {
      this.brush = chosen.dataset.brush ? Number(chosen.dataset.brush) : null;
      for (const button of brushes) button.ariaPressed = `${button === chosen}`;
    };
    for (const button of brushes) button.addEventListener("click", () => choose(button));
    choose(brushes[0]);
    document.addEventListener("keydown", (event) => {
      const button = brushes[Number(event.key) - 1];
      if (button && !isForField(event) && !event.ctrlKey && !event.metaKey && !event.altKey) choose(button);
    });

    onClick("#zoom-in", () => panes.leader.zoomBy(ZOOM_STEP));
    onClick("#zoom-out", () => panes.leader.zoomBy(1 / ZOOM_STEP));
    onClick("#zoom-whole", () => panes.leader.showWhole());
    for (const view of panes.views) {
      view.canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
        view.canvas.style.cursor = this.brush === null || view.endNear([offsetX, offsetY]) ? "grab" : "crosshair";
      });
      // A drag with the right button moves the map.
      view.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }
}
