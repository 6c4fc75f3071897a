"""The results of a campaign. The fields mean what those of report.json do."""

import ctypes
import json
import os
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from . import _native, _structs
from .test_case import TestCase, TestValue, _typed

Verdict = Literal["COVERED", "UNCOVERABLE", "UNKNOWN"]
Grade = Literal["DEFECT", "PRECONDITION", "RESOURCE"]


@dataclass(frozen=True)
class NextStep:
    """One thing to try: `configuration` is for seacoral.toml, and `command` for a shell."""
    text: str
    configuration: str
    command: str


@dataclass(frozen=True)
class NearestBranch:
    """A branch that a test takes, on the way to a label that none meets."""
    label: str
    file: str
    line: int
    predicate: str
    is_beside: bool
    entrypoint: str
    test: int


@dataclass(frozen=True)
class Advice:
    """How near tests come to an unknown label, where the obstacle is, and what to do."""
    file: str
    line: int
    behind: str
    finding: str
    needs_fault: bool
    steps: list[NextStep]
    nearest: NearestBranch | None = None


@dataclass(frozen=True)
class Label:
    """A place in the source and a condition, with what is known of it."""
    id: int
    file: str
    line: int
    function: str
    criterion: str
    predicate: str
    fingerprint: str
    verdict: Verdict
    overall: Verdict
    witnesses: list[int]
    assumptions: list[str]
    reason: str = ""
    advice: Advice | None = None


@dataclass(frozen=True)
class Test:
    """Inputs that replay has run, and the labels that they cover.

    `inputs` is a line for people. One given to a callback has no name and no `data` yet.
    """
    __test__ = False  # Or pytest would take the class for a test.
    id: int
    name: str
    analyzer: str
    inputs: str
    labels: list[int]
    requirements: list[str] = field(default_factory=list)
    data: TestCase = field(default_factory=TestCase)
    file: str = ""


@dataclass(frozen=True)
class ChangedTest:
    """`data` has the results that the suite expects, and `now` those that the test has now."""
    entrypoint: str
    name: str
    data: TestCase = field(default_factory=TestCase)
    now: TestCase = field(default_factory=TestCase)


@dataclass(frozen=True)
class RetiredTest:
    """A test of an earlier run that cannot be run any more."""
    entrypoint: str
    name: str
    reason: str
    requirements: list[str] = field(default_factory=list)
    data: TestCase = field(default_factory=TestCase)


@dataclass(frozen=True)
class AnalyzerRun:
    """How one analyzer's turn on a unit ended."""
    analyzer: str
    seconds: float
    ending: Literal["FINISHED", "NOT_INSTALLED", "NOT_LOADED", "FAILED", "CRASHED", "KILLED"]
    failure: str = ""


@dataclass(frozen=True)
class Finding:
    """A runtime error that replay reproduced. In a callback it has no test or fingerprint."""
    kind: str
    grade: Grade
    file: str
    line: int
    explanation: str
    remedy: str = ""
    test: int = 0
    fingerprint: str = ""
    evidence: str = ""
    command: str = ""


@dataclass(frozen=True)
class Unit:
    """The results for one entry point; `failure` says why if it has none."""
    entrypoint: str
    file: str
    features: list[str]
    labels: list[Label]
    tests: list[Test]
    findings: list[Finding]
    failure: str = ""
    analyzers: list[AnalyzerRun] = field(default_factory=list)


@dataclass(frozen=True)
class Total:
    """One function's labels under one criterion, each counted once."""
    file: str
    function: str
    criterion: str
    covered: int
    uncoverable: int
    unknown: int
    justified: int


@dataclass(frozen=True)
class Coverage:
    """The figure that gates and reports use. Proved and justified labels do not count in it."""
    criterion: str
    covered: int
    uncoverable: int
    justified: int
    open: int
    percent: float


@dataclass(frozen=True)
class Comparison:
    """What lies between two reports, whatever lines have moved."""
    new_findings: list[Finding]
    gone_findings: list[Finding]
    newly_open: list[Label]
    no_longer_open: list[Label]


