// Measures the frames a second while an end is dragged about a 512 × 512 map, in Chromium with no GPU.
//
//   npm run playground && node playground/frame-rate.js

import { test } from "node:test";

import { CANVAS, LAPTOP, button, readMap, visit } from "./test/support.js";

const FRAMES = 240;

/** Moves the pointer in every frame, round the middle of the map, and gives the time of each frame. */
async function circle(canvas, { frames, radius }) {
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const times = [];
  for (let frame = 0; frame <= frames; frame++) {
    times.push(await new Promise(requestAnimationFrame));
    const angle = (2 * Math.PI * frame) / frames;
    const [clientX, clientY] = [x + width / 2 + radius * Math.cos(angle), y + height / 2 + radius * Math.sin(angle)];
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
  }
  return times;
}

for (const [kind, view] of [["Caves", "Draw"], ["Caves", "Compare"], ["Maze", "Draw"], ["Rooms", "Draw"], ["Patches", "Draw"], ["Hills", "Draw"]]) {
  test(`${kind}, ${view}`, async (t) => {
    const page = await visit(t, LAPTOP);
    await button(page, "Map…").click();
    await page.locator("#size").selectOption("512x512");
    await button(page, kind).click();
    await button(page, view).click();
    await page.waitForURL(new RegExp(`view=${view.toLowerCase()}`));
    await page.waitForTimeout(1000);
    const { middle, zoom } = await readMap(page, CANVAS);
    const goal = page.url().match(/goal=(\w+)/)[1];
    await page.mouse.move(...middle(goal.split("x").map(Number)));
    await page.mouse.down();
    // The script's own processor time does not depend on what else the machine is doing.
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const times = await page.locator(CANVAS).evaluate(circle, { frames: FRAMES, radius: 220 * zoom });
    const { metrics } = await session.send("Performance.getMetrics");
    const busy = (1000 * metrics.find(({ name }) => name === "TaskDuration").value) / FRAMES;
    await page.mouse.up();
    await page.waitForURL((url) => !url.hash.includes(`goal=${goal}&`));
    t.diagnostic(`${((1000 * FRAMES) / (times.at(-1) - times[0])).toFixed(1)} frames a second, and ${busy.toFixed(1)} ms of the main thread for each`);
  });
}
