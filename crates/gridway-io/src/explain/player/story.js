// A search in words: its settings, what each step did, and what is known of one cell.

import { element, grouped, place, toFigures } from "./text.js";
import { NO_NODE } from "./trace.js";

/** @import { Moment } from "./draw-cells.js" */
/** @import { Ground } from "./ground.js" */

/** @param {import("./trace.js").Recording} recording */
export function settingsOf({ size, start, goal, ground, moves, corners, heuristic }) {
  const steps = ground.hex ? `${ground.hex} hexes` : moves === "4" ? "4 moves" : `${moves} moves, ${corners} corners`;
  return [`${size[0]} × ${size[1]} cells`, `from ${place(start)} to ${place(goal)}`, steps, `${heuristic} heuristic`].join(" · ");
}

/** @param {import("./trace.js").Trace} trace */
export function noticeOf({ recording: { shortest, heuristic, limits, steps }, last }) {
  return [
    shortest === false && `The ${heuristic} heuristic can overestimate under these rules, so the path is possibly not shortest.`,
    last < steps && `A page holds up to ${grouped(limits.steps)} steps, within ${limits.side} rows and columns. `
      + `This one has the first ${grouped(last)} of ${grouped(steps)}, and then the result.`,
  ].filter(Boolean).join(" ");
}

/** @param {Moment} search */
export function storyOf({ trace, step }) {
  if (step === trace.last) return trace.recording.verdict;
  if (step === 0) return "The start goes on the open list. Each step will close the open cell with the least F.";
  const changed = trace.changed(step);
  const improved = changed.filter((node) => trace.openedAt[node] < step).length;
  /** @param {number} count */
  const neighbours = (count) => `${count} neighbour${count === 1 ? "" : "s"}`;
  const effects = [
    changed.length > improved && `opens ${neighbours(changed.length - improved)}`,
    improved > 0 && `gives a cheaper way to ${neighbours(improved)}`,
  ].filter(Boolean);
  return `${place(trace.current(step))} had the least F, so it is closed. It ${effects.join(", and ") || "offers no neighbour a cheaper way"}.`;
}

/** A node's G as its parent's G, plus the step's length times the cost that it pays. @param {Moment} search @param {Ground} ground @param {number} node */
function sumOf({ trace, step }, ground, node) {
  const parent = trace.parent(node, step);
  const [left, entered] = [parent, node].map((node) => ground.cost(trace.cell(node)));
  const cost = trace.recording.charge === "mean" ? toFigures((left + entered) / 2, 5) : entered;
  const length = trace.price(node, step) / cost;
  // Costs come with four figures, so a length is good to three.
  const shown = Math.abs(length / Math.SQRT2 - 1) < 6e-4 ? "√2" : toFigures(length, 3);
  return `${trace.numbers(parent, step)[1]} + ${cost === 0 ? 0 : ground.hasCosts ? `${shown} × ${cost}` : shown}`;
}

/** The rows of the table: the cell closed, and then each neighbour that it changed. @param {Moment} search @param {Ground} ground */
export function changeRows(search, ground) {
  const { trace, step } = search;
  return [trace.closedNodes[step], ...trace.changed(step)].filter((node) => node !== NO_NODE).map((node) => {
    const verb = node === trace.closedNodes[step] ? "close" : trace.openedAt[node] === step ? "open" : "improve";
    const parent = trace.parent(node, step);
    let reason = "the start";
    if (parent !== NO_NODE) reason = verb === "close" ? `parent ${place(trace.cell(parent))}` : sumOf(search, ground, node);
    if (verb === "improve") reason += ` < ${trace.numbers(node, step - 1)[1]}`;
    const row = element("tr", "", verb);
    row.dataset.node = `${node}`;
    row.append(...[verb, place(trace.cell(node)), ...trace.numbers(node, step), reason].map((text) => element("td", `${text}`)));
    return row;
  });
}

/** @param {Moment} search @param {Ground} ground @param {import("./geometry.js").Cell | null} cell */
export function describe(search, ground, cell) {
  if (!cell) return "Pick a cell or a list entry to find it in both. A cell is (row,col).";
  const { trace, step } = search;
  const [node, cost] = [trace.nodeAt(cell, step), ground.cost(cell)];
  if (cost === Infinity) return `${place(cell)} is a wall.`;
  const subject = `${place(cell)} ${ground.hasCosts ? `costs ${cost}, and ` : ""}`;
  if (node === NO_NODE) return `${subject}is on neither list.`;
  const [[f, g, h], parent] = [trace.numbers(node, step), trace.parent(node, step)];
  const state = trace.closedAt[node] <= step ? `was closed at step ${grouped(trace.closedAt[node])}` : "is open";
  return `${subject}${state}: F ${f} = G ${g} + H ${h}${parent === NO_NODE ? "" : `, parent ${place(trace.cell(parent))}`}.`;
}
