"""Configuring and running a campaign."""

import ctypes
import os
import queue
import weakref
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any, Union

from . import _native
from .errors import Error
from .report import Finding, Report, _take

File = Union[str, "os.PathLike[str]"]
Value = Union[File, bool, int, float, Sequence[File]]


@dataclass(frozen=True)
class Config:
    """The keys of seacoral.toml, such as "run.time", over those of `file`. It can be pickled.

    Paths among the values are relative to the current folder.
    """
    values: Mapping[str, Value] = field(default_factory=dict)
    file: File | None = None

    def updated(self, values: Mapping[str, Value]) -> "Config":
        """A copy with these values too."""
        return Config({**self.values, **values}, self.file)

    def _apply(self, handle: ctypes.c_void_p) -> None:
        if self.file is not None:
            _native.call("config_load", handle, _native.text(self.file))
        # Plugins bring keys of their own.
        for key, value in sorted(self.values.items(), key=lambda one: one[0] != "run.plugin-dirs"):
            if isinstance(value, (bool, int, float)):
                value = str(value).lower()
            if isinstance(value, (str, os.PathLike)):
                _native.call("config_set", handle, _native.text(key), _native.text(value))
            else:
                _native.call("config_set_list", handle, _native.text(key),
                             *_native.texts([os.fspath(item) for item in value]))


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


def _values_of(pointer: Any) -> list[Any]:
    values = [getattr(pointer.contents, name) for name, _ in pointer.contents._fields_]
    return [one.decode(errors="replace") if isinstance(one, bytes) else one for one in values]


class Campaign:
    """Test generation for one configuration. Making it checks that, and reads the sources.

    Callbacks run on the thread that made the call. Ctrl-C, or an exception in a callback, cancels
    the call and is raised once what was found has been stored. Only `cancel` may overlap a call.
    """

    def __init__(self, config: Config, *, on_log: Callable[[int, str], object] | None = None,
                 on_progress: Callable[[Progress], object] | None = None,
                 on_finding: Callable[[Finding], object] | None = None) -> None:
        events: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._events = events

        def post(callback: Callable[..., object] | None, *arguments: object) -> None:
            if callback is not None:
                events.put(partial(callback, *arguments))

        self._observer = _native.Observer(
            ctypes.sizeof(_native.Observer), None,
            _native.OnLog(lambda _, rank, text: post(on_log, rank, text.decode(errors="replace"))),
            _native.OnProgress(lambda _, now: post(on_progress, Progress(*_values_of(now)))),
            _native.OnFinding(lambda _, found: post(on_finding, Finding(*_values_of(found)))))
        self._handle = ctypes.c_void_p()
        self._free = weakref.finalize(self, _native.invoke, "campaign_free", self._handle)
        settings = _native.make("config_new")
        try:
            config._apply(settings)
            self._serve(partial(_native.call, "campaign_new", settings,
                                ctypes.byref(self._observer), ctypes.byref(self._handle)))
        finally:
            _native.invoke("config_free", settings)

    @property
    def output(self) -> Path:
        """The folder for the suite and report.json."""
        folder = _native.take_bytes(_native.make("campaign_output_folder", self._open()))
        return Path(os.fsdecode(folder))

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
        report: Report = self._serve(
            lambda: _take(_native.make(f"campaign_{name}", self._open(), *arguments)))
        return report

    # Python handles signals only between its own steps, so the library runs on another thread.
    def _serve(self, work: Callable[[], Any]) -> Any:
        interruption: BaseException | None = None
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work)
            future.add_done_callback(lambda _: self._events.put(None))
            while not (future.done() and self._events.empty()):
                try:
                    event = self._events.get()
                    if event is not None and interruption is None:
                        event()
                except BaseException as error:
                    if not future.done():
                        self.cancel()
                    interruption = interruption or error
        if interruption is not None:
            raise interruption
        return future.result()


def pack_results(output: File) -> bytes:
    """The tests and proofs of an output folder as one message, for `Campaign.import_results`."""
    return _native.take_bytes(_native.make("pack_results", _native.text(output)))
