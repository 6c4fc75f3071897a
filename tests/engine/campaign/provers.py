#!/usr/bin/python3
"""A proof is only as good as the analyzer that made it."""

import os
import re
import shutil
import unittest
from pathlib import Path

from workplace import Workplace

SOURCE = """int first(int x) { if (x == 12345) return 1; return 0; }
int second(int x) { if (x == 54321) return 1; return 0; }
"""
PLUGIN = Path(os.environ["SEACORAL"]).parents[1] / "tests/plugins/scripted/prover.so"


class Provers(Workplace):
    """The plugin `prover` calls the first label of each function dead, which it is not."""

    def setUp(self):
        super().setUp()
        self.write("unit.c", SOURCE)
        self.configure("unit.c")
        self.write("seacoral.toml",
                   self.read("seacoral.toml") + 'jobs = 1\nplugin-dirs = ["plugins"]\n')
        (self.folder / "plugins").mkdir()
        shutil.copy(PLUGIN, self.folder / "plugins")
        self.seacoral("--tools", "prover", "--prover-script", "prove:1")
        self.assertEqual(self.first_verdicts(), ["UNCOVERABLE", "UNCOVERABLE"])

    def first_verdicts(self):
        return [unit["labels"][0]["verdict"] for unit in self.report()["units"]]

    def assert_is_searched_again(self):
        self.seacoral("replay", "--fail-on", "unknown", status=1)
        self.assertEqual(self.first_verdicts(), ["UNKNOWN", "UNKNOWN"])
        self.seacoral()
        self.assertEqual(self.first_verdicts(), ["COVERED", "COVERED"])

    def test_its_proofs_stand_while_it_does(self):
        self.assertIn('version: "1.2+', self.read("out/test-data/unit/first.proofs"))
        shutil.rmtree(self.folder / "_sc")
        self.seacoral("replay")
        self.assertEqual(self.first_verdicts(), ["UNCOVERABLE", "UNCOVERABLE"])

    def test_it_is_gone(self):
        (self.folder / "plugins/prover.so").unlink()
        self.assert_is_searched_again()

    def test_it_has_changed(self):
        with (self.folder / "plugins/prover.so").open("ab") as plugin:
            plugin.write(b"\0")
        self.assert_is_searched_again()

    def test_a_proof_of_an_earlier_release_names_no_version(self):
        shutil.rmtree(self.folder / "_sc")
        for name in "out/test-data/unit/first.proofs", "out/test-data/unit/second.proofs":
            self.write(name, re.sub(' version: "[^"]*"', "", self.read(name)))
        self.assert_is_searched_again()

    def test_a_refutation_withdraws_its_proofs_everywhere_and_fails_every_gate(self):
        self.write("out/test-data/unit/second.toml", self.read("out/test-data/unit/second.toml") +
                   '\n[test_mine]\ninputs = ["x = 54321"]\nexpect = ["return == 1"]\n')
        self.assertIn("CONTRADICTION", self.seacoral())
        self.assertEqual(self.first_verdicts(), ["COVERED", "COVERED"])
        self.assertIn("with a contradiction", self.seacoral("--min-coverage", "0", status=1))

        shutil.rmtree(self.folder / "_sc")
        self.write("unit.c", SOURCE + "int third(int x) { if (x == 777) return 1; return 0; }\n")
        self.seacoral("--entrypoint", "third", "--tools", "prover", "--prover-script", "prove:1")
        self.assertEqual(self.first_verdicts()[-1], "UNKNOWN")


class NoCleanCall(Workplace):
    def test_a_function_that_cannot_be_called_is_not_all_dead(self):
        self.write("unit.c", "int f(int x) { if (x > 7) return 1; return 0; }\n")
        self.configure("unit.c")
        self.seacoral("--assume", "x > 1 && x < 1", "--min-coverage", "100", status=1)
        for label in self.report()["units"][0]["labels"]:
            self.assertIn("no call of `f' ends cleanly", label["reason"])


if __name__ == "__main__":
    unittest.main()
