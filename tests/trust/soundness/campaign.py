#!/usr/bin/python3
"""Looks for wrong proofs, changed behaviour and tests that do not replay, on random programs.

Each prover works alone, so that no other's test keeps it from a mistake. The families take turns,
and a program depends only on its family, its seed and its number of parts.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "end_to_end"))

import builds  # noqa: E402
from build_trial import BuildTrial  # noqa: E402
from code_trial import CodeTrial  # noqa: E402
from programs import HERE  # noqa: E402
from project import Project  # noqa: E402
from target_trial import MACHINES, TargetTrial  # noqa: E402
from trial import Fault  # noqa: E402

PROVERS = ("symex", "cbmc", "luncov")
GROUPS = {"code": ["small", "csmith", "wide"], "loops": ["loops"],
          "builds": list(builds.FAMILIES), "targets": list(MACHINES)}
TRIALS = {**dict.fromkeys(GROUPS["code"] + GROUPS["loops"], CodeTrial),
          **dict.fromkeys(GROUPS["builds"], BuildTrial),
          **dict.fromkeys(GROUPS["targets"], TargetTrial)}


@dataclass
class Outcome:
    seed: int
    counts: dict[str, int]
    faults: list[str]  # Their kinds, each once.


def try_program(options, seed):
    family = options.families[seed % len(options.families)]
    folder = options.work / f"{family}-{seed}"
    kept = folder.with_suffix(".json")
    if kept.exists():
        return Outcome(**json.loads(kept.read_text()))
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    trial = TRIALS[family](options, folder, family, seed)
    try:
        trial.run()
    except Fault as fault:
        trial.faults.append((fault.kind, str(fault)))
    outcome = Outcome(seed, {"programs": 1, f"programs, {family}": 1, **trial.counts},
                      sorted({kind for kind, _ in trial.faults}))
    if trial.faults:
        details = "".join(f"  {kind}: {detail}\n" for kind, detail in trial.faults)
        print(f"FAULT in {folder}, with {shlex.join(trial.flags)}\n{details}", end="", flush=True)
    else:
        shutil.rmtree(folder)
        kept.write_text(json.dumps(asdict(outcome)))
    return outcome


def ask(seacoral, *arguments):
    return Project(seacoral, HERE).run(str(seacoral), *arguments).stdout


def available(seacoral):
    listing = ask(seacoral, "tools").splitlines()
    return [prover for prover in PROVERS
            if any(line.startswith(prover) and "unavailable" not in line for line in listing)]


def families(text):
    names = [name for word in text.split(",") for name in GROUPS.get(word, [word])]
    for name in names:
        if name not in TRIALS:
            raise argparse.ArgumentTypeError(f"there is no family {name}")
    return names


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=500)
    parser.add_argument("--first", type=int, default=1, help="the seed of the first program")
    parser.add_argument("--families", type=families, default=",".join(GROUPS),
                        help="a list of families or groups; " + "; ".join(
                            f"{group} is {', '.join(names)}" for group, names in GROUPS.items()))
    parser.add_argument("--provers", type=lambda text: text.split(","),
                        help="a list; by default, all that are available")
    parser.add_argument("--parts", type=int, choices=(1, 2, 3), default=3,
                        help="in a program of builds; one that cbmc refuses bars the others too")
    parser.add_argument("--time", default="3", help="seconds for each analyzer")
    parser.add_argument("--runs", type=int, default=300_000, help="of the fuzzer, within that time")
    parser.add_argument("--proofs-only", action="store_true",
                        help="for code and loops: do not export and run the suites")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seacoral", type=Path,
                        default=os.environ.get("SEACORAL", HERE.parents[2] / "build/bin/seacoral"))
    parser.add_argument("--work", type=Path, help="keeps faulty programs, and lets a run resume")
    options = parser.parse_args()
    options.seacoral = options.seacoral.resolve()
    options.provers = options.provers or available(options.seacoral)
    options.known_flags = re.findall(r"--[\w-]+", ask(options.seacoral, "config", "doc"))
    return options


def main():
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        options.work = Path(options.work or scratch).resolve()
        outcomes = list(pool.map(lambda seed: try_program(options, seed),
                                 range(options.first, options.first + options.programs)))
    totals = Counter()
    for one in outcomes:
        totals.update(one.counts)
    faulty = sum(bool(one.faults) for one in outcomes)
    for name, count in [*sorted(totals.items()), ("programs with faults", faulty)]:
        print(f"{count:12,} {name}")
    for kind in sorted({kind for one in outcomes for kind in one.faults}):
        seeds = [str(one.seed) for one in outcomes if kind in one.faults]
        print(f"{len(seeds):12,}   {kind} (seeds {', '.join(seeds)})")
    has_proved = any(count > 0 for name, count in totals.items() if name.startswith("proofs"))
    return 0 if has_proved and faulty == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
