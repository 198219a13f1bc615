// The pipes of each core over time. The data comes from traces/page/timeline.cpp.

const MOST_SLICES_AS_BOXES = 700;
const MOST_ARROWS = 150;
const MOST_REGION_LEVELS = 4;

function decodeTimeline(data) {
  const lines = unpack(data.lines, 2, (file, line) => ({ file: data.texts[file], line }));
  let reached = 0;
  const critical = unpack(data.critical, 4, (end, core, pipe, line) => {
    const span = { begin: reached, end, core, pipe: PIPES[pipe], position: lines[line] };
    reached = end;
    return span;
  });
  const decodeLane = (lane) => {
    let begin = 0;
    const slices = unpack(lane.slices, 9, (gap, stalled, busy, name, operands, line, stall, causeLane, causeLead) => {
      begin += gap;
      const start = begin + stalled;
      return { begin, start, end: start + busy, name: data.texts[name], operands: data.texts[operands],
        position: lines[line], stall: data.stalls[stall], causeLane: causeLane - 1, causeTime: start - causeLead };
    });
    return { ...lane, slices };
  };
  const cores = data.cores.map((core) => ({
    ...core,
    name: data.coreNames[core.id],
    lanes: core.lanes.map(decodeLane),
    regions: unpack(core.regions, 4, (begin, length, depth, name) => ({ begin, end: begin + length, depth, name: data.texts[name] })),
  }));
  return { ...data, critical, cores: cores.sort((a, b) => a.group - b.group || a.name.localeCompare(b.name, "en", { numeric: true })) };
}

class TimelineChart extends Chart {
  constructor(viewport, data, sourceLine) {
    super(viewport, "What each pipe does over time");
    Object.assign(this, { data, sourceLine });
  }

  showCores(cores) {
    const isDense = cores.length > 6;
    this.rows = [];
    this.height = AXIS_HEIGHT;
    const addRow = (row, height, gap) => {
      this.rows.push({ ...row, y: this.height, height });
      this.height += height + gap;
    };
    addRow({ spans: this.data.critical }, 18, 10);
    for (const core of cores) {
      const first = this.rows.length;
      for (let depth = 0; depth < MOST_REGION_LEVELS && !isDense; ++depth) {
        const regions = core.regions.filter((region) => region.depth === depth);
        if (regions.length) addRow({ core, regions }, 15, 2);
      }
      for (const lane of core.lanes) addRow({ core, lane }, isDense ? 4 : 18, isDense ? 1 : 4);
      if (first < this.rows.length) this.rows[first].title = core.name;
      this.height += isDense ? 4 : 8;
    }
    this.laneRows = new Map(this.rows.filter((row) => row.lane).map((row) => [this.laneId(row.core.id, row.lane.pipe), row]));
    this.resize(this.height);
  }

  laneId(core, pipe) { return core * PIPES.length + PIPES.indexOf(pipe); }
  visible(items) { return items.slice(firstEndingAfter(items, this.viewport.begin), firstEndingAfter(items, this.viewport.end) + 1); }

  draw() {
    this.arrows = [];
    for (const row of this.rows) {
      if (row.title) this.text(row.title, 0, row.y + 8, this.theme.ink);
      if (row.spans) this.drawCriticalPath(row);
      if (row.lane) this.drawLane(row);
      for (const region of this.visible(row.regions ?? [])) {
        this.box(region.begin, region.end, row.y, row.height, colourOfName(region.name), region.name);
      }
    }
    if (this.arrows.length <= MOST_ARROWS) this.arrows.forEach((arrow) => this.drawArrow(arrow));
  }

  drawCriticalPath(row) {
    this.text("critical path", 0, row.y + 9, this.theme.critical);
    for (const span of this.visible(row.spans)) {
      this.box(span.begin, span.end, row.y, row.height, PIPE_COLOURS[span.pipe], `${span.pipe} ${briefPosition(span.position)}`);
      const lane = this.laneRows.get(this.laneId(span.core, span.pipe));
      if (lane?.height > 10) this.box(span.begin, span.end, lane.y + lane.height, 2, this.theme.critical);
    }
  }

