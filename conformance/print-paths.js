// Prints the npm package's answer to each query in the table. README.md has both formats.

import { json } from "node:stream/consumers";

import { Grid } from "gridway";

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const renamed = (settings = {}) => Object.fromEntries(Object.entries(settings).map(([name, value]) => [camelCase(name), value]));

const { maps, cases } = await json(process.stdin);
for (const { map, rules, steps } of cases) {
  const { shape, rows } = maps[map];
  const costs = Array.from(rows.join(""), (letter) => (letter === "#" ? Infinity : Number(letter)));
  const grid = Grid.fromCosts(costs, { shape, ...renamed(rules) });
  for (const step of steps) {
    if (step.do === "search") {
      const { status, path } = grid.search(step.start, step.goals, renamed(step.options));
      console.log(JSON.stringify({ status, cost: null, cells: null, waypoints: null, ...path?.toJSON() }));
    } else {
      const values = [step.cell, step.from, step.to, step.cost, step.one_way && { oneWay: true }];
      grid[camelCase(step.do)](...values.filter((value) => value !== undefined));
    }
  }
}
