#!/usr/bin/env python3
"""Runs SeaCoral with no configuration on libraries that have tests of their own, and measures the
suites: whether they pass, what they assert, what they cost, and whether a second run changes them.

Each library is left in the work folder, with own-tests.sh to run its authors' tests, so that faults
can be planted in it and both suites scored.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import unknowns
from corpus_libraries import LIBRARIES, Library, arguments_for, sources_of, unpack
from llvm_tools import CLANG

ROOT = Path(__file__).resolve().parent.parent
TEST = re.compile(r"^SC_TEST\((\w+)\)\n\{\n(.*?)^\}", re.M | re.S)
ASSERTION = re.compile(r"\bSC_CHECK|\bcheck_\w+_for_")


def timed(command: list[str], folder: Path) -> tuple[bool, float]:
    start = time.monotonic()
    with (folder / "bench.log").open("a") as log:
        done = subprocess.run(command, cwd=folder, stdout=log, stderr=log, check=False)
    return done.returncode == 0, time.monotonic() - start


def generate(command: list[str], folder: Path) -> float:
    has_passed, seconds = timed(command, folder)
    if not has_passed:
        sys.exit(f"SeaCoral failed; see {folder / 'bench.log'}")
    return seconds


def check(folder: Path, compiler: str, level: str) -> tuple[bool, float]:
    return timed(["make", "-s", "-C", "out", "check", f"CC={compiler}", f"CFLAGS={level}"], folder)


def suite_files(folder: Path) -> dict[Path, bytes]:
    output = folder / "out"
    return {file: file.read_bytes() for file in output.rglob("*")
            if file.is_file() and file.relative_to(output).parts[0] not in ("build", "report.json")}


def measure(library: Library, folder: Path, seacoral: list[str]) -> None:
    unpack(library, folder)
    (folder / "own-tests.sh").write_text(library.own_tests + "\n")
    command = [*seacoral, *arguments_for(library, folder)]
    seconds = generate(command, folder)
    report = json.loads((folder / "out/report.json").read_text())
    tests = [test for file in folder.glob("out/**/test_*.c")
             for test in TEST.findall(file.read_text())]
    print(f"{library.package} ({'reported' if library.is_reported else 'tuning'}): "
          f"{len(report['units'])} functions, {len(tests)} tests, {seconds:.0f} s", flush=True)
    unknowns.print_table([report])
    print("  no assertion:", *(name for name, body in tests if not ASSERTION.search(body)))

    for level in "-O0", "-O2":
        _, alone = timed(["gcc", level, "-w", "-shared", "-fPIC", "-o", "library.so",
                          *library.flags, *sources_of(library, folder)], folder)
        with_gcc, whole = check(folder, "gcc", level)
        with_clang, _ = check(folder, CLANG, level)
        print(f"  {level}: gcc {'passes' if with_gcc else 'FAILS'}, "
              f"Clang {'passes' if with_clang else 'FAILS'}; the suite takes {whole:.1f} s, "
              f"{whole / alone:.1f} times one compile of {alone:.2f} s", flush=True)

    first = suite_files(folder)
    seconds = generate(command, folder)
    changed = {file for file, _ in first.items() ^ suite_files(folder).items()}
    print(f"  a second run takes {seconds:.0f} s, and changes {len(changed)} files", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="*", help=f"some of {', '.join(LIBRARIES)}")
    parser.add_argument("--seacoral", type=Path, default=ROOT / "build/bin/seacoral")
    parser.add_argument("--work", type=Path, default=ROOT / "build/libraries")
    parser.add_argument("--time", default="5", help="seconds for each function")
    arguments = parser.parse_args()
    if unknown := set(arguments.libraries) - set(LIBRARIES):
        parser.error(f"no such library: {', '.join(sorted(unknown))}")
    for name in arguments.libraries or LIBRARIES:
        measure(LIBRARIES[name], arguments.work.resolve() / name,
                [str(arguments.seacoral.resolve()), "--time", arguments.time])


if __name__ == "__main__":
    main()
