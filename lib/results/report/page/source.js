// A source file with each label's verdict in place, and beside it all that is known of one label.
const LINES_PER_CHUNK = 100;
const MOST_WITNESSES = 8;

function pairTable(unit, pair) {
  return [
    h("h3", {}, "Independence pair"),
    table(["Conditions", "Decision", "Test"], pair.map((half) =>
      [code(half.values), String(half.outcome), testLink(unit, half.test)])),
    h("p", { class: "soft" }, "Conditions go from left to right; - is one that is skipped."),
  ];
}

function coveredDetails(label) {
  const views = label.views.filter((view) => view.label.verdict === "COVERED");
  const paired = views.find((view) => view.label.pair.length > 0);
  if (paired) return pairTable(paired.unit, paired.label.pair);
  const witnesses = views.flatMap(({ unit, label: own }) => own.witnesses.map((id) => [unit, id]));
  return [
    h("h3", {}, "Covered by"),
    list(witnesses.slice(0, MOST_WITNESSES).map(([unit, id]) =>
      [testLink(unit, id), h("div", { class: "soft" }, testOf(unit, id).inputs)])),
    witnesses.length > MOST_WITNESSES && h("p", {}, `and ${witnesses.length - MOST_WITNESSES} more`),
  ];
}

function proofDetails(label) {
  return label.views.filter((view) => view.label.verdict === "UNCOVERABLE").map((view) => [
    h("h3", {}, "Proof"),
    h("p", {}, `${view.label.analyzer} proved that no legal call of `, code(view.unit.entrypoint),
      " covers it", view.label.reason ? `: ${view.label.reason}.` : "."),
    view.label.assumptions.length > 0 && [h("h3", {}, "It assumes"), list(view.label.assumptions)],
  ]);
}

function openDetails(label) {
  const unknown = label.views.filter((view) => view.label.verdict === "UNKNOWN");
  const reasons = [...new Set(unknown.map((view) => view.label.reason))];
  return [
    h("h3", {}, "Why it is open"),
    reasons.length > 0 ? list(reasons.map(sentence)) : h("p", {}, "It is proved for some callers only."),
    label.standing === "open" && [
      h("h3", {}, "What to try"),
      list([
        "Change the option or mend the finding that the reason names.",
        ["Search for longer, with ", code("--time"), ", or with another ", code("--seed"), "."],
        ["If no caller can get here, say why:",
          h("pre", {}, `seacoral review ${label.fingerprint} --reason '…'`)],
      ]),
    ],
  ];
}

function labelDetails(label) {
  if (!label) {
    return [
      h("h2", {}, "Labels"),
      h("p", {}, "Choose a label to see its tests, its proof, or why it is open."),
      h("p", {}, STANDINGS.map((standing) => [tag(standing), " "])),
      h("p", { class: "soft" }, h("kbd", {}, "n"), " and ", h("kbd", {}, "p"),
        " go to the next and previous label that is not covered."),
    ];
  }
  return [
    h("h2", {}, tag(label.standing), " ", code(label.predicate)),
    h("p", { class: "soft" }, `${label.criterion} label in `, code(label.function), `, line ${label.line}`),
    label.justification && [h("h3", {}, "Justified, not proved"), reviewNote("Justified", label.justification)],
    label.standing === "covered" ? coveredDetails(label) : proofDetails(label),
    label.overall === "UNKNOWN" && openDetails(label),
  ];
}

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
  const lines = [...(sources.get(file.name) ?? [])];
  for (const line of marks.keys()) while (lines.length < line) lines.push("");
  const element = h("div", { class: "card listing" });
  lines.forEach((text, index) => {
    if (index % LINES_PER_CHUNK === 0) element.append(h("div", { class: "chunk" }));
    const own = marks.get(index + 1) ?? [];
    const worst = ["defect", "open", "justified", "proved", "covered"]
      .find((kind) => own.some((mark) => mark.dataset.kind === kind));
    const indent = text.match(/^\s*/)[0].replaceAll("\t", "    ").length;
    element.lastChild.append(h("div", { class: `line ${worst ?? ""}`, id: `L${index + 1}` },
      h("span", {}, index + 1),
      h("span", { class: "text" }, text),
      own.length > 0 && h("span", { class: "marks", style: `margin-left: ${Math.min(indent, 40)}ch` }, own)));
  });
  return element;
}

// Going from label to label keeps the listing, and with it the reader's place.
let shown = null;

function sourceView(name, line, fingerprint) {
  if (shown?.file.name !== name) {
    const file = fileNamed(name);
    const panel = h("aside", { class: "card", id: "details", tabindex: -1, "aria-live": "polite" });
    const view = h("div", {}, h("h1", {}, name), h("div", { class: "split" }, listing(file), panel));
    shown = { file, panel, view };
  }
  const { panel, view } = shown;
  shown.label = labels.get(fingerprint);
  shown.line = Number(line);
  panel.replaceChildren(h("div", {}, labelDetails(shown.label)));
  view.querySelector(".here")?.classList.remove("here");
  view.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = view.querySelector(`#L${shown.line}`);
  row?.classList.add("here");
  const marks = [...(row?.querySelectorAll("a") ?? [])];
  marks.find((mark) => fingerprint && mark.hash.endsWith(fingerprint))?.setAttribute("aria-current", "true");
  return { view, target: row, focus: shown.label ? panel : null };
}

function stepToLabel(step) {
  if (!shown?.view.isConnected) return;
  const order = step > 0 ? shown.file.labels : [...shown.file.labels].reverse();
  const start = shown.label ? order.indexOf(shown.label) + 1
    : order.findIndex((label) => step * (label.line - shown.line) >= 0);
  const next = order.slice(Math.max(start, 0)).concat(order).find((label) => label.standing !== "covered");
  if (next) location.hash = labelLink(next).hash;
}
