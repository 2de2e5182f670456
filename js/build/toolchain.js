// Finds a Rust that can build for WebAssembly, and installs one if it must.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96";
const PREFIX = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "gridway", `rust-${CONDA_RUST}-wasm32`);

const output = (program, ...args) => spawnSync(program, args, { encoding: "utf8" }).stdout?.trim();
const hasTarget = (sysroot) => Boolean(sysroot) && existsSync(join(sysroot, "lib/rustlib", TARGET));

/** The environment in which `cargo` can build for WebAssembly, or `undefined` if there is none. */
export function findToolchain() {
  if (hasTarget(output("rustc", "--print", "sysroot"))) return process.env;
  if (hasTarget(PREFIX)) return { ...process.env, PATH: join(PREFIX, "bin") + delimiter + process.env.PATH };
}

/** The same, after installing from conda-forge, which needs no rustup, or else with rustup. */
export function installToolchain() {
  if (findToolchain()) return findToolchain();
  const run = (program, ...args) => execFileSync(program, args, { stdio: ["ignore", 2, 2] });
  if (output("micromamba", "--version")) {
    run("micromamba", "create", "--yes", "--quiet", "--prefix", PREFIX, "--channel", "conda-forge", `rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`);
  } else if (output("rustup", "--version")) {
    run("rustup", "target", "add", TARGET);
  } else {
    throw new Error(`Building Gridway needs Rust with the ${TARGET} target. Install rustup or micromamba, and try again.`);
  }
  return findToolchain();
}
