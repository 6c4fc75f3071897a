"""What to test and how, and the analyzers that can do it."""

import ctypes
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Union

from . import _native, _structs
from ._caller import Caller

File = Union[str, "os.PathLike[str]"]
Value = Union[File, bool, int, float, Sequence[File]]


@dataclass(frozen=True)
class Option:
    """One configuration key. An inert one is accepted with a notice, and has no effect."""
    key: str
    type: Literal["boolean", "integer", "number", "text", "list"]
    default_value: str
    help: str
    flags: list[str]
    inert: bool


@dataclass(frozen=True)
class Tool:
    """An analyzer that was found on disk. Unless it is ready, `unavailable` says what it needs."""
    name: str
    version: str
    summary: str
    path: str
    state: Literal["READY", "NOT_INSTALLED", "NOT_LOADED", "OFF"]
    unavailable: str
    program: str
    makes_tests: bool
    proves: bool
    takes_seeds: bool
    runs_only_if_named: bool


@dataclass(frozen=True)
class RuleResult:
    """`failure` is empty if the analyzer keeps the rule."""
    analyzer: str
    rule: str
    failure: str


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

    def get(self, key: str) -> str:
        """The key's value, as a flag would give it."""
        with self._opened() as handle:
            return _native.text_of("config_get", handle, _native.text(key))

    def options(self) -> list[Option]:
        """Every key, those of the plugins included."""
        with self._opened() as handle:
            return _structs.collect(Option, _structs.Option, "config_options", handle)

    def tools(self) -> list[Tool]:
        with self._opened() as handle:
            return _structs.collect(Tool, _structs.Tool, "config_tools", handle)

    def to_toml(self, folder: File = ".") -> str:
        """The text of a seacoral.toml to be saved in `folder`."""
        with self._opened() as handle:
            return _native.text_of("config_to_toml", handle, _native.text(folder))

    def page(self) -> str:
        """Every key, as a page of Markdown."""
        with self._opened() as handle:
            return _native.text_of("config_page", handle)

    @contextmanager
    def _opened(self) -> Iterator[ctypes.c_void_p]:
        with _native.owned("config", _native.make("config_new")) as handle:
            if self.file is not None:
                _native.call("config_load", handle, _native.text(self.file))
            # Plugins bring keys of their own.
            for key in sorted(self.values, key=lambda key: key != "run.plugin-dirs"):
                _set(handle, key, self.values[key])
            yield handle


def _set(handle: ctypes.c_void_p, key: str, value: Value) -> None:
    if isinstance(value, (bool, int, float)):
        value = str(value).lower()
    if isinstance(value, (str, os.PathLike)):
        _native.call("config_set", handle, _native.text(key), _native.text(value))
    else:
        _native.call("config_set_list", handle, _native.text(key),
                     *_native.texts([os.fspath(item) for item in value]))


def find_config_file(folder: File = "") -> Path | None:
    """The nearest seacoral.toml in `folder` or above it."""
    file = _native.text_of("find_config_file", _native.text(folder))
    return Path(file) if file else None


def check_conformance(config: Config, *names: str,
                      on_result: Callable[[RuleResult], object] | None = None) -> list[RuleResult]:
    """Tries these analyzers, or all, against the plugin rules. Ctrl-C cancels it."""
    results: list[RuleResult] = []
    caller, cancelled = Caller(), threading.Event()

    def take(_: object, result: object) -> None:
        results.append(RuleResult(**_structs.read(result)))
        caller.post(on_result, results[-1])

    with config._opened() as handle:
        caller.serve(lambda: _native.call(
            "check_conformance", handle, *_native.texts(list(names)),
            _structs.visitor(_structs.RuleResult)(take),
            _structs.ShouldStop(lambda _: cancelled.is_set()), None), cancelled.set)
    return results
