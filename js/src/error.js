/**
 * What kind of fault an error reports. The codes are the same in every language.
 * @typedef {"bad_shape" | "too_large" | "out_of_bounds" | "bad_cost" | "ambiguous_zero" | "bad_value"
 *   | "conflict" | "cancelled" | "out_of_memory" | "bad_file" | "newer_file"} ErrorCode
 */

/** @param {string} text */
export const camelCase = (text) => text.replace(/(?<=[a-z])_([a-z])/g, (_, letter) => letter.toUpperCase());

/** What every call throws for bad input. Nothing has changed, and the grid can still be used. */
export class GridwayError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    // The library names options as Rust spells them. What it quotes from the caller is kept.
    super(message.replace(/`[^`]*`|[^`]+/g, (part) => (part[0] === "`" ? part : camelCase(part))));
    this.name = "GridwayError";
    /** The kind of fault, for a program to act on. */
    this.code = code;
  }
}

/**
 * The error for a value of the wrong type.
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function wrongType(name, expected, value) {
  return new GridwayError("bad_value", `${name} must be ${expected}, but it is \`${show(value)}\``);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function show(value, depth = 0) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value !== "object" || value === null) return String(value).slice(0, 40);
  if (!Array.isArray(value)) return `${value.constructor?.name ?? "Object"} {${Object.keys(value).slice(0, 4).join(", ")}}`;
  const items = depth < 2 ? value.slice(0, 4).map((item) => show(item, depth + 1)) : [];
  return `[${[...items, ...(value.length > items.length ? ["…"] : [])].join(", ")}]`;
}
