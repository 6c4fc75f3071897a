#!/usr/bin/env python3
"""Measures how well runs keep to --time, and what CPU time the corpus takes beside another release.

It needs what corpus.py does.
"""

import argparse
import json
import resource
import shutil
import tempfile
from pathlib import Path
from statistics import median

from corpus import PARTS, ROOT, lay_out, timed
from strategies import arguments_for, read_units
from unknowns import own_labels, verdict_of

SECONDS = 3
PROMISE = 1.1
BRANCHES = 1000


def cpu_seconds(command: list[str], folder: Path) -> float:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    timed(command, folder)
    return so_far() - before


def count_covered(folder: Path) -> tuple[int, int]:
    labels = own_labels(json.loads((folder / "_sc/out/report.json").read_text()))
    return sum(verdict_of(label) == "COVERED" for label in labels), len(labels)


def forget_all_but_builds(folder: Path) -> None:
    for entry in (folder / "_sc").iterdir():
        if entry.name != "cache":
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def keep_promise(seacoral: str, scratch: Path) -> None:
    """Each unit runs twice, so that the second time it has nothing to compile. Parsing is part of
    the build too, so the time of `check` is taken off."""
    shares = {}
    for unit in read_units("reported"):
        folder = scratch / unit.function
        command = [seacoral, *arguments_for(unit, folder), "--entrypoint", unit.function]
        if timed([*command, "--time", "1.5"], folder) < 1.5:
            continue
        forget_all_but_builds(folder)
        parsing = timed([seacoral, "check", *command[1:]], folder)
        whole = timed([*command, "--time", str(SECONDS)], folder)
        shares[unit.function] = (whole - parsing) / SECONDS
    late = [f"{name} {share:.2f}" for name, share in shares.items() if share > PROMISE]
    print(f"{len(shares)} units that use their time take {median(shares.values()):.2f} of "
          f"--time {SECONDS} (median); over {PROMISE}: {', '.join(late) or 'none'}")


def many_branches(seacoral: str, folder: Path) -> str:
    folder.mkdir()
    body = "".join(f"  if (key[{i % 8}] == {7 * i + 3}) total += {i};\n"
                   for i in range(BRANCHES // 2))
    (folder / "f.c").write_text(f"int f(const int key[8]) {{\n  int total = 0;\n{body}"
                                "  return total;\n}\n")
    seconds = cpu_seconds([seacoral, "f.c", "--entrypoint", "f", "--time", "2"], folder)
    covered, labels = count_covered(folder)
    return f"{covered} of {labels} branches in {seconds:.1f} s of CPU"


def on_corpus(command: list[str], parts: list[str], scratch: Path) -> tuple[int, float]:
    covered, seconds = 0, 0.0
    for name in parts:
        folder = scratch / name
        shutil.rmtree(folder, ignore_errors=True)
        taken = cpu_seconds([*command, *lay_out(PARTS[name], folder)], folder)
        own, labels = count_covered(folder)
        print(f"  {name:12}{own:5} of {labels:4} labels {taken:7.1f} s", flush=True)
        covered, seconds = covered + own, seconds + taken
    return covered, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="+", choices=("promise", "branches", "corpus"))
    parser.add_argument("--seacoral", type=Path, default=ROOT / "build/bin/seacoral")
    parser.add_argument("--release", type=Path, help="the command of the release to compare with")
    parser.add_argument("--parts", type=lambda text: text.split(","), default=list(PARTS))
    parser.add_argument("--flags", default="--time 0.6 --rte-time 0 --mutants-enable=false",
                        help="for this build on the corpus; the release gets --time 5")
    options = parser.parse_args()
    if "corpus" in options.measures and options.release is None:
        parser.error("corpus needs --release")
    builds = {name: str(path.resolve()) for name, path in
              (("this build", options.seacoral), ("the release", options.release)) if path}
    with tempfile.TemporaryDirectory() as scratch:
        if "promise" in options.measures:
            keep_promise(builds["this build"], Path(scratch))
        for name, build in builds.items() if "branches" in options.measures else ():
            print(f"{name}: {many_branches(build, Path(scratch, name))}")
        if "corpus" in options.measures:
            ours, theirs = (on_corpus(command, options.parts, Path(scratch)) for command in (
                [builds["this build"], *options.flags.split()],
                [builds["the release"], "--time", "5"]))
            print(f"{ours[0]} labels covered against {theirs[0]}, in {ours[1] / theirs[1]:.2f} of "
                  "the CPU time")


if __name__ == "__main__":
    main()
