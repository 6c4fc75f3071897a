#!/usr/bin/env python3
"""Runs a fixed set of units through each analyzer alone and each strategy, and compares them.

Each run starts from an empty store, with the same time and cores, and one runs at a time. Each
result is kept in the work folder, so an interrupted run resumes. It needs what corpus.py does.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import geometric_mean, mean

import stock_tools
from corpus import PARTS, ROOT, lay_out
from curves import draw
from unknowns import cause_of

ANALYZERS = ("libfuzzer", "afl", "symex", "coral", "cbmc", "klee", "luncov")
STRATEGIES = ("adaptive", "select", "cycle", "parallel")
SEEDLESS = ("cbmc", "luncov", "stock-cbmc")  # They make no random choice, so one run serves.
TUNED_ON = 12


@dataclass(frozen=True)
class Unit:
    part: str
    function: str


@dataclass
class Result:
    labels: int
    covered: int
    proved: int
    seconds: float  # Of the whole command.
    megabytes: float  # Of its largest process.
    timeline: list[tuple[float, int, str]]  # When labels were decided, how many, and by whom.
    causes: list[str]  # Of the unknown labels.

    @property
    def unknown(self) -> int:
        return self.labels - self.covered - self.proved

    @property
    def final(self) -> float:
        return self.timeline[-1][0] if self.timeline else 0


# By configuration: one for each unit and seed, in the same order.
Results = dict[str, list[Result]]


def read_units(half: str) -> list[Unit]:
    lines = (ROOT / "bench/strategies/units.txt").read_text().splitlines()
    rows = [line.split() for line in lines if line and not line.startswith("#")]
    units = [Unit(part, function) for part, *functions in rows for function in functions]
    tuning = units[::2]
    dozen = [tuning[i * len(tuning) // TUNED_ON] for i in range(TUNED_ON)]
    return {"reported": units[1::2], "tuning": tuning, "dozen": dozen, "all": units}[half]


def arguments_for(unit: Unit, folder: Path) -> list[str]:
    """Lays the unit's code out in the folder, and names it."""
    folder.mkdir(parents=True)
    if unit.part in PARTS:
        return [*lay_out(PARTS[unit.part], folder), f"-I{folder}"]
    return [str(ROOT / unit.part), f"-I{(ROOT / unit.part).parent}"]


def run(command: list[str], folder: Path) -> Result:
    start = time.monotonic()
    with (folder / "summary.txt").open("w") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.monotonic() - start
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} failed; see {folder}/summary.txt")
    (unit,) = json.loads((folder / "_sc/out/report.json").read_text())["units"]
    if unit["contradictions"]:
        sys.exit(f"a test contradicts a proof; see {folder}")
    if any(one["analyzer"] == "test-runner" and one.get("failure") for one in unit["analyzers"]):
        sys.exit(f"the harness's test fails; see {folder}")
    verdicts = [label["verdict"] for label in unit["labels"]]
    return Result(len(verdicts), verdicts.count("COVERED"), verdicts.count("UNCOVERABLE"), seconds,
                  usage.ru_maxrss / 1024,
                  [(one["seconds"], one["labels"], one["analyzer"]) for one in unit["timeline"]],
                  [cause_of(label) for label in unit["labels"] if label["verdict"] == "UNKNOWN"])


def measure(options: argparse.Namespace, configuration: str, unit: Unit, seed: int) -> Result:
    seed = 1 if configuration in SEEDLESS else seed
    kept = options.work / f"{options.time}s-seed-{seed}" / configuration / f"{unit.function}.json"
    if not kept.exists():
        folder = options.work / "scratch" / configuration
        shutil.rmtree(folder, ignore_errors=True)
        arguments = arguments_for(unit, folder)
        choice = ["--strategy" if configuration in STRATEGIES else "--tools", configuration]
        if configuration in stock_tools.TOOLS:
            flags = [argument for argument in arguments if argument.startswith("-")]
            search = stock_tools.Search(folder, flags, float(options.time), seed)
            test = stock_tools.make_own_test(configuration, unit.part, unit.function, search)
            choice = ["--tools", "test-runner", "--test-runner-custom-tests", str(test)]
        result = run([str(options.seacoral), *arguments, "--entrypoint", unit.function, *choice,
                      "--time", options.time, f"--seed={seed}", "--rte-time", "0",
                      "--mutants-enable=false"], folder)
        kept.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(next(folder.glob("_sc/logs/*.log")), kept.with_suffix(".log"))
        shutil.move(folder / "_sc/out/report.json", kept.with_suffix(".report"))
        kept.write_text(json.dumps(asdict(result)))
    return Result(**json.loads(kept.read_text()))


