"""Holds each prover, and the exported suite, against the cross compiler and the simulator."""

import argparse
import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from programs import HERE
from target_programs import Generator
from trial import Fault, Trial, labels_with

BOARD = HERE.parents[2] / "lib/c/export/suite_files/on_simulator.c"


@dataclass
class Machine:
    int_bits: int
    compiler: str
    processors: tuple[str, ...]  # Flags of the compilation database, which take turns.
    judge_flags: tuple[str, ...]
    simulator: tuple[str, ...]


MACHINES = {
    "arm": Machine(32, "arm-none-eabi-gcc",
                   ("-mcpu=cortex-m0 -mthumb", "-mcpu=arm926ej-s", "-mcpu=cortex-m33 -mthumb",
                    "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16",
                    "-mcpu=cortex-m55 -mthumb"),
                   ("--specs=rdimon.specs",), ("qemu-arm",)),
    "avr": Machine(16, "avr-gcc", ("-mmcu=atmega328p", "-mmcu=attiny85", "-mmcu=atmega2560"),
                   ("-mmcu=atmega1284p", str(BOARD)), ("simavr", "-m", "atmega1284p"))}


class TargetTrial(Trial):
    def __init__(self, options: argparse.Namespace, folder: Path, family: str, seed: int) -> None:
        super().__init__(options, folder, ["--compile-commands", "."])
        self.machine = machine = MACHINES[family]
        # cbmc proves nothing about code that has a short enum.
        self.language = ["-fwrapv"] * (seed // 2 % 2) + ["-fno-short-enums"] * (seed // 4 % 2)
        self.text = Generator(seed, machine.int_bits, "-fwrapv" in self.language).program()
        processor = machine.processors[seed // 2 % len(machine.processors)]
        command = " ".join([machine.compiler, processor, *self.language, "-Os -c program.c"])
        (folder / "program.c").write_text(self.text)
        (folder / "compile_commands.json").write_text(
            json.dumps([{"directory": ".", "file": "program.c", "command": command}]))
        shutil.copy(HERE / "target_judge.c", folder)

    def sides_taken(self) -> dict[int, list[bool]]:
        """For the line of each condition: whether it was ever true, and ever false."""
        self.must("the program is not valid", self.machine.compiler, "-std=gnu11", "-w", "-O1",
                  *self.language, *self.machine.judge_flags, "target_judge.c", "-o", "judge")
        printed = self.must("the program is not valid", *self.machine.simulator, "judge")
        (sides,) = map(int, re.findall(r"sides (\d+)", printed))
        lines = [number for number, line in enumerate(self.text.splitlines(), 1)
                 if line.startswith("if (")]
        return {line: [bool(sides & bit << 2 * i) for bit in (1, 2)]
                for i, line in enumerate(lines)}

    def check_proofs(self, prover: str, unit: dict[str, Any], taken: dict[int, list[bool]],
                     covered: set[int]) -> None:
        proved = labels_with(unit, "UNCOVERABLE")
        self.counts[f"proofs by {prover}"] = len(proved)
        wrong = proved & covered | {one["label"] for one in unit["contradictions"]}
        for line, sides in taken.items():
            labels = [label["id"] for label in unit["labels"] if label["line"] == line]
            wrong |= proved & {label for label, is_taken in zip(labels, sides) if is_taken}
        if wrong:
            raise Fault(f"wrong proof by {prover}", f"labels {sorted(wrong)}")

    def run(self) -> None:
        taken = self.sides_taken()
        units = {"libfuzzer": self.alone("libfuzzer", f"--libfuzzer-runs={self.options.runs}",
                                         "--time", self.options.time)}
        for prover in self.options.provers:
            units[prover] = self.alone(prover, "--time", self.options.time,
                                       "--luncov-plugins", "eva")
        covered = set().union(*(labels_with(unit, "COVERED") for unit in units.values()))
        self.counts["labels"] = len(units["libfuzzer"]["labels"])
        self.counts["labels covered"] = len(covered)
        for tool, unit in units.items():
            self.check_proofs(tool, unit, taken, covered)
            for finding in unit["findings"]:
                raise Fault(f"false finding: {finding['kind']}", f"line {finding['line']}")
        del self.counts["proofs by libfuzzer"]
        self.must("the run stops", str(self.project.seacoral), "merge", *units, *self.flags,
                  "--output", "out")
        self.counts["tests"] = len(self.project.unit()["tests"])
        suite = (self.project.folder / "out/test-data/program/target.toml").read_text()
        self.counts["tests that assert their result"] = suite.count("return ==")
        self.must("the suite fails", "make", "-s", "-C", "out", "check-target")
