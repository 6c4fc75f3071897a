// The other views, and the way between them.
function tally(some) {
  const counts = { covered: 0, proved: 0, justified: 0, open: 0 };
  for (const label of some) counts[label.standing]++;
  return counts;
}

// As the gates count it. Only the whole is 100%.
function percent({ covered, open }) {
  return covered + open === 0 ? "–" : `${Math.floor(1000 * covered / (covered + open)) / 10}%`;
}

function bar(counts) {
  return h("div", { class: "bar", "aria-hidden": "true" }, STANDINGS.filter((standing) => counts[standing] > 0)
    .map((standing) => h("span", { class: standing, style: `flex: ${counts[standing]}` })));
}

const isDefect = (finding) => finding.grade === "DEFECT" && !finding.acceptance;
const COLUMNS = ["", "Coverage", ...STANDINGS.map((name) => `${SIGNS[name]} ${name}`)];

function figureRow(kind, heading, some, ...more) {
  const counts = tally(some);
  return h("tr", { class: kind }, h("th", { scope: "row" }, heading), h("td", {}, bar(counts)),
    [percent(counts), ...STANDINGS.map((standing) => counts[standing]), ...more]
      .map((cell) => h("td", { class: "number" }, cell)));
}

function functionRows() {
  const troubles = (some) => {
    const defects = some.filter(isDefect).length;
    return defects > 0 ? tag("defect", `${defects} of ${some.length}`) : some.length;
  };
  return [...files.values()].filter((file) => file.functions.size > 0)
    .sort((a, b) => a.name.localeCompare(b.name)).map((file) => ({
      row: figureRow("file", placeLink({ file: file.name, line: 1 }, file.name), file.labels, troubles(file.findings)),
      functions: [...file.functions.values()].sort((a, b) => a.line - b.line).map((own) => ({
        text: `${file.name} ${own.name}`.toLowerCase(),
        needsWork: Boolean(own.unit?.failure) || tally(own.labels).open > 0 || own.findings.some(isDefect),
        row: figureRow("function",
          [placeLink({ file: file.name, line: own.line }, own.name), own.unit?.failure && [" ", tag("defect", "no results")]],
          own.labels, troubles(own.findings)),
      })),
    }));
}

function functionTable() {
  const groups = functionRows();
  const filter = () => {
    for (const { row, functions } of groups) {
      for (const own of functions) {
        own.row.hidden = !own.text.includes(words.value.toLowerCase()) || (only.checked && !own.needsWork);
      }
      row.hidden = functions.every((own) => own.row.hidden);
    }
  };
  const words = h("input", { type: "search", id: "filter", placeholder: "Filter ( / )", "aria-label": "Filter by file or function", oninput: filter });
  const only = h("input", { type: "checkbox", onchange: filter });
  return card(h("div", { class: "tools" }, words, h("label", {}, only, " Only those with open labels or defects")),
    table(["File and function", ...COLUMNS, "Findings"], groups.flatMap((group) => [group.row, ...group.functions.map((own) => own.row)]), 2));
}

function alerts() {
  const alert = (...children) => h("section", { class: "card alert" }, children);
  return [
    report.cancelled && alert("The run was cancelled, so these results are incomplete."),
    report.changed.length > 0 && alert(h("a", { href: route("changes") }, `The results of ${count(report.changed.length, "test")} have changed.`)),
    report.units.flatMap((unit) => unit.contradictions.map((wrong) =>
      alert(`Wrong proof: ${wrong.analyzer} called `, labelLink(unit.labels[wrong.label - 1], "a label"), " uncoverable, but ", testLink(unit, wrong.test), " covers it."))),
    report.units.some((unit) => unit.failure) && alert(h("details", {}, h("summary", {}, "Some functions or files have no results"),
      report.units.filter((unit) => unit.failure).map((unit) => [code(unit.entrypoint || unit.file), h("pre", {}, unit.failure)]))),
  ];
}

const { mutation } = report;
const hasMutants = mutation && mutation.noticed + mutation.survivors.length > 0;

function mutantsView() {
  const { noticed, equivalent, survivors } = mutation;
  return h("div", {}, h("h1", {}, "Mutants"),
    card(`The tests notice ${noticed} of ${count(noticed + survivors.length, "small change")} to the code.`,
      equivalent > 0 && ` ${equivalent} more are proved to have no effect.`),
    survivors.length > 0 && card(h("h2", {}, "No test notices these"), table(["Place", "Function", "Change"],
      survivors.map((one) => [placeLink(one), code(one.function), h("pre", {}, `- ${one.before}\n+ ${one.after}`)]))));
}

