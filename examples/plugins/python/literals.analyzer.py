"""A whole analyzer in Python: it puts the source's own constants into each known test."""

import contextlib
import itertools
import re

from seacoral_analyzer import Analyzer, Host, Option, Place, Rejected


class Literals(Analyzer):
    name = "literals"
    summary = "Tries the numbers and strings that the source mentions."
    takes_seeds = True
    options = [Option("near", 1, "How far from each number to look.")]

    def run(self, host: Host) -> None:
        source = "".join(function.text for function in host.functions)
        near = range(-host.options["near"], host.options["near"] + 1)
        numbers = {sign * int(word, 16 if "x" in word else 10) + step
                   for word in re.findall(r"\b(0x[0-9a-fA-F]+|\d+)", source)
                   for sign in (1, -1) for step in near}
        strings = re.findall(r'"([^"\\]*)"', source)

        def values(place: Place) -> list[object]:
            if place.type.is_string:
                return ["", *strings]
            return list(place.type.enumerators.values() or sorted(numbers))

        zeros: dict[str, object] = {}
        for test in itertools.chain([zeros], host.seeds()):
            for place in host.places:
                for value in values(place):
                    if host.should_stop:
                        return
                    with contextlib.suppress(Rejected):  # The value is too large for the type.
                        host.offer(test | {place.name: value})


Literals().serve()
