#!/usr/bin/python3
"""Contracts over several runs of the command and its suite."""

import json
import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from project import GCC, Completed, Json, Project

SOURCE = """\
/*@ requires 10 <= n <= 20 && (n & 1) == 1;
    ensures \\result > {least}; */
int half(int n) {{ return n > 14 ? n / 2 : {small}; }}
"""
FLAGS = ("half.c", "--entrypoint", "half", "--eacsl")


class Contracts(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.project = Project(Path(os.environ["SEACORAL"]).resolve(), Path(scratch.name).resolve())

    def write(self, least: int, small: int = 5) -> None:
        (self.project.folder / "half.c").write_text(SOURCE.format(least=least, small=small))

    def generate(self) -> Json:
        ran = self.project.generate(*FLAGS, "--tools", "symex", "--time", "100")
        self.assertEqual(ran.returncode, 0, ran.stdout)
        return self.project.unit()

    def test_results_follow_edits(self) -> None:
        self.write(least=0)
        unit = self.generate()
        self.assertEqual(unit.get("findings", []), [])
        self.assertEqual([test["inputs"] for test in unit["tests"]
                          if int(test["inputs"].split()[-1]) not in range(11, 20, 2)], [])

        self.write(least=5)  # Only a comment changes.
        unit = self.generate()
        (finding,) = unit["findings"]
        self.assertEqual((finding["kind"], finding["line"]), ("contract-violation", 2))
        self.assertEqual([label["verdict"] for label in unit["labels"]], ["COVERED", "UNKNOWN"])
        made = self.project.make("findings", GCC)
        self.assertEqual(made.returncode, 0, made.stdout)
        self.assertIn("half.c:2: the run breaks `ensures \\result > 5'", made.stdout)

        self.write(least=5, small=6)
        self.assertIn("NOT REPRODUCED", self.project.make("findings", GCC).stdout)
        self.assertEqual(self.generate().get("findings", []), [])

    def generate_with(self, script: str) -> Completed:
        """A script stands in for a Frama-C that cannot work."""
        self.write(least=5)
        program = self.project.folder / "frama-c"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        with mock.patch.dict(os.environ, PATH=f"{program.parent}:{os.environ['PATH']}"):
            return self.project.generate(*FLAGS, "--tools", "symex", "--time", "100",
                                         "--clean-start")

    def test_unusable_frama_c_is_an_error(self) -> None:
        for script, says in (("echo '20.0 (Calcium)'", "version 20, and 25 or later is needed"),
                             ("kill -SEGV $$", "no `frama-c' on the PATH works"),
                             ("yes | head -n 9999", "no `frama-c' on the PATH works")):
            with self.subTest(script):
                ran = self.generate_with(script)
                self.assertEqual(ran.returncode, 2, ran.stdout)
                self.assertIn(says, ran.stdout)
                self.assertEqual(len(ran.stdout.splitlines()), 1, ran.stdout)

    def test_failed_translation_costs_only_the_contracts(self) -> None:
        real = f'case "$*" in *-e-acsl*) ;; *) exec "{shutil.which("frama-c")}" "$@";; esac\n'
        for work in ("kill -SEGV $$", "seq 200000", "echo nonsense >translation.c"):
            with self.subTest(work):
                ran = self.generate_with(real + work)
                self.assertEqual(ran.returncode, 0, ran.stdout)
                self.assertRegex(ran.stdout, "no contract is checked|no annotation")
                self.assertIn("cov: 2 (100.0%)", ran.stdout)

    def test_each_source_has_its_own_flags(self) -> None:
        folder = self.project.folder
        (folder / "a.c").write_text("int cap(int n);\n"
                                    "int top(int n) { return n > LIMIT ? cap(n) : 0; }\n")
        (folder / "b.c").write_text("/*@ ensures \\result <= LIMIT; */\n"
                                    "int cap(int n) { return n == 70 ? n : LIMIT; }\n")
        (folder / "compile_commands.json").write_text(json.dumps([
            {"directory": str(folder), "file": file, "command": f"cc -DLIMIT={limit} -c {file}"}
            for file, limit in (("a.c", 5), ("b.c", 100))]))
        ran = self.project.generate("--compile-commands", "compile_commands.json", "--eacsl",
                                    "--entrypoint", "top", "--tools", "symex", "--time", "100")
        self.assertIn("cov: 4 (100.0%)", ran.stdout)
        self.assertNotIn("contract", ran.stdout)

    def test_missing_frama_c_is_an_error(self) -> None:
        self.write(least=0)
        ran = self.project.run("env", "PATH=/nonexistent", str(self.project.seacoral), *FLAGS)
        self.assertEqual(ran.returncode, 2, ran.stdout)
        self.assertIn("frama-c-base", ran.stdout)


if __name__ == "__main__":
    if shutil.which("frama-c") is None:
        sys.exit("skipped: checking contracts needs Frama-C")
    unittest.main()
