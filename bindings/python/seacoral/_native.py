"""The C API, through ctypes, which releases the GIL during each call."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_size_t, c_void_p
from pathlib import Path

from .errors import ConfigurationError, DamagedFileError, Error

_FILE = os.environ.get("SEACORAL_LIBRARY") or Path(__file__).with_name("lib") / "libseacoral-c.so.0"
try:
    _library = ctypes.CDLL(str(_FILE))
except OSError as error:
    raise ImportError(f"SeaCoral's library does not load: {error}. It needs the packages "
                      "that its cmake/setup.sh installed where it was built.") from None

_ERRORS = {3: ConfigurationError, 5: ConfigurationError, 15: DamagedFileError}


def invoke(name: str, *arguments: object) -> c_void_p:
    """For a function that returns a pointer or nothing."""
    function = getattr(_library, f"seacoral_{name}")
    function.restype = c_void_p
    return c_void_p(function(*arguments))


def text(value: "str | os.PathLike[str]") -> bytes:
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ConfigurationError(f"{value!r} holds a null character")
    return encoded


def texts(values: list[str]) -> tuple[object, c_size_t]:
    return (c_char_p * len(values))(*map(text, values)), c_size_t(len(values))


def call(name: str, *arguments: object) -> None:
    """For a function that returns an error."""
    error = invoke(name, *arguments)
    if error:
        message = ctypes.string_at(invoke("error_message", error)).decode(errors="replace")
        kind = _ERRORS.get(_library.seacoral_error_code(error), Error)
        invoke("error_free", error)
        raise kind(message)


def make(name: str, *arguments: object) -> c_void_p:
    """For one that also gives a handle."""
    handle = c_void_p()
    call(name, *arguments, ctypes.byref(handle))
    return handle


def take_bytes(handle: c_void_p) -> bytes:
    size = c_size_t()
    data = invoke("bytes_data", handle, ctypes.byref(size))
    taken = ctypes.string_at(data, size.value)
    invoke("bytes_free", handle)
    return taken


def text_of(name: str, *arguments: object) -> str:
    """For one that gives text."""
    return os.fsdecode(take_bytes(make(name, *arguments)))


@contextmanager
def owned(kind: str, handle: c_void_p) -> Iterator[c_void_p]:
    try:
        yield handle
    finally:
        invoke(f"{kind}_free", handle)


def version() -> str:
    return ctypes.string_at(invoke("version")).decode()
