#!/usr/bin/python3
"""Exported MCDC suites before two outside judges: llvm-cov, and truth tables written here.

usage: SEACORAL=build/bin/seacoral PYTHONPATH=tests/end_to_end judges.py [CLASS]
"""

import itertools
import json
import shutil
import unittest
from pathlib import Path
from typing import Callable

import scenarios
from project import CLANG, GCC, LLVM_COV, LLVM_PROFDATA, Json

SUBJECTS = Path(__file__).resolve().parent / "subjects"

Table = Callable[..., bool]


def has_strict_pair(label: Json) -> bool:
    """Whether the reported pair differs in only one of the conditions that both halves evaluate."""
    if label["verdict"] != "COVERED":
        return False
    first, second = (half["values"] for half in label["pair"])
    return sum({a, b} == {"T", "F"} for a, b in zip(first, second)) == 1


class Judged(scenarios.Scenario):
    def solve(self, name: str) -> Json:
        shutil.copy(SUBJECTS / f"{name}.c", self.folder)
        ran = self.project.generate(f"{name}.c", "--entrypoint", name, "--criterion", "MCDC",
                                    "--tools", "symex", "--seed", "1", "--time", "100",
                                    "--rte-time", "0")
        self.assertEqual(ran.returncode, 0, ran.stdout)
        unit = self.project.unit()
        self.assertNotIn("UNKNOWN", [label["verdict"] for label in unit["labels"]])
        return unit


class LlvmCov(Judged):
    def measured(self, source: Path) -> list[Json]:
        made = self.project.make("check", CLANG, f"-fprofile-instr-generate={self.folder}/%m.raw "
                                 "-fcoverage-mapping -fcoverage-mcdc "
                                 "-mllvm -system-headers-coverage")
        self.assertEqual(made.returncode, 0, made.stdout)
        profiles = map(str, self.folder.glob("*.raw"))
        self.project.run(LLVM_PROFDATA, "merge", *profiles, "-o", "profile")
        exported = self.project.run(LLVM_COV, "export", "-instr-profile=profile",
                                    self.project.program(), str(source))
        (file,) = json.loads(exported.stdout)["data"][0]["files"]
        return list(file["mcdc_records"])

    def compare(self, unit: Json, source: Path, functions: int) -> list[Json]:
        """Checks each condition that llvm-cov measures, and returns their labels."""
        compared = []
        lines = source.read_text().splitlines()
        for line, column, last_line, *_, covered in self.measured(source):
            # llvm-cov puts a decision in a macro at the definition, and we put it at the use.
            if lines[line - 1].startswith("#define"):
                continue
            labels = [label for label in unit["labels"] if label["file"].endswith(source.name) and
                      (line, column) <= (label["line"], label["column"]) < (last_line + 1, 0)]
            # Its last column is no guide: it stops at a macro's name, short of the arguments.
            del labels[len(covered):]
            if labels or any(covered):
                self.assertEqual(list(map(has_strict_pair, labels)), covered, f"line {line}")
            compared += labels
        self.assertEqual(len({label["function"] for label in compared}), functions)
        print(f"{source.name}: {len(compared)} conditions agree, "
              f"{sum(map(has_strict_pair, compared))} with a pair")
        return compared

    def test_rules(self) -> None:
        labels = self.compare(self.solve("rules"), self.folder / "rules.c", functions=9)
        self.assertEqual([(label["function"], label["predicate"], label["verdict"])
                          for label in labels if not has_strict_pair(label)],
                         [("is_quorum", "a", "COVERED"),
                          ("is_redundant", "length >= 64", "UNCOVERABLE"),
                          ("only_by_masking", "x < -5", "UNCOVERABLE"),
                          ("only_by_masking", "x > -3", "COVERED")])

    def test_jsmn(self) -> None:
        shutil.copytree(scenarios.HERE / "jsmn", self.folder, dirs_exist_ok=True)
        unit = self.generate(100_000, "--criterion", "MCDC")
        labels = self.compare(unit, scenarios.JSMN_HEADER, functions=3)
        self.assertGreater(sum(map(has_strict_pair, labels)), len(labels) / 2)

    def test_stb_c_lexer(self) -> None:
        shutil.copy(SUBJECTS / "lexer.c", self.folder)
        header = Path(shutil.copy("/usr/include/stb/stb_c_lexer.h", self.folder))
        unit = self.generate(100_000, "lexer.c", "--entrypoint", "first_token", "--criterion",
                             "MCDC", "--treat-pointer-as-string", "text", "--non-null", "text")
        labels = self.compare(unit, header, functions=2)
        self.assertGreater(sum(map(has_strict_pair, labels)), len(labels) / 2)


class TruthTables(Judged):
    # The decisions of traced.c, in order.
    TABLES: list[Table] = [
        lambda a, b, c, d: a and (b or c) and d,
        lambda a: not a,
        lambda a: a,
        lambda a, b, c, d: not (a and b) and not (c or d),
        lambda a, b, c: (a or b) and c,
        lambda a, b: a and b,
        lambda a, b: a or b,
    ]

    @staticmethod
    def decides(table: Table, values: str, index: int) -> bool:
        """Whether the condition is evaluated, and some values of the skipped let it decide."""
        rows = itertools.product(*([True, False] if v == "-" else [v == "T"] for v in values))
        return values[index] != "-" and any(
            table(*row) != table(*row[:index], not row[index], *row[index + 1:]) for row in rows)

    def test_each_verdict_and_pair_is_what_the_suite_does(self) -> None:
        labels = iter(self.solve("traced")["labels"])
        trace = self.folder / "trace"
        made = self.project.make("check", GCC, f'-DSC_UNCONTAINED -DTRACE=\\"{trace}\\"')
        self.assertEqual(made.returncode, 0, made.stdout)
        rows = [row.split() for row in trace.read_text().splitlines()]

        for number, table in enumerate(self.TABLES):
            count = table.__code__.co_argcount
            seen = {(values[:count], outcome == "1") for at, values, outcome in rows
                    if int(at) == number}
            for index in range(count):
                label = next(labels)
                halves = {half for half in seen if self.decides(table, half[0], index)}
                has_pair = len({outcome for _, outcome in halves}) == 2
                self.assertEqual(label["verdict"], "COVERED" if has_pair else "UNCOVERABLE", label)
                pair = [(half["values"], half["outcome"]) for half in label["pair"]]
                self.assertEqual([outcome for _, outcome in pair], [True, False] * has_pair)
                self.assertLessEqual(set(pair), halves)
        self.assertEqual(list(labels), [])


if __name__ == "__main__":
    unittest.main()
