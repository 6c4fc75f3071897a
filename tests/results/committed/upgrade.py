#!/usr/bin/python3
"""A folder that the first release wrote, with an accepted result and an accepted finding."""

import shutil
import tomllib
import unittest
from pathlib import Path

from workplace import Workplace

RELEASED = Path(__file__).resolve().parent / "released"
POLL = "out/test-data/meter/meter_poll.toml"


class FirstRelease(Workplace):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASED, self.folder, dirs_exist_ok=True)
        # What that release's suite held does not matter, since its list says that it may go.
        for name in self.read("out/.seacoral-files").splitlines()[1:]:
            self.write(f"out/{name}", "")
        self.write("out/meter/meter_poll/notes.txt", "mine")

    def results(self):
        tests = tomllib.loads(self.read(POLL)).values()
        return {(test.get("shows"), *test.get("expect", [])) for test in tests}

    def assert_is_whole(self):
        self.assertEqual([file.name for file in self.folder.glob("out/meter/**/test_*.c")],
                         ["test_meter.c"])
        self.assertEqual(self.read("out/meter/meter_poll/notes.txt"), "mine")
        self.assertEqual(self.read("seacoral-review.toml"),
                         (RELEASED / "seacoral-review.toml").read_text())
        self.assertIn("0 failed", self.expect(0, "make", "-s", "-C", "out", "check"))
        self.assertIn("reproduced test_meter_poll_",
                      self.expect(0, "make", "-s", "-C", "out", "findings"))

    def test_replay_writes_the_new_suite_and_leaves_the_test_data(self):
        before = self.read(POLL)
        self.seacoral("replay", "--fail-on", "finding")
        self.assertEqual(self.read(POLL), before)
        for name in tomllib.loads(before):
            self.assertIn(f"SC_TEST({name})", self.project.suite_text())
        self.assert_is_whole()

    def test_a_search_rewrites_each_test_in_the_new_form(self):
        before = self.results()
        self.seacoral("update", "--fail-on", "finding")
        self.assertLessEqual(before, self.results())
        self.assertIn("[test_meter_poll_returns_2_when_total_is_above_limit]", self.read(POLL))
        self.assertIn("read_step#1 returns 1", self.read(POLL))
        self.assertNotRegex(self.read(POLL), r"::sc_|_[0-9a-f]{6}\]")
        self.assert_is_whole()


if __name__ == "__main__":
    unittest.main()
