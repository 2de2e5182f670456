// Builds the playground into one file, dist/index.html, which needs no server and no network.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

import { buildWasm } from "../js/build/wasm.js";

const at = (path) => join(import.meta.dirname, path);
// esbuild escapes any closing tag in what it writes, so the text can stand inside the page.
const bundle = (file) => buildSync({ entryPoints: [at(file)], bundle: true, format: "esm", minify: true, write: false }).outputFiles[0].text;

buildWasm("gridway-playground", at("generated"));
mkdirSync(at("dist"), { recursive: true });
const page = readFileSync(at("src/page.html"), "utf8")
  .replace("<style></style>", () => `<style>${bundle("src/page.css")}</style>`)
  .replace('<script type="module"></script>', () => `<script type="module">${bundle("src/main.js")}</script>`);
writeFileSync(at("dist/index.html"), page);
console.log(`Open ${at("dist/index.html")} in a browser.`);
