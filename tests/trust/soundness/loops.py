"""Random loops of thousands of turns, whose bounds and parities mostly hold, and now and then
break late. Their one input is a byte, so that every run can be made."""

import random
import re

# V is a variable, K a small constant, L a late turn, C a condition and S a statement.
FORMS = {
    "V": ["x", "y", "u", "c", "h", "(*p)", "cells[1]", "cells[i & 3]", "own.value", "total"],
    "K": ["0", "1", "2", "3", "4", "6", "8", "100", "255"],
    "L": ["300", "2000", "5001", "9000"],
    "C": ["V > K", "V >= K", "V == K", "V < 0", "V & 1", "V % 3 == 1", "V < V", "V == V", "V > i",
          "V > turns", "V > L", "i > turns", "i == turns"],
    "S": ["V += K;", "V += 2;", "V -= K;", "V++;", "V = K;", "V = V;", "V ^= 2;",
          "if (V < K) V++;", "if (++x >= K) x = 0;", "if (c < 100) c += 3;", "y = (y + 1) % 5;",
          "if (++own.value == 8) own.value = 0;", "x++, y++;", "add_to(p, K);", "add_to(&y, 2);",
          "V = clamp(V, 0, K);", "total = twice(low_bits(V));", "if (C) w++;", "if (C) w++;",
          "if (C) { S }", "if (i == L) { S }", "if (i > L) { S }", "if (i == L) p = &y;",
          "if (i == L) memset(cells, 1, 6);", "if (i == L) ((char *)p)[1] = 1;",
          "if (C) continue;", "if (i > L && (C)) break;", "for (int j = 0; j < 3; j++) { S }",
          "if (i == L) raise_all(1, &x);", "if (i > L) raise_all(2, p, &y);"],
}
LOOP = "for (i = 0; i < turns; i++) {\nS\nS\nS\n}\n" + "if (C) w += 2;\n" * 3
PROGRAM = """static int total;

static void raise_all(int count, ...) {
__builtin_va_list list;
__builtin_va_start(list, count);
for (int n = 0; n < count; n++) *__builtin_va_arg(list, int *) ^= count > 2 ? 4 : 1;
__builtin_va_end(list);
}

unsigned long target(unsigned char a) {
unsigned turns = a * 37u, i = 0, u = K;
int x = 0, y = K, cells[4] = {0, K, 0, 2}, *p = &x;
unsigned char c = 0;
short h = K;
struct node own = {0, 1, NULL};
unsigned long w = 0;
total = K;
""" + LOOP * 2 + "return w + 3ul * x + 5ul * y + u + c + h + cells[1] + own.value + total;\n}\n"


def loop_program(chance: random.Random, form: str = PROGRAM) -> str:
    return re.sub(r"\b[VKLCS]\b",
                  lambda match: loop_program(chance, chance.choice(FORMS[match[0]])), form)
