#!/usr/bin/python3
"""Files as editors and build systems save them: each gives the same result as the clean one.

usage: SEACORAL=build/bin/seacoral ordinary_files.py
"""

import json
import os
import shlex
import subprocess
import unittest
from typing import Callable

from project import GCC, Json
from workplace import CONFIGURATION, Workplace

HEADER = """/* Limits, by Zoé. */
#define CLAMP(x) \\
  ((x) > LIMIT ? LIMIT : (x))
"""
SOURCE = """// Zoé's scale.
#include "limits of.h"
int scale(int x, const char *unit) {
  if (x < 0 && x > 5) return -1;
  if (unit && *unit == 'k') return 100 / x;
  return CLAMP(x);
}
// The end.
"""
TOML = f"""# Zoé's settings.
[project]
files = ["src/scale.c"]
include-dirs = ["in clude"]
defines = ["LIMIT=9"]
{CONFIGURATION}"""
FILES = {"src/scale.c": SOURCE, "in clude/limits of.h": HEADER, "seacoral.toml": TOML}
ENCODINGS: dict[str, Callable[[str], bytes]] = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "no final newline": lambda text: text.rstrip().encode(),
}
NOBODY = 65534


class OrdinaryFiles(Workplace):
    def suffix(self) -> str:
        return ""

    def setUp(self) -> None:
        super().setUp()
        self.lay_out("clean")
        self.clean = self.result()
        self.assertEqual({label[-1] for label in self.clean[0]}, {"COVERED", "UNCOVERABLE"})

    def lay_out(self, name: str, encode: Callable[[str], bytes] = str.encode) -> None:
        self.enter(name)
        for file, text in FILES.items():
            self.write(file, "")
            (self.folder / file).write_bytes(encode(text))

    def result(self, *flags: str) -> tuple[list[tuple[object, ...]], ...]:
        self.seacoral("--report", *flags)
        made = self.project.make("check", GCC)
        self.assertEqual(made.returncode, 0, made.stdout)
        unit = self.project.unit()
        return ([(one["file"], one["line"], one["column"], one["predicate"], one["verdict"])
                 for one in unit["labels"]],
                [(one["file"], one["line"], one["kind"], one["grade"]) for one in unit["findings"]])

    def test_encodings(self) -> None:
        for name, encode in ENCODINGS.items():
            with self.subTest(name):
                self.lay_out(name, encode)
                self.assertEqual(self.result(), self.clean)
                for file in self.project.output.glob("test-data/*/*/*"):
                    file.write_bytes(encode(file.read_text()))
                self.seacoral("replay", "--workdir", "other", "--min-coverage", "100")

    def test_paths_and_links(self) -> None:
        self.lay_out("Zoé's \"new\" $HOME #1")
        self.assertEqual(self.result(), self.clean)
        for linked in ("src/scale.c", "src", "in clude", "seacoral.toml", "."):
            with self.subTest(linked):
                name = "links to " + linked.replace("/", "-")
                self.lay_out(name)
                link, real = (self.folder / linked).resolve(), self.root / f"real {name}"
                link.rename(real)
                link.symlink_to(real)
                self.assertEqual(self.result(), self.clean)

    def test_each_analyzer_in_an_odd_path(self) -> None:
        self.lay_out("Zoé's \"new\" $HOME #1, a:b `c` \\d")
        available = [line.split()[0] for line in self.seacoral("tools").splitlines()
                     if line[:1].isalpha() and "unavailable" not in line]
        for tool in {"libfuzzer", "coral", "cbmc", "klee", "luncov"}.intersection(available):
            with self.subTest(tool):
                said = self.seacoral("--tools", tool, "--clean-start", "--rte-time", "0",
                                     "--libfuzzer-runs", "2000", "--coral-runs", "2000",
                                     "--max-cstring-length", "2")
                unit = self.project.unit()
                self.assertEqual([run for run in unit["analyzers"] if "failure" in run], [])
                self.assertNotEqual({one["verdict"] for one in unit["labels"]}, {"UNKNOWN"}, said)

    def test_compilation_databases(self) -> None:
        flags = ["-I../in clude", "-DLIMIT=9", "-c", "../src/scale.c"]
        forms: dict[str, Json] = {"arguments": {"arguments": ["gcc", *flags]},
                                  "command": {"command": shlex.join(["ccache", "cc", *flags])},
                                  "response file": {"command": "gcc @flags.rsp"},
                                  "relative": {"arguments": ["cc", *flags], "directory": "."}}
        for (name, form), encode in zip(forms.items(), ENCODINGS.values()):
            with self.subTest(name):
                self.lay_out(name)
                self.write("seacoral.toml", CONFIGURATION)
                self.write("build/flags.rsp", "\r\n".join(f'"{flag}"' for flag in flags))
                self.write("src/main.cpp", "template <class T> T main_of();\n")
                entries = [{"file": "../src/main.cpp", "command": "c++ -c ../src/main.cpp"},
                           {"file": "../src/scale.c", **form}]
                text = json.dumps([{"directory": str(self.folder / "build"), **entry}
                                   for entry in entries], indent=1)
                (self.folder / "build/compile_commands.json").write_bytes(encode(text + "\n"))
                self.assertEqual(self.result("--compile-commands", "build"), self.clean)

    def test_a_normal_user(self) -> None:
        command = [str(self.project.seacoral)]
        if os.geteuid() == 0:
            command[:0] = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
        if subprocess.run([*command, "--version"], capture_output=True).returncode != 0:
            self.skipTest("only root can read the build folder")
        expected = self.project.suite_text()
        self.lay_out("user")
        self.root.chmod(0o755)
        self.folder.chmod(0o777)
        self.expect(0, *command)
        self.assertEqual(self.project.suite_text(), expected)


if __name__ == "__main__":
    unittest.main()
