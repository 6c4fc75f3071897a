// The report's data, indexed.
const report = JSON.parse(document.getElementById("report").textContent);
const texts = JSON.parse(document.getElementById("texts").textContent);
const sources = new Map(texts.sources);
const testCode = new Map(texts.code);
const messages = new Map(texts.messages);

const STANDINGS = ["covered", "uncoverable", "justified", "unknown"];

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

// Several units may have one label or one finding. Each is kept once, by fingerprint.
const labels = new Map();
const findings = new Map();
const files = new Map();
const units = new Map(report.units.filter((unit) => unit.entrypoint).map((unit) => [unit.entrypoint, unit]));

const functionOf = (unit) => unit.entrypoint.split(":").pop();
const testOf = (unit, id) => unit.tests.find((test) => test.id === id);
const nameOf = (test) => test.name || test.file;
const isDefect = (finding) => finding.grade === "DEFECT" && !finding.acceptance;
const findingOf = (unit, test) => unit.findings.find((one) => one.test === test.id || one.moreTests.includes(test.id));

// The finding that has this place, be it the first or another.
function findingAt(fingerprint) {
  return findings.get(fingerprint)
    ?? [...findings.values()].find((one) => one.also.some((other) => other.fingerprint === fingerprint));
}

function fileNamed(name) {
  return entryOf(files, name, () => ({ name, labels: [], findings: [], functions: new Map() }));
}

function functionNamed(file, name, line) {
  return entryOf(fileNamed(file).functions, name, () => ({ name, line, labels: [], findings: [] }));
}

for (const unit of report.units) {
  if (unit.entrypoint) Object.assign(functionNamed(unit.file, functionOf(unit), unit.line), { line: unit.line, unit });
  const advances = new Map(unit.timeline.flatMap((advance) => advance.decided.map((id) => [id, advance])));
  for (const label of unit.labels) {
    const { views } = entryOf(labels, label.fingerprint, () => {
      const isJustified = label.overall === "UNKNOWN" && label.justification;
      const merged = { ...label, standing: isJustified ? "justified" : label.overall.toLowerCase(), views: [] };
      fileNamed(label.file).labels.push(merged);
      functionNamed(label.file, label.function, label.line).labels.push(merged);
      return merged;
    });
    // What a function's own unit says of a label comes before what its callers say.
    const isOwn = unit.file === label.file && functionOf(unit) === label.function;
    views[isOwn ? "unshift" : "push"]({ unit, label, advance: advances.get(label.id) });
  }
}
for (const label of labels.values()) {
  label.views = label.views.filter((view) => view.label.verdict === label.overall)
    .concat(label.views.filter((view) => view.label.verdict !== label.overall));
  if (label.overall === "UNKNOWN") continue;
  const [{ unit, label: own, advance }] = label.views;
  const test = testOf(unit, own.witnesses[0]);
  label.decider = own.analyzer ?? advance?.analyzer ?? (test.file ? "your own tests" : test.analyzer);
  label.seconds = advance?.seconds ?? 0;
}
for (const [unitIndex, findingIndex] of texts.findings) {
  const unit = report.units[unitIndex];
  const finding = { ...unit.findings[findingIndex], unit };
  finding.function = finding.stack[0]?.function ?? functionOf(unit);
  // Two findings may share their first place, and differ in another.
  finding.fingerprint = [finding, ...finding.also].find((one) => !findings.has(one.fingerprint)).fingerprint;
  findings.set(finding.fingerprint, finding);
  fileNamed(finding.file).findings.push(finding);
  functionNamed(finding.file, finding.function, finding.line).findings.push(finding);
}
for (const file of files.values()) {
  file.labels.sort((a, b) => a.line - b.line || a.column - b.column);
}

function tally(some) {
  const counts = { covered: 0, uncoverable: 0, justified: 0, unknown: 0 };
  for (const label of some) counts[label.standing]++;
  return counts;
}

// As the gates and the summary have it. Only the whole is 100%.
function percent({ covered, unknown }) {
  if (covered + unknown === 0) return "–";
  return `${Math.min(100 * covered / (covered + unknown), unknown > 0 ? 99.9 : 100).toFixed(1)}%`;
}
