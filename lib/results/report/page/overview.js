// The figures, and each function's share in them.
function bar(counts) {
  return h("div", { class: "bar", "aria-hidden": "true" }, STANDINGS.filter((standing) => counts[standing] > 0)
    .map((standing) => h("span", { class: standing, style: `flex: ${counts[standing]}` })));
}

const FIGURE_COLUMNS = [{ title: "", kind: "wide" }, { title: "Coverage", kind: "number wide" },
  ...STANDINGS.map((name) => ({ title: `${SIGNS[name]} ${name}`, kind: name === "unknown" ? "number" : "number wide" }))];

function figureCells(some, ...scope) {
  const counts = tally(some);
  return [bar(counts), percent(counts), ...STANDINGS.map((standing) => countLink(counts[standing], "labels", standing, ...scope))];
}

function figureRow(kind, heading, { labels: own, findings: some }, file, name) {
  const defects = some.filter(isDefect).length;
  const scope = name ? ["file", file, "function", name] : ["file", file];
  const troubles = some.length > 0 ? h("a", { href: route("findings", "", file, name ?? "") },
    defects > 0 ? tag("defect", `${defects} of ${some.length}`) : some.length) : 0;
  return { kind, cells: [heading, ...figureCells(own, ...scope), troubles], order: { 0: name ?? file, 7: defects * 1e6 + some.length } };
}

function functionTable() {
  const groups = [...files.values()].filter((file) => file.functions.size > 0)
    .sort((a, b) => a.name.localeCompare(b.name)).map((file) => ({
      row: figureRow("file", placeLink({ file: file.name, line: 1 }, file.name), file, file.name),
      functions: [...file.functions.values()].sort((a, b) => a.line - b.line).map((own) => ({
        text: `${file.name} ${own.name}`,
        needsWork: Boolean(own.unit?.failure) || tally(own.labels).unknown > 0 || own.findings.some(isDefect),
        row: figureRow("function", [placeLink({ file: file.name, line: own.line }, own.name),
          own.unit?.failure && [" ", tag("defect", "no results")], h("span", { class: "soft home" }, file.name)], own, file.name, own.name),
      })),
    }));
  const nothing = noMatch("function");
  const filter = () => {
    for (const { row, functions } of groups) {
      for (const own of functions) own.row.element.hidden = !passesFilter(own.text) || (place.only && !own.needsWork);
      row.element.hidden = functions.every((own) => own.row.element.hidden);
    }
    nothing.hidden = groups.some(({ row }) => !row.element.hidden);
  };
  const view = card(h("div", { class: "tools" }, filterField("file or function", filter),
    h("label", {}, control("only", h("input", { type: "checkbox" }), filter), " Only those with unknown labels or defects")),
  table("functions", ["Function", ...FIGURE_COLUMNS, { title: "Findings", kind: "number" }],
    groups.flatMap((group) => [group.row, ...group.functions.map((own) => own.row)])), nothing);
  filter();
  return view;
}

function alerts() {
  const failed = report.units.filter((unit) => unit.failure);
  return [
    report.cancelled && alertCard("The run was cancelled, so these results are incomplete. The next run resumes it."),
    report.changed.length > 0 && alertCard(h("a", { href: route("changes") }, `The results of ${count(report.changed.length, "test")} have changed.`)),
    report.units.flatMap((unit) => unit.contradictions.map((wrong) =>
      alertCard(`Wrong proof: ${wrong.analyzer} called `, labelLink(unit.labels[wrong.label - 1], "a label"), " uncoverable, but ", testLink(unit, wrong.test), " covers it."))),
    failed.length > 0 && alertCard(disclosure("failures", "Some functions or files have no results",
      failed.map((unit) => [code(unit.entrypoint || unit.file), h("pre", {}, unit.failure)]))),
  ];
}

const { mutation } = report;
const hasMutants = mutation && mutation.noticed + mutation.survivors.length > 0;

function overview() {
  const all = [...labels.values()];
  const counts = tally(all);
  const figure = (heading, number, note) => card(heading, h("b", {}, number), h("span", { class: "soft" }, note));
  const counted = (standing) => countLink(counts[standing], "labels", standing);
  const criteria = [...new Set(all.map((label) => label.criterion))];
  return h("div", {}, h("h1", {}, "Overview"), alerts(),
    h("div", { class: "figures" },
      figure(tag("covered"), percent(counts), [counted("covered"), ` of ${count(counts.covered + counts.unknown, "label")} to cover`]),
      figure(tag("uncoverable"), counted("uncoverable"), "by proof"),
      figure(tag("justified"), counted("justified"), "by a person's review"),
      figure(tag("unknown"), counted("unknown"), "no test and no proof"),
      figure(tag("defect", "defects"), countLink([...findings.values()].filter(isDefect).length, "findings"),
        h("a", { href: route("findings") }, `of ${count(findings.size, "finding")}`)),
      hasMutants && figure("Mutation score", percent({ covered: mutation.noticed, unknown: mutation.survivors.length }),
        h("a", { href: route("mutants") }, count(mutation.survivors.length, "survivor")))),
    criteria.length > 1 && card(table("criteria", ["Criterion", ...FIGURE_COLUMNS],
      criteria.map((name) => [name, ...figureCells(all.filter((label) => label.criterion === name), "criterion", name)]))),
    functionTable());
}
