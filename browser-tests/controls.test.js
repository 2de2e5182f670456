// The page worked by mouse, touch and keyboard, on a laptop and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  IN_CHROMIUM, LAPTOP, PHONE, SCREENS, button, drag, drawn, example, open, press, readMap, stepOf, tap, textOf, touch, use,
} from "./support.js";

const TRAP_STEPS = 52;

/** What is off the screen, cut short, or covered, among the elements on show. */
const layoutFaults = (page) => page.evaluate(() => {
  const parts = ".map, .overview, h1, .settings, .story, .marked-cell, .key, button, input, output, select, .entry, .entry small, tr, h2, .list-note";
  const shown = [...document.querySelectorAll(parts)].filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const name = (part) => `${part.localName}.${part.className} "${part.textContent}"`;
  return shown.flatMap((part, at) => {
    const box = part.getBoundingClientRect();
    const frame = part.closest(".table, .list, html").getBoundingClientRect();
    const overlaps = shown.slice(0, at).filter((other) => {
      const { left, top, right, bottom } = other.getBoundingClientRect();
      return !other.contains(part) && Math.min(box.right - left, right - box.left, box.bottom - top, bottom - box.top) > 1;
    });
    return [
      (box.left < 0 || box.top < 0 || box.right > Math.min(innerWidth, frame.right) || box.bottom > Math.min(innerHeight, frame.bottom))
        && `${name(part)} is out of view`,
      (part.scrollWidth > part.clientWidth + 1 || (part.matches("p") && part.scrollHeight > part.clientHeight + 1)) && `${name(part)} is cut short`,
      ...overlaps.map((other) => `${name(part)} overlaps ${name(other)}`),
    ].filter(Boolean);
  });
});

async function isInView(page, cell) {
  const [[x, y], box] = [(await readMap(page)).middle(cell), await page.locator(".map").boundingBox()];
  return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
}

