"""Long calls of the library, which Ctrl-C can cancel."""

import queue
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

_T = TypeVar("_T")


class Caller:
    """Python handles signals only between its own steps, so the library runs on another thread."""

    def __init__(self) -> None:
        self._events: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()

    def post(self, callback: Callable[..., object] | None, *arguments: object) -> None:
        """Has the thread that is in `serve` make the call."""
        if callback is not None:
            self._events.put(partial(callback, *arguments))

    def serve(self, work: Callable[[], _T], cancel: Callable[[], object]) -> _T:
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
                        cancel()
                    interruption = interruption or error
        if interruption is not None:
            raise interruption
        return future.result()
