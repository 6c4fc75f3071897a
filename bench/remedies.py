#!/usr/bin/env python3
"""Takes every remedy that a run of libraries.py gave, searches again, and counts those that have
not removed their finding. It works on a copy of each library's folder.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

from corpus_libraries import LIBRARIES, arguments_for

ROOT = Path(__file__).resolve().parent.parent


def findings_in(folder: Path) -> dict[tuple[str, str], str]:
    """The grade of each, by its unit and its place."""
    units = json.loads((folder / "out/report.json").read_text())["units"]
    return {(unit["entrypoint"], f"{place['kind']} at {place['file']}:{place['line']}"):
            place["grade"] for unit in units for finding in unit["findings"]
            for place in [finding, *finding["also"]]}


def remaining(name: str, work: Path, seacoral: list[str]) -> int:
    folder = work / f"{name}-assumed"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(work / name, folder, ignore=shutil.ignore_patterns("_sc", "build"))
    before = {key for key, grade in findings_in(folder).items() if grade == "PRECONDITION"}
    with (folder / "bench.log").open("w") as log:
        for command in "assume", "generate":
            subprocess.run([seacoral[0], command, *seacoral[1:],
                            *arguments_for(LIBRARIES[name], folder)],
                           cwd=folder, stdout=log, stderr=log, check=True)
    units = json.loads((folder / "out/report.json").read_text())["units"]
    failed = {unit["entrypoint"] for unit in units if "failure" in unit}
    after = findings_in(folder)
    left = sorted(key for key in before if key in after or key[0] in failed)
    print(f"{name}: {len(before) - len(left)} of {len(before)} are gone")
    for key in left:
        print(f"  {key[0]}: {key[1]}: {after.get(key, 'no results')}", flush=True)
    return len(left)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", choices=LIBRARIES)
    parser.add_argument("--seacoral", type=Path, default=ROOT / "build/bin/seacoral")
    parser.add_argument("--work", type=Path, default=ROOT / "build/libraries")
    parser.add_argument("--time", default="5", help="seconds for each function")
    arguments = parser.parse_args()
    seacoral = [str(arguments.seacoral.resolve()), "--time", arguments.time,
                "--mutants-enable=false"]
    left = [remaining(name, arguments.work.resolve(), seacoral) for name in arguments.libraries]
    sys.exit(1 if any(left) else 0)


if __name__ == "__main__":
    main()
