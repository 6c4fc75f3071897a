// The runtime errors, worst first.
const GRADES = new Map([
  ["defect", "There is evidence that the code must handle the inputs. Mend it."],
  ["precondition", "The code trusts its caller. Check the inputs, or state what callers promise."],
  ["resource", "The call ran out of time or of stack."],
  ["accepted", "A person has reviewed it, so it fails no gate."],
]);

const gradeOf = (finding) => (finding.acceptance ? "accepted" : finding.grade.toLowerCase());

function reproducer(unit, test) {
  const text = testCode.get(`${unit.entrypoint} ${test.name}`);
  return text && h("pre", { tabindex: 0 }, text);
}

function findingCard(finding) {
  const { unit, fingerprint } = finding;
  const test = testOf(unit, finding.test);
  const message = messages.get(finding.command);
  return h("section", { class: "card finding", id: fingerprint, tabindex: -1 },
    h("h2", {}, tag(finding.grade.toLowerCase()), finding.acceptance && [" ", tag("accepted")],
      ` ${finding.kind} in `, code(finding.function), " at ", placeLink(finding)),
    h("p", {}, sentence(finding.explanation)),
    finding.acceptance && reviewNote("Accepted", finding.acceptance),
    h("p", {}, testLink(unit, test.id), test.inputs && [" shows it with ", code(test.inputs)]),
    finding.also.length > 0 && h("p", {}, "It also shows at", finding.also.map((other) => [" ", placeLink(other)])),
    message && [h("h3", {}, "The sanitizer says"), h("pre", { class: "message" }, message)],
    finding.command && [h("h3", {}, "To see it, in the project's folder"), copyable(finding.command)],
    disclosure(`test of ${fingerprint}`, "Stack and reproducer",
      h("ol", {}, finding.stack.map((frame) => h("li", {}, code(frame.function), " at ", placeLink(frame)))), reproducer(unit, test)),
    !finding.acceptance && disclosure(`steps of ${fingerprint}`, finding.remedy ? "Rule it out, or accept it" : "Accept it",
      finding.remedy && [h("p", {}, "If callers never do this, add these lines to seacoral.toml. ", code("seacoral assume"), " states all preconditions at once."),
        copyable(finding.remedy.trimEnd())],
      h("p", {}, "To accept it as it is:"), copyable(`seacoral review ${fingerprint} --reason 'WHY'${texts.arguments}`)));
}

function findingsView(fingerprint, file, name) {
  const chosen = fingerprint && findingAt(fingerprint);
  if (fingerprint && !chosen) throw new Gone("It has no such finding. The fault may have been mended.");
  const rank = (finding) => [...GRADES.keys()].indexOf(gradeOf(finding));
  const all = [...findings.values()].filter((one) => (!file || one.file === file) && (!name || one.function === name))
    .sort((a, b) => rank(a) - rank(b) || a.file.localeCompare(b.file) || a.line - b.line);
  if (all.length === 0 && file) throw new Gone(`It has no finding in ${name || file}.`);
  const heading = h("h1", {}, "Findings", file && ` in ${name || file}`);
  if (all.length === 0) return h("div", {}, heading, card("No test ran into a runtime error."));
  const cards = all.map(findingCard);
  const nothing = noMatch("finding");
  const filter = () => {
    all.forEach((one, i) => {
      cards[i].hidden = Boolean(place.grade && gradeOf(one) !== place.grade)
        || !passesFilter(`${cards[i].firstChild.textContent} ${one.explanation} ${one.fingerprint}`);
    });
    nothing.hidden = cards.some((one) => !one.hidden);
  };
  const counted = (grade) => all.filter((one) => gradeOf(one) === grade).length;
  const grades = h("select", {}, h("option", { value: "" }, "all"), [...GRADES.keys()].map((grade) => h("option", { value: grade }, `${grade} (${counted(grade)})`)));
  const view = h("div", {}, heading,
    card(h("dl", { class: "legend" }, [...GRADES].map(([grade, meaning]) => [h("dt", {}, tag(grade)), h("dd", {}, meaning)])),
      h("div", { class: "tools" }, filterField("kind, function or file", filter), h("label", {}, "Grade ", control("grade", grades, filter))), nothing),
    cards);
  filter();
  return { view, target: cards[all.indexOf(chosen)] };
}
