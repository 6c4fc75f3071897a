#!/usr/bin/python3
"""Run one self-describing case, and list what differs from its comments."""

import argparse
import contextlib
import json
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Iterator

from case_file import Case, Place, read_case
from project import Json, Project


def place_of(item: Json) -> Place:
    return Place(Path(item["file"]).name, item["line"])


def verdicts_by_line(unit: Json) -> dict[Place, Counter[str]]:
    verdicts: dict[Place, Counter[str]] = defaultdict(Counter)
    for label in unit.get("labels", []):
        verdicts[place_of(label)][label["verdict"]] += 1
    return verdicts


def wrong_verdicts(case: Case, unit: Json) -> Iterator[str]:
    labels = unit.get("labels", [])
    expected_count = case.label_count if case.label_count is not None else max(len(labels), 1)
    if len(labels) != expected_count:
        yield f"there are {len(labels)} labels, not {expected_count}"
    for contradiction in unit.get("contradictions", []):
        yield f"a test refutes a proof: {contradiction}"
    for label in labels:
        if label["verdict"] == "UNKNOWN" and not label.get("reason"):
            yield f"{place_of(label)}: an unknown label has no reason"
    verdicts = verdicts_by_line(unit)
    for place, line in case.lines.items():
        if (line.dead or line.beyond) and place not in verdicts:
            yield f"{place}: there is no label here"
    for place, count in verdicts.items():
        line = case.at(place)
        if count["UNCOVERABLE"] > line.dead:
            yield f"{place}: a coverable label is called uncoverable"
        if count["COVERED"] > count.total() - line.dead - line.beyond:
            yield f"{place}: a label that no legal test meets is called covered"


def findings_by_place(unit: Json) -> list[Json]:
    return [place for finding in unit.get("findings", []) for place in [finding, *finding["also"]]]


def wrong_findings(case: Case, unit: Json) -> Iterator[str]:
    for finding in findings_by_place(unit):
        line = case.at(place_of(finding))
        is_allowed = (finding["grade"] != "DEFECT" or line.grade == "DEFECT" or line.may_fault
                      or finding["kind"] in case.kinds_anywhere)
        if case.has_no_findings or not is_allowed:
            yield f"{place_of(finding)}: false {finding['grade']} {finding['kind']}"


def missing_results(case: Case, unit: Json) -> Iterator[str]:
    for place, count in verdicts_by_line(unit).items():
        line = case.at(place)
        if count["UNKNOWN"] > line.beyond and not line.is_open:
            yield f"{place}: {count['UNKNOWN']} of {count.total()} labels are unknown"
    findings = findings_by_place(unit)
    for place, line in case.lines.items():
        found = [(each["grade"], each["kind"]) for each in findings if place_of(each) == place]
        if line.grade and not any((line.grade, kind) in found for kind in line.kinds):
            yield f"{place}: no {line.grade} {' or '.join(line.kinds)} among {found}"
    for kind in case.kinds_anywhere - {finding["kind"] for finding in findings}:
        yield f"no {kind} is found"


def missing_texts(case: Case, key: str, text: str) -> Iterator[str]:
    for expected in case.texts[key]:
        if expected not in text:
            yield f"{key}: {expected!r} is missing"


def faults_of(case: Case, project: Project, flags: list[str], sound_only: bool) -> Iterator[str]:
    ran = project.generate(*flags)
    print(ran.stdout)
    if ran.returncode != (2 if case.texts["error"] else 0):
        yield f"the exit status is {ran.returncode}"
        return
    if case.texts["error"]:
        yield from missing_texts(case, "error", ran.stdout)
        return
    unit = project.unit()
    suite = project.suite_text()
    yield from wrong_verdicts(case, unit)
    yield from wrong_findings(case, unit)
    yield from (f"the suite has {text!r}" for text in case.texts["suite-lacks"] if text in suite)
    yield from project.suite_faults()
    if not sound_only:
        yield from missing_results(case, unit)
        yield from missing_texts(case, "says", ran.stdout)
        yield from missing_texts(case, "report", json.dumps(unit, ensure_ascii=False))
        yield from missing_texts(case, "suite", suite)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seacoral", type=Path, default=Path("build/bin/seacoral"))
    parser.add_argument("--sound-only", action="store_true",
                        help="fail on wrong results, not on missing ones")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work there, and leave it")
    parser.add_argument("case", type=Path, help="a C file, or a folder named *.case")
    parser.add_argument("flags", nargs=argparse.REMAINDER,
                        help="for seacoral; the case's own come later, and so win")
    arguments = parser.parse_args()

    case = read_case(arguments.case)
    flags = arguments.flags + case.flags
    with contextlib.ExitStack() as stack:
        folder = arguments.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.mkdir(parents=True, exist_ok=True)
        if arguments.case.is_dir():
            shutil.copytree(arguments.case, folder, dirs_exist_ok=True)
        else:
            shutil.copyfile(arguments.case, folder / arguments.case.name)
            flags.insert(0, arguments.case.name)
        project = Project(arguments.seacoral.resolve(), folder)
        faults = list(faults_of(case, project, flags, arguments.sound_only))
    for fault in faults:
        print("FAULT", fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
