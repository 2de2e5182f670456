// The WebAssembly module, ready to call.

import { inflated } from "../../js/src/inflate.js";
import deflated from "../generated/deflated.js";
import { initSync } from "../generated/native.js";

initSync({ module: inflated(deflated) });

export * from "../generated/native.js";
