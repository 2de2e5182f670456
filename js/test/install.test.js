// The package as users get it: installed outside the checkout, and imported from each kind of place.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { build, createServer, preview } from "vite";

import { IN_CHROMIUM, LAPTOP, PROJECT, folder, newTab } from "../../browser-tests/support.js";

const FIRST_CALL = "Grid.fromWalkable([[1, 1], [0, 1]], { moves: 4 }).findPath([0, 0], [1, 1]).cost";
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" }).trim();

function install(name, source) {
  const app = join(folder, name);
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  run(app, "npm", "install", "--no-audit", "--no-fund", source);
  return app;
}

const costInNode = (app) => run(app, process.execPath, "--input-type=module", "--eval", `import { Grid } from "gridway"; console.log(${FIRST_CALL})`);
const packed = run(join(PROJECT, "js"), "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", folder);
const app = install("app", join(folder, packed));

/** A page that shows the cost from its own script, and then from a worker's. */
function writePage(name, specifier) {
  const script = `import { Grid } from "${specifier}"; const cost = ${FIRST_CALL};`;
  writeFileSync(join(app, `${name}-worker.js`), `${script} onmessage = () => postMessage(cost);`);
  writeFileSync(join(app, `${name}.html`), `<!doctype html><link rel="icon" href="data:,"><body><script type="module">${script}
    const worker = new Worker(new URL("./${name}-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => document.body.append(Object.assign(document.createElement("output"), { value: [cost, data] }));
    worker.postMessage("sent before the worker has loaded");
  </script>`);
}

async function assertRuns(t, server, page) {
  const tab = await newTab(t, LAPTOP);
  t.after(() => server.close());
  await tab.goto(server.resolvedUrls.local[0] + page);
  assert.equal(await tab.locator("output").textContent(), "2,2");
}

const LOCAL = { host: "127.0.0.1", port: 0 };
const VITE = { root: app, logLevel: "error", server: LOCAL, preview: LOCAL };

test("Node imports it and requires it", () => {
  assert.equal(costInNode(app), "2");
  assert.equal(run(app, process.execPath, "--input-type=commonjs", "--print", `const { Grid } = require("gridway"); ${FIRST_CALL}`), "2");
});

test("its types check a strict program", () => {
  writeFileSync(join(app, "use.ts"), readFileSync(join(import.meta.dirname, "use.ts")));
  run(app, join(PROJECT, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", "use.ts");
});

test("a page and its worker import it with no bundler", IN_CHROMIUM, async (t) => {
  writePage("plain", "./node_modules/gridway/dist/gridway.js");
  // Vite's preview serves a folder's files as they are.
  await assertRuns(t, await preview({ ...VITE, build: { outDir: "." } }), "plain.html");
});

test("Vite serves it and builds it with no settings", IN_CHROMIUM, async (t) => {
  writePage("index", "gridway");
  await assertRuns(t, await (await createServer(VITE)).listen(), "");
  await build(VITE);
  await assertRuns(t, await preview(VITE), "");
});

const skip = !process.env.GRIDWAY_TEST_GIT_INSTALL && "it builds the last commit again; set GRIDWAY_TEST_GIT_INSTALL=1";
test("it installs from a git URL", { skip }, () => {
  assert.equal(costInNode(install("from-git", `git+${pathToFileURL(PROJECT)}#${run(PROJECT, "git", "rev-parse", "HEAD")}`)), "2");
});
