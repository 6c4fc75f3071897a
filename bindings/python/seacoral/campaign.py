"""Running a campaign."""

import ctypes
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import Any

from . import _native, _structs
from ._caller import Caller
from .config import Config, File
from .errors import Error
from .report import Finding, Label, Report, Test, Unit, _json_of, _label_of, _make, _take
from .test_case import NewTest, _array, _c_test


@dataclass(frozen=True)
class Progress:
    """Where the search on one unit stands."""
    entrypoint: str
    labels: int
    covered: int
    uncoverable: int
    tests: int
    findings: int
    seconds: float
    running: list[str] = field(default_factory=list)


def _test_of(pointer: Any) -> Test:
    test = _structs.read(pointer)
    return Test(test["id"], test["name"], test["analyzer"], test["inputs"],
                test["labels"][:test["label_count"]])


class Campaign:
    """Test generation for one configuration. Making it checks that, and reads the sources.

    Callbacks run on the thread that made the call. Ctrl-C, or an exception in a callback, cancels
    the call and is raised once what was found has been stored. Only `cancel` may overlap a call.
    """

    def __init__(self, config: Config, *, on_log: Callable[[int, str], object] | None = None,
                 on_progress: Callable[[Progress], object] | None = None,
                 on_finding: Callable[[Finding], object] | None = None,
                 on_test: Callable[[Test], object] | None = None,
                 on_verdict: Callable[[Label], object] | None = None,
                 on_unit: Callable[[Unit], object] | None = None) -> None:
        caller = self._caller = Caller()

        def relay(kind: Any, callback: Any, convert: Callable[..., Any]) -> Any:
            return kind(lambda _, *item: caller.post(callback, *convert(*item))) if callback \
                else kind()

        visitor, read = _structs.visitor, _structs.read
        self._observer = _structs.Observer(
            ctypes.sizeof(_structs.Observer), None,
            relay(_structs.OnLog, on_log, lambda rank, text: (rank, _structs.plain(text))),
            relay(visitor(_structs.Progress), on_progress, lambda now: (Progress(**read(now)),)),
            relay(visitor(_structs.Finding), on_finding, lambda one: (Finding(**read(one)),)),
            relay(visitor(_structs.Test), on_test, lambda test: (_test_of(test),)),
            relay(visitor(_structs.Label), on_verdict, lambda label: (_label_of(label),)),
            relay(_structs.OnReport, on_unit,
                  lambda one: _make(list[Unit], _json_of(ctypes.c_void_p(one))["units"])))
        self._handle = ctypes.c_void_p()
        self._free = weakref.finalize(self, _native.invoke, "campaign_free", self._handle)
        with config._opened() as settings:
            caller.serve(lambda: _native.call(
                "campaign_new", settings, ctypes.byref(self._observer), ctypes.byref(self._handle)),
                self.cancel)

    @property
    def output(self) -> Path:
        """The folder for the suite and report.json."""
        return Path(_native.text_of("campaign_output_folder", self._open()))

    @property
    def log_file(self) -> Path | None:
        """The log of the last run."""
        file = _native.text_of("campaign_log_file", self._open())
        return Path(file) if file else None

    def check(self) -> str:
        """What `seacoral check` prints."""
        return self._outline("outline_summary")

    def label_list(self, project: File = "") -> str:
        """What `seacoral labels` prints. `project` is the folder of seacoral.toml."""
        return self._outline("label_list", _native.text(project))

    def inferred_tables(self) -> str:
        """What `seacoral init` adds to `Config.to_toml`: the guesses about each function."""
        return self._outline("inferred_tables")

    def labels(self) -> Report:
        """The units and their labels, with no results."""
        return self._report("labels")

    def run(self) -> Report:
        """Searches for tests, resuming from earlier runs, and writes the output folder."""
        return self._report("run")

    def replay(self) -> Report:
        """Runs the output folder's tests again, with no analyzer."""
        return self._report("replay")

    def export(self) -> Report:
        """Writes the output folder from the stored results."""
        return self._report("export")

    def accept(self, *tests: str) -> Report:
        """Takes changed results as right, for these tests or functions; by default, for all."""
        return self._report("accept", *_native.texts(list(tests)))

    def run_and_accept(self, *tests: str) -> Report:
        """`accept` and `run` in one."""
        return self._report("run_and_accept", *_native.texts(list(tests)))

    def add_tests(self, tests: Iterable[NewTest]) -> Report:
        """Adds the tests to the test data, and replays. If any does not fit, none is added."""
        array, count = _array(_structs.NewTest, map(_c_test, tests))
        return self._report("add_tests", array, ctypes.c_size_t(count))

    def assume_preconditions(self) -> str:
        """Writes down the remedies of the last report's preconditions, and says what it entered."""
        return _native.text_of("campaign_assume_preconditions", self._open())

    def add_review(self, subject: str, reason: str, author: str) -> None:
        """Accepts a finding or justifies a label. `subject` is its fingerprint or FILE:LINE."""
        _native.call("campaign_add_review", self._open(),
                     *map(_native.text, (subject, reason, author)))

    def approve_review(self, subject: str, approver: str) -> None:
        """Names who has approved the review of `subject`."""
        _native.call("campaign_approve_review", self._open(),
                     *map(_native.text, (subject, approver)))

    def import_results(self, results: bytes) -> None:
        """Adds what `pack_results` gave to the output folder. It counts once it is replayed."""
        _native.call("campaign_import", self._open(), results, ctypes.c_size_t(len(results)))

    def cancel(self) -> None:
        """Ends the current call soon, or else the next, with what it has found. For any thread."""
        if self._free.alive:
            _native.invoke("campaign_cancel", self._handle)

    def close(self) -> None:
        """Frees it now, and not only when it is collected. Leaving a `with` does so too."""
        self._free()

    def __enter__(self) -> "Campaign":
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None,
                 traceback: TracebackType | None) -> None:
        self.close()

    def _open(self) -> ctypes.c_void_p:
        if not self._free.alive:
            raise Error("this campaign is closed; make a new one")
        return self._handle

    def _report(self, name: str, *arguments: object) -> Report:
        return self._caller.serve(
            lambda: _take(_native.make(f"campaign_{name}", self._open(), *arguments)), self.cancel)

    def _outline(self, name: str, *arguments: object) -> str:
        with _native.owned("report", _native.make("campaign_labels", self._open())) as report:
            return _native.text_of(f"report_{name}", report, *arguments)


def pack_results(output: File) -> bytes:
    """The tests and proofs of an output folder as one message, for `Campaign.import_results`."""
    return _native.take_bytes(_native.make("pack_results", _native.text(output)))
