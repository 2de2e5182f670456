// Times the package beside its peers and the native program, with paths returned.
//
//   cargo build --release && npm run build && GRIDWAY_DATA=… node js/benchmarks/run.js [TOPIC…]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { easystarjs, gridway, gridwayOneCall, l1, pathfinding, pathfindingOneCall, withSetUp } from "./peers.js";

const PROJECT = resolve(import.meta.dirname, "../..");
const PROGRAM = process.env.GRIDWAY_PROGRAM ?? join(PROJECT, "target/release/gridway");
const MAPS = process.env.GRIDWAY_DATA
  ? ["dao/brc202d", "dao/den520d", "bg512/AR0011SR", "sc1/Aftershock", "wc3/gardenofwar"].map((name) => join(process.env.GRIDWAY_DATA, "movingai", `${name}.map`))
  : [join(PROJECT, "examples/maps/rooms.map")];

/** The map, and about `count` evenly spaced rows of its scenario in a fixed, shuffled order. */
function load(file, count) {
  const lines = (name) => readFileSync(name, "utf8").trim().split(/\r?\n/);
  const map = lines(file).slice(4).map((row) => Array.from(row, (letter) => (".GS".includes(letter) ? 0 : 1)));
  const rows = lines(process.env.GRIDWAY_DATA ? `${file}.scen` : file.replace(/map$/, "scen")).slice(1);
  const sample = rows.filter((_, at) => at % Math.ceil(rows.length / count) === 0).map((row) => {
    const [x, y, toX, toY] = row.split(/\s+/).slice(4).map(Number);
    return [[y, x], [toY, toX]];
  });
  // Some rows of the Warcraft scenarios begin or end in a tree.
  const queries = sample.filter((ends) => ends.every(([y, x]) => map[y][x] === 0));
  const order = (at) => Math.imul(at + 1, 0x9e3779b1) >>> 0;
  return { map, queries: [...queries.keys()].sort((one, other) => order(one) - order(other)).map((at) => queries[at]) };
}

/** The mean microseconds of a query in the best pass, over as many passes as fit in half a second. */
function time(find, queries) {
  let [best, spent] = [Infinity, 0];
  while (spent < 500) {
    let [taken, begun] = [0, performance.now()];
    for (const [start, goal] of queries) {
      if (find.reset) {
        taken += performance.now() - begun;
        find.reset();
        begun = performance.now();
      }
      if (!find(start, goal)?.length) assert.deepEqual(start, goal, "a library found no path");
    }
    taken += performance.now() - begun;
    [best, spent] = [Math.min(best, taken), spent + taken];
  }
  return (1000 * best) / queries.length;
}

function native(file, queries, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "gridway-"));
  const list = join(folder, "queries.csv");
  writeFileSync(list, ["from_row,from_col,to_row,to_col", ...queries].join("\n"));
  const figures = execFileSync(PROGRAM, ["bench", file, list, "--passes", "50", "--format", "json", ...flags]);
  rmSync(folder, { recursive: true });
  return JSON.parse(figures);
}

const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en");
const beside = (other, ours) => [figure(other), `${figure(other / ours)}×`];
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const header = (...cells) => console.log(`\n| ${cells.join(" | ")} |\n|${"---|".repeat(cells.length)}`);

const TOPICS = {
  l1() {
    header("4 moves, waypoints, µs", "Gridway", "Prepared", "l1-path-finder", "Ratio", "Ratio, prepared");
    for (const file of MAPS) {
      const { map, queries } = load(file, 400);
      const [live, prepared, peer] = [gridway("waypoints"), gridway("waypoints", { isPrepared: true }), l1].map((library) => time(library(map, 4), queries));
      row(basename(file), figure(live), figure(prepared), ...beside(peer, live), beside(peer, prepared)[1]);
    }
  },
  astar() {
    header("Every cell, µs", "Moves", "Gridway", "PathFinding.js", "Ratio", "easystar", "Ratio");
    for (const file of MAPS) {
      for (const moves of [4, 8]) {
        const { map, queries } = load(file, 40);
        const [ours, ...peers] = [gridway("cells"), pathfinding, easystarjs].map((library) => time(library(map, moves), queries));
        row(basename(file), moves, figure(ours), ...peers.flatMap((peer) => beside(peer, ours)));
      }
    }
  },
  "one-call"() {
    header("One call on 32², µs", "Moves", "Gridway", "PathFinding.js", "Ratio", "easystar", "Ratio", "l1-path-finder", "Ratio");
    const kinds = { empty: () => false, pillars: (y, x) => (y * 7 + x * x * 3 + y * x) % 5 === 1, walls: (y, x) => x % 8 === 4 && y !== (x * 5) % 32 };
    for (const [kind, isWall] of Object.entries(kinds)) {
      const map = Array.from({ length: 32 }, (_, y) => Array.from({ length: 32 }, (_, x) => Number(isWall(y, x))));
      const ends = Array.from({ length: 32 }, (_, y) => [[y, y % 3], [(y * 11) % 32, 31 - (y % 3)]]);
      const queries = ends.filter((pair) => gridwayOneCall(map, 4)(...pair));
      for (const moves of [4, 8]) {
        const libraries = [gridwayOneCall, pathfindingOneCall, withSetUp(easystarjs), ...(moves === 4 ? [withSetUp(l1)] : [])];
        const [ours, ...peers] = libraries.map((library) => time(library(map, moves), queries));
        row(kind, moves, figure(ours), ...peers.flatMap((peer) => beside(peer, ours)));
      }
    }
  },
  native() {
    header("Waypoints, µs", "Moves", "Native", "JavaScript", "Ratio", "Native, prepared", "JavaScript", "Ratio");
    for (const file of MAPS) {
      for (const moves of [4, 8]) {
        const { map, queries } = load(file, 400);
        row(basename(file), moves, ...[false, true].flatMap((isPrepared) => {
          const { mean_us: mean } = native(file, queries, "--moves", `${moves}`, ...(isPrepared ? ["--prepare"] : []));
          return [figure(mean), ...beside(time(gridway("waypoints", { isPrepared })(map, moves), queries), mean)];
        }));
      }
    }
  },
  size() {
    console.log(`\nThe bundle is ${figure(gzipSync(readFileSync(join(PROJECT, "js/dist/gridway.js"))).length / 1000)} kB gzipped.`);
  },
};

for (const topic of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TOPICS)) TOPICS[topic]();
