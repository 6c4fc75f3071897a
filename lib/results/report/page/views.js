// The smaller views.
function mutantsView() {
  if (!hasMutants) throw new Gone("It has no mutants.");
  const { noticed, equivalent, survivors } = mutation;
  return h("div", {}, h("h1", {}, "Mutants"),
    card(`The tests notice ${noticed} of ${count(noticed + survivors.length, "small change")} to the code.`,
      equivalent > 0 && ` ${equivalent} more are proved to have no effect.`),
    survivors.length > 0 && card(h("h2", {}, "No test notices these"), table("survivors", ["Place", "Function", "Change"],
      survivors.map((one) => [placeLink(one), code(one.function), h("pre", {}, `- ${one.before}\n+ ${one.after}`)]))));
}

function testView(entrypoint, name) {
  const unit = units.get(entrypoint);
  const test = unit?.tests.find((one) => nameOf(one) === name);
  if (!test) throw new Gone(`It has no test ${name}.`);
  const finding = findingOf(unit, test);
  return h("div", {}, h("h1", {}, name),
    card(h("p", {}, "A test of ", placeLink(unit, unit.entrypoint), test.file ? ", and one of your own." : `, found by ${test.analyzer}.`,
      report.changed.some((one) => one.name === test.name) && [" ", h("a", { href: route("changes") }, tag("changed"))]),
    test.requirements.length > 0 && h("p", {}, "It verifies ", h("a", { href: route("requirements") }, test.requirements.join(", ")), "."),
    finding && h("p", {}, "It shows ", h("a", { href: route("findings", finding.fingerprint) }, finding.kind), "."),
    reproducer(unit, test)),
    test.labels.length > 0 && card(h("h2", {}, `It covers ${count(test.labels.length, "label")}`),
      table("labels", ["Place", "Criterion", "Label"], test.labels.map((number) => unit.labels[number - 1])
        .map((label) => [labelLink(label, `${label.file}:${label.line}`), label.criterion, code(label.predicate)]))),
    unit.features.length > 0 && card(h("h2", {}, "Features of its unit"), h("p", {}, unit.features.join(", "))),
    unit.inferred.length > 0 && card(h("h2", {}, "Inferred of its inputs"), list(unit.inferred)));
}

function changesView() {
  const lines = (heading, some) => [h("h3", {}, heading), h("pre", {}, some.join("\n") || "(nothing)")];
  return h("div", {}, h("h1", {}, "Changes"),
    report.changed.map((test) => card(h("h2", {}, tag("changed"), ` ${test.name}`),
      lines("Inputs", test.inputs), lines("Expected", test.expected), lines("Now", test.actual),
      h("p", {}, "If the new results are right:"), copyable(`seacoral accept ${test.name}${texts.arguments}`))),
    report.retired.length > 0 && card(h("h2", {}, "Retired tests"),
      table("retired", ["Test", "Why"], report.retired.map((test) => [code(test.name), test.reason]))),
    report.staleReviews.length > 0 && card(h("h2", {}, "Stale entries of the review file"),
      table("stale", ["Entry", "About", "Why"], report.staleReviews.map((stale) => [stale.place, stale.subject, stale.reason]))));
}

function resultOf(unit, test) {
  if (report.changed.some((one) => one.entrypoint === unit.entrypoint && one.name === test.name)) return "changed";
  return findingOf(unit, test) ? "finding" : "passed";
}

const trace = [
  ...report.units.flatMap((unit) => unit.tests.flatMap((test) => test.requirements.map((id) => ({ id, unit, test })))),
  ...report.retired.flatMap((test) => test.requirements.map((id) => ({ id, test }))),
].sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));

function requirementsView() {
  return h("div", {}, h("h1", {}, "Requirements"),
    card(table("trace", ["Requirement", "Test", "Function", "Result"], trace.map(({ id, unit, test }) => unit
      ? [id, testLink(unit, test.id), placeLink(unit, unit.entrypoint), resultOf(unit, test)]
      : [id, code(test.name), test.entrypoint, "retired"]))));
}

function provenanceView() {
  const { tools, dataModel, criteria, sources: read } = report.provenance;
  return h("div", {}, h("h1", {}, "Provenance"),
    card(h("h2", {}, "Tools"), list(tools), h("h3", {}, "Data model"), h("p", {}, dataModel), h("h3", {}, "Criteria"), h("p", {}, criteria.join(", "))),
    card(h("h2", {}, "Sources"), table("sources", ["File", "SHA-256", "Flags"], read.map((one) => [one.file, code(one.sha256), code(one.flags.join(" "))]))));
}
