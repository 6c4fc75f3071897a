# Makes each access of the form `*(volatile T*)address` go to the cell that sc_register gives.

function is_operand(at) {
  return token[at] ~ /^[]A-Za-z0-9_$"')]/ && token[at] !~ /^(return|else|do|case|sizeof)$/
}

# Up to three characters that have no space between them.
function operator(at,    text) {
  for (text = token[at]; length(text) < 3 && ++at <= count && before[at] == ""; ) text = text token[at]
  return text
}

function takes_address(at) {
  if (token[at] != "&" || operator(at - 1) ~ /^&&/ || operator(at - 2) ~ /^([+][+]|--)/) return 0
  if (token[at - 1] != ")") return !is_operand(at - 1)
  if (token[at - 2] != "*" && !(token[at - 2] in types)) return 0
  for (at -= 2; token[at] != "("; ) at--
  return token[at - 1] != "sizeof"
}

# Where the type ends that starts at a parenthesis, if it is a pointer to something volatile.
function cast_end(at,    is_volatile) {
  while (token[++at] ~ /^[A-Za-z_]/) is_volatile += token[at] ~ /^(volatile|__volatile|__volatile__)$/
  if (!is_volatile || token[at] != "*") return 0
  while (token[++at] ~ /^(const|volatile)$/) ;
  return token[at] == ")" ? at : 0
}

# 1 for a read, 2 for a write and 3 for both, of the lvalue from `first` to `last`.
function kind(first, last,    after) {
  after = operator(last + 1)
  if (after ~ /^=/ && after !~ /^==/) return 2
  return after ~ /^([-+*\/%&|^]=|<<=|>>=|[+][+]|--)/ || operator(first - 2) ~ /^([+][+]|--)/ ? 3 : 1
}

function rewrite(at, type_end,    end, first, last) {
  if (token[type_end + 1] !~ /^[(A-Za-z0-9_]/) return
  last = end = token[type_end + 1] == "(" ? closing(type_end + 1) : type_end + 1
  if (operator(end + 1) ~ /^([[(.A-Za-z0-9_]|->|[+][+]|--)/) return
  for (first = at; token[first - 1] == "(" && token[last + 1] == ")"; first--) last++
  if (token[--first] != "*") return
  for (; token[first - 1] == "(" && token[last + 1] == ")" && token[first - 2] !~ /^(if|while|switch)$/; first--) last++
  if (takes_address(first - 1)) return
  opening[type_end + 1] = "sc_register((sc_address)"
  ending[end] = ", sizeof *" take(at, type_end) "0, " kind(first, last) \
                ", __builtin_constant_p((sc_address)" take(type_end + 1, end) "))"
}

END {
  for (at = split("void char short int long signed unsigned", names); at > 0; at--) types[names[at]]
  print "typedef __typeof__(sizeof 0) sc_address; void* sc_register(sc_address, unsigned, int, int);"
  for (at = 1; at <= count; at++) {
    braces += (token[at] == "{") - (token[at] == "}")
    if (token[at] == "typedef") is_typedef[braces] = 1
    if (is_typedef[braces] && token[at] ~ /^[A-Za-z_]/ && token[at + 1] ~ /^(;|__attribute__)$/) types[token[at]]
    if (token[at] == ";") is_typedef[braces] = 0
    if (token[at] == "(" && (end = cast_end(at))) rewrite(at, end)
    printf "%s%s%s%s", before[at], opening[at], token[at], ending[at]
  }
  print gap
}
