#!/usr/bin/python3
"""End-to-end tests that take more than one run of the command and its suite.

usage: SEACORAL=build/bin/seacoral scenarios.py [CLASS]
"""

import json
import os
import re
import platform
import shutil
import subprocess
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

from project import CLANG, GCC, LLVM_COV, LLVM_PROFDATA, Json, Project

HERE = Path(__file__).resolve().parent
JSMN_HEADER = Path("/usr/include/jsmn.h")

Outcomes = dict[int, list[bool]]  # By line, whether each outcome of its conditions was met.


class Scenario(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.project = Project(Path(os.environ["SEACORAL"]).resolve(), self.folder)

    def generate(self, runs: int, *flags: str) -> Json:
        ran = self.project.generate(*flags, "--tools", "libfuzzer", "--seed", "1", "--time", "100",
                                    "--rte-time", "0", "--libfuzzer-runs", str(runs))
        self.assertEqual(ran.returncode, 0, ran.stdout)
        return self.project.unit()

    def assert_suite_is_sound(self) -> None:
        self.assertEqual(list(self.project.suite_faults()), [])


class Jsmn(Scenario):
    """A real parser, as Debian ships it."""

    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(HERE / "jsmn", self.folder, dirs_exist_ok=True)

    def reported(self, unit: Json) -> Outcomes:
        outcomes = defaultdict(list)
        for label in unit["labels"]:
            outcomes[label["line"]].append(label["verdict"] == "COVERED")
        return outcomes

    def measured(self) -> Outcomes:
        """What llvm-cov sees when the exported suite runs."""
        made = self.project.make("check", CLANG, f"-fprofile-instr-generate={self.folder}/%m.raw "
                                 "-fcoverage-mapping -mllvm -system-headers-coverage")
        self.assertEqual(made.returncode, 0, made.stdout)
        profiles = map(str, self.folder.glob("*.raw"))
        self.project.run(LLVM_PROFDATA, "merge", *profiles, "-o", "profile")
        exported = self.project.run(LLVM_COV, "export", "-instr-profile=profile",
                                    self.project.program(), str(JSMN_HEADER))
        (header,) = json.loads(exported.stdout)["data"][0]["files"]
        lines = JSMN_HEADER.read_text().split("\n")
        outcomes = defaultdict(list)
        for line, _, _, _, true_count, false_count, *_ in sorted(header["branches"]):
            outcomes[line].append(true_count > 0)
            if not re.match(r"\s*(case|default|switch)\b", lines[line - 1]):
                outcomes[line].append(false_count > 0)
        return outcomes

    def test_covers_nine_labels_in_ten_and_llvm_cov_agrees(self) -> None:
        unit = self.generate(300_000)
        verdicts = [label["verdict"] for label in unit["labels"]]
        self.assertGreaterEqual(verdicts.count("COVERED"), 0.9 * len(verdicts))
        self.assert_suite_is_sound()
        self.assertEqual(self.reported(unit), self.measured())

    def test_llvm_cov_also_agrees_on_what_a_short_search_leaves_open(self) -> None:
        # llvm-cov would also count what the calls that build an input meet.
        unit = self.generate(400, "--max-calls", "1")
        self.assertEqual({label["verdict"] for label in unit["labels"]}, {"COVERED", "UNKNOWN"})
        self.assertEqual(self.reported(unit), self.measured())

    def test_the_suite_fails_when_a_return_value_changes(self) -> None:
        header = Path(shutil.copy(JSMN_HEADER, self.folder))
        self.generate(300_000, "-I", ".")
        self.assertEqual(self.project.make("check", GCC).returncode, 0)
        original = header.read_text()
        for old, new in [("return count;", "return count + 1;"),
                         ("return JSMN_ERROR_PART;", "return JSMN_ERROR_INVAL;")]:
            with self.subTest(old):
                header.write_text(original.replace(old, new))
                made = self.project.make("check", GCC)
                self.assertNotEqual(made.returncode, 0)
                self.assertRegex(made.stdout, r"result is -?\d+, expected")


class Containment(Scenario):
    """The code under test aims at a file and a process that this test owns."""

    def test_nothing_outside_changes(self) -> None:
        self.assert_contained()

    @unittest.skipUnless(platform.machine() == "x86_64", "it needs 32-bit x86 programs")
    def test_nor_does_it_from_a_32_bit_program(self) -> None:
        self.assert_contained("--target", "i386")

    def assert_contained(self, *flags: str) -> None:
        canary = self.folder / "canary"
        canary.write_text("alive")
        mode = canary.stat().st_mode
        bystander = subprocess.Popen(["sleep", "600"])
        self.addCleanup(bystander.wait)
        self.addCleanup(bystander.kill)
        source = Path(shutil.copy(HERE / "reach_out.c", self.folder))

        unit = self.generate(5000, source.name, "--entrypoint", "reach_out",
                             f'-DCANARY="{canary}"', f"-DBYSTANDER={bystander.pid}", *flags)
        self.assert_suite_is_sound()

        cases = [label for label in unit["labels"] if "wordexp" not in label["predicate"]
                 and "we_wordc" not in label["predicate"]]
        self.assertEqual({label["verdict"] for label in cases}, {"COVERED"})
        self.assertNotIn("SC_CHECK_INT(result, 1)", self.project.suite_text())
        self.assertEqual(canary.read_text(), "alive")
        self.assertEqual(canary.stat().st_mode, mode)
        self.assertEqual(list(self.folder.glob("canary?*")), [])
        self.assertIsNone(bystander.poll())


if __name__ == "__main__":
    unittest.main()
