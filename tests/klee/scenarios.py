#!/usr/bin/python3
"""The klee analyzer beside others, and when things go wrong.

usage: SEACORAL=build/bin/seacoral PYTHONPATH=tests/end_to_end scenarios.py [CLASS]
"""

import os
import re
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from project import Json, Project

# KLEE cannot search for the float, and the fuzzer cannot solve the equation behind it.
GATES = """int open_gates(double level, unsigned long a, unsigned long b) {
  if (level > 1200 && level < 90000) {
    if (((a * 0x9E3779B97F4A7C15u - 0x0123456789ABCDEFu) | (a + b * 5)) == 0) return 2;
    return 1;
  }
  return 0;
}
"""
SIGN = "int sign(int x) { return x < 0 ? -1 : 1; }\n"


class Scenario(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(suffix=" it's $odd")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.project = Project(Path(os.environ["SEACORAL"]).resolve(), self.folder)
        self.console = ""

    def generate(self, source: str, tools: str, *flags: str) -> Json:
        (self.folder / "a.c").write_text(source)
        entrypoint = re.findall(r"(\w+)\(.*\) {", source)[0]
        ran = self.project.generate("a.c", "--entrypoint", entrypoint, "--tools", tools, "--seed",
                                    "1", "--time", "100", "--rte-time", "0", "--libfuzzer-runs",
                                    "20000", "--mutants-enable=false", *flags)
        self.console = ran.stdout
        self.assertEqual(ran.returncode, 0, ran.stdout)
        return self.project.unit()

    def open_lines(self, unit: Json) -> list[int]:
        return sorted({label["line"] for label in unit["labels"] if label["verdict"] != "COVERED"})

    def reasons(self, unit: Json) -> str:
        return "\n".join(label.get("reason", "") for label in unit["labels"])

    def assert_fails_in_one_line(self, unit: Json, text: str) -> None:
        (failure,) = (run["failure"] for run in unit["analyzers"] if run["analyzer"] == "klee")
        self.assertIn(text, failure)
        self.assertNotIn("\n", failure)
        self.assertIn(text, self.console)


class Real(Scenario):
    def test_goes_on_from_the_tests_of_an_earlier_run(self) -> None:
        unit = self.generate(GATES, "klee")
        self.assertEqual(self.open_lines(unit), [2, 3])
        self.assertIn("float", self.reasons(unit))
        self.assertEqual(self.open_lines(self.generate(GATES, "libfuzzer", "--clean-start")), [3])
        unit = self.generate(GATES, "klee")
        self.assertEqual(self.open_lines(unit), [])
        self.assertEqual({test["analyzer"] for test in unit["tests"]}, {"klee", "libfuzzer"})

    def test_works_beside_the_fuzzer(self) -> None:
        unit = self.generate(GATES, "klee,libfuzzer")
        self.assertEqual(self.open_lines(unit), [])
        self.assertEqual({run["analyzer"] for run in unit["analyzers"]}, {"klee", "libfuzzer"})

    def test_names_the_bound_that_the_user_set(self) -> None:
        unit = self.generate("int is_long(const char *s, int n) { return n > 5 ? s[5] : 0; }\n",
                             "klee", "--array-size-mapping", "s:n", "--max-ptr-array-length", "3")
        self.assertEqual(self.open_lines(unit), [1])
        self.assertIn("raise max-ptr-array-length", self.reasons(unit))

    def test_says_where_it_gave_up(self) -> None:
        unit = self.generate("#include <setjmp.h>\n"
                             "int leap(int x) {\n"
                             "  jmp_buf place;\n"
                             "  if (setjmp(place)) return x == 918273 ? 1 : 2;\n"
                             "  longjmp(place, 1);\n"
                             "}\n", "klee")
        self.assertIn("longjmp is not modelled at a.c:5", self.reasons(unit))

    def test_newer_c_costs_only_its_own_help(self) -> None:
        tools = self.project.run(str(self.project.seacoral), "tools").stdout
        if not re.search(r"with clang-1[0-8]\b", tools):
            self.skipTest("KLEE's Clang is as new as the unit's")
        unit = self.generate("int odd(int x) { __typeof_unqual__(x) y = x; return y ? 3 : 4; }\n",
                             "klee,libfuzzer", "--strategy", "sequential")
        self.assert_fails_in_one_line(unit, "cannot compile this unit: ")
        self.assertIn("a.c:1:", self.console)
        self.assertEqual(self.open_lines(unit), [])


class Broken(Scenario):
    """A script stands in for a KLEE that cannot work."""

    def install(self, version: str, llvm: int, work: str = "exit 1") -> None:
        script = self.folder / "klee"
        script.write_text(f"#!/bin/sh\n"
                          f"[ \"$1\" = --version ] || {{ {work}; exit; }}\n"
                          f"printf 'KLEE {version}\\nLLVM version {llvm}.0.1\\n'\n")
        script.chmod(0o755)
        path = mock.patch.dict(os.environ, PATH=f"{self.folder}:{os.environ['PATH']}")
        path.start()
        self.addCleanup(path.stop)

    def assert_is_unavailable(self, text: str) -> None:
        self.assertIn(text, self.project.run(str(self.project.seacoral), "tools").stdout)
        (self.folder / "a.c").write_text(SIGN)
        ran = self.project.generate("a.c", "--entrypoint", "sign", "--tools", "klee")
        self.assertEqual(ran.returncode, 2)
        self.assertIn(text, ran.stdout)

    def test_missing(self) -> None:
        self.enterContext(mock.patch.dict(os.environ, PATH=str(self.folder),
                                          XDG_DATA_HOME=str(self.folder)))
        self.assert_is_unavailable("klee is not on the PATH; install KLEE 3")

    def test_too_old(self) -> None:
        self.install("2.3", 19)
        self.assert_is_unavailable("is version 2.3, and 3 or later is needed")

    def test_no_matching_clang(self) -> None:
        self.install("3.1", 99)
        self.assert_is_unavailable("install the package clang-99")

    def test_the_others_carry_on(self) -> None:
        for work, text in (("echo 'KLEE: ERROR: no luck'; exit 1", "no luck"),
                           ("kill -SEGV $$", "KLEE crashed (Segmentation fault)"),
                           ("seq 200000", "KLEE printed what cannot be understood: 200000")):
            with self.subTest(work):
                self.install("3.1", 19, work)
                unit = self.generate(SIGN, "klee,libfuzzer", "--strategy", "sequential",
                                     "--clean-start")
                self.assert_fails_in_one_line(unit, text)
                self.assertEqual(self.open_lines(unit), [])

    def test_bad_options(self) -> None:
        self.install("3.1", 19)
        for key in ("label-handling", "libc", "search"):
            unit = self.generate(SIGN, "klee,libfuzzer", "--strategy", "sequential",
                                 "--clean-start", f"--klee-{key}", "best")
            self.assert_fails_in_one_line(unit, f"klee.{key} cannot be `best'; the choices are ")


if __name__ == "__main__":
    unittest.main()
