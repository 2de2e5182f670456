// Opening the playground from its file, and reading it as a user does.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { PROJECT, button, drawn, newTab, readMap } from "../../browser-tests/support.js";

export * from "../../browser-tests/support.js";

export const PAGE = join(PROJECT, "playground/dist/index.html");
export const CANVAS = "#textbook canvas";

/** Open ground with the ends four steps apart. */
export const FIELD = ".......\n.......\n.S...G.\n.......\n.......\n";

export async function visit(t, screen, text) {
  const page = await newTab(t, screen);
  page.on("request", (request) => request.url().startsWith("file:") || t.assert.fail(`the page asked for ${request.url()}`));
  await page.goto(pathToFileURL(PAGE).href);
  if (text) await paste(page, text);
  return page;
}

export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await drawn(page);
}

/** The figures above a map, by name. */
export async function figures(page, pane = "#textbook") {
  await drawn(page);
  const texts = await page.locator(`${pane} dl > *`).allTextContents();
  return Object.fromEntries(texts.flatMap((name, at) => (at % 2 === 0 ? [[name, texts[at + 1]]] : [])));
}

export const costOf = async (page) => (await figures(page)).cost;

/** A function from a cell to its pixel. */
export const pixelsOf = async (page) => (await readMap(page, CANVAS)).middle;

export async function choose(page, rules) {
  const isFolded = await button(page, "Rules").isVisible();
  if (isFolded) await button(page, "Rules").click();
  for (const [name, value] of Object.entries(rules)) await page.locator(`[name=${name}]`).selectOption(value);
  if (isFolded) await button(page, "Rules").click();
}
