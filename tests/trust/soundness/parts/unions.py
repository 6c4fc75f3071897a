"""A union that is set through one member and read through another."""

from parts.part import INTEGERS, Part, mixed_byte

WHOLE = [("unsigned long long whole;", ".whole"), ("unsigned char whole[8];", ".whole[a % 8]"),
         ("short whole[4];", ".whole[a % 4]"),
         ("struct { int low; unsigned high; } whole;", ".whole.high")]


def make(chance):
    narrow = chance.choice([*(name for name, bits in INTEGERS.items() if bits < 64), "float"])
    member, path = chance.choice(WHOLE)
    part = Part("punned union", f"$u{path}",
                f"union $either {{ {narrow} part; double real; long long all; {member} }};")
    constant = str(chance.choice([0, chance.randint(1, 120)]))
    varying = "a / 4.0f" if narrow == "float" else f"({narrow}){mixed_byte(chance)}"
    designator = chance.choice(["", ".part = "])
    form = chance.choice(["punned", "punned", "static", "partial", "partial"])
    if form == "punned":
        start = chance.choice([f".all = {mixed_byte(chance)}", f".real = a * {constant}.5"])
        part.statements = f"union $either $u = {{{start}}};\n$u.part = {varying};"
    elif form == "static":
        part.kind = "static union"
        part.declarations += f"\nstatic const union $either $u = {{{designator}{constant}}};"
    else:
        # The other bytes are unspecified. Compilers clear them, leave them, or fill them if asked.
        part.kind = "rest of a union"
        start = chance.choice([constant, varying])
        part.statements = f"union $either $u = {{{designator}{start}}};"
        part.flags = chance.choice([[], ["-ftrivial-auto-var-init=pattern"]])
        part.is_fixed = False
        part.reads_stack = True
    return part
