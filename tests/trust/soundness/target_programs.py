"""Random programs whose results depend on a machine's types, and that have no undefined behaviour.

Each condition has a line of its own, and sets one bit of `sides` if it is true and the next if not.
"""

import random
from dataclasses import dataclass

CONDITIONS = 8
INPUTS = "abc"
RANKS = ("char", "short", "int", "long", "long long")
INT = RANKS.index("int")

HEAD = """#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum colour { RED, GREEN = 200 };
struct mixed { char tag; long long wide; short narrow; double real; enum colour colour; };
struct bits { unsigned low : 3; signed middle : 6; unsigned high : 9; unsigned char last; };
union view { unsigned long whole; unsigned half; };

static const int table[4] = {3, -9, INT_MAX, 77};

static unsigned length_of(unsigned char cut) {
  char text[8] = "1234567";
  text[cut & 7] = 0;
  return strlen(text);
}

static unsigned low_part(unsigned long whole) {
  union view view;
  view.whole = whole;
  return view.half;
}

static unsigned char top_byte(unsigned long whole) {
  unsigned char bytes[sizeof whole];
  memcpy(bytes, &whole, sizeof whole);
  return bytes[sizeof whole - 1];
}

static int middle_bits(int value) {
  struct bits bits = {1, 0, 300, 2};
  bits.middle = value;
  return bits.middle + bits.high + sizeof bits;
}

static unsigned sum_to(unsigned char last, unsigned step) {
  unsigned sum = 0;
  for (unsigned i = 0; i < (last & 3u); i++) sum += step;
  return sum;
}

"""
FACTS = ("sizeof(long)", "sizeof(int)", "sizeof(struct mixed)", "offsetof(struct mixed, real)",
         "sizeof(enum colour)", "sizeof(struct bits)", "sizeof(double)", "_Alignof(long long)",
         "sizeof(size_t)", "SIZE_MAX", "UINT_MAX")
NUMBERS = (0, 1, 2, 7, 100, 127, 128, 200, 255, 256, 1000, 0x7FFF, 0x8000, 0xFFFF, 0x10000,
           0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x100000000)


@dataclass(frozen=True)
class Integer:
    rank: int
    is_signed: bool

    def __str__(self) -> str:
        return f"{'signed' if self.is_signed else 'unsigned'} {RANKS[self.rank]}"


Value = tuple[str, Integer]


class Generator:
    """It knows the widths only to tell where a signed operation could overflow."""

    def __init__(self, seed: int, int_bits: int, wraps: bool) -> None:
        self.random = random.Random(seed)
        self.bits = (8, 16, int_bits, 32, 64)
        self.wraps = wraps
        self.inputs = [self.any_type() for _ in INPUTS]
        self.variables: list[Value] = list(zip(INPUTS, self.inputs))

    def any_type(self) -> Integer:
        return Integer(self.random.choice((0, 0, 1, 1, 2, 2, 3, 3, 4)), self.random.random() < 0.4)

    def promoted(self, one: Integer) -> Integer:
        if one.rank >= INT:
            return one
        return Integer(INT, one.is_signed or self.bits[one.rank] < self.bits[INT])

    def common(self, first: Integer, second: Integer) -> Integer:
        low, high = sorted(map(self.promoted, (first, second)), key=lambda one: one.rank)
        holds_low = low.is_signed or self.bits[high.rank] > self.bits[low.rank]
        return Integer(high.rank, high.is_signed and holds_low)

    def constant(self) -> Value:
        if self.random.random() < 0.25:
            return self.random.choice(FACTS), Integer(INT, False)
        own = self.any_type()
        return f"({own}){self.random.choice(NUMBERS):#x}", own

    def arithmetic(self, depth: int) -> Value:
        (left, left_type), (right, right_type) = self.value(depth), self.value(depth)
        operator = self.random.choice("++--**&|^/%")
        own = self.common(left_type, right_type)
        if operator in "/%":
            right, own = f"(({right} & 15) + 1)", self.common(own, Integer(INT, True))
        elif operator in "+-*" and own.is_signed and not self.wraps:
            own = Integer(own.rank, False)
            left = f"({own}){left}"
        return f"({left} {operator} {right})", own

    def value(self, depth: int) -> Value:
        if depth == 0:
            is_variable = self.random.random() < 0.7
            return self.random.choice(self.variables) if is_variable else self.constant()
        if self.random.random() < 0.45:
            return self.arithmetic(depth - 1)
        text, own = self.value(depth - 1)
        other, wide = self.any_type(), self.promoted(own)
        count = self.random.randrange(self.bits[wide.rank])
        signed, unsigned = Integer(INT, True), Integer(INT, False)
        return self.random.choice([
            (f"({other}){text}", other),
            (f"(int)(char){text}", signed),
            (f"(~{text})", wide),
            (f"({text} >> {count})", wide),
            (f"(({Integer(wide.rank, False)}){text} << {count})", Integer(wide.rank, False)),
            (f"table[{text} & 3]", signed),
            (f"abs((signed char){text})", signed),
            (f"length_of({text})", unsigned),
            (f"sum_to({text}, {self.value(0)[0]})", unsigned),
            (f"low_part({text})", unsigned),
            (f"top_byte({text})", Integer(0, False)),
            (f"middle_bits({text})", signed)])

    def condition(self) -> str:
        left, right = self.value(self.random.randint(1, 3))[0], self.value(1)[0]
        comparison = self.random.choice(("<", ">", "==", "<=", "!="))
        if self.random.random() < 0.1:
            return f"(double)(int32_t){left} + 1 {comparison} (double)(int32_t){left}"
        return f"{left} {comparison} {right}"

    def signature(self) -> str:
        parameters = ", ".join(f"{own} {name}" for name, own in zip(INPUTS, self.inputs))
        return f"unsigned long target({parameters})"

    def program(self) -> str:
        lines = [self.signature() + " {", "unsigned long sides = 0;"]
        for i in range(CONDITIONS):
            own = self.any_type()
            lines.append(f"{own} v{i} = {self.value(2)[0]};")
            self.variables.append((f"v{i}", own))
            lines.append(f"if ({self.condition()}) sides |= {1 << 2 * i}UL; "
                         f"else sides |= {2 << 2 * i}UL;")
        return HEAD + "\n".join([*lines, "return sides;", "}\n"])
