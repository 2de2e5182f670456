// The cell geometry, against each layout's table of neighbours.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Geometry, distance, holds } from "../crates/gridway-io/src/explain/player/geometry.js";

const STRAIGHT = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const [RIGHT, LEFT, DOWN, UP] = [[[-1, 1], [1, 1]], [[-1, -1], [1, -1]], [[1, -1], [1, 1]], [[-1, -1], [-1, 1]]];
const SLANTED = new Map([
  [null, () => []],
  ["odd-r", (row) => (row % 2 ? RIGHT : LEFT)],
  ["even-r", (row) => (row % 2 ? LEFT : RIGHT)],
  ["odd-q", (_, col) => (col % 2 ? DOWN : UP)],
  ["even-q", (_, col) => (col % 2 ? UP : DOWN)],
  ["axial", () => [[1, -1], [-1, 1]]],
]);
const BOX = { top: 1, left: 2, bottom: 7, right: 9 };
const CELLS = Array.from({ length: 42 }, (_, at) => [BOX.top + Math.floor(at / 7), BOX.left + (at % 7)]);

for (const [layout, slanted] of SLANTED) {
  const geometry = new Geometry(layout);
  const areNeighbours = ([row, col], other) =>
    [...STRAIGHT, ...slanted(row, col)].some(([down, across]) => row + down === other[0] && col + across === other[1]);

  test(`${layout ?? "squares"}: cells touch their neighbours alone, and lines have no gaps`, () => {
    for (const one of CELLS) {
      for (const other of CELLS) {
        assert.equal(Math.abs(distance(geometry.middle(one), geometry.middle(other)) - 1) < 1e-9, areNeighbours(one, other));
        const line = [one, ...geometry.line(one, other)];
        assert.deepEqual(line.at(-1), other);
        assert(line.slice(1).every((cell, before) => areNeighbours(line[before], cell)), `${line.join(" ")}`);
      }
    }
  });

  test(`${layout ?? "squares"}: a point just inside a corner is in that cell, in the extent, and in view`, () => {
    const [least, most] = geometry.extent(BOX);
    for (const cell of CELLS) {
      for (const corner of geometry.corners) {
        const point = geometry.middle(cell).map((at, axis) => at + 0.99 * corner[axis]);
        assert.deepEqual(geometry.cellAt(point), cell);
        assert(point.every((at, axis) => at > least[axis] && at < most[axis]));
        assert(holds(geometry.within(point, point, BOX), ...cell));
      }
    }
  });
}
