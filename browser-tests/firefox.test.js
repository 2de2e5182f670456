// A smoke test of the player in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";

import { IN_FIREFOX, runInFirefox } from "./firefox.js";
import { example, explain, explainPage } from "./support.js";

async function workThePage() {
  const part = (selector) => document.querySelector(selector);
  const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  await drawn();
  const entries = document.querySelectorAll(".entry").length;
  part(".entry.next").click();
  await drawn();
  const picked = part(".marked-cell").textContent;
  part("[data-do=last]").click();
  await drawn();
  const { data } = part(".map").getContext("2d").getImageData(0, 0, part(".map").width, part(".map").height);
  const closedPixels = data.filter((red, at) => at % 4 === 0 && red === 0xd3 && data[at + 2] === 0xec).length;
  return {
    entries,
    picked,
    story: part(".story").textContent,
    drawsClosedCells: closedPixels > 0.05 * (data.length / 4),
    fillsTheWindow: Math.abs(part(".frame").offsetHeight - innerHeight) <= 1,
  };
}

test("Firefox plays a search and draws it", IN_FIREFOX, async (t) => {
  assert.deepEqual(await runInFirefox(t, explainPage(example("trap.txt")), workThePage), {
    entries: 8,
    picked: "(4,3) is open: F 9 = G 1 + H 8, parent (4,2).",
    story: explain(example("trap.txt")).match(/^Found.*/m)[0],
    drawsClosedCells: true,
    fillsTheWindow: true,
  });
});
