// Puts the page together, for one launch at a time.

const run = JSON.parse(document.getElementById("run").textContent);
const sources = new Sources(run.sources);

function outcome() {
  const count = (severity) => run.findings.filter((finding) => finding.severity === severity).length;
  const pills = [
    ...["error", "warning"].filter(count).map((severity) => element(`span.pill.${severity}`, plural(count(severity), severity))),
    run.program_status !== 0 && element("span.pill.error", `the program failed with status ${run.program_status}`),
  ].filter(Boolean);
  return [pills.length ? pills : element("span.pill.clean", "clean"), run.suppressed > 0 && element("span.pill.note", `${run.suppressed} suppressed`)];
}

function launchChoice(index) {
  const choice = element("select", { ariaLabel: "Kernel" }, run.launches.map((launch) => element("option", launch.kernel)));
  choice.selectedIndex = index;
  choice.onchange = () => showLaunch(choice.selectedIndex);
  return choice;
}

function launchParts(index) {
  const launch = run.launches[index];
  const data = decodeTimeline(JSON.parse(document.querySelectorAll(".timeline-data")[index].textContent));
  const viewport = new Viewport(launch.cycles);
  const launches = sum(run.kernels.map((kernel) => kernel.launches));
  const cores = launch.sides.map((side) => `${side.cores} ${side.name}`).join(" + ");
  const facts = [run.part, plural(launch.blocks, "block"), cores, launches > 1 && `launch ${data.launch} of ${grouped(launches)}`];
  launch.regions.forEach((region) => colourOfName(region.name));
  document.title = `${launch.kernel} on ${run.chip} \u00b7 ascsim`;
  return [
    element("header", element("h1", launch.kernel), outcome(), element("span.faint", facts.filter(Boolean).join(" \u00b7 ")),
      run.launches.length > 1 ? launchChoice(index) : element("span.faint", "ascsim")),
    element("p.verdict", launch.verdict),
    figures(launch, run),
    findingsSection(run.findings, sources),
    timelineSection(viewport, data, (position) => sources.line(position)),
    element("div.columns",
      element("div.column", stallsSection(launch), trafficSection(launch, sources)),
      element("div.column", criticalSection(launch, sources))),
    ubSection(viewport, data),
    sourceSection(launch, run.findings, sources),
    waitsSection(launch, sources),
  ];
}

function showLaunch(index) {
  const parts = index < run.launches.length ? launchParts(index) : [
    element("header", element("h1", "No launch to show"), outcome(), element("span.faint", "ascsim")),
    findingsSection(run.findings, sources),
  ];
  document.getElementById("page").replaceChildren(element("div", parts, kernelsSection(run.kernels), notesSection(run.findings, sources)));
  const hottest = document.querySelector(".hottest");
  if (hottest) hottest.closest(".scroll").scrollTop = hottest.offsetTop - 240;
}

showLaunch(0);
