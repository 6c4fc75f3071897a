// Labels decided over time, with a line for each analyzer.
const TONES = ["var(--link)", "var(--unknown)", "var(--covered)", "var(--justified)", "var(--defect)", "var(--soft)"];
const DASHES = ["none", "9 4", "2 4", "12 3 2 3", "5 5", "16 6"];

function svg(name, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

// Round values from 0 to at least `most`.
function ticks(most, least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most / 5, least)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => most / size <= 6);
  return Array.from({ length: Math.max(Math.ceil(most / step), 1) + 1 }, (_, i) => Number((i * step).toPrecision(6)));
}

// For each analyzer, its running total each time that it decided one of the labels.
function curves(decided) {
  const all = new Map();
  for (const label of [...decided].sort((a, b) => a.seconds - b.seconds)) {
    const points = entryOf(all, label.decider, () => []);
    points.push([label.seconds, points.length + 1]);
  }
  return [...all].sort((a, b) => b[1].at(-1)[1] - a[1].at(-1)[1]);
}

function plot(all) {
  const [left, right, top, bottom] = [56, 830, 26, 330];
  const times = ticks(Math.max(...all.map(([, points]) => points.at(-1)[0])), 0.001);
  const counts = ticks(all[0][1].at(-1)[1], 1);
  const x = (seconds) => left + (right - left) * seconds / times.at(-1);
  const y = (number) => bottom - (bottom - top) * number / counts.at(-1);
  let lastName = -Infinity;
  return svg("svg", { viewBox: "0 0 1000 378", role: "img", "aria-label": "Labels decided over time by each analyzer" },
    counts.map((number) => [
      svg("line", { class: "grid", x1: left, x2: right, y1: y(number), y2: y(number) }),
      svg("text", { x: left - 8, y: y(number) + 4, "text-anchor": "end" }, number),
    ]),
    times.map((seconds) => svg("text", { x: x(seconds), y: bottom + 20, "text-anchor": "middle" }, seconds)),
    svg("text", { x: (left + right) / 2, y: bottom + 42, "text-anchor": "middle" }, "seconds of search on a function"),
    svg("text", { x: 0, y: 12 }, "labels decided"),
    all.map(([analyzer, points], i) => {
      const tone = TONES[i % TONES.length];
      const steps = points.map(([seconds, number]) => `H${x(seconds).toFixed(1)}V${y(number).toFixed(1)}`);
      lastName = Math.max(y(points.at(-1)[1]) + 4, lastName + 16);
      return [
        svg("path", { d: `M${left} ${bottom}${steps.join("")}H${right}`, style: `stroke: ${tone}`, "stroke-dasharray": DASHES[i % DASHES.length] }),
        svg("text", { x: right + 10, y: lastName, style: `fill: ${tone}; font-weight: 600` }, `${analyzer}: ${points.at(-1)[1]}`),
      ];
    }));
}
