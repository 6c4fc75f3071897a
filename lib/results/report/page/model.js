// The report's data, indexed, and the helpers that every view uses. Text from the user's code only
// ever enters the page as text nodes.
const report = JSON.parse(document.getElementById("report").textContent);
const texts = JSON.parse(document.getElementById("texts").textContent);
const sources = new Map(texts.sources);
const testCode = new Map(texts.code);

const STANDINGS = ["covered", "proved", "justified", "open"];
const GRADES = ["DEFECT", "PRECONDITION", "RESOURCE"];
const SIGNS = {
  covered: "✓", proved: "∅", justified: "§", open: "?", accepted: "§", changed: "≠",
  defect: "✕", precondition: "△", resource: "◔",
};

function standingOf(label) {
  if (label.overall === "COVERED") return "covered";
  if (label.overall === "UNCOVERABLE") return "proved";
  return label.justification ? "justified" : "open";
}

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

// Several units may have one label or one finding. Each is kept once, by fingerprint.
const labels = new Map();
const findings = new Map();
const files = new Map();

function fileNamed(name) {
  return entryOf(files, name, () => ({ name, labels: [], findings: [], functions: new Map() }));
}

function functionNamed(file, name, line) {
  return entryOf(fileNamed(file).functions, name, () => ({ name, line, labels: [], findings: [] }));
}

report.units.forEach((unit, index) => {
  unit.index = index;
  if (unit.entrypoint) {
    const own = functionNamed(unit.file, unit.entrypoint.split(":").pop(), unit.line);
    Object.assign(own, { line: unit.line, unit });
  }
  for (const label of unit.labels) {
    entryOf(labels, label.fingerprint, () => {
      const merged = { ...label, standing: standingOf(label), views: [] };
      fileNamed(label.file).labels.push(merged);
      functionNamed(label.file, label.function, label.line).labels.push(merged);
      return merged;
    }).views.push({ unit, label });
  }
});
for (const [unitIndex, findingIndex] of texts.findings) {
  const unit = report.units[unitIndex];
  const finding = { ...unit.findings[findingIndex], unit };
  findings.set(finding.fingerprint, finding);
  fileNamed(finding.file).findings.push(finding);
  files.get(finding.file).functions.get(finding.stack[0]?.function)?.findings.push(finding);
}
for (const file of files.values()) {
  file.labels.sort((a, b) => a.line - b.line || a.column - b.column);
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

const code = (text) => h("code", {}, text);
const list = (items) => h("ul", {}, items.map((item) => h("li", {}, item)));
const card = (...children) => h("section", { class: "card" }, children);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const route = (...parts) => "#/" + parts.map(encodeURIComponent).join("/");
const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + ".";

function tag(kind, text = kind) {
  return h("span", { class: `tag ${kind}` }, `${SIGNS[kind]} ${text}`);
}

function table(headings, rows, numbersFrom = Infinity) {
  const style = (i) => ({ class: i >= numbersFrom && "number" });
  return h("div", { class: "scroll" }, h("table", {},
    h("thead", {}, h("tr", {}, headings.map((text, i) => h("th", style(i), text)))),
    h("tbody", {}, rows.map((row) =>
      row instanceof Node ? row : h("tr", {}, row.map((cell, i) => h("td", style(i), cell)))))));
}

function placeLink({ file, line }, text = `${file}:${line}`) {
  return h("a", { href: route("source", file, line) }, text);
}

function labelLink(label, ...text) {
  return h("a", { href: route("source", label.file, label.line, label.fingerprint) }, text);
}

const testOf = (unit, id) => unit.tests.find((test) => test.id === id);

function testLink(unit, id) {
  const test = testOf(unit, id);
  return h("a", { href: route("test", unit.index, id) }, code(test.name || test.file));
}

function reviewNote(verb, review) {
  const more = [review.date, review.approver && `approved by ${review.approver}`].filter(Boolean);
  return h("p", {}, `${verb} by ${review.author}: `, h("q", {}, review.reason),
    more.length > 0 && ` (${more.join(", ")})`);
}
