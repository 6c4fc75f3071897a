// Making elements. Text from the user's code only ever enters the page as text nodes.
const SIGNS = {
  covered: "✓", uncoverable: "∅", justified: "§", unknown: "?", accepted: "§", changed: "≠",
  defect: "✕", precondition: "△", resource: "◔",
};

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

const code = (text) => h("code", {}, text);
const list = (items) => h("ul", {}, items.map((item) => h("li", {}, item)));
const card = (...children) => h("section", { class: "card" }, children);
const alertCard = (...children) => h("section", { class: "card alert" }, children);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const tag = (kind, text = kind) => h("span", { class: `tag ${kind}` }, `${SIGNS[kind]} ${text}`);

function copyable(text) {
  const block = h("pre", {}, text);
  // Unlike the clipboard's own interface, this also works on a server without TLS.
  const onclick = ({ target }) => {
    getSelection().selectAllChildren(block);
    target.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl-C";
  };
  const onblur = ({ target }) => { target.textContent = "Copy"; };
  return h("div", { class: "copyable" }, block, h("button", { type: "button", onclick, onblur }, "Copy"));
}

// What the reader has set on this page. The browser keeps it with the entry in its history.
let place = {};

function remember(key, value) {
  place[key] = value;
  history.replaceState(place, "");
}

function disclosure(key, summary, ...children) {
  const ontoggle = ({ target }) => {
    if (target.isConnected && target.open !== Boolean(place[key])) remember(key, target.open);
  };
  return h("details", { open: Boolean(place[key]), ontoggle }, h("summary", {}, summary), children);
}

// A field whose value is remembered. It calls `changed` for each new one.
function control(key, element, changed) {
  const property = element.type === "checkbox" ? "checked" : "value";
  if (key in place) element[property] = place[key];
  element.addEventListener("input", () => {
    remember(key, element[property]);
    changed();
  });
  return element;
}

function filterField(what, changed) {
  const field = h("input", { type: "search", id: "filter", placeholder: "Filter ( / )", "aria-label": `Filter by ${what}` });
  return control("filter", field, changed);
}

function passesFilter(text) {
  return (place.filter ?? "").toLowerCase().split(/\s+/).every((word) => text.toLowerCase().includes(word));
}

const noMatch = (noun) => h("p", { class: "soft nothing", role: "status" }, `No ${noun} matches the filter.`);
