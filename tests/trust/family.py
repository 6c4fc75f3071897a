"""The processes that this one has started, however far down, and the orphans among them."""

import ctypes
import os
import time
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        raise OSError("cannot become a subreaper")


def descendants(parent: int) -> list[int]:
    try:
        children = [int(word) for file in Path(f"/proc/{parent}/task").glob("*/children")
                    for word in file.read_text().split()]
    except OSError:  # It has just ended.
        return []
    return children + [one for child in children for one in descendants(child)]


def survivors(patience: float = 20) -> list[str]:
    """Reaps the orphans as they end, and returns the command lines of those that do not."""
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        try:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                time.sleep(0.01)
        except ChildProcessError:
            return []
    return [Path(f"/proc/{one}/cmdline").read_text() for one in descendants(os.getpid())]
