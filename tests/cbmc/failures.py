#!/usr/bin/python3
"""What a user sees when an outside program, or what it is given, is at fault.

usage: SEACORAL=build/bin/seacoral PYTHONPATH=tests/end_to_end failures.py [CLASS]
"""

import json
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from project import Completed, Project

UNIT = "int sign(int x) { return x > 0 ? 1 : 0; }\n"
GOOD_VERSION = '[ "$1" = --version ] && exec echo "6.6.0 (cbmc-6.6.0)"\n'


class Failure(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.project = Project(Path(os.environ["SEACORAL"]).resolve(), self.folder)
        (self.folder / "unit.c").write_text(UNIT)

    def generate(self, *flags: str) -> Completed:
        return self.project.generate("unit.c", "--entrypoint", "sign", "--clean-start", "--seed",
                                     "1", "--time", "100", "--rte-time", "0", *flags)

    def assert_symex_carries_on(self, message: str, *flags: str) -> None:
        ran = self.generate("--tools", "cbmc,symex", "--strategy", "cbmc ~> symex", *flags)
        self.assertEqual(ran.returncode, 0, ran.stdout)
        self.assertIn(message, ran.stdout)
        unit = self.project.unit()
        self.assertEqual({label["verdict"] for label in unit["labels"]}, {"COVERED"})
        self.assertEqual({test["analyzer"] for test in unit["tests"]}, {"symex"})
        for analyzer in unit["analyzers"]:
            self.assertNotIn("\n", analyzer.get("failure", ""))


class BrokenProgram(Failure):
    """Scripts stand in for CBMC, which cannot be made to fail in these ways."""

    def setUp(self) -> None:
        super().setUp()
        # All that the PATH has, but for a real CBMC.
        self.programs = self.folder / "bin"
        self.programs.mkdir()
        for folder in map(Path, os.environ["PATH"].split(":")):
            if not (folder / "cbmc").exists() or not folder.is_dir():
                continue
            for program in folder.iterdir():
                link = self.programs / program.name
                if program.name != "cbmc" and not link.is_symlink():
                    link.symlink_to(program)
        others = [folder for folder in os.environ["PATH"].split(":")
                  if not (Path(folder) / "cbmc").exists()]
        self.enterContext(mock.patch.dict(os.environ, XDG_DATA_HOME=str(self.folder),
                                          PATH=":".join([str(self.programs), *others])))

    def install(self, script: str) -> None:
        (self.programs / "cbmc").write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / "cbmc").chmod(0o755)

    def assert_is_listed_with(self, message: str) -> None:
        listed = self.project.run(str(self.project.seacoral), "tools")
        self.assertEqual(listed.returncode, 0, listed.stdout)
        self.assertRegex(listed.stdout, f"{message}.*; run `make extras`")
        self.assertRegex(listed.stdout, r"symex \S+: found")

    def assert_is_unavailable(self, message: str) -> None:
        self.assert_is_listed_with(message)
        named = self.generate("--tools", "cbmc")
        self.assertEqual(named.returncode, 2, named.stdout)
        self.assertRegex(named.stdout, message)

    def test_missing(self) -> None:
        self.assert_is_unavailable("cbmc is not on the PATH")
        ran = self.generate()
        self.assertEqual(ran.returncode, 0, ran.stdout)
        self.assertEqual(ran.stdout.count("cbmc is not on the PATH"), 1, ran.stdout)
        self.assertIn("cov: 2 (100.0%)", ran.stdout)

    def test_too_old(self) -> None:
        self.install("echo '5.12 (cbmc-5.12)'")
        self.assert_is_unavailable("is version 5.12, and 6 or later is needed")

    def test_crashes_at_once(self) -> None:
        self.install("kill -SEGV $$")
        self.assert_is_unavailable(r"crashed \(Segmentation fault\)")

    def test_hangs_at_once(self) -> None:
        self.install("exec sleep 60")
        self.assert_is_listed_with("did not end in time")

    def test_gives_no_version(self) -> None:
        self.install(r"printf 'hello\n\033[2Jthere\n'")
        self.assert_is_unavailable(r"gave no version, but `\?\[2Jthere'")

    def test_crashes_at_work(self) -> None:
        self.install(GOOD_VERSION + "kill -SEGV $$")
        self.assert_symex_carries_on("cbmc crashed (Segmentation fault)")

    def test_babbles_at_work(self) -> None:
        self.install(GOOD_VERSION + "seq 200000")
        self.assert_symex_carries_on("cbmc printed what cannot be understood: 200000")

    def test_hangs_at_work(self) -> None:
        self.install(GOOD_VERSION + "exec sleep 60")
        self.assert_symex_carries_on("cbmc had not read the unit", "--cbmc-timeout", "1")


class RealProgram(Failure):
    def test_construct_that_it_cannot_parse(self) -> None:
        newer_c = "\nenum { FAST = 0b1'0 }; constexpr int k = 1;\n"
        (self.folder / "unit.c").write_text(newer_c + UNIT)
        self.assert_symex_carries_on("cbmc cannot read this unit: unit.c:2: ",
                                     "--c-pre-processor-flags=-std=c23")

    def test_flags_of_any_source_can_bar_a_proof(self) -> None:
        (self.folder / "unit.c").write_text("int high(int x);\n"
                                            "int sign(int x) { return high(x); }\n")
        for flag, value, reason in (
                ("-funsigned-char", "(char)x", "disagree on the sign of char"),
                ("-fshort-enums", "(enum level)x", "an enum that is not of ints")):
            (self.folder / "high.c").write_text(
                "enum level { LOW };\n"
                f"int high(int x) {{ return {value} > 127 && x * 3 == 1 ? 1 : 0; }}\n")
            (self.folder / "compile_commands.json").write_text(json.dumps([
                {"directory": str(self.folder), "file": file, "command": f"cc {own} -c {file}"}
                for file, own in (("unit.c", ""), ("high.c", flag))]))
            ran = self.generate("high.c", "--compile-commands", "compile_commands.json", "--tools",
                                "cbmc")
            self.assertEqual(ran.returncode, 0, ran.stdout)
            labels = self.project.unit()["labels"]
            self.assertNotIn("UNCOVERABLE", [label["verdict"] for label in labels])
            self.assertIn(reason, json.dumps(labels))

    def test_bad_options(self) -> None:
        self.assert_symex_carries_on("cbmc.mode: `covr' is none of", "--cbmc-mode", "covr")
        self.assert_symex_carries_on("cbmc.unwind: -1 is not between", "--cbmc-unwind=-1")


if __name__ == "__main__":
    unittest.main()
