#!/usr/bin/python3
"""Reading tests as data, and handing them in."""

import dataclasses
import pickle
import unittest

import seacoral
from installation import BUILD, ROOT
from seacoral import NewTest, TestCase
from workplace import Workplace

CASES = ROOT / "tests/install/cases"
EFFECTS = r"""
#include <stdio.h>
#include <stdlib.h>
struct ring { int count; float last; };
struct ring *ring_new(int size) {
  struct ring *ring = calloc(1, sizeof *ring);
  if (ring) ring->count = size & 1;
  return ring;
}
void ring_free(struct ring *ring) { free(ring); }
void ring_push(struct ring *ring, float x) { if (x != x) exit(3); ring->count++; ring->last = x; }
int fetch(const char *key, int *value);
int lookup(FILE *log) {
  int value = 0;
  if (fetch("caf\351", &value) && value == 9) return fputs("\377\n", log) >= 0;
  return *(volatile unsigned *)0x40001000 == 5 ? 7 : 8;
}
"""


def by_name(values):
    return {one.name: one.value for one in values}


class TestsAsData(Workplace):
    def campaign(self, **callbacks):
        return seacoral.Campaign(seacoral.Config(file=self.folder / "seacoral.toml"), **callbacks)

    def setUp(self):
        super().setUp()
        self.write("drive.c", (CASES / "drive.c").read_text())
        self.configure("drive.c")

    def test_a_test_that_is_handed_in_is_replayed_and_credited(self):
        fast = NewTest("drive", TestCase.of({"config": {"mode": {"=": "FAST"}}, "n": 4, "total": 1},
                                            {"return": 2}), "test_fast", ["REQ-1"])
        idle = NewTest("drive", TestCase.of({"config": {}, "name": "idle"}, {"return": 0},
                                            {"sensor": [9]}), "test_idle")
        self.campaign().add_tests([fast, idle])
        report = self.campaign().add_tests([fast])
        test = next(one for one in report.units[0].tests if one.name == "test_fast")
        self.assertEqual(test.requirements, ["REQ-1"])
        self.assertIn(seacoral.TestValue("config->mode", 77, "INTEGER", "enum mode", "FAST"),
                      test.data.inputs)
        self.assertEqual(by_name(test.data.expected),
                         {"return": 2, "config->gain": 1.5, "::total": 5})
        self.assertGreaterEqual(report.coverage["branch"].covered, 2)
        (changed,) = report.changed_tests
        self.assertEqual((by_name(changed.data.expected), by_name(changed.now.expected)),
                         ({"return": 0}, {"return": 1}))
        self.assertEqual(by_name(changed.data.stubs[0].values), {"return": 9})
        self.assertEqual(pickle.loads(pickle.dumps(report)), report)

        self.edit("drive.c", "unsigned n)", "struct limits n)")
        self.edit("drive.c", "+= n", "+= n.flags")
        retired = {one.name: one.data for one in self.campaign().replay().retired_tests}
        self.assertEqual(by_name(retired["test_fast"].inputs)["n"], 4)

    def test_results_and_stubs_take_the_forms_of_inputs(self):
        self.write("drive.c", "enum mode { OFF, ON };\nstruct pump { enum mode mode; int id; };\n"
                   "int faults;\nint flow(int *out);\nvoid stop(struct pump *p) {\n  int now = 0;\n"
                   "  if (flow(&now) == 1 && now == 200) p->mode = OFF, faults++;\n}\n")
        report = self.campaign().add_tests([NewTest("stop", TestCase.of(
            {"p": {"mode": "ON", "id": 7}}, {"p": {"mode": "OFF", "id": 7}, "faults": 1},
            {"flow": [{"return": 1, "out": 200}]}))])
        self.assertEqual((report.changed, report.coverage["branch"].covered), ([], 2))

    def test_a_fault_on_unlikely_inputs_is_reported_for_their_author(self):
        self.write("drive.c", "int sum(const int *items, int n) {\n  unsigned all = 0;\n"
                   "  for (int i = 0; items && i < n; i++) all += items[i];\n  return all;\n}\n")
        self.campaign().run()
        report = self.campaign().add_tests([NewTest("sum", TestCase.of({"items": [1], "n": 5}))])
        self.assertEqual([one.kind for one in report.findings], ["heap-buffer-overflow"])

    def test_one_that_does_not_fit_adds_none(self):
        good = NewTest("drive", TestCase.of({"n": 1}))
        for bad, words in ((NewTest("drvie", TestCase()), "did you mean `drive'"),
                           (NewTest("drive", TestCase.of({"config.mdoe": 1})),
                            "did you mean `mode'"),
                           (NewTest("drive", TestCase.of({}, stubs={"snesor": [1]})),
                            "did you mean `sensor'"),
                           (NewTest("drive", TestCase.of({"n": 2 ** 40})), "not a value of"),
                           (NewTest("drive", TestCase(), "test_a b"), "test_a b")):
            with self.assertRaisesRegex(seacoral.ConfigurationError, words):
                self.campaign().add_tests([good, bad])
        self.assertEqual(list(self.folder.glob("out/**/*.toml")), [])

    def test_each_test_of_a_report_can_be_handed_back(self):
        self.write("drive.c", EFFECTS)
        report = self.campaign().run()
        given = {f"test_{unit.entrypoint}_{test.id}": (unit.entrypoint, test.data)
                 for unit in report.units for test in unit.tests}
        for part in dataclasses.fields(TestCase):
            self.assertTrue(any(getattr(data, part.name) for _, data in given.values()), part.name)
        self.expect(0, "rm", "-r", "out", "_sc")
        again = self.campaign().add_tests(NewTest(*test, name) for name, test in given.items())
        self.assertEqual(again.changed, [])
        self.assertEqual(again.coverage["branch"].covered, report.coverage["branch"].covered)
        # A NaN is not equal to itself, but its text is.
        self.assertEqual({one.name: repr(one.data) for unit in again.units for one in unit.tests},
                         {name: repr(data) for name, (_, data) in given.items()})

    def test_c_hands_one_in_and_reads_it(self):
        self.expect(0, "gcc", "-std=c99", f"-I{ROOT}/bindings/c/include", str(CASES / "hand_in.c"),
                    f"-L{BUILD}/lib", "-lseacoral-c", f"-Wl,-rpath,{BUILD}/lib", "-o", "hand_in")
        self.assertRegex(self.expect(0, "./hand_in"),
                         r"^test_low: int return = 3\nbranch: 3 covered\n--min-coverage")


if __name__ == "__main__":
    unittest.main()
