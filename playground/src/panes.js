// The two maps: the textbook search, and beside it Gridway's own.

import { MapView, element, find } from "./shared.js";
import { figuresOf, verdictOf } from "./words.js";

/** @import { Model } from "./model.js" */
/** @import { Result } from "./words.js" */
/** @typedef {{textbook: Result | null, own: Result}} Results */

/** During a drag, the textbook search runs in each frame only while it takes fewer milliseconds than this. */
const FRAME_SHARE = 4;
const SURELY_QUICK_CELLS = 5000;
/** The slow work waits until nothing has changed for this many milliseconds. */
const STILL_MILLISECONDS = 200;

export class Panes {
  isComparing = false;
  #model;
  /** The view that was last worked, which the other follows. */
  #leader;
  #isTextbookQuick = true;
  #frame = 0;
  #timer = 0;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.views = ["#textbook", "#own"].map((pane) => new MapView(find(document, `${pane} canvas`, HTMLCanvasElement)));
    this.#leader = this.views[0];
    this.views.forEach((view, place) => {
      for (const type of ["pointerdown", "wheel", "focus"]) view.canvas.addEventListener(type, () => (this.#leader = view), { passive: true });
      view.onDraw = () => view === this.#leader && this.isComparing && follow(this.views[1 - place], view);
    });
  }

  get leader() {
    return this.isComparing ? this.#leader : (this.#leader = this.views[0]);
  }

  /** Searches at the next frame, however many changes come before it. */
  refresh() {
    this.stop();
    /** @type {Results | undefined} */
    let results;
    this.#frame = requestAnimationFrame(() => this.#showBoth((results = this.#search(this.#isTextbookQuick || !this.#isStroking()))));
    this.#timer = setTimeout(() => {
      cancelAnimationFrame(this.#frame);
      const { textbook, own } = results?.textbook ? results : this.#search(true);
      if (textbook && !this.#isStroking()) {
        textbook.milliseconds = this.#model.time("textbook");
        if (this.isComparing) own.milliseconds = this.#model.time("own");
      }
      this.#showBoth({ textbook, own });
    }, STILL_MILLISECONDS);
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
  }

  #isStroking() {
    return this.views.some((view) => view.isStroking());
  }

  /** @param {boolean} isWhole Whether to run the textbook search too. @returns {Results} */
  #search(isWhole) {
    const begun = performance.now();
    const textbook = isWhole ? this.#model.search("textbook") : null;
    // One slow frame on a small search is a pause in the browser, and no reason to stop.
    if (textbook) this.#isTextbookQuick = performance.now() - begun < FRAME_SHARE || textbook.closed.length < SURELY_QUICK_CELLS;
    return { textbook, own: this.#model.search(this.isComparing && isWhole ? "own" : "path") };
  }

  /** @param {Results} results */
  #showBoth({ textbook, own }) {
    this.#show(this.views[0], textbook ?? own, textbook !== null);
    if (this.isComparing) this.#show(this.views[1], own, textbook !== null);
    find(document, "#verdict", HTMLElement).textContent = verdictOf(textbook, own, this.isComparing);
  }

  /** @param {MapView} view @param {Result} result @param {boolean} isWhole */
  #show(view, result, isWhole) {
    const { state: { start, goal }, ground } = this.#model;
    if (view.ground !== ground) view.setGround(ground);
    view.show({ start, goal, path: result.path, touched: result.closed, frontier: result.open });
    view.draw();
    const figures = figuresOf(result, isWhole).flatMap(([name, value]) => [element("dt", name), element("dd", value)]);
    view.canvas.closest(".pane")?.querySelector("dl")?.replaceChildren(...figures);
  }
}

/** @param {MapView} view @param {MapView} leader */
function follow(view, { camera: { zoom, centre } }) {
  if (view.camera.zoom === zoom && `${view.camera.centre}` === `${centre}`) return;
  view.camera.zoomTo(zoom);
  view.camera.lookAt(centre);
  view.refresh();
}
