// The stretch of cycles that the timeline and the UB map show, and the canvases that follow it.

const GUTTER = 116;
const AXIS_HEIGHT = 22;
const FEWEST_CYCLES = 16;

class Viewport {
  constructor(cycles) {
    this.cycles = Math.max(cycles, FEWEST_CYCLES);
    this.begin = 0;
    this.span = this.cycles;
    this.charts = [];
  }

  get end() { return this.begin + this.span; }

  show(begin, span) {
    this.span = Math.min(Math.max(span, FEWEST_CYCLES), this.cycles);
    this.begin = Math.min(Math.max(begin, 0), this.cycles - this.span);
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      for (const chart of this.charts) chart.paint();
    });
  }

  zoom(factor, around = this.begin + this.span / 2) {
    const span = Math.max(this.span * factor, FEWEST_CYCLES);
    this.show(around - ((around - this.begin) * span) / this.span, span);
  }
}

// A subclass calls `resize`, and gives `draw()` and `describe(cycle, y)`.
class Chart {
  constructor(viewport, description) {
    this.viewport = viewport;
    this.canvas = element("canvas", { role: "img", ariaLabel: description });
    this.pen = this.canvas.getContext("2d");
    viewport.charts.push(this);
    new ResizeObserver(() => this.canvas.clientWidth !== this.width && this.paint()).observe(this.canvas);
    attachTooltip(this.canvas, (x, y) => (x > GUTTER ? this.describe(this.cycleAt(x), y) : ""));
    this.followPointer();
  }

  followPointer() {
    const { canvas, viewport } = this;
    canvas.addEventListener("wheel", (event) => {
      if (event.offsetX < GUTTER) return;
      event.preventDefault();
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        viewport.show(viewport.begin + event.deltaX / this.scale, viewport.span);
      } else {
        viewport.zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.1 : 0.003)), this.cycleAt(event.offsetX));
      }
    }, { passive: false });
    canvas.addEventListener("dblclick", (event) => viewport.zoom(0.25, this.cycleAt(event.offsetX)));
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (event.buttons) viewport.show(viewport.begin - event.movementX / this.scale, viewport.span);
    });
  }

  get scale() { return (this.width - GUTTER) / this.viewport.span; }
  x(cycle) { return GUTTER + (cycle - this.viewport.begin) * this.scale; }
  cycleAt(x) { return this.viewport.begin + (x - GUTTER) / this.scale; }

  resize(height) {
    this.height = height;
    this.canvas.style.height = `${height}px`;
    this.paint();
  }

  paint() {
    this.width = this.canvas.clientWidth;
    if (this.width <= GUTTER) return;
    this.canvas.width = this.width * devicePixelRatio;
    this.canvas.height = this.height * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = `11px ${getComputedStyle(document.body).fontFamily}`;
    this.pen.textBaseline = "middle";
    this.theme = Object.fromEntries(["ink", "faint", "rule", "well", "stall", "critical"].map((name) => [name, themeColour(name)]));
    this.drawAxis();
    this.draw();
  }

  drawAxis() {
    const roughStep = 130 / this.scale;
    const power = 10 ** Math.floor(Math.log10(roughStep));
    const step = Math.max(1, power * [1, 2, 5, 10].find((multiple) => multiple * power >= roughStep * 0.7));
    this.text("cycle", 0, 9, this.theme.faint);
    for (let cycle = Math.ceil(this.viewport.begin / step) * step; cycle <= this.viewport.end; cycle += step) {
      const x = Math.round(this.x(cycle));
      this.pen.fillStyle = this.theme.rule;
      this.pen.fillRect(x, 2, 1, this.height);
      if (x + 70 < this.width) this.text(grouped(cycle), x + 4, 9, this.theme.faint);
    }
  }

  text(text, x, y, colour, align = "left") {
    Object.assign(this.pen, { fillStyle: colour, textAlign: align });
    this.pen.fillText(text, x, y);
  }

  // Fills the visible part of [begin, end), with the label if that fits.
  box(begin, end, y, height, colour, label = "", labelColour = "#fff") {
    if (end < this.viewport.begin || begin > this.viewport.end) return;
    const left = Math.max(this.x(begin), GUTTER);
    const width = Math.min(this.x(end), this.width) - left;
    this.pen.fillStyle = colour;
    this.pen.fillRect(left, y, Math.max(label && width > 4 ? width - 1 : width, 0.6), height);
    if (label && height > 12 && width > 20 && this.pen.measureText(label).width + 8 < width) {
      this.text(label, left + 4, y + height / 2 + 0.5, labelColour);
    }
  }
}

// Splits a flat list of numbers into items of `width` numbers each.
function unpack(numbers, width, makeItem) {
  const items = [];
  for (let i = 0; i < numbers.length; i += width) items.push(makeItem(...numbers.slice(i, i + width)));
  return items;
}

// The position of the first item that ends at or after `cycle`.
function firstEndingAfter(items, cycle) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].end < cycle) low = middle + 1;
    else high = middle;
  }
  return low;
}
