// The whole map in small, beside a view that is zoomed in. Pressing or dragging on it moves that view.

import { Camera } from "./camera.js";
import { drawMap } from "./draw-marks.js";
import { COLOURS, Pen } from "./pen.js";

export class Overview {
  /** @param {HTMLCanvasElement} canvas @param {import("./map-view.js").MapView} view */
  constructor(canvas, view) {
    this.canvas = canvas;
    this.view = view;
    /** @param {PointerEvent} event */
    const look = (event) => {
      if (event.buttons !== 1) return;
      view.camera.lookAt(this.#camera().pointAt([event.offsetX, event.offsetY]));
      view.refresh();
    };
    canvas.addEventListener("pointerdown", look);
    canvas.addEventListener("pointermove", look);
  }

  #camera() {
    const camera = new Camera(this.view.ground, [0, 0]);
    camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
    return camera;
  }

  draw() {
    const { canvas, view } = this;
    // It keeps its room while hidden, so that zooming never moves the page.
    canvas.style.visibility = view.camera.isWhole() ? "hidden" : "";
    if (view.camera.isWhole()) return;
    const pen = new Pen(canvas, this.#camera());
    drawMap(pen, view.ground, view.scene, view.marked());
    const [[left, top], [right, bottom]] = view.camera.extent().map((point) => pen.camera.pixelAt(point));
    pen.context.beginPath();
    pen.context.rect(left, top, Math.max(3, right - left), Math.max(3, bottom - top));
    pen.stroke("white", 3.5);
    pen.stroke(COLOURS.ink, 1.5);
  }
}
