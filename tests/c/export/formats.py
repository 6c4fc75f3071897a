#!/usr/bin/python3
"""Each form of the suite, built by make and by CMake against the real framework.

Unity has no Debian package: its test runs if UNITY_DIR names a copy.
"""

import hashlib
import os
import re
import shutil
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from project import CACHED, GCC
from workplace import Workplace

CASES = Path(__file__).resolve().parent / "cases"
SKIPPED = 77
COMPILER = CACHED + GCC


class Plain(Workplace):
    FORMAT = "plain"
    PASSES = r"(?m)^ok   test_"
    FAILS = r"FAIL test_fill_\w+\n.*\.c:\d+: result is 5, expected 4"
    ASSERTS = "SC_CHECK_INT(result, TOO_DEEP);"
    CRASHES = r"FAIL test_push_returns_0_\w+\n.*test_stack\.c:(\d+): .*Segmentation fault"

    def suffix(self) -> str:
        return " é"  # CMake's own generators cannot build in just any folder.

    def make(self, status: int, *arguments: str, folder: str = "out") -> str:
        return self.expect(status, "make", "-s", "-C", folder, "check", f"CC={COMPILER}",
                           *arguments)

    def generate(self, *flags: str) -> int:
        """Returns the number of covering tests."""
        shutil.copytree(CASES / "plant", self.folder, dirs_exist_ok=True)
        self.seacoral("--export-format", self.FORMAT, "--fail-on", "unknown", *flags)
        return sum(len(unit["tests"]) - len(unit["findings"]) for unit in self.report()["units"])

    def test_make_and_ctest_pass_and_notice_a_change(self) -> None:
        # GoogleTest is slow to compile.
        count = self.generate(*["--entrypoint", "fill"] * (self.FORMAT == "gtest"))
        self.assertEqual(len(re.findall(self.PASSES, self.make(0, "CFLAGS=-O2"))), count)

        self.seacoral("export", "--export-format", self.FORMAT, "--export-split-suite",
                      *["--entrypoint", "fill"] * (self.FORMAT == "gtest"))
        self.expect(0, "cmake", "-S", "out", "-B", "built", "-G", "Ninja",
                    f"-DUNITY_DIR={os.environ.get('UNITY_DIR', '')}")
        self.expect(0, "cmake", "--build", "built")
        self.assertIn(f"0 tests failed out of {count}\n",
                      self.expect(0, "ctest", "--test-dir", "built"))

        self.edit("plant.c", "return ++level;", "return ++level + 1;")
        self.expect(0, "cmake", "--build", "built")
        self.assertRegex(self.expect(8, "ctest", "--test-dir", "built", "--output-on-failure"),
                         self.FAILS)

    def generate_stack(self) -> str:
        """Returns the one file of tests."""
        shutil.copytree(CASES / "stack", self.folder, dirs_exist_ok=True)
        self.seacoral("--export-format", self.FORMAT)
        (tests,) = self.folder.glob("out/*/test_*.c*")
        return tests.read_text()

    def test_one_line_adds_it_to_a_project_and_a_crash_names_its_test_and_line(self) -> None:
        tests = self.generate_stack()
        self.assertIn(self.ASSERTS, tests)
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.19)\nproject(stack C)\n"
                   "add_library(stack stack.c)\nadd_subdirectory(out)\n")
        self.edit("stack.c", "    stack->items[stack->depth++] = item;",
                  "    *(int *volatile *)(long)item = 0;")
        self.expect(0, "cmake", "-B", "built", "-G", "Ninja",
                    f"-DUNITY_DIR={os.environ.get('UNITY_DIR', '')}")
        self.expect(0, "cmake", "--build", "built")
        said = self.expect(8, "ctest", "--test-dir", "built", "--output-on-failure")
        self.assertRegex(said, r"test_stack_init_\w+ \.+ +Passed")
        crash = re.search(self.CRASHES, said)
        self.assertIsNotNone(crash, said)
        self.assertIn("test_push_returns_0_", tests.splitlines()[int(crash[1]) - 1])


class Bare(Plain):
    FORMAT = "bare"

    def test_it_needs_only_iso_c(self) -> None:
        self.generate()
        said = self.make(0, "CFLAGS=-U__linux__ -U__unix__ -U_FORTIFY_SOURCE -std=c11")
        self.assertIn("skip test_sample_", said)
        used = set()
        for program in self.folder.glob("out/build/check/*/test_*"):
            if not program.suffix:
                used |= set(re.findall(r" U ([a-z]\w+)", self.expect(0, "nm", "-u", str(program))))
        self.assertIn("longjmp", used)
        self.assertLessEqual(used, set("exit free malloc realloc abort longjmp memchr memcpy "
                                       "memset printf puts snprintf sprintf vsnprintf strchr "
                                       "strcmp strlen".split()))


class Cmocka(Plain):
    FORMAT = "cmocka"
    PASSES = r"\[       OK \] test_"
    FAILS = r"0x5 != 0x4\n.*\.c:\d+: .*\n\[  FAILED  \] test_fill_"
    ASSERTS = "assert_int_equal(result, TOO_DEEP);"
    CRASHES = r"Segmentation fault.*\n.*test_stack\.c:(\d+): .*\n\[  FAILED  \] test_push_"


