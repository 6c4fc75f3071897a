#!/usr/bin/python3
"""A project in shards gives what one run gives."""

import os
import shutil
import signal
import unittest
from pathlib import Path

import seacoral
from workplace import Workplace


class Project(Workplace):
    def setUp(self) -> None:
        super().setUp()
        shutil.copy(Path(__file__).parent / "cases/dials.c", self.folder)
        self.configure("dials.c")

    def results(self, output: str) -> tuple[dict[str, str], set[str]]:
        units = seacoral.Report.load(self.folder / output / "report.json").units
        return ({label.fingerprint: label.overall for unit in units for label in unit.labels},
                {finding.fingerprint for unit in units for finding in unit.findings})

    def assert_is_as_one_run(self) -> None:
        self.seacoral("--workdir", "local", "--output", "local/out", "--fail-on", "unknown")
        verdicts, findings = self.results("local/out")
        self.assertEqual((set(verdicts.values()), len(findings)), ({"COVERED", "UNCOVERABLE"}, 1))
        self.assertEqual(self.results("out"), (verdicts, findings))


class Shards(Project):
    def test_merged_shards(self) -> None:
        for i in "123":
            self.seacoral("--shard", f"{i}/3", "--workdir", i, "--output", f"{i}/out")
        self.assertEqual(len(seacoral.Report.load(self.folder / "3/out/report.json").units), 2)
        self.seacoral("--shard", "20/20", "--workdir", "4", "--output", "4/out")
        self.seacoral("merge", "1/out", "2/out", "3/out", "4/out", "--fail-on", "unknown")
        self.assert_is_as_one_run()
        self.expect(0, "make", "-s", "-C", "out", "check", "SUITES=dials")

    def test_bad_input(self) -> None:
        self.assertIn("I from 1 to N", self.seacoral("--shard", "0/3", status=2))
        self.assertIn("not an output folder", self.seacoral("merge", "nowhere", status=2))
        self.write("bad/test-data/dials/level.toml", "[test_level_1]\ninputs = [")
        self.assertIn("level.toml:2", self.seacoral("merge", "bad", status=2))
        self.assertFalse((self.folder / "out").exists())


class Dask(Project):
    def test_a_worker_is_killed_half_way(self) -> None:
        from distributed import Client, LocalCluster
        with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1",
                          dashboard_address=None, scheduler_kwargs={"dashboard": False},
                          local_directory=str(self.root / "dask"), preload=[],
                          env={"TMPDIR": str(self.root)}) as cluster, Client(cluster) as client:
            victim = next(iter(client.run(os.getpid).values()))
            executor = client.get_executor(pure=False)
            submit, finished = executor.submit, []

            def count(future: object) -> None:
                finished.append(future)
                if len(finished) == 3:
                    os.kill(victim, signal.SIGKILL)

            def watched(*arguments: object) -> object:
                future = submit(*arguments)
                future.add_done_callback(count)
                return future

            executor.submit = watched
            report = seacoral.run_on(executor, seacoral.Config(file=self.folder / "seacoral.toml"))
            self.assertNotIn(victim, client.run(os.getpid).values())
        self.assertEqual((len(report.units), len(finished)), (8, 8))
        self.assert_is_as_one_run()


if __name__ == "__main__":
    unittest.main()
