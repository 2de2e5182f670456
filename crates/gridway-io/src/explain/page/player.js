// Time and input: which step is shown, and what the mouse and the keyboard do.

/** Steps a second. */
const SPEEDS = [1, 2, 5, 20, 100, 1000, 10000];

class Player {
  step = 0;
  /** While playing: the time up to which steps have been taken. */
  clock = null;
  pointed = null;
  frameAsked = false;

  constructor(ground) {
    this.view = new MapView(byId("map"), ground, 28);
    this.overview = new MapView(byId("overview"), ground, 0);
    if (this.view.zoom < NUMBERS_ZOOM) this.showNumbers();
  }

  current() {
    return this.step > 0 ? trace.cell(trace.closedNodes[this.step]) : data.start;
  }

  showNumbers() {
    this.view.zoomTo(READING_ZOOM);
    this.view.lookAt(this.current().map((at) => at + 0.5));
  }

  moveTo(step) {
    const next = Math.max(0, Math.min(step, trace.last));
    byId("list").classList.toggle("gliding", Math.abs(next - this.step) === 1 && (this.clock === null || byId("speed").value < 5));
    this.step = next;
    this.view.reveal(this.current());
  }

  pauseAt(step) {
    this.clock = null;
    this.moveTo(step);
  }

  togglePlay() {
    if (this.clock === null && this.step === trace.last) this.moveTo(0);
    this.clock = this.clock === null ? performance.now() : null;
  }

  /** Draws at the next frame, however many events come before it. */
  refresh() {
    if (this.frameAsked) return;
    this.frameAsked = true;
    requestAnimationFrame(() => {
      this.frameAsked = false;
      if (this.clock !== null) this.advance();
      this.draw();
    });
  }

  advance() {
    const interval = 1000 / byId("speed").value;
    // A tab that was hidden goes on from where it was.
    this.clock = Math.max(this.clock, performance.now() - interval - 250);
    const steps = Math.floor((performance.now() - this.clock) / interval);
    this.clock += steps * interval;
    if (steps > 0) this.moveTo(this.step + steps);
    if (this.step === trace.last) this.clock = null;
    else this.refresh();
  }

  draw() {
    const { step, view, overview, pointed } = this;
    view.draw(step, pointed);
    byId("overview").style.visibility = view.isWhole() ? "hidden" : "visible";
    if (!view.isWhole()) {
      overview.draw(step, null);
      overview.frame(view);
    }
    byId("play").textContent = this.clock === null ? "Play" : "Pause";
    byId("story").ariaLive = this.clock === null ? "polite" : "off";
    // Redrawing the panel under a still pointer would lose the click that follows.
    const shown = `${step} ${pointed}`;
    if (shown === this.shown) return;
    this.shown = shown;
    showStep(step);
    showOpenList(step, pointed);
    byId("pointed").textContent = describe(pointed, step);
    byId("scrub").value = step;
    byId("position").textContent = `Step ${grouped(step)} of ${grouped(trace.last)}`;
  }
}

function connect(player) {
  const { view, overview } = player;
  const on = (target, type, handle) => target.addEventListener(type, (event) => {
    handle(event);
    player.refresh();
  }, { passive: false });

  const leap = Math.max(10, Math.round(trace.last / 20));
  const commands = [
    ["first", ["Home"], () => player.pauseAt(0)],
    ["back", ["ArrowLeft"], () => player.pauseAt(player.step - 1)],
    ["play", [" "], () => player.togglePlay()],
    ["next", ["ArrowRight"], () => player.pauseAt(player.step + 1)],
    ["last", ["End"], () => player.pauseAt(trace.last)],
    [null, ["PageUp"], () => player.pauseAt(player.step - leap)],
    [null, ["PageDown"], () => player.pauseAt(player.step + leap)],
    ["numbers", ["n", "N"], () => player.showNumbers()],
    ["whole", ["w", "W"], () => view.showWhole()],
    ["in", ["+", "="], () => view.zoomTo(view.zoom * 1.5)],
    ["out", ["-"], () => view.zoomTo(view.zoom / 1.5)],
  ];
  for (const [id, , act] of commands) if (id) on(byId(id), "click", act);
  on(document, "keydown", (event) => {
    const command = commands.find(([, keys]) => keys.includes(event.key));
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    command[2]();
  });
  on(byId("scrub"), "input", (event) => player.pauseAt(event.target.valueAsNumber));

  const under = (event) => [event.offsetX, event.offsetY];
  let grabbed = null;
  on(view.canvas, "pointerdown", (event) => {
    view.canvas.setPointerCapture(event.pointerId);
    grabbed = view.pointAt(under(event));
    player.pointed = grabbed.map(Math.floor);
  });
  on(view.canvas, "lostpointercapture", () => (grabbed = null));
  on(view.canvas, "pointermove", (event) => {
    const point = view.pointAt(under(event));
    if (grabbed) return view.lookAt(view.centre.map((at, axis) => at + grabbed[axis] - point[axis]));
    player.pointed = point.every((at, axis) => at >= 0 && at < data.size[axis]) ? point.map(Math.floor) : null;
  });
  on(view.canvas, "wheel", (event) => {
    event.preventDefault();
    view.zoomTo(view.zoom * 2 ** Math.max(-0.4, Math.min(0.4, -event.deltaY / 250)), under(event));
  });
  on(overview.canvas, "pointerdown", (event) => view.lookAt(overview.pointAt(under(event))));

  const aside = document.querySelector("aside");
  on(aside, "pointermove", (event) => {
    const node = event.target.closest("[data-node]")?.dataset.node;
    player.pointed = node ? trace.cell(node) : null;
  });
  on(aside, "pointerdown", () => player.pointed && view.reveal(player.pointed));
  for (const area of [aside, view.canvas]) on(area, "pointerleave", () => (player.pointed = null));

  new ResizeObserver(() => {
    const wasWhole = view.isWhole();
    view.measure();
    view.zoomTo(wasWhole ? 0 : view.zoom);
    player.draw();
  }).observe(view.canvas);
}

showHeadings();
byId("scrub").max = trace.last;
byId("position").style.minWidth = `${8 + 2 * grouped(trace.last).length}ch`;
// The slowest speed, but for the first, that plays the whole search within two minutes.
const speed = SPEEDS.find((speed) => speed > 1 && trace.last / speed <= 120);
for (const choice of SPEEDS) {
  byId("speed").add(new Option(`${grouped(choice)} a second`, choice, false, choice === speed));
}
const ground = new Image();
ground.onload = () => connect(new Player(ground));
ground.src = data.ground;
