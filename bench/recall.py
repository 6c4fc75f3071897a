#!/usr/bin/env python3
"""Runs SeaCoral with no configuration on runtime errors that libraries' maintainers later fixed.

A fault is recalled if it is a DEFECT on one of its lines before the fix, and that DEFECT is gone
after it.
"""

import argparse
import json
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from corpus_libraries import unpack_package

Json = dict[str, Any]

HERE = Path(__file__).resolve().with_suffix("")
ROOT = HERE.parent.parent


def findings_in(fault: Json, folder: Path, seacoral: list[str], is_fixed: bool) -> list[Json]:
    """One for each place, with the text of its line, since the fix moves lines."""
    unpack_package(f"{fault['package']}={fault['version']}", folder)
    for patch in [] if is_fixed else reversed(fault["patches"]):
        subprocess.run(["patch", "-R", "-p1", "-f", "-s", "-i", f"debian/patches/{patch}"],
                       cwd=folder, check=True)
    subprocess.run(fault.get("prepare", ""), shell=True, cwd=folder, check=True)
    with (folder / "bench.log").open("w") as log:
        subprocess.run([*seacoral, *fault["sources"], *fault["flags"], "--entrypoint",
                        fault["entry"]], cwd=folder, stdout=log, stderr=log, check=True)
    unit = json.loads((folder / "_sc/out/report.json").read_text())["units"][0]
    lines = (folder / fault["file"]).read_text("latin-1").split("\n")
    return [{**place, "text": lines[place["line"] - 1].strip()}
            for finding in unit["findings"] for place in [finding, *finding["also"]]
            if place["file"] == fault["file"]]


def outcome(fault: Json, work: Path, seacoral: list[str]) -> str:
    try:
        before = [finding for finding in findings_in(fault, work / fault["name"], seacoral, False)
                  if finding["line"] in fault["lines"]]
        defects = {(one["kind"], one["text"]) for one in before if one["grade"] == "DEFECT"}
        if not defects:
            return f"{before[-1]['grade']}: {before[-1]['explanation']}" if before else "not found"
        after = findings_in(fault, work / f"{fault['name']}-fixed", seacoral, True)
    except subprocess.CalledProcessError as error:
        return f"{Path(error.cmd[0]).name} failed"
    remain = {(one["kind"], one["text"]) for one in after if one["grade"] == "DEFECT"}
    return "still a DEFECT after the fix" if defects <= remain else "recalled"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", help="tuning, reported, or the names of faults")
    parser.add_argument("--seacoral", type=Path, default=ROOT / "build/bin/seacoral")
    parser.add_argument("--work", type=Path, default=ROOT / "build/recall")
    parser.add_argument("--time", default="30", help="seconds for the public function")
    parser.add_argument("--jobs", type=int, default=1, help="faults at a time")
    arguments = parser.parse_args()
    faults = [fault for fault in tomllib.loads((HERE / "faults.toml").read_text())["fault"]
              if {fault["name"], fault["half"]} & set(arguments.names)]
    if not faults:
        parser.error("no fault has such a name")
    seacoral = [str(arguments.seacoral.resolve()), "--time", arguments.time]
    recalled = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = pool.map(lambda one: outcome(one, arguments.work.resolve(), seacoral), faults)
        for fault, result in zip(faults, results):
            print(f"{fault['name']:40} {result}", flush=True)
            recalled += result == "recalled"
    print(f"{recalled} of {len(faults)} recalled")


if __name__ == "__main__":
    main()
