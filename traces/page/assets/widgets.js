// The small parts of the page. Text from the run only ever becomes text nodes, never markup.

const PIPES = ["S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX"];
const PIPE_COLOURS = {
  S: "#6b7fa3", V: "#3574e0", M: "#8d55d8", MTE1: "#cf5aa8", MTE2: "#17a085", MTE3: "#e08a1e", FIX: "#5f9f2f",
};
const STALL_COLOURS = {
  flag: "#f0b94d", barrier: "#e8875a", mutex: "#c9a227", unit_flag: "#a9c25d", other_core: "#b58ae0",
  cache_miss: "#e673a6", queue_full: "#9fb0c8", bandwidth: "#d9534f", bank_conflict: "#9c6b4e", other: "#999999",
};
const BUSY_COLOUR = "#3574e0";
const PALETTE = ["#4e79a7", "#e8892b", "#4f9d4a", "#d8565a", "#9a6fb0", "#3aa6a0", "#c9a227", "#d9719f", "#8c6d55",
  "#6a8fe0", "#8aa63b", "#7b8794"];

const nameColours = new Map();
function colourOfName(name) {
  if (!nameColours.has(name)) nameColours.set(name, PALETTE[nameColours.size % PALETTE.length]);
  return nameColours.get(name);
}

const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const grouped = (number) => Math.round(number).toLocaleString("en-US");
const percent = (share) => `${(100 * share).toFixed(share < 0.0995 && share > 0 ? 1 : 0)}%`;
const plural = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : noun.endsWith("ch") ? "es" : "s"}`;
const briefPosition = ({ file, line }) => (line ? `${file.split("/").pop()}:${line}` : "(no line)");

function scaled(number, step, units) {
  let unit = 0;
  for (; number >= step && unit + 1 < units.length; ++unit) number /= step;
  return `${Number(number.toPrecision(number < 1000 ? 3 : 4))}${units[unit]}`;
}
const compact = (number) => scaled(number, 1000, ["", "k", "M", "G", "T"]);
const byteSize = (bytes) => scaled(bytes, 1024, [" B", " KiB", " MiB", " GiB", " TiB"]);
const duration = (microseconds) => scaled(microseconds, 1000, [" \u00b5s", " ms", " s"]);

// element("td.text", {title: "..."}, children...). Empty children are skipped, and arrays are flattened.
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  for (const child of children.flat(Infinity)) {
    if (child !== undefined && child !== null && child !== false) node.append(child);
  }
  return node;
}

function section(title, hint, controls, ...content) {
  const heading = element("div.heading", element("h2", title), element("span.faint", hint), element("div.controls", controls));
  return element("section", heading, content);
}

// A heading that starts with "<" marks a column of text, and one with "*" takes the spare width.
function table(headings, rows) {
  const classes = headings.map((heading) => ({ "<": ".text", "*": ".text.wide" })[heading[0]] ?? "");
  const cells = (tag, values) => element("tr", values.map((value, i) => element(tag + classes[i], value)));
  const titles = headings.map((heading) => heading.replace(/^[<*]/, ""));
  return element("div.scroll", element("table.ruled", cells("th", titles), rows.map((row) => cells("td", row))));
}

// Each part is {share, colour, text}.
function bar(parts) {
  return element("div.bar", parts.filter((part) => part.share > 0).map((part) => {
    const piece = element("div", { style: `width:${100 * part.share}%;background:${part.colour}` });
    if (part.text) attachTooltip(piece, () => part.text);
    return piece;
  }));
}

function legend(entries) {
  return element("div.legend", entries.map(([name, colour]) => element("span", element("i", { style: `background:${colour}` }), name)));
}

// Buttons of which one is pressed. Calls `choose` with the first at once.
function tabs(names, choose) {
  const buttons = names.map((name) => element("button", name));
  for (const button of buttons) {
    button.onclick = () => {
      for (const other of buttons) other.setAttribute("aria-pressed", other === button);
      choose(button.textContent);
    };
  }
  buttons[0].onclick();
  return buttons;
}

function attachTooltip(node, textAt) {
  const tooltip = document.getElementById("tooltip");
  node.addEventListener("pointerleave", () => (tooltip.hidden = true));
  node.addEventListener("pointermove", (event) => {
    const text = event.buttons ? "" : textAt(event.offsetX, event.offsetY);
    tooltip.hidden = !text;
    tooltip.textContent = text;
    tooltip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 20))}px`;
    tooltip.style.top = `${event.clientY + (event.clientY + tooltip.offsetHeight + 30 > innerHeight ? -tooltip.offsetHeight - 10 : 18)}px`;
  });
}
