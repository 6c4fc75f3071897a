"""What SeaCoral offers an analyzer during its run."""

import json
import math
import select
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any, Literal

from .job import Function, Input, Label, Place, linked_types, records


class Rejected(ValueError):
    """A test names no input, or has a value that does not fit."""


def _as_json(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return {"=": "NAN" if math.isnan(value) else "INFINITY" if value > 0 else "-INFINITY"}
    if isinstance(value, bytes):
        return {"=": '"' + "".join(f"\\{byte:03o}" for byte in value) + '"'}
    if isinstance(value, Mapping):
        return {key: _as_json(item) for key, item in value.items()}
    return [_as_json(item) for item in value] if isinstance(value, (list, tuple)) else value


class Host:
    """The job, and the way to hand in results. It is for one thread."""

    def __init__(self, job: dict[str, Any], replies: IO[str], requests: IO[str]) -> None:
        types = linked_types(job["types"])
        self.entrypoint: str = job["entrypoint"]
        self.seed: int = job["seed"]
        self.options: dict[str, Any] = job["options"]
        self.inputs: list[Input] = records(Input, job["inputs"], types)
        self.places: list[Place] = records(Place, job["places"], types)
        self.labels: list[Label] = records(Label, job["labels"], types)
        self.functions: list[Function] = records(Function, job["functions"], types)
        self._replies, self._requests = replies, requests
        self._open: set[int] = set()
        self._stop, self._deadline = False, math.inf
        self._hear(job)

    @property
    def should_stop(self) -> bool:
        """Once it is true, return or be killed."""
        # Each request has had its reply, so only the end of the input can be waiting.
        return self._stop or bool(select.select([self._replies], [], [], 0)[0])

    @property
    def seconds_left(self) -> float:
        return max(self._deadline - time.monotonic(), 0)

    def open_labels(self) -> list[Label]:
        """Those that are neither covered nor proved. An offer counts once it has been replayed."""
        self._ask(status=True)
        return [label for label in self.labels if label.id in self._open]

    def offer(self, test: Mapping[str, object]) -> None:
        """Has a test replayed, such as {"n": 2, "config->mode": 1, "name": "ab", "next": None}.

        What it leaves out is zero. A list has elements and a dict has fields, and {"=": "FAST"} is
        a value as test data writes it. Raises Rejected.
        """
        if error := self._ask(test=_as_json(test)).get("error"):
            raise Rejected(error)

    def prove(self, label: int, assumptions: Sequence[str] = ()) -> None:
        """States that no run meets the label. It needs `Analyzer.proves`."""
        self._ask(proof=label, assumptions=list(assumptions))

    def explain(self, reason: str, label: int = 0) -> None:
        """Says why a label stays open; by default, all that have no reason of their own."""
        self._ask(explain=reason, label=label)

    def log(self, text: str,
            level: Literal["error", "warning", "notice", "info", "debug"] = "info") -> None:
        self._ask(log=text, level=level)

    def seeds(self, wait: bool = True) -> Iterator[dict[str, Any]]:
        """Stored tests, then the other analyzers', as `offer` takes them. It needs `takes_seeds`.

        With `wait`, it ends only when no more can come.
        """
        seconds = 0
        while not self.should_stop:
            reply = self._ask(wait=seconds)
            yield from (seed for seed in reply.get("seeds", []) if not self.should_stop)
            if not (wait and (reply.get("seeds") or reply.get("expects_seeds"))):
                return
            seconds = int(reply["expects_seeds"])

    def _ask(self, **request: object) -> dict[str, Any]:
        print(json.dumps(request), file=self._requests, flush=True)
        reply: dict[str, Any] = json.loads(self._replies.readline() or '{"stop": true}')
        self._hear(reply)
        return reply

    def _hear(self, reply: dict[str, Any]) -> None:
        self._stop = reply["stop"]
        self._deadline = time.monotonic() + reply.get("seconds_left", 0)
        self._open = set(reply["open"]) if "open" in reply else self._open
