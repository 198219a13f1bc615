// The parts of the page that are made from the report's own fields (docs/reports.md).

const MOST_FINDINGS = 200;
const MOST_ROWS = 100;
const COUNT_COLUMNS = [
  ["vector", (row) => row.vector],
  ["cube", (row) => row.cube],
  ["DMA", (row) => row.dma],
  ["scalar GM", (row) => row.scalar_gm_reads + row.scalar_gm_writes],
  ["scalar UB", (row) => row.scalar_ub_reads + row.scalar_ub_writes],
  ["syncs", (row) => row.set_flags + row.wait_flags + row.barriers],
];

const pipesOf = (row) => Object.values(row.pipes ?? {});
const busyOf = (pipes) => sum(pipes.map((pipe) => pipe.busy));
const stalledOf = (pipes) => sum(pipes.flatMap((pipe) => Object.values(pipe.stalled ?? {})));
const heaviest = (rows, weight, limit) => [...rows].sort((a, b) => weight(b) - weight(a)).slice(0, limit);
const lineKey = ({ file, line }) => `${line}:${file}`;

class Sources {
  constructor(files) {
    this.files = new Map(files.map(({ file, name, lines }) => [file, { name, lines: new Map(lines) }]));
    this.rows = new Map();
  }

  line({ file, line }) { return this.files.get(file)?.lines.get(line); }

  link(position) {
    const onclick = () => {
      document.querySelector(".chosen")?.classList.remove("chosen");
      this.rows.get(lineKey(position))?.classList.add("chosen");
      this.rows.get(lineKey(position))?.scrollIntoView({ block: "center" });
    };
    return element(position.line ? "a.mono" : "span.mono", { onclick }, briefPosition(position));
  }
}

function figures(launch, run) {
  const { totals, roofline } = launch;
  const gmBytes = (kind) => (totals.gm_bytes_read?.[kind] ?? 0) + (totals.gm_bytes_written?.[kind] ?? 0);
  const items = [
    [duration(launch.time_us), run.timing_validated ? "task duration" : "unvalidated time"],
    [grouped(launch.cycles), "cycles"],
    [compact(launch.instructions), "instructions"],
    launch.cube_utilisation > 0 && [percent(launch.cube_utilisation), "cube utilisation"],
    launch.lane_utilisation?.vector && [percent(launch.lane_utilisation.vector), "of vector lanes"],
    gmBytes("moved") > 0 && [byteSize(gmBytes("moved")), "of GM moved"],
    roofline && [percent(roofline.attained), `of ${roofline.roof} roof`],
    launch.balance && [percent(Math.min(...Object.values(launch.balance))), "load balance"],
  ];
  return element("div.figures", items.filter(Boolean).map(([value, caption]) => element("div.figure", element("b", value), caption)));
}

function findingCard(finding, sources) {
  const excerpt = (location) => [-1, 0, 1].map((offset) => {
    const line = location.line + offset;
    const text = sources.line({ file: location.file, line });
    if (text === undefined && offset !== 0) return null;
    return element(offset === 0 ? "div.at" : "div", `${String(line).padStart(4)}  ${text ?? ""}`, offset === 0 && element("span.label", location.label));
  });
  const callers = (location) => (location.callers ?? []).map((caller) => [`, from ${caller.function} at `, sources.link(caller)]);
  return element(`div.finding.${finding.severity}`,
    element("p", element("span.pill", finding.kind), " ", element("b", finding.message),
      finding.count > 1 && element("span.faint", ` ${grouped(finding.count)} times`)),
    finding.locations.map((location) => [
      element("div.faint", sources.link(location), ` in ${location.function}`, callers(location)),
      element("pre.mono", excerpt(location)),
    ]),
    finding.fix && element("p.fix", element("b", "Fix "), element("span.mono", finding.fix)));
}

function findingsSection(findings, sources) {
  const faults = findings.filter((finding) => finding.severity !== "note");
  const hint = faults.length > MOST_FINDINGS ? `The first ${MOST_FINDINGS}; --report has all.` : "";
  return faults.length > 0 && section("Findings", hint, null, faults.slice(0, MOST_FINDINGS).map((finding) => findingCard(finding, sources)));
}

function notesSection(findings, sources) {
  const notes = findings.filter((finding) => finding.severity === "note");
  const cards = notes.slice(0, MOST_FINDINGS).map((note) => findingCard(note, sources));
  return notes.length > 0 && section("Notes", "Nothing here is wrong.", null, element("details", element("summary", plural(notes.length, "note")), cards));
}

function stallsSection(launch) {
  const namedRows = (rows) => rows.map((row) => ({ name: row.name, pipes: pipesOf(row) }));
  const pipeRows = (cores) => cores.flatMap((core) => Object.entries(core.pipes ?? {}).map(([pipe, time]) => (
    { name: `${core.name} ${pipe}`, pipes: [time], available: core.available_cycles })));
  const weight = (row) => busyOf(row.pipes) + stalledOf(row.pipes);
  const views = {
    Pipe: pipeRows(launch.sides),
    Region: namedRows(launch.regions),
    Function: heaviest(namedRows(launch.functions), weight, MOST_ROWS),
    Core: pipeRows(launch.cores ?? []),
  };
  const content = element("div");
  const show = (view) => {
    const most = Math.max(1, ...views[view].map(weight));
    const reasons = new Set();
    const rows = views[view].map(({ name, pipes, available }) => {
      const part = (label, cycles, colour) => ({ share: cycles / (available ?? most), colour, text: `${label}\n${plural(cycles, "cycle")}` });
      const stalls = Object.entries(STALL_COLOURS).map(([reason, colour]) => {
        const cycles = sum(pipes.map((pipe) => pipe.stalled?.[reason] ?? 0));
        if (cycles) reasons.add(reason);
        return part(reason.replace("_", " "), cycles, colour);
      });
      const figure = (cycles) => (available ? percent(cycles / available) : compact(cycles));
      return [name, bar([part("busy", busyOf(pipes), BUSY_COLOUR), ...stalls]), figure(busyOf(pipes)), figure(stalledOf(pipes))];
    });
    content.replaceChildren(table([`<${view.toLowerCase()}`, "*", "busy", "stalled"], rows),
      legend([["busy", BUSY_COLOUR], ...[...reasons].map((reason) => [reason.replace("_", " "), STALL_COLOURS[reason]])]));
  };
  const names = Object.keys(views).filter((view) => views[view].length);
  return names.length > 0 && section("Stalls", "", tabs(names, show), content);
}

