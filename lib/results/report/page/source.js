// A source file with each label's verdict in place.
function marksOf(file) {
  const marks = new Map();
  const hasSeveral = report.provenance.criteria.length > 1;
  const add = (line, kind, href, ...text) => entryOf(marks, line, () => []).push(
    h("a", { class: `tag ${kind}`, "data-kind": kind, href }, `${SIGNS[kind]} `, text));
  for (const label of file.labels) {
    add(label.line, label.standing, route("source", file.name, label.line, label.fingerprint),
      label.standing, hasSeveral && ` (${label.criterion})`, " ", code(label.predicate));
  }
  for (const finding of file.findings) {
    const kind = finding.acceptance ? "accepted" : finding.grade.toLowerCase();
    add(finding.line, kind, route("findings", finding.fingerprint), kind, " ", code(finding.kind));
  }
  return marks;
}

function listing(file) {
  const marks = marksOf(file);
  const lines = [...sources.get(file.name)];
  for (const line of marks.keys()) while (lines.length < line) lines.push("");
  return h("div", { class: "card listing" }, lines.map((text, index) => {
    const own = marks.get(index + 1) ?? [];
    const worst = ["defect", "unknown", "justified", "uncoverable", "covered"]
      .find((kind) => own.some((mark) => mark.dataset.kind === kind));
    const indent = text.match(/^\s*/)[0].replaceAll("\t", "    ").length;
    return h("div", { class: `line ${worst ?? ""}`, id: `L${index + 1}`, tabindex: -1 },
      h("span", {}, index + 1),
      h("span", { class: "text" }, text),
      own.length > 0 && h("span", { class: "marks", style: `--indent: ${Math.min(indent, 40)}ch` }, own));
  }));
}

// Going from label to label keeps the listing, and with it the reader's place.
let shown = null;

function sourceView(name, line, fingerprint) {
  const label = labels.get(fingerprint);
  // The label may have moved since the link was made.
  if (label) ({ file: name, line } = label);
  if (!sources.has(name)) throw new Gone(`It has no file ${name}.`);
  if (shown?.file.name !== name) {
    const file = fileNamed(name);
    const panel = h("aside", { class: "card", id: "details", "aria-live": "polite" });
    shown = { file, panel, view: h("div", { class: "source" }, h("h1", {}, name), listing(file)) };
  }
  const { panel, view } = Object.assign(shown, { label, line: Number(line) });
  view.querySelector(".here")?.classList.remove("here");
  view.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = view.querySelector(`#L${shown.line || 1}`);
  row?.classList.add("here");
  const mark = label && [...row.querySelectorAll("a")].find((one) => one.hash.endsWith(fingerprint));
  mark?.setAttribute("aria-current", "true");
  const gone = fingerprint && !label ? "label" : !row && "line";
  panel.replaceChildren(h("div", {}, gone && alertCard(`The link is to a ${gone} that this report does not have. The code may have changed.`), labelDetails(label)));
  panel.scrollTop = 0;
  // There Tab gets to it next, and on a narrow screen it covers nothing.
  if (row && fingerprint) row.after(panel);
  else view.firstChild.after(panel);
  return { view, target: mark ?? row, isAlwaysShown: true };
}

function stepToLabel(step) {
  if (!shown?.view.isConnected) return;
  const order = step > 0 ? shown.file.labels : [...shown.file.labels].reverse();
  const start = shown.label ? order.indexOf(shown.label) + 1
    : order.findIndex((label) => step * (label.line - shown.line) >= 0);
  const next = order.slice(Math.max(start, 0)).concat(order).find((label) => label.standing !== "covered");
  if (next) location.hash = labelLink(next).hash;
}
