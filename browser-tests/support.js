// Chromium, the program, and the ways of reading and working a page that the tests share.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const PROJECT = resolve(import.meta.dirname, "..");
const PROGRAM = resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target", "debug/gridway");

export const LAPTOP = { viewport: { width: 1366, height: 625 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const SCREENS = Object.entries({ laptop: LAPTOP, phone: PHONE });

export const folder = mkdtempSync(join(tmpdir(), "gridway-"));
let launched;
after(async () => {
  await (await launched)?.close();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** A browser's path, or else the reason to skip its tests, unless `GRIDWAY_REQUIRE_BROWSER` is set. */
export function findBrowser(...names) {
  const path = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  assert(path || !process.env.GRIDWAY_REQUIRE_BROWSER, `GRIDWAY_REQUIRE_BROWSER is set, but ${names[0]} is not on PATH`);
  return { path, skip: !path && `${names[0]} is not on PATH` };
}

const { path: executablePath, skip } = findBrowser("chromium", "chromium-browser", "google-chrome");
export const IN_CHROMIUM = { skip };

export const example = (name) => join(PROJECT, "examples/maps", name);

export function mapFile(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** What `gridway explain` prints. */
export function explain(...args) {
  const { status, stdout, stderr } = spawnSync(PROGRAM, ["explain", ...args], { encoding: "utf8", maxBuffer: Infinity });
  assert(status === 0 || status === 1, stderr);
  return stdout;
}

let pages = 0;
/** The address of the page that `gridway explain` writes. */
export function explainPage(...args) {
  const file = join(folder, `${pages++}.html`);
  explain(...args, "-o", file);
  return pathToFileURL(file).href;
}

/** A tab that is closed after the test, which fails if a script in it did. */
export async function newTab(test, screen) {
  launched ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const page = await (await launched).newPage({ ...screen, reducedMotion: "reduce" });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.addInitScript(watchText);
  return page;
}

/** Keeps the text of each canvas's last frame in `canvas.texts`, as `{text, x, y}` on the screen. */
function watchText() {
  const { fillText, setTransform } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    setTransform(...rest) {
      this.canvas.texts = [];
      this.corner = this.canvas.getBoundingClientRect();
      setTransform.apply(this, rest);
    },
    fillText(text, x, y, ...rest) {
      this.canvas.texts.push({ text, x: x + this.corner.x, y: y + this.corner.y, isRuler: this.fillStyle === "#5d6470" });
      fillText.call(this, text, x, y, ...rest);
    },
  });
}

export async function open(test, screen, ...args) {
  const page = await newTab(test, screen);
  await page.goto(explainPage(...args));
  await drawn(page);
  return page;
}

export const drawn = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await drawn(page);
}

export async function textOf(page, selector) {
  await drawn(page);
  return page.locator(selector).textContent();
}

export const stepOf = async (page) => Number(await page.getByRole("slider").inputValue());
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** A map of squares as a reader finds their way on it: by its rulers. */
export async function readMap(page, canvas = ".map") {
  await drawn(page);
  const texts = await page.locator(canvas).evaluate(({ texts }) => texts);
  const rulers = texts.filter(({ isRuler }) => isRuler);
  const [row, col, before] = [rulers[0], rulers.at(-1), rulers.at(-2)];
  const zoom = (col.x - before.x) / (col.text - before.text);
  return {
    zoom,
    texts: texts.filter(({ isRuler }) => !isRuler),
    middle: (cell) => [col.x + (cell[1] - col.text) * zoom, row.y + (cell[0] - row.text) * zoom],
    cellAt: ({ x, y }) => [Math.round((y - row.y) / zoom + Number(row.text)) + 0, Math.round((x - col.x) / zoom + Number(col.text)) + 0],
  };
}

/** Puts fingers down, moves them through each list of pixels in turn, and lifts them. */
export async function touch(page, ...frames) {
  const session = await page.context().newCDPSession(page);
  for (const [at, pixels] of [...frames, []].entries()) {
    const type = pixels.length === 0 ? "touchEnd" : pixels.length > (frames[at - 1]?.length ?? 0) ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: pixels.map(([x, y], id) => ({ x, y, id })) });
    await drawn(page);
  }
}

/** Drags with a finger on a phone, and otherwise with the mouse. */
export async function drag(page, screen, from, to) {
  if (screen.hasTouch) return touch(page, [from], [to]);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

export const tap = (page, screen, pixel) => (screen.hasTouch ? page.touchscreen.tap(...pixel) : page.mouse.click(...pixel));
export const use = (screen, locator) => (screen.hasTouch ? locator.tap() : locator.click());
