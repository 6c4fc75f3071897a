#!/usr/bin/python3
"""The life of a committed suite, in a real git repository."""

import re
import shutil
import unittest

from project import CACHED
from workplace import Workplace

MOTOR = """#include <assert.h>
#include "motor.h"

static int trips;

int clamp(int value, int low, int high) {
  assert(low <= high);
  if (value < low) return low;
  if (value > high) return high;
  return value;
}

int per_turn(int steps) {
  return steps < 0 ? -1 : 360 / steps;
}

int protect(struct motor *motor) {
  int speed = clamp(motor->speed, 0, TOP);
  if (speed > TOP) return -1;
  if (read_current(motor->speed) > 9) {
    trips = 1;
    return 0;
  }
  return speed;
}
"""
HEADER = "#define TOP 100\nstruct motor { int speed; };\nint read_current(int channel);\n"
# No test can meet it, and no analyzer can prove that.
OPEN_LABEL = """#include <unistd.h>
int has_pages(void) {
  if (getpagesize() == 3) return 0;
  return 1;
}
"""


class Repository(Workplace):
    def setUp(self) -> None:
        super().setUp()
        self.write("src/motor.c", MOTOR)
        self.write("inc/motor.h", HEADER)
        self.write("src/pages.c", OPEN_LABEL)
        self.configure("src/motor.c", "src/pages.c")
        self.edit("seacoral.toml", "[run]", 'include-dirs = ["inc"]\n[run]')
        self.git("init", "-q", "-b", "main")
        self.git("config", "user.name", "Tester")
        self.git("config", "user.email", "tester@example.invalid")
        self.seacoral()
        self.commit()

    def git(self, *arguments: str) -> str:
        return self.expect(0, "git", *arguments)

    def commit(self) -> None:
        self.git("add", "-A")
        self.git("commit", "-q", "-m", "Change")

    def assert_is_clean(self) -> None:
        self.assertEqual(self.git("status", "--short") + self.git("diff"), "")

    def clone(self) -> None:
        self.git("clone", "-q", ".", "../elsewhere/clone")
        shutil.rmtree(self.folder)
        self.enter("elsewhere/clone")

    def check(self, status: int) -> str:
        return self.expect(status, "make", "-s", "-C", "out", "check", f"CC={CACHED}cc", "CFLAGS=")

    def changed(self) -> list[str]:
        return [test["name"] for test in self.report()["changed"]]


class Cloning(Repository):
    def test_a_second_run_changes_nothing(self) -> None:
        self.seacoral()
        self.seacoral("--report")
        self.assert_is_clean()

    def test_a_clone_resumes_with_its_proofs_and_changes_nothing(self) -> None:
        totals = self.report()["totals"]
        proofs = self.read("out/report.json").count('"verdict": "UNCOVERABLE"')
        self.assertGreater(proofs, 0)
        self.clone()
        for command in ("replay", "generate", "export"):
            shutil.rmtree(self.folder / "_sc", ignore_errors=True)
            self.seacoral(command)
            self.assertEqual(self.report()["totals"], totals)
            self.assertEqual([run for unit in self.report()["units"] for run in unit["analyzers"]
                              if run["seconds"] > 0], [])
            self.assert_is_clean()
        self.check(0)
        self.assert_is_clean()

    def test_moved_lines_change_no_test(self) -> None:
        self.edit("src/motor.c", "static int trips;", "/* Trips. */\n\n\nstatic int trips;")
        self.seacoral()
        self.assertEqual(self.git("status", "--short"), " M src/motor.c\n")

    def test_line_ends_of_windows_make_no_difference(self) -> None:
        file = self.folder / "out/test-data/src/motor/clamp.toml"
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
        self.commit()
        self.seacoral("--fail-on", "changed")
        self.assert_is_clean()


