"""What the model is told, and reading its answer."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from seacoral_analyzer import Host, Label, Type

MOST_LABELS = 30
MOST_TYPES = 30
MOST_TESTS = 50
MOST_TRIES = 1000  # At reading JSON in one answer.

INSTRUCTIONS = (
    "You choose inputs for unit tests of a C function, so that given conditions become true. "
    "Answer with a JSON array of up to 20 tests and nothing else. A test is an object from the "
    "name of an input to its value: a number, a string, null for NULL, an array for the elements "
    "of an array or behind a pointer, an object for the fields of a struct or behind a pointer, or "
    '{"=": "NAME"} for an enumerator. What you leave out is zero. No test may have undefined '
    "behavior.")


def describe_unit(host: Host, examples: list[dict[str, Any]]) -> str:
    return "\n\n".join([
        f"The function is {host.entrypoint}.", _source(host), "Its inputs:\n" + "\n".join(
            f"{one.name}: {one.type.name}{' (global)' * one.is_global}" for one in host.inputs),
        *_definitions([one.type for one in host.inputs]),
        *(f"A test that exists: {json.dumps(test)}" for test in examples)])


def describe_goals(labels: list[Label]) -> str:
    return "No test makes these true yet:\n" + "\n".join(
        f"{label.function}, line {label.line}: {label.predicate}" for label in labels[:MOST_LABELS])


def tests_in(answer: str) -> list[dict[str, Any]]:
    """Models put words and code fences around their JSON, or an object around the array."""
    tests: list[Any] = []
    end = 0
    for opening in list(re.finditer(r"[\[{]", answer))[:MOST_TRIES]:
        if opening.start() < end:
            continue
        try:
            value, end = json.JSONDecoder().raw_decode(answer, opening.start())
        except (ValueError, RecursionError):
            continue
        if isinstance(value, dict):
            value = value["tests"] if list(value) == ["tests"] else [value]
        tests += value if isinstance(value, list) else []
    return [test for test in tests if isinstance(test, dict)][:MOST_TESTS]


def _source(host: Host) -> str:
    """The entry point comes first, then the functions that have open labels."""
    wanted = {host.entrypoint} | {label.function for label in host.open_labels()}
    room, parts = host.options["max-source"], []
    for function in sorted(host.functions, key=lambda one: one.name not in wanted):
        if room > 0:
            lines = enumerate(function.text[:room].split("\n"), function.line)
            parts.append(f"// {PurePath(function.file).name}\n"
                         + "\n".join(f"{number} {line}" for number, line in lines))
        room -= len(function.text)
    return "\n\n".join(parts)


def _definitions(types: list[Type]) -> Iterator[str]:
    seen: list[Type] = []
    for one in types:
        if one in seen or len(seen) == MOST_TYPES:
            continue
        if one.fields or one.enumerators:
            seen.append(one)
            members = [f"{field.name}: {field.type.name}" for field in one.fields]
            members += [f"{name} = {value}" for name, value in one.enumerators.items()]
            yield f"{one.name} has " + ", ".join(members)
        types += [field.type for field in one.fields] + ([one.element] if one.element else [])
