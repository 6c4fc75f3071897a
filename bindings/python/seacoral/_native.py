"""The C API, through ctypes, which releases the GIL during each call."""

import ctypes
import os
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_double, c_int, c_size_t, c_uint32
from ctypes import c_void_p
from pathlib import Path

from .errors import ConfigurationError, DamagedFileError, Error

_FILE = os.environ.get("SEACORAL_LIBRARY") or Path(__file__).with_name("lib") / "libseacoral-c.so.0"
try:
    _library = ctypes.CDLL(str(_FILE))
except OSError as error:
    raise ImportError(f"SeaCoral's library does not load: {error}. It needs the packages "
                      "that its cmake/setup.sh installed where it was built.") from None

_ERRORS = {3: ConfigurationError, 5: ConfigurationError, 15: DamagedFileError}


class Progress(Structure):
    _fields_ = [("entrypoint", c_char_p), ("labels", c_uint32), ("covered", c_uint32),
                ("uncoverable", c_uint32), ("tests", c_uint32), ("findings", c_uint32),
                ("seconds", c_double)]


class Finding(Structure):
    _fields_ = [("kind", c_char_p), ("grade", c_char_p), ("file", c_char_p), ("line", c_uint32),
                ("explanation", c_char_p)]


OnLog = CFUNCTYPE(None, c_void_p, c_int, c_char_p)
OnProgress = CFUNCTYPE(None, c_void_p, POINTER(Progress))
OnFinding = CFUNCTYPE(None, c_void_p, POINTER(Finding))


class Observer(Structure):
    _fields_ = [("size", c_size_t), ("data", c_void_p), ("on_log", OnLog),
                ("on_progress", OnProgress), ("on_finding", OnFinding)]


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


def version() -> str:
    return ctypes.string_at(invoke("version")).decode()