function criticalSection(launch, sources) {
  const lines = heaviest((launch.lines ?? []).filter((line) => line.critical_cycles), (line) => line.critical_cycles, 12);
  if (!lines.length) return null;
  const pipes = Object.entries(launch.critical_path).map(([pipe, cycles]) => (
    { share: cycles / launch.cycles, colour: PIPE_COLOURS[pipe], text: `${pipe} ${percent(cycles / launch.cycles)}` }));
  const rows = lines.map((line) => [
    percent(line.critical_cycles / launch.cycles), sources.link(line), element("span.mono", sources.line(line)?.trim())]);
  return section("Critical path", "The chain of work that decides when the launch ends.", null,
    bar(pipes), legend(pipes.map((pipe) => [pipe.text, pipe.colour])), table(["share", "<line", "*"], rows));
}

function waitsSection(launch, sources) {
  const rows = heaviest(launch.waits ?? [], (wait) => wait.cycles, 10).map((wait) => [
    compact(wait.cycles), wait.pipe, sources.link(wait), wait.reason.replace("_", " "), wait.cause.pipe, sources.link(wait.cause)]);
  return rows.length > 0 && section("Longest waits", "Summed over cores.", null, table(["cycles", "<pipe", "<waits at", "<reason", "<from", "<at"], rows));
}

function trafficSection(launch, sources) {
  const paths = launch.paths.map((path) => [
    `${path.from} \u2192 ${path.to}`, grouped(path.transfers), byteSize(path.requested), byteSize(path.moved), compact(path.moved / launch.time_us / 1000)]);
  const buffers = heaviest(launch.buffers ?? [], (buffer) => buffer.read + buffer.written, MOST_ROWS).map((buffer) => [
    buffer.name, buffer.space, byteSize(buffer.size), byteSize(buffer.read), byteSize(buffer.written), sources.link(buffer)]);
  const views = {
    Path: table(["<path", "transfers", "requested", "moved", "GB/s"], paths),
    Buffer: table(["<buffer", "<in", "size", "read", "written", "<declared"], buffers),
  };
  const content = element("div");
  return paths.length + buffers.length > 0 && section("Bytes", "", tabs(Object.keys(views), (view) => content.replaceChildren(views[view])), content);
}

function sourceSection(launch, findings, sources) {
  const lines = new Map((launch.lines ?? []).map((line) => [lineKey(line), line]));
  const faults = findings.filter((finding) => finding.severity !== "note").reverse();
  const severities = new Map(faults.flatMap((finding) => finding.locations.map((location) => [lineKey(location), finding.severity])));
  const counts = COUNT_COLUMNS.filter(([, count]) => count(launch.totals) > 0);
  const columns = [...counts, ["busy", (row) => busyOf(pipesOf(row))], ["stalled", (row) => stalledOf(pipesOf(row))]];
  const hottest = Math.max(1, ...[...lines.values()].map((line) => line.critical_cycles ?? 0));

  const figure = (number) => element("span", { title: grouped(number) }, number < 1e5 ? grouped(number) : compact(number));
  const lineRow = (file, line, text, followsGap) => {
    const key = lineKey({ file, line });
    const tally = lines.get(key);
    const critical = tally?.critical_cycles ?? 0;
    const heat = { style: `background:color-mix(in srgb, var(--critical) ${(55 * critical) / hottest}%, transparent)` };
    const row = element("tr", element("td", heat, critical >= launch.cycles / 2000 && percent(critical / launch.cycles)),
      element("td.faint", String(line)), element(`td.text.wide.code${tally ? "" : ".faint"}`, { title: text }, text),
      columns.map(([, count]) => element("td", tally && count(tally) > 0 && figure(count(tally)))));
    if (critical === hottest) row.classList.add("hottest");
    if (followsGap) row.classList.add("gap");
    if (severities.has(key)) row.classList.add("flagged", severities.get(key));
    sources.rows.set(key, row);
    return row;
  };
  const rows = [...sources.files].map(([file, { name, lines: texts }]) => [
    element("tr.file", element("td.text", { colSpan: columns.length + 3 }, name)),
    [...texts].map(([line, text]) => lineRow(file, line, text, !texts.has(line - 1))),
  ]);
  const headings = element("tr", ["critical", "line", "", ...columns.map(([name]) => name)].map((name) => element("th", name)));
  return rows.length > 0 && section("Source", "Counts and cycles are totals over all cores.", null, element("div.scroll", element("table.source", headings, rows)));
}

function kernelsSection(kernels) {
  const rows = heaviest(kernels, (kernel) => kernel.cycles, MOST_ROWS).map((kernel) => [
    kernel.kernel, grouped(kernel.launches), grouped(kernel.cycles), duration(kernel.time_us)]);
  return sum(kernels.map((kernel) => kernel.launches)) > 1 && section("All launches", "", null, table(["*kernel", "launches", "cycles", "time"], rows));
}
