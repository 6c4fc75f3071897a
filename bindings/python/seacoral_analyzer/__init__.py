"""An analyzer as a Python class. It needs nothing but the standard library.

    class Mine(Analyzer):
        name = "mine"

        def run(self, host: Host) -> None:
            host.offer({"n": 7})

    Mine().serve()
"""

from .analyzer import Analyzer, Failure, Option
from .host import Host, Rejected
from .job import Field, Function, Input, Label, Place, Type

__all__ = ["Analyzer", "Failure", "Field", "Function", "Host", "Input", "Label", "Option", "Place",
           "Rejected", "Type"]
