"""The class to derive from."""

import json
import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

from .host import Host

_DESCRIPTION = ("name", "version", "summary", "makes_tests", "proves", "takes_seeds", "can_pause",
                "is_costly", "only_if_named", "technique", "strengths", "needed_option")


class Failure(Exception):
    """Ends a run with a message for the user, and no traceback."""


class Option(NamedTuple):
    """The key ANALYZER.NAME, of the type of its default."""
    name: str
    default: bool | int | float | str | list[str]
    help: str


class Analyzer:
    """Set `name` and any other attribute, which mean what those of abi.h do, and define `run`."""
    name: str
    version = "1"
    summary = ""
    makes_tests = True
    proves = False
    takes_seeds = False
    can_pause = False
    is_costly = False
    only_if_named = False
    technique = ""
    strengths: Sequence[str] = ()
    options: Sequence[Option] = ()
    needed_option = ""

    def check(self) -> str | None:
        """Why it cannot run on this machine, and how to mend that. Be quick."""
        return None

    def run(self, host: Host) -> None:
        """Searches until it has no more ideas, or `host.should_stop`."""
        raise NotImplementedError

    def serve(self) -> None:
        """Talks to SeaCoral. Call it last in the file NAME.analyzer.py."""
        # What the analyzer or its children print goes to the log, and not among the requests.
        requests = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)

        def send(message: object) -> None:
            print(json.dumps(message), file=requests, flush=True)

        send({key: getattr(self, key) for key in _DESCRIPTION}
             | {"options": [option._asdict() for option in self.options],
                "unavailable": self.check() or ""})
        if job := sys.stdin.readline():
            try:
                self.run(Host(json.loads(job), sys.stdin, requests))
            except Failure as failure:
                send({"fail": str(failure)})
            except Exception as error:
                import traceback  # Not at the top, where each command would wait for it.
                traceback.print_exception(error)
                place = [frame for frame in traceback.extract_tb(error.__traceback__)
                         if os.path.dirname(frame.filename) != os.path.dirname(__file__)][-1:]
                send({"fail": f"uncaught {type(error).__name__}: {error}"
                      + "".join(f" ({frame.filename}:{frame.lineno})" for frame in place)})
