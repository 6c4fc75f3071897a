"""The results of a campaign. The fields mean what those of report.json do."""

import ctypes
import json
import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, TypeVar

from . import _native

Verdict = Literal["COVERED", "UNCOVERABLE", "UNKNOWN"]
Grade = Literal["DEFECT", "PRECONDITION", "RESOURCE"]
_T = TypeVar("_T")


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


@dataclass(frozen=True)
class Test:
    """Inputs that replay has run, and the labels that they cover."""
    id: int
    name: str
    analyzer: str
    inputs: str
    labels: list[int]


@dataclass(frozen=True)
class Finding:
    """A runtime error that replay reproduced. One given to a callback has only the first five."""
    kind: str
    grade: Grade
    file: str
    line: int
    explanation: str
    remedy: str = ""
    test: int = 0
    fingerprint: str = ""
    evidence: str = ""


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
class Report:
    """`changed` names the tests whose results differ now. `json` is all of report.json."""
    units: list[Unit]
    totals: list[Total]
    changed: list[str]
    cancelled: bool
    output: Path | None
    json: dict[str, Any] = field(repr=False)

    @staticmethod
    def load(file: "str | os.PathLike[str]") -> "Report":
        """Reads a report.json."""
        return _take(_native.make("report_load", _native.text(file)))


def _make(kind: type[_T], values: dict[str, Any]) -> _T:
    return kind(**{one.name: values[one.name] for one in fields(kind) if one.name in values})


def _take(handle: ctypes.c_void_p) -> Report:
    try:
        whole = json.loads(_native.take_bytes(_native.make("report_json", handle)))
        output = os.fsdecode(ctypes.string_at(_native.invoke("report_output", handle)))
    finally:
        _native.invoke("report_free", handle)
    parts = {"labels": Label, "tests": Test, "findings": Finding}
    units = [_make(Unit, unit | {key: [_make(kind, one) for one in unit[key]]
                                 for key, kind in parts.items()}) for unit in whole["units"]]
    return Report(units, [_make(Total, total) for total in whole["totals"]],
                  [test["name"] for test in whole["changed"]], whole["cancelled"],
                  Path(output) if output else None, whole)
