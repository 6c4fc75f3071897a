// Who decided the labels. Each counts once, so the rows add up to the overview's figures.
function analyzerTable(decided, chosen, scope) {
  const runs = chosen.flatMap((unit) => unit.analyzers).filter((run) => !run.isUnavailable);
  const tests = chosen.flatMap((unit) => unit.tests);
  const cells = (name) => {
    const isIts = (who) => name === undefined || who === name;
    const counts = tally(decided.filter((label) => isIts(label.decider)));
    const link = (standing) => countLink(counts[standing], "labels", standing, ...(name ? ["decider", name] : []), ...scope);
    return [name ?? "All", counts.covered + counts.uncoverable, link("covered"), link("uncoverable"),
      tests.filter((test) => isIts(test.file ? "your own tests" : test.analyzer)).length,
      runs.reduce((sum, run) => sum + (isIts(run.analyzer) ? run.seconds : 0), 0).toFixed(1)];
  };
  const names = new Set([...decided.map((label) => label.decider), ...runs.map((run) => run.analyzer),
    ...tests.filter((test) => !test.file).map((test) => test.analyzer)]);
  const number = (title, kind = "number") => ({ title, kind });
  const view = table("analyzers", ["Analyzer", number("Labels decided", "number wide"), number("✓ covered"), number("∅ uncoverable"),
    number("Tests kept", "number wide"), number("Seconds in this run", "number wide")], [...names].map((name) => cells(name)));
  const headings = view.querySelectorAll("thead th");
  view.firstChild.append(h("tfoot", {}, h("tr", {}, cells().map((cell, i) => h("td", { class: headings[i].className }, cell)))));
  return view;
}

function analyzersView() {
  const body = h("div");
  const show = () => {
    const unit = units.get(place.unit);
    const chosen = unit ? [unit] : report.units;
    const own = unit ? functionNamed(unit.file, functionOf(unit)).labels : [...labels.values()];
    const decided = own.filter((label) => label.decider !== undefined);
    const failures = new Set(chosen.flatMap((one) => one.analyzers.filter((run) => run.failure).map((run) => `${run.analyzer} ${run.failure}`)));
    const whyNoPlot = own.length === 0 ? "There are no labels to decide here."
      : decided.length === 0 ? "No label is decided here." : "Stored tests and proofs decide these labels, so no search is on record.";
    body.replaceChildren(h("div", {},
      card(decided.some((label) => label.views[0].advance) ? plot(curves(decided)) : h("p", {}, whyNoPlot)),
      card(analyzerTable(decided, chosen, unit ? ["file", unit.file, "function", functionOf(unit)] : [])),
      failures.size > 0 && card(h("h2", {}, "Analyzers that did not finish"), list([...failures]))));
  };
  show();
  const choice = h("select", {}, h("option", { value: "" }, "all"), [...units.keys()].map((name) => h("option", { value: name }, name)));
  return h("div", {}, h("h1", {}, "Analyzers"),
    units.size > 1 && h("div", { class: "tools" }, h("label", {}, "Function ", control("unit", choice, show))), body);
}
