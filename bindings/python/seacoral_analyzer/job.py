"""What an analyzer is told about a unit. The fields mean what those of abi.h do."""

from typing import Any, Literal, NamedTuple

Kind = Literal["other", "bool", "signed", "unsigned", "float", "pointer", "array", "struct",
               "union"]


class Type:
    """A type of C. An enum is an integer with enumerators. `element` can lead to a cycle."""
    name: str
    kind: Kind
    bytes: int
    count: int  # Of its elements; 0 if that is up to the test.
    is_string: bool
    enumerators: dict[str, int]
    fields: "list[Field]"
    element: "Type | None"

    def __repr__(self) -> str:
        return f"Type({self.name!r})"


class Field(NamedTuple):
    name: str
    type: Type
    bit_width: int


class Input(NamedTuple):
    """A parameter, or a global that is an input."""
    name: str
    type: Type
    is_global: bool


class Place(NamedTuple):
    """A number or a string somewhere in the inputs, such as "config->mode"."""
    name: str
    type: Type
    bit_width: int


class Label(NamedTuple):
    id: int
    file: str
    line: int
    function: str
    criterion: str
    predicate: str


class Function(NamedTuple):
    name: str
    file: str
    line: int
    text: str


def records(kind: Any, items: list[dict[str, Any]], types: list[Type]) -> list[Any]:
    """Keys that a later release adds are passed over."""
    return [kind(*(types[item[key]] if key == "type" else item[key] for key in kind._fields))
            for item in items]


def linked_types(items: list[dict[str, Any]]) -> list[Type]:
    types = [Type() for _ in items]
    for one, item in zip(types, items):
        vars(one).update(item, fields=records(Field, item["fields"], types),
                         element=None if item["element"] is None else types[item["element"]])
    return types