  drawLane(row) {
    const { lane, core, y, height } = row;
    if (height > 10) this.text(lane.pipe, GUTTER - 8, y + height / 2, this.theme.faint, "right");
    this.box(0, this.viewport.cycles, y, height, this.theme.well);
    const slices = this.visible(lane.slices);
    const asBoxes = slices.length <= MOST_SLICES_AS_BOXES;
    this.drawShares(row, asBoxes ? [] : slices);
    if (!asBoxes) return;
    for (const slice of slices) {
      if (slice.begin > core.exactUntil) break;
      if (slice.start > slice.begin) this.box(slice.begin, slice.start, y, height, this.theme.stall, slice.stall, this.theme.faint);
      this.box(slice.start, slice.end, y, height, PIPE_COLOURS[lane.pipe], slice.name);
      if (this.laneRows.has(slice.causeLane) && slice.start > slice.begin) this.arrows.push({ slice, row });
    }
  }

  // Each pixel as a column, filled by how busy and stalled the pipe was: from instructions where they were kept, and
  // from bins elsewhere.
  drawShares({ lane, core, y, height }, slices) {
    const pixels = this.width - GUTTER;
    const [busy, stalled] = [new Float32Array(pixels), new Float32Array(pixels)];
    const cover = (shares, begin, end, weight) => {
      const [left, right] = [Math.max(this.x(begin) - GUTTER, 0), Math.min(this.x(end) - GUTTER, pixels)];
      for (let pixel = Math.floor(left); pixel < right; ++pixel) {
        shares[pixel] += weight * Math.max(0, Math.min(right, pixel + 1) - Math.max(left, pixel));
      }
    };
    const [exactFrom, exactUntil] = [this.data.exactFrom, Math.max(this.data.exactFrom, core.exactUntil)];
    const lastBin = Math.min(lane.busy.length - 1, this.viewport.end / lane.binCycles);
    for (let bin = Math.floor(this.viewport.begin / lane.binCycles); bin <= lastBin; ++bin) {
      const [begin, end] = [bin * lane.binCycles, (bin + 1) * lane.binCycles];
      for (const [shares, letters] of [[busy, lane.busy], [stalled, lane.stalled]]) {
        if (begin < exactFrom) cover(shares, begin, Math.min(end, exactFrom), shareOf(letters, bin));
        if (end > exactUntil) cover(shares, Math.max(begin, exactUntil), Math.min(end, this.viewport.cycles), shareOf(letters, bin));
      }
    }
    for (const slice of slices) {
      cover(stalled, Math.max(slice.begin, exactFrom), Math.min(slice.start, exactUntil), 1);
      cover(busy, Math.max(slice.start, exactFrom), Math.min(slice.end, exactUntil), 1);
    }
    const drawColumns = (colour, shareAt) => {
      this.pen.fillStyle = colour;
      for (let left = 0, right = 1; left < pixels; left = right++) {
        const filled = Math.round(2 * height * Math.min(shareAt(left), 1));
        while (right < pixels && Math.round(2 * height * Math.min(shareAt(right), 1)) === filled) ++right;
        if (filled) this.pen.fillRect(GUTTER + left, y + height - filled / 2, right - left, filled / 2);
      }
    };
    drawColumns(this.theme.stall, (pixel) => busy[pixel] + stalled[pixel]);
    drawColumns(PIPE_COLOURS[lane.pipe], (pixel) => busy[pixel]);
  }

  drawArrow({ slice, row }) {
    const from = this.laneRows.get(slice.causeLane);
    const [x0, y0, x1, y1] = [this.x(slice.causeTime), from.y + from.height / 2, this.x(slice.start), row.y + row.height / 2];
    if (x0 < GUTTER) return;
    const { pen } = this;
    Object.assign(pen, { strokeStyle: this.theme.ink, fillStyle: this.theme.ink, globalAlpha: 0.55 });
    pen.beginPath();
    pen.moveTo(x0, y0);
    pen.bezierCurveTo((x0 + x1) / 2, y0, (x0 + x1) / 2, y1, x1, y1);
    pen.stroke();
    pen.fill(new Path2D(`M${x1} ${y1} l-5 -3 v6 z`));
    pen.globalAlpha = 1;
  }

