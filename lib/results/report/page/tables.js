// Tables that sort by any column, and keep their order in the reader's place.
const collator = new Intl.Collator("en", { numeric: true });

function compareCells(a, b) {
  const [first, second] = [a, b].map((cell) => cell.dataset.order ?? cell.textContent);
  return a.classList.contains("number") ? (parseFloat(first) || 0) - (parseFloat(second) || 0) : collator.compare(first, second);
}

// A column is a title, or has one with a `kind`: "number", or "wide" for what a phone leaves out. A
// row is its cells, or has `cells` with a `kind` and an `order` for any of them. A row of the kind
// "file" heads those after it, so it shows only in the first order.
function table(key, columns, rows) {
  const shaped = columns.map((column) => (typeof column === "string" ? { title: column } : column));
  const elements = rows.map((row) => (Array.isArray(row) ? { cells: row } : row)).map((row) => {
    row.element = h("tr", { class: row.kind }, row.cells.map((cell, i) =>
      h(i === 0 ? "th" : "td", { scope: i === 0 && "row", class: shaped[i].kind, "data-order": row.order?.[i] }, cell)));
    return row.element;
  });
  const body = h("tbody");
  const arrange = () => {
    const [column, sign] = place[`order of ${key}`] ?? [];
    headings.forEach((heading, i) => { heading.ariaSort = i === column ? (sign > 0 ? "ascending" : "descending") : null; });
    body.classList.toggle("sorted", column !== undefined);
    body.replaceChildren();
    build(body, {}, column === undefined ? elements : elements.filter((row) => row.className !== "file")
      .sort((a, b) => sign * compareCells(a.cells[column], b.cells[column])));
  };
  // Each click gives the next of three orders. Numbers start with the largest.
  const sortBy = (i) => {
    const first = shaped[i].kind?.includes("number") ? -1 : 1;
    const [column, sign] = place[`order of ${key}`] ?? [];
    remember(`order of ${key}`, column !== i ? [i, first] : sign === first ? [i, -first] : null);
    arrange();
  };
  const headings = shaped.map(({ title, kind }, i) =>
    h("th", { scope: "col", class: kind }, title && h("button", { type: "button", onclick: () => sortBy(i) }, title)));
  arrange();
  return h("div", { class: "scroll" }, h("table", {}, h("thead", {}, h("tr", {}, headings)), body));
}
