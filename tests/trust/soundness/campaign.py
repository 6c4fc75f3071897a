#!/usr/bin/python3
"""Looks for wrong proofs, changed behaviour and tests that do not replay, on random programs.

Each prover works alone, so that no other's test keeps it from a mistake. Its proofs are held
against every label that is covered by fuzzing, by another analyzer, or by trying the inputs.
"""

import argparse
import json
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "end_to_end"))

from programs import HERE, Program, make_program  # noqa: E402
from project import CLANG, GCC, Json, Project  # noqa: E402

CRITERIA = ("branch", "branch", "branch", "DC,LIMIT", "GACC", "MCDC", "branch,RTE", "WM")
PROVERS = ("symex", "cbmc", "luncov")


class Fault(Exception):
    pass


@dataclass
class Outcome:
    counts: dict[str, int] = field(default_factory=dict)
    fault: str = ""


def labels_with(unit: Json, verdict: str) -> set[int]:
    return {label["id"] for label in unit["labels"] if label["verdict"] == verdict}


class Trial:
    """One program, in a folder that also serves to look into a fault."""

    def __init__(self, options: argparse.Namespace, seed: int, folder: Path) -> None:
        self.options = options
        self.project = Project(options.seacoral, folder)
        self.program: Program = make_program(seed)
        self.flags = ["program.c", "--entrypoint", "target", f"-D{self.program.kind}",
                      "--criterion", CRITERIA[seed % len(CRITERIA)], *self.program.flags]
        self.counts = {"programs": 1, f"programs, {self.program.kind.lower()}": 1}
        (folder / "program.c").write_text(self.program.text)
        shutil.copy(HERE / "every_input.c", folder)

    def must(self, *command: str) -> str:
        ran = self.project.run(*command)
        if ran.returncode != 0:
            raise Fault(f"{' '.join(command)} exits with {ran.returncode}:\n{ran.stdout[-2000:]}")
        return ran.stdout

    def alone(self, tool: str, *flags: str) -> Json:
        self.must(str(self.project.seacoral), *self.flags, "--tools", tool, "--output", tool,
                  "--clean-start", "--rte-time", "0", *flags)
        unit: Json
        (unit,) = json.loads((self.project.folder / tool / "report.json").read_text())["units"]
        if unit["contradictions"]:
            raise Fault(f"{tool} contradicts itself: {unit['contradictions']}")
        for run in unit["analyzers"]:
            if "failure" in run:
                raise Fault(f"{run['analyzer']} {run['failure']}")
        return unit

    def run_through_inputs(self) -> Json:
        include = [flag for flag in self.program.flags if flag.startswith("-I")]
        self.must(CLANG, "-w", "-DRECORD", f"-D{self.program.kind}", *include, "-ffp-contract=off",
                  "-fsanitize=undefined", "-fsanitize-trap=all", "every_input.c", "-lm",
                  "-o", "record")
        clean_calls = int(self.must("./record"))
        self.counts["calls compared with the original"] = clean_calls
        self.counts["programs with no clean call to compare"] = int(clean_calls == 0)
        return self.alone("test-runner", "--test-runner-custom-tests", "every_input.c")

    def check_proofs(self) -> None:
        units = {"test-runner": self.run_through_inputs(),
                 "libfuzzer": self.alone("libfuzzer", f"--libfuzzer-runs={self.options.runs}",
                                         "--time", self.options.time)}
        for prover in self.options.provers:
            units[prover] = self.alone(prover, "--time", self.options.time)
        covered = {tool: labels_with(unit, "COVERED") for tool, unit in units.items()}
        self.counts["labels"] = len(units["libfuzzer"]["labels"])
        self.counts["labels covered"] = len(set.union(*covered.values()))
        for prover in self.options.provers:
            proved = labels_with(units[prover], "UNCOVERABLE")
            self.counts[f"proofs by {prover}"] = len(proved)
            for tool, labels in covered.items():
                if proved & labels:
                    raise Fault(f"{tool} covers {sorted(proved & labels)}, dead to {prover}")

    def check_tests(self) -> None:
        self.must(str(self.project.seacoral), "merge", "libfuzzer", *self.options.provers,
                  f"--files={self.flags[0]}", *self.flags[1:], "--output", "out")
        unit = self.project.unit()
        self.counts["tests"] = len(unit["tests"])
        self.must("make", "-s", "-C", "out", "check", f"CC={GCC}", "CFLAGS=-w")
        if unit["findings"]:
            self.must("make", "-s", "-C", "out", "findings", f"CC={CLANG}", "CFLAGS=-w")


def try_program(options: argparse.Namespace, seed: int) -> Outcome:
    kept = options.work / f"{seed}.json"
    if kept.exists():
        return Outcome(**json.loads(kept.read_text()))
    folder = options.work / str(seed)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    trial = Trial(options, seed, folder)
    try:
        trial.check_proofs()
        trial.check_tests()
    except Fault as fault:
        print(f"FAULT in {folder}, with {' '.join(trial.flags)}: {fault}", flush=True)
        return Outcome(trial.counts, str(fault))
    shutil.rmtree(folder)
    kept.write_text(json.dumps(asdict(Outcome(trial.counts))))
    return Outcome(trial.counts)


def available(seacoral: Path) -> list[str]:
    listing = Project(seacoral, HERE).run(str(seacoral), "tools").stdout.splitlines()
    return [prover for prover in PROVERS
            if any(line.startswith(prover) and "unavailable" not in line for line in listing)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=500)
    parser.add_argument("--first", type=int, default=1, help="the seed of the first program")
    parser.add_argument("--time", default="3", help="seconds for each analyzer")
    parser.add_argument("--runs", type=int, default=300_000, help="of the fuzzer, within that time")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seacoral", type=Path, default=HERE.parents[2] / "build/bin/seacoral")
    parser.add_argument("--work", type=Path, help="keeps faulty programs, and lets a run resume")
    options = parser.parse_args()
    options.seacoral = options.seacoral.resolve()
    options.provers = available(options.seacoral)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        options.work = Path(options.work or scratch).resolve()
        outcomes = list(pool.map(lambda seed: try_program(options, seed),
                                 range(options.first, options.first + options.programs)))
    totals = sum((Counter(one.counts) for one in outcomes), Counter[str]())
    faults = sum(bool(one.fault) for one in outcomes)
    for name, count in [*sorted(totals.items()), ("faults", faults)]:
        print(f"{count:12,} {name}")
    has_proved = any(name.startswith("proofs") for name in totals)
    return 0 if has_proved and faults == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
