// The recorded search. Each question names its step, so a leap costs no more than a single step.

const byId = (id) => document.getElementById(id);
const [data, lists] = JSON.parse(byId("data").textContent);

/** How many of the sorted values are no greater than `limit`. */
function countUpTo(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Whole numbers are stored as the gaps between them. */
function totals(gaps) {
  let total = 0;
  return gaps.map((gap) => (total += gap));
}

/** Two decimals, or three figures below 0.1, with no trailing zeros. */
const rounded = (value) => String(value < 0.1 ? +value.toPrecision(3) : Math.round(value * 100) / 100);
const place = ([row, col]) => `(${row},${col})`;
const grouped = new Intl.NumberFormat("en").format;

class Trace {
  constructor(lists) {
    Object.assign(this, lists);
    for (const name of ["rows", "cols", "recordNodes", "recordEnds"]) this[name] = totals(lists[name]);
    // Step 0 closes nothing, which also leaves the start without a parent.
    this.closedNodes = [null].concat(totals(lists.closedNodes));
    this.heap = lists.heap.map((history) => history.map(totals));
    this.last = this.recordEnds.length - 1;
    this.openedAt = new Int32Array(this.rows.length);
    this.closedAt = new Int32Array(this.rows.length).fill(this.last + 1);
    // A node's records form a chain, from the newest back.
    this.newest = new Int32Array(this.rows.length).fill(-1);
    this.earlier = new Int32Array(this.recordNodes.length);
    this.recordSteps = new Int32Array(this.recordNodes.length);
    for (let step = 0, record = 0; step <= this.last; step++) {
      if (step > 0) this.closedAt[this.closedNodes[step]] = step;
      for (; record < this.recordEnds[step]; record++) {
        const node = this.recordNodes[record];
        if (this.newest[node] < 0) this.openedAt[node] = step;
        this.earlier[record] = this.newest[node];
        this.newest[node] = record;
        this.recordSteps[record] = step;
      }
    }
  }

  cell(node) {
    return [this.rows[node], this.cols[node]];
  }

  /** Nodes are numbered as they are opened, so those seen by this step are the first so many. */
  seenCount(step) {
    return countUpTo(this.openedAt, step);
  }

  openCount(step) {
    return this.seenCount(step) - step;
  }

  /** The node in a cell, or -1 if the search has not seen it yet. */
  nodeAt([row, col], step) {
    const node = this.rows.findIndex((other, node) => other === row && this.cols[node] === col);
    return node < this.seenCount(step) ? node : -1;
  }

  /** The node's last record up to this step. */
  record(node, step) {
    let record = this.newest[node];
    while (this.recordSteps[record] > step) record = this.earlier[record];
    return record;
  }

  /** `null` for the start. */
  parent(node, step) {
    return this.closedNodes[this.recordSteps[this.record(node, step)]];
  }

  numbers(node, step) {
    const [g, h] = [this.recordG[this.record(node, step)], this.h[node]];
    return [g + h, g, h].map(rounded);
  }

  /** The nodes that this step opened or improved. */
  changed(step) {
    return this.recordNodes.slice(this.recordEnds[step - 1] ?? 0, this.recordEnds[step]);
  }

  /** The front of the open list's array, as the engine held it after this step. */
  front(step) {
    const places = this.heap.slice(0, this.openCount(step));
    return places.map(([steps, nodes]) => nodes[countUpTo(steps, step) - 1]);
  }
}

const trace = new Trace(lists);
