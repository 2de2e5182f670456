// The words and the open list beside the map. Text only ever enters the page as `textContent`.

const isHeap = data.openList === "heap";
const isCutShort = trace.last < data.steps;

function element(tag, textContent = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

function showHeadings() {
  document.title = `A* on ${data.title}`;
  byId("title").textContent = data.title;
  byId("settings").textContent = [
    `${data.size[0]} × ${data.size[1]} cells`,
    `from ${place(data.start)} to ${place(data.goal)}`,
    data.moves === "4" ? "4 moves" : `8 moves, ${data.corners} corners`,
    `${data.heuristic} heuristic`,
  ].join(" · ");
  byId("list-name").textContent = isHeap ? "Open list: a min-heap" : "Open list: a scanned array";
  byId("terrain").hidden = !trace.costs;
  const limit = `A page holds up to ${grouped(data.limits.steps)} steps, within ${data.limits.side} rows and columns.`;
  byId("limit").textContent = limit;
  const notices = [
    data.shortest === false && `The ${data.heuristic} heuristic can overestimate under these rules, so the path is possibly not shortest.`,
    isCutShort && `${limit} This one has the first ${grouped(trace.last)} of ${grouped(data.steps)}, and then the result.`,
  ].filter(Boolean);
  Object.assign(byId("notice"), { textContent: notices.join(" "), hidden: !notices.length });
}

function story(step) {
  if (step === trace.last) return data.verdict;
  if (step === 0) return "The start goes on the open list. Each step will close the open cell with the least F, and look at its neighbours.";
  const changed = trace.changed(step);
  const improved = changed.filter((node) => trace.openedAt[node] < step).length;
  const neighbours = (count) => `${count} neighbour${count === 1 ? "" : "s"}`;
  const effects = [
    changed.length > improved && `opens ${neighbours(changed.length - improved)}`,
    improved > 0 && `gives a cheaper way to ${neighbours(improved)}`,
  ].filter(Boolean);
  const cell = place(trace.cell(trace.closedNodes[step]));
  return `${cell} had the least F, so it is closed. It ${effects.join(", and ") || "offers no neighbour a cheaper way"}.`;
}

function changeRow(verb, node, step) {
  const parent = trace.parent(node, step);
  const g = (step) => trace.recordG[trace.record(node, step)];
  const label = verb === "improve" ? `improve by ${rounded(g(step - 1) - g(step))}` : verb;
  const texts = [label, place(trace.cell(node)), ...trace.numbers(node, step), parent === null ? "none" : place(trace.cell(parent))];
  const row = element("tr", "", verb);
  row.dataset.node = node;
  row.append(...texts.map((text) => element("td", text)));
  return row;
}

function showStep(step) {
  byId("story").textContent = story(step);
  byId("story").classList.toggle("ended", step === trace.last);
  const rows = trace.changed(step).map((node) => changeRow(trace.openedAt[node] === step ? "open" : "improve", node, step));
  if (step > 0) rows.unshift(changeRow("close", trace.closedNodes[step], step));
  byId("changes").replaceChildren(...rows);
}

/** Where a place of the array is drawn, in per cent. */
function spot(slot) {
  if (!isHeap) return [((slot % 8) + 0.5) * 12.5, 12 + 25 * (slot >> 3)];
  const level = 31 - Math.clz32(slot + 1);
  return [100 * ((slot + 1.5) / 2 ** level - 1), [7, 25, 43, 61, 87][level]];
}

/** Each node keeps its element from step to step, so that it glides as it sifts up or down. */
const entries = new Map();

function showOpenList(step, pointed) {
  const [front, changed, count] = [trace.front(step), trace.changed(step), trace.openCount(step)];
  for (const [node, entry] of entries) {
    if (!front.includes(node)) {
      entry.remove();
      entries.delete(node);
    }
  }
  front.forEach((node, slot) => {
    if (!entries.has(node)) entries.set(node, byId("list").appendChild(element("div", "", "entry")));
    const [entry, cell, [x, y]] = [entries.get(node), place(trace.cell(node)), spot(slot)];
    entry.replaceChildren(element("b", trace.numbers(node, step)[0]), element("span", cell));
    for (const line of entry.children) line.style.setProperty("--letters", line.textContent.length);
    Object.assign(entry.dataset, { node, slot });
    Object.assign(entry.style, { left: `${x}%`, top: `${y}%` });
    entry.classList.toggle("upright", isHeap && slot >= 15);
    entry.classList.toggle("changed", changed.includes(node));
    entry.classList.toggle("least", node === trace.closedNodes[step + 1]);
    entry.classList.toggle("pointed", Boolean(pointed) && cell === place(pointed));
  });
  byId("branches").replaceChildren(...(isHeap ? front.slice(1) : []).map((_, before) => {
    const line = document.createElementNS(byId("branches").namespaceURI, "line");
    [...spot(before >> 1), ...spot(before + 1)].forEach((at, which) => line.setAttribute(["x1", "y1", "x2", "y2"][which], at));
    return line;
  }));
  byId("counts").textContent = `${grouped(count)} open, ${grouped(step)} closed`;
  byId("list-note").textContent = [
    isHeap ? "No F is less than the one above it, so the top is closed next." : "The cells are in no order, so each step reads them all to find the least F.",
    "Dashed: just opened or improved.",
    count > front.length ? `${grouped(count - front.length)} more are not drawn.` : "",
  ].join(" ");
}

function describe(cell, step) {
  if (!cell) return "Point at a cell, or at an entry of the list, to find it in both. A cell is (row,col).";
  const node = trace.nodeAt(cell, step);
  if (node < 0) return `${place(cell)} is on neither list.`;
  const [f, g, h] = trace.numbers(node, step);
  const state = trace.closedAt[node] <= step ? `was closed at step ${trace.closedAt[node]}` : "is open";
  const cost = trace.costs ? ` The cell costs ${rounded(trace.costs[node])}.` : "";
  return `${place(cell)} ${state}: F ${f} = G ${g} + H ${h}.${cost}`;
}
