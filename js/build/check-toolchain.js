// Succeeds if there is a Rust that builds for WebAssembly. With --install, it installs one first.

import { findToolchain, installToolchain } from "./toolchain.js";

process.exitCode = (process.argv.includes("--install") ? installToolchain() : findToolchain()) ? 0 : 1;
