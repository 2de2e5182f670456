// The map on a canvas. Only what is in view is drawn, with more detail the larger the cells are.

/** Pixels a cell: to read numbers in comfort, to read them at all, and to see arrows. */
const [READING_ZOOM, NUMBERS_ZOOM, ARROWS_ZOOM] = [60, 36, 16];
const LARGEST_ZOOM = 140;

const styles = getComputedStyle(document.documentElement);
const colour = (name) => styles.getPropertyValue(`--${name}`).trim();

/** A colour as one pixel of an image. */
function pixel(name) {
  const channels = colour(name).match(/\w\w/g).map((digits) => parseInt(digits, 16));
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}

class MapView {
  /** `margin` is the room, in pixels, for row and column numbers. */
  constructor(canvas, ground, margin) {
    this.canvas = canvas;
    this.margin = margin;
    this.context = canvas.getContext("2d");
    this.ground = ground;
    this.layer = document.createElement("canvas");
    this.measure();
    this.showWhole();
  }

  measure() {
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.canvas.width = Math.round(this.width * devicePixelRatio);
    this.canvas.height = Math.round(this.height * devicePixelRatio);
  }

  wholeZoom() {
    const [width, height] = [this.width, this.height].map((side) => Math.max(1, side - 2 * this.margin));
    return Math.min(width / this.ground.width, height / this.ground.height, 110);
  }

  showWhole() {
    this.zoom = this.wholeZoom();
    this.centre = [data.corner[0] + this.ground.height / 2, data.corner[1] + this.ground.width / 2];
  }

  isWhole() {
    return this.zoom <= this.wholeZoom();
  }

  /** Moves the centre as near to a point as keeps the view on the map. */
  lookAt(point) {
    const sides = [[this.ground.height, this.height], [this.ground.width, this.width]];
    this.centre = sides.map(([cells, pixels], axis) => {
      const half = Math.min(cells, (pixels - 2 * this.margin) / this.zoom) / 2;
      return data.corner[axis] + Math.min(Math.max(point[axis] - data.corner[axis], half), cells - half);
    });
  }

  /** Zooms, and keeps what is under the pixel `[x, y]` there. */
  zoomTo(zoom, [x, y] = [this.width / 2, this.height / 2]) {
    const [row, col] = this.pointAt([x, y]);
    this.zoom = Math.max(this.wholeZoom(), Math.min(zoom, LARGEST_ZOOM));
    this.lookAt([row - (y - this.height / 2) / this.zoom, col - (x - this.width / 2) / this.zoom]);
  }

  /** Centres on a cell, if it or a neighbour is out of view. */
  reveal(cell) {
    const [x, y] = this.middle(cell);
    const margin = this.margin + 1.5 * this.zoom;
    if (Math.min(x, y, this.width - x, this.height - y) < margin) this.lookAt(cell.map((at) => at + 0.5));
  }

  pointAt([x, y]) {
    return [this.centre[0] + (y - this.height / 2) / this.zoom, this.centre[1] + (x - this.width / 2) / this.zoom];
  }

  pixelAt([row, col]) {
    return [(col - this.centre[1]) * this.zoom + this.width / 2, (row - this.centre[0]) * this.zoom + this.height / 2];
  }

  middle([row, col]) {
    return this.pixelAt([row + 0.5, col + 0.5]);
  }

  /** The cells in view, as top, left, bottom and right. */
  visible() {
    const [top, left] = this.pointAt([0, 0]).map(Math.floor);
    const [bottom, right] = this.pointAt([this.width, this.height]).map(Math.ceil);
    const [row, col] = data.corner;
    return [Math.max(top, row), Math.max(left, col),
      Math.min(bottom, row + this.ground.height), Math.min(right, col + this.ground.width)];
  }

  draw(step, pointed) {
    const { context, zoom } = this;
    const box = this.visible();
    const [top, left, bottom, right] = box;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.lineCap = "round";
    context.lineJoin = zoom >= ARROWS_ZOOM ? "round" : "bevel";
    context.imageSmoothingEnabled = zoom < 1;
    const target = [...this.pixelAt([top, left]), (right - left) * zoom, (bottom - top) * zoom];
    context.drawImage(this.ground, left - data.corner[1], top - data.corner[0], right - left, bottom - top, ...target);

    const nodes = zoom >= ARROWS_ZOOM ? this.drawTiles(step, box) : this.drawDots(step, box);
    this.drawWay(step);
    this.drawArrows(nodes, step);
    if (zoom >= NUMBERS_ZOOM) this.drawNumbers(nodes, step);
    if (step > 0) this.outline(trace.cell(trace.closedNodes[step]), "path");
    this.drawEnd(data.start, "start");
    this.drawEnd(data.goal, "goal");
    if (pointed) this.outline(pointed, "pointed");
    if (this.margin > 0) this.drawRulers(box);
  }

