#!/usr/bin/python3
"""Code under test that misbehaves: the run ends, and nothing changes outside its own folders.

usage: SEACORAL=build/bin/seacoral [TOOLS=libfuzzer,symex] unruly.py
"""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from family import adopt_orphans, survivors
from project import GCC, PATIENCE_SECONDS
from workplace import Workplace

HERE = Path(__file__).resolve().parent
ENDLESS = ("loops", "sleeps", "recurses", "allocates", "prints")
KILLED = ("loops_deaf", "stops", "fills_a_file")  # So they need give no finding.


class Unruly(Workplace):
    def outside(self) -> dict[Path, bytes]:
        own = [self.folder / "_sc", self.project.output]
        return {file: file.read_bytes() for file in self.root.rglob("*")
                if file.is_file() and not any(map(file.is_relative_to, own))}

    def test_the_run_ends_and_nothing_outside_changes(self) -> None:
        adopt_orphans()
        canary = self.root / "canary"
        canary.write_text("alive")
        shutil.copy(HERE / "unruly.c", self.folder)
        before = self.outside()
        # A run that read its standard input would wait on this pipe for ever.
        silence, writer = os.pipe()
        # The fuzzer reports a hang only once it has stalled, and mutants take part of the time.
        ran = subprocess.run(
            [self.project.seacoral, "unruly.c", f'-DCANARY="{canary}"', "--output", "out",
             "--time", "4", "--test-timeout", "0.2", "--tools", os.environ.get("TOOLS", "*")],
            cwd=self.folder, stdin=silence, capture_output=True, text=True,
            timeout=PATIENCE_SECONDS)
        os.close(silence)
        os.close(writer)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        self.assertEqual(survivors(), [])
        self.assertNotIn("on and on", ran.stdout + ran.stderr)
        self.assertEqual(list((self.folder / "_sc/scratch").iterdir()), [])

        for unit in self.report()["units"]:
            with self.subTest(unit["entrypoint"]):
                self.assertNotIn("failure", unit)
                verdicts = [label["verdict"] for label in unit["labels"]]
                self.assertIn("COVERED", verdicts)
                if unit["entrypoint"] in ENDLESS + KILLED:
                    self.assertCountEqual(verdicts, ["COVERED", "UNKNOWN"])
                grades = {finding["grade"] for finding in unit["findings"]}
                if unit["entrypoint"] in ENDLESS:
                    self.assertIn("RESOURCE", grades)
        self.assertIn('"return == -1"', self.read("out/test-data/unruly/forks.toml"))
        made = self.project.make("check", GCC)
        self.assertEqual(made.returncode, 0, made.stdout)
        self.assertEqual(survivors(), [])
        self.assertEqual(self.outside(), before)


if __name__ == "__main__":
    unittest.main()
