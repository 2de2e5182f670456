// A stock Firefox, which Playwright cannot drive. A script added to the page works it, and prints a report.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { findBrowser, folder } from "./support.js";

const { path, skip } = findBrowser("firefox-esr", "firefox");
export const IN_FIREFOX = { skip, timeout: 120_000 };

/** The first lets a page print. The rest keep Firefox off the network. */
const PREFERENCES = {
  "browser.dom.window.dump.enabled": true,
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
};

/** Adds a call of `work` to the page's file, opens it, and gives what that call returns. */
export async function runInFirefox(t, address, work, argument) {
  const profile = join(folder, "profile");
  const script = `(${work})(${JSON.stringify(argument)}).catch(String).then((report) => dump("report " + JSON.stringify(report) + "\\n"))`;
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
  return JSON.parse(report ?? "null");
}
