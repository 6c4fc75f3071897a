#!/usr/bin/env python3
"""Measures what SeaCoral costs beyond the tools that it drives, as ratios within one run.

It compares a cold default run with one sanitizer build, and the libfuzzer plugin's runs a second
with those of a hand-written target for the same function.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path
from llvm_tools import CLANG
from statistics import median

from corpus import ROOT, timed

HERE = Path(__file__).resolve().with_suffix("")
COMPILE = [CLANG, "-w", "-fsanitize=address,undefined", "-fuse-ld=lld"]
FEW_RUNS, MANY_RUNS = 10_000, 1_010_000


def cold_run(seacoral: str, project: Path, folder: Path) -> None:
    shutil.copytree(project, folder)
    sources = [source.name for source in folder.glob("*.c")]
    (folder / "main.txt").write_text("int main(void) { return 0; }\n")
    builds, runs = [], []
    for _ in range(5):
        builds.append(timed([*COMPILE, "-g", f"-I{ROOT}/include", *sources, "-xc", "main.txt",
                             "-Wl,--unresolved-symbols=ignore-all"], folder))
        shutil.rmtree(folder / "_sc", ignore_errors=True)
        runs.append(timed([seacoral], folder))
    print(f"{project.name}: a cold run takes {median(runs):.2f} s, "
          f"{median(runs) / median(builds):.1f} times one sanitizer build")


def fuzzing(seacoral: str, function: str, folder: Path) -> None:
    def plugin(runs: int) -> float:
        shutil.rmtree(folder / "_sc", ignore_errors=True)
        timed([seacoral, "functions.c", "--entrypoint", function, "--tools", "libfuzzer",
               f"--libfuzzer-runs={runs}", "--time", "600", "--rte-time", "600"], folder)
        (unit,) = json.loads((folder / "_sc/out/report.json").read_text())["units"]
        return float(unit["analyzers"][0]["seconds"])

    def by_hand(runs: int) -> float:
        return timed(["./target", f"-runs={runs}", "-seed=1", "-verbosity=0"], folder)

    shutil.copytree(HERE, folder)
    timed([*COMPILE, "-O1", "-fsanitize=fuzzer", f"-DTARGET_{function}", "targets.c",
           "-o", "target"],
          folder)
    ours, theirs = ((MANY_RUNS - FEW_RUNS) / (measure(MANY_RUNS) - measure(FEW_RUNS))
                    for measure in (plugin, by_hand))
    print(f"{function}: {ours:,.0f} runs a second, {ours / theirs:.2f} of a hand-written target's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", type=Path, default=[HERE / "queue"],
                        help="folders with C files and a seacoral.toml, for the cold run")
    parser.add_argument("--seacoral", type=Path, default=ROOT / "build/bin/seacoral")
    options = parser.parse_args()
    seacoral = str(options.seacoral.resolve())
    with tempfile.TemporaryDirectory() as scratch:
        for i, project in enumerate(options.projects):
            cold_run(seacoral, project, Path(scratch, str(i)))
        for function in ("clamp", "count_tokens"):
            fuzzing(seacoral, function, Path(scratch, function))


if __name__ == "__main__":
    main()
