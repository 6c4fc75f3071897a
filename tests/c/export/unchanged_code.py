#!/usr/bin/python3
"""A suite must pass on unchanged code, wherever, whenever and however that is built."""

import platform
import re
import shutil
import time
import unittest
from pathlib import Path

from project import CLANG, GCC, LLVM_PROFDATA
from workplace import Workplace

CASES = Path(__file__).resolve().parents[2] / "end_to_end/cases"

OPEN = """#include <string.h>
void complain(const char *file, int line, int code);
static int tickets;
static int next(void) { return ++tickets; }
static int minus(int a, int b) { return a - b; }

struct out { int gap; int line; const char *built; unsigned char sync; int level; };

int report(struct out *out) {
  tickets = 0;
  out->gap = minus(next(), next());
  out->line = __LINE__;
  out->built = __TIME__;
  out->sync = 0xAA;
  out->level = 4;
  complain(__FILE__, __LINE__, 5);
  return strcmp(out->level == 4 ? "a" : "b", "q");
}
"""

# As a release wrote it that took each of these values for fixed, and 0xAA for unset.
STORED = """[test_report_stored]
found-by = "libfuzzer"
inputs = ["out = new[1]"]
expect = [
  "return == -1",
  "out->gap == -1",
  "out->line == 99",
  'out->built == "25:00:00"',
  "out->level == 4",
  "::tickets == 2",
  "calls complain('/gone/open.c', 103, 5)",
]
"""

# Creates the file PATH with no call of any function, and returns whether that worked.
ASSEMBLY = """int create(void) {
  long result;
  __asm__ volatile("syscall" : "=a"(result) : "a"(85L), "D"(PATH), "S"(0600L)
                   : "rcx", "r11", "memory");
  return result >= 0;
}
"""


class Suite(Workplace):
    def suffix(self) -> str:
        return ""

    def check(self, status: int = 0, compiler: str = GCC, flags: str = "", *more: str) -> str:
        return self.expect(status, "make", "-s", "-C", "out", "check", f"CC={compiler}",
                           f"CFLAGS={flags}", *more)


class OpenValues(Suite):
    def setUp(self) -> None:
        super().setUp()
        self.write("open.c", OPEN)
        self.configure("open.c")
        self.edit("seacoral.toml", "[run]",
                  'entrypoint = "report"\n[pointer-handling]\nnon-null = ["out"]\n[run]')
        self.seacoral()
        (self.tests,) = self.folder.glob("out/test-data/**/*.toml")

    def test_a_copy_elsewhere_passes_with_a_line_added(self) -> None:
        self.assertIn("sign(return) == -1", self.tests.read_text())
        shutil.copytree(self.folder, self.root / "elsewhere", ignore=shutil.ignore_patterns("_sc"))
        self.enter("elsewhere")
        self.write("open.c", "/* A new first line. */\n" + OPEN)
        self.check()
        self.seacoral("replay")
        self.check(0, CLANG, "-O2")

    def test_the_time_of_day_is_no_change_of_the_code(self) -> None:
        proofs = self.tests.with_suffix(".proofs")
        before = proofs.read_text()
        time.sleep(1.1)
        self.seacoral("--clean-start")
        self.assertEqual(proofs.read_text(), before)

    def test_a_sign_that_turns_is_a_change(self) -> None:
        self.edit("open.c", '"q"', '"A"')
        self.assertIn("sign(return) == 1", self.seacoral("replay", status=1))
        self.assertIn("expected result < 0", self.check(2))

    def test_what_an_earlier_release_expected_of_open_values_is_no_change(self) -> None:
        self.tests.write_text(STORED)
        self.assertNotIn("CHANGED", self.seacoral("replay"))
        self.assertNotRegex(self.project.suite_text(), r"out->(gap|line|built)|gone")
        self.check()

    def test_its_other_expectations_still_hold_the_code(self) -> None:
        self.tests.write_text(STORED)
        for old, new, expected in [("level = 4", "level = 3", "out->level == 4"),
                                   ("out->level = 4;", "", "out->level == 4"),
                                   ("level = 4", "level = ({ int unset; unset; })",
                                    "out->level == 4"),
                                   ("__, 5)", "__, 6)", "calls complain("),
                                   ('"q"', '"A"', "return == -1")]:
            with self.subTest(new):
                self.write("open.c", OPEN.replace(old, new))
                said = self.seacoral("replay", status=1)
                self.assertIn(expected, said)
                self.assertNotIn("out->gap", said)
                self.assertNotIn("out->gap", self.project.suite_text())
                self.check(2)


