# Rewrites preprocessed C as it was read when its tests were found. Assembly and the processor's
# builtins become calls of stubs. Attributes and keywords that only place code or data are dropped.

BEGIN {
  placing = "^(naked|interrupt|isr|signal|progmem|OS_main|OS_task|pcs|target|long_call|short_call|" \
            "noinit|persistent|address_space|cmse_nonsecure_.*|critical|reentrant|wakeup)$"
  words = "^__(interrupt|irq|fiq|nested|monitor|task|no_init|root|ramfunc|flash|memx)$"
  last = ";"
}

function erase(from, to) { for (; from <= to; from++) token[from] = "" }

function declaration(stub) { return "unsigned long long " stub "(int output, ...); " }

# For the assembly between two parentheses.
function calls(at, end,    section, text, outputs, n, others, stub, i, operand) {
  for (at++; at < end; at++) {
    if (token[at] == ":") section++
    if (section == 0) text = text token[at]
    if (token[at] != "(") continue
    operand = take(at, closing(at))
    if (section == 1 && (token[at - 1] !~ /[mQoA]/ || token[at - 1] ~ /r/)) outputs[n++] = operand
    else others = others (section == 1 ? ", &" : ", ") operand
    at = closing(at)
  }
  gsub(/\\./, " ", text)
  if (!match(text, /[A-Za-z]+/)) {
    for (i = 0; i < n; i++) others = others ", &" outputs[i]
    return "(void)(0" others ")"
  }
  stub = "sc_asm_" tolower(substr(text, RSTART, RLENGTH))
  text = "do { " declaration(stub) (n > 0 ? "" : stub "(0" others "); ")
  for (i = 0; i < n; i++) {
    text = text "{ __auto_type sc_output = &" outputs[i] "; union { unsigned long long bits; " \
           "__typeof__(*sc_output) value; } sc_own = {" stub "(" i (i == 0 ? others : "") ")}; " \
           "*sc_output = sc_own.value; } "
  }
  return text "} while (0)"
}

function assembly(at,    first, end, is_statement, text) {
  is_statement = last ~ /^([;{}:]|else|do)$/ || (last == ")" && braces > 0)
  if (!is_statement && !is_register) return
  for (first = at; token[first] != "(" && first < count; ) first++
  end = closing(first)
  text = is_statement && braces > 0 ? calls(first, end) : ""
  erase(at, end)
  token[at] = text
}

function attributes(at,    end, name, through) {
  for (end = closing(at + 1) - 1; (at += token[at] ~ /^__attribute/ ? 3 : 1) < end; at = through) {
    through = token[at + 1] == "(" ? closing(at + 1) : at
    name = token[at]
    gsub(/^__|__$/, "", name)
    if (name ~ placing || (name == "section" && token[at + 2] !~ /^"([A-Za-z_][A-Za-z0-9_]*|.*[.]sc_names)"$/))
      erase(at, through)
  }
}

function builtin(at,    stub, end) {
  stub = token[at]
  sub(/^__builtin_[a-z]*_/, "sc_asm_", stub)
  end = closing(at + 1)
  token[at] = "({ " declaration(stub) stub
  token[at + 1] = end == at + 2 ? "(0" : "(0, "
  token[end] = "); })"
}

END {
  for (at = 1; at <= count; at++) {
    word = token[at]
    if (word ~ /^(asm|__asm|__asm__)$/) assembly(at)
    else if (word == "register") { is_register = 1; token[at] = "" }
    else if (word !~ /^__/) ;
    else if (word ~ /^__attribute(__)?$/) attributes(at)
    else if (word ~ /^__builtin_(arm|avr|riscv|xtensa)_/) builtin(at)
    else if (word ~ words) token[at] = ""
    else if (word == "__weak") token[at] = "__attribute__((weak))"
    else if (word == "__packed" && last ~ /^(struct|union|})$/) token[at] = "__attribute__((packed))"
    else if (word == "__packed") { token[at] = token[at + 1]; token[at + 1] = word }
    printf "%s%s", before[at], token[at]
    if (token[at] == "") continue
    last = token[at]
    braces += (last == "{") - (last == "}")
    if (last == ";" || last == "{") is_register = 0
  }
  print gap
}
