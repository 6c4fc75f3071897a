#!/usr/bin/python3
"""Kills, damage and disks that fail: nothing reported is lost, and no process is left.

usage: SEACORAL=build/bin/seacoral [ROUNDS=100] [SEED=1] faults.py [CLASS]
"""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
import unittest
from contextlib import suppress
from pathlib import Path

from family import adopt_orphans, descendants, survivors
from workplace import Workplace

HERE = Path(__file__).resolve().parent
ROUNDS = int(os.environ.get("ROUNDS", 6))
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
SKIPPED = 77
REPORTED = re.compile(r"found a test for labels \{([\d, ]+)\}")


class Faults(Workplace):
    def setUp(self) -> None:
        super().setUp()
        adopt_orphans()
        self.chance = random.Random(int(os.environ.get("SEED", 1)))
        (self.root / "console").touch()
        self.lay_out()

    def lay_out(self) -> None:
        shutil.copy(HERE / "protocol.c", self.folder)
        self.write("seacoral.toml", '[project]\nfiles = ["protocol.c"]\nentrypoint = "step"\n'
                   '[run]\ntime = 30\noutput = "out"\n[rte]\ntime = 0.2\n'
                   '[logs]\nconsole-level = 4\n')

    def forget(self) -> None:
        for name in ("_sc", "out"):
            shutil.rmtree(self.folder / name, ignore_errors=True)

    def start(self, *flags: str) -> subprocess.Popen[bytes]:
        with (self.root / "console").open("w") as console:
            return subprocess.Popen([self.project.seacoral, *flags], cwd=self.folder,
                                    stdout=console, stderr=console)

    def console(self) -> str:
        return (self.root / "console").read_text(errors="replace")

    def labels(self, verdict: str) -> set[int]:
        return {one["id"] for one in self.project.unit()["labels"] if one["verdict"] == verdict}

    def assert_kept(self, console: str) -> None:
        """With no analyzer, so that nothing can be found again."""
        self.assertEqual(survivors(), [])
        reported = {int(one) for listed in REPORTED.findall(console) for one in listed.split(",")}
        if reported:
            self.seacoral("replay")
            self.assertLessEqual(reported, self.labels("COVERED"), console)
        if "found division-by-zero" in console:
            self.assertIn("division-by-zero", self.seacoral("replay"))

    def assert_finishes(self) -> None:
        said = self.seacoral()
        self.assertEqual(self.labels("UNKNOWN"), set(), self.console() + said)
        self.assertEqual(len(self.labels("UNCOVERABLE")), 1)
        self.assertEqual(list((self.folder / "_sc/scratch").iterdir()), [])
        self.assertEqual(list(self.project.output.rglob("*.tmp")), [])
        self.assertEqual(survivors(), [])


class Kills(Faults):
    def test_the_command_or_one_of_its_processes_is_killed(self) -> None:
        started = time.monotonic()
        self.assert_finishes()
        whole = time.monotonic() - started
        kills = 0
        while kills < ROUNDS:
            self.forget()
            command = self.start()
            time.sleep(self.chance.uniform(0, whole))
            victim = self.chance.choice(kills % 2 * descendants(command.pid) or [command.pid])
            if command.poll() is None:
                with suppress(ProcessLookupError):
                    os.kill(victim, signal.SIGKILL)
                    kills += 1
            self.assertIn(command.wait(200), (0, 2, -signal.SIGKILL), self.console())
            self.assert_kept(self.console())
            self.assert_finishes()


class Store(Faults):
    def damaged(self, whole: bytes) -> bytes:
        at = self.chance.choice([i for i, byte in enumerate(whole) if byte != 0])
        return self.chance.choice([whole[:at], whole[:at] + bytes(512) + whole[at + 512:],
                                   whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1:]])

    def test_damage_is_harmless_or_named(self) -> None:
        self.assert_finishes()
        covered = self.labels("COVERED")
        store = self.folder / "_sc/store.sqlite"
        whole = store.read_bytes()
        for _ in range(ROUNDS):
            store.write_bytes(damaged := self.damaged(whole))
            ran = self.project.generate()
            if ran.returncode != 0:
                self.assertEqual(ran.returncode, 2, ran.stdout)
                self.assertRegex(ran.stdout, r"store\.sqlite.*; (remove|move|use a newer)")
                self.assertEqual(store.read_bytes(), damaged)
                store.unlink()
                self.seacoral("replay")
            self.assertEqual(self.labels("COVERED"), covered)
            self.assertEqual(self.labels("UNKNOWN"), set())

    def test_a_second_run_in_the_folder_is_refused(self) -> None:
        first = self.start("--tools", "libfuzzer")
        while first.poll() is None and not REPORTED.search(self.console()):
            time.sleep(0.02)
        self.assertIn("another run is using the work folder", self.seacoral(status=2))
        first.terminate()
        self.assertEqual(first.wait(), 2)
        self.assert_kept(self.console())
        self.assert_finishes()


class Disk(Faults):
    """The project is on a small file system that only this test sees."""

    def lay_out(self) -> None:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=100m", "none", self.folder], check=True)
        self.addCleanup(subprocess.run, ["umount", self.folder], check=True)
        super().lay_out()

    def test_the_disk_fills_before_or_during_a_run(self) -> None:
        ballast = self.folder / "ballast"
        for i in range(ROUNDS):
            self.forget()
            with ballast.open("wb") as file:
                def fill(room: int) -> None:
                    with suppress(OSError):
                        os.posix_fallocate(file.fileno(), 0,
                                           shutil.disk_usage(self.folder).free - room)

                if i % 2 == 0:
                    fill(4096 * int(2 ** self.chance.uniform(0, 12)))
                command = self.start()
                if i % 2 == 1:
                    time.sleep(self.chance.uniform(0, 1))
                    fill(0)
                status = command.wait(200)
            self.assertIn(status, (0, 2), self.console())
            if status == 2:
                self.assertRegex(self.console(), "No space left|disk is full")
            ballast.unlink()
            self.assert_kept(self.console())
            self.assert_finishes()

    def test_the_folder_is_read_only(self) -> None:
        said = self.seacoral()
        subprocess.run(["mount", "-o", "remount,bind,ro", self.folder], check=True)
        self.assertRegex(self.seacoral(status=2), "_sc.*Read-only file system")
        self.seacoral("--workdir", str(self.root / "other"), "--output", str(self.root / "out"))
        subprocess.run(["mount", "-o", "remount,bind,rw", self.folder], check=True)
        self.assert_kept(said)


if __name__ == "__main__":
    if "HAS_OWN_MOUNTS" not in os.environ and sys.argv[1:] in ([], ["Disk"]):
        if subprocess.run([*OWN_MOUNTS, "mount", "-t", "tmpfs", "none", HERE]).returncode != 0:
            sys.exit(SKIPPED)
        os.environ["HAS_OWN_MOUNTS"] = "1"
        os.execvp(OWN_MOUNTS[0], [*OWN_MOUNTS, sys.executable, "-B", *sys.argv])
    unittest.main()
