#!/usr/bin/python3
"""Run clang-tidy on the project's C++ files in parallel, skipping those known to be clean.

A file is known to be clean if clang-tidy passed it with the same flags, configuration and contents
of everything that it includes, in this checkout or another. The build must have run, since some
headers are generated.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

ROOT = Path(__file__).resolve().parent.parent
CLANG_TIDY = "/usr/bin/clang-tidy-19"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "seacoral" / "tidy"


@dataclass(frozen=True)
class Source:
    path: Path
    directory: str
    compiler: str
    flags: list[str]


def read_sources(build: Path) -> dict[Path, Source]:
    """The project's own C++ files, each with the flags of the unity file that it may be in."""
    sources = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        compiled = Path(entry["file"]).resolve()
        paths = [compiled]
        if compiled.parent.name == "Unity":
            names = re.findall(r'#include "(.*)"', compiled.read_text())
            paths = [Path(name).resolve() for name in names]
        command = shlex.split(entry["command"])
        flags = command[1:command.index("-o")]  # CMake ends with -o OBJECT -c SOURCE.
        for path in paths:
            if path.suffix == ".cc" and not path.is_relative_to(build):
                sources[path] = Source(path, entry["directory"], command[0], flags)
    return sources


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def included_files(source: Source) -> Optional[list[Path]]:
    """The source and all that it includes, or None if it cannot be preprocessed."""
    listed = subprocess.run([source.compiler, *source.flags, "-M", "-MT", "rule", source.path],
                            cwd=source.directory, capture_output=True, text=True, check=False)
    if listed.returncode != 0:
        return None
    names = re.findall(r"(?:\\ |[^\s\\])+", listed.stdout)[1:]
    return [Path(source.directory, name.replace("\\ ", " ")) for name in names]


def stamp_of(source: Source) -> Optional[Path]:
    """The file whose existence says that this very input is clean."""
    included = included_files(source)
    if included is None:
        return None
    configuration = [folder / ".clang-tidy" for folder in source.path.parents
                     if folder.is_relative_to(ROOT) and (folder / ".clang-tidy").exists()]
    files = [Path(CLANG_TIDY), ROOT / ".ci/tidy_scope.cc", *configuration, *included]
    description = json.dumps([source.flags, [(str(file), digest(file)) for file in files]],
                             ensure_ascii=False)
    portable = description.replace(str(ROOT), "ROOT")
    return CACHE / hashlib.sha256(portable.encode()).hexdigest()


def is_clean(build: Path, source: Source) -> bool:
    stamp = stamp_of(source)
    if stamp and stamp.exists():
        return True
    start = time.monotonic()
    result = subprocess.run([CLANG_TIDY, "--quiet", f"--load={build}/ci/tidy_scope.so",
                             str(source.path), "--", *source.flags],
                            cwd=source.directory, capture_output=True, text=True,
                            errors="replace", check=False)
    clean = result.returncode == 0
    heading = f"{source.path.relative_to(ROOT)}: {time.monotonic() - start:.0f} s"
    print(heading if clean else f"{heading}\n{result.stdout}{result.stderr}", flush=True)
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

    sources = read_sources(build)
    chosen: set[Path] = set()
    for path in arguments.paths or [ROOT]:
        inside = {file for file in sources if file.is_relative_to(path.resolve())}
        if not inside:
            parser.error(f"the build has no C++ source at {path}")
        chosen |= inside

    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = pool.map(lambda file: is_clean(build, sources[file]), sorted(chosen))
        failed = list(results).count(False)
    print(f"clang-tidy: {len(chosen) - failed} clean, {failed} with warnings")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