class Changes(Repository):
    def test_a_broken_function_stays_red_until_it_is_accepted(self) -> None:
        self.clone()
        self.edit("src/motor.c", "return low;", "return low + 1;")
        said = self.seacoral("replay", status=1)
        (name,) = [name for name in self.changed() if name.startswith("test_clamp")]
        self.assertRegex(said, f"CHANGED: {name} .*\n(.*\n)+?  expected: return == 0\n"
                               "  now:      return == 1\n")
        for flags in ([], ["--seed", "5"], ["--clean-start"]):
            self.seacoral(*flags)
            self.assertIn(name, self.seacoral("replay", status=1))
            self.assertIn(f"FAIL {name}", self.check(2))
        self.seacoral("accept")
        self.seacoral("replay")
        self.check(0)
        self.assertIn(f"[{name}]", self.read("out/test-data/src/motor/clamp.toml"))

    def test_mending_the_code_turns_it_green(self) -> None:
        self.edit("src/motor.c", "return high;", "return high - 1;")
        self.seacoral("replay", status=1)
        self.git("checkout", "src")
        self.seacoral("replay")
        self.assert_is_clean()

    def test_some_are_accepted(self) -> None:
        self.edit("src/motor.c", "360 / steps", "720 / steps")
        self.edit("src/motor.c", "    return 0;", "    return 7;")
        self.assertIn("matches `per_trun'", self.seacoral("accept", "per_trun", status=2))
        self.seacoral("accept", "per_turn")
        (left,) = self.changed()
        self.assertRegex(left, "^test_protect_")
        self.seacoral("accept", left)
        self.seacoral("replay")

    def test_a_lost_effect_or_a_new_fault_is_a_change(self) -> None:
        for old, new, now in [("trips = 1;", "", r"expected: ::trips == 1"),
                              ("read_current(motor->speed) > 9", "0", "expected: (.*\n)*.*calls"),
                              ("return high;", "return high / (high - high);", "now: +triggers")]:
            with self.subTest(old):
                self.edit("src/motor.c", old, new)
                self.seacoral()
                self.assertRegex(self.seacoral("replay", status=1), now)
                self.assertIn("FAIL", self.check(2))
                self.git("checkout", ".")

    def test_tests_that_no_longer_fit_are_retired(self) -> None:
        self.edit("src/motor.c", "per_turn(int steps)", "per_turn(int steps, int gear)")
        self.edit("src/pages.c", "has_pages(void)", "is_paged(int kind)")
        said = self.seacoral("--fail-on", "changed", status=1)
        self.assertRegex(said, r"RETIRED: test_per_turn_\w+: the number of parameters")
        self.assertRegex(said, r"RETIRED: test_has_pages_\w+: the sources have no such function")
        self.check(2)
        self.seacoral("replay", status=1)
        self.assertRegex(self.seacoral("accept"), r"REMOVED: test_has_pages_\w+")
        self.seacoral("replay")
        self.check(0)
        self.assertFalse((self.folder / "out/test-data/src/pages/has_pages.toml").exists())

    def test_a_run_on_one_function_loses_no_test_of_the_others(self) -> None:
        self.assertNotIn("RETIRED", self.seacoral("--entrypoint", "clamp"))
        self.assertEqual(self.git("status", "--short", "out/test-data/*/*/*.toml"), "")


class Reviews(Repository):
    def test_an_accepted_finding_stays_so_and_a_new_one_is_reported(self) -> None:
        self.assertIn("motor.c:14", self.seacoral("replay", "--fail-on", "defect", status=1))
        reason = 'Callers never pass 0. "Quoted" \\ ]]\nsecond line'
        self.seacoral("review", "motor.c:14", "--reason", reason)
        self.edit("src/motor.c", "int per_turn(int steps) {\n",
                  "\n\nint per_turn(int steps) {\n  /* Degrees. */\n")
        self.seacoral("--fail-on", "defect,stale")
        (accepted,) = [finding["acceptance"] for unit in self.report()["units"]
                       for finding in unit["findings"] if "acceptance" in finding]
        del accepted["date"]
        self.assertEqual(accepted, {"reason": reason, "author": "Tester"})

        self.edit("src/motor.c", "  /* Degrees. */\n",
                  "  if (steps == 77) return 1 / (steps - 77);\n")
        said = self.seacoral("--fail-on", "defect", status=1)
        self.assertRegex(said, r"--fail-on defect: 1 defect\n  src/motor.c:16: division-by-zero")

    def test_a_justification_reopens_when_its_function_changes(self) -> None:
        said = self.seacoral("replay", "--fail-on", "unknown", status=1)
        (label,) = re.findall(r"getpagesize\(\) == 3 \[(\w+)\]", said)
        self.seacoral("review", label, "--reason", "No such machine", "--author", "QA")
        self.edit("src/pages.c", "int has_pages", "\n/* Moved. */\nint has_pages")
        self.seacoral("replay", "--fail-on", "unknown,stale", "--min-coverage", "100")
        self.assertEqual(sum(total["justified"] for total in self.report()["totals"]), 1)

        self.edit("src/pages.c", "return 0;", "return -1;")
        said = self.seacoral("replay", "--fail-on", "unknown", status=1)
        self.assertRegex(said, r"seacoral-review.toml:\d+: stale .* `has_pages' has changed")
        self.edit("seacoral-review.toml", "[label", "# Asked for by QA.\n[label")
        self.seacoral("review", label, "--reason", "Still none")
        self.seacoral("replay", "--fail-on", "unknown,stale")
        self.assertIn("# Asked for by QA.", self.read("seacoral-review.toml"))

    def test_an_entry_for_a_mended_fault_is_stale(self) -> None:
        self.seacoral("review", "motor.c:14", "--reason", "Known")
        self.assertNotIn("stale", self.seacoral("replay", "--entrypoint", "clamp"))
        self.edit("src/motor.c", "steps < 0", "steps <= 0")
        self.assertIn("no such finding now", self.seacoral("--fail-on", "stale", status=1))

    def test_it_needs_a_reason_and_a_subject(self) -> None:
        self.assertIn("--reason", self.seacoral("review", "motor.c:14", status=2))
        self.assertIn("no finding", self.seacoral("review", "a.c:1", "--reason", "x", status=2))
        self.assert_is_clean()


