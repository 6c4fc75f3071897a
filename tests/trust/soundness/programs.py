"""Random C programs with an entry point named `target`, each a function of its seed."""

import random
import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from loops import loop_program

HERE = Path(__file__).resolve().parent
CSMITH = ("csmith --concise --no-argc --nomain --no-volatiles --no-packed-struct --no-unions "
          "--max-funcs 3 --max-block-depth 3 --max-block-size 3 --max-expr-complexity 4 "
          "--max-array-dim 2 --max-array-len-per-dim 4").split()
GLOBAL = re.compile(r"^static ([^=(;]*?)\b(g_\d+)(\[?)", re.MULTILINE)

# E is an integer, F a float, C a condition, K a constant, V a variable and S a statement.
LEAVES = {
    "E": ["V", "V", "V", "K"],
    "F": ["f", "f", "g", "g", "0.1", "-0.0", "3.0f", "1e300", "16777216.0f"],
    "C": ["V == K", "V > K", "V < V"],
    "S": ["V = E;", "V ^= E;", "f = F;", "g = F;", "cells[E & 3] = E;", "p = &cells[E & 3];",
          "q = C ? p : &v;", "add_to(q, E);", "n = C ? &last : n;", "last.tag = E;",
          "last.next = NULL;", "call = C ? twice : low_bits;", "((unsigned char *)p)[E & 3] = E;",
          "memset(cells, E, (E & 3) * sizeof(int));", "first = last;"],
}
FORMS = {
    "V": ["a", "b", "u", "v", "w", "h", "*p", "*q", "cells[1]", "n->value", "first.value"],
    "K": ["0", "1", "2", "3", "7", "-1", "-7", "100", "127", "255", "256u", "65535", "2147483647"],
    "E": ["(E + E)", "((unsigned)E - E)", "((unsigned)E * (unsigned)E)", "((short)E * (short)E)",
          "(E / 3)", "(E % 5)", "(E / (E | 1))", "(E & E)", "(E & 15)", "(E | E)", "(E ^ E)",
          "((unsigned)E << (E & 31))", "(E >> (E & 7))", "(~E)", "(C ? E : E)", "(signed char)E",
          "(unsigned char)E", "(unsigned short)E", "table[E & 3]", "cells[E & 3]", "last.tag",
          "clamp(E, -3, 9)", "call(E)", "length(&last)", "(int)(p - cells)", "(int)fmod(F, 100)"],
    "F": ["(F + F)", "(F - F)", "(F * F)", "(F / F)", "(- F)", "(float)F", "(double)E", "(float)E",
          "(E / 8.0)", "fabs(F)", "floor(F)", "sqrt(F)", "sin(F)", "exp(F)"],
    "C": ["E == E", "E == K", "E != K", "E < E", "E >= K", "E < 0", "(C && C)", "(C || C)", "!(C)",
          "F < F", "F == F", "F >= 0", "F > 1", "f != f", "p == q", "n->next != NULL"],
    "S": ["if (C) {\nS\n}", "if (C) {\nS\n} else {\nS\n}", "if (C) {\nif (C) {\nS\n}\n}", "S\nS",
          "for (int i = E & 7; i > 0; i--) {\nu += i;\nS\n}",
          "for (int i = 0; i < 40; i++) {\nif (C) break;\nh += 3;\n}",
          "while (u > 9) {\nu /= 3;\nw ^= E;\n}",
          "for (const struct node *m = n; m; m = m->next) {\nif (m->value > E) w++;\n}",
          "switch (E & 7) {\ncase 1: S\ncase 2: S break;\ncase 8: S break;\ndefault: S\n}",
          "if (C) return u;", "if (C) goto end;"],
}
SMALL = """unsigned long target(unsigned char a, signed char b) {
double f = a / 7.0;
int own = 5, *q = &own;
struct node last = {b, 1, NULL}, first = {a, 2, &last};
"""
WIDE = """unsigned long target(int a, long b, double f, int *in, int *q, struct node *list) {
if (in == NULL || q == NULL) return 0;
*in = 4;
struct node last = {*q, 1, list}, first = {a, 2, &last};
"""
LOCALS = """unsigned u = a;
int v = b, cells[4] = {1, a, b, 40}, *p = &cells[1], (*call)(int) = twice;
long w = 0;
short h = b;
float g = b;
struct node *n = &first;
"""
END = """end:
return u + 3ul * v + 5ul * w + 7ul * h + *p + *q + cells[0] + cells[3] + bits_of(f) + bits_of(g);
}
"""


@dataclass
class Program:
    kind: str  # Which inputs every_input.c makes: CSMITH, LOOPS, SMALL or WIDE.
    text: str
    flags: list[str] = field(default_factory=list)


def expand(form: str, depth: int, chance: random.Random) -> str:
    def replace(match: re.Match[str]) -> str:
        symbol = match[0]
        is_leaf = symbol in LEAVES and (depth <= 0 or chance.random() < 0.15)
        deeper = 2 if is_leaf and symbol == "S" else depth - 1
        return expand(chance.choice((LEAVES if is_leaf else FORMS)[symbol]), deeper, chance)

    if depth > 0 and "S" in form:  # Conditions stay as large at every depth of statement.
        return re.sub(r"\bS\b|\b[EFCKV]\b", lambda match: replace(match) if match[0] == "S"
                      else expand(match[0], 2, chance), form)
    return re.sub(r"\b[EFCKVS]\b", replace, form)


def own_program(kind: str, chance: random.Random) -> Program:
    body = "".join(expand("S", 2, chance) + "\n" for _ in range(4))
    head = SMALL if kind == "SMALL" else WIDE
    return Program(kind, (HERE / "prelude.c").read_text() + head + LOCALS + body + END)


def csmith_program(chance: random.Random) -> Program:
    """The input goes into up to three globals. In every other program, the rest are inputs too."""
    while True:
        with tempfile.TemporaryDirectory() as folder:  # It leaves a file behind.
            text = subprocess.run([*CSMITH, "--seed", str(chance.randrange(1 << 31))], cwd=folder,
                                  check=True, capture_output=True, text=True).stdout
        found = [one for one in GLOBAL.findall(text) if not one[0].endswith("const ")]
        changing = [one for one in found if "*" in one[0] or "const" not in one[0]]
        integers = [one for one in changing if re.fullmatch(r"u?int\d+_t ", one[0])]
        scalars = [name for _, name, bracket in integers if not bracket]
        if scalars and 2 <= text.count("if (") <= 12:
            break
    inputs = "".join(f"{name} = a >> {i};\n" for i, name in enumerate(scalars[:3]))
    names = [name for _, name, _ in changing]
    text += (f"unsigned long target(signed char a) {{\n{inputs}func_1();\n"
             f"return {' ^ '.join(scalars)};\n}}\n"
             f"#define GLOBALS(X) {' '.join(f'X({name})' for name in names)}\n"
             f"#define INTEGERS(X) {' '.join(f'X({name})' for _, name, _ in integers)}\n")
    ignored = ["--ignored-globals", ",".join(names)] if chance.random() < 0.5 else []
    return Program("CSMITH", text, ["-I/usr/include/csmith", *ignored])


def make_program(kind: str, seed: int) -> Program:
    chance = random.Random(seed)
    if kind == "LOOPS":
        return Program(kind, (HERE / "prelude.c").read_text() + loop_program(chance))
    return csmith_program(chance) if kind == "CSMITH" else own_program(kind, chance)
