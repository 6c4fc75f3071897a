"""A user's project in a scratch folder: runs the command there, and builds what it exports."""

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

Json = dict[str, Any]
Completed = subprocess.CompletedProcess[str]

GCC = "gcc"
VERSION_FILE = Path(__file__).resolve().parents[2] / "cmake/clang-version"
CLANG_VERSION = os.environ.get("CLANG_VERSION") or VERSION_FILE.read_text().strip()
CLANG = f"clang-{CLANG_VERSION}"
LLVM_COV = f"llvm-cov-{CLANG_VERSION}"
LLVM_PROFDATA = f"llvm-profdata-{CLANG_VERSION}"
# Every suite has the same support files, which are most of what it compiles. Debug information
# names the folder, so the cache must heed that.
CACHED = "env -u CCACHE_NOHASHDIR -u CCACHE_BASEDIR ccache " if shutil.which("ccache") else ""
PATIENCE_SECONDS = 200
WARNING = re.compile(r"^(.+?):\d+:\d+: warning: .*", re.MULTILINE)


@dataclass
class Project:
    seacoral: Path
    folder: Path

    @property
    def output(self) -> Path:
        return self.folder / "out"

    def run(self, *command: str, patience: int = PATIENCE_SECONDS) -> Completed:
        """The result's stdout has standard error too."""
        return subprocess.run(command, cwd=self.folder, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                              errors="replace", timeout=patience, check=False)

    def generate(self, *flags: str) -> Completed:
        return self.run(str(self.seacoral), *flags, "--output", "out")

    def make(self, target: str, compiler: str, flags: str = "") -> Completed:
        return self.run("make", "-s", "-C", "out", target, f"CC={compiler}", f"CFLAGS={flags}")

    def unit(self) -> Json:
        only: Json
        (only,) = json.loads((self.output / "report.json").read_text())["units"]
        return only

    def suite_text(self) -> str:
        """Each file of tests, after its name."""
        return "".join(f"{file.name}\n{file.read_text()}"
                       for file in sorted(self.output.glob("**/*.c"))
                       if file.relative_to(self.output).parts[0] not in ("seacoral", "build"))

    def program(self) -> str:
        """The one program that `make check` has built."""
        (only,) = (file for file in self.output.glob("build/check/**/test_*") if not file.suffix)
        return str(only)

    def suite_faults(self) -> Iterator[str]:
        """Warnings are errors in generated files only: many cases are bad C on purpose."""
        builds = [("check", GCC, "-O0"), ("check", GCC, "-O2"), ("check", CLANG, "-O2")]
        if self.unit().get("findings"):
            builds.append(("findings", CLANG, "-O0"))
        for target, compiler, level in builds:
            made = self.make(target, CACHED + compiler, f"{level} -Wall -Wextra")
            command = f"make {target} CC={compiler} CFLAGS={level}"
            if made.returncode != 0:
                yield f"{command} fails:\n{made.stdout}"
            for warning in WARNING.finditer(made.stdout):
                if (self.output / warning[1]).resolve().is_relative_to(self.output.resolve()):
                    yield f"{command}: {warning[0]}"
