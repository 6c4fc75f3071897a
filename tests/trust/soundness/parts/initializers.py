"""A random type, an initializer for it in a random style, and reads of its elements."""

from dataclasses import dataclass

from parts.part import INTEGERS, Part, combined


@dataclass
class Type:
    """An integer if it has a name. Otherwise an array or a struct."""

    name: str = ""
    members: tuple = ()
    is_array: bool = False

    def declare(self, name):
        if self.name:
            return f"{self.name} {name}"
        if self.is_array:
            return self.members[0].declare(f"{name}[{len(self.members)}]")
        members = "".join(f"{one.declare(f'm{i}')}; " for i, one in enumerate(self.members))
        return f"struct {{ {members}}} {name}"

    def designator(self, index):
        return f"[{index}]" if self.is_array else f".m{index}"

    def paths(self):
        """To each of its integers."""
        if self.name:
            return [""]
        return [self.designator(i) + path
                for i, one in enumerate(self.members) for path in one.paths()]


def random_type(chance, depth):
    if depth == 0:
        return Type(chance.choice([*INTEGERS, "char", "char"]))
    if chance.random() < 0.6:
        element = random_type(chance, chance.randrange(depth))
        return Type(members=(element,) * chance.randint(2, 8 if element.name else 3), is_array=True)
    return Type(members=tuple(random_type(chance, chance.randrange(depth))
                              for _ in range(chance.randint(2, 3))))


class Writer:
    def __init__(self, chance):
        self.chance = chance
        self.styles = set()

    def number(self):
        return str(self.chance.randint(1, 120))

    def initializer(self, of):
        if of.name:
            return self.number()
        styles = [self.partial, self.elided, self.designated, self.designated]
        if of.is_array:
            styles += [self.ranged] * 3 + [self.string] * 4 * of.members[0].name.endswith("char")
        style = self.chance.choice(styles)
        self.styles.add(style.__name__)
        return style(of)

    def partial(self, of):
        given = of.members[:self.chance.randint(1, len(of.members))]
        return braced(map(self.initializer, given))

    def elided(self, of):
        return braced(self.number() for _ in range(self.chance.randint(1, len(of.paths()))))

    def string(self, of):
        """It may fill the array, and leave no room for its terminator."""
        length = self.chance.randint(1, len(of.members))
        return f'"{"".join(self.chance.choices("abcxyz019", k=length))}"'

    def designated(self, of):
        """In any order. One may lead into a member, or be followed by a value that has none."""
        items = []
        count = len(of.members)
        for index in self.chance.sample(range(count), self.chance.randint(1, min(count, 3))):
            path, parent = "", of
            while not parent.members[index].name and self.chance.random() < 0.4:
                path += parent.designator(index)
                parent = parent.members[index]
                index = self.chance.randrange(len(parent.members))
            items.append(f"{path}{parent.designator(index)} = "
                         f"{self.initializer(parent.members[index])}")
            rest = parent.members[index + 1:]
            if rest and rest[0].name and self.chance.random() < 0.4:
                items.append(self.number())
        return braced(items)

    def ranged(self, of):
        """A later item may override a part of the range."""
        first, last = sorted(self.chance.sample(range(len(of.members)), 2))
        items = [f"[{first} ... {last}] = {self.initializer(of.members[0])}"]
        if of.members[0].name and self.chance.random() < 0.4:
            items.append(f"[{self.chance.randrange(len(of.members))}] = {self.number()}")
        return braced(items)


def braced(items):
    return f"{{{', '.join(items)}}}"


def element(chance, of, divisor=1):
    """A path to an integer, in which `a` chooses each index."""
    if of.name:
        return ""
    count = len(of.members)
    if of.is_array:
        return f"[a / {divisor} % {count}]" + element(chance, of.members[0], divisor * count)
    index = chance.randrange(count)
    return f".m{index}" + element(chance, of.members[index], divisor)


def make(chance):
    of = random_type(chance, chance.randint(1, 3))
    writer = Writer(chance)
    definition = f"{of.declare('$table')} = {writer.initializer(of)};"
    kind = next(style for style in ("ranged", "string", "designated", "elided", "partial")
                if style in writer.styles)
    # Fixed paths show a misread element for any input, and the others try computed indexes.
    paths = sorted({*of.paths()[:24], *(element(chance, of) for _ in range(3))})
    part = Part(f"{kind} initializer", combined(f"$table{path}" for path in paths))
    storage = chance.choice(["static const", "const", "static", "local"])
    if storage == "local":
        part.statements = definition
    else:
        part.declarations = f"{storage} {definition}"
    return part
