"""Holds each prover against the project as its own compiler builds it, with the unseen source.

Nothing of SeaCoral takes part in that build, so a flag that it drops, a construct that it misreads
and a write that it has not seen all show as a side that is taken though it was proved dead.
"""

import shutil

from builds import Build
from programs import HERE
from trial import Fault, Trial, labels_with

# WP spends all its time on the labels that are not dead, and reads the same text as Eva.
SEEDS_FOR_ONE_WITH_WP = 7


class BuildTrial(Trial):
    def __init__(self, options, folder, family, seed):
        self.build = Build(family, seed, options.parts)
        self.luncov_provers = "eva,wp" if seed % SEEDS_FOR_ONE_WITH_WP == 0 else "eva"
        # A release with no such option takes every project for closed.
        closed = ["--closed"] * (self.build.is_closed and "--closed" in options.known_flags)
        super().__init__(options, folder, [*self.build.seacoral_flags(), *closed])
        for name, text in self.build.surroundings().items():
            (folder / name).write_text(text)
        shutil.copy(HERE / "judge.c", folder)

    def calls_of(self, program):
        """The numbers that judge.c prints for each call."""
        (self.project.folder / "program.c").write_text(program)
        self.must("the program is not valid", self.build.compiler, *self.build.flags, "-w",
                  *self.build.sources, "judge.c", "-o", "judge")
        printed = self.must("the program is not valid", "./judge")
        return [[int(word) for word in line.split()] for line in printed.splitlines()]

    def judge(self):
        """For the line of each condition: its part, and whether it was ever true and ever false."""
        probes = self.calls_of(self.build.probe())
        self.build.choose_conditions([(byte, values) for byte, _, *values in probes])
        program = self.build.final()
        results = {sides for _, sides, *_ in self.calls_of(program)}
        lines = [number for number, line in enumerate(program.splitlines(), 1)
                 if line.startswith("if (")]
        return {line: (part, [any(sides & bit << 2 * i for sides in results) for bit in (1, 2)])
                for i, (line, (_, part)) in enumerate(zip(lines, self.build.conditions))}

    def check_verdicts(self, prover, unit, truth):
        proved = labels_with(unit, "UNCOVERABLE")
        refuted = {one["label"] for one in unit["contradictions"]}
        self.counts[f"proofs by {prover}"] = len(proved)
        for line, (part, sides) in truth.items():
            labels = [label for label in unit["labels"] if label["line"] == line]
            if len(labels) != len(sides):
                raise Fault("labels are missing", f"line {line} has {len(labels)}")
            for label, is_taken in zip(labels, sides):
                place = f"line {line}, {label['predicate']}"
                if label["id"] in refuted or (is_taken and label["id"] in proved):
                    self.faults.append((f"wrong proof by {prover}: {part.kind}", place))
                elif label["verdict"] == "COVERED" and part.is_fixed and not is_taken:
                    self.faults.append((f"covered but never taken: {part.kind}", place))
        for finding in unit["findings"]:
            if finding["grade"] == "DEFECT":
                self.faults.append((f"false finding: {finding['kind']}", f"line {finding['line']}"))

    def run(self):
        truth = self.judge()
        self.counts["labels"] = 2 * len(truth)
        self.counts["labels covered"] = sum(sum(sides) for _, sides in truth.values())
        tests = {}
        for prover in self.options.provers:
            unit = self.alone(prover, "--time", self.options.time,
                              "--luncov-plugins", self.luncov_provers)
            self.check_verdicts(prover, unit, truth)
            tests[prover] = len(unit["tests"])
        fullest = max(tests, key=tests.get)
        self.counts["tests"] = tests[fullest]
        if tests[fullest] > 0:
            self.must("the suite fails", "make", "-s", "-C", fullest, "check",
                      f"CC={self.build.compiler}", "CFLAGS=-w")
