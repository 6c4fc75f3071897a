#!/usr/bin/python3
"""The user's build is the truth: its flags, its compiler and its machine."""

import json
import unittest

from project import CLANG
from workplace import Workplace

# Dead on every machine, so it is proved unless something else in its function bars that.
DEAD = "if (byte > 300) return 9;"


class Build(Workplace):
    FLAGS = ()

    def build(self, source, *commands, status=0, flags=()):
        self.write("unit.c", source)
        self.write("compile_commands.json", json.dumps(
            [{"directory": ".", "file": "unit.c", "command": f"{command} -c unit.c"}
             for command in commands]))
        return self.seacoral("--compile-commands", ".", "--tools", "symex", "--time", "100",
                             "--output", "out", *self.FLAGS, *flags, status=status)

    def labels(self, name):
        (unit,) = [unit for unit in self.report()["units"] if unit["entrypoint"] == name]
        return unit["labels"]

    def verdicts(self, name):
        return [label["verdict"] for label in self.labels(name)]

    def is_proved(self, name):
        return "UNCOVERABLE" in self.verdicts(name)

    def is_asserted(self, name):
        return "return ==" in self.read(f"out/test-data/unit/{name}.toml")

    def assert_suite_passes(self):
        for compiler in "gcc", CLANG:
            self.expect(0, "make", "-s", "-C", "out", "check", f"CC={compiler}")

    def assert_sorts(self, command, head, table):
        """A row is a function's name, parameters and body, and if it is proved and asserted."""
        source = head + "".join(
            f"long long {name}(unsigned char byte{parameters}) {{\n  {DEAD}\n  {body}\n}}\n"
            for name, parameters, body, _, _ in table)
        self.build(source, command)
        found = {name: (self.is_proved(name), self.is_asserted(name)) for name, *_ in table}
        self.assertEqual(found, {name: (proved, asserted) for name, *_, proved, asserted in table})
        self.assert_suite_passes()


class Flags(Build):
    PLAIN = "int f(int x) { if (x > 3) return 1; return 0; }\n"

    def test_harmless_flags_of_either_compiler_are_dropped(self):
        for command in [
                "ccache gcc -O2 -g3 -Wall -Werror -Wno-error=nonesuch -MD -MF a.d -fPIC -pipe "
                "-fno-tree-loop-distribute-patterns -fstack-usage --param max-inline-insns-auto=9 "
                "-flto=auto -fconserve-stack -mtune=generic -mindirect-branch=thunk --coverage "
                "-Wa,-adhlns=a.lst -fsanitize=thread -fdiagnostics-color=always -o a.o",
                "clang -Oz -fcolor-diagnostics -fno-addrsig -Qunused-arguments -ftime-trace "
                "-Xclang -fno-pch-timestamp -mllvm -inline-threshold=9 -gdwarf-4"]:
            with self.subTest(command):
                self.build(self.PLAIN, command)
                self.assertEqual(self.verdicts("f"), ["COVERED", "COVERED"])
                self.assert_suite_passes()
                self.assertEqual(list(self.folder.glob("a.*")), [])

    def test_a_flag_that_cannot_be_honoured_is_refused_by_name(self):
        for flag in ["-fsso-struct=big-endian", "-mlong-double-64", "-fnever-heard-of",
                     "-fplugin=a.so"]:
            with self.subTest(flag):
                self.assertIn(f"`{flag}'", self.build(self.PLAIN, f"gcc {flag}", status=2))

    def test_some_are_refused_only_where_they_change_something(self):
        for flag, source in [
                ("-funsigned-bitfields",
                 "struct s { int b : 2; }; int g(struct s v) { return v.b; }"),
                ("-fsingle-precision-constant", "int g(float v) { return v == 0.1; }"),
                ("-fopenmp", "void g(void) {\n#pragma omp parallel\n{}\n}")]:
            with self.subTest(flag):
                self.build(self.PLAIN, f"gcc {flag}")
                self.assertIn(f"`{flag}'", self.build(source, f"gcc {flag}", status=2))

    def test_the_user_can_call_a_flag_harmless(self):
        self.build(f"int f(unsigned char byte) {{ {DEAD} return 0; }}", "gcc -fnever-heard-of",
                   flags=["--ignored-flags=-fnever-*"])
        self.assertIn("ignored-flags = -fnever-heard-of", self.labels("f")[0]["assumptions"])

    def test_flags_reach_the_suite(self):
        self.build("struct s { char c; long n; }; enum e { A };\n"
                   "int f(char c) { return c > 127 ? sizeof(struct s) : sizeof(enum e); }\n",
                   "gcc -fpack-struct -fshort-enums -funsigned-char")
        for value in 9, 1:
            self.assertIn(f"return == {value}", self.read("out/test-data/unit/f.toml"))
        self.assert_suite_passes()

    def test_a_static_library_gives_its_functions_and_the_rest_get_stubs(self):
        self.write("own.c", "int base = 40;\nint *where(void) { return &base; }\n"
                   "int linked(void) { return *where() + 2; }\n")
        self.expect(0, "gcc", "-c", "-fPIE", "own.c")
        self.expect(0, "ar", "rc", "libown.a", "own.o")
        self.build("int linked(void); int absent(void);\n"
                   "int f(void) { return absent() ? linked() : 0; }\n", "gcc",
                   flags=["--c-linker-flags", "libown.a"])
        self.assertIn("return == 42", self.read("out/test-data/unit/f.toml"))

    def test_the_optimizer_s_macros_are_defined_for_code_that_asks(self):
        self.build("#ifdef __OPTIMIZE_SIZE__\n#define SLOTS 64\n#else\n#define SLOTS 8\n#endif\n"
                   "int f(unsigned i) { if (i % SLOTS > 15) return 1; return 0; }\n", "gcc -Os")
        self.assertEqual(self.verdicts("f"), ["COVERED", "COVERED"])
        self.assert_suite_passes()

    def test_a_precompiled_header_of_other_flags_is_not_used(self):
        self.write("config.h", "#define LIMIT 3\n")
        self.expect(0, CLANG, "-O2", "-x", "c-header", "config.h", "-o", "config.h.pch")
        self.build(self.PLAIN.replace("3", "LIMIT"), "clang -O2 -Xclang -include-pch -Xclang "
                   "config.h.pch -Xclang -include -Xclang config.h")
        self.assert_suite_passes()


