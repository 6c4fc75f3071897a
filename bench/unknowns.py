#!/usr/bin/env python3
"""Sorts the labels that runs have left unknown by cause, from their report.json."""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The first pattern that a label's reason matches gives its cause.
CAUSES = {
    "only runs that fault meet it": r"met only by runs that then fail",
    "its function has no clean call": r"ends cleanly|has no results",
    "a test for NULL after a use": r"only a faulting run",
    "an input that tests cannot build": r"tests (cannot|leave)|needs (a|another|errno)",
    "dead as it is built, with no proof that counts": r"is constant|as it is built",
    "behind an access outside an input": r"outside what tests give",
    "behind a bound on the inputs": r"behind the bound",
    "behind a stub or a library call": r"a call of `",
    "behind another thing that symex does not model": r"not modelled",
    "the solver gave up": r"solver",
    "out of time": r"time",
    "another cause": r"",
}


def own_labels(report: Json) -> list[Json]:
    """Each label once, in the unit of the function that has it."""
    return [label for unit in report["units"] for label in unit.get("labels", [])
            if label["function"] == unit["entrypoint"].split(":")[-1]]


def verdict_of(label: Json) -> str:
    return str(label.get("overall", label["verdict"]))


def cause_of(label: Json) -> str:
    return next(cause for cause, pattern in CAUSES.items()
                if re.search(pattern, label.get("reason", "")))


def print_table(reports: list[Json]) -> None:
    labels = [label for report in reports for label in own_labels(report)]
    verdicts = Counter(verdict_of(label) for label in labels)
    causes = Counter(cause_of(label) for label in labels if verdict_of(label) == "UNKNOWN")
    print(f"{len(labels)} labels: {verdicts['COVERED']} covered and {verdicts['UNCOVERABLE']} "
          f"proved, {1 - verdicts['UNKNOWN'] / max(len(labels), 1):.1%} together")
    for cause, count in causes.most_common():
        print(f"{count:6} {count / len(labels):6.1%}  {cause}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="+", type=Path)
    print_table([json.loads(path.read_text()) for path in parser.parse_args().reports])


if __name__ == "__main__":
    main()
