// Exact shortest paths on grids. Start at `Grid`.

export { GridwayError } from "./error.js";
export { Field } from "./field.js";
export { Grid } from "./grid.js";
export { findPath } from "./one-call.js";
export { Path } from "./path.js";
export { PausedSearch } from "./paused.js";
export { ReadonlyGrid } from "./readonly-grid.js";
export * from "./types.js";

/** @typedef {import("./error.js").ErrorCode} ErrorCode */
