// A page's `js` blocks make one script. A comment after a `console.log` is what it must print.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

for (const page of ["../../docs/javascript.md", "../README.md", "../../README.md"]) {
  test(`the examples of ${page} print what they say`, () => {
    const blocks = readFileSync(new URL(page, import.meta.url), "utf8").matchAll(/^```js\n(.*?)^```/gms);
    const input = Array.from(blocks, ([, block]) => block).join("\n");
    const printed = execFileSync(process.execPath, ["--input-type=module"], { input, cwd: import.meta.dirname, encoding: "utf8" });
    const expected = Array.from(input.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm), ([, line]) => line);
    assert(expected.length > 0);
    assert.deepEqual(printed.replace(/\[ /g, "[").replace(/ \]/g, "]").trim().split("\n"), expected);
  });
}
