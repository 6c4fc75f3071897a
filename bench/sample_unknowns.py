#!/usr/bin/env python3
"""Prints random unknown labels with their advice, for a reader to judge, from report.json files."""

import argparse
import json
import random
from pathlib import Path

from unknowns import Json, own_labels, verdict_of


def describe(label: Json, report: Json) -> str:
    advice = label["advice"]
    lines = [f"{label['file']}:{label['line']}, in {label['function']}: {label['predicate']}",
             f"reason: {label['reason']}"]
    if nearest := advice.get("nearest"):
        (test,) = [test for unit in report["units"] if unit["entrypoint"] == nearest["entrypoint"]
                   for test in unit["tests"] if test["id"] == nearest["test"]]
        lines.append(f"nearest: line {nearest['line']}, {nearest['predicate']}, "
                     f"by {test['name']}: {test['inputs']}")
    for step in advice["steps"]:
        lines += [f"- {step['text']}", *(step["configuration"] + step["command"]).splitlines()]
    return "\n   ".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    reports = {path: json.loads(path.read_text()) for path in options.reports}
    unknown = [(path, label) for path, report in reports.items() for label in own_labels(report)
               if verdict_of(label) == "UNKNOWN" and "advice" in label]
    print(f"{options.count} of {len(unknown)} unknown labels")
    chosen = random.Random(options.seed).sample(unknown, options.count)
    for number, (path, label) in enumerate(chosen, 1):
        print(f"\n{number}. {path}\n   {describe(label, reports[path])}")


if __name__ == "__main__":
    main()