function overview() {
  const all = [...labels.values()];
  const counts = tally(all);
  const figure = (heading, number, note) => card(heading, h("b", {}, number), h("span", { class: "soft" }, note));
  const criteria = [...new Set(all.map((label) => label.criterion))];
  return h("div", {}, h("h1", {}, "Overview"), alerts(),
    h("div", { class: "figures" },
      figure(tag("covered"), percent(counts), `${counts.covered} of ${count(counts.covered + counts.open, "label")} to cover`),
      figure(tag("proved"), counts.proved, "uncoverable, by proof"),
      figure(tag("justified"), counts.justified, "by a person's review"),
      figure(tag("open"), counts.open, "no test and no proof"),
      figure(tag("defect", "defects"), [...findings.values()].filter(isDefect).length,
        h("a", { href: route("findings") }, `of ${count(findings.size, "finding")}`)),
      hasMutants && figure("Mutation score", percent({ covered: mutation.noticed, open: mutation.survivors.length }),
        h("a", { href: route("mutants") }, count(mutation.survivors.length, "survivor")))),
    criteria.length > 1 && card(table(["Criterion", ...COLUMNS],
      criteria.map((name) => figureRow("", name, all.filter((label) => label.criterion === name))), 2)),
    functionTable());
}

function reproducer(unit, test) {
  const text = testCode.get(`${unit.entrypoint} ${test.name}`);
  return text && h("pre", { tabindex: 0 }, text);
}

function findingCard(finding) {
  const test = testOf(finding.unit, finding.test);
  return h("section", { class: "card", id: finding.fingerprint, tabindex: -1 },
    h("h2", {}, tag(finding.grade.toLowerCase()), finding.acceptance && [" ", tag("accepted")], ` ${finding.kind} at `, placeLink(finding)),
    h("p", {}, sentence(finding.explanation)),
    finding.acceptance && reviewNote("Accepted", finding.acceptance),
    h("p", {}, testLink(finding.unit, test.id), test.inputs && [" shows it with ", code(test.inputs)]),
    finding.also.length > 0 && h("p", {}, "It also shows at", finding.also.map((other) => [" ", placeLink(other)])),
    finding.remedy && [h("p", {}, "To rule it out, run ", code("seacoral assume"), " or configure:"), h("pre", {}, finding.remedy)],
    h("h3", {}, "Stack"),
    h("ol", {}, finding.stack.map((frame) => h("li", {}, code(frame.function), " at ", placeLink(frame)))),
    h("details", {}, h("summary", {}, "Reproducer"), reproducer(finding.unit, test),
      h("p", { class: "soft" }, code("make findings"), " runs it under the sanitizers. ",
        code(`seacoral review ${finding.fingerprint} --reason '…'`), " accepts it.")));
}

function findingsView(fingerprint) {
  const rank = (finding) => GRADES.indexOf(finding.grade) + (finding.acceptance ? GRADES.length : 0);
  const all = [...findings.values()].sort((a, b) => rank(a) - rank(b) || a.file.localeCompare(b.file) || a.line - b.line);
  const cards = all.map(findingCard);
  const target = cards.find((one) => one.id === fingerprint);
  return { view: h("div", {}, h("h1", {}, "Findings"), all.length > 0 ? cards : card("No test ran into a runtime error.")), target, focus: target };
}

function testView(index, id) {
  const unit = report.units[index];
  const test = testOf(unit, Number(id));
  const finding = unit.findings.find((one) => one.test === test.id || one.moreTests.includes(test.id));
  return h("div", {}, h("h1", {}, test.name || test.file),
    card(h("p", {}, "A test of ", placeLink(unit, unit.entrypoint), test.file ? ", and one of your own." : `, found by ${test.analyzer}.`,
      report.changed.some((one) => one.name === test.name) && [" ", h("a", { href: route("changes") }, tag("changed"))]),
    test.requirements.length > 0 && h("p", {}, "It verifies ", h("a", { href: route("requirements") }, test.requirements.join(", ")), "."),
    finding && h("p", {}, "It shows ", h("a", { href: route("findings", finding.fingerprint) }, finding.kind), "."),
    reproducer(unit, test)),
    test.labels.length > 0 && card(h("h2", {}, `It covers ${count(test.labels.length, "label")}`),
      table(["Place", "Criterion", "Label"], test.labels.map((number) => unit.labels[number - 1])
        .map((label) => [labelLink(label, `${label.file}:${label.line}`), label.criterion, code(label.predicate)]))),
    unit.features.length > 0 && card(h("h2", {}, "Features of its unit"), h("p", {}, unit.features.join(", "))),
    unit.inferred.length > 0 && card(h("h2", {}, "Inferred of its inputs"), list(unit.inferred)));
}

