#!/usr/bin/python3
"""Runs of the command on a project that has tests of its own.

usage: SEACORAL=build/bin/seacoral PYTHONPATH=tests/end_to_end runs.py [CLASS]
"""

import json
import shutil
import unittest
from pathlib import Path

import scenarios
from project import CLANG, GCC, Json

PROJECT = Path(__file__).resolve().parent / "cases/project"
GRADE = ["src/grade.c", "src/penalty.c", "-Isrc"]
SEARCH = ["--tools", "symex", "--seed", "1", "--time", "100", "--rte-time", "0"]
NO_SEARCH = ["--tools", "test-runner"]


def own(*names: str) -> list[str]:
    return ["--test-runner-custom-tests", ",".join(f"tests/{name}.c" for name in names)]


def verdicts(unit: Json) -> str:
    """c covered, u uncoverable, ? unknown."""
    return "".join({"COVERED": "c", "UNCOVERABLE": "u"}.get(label["verdict"], "?")
                   for label in unit["labels"])


def files(unit: Json) -> list[str | None]:
    return [test.get("file") for test in unit["tests"]]


class OwnTests(scenarios.Scenario):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(PROJECT, self.folder, dirs_exist_ok=True)

    def run_command(self, *flags: str) -> str:
        ran = self.project.generate(*flags, "--mutants-enable=false")
        self.assertEqual(ran.returncode, 0, ran.stdout)
        return ran.stdout

    def grade(self, *flags: str) -> Json:
        self.said = self.run_command(*flags, *GRADE, "--entrypoint", "grade")
        return self.project.unit()

    def check(self, compiler: str) -> str:
        made = self.project.make("check", compiler)
        self.assertEqual(made.returncode, 0, made.stdout)
        return made.stdout


class Coverage(OwnTests):
    def test_only_what_they_miss_is_generated(self) -> None:
        unit = self.grade(*own("calls"), *SEARCH)
        self.assertEqual(verdicts(unit), "uccccccc")
        self.assertEqual(files(unit), ["tests/calls.c", None, None])
        self.assertEqual(unit["tests"][0]["labels"], [2, 4, 5, 7, 8])
        self.assertIn("`tests/calls.c' passes, and is test 1", self.said)
        self.assertRegex(self.check(GCC), r"ok   tests/calls.c\n(.*\n)*2 passed")

        # One that includes the source, mocks a callee and goes where the entry point cannot.
        unit = self.grade(*own("calls", "includes"), *SEARCH)
        self.assertEqual(verdicts(unit), "cccccccc")
        self.assertEqual(unit["contradictions"], [])
        self.assertEqual(files(self.grade("export", *own("calls", "includes"))), files(unit))
        self.assertIn("ok   tests/includes.c", self.check(CLANG))

        (self.folder / "tests/data/score").write_text("81")
        self.assertNotEqual(self.project.make("check", GCC).returncode, 0)
        unit = self.grade("replay", *own("calls", "includes"))
        self.assertEqual(verdicts(unit), "ccccccc?")
        self.assertEqual(files(unit), ["tests/includes.c", None, None])

    def test_a_variadic_function_is_covered_like_any_other(self) -> None:
        (self.folder / "log.c").write_text("int note(int level, ...) { return level ? 1 : 2; }\n")
        (self.folder / "tests/log.c").write_text(
            "int note(int, ...);\nint main(void) { return note(1, 2.5) != 1; }\n")
        self.run_command(*own("log"), *NO_SEARCH, "log.c", "--entrypoint", "note")
        self.assertEqual(verdicts(self.project.unit()), "c?")

    def test_two_calls_in_one_test_make_a_pair(self) -> None:
        unit = self.grade(*own("calls"), *NO_SEARCH, "--criterion", "MCDC")
        self.assertEqual(verdicts(unit), "???c")
        self.assertEqual([(half["test"], half["values"]) for half in unit["labels"][3]["pair"]],
                         [(1, "TT"), (1, "TF")])


