// The way between the views, which keeps the reader's place.
const changeCount = report.changed.length + report.retired.length + report.staleReviews.length;
const VIEWS = new Map([
  ["", { title: "Overview", make: overview }],
  ["findings", { title: `Findings (${findings.size})`, make: findingsView }],
  ["mutants", { title: hasMutants && "Mutants", make: mutantsView }],
  ["changes", { title: changeCount > 0 && `Changes (${changeCount})`, make: changesView }],
  ["requirements", { title: trace.length > 0 && "Requirements", make: requirementsView }],
  ["analyzers", { title: "Analyzers", make: analyzersView }],
  ["provenance", { title: "Provenance", make: provenanceView }],
  ["labels", { make: labelsView }],
  ["source", { make: sourceView }],
  ["test", { make: testView }],
]);

// By address. A page that is opened anew starts as it was left, but at its top.
const places = new Map();

function makeView(name, parts) {
  try {
    if (!VIEWS.has(name)) throw new Gone("It has no such page.");
    const made = VIEWS.get(name).make(...parts.map(decodeURIComponent));
    return made instanceof Node ? { view: made } : made;
  } catch (error) {
    if (!(error instanceof Gone || error instanceof URIError)) throw error;
    return {
      view: h("div", {}, h("h1", {}, "Not in this report"), alertCard("The link may be from another run's report. ",
        error instanceof Gone && `${error.message} `, h("a", { href: route("") }, "Go to the overview"), ".")),
    };
  }
}

function bringIntoView(target) {
  const box = target.getBoundingClientRect();
  const isSeen = box.top >= 60 && box.bottom <= innerHeight * 0.7;
  if (!isSeen) scrollBy(0, box.top - Math.max(70, innerHeight / 4));
}

function navigate() {
  const main = document.getElementById("main");
  const [name, ...parts] = location.hash.slice(2).split("/");
  const address = [name, ...parts].join("/");
  place = history.state ?? { ...places.get(address), top: undefined };
  places.set(address, place);
  const { view, target, isAlwaysShown } = makeView(name, parts);
  const isNew = main.firstChild !== view;
  if (isNew) main.replaceChildren(view);
  document.getElementById("views").replaceChildren(...[...VIEWS].filter(([, one]) => one.title)
    .map(([key, one]) => h("a", { href: route(key), "aria-current": key === name && "page" }, one.title)));
  document.title = `${view.querySelector("h1").textContent} · ${texts.title} · SeaCoral`;
  (target ?? main).focus({ preventScroll: true });
  if (isNew || place.top !== undefined) scrollTo(0, place.top ?? 0);
  if (target && (isAlwaysShown || place.top === undefined)) bringIntoView(target);
  remember("top", scrollY);
}

// Browsers limit how often the history may be written.
let scrolling;
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(() => remember("top", scrollY), 200);
});
addEventListener("click", () => remember("top", scrollY), true);
addEventListener("hashchange", navigate);
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  if (event.key === "n" || event.key === "p") stepToLabel(event.key === "n" ? 1 : -1);
  if (event.key === "/" && document.getElementById("filter")) {
    event.preventDefault();
    document.getElementById("filter").focus();
  }
});
history.scrollRestoration = "manual";
document.getElementById("title").textContent = texts.title;
navigate();
