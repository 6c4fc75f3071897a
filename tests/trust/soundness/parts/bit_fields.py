"""A struct of bit-fields, whose layout shows through a union with plain words."""

from parts.part import INTEGERS, Part, combined, mixed_byte

BASES = {**INTEGERS, "_Bool": 1}


def members(chance, count):
    """Fields m0, m1 and so on, with gaps. Most are wide enough that two do not share a unit."""
    bases = chance.sample(list(BASES), chance.randint(1, 3))
    for i in range(count):
        base = chance.choice(bases)
        if i > 0 and chance.random() < 0.25:
            yield f"{base} : {chance.choice([0, 0, chance.randint(1, BASES[base])])};"
        width = max(chance.randint(1, BASES[base]) for _ in range(2))
        is_plain = base != "_Bool" and chance.random() < 0.1
        yield f"{base} m{i};" if is_plain else f"{base} m{i} : {width};"


def make(chance):
    count = chance.randint(2, 4)
    fields = list(members(chance, count))
    body = f"{{ {' '.join(fields)} }}"
    kind, struct = chance.choice([
        *[("bit-field layout", f"struct $bits {body};")] * 3,
        ("packed bit-fields", f"struct __attribute__((packed)) $bits {body};"),
        ("packed bit-fields", f"#pragma pack(push, {chance.choice([1, 2])})\n"
                              f"struct $bits {body};\n#pragma pack(pop)")])
    words = range(len(fields))  # No field takes the struct further than one more word.
    declarations = (f"{struct}\nunion $view {{ unsigned long long words[{len(fields)}]; "
                    "struct $bits bits; };")
    if chance.random() < 0.5:
        statements = f"union $view $v = {{{{{', '.join(mixed_byte(chance) for _ in words)}}}}};"
        values = [f"$v.bits.m{i}" for i in range(count)]
    else:
        statements = (f"union $view $v = {{{{0}}}};\n"
                      f"$v.bits.m{chance.randrange(1, count)} = {mixed_byte(chance)};")
        values = [f"$v.words[{i}]" for i in words]
    if chance.random() < 0.3:
        values.append("sizeof $v.bits")
    return Part(kind, combined(values), declarations, statements)
