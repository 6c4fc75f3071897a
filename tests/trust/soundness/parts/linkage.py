"""Globals and functions that other sources define, write or replace, or cannot reach."""

from parts.part import INTEGERS, Part


class Global:
    """A scalar, an array or a struct, with a place in it that is read and written."""

    def __init__(self, chance):
        integer = chance.choice(list(INTEGERS))
        first, self.second = chance.sample(range(1, 100), 2)
        self.type, self.place, self.form = chance.choice([
            (f"typedef {integer} $type;", "", "%d"),
            (f"typedef {integer} $type[3];", "[1]", "{5, %d}"),
            (f"typedef struct {{ char tag; {integer} level; }} $type;", ".level", "{5, %d}")])
        self.initializer = self.form % first
        self.value = f"a {chance.choice('+^*')} (unsigned)$g{self.place}"

    def part(self, kind, declarations, unseen="", **rest):
        return Part(kind, self.value, f"{self.type}\n{declarations}",
                    unseen=f"{self.type}\n{unseen}", **rest)


def public_global(chance):
    one = Global(chance)
    definition = f"$type $g = {one.initializer};" if chance.random() < 0.8 else "$type $g;"
    return one.part("public global", definition, "extern $type $g;",
                    meddling=f"$g{one.place} += turn;", is_fixed=False)


def external_global(chance):
    one = Global(chance)
    declaration = f"{chance.choice(['', 'const '])}$type $g"
    return one.part("external global", f"extern {declaration};",
                    f"{declaration} = {one.initializer};", is_fixed=False)


def private_global(chance):
    """The global of the same name that the unseen source writes is another one."""
    one = Global(chance)
    return one.part("static global", f"static $type $g = {one.initializer};", "$type $g;",
                    meddling=f"$g{one.place} += turn;")


def escaping_global(chance):
    one = Global(chance)
    way_out, declaration, pointer = chance.choice([
        ("$type *$address(void) { return &$g; }", "$type *$address(void);", "$address()"),
        ("$type *const $pointer = &$g;", "extern $type *const $pointer;", "$pointer")])
    return one.part("static global that escapes",
                    f"static $type $g = {one.initializer};\n{way_out}", declaration,
                    meddling=f"(*{pointer}){one.place} += turn;", is_fixed=False)


def tentative_global(chance):
    one = Global(chance)
    part = one.part("-fcommon", "$type $g;", flags=["-fcommon"], is_fixed=False)
    definition = f"$type $g = {one.initializer};"
    if chance.random() < 0.6:
        part.other = f"{one.type}\n{definition}"
    else:
        part.unseen += definition
    return part


def weak_global(chance):
    one = Global(chance)
    return one.part("weak global", f"__attribute__((weak)) $type $g = {one.initializer};",
                    f"$type $g = {one.form % one.second};", is_fixed=False)


def two_bodies(chance):
    return [f"(int n) {{ return n {chance.choice('&%+')} {number}; }}"
            for number in chance.sample(range(1, 100), 2)]


def weak_function(chance):
    default, replacement = two_bodies(chance)
    declarations = chance.choice([
        f"__attribute__((weak)) int $f{default}",
        f"int $f(int) __attribute__((weak));\nint $f{default}",
        f"#pragma weak $f\nint $f{default}",
        f'int $default{default}\nint $f(int) __attribute__((weak, alias("$default")));'])
    return Part("weak function", "$f(a)", declarations, unseen=f"int $f{replacement}",
                is_fixed=False)


def hook(chance):
    default, replacement = two_bodies(chance)
    return Part("public function pointer", "$hook(a)",
                f"static int $f{default}\nint (*$hook)(int) = $f;",
                unseen=f"static int $f{replacement}\nextern int (*$hook)(int);",
                meddling="if (turn > 1) $hook = $f;", is_fixed=False)


def make(chance):
    return chance.choice([public_global, public_global, public_global, external_global,
                          private_global, escaping_global, tentative_global, tentative_global,
                          weak_global, weak_function, weak_function, hook])(chance)
