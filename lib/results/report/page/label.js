// All that is known of one label.
const MOST_WITNESSES = 8;

const witness = (unit, id) => [testLink(unit, id), h("div", { class: "soft" }, testOf(unit, id).inputs)];

function pairTable(unit, pair) {
  return [
    h("h3", {}, "Independence pair"),
    table("pair", ["Conditions", "Decision", "Test"], pair.map((half) =>
      [code(half.values), String(half.outcome), testLink(unit, half.test)])),
    h("p", { class: "soft" }, "Conditions go from left to right; - is one that is skipped."),
  ];
}

function coveredDetails(label) {
  const views = label.views.filter((view) => view.label.verdict === "COVERED");
  const paired = views.find((view) => view.label.pair.length > 0);
  if (paired) return pairTable(paired.unit, paired.label.pair);
  const all = views.flatMap(({ unit, label: own }) => own.witnesses.map((id) => witness(unit, id)));
  const more = all.splice(MOST_WITNESSES);
  return [
    h("h3", {}, "Covered by"), list(all),
    more.length > 0 && disclosure(`tests of ${label.fingerprint}`, `and ${more.length} more`, list(more)),
  ];
}

function proofDetails(label) {
  const proof = ({ unit, label: own }) => [
    h("p", {}, `${own.analyzer} proved that no legal call of `, code(unit.entrypoint),
      " covers it", own.reason ? `: ${own.reason}.` : "."),
    own.assumptions.length > 0 && [h("h3", {}, "It assumes"), list(own.assumptions)],
  ];
  const proofs = label.views.filter((view) => view.label.verdict === "UNCOVERABLE").map(proof);
  const first = label.overall === "UNCOVERABLE" ? [h("h3", {}, "Proof"), proofs.shift()] : [];
  return [first, proofs.length > 0 && disclosure(`proofs of ${label.fingerprint}`, `Proved for ${count(proofs.length, "caller")}`, proofs)];
}

function nearestDetails({ nearest }) {
  if (!nearest) return [];
  return [
    h("h3", {}, "Nearest test"),
    h("p", {}, nearest.isBeside ? "Tests get to this very place, and cover " : "No test gets this far. The nearest covers ",
      labelLink(labels.get(nearest.label), code(nearest.predicate), ` on line ${nearest.line}`), ":"),
    list([witness(units.get(nearest.entrypoint), nearest.test)]),
  ];
}

function unknownDetails(label) {
  const [{ unit, label: own }] = label.views;
  const heading = h("h3", {}, "Why it is unknown");
  if (unit.failure) return [heading, h("p", {}, code(unit.entrypoint), " has no results:"), h("pre", {}, unit.failure)];
  if (!own.advice) return [heading, h("p", {}, "It is proved uncoverable for some callers only. Test its own function too.")];
  const { behind, finding, needsFault, steps } = own.advice;
  const fault = findingAt(finding);
  const links = [
    behind && h("li", {}, "Start with ", labelLink(labels.get(behind), code(labels.get(behind).predicate)), ", which comes first."),
    fault && h("li", {}, "See the finding ", h("a", { href: route("findings", fault.fingerprint) }, fault.kind), "."),
  ];
  return [
    heading, needsFault && h("p", {}, h("b", {}, "Only a faulting run can meet it.")), h("p", {}, sentence(own.reason)),
    nearestDetails(own.advice),
    steps.length > 0 && [h("h3", {}, "What to try"), h("ol", {}, links, steps.map((step) => h("li", {}, prose(step.text),
      step.configuration && [h("div", { class: "soft" }, "In seacoral.toml:"), copyable(step.configuration)],
      step.command && copyable(step.command))))],
  ];
}

function labelDetails(label) {
  if (!label) {
    return [
      h("h2", {}, "Labels"),
      h("p", {}, "Choose a label to see its tests, its proof, or why it is unknown."),
      h("p", {}, STANDINGS.map((standing) => [tag(standing), " "])),
      h("p", { class: "soft" }, h("kbd", {}, "n"), " and ", h("kbd", {}, "p"),
        " go to the next and previous label that is not covered."),
    ];
  }
  return [
    h("h2", {}, tag(label.standing), " ", code(label.predicate)),
    h("p", { class: "soft" }, `${label.criterion} label in `, code(label.function), `, line ${label.line}`),
    label.justification && [h("h3", {}, "Justified, not proved"), reviewNote("Justified", label.justification)],
    label.overall === "UNKNOWN" && unknownDetails(label),
    label.standing === "covered" ? coveredDetails(label) : proofDetails(label),
  ];
}

// The labels of one standing. `scope` has pairs, such as "file" and its name.
function labelsView(standing, ...scope) {
  const wanted = scope.flatMap((field, i) => (i % 2 === 0 ? [[field, scope[i + 1]]] : []));
  const chosen = [...files.values()].flatMap((file) => file.labels)
    .filter((label) => label.standing === standing && wanted.every(([field, value]) => label[field] === value));
  if (chosen.length === 0) throw new Gone(`It has no such ${standing} label.`);
  const isOpen = chosen[0].overall === "UNKNOWN";
  const rows = chosen.map((label) => ({
    cells: [labelLink(label, `${label.file}:${label.line}`), label.function, code(label.predicate),
      label.justification?.reason ?? (isOpen ? prose(label.views[0].label.reason ?? "") : label.decider)],
  }));
  const nothing = noMatch("label");
  const filter = () => {
    for (const { element } of rows) element.hidden = !passesFilter([...element.cells].map((cell) => cell.textContent).join(" "));
    nothing.hidden = rows.some(({ element }) => !element.hidden);
  };
  const view = h("div", {}, h("h1", {}, count(chosen.length, `${standing} label`), wanted.length > 0 && `: ${wanted.map(([, value]) => value).join(", ")}`),
    card(h("div", { class: "tools" }, filterField("any column", filter)),
      table("labels", ["Place", { title: "Function", kind: "wide" }, "Label", { title: isOpen ? "Why" : "Decided by", kind: "wide" }], rows), nothing));
  filter();
  return view;
}
