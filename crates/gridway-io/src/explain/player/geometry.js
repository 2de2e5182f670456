// Where cells lie on the plane. Nothing else in the player knows the shape of a cell.
//
// The middles of two cells that share a side are 1 apart, x runs right, and y runs down.

/** @typedef {[row: number, col: number]} Cell */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Box Its bottom and right are just outside it. */
/** @typedef {"odd-r" | "even-r" | "odd-q" | "even-q" | "axial"} HexLayout */

/**
 * How far each line of hexes is slid along itself.
 * @type {Record<HexLayout, (line: number) => number>}
 */
const SLIDES = {
  "odd-r": (row) => (row & 1) / 2,
  "even-r": (row) => (~row & 1) / 2,
  "odd-q": (col) => (col & 1) / 2,
  "even-q": (col) => (~col & 1) / 2,
  axial: (row) => row / 2,
};

/** @type {Point[]} */
const SQUARE = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
/** @type {Point[]} A hex with a corner at the top. */
const HEXAGON = [1, 3, 5, 7, 9, 11].map((hour) => (hour * Math.PI) / 6)
  .map((angle) => [Math.cos(angle) / Math.sqrt(3), Math.sin(angle) / Math.sqrt(3)]);

/** Cells lie in straight lines, which are the rows, or in the "q" layouts the columns. */
export class Geometry {
  /** @param {HexLayout | null} hex */
  constructor(hex) {
    this.isHex = hex !== null;
    this.inColumns = hex === "odd-q" || hex === "even-q";
    this.slide = hex ? SLIDES[hex] : () => 0;
    /** The distance from one line to the next. */
    this.pitch = hex ? Math.sqrt(3) / 2 : 1;
    /** The corners of a cell, from its middle. */
    this.corners = (hex ? HEXAGON : SQUARE).map(([x, y]) => this.turned(x, y));
  }

  /**
   * Swaps a pair if the lines are columns.
   * @param {number} first @param {number} second @returns {[number, number]}
   */
  turned(first, second) {
    return this.inColumns ? [second, first] : [first, second];
  }

  /** @param {Cell} cell @returns {Point} */
  middle(cell) {
    const [line, along] = this.turned(cell[0], cell[1]);
    return this.turned(along + this.slide(line), line * this.pitch);
  }

  /** The cell with the nearest middle. @param {Point} point @returns {Cell} */
  cellAt(point) {
    const [along, across] = this.turned(...point);
    const [one, other] = [0, 1].map((next) => {
      const line = Math.floor(across / this.pitch) + next;
      return this.turned(line, Math.floor(along - this.slide(line) + 0.5));
    });
    return distance(this.middle(one), point) <= distance(this.middle(other), point) ? one : other;
  }

  /** The least and the greatest slide of these lines. @param {number} first @param {number} last */
  slides(first, last) {
    const slides = [first, Math.min(first + 1, last), last].map(this.slide);
    return [Math.min(...slides), Math.max(...slides)];
  }

  /** The least and the greatest x and y that the cells cover. @param {Box} box @returns {[Point, Point]} */
  extent(box) {
    const [[first, from], [last, to]] = [this.turned(box.top, box.left), this.turned(box.bottom - 1, box.right - 1)];
    const [least, most] = this.slides(first, last);
    const reach = 0.5 / this.pitch;
    return [
      this.turned(from + least - 0.5, first * this.pitch - reach),
      this.turned(to + most + 0.5, last * this.pitch + reach),
    ];
  }

  /** A box that holds every cell of `box` between two corners. @param {Point} least @param {Point} most @param {Box} box @returns {Box} */
  within(least, most, box) {
    const [[from, above], [to, below]] = [this.turned(...least), this.turned(...most)];
    const [first, last] = [Math.floor(above / this.pitch), Math.ceil(below / this.pitch)];
    const [leastSlide, mostSlide] = this.slides(first, last);
    const [top, left] = this.turned(first, Math.floor(from - mostSlide));
    const [bottom, right] = this.turned(last + 1, Math.ceil(to - leastSlide) + 1);
    return {
      top: Math.max(top, box.top),
      left: Math.max(left, box.left),
      bottom: Math.min(bottom, box.bottom),
      right: Math.min(right, box.right),
    };
  }

  /** The cells after `from` on the way to `to`, each sharing a side with the last. @param {Cell} from @param {Cell} to */
  line(from, to) {
    const [[fromX, fromY], [toX, toY]] = [this.middle(from), this.middle(to)];
    // Samples fall twice a cell, and a nudge keeps them off the sides that cells share.
    const count = Math.ceil(2 * distance([fromX, fromY], [toX, toY]));
    const cells = [from];
    for (let sample = 1; sample <= count; sample++) {
      const share = sample / count;
      const cell = this.cellAt([fromX + (toX - fromX) * share + 1e-6, fromY + (toY - fromY) * share + 2e-6]);
      const last = cells[cells.length - 1];
      if (!this.isHex && cell[0] !== last[0] && cell[1] !== last[1]) cells.push([last[0], cell[1]]);
      if (!sameCell(cell, last)) cells.push(cell);
    }
    return cells.slice(1);
  }
}

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {Cell | null | undefined} one @param {Cell | null | undefined} other */
export const sameCell = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];

/** @param {Box} box @param {number} row @param {number} col */
export const holds = (box, row, col) => row >= box.top && row < box.bottom && col >= box.left && col < box.right;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