function changesView() {
  const lines = (heading, some) => [h("h3", {}, heading), h("pre", {}, some.join("\n") || "(nothing)")];
  return h("div", {}, h("h1", {}, "Changes"),
    report.changed.map((test) => card(h("h2", {}, tag("changed"), ` ${test.name}`),
      lines("Inputs", test.inputs), lines("Expected", test.expected), lines("Now", test.actual),
      h("p", {}, "If the new results are right: ", code(`seacoral accept ${test.name}`)))),
    report.retired.length > 0 && card(h("h2", {}, "Retired tests"),
      table(["Test", "Why"], report.retired.map((test) => [code(test.name), test.reason]))),
    report.staleReviews.length > 0 && card(h("h2", {}, "Stale entries of the review file"),
      table(["Entry", "About", "Why"], report.staleReviews.map((stale) => [stale.place, stale.subject, stale.reason]))));
}

function resultOf(unit, test) {
  if (report.changed.some((one) => one.entrypoint === unit.entrypoint && one.name === test.name)) return "changed";
  return unit.findings.some((one) => one.test === test.id || one.moreTests.includes(test.id)) ? "finding" : "passed";
}

const trace = [
  ...report.units.flatMap((unit) => unit.tests.flatMap((test) => test.requirements.map((id) => ({ id, unit, test })))),
  ...report.retired.flatMap((test) => test.requirements.map((id) => ({ id, test }))),
].sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));

function requirementsView() {
  return h("div", {}, h("h1", {}, "Requirements"),
    card(table(["Requirement", "Test", "Function", "Result"], trace.map(({ id, unit, test }) => unit
      ? [id, testLink(unit, test.id), placeLink(unit, unit.entrypoint), resultOf(unit, test)]
      : [id, code(test.name), test.entrypoint, "retired"]))));
}

function provenanceView() {
  const { tools, dataModel, criteria, sources: read } = report.provenance;
  return h("div", {}, h("h1", {}, "Provenance"),
    card(h("h2", {}, "Tools"), list(tools), h("h3", {}, "Data model"), h("p", {}, dataModel), h("h3", {}, "Criteria"), h("p", {}, criteria.join(", "))),
    card(h("h2", {}, "Sources"), table(["File", "SHA-256", "Flags"], read.map((one) => [one.file, code(one.sha256), code(one.flags.join(" "))]))));
}

const changeCount = report.changed.length + report.retired.length + report.staleReviews.length;
let keptOverview = null; // With its filter.
const VIEWS = new Map([
  ["", { title: "Overview", make: () => (keptOverview ??= overview()) }],
  ["findings", { title: `Findings (${findings.size})`, make: findingsView }],
  ["mutants", { title: hasMutants && "Mutants", make: mutantsView }],
  ["changes", { title: changeCount > 0 && `Changes (${changeCount})`, make: changesView }],
  ["requirements", { title: trace.length > 0 && "Requirements", make: requirementsView }],
  ["analyzers", { title: "Analyzers", make: analyzersView }],
  ["provenance", { title: "Provenance", make: provenanceView }],
  ["source", { make: sourceView }],
  ["test", { make: testView }],
]);

function navigate() {
  const main = document.getElementById("main");
  let made;
  let name = "";
  try {
    const parts = location.hash.slice(2).split("/").map(decodeURIComponent);
    name = parts.shift();
    made = VIEWS.get(name).make(...parts);
  } catch (error) {
    console.error(error);
    made = card("This report has no such page.");
  }
  const { view, target, focus } = made instanceof Node ? { view: made } : made;
  const isNew = main.firstChild !== view;
  if (isNew) main.replaceChildren(view);
  document.getElementById("views").replaceChildren(...[...VIEWS].filter(([, one]) => one.title)
    .map(([key, one]) => h("a", { href: route(key), "aria-current": key === name && "page" }, one.title)));
  document.title = `${view.querySelector("h1")?.textContent ?? "Report"} · ${texts.title} · SeaCoral`;
  (focus ?? main).focus({ preventScroll: true });
  if (isNew) scrollTo(0, 0);
  const box = target?.getBoundingClientRect();
  if (box && (box.top < 60 || box.bottom > innerHeight * 0.8)) target.scrollIntoView({ block: "center" });
}

addEventListener("hashchange", navigate);
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  if (event.key === "n" || event.key === "p") stepToLabel(event.key === "n" ? 1 : -1);
  if (event.key === "/" && document.getElementById("filter")) {
    event.preventDefault();
    document.getElementById("filter").focus();
  }
});
document.getElementById("title").textContent = texts.title;
navigate();
