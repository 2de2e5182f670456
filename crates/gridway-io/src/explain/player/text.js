// Small helpers for words and elements. A user's text only ever enters the page as `textContent`.

/** @param {import("./geometry.js").Cell} cell */
export const place = ([row, col]) => `(${row},${col})`;

export const grouped = new Intl.NumberFormat("en").format;

/** @param {number} value @param {number} figures */
export const toFigures = (value, figures) => Number(value.toPrecision(figures));

/** @param {string} tag */
export function element(tag, textContent = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

/**
 * @template {Element} Kind
 * @param {ParentNode} root @param {string} selector @param {new () => Kind} kind
 */
export function find(root, selector, kind) {
  const found = root.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}
