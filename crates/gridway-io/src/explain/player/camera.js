// Which part of the plane a canvas shows. A pixel is a CSS pixel, from the canvas's top left.

import { clamp } from "./geometry.js";

/** @import { Box, Cell, Point } from "./geometry.js" */

/** Pixels a cell: at the closest, and at the most that a small map is enlarged to fill the view. */
const [LARGEST_ZOOM, LARGEST_FITTED_ZOOM] = [140, 110];

export class Camera {
  /** Pixels a cell. */
  zoom = 1;
  /** @type {Point} The point in the middle of the view. */
  centre = [0, 0];
  /** @type {Point} The size of the view, which is the canvas less its margin. */
  size = [1, 1];
  /** @type {Box | null} What is kept fitted to the view as it changes size, until it is moved or zoomed. */
  #fitted = null;

  /** @param {import("./ground.js").Ground} ground @param {Point} margin The room at the left and the top. */
  constructor(ground, margin) {
    this.geometry = ground.geometry;
    this.box = ground.box;
    this.margin = margin;
    this.fit(this.box);
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.size = [Math.max(1, width - this.margin[0]), Math.max(1, height - this.margin[1])];
    if (this.#fitted) this.fit(this.#fitted);
    else this.zoomTo(this.zoom);
  }

  /** The zoom at which a box fills the view. @param {Box} box */
  zoomFor(box) {
    const [least, most] = this.geometry.extent(box);
    return Math.min(this.size[0] / (most[0] - least[0]), this.size[1] / (most[1] - least[1]), LARGEST_FITTED_ZOOM);
  }

  /** @param {Box} box */
  fit(box) {
    const [least, most] = this.geometry.extent(box);
    this.zoom = Math.max(this.zoomFor(box), this.zoomFor(this.box));
    this.lookAt([(least[0] + most[0]) / 2, (least[1] + most[1]) / 2]);
    this.#fitted = box;
  }

  isWhole() {
    return this.zoom <= this.zoomFor(this.box);
  }

  /** Moves the centre as near to a point as keeps the view on the map. @param {Point} point */
  lookAt(point) {
    const [least, most] = this.geometry.extent(this.box);
    const [x, y] = point.map((at, axis) => {
      const half = Math.min(most[axis] - least[axis], this.size[axis] / this.zoom) / 2;
      return clamp(at, least[axis] + half, most[axis] - half);
    });
    this.centre = [x, y];
    this.#fitted = this.isWhole() ? this.box : null;
  }

  /** Moves the map so that a point of it is at a pixel. @param {Point} point @param {Point} pixel */
  pin(point, pixel) {
    const [x, y] = this.pointAt(pixel);
    this.lookAt([this.centre[0] + point[0] - x, this.centre[1] + point[1] - y]);
  }

  /** Zooms, and keeps what is under the pixel there. @param {number} zoom */
  zoomTo(zoom, pixel = this.pixelAt(this.centre)) {
    const point = this.pointAt(pixel);
    this.zoom = clamp(zoom, this.zoomFor(this.box), LARGEST_ZOOM);
    this.pin(point, pixel);
  }

  /** Whether a cell's middle is in view, at least `inset` cells from the edge. @param {Cell} cell */
  shows(cell, inset = 0) {
    const point = this.geometry.middle(cell);
    return point.every((at, axis) => Math.abs(at - this.centre[axis]) + inset <= this.size[axis] / this.zoom / 2);
  }

  /** Centres on a cell, if it or a neighbour is out of view. @param {Cell} cell */
  reveal(cell) {
    if (!this.shows(cell, 1.5)) this.lookAt(this.geometry.middle(cell));
  }

  /** @param {Point} pixel @returns {Point} */
  pointAt([x, y]) {
    const { centre, margin, size, zoom } = this;
    return [centre[0] + (x - margin[0] - size[0] / 2) / zoom, centre[1] + (y - margin[1] - size[1] / 2) / zoom];
  }

  /** @param {Point} point @returns {Point} */
  pixelAt(point) {
    const { centre, margin, size, zoom } = this;
    return [(point[0] - centre[0]) * zoom + margin[0] + size[0] / 2, (point[1] - centre[1]) * zoom + margin[1] + size[1] / 2];
  }

  /** The pixel at the middle of a cell. @param {Cell} cell */
  middle(cell) {
    return this.pixelAt(this.geometry.middle(cell));
  }

  /** @param {Point} pixel */
  cellAt(pixel) {
    return this.geometry.cellAt(this.pointAt(pixel));
  }

  /** The points at the top left and the bottom right of the view. @returns {[Point, Point]} */
  extent() {
    const [left, top] = this.margin;
    return [this.pointAt([left, top]), this.pointAt([left + this.size[0], top + this.size[1]])];
  }

  /** A box that holds the cells in view. */
  visible() {
    return this.geometry.within(...this.extent(), this.box);
  }
}
