// The WebAssembly module, ready to call. It is part of the script, deflated, so that importing
// needs no fetch, no await and no bundler setting.

import deflated from "../generated/deflated.js";
import { initSync } from "../generated/native.js";
import { inflated } from "./inflate.js";

initSync({ module: inflated(deflated) });

export * from "../generated/native.js";
