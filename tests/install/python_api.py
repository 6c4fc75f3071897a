#!/usr/bin/python3
"""The Python package, on the libraries of the build."""

import os
import signal
import threading
import unittest

import seacoral
from installation import ROOT, SOURCE, Installation


class Calls(Installation):
    def config(self) -> seacoral.Config:
        return seacoral.Config(file=self.folder / "seacoral.toml")

    def endless(self) -> seacoral.Config:
        return self.config().updated({
            "project.files": [ROOT / "lib/api/conformance/sample.c"],
            "project.entrypoint": "endless", "run.tools": "libfuzzer", "run.time": 3600})

    def test_a_run_a_change_and_its_acceptance(self) -> None:
        self.write("sign.c", "int f(unsigned x) { return x > 9 ? 1 : 10 / x; }")
        seen = []
        with seacoral.Campaign(self.config(), on_finding=lambda found: seen.append(
                (found.kind, threading.current_thread()))) as campaign:
            (unit,) = campaign.run().units
        self.assertEqual(seen, [("division-by-zero", threading.current_thread())])
        self.assertEqual([label.verdict for label in unit.labels], ["COVERED"] * 2)
        self.assertRaisesRegex(seacoral.Error, "closed", campaign.run)

        self.edit("sign.c", "? 1", "? 2")
        campaign = seacoral.Campaign(self.config())
        (name,) = campaign.replay().changed
        report = campaign.accept(name)
        self.assertEqual(report.changed, [])
        campaign.add_review(report.units[0].findings[0].fingerprint, "never zero", "a test")
        self.assertIn("never zero", self.read("seacoral-review.toml"))

    def test_observers_gates_and_comparison(self) -> None:
        self.write("sign.c", SOURCE + "int one(void) { return 1; }")
        tests, verdicts, units = [], [], []
        before = seacoral.Campaign(self.config(), on_test=tests.append, on_verdict=verdicts.append,
                                   on_unit=units.append).run()
        self.assertEqual({label for test in tests for label in test.labels}, {1, 2, 3, 4})
        self.assertEqual([label.verdict for label in verdicts], ["COVERED"] * 4)
        self.assertCountEqual([unit.entrypoint for unit in units], ["sign", "one"])
        self.assertEqual(seacoral.Gates("finding", 100).failures(before), [])
        self.expect(0, "/usr/bin/python3", "-m", "pytest", "-p", "no:cacheprovider",
                    str(ROOT / "examples/python"))

        self.write("sign.c", self.read("sign.c") + "int f(int x) { return x > 9 ? 1 : 10 / x; }")
        campaign = seacoral.Campaign(self.config())
        unsearched = campaign.replay()
        self.assertEqual([one.function for one in seacoral.compare(before, unsearched).newly_open],
                         ["f", "f"])
        self.assertAlmostEqual(unsearched.coverage["branch"].percent, 100 * 4 / 6)
        self.assertRegex(seacoral.Gates(min_coverage=70).failures(unsearched)[-1], "4 of 6")
        now = campaign.run()
        self.assertEqual(seacoral.compare(before, now).new_findings, now.findings)
        self.assertEqual(len(seacoral.Gates("finding", baseline=before).failures(now)), 1)
        self.assertEqual(seacoral.Gates("finding", baseline=now).failures(now), [])
        self.assertRaises(seacoral.ConfigurationError, seacoral.Gates("defcet").failures, now)
        self.assertIn("no precondition to add", campaign.assume_preconditions())
        self.assertTrue(campaign.log_file.exists())

    def test_ctrl_c_ends_a_conformance_check(self) -> None:
        results = []
        with self.assertRaises(KeyboardInterrupt):
            seacoral.check_conformance(self.config(), on_result=lambda result: (
                results.append(result), os.kill(os.getpid(), signal.SIGINT)))
        self.assertEqual((results[0].rule, results[0].failure), ("loads", ""))

    def test_errors_say_what_to_do(self) -> None:
        with self.assertRaisesRegex(seacoral.ConfigurationError, "did you mean `run.time'"):
            seacoral.Campaign(self.config().updated({"run.tiem": 1}))
        with self.assertRaisesRegex(seacoral.ConfigurationError, "not results"):
            seacoral.Campaign(self.config()).import_results(b"\0nonsense")

    def test_ctrl_c_ends_a_run_and_keeps_what_it_found(self) -> None:
        # Another thread sends it, and could not if the run held the GIL.
        found = threading.Event()
        threading.Thread(target=lambda: found.wait() and os.kill(os.getpid(), signal.SIGINT),
                         daemon=True).start()
        campaign = seacoral.Campaign(self.endless(),
                                     on_progress=lambda now: now.tests and found.set())
        self.assertRaises(KeyboardInterrupt, campaign.run)
        self.assertTrue(self.report()["cancelled"])
        self.assertTrue(campaign.replay().units[0].tests)

    def test_an_exception_in_a_callback_ends_the_run(self) -> None:
        campaign = seacoral.Campaign(self.endless(), on_progress=lambda now: 1 / 0)
        self.assertRaises(ZeroDivisionError, campaign.run)


if __name__ == "__main__":
    unittest.main()