@dataclass(frozen=True)
class Report:
    """`changed` names the tests whose results differ now. `json` is all of report.json."""
    units: list[Unit]
    totals: list[Total]
    changed: list[str]
    cancelled: bool
    output: Path | None
    json: dict[str, Any] = field(repr=False)
    coverage: dict[str, Coverage]  # By criterion.
    findings: list[Finding]  # Each once, however many units run into it.
    changed_tests: list[ChangedTest]
    retired_tests: list[RetiredTest]
    removed_tests: list[RetiredTest]
    summary: str = field(repr=False)  # What the command prints.

    @staticmethod
    def load(file: "str | os.PathLike[str]") -> "Report":
        """Reads a report.json."""
        return _take(_native.make("report_load", _native.text(file)))

    def _opened(self) -> AbstractContextManager[ctypes.c_void_p]:
        return _native.owned("report", _native.make("report_parse", json.dumps(self.json).encode()))


Baseline = Report | str | os.PathLike[str]


def _loaded(baseline: Baseline) -> Report:
    return baseline if isinstance(baseline, Report) else Report.load(baseline)


def compare(baseline: Baseline, report: Report) -> Comparison:
    """The findings and the open labels that are new or gone since a report, or its file."""
    baseline = _loaded(baseline)
    findings: dict[bool, list[Finding]] = {True: [], False: []}
    labels: dict[bool, list[Label]] = {True: [], False: []}
    on_finding = _structs.visitor(_structs.Finding, ctypes.c_bool)(
        lambda _, one, is_new: findings[is_new].append(Finding(**_structs.read(one))))
    on_label = _structs.visitor(_structs.Label, ctypes.c_bool)(
        lambda _, one, is_new: labels[is_new].append(_label_of(one)))
    with baseline._opened() as before, report._opened() as now:
        _native.call("report_compare", before, now, on_finding, on_label, None)
    # The report has what a visit leaves out. A label that is gone keeps what the visit gave.
    known = {one.fingerprint: one for unit in report.units for one in unit.labels}
    return Comparison(_whole(findings[True], report.units), _whole(findings[False], baseline.units),
                      *([known.get(one.fingerprint, one) for one in labels[is_new]]
                        for is_new in (True, False)))


def _whole(visited: list[Finding], units: list[Unit]) -> list[Finding]:
    known = {(one.fingerprint, one.grade): one for unit in units[::-1] for one in unit.findings}
    return [known[one.fingerprint, one.grade] for one in visited]


def _label_of(pointer: object) -> Label:
    values = _structs.read(pointer)
    return Label(**values, overall=values["verdict"], witnesses=[], assumptions=[])


@cache
def _keys(kind: Any) -> list[tuple[str, str, Any]]:
    return [(one.name, re.sub("_(.)", lambda letter: letter[1].upper(), one.name), one.type)
            for one in fields(kind)]


def _make(kind: Any, value: Any) -> Any:
    """An object of that type from its part of report.json."""
    if isinstance(kind, UnionType):
        return _make(get_args(kind)[0], value)
    if get_origin(kind) is list:
        return [_make(get_args(kind)[0], item) for item in value]
    if kind is TestValue:
        value = value | {"value": _typed(value["kind"], value["value"])}
    if not is_dataclass(kind):
        return value
    return kind(**{name: _make(part, value[key])
                   for name, key, part in _keys(kind) if key in value})


def _json_of(handle: ctypes.c_void_p) -> Any:
    return json.loads(_native.take_bytes(_native.make("report_json", handle)))


def _take(handle: ctypes.c_void_p) -> Report:
    with _native.owned("report", handle):
        whole = _json_of(handle)
        output = os.fsdecode(ctypes.string_at(_native.invoke("report_output", handle)))
        coverage = _structs.collect(Coverage, _structs.Coverage, "report_coverage", handle)
        findings = _structs.collect(Finding, _structs.Finding, "report_findings", handle)
        summary = _native.text_of("report_summary", handle)
    units = _make(list[Unit], whole["units"])
    changed = _make(list[ChangedTest], whole["changed"])
    return Report(units, _make(list[Total], whole["totals"]), [test.name for test in changed],
                  whole["cancelled"], Path(output) if output else None, whole,
                  {one.criterion: one for one in coverage}, _whole(findings, units), changed,
                  _make(list[RetiredTest], whole["retired"]),
                  _make(list[RetiredTest], whole["removed"]), summary)