class Gtest(Plain):
    FORMAT = "gtest"
    PASSES = r"\[       OK \] plant\.test_"
    FAILS = r"(?s)result is 5, expected 4.*\[  FAILED  \] plant\.test_fill_"
    ASSERTS = "EXPECT_EQ(result, TOO_DEEP);"
    CRASHES = r"test_push_\w+\n.*test_stack\.cc:(\d+): Failure\n.*\n.*Segmentation fault"


class Unity(Plain):
    FORMAT = "unity"
    PASSES = r":test_\w+:PASS"
    FAILS = r"\.c:\d+:test_fill_\w+:FAIL: Expected 4 Was 5"
    ASSERTS = "TEST_ASSERT_EQUAL_INT(TOO_DEEP, result);"
    CRASHES = r"test_stack\.c:(\d+):test_push_\w+:FAIL:.*Segmentation fault"

    @unittest.skipUnless(shutil.which("ruby"), "Unity's generator of runners needs Ruby")
    def test_it_runs_as_ceedling_builds_it(self) -> None:
        """That is with Unity's own runner, the source of each header included, and no flags."""
        unity = Path(os.environ["UNITY_DIR"])
        tests = self.generate_stack()
        self.expect(0, "ruby", str(unity / "auto/generate_test_runner.rb"),
                    "out/stack/test_stack.c", "runner.c")
        named = [str(file) for name in re.findall(r'#include "(\w+)\.h"', tests)
                 for file in self.folder.glob(f"**/{name}.c")]
        self.expect(0, "gcc", f"-I{unity}/src", "-I.", "-Iout/stack", "-Iout/seacoral/support",
                    "out/stack/test_stack.c", "runner.c", str(unity / "src/unity.c"), *named)
        self.assertIn(f"{tests.count('void test_')} Tests 0 Failures", self.expect(0, "./a.out"))


class TestComp(Workplace):
    BRANCHES = "COVER( init(main()), FQL(COVER EDGES(@DECISIONEDGE)) )"
    ERROR = "COVER( init(main()), FQL(COVER EDGES(@CALL(reach_error))) )"
    TASK = ("task.c", "--test-comp", "goal.prp", "--tools", "symex", "--time", "100")

    def setUp(self) -> None:
        super().setUp()
        shutil.copy(CASES / "task.c", self.folder)
        self.write("goal.prp", self.BRANCHES + "\n")

    def covered(self) -> list[int]:
        return [label["id"] for label in self.project.unit()["labels"]
                if label["verdict"] == "COVERED"]

    def test_a_suite_read_back_gives_the_same_coverage(self) -> None:
        self.seacoral(*self.TASK, "--output", "out", "--fail-on", "finding")
        covered = self.covered()
        self.assertEqual(len(covered), len(self.project.unit()["labels"]) - 1)
        self.expect(0, "make", "-s", "-C", "out", "check")
        metadata = ElementTree.parse(self.folder / "out/test-suite/metadata.xml").getroot()
        self.assertEqual([one.tag for one in metadata],
                         "sourcecodelang producer specification programfile programhash "
                         "entryfunction architecture creationtime".split())
        self.assertEqual(metadata.findtext("programhash"),
                         hashlib.sha256(self.read("task.c").encode()).hexdigest())

        shutil.move(self.folder / "out/test-suite", self.folder / "theirs")
        for folder in ("out", "_sc"):
            shutil.rmtree(self.folder / folder)
        self.seacoral("replay", *self.TASK, "--output", "out", "--test-comp-suite", "theirs")
        self.assertEqual(self.covered(), covered)

    def test_the_inputs_are_in_the_order_of_the_run(self) -> None:
        self.write("goal.prp", self.ERROR)
        self.seacoral(*self.TASK, "--output", "out")
        (file,) = self.folder.glob("out/test-suite/test_*.xml")
        test = ElementTree.parse(file).getroot()
        self.assertEqual(test.get("coversError"), "true")
        count, *turns, real = [one.text or "" for one in test]
        self.assertEqual((count, len(turns), float(real)), ("3", 6, 0.1))
        self.assertEqual(sum(map(int, turns[::2])) + turns[1::2].count("-77"), 600)

    def test_bad_files_are_named_with_their_line(self) -> None:
        self.write("theirs/a.xml", "<testcase>\n<input>1</input>\n<input>many</input></testcase>")
        self.assertIn("a.xml:3: expected a number",
                      self.seacoral(*self.TASK, "--test-comp-suite", "theirs", status=2))
        self.write("goal.prp", "CHECK( init(main()), LTL(G valid-free) )")
        self.assertIn("goal.prp:1: expected COVER", self.seacoral(*self.TASK, status=2))


if __name__ == "__main__":
    if sys.argv[1:] == ["Unity"] and "UNITY_DIR" not in os.environ:
        sys.exit(SKIPPED)
    unittest.main()
