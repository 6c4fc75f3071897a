"""A piece of a program that computes one value from a byte `a`, with no undefined behaviour."""

from dataclasses import dataclass, field

# Each with its width in bits.
INTEGERS = {"unsigned char": 8, "signed char": 8, "short": 16, "unsigned short": 16, "int": 32,
            "unsigned": 32, "long long": 64, "unsigned long long": 64}


@dataclass
class Part:
    """In any text, `$` stands for a prefix that keeps the names of two parts apart."""

    kind: str  # What it tries. Faults are counted under this.
    value: str  # An integer expression, with no decision in it.
    declarations: str = ""
    statements: str = ""  # They come before the value.
    flags: list[str] = field(default_factory=list)
    header: str = ""  # Goes in $config.h, which only a flag brings in.
    other: str = ""  # Goes in a second source that SeaCoral is given.
    unseen: str = ""  # Goes in a source that it is not given, unless the project is closed.
    meddling: str = ""  # What that source does before a call. It may use a number, `turn`.
    is_fixed: bool = True  # Whether every build and every caller gets the same value from a byte.
    reads_stack: bool = False  # Whether the value has bytes that nothing has set.


def mixed_byte(chance):
    """An unsigned value that differs with `a` in all of its bytes."""
    return f"(a * {chance.getrandbits(64) | 1:#x}ull ^ {chance.getrandbits(64):#x}ull)"


def combined(values):
    """One value that changes with each of these."""
    return " + ".join(f"{2 * i + 1}ull * ({value})" for i, value in enumerate(values))
