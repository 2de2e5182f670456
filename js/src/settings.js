// Rules and options. The library lists their names and kinds, and checks their values.

import { number, numbers, sent, writeCells } from "./cells.js";
import { GridwayError, camelCase, wrongType } from "./error.js";
import { optionTable, ruleTable } from "./native.js";

/** @type {Record<string, (name: string, value: unknown, shape: readonly number[]) => number[]>} */
const WRITERS = {
  Flag: (name, value) => [Number(flag(name, value))],
  Number: (name, value) => [number(name, value)],
  Count: (name, value) => [number(name, value)],
  Numbers(name, value) {
    const list = typeof value === "number" ? [value] : numbers(name, value);
    if (list.length === 0) throw wrongType(name, "one or more numbers", value);
    return list;
  },
  Name(name, value) {
    if (!["number", "string"].includes(typeof value) || value === "") throw wrongType(name, "a name", value);
    return Array.from(String(value), (letter) => letter.codePointAt(0) ?? 0);
  },
  Cells: (_, value, shape) => writeCells(value, shape),
};

/**
 * @param {string} name
 * @param {unknown} value
 */
export function flag(name, value) {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value;
}

/**
 * Gives a function that writes settings as numbers: each one's place in the table, and then a list,
 * which is empty for the default. It passes over the `extra` names, which its caller reads.
 * @param {string} table
 * @param {string} what
 */
function writerOf(table, what) {
  const entries = table ? table.split(",").map((entry) => entry.split(":")) : [];
  const settings = new Map(entries.map(([name, kind], place) => [camelCase(name), { place, write: WRITERS[kind] }]));
  /**
   * @param {object | undefined} given
   * @param {readonly number[]} shape
   * @param {readonly string[]} extra
   */
  return (given = {}, shape, extra = []) => {
    if (typeof given !== "object" || given === null || Symbol.iterator in given) throw wrongType(`the ${what}s`, "an object", given);
    /** @type {number[]} */
    const out = [];
    for (const [name, value] of Object.entries(given)) {
      if (value === undefined || extra.includes(name)) continue;
      const setting = settings.get(name);
      if (!setting) throw new GridwayError("bad_value", `unknown ${what} \`${name}\`; choose from: ${[...settings.keys(), ...extra].join(", ")}`);
      const list = value === null ? [] : setting.write(name, value, shape);
      out.push(setting.place, list.length);
      for (const item of list) out.push(item);
    }
    return sent(out);
  };
}

export const [RULE_NAMES, OPTION_NAMES] = [ruleTable(), optionTable()].map((table) => camelCase(table).replace(/:\w+/g, "").split(","));
export const writeRules = writerOf(ruleTable(), "rule");
export const writeOptions = writerOf(optionTable(), "option");
const checkNames = writerOf("", "option");

/**
 * Refuses options that are not among `names`, for a call whose options are not the library's.
 * @param {object | undefined} options
 * @param {string[]} names
 */
export const allowOnly = (options, ...names) => void checkNames(options, [], names);