for (const [name, screen] of SCREENS) {
  test(`${name}: the map, story, panels and controls are on one screen, and nothing overlaps`, IN_CHROMIUM, async (t) => {
    const cases = [
      [["trap.txt"], ["ArrowRight"]],
      [["terrain.csv", "--costs", "--from", "3,3", "--to", "0,11", "--heuristic", "manhattan"], ["ArrowRight", "Shift+ArrowUp"]],
      [["caves.txt"], ["End", "PageUp", "n"]],
      [["caves.txt", "--open-list", "scan"], ["End"]],
    ];
    for (const [[map, ...options], keys] of cases) {
      const page = await open(t, screen, example(map), ...options);
      await press(page, ...keys);
      assert(await page.locator(".entry").count() >= 7 && await page.locator(".story").isVisible());
      assert((await page.locator(".map").boundingBox()).height >= 200);
      assert.deepEqual(await layoutFaults(page), [], map);
      for (const [tab, panel] of screen === PHONE ? [["Table", "table"], ["Key", ".key"]] : []) {
        await button(page, tab).tap();
        await drawn(page);
        assert(await page.locator(panel).isVisible());
        assert.deepEqual(await layoutFaults(page), [], `${map}, ${tab}`);
      }
    }
  });

  test(`${name}: buttons and the slider move through the search`, IN_CHROMIUM, async (t) => {
    const page = await open(t, screen, example("trap.txt"));
    for (const [label, step] of [["Last", TRAP_STEPS], ["Back", TRAP_STEPS - 1], ["First", 0], ["Step", 1]]) {
      await use(screen, button(page, label));
      assert.equal(await stepOf(page), step, label);
    }
    await use(screen, page.getByRole("slider"));
    assert.equal(await textOf(page, "output"), `Step ${TRAP_STEPS / 2} of ${TRAP_STEPS}`);
    await page.getByRole("combobox").selectOption("1000");
    await use(screen, button(page, "Play"));
    await page.getByText("Found a shortest path").waitFor();
    assert(await button(page, "Play").isVisible());
  });

  test(`${name}: a press picks a cell or an entry, and marks it in both`, IN_CHROMIUM, async (t) => {
    const page = await open(t, screen, example("trap.txt"));
    await press(page, "ArrowRight");
    await tap(page, screen, (await readMap(page)).middle([4, 3]));
    if (screen === LAPTOP) await page.mouse.move(0, 0);
    assert.equal(await textOf(page, ".marked-cell"), "(4,3) is open: F 9 = G 1 + H 8, parent (4,2).");
    assert.equal(await textOf(page, ".entry.marked span"), "(4,3)");
    await use(screen, page.locator(".entry", { hasText: "(3,3)" }));
    assert.match(await textOf(page, ".marked-cell"), /^\(3,3\) is open/);
  });

  test(`${name}: the map zooms and drags, and the goal is never covered`, IN_CHROMIUM, async (t) => {
    const page = await open(t, screen, example("maze.txt"));
    const { zoom } = await readMap(page);
    await use(screen, button(page, "Numbers"));
    await use(screen, button(page, "Last"));
    const map = await readMap(page);
    assert(map.zoom > zoom && await page.locator(".overview").isVisible());
    assert.equal(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).className, map.middle([9, 19])), "map");

    const [x, y] = map.middle([8, 17]);
    await drag(page, screen, [x, y], [x + 60, y + 30]);
    assert.deepEqual((await readMap(page)).cellAt({ x: x + 60, y: y + 30 }), [8, 17]);
    await use(screen, page.locator(".overview"));
    assert(await isInView(page, [5, 10]));
    await use(screen, button(page, "Whole"));
    assert(Math.abs((await readMap(page)).zoom - zoom) < 0.01);
  });

  test(`${name}: an entry that is out of view gets a signpost, and a press goes to it`, IN_CHROMIUM, async (t) => {
    const page = await open(t, screen, example("caves.txt"));
    await press(page, ...Array(12).fill("PageDown"), "n");
    const entry = page.locator(".entry[data-slot='5']");
    const place = await entry.locator("span").textContent();
    const cell = place.match(/\d+/g).map(Number);
    assert(!(await isInView(page, cell)));
    await entry.hover();
    assert((await readMap(page)).texts.some(({ text }) => text.endsWith(place)));
    await use(screen, entry);
    assert(await isInView(page, cell));
  });

  test(`${name}: a large search opens in full view, which stays still while it plays`, IN_CHROMIUM, async (t) => {
    const page = await open(t, screen, example("caves.txt"));
    assert(await isInView(page, [42, 4]) && await isInView(page, [9, 85]));
    await page.getByRole("combobox").selectOption("1000");
    for (const zoom of ["Whole", "Numbers"]) {
      await use(screen, button(page, "First"));
      await use(screen, button(page, zoom));
      const before = (await readMap(page)).middle([0, 0]);
      const corners = await page.evaluate(async () => {
        document.querySelector("[data-do=play]").click();
        const seen = new Set();
        while (document.querySelector("input").valueAsNumber < 500) {
          seen.add(JSON.stringify(document.querySelector(".map").texts.find(({ isRuler }) => isRuler)));
          await new Promise(requestAnimationFrame);
        }
        document.querySelector("[data-do=back]").click();
        return seen.size;
      });
      assert.equal(corners, 1);
      if (zoom === "Whole") assert.deepEqual((await readMap(page)).middle([0, 0]), before);
    }
  });

  test(`${name}: keys move through the search, and pick cells`, IN_CHROMIUM, async (t) => {
    const page = await open(t, screen, example("trap.txt"));
    for (const [key, step] of [["End", TRAP_STEPS], ["ArrowLeft", TRAP_STEPS - 1], ["Home", 0], ["PageDown", 10], ["PageUp", 0], ["ArrowRight", 1]]) {
      await press(page, key);
      assert.equal(await stepOf(page), step, key);
    }
    await press(page, "Shift+ArrowUp", "Shift+ArrowUp");
    assert.match(await textOf(page, ".marked-cell"), /^\(3,2\) is open/);
    await press(page, "Tab", "ArrowRight", "ArrowRight");
    assert.equal(await textOf(page, ".marked-cell"), "(3,4) is on neither list.");
    assert.equal(await stepOf(page), 1);
    await press(page, "Escape");
    assert.match(await textOf(page, ".marked-cell"), /^Pick a cell/);
  });

  test(`${name}: Space plays, unless another button has the focus`, IN_CHROMIUM, async (t) => {
    const page = await open(t, screen, example("caves.txt"));
    await press(page, " ");
    await page.waitForFunction(() => document.querySelector("input").valueAsNumber > 0);
    await press(page, " ");
    const paused = await stepOf(page);
    await button(page, "Step").focus();
    await press(page, " ");
    assert.equal(await stepOf(page), paused + 1);
    assert.equal(await textOf(page, "[data-do=play]"), "Play");
  });
}

test("the wheel zooms about the pointer", IN_CHROMIUM, async (t) => {
  const page = await open(t, LAPTOP, example("maze.txt"));
  const before = await readMap(page);
  const [x, y] = before.middle([5, 8]);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -100);
  await page.locator(".overview").waitFor();
  const after = await readMap(page);
  assert(after.zoom > 1.2 * before.zoom);
  assert.deepEqual(after.cellAt({ x, y }), [5, 8]);
});

test("a pinch zooms about the fingers, and picks nothing", IN_CHROMIUM, async (t) => {
  const page = await open(t, PHONE, example("maze.txt"));
  const before = await readMap(page);
  const [x, y] = before.middle([5, 8]);
  await touch(page, [[x - 30, y], [x + 30, y]], [[x - 60, y], [x + 60, y]]);
  const after = await readMap(page);
  assert(Math.abs(after.zoom / before.zoom - 2) < 0.05, `${after.zoom} from ${before.zoom}`);
  assert.deepEqual(after.cellAt({ x, y }), [5, 8]);
  assert.match(await textOf(page, ".marked-cell"), /^Pick a cell/);
});
