// The page of `ascsim sweep`: one figure against each axis, a map of two axes, and the points in order.

const sweep = JSON.parse(document.getElementById("sweep").textContent);
const ranking = sweep.ranking.map((index) => sweep.points[index]);
const failures = sweep.failures.map((index) => sweep.points[index]);
const refused = sweep.points.filter((point) => point.outcome === "refused");

const MOST_ROWS = 500;
const MOST_MAP_SIDE = 64;
const FIGURES = {
  Time: { of: (point) => point.time_us, show: duration },
  Cycles: { of: (point) => point.cycles, show: compact },
  Instructions: { of: (point) => point.instructions, show: compact },
  "GM read": { of: (point) => point.gm_bytes_read, show: byteSize },
};
const TONES = { clean: "clean", refused: "warning" };

const isFailure = (point) => !(point.outcome in TONES);
const settings = (point) => sweep.axes.map((axis) => `${axis}=${point.values[axis]}`).join(" ");
const caption = (point, figure) => `${settings(point)}\n${point.rank ? figure.show(figure.of(point)) : `${point.outcome}: ${point.detail}`}`;
const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const greatest = (values) => values.reduce((a, b) => Math.max(a, b), 0);

function valuesOf(axis) {
  const values = [...new Set(sweep.points.map((point) => point.values[axis]))];
  return values.every((value) => isFinite(value)) ? values.sort((a, b) => a - b) : values;
}
const variedAxes = sweep.axes.filter((axis) => valuesOf(axis).length > 1);

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Values are evenly spaced. A line joins the best point at each, and failures lie in a band above.
function plot(axis, figure) {
  const [width, height, left, top, bottom] = [400, 220, 62, 26, 178];
  const values = valuesOf(axis);
  const places = new Map(values.map((value, i) => [value, left + ((i + 0.5) * (width - left)) / values.length]));
  const largest = greatest(ranking.map(figure.of)) || 1;
  const step = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(largest / 5))).find((size) => 5 * size >= largest);
  const ticks = Array.from({ length: Math.ceil(largest / step) + 1 }, (_, i) => i * step);
  const yOf = (number) => bottom - (number / ticks.at(-1)) * (bottom - top);
  const label = (x, y, anchor, text) => shape("text", { x, y, "text-anchor": anchor, fill: "var(--faint)", "font-size": 11 }, text);
  const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img" }, label((left + width) / 2, height - 5, "middle", axis));

  for (const number of ranking.length ? ticks : []) {
    svg.append(shape("line", { x1: left, x2: width, y1: yOf(number), y2: yOf(number), stroke: "var(--rule)" }));
    svg.append(label(left - 6, yOf(number) + 4, "end", figure.show(number)));
  }
  if (failures.length) svg.append(label(left - 6, 12, "end", "failing"));
  values.forEach((value, i) => {
    if (i % Math.ceil(values.length / 8) === 0) svg.append(label(places.get(value), bottom + 16, "middle", value.slice(0, 16)));
  });

  const best = new Map();
  for (const point of ranking) best.set(point.values[axis], Math.min(best.get(point.values[axis]) ?? Infinity, figure.of(point)));
  const line = values.filter((value) => best.has(value)).map((value) => `${places.get(value)},${yOf(best.get(value))}`);
  svg.append(shape("polyline", { points: line.join(" "), fill: "none", stroke: "var(--accent)", "stroke-width": 1.5 }));

  const drawn = new Set();
  for (const point of [...ranking, ...failures]) {
    const [cx, cy] = [places.get(point.values[axis]), point.rank ? yOf(figure.of(point)) : 8];
    const spot = `${Math.round(cx)},${Math.round(cy)}`;
    if (drawn.has(spot)) continue;
    drawn.add(spot);
    const dot = shape("circle", { cx, cy, r: 3.5, fill: point.rank ? "var(--accent)" : "var(--error)", opacity: 0.6 });
    attachTooltip(dot, () => caption(point, figure));
    svg.append(dot);
  }
  return svg;
}

