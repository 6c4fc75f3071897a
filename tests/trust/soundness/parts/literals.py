"""Characters, strings, integers and floats, in the spellings that a front end may misread."""

from parts.part import Part, combined


def character(chance, most=0xFF):
    """One character of a literal. Its code is at most this."""
    return chance.choice([
        chance.choice("gz~ #"), "\\" + chance.choice("abfnrtv\\'\"?"), "\\" + chance.choice("eE"),
        f"\\{chance.randint(0, 0xFF):o}", f"\\x{chance.randint(0, most):x}"])


def plain_character(chance):
    literal = f"'{character(chance)}'"
    return Part(escape_kind(literal, "character"), f"a {chance.choice('+^*')} {literal}")


def escape_kind(literal, otherwise):
    return "escape \\e" if "\\e" in literal.lower() else otherwise


def wide_character(chance):
    body = chance.choice([character(chance, 0xFFFF), f"\\u{chance.randint(0xA0, 0xD7FF):04x}", "é"])
    literal = f"{chance.choice('LuU')}'{body}'"
    return Part(escape_kind(literal, "wide character"),
                combined([f"a ^ {literal}", f"sizeof({literal})"]))


def several_characters(chance):
    literal = f"'{''.join(character(chance) for _ in range(chance.randint(2, 4)))}'"
    return Part(escape_kind(literal, "multi-character constant"), f"a ^ {literal}")


def string(chance):
    prefix = chance.choice(["", "", "u8", "L", "u", "U"])
    most = 0xFF if prefix in ("", "u8") else 0xFFFF
    rare = ["é", "\\u20ac", "\\U0001F600", "??!", f'" {prefix}"']
    body = "".join(chance.choice(rare) if chance.random() < 0.25 else character(chance, most)
                   for _ in range(chance.randint(1, 5)))
    return Part(escape_kind(body, "string" if most == 0xFF else "wide string"),
                combined(["$TEXT[a % (sizeof $TEXT / sizeof *$TEXT)]", "sizeof $TEXT"]),
                declarations=f'#define $TEXT {prefix}"{body}"')


def integer(chance):
    """Its base and suffix choose its type, which shows in its size and in how it is negated."""
    number = (1 << chance.choice([7, 15, 31, 31, 32, 62])) + chance.randint(-1, 1)
    digits = chance.choice([f"{number}", f"{number:#x}", f"0{number:o}", f"{number:#b}"])
    literal = digits + chance.choice(["", "", "u", "l", "UL", "ll", "LLu"])
    return Part("integer constant", combined([f"-{literal} / (a + 1)", f"sizeof({literal})"]))


def real(chance):
    digits = chance.choice([
        f"0x{chance.randint(1, 255):x}.{chance.getrandbits(chance.choice([4, 28, 56])):x}"
        f"p{chance.randint(-6, 6)}",
        f"0x.{chance.getrandbits(12):X}P+{chance.randint(0, 9)}",
        f"{chance.randint(0, 99)}.{chance.getrandbits(40)}e{chance.randint(-2, 2)}"])
    literal = digits + chance.choice(["", "", "f", "F", "L"])
    return Part("floating constant", f"a + (long long)({literal} * 0x1p40)")


def make(chance):
    return chance.choice([plain_character, plain_character, wide_character, several_characters,
                          string, string, integer, real])(chance)
