// The plain values that calls take and give. This file holds only types.

/**
 * `[row, col]`, from 0, at the top left, or `[layer, row, col]` on a grid with layers.
 * @typedef {ArrayLike<number>} Cell
 */

/**
 * One cell, a list of cells, a typed array of their numbers one after another, or nested arrays of
 * booleans in the shape of the grid, which stand for the cells that are `true`.
 * @typedef {Cell | readonly Cell[] | Nested<boolean>} Cells
 */

/**
 * Rows of values, or layers of rows. A row is an array or a typed array.
 * @template Value
 * @typedef {readonly ArrayLike<Value>[] | readonly (readonly ArrayLike<Value>[])[]} Nested
 */

/**
 * A value for each cell: nested arrays, or one flat array, row by row, with its `shape` given.
 * @template Value
 * @typedef {Nested<Value> | ArrayLike<Value>} Values
 */

/**
 * The cost of each class id, where `Infinity` is a wall. `default` is the cost of every other id;
 * without it, an id that is not listed is an error.
 * @typedef {{ readonly [id: number]: number, readonly default?: number }} ClassCosts
 */

/**
 * Which steps are legal, and what they cost.
 * @typedef {object} Rules
 * @property {4 | 6 | 8 | 16 | 18 | 26} [moves] 8 by default, and 26 with layers. With 4 or 8, layers are floors that only links join.
 * @property {"strict" | "cut" | "squeeze"} [corners] How many of a diagonal step's two side cells may be walls: none (the default), one, or both.
 * @property {number} [diagonalCost] The length of a diagonal step, from 1 to 2; √2 by default.
 * @property {"entered" | "mean"} [charge] Whether a step pays for the cell entered (the default), or the mean of both cells.
 * @property {"odd-r" | "even-r" | "odd-q" | "even-q" | "axial" | null} [hex] Makes the cells hexes, in this layout.
 * @property {"cols" | "rows" | "both" | null} [wrap] Joins opposite edges of the map.
 * @property {number | ArrayLike<number> | null} [spacing] The size of a cell: one number, or one for each axis.
 * @property {"gis"} [preset] The mean charge and squeezed corners, unless those are given.
 */

/**
 * The rules of a new grid, with the `shape` that a flat array needs: `[rows, cols]` or `[layers, rows, cols]`.
 * @typedef {Rules & { shape?: ArrayLike<number> }} GridOptions
 */

/**
 * What a query may ask for besides its ends. All of them combine.
 * @typedef {object} Options
 * @property {Cells} [obstacles] Walls for this query alone, such as other units. They never block its own start.
 * @property {number} [within] End at the cheapest cell that is at most this many steps from a goal, which may be blocked.
 * @property {boolean} [nearest] If no goal can be reached, go to the nearest cell that can. The status is then `partial`.
 * @property {boolean} [snap] Move a blocked start or goal to the nearest open cell.
 * @property {number} [snapDistance] The farthest that `snap` may move an end.
 * @property {number} [maxCost] The most that the path may cost.
 * @property {number} [maxWork] The most work that the search may do. A unit is about one expanded cell.
 * @property {number} [radius] Keep the centre of each cell of the path farther than this from the centre of every wall.
 * @property {number} [size] The side of a square unit, whose place is its top left cell.
 * @property {readonly [extra: number, range: number]} [wallCost] Multiply costs by up to `1 + extra` near walls, fading to 1 at `range`.
 * @property {boolean} [fewestTurns] Among the shortest paths, take one with the fewest turns.
 * @property {boolean} [smooth] Pull the waypoints into a line at any angle.
 */

/**
 * The options that ranges and matrices take.
 * @typedef {Omit<Options, "within" | "nearest" | "maxWork" | "fewestTurns" | "smooth">} RangeOptions
 */

/**
 * A field's options, with a starting cost for each of its sources or targets, which may be negative.
 * @typedef {RangeOptions & { initial?: ArrayLike<number> }} FieldOptions
 */

/**
 * How a query ended.
 * @typedef {"found" | "partial" | "unreachable" | "start_blocked" | "goal_blocked" | "out_of_budget"} Status
 */

/**
 * A path, or the reason why there is none.
 * @typedef {object} Outcome
 * @property {Status} status
 * @property {import("./path.js").Path | null} path The path, whole or partial.
 * @property {number[] | null} movedStart Where `snap` moved the start to.
 * @property {{ from: number[], to: number[] }[]} movedGoals Each goal that `snap` moved.
 */

/**
 * The cells within reach, in reading order, and the cost of each.
 * @typedef {{ cells: number[][], costs: Float64Array }} Range
 */

export {};
