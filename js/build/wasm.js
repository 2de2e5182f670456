// Builds a crate into a module that a script can carry inside itself.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";

import { TARGET, installToolchain } from "./toolchain.js";

export const PROJECT = resolve(import.meta.dirname, "../..");
const BUILDS = resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target");

/**
 * Writes `native.js`, the glue, and `deflated.js`, the module in base 64, into `folder`.
 * `GRIDWAY_WASM_PROFILE=quick` rebuilds sooner, for use while working on the Rust.
 */
export function buildWasm(crate, folder) {
  const profile = process.env.GRIDWAY_WASM_PROFILE ?? "wasm";
  const cargo = (env, ...args) => execFileSync("cargo", args, { cwd: PROJECT, env, stdio: ["ignore", 2, 2] });
  // Its own folder, because this may not be the Rust that builds the rest.
  const builds = join(BUILDS, "web");
  const env = { ...installToolchain(), CARGO_TARGET_DIR: builds, CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128" };
  cargo(env, "build", "--quiet", "--locked", "--package", crate, "--profile", profile, "--target", TARGET);

  const built = join(builds, TARGET, profile, `${crate.replaceAll("-", "_")}.wasm`);
  const stamp = `// Made from ${createHash("sha256").update(readFileSync(built)).digest("hex")}.\n`;
  const script = join(folder, "deflated.js");
  if (existsSync(script) && readFileSync(script, "utf8").startsWith(stamp)) return;

  cargo(process.env, "run", "--quiet", "--locked", "--package", "gridway-bindgen", "--features", "tool", "--", built, folder);
  const module = join(folder, "native_bg.wasm");
  const deflated = deflateRawSync(readFileSync(module), { level: 9, memLevel: 9 });
  writeFileSync(script, `${stamp}export default "${deflated.toString("base64")}";\n`);
}
