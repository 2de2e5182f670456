// The numbers on the page are the program's.

import assert from "node:assert/strict";
import { test } from "node:test";

import { IN_CHROMIUM, LAPTOP, button, choose, example, explain, figures, press, stepOf, textOf, visit } from "./support.js";

const CASES = [
  ["trap.txt", {}, []],
  ["caves.txt", { moves: "4", heuristic: "euclidean", openList: "scan" }, ["--moves", "4", "--heuristic", "euclidean", "--open-list", "scan"]],
  ["caves.txt", { moves: "8", corners: "cut", heuristic: "manhattan", openList: "heap" }, ["--corners", "cut", "--heuristic", "manhattan"]],
  ["caves.txt", { moves: "odd-r" }, ["--hex", "odd-r"]],
  ["terrain.csv", { moves: "8", corners: "strict" }, ["--costs"]],
];

test("each view shows what gridway explain prints", IN_CHROMIUM, async (t) => {
  const page = await visit(t, LAPTOP);
  for (const [file, rules, flags] of CASES) {
    await page.locator("#file").setInputFiles(example(file));
    await button(page, "Watch").click();
    await page.getByRole("heading", { name: `A* on ${file}` }).waitFor();
    await choose(page, rules);
    const [, from, to] = (await textOf(page, ".settings")).match(/from \((.*?)\) to \((.*?)\)/);
    const verdict = explain(example(file), "--from", from, "--to", to, ...flags).match(/^Found.*/m)[0];
    await button(page, "Last").click();
    assert.equal(await textOf(page, ".story"), verdict);
    const steps = await stepOf(page);

    await button(page, "Compare").click();
    await page.locator("#own dd", { hasText: /\d [µm]s/ }).waitFor();
    const [textbook, own] = [await figures(page), await figures(page, "#own")];
    assert.equal(textbook.closed, steps.toLocaleString("en"));
    assert.equal(textbook.cost, verdict.match(/cost ([\d.]*\d)/)[1]);
    assert(Number(own.closed.replace(",", "")) > 0, `Gridway closed nothing on ${file}`);
    assert.equal(own.cost, textbook.cost);
  }
});

test("Watch A* plays the search, and the keys step it", IN_CHROMIUM, async (t) => {
  const page = await visit(t, LAPTOP);
  await page.locator("#watch").click();
  await page.waitForFunction(() => document.querySelector("#player input").valueAsNumber > 0);
  await press(page, "Home", "ArrowRight", "ArrowRight");
  assert.equal(await stepOf(page), 2);
});

test("a heuristic that misses the shortest path is called out", IN_CHROMIUM, async (t) => {
  const page = await visit(t, LAPTOP, "S......\n..#....\n#......\n.....#G\n");
  await choose(page, { heuristic: "manhattan" });
  assert.match(await textOf(page, "#verdict"), /overestimates.*costs 8.41, and the shortest 7.83/);
});
