// A smoke test in a stock Firefox, which Playwright cannot drive. A script added to the page works
// it, and prints a report.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { example, explain, explainPage, findBrowser, folder } from "./support.js";

const { path, skip } = findBrowser("firefox-esr", "firefox");

/** The first lets a page print. The rest keep Firefox off the network. */
const PREFERENCES = {
  "browser.dom.window.dump.enabled": true,
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
};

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

test("Firefox plays a search and draws it", { skip, timeout: 120_000 }, async (t) => {
  const [address, profile] = [explainPage(example("trap.txt")), join(folder, "profile")];
  const script = `(${workThePage})().catch(String).then((report) => dump("report " + JSON.stringify(report) + "\\n"))`;
  appendFileSync(new URL(address), `<script type="module">${script}</script>`);
  mkdirSync(profile);
  const preferences = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), preferences.join(""));

  const firefox = spawn(path, ["--headless", "--no-remote", "--profile", profile, address], {
    stdio: ["ignore", "pipe", "ignore"],
    env: { ...process.env, HOME: folder, MOZ_HEADLESS_WIDTH: "1366", MOZ_HEADLESS_HEIGHT: "768" },
  });
  const exited = once(firefox, "exit");
  t.after(() => {
    firefox.kill();
    return exited;
  });
  let report;
  for await (const line of createInterface(firefox.stdout)) if ((report = line.match(/^report (.*)/)?.[1])) break;
  assert.deepEqual(JSON.parse(report ?? "null"), {
    entries: 8,
    picked: "(4,3) is open: F 9 = G 1 + H 8, parent (4,2).",
    story: explain(example("trap.txt")).match(/^Found.*/m)[0],
    drawsClosedCells: true,
    fillsTheWindow: true,
  });
});