class Gates(Repository):
    def test_a_baseline_fails_only_what_is_new(self) -> None:
        shutil.copy(self.folder / "out/report.json", self.root)
        gate = ("--baseline", "../report.json", "--fail-on", "defect,unknown",
                "--min-coverage", "100")
        self.edit("src/motor.c", "static int trips;", "\n\nstatic int trips;")
        self.seacoral("replay", *gate)
        self.write("src/pages.c", OPEN_LABEL + "int half(int n) { return n < 0 ? 0 : 100 % n; }\n")
        self.assertRegex(self.seacoral(*gate, status=1),
                         r"1 new defect\n  src/pages.c:6: division-by-zero \[\w+\]\n$")
        self.assertIn("not a report", self.seacoral("--baseline", "seacoral.toml", status=2))

    def test_each_criterion_has_its_own_share(self) -> None:
        self.seacoral("--criterion", "branch,FC", "--min-coverage", "FC=100,branch=50")
        said = self.seacoral("replay", "--criterion", "branch,FC", "--min-coverage", "95", status=1)
        self.assertRegex(said, "covered .* under branch\n$")
        self.assertIn("not among", self.seacoral("replay", "--min-coverage", "MCDC=1", status=1))

    def test_a_function_with_no_tests_or_no_time_fails_any_gate(self) -> None:
        self.write("src/pages.c", OPEN_LABEL + "int same(int n) { return n; }\n")
        self.assertIn("without results: 1 unit\n  same", self.seacoral("replay", status=1))
        self.seacoral("--total-time", "0.000001", "--min-coverage", "0", status=1)


class Merging(Repository):
    def test_two_branches_that_each_add_a_function_merge(self) -> None:
        for branch, before in [("left", "int per_turn"), ("right", "int clamp")]:
            self.git("checkout", "-q", "-b", branch, "main")
            self.edit("src/motor.c", before,
                      f"int added_{branch}(int n) {{ return n > 5 ? 1 : 2; }}\n\n{before}")
            self.seacoral()
            self.commit()
        self.git("merge", "-q", "left", "-m", "Merge")
        self.clone()
        self.assertEqual(self.check(0).count("ok   test_added_"), 4)
        self.seacoral("replay")
        self.seacoral()
        self.assertEqual(self.git("status", "--short", "out/test-data"), "")


class BadFiles(Repository):
    def assert_is_refused(self, name: str, text: str, line: int, why: str) -> None:
        self.write(name, text)
        for command in ("generate", "replay", "accept"):
            self.assertRegex(self.seacoral(command, status=2), f"{name}:{line}: .*{why}")
            self.assertEqual(self.read(name), text)

    def test_tests(self) -> None:
        name = "out/test-data/src/motor/per_turn.toml"
        self.assert_is_refused(name, "[test_a]\n<<<<<<< HEAD\n=======\n", 2, "merge conflict")
        self.assert_is_refused(name, '[test_a]\n\ninputs = ["steps = 1"\nx', 4, "array")
        self.assert_is_refused(name, '[test_a]\ninputs = [\n"steps = 1 2"]', 3, "cannot read")
        self.assert_is_refused(name, "\n[test_a]\nexpects = []", 2, "did you mean `expect'")

    def test_proofs_and_reviews(self) -> None:
        name = "out/test-data/src/motor/protect.proofs"
        self.assert_is_refused(name, "# Remark\nabc proof {", 2, "malformed")
        self.git("checkout", ".")
        name = "seacoral-review.toml"
        self.assert_is_refused(name, '[finding-1]\nauthor = "A"\n', 1, "needs its `reason'")
        self.assert_is_refused(name, "\n\n>>>>>>> theirs\n", 3, "merge conflict")
        self.seacoral("review", "motor.c:14", "--reason", "x", status=2)
        self.assertEqual(self.read(name), "\n\n>>>>>>> theirs\n")

    def test_a_test_that_someone_wrote_is_kept(self) -> None:
        name = "out/test-data/src/motor/per_turn.toml"
        mine = ('# A right angle.\n[test_quarter]\ninputs = ["steps = 4"]\n'
                'expect = ["return == 90"]\n')
        self.write(name, f"{self.read(name)}\n{mine}")
        self.edit("src/motor.c", "360 / steps", "steps == 9 ? 40 : 360 / steps")
        self.seacoral("--fail-on", "changed")
        self.assertIn(mine, self.read(name))
        self.assertIn("ok   test_quarter", self.check(0))


if __name__ == "__main__":
    unittest.main()
