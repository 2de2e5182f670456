import { sent, writeCell, writeCells } from "./cells.js";
import { Grid as NativeGrid } from "./native.js";
import { readOutcome } from "./path.js";
import { OPTION_NAMES, RULE_NAMES, writeOptions, writeRules } from "./settings.js";
import { WALKABLE, readValues } from "./values.js";

/** @import { Cell, Cells, GridOptions, Options, Values } from "./types.js" */

const BESIDES_RULES = [...OPTION_NAMES, "shape"];
const BESIDES_OPTIONS = [...RULE_NAMES, "shape"];

/**
 * One shortest path, with no grid to keep and no set-up. The map is open where its value is `true`
 * or not 0. For more than a few paths on one map, or for costs, make a `Grid`.
 * @param {Values<number | boolean>} walkable
 * @param {Cell} start
 * @param {Cells} goal
 * @param {GridOptions & Options} [options]
 */
export function findPath(walkable, start, goal, options) {
  const { shape, values } = readValues(WALKABLE, walkable, options?.shape);
  const ends = sent(writeCells(goal, shape, writeCell(start, shape)));
  const [rules, settings] = [writeRules(options, shape, BESIDES_RULES), writeOptions(options, shape, BESIDES_OPTIONS)];
  return readOutcome(NativeGrid.searchOnce(sent(shape), values, rules, ends, settings), shape).path;
}
