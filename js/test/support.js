// What the package's tests share. They import it by name, so they test the built bundle.

import assert from "node:assert/strict";

import { GridwayError } from "gridway";

export const open = (rows, cols) => Array.from({ length: rows }, () => Array(cols).fill(1));

export function throws(code, message, call) {
  assert.throws(call, (error) => {
    assert(error instanceof GridwayError, error.stack);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}
