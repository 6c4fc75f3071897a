#!/usr/bin/python3
"""Compiles each WM mutant of the programs in mutants/, and runs the exported suite on it.

Fails if the suite kills a mutant that SeaCoral calls equivalent.
"""

import argparse
import collections
import json
import pathlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from llvm_tools import CLANG

HERE = pathlib.Path(__file__).resolve().parent
CFLAGS = "-O0 -w -fsanitize=undefined -fsanitize-trap=all"
CPU_SECONDS = 1

Node = dict[str, Any]


def nodes(tree: Node) -> Iterator[Node]:
    yield tree
    for child in tree.get("inner", []):
        yield from nodes(child)


def extent(node: Node) -> tuple[int, int]:
    begin, end = node["range"]["begin"], node["range"]["end"]
    return begin["offset"], end["offset"] + end["tokLen"]


def replacement(node: Node, source: str, offset: int, predicate: str) -> str | None:
    """The mutated text of the node, if it is the one that the label at this offset is about."""
    kind = node.get("kind")
    if kind in ("BinaryOperator", "CompoundAssignOperator"):
        left, right = (extent(operand) for operand in node["inner"])
        if not left[1] <= offset < right[0]:
            return None
        before, after = (side.split() for side in predicate.split(" becomes "))
        symbol = next(new for old, new in zip(before, after) if old != new)
        return f"(({source[slice(*left)]}) {symbol} ({source[slice(*right)]}))"
    if kind == "UnaryOperator" and node["opcode"] == "-" and extent(node)[0] == offset:
        return f"(+{source[slice(*extent(node['inner'][0]))]})"
    if kind == "DeclRefExpr" and extent(node)[0] == offset:
        name = node["referencedDecl"]["name"]
        return f"({name} < 0 ? -{name} : {name})"
    return None


def mutate(source: str, tree: Node, label: Node) -> str:
    lines = source.splitlines(keepends=True)
    offset = sum(map(len, lines[:label["line"] - 1])) + label["column"] - 1
    for node in nodes(tree):
        if text := replacement(node, source, offset, label["predicate"]):
            begin, end = extent(node)
            return source[:begin] + text + source[end:]
    raise LookupError(f"no expression for {label}")


def passes(folder: pathlib.Path, function: str) -> bool:
    """Whether the suite passes. It must build, or a broken mutant would count as killed."""
    program = f"build/check/{function}/test_{function}"
    subprocess.run(["make", "-s", "-C", folder / "out", "-f", "seacoral/support/programs.mk",
                    f"SUITES={function}", f"CC={CLANG}", f"CFLAGS={CFLAGS}", program], check=True)
    # The suite gives up on a test that hangs, but only after much longer.
    limited = f"ulimit -t {CPU_SECONDS} && exec out/{program}"
    return subprocess.run(["sh", "-c", limited], cwd=folder, capture_output=True,
                          check=False).returncode == 0


def measure(sample: pathlib.Path, seacoral: str, folder: pathlib.Path) -> bool:
    copy = pathlib.Path(shutil.copy(sample, folder))
    subprocess.run([seacoral, copy.name, "--entrypoint", copy.stem, "--criterion", "WM",
                    "--tools", "libfuzzer,symex", "--seed", "1", "--output", "out",
                    "--mutants-enable=false"],
                   cwd=folder, check=True, capture_output=True)
    labels = json.loads((folder / "out/report.json").read_text())["units"][0]["labels"]
    tree = json.loads(subprocess.check_output(
        [CLANG, "-fsyntax-only", "-Xclang", "-ast-dump=json", copy]))
    if not passes(folder, copy.stem):
        raise RuntimeError(f"the suite of {copy.name} fails with no mutant")
    source = sample.read_text()
    total = collections.Counter(label["verdict"] for label in labels)
    killed: collections.Counter[str] = collections.Counter()
    for label in labels:
        copy.write_text(mutate(source, tree, label))
        if passes(folder, copy.stem):
            continue
        killed[label["verdict"]] += 1
        if label["verdict"] == "UNCOVERABLE":
            print(f"{copy.name}:{label['line']}: killed, yet equivalent: {label['predicate']}")
    print(f"{copy.name}: {len(labels)} mutants; killed",
          ", ".join(f"{killed[verdict]} of {total[verdict]} {verdict.lower()}"
                    for verdict in ("COVERED", "UNCOVERABLE", "UNKNOWN")), flush=True)
    return killed["UNCOVERABLE"] == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seacoral", type=pathlib.Path, default=HERE / "../build/bin/seacoral")
    seacoral = str(parser.parse_args().seacoral.resolve())
    is_sound = True
    for sample in sorted(HERE.glob("mutants/*.c")):
        with tempfile.TemporaryDirectory() as folder:
            is_sound &= measure(sample, seacoral, pathlib.Path(folder))
    return 0 if is_sound else 1


if __name__ == "__main__":
    sys.exit(main())