class Compilers(Build):
    SLOTS = ("#if {}\n#define SLOTS 64\n#else\n#define SLOTS 8\n#endif\n"
             "int sized(unsigned i) {{ if (i % SLOTS > 15) return 1; return 0; }}\n"
             "int other(unsigned char byte) {{ " + DEAD + " return 0; }}\n")

    def assert_only_other_is_proved(self, why):
        self.assertEqual((self.is_proved("sized"), self.is_proved("other")), (False, True))
        self.assertIn(why, self.labels("sized")[0]["reason"])

    def test_code_that_gcc_sees_differently_gets_no_proof(self):
        self.build(self.SLOTS.format("__GNUC__ >= 8 && !defined __clang__"), "gcc")
        self.assert_only_other_is_proved("unit.c:6: the code from here on is different for gcc")

    def generate(self, source):
        self.write("unit.c", source)
        return self.seacoral("unit.c", "--tools", "symex", "--time", "100", "--output", "out")

    def test_with_no_compiler_named_it_may_be_any_gcc(self):
        for condition in ["__GNUC__ >= 5", "!defined __clang__", "__GNUC_PREREQ(6, 0)",
                          "__GNUC__ < 13 && !defined __clang__"]:
            with self.subTest(condition):
                self.generate("#include <stdlib.h>\n" + self.SLOTS.format(condition))
                self.assert_only_other_is_proved("the code from here on is different for gcc")

    def test_gcc_may_lack_a_builtin_that_clang_has(self):
        self.generate("#include <stdlib.h>\n"
                      "#ifndef __has_builtin\n#define __has_builtin(name) 0\n#endif\n" +
                      self.SLOTS.format("!__has_builtin(__builtin_bitreverse8)"))
        self.assert_only_other_is_proved("the code from here on is different for gcc")
        self.assert_suite_passes()

    def test_only_results_that_both_compilers_give_are_asserted(self):
        self.generate(
            "#include <math.h>\n#include <stdlib.h>\n"
            "#ifdef __clang__\n#define TWICE(x) ((x) << 1)\n#define BASE 1\n"
            "#else\n#define TWICE(x) ((x) + (x))\n#define BASE 2\n#endif\n"
            "static const int base = BASE;\n"
            "unsigned alike(unsigned x) { return x > 9 ? TWICE(x) : 1; }\n"
            "int unlike(void) { return BASE; }\n"
            "int through_a_global(void) { return base; }\n"
            "int version(void) { return __GNUC__; }\n")
        names = ["alike", "unlike", "through_a_global", "version"]
        self.assertEqual([name for name in names if self.is_asserted(name)], ["alike"])
        self.assert_suite_passes()

    def test_branches_that_only_gcc_can_read_give_no_assertion(self):
        self.generate("int nested(int x) {\n#ifndef __clang__\n  int one(void) { return 1; }\n"
                      "  x ^= one();\n#endif\n  return x;\n}\nint plain(int x) { return x; }\n")
        self.assertEqual((self.is_asserted("nested"), self.is_asserted("plain")), (False, True))
        self.assert_suite_passes()

    def test_a_proof_holds_for_every_build_of_a_file(self):
        self.build(self.SLOTS.format("LARGE"), "clang", "clang -DLARGE")
        self.assert_only_other_is_proved("another build of the file")
        self.build(self.SLOTS.format("LARGE"), "clang", "clang -fwrapv")
        self.assertFalse(self.is_proved("other"))

    def test_fused_and_fast_floats_get_no_proof(self):
        table = [("sum", ", double a", "return a + 1 > 2;", True, True),
                 ("product", ", double a", "return a * a + 1 > 2;", False, True)]
        self.assert_sorts("clang -march=x86-64-v2", "", table)


