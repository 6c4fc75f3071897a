# Splits preprocessed C into token[1] to token[count], for the script that is given after this one.
# An operator is a token for each of its characters.

# Each token keeps the space and the directives before it, so that lines keep their numbers.
/^#/ { gap = gap $0 "\n"; next }
{
  for (rest = $0; match(rest, /[A-Za-z0-9_$]+|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|[^ \t]/); gap = "") {
    before[++count] = gap substr(rest, 1, RSTART - 1)
    token[count] = substr(rest, RSTART, RLENGTH)
    rest = substr(rest, RSTART + RLENGTH)
  }
  gap = gap "\n"
}

function closing(at,    depth) {
  for (; at < count; at++)
    if ((depth += (token[at] == "(") - (token[at] == ")")) == 0) break
  return at
}

function take(from, to,    text, gap) {
  for (; from <= to; from++) {
    gap = before[from] == "" ? "" : " "
    text = text gap token[from]
  }
  return text
}
