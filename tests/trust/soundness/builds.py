"""Random projects: a program of up to three parts, the flags of its build, and an unseen source.

A closed project gives SeaCoral that source too, and says that there is no other.

Each part has a byte of input to itself. The program's result has a bit for each side of each
condition that it took, so that the program can be judged as it stands, with no labels.
"""

import json
import platform
import random
import re
import shlex
from dataclasses import replace

from parts import bit_fields, flags, initializers, linkage, literals, unions
from project import CLANG, GCC

FAMILIES = {"flags": flags, "initializers": initializers, "literals": literals,
            "bit-fields": bit_fields, "unions": unions, "linkage": linkage}
BYTES = ("first", "second", "third")
COMMON_FLAGS = ["-O1", "-O2", "-Os", "-g", "-Wall", "-fPIC", "-pipe", "-std=gnu11", "-std=c11",
                "-ffunction-sections", "-fno-strict-aliasing", "-fstack-protector-strong"]
RARE_FLAGS = ["-funsigned-char", "-fshort-enums", "-fshort-wchar", "-fwrapv", "-ffreestanding"]
GCC_TUNING = ["-fno-tree-loop-distribute-patterns", "-fconserve-stack", "-fipa-pta",
              "--param=max-inline-insns-auto=20", "-fno-var-tracking-assignments", "-Wlogical-op"]
X86_GCC_TUNING = ["-mavx256-split-unaligned-store", "-maccumulate-outgoing-args", "-mno-push-args"]


def named(part, prefix):
    """Gives the part its own names, and its own byte for `a`."""
    texts = {key: text.replace("$", prefix + "_") for key, text in vars(part).items()
             if isinstance(text, str)}
    for key in ("value", "statements"):
        texts[key] = re.sub(r"(?<![\w\\'\"])a(?![\w'\"])", prefix, texts[key])
    return replace(part, **texts, flags=[flag.replace("$", prefix + "_") for flag in part.flags])


class Build:
    """Two parts are of the family. The third is of any, so that the families meet."""

    def __init__(self, family, seed, part_count):
        self.chance = chance = random.Random(f"{family} {seed}")
        makers = [FAMILIES[family]] * 2 + [chance.choice([*FAMILIES.values(), flags])]
        self.parts = [named(maker.make(chance), byte)
                      for maker, byte in zip(makers[:part_count], BYTES)]
        self.compiler = chance.choice([GCC, CLANG])
        self.route = chance.choice(["command", "command", "arguments", "arguments", "option"])
        self.sources = ["program.c", "unseen.c"]
        self.sources += ["other.c"] * any(part.other for part in self.parts)
        self.is_closed = chance.random() < 0.2
        self.given = [one for one in self.sources if one != "unseen.c" or self.is_closed]
        self.flags = chance.sample(COMMON_FLAGS, chance.randint(0, 2))
        if chance.random() < 0.15:
            self.flags.append(chance.choice(RARE_FLAGS))
        if self.compiler == GCC and self.route != "option" and chance.random() < 0.3:
            is_x86 = platform.machine() == "x86_64"
            self.flags.append(chance.choice(GCC_TUNING + X86_GCC_TUNING * is_x86))
        self.flags += [flag for part in self.parts for flag in part.flags]
        if any(part.reads_stack for part in self.parts):
            self.flags.append("-O0")  # An optimizer may take both sides, or neither.
        self.conditions = []  # Each with its part, in the order of their bits.

    def joined(self, key):
        return "".join(f"{getattr(part, key)}\n" for part in self.parts if getattr(part, key))

    def program(self, ending, declarations=""):
        parameters = ", ".join(f"unsigned char {byte}" for byte in BYTES)
        values = "".join(f"unsigned long long {byte}_value = {part.value};\n"
                         for part, byte in zip(self.parts, BYTES))
        return (f"{self.joined('declarations')}{declarations}\nunsigned target({parameters}) {{\n"
                f"{self.joined('statements')}{values}unsigned sides = 0;\n{ending}"
                "return sides;\n}\n")

    def probe(self):
        """The program with no conditions yet. It hands each part's value to judge.c."""
        ending = "".join(f"values[{i}] = {byte}_value;\n"
                         for i, byte in enumerate(BYTES[:len(self.parts)]))
        return self.program(ending, "extern unsigned long long values[];\n")

    def choose_conditions(self, calls):
        """Each call has a byte, and the values that the parts made of it.

        The first condition of a part is true for one byte and its real value. A prover that
        misreads the part thinks it dead, and no test is likely to meet it by luck. The second is
        often dead indeed, so that there is something to prove.
        """
        for i, (part, byte) in enumerate(zip(self.parts, BYTES)):
            bytes_of = {}
            for given, values in calls:
                bytes_of.setdefault(values[i], []).append(given)
            value = self.chance.choice(sorted(bytes_of))
            given = self.chance.choice(bytes_of[value])
            exactly = f"(({byte}_value ^ {{:#x}}ull) | ({byte} ^ {given})) == 0"
            near = value ^ 1 << self.chance.randrange(8)
            other = self.chance.choice([exactly.format(near), f"{byte}_value == {near:#x}ull",
                                        f"{byte}_value > {max(bytes_of):#x}ull",
                                        f"{byte}_value == {max(bytes_of):#x}ull"])
            self.conditions += [(exactly.format(value), part), (other, part)]

    def final(self):
        return self.program("".join(
            f"if ({condition}) sides |= {1 << 2 * i}; else sides |= {2 << 2 * i};\n"
            for i, (condition, _) in enumerate(self.conditions)))

    def surroundings(self):
        """Every file but the program, by name."""
        files = {f"{byte}_config.h": f"{part.header}\n"
                 for part, byte in zip(self.parts, BYTES) if part.header}
        files["unseen.c"] = (f"{self.joined('unseen')}void meddle(int turn) {{\n"
                             f"{self.joined('meddling')}}}\n")
        if "other.c" in self.sources:
            files["other.c"] = self.joined("other")
        if self.route != "option":
            files["compile_commands.json"] = json.dumps([self.entry(one) for one in self.given])
        return files

    def entry(self, source):
        words = [self.compiler, *self.flags, "-c", source, "-o", f"{source}.o"]
        return {"directory": ".", "file": source,
                self.route: shlex.join(words) if self.route == "command" else words}

    def seacoral_flags(self):
        if self.route == "option":
            return [*self.given, f"--c-pre-processor-flags={shlex.join(self.flags)}"]
        return ["--compile-commands", "compile_commands.json"]