class Failures(OwnTests):
    # What follows a call that meets labels, and what is said of it.
    ENDINGS = {
        "status": ('puts("expected 3"); return 3;', "fails: it exited with status 3\nexpected 3"),
        "asserts": ("assert(0);", "assertion-failure at tests/asserts.c:7"),
        "overflows": ("int *p = malloc(4); p[1] = 0;", "heap-buffer-overflow at tests/overflows.c"),
        "hangs": ("pause();", "still running after 3 s"),
        "forks": ("int s; if (!fork()) exit(1); wait(&s); return s != 0;", "with status 1"),
        "writes": ('return !fopen("tests/data/score", "w");', "with status 1"),
        "syntax": ("return", "does not build: "),
        "undefined": ("int gone(void); gone();", "`gone', which no given source defines"),
    }

    def test_each_is_reported_and_earns_nothing(self) -> None:
        head = "".join(f"#include <{name}.h>\n"
                       for name in ("assert", "stdio", "stdlib", "unistd", "sys/wait", "grade"))
        expected = {"absent": "No such file", "helper": "no `main'"}
        (self.folder / "tests/helper.c").write_text("int helper;\n")
        for name, (ending, said) in self.ENDINGS.items():
            expected[name] = said
            (self.folder / f"tests/{name}.c").write_text(
                f"{head}int main(void) {{ grade(-1, 0); {ending} }}\n")

        unit = self.grade(*own(*expected, "calls"), *NO_SEARCH, "--test-timeout", "0.1")
        self.assertEqual(verdicts(unit), "?c?cc?cc")
        self.assertEqual(files(unit), ["tests/calls.c"])
        failures = [run["failure"] for run in unit["analyzers"] if "failure" in run]
        for (name, said), failure in zip(expected.items(), failures, strict=True):
            self.assertTrue(failure.startswith(f"`tests/{name}.c' "), failure)
            self.assertIn(said, failure)
            self.assertIn(failure.splitlines()[0], self.said)


class Seeds(OwnTests):
    def test_the_fuzzer_starts_from_inputs_that_it_could_not_find(self) -> None:
        flags = ["src/login.c", "-Isrc", "--entrypoint", "login", "--functions-to-cover", "login",
                 "--array-size-mapping", "{struct request}:codes:count",
                 "--treat-pointer-as-string", "{struct part}.text",
                 "--non-null", "request,{struct part}.text", "--mutants-enable=false"]
        self.assertEqual(verdicts(self.generate(20_000, *flags)), "c???")
        unit = self.generate(20_000, *flags, "--clean-start", *own("logs_in"))
        self.assertEqual(verdicts(unit), "cccc")
        self.assertEqual(files(unit), ["tests/logs_in.c", None])
        self.assertIn('"sesame"', self.project.suite_text())


class Projects(OwnTests):
    def test_all_units_share_one_run(self) -> None:
        (self.folder / "tests/tells.c").write_text(
            '#include <stdio.h>\n#include <time.h>\nint main(void) { struct timespec now; '
            'clock_gettime(CLOCK_REALTIME, &now); printf("%ld", now.tv_nsec); return 1; }\n')

        def report(*tests: str) -> dict[str, Json]:
            self.said = self.run_command(*GRADE, *own(*tests), *SEARCH)
            units = json.loads((self.project.output / "report.json").read_text())["units"]
            return {unit["entrypoint"]: unit for unit in units}

        units = report("includes", "tells")
        self.assertEqual(files(units["clamp"]), ["tests/includes.c"])
        self.assertEqual(files(units["grade"])[0], "tests/includes.c")
        self.assertEqual(files(units["late_penalty"]).count("tests/includes.c"), 0)
        self.assertEqual(len({unit["analyzers"][1]["failure"] for unit in units.values()}), 1)
        self.assertEqual(self.said.count("`tests/includes.c' passes"), 1)
        self.assertEqual(self.check(GCC).count("ok   tests/includes.c"), 1)

        # What the test used to cover is searched for, though the code is the same.
        units = report("tells")
        self.assertEqual((verdicts(units["clamp"]), files(units["clamp"])), ("cc", [None, None]))
        self.assertFalse((self.project.output / "own-tests/Makefile").exists())


if __name__ == "__main__":
    unittest.main()