HEADERS = "#include <stddef.h>\n#include <stdint.h>\n#include <stdlib.h>\n#include <string.h>\n"


class WithHostTypes(Build):
    """A library of the host's keeps code for another machine from having its own types."""
    FLAGS = ("--external-libs", "pthread")


class Arm(WithHostTypes):
    COMMAND = "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 -Os"

    def test_arithmetic(self):
        self.assert_sorts(self.COMMAND, HEADERS, [
            ("exact", ", uint32_t a, uint64_t b", "return a + 1u + (b >> 40);", True, True),
            ("compared", ", size_t n", "return n > 4;", True, True),
            ("masked", ", uint32_t r", "r &= ~(1UL << 5); return r | (1UL << 31);", True, True),
            ("summed", ", unsigned long n", "return n + 1 > 4;", False, True),
            ("wrapped", "", "unsigned long n = byte & 1; return n - 2;", False, False),
            ("largest", "", "return ~0UL >> 1;", False, False),
            ("mixed", ", unsigned u", "long n = -1 - (byte & 1); return n < u;", False, False),
            ("fused", ", float a", "return a * a + 1 > 2;", False, False)])

    def test_layout(self):
        opening = ("struct node { struct node *next; int key; };\n"
                   'static const char *const names[] = {"a", "b"};\n'
                   "enum { WORD = sizeof(long) };\nstatic const int word = sizeof(void *);\n")
        self.assert_sorts(self.COMMAND, HEADERS + opening, [
            ("counted", "", "return sizeof names / sizeof names[0];", True, True),
            ("cleared", "", "struct node n; memset(&n, 0, sizeof n); return n.key;", True, True),
            ("sized", "", "return sizeof(struct node);", False, False),
            ("offset", "", "return offsetof(struct node, key);", False, False),
            ("enumerated", "", "return WORD;", False, False),
            ("initialized", "", "return word;", False, False),
            ("viewed", "", "struct node n = {0, 7}; return ((char *)&n)[8];", False, False)])

    def test_macros_and_assembly(self):
        self.assert_sorts(self.COMMAND, HEADERS + """#if defined __ARM_ARCH_7EM__
#include <no_such_vendor.h>
#define PINS 16
#else
#define PINS 4
#endif
#if UINTPTR_MAX == 0xFFFFFFFF
typedef uint8_t handle;
#else
typedef uint16_t handle;
#endif
static int ticks = 0;
#ifdef __arm__
void SysTick_Handler(void) { ticks++; }
#endif
""", [
            ("plain", "", "return byte + 1;", True, True),
            ("pins", "", "return PINS;", False, False),
            ("typed", "", "handle h = (handle)-1; return h;", False, False),
            ("ticked", "", "return ticks;", False, True),
            ("barrier", "", '__asm volatile("dsb" ::: "memory"); return 1;', True, True),
            ("masked", "", 'int m; __asm volatile("mrs %0, primask" : "=r"(m)); return m;',
             True, True)])

    def test_assembly_may_change_its_outputs_and_memory(self):
        self.build("""static int flag;
int output(void) { int m = 0; __asm volatile("mrs %0, primask" : "+r"(m)); return m ? 1 : 2; }
int memory(void) { flag = 0; __asm volatile("svc 0" ::: "memory"); return flag ? 1 : 2; }
""", self.COMMAND)
        self.assertFalse(self.is_proved("output") or self.is_proved("memory"))

    def test_a_sum_that_wraps_only_there_is_not_called_dead(self):
        self.build("#include <stdint.h>\nint late(uint32_t now, uint32_t period) {\n"
                   "  unsigned long due = (unsigned long)now + period;\n"
                   "  if (due < now) return 1;\n  return 0;\n}\n", self.COMMAND)
        self.assertIn("may not fit its type on arm-none-eabi", self.labels("late")[0]["reason"])

    def test_checks_do_not_disturb_other_criteria(self):
        self.build(HEADERS + "long f(size_t n, volatile long *p, long a[2]) {\n"
                   "  if (!p || !a) return 0;\n"
                   "  for (size_t i = 0; i < n && i < 2; i++) *p += a[i] / 2;\n"
                   "  return n - 1 > 5;\n}\n",
                   self.COMMAND, flags=["--criterion", "RTE,WM,MCDC,LIMIT,IOB", "--time", "5"])
        self.assertIn("COVERED", self.verdicts("f"))
        self.assert_suite_passes()


