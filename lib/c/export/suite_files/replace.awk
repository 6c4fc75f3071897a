# Turns the first definition of each function in `names` into a declaration, in preprocessed C, so
# that a stub can take its place even for the callers in its own file.
BEGIN { count = split(names, list, " "); for (i = 1; i <= count; i++) wanted[list[i]] = 1 }

/^#/ { print; next }

{
  rest = $0
  line = ""
  while (match(rest, /[A-Za-z0-9_$]+|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|[{};=]/)) {
    token = substr(rest, RSTART, RLENGTH)
    text = substr(rest, 1, RSTART + RLENGTH - 1)
    rest = substr(rest, RSTART + RLENGTH)
    if (depth == 0 && token in wanted) name = token
    if (depth == 0 && (token == ";" || token == "=")) name = ""
    if (token == "=" && depth == 0) initializing = 1
    if (token == ";" && depth == 0) initializing = 0
    if (token == "{" && depth++ == 0 && name != "" && !initializing) {
      line = line substr(text, 1, length(text) - 1) ";"
      dropping = 1
      delete wanted[name]
    }
    if (!dropping) line = line text
    if (token == "}" && --depth == 0) { dropping = 0; name = "" }
  }
  print dropping ? line : line rest
}
