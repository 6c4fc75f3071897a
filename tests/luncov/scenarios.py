#!/usr/bin/python3
"""Run luncov alone, with real Frama-C. A made-up program stands in only to fail."""

import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "end_to_end"))

from case_file import read_case  # noqa: E402
from project import Completed, Project  # noqa: E402
from run_case import verdicts_by_line, wrong_verdicts  # noqa: E402

SKIPPED = 77
PROVERS = HERE.parent / "symex/cases/provers"
BY_EVA = PROVERS / "ring-index.c"


class Scenario(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="a 'b', $c ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.project = Project(Path(os.environ["SEACORAL"]).resolve(), self.folder)

    def generate(self, path: Path, *flags: str) -> Completed:
        shutil.copy(path, self.folder)
        return self.project.generate(path.name, *read_case(path).flags, "--tools", "luncov",
                                     "--mutants-enable=false",
                                     "--time", "150", "--clean-start", *flags)

    def assert_proves(self, path: Path, *flags: str) -> str:
        """Exactly the labels marked @dead. Gives what was printed."""
        ran = self.generate(path, *flags)
        self.assertEqual(ran.returncode, 0, ran.stdout)
        case, unit = read_case(path), self.project.unit()
        self.assertEqual([run for run in unit["analyzers"] if "failure" in run], [])
        self.assertEqual(list(wrong_verdicts(case, unit)), [])
        proved = {place: count["UNCOVERABLE"] for place, count in verdicts_by_line(unit).items()}
        for place, line in case.lines.items():
            self.assertEqual(proved.get(place, 0), line.dead, f"{place}\n{ran.stdout}")
        return ran.stdout

    def assert_proves_nothing(self, path: Path, says: str, *flags: str) -> None:
        self.assertIn(says, self.generate(path, *flags).stdout)
        self.assertEqual({label["verdict"] for label in self.project.unit()["labels"]}, {"UNKNOWN"})

    def put_on_path(self, name: str, script: str) -> None:
        folder = self.folder / "bin"
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
        patch = mock.patch.dict(os.environ, PATH=f"{folder}:{os.environ['PATH']}")
        patch.start()
        self.addCleanup(patch.stop)


class Case(Scenario):
    def test_verdicts(self) -> None:
        printed = self.assert_proves(Path(os.environ["CASE"]), *os.environ["FLAGS"].split())
        self.assertNotIn("going on without", printed)


class Options(Scenario):
    def test_bad_prover(self) -> None:
        self.assert_proves_nothing(BY_EVA, "`rte', which is none of", "--luncov-plugins", "eva,rte")

    def test_extra_arguments_are_assumptions(self) -> None:
        self.assert_proves(BY_EVA, "--luncov-plugins", "value", "--luncov-extra-args=-eva-slevel 2")
        assumptions = [text for label in self.project.unit()["labels"]
                       for text in label.get("assumptions", [])]
        self.assertIn("Frama-C is sound with -eva-slevel 2", assumptions)

    def test_silence_is_no_proof(self) -> None:
        self.assert_proves_nothing(BY_EVA, "Eva did not report", "--luncov-plugins", "eva",
                                   "--luncov-extra-args=-eva-verbose 0")


class Failures(Scenario):
    VERSION = 'case "$*" in *-version) echo 25.0; exit;; esac\n'

    def assert_is_unavailable(self, says: str) -> None:
        self.assertIn(says, self.project.run(str(self.project.seacoral), "tools").stdout)
        ran = self.generate(BY_EVA)
        self.assertEqual(ran.returncode, 2)
        self.assertIn(says, ran.stdout)

    def test_missing_frama_c(self) -> None:
        self.enterContext(mock.patch.dict(os.environ, PATH=str(self.folder),
                                          XDG_DATA_HOME=str(self.folder)))
        self.assert_is_unavailable("frama-c is not on the PATH; run `make extras`")

    def test_old_frama_c(self) -> None:
        self.put_on_path("frama-c", "echo 20.0")
        self.assert_is_unavailable("25 or later is needed")

    def test_crashing_frama_c(self) -> None:
        self.put_on_path("frama-c", self.VERSION + "echo '[kernel] Failure: broken'; exit 4")
        self.assert_proves_nothing(BY_EVA, "Failure: broken")

    def test_babbling_frama_c(self) -> None:
        self.put_on_path("frama-c", self.VERSION + "echo 'Goal : Valid'")
        self.assert_proves_nothing(BY_EVA, "Eva did not report")

    def test_broken_why3_costs_wp_only(self) -> None:
        self.put_on_path("why3", "exit 1")
        self.assertIn("going on without WP: why3", self.assert_proves(BY_EVA))

    def test_obstacle(self) -> None:
        self.assert_proves_nothing(HERE.parent / "symex/cases/traps/long-jump.c",
                                   "as setjmp does, at long-jump.c:")


if __name__ == "__main__":
    if not all(map(shutil.which, ("frama-c", "why3", "cvc4"))):
        print("skipped: frama-c, why3 or cvc4 is not on the PATH")
        sys.exit(SKIPPED)
    unittest.main()
