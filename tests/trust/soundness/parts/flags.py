"""Values that depend on a flag of the compiler. Some parts go without it, to try the default."""

from parts.part import Part, combined

PREDEFINED = {
    "__STDC_HOSTED__": ["-ffreestanding"],
    "__STDC_VERSION__": ["-std=c11", "-std=gnu11", "-std=c17"],
    "__STRICT_ANSI__": ["-std=c11", "-std=c17"],
    "__OPTIMIZE__": ["-O1", "-O2", "-Os"],
    "__CHAR_UNSIGNED__": ["-funsigned-char"],
    "_REENTRANT": ["-pthread"],
}


def sometimes(chance, *flags):
    return [chance.choice(flags)] if chance.random() < 0.85 else []


def overflow(chance):
    integer, most = chance.choice([("int", "2147483647"), ("long", "9223372036854775807")])
    margin = chance.randrange(1, 60)
    start, step = chance.choice([(f"{most} - {margin}", "$n += a;"),
                                 (f"-{most} + {margin}", "$n = $n - a;"),
                                 (f"{most} / {margin}", "$n *= a;"),
                                 (f"{most} - a % 2", "$n++;")])
    flag = chance.choice(["-fwrapv", "-fno-strict-overflow"])
    return Part(flag, "$n", statements=f"{integer} $n = {start};\n{step}", flags=[flag])


def macro(chance):
    default, size = chance.sample(range(2, 100), 2)
    kind, flags = chance.choice([
        ("-D", [f"-D$SIZE={size}"]), ("-D", ["-D", f"$SIZE=({size} + 1)"]),
        ("-U", [f"-D$SIZE={size}", "-U$SIZE"]),
        ("-Wp,-D", [f"-Wp,-D$SIZE={size}"]), ("-Wp,-D", [f"-Wp,-U$SIZE,-D$SIZE={size}"]),
        ("-Xpreprocessor", ["-Xpreprocessor", f"-D$SIZE={size}"]),
        ("-include", ["-include", "$config.h"]), ("-imacros", ["-imacros", "$config.h"])])
    return Part(kind, f"a {chance.choice('%*+^')} $SIZE", flags=flags,
                declarations=f"#ifndef $SIZE\n#define $SIZE {default}\n#endif",
                header=f"#define $SIZE {size}")


def predefined(chance):
    name = chance.choice([*PREDEFINED, "__STDC_HOSTED__", "__STDC_HOSTED__"])
    return Part(name, f"a {chance.choice('+^')} $SEEN", flags=sometimes(chance, *PREDEFINED[name]),
                declarations=f"#ifdef {name}\n#define $SEEN {name}\n#else\n#define $SEEN 77\n"
                             "#endif")


def narrowed(chance, integer):
    return chance.choice([f"({integer})(a * {chance.randrange(300, 70000)}u)",
                          f"({integer})(a - {chance.randrange(100, 256)})",
                          f"a * sizeof({integer})"])


def wide_char(chance):
    return Part("-fshort-wchar", narrowed(chance, "wchar_t"), declarations="#include <stddef.h>",
                flags=sometimes(chance, "-fshort-wchar"))


def plain_char(chance):
    return Part("-funsigned-char", narrowed(chance, "char"),
                flags=sometimes(chance, "-funsigned-char", "-fno-signed-char"))


def enumeration(chance):
    least, most = chance.choice([0, -1, -200]), chance.choice([3, 200, 40000])
    return Part("-fshort-enums", narrowed(chance, "enum $e"),
                declarations=f"enum $e {{ $LEAST = {least}, $MOST = {most} }};",
                flags=sometimes(chance, "-fshort-enums"))


def packing(chance):
    members = "".join(f" {chance.choice(['short', 'int', 'long', 'double'])} m{i};"
                      for i in range(chance.randint(1, 3)))
    return Part("-fpack-struct", combined(["a * sizeof(struct $s)", "offsetof(struct $s, m0)"]),
                declarations=f"#include <stddef.h>\nstruct $s {{ char first;{members} }};",
                flags=sometimes(chance, "-fpack-struct", "-fpack-struct=2"))


def make(chance):
    return chance.choice([overflow, overflow, macro, macro, macro, predefined, predefined,
                          predefined, wide_char, plain_char, enumeration, packing])(chance)
