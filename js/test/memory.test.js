// Nothing is freed by hand. Each loop is synchronous, so no finalizer can run, and each makes several
// times as much as it is allowed to hold.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid } from "gridway";

import { open } from "./support.js";

const MOST_BYTES = 500e6;
const assertBounded = () => assert(process.memoryUsage.rss() < MOST_BYTES, `${process.memoryUsage.rss()} bytes are in use`);
const rough = (side) => Float64Array.from({ length: side * side }, (_, at) => 1 + (((at * 7) % 10) + 0.1) / 3);

test("100,000 grids are made and dropped, and what is kept answers as before", () => {
  const terrain = Grid.fromCosts(rough(40), { shape: [40, 40] });
  const [field, expected] = [terrain.fieldTo([0, 0]), terrain.findPath([39, 39], [0, 0]).cost];
  const [search, twin] = [0, 1].map(() => terrain.beginSearch([39, 39], [0, 0]));
  search.resume(100);
  const outcome = twin.resume(Infinity);
  terrain.setWall([39, 39]);

  const kept = [Grid.fromCosts(open(2, 2), { wall: 7 }), Grid.fromClasses([[1, 2]], { 1: 1, 2: 3 }), Grid.fromWalkable([open(1, 2), open(1, 2)], { moves: 4 })];
  const boat = kept[1].profile({ default: 5 });
  kept[2].addLink([0, 0, 0], [1, 0, 1], 9);

  const costs = rough(40);
  for (let count = 0; count < 100_000; count++) Grid.fromCosts(costs, { shape: [40, 40] });
  assertBounded();

  kept[0].setCost([0, 0], 7);
  kept[1].setClass([0, 0], 2);
  assert.deepEqual([kept[0].cost([0, 0]), kept[1].cost([0, 0]), boat.cost([0, 0]), kept[2].pathCost([0, 0, 0], [1, 0, 1])], [Infinity, 3, 5, 9]);
  assert(Math.abs(field.cost([39, 39]) - expected) < 1e-6);
  assert.deepEqual([search.resume(Infinity).path.cells, search.workDone], [outcome.path.cells, twin.workDone]);
  field.update();
  assert.equal(field.cost([39, 39]), Infinity);
});

test("fields and unfinished searches of one changing grid are dropped", () => {
  const grid = Grid.fromCosts(rough(512), { shape: [512, 512] });
  grid.fill([9, 0], [1, 512], Infinity);
  for (let count = 0; count < 300; count++) {
    grid.fieldTo([0, 0]);
    grid.beginSearch([10, 0], [511, 511]).resume(100);
    grid.setCost([20, count], 2);
  }
  assertBounded();
});