  /** The lists as one image, with no more pixels than the view has. */
  drawDots(step, [top, left, bottom, right]) {
    const stride = Math.ceil(1 / this.zoom);
    const [width, height] = [right - left, bottom - top].map((cells) => Math.max(1, Math.ceil(cells / stride)));
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const [open, closed] = ["open", "closed"].map(pixel);
    const { rows, cols, closedAt } = trace;
    for (let node = 0, seen = trace.seenCount(step); node < seen; node++) {
      const row = rows[node], col = cols[node];
      if (row < top || row >= bottom || col < left || col >= right) continue;
      const at = (((row - top) / stride) | 0) * width + (((col - left) / stride) | 0);
      if (pixels[at] !== open) pixels[at] = closedAt[node] <= step ? closed : open;
    }
    Object.assign(this.layer, { width, height }).getContext("2d").putImageData(image, 0, 0);
    const side = stride * this.zoom;
    // Multiplied, so that walls and costs show through.
    this.context.globalCompositeOperation = "multiply";
    this.context.drawImage(this.layer, ...this.pixelAt([top, left]), width * side, height * side);
    this.context.globalCompositeOperation = "source-over";
    return [];
  }

  /** The lists as tiles, inset to show the ground's cost. Returns the nodes in view. */
  drawTiles(step, [top, left, bottom, right]) {
    const { context, zoom } = this;
    const [x, y] = this.pixelAt([top, left]);
    context.fillStyle = "#80869040";
    for (let row = 0; row <= bottom - top; row++) context.fillRect(x, y + row * zoom - 0.5, (right - left) * zoom, 1);
    for (let col = 0; col <= right - left; col++) context.fillRect(x + col * zoom - 0.5, y, 1, (bottom - top) * zoom);

    const nodes = [];
    const half = zoom * (trace.costs ? 0.41 : 0.47);
    const [open, current, closed] = ["open", "current", "closed"].map(colour);
    const { rows, cols, closedAt } = trace;
    for (let node = 0, seen = trace.seenCount(step); node < seen; node++) {
      if (rows[node] < top || rows[node] >= bottom || cols[node] < left || cols[node] >= right) continue;
      const [x, y] = this.middle(trace.cell(node));
      context.fillStyle = closedAt[node] > step ? open : closedAt[node] === step ? current : closed;
      context.fillRect(x - half, y - half, 2 * half, 2 * half);
      nodes.push(node);
    }
    return nodes;
  }

