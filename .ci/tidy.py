#!/usr/bin/python3
"""Run clang-tidy on the project's C++ files in parallel, skipping those known to be clean.

Most of its time goes to the large headers, so files that the build compiles together are checked
together. A batch is known to be clean if clang-tidy passed it with the same flags, configuration
and contents of everything that it includes, in this checkout or another. The build must have run,
since some headers are generated.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

ROOT = Path(__file__).resolve().parent.parent
CLANG_VERSION = os.environ.get("CLANG_VERSION") or (ROOT / "cmake/clang-version").read_text()
CLANG_TIDY = f"clang-tidy-{CLANG_VERSION.strip()}"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "seacoral" / "tidy"
# After a change of any macro, the check for duplicate includes starts afresh.
BETWEEN_FILES = "#define SC_NEXT_FILE\n#undef SC_NEXT_FILE\n"


@dataclass(frozen=True)
class Batch:
    files: list[Path]
    joined: Path
    directory: str
    compiler: str
    flags: list[str]

    def size(self) -> int:
        return sum(file.stat().st_size for file in self.files)

    def join(self) -> None:
        """Some checks look at the main file only, so including the files would not do."""
        self.joined.parent.mkdir(parents=True, exist_ok=True)
        self.joined.write_text("".join(file.read_text() + BETWEEN_FILES for file in self.files))

    def place_of(self, line: int) -> str:
        for file in self.files:
            length = (file.read_text() + BETWEEN_FILES).count("\n")
            if line <= length:
                break
            line -= length
        return f"{file}:{line}"

    def with_true_places(self, report: str) -> str:
        return re.sub(rf"{re.escape(str(self.joined))}:(\d+)",
                      lambda match: self.place_of(int(match[1])), report)


def read_batches(build: Path) -> list[Batch]:
    """The project's own C++ files, as the build groups them."""
    batches = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        compiled = Path(entry["file"]).resolve()
        files = [compiled]
        if compiled.parent.name == "Unity":
            names = re.findall(r'#include "(.*)"', compiled.read_text())
            files = [Path(name).resolve() for name in names]
        files = [file for file in files if file.suffix == ".cc" and not file.is_relative_to(build)]
        if not files:
            continue
        command = shlex.split(entry["command"])
        flags = command[1:command.index("-o")]  # CMake ends with -o OBJECT -c SOURCE.
        flags += sorted({f"-iquote{file.parent}" for file in files})
        joined = build / "ci/joined" / files[0].relative_to(ROOT)
        batches[joined] = Batch(files, joined, entry["directory"], command[0], flags)
    return list(batches.values())


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def included_files(batch: Batch) -> Optional[list[Path]]:
    """The joined file and all that it includes, or None if it cannot be preprocessed."""
    listed = subprocess.run([batch.compiler, *batch.flags, "-M", "-MT", "rule", batch.joined],
                            cwd=batch.directory, capture_output=True, text=True, check=False)
    if listed.returncode != 0:
        return None
    names = re.findall(r"(?:\\ |[^\s\\])+", listed.stdout)[1:]
    return [Path(batch.directory, name.replace("\\ ", " ")) for name in names]


def stamp_of(program: Path, batch: Batch) -> Optional[Path]:
    """The file whose existence says that this very input is clean."""
    included = included_files(batch)
    if included is None:
        return None
    files = [program, ROOT / ".ci/tidy_scope.cc", ROOT / ".clang-tidy", *included]
    description = json.dumps([batch.flags, [(str(file), digest(file)) for file in files]],
                             ensure_ascii=False)
    portable = description.replace(str(ROOT), "ROOT")
    return CACHE / hashlib.sha256(portable.encode()).hexdigest()


def is_clean(program: Path, build: Path, batch: Batch) -> bool:
    batch.join()
    stamp = stamp_of(program, batch)
    if stamp and stamp.exists():
        return True
    start = time.monotonic()
    result = subprocess.run([program, "--quiet", f"--load={build}/ci/tidy_scope.so",
                             f"--config-file={ROOT}/.clang-tidy", batch.joined, "--", *batch.flags],
                            cwd=batch.directory, capture_output=True, text=True,
                            errors="replace", check=False)
    clean = result.returncode == 0
    others = f" and {len(batch.files) - 1} more" if batch.files[1:] else ""
    heading = f"{batch.files[0].relative_to(ROOT)}{others}: {time.monotonic() - start:.0f} s"
    report = batch.with_true_places(result.stdout + result.stderr)
    print(heading if clean else f"{heading}\n{report}", flush=True)
    if clean and stamp:
        CACHE.mkdir(parents=True, exist_ok=True)
        stamp.touch()
    return clean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders; default: all")
    parser.add_argument("-p", "--build", type=Path, default=ROOT / "build")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    if not (build / "compile_commands.json").exists():
        parser.error(f"{build} has no compile_commands.json; run `make build` first")
    program = Path(shutil.which(CLANG_TIDY) or parser.error(f"{CLANG_TIDY} is not on the PATH"))

    batches = read_batches(build)
    chosen: dict[Path, Batch] = {}
    for path in arguments.paths or [ROOT]:
        inside = {batch.joined: batch for batch in batches
                  if any(file.is_relative_to(path.resolve()) for file in batch.files)}
        if not inside:
            parser.error(f"the build has no C++ source at {path}")
        chosen |= inside

    largest_first = sorted(chosen.values(), key=Batch.size, reverse=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = pool.map(lambda batch: is_clean(program, build, batch), largest_first)
        failed = list(results).count(False)
    files = sum(len(batch.files) for batch in largest_first)
    print(f"clang-tidy: {files} files in {len(chosen)} batches, {failed} with warnings")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
