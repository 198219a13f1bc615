// Which region uses which bytes of one core's UB, over time.

class UbChart extends Chart {
  constructor(viewport, data) {
    super(viewport, "Which region uses which bytes of UB over time");
    const { ub, texts } = data;
    this.bytes = 0;
    this.bands = ub.bands.map((band) => ({
      offset: (this.bytes += band.bytes) - band.bytes,
      bytes: band.bytes,
      uses: unpack(band.runs, 3, (begin, end, use) => ({
        begin: begin * ub.columnCycles, end: end * ub.columnCycles, owner: texts[use >> 1], writes: use & 1,
      })),
    }));
    this.buffers = unpack(ub.buffers, 3, (offset, bytes, name) => ({ offset, bytes, name: texts[name] }));
    this.buffers.sort((a, b) => a.offset - b.offset);
    this.resize(AXIS_HEIGHT + Math.min(320, 60 + 30 * this.bands.length));
  }

  y(offset) { return AXIS_HEIGHT + (offset / this.bytes) * (this.height - AXIS_HEIGHT); }

  draw() {
    this.box(0, this.viewport.cycles, AXIS_HEIGHT, this.height, this.theme.well);
    for (const band of this.bands) {
      const top = Math.round(this.y(band.offset));
      const height = Math.round(this.y(band.offset + band.bytes)) - top;
      for (const use of height > 0 ? band.uses : []) {
        this.box(use.begin, use.end, top, height, colourOfName(use.owner) + (use.writes ? "" : "66"));
      }
    }
    let free = 0;
    for (const buffer of [{ offset: 0 }, ...this.buffers]) {
      const y = Math.round(this.y(buffer.offset));
      if (y < free || y + 12 > this.height) continue;
      this.pen.fillStyle = this.theme.rule;
      this.pen.fillRect(0, y, this.width, 1);
      this.text(`0x${buffer.offset.toString(16)}`, GUTTER - 8, y + 8, this.theme.faint, "right");
      this.text(this.bufferAt(buffer.offset)?.name.split(" ")[0].slice(0, 8) ?? "", 0, y + 8, this.theme.ink);
      free = y + 13;
    }
  }

  bufferAt(offset) { return this.buffers.find((buffer) => buffer.offset <= offset && offset < buffer.offset + buffer.bytes); }

  describe(cycle, y) {
    const offset = Math.floor(((y - AXIS_HEIGHT) / (this.height - AXIS_HEIGHT)) * this.bytes);
    const band = this.bands.find((candidate) => candidate.offset <= offset && offset < candidate.offset + candidate.bytes);
    if (!band) return "";
    const use = band.uses.find((candidate) => candidate.begin <= cycle && cycle < candidate.end);
    const buffer = this.bufferAt(offset);
    return [
      use ? `${use.owner} ${use.writes ? "writes" : "reads"}` : "Not in use",
      `UB+0x${band.offset.toString(16)}, ${byteSize(band.bytes)}`,
      buffer && `in ${buffer.name} at 0x${buffer.offset.toString(16)}, ${byteSize(buffer.bytes)}`,
    ].filter(Boolean).join("\n");
  }
}

function ubSection(viewport, data) {
  if (!data.ub) return null;
  const chart = new UbChart(viewport, data);
  const owners = [...new Set(chart.bands.flatMap((band) => band.uses.map((use) => use.owner)))];
  const hint = `The first ${byteSize(chart.bytes)} on ${data.coreNames[data.ub.core]}, by region or function. Writes are solid and reads are pale.`;
  return section("UB map", hint, null, chart.canvas, legend(owners.map((owner) => [owner, colourOfName(owner)])));
}