// A cell shows a failure if it has one, and otherwise its best point.
function heatMap(across, down, figure) {
  const [columns, rows] = [valuesOf(across), valuesOf(down)];
  if (Math.max(columns.length, rows.length) > MOST_MAP_SIDE) {
    return element("p.faint", `The map takes axes of up to ${MOST_MAP_SIDE} values.`);
  }
  const cells = new Map();
  const byFigure = [...ranking].sort((a, b) => figure.of(a) - figure.of(b));
  for (const point of [...failures, ...byFigure, ...refused]) {
    const key = JSON.stringify([point.values[across], point.values[down]]);
    if (!cells.has(key)) cells.set(key, point);
  }
  const shown = [...cells.values()].filter((point) => point.rank).map(figure.of);
  const [low, high] = [least(shown), greatest(shown)];
  const cell = (column, row) => {
    const point = cells.get(JSON.stringify([column, row]));
    if (!point) return "";
    const merit = point.rank ? 1 - (figure.of(point) - low) / (high - low || 1) : 0.7;
    const colour = point.rank ? "accent" : isFailure(point) ? "error" : "stall";
    const node = element("div.cell", { style: `background:color-mix(in srgb, var(--${colour}) ${8 + 42 * merit}%, transparent)` },
      point.rank ? figure.show(figure.of(point)) : point.outcome);
    attachTooltip(node, () => caption(point, figure));
    return node;
  };
  return table(["<", ...columns.map((column) => ` ${column}`)], rows.map((row) => [row, ...columns.map((column) => cell(column, row))]));
}

function charts() {
  const plots = element("div.plots");
  const map = element("div.map");
  const axisChoice = (index) => element("select", variedAxes.map((axis, i) => element("option", { value: i, selected: i === index }, axis)));
  const [across, down] = [axisChoice(0), axisChoice(1)];
  const buttons = tabs(Object.keys(FIGURES), (name) => {
    const figure = FIGURES[name];
    plots.replaceChildren(...variedAxes.map((axis) => plot(axis, figure)));
    if (variedAxes.length < 2) return;
    across.onchange = down.onchange = () => map.replaceChildren(heatMap(variedAxes[across.value], variedAxes[down.value], figure));
    across.onchange();
  });
  return [
    variedAxes.length > 0 && section("Along each axis", "A dot is a point, and the line joins the best.", buttons, plots),
    variedAxes.length > 1 && section("Two axes", "The best point of each cell, unless one fails. Darker is better.", ["rows", down, "columns", across], map),
  ];
}

function pointTable(title, points, headings, cellsOf) {
  const hint = points.length > MOST_ROWS ? `The first ${MOST_ROWS}; sweep.csv has all.` : "";
  const rows = points.slice(0, MOST_ROWS).map((point) => [...sweep.axes.map((axis) => point.values[axis]), ...cellsOf(point)]);
  return points.length > 0 && section(title, hint, [], table([...sweep.axes.map((axis) => `<${axis}`), ...headings], rows));
}

const reasonCells = (point) => [element(`span.pill.${TONES[point.outcome] ?? "error"}`, point.outcome), element("span.mono", { title: point.detail }, point.detail)];
const rankCells = (point) => [duration(point.time_us), `${(point.time_us / ranking[0].time_us).toFixed(2)}x`, grouped(point.cycles),
  grouped(point.gm_bytes_read), grouped(point.warnings), bar([{ share: point.time_us / ranking.at(-1).time_us, colour: BUSY_COLOUR }])];
const highlight = (tone, title, point, text) => element(`div.finding.${tone}`, element("b", `${title}: ${settings(point)}`), element("p", text), element("pre.mono", element("div", point.command)));
const counts = { points: sweep.points.length + sweep.not_run, clean: ranking.length, failing: failures.length, refused: refused.length, "not run": sweep.not_run };

document.title = `ascsim sweep ${sweep.target}`;
document.getElementById("page").replaceChildren(element("div",
  element("header", element("h1", sweep.target), element("span.faint", `ascsim ${sweep.version}`)),
  element("p.verdict", `A sweep over ${sweep.axes.join(", ")}`),
  element("div.figures", Object.entries(counts).map(([name, count]) => element("div.figure", name, element("b", grouped(count))))),
  ranking.length + failures.length > 0 && element("section",
    failures.length > 0 && highlight("error", "Smallest that fails", failures[0], failures[0].detail),
    ranking.length > 0 && highlight("clean", "Fastest", ranking[0], duration(ranking[0].time_us))),
  charts(),
  pointTable("Failing, the smallest first", failures, ["<outcome", "*why"], reasonCells),
  pointTable("Clean, the fastest first", ranking, ["time", "of best", "cycles", "GM bytes read", "warnings", "*"], rankCells),
  pointTable("Refused", refused, ["<outcome", "*why"], reasonCells)));
