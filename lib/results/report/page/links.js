// Links, and text that has them. A link names its subject in a way that outlasts the next run.
const route = (...parts) => "#/" + parts.map(encodeURIComponent).join("/");

function placeLink({ file, line }, text = `${file}:${line}`) {
  return h("a", { href: route("source", file, line) }, text);
}

function labelLink(label, ...text) {
  return h("a", { href: route("source", label.file, label.line, label.fingerprint) }, text);
}

function testLink(unit, id) {
  const name = nameOf(testOf(unit, id));
  return h("a", { href: route("test", unit.entrypoint, name) }, code(name));
}

// A count that leads to what it counts.
const countLink = (number, ...parts) => (number > 0 ? h("a", { href: route(...parts) }, number) : 0);

// Thrown by a view whose subject is not in this report.
class Gone extends Error {}

const FILE_NAMES = [...sources.keys()].filter(Boolean).sort((a, b) => b.length - a.length)
  .map((name) => name.replace(/[^\w]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`));
const QUOTE_OR_PLACE = new RegExp(`\`(.*?)'(?=$|[\\s,.;:)])|(?<=^|\\s)(${FILE_NAMES.join("|")}):(\\d+)`, "g");

// A message of SeaCoral's, with its quotations as code and its places as links.
function prose(text) {
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(QUOTE_OR_PLACE)) {
    const [whole, quoted, file, line] = match;
    parts.push(text.slice(done, match.index), file ? placeLink({ file, line }) : code(quoted));
    done = match.index + whole.length;
  }
  return [...parts, text.slice(done)];
}

const sentence = (text) => prose(text.charAt(0).toUpperCase() + text.slice(1) + ".");

function reviewNote(verb, review) {
  const more = [review.date, review.approver && `approved by ${review.approver}`].filter(Boolean);
  return h("p", {}, `${verb} by ${review.author}: `, h("q", {}, review.reason),
    more.length > 0 && ` (${more.join(", ")})`);
}