def time_to_cover(result: Result, count: int) -> float | None:
    """An upper bound: the timeline does not tell proofs from tests, so it waits for both."""
    if result.covered < count:
        return None
    decided = 0
    for seconds, labels, _ in result.timeline:
        decided += labels
        if decided >= count + result.proved:
            return seconds
    return result.final


def compare(results: Results, names: list[str]) -> None:
    def unknown(configuration: str, function: str | None = None) -> int:
        return sum(one.unknown for one, name in zip(results[configuration], names)
                   if function in (None, name))

    singles = [name for name in ANALYZERS if name in results]
    for rivals in (singles, [name for name in stock_tools.TOOLS if name in results]):
        if "adaptive" in results and rivals:
            best = min(rivals, key=unknown)
            print(f"adaptive leaves {unknown('adaptive') / unknown(best):.2f} of the unknown "
                  f"labels of {best}, the best of {', '.join(rivals)}")
    if "adaptive" in results and singles:
        units = list(dict.fromkeys(names))
        behind = [unit for unit in units
                  if unknown("adaptive", unit) > min(unknown(one, unit) for one in singles)]
        print(f"adaptive decides as much as any one analyzer on {len(units) - len(behind)} of "
              f"{len(units)} units; not on: {', '.join(behind) or 'none'}")
    if "symex" in results and "klee" in results:
        pairs = [(klee.final, time_to_cover(symex, klee.covered))
                 for symex, klee in zip(results["symex"], results["klee"]) if klee.final > 1]
        ratios = [theirs / ours for theirs, ours in pairs if ours]
        if ratios:
            print(f"klee needs over 1 s in {len(pairs)} runs; symex reaches its coverage in "
                  f"{len(ratios)}, {geometric_mean(ratios):.1f} times sooner (geometric mean)")


def print_table(results: Results, seeds: int) -> None:
    print(f"{'':16}{'covered':>9}{'proved':>8}{'unknown':>9}{'final, s':>10}{'whole, s':>10}"
          f"{'peak MB':>9}")
    for name, runs in results.items():
        print(f"{name:16}{sum(one.covered for one in runs) / seeds:9.0f}"
              f"{sum(one.proved for one in runs) / seeds:8.0f}"
              f"{sum(one.unknown for one in runs) / seeds:9.0f}"
              f"{mean(one.final for one in runs):10.2f}{mean(one.seconds for one in runs):10.2f}"
              f"{max(one.megabytes for one in runs):9.0f}")


def curve(runs: list[Result]) -> list[tuple[float, float]]:
    """The share of all labels that is decided, over time."""
    labels = sum(one.labels for one in runs)
    points = [(0.0, 0.0)]
    for seconds, count, _ in sorted(step for one in runs for step in one.timeline):
        points.append((seconds, points[-1][1] + 100 * count / labels))
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configurations", nargs="*", default=[*ANALYZERS, *STRATEGIES],
                        help=f"and, for the reported half, {', '.join(stock_tools.TOOLS)}")
    parser.add_argument("--half", choices=("reported", "tuning", "dozen", "all"),
                        default="reported")
    parser.add_argument("--units", type=lambda text: text.split(","), help="only these of it")
    parser.add_argument("--time", default="5", help="seconds for each run")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--seacoral", type=Path, default=ROOT / "build/bin/seacoral")
    parser.add_argument("--work", type=Path, default=ROOT / "build/strategies")
    options = parser.parse_args()
    options.seacoral, options.work = options.seacoral.resolve(), options.work.resolve()

    units = [unit for unit in read_units(options.half)
             if not options.units or unit.function in options.units]
    runs = [(unit, seed) for seed in range(1, options.seeds + 1) for unit in units]
    results: Results = {name: [] for name in options.configurations}
    for unit, seed in runs:
        for name in results:
            results[name].append(measure(options, name, unit, seed))
    print(f"{len(units)} units, {options.time} s each, means over {options.seeds} seeds")
    print_table(results, options.seeds)
    compare(results, [unit.function for unit, _ in runs])
    causes = Counter(cause for one in results.get("adaptive", []) for cause in one.causes)
    for cause, count in causes.most_common():
        print(f"{count / options.seeds:6.0f} unknown to adaptive: {cause}")
    picture = options.work / "curves.svg"
    picture.write_text(draw({name: curve(one) for name, one in results.items()},
                            "seconds of search", "% of labels decided"))
    print(f"Curves: {picture}")


if __name__ == "__main__":
    main()