  describe(cycle, y) {
    const row = this.rows.find((candidate) => y >= candidate.y && y <= candidate.y + candidate.height);
    if (!row) return "";
    const slack = 1.5 / this.scale;
    const items = row.spans ?? row.regions ?? row.lane.slices;
    const item = items[firstEndingAfter(items, cycle - slack)];
    if (!item || item.begin > cycle + slack) return row.lane ? this.describeBin(row, cycle) : "";

    const source = item.position && `${briefPosition(item.position)}  ${this.sourceLine(item.position)?.trim() ?? ""}`;
    const length = plural(item.end - item.begin, "cycle");
    if (row.regions) return `${item.name}\n${length} on S, from ${grouped(item.begin)}`;
    if (row.spans) return `Critical on ${this.data.coreNames[item.core]} ${item.pipe}\n${length}\n${source}`;
    return [
      `${item.name} on ${row.core.name} ${row.lane.pipe}`,
      item.start > item.begin && `stalled ${plural(item.start - item.begin, "cycle")}: ${item.stall}`,
      `at ${grouped(item.start)} for ${plural(item.end - item.start, "cycle")}`,
      item.operands,
      source,
    ].filter(Boolean).join("\n");
  }

  describeBin({ lane, core }, cycle) {
    const bin = Math.floor(cycle / lane.binCycles);
    if (bin >= lane.busy.length || (cycle >= this.data.exactFrom && cycle < core.exactUntil)) return "";
    return `${core.name} ${lane.pipe}, over ${plural(lane.binCycles, "cycle")}\n` +
      `about ${percent(shareOf(lane.busy, bin))} busy, ${percent(shareOf(lane.stalled, bin))} stalled`;
  }
}

const shareOf = (letters, bin) => (letters.charCodeAt(bin) - 65) / 25;

function timelineSection(viewport, data, sourceLine) {
  if (!data.cores.length) return section("Timeline", "--trace-cores chose no core of this launch.");
  const chart = new TimelineChart(viewport, data, sourceLine);
  const groups = [...new Set(data.cores.map((core) => core.group))].map((group) => data.cores.filter((core) => core.group === group));
  const choices = groups.length > 1 ? [...groups, data.cores] : groups;
  const nameOf = (cores, i) => (i < groups.length ? cores.map((core) => core.name).join(", ") : "All cores");
  const choice = element("select", { ariaLabel: "Cores" }, choices.map((cores, i) => element("option", nameOf(cores, i))));
  choice.selectedIndex = Math.max(0, groups.findIndex((cores) => cores.some((core) => core.id === data.critical.at(-1)?.core)));
  choice.onchange = () => chart.showCores(choices[choice.selectedIndex]);
  choice.onchange();

  const exactUntil = Math.min(...data.cores.map((core) => core.exactUntil));
  const isPartial = data.exactFrom > 0 || exactUntil < viewport.cycles - FEWEST_CYCLES;
  const button = (text, onclick, title) => element("button", { onclick, title }, text);
  const controls = [
    choice,
    button("+", () => viewport.zoom(0.4), "Zoom in"),
    button("\u2212", () => viewport.zoom(2.5), "Zoom out"),
    isPartial && button("Instructions", () => viewport.show((data.exactFrom + exactUntil) / 2, 600), "Zoom to where single instructions were kept"),
    button("Fit", () => viewport.show(0, viewport.cycles), "Show the whole launch"),
  ];
  const used = PIPES.filter((pipe) => data.cores.some((core) => core.lanes.some((lane) => lane.pipe === pipe)));
  const key = legend([...used.map((pipe) => [`${pipe} busy`, PIPE_COLOURS[pipe]]), ["stalled", "var(--stall)"], ["on the critical path", "var(--critical)"]]);
  if (isPartial) {
    key.append(element("span", `Single instructions cover cycles ${grouped(data.exactFrom)} to ${grouped(exactUntil)}; --trace-window moves that.`));
  }
  return section("Timeline", "Scroll to zoom, drag to move.", controls, element("div.scroll", chart.canvas), key);
}
