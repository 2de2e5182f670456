// Builds the package into js/dist: one script, and its types.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

import { buildSync } from "esbuild";

import { PROJECT, buildWasm } from "./wasm.js";

const PACKAGE = join(PROJECT, "js");
const DIST = join(PACKAGE, "dist");
const folderOf = (name) => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));

buildWasm("gridway-js", join(PACKAGE, "generated"));
rmSync(DIST, { recursive: true, force: true });
mkdirSync(DIST);
buildSync({
  entryPoints: [join(PACKAGE, "src/index.js")],
  outfile: join(DIST, "gridway.js"),
  bundle: true,
  format: "esm",
  target: "es2022",
  // Names are kept, for stack traces and the console.
  minifySyntax: true,
  minifyWhitespace: true,
});
execFileSync(process.execPath, [join(folderOf("typescript"), "bin/tsc"), "--project", PACKAGE], { stdio: ["ignore", 2, 2] });
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join(PROJECT, licence), join(DIST, licence));
copyFileSync(join(folderOf("fflate"), "LICENSE"), join(DIST, "LICENSE-fflate"));