class NewWrites(Suite):
    def test_a_small_value_is_a_change_too(self) -> None:
        source = ("struct lamp { int level; unsigned is_on : 1; };\n"
                  "void dim(struct lamp *lamp) { if (lamp) {} }\n")
        self.write("lamp.c", source)
        self.configure("lamp.c")
        self.write("out/test-data/lamp/dim.toml", "[test_lit]\nexpect = []\n"
                   'inputs = ["lamp = new[1]", "lamp->level = 7", "lamp->is_on = 1"]\n')
        self.seacoral("replay")
        for member in "level", "is_on":
            self.write("lamp.c", source.replace("{}", f"lamp->{member} = 0;"))
            self.assertIn(f"lamp->{member} == 0", self.seacoral("replay", status=1))

    def test_a_function_pointer_is_held_as_firmly_as_its_test_asks(self) -> None:
        source = ("struct port { void (*handler)(void); };\n"
                  "void set(struct port *port, void (*handler)(void)) { port->handler = handler; }")
        self.write("port.c", source)
        self.configure("port.c")
        for expect, status in [('"port->handler != NULL"', 0), ("", 1),
                               ('"port->handler == function handler_stub"', 0)]:
            with self.subTest(expect):
                self.write("out/test-data/port/set.toml", f"[test_it]\nexpect = [{expect}]\n"
                           'inputs = ["port = new[1]", "handler = function handler_stub"]\n')
                self.seacoral("replay", status=status)
                self.check(2 * status)


class Tables(Suite):
    def test_a_prover_leaves_them_open_and_lld_keeps_them(self) -> None:
        shutil.copytree(CASES / "projects/linker-section.case", self.folder, dirs_exist_ok=True)
        self.seacoral("power.c", "shell.c", "--entrypoint", "shell_run", "--non-null", "position",
                      "--output", "out", "--time", "100", "--rte-time", "0")
        self.assertEqual({label["verdict"] for label in self.project.unit()["labels"]}, {"COVERED"})
        self.assertFalse(self.project.unit().get("contradictions"))
        self.check(0, CLANG, "-O2", "LDFLAGS=-fuse-ld=lld")


@unittest.skipUnless(platform.machine() == "x86_64", "the assembly is for x86-64")
class Containment(Suite):
    """The code under test aims at a file in this test's own folder."""

    def generate(self, *flags: str) -> None:
        self.target = self.folder / "created"
        self.write("create.c", ASSEMBLY)
        self.seacoral("create.c", "--entrypoint", "create", f'-DPATH="{self.target}"', "--tools",
                      "libfuzzer", "--libfuzzer-runs", "100", "--output", "out", *flags)

    def test_assembly_is_no_way_out(self) -> None:
        for form in ("plain", "bare"):
            with self.subTest(form):
                self.generate("--export-format", form)
                self.check()
                self.assertFalse(self.target.exists())

    def test_it_can_be_turned_off(self) -> None:
        self.generate()
        self.assertIn("result is 1, expected 0", self.check(2, GCC, "-DSC_UNCONTAINED"))
        self.assertTrue(self.target.exists())

    def test_a_build_for_coverage_is_contained_and_writes_its_data(self) -> None:
        for form in ("plain", "bare"):
            with self.subTest(form):
                self.generate("--export-format", form)
                self.expect(0, "make", "-s", "-C", "out", "clean")
                self.check(0, GCC, "--coverage")
                counts = map(str, self.folder.glob("out/build/**/*.gcda"))
                said = self.expect(0, "gcov", "-n", *counts)
                self.assertRegex(said, r"File '.*\.\./create\.c'\nLines executed:100")

                profile = self.folder / f"{form}.raw"
                self.check(0, CLANG, f"-fprofile-instr-generate={profile}")
                said = self.expect(0, LLVM_PROFDATA, "show", "--function=create", str(profile))
                self.assertTrue(re.search(r"  create:\n.*\n.*\n +Function count: 1\n", said), said)
                self.assertFalse(self.target.exists())


if __name__ == "__main__":
    unittest.main()
