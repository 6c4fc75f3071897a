"""A test as data. The fields mean what those of test.h do."""

import ctypes
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, cast, get_args

from . import _native, _structs
from .errors import ConfigurationError

ValueKind = Literal["INTEGER", "REAL", "STRING", "NULL_POINTER", "NOT_NULL", "BLOCK", "ADDRESS",
                    "FUNCTION", "ZEROS", "OTHER"]
EffectKind = Literal["CALL", "EXIT", "FREE", "HEAP_BLOCKS", "OUTPUT", "CLOSE", "READ", "WRITE",
                     "OTHER"]


@dataclass(frozen=True)
class TestValue:
    """`value` is an int for an INTEGER or a BLOCK, a float for a REAL and bytes for a STRING. It
    is text for an ADDRESS, a FUNCTION or OTHER, and else None."""
    __test__ = False  # Or pytest would take the class for a test.
    name: str
    value: int | float | bytes | str | None
    kind: ValueKind = "INTEGER"
    type: str = ""
    text: str = ""


@dataclass(frozen=True)
class EarlierCall:
    """A call before that of the function. `object` is the parameter that it makes or changes."""
    function: str
    arguments: list[TestValue] = field(default_factory=list)
    object: str = ""
    times: int = 1


@dataclass(frozen=True)
class StubAnswer:
    """What a stub does in one of its calls: "return", and what it writes through parameters."""
    function: str
    call: int
    values: list[TestValue]


@dataclass(frozen=True)
class SideEffect:
    """Something that the function is expected to do, besides leaving values."""
    kind: EffectKind
    subject: str = ""
    values: list[TestValue] = field(default_factory=list)


@dataclass(frozen=True)
class TestCase:
    """An input that it does not list is zero, but for a global, which keeps its initial value."""
    __test__ = False
    inputs: list[TestValue] = field(default_factory=list)
    expected: list[TestValue] = field(default_factory=list)
    stubs: list[StubAnswer] = field(default_factory=list)
    earlier_calls: list[EarlierCall] = field(default_factory=list)
    effects: list[SideEffect] = field(default_factory=list)
    register_reads: list[TestValue] = field(default_factory=list)
    first_failing_allocation: int = 0
    last_failing_allocation: int = 0

    @staticmethod
    def of(inputs: Mapping[str, object], expected: Mapping[str, object] | None = None,
           stubs: Mapping[str, Sequence[object]] | None = None) -> "TestCase":
        """From Python's own values, by name. `stubs` has the result of each call, by function.

        None is NULL, a str or bytes is a string, a list has elements and a dict has fields.
        {"=": "MODE_FAST"} is a value as test data writes it. For a call of a stub, a dict has
        "return" and what it writes through its parameters.
        """
        def values(named: Mapping[str, object]) -> list[TestValue]:
            return [one for name, value in named.items() for one in _values(name, value)]

        def answer(given: object) -> list[TestValue]:
            has_names = isinstance(given, dict) and "=" not in given
            return values(cast(dict[str, object], given) if has_names else {"return": given})

        return TestCase(values(inputs), values(expected or {}), [
            StubAnswer(function, call, answer(result))
            for function, results in (stubs or {}).items()
            for call, result in enumerate(results, 1)])


@dataclass(frozen=True)
class NewTest:
    """A test for `Campaign.add_tests`. A name starts with "test_"."""
    entrypoint: str
    data: TestCase
    name: str = ""
    requirements: list[str] = field(default_factory=list)


def _values(name: str, value: object) -> Iterator[TestValue]:
    if value is None:
        yield TestValue(name, None, "NULL_POINTER")
    elif isinstance(value, (int, float)):
        yield TestValue(name, value, "INTEGER" if isinstance(value, int) else "REAL")
    elif isinstance(value, (str, bytes)):
        yield TestValue(name, value.encode() if isinstance(value, str) else value, "STRING")
    elif not isinstance(value, (Mapping, Sequence)):
        raise ConfigurationError(f"{name} cannot be {value!r}")
    elif not value:
        yield TestValue(name, None, "ZEROS") if value == {} else TestValue(name, 0, "BLOCK")
    elif isinstance(value, Sequence):
        for index, element in enumerate(value):
            yield from _values(f"{name}[{index}]", element)
    elif "=" in value:
        yield TestValue(name, value["="], "OTHER")
    else:
        for key, member in value.items():
            yield from _values(f"{name}.{key}", member)


def _typed(kind: ValueKind, text: str) -> int | float | bytes | str | None:
    if kind in ("INTEGER", "BLOCK"):
        return int(text)
    if kind == "REAL":
        return float.fromhex(text) if "x" in text.lower() else float(text.partition("(")[0])
    return text.encode("latin-1") if kind == "STRING" else text or None


def _array(struct: Any, items: Iterable[object]) -> tuple[Any, int]:
    listed = list(items)
    return (struct * len(listed))(*listed), len(listed)


def _c_values(values: list[TestValue]) -> _structs.Values:
    def convert(one: TestValue) -> _structs.Value:
        value = int(one.value) if isinstance(one.value, int) else one.value
        data = value if isinstance(value, bytes) else b"" if value is None else str(value).encode()
        return _structs.Value(_native.text(one.name), data, get_args(ValueKind).index(one.kind),
                              len(data))

    return _structs.Values(*_array(_structs.Value, map(convert, values)))


def _c_test(test: NewTest) -> _structs.NewTest:
    data, text = test.data, _native.text
    case = _structs.TestCase(
        ctypes.sizeof(_structs.TestCase), _c_values(data.inputs), _c_values(data.expected),
        *_array(_structs.StubAnswer, ((text(one.function), one.call, _c_values(one.values))
                                      for one in data.stubs)),
        *_array(_structs.EarlierCall, ((text(one.function), _c_values(one.arguments),
                                        text(one.object), one.times)
                                       for one in data.earlier_calls)),
        *_array(_structs.SideEffect, ((get_args(EffectKind).index(one.kind), text(one.subject),
                                       _c_values(one.values)) for one in data.effects)),
        _c_values(data.register_reads), data.first_failing_allocation, data.last_failing_allocation)
    return _structs.NewTest(text(test.entrypoint), ctypes.pointer(case), text(test.name),
                            _structs.Texts(*_native.texts(test.requirements)))
