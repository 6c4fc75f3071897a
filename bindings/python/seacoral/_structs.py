"""The structs of c_api.h and c_test.h, and reading them."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, Structure, c_bool, c_char_p, c_double, c_int, c_size_t
from ctypes import c_uint32, c_void_p
from typing import Any, TypeVar

from . import _native

_T = TypeVar("_T")


def _each(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Texts(Structure):
    _fields_ = [("items", POINTER(c_char_p)), ("count", c_size_t)]


class Progress(Structure):
    _fields_ = [("entrypoint", c_char_p),
                *_each(c_uint32, "labels covered uncoverable tests findings"),
                ("seconds", c_double), ("running", Texts)]


class Finding(Structure):
    _fields_ = [*_each(c_char_p, "kind grade file"), ("line", c_uint32),
                *_each(c_char_p, "explanation remedy fingerprint")]


class Label(Structure):
    _fields_ = [("id", c_uint32), ("file", c_char_p), ("line", c_uint32),
                *_each(c_char_p, "function criterion predicate fingerprint verdict reason")]


class Test(Structure):
    _fields_ = [*_each(c_char_p, "entrypoint name"), ("id", c_uint32),
                *_each(c_char_p, "analyzer inputs"), ("labels", POINTER(c_uint32)),
                ("label_count", c_size_t)]


class Option(Structure):
    _fields_ = [*_each(c_char_p, "key type default_value help"), ("flags", Texts),
                ("inert", c_bool)]


class Tool(Structure):
    _fields_ = [*_each(c_char_p, "name version summary path state unavailable program"),
                *_each(c_bool, "makes_tests proves takes_seeds runs_only_if_named")]


class RuleResult(Structure):
    _fields_ = _each(c_char_p, "analyzer rule failure")


class Coverage(Structure):
    _fields_ = [("criterion", c_char_p), *_each(c_size_t, "covered uncoverable justified open"),
                ("percent", c_double)]


class Value(Structure):
    _fields_ = [*_each(c_char_p, "name value"), ("kind", c_int), ("size", c_size_t),
                *_each(c_char_p, "type text")]


class Values(Structure):
    _fields_ = [("items", POINTER(Value)), ("count", c_size_t)]


class EarlierCall(Structure):
    _fields_ = [("function", c_char_p), ("arguments", Values), ("object", c_char_p),
                ("times", c_uint32)]


class StubAnswer(Structure):
    _fields_ = [("function", c_char_p), ("call", c_uint32), ("values", Values)]


class SideEffect(Structure):
    _fields_ = [("kind", c_int), ("subject", c_char_p), ("values", Values)]


class TestCase(Structure):
    _fields_ = [("size", c_size_t), *_each(Values, "inputs expected"),
                ("stubs", POINTER(StubAnswer)), ("stub_count", c_size_t),
                ("earlier_calls", POINTER(EarlierCall)), ("earlier_call_count", c_size_t),
                ("effects", POINTER(SideEffect)), ("effect_count", c_size_t),
                ("register_reads", Values),
                *_each(c_uint32, "first_failing_allocation last_failing_allocation")]


class NewTest(Structure):
    _fields_ = [("entrypoint", c_char_p), ("data", POINTER(TestCase)), ("name", c_char_p),
                ("requirements", Texts)]


def visitor(struct: Any, *more: Any) -> Any:
    """The type of a function that is called with each item."""
    return CFUNCTYPE(None, c_void_p, POINTER(struct), *more)


OnLog = CFUNCTYPE(None, c_void_p, c_int, c_char_p)
OnText = CFUNCTYPE(None, c_void_p, c_char_p)
OnReport = CFUNCTYPE(None, c_void_p, c_void_p)
ShouldStop = CFUNCTYPE(c_bool, c_void_p)


class Observer(Structure):
    _fields_ = [("size", c_size_t), ("data", c_void_p), ("on_log", OnLog),
                ("on_progress", visitor(Progress)), ("on_finding", visitor(Finding)),
                ("on_test", visitor(Test)), ("on_verdict", visitor(Label)), ("on_unit", OnReport)]


def plain(value: Any) -> Any:
    if isinstance(value, Texts):
        return [plain(item) for item in value.items[:value.count]]
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def read(pointer: Any) -> dict[str, Any]:
    """A copy of an item's fields, since the item lasts only as long as the call that gives it."""
    return {name: plain(getattr(pointer.contents, name)) for name, _ in pointer.contents._fields_}


def collect(kind: Callable[..., _T], struct: Any, name: str, *arguments: object) -> list[_T]:
    """All the items that the function `name` visits."""
    items: list[_T] = []
    _native.call(name, *arguments, visitor(struct)(lambda _, one: items.append(kind(**read(one)))),
                 None)
    return items
