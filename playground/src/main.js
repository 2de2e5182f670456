// The playground: joins the controls, the history, the link and the three views.

import { LONGEST_LINK, readLink, writeLink } from "./link.js";
import { connectMapChooser } from "./map-chooser.js";
import { openingMap } from "./maps.js";
import { say, sentence } from "./message.js";
import { Model } from "./model.js";
import { Panes } from "./panes.js";
import { Player, find } from "./shared.js";
import { CHOICES, CHOICE_NAMES, History, heuristicsFor } from "./state.js";
import { dragEnd, paint } from "./strokes.js";
import { Toolbar, onClick } from "./toolbar.js";

/** @import { Choices, State } from "./state.js" */

/** The link is written once changes stop for this many milliseconds, since browsers limit how often. */
const LINK_DELAY = 300;

const defaults = /** @type {Choices} */ (Object.fromEntries(CHOICE_NAMES.map((name) => [name, CHOICES[name][0]])));
const model = new Model({ ...openingMap(), ...defaults });
const changes = new History(model.state);
const panes = new Panes(model);
const toolbar = new Toolbar(panes);
const player = new Player(find(document, "#player", HTMLElement));
const viewButtons = [...find(document, "nav", HTMLElement).querySelectorAll("button")];
/** @param {string} name */
const chooser = (name) => find(document, `[name=${name}]`, HTMLSelectElement);

let view = "draw";
/** @type {State | null} The state that the player has, which keeps its step while that stands. */
let recorded = null;
let linkTimer = 0;

/** Brings the whole page into line with the history's present state. */
function show() {
  const state = changes.now;
  model.set(state);
  document.body.dataset.view = view;
  for (const button of viewButtons) button.ariaPressed = `${button.dataset.view === view}`;
  for (const name of CHOICE_NAMES) chooser(name).value = state[name];
  for (const option of chooser("heuristic").options) option.disabled = !heuristicsFor(state).includes(option.value);
  chooser("corners").disabled = state.moves !== "8";
  find(document, "#undo", HTMLButtonElement).disabled = changes.past.length === 0;
  find(document, "#redo", HTMLButtonElement).disabled = changes.future.length === 0;

  panes.isComparing = view === "compare";
  if (view === "step") {
    panes.stop();
    if (recorded !== state) player.show(model.recording());
    recorded = state;
  } else {
    if (player.playback.isPlaying()) player.playback.toggle();
    panes.refresh();
  }
}

/** The link, if the state fits in one. */
function saveLink() {
  const link = writeLink(changes.now, view);
  const fits = link.length <= LONGEST_LINK;
  history.replaceState(null, "", fits ? link : "#");
  if (!fits) say("This map has too much detail to keep in a link.");
  return fits ? location.href : null;
}

/** Shows what the user has just done. @param {() => void} act */
function after(act) {
  act();
  say();
  show();
  clearTimeout(linkTimer);
  linkTimer = setTimeout(saveLink, LINK_DELAY);
}

/** @param {Partial<State>} change */
function commit(change) {
  const state = { ...model.state, ...change };
  if (!heuristicsFor(state).includes(state.heuristic)) state.heuristic = defaults.heuristic;
  model.set(state);
  after(() => changes.add(state));
}

/** @param {boolean} isFirst Whether the page is opening, when there is nothing to go back to. */
function followLink(isFirst) {
  if (location.hash.length <= 1) return;
  clearTimeout(linkTimer);
  try {
    const link = readLink(location.hash);
    model.set(link.state);
    if (isFirst) changes.now = link.state;
    else changes.add(link.state);
    view = link.view;
    say();
  } catch (error) {
    // The map on show goes back into the address, so that a reload does not lose it.
    if (!isFirst) saveLink();
    say(sentence("That link cannot be opened", error));
  }
}

const listener = { changed: () => panes.refresh(), keep: () => commit({}), discard: show };
for (const mapView of panes.views) {
  mapView.onStroke = (cell, end) => {
    if (end) return dragEnd(model, end, listener);
    return toolbar.brush === null ? null : paint(model, cell, toolbar.brush, mapView.camera.zoom, listener);
  };
}
connectMapChooser(commit);
for (const name of CHOICE_NAMES) chooser(name).addEventListener("change", () => commit({ [name]: chooser(name).value }));
for (const button of viewButtons) button.addEventListener("click", () => after(() => (view = button.dataset.view ?? view)));
onClick("#clear", () => commit({ name: "your map", costs: model.state.costs.map(() => 1) }));
onClick("#watch", () => {
  after(() => (view = "step"));
  player.playback.toggle();
});
onClick("#undo", () => after(() => changes.undo()));
onClick("#redo", () => after(() => changes.redo()));
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target instanceof HTMLTextAreaElement) return;
  event.preventDefault();
  for (const mapView of panes.views) mapView.endStroke("end");
  after(() => (key === "y" || event.shiftKey ? changes.redo() : changes.undo()));
});
onClick("#show-rules", () => {
  const button = find(document, "#show-rules", HTMLElement);
  button.ariaExpanded = `${button.ariaExpanded !== "true"}`;
});
onClick("#copy-link", async () => {
  const link = saveLink();
  if (!link) return;
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  say(isCopied ? "The link is copied. It holds the whole map." : "Copy the link from the address bar. It holds the whole map.");
});
addEventListener("hashchange", () => {
  followLink(false);
  show();
});

followLink(true);
show();