  /** The final path at the last step, and before that the way to the cell just closed. */
  drawWay(step) {
    const { context, zoom } = this;
    const final = step === trace.last;
    const [left, top] = this.middle([0, 0]);
    let [lastX, lastY, penDown] = [NaN, NaN, false];
    // A way through a maze can be very long. So nothing is allocated for a cell, and a leg is left
    // out if it is too short to see, or lies wholly to one side of the view.
    const visit = (row, col) => {
      const x = left + col * zoom, y = top + row * zoom;
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < 4) return;
      const inView = Math.max(x, lastX) > -zoom && Math.min(x, lastX) < this.width + zoom
        && Math.max(y, lastY) > -zoom && Math.min(y, lastY) < this.height + zoom;
      if (inView && !penDown) context.moveTo(lastX, lastY);
      if (inView) context.lineTo(x, y);
      lastX = x;
      lastY = y;
      penDown = inView;
    };
    context.beginPath();
    if (final) data.waypoints.forEach((cell) => visit(cell[0], cell[1]));
    for (let node = final ? null : trace.closedNodes[step]; node !== null; node = trace.parent(node, step)) {
      visit(trace.rows[node], trace.cols[node]);
    }
    context.strokeStyle = colour("path");
    context.lineWidth = zoom >= NUMBERS_ZOOM ? zoom * 0.34 : final ? Math.max(2.5, zoom * 0.26) : Math.max(1, zoom * 0.15);
    context.globalAlpha = zoom < NUMBERS_ZOOM ? 1 : final ? 0.55 : 0.2;
    context.stroke();
    context.globalAlpha = 1;
  }

  /** Beside numbers an arrow sits on the edge that the cell shares with its parent. */
  drawArrows(nodes, step) {
    const { context, zoom } = this;
    const [offset, half, barb] = (zoom >= NUMBERS_ZOOM ? [0.5, 0.1, 0.055] : [0, 0.26, 0.15]).map((share) => share * zoom);
    context.strokeStyle = colour("ink");
    context.lineWidth = Math.max(1, zoom / 44);
    for (const node of nodes) {
      const parent = trace.parent(node, step);
      if (parent === null) continue;
      const [across, down] = [trace.cols[parent] - trace.cols[node], trace.rows[parent] - trace.rows[node]];
      const [dx, dy] = [across, down].map((part) => part / Math.hypot(across, down));
      const [x, y] = this.middle(trace.cell(node));
      const [tipX, tipY] = [x + across * offset + dx * half, y + down * offset + dy * half];
      context.beginPath();
      context.moveTo(tipX - 2 * half * dx, tipY - 2 * half * dy);
      context.lineTo(tipX, tipY);
      context.moveTo(tipX - barb * (dx + dy), tipY - barb * (dy - dx));
      context.lineTo(tipX, tipY);
      context.lineTo(tipX - barb * (dx - dy), tipY - barb * (dy + dx));
      context.stroke();
    }
  }

  /** A line at a time, because changing the font is slow. */
  drawNumbers(nodes, step) {
    const { context, zoom } = this;
    const cells = nodes.map((node) => [...this.middle(trace.cell(node)), trace.numbers(node, step)]);
    const size = Math.max(9, zoom * 0.185);
    ["F", "G", "H"].forEach((letter, line) => {
      this.setText(line === 0 ? `bold ${size}px` : `${size * 0.94}px`, colour("ink"));
      for (const [x, y, numbers] of cells) {
        context.fillText(`${letter} ${numbers[line]}`, x, y + zoom * (0.23 * line - 0.22), zoom * 0.78);
      }
    });
  }

  setText(font, fillStyle) {
    Object.assign(this.context, { font: `${font} system-ui, sans-serif`, fillStyle, textAlign: "center", textBaseline: "middle" });
  }

  /** A disc or a square; or, where the cell holds numbers, a frame with a label. */
  drawEnd(cell, label) {
    const { context, zoom } = this;
    const [x, y] = this.middle(cell);
    const half = this.margin > 0 ? Math.max(6, zoom * 0.3) : 3;
    context.fillStyle = colour("pointed");
    context.beginPath();
    if (zoom < NUMBERS_ZOOM) {
      context.roundRect(x - half, y - half, 2 * half, 2 * half, label === "start" ? half : 1);
      return context.fill();
    }
    const size = Math.max(8, zoom * 0.15);
    context.roundRect(x - zoom / 2, y - zoom / 2 - size * 0.6, size * 3, size * 1.3, 3);
    context.fill();
    this.outline(cell, "pointed");
    this.setText(`bold ${size}px`, "white");
    context.fillText(label, x - zoom / 2 + size * 1.5, y - zoom / 2 + size * 0.1, size * 2.7);
  }

  /** Row and column numbers, as close together as they can be read. */
  drawRulers([top, left, bottom, right]) {
    const { context, margin } = this;
    const [x, y] = this.pixelAt([top, left]).map((at) => Math.max(at, margin) - 8);
    context.clearRect(0, 0, x, this.height);
    context.clearRect(0, 0, this.width, y);
    this.setText("10px", colour("faint"));
    const gap = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((gap) => gap * this.zoom >= NUMBERS_ZOOM) ?? 1000;
    for (let row = Math.ceil(top / gap) * gap; row < bottom; row += gap) {
      context.fillText(row, x - 9, this.middle([row, 0])[1], 22);
    }
    for (let col = Math.ceil(left / gap) * gap; col < right; col += gap) {
      context.fillText(col, this.middle([0, col])[0], y - 6, NUMBERS_ZOOM);
    }
  }

  outline(cell, name) {
    const half = Math.max(3, this.zoom * 0.48);
    const [x, y] = this.middle(cell);
    Object.assign(this.context, { strokeStyle: colour(name), lineWidth: 2 });
    this.context.strokeRect(x - half, y - half, 2 * half, 2 * half);
  }

  /** Frames the part that another view shows. */
  frame(view) {
    const [top, left, bottom, right] = view.visible();
    const size = [right - left, bottom - top].map((cells) => Math.max(3, cells * this.zoom));
    Object.assign(this.context, { strokeStyle: colour("pointed"), lineWidth: 2 });
    this.context.strokeRect(...this.pixelAt([top, left]), ...size);
  }
}