class Avr(WithHostTypes):
    COMMAND = "avr-gcc -mmcu=atmega328p -Os -funsigned-bitfields"

    def test_arithmetic(self):
        self.assert_sorts(self.COMMAND, HEADERS, [
            ("small", ", uint8_t a", "return (uint8_t)(a + byte) >> 1;", True, True),
            ("wide", ", uint32_t a", "return a + 100000;", True, True),
            ("scaled", "", "return (byte | 128) * 1000u;", False, False),
            ("promoted", ", uint16_t a", "return (a & 1) - 2;", False, False),
            ("shifted", "", "return 1 << 20;", False, False),
            ("real", "", "double d = 16777217; return d;", False, False)])

    def test_a_register_below_any_page_is_not_dead(self):
        source = "int pressed(void) { return *(volatile unsigned char *)0x23 & 1 ? 1 : 0; }"
        self.build(source, self.COMMAND, flags=["--min-coverage", "100"], status=1)
        self.assertFalse(self.is_proved("pressed"))


class OtherMachines(Build):
    def test_big_endian(self):
        self.assert_sorts("powerpc-eabi-gcc", HEADERS, [
            ("shifted", "", "return byte << 8;", True, True),
            ("united", "", "union { uint32_t w; uint8_t b[4]; } u = {1}; return u.b[0];",
             False, False),
            ("copied", "", "uint32_t w = 1; uint8_t b; memcpy(&b, &w, 1); return b;",
             False, False)])

    def test_flags_alone_can_name_the_machine(self):
        self.FLAGS = WithHostTypes.FLAGS
        for command in "gcc -m32", "clang --target=thumbv7m-none-eabi", "riscv64-unknown-elf-gcc " \
                "-march=rv32imac -mabi=ilp32", "x86_64-w64-mingw32-gcc":
            with self.subTest(command):
                self.assert_sorts(command, "", [
                    ("plain", "", "return byte;", True, True),
                    ("sized", "", "return sizeof(long);", False, False)])

    def test_an_unknown_compiler_gives_no_proof_and_no_assertion(self):
        self.assert_sorts("iccrx --core=rxv2 -e --endian=little", "",
                          [("plain", "", "return byte;", False, False)])


if __name__ == "__main__":
    unittest.main()
